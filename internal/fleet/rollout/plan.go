package rollout

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/guardbee/guardbee/internal/fleet/hosted"
	"github.com/guardbee/guardbee/internal/fleet/hub"
	"github.com/guardbee/guardbee/internal/fleet/inventory"
	"github.com/guardbee/guardbee/internal/fleet/predict"
	"github.com/guardbee/guardbee/internal/fleet/status"
	"github.com/guardbee/guardbee/internal/fleet/transition"
	"github.com/guardbee/guardbee/pkg/syncset"
)

// Plan is what a run will do.
type Plan struct {
	Diff  predict.Diff `json:"diff"`
	Steps []Step       `json:"steps"`
	Notes []string     `json:"notes,omitempty"`
	// Refusal is why the plan will not be carried out, if it will not.
	Refusal string `json:"refusal,omitempty"`

	state hub.State
	// ending, if not nil, is the sets of a takeover that has reached every ring, and that the run then ends.
	ending []syncset.Set
	// adopts is true if ending the takeover is the run's job, and goesBack if it is a rollback.
	adopts, goesBack bool
	// idle is true of a hub whose steps are only those of the other hubs.
	idle bool
}

// Step is one ring's turn. A rollback has one step, for the whole fleet.
type Step struct {
	Ring     string `json:"ring,omitempty"`
	Clusters int    `json:"clusters"`
	// Passed is true if the ring passed in an earlier run.
	Passed bool     `json:"passed,omitempty"`
	Writes []string `json:"writes"`

	sets []syncset.Set
	// first are writes to make before those that lead to sets.
	first []transition.Write
	// later are the rings whose turn has not come.
	later []transition.Ring
	ring  *transition.Ring
}

// Empty reports whether there is nothing to do.
func (p Plan) Empty() bool { return len(p.Steps) == 0 && p.ending == nil }

// A Job makes its plan from what is on the hub.
type Job func(Situation) (Plan, error)

// A Source returns a complete release, if a job needs one.
type Source func() ([]syncset.Set, error)

// Situation is a hub's contents and one fleet's rollout state.
type Situation struct {
	hub.Snapshot
	fleet string
	state hub.State
	// all has the situation of each of the fleet's hubs.
	all []Situation
	// spared is true of a hub that a halted run has not changed.
	spared bool
}

func own(snapshot hub.Snapshot, fleet string) []syncset.Set {
	return syncset.Labelled(snapshot.Sets, syncset.FleetLabel, fleet)
}

// current is the sets that the hub has, or would have had if a run had not been killed while writing them.
func (s Situation) current() ([]syncset.Set, error) {
	sets := s.state.Journal
	if len(sets) == 0 {
		sets = own(s.Snapshot, s.fleet)
	}
	if len(s.state.Adopted) > 0 && len(sets) > 0 {
		return transition.Record(sets, s.state.Adopted)
	}
	return sets, nil
}

// legacy is the sets of managed-cluster-validating-webhooks that can still delete objects.
func (s Situation) legacy() []syncset.Set {
	return syncset.Filter(s.Sets, func(set syncset.Set) bool { return transition.IsLegacy(set) && !transition.IsTombstone(set) })
}

// versions changes whenever something that a plan depends on does.
func (s Situation) versions() string {
	versions := []string{s.state.Version}
	for _, set := range slices.Concat(own(s.Snapshot, s.fleet), s.legacy()) {
		versions = append(versions, set.ResourceVersion)
	}
	return strings.Join(versions, " ")
}

// Release rolls a complete rendered release out, ring by ring.
func Release(read Source) Job {
	return func(s Situation) (Plan, error) {
		release, err := read()
		if err != nil {
			return Plan{}, err
		}
		current, err := s.current()
		if err != nil {
			return Plan{}, err
		}
		if len(s.legacy())+len(transition.Carrying(current)) > 0 {
			plan := Plan{Diff: Diff(s.Snapshot, release), Steps: []Step{}}
			if plan.Diff.Safe() {
				return plan, errors.New("the hub has objects of managed-cluster-validating-webhooks; take them over with `guardbee fleet adopt`")
			}
			return plan, nil
		}
		if rivals := hosted.Rivals(s.Sets, release, s.fleet); len(rivals) > 0 {
			return Plan{}, fmt.Errorf("the set %s installs a package on hosted clusters too; take them over with `guardbee fleet adopt`", rivals[0].Name)
		}
		return s.planRings(current, release, nil)
	}
}

// sparing narrows a release, so that it does not return to the clusters that it was uninstalled from.
func (s Situation) sparing(release []syncset.Set) []syncset.Set {
	if slices.ContainsFunc(s.Clusters, func(c inventory.Cluster) bool { return c.Labels.Has(transition.UninstalledLabel) }) {
		return transition.WithoutUninstalled(release)
	}
	return release
}

func (s Situation) planRings(current, release []syncset.Set, first []transition.Write) (Plan, error) {
	release = s.sparing(release)
	rings, err := transition.Rings(release)
	if err != nil {
		return Plan{}, err
	}
	releases := hosted.ReleasesOf(release, s.fleet)
	if i := slices.IndexFunc(s.Clusters, func(c inventory.Cluster) bool { return c.Labels.Has(hosted.RemovingLabel) && releases.Of(c) != nil }); i >= 0 {
		return Plan{}, fmt.Errorf("an unfinished uninstall is removing the package from the hosted clusters of %s; run it again, or remove the label %s", s.Clusters[i].ID(), hosted.RemovingLabel)
	}
	final, err := transition.Step(current, release, transition.AllRings)
	if err != nil {
		return Plan{}, err
	}
	plan := Plan{Diff: s.diff(current, final), Steps: []Step{}, state: s.state}
	plan.Diff.EmptyRings = status.EmptyRings(release, s.everyCluster())
	plan.endWith(s, final)
	if transition.IsOlder(release) {
		plan.Notes = append(plan.Notes, noExceptions)
	}
	if len(plan.Diff.Mistakes) > 0 || !s.state.Unfinished && len(first)+len(transition.Writes(current, final)) == 0 {
		return plan, nil
	}
	if !s.state.Unfinished {
		plan.state.Previous = current
	}
	if id := identify(release); id != s.state.Release || !s.state.Unfinished {
		plan.state.Release, plan.state.Passed, plan.state.Answered = id, nil, nil
	}
	plan.state.Target = predict.ReleaseOf(release).String()
	live := own(s.Snapshot, s.fleet)
	for i, ring := range rings {
		step := Step{Ring: ring.Name, Passed: slices.Contains(plan.state.Passed, ring.Name), first: first, ring: &rings[i], later: rings[i+1:]}
		step.count(s)
		if step.sets, err = transition.Step(current, release, ring.Name); err != nil {
			return Plan{}, err
		}
		step.describe(live)
		plan.Steps, current, live, first = append(plan.Steps, step), step.sets, step.sets, nil
	}
	if plan.ending != nil {
		plan.ending = current
	}
	return plan, nil
}

const noExceptions = "The first release takes no exceptions. Those that are in force end, and are then removed from the hub."

func (step *Step) writes(live []syncset.Set) []transition.Write {
	live = slices.Clone(live)
	for _, write := range step.first {
		if i := slices.IndexFunc(live, func(set syncset.Set) bool { return set.Name == write.Set.Name }); i >= 0 {
			live[i] = write.Set
		}
	}
	return slices.Concat(step.first, transition.Writes(live, step.sets))
}

// count counts the clusters of the step's ring or, in a rollback, of the fleet.
func (step *Step) count(s Situation) {
	if step.ring == nil {
		step.Clusters = len(status.Of(s.Snapshot, s.fleet))
		return
	}
	for _, cluster := range s.Members() {
		if step.ring.Has(cluster.Synced().Labels) {
			step.Clusters++
		}
	}
}

// reaches reports whether a cluster's ring has had its turn, or is having it.
func (step *Step) reaches(cluster inventory.Cluster) bool {
	return !slices.ContainsFunc(step.later, func(ring transition.Ring) bool { return ring.Has(cluster.Synced().Labels) })
}

// describe lists the writes that lead from some sets to the step's.
func (step *Step) describe(live []syncset.Set) {
	step.Writes = []string{}
	for _, write := range step.writes(live) {
		step.Writes = append(step.Writes, write.String())
	}
}

func identify(release []syncset.Set) string {
	hash := sha256.New()
	_ = json.NewEncoder(hash).Encode(release) // The sets were decoded from JSON.
	return fmt.Sprintf("%.8x", hash.Sum(nil))
}

// Rollback returns every ring at once to the last release that reached every ring. Running it twice goes no further back.
func Rollback(s Situation) (Plan, error) {
	if stays, err := s.staysInRollback(); stays || err != nil {
		return Plan{Diff: predict.Compare(nil, nil, s.Clusters), Steps: []Step{}, state: s.state, goesBack: true}, err
	}
	previous := s.sparing(s.state.Previous)
	if len(previous) == 0 {
		return Plan{}, errors.New("the hub has no earlier release to roll back to; roll out the one you want")
	}
	current, err := s.current()
	if err != nil {
		return Plan{}, err
	}
	var step Step
	step.count(s)
	if step.sets, err = transition.Step(current, previous, transition.AllRings); err != nil {
		return Plan{}, err
	}
	plan := Plan{Diff: s.diff(current, step.sets), Steps: []Step{}, state: s.state, goesBack: true}
	plan.state.Release, plan.state.Passed, plan.state.Answered = identify(previous), nil, nil
	plan.state.Target = predict.ReleaseOf(previous).String()
	if step.describe(own(s.Snapshot, s.fleet)); len(step.Writes) > 0 || s.state.Unfinished {
		plan.Steps = append(plan.Steps, step)
	}
	if plan.endWith(s, step.sets); transition.IsOlder(previous) {
		plan.Notes = append(plan.Notes, noExceptions)
	}
	return plan, nil
}

// Diff compares a hub with a release.
func Diff(snapshot hub.Snapshot, release []syncset.Set) predict.Diff {
	replaced, _ := predict.Split(snapshot.Sets, release)
	s := Situation{Snapshot: snapshot, fleet: release[0].Labels[syncset.FleetLabel]}
	return s.diff(replaced, s.sparing(release))
}

// diff compares the sets, and adds what only ClusterSyncs show: deletions on record for clusters that are behind.
func (s Situation) diff(current, release []syncset.Set) predict.Diff {
	_, others := predict.Split(s.Sets, release)
	diff := predict.CompareOnHub(current, release, others, s.Clusters)
	hosted.AddDiff(&diff, current, release, s.Inventory)
	foreign := map[string]bool{}
	for _, set := range others {
		foreign[set.Name] = true
	}
	next, pending := predict.Parse(release), predict.Hazards{}
	for _, cluster := range status.Of(s.Snapshot, s.fleet) {
		if len(cluster.Behind) == 0 || !diff.Safe() {
			continue
		}
		recorded := map[string][]syncset.Ref{}
		for _, entry := range s.Syncs[cluster.ID()] {
			if foreign[entry.Name] || s.willForget(entry.Name) {
				continue
			}
			for _, r := range entry.ResourcesToDelete {
				recorded[entry.Name] = append(recorded[entry.Name], syncset.NewRef(r.APIVersion, r.Kind, r.Namespace, r.Name))
			}
		}
		pending.Add(predict.TallyOf(cluster.ID()), predict.PendingDeletions(recorded, next.For(cluster.Labels))...)
	}
	diff.Hazards = append(diff.Hazards, pending.List()...)
	return diff
}

// willForget is true of the records that a takeover wipes.
func (s Situation) willForget(name string) bool {
	return slices.ContainsFunc(s.Sets, func(set syncset.Set) bool { return set.Name == name && transition.IsLegacy(set) })
}
