package fleet_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/guardbee/guardbee/internal/cli"
	"github.com/guardbee/guardbee/internal/fleet/predict"
	"github.com/guardbee/guardbee/internal/fleet/rollout"
	"github.com/guardbee/guardbee/internal/fleet/transition"
	"github.com/guardbee/guardbee/internal/render/manifests"
	"github.com/guardbee/guardbee/pkg/guardrail"
	"github.com/guardbee/guardbee/pkg/syncset"
	"github.com/guardbee/guardbee/test/rig/fleettest"
	"github.com/guardbee/guardbee/test/rig/hivesim"
)

var leftovers = []string{
	"ClusterRole validation-webhook", "ClusterRoleBinding validation-webhook:validation-webhook",
	"ConfigMap openshift-validation-webhook/webhook-cert", "ValidatingWebhookConfiguration sre-bygone-validation",
	"ValidatingWebhookConfiguration sre-scc-validation",
}

func noRelease() ([]syncset.Set, error) { return nil, errors.New("no release was given") }

func TestATakeoverLosesNothingEvenOnAPausedCluster(t *testing.T) {
	w := newWorld(t)
	canary, rest := w.canaryAndRest()
	sleeper := w.add("sleeper", fleettest.Labels(fleettest.Ingress, "false"))
	sleeper.real = hivesim.New(server.Client)
	w.install(fleettest.Legacy(t))
	w.edit(sleeper, true, fleettest.Ingress, "true")
	release := fleettest.Release(t, fleettest.Small(), "new")

	require.ErrorContains(t, w.run(rollout.Release(source(release))), "unsafe")
	require.ErrorContains(t, w.run(rollout.Adopt(source(release))), "the takeover is waiting for 1 (default/sleeper)")
	tombstones := syncset.Filter(w.sets, transition.IsTombstone)
	require.Len(t, tombstones, 2)
	assert.Empty(t, tombstones[0].Labels, "the old pipeline would know the set, and delete it")
	assert.ElementsMatch(t, leftovers, canary.lost)
	assert.ElementsMatch(t, leftovers, rest.lost)
	w.expect(cli.ExitFine, "old sets or objects are left", "", "status --skip-serving-check")
	newcomer := w.add("newcomer", fleettest.Labels())
	w.edit(newcomer, false)
	assert.Len(t, newcomer.Objects, len(newcomer.Objects.Real()), "it has stubs of the old objects")

	writes := w.writes()
	require.ErrorContains(t, w.run(rollout.Adopt(noRelease)), "default/sleeper")
	assert.NotRegexp(t, "selectorsyncsets|clusterdeployments", fmt.Sprint(w.writesAfter(writes)), "running it again touches no cluster")

	w.edit(sleeper, false)
	assert.Empty(t, sleeper.lost)
	w.expect(cli.ExitFinding, "unfinished takeover: 1 (default/sleeper)", "", "status --skip-serving-check")
	require.NoError(t, w.run(rollout.Adopt(noRelease)))
	assert.ElementsMatch(t, append(slices.Clone(leftovers), "ValidatingWebhookConfiguration sre-"+fleettest.Gated), sleeper.lost)
	assert.Len(t, w.sets, len(release))
	w.assertHas(release)

	daemonSet := stored(t, "apps/v1", "DaemonSet", serverNamespace, "validation-webhook")
	assert.Contains(t, daemonSet, `"command":["guardbee"]`)
	assert.NotContains(t, daemonSet, "service-ca\"")
	assert.NotContains(t, daemonSet, "-cacert")
	webhook := storedWebhooks(t, manifests.BuiltInBundle)
	assert.Contains(t, webhook, `"path":"/scc-validation"`)
	assert.NotContains(t, webhook, "things")
	assert.NotContains(t, sleeper.deployment.Labels, transition.TakeoverLabel)

	writes = w.writes()
	require.NoError(t, w.run(rollout.Adopt(noRelease)))
	assert.Equal(t, writes, w.writes())
}

func TestAHaltedTakeoverLeavesLaterRingsAloneAndRollsBack(t *testing.T) {
	w := newWorld(t)
	canary, rest := w.canaryAndRest()
	canary.refuses = "sha256:new"
	w.install(fleettest.Legacy(t))
	names := func(objects predict.Objects) (all []string) {
		for ref := range objects.Real() {
			all = append(all, ref.String())
		}
		return all
	}
	before := map[*member][]string{canary: names(canary.Objects), rest: names(rest.Objects)}
	release := fleettest.Release(t, fleettest.Small(), "new")

	require.ErrorContains(t, w.run(rollout.Adopt(source(release))), "halted at ring canary")
	assert.ElementsMatch(t, before[rest], names(rest.Objects))
	require.ErrorContains(t, w.run(rollout.Release(source(release))), "guardbee fleet adopt")
	require.NoError(t, w.run(rollout.Rollback))
	assert.ElementsMatch(t, before[canary], names(canary.Objects))
	assert.Empty(t, rest.lost)

	canary.refuses = ""
	require.NoError(t, w.run(rollout.Adopt(source(release))))
	w.assertHas(release)
}

func TestATakeoverSurvivesAKillAtAnyPoint(t *testing.T) {
	w := newWorld(t)
	w.canaryAndRest()
	w.install(fleettest.Legacy(t))
	file := fleettest.Small()
	file.Native.Enabled = new(false)
	release := fleettest.Release(t, file, "new")
	_, err := w.runThroughKills(rollout.Adopt(source(release)))
	require.NoError(t, err)
	w.assertHas(release)
	assert.Len(t, w.sets, len(release))
	for _, m := range w.members {
		assert.ElementsMatch(t, leftovers, m.lost)
	}
}

func TestAPipelineMayStartWhileATakeoverWaitsForACluster(t *testing.T) {
	w := newWorld(t)
	w.canaryAndRest()
	sleeper := w.add("sleeper", fleettest.Labels())
	w.install(fleettest.Legacy(t))
	w.edit(sleeper, true)
	require.ErrorContains(t, w.run(rollout.Adopt(source(fleettest.Release(t, fleettest.Small(), "new")))), "default/sleeper")

	next := fleettest.Release(t, fleettest.Small(), "next")
	w.pipeline(next, true)
	w.expect(cli.ExitFine, "", "", "status --skip-serving-check")
	w.edit(sleeper, false)
	assert.Empty(t, sleeper.lost)
	require.NoError(t, w.run(rollout.Adopt(noRelease)))
	assert.ElementsMatch(t, leftovers, sleeper.lost)
	w.assertHas(next)
}

func TestATakeoverAbandonsNoCluster(t *testing.T) {
	w := newWorld(t)
	w.canaryAndRest()
	w.install(fleettest.Legacy(t))
	file := fleettest.Small()
	file.ClusterSelector = guardrail.Where(guardrail.In(fleettest.Ingress, "false"))
	require.ErrorContains(t, w.run(rollout.Adopt(source(fleettest.Release(t, file, "new")))), "outside the release's clusterSelector: 1 (default/canary)")
	assert.Zero(t, w.writes())
}
