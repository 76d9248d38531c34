package rollout

import (
	"errors"
	"fmt"
	"slices"

	"github.com/guardbee/guardbee/internal/fleet/hosted"
	"github.com/guardbee/guardbee/internal/fleet/predict"
	"github.com/guardbee/guardbee/internal/fleet/transition"
	"github.com/guardbee/guardbee/pkg/syncset"
)

// Adopt takes a fleet over from managed-cluster-validating-webhooks or from the first release: it makes Hive forget
// the old Sync sets, rolls the release out, and ends the takeover. Once the release is out it reads no release.
func Adopt(read Source) Job {
	return func(s Situation) (plan Plan, err error) {
		legacy := s.legacy()
		current, err := s.current()
		switch {
		case err != nil:
			return plan, err
		case s.hasHostedToAdopt(current, read):
			plan, err = s.planAdoption(current, legacy, read)
		case len(current)+len(legacy) == 0:
			return plan, errors.New("the hub has no set of managed-cluster-validating-webhooks to take over; install with `guardbee fleet rollout`")
		case len(legacy)+len(transition.Carrying(current)) > 0 || s.state.Unfinished || transition.Unreached(current) || transition.IsOlder(current) && len(transition.TakingOver(current)) == 0:
			plan, err = s.planAdoption(current, legacy, read)
		default:
			plan = Plan{Diff: predict.Compare(nil, nil, s.Clusters), Steps: []Step{}, state: s.state}
			plan.endWith(s, current)
		}
		plan.adopts = true
		return plan, err
	}
}

func (s Situation) planAdoption(current, legacy []syncset.Set, read Source) (Plan, error) {
	release, err := read()
	if err == nil {
		_, err = transition.Rings(release)
	}
	if err != nil {
		return Plan{}, err
	}
	if err := s.abandonsNone(slices.Concat(legacy, transition.Carrying(current)), release); err != nil {
		return Plan{}, err
	}
	var first []transition.Write
	if len(current) == 0 && len(legacy) > 0 {
		current, err = transition.Carry(legacy, release)
	} else if len(legacy) > 0 {
		first = refresh(own(s.Snapshot, s.fleet))
		current, err = transition.Record(current, legacy)
	}
	if err != nil {
		return Plan{}, err
	}
	for _, set := range legacy {
		first = append(first, transition.Write{Verb: transition.Forget, Set: transition.Tombstone(set)})
	}
	current, retiring, err := hosted.TakeOver(s.Inventory, current, release, s.fleet)
	if err != nil {
		return Plan{}, err
	}
	return s.planRings(current, release, append(first, retiring...))
}

// hasHostedToAdopt reports whether another set installs the fleet's package. With nothing else to do, a release that
// cannot be read counts too, so that its error is shown.
func (s Situation) hasHostedToAdopt(current []syncset.Set, read Source) bool {
	if len(hosted.Rivals(s.Sets, current, s.fleet)) > 0 {
		return true
	}
	if !slices.ContainsFunc(s.Sets, func(set syncset.Set) bool { return hosted.IsRival(set, "") }) {
		return false
	}
	release, err := read()
	if err != nil {
		return len(transition.TakingOver(current)) == 0 && !slices.ContainsFunc(s.Sets, transition.IsLegacy)
	}
	return len(hosted.Rivals(s.Sets, release, s.fleet)) > 0
}

// refresh empties the apply sets, so that Hive applies them again over what the old sets last wrote.
func refresh(live []syncset.Set) (writes []transition.Write) {
	for _, set := range syncset.Labelled(live, syncset.RoleLabel, syncset.Apply) {
		set.Spec.Resources, set.Spec.Patches = nil, nil
		writes = append(writes, transition.Write{Verb: transition.Empty, Set: syncset.Bare(set)})
	}
	return writes
}

func (s Situation) abandonsNone(old, release []syncset.Set) error {
	var abandoned predict.Tally
	for _, class := range predict.Classify(s.Clusters, predict.Parse(old), predict.Parse(release)) {
		if len(class.Sets[0]) > 0 && !class.Sets[1].InFleet() {
			abandoned.Add(class.Tally())
		}
	}
	if abandoned.Clusters > 0 {
		return fmt.Errorf("clusters that have the old guardrails are outside the release's clusterSelector: %s; adopt them too, and narrow the selector afterwards", abandoned)
	}
	return nil
}
