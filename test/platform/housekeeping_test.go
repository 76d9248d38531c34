package platform_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/guardbee/guardbee/test/rig/sandbox"
)

const containers = "containers: [{name: app, image: registry.example.com/app}]"

var relabel = sandbox.Merge(`{"metadata":{"labels":{"team":"blue"}}}`)

func (w world) testCascadingDeletes(t *testing.T) {
	const kind = "apiVersion: machineconfiguration.openshift.io/v1, kind: MachineConfig"
	collector := sandbox.As(t, w.Cluster, account+"kube-system:generic-garbage-collector")
	for name, policy := range map[string]metav1.DeletionPropagation{"foreground": metav1.DeletePropagationForeground, "orphan": metav1.DeletePropagationOrphan} {
		owner := create(t, w.admin, fmt.Sprintf("{%s, metadata: {name: %s}}", kind, name))
		dependent := create(t, w.admin, fmt.Sprintf("{%[1]s, metadata: {name: %[2]s-dependent, ownerReferences: [{%[1]s, name: %[2]s, uid: %[3]q, blockOwnerDeletion: true}]}}",
			kind, name, owner.GetUID()))
		refused(t, "regular-user-validation", func() error { return collector.Patch(t.Context(), owner.DeepCopy(), relabel, client.DryRunAll) })

		require.NoError(t, w.admin.Delete(t.Context(), owner, client.PropagationPolicy(policy)))
		sandbox.AwaitGone(t, w.Cluster, owner)
		if policy == metav1.DeletePropagationForeground {
			sandbox.AwaitGone(t, w.Cluster, dependent)
			continue
		}
		require.NoError(t, w.admin.Get(t.Context(), client.ObjectKeyFromObject(dependent), dependent))
		assert.Empty(t, dependent.GetOwnerReferences())
	}
}

func (w world) testMigration(t *testing.T) {
	pool := create(t, w.sre, `{apiVersion: machineconfiguration.openshift.io/v1, kind: MachineConfigPool, metadata: {name: worker}, spec: {}}`)
	migrator := sandbox.As(t, w.Cluster, account+"openshift-kube-storage-version-migrator:kube-storage-version-migrator-sa")
	refused(t, "regular-user-validation", func() error { return migrator.Patch(t.Context(), pool.DeepCopy(), relabel, client.DryRunAll) })
	assert.NoError(t, migrator.Update(t.Context(), pool))
}

func (w world) testEviction(t *testing.T) {
	create(t, w.sre, `{apiVersion: v1, kind: Namespace, metadata: {name: drained}}`)
	create(t, w.sre, `{apiVersion: v1, kind: Node, metadata: {name: worker-0}}`)
	pod := create(t, w.admin, `{apiVersion: v1, kind: Pod, metadata: {name: app, namespace: drained}, spec: {nodeName: worker-0, `+containers+`}}`)
	kubelet := sandbox.As(t, w.Cluster, "system:node:worker-0", "system:nodes")
	refused(t, "pods-stay", func() error { return kubelet.Delete(t.Context(), pod, client.DryRunAll) })

	evicted := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Name: "app", Namespace: "drained"}}
	require.NoError(t, w.admin.SubResource("eviction").Create(t.Context(), evicted, &policyv1.Eviction{}))
	require.NoError(t, kubelet.Get(t.Context(), client.ObjectKeyFromObject(evicted), evicted), "it waits for its kubelet")
	require.NoError(t, kubelet.Delete(t.Context(), evicted, client.GracePeriodSeconds(0)))
	sandbox.AwaitGone(t, w.Cluster, evicted)
}

func (w world) testNamespaceDeletion(t *testing.T) {
	namespace := create(t, w.admin, `{apiVersion: v1, kind: Namespace, metadata: {name: leaving}}`)
	// SRE is exempt, so this claim stands for one that is older than the rule.
	claim := create(t, w.sre, `{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data, namespace: leaving},
		spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}`)
	require.Contains(t, claim.GetFinalizers(), "kubernetes.io/pvc-protection")
	refused(t, "owners", func() error { return w.admin.Patch(t.Context(), claim.DeepCopy(), relabel, client.DryRunAll) })

	require.NoError(t, w.admin.Delete(t.Context(), namespace))
	sandbox.AwaitGone(t, w.Cluster, namespace)
}

func (w world) testGoneNamespace(t *testing.T) {
	w.awaitProtection(t)
	namespace := create(t, w.admin, `{apiVersion: v1, kind: Namespace, metadata: {name: forced}}`)
	var left []*unstructured.Unstructured
	for _, kind := range []string{"ConfigMap", "Secret", "Endpoints", "LimitRange"} {
		left = append(left, create(t, w.admin, `{apiVersion: v1, metadata: {name: left, namespace: forced, finalizers: [example.com/hold]}, kind: `+kind+`}`))
	}
	require.NoError(t, w.admin.SubResource("finalize").Update(t.Context(), sandbox.Object(t, `{apiVersion: v1, kind: Namespace, metadata: {name: forced}, spec: {finalizers: []}}`)))
	sandbox.Eventually(t, func() error {
		if err := w.admin.Delete(t.Context(), namespace); !apierrors.IsNotFound(err) {
			return fmt.Errorf("the namespace was still there: %v", fmt.Sprint(err))
		}
		return nil
	})
	for _, object := range left {
		assert.NoError(t, w.admin.Delete(t.Context(), object), object.GetKind())
	}
}
