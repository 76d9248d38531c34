package importer_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/guardbee/guardbee/internal/config/importer"
	"github.com/guardbee/guardbee/internal/judge/offline"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// change is a policy's text, an object, and a merge patch of what becomes of it.
type change struct {
	policy         string
	object, result guardrail.Manifest
}

func (c change) holdsFor(t *testing.T, library files) {
	t.Helper()
	got := importing(t, library, importer.Options{ExceptManaged: true}).complete()
	require.Len(t, got.guardrails, 1)
	assert.Empty(t, offline.Try(t.Context(), got.guardrails[0].Program, guardrail.Example{Object: c.object, Result: c.result, Expect: guardrail.Admitted}).Failure, got.text)
}

const twoContainers = "containers: [{name: a, image: 'db:1'}, {name: b, image: 'web:1', tty: true, env: [{name: X, value: x}, {name: MODE, value: old}]}]"

func containersBecome(a, b string) guardrail.Manifest {
	return guardrail.Manifest(fmt.Sprintf("{spec: {containers: [{name: a, %s}, {name: b, tty: true, %s}]}}", a, b))
}

const (
	firstAsItWas  = "image: 'db:1'"
	secondAsItWas = "image: 'web:1', env: [{name: X, value: x}, {name: MODE, value: old}]"
)

// The results are those of Kyverno's own command, 1.17.
var kyvernoChanges = []change{
	{`patchStrategicMerge: {metadata: {labels: {+(a): x, +(example.com/b): x, c: "{{ request.object.metadata.name }}-1"}}}`, labelledPod("a: own, c: own"), "{metadata: {labels: {example.com/b: x, c: p-1}}}"},
	{`patchStrategicMerge: {spec: {containers: [{(image): "db*", workingDir: /data}]}}`, pod(twoContainers), containersBecome(firstAsItWas+", workingDir: /data", secondAsItWas)},
	{`patchStrategicMerge: {spec: {containers: [{(name): "*", env: [{name: MODE, value: new}]}]}}`, pod(twoContainers),
		containersBecome(firstAsItWas+", env: [{name: MODE, value: new}]", "image: 'web:1', env: [{name: MODE, value: new}, {name: X, value: x}]")},
	{`patchStrategicMerge: {spec: {containers: [{<(image): "web*"}], hostname: web}}`, pod(twoContainers), "{spec: {hostname: web}}"},
	{`patchStrategicMerge: {spec: {containers: [{<(image): "web*"}], hostname: web}}`, pod(""), ""},
	{`patchStrategicMerge: {metadata: {labels: {(a): x}}, spec: {hostname: web}}`, labelledPod("a: other"), ""},
	{`patchStrategicMerge: {spec: {dnsConfig: {searches: [new]}}}`, pod("dnsConfig: {searches: [old], nameservers: [10.0.0.1]}"), "{spec: {dnsConfig: {searches: [new]}}}"},
	{`patchesJson6902: "- {op: add, path: /spec/dnsConfig/searches/-, value: new}\n- {op: remove, path: /metadata/labels/a~1b}"`,
		pod("dnsConfig: {searches: [old]}", "labels: {a/b: x, c: d}"), "{metadata: {labels: {a/b: null}}, spec: {dnsConfig: {searches: [old, new]}}}"},
	{`foreach: [{list: request.object.spec.containers, preconditions: {all: [{key: "{{ element.tty || 'no' }}", operator: Equals, value: 'no'}]},
      patchesJson6902: "- {op: add, path: '/spec/containers/{{elementIndex}}/workingDir', value: '/{{ element.name }}'}"}]`,
		pod(twoContainers), containersBecome(firstAsItWas+", workingDir: /a", secondAsItWas)},
}

func TestKyvernosPatches(t *testing.T) {
	for _, c := range kyvernoChanges {
		c.holdsFor(t, classic("Pod", "mutate: {"+c.policy+"}"))
	}
}

func mutator(written string) string {
	kind, spec, _ := strings.Cut(written, " ")
	scope := `applyTo: [{groups: [""], versions: [v1], kinds: [Pod]}]`
	if kind == "AssignMetadata" {
		scope = `match: {kinds: [{apiGroups: [""], kinds: [Pod]}]}`
	}
	return fmt.Sprintf("{apiVersion: mutations.gatekeeper.sh/v1, kind: %s, metadata: {name: m}, spec: {%s, %s}}", kind, scope, spec)
}

var gatekeeperChanges = []change{
	{`Assign location: "spec.containers[name: *].tty", parameters: {assign: {value: true}, pathTests: [{subPath: "spec.containers[name: *].tty", condition: MustNotExist}]}`,
		pod(twoContainers), containersBecome(firstAsItWas+", tty: true", secondAsItWas)},
	{`Assign location: "spec.containers[name: b].workingDir", parameters: {assign: {value: /b}, pathTests: [{subPath: "spec.containers[name: b]", condition: MustExist}]}`,
		pod(twoContainers), containersBecome(firstAsItWas, secondAsItWas+", workingDir: /b")},
	{`Assign location: spec.dnsConfig.searches, parameters: {assign: {value: [a]}, pathTests: [{subPath: spec.dnsConfig, condition: MustExist}]}`, pod(""), ""},
	{`AssignMetadata location: 'metadata.labels."a/b"', parameters: {assign: {fromMetadata: {field: namespace}}}`, pod(""), "{metadata: {labels: {a/b: shop}}}"},
	{`AssignMetadata location: metadata.labels.a, parameters: {assign: {value: x}}`, labelledPod("a: own"), ""},
	{`AssignImage location: "spec.containers[name:*].image", parameters: {assignDomain: mirror.example.com}`, container("image: 'localhost:5000/a/b:1'"),
		"{spec: {containers: [{name: a, image: 'mirror.example.com/a/b:1'}]}}"},
	{`AssignImage location: "spec.containers[name:*].image", parameters: {assignTag: ":2"}`, container("image: 'a/b:1'"), "{spec: {containers: [{name: a, image: 'a/b:2'}]}}"},
	{`ModifySet location: "spec.containers[name:*].args", parameters: {values: {fromList: [b, c]}}`, container("args: [b, a]"), "{spec: {containers: [{name: a, args: [b, a, c]}]}}"},
	{`ModifySet location: "spec.containers[name:*].args", parameters: {operation: prune, values: {fromList: [b]}}`, container("args: [b, a, b]"), "{spec: {containers: [{name: a, args: [a]}]}}"},
}

func TestGatekeepersMutators(t *testing.T) {
	for _, c := range gatekeeperChanges {
		c.holdsFor(t, files{"m.yaml": mutator(c.policy)})
	}
}

func mutatingPolicy(mutation string) files {
	const version = "admissionregistration.k8s.io/v1beta1"
	return files{"p.yaml": object(version, "MutatingAdmissionPolicyBinding", "b", "policyName: p") + object(version, "MutatingAdmissionPolicy", "p",
		`matchConstraints: {resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}]}`,
		`matchConditions: [{name: a, expression: "!has(object.spec.hostname)"}]`, `variables: [{name: own, expression: object.metadata.name}]`, "mutations: [{"+mutation+"}]")}
}

func TestMutatingAdmissionPolicies(t *testing.T) {
	const label = `jsonPatch: {expression: "has(object.metadata.labels) ? [JSONPatch{op: 'add', path: '/metadata/labels/' + jsonpatch.escapeKey('a/b'), value: 'x'}] :
      [JSONPatch{op: 'add', path: '/metadata/labels', value: {'a/b': 'x'}}]"}`
	for _, c := range []change{
		{label, pod(""), "{metadata: {labels: {a/b: x}}}"},
		{label, pod("hostname: a"), ""},
		{`applyConfiguration: {expression: "Object{metadata: Object.metadata{labels: {'a': variables.own}}}"}`, labelledPod("b: c"), "{metadata: {labels: {a: p}}}"},
		{`applyConfiguration: {expression: "Object{spec: Object.spec{containers: object.spec.containers.map(c, Object.spec.containers{name: c.name, workingDir: '/' + c.name})}}"}`,
			pod(twoContainers), containersBecome(firstAsItWas+", workingDir: /a", secondAsItWas+", workingDir: /b")},
	} {
		c.holdsFor(t, mutatingPolicy(c.policy))
	}
}

func TestMutationsThatAreNotPathsAndValuesAreLeftOut(t *testing.T) {
	for want, library := range map[string]files{
		"by its position":     classic("Pod", `mutate: {patchesJson6902: "[{op: remove, path: /spec/containers/0}]"}`),
		"field by field":      classic("Pod", `mutate: {patchStrategicMerge: {spec: {containers: [{name: proxy, image: proxy}]}}}`),
		"from itself":         classic("Pod", `mutate: {patchStrategicMerge: {spec: {hostname: "a-{{ request.object.spec.hostname }}"}}}`),
		"a controller's job":  classic("Pod", `mutate: {targets: [{kind: Secret}], patchStrategicMerge: {a: b}}`),
		"makes or replaces":   {"m.yaml": mutator(`Assign location: "spec.containers[name: b].tty", parameters: {assign: {value: true}}`)},
		"its location":        {"m.yaml": mutator(`Assign location: "spec..a[", parameters: {assign: {value: true}}`)},
		"external data":       {"m.yaml": mutator(`Assign location: spec.hostname, parameters: {assign: {externalData: {provider: a}}}`)},
		"is computed":         mutatingPolicy(`jsonPatch: {expression: "object.spec.containers.map(c, JSONPatch{op: 'remove', path: c.name})"}`),
		"a list or a mapping": mutatingPolicy(`applyConfiguration: {expression: "Object{spec: Object.spec{nodeSelector: object.metadata.labels}}"}`),
	} {
		got := importing(t, library)
		assert.Empty(t, got.guardrails, want)
		assert.Contains(t, got.report(), want)
	}
}

func TestAMutationKeepsOffThePlatformOrSaysSo(t *testing.T) {
	got := importing(t, classic("Pod", "mutate: {patchStrategicMerge: {spec: {hostname: a}}}"))
	assert.Len(t, got.guardrails, 1)
	assert.Contains(t, got.report(), "its changes to the platform's own requests")
}

func TestMutationsOfOneFieldAreNamed(t *testing.T) {
	one := mutator("Assign location: spec.hostname, parameters: {assign: {value: a}}")
	_, report, err := importer.Import(t.Context(), []string{"-"}, strings.NewReader("---\n"+one+"\n---\n"+strings.ReplaceAll(one, "value: a", "value: b")), importer.Options{ExceptManaged: true})
	require.NoError(t, err)
	assert.Contains(t, strings.Join(report.Policies[0].Notes, "\n"), "m cannot be loaded together with m-2")
}

func TestAPatchedResourceBecomesAResult(t *testing.T) {
	library := classic("Pod", "mutate: {patchStrategicMerge: {spec: {hostname: a}}}")
	library[".test/pod.yaml"], library[".test/patched.yaml"] = string(pod("")), string(pod("hostname: a"))
	library[".test/kyverno-test.yaml"] = "{policies: [../k.yaml], resources: [pod.yaml], results: [{policy: k, rule: r, result: pass, patchedResources: patched.yaml}]}"
	got := importing(t, library, importer.Options{ExceptManaged: true}).complete()
	require.Len(t, got.guardrails[0].Examples, 1)
	assert.Contains(t, string(got.guardrails[0].Examples[0].Result), "hostname")
}
