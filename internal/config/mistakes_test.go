package config_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/guardbee/guardbee/internal/config"
)

const head = "apiVersion: guardbee.managed.openshift.io/v1\nkind: Configuration\n"

// own is a guardrail whose check is on line 6, and whose further keys begin on line 7.
func own(rule, check, more string) string {
	return fmt.Sprintf("guardrails:\n- name: mine\n  match: {rules: [{%s}]}\n  checks: [{%s, message: stop.}]\n  %s\n", rule, check, more)
}

const (
	pods    = `apiGroups: [""], resources: [pods]`
	nothing = `offenders: "[]"`
)

func parse(t testing.TB, body string) *config.Fleet {
	t.Helper()
	fleet, err := config.Parse("guardbee.yaml", []byte(head+body))
	require.NoError(t, err)
	return fleet
}

func TestAMistakeGivesFileLineAndCause(t *testing.T) {
	for _, c := range []struct {
		body  string
		line  int
		cause string
	}{
		{"overides: {}", 3, `unknown key "overides"; the keys here are apiVersion, kind, names,`},
		{"overrides:\n  pod-validation:\n    enable: false", 5, `unknown key "enable"; the keys here are enabled, mode, params, placement, exempt`},
		{"overrides:\n  pod-validation: {enabled: maybe}", 4, "expected true or false, found text `maybe`"},
		{"overrides:\n  pod-validation: off", 4, "expected a mapping, found text"},
		{"guardrailFiles: a.yaml", 3, "expected a list, found text"},
		{"overrides:\n  pod-validaton: {mode: deny}", 4, "is no guardrail"},
		{"overrides:\n  pod-validation:\n    mode: enforce", 5, `"deny", "warn", "audit"`},
		{"overrides:\n  pod-validation: {}\n  pod-validation: {}", 5, "duplicate key \"pod-validation\": it is also on line 4"},
		{"overrides:\n  pod-validation:\n    exempt:\n    - users: [a]\n      until: 2030-02-30", 7, "must be a date"},
		{"overrides:\n  pod-validation:\n    exempt:\n    - users: [a]\n      until: 01/02/2030", 7, "must be a date"},
		{"overrides:\n  pod-validation:\n    exempt:\n    - users: [a]\n      until:", 7, "until is empty"},
		{"overrides:\n  pod-validation:\n    exempt:\n    - users: [a]\n      namespaces: []", 7, "namespaces is empty"},
		{"overrides:\n  pod-validation:\n    exempt:\n    - users: [a]\n      namespaces:\n      -", 8, "empty entry"},
		{"overrides:\n  pod-validation:\n    exempt:\n    - users: [a]\n      when: oldObjet.a", 7, "undeclared reference to 'oldObjet'"},
		{"overrides:\n  scc-validation:\n    exempt:\n    - users: [a]\n      when: '1'", 7, "must be true or false"},
		{"overrides:\n  service-mutation:\n    exempt:\n    - users: [a]\n      when: '1 +'", 7, "does not compile"},
		{"overrides:\n  pod-validation:\n    exempt:\n    - reason: why", 6, "name classes, users"},
		{"overrides:\n  pod-validation:\n    placement: {minVersion: '4'}", 5, "must be an OpenShift release"},
		{"overrides:\n  pod-validation:\n    placement: {minVersion: '4.18', maxVersion: '4.9'}", 5, "older than minVersion"},
		{"classes:\n  srr:\n    extend: [{users: [a]}]", 4, "is no built-in class"},
		{"classes:\n  platforms:\n    replace: [{users: [a]}]", 4, "is no built-in class"},
		{"classes:\n  sre:\n    extend: [{serviceAccounts: [builder]}]", 5, "NAMESPACE:NAME"},
		{"managedNamespaces:\n  extend: ['^acme-.*']", 4, "can match no namespace"},
		{"managedNamespaces:\n  replace: [$managed]", 4, "in the definition of $managed"},
		{"names:\n  namespace: kube-system", 4, "belongs to the cluster"},
		{"names:\n  prefix: Acme_", 4, "RFC 1123"},
		{"clusterSelector:\n  matchExpressions:\n  - {key: a, operator: Equals, values: [b]}", 5, "not a valid selector operator"},
		{"clusterSelector:\n  matchExpressions:\n  - {key: a, operator: In}", 5, "must be specified"},
		{"clusterSelector:\n  matchLabels: {'a b': c}", 4, "name part"},
		{"native:\n  minVersion: '4.16'", 4, "serve no policies"},
		{"native:\n  onlyWhere: {}", 4, "must require a label"},
		{"rings:\n- name: a\n- name: b", 4, "only the last ring has none"},
		{"rings:\n- name: a\n  selector: {matchLabels: {a: b}}", 5, "the last ring takes every other cluster"},
		{"rings:\n- name: a\n  selector: {matchLabels: {a: b}}\n- name: a", 6, "Duplicate"},
		{"rings:\n- name: a\n  overrides:\n    nope: {mode: warn}", 6, "is no guardrail"},
		{"tls:\n  cipherSuites: [TLS_RSA_WITH_RC4_128_SHA]", 4, "Unsupported value"},
		{"guardrailFiles:\n- missing/*.yaml", 4, "matches no file"},
		{"names:\n\tprefix: a-", 4, "cannot start any token"},
		{"---\n" + head, 4, "a second YAML document"},
		{own(pods, `offenders: "object.spec.("`, ""), 6, "does not compile: Syntax error"},
		{own(pods, `offenders: "has(object.spec)"`, ""), 6, "must be a list of strings"},
		{own(pods, `offenders: "[oldObject.kind]"`, ""), 6, "may not read oldObject"},
		{own(pods, `offenders: "isIP(object.a) ? ['a'] : []"`, ""), 6, "does not compile on Kubernetes 1.30"},
		{own(pods, `offenders: `, ""), 6, "offenders is empty"},
		{own(pods, nothing, "exempt: [{classes: [platforms]}]"), 7, `Unsupported value: "platforms"`},
		{own(pods, nothing, "webhook: {failurePolicy: Fail}"), 7, "could lock the cluster out"},
		{own(pods, nothing, "webhook: {path: /pod-validation}"), 7, "duplicate path"},
		{own(pods, nothing, "examples: [{name: a, object: {kind: Pod}, expect: denied}]"), 7, `"admitted", "refused"`},
		{own(pods, nothing, "examples: [{name: a, object: 'kind: Pod', expect: refused}]"), 7, "expected a mapping"},
		{own(pods, "names: ['*']", ""), 6, "would lock the cluster out"},
		{own(pods, "names: ['*']", "exempt: [{classes: [platform], namespaces: [shop]}]"), 6, "would lock the cluster out"},
		{own(`apiGroups: ["*"], resources: ["*"]`, nothing, ""), 5, "could lock the cluster out"},
		{own(`apiGroups: [coordination.k8s.io], resources: [leases]`, nothing, ""), 5, "could lock the cluster out"},
		{own(`apiGroups: [v1], resources: [pods]`, nothing, ""), 5, "is no API group"},
		{own(`apiGroups: [apps/v1], resources: [deployments]`, nothing, ""), 5, "RFC 1123"},
		{own(`apiGroups: [""], resources: [Pod]`, nothing, ""), 5, "lower-case plural"},
		{strings.Replace(own(pods, nothing, ""), "mine", "pod-validation", 1), 4, "duplicate name: a built-in"},
		{own(pods, nothing, "") + strings.TrimPrefix(own(pods, nothing, ""), "guardrails:\n"), 8, "duplicate name: it is also defined in guardbee.yaml"},
	} {
		fleet, err := config.Parse("guardbee.yaml", []byte(head+c.body))
		if err == nil {
			err = fleet.CheckSchemas()
		}
		if assert.Error(t, err, c.body) {
			assert.Regexp(t, fmt.Sprintf(`^guardbee.yaml:%d: `, c.line), err.Error(), c.body)
			assert.Contains(t, err.Error(), c.cause, c.body)
		}
	}
}

func TestAFileOfAnotherKindGetsOneMessage(t *testing.T) {
	for text, cause := range map[string]string{
		"":                                 "the file is empty",
		"# nothing yet\n---\n":             "the file is empty",
		"name: mine\nchecks: []":           "this is a guardrail, not a configuration",
		"apiVersion: v1\nkind: Pod\nspec:": `found "v1" and "Pod"`,
		"- a":                              "expected a mapping, found a list",
		"apiVersion: guardbee.managed.openshift.io/v2\nkind: Configuration\nnovel: 1\nnewer: 2": "found \"guardbee.managed.openshift.io/v2\"",
	} {
		_, err := config.Parse("f", []byte(text))
		require.ErrorContains(t, err, cause)
		assert.NotContains(t, err.Error(), "\n")
	}
}

func TestNewerCELIsAllowedWhereNoOldServerGetsIt(t *testing.T) {
	const check = `offenders: "isIP(object.a) ? ['a'] : []"`
	for _, more := range []string{"webhook: {only: true}", "placement: {minVersion: '4.18'}", "\nnative: {enabled: false}", "\nnative: {minVersion: '4.18'}"} {
		delivered, err := parse(t, own(pods, check, more)).Delivered()
		require.NoError(t, err)
		_, err = config.Parse("delivered.yaml", delivered)
		assert.NoError(t, err, more)
	}
}

func folderWith(t *testing.T, files map[string]string) string {
	t.Helper()
	folder := filepath.Join(t.TempDir(), "fleet [a]")
	require.NoError(t, os.Mkdir(folder, 0o755))
	for name, text := range files {
		require.NoError(t, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o644))
	}
	return filepath.Join(folder, "guardbee.yaml")
}

func TestGuardrailFiles(t *testing.T) {
	const gadgets = "name: %s\nchecks:\n- rules: [{apiGroups: [example.com], resources: [gadgets]}]\n  message: stop.\n"
	files := map[string]string{"guardbee.yaml": head + "guardrailFiles: ['*.yaml', ./a.yaml]",
		"a.yaml": "\ufeff---\n" + fmt.Sprintf(gadgets, "one") + "---\n---\n" + strings.ReplaceAll(fmt.Sprintf(gadgets, "two"), "\n", "\r\n")}
	path := folderWith(t, files)
	fleet, err := config.Load(path)
	require.NoError(t, err)
	builtIn, err := config.Load("")
	require.NoError(t, err)
	assert.Len(t, fleet.Guardrails, len(builtIn.Guardrails)+2)

	before := config.Fingerprint(path)
	for text, cause := range map[string]string{
		fmt.Sprintf(gadgets, "three") + "  offenders: nope": "b.yaml:5: checks[0].offenders: Invalid value: does not compile",
		fmt.Sprintf(gadgets, "one"):                         "b.yaml:1: name: Invalid value: \"one\": duplicate name",
		"# empty":                                           "b.yaml: the file holds no guardrail",
		"apiVersion: v1\nkind: Pod":                         "b.yaml:1: guardrailFiles lists this file",
	} {
		require.NoError(t, os.WriteFile(filepath.Join(filepath.Dir(path), "b.yaml"), []byte(text), 0o644))
		_, err = config.Load(path)
		assert.ErrorContains(t, err, cause)
		assert.NotEqual(t, before, config.Fingerprint(path))
	}
}

func TestLimits(t *testing.T) {
	repeat := func(count int, format string) string {
		var text strings.Builder
		for i := range count {
			fmt.Fprintf(&text, format, i, i+1)
		}
		return text.String()
	}
	for cause, body := range map[string]string{
		"larger than the limit of 4 MiB": "#" + strings.Repeat("x", config.MaxFileBytes),
		"with its aliases expanded":      "a0: &a0 [x]\n" + repeat(40, "a%[2]d: &a%[2]d [*a%[1]d, *a%[1]d]\n"),
		"over the limit of 16 MiB":       "guardrailFiles: [&a " + strings.Repeat("x", 1<<20) + strings.Repeat(", *a", 100) + "]",
		"an alias refers to itself":      "rings: &a [*a]",
		"nested more than 100 deep":      "rings: " + strings.Repeat("[", 500) + strings.Repeat("]", 500),
		"more than 1000 keys":            "overrides:\n" + repeat(20000, "  g%d-%d: {}\n"),
		"over the limit of 500":          "guardrails:\n" + repeat(500, "- name: g%d-%d\n"),
		"and 80 more":                    "overrides:\n" + repeat(100, "  g%d-%d: {}\n"),
		"is longer than 16384 bytes":     own(pods, `offenders: "[`+strings.Repeat("'a',", 5000)+`]"`, ""),
	} {
		_, err := config.Parse("f", []byte(head+body))
		assert.ErrorContains(t, err, cause)
	}
}

func FuzzParse(f *testing.F) {
	frozen, err := os.ReadFile(frozenV1)
	require.NoError(f, err)
	f.Add(strings.Replace(string(frozen), "guardrailFiles: [guardrails/*.yaml]", "", 1))
	f.Add(head + own(pods, nothing, "exempt: [&a {users: [a], until: 2030-01-01}, {<<: *a, when: 'true'}]"))
	f.Add(head + "classes: {a: {replace: [{classes: [a]}]}}\nnative: {maintainers: [{classes: [a]}]}\nrings: [{name: a}]")
	f.Fuzz(func(t *testing.T, text string) {
		if strings.Contains(text, "guardrailFiles") {
			return // That would read whichever files the fuzzer names.
		}
		fleet, err := config.Parse("f", []byte(text))
		if err != nil {
			require.Regexp(t, `^f(:\d+)?: `, err.Error())
			return
		}
		delivered, err := fleet.Delivered()
		require.NoError(t, err)
		_, err = config.Parse("delivered", delivered)
		require.NoError(t, err)
	})
}
