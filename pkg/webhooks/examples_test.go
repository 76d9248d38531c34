package webhooks_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/judge/compiler"
	"github.com/guardbee/guardbee/internal/judge/offline"
	"github.com/guardbee/guardbee/internal/judge/tree"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

func builtIn(t testing.TB) *config.Fleet {
	t.Helper()
	fleet, err := config.Load("")
	require.NoError(t, err)
	return fleet
}

func TestCELCompilesOnTheOldestAPIServers(t *testing.T) {
	fleet := builtIn(t)
	require.NotEmpty(t, fleet.Guardrails)
	for _, g := range fleet.Guardrails {
		assert.Empty(t, g.Lint(tree.OldestWithPolicies), g.Name)
		assert.NoError(t, g.Warm())
		assert.NoError(t, tree.CheckCondition(tree.OldestWithConditions, compiler.Group{g.Logic()}.MightRefuse().String()), g.Name)
		assert.Equal(t, g.Kind == guardrail.Validating, g.Logic().NotNative() == "", "%s: every validating guardrail is native", g.Name)
	}
	assert.Empty(t, fleet.Protection().Lint(tree.OldestWithPolicies))
}

func TestAMutationWithExemptionsCompilesOnTheOldestAPIServers(t *testing.T) {
	fleet, err := config.Parse("guardbee.yaml", []byte(`{apiVersion: guardbee.managed.openshift.io/v1, kind: Configuration,
  overrides: {service-mutation: {exempt: [{users: [bob], groups: [ops], names: [web], namespaces: [shop]}]}}}`))
	require.NoError(t, err)
	i := slices.IndexFunc(fleet.Guardrails, func(g *config.Guardrail) bool { return g.Name == "service-mutation" })
	condition := compiler.Group{fleet.Guardrails[i].Logic()}.MightRefuse().String()
	assert.Contains(t, condition, "'web'")
	assert.NoError(t, tree.CheckCondition(tree.OldestWithConditions, condition))
}

func TestEveryGuardrailHasBothKindsOfExampleAndMeetsThem(t *testing.T) {
	for _, g := range builtIn(t).Guardrails {
		t.Run(g.Name, func(t *testing.T) {
			assert.NotEmpty(t, g.Description)
			acted := map[bool]bool{}
			for _, example := range g.Examples {
				acted[example.Expect == guardrail.Refused || example.Result != ""] = true
				scenario, err := offline.NewScenario(g.Program, example)
				require.NoError(t, err, example.Name)
				verdict, err := scenario.Run(t.Context(), g.Program)
				assert.NoError(t, err, example.Name)
				t.Log(verdict.Messages)
			}
			assert.Len(t, acted, 2, "needs an example that it refuses or patches, and one that it leaves alone")
		})
	}
}
