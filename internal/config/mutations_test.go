package config_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/judge/compiler"
	"github.com/guardbee/guardbee/internal/judge/engine"
	"github.com/guardbee/guardbee/internal/judge/offline"
	"github.com/guardbee/guardbee/internal/judge/tree"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

const customersPods = `rules: [{apiGroups: [""], resources: [pods]}], exceptNamespaces: [$managed]`

func mutating(name, match, mutations string, more ...string) string {
	return fmt.Sprintf("- {name: %s, match: {%s}, mutations: [%s], %s}\n", name, match, mutations, strings.Join(more, ", "))
}

func load(guardrails ...string) (*config.Fleet, error) {
	fleet, err := config.Parse("guardbee.yaml", []byte(head+"guardrails:\n"+strings.Join(guardrails, "")))
	if err == nil {
		err = fleet.CheckSchemas()
	}
	return fleet, err
}

func TestMutationsThatCannotWorkAreRefused(t *testing.T) {
	for mutations, mistake := range map[string]string{
		`{value: a}`:           "exactly one of default, set, add and remove",
		`{set: spec.hostname}`: "needs a value",
		`{set: "spec.containers[0].image", value: a}`:                                                                 `cannot be read from "[0].image" on`,
		`{set: object.spec.hostname, value: a}`:                                                                       "leave out object.",
		`{set: metadata.name, value: a}`:                                                                              "one label or one annotation",
		`{set: status.phase, value: a}`:                                                                               "takes no change to status",
		`{set: spec.nodeSelecter.a, value: a}`:                                                                        "in a Pod, spec has no field nodeSelecter; did you mean nodeSelector?",
		`{set: spec.containers.image, value: a}`:                                                                      "spec.containers is a list, so write [*] before image",
		`{add: spec.hostname, value: a}`:                                                                              "spec.hostname is text, not a list",
		`{set: metadata.labels.a, value: true}`:                                                                       "the value must be text; put it in quotes",
		`{add: spec.tolerations, value: {kye: a}}`:                                                                    "the value has no field kye",
		`{add: spec.tolerations, by: effect, value: {key: a}}`:                                                        "the value has no effect",
		`{set: spec.hostname, valueExpression: "1 + 1"}`:                                                              "gives int, but the field holds text",
		`{set: spec.hostname, valueExpression: "object.spec.?subdomain"}`:                                             "but the field holds text",
		`{set: spec.hostname, value: a, when: "currant == 'a'"}`:                                                      "undeclared reference to 'currant'",
		`{set: spec.hostname, value: a, when: "item.name == current"}`:                                                "undeclared reference to 'item'",
		`{set: "allContainers[*].image", value: a, when: "item.nmae == 'a'"}`:                                         "did you mean name?",
		`{default: "allContainers[*].imagePullPolicy", value: Always}`:                                                "is never absent",
		`{default: spec.serviceAccountName, value: a}`:                                                                "is never absent",
		`{default: spec.hostNetwork, value: false}`:                                                                   "the same as none",
		`{add: spec.tolerations, value: []}`:                                                                          "has no entry to add",
		`{set: metadata.labels.a, value: "a b"}`:                                                                      `value: Invalid value: "a b"`,
		`{default: "spec.nodeSelector['a b']", value: a}`:                                                             `default: Invalid value: "a b"`,
		`{set: "metadata.annotations['a/b/c']", value: "a b"}`:                                                        `set: Invalid value: "a/b/c"`,
		`{remove: spec.dnsPolicy}`:                                                                                    "fills it in again",
		`{set: spec.priorityClassName, value: a}`:                                                                     "works out a pod's priority before any mutation",
		`{set: "allContainers[*].image", valueExpression: "'mirror/' + item.image"}`:                                  "running it again could give another result",
		`{add: spec.hostAliases, valueExpression: "{'ip': string(size(current))}"}`:                                   "running it again could give another result",
		`{default: metadata.labels.a, value: a}, {set: metadata.labels.b, valueExpression: object.metadata.labels.a}`: "which mutations[0] changes",
		`{set: "allContainers[*].image", value: a}, {set: "spec.containers[*].image", value: b}`:                      "overlaps mutations[0] of mine",
		`{remove: spec.nodeSelector}, {default: spec.nodeSelector.a, value: b}`:                                       "overlaps mutations[0] of mine",
		`{add: spec.volumes, value: [{name: a}, {name: a, emptyDir: {medium: Memory}}]}`:                              "overlaps mutations[0] of mine",
	} {
		_, err := load(mutating("mine", customersPods, mutations))
		assert.ErrorContains(t, err, "guardbee.yaml:4: guardrails[0].mutations[", mutations)
		assert.ErrorContains(t, err, mistake, mutations)
	}
	const label = `{default: metadata.labels.a, value: b}`
	for text, mistake := range map[string]string{
		mutating("mine", `rules: [{apiGroups: [""], resources: [pods]}]`, label):                                                  "mine could lock the cluster out",
		mutating("mine", `rules: [{apiGroups: [""], resources: [nodes]}]`, label):                                                 "mine could lock the cluster out",
		mutating("mine", `rules: [{apiGroups: [""], resources: [pods]}]`, `{remove: metadata.labels.app, when: "current != ''"}`): "mine could lock the cluster out",
		mutating("mine", customersPods+", operations: [UPDATE]", label):                                                           "would never run",
		mutating("mine", `rules: [{apiGroups: [example.com], resources: [widgets]}]`, label, "webhook: {failurePolicy: Fail}"):    "is for checks",
		mutating("mine", `rules: [{apiGroups: [apps], resources: [deployments]}]`, `{set: "allContainers[*].image", value: a}`):   "on pods alone",
		mutating("a", customersPods, label) + mutating("b", customersPods, label):                                                 "overlaps mutations[0] of a",
	} {
		_, err := load(text)
		assert.ErrorContains(t, err, mistake, text)
	}
	for _, apart := range [][2]string{
		{"namespaces: [a]", "namespaces: [b]"},
		{"objectSelector: {matchLabels: {team: a}}", "objectSelector: {matchExpressions: [{key: team, operator: NotIn, values: [a]}]}"},
	} {
		_, err := load(mutating("a", customersPods+", "+apart[0], label), mutating("b", customersPods+", "+apart[1], label))
		assert.NoError(t, err, apart)
	}
}

func TestExamplesHoldMutationsToTheirResults(t *testing.T) {
	const pod = `object: {apiVersion: v1, kind: Pod, metadata: {name: p, namespace: shop}, spec: {containers: [{name: a, image: a}]}}, name: e, expect: admitted`
	const label = `{default: metadata.labels.a, value: b}`
	for _, c := range []struct{ mutations, result, more, failure string }{
		{label, "result: {metadata: {labels: {a: b}}}", "mode: audit", ""},
		{label, "result: {metadata: {labels: {a: c}}}", "", "(-expected, +got): -a: c; +a: b"},
		{label, "", "", "+labels:; +a: b"},
		{`{remove: spec.hostname}`, "result: {metadata: {labels: {a: b}}}", "", "nothing was changed"},
		{label + `, {default: spec.hostname, value: h, when: has(object.metadata.labels)}`, "result: {metadata: {labels: {a: b}}}", "", "run again on its own result"},
		{`{set: "allContainers[*].image", valueExpression: "'mirror/' + current"}`, "", "", compiler.Unsettled},
		{`{set: "allContainers[*].image", value: b, when: "item.tty"}`, "", "", `line 1 of when, for the item "a": no such key: tty`},
		{`{set: metadata.labels.a, valueExpression: "'system:admin'"}`, "", "", "left this object unchanged"},
		{`{set: metadata.labels.a, valueExpression: "'a-b.C'"}`, "result: {metadata: {labels: {a: a-b.C}}}", "", ""},
		{`{add: spec.tolerations, valueExpression: "{'key': 'a', 'operator': 'Exists', 'value': ''}"}`, "result: {spec: {tolerations: [{key: a, operator: Exists}]}}", "", ""},
		{`{add: spec.volumes, valueExpression: "[{'name': 'a'}, {'name': 'b'}, {'name': 'a'}]"}`, "result: {spec: {volumes: [{name: a}, {name: b}]}}", "", ""},
		{`{add: spec.tolerations, valueExpression: "{'kye': 'a'}"}`, "", "", "the value has no field kye"},
		{`{default: spec.hostname, valueExpression: "object.spec.?subdomain.orValue(null)"}`, "", "", ""},
	} {
		fleet, err := load(mutating("mine", customersPods, c.mutations, "examples: [{"+pod+", "+c.result+"}]", c.more))
		require.NoError(t, err, c.mutations)
		g, _ := fleet.Guardrail("mine")
		failure := offline.Try(t.Context(), g.Program, g.Examples[0]).Failure
		assert.Contains(t, failure, c.failure, c.mutations)
		assert.Equal(t, c.failure == "", failure == "", failure)
	}
}

func TestADeploymentsReplicaSetKeepsItsTemplate(t *testing.T) {
	const example = `{name: %s, expect: admitted, object: {apiVersion: apps/v1, kind: ReplicaSet, metadata: {name: r, namespace: shop, %s},
	  spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: a}]}}}}, %s}`
	owned := fmt.Sprintf(example, "owned", "ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: d, uid: u, controller: true}]", "")
	bare := fmt.Sprintf(example, "bare", "", "result: {spec: {template: {spec: {hostname: h}}}}")
	fleet, err := load(mutating("mine", `rules: [{apiGroups: [apps], resources: [deployments, replicasets]}], exceptNamespaces: [$managed]`,
		`{default: spec.template.spec.hostname, value: h}`, strings.ReplaceAll("examples: ["+owned+", "+bare+"]", "\n\t", "")))
	require.NoError(t, err)
	g, _ := fleet.Guardrail("mine")
	for _, e := range g.Examples {
		assert.Empty(t, offline.Try(t.Context(), g.Program, e).Failure, e.Name)
	}
	assert.NoError(t, tree.CheckCondition(tree.OldestWithPolicies, compiler.Group{g.Logic()}.MightChange(tree.OldestWithPolicies).String()))
}

func TestACheckThatBacksAMutationStaysNative(t *testing.T) {
	fleet, err := load(mutating("mine", customersPods, `{default: metadata.labels.a, valueExpression: reads.x.data.a}, {default: metadata.labels.b, valueExpression: namespaceObject.metadata.name}`,
		"reads: {x: {resource: configmaps, namespace: a, name: b}}", "checks: [{expression: has(object.metadata.labels), message: label it.}]"))
	require.NoError(t, err)
	g, _ := fleet.Guardrail("mine")
	assert.Empty(t, g.Logic().NotNative())
	assert.False(t, g.Logic().Costly())
	assert.Nil(t, g.Templates(), "a template is not mutated")
	assert.Len(t, fleet.Sources(), 2)
	assert.Equal(t, "it reads other objects", g.Mutator().Logic().NoMutatingPolicy())
	assert.False(t, compiler.Group{g.Mutator().Logic()}.MightChange(tree.Newest).LooksUp())
}

func TestAnyMutationsSettleAndKeepUnknownFields(t *testing.T) {
	mutations := []string{`{default: metadata.labels.a, value: b}`, `{remove: metadata.labels.gone}`, `{set: spec.a.b.c, value: 1}`, `{default: spec.a.b.d, value: {e: [1.5]}}`,
		`{add: spec.a.list, value: [x, z]}`, `{remove: "spec.items[*].tags[*]", when: "current == 'x'"}`, `{default: "spec.items[*].deep.er", value: false}`,
		`{set: "spec.items[*].n", when: "current < 5", valueExpression: "current + 5"}`, `{add: spec.named, by: id, value: {id: 1, v: new}}`, `{set: "spec['a/b~']", value: ""}`}
	parts := []string{`a: null`, `a: {b: {c: 2, d: 3}, list: [z]}`, `a: {}`, `items: [{n: 1, tags: [x, x, z, x]}, {n: 7, deep: {}}, {}]`, `items: []`, `named: [{id: 1, v: old}]`, `named: [{}]`}
	random := rand.New(rand.NewPCG(1, 2))
	for range 15 {
		var picked []string
		for _, i := range random.Perm(len(mutations))[:1+random.IntN(len(mutations))] {
			picked = append(picked, mutations[i])
		}
		fleet, err := load(mutating("mine", `rules: [{apiGroups: [example.com], resources: [widgets]}]`, strings.Join(picked, ", ")))
		require.NoError(t, err)
		g, _ := fleet.Guardrail("mine")
		for _, c := range g.Logic().Clauses() {
			_, issues := tree.DialectOf(tree.OldestWithMutatingPolicies).Everything.Compile(c.Edit.Changes.String())
			require.NoError(t, issues.Err(), "a policy could not hold %s", c.Edit.InWords())
		}
		require.NoError(t, tree.CheckCondition(tree.OldestWithConditions, compiler.Group{g.Logic()}.MightRefuse().String()))
		s, err := offline.NewScenario(g.Program, guardrail.Example{Object: guardrail.Manifest(fmt.Sprintf(
			`{apiVersion: example.com/v1, kind: Widget, metadata: {name: w, %s}, spec: {unknown: 9007199254740993, %s, %s, %s}}`,
			[]string{"", "labels: {gone: a}"}[random.IntN(2)], parts[random.IntN(3)], parts[3+random.IntN(2)], parts[5+random.IntN(2)]))})
		require.NoError(t, err)
		for turn := range 2 {
			request, err := s.Change.Request()
			require.NoError(t, err)
			verdict := g.Judge(t.Context(), request, s.Cluster)
			require.NoError(t, verdict.Err, picked)
			require.True(t, turn == 0 || verdict.Outcome == engine.Admitted, "%s again: %s", picked, verdict.Patch())
			s.Change.Object, err = offline.Patched(s.Change.Object, verdict.Patch())
			require.NoError(t, err, picked)
		}
		assert.Equal(t, int64(9007199254740993), s.Change.Object.Object["spec"].(map[string]any)["unknown"])
	}
}
