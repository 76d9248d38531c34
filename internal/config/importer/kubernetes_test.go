package importer_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	admissionregistrationv1 "k8s.io/api/admissionregistration/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apiserver/pkg/admission"
	"k8s.io/apiserver/pkg/admission/plugin/webhook/predicates/rules"
	"sigs.k8s.io/yaml"

	"github.com/guardbee/guardbee/pkg/guardrail"
)

func TestEachBindingGivesAGuardrailWithItsParameters(t *testing.T) {
	got := importing(t, files{
		"policy.yaml": policy("small", onConfigMaps, "paramKind: {apiVersion: v1, kind: ConfigMap}",
			`variables: [{name: name, expression: "int(params.data.keys)"}, {name: unused, expression: "authorizer.path('/')"}]`,
			`validations: [{expression: "params == null || !has(params.data.keys) || size(object.data) <= variables.name",
     messageExpression: "'at most ' + params.data.keys + ' in ' + namespaceObject.metadata.name"}]`),
		"bindings.yaml": binding("strict", "small", "Deny, Audit", "paramRef: {name: one, namespace: ops}", "matchResources: {objectSelector: {matchLabels: {tier: prod}}}") +
			binding("lax", "small", "Warn", "paramRef: {selector: {matchLabels: {lax: 'yes'}}, namespace: ops}") +
			binding("none", "small", "Deny"),
		"one.yaml": string(configMap("ops/one", "keys: '1', other: unread")),
		"two.yaml": string(configMap("ops/two", "keys: '2'", "labels: {lax: 'yes'}")),
	}).complete()
	got.expect("", create(configMap("shop/a", "a: a, b: b")))
	got.expect("strict denied", create(configMap("shop/a", "a: a, b: b", "labels: {tier: prod}")))
	got.expect("lax warned", create(configMap("shop/a", "a: a, b: b, c: c")))
	assert.NotContains(t, got.text, "unread")
	assert.Len(t, got.guardrails, 3)
}

func TestParametersInTheRequestsNamespace(t *testing.T) {
	library := func(action string) files {
		return files{"p.yaml": policy("p", onConfigMaps, "paramKind: {apiVersion: v1, kind: ConfigMap}", `validations: [{expression: "object.data.a == params.data.a"}]`) +
			binding("b", "p", "Deny", "paramRef: {name: wanted, parameterNotFoundAction: "+action+"}"),
			"x.yaml": string(configMap("shop/wanted", "a: x")), "z.yaml": string(configMap("zoo/wanted", "a: z"))}
	}
	got := importing(t, library("Allow")).complete()
	got.expect("", create(configMap("shop/a", "a: x")))
	got.expect("p-zoo-wanted denied", create(configMap("zoo/a", "a: x")))
	got.expect("", create(configMap("other/a", "a: w")))
	assert.Contains(t, importing(t, library("Deny")).report(), "not carried over: with the binding b, in a namespace that has no ConfigMap")
}

func TestMatchConditionsHoldAndTheirErrorsRefuse(t *testing.T) {
	got := importing(t, bound(onConfigMaps, noPassword,
		`matchConditions: [{name: a, expression: "object.data.check == 'on' // a comment"}, {name: b, expression: "request.name != 'spared'"}]`)).complete()
	got.expect("p denied", create(configMap("shop/a", "check: 'on', password: x")))
	got.expect("", create(configMap("shop/a", "check: 'off', password: x")))
	got.expect("", create(configMap("shop/spared", "password: x")))
	got.expect("p failed", create(configMap("shop/a", "a: a")))
}

func TestForgivingOldViolationsUndoesNoPolicy(t *testing.T) {
	locked := configMap("shop/a", "password: x")
	on := func(operations string) string { return strings.Replace(onConfigMaps, "CREATE, UPDATE", operations, 1) }

	importing(t, bound(onConfigMaps, noPassword)).expect("", relabel(locked))
	importing(t, bound(on("UPDATE"), noPassword)).expect("p denied", relabel(locked))
	importing(t, bound(onConfigMaps, `validations: [{expression: "request.userInfo.username == 'admin' || !has(object.data.password)"}]`)).
		expect("p denied", relabel(locked))
	importing(t, bound(on("CREATE, DELETE"), `validations: [{expression: "object != null && has(object.data)"}]`)).expect("p denied", remove(locked))

	mixed := importing(t, bound(on("CREATE, DELETE"), `validations: [{expression: "has(object.data)"}, {expression: "oldObject == null || !has(oldObject.data.password)"}]`))
	mixed.expect("p denied", remove(locked))
	mixed.expect("", remove(configMap("shop/a", "a: a")))
	assert.Contains(t, mixed.report(), "does not judge deletes")
}

func TestCELThatNeedsAdjusting(t *testing.T) {
	got := importing(t, bound(onConfigMaps, "failurePolicy: Ignore", `validations: [{expression: "object.data.orValue({}).all(k, v, v != 'x')"}]`)).complete()
	got.expect("p denied", create(configMap("shop/a", "a: x")))
	got.expect("", create(configMap("shop/a", "a: z")))
	assert.True(t, got.guardrails[0].Webhook.Only)
	for _, note := range []string{"its failurePolicy is Ignore", "gets no native policy"} {
		assert.Contains(t, got.report(), note)
	}

	onJobs := `{apiGroups: [batch], apiVersions: [v1], operations: [CREATE], resources: [jobs]}`
	got = importing(t, bound(onJobs, `validations: [{expression: "object.metadata.labels.all(k, v, v != 'x')"}]`))
	assert.Equal(t, admissionregistrationv1.Fail, got.guardrails[0].Webhook.FailurePolicy, "it has no native policy to fail closed for it")
}

func TestAPolicyThatWouldLockTheClusterOutExemptsThePlatform(t *testing.T) {
	got := importing(t, bound(onConfigMaps, `validations: [{expression: "false"}]`))
	got.expect("p denied", create(configMap("shop/a", "")))
	got.expect("", guardrail.Example{Object: configMap("kube-system/a", ""), User: "system:apiserver"})
	assert.False(t, got.Complete())
	assert.Contains(t, got.report(), "the class platform is now exempt")
}

// Kubernetes' own matcher says which requests a policy and its binding select.
func TestTheGuardrailsMatchWhatKubernetesMatches(t *testing.T) {
	type target struct{ group, kind, resource, namespace string }
	targets := []target{{"", "ConfigMap", "configmaps", "shop"}, {"", "Secret", "secrets", "shop"},
		{"rbac.authorization.k8s.io", "Role", "roles", "shop"}, {"rbac.authorization.k8s.io", "ClusterRole", "clusterroles", ""}}
	random := rand.New(rand.NewPCG(1, 2))
	some := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	randomRules := func(least int, more ...string) (string, []admissionregistrationv1.NamedRuleWithOperations) {
		var texts []string
		for range least + random.IntN(3) {
			texts = append(texts, fmt.Sprintf("{%s, apiVersions: [%s], operations: [%s], resourceNames: [%s], scope: '%s'}",
				some(append(more, `apiGroups: [""], resources: [configmaps, secrets]`, `apiGroups: [""], resources: [secrets]`,
					`apiGroups: [rbac.authorization.k8s.io], resources: ["*"]`, `apiGroups: ["*"], resources: [roles, configmaps]`)...),
				some("v1", "'*'"), some("CREATE", "UPDATE, DELETE", "'*'", "'*'"), some("", "", "a", "a, b"), some("*", "*", "Namespaced", "Cluster")))
		}
		text := "[" + strings.Join(texts, ", ") + "]"
		var parsed []admissionregistrationv1.NamedRuleWithOperations
		require.NoError(t, yaml.Unmarshal([]byte(text), &parsed))
		return text, parsed
	}
	refusals := 0
	for range 40 {
		const everything = `apiGroups: ["*"], resources: ["*"]`
		policyText, inPolicy := randomRules(1)
		bindingText, inBinding := randomRules(0, everything)
		excludedText, excluded := randomRules(0, everything)
		got := importing(t, files{"p.yaml": policy("p", policyText[1:len(policyText)-1], `validations: [{expression: "request.name == ''"}]`) +
			binding("b", "p", "Warn", "matchResources: {resourceRules: "+bindingText+", excludeResourceRules: "+excludedText+"}")})
		for _, to := range targets {
			for _, name := range []string{"a", "b", "c"} {
				version := schema.GroupVersion{Group: to.group, Version: "v1"}
				object := guardrail.Manifest(fmt.Sprintf("{apiVersion: %s, kind: %s, metadata: {name: %s, namespace: %q}}", version, to.kind, name, to.namespace))
				for operation, request := range map[admission.Operation]guardrail.Example{
					admission.Create: create(object), admission.Update: relabel(object), admission.Delete: remove(object),
				} {
					attributes := admission.NewAttributesRecord(nil, nil, version.WithKind(to.kind), to.namespace, name, version.WithResource(to.resource), "", operation, nil, false, nil)
					matches := func(rule admissionregistrationv1.NamedRuleWithOperations) bool {
						return (&rules.Matcher{Rule: rule.RuleWithOperations, Attr: attributes}).Matches() && (len(rule.ResourceNames) == 0 || slices.Contains(rule.ResourceNames, name))
					}
					want := slices.ContainsFunc(inPolicy, matches) && (len(inBinding) == 0 || slices.ContainsFunc(inBinding, matches)) && !slices.ContainsFunc(excluded, matches)
					require.Equal(t, want, strings.Contains(got.outcomes(request), "warned"), "%s %s\npolicy %s\nbinding %s\nexcluded %s\n%s%s",
						operation, object, policyText, bindingText, excludedText, got.text, got.report())
					if want {
						refusals++
					}
				}
			}
		}
	}
	assert.Greater(t, refusals, 50)
}
