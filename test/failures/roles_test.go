package failures_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/guardbee/guardbee/test/rig/controlplane"
	"github.com/guardbee/guardbee/test/rig/sandbox"
)

func TestRoleExemptionsFollowRealBindings(t *testing.T) {
	const name, unreadable = "namespace-owner", "guardbee_role_bindings_unreadable"
	ctx, cluster := t.Context(), sandbox.StartCluster(t, controlplane.Options{OpenShift: true})
	bind := func(metadata, role, subject string) client.Object {
		kind := "RoleBinding"
		if sandbox.Object(t, "{apiVersion: v1, kind: Any, metadata: "+metadata+"}").GetNamespace() == "" {
			kind = "ClusterRoleBinding"
		}
		binding := sandbox.Object(t, fmt.Sprintf(`{apiVersion: rbac.authorization.k8s.io/v1, kind: %s, metadata: %s,
			roleRef: {apiGroup: rbac.authorization.k8s.io, %s}, subjects: [%s]}`, kind, metadata, role, subject))
		require.NoError(t, cluster.Client.Create(ctx, binding))
		return binding
	}
	const clusterAdmin = "kind: ClusterRole, name: cluster-admin"
	require.NoError(t, cluster.EnsureNamespaces(ctx, "team-a", "team-b"))
	require.NoError(t, cluster.ApplyYAML(ctx, []byte(`---
{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: namespaces}, rules: [{apiGroups: [""], resources: [namespaces], verbs: ["*"]}]}`)))
	bind("{name: namespaces}", "kind: ClusterRole, name: namespaces", `{kind: Group, name: "system:authenticated"}`)

	// The server has only the access that the sets gave it.
	m := sandbox.Install(t, cluster, sandbox.Labels("4.19"), "--config", example(name))
	create := func(user string, groups ...string) error {
		return sandbox.As(t, cluster, user, groups...).Create(ctx, sandbox.Object(t, `{apiVersion: v1, kind: Namespace, metadata: {name: unowned}}`), client.DryRunAll)
	}
	claim := func(user, namespace string) error {
		return sandbox.As(t, cluster, user).Patch(ctx, sandbox.Object(t, `{apiVersion: v1, kind: Namespace, metadata: {name: `+namespace+`}}`),
			sandbox.Merge(`{"metadata":{"labels":{"example.com/owner":"platform"}}}`), client.DryRunAll)
	}
	sandbox.Eventually(t, func() error { return sandbox.ByWebhook.Check(name, create("by-name")) })

	byName := bind("{name: by-name}", clusterAdmin, "{kind: User, name: by-name}")
	bind("{name: by-group}", clusterAdmin, "{kind: Group, name: admins}")
	bind("{name: by-account}", clusterAdmin, "{kind: ServiceAccount, namespace: team-a, name: robot}")
	bind("{name: namesake, namespace: team-a}", "kind: Role, name: cluster-admin", "{kind: User, name: namesake}")
	bind("{name: local, namespace: team-a}", clusterAdmin, "{kind: User, name: local}")
	sandbox.Eventually(t, func() error { return claim("local", "team-a") })
	sandbox.Eventually(t, func() error { return create("system:serviceaccount:team-a:robot") })
	assert.NoError(t, create("by-name"))
	assert.NoError(t, create("member", "admins"))
	for what, answer := range map[string]error{
		"a user named as the group":           create("admins"),
		"a group named as the user":           create("member", "by-name"),
		"an account of another namespace":     create("system:serviceaccount:team-b:robot"),
		"a RoleBinding, for a new namespace":  create("local"),
		"a RoleBinding, in another namespace": claim("local", "team-b"),
		"a Role that shares the name":         claim("namesake", "team-a"),
	} {
		assert.NoError(t, sandbox.ByWebhook.Check(name, answer), what)
	}

	require.NoError(t, cluster.Client.Delete(ctx, byName))
	sandbox.Eventually(t, func() error { return sandbox.ByWebhook.Check(name, create("by-name")) })

	t.Run("when the API server goes away and comes back", func(t *testing.T) {
		cluster.StopAPIServer()
		sandbox.AwaitMetric(t, m.Server, unreadable, 1)
		require.NoError(t, cluster.StartAPIServer())
		sandbox.AwaitMetric(t, m.Server, unreadable, 0)
		sandbox.Eventually(t, func() error { return create("member", "admins") })
	})

	t.Run("when the server may not read bindings", func(t *testing.T) {
		require.NoError(t, cluster.Client.Delete(ctx, sandbox.Object(t, `{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding, metadata: {name: validation-webhook-reader}}`)))
		require.NoError(t, m.Server.Restart())
		answer := create("member", "admins")
		assert.NoError(t, sandbox.ByWebhook.Check(name, answer))
		assert.ErrorContains(t, answer, "bindings cannot be read")
		assert.Equal(t, 1.0, sandbox.Metric(t, m.Server, unreadable))
		assert.NoError(t, create(sandbox.SRE))
	})
}
