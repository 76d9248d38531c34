package transition

import (
	"fmt"
	"regexp"
	"slices"

	hivev1 "github.com/openshift/hive/apis/hive/v1"

	"github.com/guardbee/guardbee/pkg/syncset"
)

var legacyName = regexp.MustCompile(`^managed-cluster-validating-webhooks-\d+$`)

// IsLegacyName reports whether a name is that of a set of managed-cluster-validating-webhooks.
func IsLegacyName(name string) bool { return legacyName.MatchString(name) }

// IsLegacy is IsLegacyName for a set.
func IsLegacy(set syncset.Set) bool { return IsLegacyName(set.Name) }

// Tombstone is a Sync set edited so that Hive forgets what it would delete. It selects every cluster,
// since one that was relabelled while paused would otherwise take the set for deleted.
func Tombstone(set syncset.Set) syncset.Set {
	set.Spec = hivev1.SelectorSyncSetSpec{SyncSetCommonSpec: hivev1.SyncSetCommonSpec{ResourceApplyMode: hivev1.UpsertResourceApplyMode}}
	return set
}

// IsTombstone reports whether Tombstone would leave a set as it is.
func IsTombstone(set syncset.Set) bool { return syncset.SameSpec(set, Tombstone(set)) }

// Carry puts the objects of another system's sets into guardbee's layout, with the release's prune
// sets. Clusters keep what they have, and Step can then move them to the release ring by ring.
func Carry(old, release []syncset.Set) ([]syncset.Set, error) {
	var carried []syncset.Set
	for _, set := range old {
		if spec := set.Spec; len(spec.Patches) > 0 || len(spec.Secrets) > 0 || spec.EnableResourceTemplates {
			return nil, fmt.Errorf("the set %s has patches, secrets or resource templates, which guardbee cannot take over; move them to a set of their own", set.Name)
		}
		for _, selector := range syncset.ClustersOf(set) {
			piece := syncset.NewSet(release[0].Labels[syncset.FleetLabel], syncset.Apply, Carried+"-"+set.Name, selector)
			piece.Labels[syncset.PurposeLabel] = Carried
			piece.Spec.ApplyBehavior, piece.Spec.Resources = hivev1.CreateOrUpdateSyncSetApplyBehavior, syncset.WithLastApplied(set.Spec.Resources)
			carried = append(carried, syncset.Unnarrow(piece))
		}
	}
	return withPruneSets(carried, nil, unmerged(release))
}

// Retire makes the sets that remove, once applied and then deleted, each of another system's objects
// from the clusters of the fleet on which the release has no such object.
func Retire(old, release []syncset.Set) ([]syncset.Set, error) {
	var leftovers []syncset.Resource
	for _, set := range old {
		leftovers = syncset.Including(leftovers, set.Spec.Resources)
	}
	pruned := syncset.Labelled(release, syncset.RoleLabel, syncset.Prune)
	core := slices.IndexFunc(pruned, syncset.HoldsServer)
	if core < 0 {
		return nil, fmt.Errorf("there is no %s set that holds the Namespace", syncset.Prune)
	}
	retired := newTemporary(pruned[core].Labels[syncset.FleetLabel], syncset.Prune, Retired, "")
	holdersIn(pruned).uncovered(syncset.ClustersOf(pruned[core]), syncset.Stubs(leftovers), retired)
	return retired.list(), nil
}
