package importer_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/config/importer"
	"github.com/guardbee/guardbee/internal/judge/offline"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

type files map[string]string

// imported is the result of an import, loaded as a user would load it.
type imported struct {
	*importer.Report
	t          *testing.T
	guardrails []*config.Guardrail
	text       string
}

func importing(t *testing.T, library files, options ...importer.Options) imported {
	t.Helper()
	from, to := t.TempDir(), t.TempDir()
	for name, text := range library {
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(from, name)), 0o755))
		require.NoError(t, os.WriteFile(filepath.Join(from, name), []byte(text), 0o644))
	}
	written, report, err := importer.Import(t.Context(), []string{from}, nil, append(options, importer.Options{})[0])
	require.NoError(t, err)
	result := imported{Report: report, t: t}
	if len(written) == 0 {
		return result
	}
	for _, file := range written {
		require.NoError(t, os.WriteFile(filepath.Join(to, file.Name), file.Text, 0o644))
		result.text += string(file.Text)
	}
	fleet, err := config.Parse(filepath.Join(to, "guardbee.yml"), fmt.Appendf(nil, "{apiVersion: %s, kind: %s, guardrailFiles: ['*.yaml']}", config.APIVersion, config.Kind))
	require.NoError(t, err, result.text)
	result.guardrails = slices.DeleteFunc(slices.Clone(fleet.Guardrails), func(g *config.Guardrail) bool { return g.BuiltIn })
	for _, g := range result.guardrails {
		for _, example := range g.Examples {
			assert.Empty(t, offline.Try(t.Context(), g.Program, example).Failure, "%s: %s", g.Name, example.Name)
		}
	}
	return result
}

// outcomes lists "NAME OUTCOME" for each guardrail that does not admit the request.
func (i imported) outcomes(request guardrail.Example) string {
	i.t.Helper()
	var all []string
	for _, g := range i.guardrails {
		scenario, err := offline.NewScenario(g.Program, request)
		require.NoError(i.t, err)
		if verdict, _ := scenario.Run(i.t.Context(), g.Program); verdict.Err != nil {
			all = append(all, g.Name+" failed")
		} else if verdict.Refused() {
			all = append(all, g.Name+" "+verdict.Outcome.String())
		}
	}
	return strings.Join(all, ", ")
}

func (i imported) expect(want string, request guardrail.Example) {
	i.t.Helper()
	assert.Equal(i.t, want, i.outcomes(request), "%+v\n%s", request, i.text)
}

func (i imported) report() string {
	var out bytes.Buffer
	i.WriteText(&out)
	return out.String()
}

func (i imported) complete() imported {
	i.t.Helper()
	require.True(i.t, i.Complete(), i.report())
	return i
}

// configMap is a ConfigMap NAMESPACE/NAME, with more of its metadata.
func configMap(id, data string, metadata ...string) guardrail.Manifest {
	namespace, name, _ := strings.Cut(id, "/")
	return guardrail.Manifest(fmt.Sprintf("{apiVersion: v1, kind: ConfigMap, metadata: {namespace: %s, name: %s, %s}, data: {%s}}", namespace, name, strings.Join(metadata, ", "), data))
}

func create(object guardrail.Manifest) guardrail.Example { return guardrail.Example{Object: object} }
func remove(object guardrail.Manifest) guardrail.Example { return guardrail.Example{OldObject: object} }

func relabel(object guardrail.Manifest) guardrail.Example {
	return guardrail.Example{OldObject: object, Patch: "{metadata: {labels: {a: b}}}"}
}

const (
	onConfigMaps = `{apiGroups: [""], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [configmaps]}`
	noPassword   = `validations: [{expression: "!has(object.data.password)", message: use a Secret.}]`
)

func object(apiVersion, kind, name string, spec ...string) string {
	return fmt.Sprintf("---\napiVersion: %s\nkind: %s\nmetadata: {name: %s}\nspec:\n  %s\n", apiVersion, kind, name, strings.Join(spec, "\n  "))
}

func policy(name, rules string, spec ...string) string {
	return object("admissionregistration.k8s.io/v1", "ValidatingAdmissionPolicy", name, append(spec, "matchConstraints: {resourceRules: ["+rules+"]}")...)
}

func binding(name, policy, action string, spec ...string) string {
	return object("admissionregistration.k8s.io/v1", "ValidatingAdmissionPolicyBinding", name, append(spec, "policyName: "+policy, "validationActions: ["+action+"]")...)
}

func bound(rules string, spec ...string) files {
	return files{"p.yaml": policy("p", rules, spec...) + binding("b", "p", "Deny")}
}

func TestWhatIsNotCarriedOverIsNamed(t *testing.T) {
	expression := func(text string) string { return fmt.Sprintf("validations: [{expression: %q}]", text) }
	for want, library := range map[string]files{
		"it calls the authorizer":        bound(onConfigMaps, expression("authorizer.path('/').check('get').allowed()")),
		"undeclared reference to 'nope'": bound(onConfigMaps, expression("nope(1)")),
		"its auditAnnotations":           bound(onConfigMaps, noPassword, `auditAnnotations: [{key: a, valueExpression: "'b'"}]`),
		`unknown field "matchCondition"`: bound(onConfigMaps, noPassword, `matchCondition: []`),
		"it has no validations":          bound(onConfigMaps),
		"every kind of object":           bound(`{apiGroups: ["*"], apiVersions: ["*"], operations: [CREATE], resources: ["*"]}`, noPassword),
		"it matches no request":          bound(`{apiGroups: [""], apiVersions: [v1], operations: [], resources: [configmaps]}`, noPassword),
		"its rule on leases.coordination.k8s.io": bound(onConfigMaps+`, {apiGroups: [coordination.k8s.io], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [leases]}`,
			expression("object.metadata.name != 'a'")),
		`its policy "gone" is not among the files`: {"b.yaml": binding("b", "gone", "Deny")},
		`its validationActions are ["Block"]`:      {"p.yaml": policy("p", onConfigMaps, noPassword) + binding("b", "p", "Block")},
		"the ConfigMap ops/limits, which is not among the files": {".tests/limits.yaml": string(configMap("ops/limits", "")),
			"p.yaml": policy("p", onConfigMaps, expression("has(params.data.a)"), "paramKind: {apiVersion: v1, kind: ConfigMap}") +
				binding("b", "p", "Deny", "paramRef: {name: limits, namespace: ops}")},
		"its parameters are in a Secret":                {"p.yaml": policy("p", onConfigMaps, expression("has(params.data.a)"), "paramKind: {apiVersion: v1, kind: Secret}")},
		"import only one of them":                       {"a.yaml": policy("p", onConfigMaps, noPassword), "b.yaml": policy("p", onConfigMaps, expression("true")), "c.yaml": binding("b", "p", "Deny")},
		"written in Rego":                               {"t.yaml": object("templates.gatekeeper.sh/v1", "ConstraintTemplate", "t", "targets: [{rego: package t}]")},
		"none of its constraints":                       {"t.yaml": template},
		"its ConstraintTemplate is not among the files": {"c.yaml": constraint("c")},
		"it validates with podSecurity":                 {"k.yaml": clusterPolicy("", `{name: r, match: {resources: {kinds: [Pod]}}, validate: {podSecurity: {level: baseline}}}`)},
		"preconditions or a context in JMESPath":        {"k.yaml": clusterPolicy("", celRule("r", "match: {resources: {kinds: [ConfigMap]}}, preconditions: {all: [{key: a}]}"))},
		"which API group has the kind Widget":           {"k.yaml": clusterPolicy("", celRule("r", "match: {resources: {kinds: [Widget]}}"))},
		"selects callers by Role":                       {"k.yaml": clusterPolicy("", celRule("r", "match: {resources: {kinds: [ConfigMap]}}, exclude: {roles: ['a:b']}"))},
		"it changes other objects":                      {"m.yaml": object("policies.kyverno.io/v1", "MutatingPolicy", "m", "targetMatchConstraints: {resourceRules: []}")},
		"it reads other objects": {"v.yaml": object("policies.kyverno.io/v1", "ValidatingPolicy", "v", "matchConstraints: {resourceRules: ["+onConfigMaps+"]}",
			expression("resource.List('v1', 'pods', '').items.size() > 0"))},
		"import does not unpack": {"s.yaml": object("hive.openshift.io/v1", "SyncSet", "s", "resources: [{kind: ValidatingAdmissionPolicy}]")},
		"UNREAD":                 {"broken.yaml": "kind: ValidatingAdmissionPolicy\n\tspec: {"},
	} {
		got := importing(t, library)
		assert.False(t, got.Complete(), want)
		assert.Contains(t, got.report(), want)
	}
}

func TestNamesAreValidAndDistinct(t *testing.T) {
	long := strings.Repeat("very-", 20) + "Long.name"
	got := importing(t, files{
		"a/p.yaml": policy(long, onConfigMaps, noPassword), "b/p.yaml": policy(long+"2", onConfigMaps, `validations: [{expression: "true"}]`),
		"c/p.yaml": policy("pod-validation", onConfigMaps, noPassword), "copy/p.yaml": policy("pod-validation", onConfigMaps, noPassword),
		"renovate.json": `{"extends": []}`,
	}).complete()
	var names []string
	for _, g := range got.guardrails {
		names = append(names, g.Name)
	}
	stem := strings.TrimSuffix(strings.Repeat("very-", 12), "-")
	assert.Equal(t, []string{"pod-validation-2", stem, stem + "-2"}, names)
	assert.Equal(t, 1, got.Skipped)
}

func TestOptions(t *testing.T) {
	unbound := files{"p.yaml": policy("p", onConfigMaps, noPassword)}
	importing(t, unbound).expect("p audited", create(configMap("kube-system/a", "password: x")))

	got := importing(t, unbound, importer.Options{Mode: guardrail.Deny, ExceptManaged: true})
	got.expect("", create(configMap("kube-system/a", "password: x")))
	got.expect("p denied", create(configMap("default/a", "password: x")))
	got.expect("p denied", create(configMap("shop/a", "password: x")))
}

func TestThePolicysTextStaysText(t *testing.T) {
	got := importing(t, files{"p.yaml": policy(`"p\nmode: warn\u0085\uFFFE"`, onConfigMaps,
		`validations: [{expression: "object.data.a != 'params  x: # variables.name\\té' // params", message: "yes: [no] # `+strings.Repeat("word ", 80)+`"}]`)},
		importer.Options{Mode: guardrail.Deny}).complete()
	got.expect("p-mode-warn denied", create(configMap("shop/a", `a: "params  x: # variables.name\té"`)))
	assert.Contains(t, got.report(), "a message was cut to 280 characters")
	assert.True(t, strings.HasPrefix(got.guardrails[0].Checks[0].Message, "yes: [no] # word"))
}
