package config_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/judge/offline"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

func withWidgets(keys, rest string) (*config.Fleet, error) {
	return config.Parse("f", fmt.Appendf(nil, "apiVersion: %s\nkind: %s\nguardrails:\n- name: widgets\n  match: {rules: [{apiGroups: [example.com], resources: [widgets]}]}\n  %s\n%s",
		config.APIVersion, config.Kind, strings.ReplaceAll(keys, "\n", "\n  "), rest))
}

// refusal is the message for a widget's spec, or "" if it is admitted. With no stored spec, it is created.
func refusal(t *testing.T, fleet *config.Fleet, stored, submitted string) string {
	t.Helper()
	g, err := fleet.Guardrail("widgets")
	require.NoError(t, err)
	const widget = "{apiVersion: example.com/v1, kind: Widget, metadata: {name: w, namespace: shop}, spec: %s}"
	example := guardrail.Example{Object: guardrail.Manifest(fmt.Sprintf(widget, submitted))}
	if stored != "" {
		example.OldObject = guardrail.Manifest(fmt.Sprintf(widget, stored))
	}
	scenario, err := offline.NewScenario(g.Program, example)
	require.NoError(t, err)
	verdict, err := scenario.Run(t.Context(), g.Program)
	require.NoError(t, err)
	return verdict.Refusal
}

func TestTheRatchetFollowsVariables(t *testing.T) {
	fleet, err := withWidgets("variables: [{name: bad, expression: variables.spec.bad}]\nchecks: [{offenders: variables.bad, message: m}]",
		"variables: [{name: spec, expression: object.spec}]")
	require.NoError(t, err)
	assert.Equal(t, "widgets refuses b: m", refusal(t, fleet, "{bad: [a]}", "{bad: [a, b]}"))
	assert.Empty(t, refusal(t, fleet, "{bad: [a]}", "{bad: [a], more: 1}"))
	assert.Empty(t, refusal(t, fleet, "{}", "{more: 1}"), "the rule would fail, but nothing that it reads has changed")
}

func TestALoopVariableCannotCaptureWhatAVariableReads(t *testing.T) {
	fleet, err := withWidgets(`variables: [{name: size, expression: object.spec.size}]
checks: [{changes: "['x'].map(object, ['y'].map(params, object + params + string(oldVariables.size) + string(variables.size))[0])", message: m}]`, "")
	require.NoError(t, err)
	assert.Equal(t, "widgets refuses xy12: m", refusal(t, fleet, "{size: 1}", "{size: 2}"))
}

func TestAFleetAndARingOverrideParamsAndTheServerGetsThem(t *testing.T) {
	fleet, err := withWidgets(`params: {most: 1, share: 1.0, notes: {day: 2030-01-31, mixed: [1, "' + '"]}}
checks: [{offenders: "double(object.spec.size) * params.share > params.most ? [params.notes.day + params.notes.mixed[1] + params.unit] : []", message: m}]`,
		`params: {unit: kg}
overrides: {widgets: {params: {most: 2, share: 2.0}}}
rings: [{name: canary, selector: {matchLabels: {a: b}}, overrides: {widgets: {params: {most: 4}}}}, {name: rest}]`)
	require.NoError(t, err)
	for i, largest := range []int{2, 1} {
		delivered, err := fleet.InRing(fleet.Rings[i]).Delivered()
		require.NoError(t, err)
		served, err := config.Parse("delivered", delivered)
		require.NoError(t, err)
		assert.Empty(t, refusal(t, served, "", fmt.Sprintf("{size: %d}", largest)))
		assert.Equal(t, "widgets refuses 2030-01-31' + 'kg: m", refusal(t, served, "", fmt.Sprintf("{size: %d}", largest+1)))
	}
}

func TestMistakesInVariablesAndParamsAreNamed(t *testing.T) {
	const check = "\nchecks: [{offenders: variables.a, message: m}]"
	doubling := "variables:\n- {name: v0, expression: object.bad}"
	for i := range 60 {
		doubling += fmt.Sprintf("\n- {name: v%d, expression: variables.v%d + variables.v%[2]d}", i+1, i)
	}
	for _, c := range []struct{ keys, rest, want string }{
		{"variables: [{name: b, expression: '[]'}]" + check, "", `f:7: guardrails[0].checks[0].offenders: Invalid value: does not compile: there is no variable "a"; there are name, b`},
		{"variables: [{name: a, expression: variables.b}, {name: b, expression: variables.a}]" + check, "", "the variable a depends on itself"},
		{"variables: [{name: a, expression: nope(1)}]" + check, "", "f:6: guardrails[0].variables[0].expression: Invalid value: does not compile: undeclared reference to 'nope' (line 1, column 5"},
		{"variables: [{name: a, expression: oldObject.bad}]" + check, "", "may not read oldObject"},
		{"variables: [{name: a, expression: \"variables['b']\"}]" + check, "", "write variables.NAME"},
		{"variables: [{name: name, expression: '1'}]" + check, "", "variables.name is the object's name"},
		{doubling + "\n- {name: a, expression: variables.v60}" + check, "", "with its variables and parameters filled in"},
		{"params: {a: }" + check, "", "params[a]: Required value"},
		{"params: {a: [x]}\nchecks: [{offenders: params.a, message: m}]", "overrides: {widgets: {params: {b: [y]}}}", `f:8: overrides[widgets].params[b]: Unsupported value: "b"`},
		{"params: {a: [x]}\nchecks: [{offenders: params.a, message: m}]", "overrides: {widgets: {params: {a: y}}}", "is text, but the value that it replaces is a list"},
		{"params: {a: [x]}\nchecks: [{offenders: params.a, message: m}]", "rings: [{name: r, overrides: {widgets: {params: {a: [1]}}}}]", "f:8: rings[0].overrides[widgets].params: Forbidden: with these, checks[0].offenders must be a list of strings"},
	} {
		_, err := withWidgets(c.keys, c.rest)
		assert.ErrorContains(t, err, c.want)
	}
}
