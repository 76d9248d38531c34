package importer_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/guardbee/guardbee/pkg/guardrail"
)

const template = `
apiVersion: templates.gatekeeper.sh/v1
kind: ConstraintTemplate
metadata: {name: needslabel}
spec:
  crd:
    spec:
      names: {kind: NeedsLabel}
      validation:
        openAPIV3Schema:
          type: object
          default: {}
          properties: {key: {type: string, default: owner}, spared: {type: array, items: {type: string}}}
  targets:
    - target: admission.k8s.gatekeeper.sh
      code:
        - {engine: Rego, source: {rego: package needslabel}}
        - engine: K8sNativeValidation
          source:
            matchConditions:
              - name: not-spared
                expression: '!has(variables.params.spared) || !variables.params.spared.exists(n, n == variables.anyObject.metadata.name)'
            validations:
              - expression: variables.params.key in variables.anyObject.metadata.?labels.orValue({})
                messageExpression: '"add the label " + variables.params.key'
`

func constraint(name string, spec ...string) string {
	if !strings.Contains(strings.Join(spec, ""), "match:") {
		spec = append(spec, `match: {kinds: [{apiGroups: [""], kinds: [ConfigMap]}]}`)
	}
	return object("constraints.gatekeeper.sh/v1beta1", "NeedsLabel", name, spec...)
}

func TestConstraintsGiveParametersAndActions(t *testing.T) {
	got := importing(t, files{"template.yaml": template, "constraints.yaml": constraint("owner") +
		constraint("team", "parameters: {key: team, spared: [spared]}", "enforcementAction: warn") +
		constraint("tier", "parameters: {key: tier}", "enforcementAction: scoped",
			"scopedEnforcementActions: [{action: deny, enforcementPoints: [{name: audit.gatekeeper.sh}]}]")}).complete()
	got.expect("owner denied, team warned, tier audited", create(configMap("shop/a", "")))
	got.expect("", create(configMap("shop/spared", "", "labels: {owner: a, tier: b}")))
	got.expect("", remove(configMap("shop/a", "")))
}

func TestATemplateCanAskForDeletes(t *testing.T) {
	got := importing(t, files{"t.yaml": strings.Replace(template, "      code:", "      operations: [DELETE]\n      code:", 1), "c.yaml": constraint("c")}).complete()
	got.expect("c denied", remove(configMap("shop/a", "")))
	got.expect("", remove(configMap("shop/a", "", "labels: {owner: a}")))
	got.expect("", create(configMap("shop/a", "")))
}

func TestAConstraintsMatch(t *testing.T) {
	got := importing(t, files{"t.yaml": template, "c.yaml": constraint("c",
		`match: {kinds: [{apiGroups: ["", storage.k8s.io], kinds: [ConfigMap, Namespace, StorageClass]}], name: "*a*",
     namespaces: [team-*, team-b], excludedNamespaces: [team-b, "*test*"]}`)}).complete()
	got.expect("c denied", create(configMap("team-a/bar", "")))
	for _, id := range []string{"team-a/foo", "shop/bar", "team-b/bar", "team-test-1/bar"} {
		got.expect("", create(configMap(id, "")))
	}
	got.expect("c denied", create("{apiVersion: v1, kind: Namespace, metadata: {name: team-a}}"))
	got.expect("", create("{apiVersion: v1, kind: Namespace, metadata: {name: bar}}"))
	got.expect("c-2 denied", create("{apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: fast}}"))
}

func TestASuiteBecomesExamples(t *testing.T) {
	got := importing(t, files{
		"template.yaml":     template,
		"c/constraint.yaml": constraint("c", `match: {kinds: [{apiGroups: [""], kinds: [ConfigMap]}], namespaceSelector: {matchExpressions: [{key: free, operator: DoesNotExist}]}}`),
		"c/bad.yaml":        string(configMap("shop/bad", "")),
		"c/good.yaml":       string(configMap("shop/good", "", "labels: {owner: a}")),
		"c/free.yaml":       "{apiVersion: v1, kind: Namespace, metadata: {name: shop, labels: {free: a}}}",
		"c/update.yaml": "{apiVersion: admission.k8s.io/v1, kind: AdmissionReview, request: {operation: UPDATE, userInfo: {username: someone}, oldObject: " +
			string(configMap("shop/bad", "", "labels: {owner: a}")) + ", object: " + string(configMap("shop/bad", "")) + "}}",
		"suite.yaml": `
kind: Suite
apiVersion: test.gatekeeper.sh/v1alpha1
tests:
  - {name: t, template: template.yaml, constraint: c/constraint.yaml, cases: [
      {name: bad, object: c/bad.yaml, assertions: [{violations: yes}]},
      {name: good, object: c/good.yaml, assertions: [{violations: 0}]},
      {name: free, object: c/bad.yaml, inventory: [c/free.yaml], assertions: [{violations: "no"}]},
      {name: update, object: c/update.yaml, assertions: [{message: label}]},
      {name: skipped, skip: true, object: c/gone.yaml},
      {name: wrong, object: c/good.yaml, assertions: [{violations: 1}]}]}`,
	})
	var verdicts []string
	for _, example := range got.guardrails[0].Examples {
		verdicts = append(verdicts, example.Name+" "+string(example.Expect)+example.User)
	}
	assert.Equal(t, []string{"bad refused", "good admitted", "free admitted", "update " + string(guardrail.Refused) + "someone"}, verdicts)
	assert.False(t, got.Complete())
	assert.Contains(t, got.report(), "not carried over: the test case wrong: expected it to be refused")
}
