package status

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/guardbee/guardbee/internal/fleet/hub"
	"github.com/guardbee/guardbee/internal/fleet/inventory"
	"github.com/guardbee/guardbee/test/rig/fleettest"
)

func TestAnEarlyRingWithNoClusterAwakeIsAProblem(t *testing.T) {
	release := fleettest.Release(t, fleettest.Small(), "1")
	found := func(skipped int, why inventory.Skip, allowed ...string) string {
		part := hub.Part{Hub: &hub.Hub{}}
		part.Sets, part.Clusters = release, canaryAndRest()
		part.Clusters[skipped].Skipped = why
		reading := hub.Reading{Parts: []hub.Part{part}}
		return strings.Join(problems(reading, OfAll(reading, "guardbee"), Options{Place: hub.Place{Fleet: "guardbee"}, AllowEmptyRings: allowed}), "\n")
	}
	for _, why := range []inventory.Skip{inventory.Paused, inventory.Hibernating, inventory.Unreachable} {
		assert.Contains(t, found(0, why), "every cluster of the ring canary is paused or unreachable")
		assert.Empty(t, found(0, why, "canary"))
		assert.Empty(t, found(1, why), "the last ring puts no other at risk")
	}
}
