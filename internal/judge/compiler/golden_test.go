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

func TestTheCELThatIsWritten(t *testing.T) {
	paths, err := filepath.Glob("testdata/*.yaml")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		var g guardrail.Guardrail
		require.NoError(t, yaml.Unmarshal(text, &g))
		logic := compiler.Compile(g.WithDefaults(), words)
		require.Empty(t, logic.Problems)

		var out strings.Builder
		var variables compiler.Variables
		decision := logic.Decide(variables.Define, compiler.Given{Matched: true})
		group := compiler.Group{logic}
		wouldRefuse, err := group.WouldRefuse()
		require.NoError(t, err)
		needsServer, err := group.NeedsServer(false)
		require.NoError(t, err)
		fmt.Fprintf(&out, "might refuse: %s\n\nwould refuse: %s\n\nneeds the server: %s\n\n", group.MightRefuse(), wouldRefuse, needsServer)
		for _, v := range variables.List {
			fmt.Fprintf(&out, "%s: %s\n", v.Name, v.Expression)
		}
		for _, r := range decision.Refusals {
			fmt.Fprintf(&out, "\nrefuse if: %s\nwith: %s\n", r.When, r.Message)
		}

		golden := strings.TrimSuffix(path, "yaml") + "golden"
		if *update {
			require.NoError(t, os.WriteFile(golden, []byte(out.String()), 0o644))
		}
		want, err := os.ReadFile(golden)
		require.NoError(t, err)
		assert.Equal(t, string(want), out.String(), "refresh with: go test ./internal/judge/compiler -update")
	}
}
