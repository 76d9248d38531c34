//go:build e2e

package e2e_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/guardbee/guardbee/internal/render/manifests"
	"github.com/guardbee/guardbee/test/rig/sandbox"
)

// The server's workloads, as kubectl names them.
const (
	daemonSet  = "daemonset/" + server
	deployment = "deployment/" + server
)

func (c *cluster) pods() []corev1.Pod {
	c.t.Helper()
	var pods corev1.PodList
	require.NoError(c.t, c.admin.List(c.t.Context(), &pods, client.InNamespace(namespace), client.MatchingLabels{"app": server}))
	return pods.Items
}

func serving(pod corev1.Pod) bool {
	return pod.DeletionTimestamp == nil && slices.ContainsFunc(pod.Status.Conditions, func(c corev1.PodCondition) bool {
		return c.Type == corev1.PodReady && c.Status == corev1.ConditionTrue
	})
}

// hasEndpoints returns an error unless the server's Service has so many that are ready.
func (c *cluster) hasEndpoints(want int) error {
	var list discoveryv1.EndpointSliceList
	if err := c.admin.List(c.t.Context(), &list, client.InNamespace(namespace), client.MatchingLabels{discoveryv1.LabelServiceName: server}); err != nil {
		return err
	}
	ready := sets.New[string]()
	for _, slice := range list.Items {
		for _, endpoint := range slice.Endpoints {
			if *endpoint.Conditions.Ready {
				ready.Insert(endpoint.Addresses...)
			}
		}
	}
	if ready.Len() != want {
		return fmt.Errorf("the Service has %d ready endpoints, not %d", ready.Len(), want)
	}
	return nil
}

// awaitRollout waits until the old pods have gone too, since that is when requests can be lost.
func (c *cluster) awaitRollout(workload string) {
	c.t.Helper()
	c.kubectl("rollout", "status", workload, "--timeout=5m")
	c.await(func() error {
		pods := c.pods()
		if len(pods) == 0 || slices.ContainsFunc(pods, func(pod corev1.Pod) bool { return !serving(pod) }) {
			return errors.New("not every pod is serving")
		}
		return nil
	})
}

// awaitImage is awaitRollout for a workload that has yet to be given an image.
func (c *cluster) awaitImage(workload, image string) {
	c.t.Helper()
	c.awaitPod("runs "+image, func(pod corev1.Pod) bool { return pod.Spec.Containers[0].Image == image })
	c.awaitRollout(workload)
}

func (c *cluster) awaitPod(what string, meets func(corev1.Pod) bool) {
	c.t.Helper()
	c.await(func() error {
		if !slices.ContainsFunc(c.pods(), meets) {
			return errors.New("no pod " + what)
		}
		return nil
	})
}

// rollOutBrokenConfiguration returns once a new pod has failed to start.
func (c *cluster) rollOutBrokenConfiguration(workload string) {
	c.t.Helper()
	c.kubectl("patch", workload, "--patch", fmt.Sprintf(`{"spec": {"template": {"metadata": {"annotations": {%q: "guardrails: broken"}}}}}`, manifests.ConfigurationAnnotation))
	c.awaitPod("has crashed", func(pod corev1.Pod) bool {
		return slices.ContainsFunc(pod.Status.ContainerStatuses, func(s corev1.ContainerStatus) bool { return s.RestartCount > 0 })
	})
}

// reissue deletes a Secret, so that its issuer makes another, and waits until every pod serves a new certificate.
func (c *cluster) reissue(secret string) {
	c.t.Helper()
	loads := func(pod corev1.Pod) int {
		return strings.Count(c.kubectl("logs", pod.Name), "Updated current TLS certificate")
	}
	pods, before := c.pods(), map[string]int{}
	for _, pod := range pods {
		before[pod.Name] = loads(pod)
	}
	c.kubectl("delete", "secret", secret)
	for _, pod := range pods {
		c.await(func() error {
			if time.Sleep(time.Second); loads(pod) == before[pod.Name] {
				return fmt.Errorf("%s has not loaded a new certificate", pod.Name)
			}
			return nil
		})
	}
}

// drain drains a node that has one of the server's pods. It uncordons the node once an eviction has been tried,
// because with only one node the evicted pod's successor has nowhere else to go, and the disruption budget
// holds the other pod until then.
func (c *cluster) drain(workload string) {
	c.t.Helper()
	pod := c.pods()[0]
	args := []string{"drain", pod.Spec.NodeName, "--ignore-daemonsets", "--pod-selector=app=" + server, "--timeout=5m"}
	// Someone's own cluster must not keep a cordoned node if the drain fails.
	c.t.Cleanup(func() { c.kubectl("uncordon", pod.Spec.NodeName) })
	drained := make(chan error, 1)
	go func() { _, err := c.run("", args...); drained <- err }()
	if workload == daemonSet {
		require.NoError(c.t, <-drained)
		close(drained)
	} else {
		c.awaitPod("is being evicted", func(pod corev1.Pod) bool { return pod.DeletionTimestamp != nil })
	}
	c.kubectl("uncordon", pod.Spec.NodeName)
	require.NoError(c.t, <-drained)
	c.awaitRollout(workload)
}

const newGuardrail = `
guardrails:
  - name: no-huge-limits
    match:
      rules: [{apiGroups: [""], resources: [limitranges]}]
      namespaces: [default]
    checks:
      - offenders: object.metadata.?labels.orValue({}).filter(key, key == 'huge')
        message: ask for less.
`

var (
	forbiddenLimit = stream{`{apiVersion: v1, kind: LimitRange, metadata: {name: e2e, namespace: default, labels: {huge: x}}}`, "no-huge-limits"}
	allowedLimit   = stream{object: `{apiVersion: v1, kind: LimitRange, metadata: {name: e2e, namespace: default}}`}
)

// addAndRollBackAGuardrail takes what rolls out a release with these flags for guardbee render.
func (c *cluster) addAndRollBackAGuardrail(rollOut func(flags ...string)) {
	c.t.Helper()
	usual := c.streams
	c.streams = append(slices.Clone(usual), allowedLimit)
	c.change("a new guardrail", func() {
		rollOut("--config", sandbox.Configuration(c.t, newGuardrail))
		c.await(func() error { return c.ask(forbiddenLimit) })
	})
	c.change("its rollback", func() {
		rollOut()
		c.await(func() error { return c.ask(stream{object: forbiddenLimit.object}) })
	})
	c.streams = usual
}
