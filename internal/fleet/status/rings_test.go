package status

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/fleet/inventory"
	"github.com/guardbee/guardbee/internal/fleet/transition"
	"github.com/guardbee/guardbee/pkg/guardrail"
	"github.com/guardbee/guardbee/pkg/syncset"
	"github.com/guardbee/guardbee/test/rig/fleettest"
)

func canaryAndRest() []inventory.Cluster {
	return []inventory.Cluster{{Name: "canary", Labels: fleettest.Labels(fleettest.Ring, "canary")}, {Name: "rest", Labels: fleettest.Labels()}}
}

func TestAPromotionThatReachesNoClusterLeavesItsRingEmpty(t *testing.T) {
	withRings := func(tag string, values ...string) []syncset.Set {
		file := fleettest.Small()
		file.Rings = nil
		for i, value := range values {
			file.Rings = append(file.Rings, config.Ring{Name: []string{"canary", "second"}[i], Selector: guardrail.Where(guardrail.In(fleettest.Ring, value))})
		}
		if len(values) > 0 {
			file.Rings = append(file.Rings, config.Ring{Name: "rest"})
		}
		return fleettest.Release(t, file, tag)
	}
	right, misspelt := withRings("2", "canary"), withRings("2", "canery")
	for name, old := range map[string][]syncset.Set{"the ring is new": withRings("1"), "the ring had clusters": withRings("1", "canary")} {
		promoted, err := transition.Step(old, misspelt, "canary")
		require.NoError(t, err)
		assert.Equal(t, []string{"canary"}, EmptyRings(transition.WithEmptied(old, promoted), canaryAndRest()), name)

		promoted, err = transition.Step(old, right, "canary")
		require.NoError(t, err)
		assert.Empty(t, EmptyRings(transition.WithEmptied(old, promoted), canaryAndRest()), name)
	}
	three := withRings("1", "canary", "second")
	assert.Equal(t, []string{"second"}, EmptyRings(three, canaryAndRest()))
	assert.Empty(t, EmptyRings(three, canaryAndRest()[:1]), "no later ring has a cluster")
	assert.Equal(t, []string{"canary", "second", "rest"}, EmptyRings(three, []inventory.Cluster{{Name: "unmanaged"}}))
}
