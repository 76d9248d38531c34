package fleet_test

import (
	"encoding/base64"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/guardbee/guardbee/internal/cli"
	"github.com/guardbee/guardbee/internal/fleet/rollout"
	"github.com/guardbee/guardbee/internal/render/manifests"
	"github.com/guardbee/guardbee/test/rig/fleettest"
	"github.com/guardbee/guardbee/test/rig/hivesim"
)

func TestTheFirstReleaseUpgradesAndRollsBackWithAClusterPausedThroughout(t *testing.T) {
	w := newWorld(t)
	canary, _ := w.canaryAndRest()
	sleeper := w.add("sleeper", fleettest.Labels(fleettest.Ingress, "false", "flag", "a"))
	sleeper.real = hivesim.New(server.Client)
	first, upgraded := fleettest.FirstRelease(t)
	w.install(first)
	require.NoError(t, server.InjectCA(t.Context(), []byte("injected")))
	injected := base64.StdEncoding.EncodeToString([]byte("injected"))
	configMap := func() string { return stored(t, "v1", "ConfigMap", serverNamespace, "validation-webhook-config") }
	daemonSet := func() string { return stored(t, "apps/v1", "DaemonSet", serverNamespace, "validation-webhook") }
	w.edit(sleeper, true)

	var said []string
	upgrade := func() {
		require.NoError(t, w.run(rollout.Release(source(upgraded)), func(o *rollout.Options) { o.Progress = func(line string) { said = append(said, line) } }))
	}
	upgrade()
	assert.Contains(t, said[len(said)-1], "the old webhook configurations stay for now")
	assert.Contains(t, said[len(said)-1], "default/sleeper")
	w.expect(cli.ExitFine, "objects that the release replaces are still there", "", "status")
	assert.NotContains(t, strings.Join(canary.lost, " "), "WebhookConfiguration")

	w.edit(sleeper, false)
	assert.Contains(t, daemonSet(), "@sha256:upgraded")
	assert.Contains(t, configMap(), "no-debug", "the old pods still mount it")
	for _, name := range []string{fleettest.Ungated, fleettest.Gated, "no-debug", "no-widgets"} {
		assert.Contains(t, storedWebhooks(t, name), injected)
	}
	assert.NotContains(t, storedWebhooks(t, manifests.OwnBundle), `"failurePolicy":"Fail"`, "the old pods do not know its paths")

	upgrade()
	w.assertHas(upgraded)
	assert.Empty(t, storedWebhooks(t, fleettest.Ungated)+configMap())
	assert.Contains(t, storedWebhooks(t, fleettest.Gated), injected)
	const narrowed = "guardbee-needs-the-server|" + manifests.ParkedLabel
	assert.Regexp(t, narrowed, storedWebhooks(t, fleettest.Gated))
	assert.Contains(t, storedWebhooks(t, manifests.OwnBundle), `"failurePolicy":"Fail"`)
	for _, object := range sleeper.lost {
		assert.Regexp(t, "^(ValidatingWebhookConfiguration|ConfigMap) | sre-no-", object)
	}

	require.NoError(t, w.run(rollout.Rollback))
	w.assertHas(first)
	assert.Contains(t, daemonSet(), "@sha256:first")
	assert.Contains(t, daemonSet(), `"configMap":{`)
	assert.Contains(t, configMap(), "no-debug")
	assert.Empty(t, storedWebhooks(t, manifests.BuiltInBundle))
	assert.NotRegexp(t, narrowed, storedWebhooks(t, fleettest.Gated), "what a patch added has outlived the rollback")
}
