//go:build e2e

package e2e_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/guardbee/guardbee/internal/fleet/transition"
	"github.com/guardbee/guardbee/pkg/syncset"
	"github.com/guardbee/guardbee/test/rig/hivesim"
	"github.com/guardbee/guardbee/test/rig/node"
	"github.com/guardbee/guardbee/test/rig/sandbox"
)

// hive is the simulated Hive, with the sets that its hub has.
type hive struct {
	*cluster
	syncer *hivesim.Syncer
	labels labels.Set
	sets   []syncset.Set
}

func (c *cluster) hive(version string) *hive {
	return &hive{cluster: c, syncer: hivesim.New(c.admin), labels: sandbox.Labels(version)}
}

// sync makes these the hub's sets. Like Hive, it tries a set that has failed again.
func (h *hive) sync(sets []syncset.Set) {
	h.t.Helper()
	h.sets = sets
	h.await(func() error { return h.syncer.Sync(h.t.Context(), sets, h.labels).Err() })
}

func (h *hive) process(template []byte, parameters map[string]string) []syncset.Set {
	h.t.Helper()
	sets, err := hivesim.Process(template, parameters)
	require.NoError(h.t, err)
	return sets
}

func (h *hive) release(tag string, flags ...string) []syncset.Set {
	h.t.Helper()
	template, _ := sandbox.Render(h.t, append([]string{"syncset"}, flags...)...)
	return h.process([]byte(template), map[string]string{"IMAGE_TAG": tag, "REGISTRY_IMG": h.repository + ":" + tag, "IMAGE_DIGEST": h.digest})
}

func (h *hive) rollOut(tag string, flags ...string) {
	h.t.Helper()
	h.sync(h.release(tag, flags...))
	h.awaitImage(daemonSet, h.image(tag))
}

func classic(c *cluster, version string) {
	h := c.hive(version)
	c.install(func() {
		h.sync(h.release("v1"))
		c.awaitImage(daemonSet, c.image("v1"))
	})
	c.change("a rolling update", func() { h.rollOut("v2") })
	c.addAndRollBackAGuardrail(func(flags ...string) { h.rollOut("v2", flags...) })
	c.change("a new certificate", func() { c.reissue("webhook-cert") })
	c.change("a broken configuration, and rollout undo", func() {
		c.rollOutBrokenConfiguration(daemonSet)
		c.kubectl("rollout", "undo", daemonSet)
		c.awaitRollout(daemonSet)
	})
	c.change("a drain", func() { c.drain(daemonSet) })
	c.verify("--labels", h.labels.String())
}

// takeover takes the steps of `guardbee fleet adopt`. MCVW's server stops listening as soon as it is told to stop,
// which can be before its Service stops naming it, and it closes connections that are in use. The excuses are for that moment alone.
func takeover(c *cluster, version string, excuses ...string) {
	t, h := c.t, c.hive(version)
	program := filepath.Join(t.TempDir(), "webhooks")
	_, err := inCheckout("go", "build", "-o", program, "./test/e2e/mcvw")
	require.NoError(t, err)
	digest, err := c.node.PushPrograms("mcvw", map[string]string{"webhooks": program})
	require.NoError(t, err)
	old := h.process(sandbox.Read(t, "mcvw", "selectorsyncset.yaml"), map[string]string{"REGISTRY_IMG": node.Registry + "/mcvw", "IMAGE_DIGEST": digest})
	h.sync(old)
	c.awaitImage(daemonSet, node.Registry+"/mcvw@"+digest)
	c.await(func() error { return c.ask(forbiddenNamespace) })
	c.await(func() error { return c.ask(allowedMirror) })

	release := h.release("v1")
	carried, err := transition.Carry(old, release)
	require.NoError(t, err)
	step, err := transition.Step(carried, release, transition.AllRings)
	require.NoError(t, err)
	c.change("until both pods serve", func() {
		h.sync(append(slices.Clone(carried), transition.Tombstone(old[0])))
		h.sync(keepingOldPods(t, step))
		c.awaitPod("serves guardbee", func(pod corev1.Pod) bool { return serving(pod) && pod.Spec.Containers[0].Image == c.image("v1") })
		require.Len(t, c.pods(), 2)
	})
	c.await(func() error { return c.hasEndpoints(2) })
	c.count("until MCVW's pod has stopped", func() {
		h.sync(step)
		c.await(func() error { return c.hasEndpoints(1) })
		c.awaitRollout(daemonSet)
	}, excuse{excuses, mcvwStopping})
	c.change("removing MCVW's objects", func() {
		ended, err := transition.EndTakeover(step)
		require.NoError(t, err)
		h.sync(ended)
	})
	assert.NotContains(t, c.kubectl("get", "validatingwebhookconfigurations", "-o", "name"), "/sre-namespace-validation\n")
	c.verify("--labels", h.labels.String())
}

// keepingOldPods makes the DaemonSet's rollout pause once the new pod is ready, so that the old pod's last moment is counted apart.
func keepingOldPods(t *testing.T, sets []syncset.Set) (paused []syncset.Set) {
	for _, set := range sets {
		set = *set.DeepCopy()
		for i, patch := range set.Spec.Patches {
			if patch.Kind == "DaemonSet" {
				require.Contains(t, patch.Patch, "\nspec:\n")
				set.Spec.Patches[i].Patch = strings.Replace(patch.Patch, "\nspec:\n", "\nspec:\n  minReadySeconds: 3600\n", 1)
			}
		}
		paused = append(paused, set)
	}
	return paused
}
