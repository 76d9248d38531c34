package syncset

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/render/manifests"
	"github.com/guardbee/guardbee/internal/render/region"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// maxRingSelectors bounds the sets that one part of one ring can take.
const maxRingSelectors = 8

type ringView struct {
	name     string
	fleet    *config.Fleet
	clusters region.Region
	// bundles has the ring's active guardrails, by the bundle's name.
	bundles   map[string]manifests.Bundle
	overrides map[string]config.Switch
}

// agreesOn reports whether two rings have the same guardrails in a bundle, with the same overrides.
func (ring ringView) agreesOn(bundle string, other ringView) bool {
	return slices.EqualFunc(ring.bundles[bundle].Guardrails, other.bundles[bundle].Guardrails, func(a, b *config.Guardrail) bool {
		return a.Name == b.Name && reflect.DeepEqual(ring.overrides[a.Name], other.overrides[a.Name])
	})
}

// ringsOf leaves out a ring that no cluster could be in, which has no sets.
func ringsOf(fleet *config.Fleet) ([]ringView, error) {
	var rings []ringView
	remaining := region.Where(fleet.ClusterSelector)
	for _, ring := range fleet.Rings {
		selected := region.Where(ring.Selector)
		view := ringView{ring.Name, fleet.InRing(ring), remaining.And(selected), map[string]manifests.Bundle{}, ring.Overrides}
		for _, bundle := range manifests.Bundles(view.fleet, view.fleet.On(guardrail.Classic)) {
			view.bundles[bundle.Name] = bundle
		}
		if len(view.clusters) > 0 {
			rings = append(rings, view)
		}
		if remaining = remaining.Without(selected); len(remaining) > maxRingSelectors {
			return nil, fmt.Errorf("rings: the clusters that are left after the ring %s take %d label selectors to describe, and the limit is %d. "+
				"A selector cannot say \"not both\", so each ring with several labels multiplies the sets of later rings. "+
				"Choose rings by one label, such as example.com/ring: %[1]s, and put that label on the clusters",
				ring.Name, len(remaining), maxRingSelectors)
		}
	}
	return rings, nil
}
