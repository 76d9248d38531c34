package cli_test

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/guardbee/guardbee/internal/cli"
)

const auditLog = "testdata/replay-audit.jsonl"

func TestReplay(t *testing.T) {
	exempting := writeTemp(t, "guardbee.yaml", `{apiVersion: guardbee.managed.openshift.io/v1, kind: Configuration,
		overrides: {namespace-validation: {exempt: [{serviceAccounts: ["backup:operator"]}]}}}`)
	for name, c := range map[string]struct {
		status int
		args   []string
	}{
		"replay":         {cli.ExitFinding, nil},
		"replay-json":    {cli.ExitFinding, []string{"-o", "json"}},
		"replay-tighter": {cli.ExitFinding, []string{"--baseline", exempting}},
		"replay-looser":  {cli.ExitFine, []string{"--config", exempting, "--baseline", ""}},
	} {
		got := run(t, append([]string{"replay", auditLog}, c.args...)...)
		assert.Equal(t, c.status, got.status, name)
		assert.Empty(t, got.stderr, "there is no progress bar off a terminal")
		assertGolden(t, name, got.stdout)
	}

	log, err := os.ReadFile(auditLog)
	require.NoError(t, err)
	assert.Equal(t, run(t, "replay", auditLog), runWithInput(t, string(log), "replay", "-"))
}

func TestReplayOfNothingIsNoPass(t *testing.T) {
	for want, path := range map[string]string{
		"no such file":              "missing.log",
		"is a directory":            "testdata",
		"no finished request":       writeTemp(t, "empty.log", ""),
		"no line is an audit event": writeTemp(t, "pod.yaml", "kind: Pod\n"),
	} {
		got := run(t, "replay", path)
		assert.Equal(t, cli.ExitCannotRun, got.status, want)
		assert.Contains(t, got.stderr, want)
	}
}
