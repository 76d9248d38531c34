package config_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/judge/offline"
)

// tryExamples gives "NAME: FAILURE" for each example of a guardrail that lies in a folder of its own.
func tryExamples(t *testing.T, examples ...string) ([]string, error) {
	t.Helper()
	const head = "apiVersion: v1\nkind: ConfigMap\n"
	folder := t.TempDir()
	require.NoError(t, os.Mkdir(filepath.Join(folder, "rules"), 0o755))
	for name, text := range map[string]string{
		"guardbee.yaml":   "apiVersion: guardbee.managed.openshift.io/v1\nkind: Configuration\nguardrailFiles: [rules/keys.yaml]",
		"rules/five.yaml": "\uFEFF" + strings.ReplaceAll(head+"metadata: {name: five}\ndata: {a: a, b: b, c: c, d: d, e: e}\n", "\n", "\r\n"),
		"rules/two.yaml":  head + "metadata: {name: one}\ndata: {a: a}\n---\n---\n" + head + "metadata: {name: none}\n",
		"rules/none.yaml": "# nothing\n",
		"rules/keys.yaml": `name: keys
mode: warn
match: {rules: [{apiGroups: [""], resources: [configmaps]}]}
checks:
  - {offenders: "object.?data.orValue({}).map(k, k)", message: use no keys.}
  - {offenders: "has(object.data) && object.data.missing == '' ? ['x'] : []", message: this check fails on what the first refuses.}
examples:
  - ` + strings.Join(examples, "\n  - "),
	} {
		require.NoError(t, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o644))
	}
	fleet, err := config.Load(filepath.Join(folder, "guardbee.yaml"))
	if err != nil {
		return nil, err
	}
	g, err := fleet.Guardrail("keys")
	require.NoError(t, err)
	var results []string
	for _, example := range g.Examples {
		results = append(results, example.Name+": "+offline.Try(t.Context(), g.Program, example).Failure)
	}
	return results, nil
}

func TestExamplesComeFromFilesAndAssertWhatIsFound(t *testing.T) {
	results, err := tryExamples(t,
		"{name: all, objectFile: five.yaml, expect: refused, offenders: [e, d, c, b, a], message: 'and 2 more:  use no keys'}",
		"{name: new, oldObjectFile: five.yaml, patch: {data: {f: f}}, expect: refused, offenders: [f]}",
		"{name: same, oldObjectFile: five.yaml, objectFile: five.yaml, expect: admitted}",
		"{name: too few, objectFile: five.yaml, expect: refused, offenders: [a, b, c]}",
		"{name: other text, oldObjectFile: five.yaml, patch: {data: {f: f}}, expect: refused, message: use keys}",
		"{name: each, objectFile: two.yaml, expect: refused}")
	require.NoError(t, err)
	assert.Equal(t, []string{"all: ", "new: ", "same: ",
		`too few: expected the offenders ["a" "b" "c"], but found ["a" "b" "c" "d" "e"]`,
		`other text: expected the denial to contain "use keys", but keys would refuse f: use no keys.`,
		"each, ConfigMap one: ",
		"each, ConfigMap none: expected it to be refused, but CREATE of configmaps was admitted: no check refuses it"}, results)
}

func TestMistakesInExamples(t *testing.T) {
	for example, want := range map[string]string{
		"objectFile: gone.yaml":                          "no such file",
		"objectFile: .":                                  "is not a file",
		"objectFile: none.yaml":                          "holds no object",
		"objectFile: keys.yaml":                          "not a Kubernetes object",
		"objectFile: two.yaml, oldObjectFile: five.yaml": "holds 2 objects",
		"objectFile: five.yaml, object: {kind: Pod}":     "goes in place of object",
		"objectFile: five.yaml, offenders: [a]":          "goes with expect: refused",
	} {
		_, err := tryExamples(t, "{name: a, expect: admitted, "+example+"}")
		assert.ErrorContains(t, err, want)
		assert.ErrorContains(t, err, "keys.yaml:8: examples[0].")
	}
}
