package transition

import (
	"fmt"
	"slices"
	"strings"

	"github.com/guardbee/guardbee/internal/render/region"
	"github.com/guardbee/guardbee/pkg/syncset"
)

// withPruneSets completes the sets that hold real objects, which may be from two releases. The prune sets take
// in both releases, and whatever they give a cluster beyond its own release is switched off.
func withPruneSets(applied, current, next []syncset.Set) ([]syncset.Set, error) {
	pruned := syncset.IndexByName(stubSets(current))
	for _, set := range stubSets(next) {
		if old, found := pruned[set.Name]; found {
			var err error
			if set, err = widen(old, set); err != nil {
				return nil, err
			}
		}
		pruned[set.Name] = set
	}
	stage, held := slices.Clone(applied), holdersIn(applied)
	for _, set := range pruned {
		fleet := set.Labels[syncset.FleetLabel]
		withdrawn := newTemporary(fleet, syncset.Apply, Withdrawn, strings.TrimPrefix(set.Name, fleet+"-"+syncset.Prune))
		held.uncovered(syncset.ClustersOf(set), set.Spec.Resources, withdrawn)
		stage = append(append(stage, syncset.Bare(set)), withdrawn.list()...)
	}
	syncset.SortByName(stage)
	return stage, nil
}

func stubSets(sets []syncset.Set) []syncset.Set {
	return syncset.Filter(sets, func(set syncset.Set) bool { return isRole(set, syncset.Prune) && !syncset.Merged(set) })
}

// widen is a prune set that deletes nothing that either version has. It has to stay one set, since an
// object that moved to another would be deleted.
func widen(old, next syncset.Set) (syncset.Set, error) {
	wide := old
	wide.Spec.Resources = syncset.Including(old.Spec.Resources, next.Spec.Resources)
	was, will := syncset.ClustersOf(old), syncset.ClustersOf(next)
	switch {
	case len(will.Without(was)) == 0:
	case len(was.Without(will)) == 0:
		wide.Spec.ClusterDeploymentSelector = next.Spec.ClusterDeploymentSelector
	default:
		both := region.Hull(was[0], will[0])
		if syncset.HoldsServer(old) && len(region.Where(both).Without(was).Without(will)) > 0 {
			return syncset.Set{}, fmt.Errorf("clusterSelector changes from %s to %s, and no one selector means exactly both; "+
				"widen it in one release and narrow it in the next", was[0], will[0])
		}
		wide.Spec.ClusterDeploymentSelector = *both.LabelSelector()
	}
	return wide, nil
}
