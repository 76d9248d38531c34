package transition

import (
	"slices"

	"github.com/guardbee/guardbee/internal/render/region"
	"github.com/guardbee/guardbee/pkg/syncset"
)

// holders gives, for each object, the clusters on which some set has it.
type holders map[syncset.Ref]region.Region

func holdersIn(sets []syncset.Set) holders {
	held := holders{}
	for _, set := range sets {
		held.add(set, syncset.RefsOf(set))
	}
	return held
}

func (h holders) add(set syncset.Set, refs map[syncset.Ref]bool) {
	clusters := syncset.ClustersOf(set)
	for ref := range refs {
		h[ref] = append(h[ref], clusters...)
	}
}

// overlap reports whether some cluster could get one of these objects from both a holder and the set.
func (h holders) overlap(set syncset.Set, refs map[syncset.Ref]bool) bool {
	var others region.Region
	for ref := range refs {
		for _, selector := range h[ref] {
			if !slices.Contains(others, selector) {
				others = append(others, selector)
			}
		}
	}
	return len(others) > 0 && syncset.ClustersOf(set).Overlaps(others)
}

// uncovered delivers each resource to those of the clusters that no holder delivers it to.
func (h holders) uncovered(clusters region.Region, resources []syncset.Resource, into *temporary) {
	var lastHeld, left region.Region
	for i, resource := range resources {
		// Neighbours nearly always have the same holders.
		if held := h[syncset.RefOf(resource)]; i == 0 || !slices.Equal(held, lastHeld) {
			lastHeld, left = held, clusters.Without(held)
		}
		into.add(left, resource)
	}
}
