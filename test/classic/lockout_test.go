package classic_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/guardbee/guardbee/test/rig/controlplane"
	"github.com/guardbee/guardbee/test/rig/sandbox"
)

func TestNothingIsLockedOut(t *testing.T) {
	cluster := startOpenShift(t, controlplane.Options{ControllerManager: true})
	labels := sandbox.Labels(withPolicy)
	labels["ext-hypershift.openshift.io/cluster-type"] = "management-cluster"
	m := sandbox.Install(t, cluster, labels)
	awaitRefusals(t, cluster, sandbox.ByPolicy)

	t.Run("with the server up", func(t *testing.T) { ordinaryWork(t, cluster, "up") })
	m.Server.Kill()
	t.Run("with the server down", func(t *testing.T) { ordinaryWork(t, cluster, "down") })
	awaitRefusals(t, cluster, sandbox.ByPolicy)
}

func ordinaryWork(t *testing.T, cluster *controlplane.Cluster, name string) {
	ctx, c := t.Context(), sandbox.As(t, cluster, customer)
	require.NoError(t, cluster.RestartAPIServer())
	create := func(as client.Client, manifest string) client.Object {
		object := sandbox.Object(t, strings.ReplaceAll(manifest, "NAME", name))
		require.NoError(t, as.Create(ctx, object))
		return object
	}

	// A new control-plane node gets guardbee's own pod.
	create(sandbox.As(t, cluster, "system:node:"+name, "system:nodes"), `{apiVersion: v1, kind: Node, metadata: {name: NAME, labels: {node-role.kubernetes.io/master: ""}}}`)
	require.NoError(t, cluster.Client.Patch(ctx, sandbox.Object(t, "{apiVersion: v1, kind: Node, metadata: {name: "+name+"}}"), sandbox.Merge(`{"spec":{"taints":null}}`)))
	sandbox.AwaitPods(t, cluster, controlplane.WebhookNamespace, map[string]int{"up": 1, "down": 2}[name])

	namespace := create(c, `{apiVersion: v1, kind: Namespace, metadata: {name: NAME}}`)
	create(c, `{apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: a, namespace: NAME}, spec: {podSelector: {}}}`)
	create(c, `{apiVersion: monitoring.coreos.com/v1, kind: PrometheusRule, metadata: {name: a, namespace: NAME}}`)
	create(cluster.Client, `{apiVersion: machine.openshift.io/v1beta1, kind: MachineSet, metadata: {name: a, namespace: NAME}}`)

	job := create(c, `{apiVersion: batch/v1, kind: Job, metadata: {name: a, namespace: NAME}, spec: {template: {spec: {restartPolicy: Never,
		containers: [{name: a, image: registry.example.com/a}], tolerations: [{operator: Exists}]}}}}`)
	sandbox.FinishJob(t, cluster, job)

	pod := create(c, `{apiVersion: v1, kind: Pod, metadata: {name: evicted, namespace: NAME},
		spec: {containers: [{name: a, image: registry.example.com/a}], tolerations: [{operator: Exists}]}}`)
	require.NoError(t, c.SubResource("eviction").Create(ctx, &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Name: "evicted", Namespace: name}}, &policyv1.Eviction{}))
	sandbox.AwaitGone(t, cluster, pod)

	owner := create(c, `{apiVersion: v1, kind: ConfigMap, metadata: {name: owner, namespace: NAME}}`)
	dependent := create(cluster.Client, fmt.Sprintf(`{apiVersion: machine.openshift.io/v1beta1, kind: Machine, metadata: {name: a, namespace: NAME,
		ownerReferences: [{apiVersion: v1, kind: ConfigMap, name: owner, uid: "%s"}]}}`, owner.GetUID()))
	require.NoError(t, c.Delete(ctx, owner))
	sandbox.AwaitGone(t, cluster, dependent)

	require.NoError(t, c.Delete(ctx, namespace))
	sandbox.AwaitGone(t, cluster, namespace)
}
