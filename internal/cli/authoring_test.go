package cli_test

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/guardbee/guardbee/internal/cli"
)

const configurationHead = "apiVersion: guardbee.managed.openshift.io/v1\nkind: Configuration\n"

func readText(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(text)
}

// fencedBlocks gives each block of a page as its full text, its language and its content.
func fencedBlocks(t *testing.T, page string) [][]string {
	t.Helper()
	blocks := regexp.MustCompile("(?s)```(\\w+)\n(.*?)```").FindAllStringSubmatch(readText(t, "../../docs/"+page), -1)
	require.NotEmpty(t, blocks)
	return blocks
}

// followPage saves a page's files in a new working folder, and holds its commands to the output that it shows.
func followPage(t *testing.T, page string) {
	t.Helper()
	blocks := fencedBlocks(t, page)
	t.Chdir(t.TempDir())
	for _, block := range blocks {
		first, rest, _ := strings.Cut(block[2], "\n")
		if block[1] == "yaml" {
			require.NoError(t, os.WriteFile(strings.TrimPrefix(first, "# "), []byte(block[2]), 0o644))
			continue
		}
		got := run(t, strings.Fields(strings.TrimPrefix(first, "$ guardbee "))...)
		assert.Equal(t, rest, got.stdout+got.stderr, first)
	}
}

func TestTheFiveMinutePageDoesWhatItSays(t *testing.T) {
	followPage(t, "writing-guardrails.md")
	assert.Contains(t, readText(t, "selectorsyncset.yaml"), "no-latest deny ")
}

func TestTheConfigurationsInTheDocsRender(t *testing.T) {
	for _, block := range append(fencedBlocks(t, "configuration.md"), fencedBlocks(t, "from-mcvw.md")...) {
		got := run(t, "render", "syncset", "--config", writeTemp(t, "guardbee.yaml", configurationHead+block[2]))
		assert.Equal(t, cli.ExitFine, got.status, got.stderr)
	}
}

func TestTheShippedExamplesPassTheirOwnTests(t *testing.T) {
	for _, name := range []string{"host-paths", "singleton-config", "namespace-owner"} {
		got := run(t, "test", "--require-examples", "--config", filepath.Join("../../examples", name, "guardbee.yaml"))
		assert.Equal(t, cli.ExitFine, got.status, got.stdout+got.stderr)
		assert.Contains(t, got.stdout, "ok        "+name)
	}
}

func TestTheCheckedInReferenceIsCurrent(t *testing.T) {
	assert.Equal(t, readText(t, "../../docs/guardrails.md"), run(t, "render", "docs").stdout, "run make docs")
	assert.Equal(t, readText(t, "../../docs/webhooks.json"), run(t, "render", "docs", "-o", "json").stdout, "run make docs")

	var entries []map[string]json.RawMessage
	require.NoError(t, json.Unmarshal([]byte(run(t, "render", "docs", "-o", "json").stdout), &entries))
	keys := map[string]int{}
	for _, entry := range entries {
		for key := range entry {
			keys[key]++
		}
	}
	for _, key := range []string{"webhookName", "rules", "documentString"} {
		assert.Equal(t, len(entries), keys[key], key)
	}
	assert.ElementsMatch(t, []string{"webhookName", "rules", "documentString", "webhookObjectSelector"}, slices.Collect(maps.Keys(keys)))
}

func TestAuthoringCommands(t *testing.T) {
	const (
		shop     = " testdata/check/shop.yaml"
		mistaken = " --config testdata/check/mistaken.yaml"
	)
	for name, c := range map[string]struct {
		line   string
		status int
	}{
		"list":             {"list --config ../../examples/namespace-owner/guardbee.yaml", cli.ExitFine},
		"explain":          {"explain namespace-validation", cli.ExitFine},
		"explain-yaml":     {"explain pod-validation -o yaml", cli.ExitFine},
		"explain-mutation": {"explain service-mutation -o json", cli.ExitFine},
		"check":            {"check" + shop, cli.ExitFinding},
		"check-verbose":    {"check -v" + shop, cli.ExitFinding},
		"check-json":       {"check -o json -n shop --as-group cluster-admins" + shop, cli.ExitFine},
		"check-delete":     {"check --operation delete --as system:admin --labels api.openshift.com/managed=true" + shop, cli.ExitFine},
		"check-missing":    {"check nowhere.yaml" + shop, cli.ExitCannotRun},
		"test":             {"test --own -v" + mistaken, cli.ExitFinding},
		"test-junit":       {"test --own -o junit" + mistaken, cli.ExitFinding},
		"test-untested":    {"test untried --require-examples" + mistaken, cli.ExitFinding},
	} {
		got := run(t, strings.Fields(c.line)...)
		assert.Equal(t, c.status, got.status, c.line)
		assertGolden(t, name, got.stdout+got.stderr)
	}
}

func TestTestWritesJUnitBesideItsReport(t *testing.T) {
	path := filepath.Join(t.TempDir(), "report.xml")
	assert.Contains(t, run(t, "test", "--junit", path).stdout, " 0 failed")
	assert.Equal(t, run(t, "test", "-o", "junit").stdout, readText(t, path))
}
