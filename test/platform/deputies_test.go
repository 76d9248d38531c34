package platform_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/guardbee/guardbee/internal/judge/platform"
	"github.com/guardbee/guardbee/pkg/guardrail"
	"github.com/guardbee/guardbee/test/rig/sandbox"
)

func (w world) testDeputiesOfTheTable(t *testing.T) {
	tried := 0
	for _, r := range platform.Requests(own) {
		if r.RefusedBy == "" || r.Operation() != guardrail.Create {
			continue
		}
		if namespace := r.Object.GetNamespace(); namespace != "" {
			require.NoError(t, w.EnsureNamespaces(t.Context(), namespace))
		}
		deputy := sandbox.As(t, w.Cluster, r.Caller.Username)
		refused(t, r.RefusedBy, func() error { return deputy.Create(t.Context(), r.Object.DeepCopy(), client.DryRunAll) })
		tried++
	}
	assert.Positive(t, tried)
}

func (w world) testRealDeputy(t *testing.T) {
	require.NoError(t, w.EnsureNamespaces(t.Context(), "claims"))
	claim := "{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: unwanted-a, namespace: claims}, %s}"
	const size = "spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}"
	refused(t, "no-claims", func() error {
		return w.admin.Create(t.Context(), sandbox.Object(t, fmt.Sprintf(claim, size)), client.DryRunAll)
	})
	create(t, w.admin, "{apiVersion: apps/v1, kind: StatefulSet, metadata: {name: web, namespace: claims}, spec: {"+selector+", "+template+
		", volumeClaimTemplates: [{metadata: {name: unwanted}, "+size+"}]}}")
	sandbox.EventuallyAssert(t, func(c *assert.CollectT) {
		var events corev1.EventList
		require.NoError(c, w.sre.List(t.Context(), &events, client.InNamespace("claims")))
		assert.Contains(c, events.String(), "no-claims refuses")
	})
}

func (w world) testOwnRulesOnProjects(t *testing.T) {
	projects, live := sandbox.As(t, w.Cluster, platform.ProjectWriter), create(t, w.admin, "{apiVersion: v1, kind: Namespace, metadata: {name: live-shop}}")
	refused(t, "live-stays", func() error { return projects.Delete(t.Context(), live, client.DryRunAll) })
	assert.NoError(t, sandbox.As(t, w.Cluster, account+"openshift-operators:any-operator").Delete(t.Context(), live))

	// A policy answers for projects too, so they do not depend on the server.
	for name, project := range map[string]string{"no-scratch": "scratch", "namespace-validation": "hive"} {
		request := sandbox.Object(t, "{apiVersion: project.openshift.io/v1, kind: ProjectRequest, metadata: {name: "+project+"}}")
		refused(t, name, func() error { return sandbox.As(t, w.Cluster, "bob").Create(t.Context(), request, client.DryRunAll) })
	}
}

func (w world) testRequestedProject(t *testing.T) {
	projects, owner := sandbox.As(t, w.Cluster, platform.ProjectWriter), sandbox.As(t, w.Cluster, "bob")
	ofSRE := create(t, w.sre, "{apiVersion: v1, kind: Namespace, metadata: {name: configure-goalert-operator}}")
	claim := sandbox.Merge(`{"metadata":{"annotations":{"openshift.io/requester":"bob"}}}`)
	refused(t, "namespace-validation", func() error { return owner.Patch(t.Context(), ofSRE, claim, client.DryRunAll) })

	requested := create(t, projects, "{apiVersion: v1, kind: Namespace, metadata: {name: goalert, annotations: {openshift.io/requester: bob}}}")
	assert.NoError(t, owner.Patch(t.Context(), requested, relabel))
	assert.NoError(t, projects.Delete(t.Context(), requested))
}

func (w world) testRevocation(t *testing.T) {
	const binding = `{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding, metadata: {name: %[1]q},
		roleRef: {kind: ClusterRole, name: %[1]q}, subjects: [{kind: ServiceAccount, namespace: openshift-foo, name: agent}]}`
	other, granted := create(t, w.admin, fmt.Sprintf(binding, "agent")), create(t, w.admin, fmt.Sprintf(binding, "system:openshift:scc:privileged"))
	refused(t, "clusterrolebindings-validation", func() error { return w.admin.Delete(t.Context(), other, client.DryRunAll) })
	assert.NoError(t, w.admin.Delete(t.Context(), granted))
}
