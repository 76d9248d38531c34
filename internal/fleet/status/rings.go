package status

import (
	"fmt"
	"slices"
	"strings"

	"github.com/guardbee/guardbee/internal/fleet/hosted"
	"github.com/guardbee/guardbee/internal/fleet/inventory"
	"github.com/guardbee/guardbee/internal/fleet/predict"
	"github.com/guardbee/guardbee/internal/fleet/transition"
	"github.com/guardbee/guardbee/pkg/guardrail"
	"github.com/guardbee/guardbee/pkg/syncset"
)

// EmptyRings lists the rings with no cluster that come before a ring with some, which would get the release untried.
// If the sets select none of a hub's clusters, it lists every ring.
//
// Between two promotions the sets are of two releases, whose rings may differ. A cluster that a ring's new selector
// has let go keeps the old release under that ring's name, and does not count.
func EmptyRings(sets []syncset.Set, clusters []inventory.Cluster) (names []string) {
	servers := syncset.Filter(syncset.Joined(syncset.Labelled(sets, syncset.RoleLabel, syncset.Apply)), func(set syncset.Set) bool {
		return set.Labels[syncset.PurposeLabel] == "" && syncset.HoldsServer(set)
	})
	switch {
	case len(clusters) == 0:
		return nil
	case !selectAny(servers, clusters):
		return predict.RingOrder(servers)
	}
	for _, ring := range predict.RingOrder(servers) {
		own := syncset.Labelled(servers, syncset.RingLabel, ring)
		// An early ring's newest set comes first by name. What is left of an older one has a suffix.
		i := slices.IndexFunc(own, func(set syncset.Set) bool { return slices.Contains(earlyRings(set), ring) })
		if i < 0 {
			continue
		}
		order := earlyRings(own[i])
		newest := syncset.Filter(own, func(set syncset.Set) bool {
			set.Spec.ClusterDeploymentSelector = own[i].Spec.ClusterDeploymentSelector
			return syncset.SameSpec(set, own[i])
		})
		notEarlier := syncset.Filter(servers, func(set syncset.Set) bool {
			return !slices.Contains(order[:slices.Index(order, ring)], set.Labels[syncset.RingLabel])
		})
		if !selectAny(newest, clusters) && selectAny(notEarlier, clusters) {
			names = append(names, ring)
		}
	}
	if rings, err := transition.Rings(sets); err == nil && len(names) < len(rings)-1 {
		inLast := func(c inventory.Cluster) bool { return rings[len(rings)-1].Has(c.Synced().Labels) }
		if hostedUntried(hosted.ReleasesOf(sets, sets[0].Labels[syncset.FleetLabel]), inLast, clusters) {
			names = append(names, HostedRing)
		}
	}
	return names
}

// earlyRings are all but the last ring of the release that a server's set is from.
func earlyRings(server syncset.Set) []string {
	rings := strings.Split(server.Annotations[syncset.RingsAnnotation], ",")
	return rings[:len(rings)-1]
}

func selectAny(sets []syncset.Set, clusters []inventory.Cluster) bool {
	var selectors []*guardrail.Selector
	for _, set := range sets {
		selectors = append(selectors, syncset.ClustersOf(set)...)
	}
	return slices.ContainsFunc(clusters, func(c inventory.Cluster) bool {
		return slices.ContainsFunc(selectors, func(selector *guardrail.Selector) bool { return selector.Matches(c.Synced().Labels) })
	})
}

// EmptyRingAdvice says what to do about rings with no cluster.
func EmptyRingAdvice(rings []string) string {
	if slices.Equal(rings, []string{HostedRing}) {
		return "every hosted cluster is in the last ring, and would get a release untried; put a management cluster in an earlier ring, or give --allow-empty-ring " + HostedRing
	}
	rings = Without(rings, []string{HostedRing})
	return fmt.Sprintf("no cluster is in the ring %s; check its selector, or give --allow-empty-ring %s", strings.Join(rings, " or "), strings.Join(rings, ","))
}
