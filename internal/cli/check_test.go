package cli_test

import (
	"encoding/json"
	"encoding/xml"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"

	"github.com/guardbee/guardbee/internal/cli"
)

func TestCheckWritesForCI(t *testing.T) {
	for _, format := range []string{"github", "junit", "sarif", "yaml"} {
		got := run(t, "check", "-o", format, "testdata/check/shop.yaml", "testdata/check/broken.yaml")
		assert.Equal(t, cli.ExitCannotRun, got.status, format)
		assert.Contains(t, got.stderr, "guardbee: testdata/check/broken.yaml:1: document 1: v1 has no kind Podd; did you mean Pod?")
		version := strings.Fields(run(t, "--version").stdout)
		assertGolden(t, "check-"+format, strings.ReplaceAll(got.stdout, `"version": "`+strings.Join(version[2:], " "), `"version": "VERSION`))
	}
}

func TestCheckFailsOnWhatItIsTold(t *testing.T) {
	const (
		warned  = "apiVersion: v1\nkind: Pod\nmetadata: {name: a, namespace: shop}\nspec: {tolerations: [{operator: Exists}]}\n"
		ownRule = "--config ../../examples/host-paths/guardbee.yaml"
	)
	for flags, want := range map[string]int{
		"": cli.ExitFine, "--fail-on warn": cli.ExitFinding, "--fail-on audit": cli.ExitFinding,
		"--fail-on warn " + ownRule: cli.ExitFinding, "--fail-on warn --own " + ownRule: cli.ExitFine, "--own": cli.ExitCannotRun,
	} {
		assert.Equal(t, want, runWithInput(t, warned, strings.Fields("check - "+flags)...).status, flags)
	}
}

func TestCheckSaysWhenAConfigurationLiesUnused(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.Mkdir("deploy", 0o755))
	require.NoError(t, os.WriteFile("guardbee.yaml", []byte(configurationHead), 0o644))
	require.NoError(t, os.WriteFile(filepath.Join("deploy", "a.yaml"), []byte("apiVersion: v1\nkind: Namespace\nmetadata: {name: shop}"), 0o644))
	for _, path := range []string{".", "deploy"} {
		assert.Equal(t, 1, strings.Count(run(t, "check", path).stdout, "was not used. To use it, add --config guardbee.yaml."), path)
		assert.NotContains(t, run(t, "check", "--config", "guardbee.yaml", path).stdout, "was not used", path)
	}
}

func TestEveryFormatHoldsAnOffenderWithControlCharacters(t *testing.T) {
	const offender = "a\x7f\u009b\ufffe\x1b\u0085b"
	configuration := filepath.Join(t.TempDir(), "guardbee.yaml")
	require.NoError(t, os.WriteFile(configuration, []byte(configurationHead+`
guardrails:
  - name: echo
    match: {rules: [{apiGroups: [""], resources: [configmaps]}], exceptNamespaces: [$managed]}
    checks: [{offenders: "[object.data.text]", message: stop.}]`), 0o644))
	check := func(format string) []byte {
		got := runWithInput(t, fmt.Sprintf("{apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: shop}, data: {text: %+q}}", offender),
			"check", "-", "--own", "--config", configuration, "-o", format)
		require.Equal(t, cli.ExitFinding, got.status, got.stderr)
		return []byte(got.stdout)
	}
	assert.Contains(t, string(check("json")), "a\x7f\u009b\ufffe")
	converted, err := yaml.YAMLToJSON(check("yaml"))
	require.NoError(t, err)
	assert.JSONEq(t, string(check("json")), string(converted))
	assert.True(t, json.Valid(check("sarif")))

	const writtenOut = `echo refuses a\x7f\u009b\ufffe\x1b b: stop.`
	var junit struct {
		Body string `xml:"testsuite>testcase>failure"`
	}
	require.NoError(t, xml.Unmarshal(check("junit"), &junit))
	assert.Equal(t, writtenOut, junit.Body)
	assert.Contains(t, string(check("github")), writtenOut)
	assert.Contains(t, string(check("table")), writtenOut)
}

func TestSARIFIsUnsuccessfulOnlyWithNoInput(t *testing.T) {
	for path, successful := range map[string]bool{"testdata/check/broken.yaml": true, "testdata/check/absent.yaml": false, "-": false} {
		got := runWithInput(t, "", "check", "-o", "sarif", path)
		assert.Equal(t, cli.ExitCannotRun, got.status, path)
		assert.True(t, json.Valid([]byte(got.stdout)), path)
		assert.Contains(t, got.stdout, fmt.Sprint(`"executionSuccessful": `, successful), path)
	}
}

const tracedPod = "apiVersion: v1\nkind: Pod\nmetadata: {name: web, namespace: shop}\nspec: {containers: [{name: a, image: a}], volumes: [{name: v, hostPath: {path: /etc}}]}\n"

func TestATraceShowsHowEachGuardrailAnswered(t *testing.T) {
	const own = "check - --trace --own --config ../../examples/host-paths/guardbee.yaml"
	assertGolden(t, "check-trace", runWithInput(t, tracedPod, strings.Fields(own)...).stdout+
		runWithInput(t, tracedPod, strings.Fields(own+" --as backplane-cluster-admin")...).stdout+run(t, "test", "-v", "techpreviewnoupgrade-validation").stdout)
}

func TestADeclaredExceptionHoldsOnTheClustersThatItSelects(t *testing.T) {
	configuration := writeTemp(t, "guardbee.yaml", configurationHead+`classes: {builders: {replace: [{users: [builder]}]}}
exceptions: [{guardrail: namespace-validation, clusters: {matchLabels: {id: one}}, classes: [builders], until: 2999-01-01, reason: A migration.}]`)
	for id, want := range map[string]int{"one": cli.ExitFine, "other": cli.ExitFinding} {
		flags := []string{"--config", configuration, "--labels", "api.openshift.com/managed=true,id=" + id}
		got := runWithInput(t, "{apiVersion: v1, kind: Namespace, metadata: {name: kube-mine}}", append([]string{"check", "-", "--as", "builder"}, flags...)...)
		assert.Equal(t, want, got.status, got)
		rendered := run(t, append([]string{"render", "manifests"}, flags...)...).stdout
		assert.Equal(t, want == cli.ExitFine, strings.Contains(rendered, "name: sre-exception."), id)
		assert.Contains(t, rendered, "builders:", "the server needs the class, though no guardrail names it")
	}
}

func TestTheBinaryPrintsTheEditorsSchema(t *testing.T) {
	var schema struct{ Title string }
	require.NoError(t, json.Unmarshal([]byte(run(t, "render", "schema").stdout), &schema))
	assert.Equal(t, "guardbee.yaml", schema.Title)
}
