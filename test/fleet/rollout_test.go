package fleet_test

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	coordinationv1 "k8s.io/api/coordination/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/fleet/hub"
	"github.com/guardbee/guardbee/internal/fleet/rollout"
	"github.com/guardbee/guardbee/internal/fleet/status"
	"github.com/guardbee/guardbee/internal/fleet/transition"
	"github.com/guardbee/guardbee/internal/render/manifests"
	"github.com/guardbee/guardbee/pkg/guardrail"
	"github.com/guardbee/guardbee/pkg/syncset"
	"github.com/guardbee/guardbee/test/rig/fleettest"
	"github.com/guardbee/guardbee/test/rig/hivesim"
)

var place = hub.Place{Namespace: home, Fleet: "guardbee"}

func source(release []syncset.Set) rollout.Source {
	return func() ([]syncset.Set, error) { return release, nil }
}

func options(edits ...func(*rollout.Options)) rollout.Options {
	o := rollout.Options{Place: place, Timeout: time.Minute, Interval: 20 * time.Millisecond, LockTerm: time.Minute, SkipServingCheck: true,
		Confirm: func(rollout.Plan) (bool, error) { return true, nil }, Progress: func(string) {}}
	for _, edit := range edits {
		edit(&o)
	}
	return o
}

func (w *world) run(job rollout.Job, edits ...func(*rollout.Options)) error {
	return rollout.Run(w.Context(), hub.Hubs{w.hub}, job, options(edits...))
}

// revive lets clients through again, and reports whether one was cut off.
func (w *world) revive() (killed bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	killed, w.dead, w.dieAfter = w.dead, false, nil
	return killed
}

// runThroughKills kills a job after each write of a set or of the state that it has not been killed
// after before, and runs it again.
func (w *world) runThroughKills(job rollout.Job) (kills int, err error) {
	for savesAllowed := 0; ; kills++ {
		saves := 0
		w.dieAfter = func(request string) bool {
			if strings.HasPrefix(request, "GET") || strings.HasSuffix(request, "leases") {
				return false
			}
			if strings.HasSuffix(request, "configmaps") {
				if saves++; saves <= savesAllowed {
					return false
				}
				savesAllowed++
			}
			return true
		}
		if err := w.run(job); !w.revive() {
			return kills, err
		}
		require.Less(w, kills, 100, "the job makes no headway")
		require.NoError(w, server.Client.DeleteAllOf(w.Context(), &coordinationv1.Lease{}, client.InNamespace(home)))
	}
}

// twoReleases differ in their image, and the second trades the guardrail Ungated for one called new.
func twoReleases(t *testing.T) (first, second []syncset.Set) {
	t.Helper()
	file := fleettest.Small()
	first = fleettest.Release(t, file, "first")
	file.Guardrails = append(file.Guardrails, fleettest.Own("new"))
	file.Overrides[fleettest.Ungated] = config.Override{Switch: config.Switch{Enabled: new(false)}}
	return first, fleettest.Release(t, file, "second")
}

func (w *world) canaryAndRest() (canary, rest *member) {
	return w.add("canary", fleettest.Labels(fleettest.Ring, "canary")), w.add("rest", fleettest.Labels(fleettest.Ingress, "false"))
}

func TestARolloutGoesRingByRingAndCanBeRolledBack(t *testing.T) {
	w := newWorld(t)
	canary, rest := w.canaryAndRest()
	sleeper := w.add("sleeper", fleettest.Labels(fleettest.Ring, "canary"))
	canary.real = hivesim.New(server.Client)
	first, second := twoReleases(t)
	require.NoError(t, w.run(rollout.Release(source(first))))
	require.ErrorContains(t, w.run(rollout.Rollback), "no earlier release")
	w.edit(sleeper, true, fleettest.Ring, "none")

	restBefore, verifications := rest.Objects.Real(), 0
	require.NoError(t, w.run(rollout.Release(source(second)), func(o *rollout.Options) {
		o.Soak = 50 * time.Millisecond
		o.Verify = func(_ context.Context, clusters []status.Cluster) error {
			if verifications++; verifications == 1 {
				assert.Len(t, clusters, 1)
				assert.Contains(t, storedWebhooks(t, manifests.OwnBundle), `"webhooks"`)
				assert.NotContains(t, storedWebhooks(t, manifests.BuiltInBundle), `"webhooks":`)
				assert.Equal(t, restBefore, rest.Objects.Real(), "the canary's change reached another ring")
			}
			return nil
		}
	}))
	assert.Equal(t, 2, verifications)
	w.edit(sleeper, false)
	w.assertHas(second)
	assert.Empty(t, storedWebhooks(t, manifests.BuiltInBundle))
	for _, m := range w.members {
		for _, object := range m.lost {
			assert.Regexp(t, fleettest.Ungated+"|"+manifests.BuiltInBundle, object)
		}
	}

	writes := w.writes()
	require.NoError(t, w.run(rollout.Release(source(second))))
	assert.Equal(t, writes, w.writes(), "a finished rollout has nothing to write")
	for range 2 {
		require.NoError(t, w.run(rollout.Rollback))
		w.assertHas(first)
	}
	assert.Empty(t, storedWebhooks(t, manifests.OwnBundle))
	assert.Contains(t, stored(t, "apps/v1", "DaemonSet", serverNamespace, "validation-webhook"), "@sha256:first")
}

func TestTheBudgetHaltsARollout(t *testing.T) {
	w := newWorld(t)
	canary, rest := w.canaryAndRest()
	w.add("other-canary", fleettest.Labels(fleettest.Ring, "canary"))
	first, second := twoReleases(t)
	w.install(first)
	canary.refuses = "sha256:second"

	var halt *rollout.Halt
	require.ErrorAs(t, w.run(rollout.Release(source(second))), &halt)
	assert.Contains(t, halt.Reason, "halted at ring canary: 1 of 2 clusters failed")
	assert.Equal(t, "DaemonSet openshift-validation-webhook/validation-webhook", halt.Status[0].Resource)
	assert.NotContains(t, rest.guardrails(), "new")

	require.ErrorContains(t, w.run(rollout.Release(source(second)), func(o *rollout.Options) { o.RollBack = true }), "; rolled back")
	w.assertHas(first)
	assert.Empty(t, rest.lost)

	require.NoError(t, w.run(rollout.Release(source(second)), func(o *rollout.Options) { o.Budget = intstr.FromString("50%") }))
	w.assertHas(second)
}

func TestRunningAgainStillCountsAClusterThatFellSilent(t *testing.T) {
	w := newWorld(t)
	canary, rest := w.canaryAndRest()
	w.add("other-canary", fleettest.Labels(fleettest.Ring, "canary"))
	first, second := twoReleases(t)
	w.install(first)
	require.ErrorContains(t, w.run(rollout.Release(source(second)), func(o *rollout.Options) {
		o.Verify = func(context.Context, []status.Cluster) error { return errors.New("stop here") }
	}), "stop here")
	canary.deployment.Status.Conditions = nil
	require.NoError(t, server.Client.Status().Update(t.Context(), canary.deployment))

	require.ErrorContains(t, w.run(rollout.Release(source(second))), "halted at ring canary: 1 of 2 clusters")
	assert.NotContains(t, rest.guardrails(), "new")
	require.NoError(t, w.run(rollout.Rollback), "a silent cluster does not hold up the way back")
	require.NoError(t, w.run(rollout.Release(source(second))), "it was silent before this attempt")
}

func TestARingThatShowsNothingDoesNotPass(t *testing.T) {
	w := newWorld(t)
	canary, rest := w.canaryAndRest()
	first, second := twoReleases(t)
	w.install(first)
	w.edit(canary, true)
	require.ErrorContains(t, w.run(rollout.Release(source(second))), "none of its clusters has taken the release")

	// Hive has stalled: the cluster is not paused on the hub, and its old Success stands.
	running := canary.deployment.DeepCopy()
	running.Annotations = nil
	require.NoError(t, server.Client.Update(t.Context(), running))
	require.ErrorContains(t, w.run(rollout.Release(source(second)), func(o *rollout.Options) { o.Timeout = 0 }), "1 of 1 clusters failed, ran out of time")
	assert.NotContains(t, rest.guardrails(), "new")
}

func TestAKillAtAnyPointLosesNothing(t *testing.T) {
	w := newWorld(t)
	w.canaryAndRest()
	file := fleettest.Small()
	file.Rings, file.Native.Enabled = nil, new(false)
	first := fleettest.Release(t, file, "first")
	file.Rings, file.Guardrails = fleettest.Small().Rings, []guardrail.Guardrail{fleettest.Own("new")}
	second := fleettest.Release(t, file, "second")
	w.install(first)

	kills, err := w.runThroughKills(rollout.Release(source(second)))
	require.NoError(t, err)
	assert.Greater(t, kills, 10)
	w.assertHas(second)
	_, err = w.runThroughKills(rollout.Rollback)
	require.NoError(t, err)
	w.assertHas(first)
	for _, m := range w.members {
		assert.Equal(t, []string{"ValidatingWebhookConfiguration sre-all.own"}, m.lost)
	}
}

func TestTwoRunsCannotInterleave(t *testing.T) {
	w := newWorld(t)
	w.canaryAndRest()
	first, second := twoReleases(t)
	w.install(first)
	stop := errors.New("stop here")
	require.ErrorContains(t, w.run(rollout.Release(source(second)), func(o *rollout.Options) {
		o.LockTerm = 10 * time.Second
		o.Verify = func(context.Context, []status.Cluster) error {
			assert.ErrorIs(t, w.run(rollout.Rollback), hub.ErrLocked)
			return stop
		}
	}), stop.Error())

	// A run that has stopped renewing loses the lock after its term, and can then write nothing.
	alive, suspend := context.WithCancel(t.Context())
	suspended, err := w.hub.Lock(alive, place, time.Second, func(string) {})
	require.NoError(t, err)
	suspend()
	time.Sleep(300 * time.Millisecond) // A renewal may be in flight.
	require.NoError(t, w.run(rollout.Rollback))
	snapshot, err := w.hub.Snapshot(t.Context())
	require.NoError(t, err)
	require.ErrorIs(t, suspended.Write(t.Context(), snapshot, transition.Writes(first, second)), hub.ErrLocked)
	w.assertHas(first)
}

func TestASetThatComesBackHasANewGeneration(t *testing.T) {
	w := newWorld(t)
	canary, _ := w.canaryAndRest()
	canary.real = hivesim.New(server.Client)
	file := fleettest.Small()
	w.install(fleettest.Release(t, file, "first"))
	w.edit(canary, true)
	file.Rings = nil
	require.NoError(t, w.run(rollout.Release(source(fleettest.Release(t, file, "second")))))
	w.add("awake", fleettest.Labels(fleettest.Ring, "canary"))
	require.NoError(t, w.run(rollout.Release(source(fleettest.Release(t, fleettest.Small(), "third")))))
	w.edit(canary, false)
	assert.Contains(t, stored(t, "apps/v1", "DaemonSet", serverNamespace, "validation-webhook"), "@sha256:third")
}

func TestAnUnsafeReleaseIsRefused(t *testing.T) {
	w := newWorld(t)
	w.canaryAndRest()
	first, _ := twoReleases(t)
	w.install(first)
	renamed := syncset.Filter(first, func(syncset.Set) bool { return true })
	for i := range renamed {
		renamed[i].Name = strings.Replace(renamed[i].Name, "prune-core", "prune-main", 1)
	}
	require.ErrorContains(t, w.run(rollout.Release(source(renamed))), "nothing was written: the change is unsafe")
	assert.Zero(t, w.writes())
}
