package importer_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/guardbee/guardbee/pkg/guardrail"
)

func clusterPolicy(spec string, rules ...string) string {
	return object("kyverno.io/v1", "ClusterPolicy", "k", spec, "rules: ["+strings.Join(rules, ", ")+"]")
}

func celRule(name, selection string) string {
	return "{name: " + name + ", " + selection + `, validate: {message: rename it., cel: {expressions: [{expression: "!object.metadata.name.startsWith('bad')"}]}}}`
}

const (
	enforce         = "validationFailureAction: Enforce"
	matchConfigMaps = "match: {any: [{resources: {kinds: [ConfigMap]}}]}"
)

func TestAClusterPolicysMatchAndExclude(t *testing.T) {
	got := importing(t, files{"k.yaml": clusterPolicy(enforce, celRule("r", `
      match: {all: [{resources: {kinds: [v1/ConfigMap], namespaces: ["team-?"]}}, {resources: {annotations: {check: "y*"}}}]},
      exclude: {any: [
        {resources: {names: [bad-but-spared]}},
        {resources: {selector: {matchLabels: {spared: "*"}}}},
        {resources: {namespaceSelector: {matchLabels: {free: a}}}},
        {subjects: [{kind: ServiceAccount, namespace: ci, name: "*"}], resources: {namespaces: [team-b]}},
        {clusterRoles: [owner]}]}`))}).complete()
	const checked = "annotations: {check: yep}"
	bad := configMap("team-a/bad", "", checked)
	got.expect("k denied", create(bad))
	got.expect("", remove(bad))
	got.expect("", create(configMap("team-a/bad", "")))
	got.expect("", create(configMap("team-aa/bad", "", checked)))
	got.expect("", create(configMap("team-a/bad-but-spared", "", checked)))
	got.expect("", create(configMap("team-a/bad", "", checked, "labels: {spared: a}")))
	got.expect("", guardrail.Example{Object: bad, NamespaceLabels: map[string]string{"free": "a"}})
	got.expect("", guardrail.Example{Object: bad, ClusterRoles: []string{"owner"}})
	got.expect("k denied", guardrail.Example{Object: bad, User: "system:serviceaccount:ci:builder"})
	got.expect("", guardrail.Example{Object: configMap("team-b/bad", "", checked), User: "system:serviceaccount:ci:builder"})
}

func TestAClusterPolicysActions(t *testing.T) {
	bad := func(namespace string) guardrail.Example { return create(configMap(namespace+"/bad", "")) }
	importing(t, files{"k.yaml": clusterPolicy("", celRule("r", matchConfigMaps))}).expect("k audited", bad("shop"))
	importing(t, files{"k.yaml": clusterPolicy("emitWarning: true", celRule("r", matchConfigMaps))}).expect("k warned", bad("shop"))
	importing(t, files{"k.yaml": clusterPolicy("", strings.Replace(celRule("r", matchConfigMaps), "validate: {", "validate: {failureAction: Enforce, ", 1))}).
		expect("k denied", bad("shop"))

	got := importing(t, files{"k.yaml": clusterPolicy("validationFailureActionOverrides: [{action: Enforce, namespaces: [prod-*]}]", celRule("r", matchConfigMaps))}).complete()
	got.expect("k audited", bad("shop"))
	got.expect("k-deny denied", bad("prod-1"))
}

func TestTheRulesInCELOfAMixedPolicyAreKept(t *testing.T) {
	got := importing(t, files{
		"k.yaml":   clusterPolicy(enforce, celRule("names", "match: {resources: {kinds: [Gateway]}}"), "{name: add, "+matchConfigMaps+", generate: {kind: Secret}}"),
		"crd.yaml": object("apiextensions.k8s.io/v1", "CustomResourceDefinition", "gateways.example.com", "group: example.com", "names: {kind: Gateway, plural: gateways}"),
	})
	got.expect("k-names denied", create("{apiVersion: example.com/v1, kind: Gateway, metadata: {name: bad, namespace: shop}}"))
	assert.Len(t, got.Policies[0].Lost, 1)
	assert.Contains(t, got.report(), "in the rule add, it generates objects")
	assert.Equal(t, 1, got.InPart)
}

func TestPolicyExceptionsBecomeExemptions(t *testing.T) {
	got := importing(t, files{"all.yaml": clusterPolicy(enforce, celRule("r", matchConfigMaps)) +
		object("kyverno.io/v2", "PolicyException", "e", "exceptions: [{policyName: k, ruleNames: [r]}]", "match: {any: [{resources: {namespaces: [lab]}}]}") +
		object("policies.kyverno.io/v1", "ValidatingPolicy", "v", "matchConstraints: {resourceRules: ["+onConfigMaps+"]}",
			`validations: [{expression: "parseServiceAccount(request.userInfo.username).Namespace == 'ci'"}]`) +
		object("policies.kyverno.io/v1", "PolicyException", "f", "policyRefs: [{kind: ValidatingPolicy, name: v}]",
			`matchConditions: [{name: a, expression: "object.metadata.name == 'bad-too'"}]`)}).complete()
	got.expect("k denied, v denied", create(configMap("shop/bad", "")))
	got.expect("k denied", guardrail.Example{Object: configMap("shop/bad", ""), User: "system:serviceaccount:ci:builder"})
	got.expect("", create(configMap("lab/bad-too", "")))
}

func TestAKyvernoTestBecomesExamples(t *testing.T) {
	got := importing(t, files{
		"k.yaml":                       clusterPolicy(enforce, celRule("maps", matchConfigMaps), celRule("prod", "match: {resources: {kinds: [ConfigMap], namespaceSelector: {matchLabels: {tier: prod}}}}")),
		".kyverno-test/resources.yaml": "---\n" + string(configMap("shop/bad", "")) + "\n---\n" + string(configMap("lab/bad", "")) + "\n---\n" + string(configMap("shop/good", "")),
		".kyverno-test/values.yaml":    "namespaceSelector: [{name: shop, labels: {tier: prod}}]",
		".kyverno-test/kyverno-test.yaml": `
policies: [../k.yaml]
resources: [resources.yaml]
variables: values.yaml
results:
  - {policy: k, rule: maps, kind: ConfigMap, resources: [bad], result: fail}
  - {policy: k, kind: ConfigMap, resources: [good], result: pass}
  - {policy: k, rule: prod, kind: ConfigMap, resources: [shop/bad], result: fail}
  - {policy: k, rule: prod, kind: ConfigMap, resources: [lab/bad], result: skip}`,
	}).complete()
	var verdicts []string
	for _, g := range got.guardrails {
		for _, example := range g.Examples {
			verdicts = append(verdicts, g.Name+": "+example.Name+" "+string(example.Expect))
		}
	}
	assert.Equal(t, []string{"k-maps: ConfigMap shop/bad refused", "k-maps: ConfigMap lab/bad refused", "k-maps: ConfigMap shop/good admitted",
		"k-prod: ConfigMap shop/good admitted", "k-prod: ConfigMap shop/bad refused", "k-prod: ConfigMap lab/bad admitted"}, verdicts)
}

func TestAutogenBecomesPodTemplates(t *testing.T) {
	const spec = "{hostPID: true, containers: [{name: a, image: a}]}"
	deployment := create("{apiVersion: apps/v1, kind: Deployment, metadata: {name: a, namespace: shop}, spec: {template: {spec: " + spec + "}}}")
	rule := `{name: r, match: {resources: {kinds: [Pod]}}, validate: {cel: {expressions: [{expression: "!has(object.spec.hostPID)"}]}}}`
	annotated := func(controllers string) files {
		return files{"k.yaml": strings.Replace(clusterPolicy(enforce, rule), "{name: k}", "{name: k, annotations: {pod-policies.kyverno.io/autogen-controllers: "+controllers+"}}", 1)}
	}
	importing(t, files{"k.yaml": clusterPolicy(enforce, rule)}).expect("k denied", deployment)
	importing(t, annotated("none")).expect("", deployment)
	assert.Contains(t, importing(t, annotated("'Deployment,DaemonSet,StatefulSet'")).report(), "pod templates of jobs and cronjobs")

	onPods := `{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}`
	noHostPID := `validations: [{expression: "!has(object.spec.hostPID)"}]`
	importing(t, bound(onPods, noHostPID)).expect("p warned", deployment)
	importing(t, files{"v.yaml": object("policies.kyverno.io/v1", "ValidatingPolicy", "v", "matchConstraints: {resourceRules: ["+onPods+"]}", noHostPID)}).
		expect("v denied", deployment)
}

func TestOpenShiftsKindsNeedNoCRD(t *testing.T) {
	got := importing(t, files{"k.yaml": clusterPolicy(enforce, celRule("r", "match: {resources: {kinds: [SecurityContextConstraints, config.openshift.io/v1/DNS]}}"))}).complete()
	got.expect("k denied", create("{apiVersion: security.openshift.io/v1, kind: SecurityContextConstraints, metadata: {name: bad}}"))
	got.expect("k denied", create("{apiVersion: config.openshift.io/v1, kind: DNS, metadata: {name: bad}}"))
	assert.NotContains(t, got.report(), "is taken to be")
}
