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
