package transition

import (
	"slices"

	hivev1 "github.com/openshift/hive/apis/hive/v1"

	"github.com/guardbee/guardbee/pkg/guardrail"
	"github.com/guardbee/guardbee/pkg/syncset"
)

// layout is a fleet's sets, without those that follow from the others, and with none split for size.
type layout struct {
	// applied give each ring its release, and pruned have those objects on record.
	applied, pruned []syncset.Set

	// kept hold another layout's objects during a takeover, and keptRecords the stubs of those that pruned lack.
	kept, keptRecords []syncset.Set
	// inTakeover is true of the clusters that keep those objects.
	inTakeover guardrail.Requirement
}

// open reads the sets of any release, or of any state between two.
func open(sets []syncset.Set) layout {
	l := layout{inTakeover: unlessDone}
	for _, set := range syncset.Joined(sets) {
		set, requirement := withoutTakeoverLabel(syncset.Bare(set))
		switch role, purpose := set.Labels[syncset.RoleLabel], set.Labels[syncset.PurposeLabel]; {
		case role != syncset.Apply && role != syncset.Prune || slices.Contains(derived, purpose):
		case purpose == Takeover && role == syncset.Apply:
			l.kept, l.inTakeover = append(l.kept, set), requirement
		case purpose == Takeover:
			if l.keptRecords = append(l.keptRecords, set); len(l.kept) == 0 {
				l.inTakeover = requirement
			}
		case role == syncset.Apply:
			l.applied = append(l.applied, set)
		case set.Spec.ApplyBehavior == hivev1.ApplySyncSetApplyBehavior:
			l.applied, l.pruned = append(l.applied, contentOf(set)), append(l.pruned, recordOnly(set))
		default:
			l.pruned = append(l.pruned, set)
		}
	}
	return l
}

// derived are the purposes of the sets that open leaves out. The last two are the second release's.
var derived = []string{syncset.Else, FailOpen, Emptied, "withdrawn", "retired"}

// contentOf is the apply set for a prune set of the second release, which could hold the real objects.
func contentOf(pruned syncset.Set) syncset.Set {
	set := syncset.NewSet(pruned.Labels[syncset.FleetLabel], syncset.Apply, syncset.PartOf(pruned), guardrail.Where())
	set.Spec.ClusterDeploymentSelector, set.Spec.Resources, set.Spec.Patches = pruned.Spec.ClusterDeploymentSelector, pruned.Spec.Resources, pruned.Spec.Patches
	return set
}

// recordOnly is a set that changes no object, and has on record all that it had.
func recordOnly(set syncset.Set) syncset.Set {
	if set.Spec.Patches = nil; isRole(set, syncset.Apply) {
		set.Spec.Resources = nil
	} else if set.Spec.ApplyBehavior == hivev1.ApplySyncSetApplyBehavior {
		set.Spec.ApplyBehavior, set.Spec.Resources = hivev1.CreateOnlySyncSetApplyBehavior, syncset.Stubs(set.Spec.Resources)
	}
	return set
}

func isRole(set syncset.Set, role string) bool { return set.Labels[syncset.RoleLabel] == role }

// sets is all that the hub should have.
func (l layout) sets() ([]syncset.Set, error) {
	applied := slices.Concat(l.failingOpen(), narrowed(l.kept, l.inTakeover))
	onRecord := l.inTakeover
	if l.carries() {
		onRecord = unlessDone // After a rollback, the other system's objects are wanted again.
	}
	all, held := slices.Concat(applied, l.pruned, narrowed(l.keptRecords, onRecord)), syncset.HoldersIn(applied)
	for _, set := range l.pruned {
		all = append(all, held.Else(set)...)
	}
	return syncset.ForTheHub(all)
}

// core is the prune set that selects the whole fleet.
func (l layout) core() (core syncset.Set, found bool) {
	if i := slices.IndexFunc(l.pruned, syncset.HoldsServer); i >= 0 {
		return l.pruned[i], true
	}
	return core, false
}

// IsHalfDone reports whether a set is one that the second release wrote between two steps of a change.
func IsHalfDone(set syncset.Set) bool {
	purpose := set.Labels[syncset.PurposeLabel]
	return purpose == "superseded" || purpose == "retired"
}
