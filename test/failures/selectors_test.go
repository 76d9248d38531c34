package failures_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	registration "k8s.io/api/admissionregistration/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/guardbee/guardbee/test/rig/controlplane"
	"github.com/guardbee/guardbee/test/rig/sandbox"
)

// editAsAKSDoes adds its expression to each webhook that lacks it and has not opted out.
func editAsAKSDoes(t *testing.T, cluster *controlplane.Cluster) (edited []string) {
	const optOut = "admissions.enforcer/disabled"
	added := metav1.LabelSelectorRequirement{Key: "control-plane", Operator: metav1.LabelSelectorOpNotIn, Values: []string{"true"}}
	var all registration.ValidatingWebhookConfigurationList
	require.NoError(t, cluster.Client.List(t.Context(), &all))
	for _, configuration := range all.Items {
		if configuration.Labels[optOut] == "true" || configuration.Annotations[optOut] == "true" {
			continue
		}
		before := configuration.ResourceVersion
		for _, webhook := range configuration.Webhooks {
			if selector := webhook.NamespaceSelector; !strings.Contains(selector.String(), added.Key) {
				selector.MatchExpressions = append(selector.MatchExpressions, added)
			}
		}
		require.NoError(t, cluster.Client.Update(t.Context(), &configuration))
		if configuration.ResourceVersion != before {
			edited = append(edited, configuration.Name)
		}
	}
	return edited
}

func TestAppliesSettleBesideControllersThatEditWebhooks(t *testing.T) {
	ctx, cluster := t.Context(), sandbox.StartCluster(t, controlplane.Options{OpenShift: true})
	require.NoError(t, cluster.AllowEveryone(ctx))
	require.NoError(t, cluster.ApplyYAML(ctx, []byte(`---
{apiVersion: v1, kind: Namespace, metadata: {name: live, labels: {tier: production, control-plane: "true"}}}
---
{apiVersion: v1, kind: Namespace, metadata: {name: scratch}}
---
{apiVersion: v1, kind: Namespace, metadata: {name: openshift-config, labels: {control-plane: "true"}}}
---
{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingWebhookConfiguration, metadata: {name: another},
 webhooks: [{name: another.example.com, sideEffects: None, admissionReviewVersions: [v1], clientConfig: {url: "https://127.0.0.1:1/"}}]}`)))
	sets, err := sandbox.Sets("--config", sandbox.Configuration(t, `
guardrails:
  - name: no-debug
    match:
      rules: [{apiGroups: [""], resources: [configmaps]}]
      namespaceSelector:
        matchExpressions: [{key: tier, operator: In, values: [production, staging]}]
    checks: [{names: [debug], message: Debug elsewhere.}]
`))
	require.NoError(t, err)
	labels := sandbox.Labels("4.16")
	m, err := sandbox.Manage(ctx, cluster, sets, labels)
	require.NoError(t, err)
	defer m.Server.Close()

	assert.Equal(t, []string{"another"}, editAsAKSDoes(t, cluster))
	for range 3 {
		result := m.Hive.Reapply(ctx, sets, labels)
		require.NoError(t, result.Err())
		assert.Empty(t, result.Changes())
		assert.Empty(t, editAsAKSDoes(t, cluster))
	}

	create := func(namespace, name string) error {
		return sandbox.As(t, cluster, "customer").Create(ctx,
			sandbox.Object(t, `{apiVersion: v1, kind: ConfigMap, metadata: {namespace: `+namespace+`, name: `+name+`}}`), client.DryRunAll)
	}
	sandbox.Eventually(t, func() error { return sandbox.ByWebhook.Check("no-debug", create("live", "debug")) })
	assert.NoError(t, create("scratch", "debug"))
	sandbox.Eventually(t, func() error {
		return sandbox.ByWebhook.Check("regular-user-validation", create("openshift-config", "user-ca-bundle"))
	})
}
