package compiler_test

import (
	"context"
	"testing"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/util/version"
	"k8s.io/apiserver/pkg/authentication/user"
	"k8s.io/apiserver/pkg/authorization/authorizer"
	"k8s.io/apiserver/pkg/cel/environment"
	"k8s.io/apiserver/pkg/cel/library"

	"github.com/guardbee/guardbee/internal/judge/compiler"
)

// Kubernetes' own environment stops an expression at the API server's cost limit. A group's exception makes the most checks.
func TestTheMarkerFitsTheCostLimitAndDistrustsAnAuthorizerThatAllowsEverything(t *testing.T) {
	env, err := environment.MustBaseEnvSet(version.MajorMinor(1, 29)).NewExpressionsEnv().Extend(
		cel.Variable("authorizer", library.AuthorizerType), cel.Variable("request", cel.DynType), cel.Variable("variables", cel.DynType))
	require.NoError(t, err)
	marker := compiler.Marker{Namespace: "guardbee", Account: "server", RolePrefix: "sre-exception."}
	for _, allowsEverything := range []bool{false, true} {
		rbac := authorizer.AuthorizerFunc(func(_ context.Context, asked authorizer.Attributes) (authorizer.Decision, string, error) {
			if allowsEverything || asked.GetVerb() == compiler.AnyGuardrail || asked.GetVerb() == "widgets" && asked.GetPath() == compiler.GroupsPath {
				return authorizer.DecisionAllow, "", nil
			}
			return authorizer.DecisionNoOpinion, "", nil
		})
		variables := map[string]ref.Val{}
		evaluate := func(expression string) ref.Val {
			checked, issues := env.Compile(expression)
			require.NoError(t, issues.Err())
			program, err := env.Program(checked, cel.CostTracking(&library.CostEstimator{}))
			require.NoError(t, err)
			value, _, err := program.Eval(map[string]any{"variables": variables, "authorizer": library.NewAuthorizerVal(&user.DefaultInfo{Name: "ann"}, rbac),
				"request": map[string]any{"userInfo": map[string]string{"username": "ann"}}})
			require.NoError(t, err)
			return value
		}
		for _, variable := range marker.Variables() {
			variables[variable.Name] = evaluate(variable.Expression)
		}
		assert.Equal(t, types.Bool(!allowsEverything), evaluate(compiler.Excepted("widgets")))
		assert.Equal(t, types.False, evaluate(compiler.Excepted("gadgets")))
		assert.Equal(t, types.False, evaluate(marker.Grants("gadgets").String()))
	}
}
