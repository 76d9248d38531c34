package cli_test

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/guardbee/guardbee/internal/cli"
)

var update = flag.Bool("update", false, "rewrite the golden files")

type result struct {
	status         int
	stdout, stderr string
}

func run(t *testing.T, args ...string) result {
	t.Helper()
	return runWithInput(t, "", args...)
}

func runWithInput(t *testing.T, stdin string, args ...string) result {
	t.Helper()
	var stdout, stderr strings.Builder
	status := cli.Run(t.Context(), args, strings.NewReader(stdin), &stdout, &stderr)
	return result{status, stdout.String(), stderr.String()}
}

// assertGolden compares text with testdata/NAME.golden.
func assertGolden(t *testing.T, name, got string) {
	t.Helper()
	path := filepath.Join("testdata", name+".golden")
	if *update {
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
		require.NoError(t, os.WriteFile(path, []byte(got), 0o644))
	}
	want, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Equal(t, string(want), got, "refresh with: make generate")
}

func writeTemp(t testing.TB, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, []byte(content), 0o644))
	return path
}

func TestAMistypedCommandCannotRun(t *testing.T) {
	for _, args := range [][]string{{"rendr"}, {"render", "syncsets"}, {"version", "--nope"}, {"serve"}, {"test", "--own"}} {
		got := run(t, args...)
		assert.Equal(t, cli.ExitCannotRun, got.status, args)
		assert.Empty(t, got.stdout, args)
		assert.True(t, strings.HasPrefix(got.stderr, "guardbee: "), got.stderr)
	}
}

func TestVersionAndCompletion(t *testing.T) {
	assert.Regexp(t, `^guardbee \S+ go1\.`, run(t, "version").stdout)
	assert.Contains(t, run(t, "completion", "bash").stdout, "__start_guardbee")
	assert.Contains(t, run(t, "__complete", "render", "syncset", "--exclude", "").stdout, "pod-validation\n")
}

func TestABadRenderLeavesTheOldFileIntact(t *testing.T) {
	out := writeTemp(t, "sets.yaml", "old")
	got := run(t, "render", "syncset", "--exclude", "pod-validaton", "--out", out)
	assert.Equal(t, cli.ExitCannotRun, got.status)
	assertGolden(t, "unknown-guardrail", got.stderr)
	kept, err := os.ReadFile(out)
	require.NoError(t, err)
	assert.Equal(t, "old", string(kept))
}
