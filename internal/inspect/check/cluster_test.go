package check_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/inspect/check"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// under gives options whose only guardrail has one rule and one expression.
func under(t *testing.T, rule, expression, stdin string) check.Options {
	t.Helper()
	fleet, err := config.Parse("guardbee.yaml", fmt.Appendf(nil, `%s  - name: mine
    match: {rules: [{%s}], exceptNamespaces: [$managed]}
    checks: [{expression: %q, message: stop.}]`, fleetText, rule, expression))
	require.NoError(t, err)
	g, err := fleet.Guardrail("mine")
	require.NoError(t, err)
	return check.Options{Paths: []string{"-"}, Stdin: strings.NewReader(stdin), Fleet: fleet, Guardrails: []*config.Guardrail{g}}
}

const (
	inShop = "name: a, namespace: shop"
	pods   = `apiGroups: [""], resources: [pods]`
	mice   = `apiGroups: [example.com], resources: [mice]`
)

func mouseDefinition(conversion, schema string) string {
	return object("apiextensions.k8s.io/v1", "CustomResourceDefinition", "name: mice.example.com", fmt.Sprintf(
		"spec: {group: example.com, scope: Namespaced, names: {kind: Mouse, plural: mice}, conversion: {strategy: %s}, versions: "+
			"[{name: v1, served: true, schema: {openAPIV3Schema: %s}}, {name: v2, served: true, schema: {openAPIV3Schema: %[2]s}}]}", conversion, schema))
}

func TestAGuardrailSeesWhatAClusterWouldShowIt(t *testing.T) {
	const (
		preserving  = "{type: object, x-kubernetes-preserve-unknown-fields: true}"
		autoscalers = "apiGroups: [autoscaling], resources: [horizontalpodautoscalers], apiVersions: "
	)
	nullTail := object("example.com/v1", "Mouse", inShop, "spec: {tail: null, wings: 2}")
	for _, c := range []struct {
		name, rule, fact, text string
	}{
		{"quantities", pods, "object.spec.containers.map(c, quantity(c.resources.requests.cpu).asApproximateFloat()) == [1.0, 0.5]",
			object("v1", "Pod", inShop, "spec: {containers: [{resources: {limits: {cpu: 1}}}, {resources: {requests: {cpu: 0.5}}}]}")},
		{"a Service's type", `apiGroups: [""], resources: [services]`, "object.spec.type == 'ClusterIP'", object("v1", "Service", inShop, "")},
		{"replicas", `apiGroups: [apps], resources: [deployments]`, "object.spec.replicas == 1", object("apps/v1", "Deployment", inShop, "")},
		{"stringData", `apiGroups: [""], resources: [secrets]`, "object.data.a == 'Yg=='", object("v1", "Secret", inShop, "stringData: {a: b}")},
		{"a Route's defaults", `apiGroups: [route.openshift.io], resources: [routes]`, "object.spec.wildcardPolicy == 'None'", object("route.openshift.io/v1", "Route", inShop, "spec: {}")},
		{"v1 as v2", autoscalers + "[v2]", "object.spec.metrics[0].resource.target.averageUtilization == 95 && request.requestKind.version == 'v1'",
			object("autoscaling/v1", "HorizontalPodAutoscaler", inShop, "spec: {targetCPUUtilizationPercentage: 95}")},
		{"v2 as v1", autoscalers + "[v1]", "object.spec.targetCPUUtilizationPercentage == 80", object("autoscaling/v2", "HorizontalPodAutoscaler", inShop, "")},
		{"a preserved null", mice, "object.spec.tail == null", nullTail + mouseDefinition("None", preserving)},
		{"a CRD's default and pruning", mice, "object.spec == {'tail': 'long'}",
			nullTail + mouseDefinition("None", "{type: object, properties: {spec: {type: object, properties: {tail: {type: string, default: long}}}}}")},
		{"a CRD's other version", mice + ", apiVersions: [v2]", "object.apiVersion == 'example.com/v2'", nullTail + mouseDefinition("None", preserving)},
	} {
		// The guardrail demands the opposite, so a denial shows that it ran and that the fact holds.
		report := run(t, under(t, c.rule, "!("+c.fact+")", c.text))
		assert.Equal(t, check.Denied, report.Results[0].Finding, "%s: %v", c.name, report.Results[0].Decisions)
	}
	report := run(t, under(t, mice+", apiVersions: [v2]", "true", nullTail+mouseDefinition("Webhook", preserving)))
	assert.Equal(t, map[check.Finding]int{check.NotEvaluated: 1}, report.Findings)
	assert.Contains(t, report.Results[0].Decisions[0].Messages[0], "only a cluster can convert")
}

func TestWhatEveryClusterHasIsUpdated(t *testing.T) {
	const scc = "security.openshift.io/v1"
	for text, want := range map[string]string{
		object(scc, "SecurityContextConstraints", "name: anyuid", "priority: 1"):                                    "UPDATE denied scc-validation",
		object(scc, "SecurityContextConstraints", "name: mine", "priority: 1"):                                      "CREATE admitted",
		object("operator.openshift.io/v1", "Network", "name: cluster", "spec: {migration: {networkType: Another}}"): "UPDATE denied network-operator-validation",
		object("operator.openshift.io/v1", "Network", "name: cluster", "spec: {logLevel: Debug}"):                   "UPDATE admitted",
	} {
		assert.Equal(t, want, gist(run(t, options(t, text))), text)
		o := options(t, text)
		o.Operation = guardrail.Create
		assert.Equal(t, "CREATE admitted", gist(run(t, o)), text)
	}
}

func TestATemplateIsJudgedAsProcessed(t *testing.T) {
	text := object("template.openshift.io/v1", "Template", inShop, `parameters: [{name: PART, value: monitoring}]
objects:
  - {apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: fixed}}
  - apiVersion: v1
    kind: Namespace
    metadata: {name: "openshift-${PART}"}`)
	report := run(t, options(t, text))
	require.Len(t, report.Results, 3)
	assert.Equal(t, "default", report.Results[1].Namespace, "oc process takes out a fixed namespace")
	last := report.Results[2]
	assert.Equal(t, "openshift-monitoring 7 namespace-validation", fmt.Sprint(last.Name, " ", last.Line, " ", last.Decisions[0].Guardrail))
	assert.Equal(t, check.Denied, last.Decisions[0].Finding)

	o := options(t, text)
	o.Parameters = map[string]string{"PART": "other"}
	assert.Equal(t, "openshift-other", run(t, o).Results[2].Name)
}

func TestAnObjectWithNoNamespaceMustPassOutsideDefault(t *testing.T) {
	pod := object("v1", "Pod", "name: a", "spec: {hostNetwork: true}")
	for namespace, refused := range map[string]bool{"": true, "shop": true, "default": false} {
		o := under(t, pods, "!has(object.spec.hostNetwork)", pod)
		o.Namespace = namespace
		report := run(t, o)
		assert.Equal(t, refused, report.Failed(), namespace)
		assert.Equal(t, namespace == "", report.Results[0].Decisions[0].OutsideDefault, namespace)
	}
}

func TestFindingsAreCountedApart(t *testing.T) {
	report := run(t, under(t, pods, "object.spec.hostname == 'a'", object("v1", "Pod", inShop, "spec: {hostname: b}")+object("v1", "Pod", inShop, "")+
		object("apps/v1", "Deployment", inShop, "spec: {template: {spec: {hostname: b}}}")+object("v1", "Pod", inShop, "spec: {hostname: a}")))
	assert.Contains(t, report.text.String(), "\n1 denied, 1 whose pods will be denied, 1 with an evaluation error, 1 admitted\n")
	assert.Contains(t, report.text.String(), "no pods   create Deployment shop/a (standard input:11)\n")

	report = run(t, under(t, pods, "object.spec.hostname == 'a'", object("apps/v1", "Deployment", inShop, "spec: {template: {spec: {hostname: b}}}")))
	assert.True(t, report.Failed(), "a workload whose pods will be denied")
}
