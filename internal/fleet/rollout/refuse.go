package rollout

import (
	"fmt"
	"slices"
	"strings"

	"github.com/guardbee/guardbee/internal/fleet/inventory"
	"github.com/guardbee/guardbee/internal/fleet/predict"
	"github.com/guardbee/guardbee/internal/fleet/transition"
	"github.com/guardbee/guardbee/pkg/syncset"
)

func (p Plan) refusal(options Options) string {
	if p.Diff.Safe() && p.Empty() {
		return ""
	}
	return Objection(p.Diff, options.AllowLeaving, options.AllowEmptyRings)
}

// Objection says why a change should not be made, with what to do about it. It is empty if there is no reason.
func Objection(diff predict.Diff, allowLeaving, allowEmptyRings []string) string {
	leaving, empty := without(diff.Leaving, allowLeaving), without(diff.EmptyRings, allowEmptyRings)
	switch {
	case !diff.Safe():
		return "the change is unsafe"
	case len(leaving) > 0 && diff.Derived:
		return "some kinds of cluster would leave the fleet; check clusterSelector, or give --inventory to see whether any real cluster would"
	case len(leaving) > 0:
		return fmt.Sprintf("clusters would leave the fleet and lose every guardrail: %s; check clusterSelector, or name each of them "+
			"in --allow-leaving (-o json lists them under leaving)", predict.TallyOf(leaving...))
	case len(empty) > 0:
		return fmt.Sprintf("no cluster is in the ring %s; check its selector, or give --allow-empty-ring %s", strings.Join(empty, " or "), strings.Join(empty, ","))
	}
	return ""
}

func without(names, allowed []string) []string {
	allowed = slices.Sorted(slices.Values(allowed))
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		_, found := slices.BinarySearch(allowed, name)
		return found
	})
}

// EmptyRings lists the rings with no cluster that come before a ring with some, which would get the release untried.
// If the release selects none of a hub's clusters, it lists every ring. Sets that are no complete release have none.
func EmptyRings(release []syncset.Set, clusters []inventory.Cluster) (names []string) {
	rings, err := transition.Rings(release)
	if err != nil || len(clusters) == 0 {
		return nil
	}
	var empty []string
	for _, ring := range rings {
		if countIn(ring, clusters) > 0 {
			names = slices.Clone(empty)
		} else {
			empty = append(empty, ring.Name)
		}
	}
	if len(empty) == len(rings) {
		return empty
	}
	return names
}

func countIn(ring transition.Ring, clusters []inventory.Cluster) (count int) {
	for _, cluster := range clusters {
		if ring.Has(cluster.Labels) {
			count++
		}
	}
	return count
}
