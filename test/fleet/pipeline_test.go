package fleet_test

import (
	"testing"

	templatev1 "github.com/openshift/api/template/v1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"

	"github.com/guardbee/guardbee/internal/fleet/rollout"
	"github.com/guardbee/guardbee/internal/fleet/transition"
	"github.com/guardbee/guardbee/pkg/guardrail"
	"github.com/guardbee/guardbee/pkg/syncset"
	"github.com/guardbee/guardbee/test/rig/fleettest"
)

func TestServerSideApplyLeavesNothingOfWhatARolloutWrote(t *testing.T) {
	w := newWorld(t)
	w.canaryAndRest()
	file := fleettest.Small()
	without := fleettest.Release(t, file, "2")
	file.Guardrails = []guardrail.Guardrail{fleettest.Own("old")}
	with := fleettest.Release(t, file, "1")
	require.NoError(t, w.run(rollout.Release(source(with))))

	// The first loses a set's patches, and the second a set's resources too.
	canary, err := transition.Step(with, without, "canary")
	require.NoError(t, err)
	for _, step := range [][]syncset.Set{canary, without} {
		text, err := syncset.Template("step", nil, step)
		require.NoError(t, err)
		var template templatev1.Template
		require.NoError(t, yaml.Unmarshal(text, &template))
		for _, object := range template.Objects {
			require.NoError(t, server.ApplyYAML(t.Context(), object.Raw))
		}
		sets, err := w.hub.Sets(t.Context())
		require.NoError(t, err)
		onHub := syncset.IndexByName(sets)
		for _, set := range step {
			assert.True(t, syncset.SameSpec(set, onHub[set.Name]), set.Name)
		}
	}
}
