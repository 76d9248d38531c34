package transition

import (
	"fmt"
	"slices"

	"github.com/guardbee/guardbee/internal/render/region"
	"github.com/guardbee/guardbee/pkg/syncset"
)

// pruneSets are the next release's, with as much of the current ones as the apply sets that stay still need.
func pruneSets(current, next, staying []syncset.Set) ([]syncset.Set, error) {
	pruned, held := syncset.IndexByName(next), syncset.HoldersIn(staying)
	for _, old := range current {
		set, stays := pruned[old.Name]
		var beyond region.Region
		if beyond = syncset.ClustersOf(old); stays {
			beyond = beyond.Without(syncset.ClustersOf(set))
		}
		needed, wider := old, false
		needed.Spec.Resources = slices.DeleteFunc(slices.Clone(old.Spec.Resources), func(r syncset.Resource) bool {
			clusters := held[syncset.RefOf(r)]
			wider = wider || clusters.Overlaps(beyond)
			return !clusters.Overlaps(syncset.ClustersOf(old))
		})
		switch {
		case len(needed.Spec.Resources) == 0:
			continue
		case !stays:
			set = needed
		case wider:
			var err error
			if set, err = widen(set, needed); err != nil {
				return nil, err
			}
		default:
			set.Spec.Resources = syncset.Including(set.Spec.Resources, needed.Spec.Resources)
		}
		pruned[old.Name] = set
	}
	return syncset.Sorted(pruned), nil
}

// widen is a prune set that also deletes nothing that another version of it has. It has to stay one set, since an
// object that moved to another would be deleted.
func widen(set, other syncset.Set) (syncset.Set, error) {
	set.Spec.Resources = syncset.Including(set.Spec.Resources, other.Spec.Resources)
	has, more := syncset.ClustersOf(set), syncset.ClustersOf(other)
	switch {
	case len(more.Without(has)) == 0:
	case len(has.Without(more)) == 0:
		set.Spec.ClusterDeploymentSelector = other.Spec.ClusterDeploymentSelector
	default:
		both := region.Hull(has[0], more[0])
		if syncset.HoldsServer(set) && len(region.Where(both).Without(has).Without(more)) > 0 {
			return syncset.Set{}, fmt.Errorf("clusterSelector changes from %s to %s, and no one selector means exactly both; "+
				"widen it in one release and narrow it in the next", more[0], has[0])
		}
		set.Spec.ClusterDeploymentSelector = *both.LabelSelector()
	}
	return set, nil
}
