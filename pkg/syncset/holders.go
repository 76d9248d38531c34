package syncset

import (
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/runtime"

	"github.com/guardbee/guardbee/pkg/guardrail"
)

// holders gives, for each object, the clusters on which some set has it.
type holders map[Ref]region

func holdersIn(sets []Set) holders {
	held := holders{}
	for _, set := range sets {
		held.add(set)
	}
	return held
}

func (h holders) add(set Set) {
	clusters := clustersOf(set)
	for ref := range refsOf(set) {
		h[ref] = append(h[ref], clusters...)
	}
}

// contendWith reports whether some cluster could get one object from both a holder and the set.
func (h holders) contendWith(set Set) bool {
	var rivals region
	for ref := range refsOf(set) {
		for _, selector := range h[ref] {
			if !slices.Contains(rivals, selector) {
				rivals = append(rivals, selector)
			}
		}
	}
	return len(rivals) > 0 && clustersOf(set).overlaps(rivals)
}

// uncovered makes sets that give each resource to those of the clusters on which no holder has it.
func (h holders) uncovered(clusters region, resources []runtime.RawExtension, empty func(*guardrail.Selector) Set) []Set {
	sets := map[string]Set{}
	var lastHeld, left region
	for i, resource := range resources {
		// Neighbours nearly always have the same holders.
		if held := h[RefOf(resource)]; i == 0 || !slices.Equal(held, lastHeld) {
			lastHeld, left = held, clusters.without(held)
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
	sortByName(made)
	return made
}
