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

var injected = base64.StdEncoding.EncodeToString([]byte("injected"))

const failsClosed = `"failurePolicy":"Fail"`

func daemonSet(t *testing.T) string {
	t.Helper()
	return stored(t, "apps/v1", "DaemonSet", serverNamespace, "validation-webhook")
}

func TestTheFirstReleaseUpgradesAndRollsBackWithAClusterPausedThroughout(t *testing.T) {
	w := newWorld(t)
	canary, _ := w.canaryAndRest()
	sleeper := w.add("sleeper", fleettest.Labels(fleettest.Ingress, "false", "flag", "a"))
	sleeper.real = hivesim.New(server.Client)
	first, upgraded := fleettest.FirstRelease(t)
	w.install(first)
	require.NoError(t, server.InjectCA(t.Context(), []byte("injected")))
	configMap := func() string { return stored(t, "v1", "ConfigMap", serverNamespace, "validation-webhook-config") }
	w.edit(sleeper, true)

	var said []string
	upgrade := func() {
		require.NoError(t, w.run(rollout.Release(source(upgraded)), func(o *rollout.Options) { o.Progress = func(line string) { said = append(said, line) } }))
	}
	upgrade()
	assert.Contains(t, said[len(said)-1], "the takeover is waiting for 1 (default/sleeper)")
	w.expect(cli.ExitFine, "old sets or objects are left", "", "status --skip-serving-check")
	w.assertClustersHave(upgraded)
	assert.Contains(t, canary.lost, "ValidatingWebhookConfiguration sre-no-debug", "the sleeper holds up no other cluster")

	w.edit(sleeper, false)
	w.expect(cli.ExitFinding, "unfinished takeover: 1 (default/sleeper)", "", "status --skip-serving-check")
	assert.Contains(t, daemonSet(t), "@sha256:upgraded")
	assert.Contains(t, configMap(), "no-debug", "the old pods still mount it")
	for _, name := range []string{fleettest.Ungated, fleettest.Gated, "no-debug", "no-widgets"} {
		assert.Contains(t, storedWebhooks(t, name), injected)
	}
	assert.NotContains(t, storedWebhooks(t, manifests.OwnBundle), failsClosed, "the old pods do not know its paths")

	upgrade()
	w.assertHas(upgraded)
	assert.Empty(t, storedWebhooks(t, fleettest.Ungated)+configMap())
	assert.Contains(t, storedWebhooks(t, fleettest.Gated), injected)
	const narrowed = "guardbee-needs-the-server|" + manifests.ParkedLabel
	assert.Regexp(t, narrowed, storedWebhooks(t, fleettest.Gated))
	assert.Contains(t, storedWebhooks(t, manifests.OwnBundle), failsClosed)
	for _, object := range sleeper.lost {
		assert.Regexp(t, "^(ValidatingWebhookConfiguration|ConfigMap) | sre-no-", object)
	}

	// A webhook that is made again has no CA bundle, so it must fail open until the takeover ends.
	require.NoError(t, w.run(rollout.Rollback, func(o *rollout.Options) {
		o.Progress = func(line string) {
			if strings.HasPrefix(line, "rollback: 3 current") {
				said = nil
				assert.Contains(t, storedWebhooks(t, "imagecontentpolicies-validation"), `"failurePolicy":"Ignore"`)
				assert.Contains(t, storedWebhooks(t, manifests.BuiltInBundle), `"webhooks":`)
			}
		}
	}))
	assert.Nil(t, said)
	w.assertClustersHave(first)
	assert.Contains(t, storedWebhooks(t, "imagecontentpolicies-validation"), failsClosed)
	assert.Contains(t, daemonSet(t), "@sha256:first")
	assert.Contains(t, daemonSet(t), `"configMap":{`)
	assert.Contains(t, configMap(), "no-debug")
	assert.Empty(t, storedWebhooks(t, manifests.BuiltInBundle))
	assert.NotRegexp(t, narrowed, storedWebhooks(t, fleettest.Gated), "what a patch added has outlived the rollback")
	w.expect(cli.ExitCannotRun, "takes no exceptions", "", "except "+fleettest.Ungated+" --cluster rest --user ann --for 1h --reason why")
}

func TestTheSecondReleaseUpgradesByAnOrdinaryRollout(t *testing.T) {
	w := newWorld(t)
	w.canaryAndRest()
	sleeper := w.add("sleeper", fleettest.Labels(fleettest.Ingress, "false", "flag", "a"))
	sleeper.real = hivesim.New(server.Client)
	second, upgraded := fleettest.SecondRelease(t)
	w.install(second)
	require.NoError(t, server.InjectCA(t.Context(), []byte("injected")))
	w.edit(sleeper, true)
	require.NoError(t, w.run(rollout.Release(source(upgraded))))
	w.edit(sleeper, false)
	w.assertHas(upgraded)
	assert.Contains(t, daemonSet(t), "@sha256:upgraded")
	assert.Contains(t, storedWebhooks(t, manifests.OwnBundle), injected)
	for _, m := range w.members {
		assert.Empty(t, m.lost)
	}

	require.NoError(t, w.run(rollout.Rollback))
	w.assertHas(second)
	assert.Contains(t, daemonSet(t), "@sha256:second")
	w.expect(cli.ExitFine, "Rollback target:  none", "", "status --skip-serving-check")
}
