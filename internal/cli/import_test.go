package cli_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/guardbee/guardbee/internal/cli"
)

const twoPolicies = `
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: few-keys}
spec:
  paramKind: {apiVersion: v1, kind: ConfigMap}
  matchConstraints:
    resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [configmaps]}]
  matchConditions: [{name: has-data, expression: has(object.data)}]
  validations:
    - expression: size(object.data) <= int(params.data.keys)
      message: "it has too many keys: split it."
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: few-keys}
spec: {policyName: few-keys, validationActions: [Deny], paramRef: {name: limits, namespace: ops}}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: limits, namespace: ops}
data: {keys: "10"}
---
apiVersion: policies.kyverno.io/v1
kind: ValidatingPolicy
metadata: {name: short-names}
spec:
  validationActions: [Warn]
  matchConstraints:
    resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [services]}]
  validations: [{expression: size(object.metadata.name) < 20, message: choose a shorter name.}]
`

func TestImportWritesTheRestOfWhatItCannotCarryOver(t *testing.T) {
	got := runWithInput(t, twoPolicies+"---\n{apiVersion: policies.kyverno.io/v1, kind: GeneratingPolicy, metadata: {name: add-quota}}", "import", "-")
	assert.Equal(t, cli.ExitFinding, got.status)
	assertGolden(t, "import", got.stdout+"\n"+got.stderr)

	config := writeTemp(t, "guardbee.yaml", "apiVersion: guardbee.managed.openshift.io/v1\nkind: Configuration\nguardrailFiles: ["+writeTemp(t, "all.yaml", got.stdout)+"]")
	assert.Contains(t, run(t, "test", "--own", "--config", config).stdout, "2 without examples")
}

func TestImportChangesNoFile(t *testing.T) {
	folder, windows := t.TempDir(), "\uFEFF"+strings.ReplaceAll(twoPolicies, "\n", "\r\n")
	for _, text := range []string{twoPolicies, windows} {
		got := run(t, "import", "--out", folder, writeTemp(t, "policies.yaml", text))
		require.Equal(t, cli.ExitFine, got.status, got.stderr)
	}
	edited := filepath.Join(folder, "short-names.yaml")
	require.NoError(t, os.WriteFile(edited, []byte("edited"), 0o644))
	require.NoError(t, os.Remove(filepath.Join(folder, "few-keys.yaml")))

	got := run(t, "import", "--out", folder, writeTemp(t, "policies.yaml", twoPolicies))
	assert.Equal(t, cli.ExitCannotRun, got.status)
	assert.Contains(t, got.stderr, "it has another short-names.yaml")
	assert.NoFileExists(t, filepath.Join(folder, "few-keys.yaml"))
	kept, err := os.ReadFile(edited)
	require.NoError(t, err)
	assert.Equal(t, "edited", string(kept))
}

func TestImportOfNoPolicyCannotRun(t *testing.T) {
	for _, path := range []string{t.TempDir(), filepath.Join(t.TempDir(), "gone.yaml"), writeTemp(t, "broken.yaml", "a: [")} {
		got := run(t, "import", path)
		assert.Equal(t, cli.ExitCannotRun, got.status)
		assert.Contains(t, got.stderr, path)
		assert.Empty(t, got.stdout)
	}
}

func TestTheImportPageDoesWhatItSays(t *testing.T) {
	followPage(t, "from-gatekeeper-kyverno.md")
	assert.Contains(t, readText(t, "guardrails/no-node-ports.yaml"), "mode: warn")
}
