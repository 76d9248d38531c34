// Package classic_test follows guardrails from the Template to a classic cluster, and lives with them there.
package classic_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/interceptor"

	"github.com/guardbee/guardbee/test/rig/controlplane"
	"github.com/guardbee/guardbee/test/rig/hivesim"
	"github.com/guardbee/guardbee/test/rig/sandbox"
)

const (
	customer     = "customer"
	beforePolicy = "4.16"
	withPolicy   = "4.19"

	masterRouter = `{apiVersion: operator.openshift.io/v1, kind: IngressController, metadata: {name: apps2, namespace: openshift-ingress-operator},
		spec: {nodePlacement: {tolerations: [{key: node-role.kubernetes.io/master, operator: Exists}]}}}`
	trustBundle = `{apiVersion: v1, kind: ConfigMap, metadata: {name: user-ca-bundle, namespace: openshift-config}}`
)

var refusals = map[string]string{
	"ingresscontroller-validation": masterRouter,
	"namespace-validation":         `{apiVersion: v1, kind: Namespace, metadata: {name: com}}`,
	"regular-user-validation":      trustBundle,
}

func startOpenShift(t *testing.T, options controlplane.Options) *controlplane.Cluster {
	options.OpenShift = true
	cluster := sandbox.StartCluster(t, options)
	require.NoError(t, cluster.AllowEveryone(t.Context()))
	require.NoError(t, cluster.EnsureNamespaces(t.Context(), "shop", "openshift-config", "openshift-ingress-operator"))
	return cluster
}

func tryCreate(t *testing.T, c client.Client, manifest string) error {
	return c.Create(t.Context(), sandbox.Object(t, manifest), client.DryRunAll)
}

func awaitRefusals(t *testing.T, cluster *controlplane.Cluster, form sandbox.Denial) {
	t.Helper()
	c := sandbox.As(t, cluster, customer)
	for name, manifest := range refusals {
		sandbox.Eventually(t, func() error { return form.Check(name, tryCreate(t, c, manifest)) })
	}
}

func TestFromTheTemplateToAVerdict(t *testing.T) {
	ctx := t.Context()
	hub := sandbox.StartCluster(t, controlplane.Options{Hive: true})
	cluster := startOpenShift(t, controlplane.Options{
		AuditPolicy: `{"apiVersion": "audit.k8s.io/v1", "kind": "Policy", "rules": [{"level": "Metadata", "verbs": ["create"]}]}`})
	sets, err := sandbox.Sets()
	require.NoError(t, err)
	sets, err = sandbox.ThroughHub(ctx, hub, sets)
	require.NoError(t, err)
	m, err := sandbox.Manage(ctx, cluster, sets, sandbox.Labels(beforePolicy))
	require.NoError(t, err)
	defer m.Server.Close()

	othersAreAdmitted := func() {
		for name, manifest := range refusals {
			assert.NoError(t, tryCreate(t, sandbox.As(t, cluster, sandbox.Operator), manifest), name)
			assert.NoError(t, tryCreate(t, sandbox.As(t, cluster, sandbox.SRE), manifest), name)
		}
	}
	audited := func(annotation string) func() error {
		return func() error {
			if log, _ := os.ReadFile(cluster.AuditLog); !strings.Contains(string(log), `"`+annotation+`":"srep-managed-webhook"`) {
				return fmt.Errorf("the audit log lacks %s", annotation)
			}
			return nil
		}
	}
	awaitRefusals(t, cluster, sandbox.ByWebhook)
	othersAreAdmitted()
	sandbox.Eventually(t, audited("namespace-validation.managed.openshift.io/owner"))

	t.Run("exempt and out-of-scope requests make no call", func(t *testing.T) {
		before := reviewsAnswered(t, m.Server)
		othersAreAdmitted()
		require.NoError(t, tryCreate(t, sandbox.As(t, cluster, customer), `{apiVersion: v1, kind: ConfigMap, metadata: {name: user-ca-bundle, namespace: shop}}`))
		require.NoError(t, tryCreate(t, sandbox.As(t, cluster, customer), `{apiVersion: v1, kind: ConfigMap, metadata: {generateName: a-, namespace: openshift-config}}`))
		assert.Equal(t, before, reviewsAnswered(t, m.Server))
		require.Error(t, tryCreate(t, sandbox.As(t, cluster, customer), trustBundle))
		assert.Equal(t, before+1, reviewsAnswered(t, m.Server))
	})

	t.Run("a caller cannot make a condition fail by its size", func(t *testing.T) {
		for _, size := range []struct{ groups, length int }{{10_000, 1}, {250, 500}, {3, 200_000}} {
			var groups []string
			for i := range size.groups {
				groups = append(groups, strings.Repeat("g", size.length)+strconv.Itoa(i))
			}
			assert.NoError(t, sandbox.ByWebhook.Check("regular-user-validation", tryCreate(t, sandbox.As(t, cluster, customer, groups...), trustBundle)), size)
		}
	})

	t.Run("escaping cannot blow a review up past the webhook", func(t *testing.T) {
		object := sandbox.Object(t, trustBundle)
		require.NoError(t, cluster.Client.Create(ctx, object))
		require.NoError(t, cluster.Client.Patch(ctx, object, angleBrackets("a")))
		assert.NoError(t, sandbox.ByWebhook.Check("regular-user-validation", sandbox.As(t, cluster, customer).Patch(ctx, object, angleBrackets("b"))))
		require.NoError(t, cluster.Client.Delete(ctx, object))
	})

	t.Run("the pod meets the restricted security standard", func(t *testing.T) {
		var workload appsv1.DaemonSet
		require.NoError(t, cluster.Client.Get(ctx, client.ObjectKey{Namespace: controlplane.WebhookNamespace, Name: controlplane.WebhookService}, &workload))
		require.NoError(t, cluster.ApplyYAML(ctx, []byte("---\n{apiVersion: v1, kind: Namespace, metadata: {name: strict, labels: {pod-security.kubernetes.io/enforce: restricted}}}")))
		pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Name: "server", Namespace: "strict"}, Spec: workload.Spec.Template.Spec}
		assert.NoError(t, cluster.Client.Create(ctx, pod, client.DryRunAll))
	})

	t.Run("applying again undoes what narrows a webhook", func(t *testing.T) { narrowAndRepair(t, m, sets, sandbox.Labels(beforePolicy)) })

	t.Run("the webhooks stay as they are while the policies cannot be applied", func(t *testing.T) {
		withoutPolicies := interceptor.NewClient(cluster.Client, interceptor.Funcs{
			Create: func(context.Context, client.WithWatch, client.Object, ...client.CreateOption) error {
				return errors.New("not served yet")
			},
		})
		result := hivesim.New(withoutPolicies).Sync(ctx, sets, sandbox.Labels(withPolicy))
		require.ErrorContains(t, result.Err(), "guardbee-apply-policies: failed to apply resource 0: not served yet")
		assert.Empty(t, result.Changes())
	})

	t.Run("an upgrade adds the policies, which outlive the server", func(t *testing.T) {
		require.NoError(t, m.Hive.Sync(ctx, sets, sandbox.Labels(withPolicy)).Err())
		m.Server.Kill()
		awaitRefusals(t, cluster, sandbox.ByPolicy)
		othersAreAdmitted()
		sandbox.Eventually(t, audited("sre-namespace-validation/owner"))
	})

	t.Run("applying again changes nothing", func(t *testing.T) {
		result := m.Hive.Reapply(ctx, sets, sandbox.Labels(withPolicy))
		require.NoError(t, result.Err())
		assert.Empty(t, result.Changes())
	})

	t.Run("applying again undoes what narrows enforcement", func(t *testing.T) { narrowAndRepair(t, m, sets, sandbox.Labels(withPolicy)) })

	t.Run("policies that are deleted and applied again survive a restart", func(t *testing.T) {
		require.NoError(t, m.Hive.Sync(ctx, sets, sandbox.Labels(beforePolicy)).Err())
		sandbox.Eventually(t, func() error { return tryCreate(t, sandbox.As(t, cluster, customer), trustBundle) })
		require.NoError(t, m.Hive.Sync(ctx, sets, sandbox.Labels(withPolicy)).Err())
		require.NoError(t, cluster.RestartAPIServer())
		for name, manifest := range refusals {
			assert.NoError(t, sandbox.ByPolicy.Check(name, tryCreate(t, sandbox.As(t, cluster, customer), manifest)))
		}
	})
}

func angleBrackets(suffix string) client.Patch {
	return sandbox.Merge(`{"data":{"ca":"` + strings.Repeat("<", 900_000) + suffix + `"}}`)
}

func reviewsAnswered(t *testing.T, server *controlplane.Server) float64 {
	return sandbox.Metric(t, server, `guardbee_reviews_total.*"(regular-user|namespace|ingresscontroller)-validation"`)
}
