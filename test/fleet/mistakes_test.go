package fleet_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/guardbee/guardbee/internal/cli"
	"github.com/guardbee/guardbee/internal/fleet/rollout"
	"github.com/guardbee/guardbee/pkg/guardrail"
	"github.com/guardbee/guardbee/pkg/syncset"
	"github.com/guardbee/guardbee/test/rig/fleettest"
	"github.com/guardbee/guardbee/test/rig/hivesim"
)

func TestMistakesInSelectorsAreRefusedUnlessNamed(t *testing.T) {
	w := newWorld(t)
	_, rest := w.canaryAndRest()
	file := fleettest.Small()
	w.install(fleettest.Release(t, file, "first"))
	roll := func(edits ...func(*rollout.Options)) error {
		return w.run(rollout.Release(source(fleettest.Release(t, file, "second"))), edits...)
	}

	file.ClusterSelector = guardrail.Where(guardrail.In(fleettest.Managed, "True"))
	require.ErrorContains(t, roll(), "would leave the fleet and lose every guardrail: 2 (default/canary, default/rest)")
	file = fleettest.Small()
	file.Rings[0].Selector = guardrail.Where(guardrail.In(fleettest.Ring, "canery"))
	require.ErrorContains(t, roll(), "no cluster is in the ring canary")
	assert.Zero(t, w.writes())
	require.NoError(t, roll(func(o *rollout.Options) { o.Allowed.EmptyRings = []string{"canary"} }))

	file = fleettest.Small()
	file.ClusterSelector = guardrail.Where(guardrail.In(fleettest.Managed, "true"), guardrail.NotIn(fleettest.Ingress, "false"))
	require.ErrorContains(t, roll(func(o *rollout.Options) { o.Allowed.Leaving = []string{"default/canary"} }), "1 (default/rest)")
	require.NoError(t, roll(func(o *rollout.Options) { o.Allowed.Leaving = []string{"default/rest"} }))
	assert.Empty(t, rest.Objects.Real())
}

// withPods makes a cluster the real one, on which any image starts unless its digest says broken.
func (w *world) withPods(m *member) {
	m.real, m.starts = hivesim.New(server.Client), func(image string) bool { return !strings.Contains(image, "broken") }
	w.giveKubeconfig(m)
}

func checkingServers(o *rollout.Options) { o.SkipServingCheck, o.Timeout = false, 0 }

func TestAnImageThatNeverStartsHaltsTheRun(t *testing.T) {
	w := newWorld(t)
	canary, rest := w.canaryAndRest()
	w.withPods(canary)
	w.install(fleettest.Release(t, fleettest.Small(), "first"))
	before := rest.Objects.Real()

	w.expect(cli.ExitFinding, "has replaced its pod on 0 of 3 nodes", "", "rollout --yes --soak 0s --timeout 0s --verify 1"+parameters("broken"))
	status, out := w.fleet("", "status")
	assert.Equal(t, cli.ExitFinding, status)
	assert.Regexp(t, `UNFINISHED: +a run towards broken (?s:.*)halted at ring canary(?s:.*)Rollback target: +first (?s:.*)canary +0 +1 +0 .*sha256:broken`, out)

	// What the halted run broke is no excuse for the next, and no budget makes up for a ring with no evidence.
	again := rollout.Release(source(fleettest.Release(t, fleettest.Small(), "broken-too")))
	require.ErrorContains(t, w.run(again, checkingServers), "1 of 1 clusters failed")
	require.ErrorContains(t, w.run(again, checkingServers, func(o *rollout.Options) { o.Budget.IntVal = 1 }), "none of its clusters is running the new server")

	// This one starts, and stops during the soak.
	require.ErrorContains(t, w.run(rollout.Release(source(fleettest.Release(t, fleettest.Small(), "crashing"))), checkingServers, func(o *rollout.Options) {
		o.Soak, o.Progress = time.Millisecond, func(line string) {
			if strings.Contains(line, "soaking") {
				w.updatePods(&member{starts: func(string) bool { return false }})
			}
		}
	}), "halted at ring canary")
	assert.Equal(t, before, rest.Objects.Real())

	require.NoError(t, w.run(rollout.Release(source(fleettest.Release(t, fleettest.Small(), "second"))), checkingServers))
	w.expect(cli.ExitFine, "Rollback target:  first ", "", "status --skip-serving-check")
}

func TestATakeoverRetiresNothingUntilTheNewServerRuns(t *testing.T) {
	w := newWorld(t)
	w.canaryAndRest()
	sleeper := w.add("sleeper", fleettest.Labels())
	w.withPods(sleeper)
	w.install(fleettest.Legacy(t))
	w.edit(sleeper, true)
	require.ErrorContains(t, w.run(rollout.Adopt(source(fleettest.Release(t, fleettest.Small(), "broken")))), "waiting for 1 (default/sleeper)")

	w.edit(sleeper, false)
	waiting := func(reason string) {
		var halt *rollout.Halt
		require.ErrorAs(t, w.run(rollout.Adopt(noRelease), checkingServers), &halt)
		assert.Contains(t, halt.Status[0].Reason, reason)
	}
	waiting("has replaced its pod on 0 of 3 nodes")
	assert.Empty(t, sleeper.lost)

	w.updatePods(&member{starts: func(string) bool { return true }})
	sleeper.starts = nil
	waiting("has no CA bundle")
	require.NoError(t, server.InjectCA(t.Context(), []byte("injected")))
	require.NoError(t, w.run(rollout.Adopt(noRelease), checkingServers))
	assert.Subset(t, sleeper.lost, leftovers)
}

func TestFailuresFromBeforeARunDoNotSpendItsBudget(t *testing.T) {
	w := newWorld(t)
	canary, rest := w.canaryAndRest()
	stuck := w.add("stuck", fleettest.Labels())
	w.withPods(stuck)
	canary.lacksPolicies, stuck.starts = true, func(string) bool { return false }
	file := fleettest.Small()
	w.install(fleettest.Release(t, file, "first"))
	roll := func(release []syncset.Set, edits ...func(*rollout.Options)) error {
		return w.run(rollout.Release(source(release)), append(edits, checkingServers)...)
	}

	// The second ring's upgrade begins while the first has its turn.
	hotfix := fleettest.Release(t, file, "hotfix")
	require.NoError(t, roll(hotfix, func(o *rollout.Options) {
		o.Progress = func(string) {
			rest.lacksPolicies = true
			w.edit(rest, false)
		}
	}))
	w.assertHas(hotfix)

	canary.refuses = "sha256:refused"
	for range 2 {
		require.ErrorContains(t, roll(fleettest.Release(t, file, "refused")), "halted at ring canary: 1 of 1 clusters failed", "an old failure hid a new one")
	}
	require.NoError(t, w.run(rollout.Rollback))

	file.Guardrails = append(file.Guardrails, fleettest.Own("new"))
	require.ErrorContains(t, roll(fleettest.Release(t, file, "policies")), "nothing is known about it", "the canary cannot try the new policy")
}

func TestAFleetCannotBeRenamed(t *testing.T) {
	w := newWorld(t)
	w.canaryAndRest()
	file := fleettest.Small()
	w.install(fleettest.Release(t, file, "1"))
	file.Names.Sets = "renamed"
	require.ErrorContains(t, w.run(rollout.Release(source(fleettest.Release(t, file, "1"))), func(o *rollout.Options) { o.Place.Fleet = "renamed" }),
		"a running fleet cannot be renamed, so set names.sets to guardbee")
	assert.Zero(t, w.writes())
}
