package kyvernocel

import (
	"encoding/json"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/kyverno/go-jmespath"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"

	"github.com/guardbee/guardbee/internal/judge/tree"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// grammar has the forms of lists (L), texts (T), and tests of the pod (B) and of a container (C).
var grammar = map[byte][]string{
	'L': {"§spec.containers[].args[]", "§spec.initContainers[].name", "§spec.[initContainers, containers][].image", "§spec.containers[?%C].name", "§spec.initContainers[?%C].args[]",
		"§metadata.labels.keys(@)", "keys(§metadata.labels)", "§metadata.labels.*", "§metadata.finalizers", "(%L || `[]`)", "(%L || '')", "(%L || %L)", "(%L | [?@ != 'a'])", "(%L)[]",
		"(%L)[].starts_with(@, 'a')", "to_array(%L)", "[%T, %T]", "§spec.[hostname, subdomain]", "§spec.containers[0].args", "§spec.containers[].env[].value", "§spec.containers[*].args"},
	'T': {"§spec.hostname", "§metadata.labels.a", "§spec.containers[1].image", "§spec.initContainers[0].name", "'a'", "(%T || '')", "(%T || 'b')", "(%T && %T)", "(%T | @)",
		"join('-', §spec.containers[].name)", "to_string(length(%L))", "(§spec.containers[?%C].name | [0])"},
	'B': {"(§spec.hostname == 'a')", "contains(%L, %T)", "contains(%T, 'a')", "(length(%L) > `1`)", "(length(%T) == `1`)", "(%T == %T)", "(%T != 'a')", "!(%L)", "!(%T)", "(%B && %B)", "(%B || %B)", "!(%B)", "ends_with(%T, %T)"},
	'C': {"tty", "!tty", "args", "image == 'a'", "image != name", "contains(args, 'a')", "args.contains(@, 'b')", "env[?value == 'a']", "(%C && %C)", "(%C || %C)"},
}

func expand(random *rand.Rand, symbol byte, depth int) string {
	form := grammar[symbol][random.IntN(len(grammar[symbol]))]
	if depth > 2 && strings.Contains(form, "%") {
		return expand(random, symbol, depth)
	}
	parts := strings.Split(strings.ReplaceAll(form, "§", "request.object."), "%")
	for i, part := range parts[1:] {
		parts[i+1] = expand(random, part[0], depth+1) + part[1:]
	}
	return strings.Join(parts, "")
}

func TestAQueryGivesWhatKyvernosInterpreterDoes(t *testing.T) {
	var pods []map[string]any
	require.NoError(t, yaml.Unmarshal([]byte(`
- {metadata: {}, spec: {containers: [{name: a}]}}
- {metadata: {labels: {a: ""}, finalizers: [a]}, spec: {hostname: a, containers: [{name: a, image: a, args: [a, b], env: [{value: a}, {name: b}]}, {name: b, tty: true}]}}
- {metadata: {labels: {a: a, b: c}}, spec: {subdomain: b, initContainers: [{name: c, args: [b]}], containers: [{name: a, args: [c]}, {name: b, image: ba, args: []}]}}`), &pods))
	env := tree.DialectOf(tree.Newest).Condition
	random, compared := rand.New(rand.NewPCG(1, 2)), 0
	for range 1000 {
		source, translator := expand(random, 'B', 0), newTranslator(onPods(guardrail.Create))
		v := query{translator: translator}.search(source, nil).required()
		written := withShortNames(tree.Of("_0 ? 'error' : _1 ? 'true' : 'false'", v.fails, translator.truthy(v))).String()
		if translator.err != nil {
			continue
		}
		checked, issues := env.Compile(written)
		if !assert.NoError(t, issues.Err(), "%s\n%s", source, written) {
			continue
		}
		program, err := env.Program(checked)
		require.NoError(t, err)
		for _, pod := range pods {
			want, err := jmespath.Search(source, map[string]any{"request": map[string]any{"object": pod}})
			text, _ := json.Marshal(want == true)
			if err != nil {
				text = []byte("error")
			}
			got, _, _ := program.Eval(map[string]any{"object": pod})
			assert.Equal(t, string(text), got.Value(), "%s\non %v\n%s", source, pod, written)
			compared++
		}
	}
	assert.Greater(t, compared, 2500)
}
