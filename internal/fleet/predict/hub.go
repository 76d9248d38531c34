package predict

import (
	"fmt"
	"slices"

	"github.com/guardbee/guardbee/internal/fleet/inventory"
	"github.com/guardbee/guardbee/internal/fleet/transition"
	"github.com/guardbee/guardbee/pkg/syncset"
)

// Split divides a hub's sets into those that a release takes the place of, and the others. A release
// of guardbee's takes the place of managed-cluster-validating-webhooks too.
func Split(hub, release []syncset.Set) (replaced, others []syncset.Set) {
	names, fleets := map[string]bool{}, map[string]bool{}
	for _, set := range release {
		names[set.Name], fleets[set.Labels[syncset.FleetLabel]] = true, true
	}
	for _, set := range hub {
		fleet := set.Labels[syncset.FleetLabel]
		if names[set.Name] || fleet != "" && fleets[fleet] || transition.IsLegacy(set) && !transition.IsTombstone(set) {
			replaced = append(replaced, set)
		} else {
			others = append(others, set)
		}
	}
	return replaced, others
}

// CompareOnHub is Compare with a hub's other sets on both sides, since they may hold the same objects.
func CompareOnHub(old, next, others []syncset.Set, clusters []inventory.Cluster) Diff {
	was, will, rest := Parse(old), Parse(next), Parse(others)
	shared := slices.Concat(was, will).Sharing(rest)
	diff := Compare(was.With(shared), will.With(shared), clusters)
	for _, ours := range syncset.Filter(next, syncset.IsCore) {
		for _, theirs := range syncset.Filter(slices.Concat(old, others), syncset.IsCore) {
			if name := theirs.Labels[syncset.FleetLabel]; name != ours.Labels[syncset.FleetLabel] && shareAServer(ours, theirs, clusters) {
				diff.Mistakes = append(diff.Mistakes, fmt.Sprintf("the fleet %s has the same objects on the same clusters, and deleting "+
					"its sets would delete them; a running fleet cannot be renamed, so set names.sets to %[1]s", name))
			}
		}
	}
	return diff
}

// shareAServer reports whether two fleets' prune sets core have an object on record for one cluster.
func shareAServer(a, b syncset.Set, clusters []inventory.Cluster) bool {
	both := Parse([]syncset.Set{a, b})
	return syncset.HoldersIn([]syncset.Set{a}).Overlap(b, syncset.RefsOf(b)) &&
		(len(clusters) == 0 || slices.ContainsFunc(clusters, func(c inventory.Cluster) bool { return len(both.For(c.Labels)) == len(both) }))
}
