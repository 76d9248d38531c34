package config_test

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/judge/engine"
	"github.com/guardbee/guardbee/internal/judge/offline"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

func reading(read, rule string) string {
	return own(`apiGroups: [""], resources: [configmaps]`, fmt.Sprintf("expression: %q", rule), "reads: {x: {"+read+"}}\n  exempt: [{classes: [platform]}]")
}

func TestAReadThatCouldLeakOrFindNothingIsRefused(t *testing.T) {
	const used, routes = "reads.x != null", "apiGroup: route.openshift.io, resource: routes, "
	for _, c := range []struct{ read, rule, cause string }{
		{"resource: secrets, namespace: a, name: b", used, "holds secrets or tokens"},
		{"apiGroup: oauth.openshift.io, resource: oauthclients, name: b", used, "holds secrets or tokens"},
		{"apiGroup: example.com, resource: accesstokens, name: b", used, "holds secrets or tokens"},
		{"resource: '*', name: b", used, "one resource's plural"},
		{"resource: Secrets, name: b", used, "one resource's plural"},
		{"resource: serviceaccounts/token, name: b", used, "one resource's plural"},
		{"resource: watch, name: secrets", used, "one resource's plural"},
		{"resource: configmaps, namespace: a, name: ../secrets", used, "may not contain '/'"},
		{"apiVersion: v1/secrets, resource: configmaps, name: a", used, "reads[x].apiVersion"},
		{routes + "namespace: a, name: b", used, "must leave out spec.tls.key"},
		{routes + "fields: [spec]", used, "must leave out spec.tls.key"},
		{routes + "fields: [metadata.annotations]", used, "last-applied-configuration"},
		{"resource: configmaps", used, "name the fields"},
		{"resource: configmaps, fields: ['data..a']", used, "must be a path"},
		{"resource: configmaps, namespace: a, name: b, nameExpression: object.data.b", used, "goes in place of name"},
		{"resource: configmap, namespace: a, name: b", used, "write configmaps"},
		{"resource: deployments, namespace: a, name: b", used, "would find nothing"},
		{"resource: configmaps, apiVersion: v2, namespace: a, name: b", used, "add apiVersion: v1"},
		{"apiGroup: example.com, resource: widgets, name: b", used, "give its apiVersion"},
		{"resource: configmaps, name: b", used, "add namespace"},
		{"resource: nodes, namespace: a, name: b", used, "leave the namespace out"},
		{routes + "fields: [spec.hots]", used, "did you mean host"},
		{routes + "fields: [spec.host]", "reads.x.all(r, r.spec.?path.orValue('') == '')", "lacks spec.path"},
		{"resource: nodes, name: b", "true", "is not used"},
		{"resource: nodes, name: b", "reads.y != null", `there is no read "y"; there are x`},
		{"resource: nodes, nameExpression: reads.x.metadata.name", used, "depends on itself"},
		{"resource: nodes, nameExpression: '1'", used, "must be text"},
		{"resource: nodes, name: b", used + " && guardbee.read(1, 2, 3, 4)", "undeclared reference"},
		{"resource: nodes, name: b", used + " && has(namespaceObject.metadata.lables)", "undefined field 'lables'"},
	} {
		fleet, err := config.Parse("guardbee.yaml", []byte(head+reading(c.read, c.rule)))
		if err == nil {
			err = fleet.CheckSchemas()
		}
		assert.ErrorContains(t, err, c.cause, c)
		assert.Regexp(t, `^guardbee.yaml:[67]:`, fmt.Sprint(err), c)
	}
}

func TestANamespaceRuleThatWouldStopThePlatformIsRefused(t *testing.T) {
	_, err := config.Parse("guardbee.yaml", []byte(head+own(pods, `expression: "'team' in namespaceObject.metadata.labels"`, "")))
	assert.ErrorContains(t, err, "would lock the cluster out")
}

// The examples have no namespace and no other objects, so a verdict that needs them is an error.
func TestAnOldObjectCanAlwaysLoseItsFinalizer(t *testing.T) {
	const stored = `{apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: shop, finalizers: [example.com/f]}, data: {node: one, other: a}}`
	const letGo, editOther, editRead = `{metadata: {finalizers: null}}`, `{data: {other: b}}`, `{data: {node: two}}`
	for check, judged := range map[string][]guardrail.Manifest{
		`expression: "reads.x != null"`: {editRead},
		`expression: "reads.x != null || object.data.node == namespaceObject.metadata.name"`:                      {editRead},
		`expression: "variables.named || size(reads.all) < 3"`:                                                    nil,
		`expression: "'team' in namespaceObject.metadata.labels"`:                                                 nil,
		`expression: "'team' in namespaceObject.metadata.labels", refuseExisting: true`:                           {editOther, editRead},
		`expression: "'open' in namespaceObject.metadata.labels", operations: [UPDATE]`:                           {editOther, editRead},
		`expression: "namespaceObject.metadata.labels.owner == request.userInfo.username"`:                        {editOther, editRead},
		`expression: "object == oldObject || 'open' in namespaceObject.metadata.labels"`:                          {editOther, editRead},
		`protects: "'frozen' in namespaceObject.metadata.labels"`:                                                 {editOther, editRead},
		`protects: "'kept' in namespaceObject.metadata.labels", keeps: "object.metadata.?finalizers.orValue([])"`: {letGo},
	} {
		reads := "exempt: [{classes: [platform]}]\n  variables: [{name: named, expression: \"variables.name == 'b'\"}]"
		if strings.Contains(check, "reads.x") {
			reads += "\n  reads: {x: {resource: nodes, nameExpression: object.data.node}}"
		} else if strings.Contains(check, "reads.all") {
			reads += "\n  reads: {all: {resource: configmaps, namespaceExpression: request.namespace, fields: [metadata.name]}}"
		}
		fleet := parse(t, own(`apiGroups: [""], resources: [configmaps]`, check, reads))
		for _, patch := range []guardrail.Manifest{letGo, editOther, editRead} {
			verdict := judge(t, fleet, "mine", guardrail.Example{OldObject: stored, Patch: patch})
			if slices.Contains(judged, patch) {
				assert.ErrorContains(t, verdict.Err, "the example lacks it", "%s: %s", check, patch)
			} else {
				assert.Equal(t, engine.Admitted, verdict.Outcome, "%s: %s: %s", check, patch, verdict.Messages)
			}
		}
	}
}

func TestWhatARuleSeesOfTheCluster(t *testing.T) {
	example := guardrail.Example{Object: `{apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: shop}, data: {next: b, bad: ../b}}`, Cluster: guardrail.Manifests{
		`{apiVersion: v1, kind: Namespace, metadata: {name: shop, annotations: {owner: blue}}}`,
		`{apiVersion: v1, kind: ConfigMap, metadata: {name: c, namespace: shop-2}, data: {k: c}}`,
		`{apiVersion: v1, kind: ConfigMap, metadata: {name: b, namespace: shop}, data: {k: b, a.b/c: d, more: e}}`,
		`{apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: shop}, data: {k: a}}`,
		`{apiVersion: v1, kind: Service, metadata: {name: s, namespace: shop}, spec: {ports: [{name: web, port: 80}]}}`,
	}}
	const here = "resource: configmaps, namespaceExpression: request.namespace, "
	for read, rule := range map[string]string{
		"resource: configmaps, fields: [data.k]":                            "reads.x.map(o, o.data.k) == ['b', 'c']",
		here + "fields: [data.k]":                                           "reads.x.map(o, o.metadata.name) == ['b']",
		`resource: configmaps, namespaceExpression: "''", fields: [data.k]`: "reads.x == []",
		here + "nameExpression: object.data.next":                           "reads.x.data.more == 'e' && namespaceObject.metadata.annotations.owner == 'blue'",
		here + `name: b, fields: ["data['a.b/c']"]`:                         "reads.x.data == {'a.b/c': 'd'}",
		here + "nameExpression: object.data.bad":                            "reads.x == null",
		here + "name: missing":                                              "reads.x == null && reads.x.?data.k.orValue('none') == 'none'",
		`resource: services, fields: ["spec.ports[*].port"]`:                "reads.x[0].spec.ports == [{'port': 80}] && [1].all(reads, reads == 1)",
	} {
		verdict := judge(t, parse(t, reading(read, "!("+rule+")")), "mine", example)
		assert.NotEmpty(t, verdict.Refusal, "%s: %s: %s", read, rule, verdict.Messages)
	}
}

func TestTheServerKeepsOnlyWhatIsReadOfNamespaces(t *testing.T) {
	assert.Empty(t, parse(t, own(pods, nothing, "")).Sources())
	identity := func(more guardrail.Fields) guardrail.Fields {
		kept := guardrail.IdentityFields()
		maps.Copy(kept["metadata"], more)
		return kept
	}
	for rule, kept := range map[string]guardrail.Fields{
		"variables.ns.metadata.labels[?'a/b'].hasValue()":              identity(guardrail.Fields{"labels": {"a/b": nil}}),
		"namespaceObject.metadata.labels.exists(key, key == 'a')":      identity(guardrail.Fields{"labels": nil}),
		"object.metadata.name in namespaceObject.metadata.annotations": identity(guardrail.Fields{"annotations": nil}),
		"namespaceObject != null":                                      identity(nil),
		"size(dyn(namespaceObject)) > 1":                               nil,
	} {
		fleet := parse(t, own(pods, fmt.Sprintf("expression: %q", rule), "mode: warn\n  variables: [{name: ns, expression: namespaceObject}]"))
		assert.Equal(t, map[guardrail.Source]guardrail.Fields{guardrail.NamespaceSource: kept}, fleet.Sources(), rule)
	}
}

func TestChecksAndMutationsEachKeepTheirPolicyIfOnlyTheOtherReads(t *testing.T) {
	const reads, plain = "variables.zone == 'a'", "object.metadata.name == 'a'"
	for _, c := range []struct{ check, when, noPolicy, noMutatingPolicy string }{
		{reads, plain, "it reads other objects", ""},
		{plain, reads, "", "it reads other objects"},
	} {
		g, err := parse(t, own(`apiGroups: [""], resources: [persistentvolumeclaims]`, fmt.Sprintf("expression: %q", c.check), fmt.Sprintf(`exempt: [{classes: [platform]}]
  reads: {x: {resource: nodes, name: a}}
  variables: [{name: zone, expression: reads.x.metadata.labels.zone}]
  mutations: [{set: metadata.labels.a, value: b, when: %q}]`, c.when))).Guardrail("mine")
		require.NoError(t, err)
		assert.Equal(t, c.noPolicy, g.Logic().NotNative())
		assert.Equal(t, c.noMutatingPolicy, g.Mutator().Logic().NoMutatingPolicy())
		assert.Empty(t, g.Mutator().Logic().Problems)
		assert.Len(t, g.Logic().AllSources(), 1)
	}
}

func TestAStarSwitchesTheOtherBuiltInGuardrails(t *testing.T) {
	fleet := parse(t, own(pods, nothing, "")+`overrides: {"*": {enabled: false}, pod-validation: {mode: warn}, scc-validation: {enabled: false}}
rings: [{name: all, selector: {matchLabels: {a: b}}, overrides: {"*": {enabled: true}, namespace-validation: {enabled: false}}}, {name: rest}]`)
	want := map[string]guardrail.Mode{"mine": guardrail.Deny, "pod-validation": guardrail.Warn}
	assert.Equal(t, want, modes(fleet.Active()))
	assert.Len(t, fleet.InRing(fleet.Rings[0]).Active(), len(fleet.Guardrails)-2)

	text, err := fleet.Delivered()
	require.NoError(t, err)
	delivered, err := config.Parse("delivered", text)
	require.NoError(t, err)
	assert.Equal(t, want, modes(delivered.Active()))

	_, err = config.Parse("guardbee.yaml", []byte(head+`overrides: {"*": {enabled: true, mode: warn}}`))
	assert.ErrorContains(t, err, "guardbee.yaml:3: overrides[*]: Forbidden: takes enabled, and nothing else")
}

func TestTheShippedExamplesHold(t *testing.T) {
	paths, err := filepath.Glob("../../examples/*/guardbee.yaml")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		fleet, err := config.Load(path)
		require.NoError(t, err)
		for _, g := range slices.DeleteFunc(fleet.Active(), func(g *config.Guardrail) bool { return g.BuiltIn }) {
			for _, example := range g.Examples {
				assert.Empty(t, offline.Try(t.Context(), g.Program, example).Failure, "%s: %s", path, example.Name)
			}
		}
	}
}
