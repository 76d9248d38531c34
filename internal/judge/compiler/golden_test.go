package compiler_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"

	"github.com/guardbee/guardbee/internal/judge/compiler"
	"github.com/guardbee/guardbee/internal/judge/tree"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

var update = flag.Bool("update", false, "rewrite the golden files")

// words is small, so that a change to the built-in lists leaves the golden files alone.
var words = guardrail.Vocabulary{ManagedNamespaces: []string{"default", "kube-*"}, Classes: map[string][]guardrail.Callers{
	guardrail.ClassSRE:       {{Groups: []string{"sre"}}},
	guardrail.ClassOperators: {{Groups: []string{"operators"}}},
	guardrail.ClassPlatform:  {{Classes: []string{guardrail.ClassOperators}, Users: []string{"node-*"}}},
	guardrail.ClassCleanup:   {{Users: []string{"collector"}}},
	guardrail.ClassAnonymous: {{Users: []string{"anonymous"}}},
}}

func TestTheCELThatIsWrittenForAGroup(t *testing.T) {
	paths, err := filepath.Glob("testdata/*.yaml")
	require.NoError(t, err)
	var group, templates compiler.Group
	for _, path := range paths {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		var g guardrail.Guardrail
		require.NoError(t, yaml.Unmarshal(text, &g))
		logic := compiler.Compile(g.WithDefaults(), words)
		require.Empty(t, logic.Problems)
		group, templates = append(group, logic), append(templates, logic.ForTemplates()...)
	}

	for golden, group := range map[string]compiler.Group{"testdata/group.golden": group, "testdata/templates.golden": templates} {
		var out strings.Builder
		section := func(title string, text any) { fmt.Fprintf(&out, "## %s\n%s\n\n", title, text) }
		policy := group.SharedPolicy(tree.Name("EXCEPTED"))
		section("A webhook's condition", group.MightRefuse())
		section("The policy's condition", policy.Condition)
		for _, v := range policy.Variables {
			section("variables."+v.Name, v.Expression)
		}
		for _, r := range policy.Refusals {
			section("The message if "+r.When, r.Message)
		}
		if *update {
			require.NoError(t, os.WriteFile(golden, []byte(out.String()), 0o644))
		}
		want, err := os.ReadFile(golden)
		require.NoError(t, err)
		assert.Equal(t, string(want), out.String(), "refresh with: go test ./internal/judge/compiler -update")
		for line := range strings.Lines(out.String()) {
			assert.Less(t, len(line), 180, line)
			assert.NotContains(t, line, " \n", "YAML has no block scalar for a line that ends in a space")
		}
	}
}
