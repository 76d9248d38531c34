package reference_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/judge/offline"
	"github.com/guardbee/guardbee/internal/render/reference"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

const head = "apiVersion: guardbee.managed.openshift.io/v1\nkind: Configuration\n"

func TestARenamedDefinitionLoadsAndGivesTheSameVerdicts(t *testing.T) {
	builtIn, err := config.Load("")
	require.NoError(t, err)
	folder := t.TempDir()
	copies := 0
	for _, g := range builtIn.Guardrails {
		text, err := reference.Definition(g)
		require.NoError(t, err)
		if g.Coded.Patch != nil {
			assert.Contains(t, string(text), "written in Go")
			continue
		}
		assert.NotRegexp(t, `\t|\\[tn]`, string(text))
		copies++
		renamed := strings.Replace(string(text), "\nname: ", "\nname: my-", 1)
		require.NoError(t, os.WriteFile(filepath.Join(folder, g.Name+".yaml"), []byte(renamed), 0o644))
	}
	fleet, err := config.Parse(filepath.Join(folder, "guardbee.yaml"), []byte(head+"guardrailFiles: ['*.yaml']\noverrides: {service-mutation: {enabled: false}}"))
	require.NoError(t, err)
	require.Len(t, fleet.Guardrails, len(builtIn.Guardrails)+copies)

	for _, duplicate := range fleet.Guardrails {
		if duplicate.BuiltIn {
			continue
		}
		original, err := fleet.Guardrail(strings.TrimPrefix(duplicate.Name, "my-"))
		require.NoError(t, err)
		require.Len(t, duplicate.Examples, len(original.Examples))
		for i, example := range original.Examples {
			got := offline.Try(t.Context(), duplicate.Program, duplicate.Examples[i])
			got.Verdict = strings.ReplaceAll(got.Verdict, duplicate.Name, original.Name)
			assert.Equal(t, offline.Try(t.Context(), original.Program, example), got)
		}
		assert.Equal(t, authored(t, original), authored(t, duplicate))
	}
}

func authored(t *testing.T, g *config.Guardrail) map[string]string {
	t.Helper()
	expressions := map[string]string{}
	for _, a := range g.Logic().Authored {
		expressions[a.Field.String()] = a.Tree.String()
	}
	return expressions
}

func TestAFleetsTextStaysText(t *testing.T) {
	text := strconv.Quote("# <b>x</b> | [a](https://example.com) *b* `c` &amp; {{ d }} \x1b[2J\u202e\n\n## heading")
	fleet, err := config.Parse("f", []byte(head+`guardrails:
- name: mine
  description: `+text+`
  match: {rules: [{apiGroups: [example.com], resources: [things]}]}
  exempt: [{users: ["a`+"`"+`<i>"], reason: `+text+`}]
  checks: [{message: "<script>"}]
  examples: [{name: `+text+`, expect: refused, object: {apiVersion: example.com/v1, kind: Thing, metadata: {name: "<u>"}}}]`))
	require.NoError(t, err)
	g, err := fleet.Guardrail("mine")
	require.NoError(t, err)
	page := reference.Markdown(t.Context(), fleet)
	assert.Contains(t, page, "\n\\# \\<b\\>x\\</b\\> \\| \\[a\\](https:/\\/example.com) \\*b\\* \\`c\\` \\&amp; \\{\\{ d \\}\\} ")
	assert.Contains(t, page, "`` a`<i> ``")
	assert.Empty(t, regexp.MustCompile(`[^\\]<(b|u|script)`).FindString(page))
	for _, out := range []string{page, reference.Explain(t.Context(), fleet, g)} {
		assert.NotRegexp(t, "\x1b|\u202e|\n## heading", out)
	}
}

func TestListSaysWhyAGuardrailIsNotNative(t *testing.T) {
	fleet, err := config.Parse("f", []byte(head+`native: {onlyWhere: {matchLabels: {native: only}}}
overrides:
  scc-validation: {exempt: [{clusterRoles: [cluster-admin]}]}
  pod-validation: {exempt: [{users: [a], until: 2030-01-01}]}`))
	require.NoError(t, err)
	forms := func(cluster labels.Set) map[string]string {
		found := map[string]string{}
		for _, summary := range reference.List(fleet, fleet.Guardrails, cluster) {
			found[summary.Name] = summary.Form + ": " + summary.NotNative
		}
		return found
	}
	assert.Subset(t, forms(labels.Set{"native": "only", guardrail.VersionLabel: "4.19"}), map[string]string{
		"scc-validation":       "webhook: a role exemption needs the cluster's bindings",
		"pod-validation":       "native: ",
		"namespace-validation": "native+webhook: an aggregated API server serves projects.project.openshift.io, projectrequests.project.openshift.io",
		"node-validation-osd":  "native: ",
	})
	assert.Equal(t, "native+webhook: ", forms(nil)["node-validation-osd"])
	assert.Equal(t, "webhook: policies need 4.17 or later", forms(labels.Set{guardrail.VersionLabel: "4.16"})["node-validation-osd"])
}
