package predict_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/fleet/inventory"
	"github.com/guardbee/guardbee/internal/fleet/predict"
	"github.com/guardbee/guardbee/internal/judge/review"
	"github.com/guardbee/guardbee/internal/render/manifests"
	"github.com/guardbee/guardbee/pkg/guardrail"
	"github.com/guardbee/guardbee/pkg/syncset"
	"github.com/guardbee/guardbee/test/rig/fleettest"
)

func gapsOn(old, next sets, labels ...string) []predict.Gap {
	return predict.Compare(predict.Parse(old), predict.Parse(next), []inventory.Cluster{{Name: "c", Labels: fleettest.Labels(labels...)}}).Gaps
}

// withPolicyRenamed stands for a fleet whose guardrails have outgrown their policy.
func withPolicyRenamed(release sets) sets {
	release = slices.Clone(release)
	for i := range release {
		release[i].Spec.Resources = slices.Clone(release[i].Spec.Resources)
		for j, r := range release[i].Spec.Resources {
			release[i].Spec.Resources[j].Raw = []byte(strings.ReplaceAll(string(r.Raw), `"sre-all.own.deny"`, `"sre-all.own.deny.part2"`))
		}
	}
	return release
}

func TestAMoveBetweenPoliciesIsAGapWhereNoWebhookStandsBehindThem(t *testing.T) {
	const onPods = `
apiVersion: guardbee.managed.openshift.io/v1
kind: Configuration
native: {onlyWhere: {matchLabels: {only: native}}}
guardrails:
  - name: no-host-network
    match: {rules: [{apiGroups: [""], resources: [pods]}]}
    checks: [{expression: "!object.spec.?hostNetwork.orValue(false)", message: use the pod network.}]
`
	const leftToTheServer = `  - name: no-routes
    match: {rules: [{apiGroups: [route.openshift.io], resources: [routes]}]}
    checks: [{message: use an Ingress.}]
`
	for _, text := range []string{onPods, onPods + leftToTheServer} {
		fleet, err := config.Parse("guardbee.yaml", []byte(text))
		require.NoError(t, err)
		old := fleettest.Processed(t, fleet, "1")
		gaps := gapsOn(old, withPolicyRenamed(old), "only", "native")
		require.Len(t, gaps, 1)
		assert.Contains(t, gaps[0].Guardrails, "no-host-network")
		assert.Contains(t, gaps[0].Remedy, "out of native.onlyWhere")
		assert.Empty(t, gapsOn(old, withPolicyRenamed(old)))
		assert.Empty(t, gapsOn(old, old, "only", "native"))
	}
}

func TestWebhooksOfOneConfigurationMergeWithNoGapIfTheirConditionsAreAlike(t *testing.T) {
	entry := func(name, path, condition string) string {
		return fmt.Sprintf(`{"name":%q,"failurePolicy":"Ignore","clientConfig":{"service":{"path":"%s%s"}},"matchConditions":[{"name":"c","expression":%q}]}`,
			name, review.GroupPath, path, condition)
	}
	release := func(entries ...string) sets {
		s := syncset.NewSet("guardbee", syncset.Apply, "core", guardrail.Where())
		s.Spec.Resources = set("", "", namespace, daemonSet("a"), fmt.Sprintf(`{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingWebhookConfiguration",`+
			`"metadata":{"name":"sre-all.own","annotations":{%q:"a deny 1\nb deny 1\n"}},"webhooks":[%s]}`, manifests.GuardrailsAnnotation, strings.Join(entries, ","))).Spec.Resources
		pruned := syncset.NewSet("guardbee", syncset.Prune, "core", guardrail.Where())
		pruned.Spec.Resources = syncset.Stubs(s.Spec.Resources)
		return sets{s, pruned}
	}
	merged := release(entry("all.own.d", "a/b", "true"))
	assert.Empty(t, gapsOn(release(entry("all.own.d", "a", "x"), entry("all.own.part2.d", "b", "x")), merged))
	for name, old := range map[string]sets{
		"other conditions": release(entry("all.own.d", "a", "x"), entry("all.own.part2.d", "b", "y")),
		"a new webhook":    release(entry("all.own.part2.d", "a/b", "true")),
	} {
		gaps := gapsOn(old, merged)
		require.Len(t, gaps, 1, name)
		assert.Contains(t, gaps[0].Guardrails, "b", name)
	}
}
