package transition

import (
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/runtime"

	"github.com/guardbee/guardbee/internal/render/region"
	"github.com/guardbee/guardbee/pkg/guardrail"
	"github.com/guardbee/guardbee/pkg/syncset"
)

// holders gives, for each object, the clusters on which some set has it.
type holders map[syncset.Ref]region.Region

func holdersIn(sets []syncset.Set) holders {
	held := holders{}
	for _, set := range sets {
		held.add(set)
	}
	return held
}

func (h holders) add(set syncset.Set) {
	clusters := syncset.ClustersOf(set)
	for ref := range syncset.RefsOf(set) {
		h[ref] = append(h[ref], clusters...)
	}
}

// contendWith reports whether some cluster could get one object from both a holder and the set.
func (h holders) contendWith(set syncset.Set) bool {
	var rivals region.Region
	for ref := range syncset.RefsOf(set) {
		for _, selector := range h[ref] {
			if !slices.Contains(rivals, selector) {
				rivals = append(rivals, selector)
			}
		}
	}
	return len(rivals) > 0 && syncset.ClustersOf(set).Overlaps(rivals)
}

// uncovered makes sets that give each resource to those of the clusters on which no holder has it.
func (h holders) uncovered(clusters region.Region, resources []runtime.RawExtension, empty func(*guardrail.Selector) syncset.Set) []syncset.Set {
	sets := map[string]syncset.Set{}
	var lastHeld, left region.Region
	for i, resource := range resources {
		// Neighbours nearly always have the same holders.
		if held := h[syncset.RefOf(resource)]; i == 0 || !slices.Equal(held, lastHeld) {
			lastHeld, left = held, clusters.Without(held)
		}
		for _, selector := range left {
			set := empty(selector)
			if begun, found := sets[set.Name]; found {
				set = begun
			}
			set.Spec.Resources = append(set.Spec.Resources, resource)
			sets[set.Name] = set
		}
	}
	made := slices.Collect(maps.Values(sets))
	syncset.SortByName(made)
	return made
}
