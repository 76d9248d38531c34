package kyvernocel

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/yaml"

	"github.com/guardbee/guardbee/internal/judge/apischema"
	"github.com/guardbee/guardbee/internal/judge/tree"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

var builtIn *apischema.Catalog

func onPods(operation guardrail.Operation) Request {
	return Request{Operation: operation, Applies: tree.True, Types: []*apischema.Type{builtIn.Find(schema.GroupVersionKind{Version: "v1", Kind: "Pod"}).Type}}
}

// translates requires an error, or CEL that parses.
func translates(t *testing.T, gate Gate, validation Validation) {
	for _, request := range []Request{onPods(guardrail.Update), onPods(guardrail.Delete), {Operation: guardrail.Create, Applies: tree.True}} {
		_, _, _ = Mutations(gate, Mutation{PatchStrategicMerge: validation.Pattern, ForEach: []MutationOfEach{{List: "request.object.spec.containers",
			Mutation: Mutation{PatchStrategicMerge: validation.Pattern, PatchesJSON6902: fmt.Sprint(validation.Pattern)}}}}, request)
		checks, _, err := Checks(gate, validation, request)
		for _, check := range checks {
			if err == nil && check.Rule() != "" {
				_, err := tree.Parse(string(check.Rule()))
				require.NoError(t, err, check.Rule())
			}
		}
	}
}

func FuzzConditions(f *testing.F) {
	for i, key := range []string{"{{ request.object.spec.[containers, initContainers][].ports[?hostPort > `1`].name || '' }}", "a{{ keys(request.object.spec)[0] }}",
		"{{ contains(to_array(request.object.a[].b[]), '{{ request.name }}') && !(request.oldObject.*.a | length(@)) }}", "{{ join(',', sort(values(request.object.metadata.labels))) }}",
		"{{ split(to_string(request.object.spec.priority || `1`), '/') | [1] }}", "{{ pattern_match('a*', request.object.a) == regex_match('a', serviceAccountName) }}"} {
		f.Add(key, []string{"1h", "1-5", `["a"]`, "{{ request.object.spec.containers[].args }}"}[i%4], uint8(i))
	}
	operators := []string{"Equals", "NotEquals", "AnyIn", "AllNotIn", "GreaterThan", "In"}
	f.Fuzz(func(t *testing.T, key, value string, operator uint8) {
		condition := map[string]any{"key": key, "value": value, "operator": operators[int(operator)%len(operators)]}
		translates(t, Gate{Preconditions: []any{condition}}, Validation{Pattern: map[string]any{"spec": map[string]any{"hostname": key, "priority": value}}})
		translates(t, Gate{}, Validation{ForEach: []ValidationOfEach{{List: strings.Trim(key, "{}"), Validation: Validation{Pattern: map[string]any{"a": value}}}}})
		Message(key, Gate{}, onPods(guardrail.Create))
	})
}

func FuzzPatterns(f *testing.F) {
	f.Add(`{spec: {containers: [{(image): "a* | !b", <(tty): true, X(env): null, args: [1]}], ^(volumes): [{name: "?*"}], =(priority): "1!-5 & >=1Gi"}}`)
	f.Add(`{metadata: {labels: {"a*": "<1h", +(b): "{{ request.namespace }}"}}, spec: {containers: [{name: a, env: [{name: b}]}], hostname: null}}`)
	f.Add(`{spec: {containers: [{(name): "{{element.name}}", +(tty): true}], imagePullSecrets: [{name: a}], volumes: [{<(emptyDir): {}}]}}`)
	f.Add(`"[{op: add, path: '/spec/containers/{{elementIndex}}/env/-', value: {name: '{{element.name}}'}}]"`)
	f.Fuzz(func(t *testing.T, written string) {
		var pattern any
		if yaml.Unmarshal([]byte(written), &pattern) == nil {
			translates(t, Gate{}, Validation{AnyPattern: []any{pattern, pattern}})
			translates(t, Gate{}, Validation{Pattern: pattern})
		}
	})
}

func TestVariablesThatDoubleAreRefusedQuickly(t *testing.T) {
	written := "[{name: v0, variable: {jmesPath: request.name}}"
	for i := range 60 {
		written += fmt.Sprintf(", {name: v%d, variable: {value: '{{v%d}}{{v%[2]d}}'}}", i+1, i)
	}
	gate := Gate{Preconditions: []any{map[string]any{"key": "{{v60}}", "operator": "Equals", "value": "a"}}}
	require.NoError(t, yaml.Unmarshal([]byte(written+"]"), &gate.Context))
	_, _, err := Checks(gate, Validation{}, onPods(guardrail.Create))
	require.ErrorContains(t, err, "too long")
}
