package engine_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/cel-go/cel"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/util/version"
	"k8s.io/apiserver/pkg/cel/environment"

	"github.com/guardbee/guardbee/internal/judge/engine"
)

func randomTree(random *rand.Rand, depth int) any {
	if depth == 0 || random.IntN(5) == 0 {
		return []any{nil, "ab", "b", int64(1), []any{map[string]any{"a": "ab"}}}[random.IntN(5)]
	}
	tree := map[string]any{}
	for range random.IntN(4) {
		tree[[]string{"a", "b"}[random.IntN(2)]] = randomTree(random, depth-1)
	}
	return tree
}

func randomRead(random *rand.Rand) string {
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	path := pick("object.tree", "object.?tree", "(true ? object : object).tree")
	for range random.IntN(4) {
		path += pick(".a", ".b", ".?a", ".?b", "['a']", "[?'b']", "[0]", "[?key]", "[key]")
	}
	return "['a'].all(key, " + fmt.Sprintf(pick("has(%s.a)", "%s.hasValue()", "%s.orValue('ab') == 'ab'", "%s == null", "%s.startsWith('a')", "%s == object.tree",
		"%s == object.?tree.?a", "%s.orValue('').startsWith('a')", "size(%s) == 1", "%s.exists(x, has(x.a))", "'a' in %s"), path) + ")"
}

// The lazy reader, the shortcuts and the meter may change nothing that an API server would compute.
func TestReadsAgreeWithKubernetesOwnInterpreter(t *testing.T) {
	reference, err := environment.MustBaseEnvSet(version.MajorMinor(1, 29)).NewExpressionsEnv().Extend(cel.Variable("object", cel.DynType))
	require.NoError(t, err)
	random, outcomes := rand.New(rand.NewPCG(1, 2)), map[string]int{}
	for range 400 {
		expression := randomRead(random)
		checked, issues := reference.Compile(expression)
		// The compiler gives orValue on a plain field a meaning of its own.
		if issues.Err() != nil || strings.Contains(expression, "orValue") && strings.Count(expression, "?") == strings.Count(expression, "true ?") {
			continue
		}
		theirs, err := reference.Program(checked)
		require.NoError(t, err)
		ours := program(t, fmt.Sprintf("checks: [{protects: %q, message: m}]", expression))
		for range 20 {
			tree := randomTree(random, 3)
			text, err := json.Marshal(tree)
			require.NoError(t, err)
			want := "an error"
			if value, _, err := theirs.Eval(map[string]any{"object": map[string]any{"tree": tree}}); err == nil {
				want = fmt.Sprint(value)
			}
			verdict := judge(t, ours, change(t, "", "", "tree: "+string(text)))
			got := fmt.Sprint(verdict.Outcome == engine.Denied)
			if verdict.Err != nil {
				got = "an error"
			}
			require.Equal(t, want, got, "%s on %s: %v", expression, text, verdict.Err)
			outcomes[got]++
		}
	}
	for _, outcome := range []string{"true", "false", "an error"} {
		assert.Greater(t, outcomes[outcome], 200, outcome)
	}
}

// API servers differ over orValue on a plain field, so no policy may hold one.
func TestOrValueMakesItsFieldOptional(t *testing.T) {
	for written, rendered := range map[string]string{
		"object.spec.size.orValue(9)":                                     "object.spec.?size.orValue(9)",
		"object.spec['size'].orValue(9)":                                  "object.spec[?'size'].orValue(9)",
		"variables.size.orValue(9)":                                       "object.spec.?size.orValue(9)",
		"object.spec.orValue({}).size.or(optional.of(9)).value()":         "object.?spec.orValue({}).?size.or(",
		"(has(object.kind) ? object.spec.size : object.?size).orValue(9)": "object.spec.?size : object.?size",
		"object.?spec.size.orValue(9)":                                    "object.?spec.size.orValue(9)",
		"[object.spec.?size][0].orValue(9)":                               "[object.spec.?size][0].orValue(9)",
	} {
		p := program(t, fmt.Sprintf("{variables: [{name: size, expression: object.spec.size}], checks: [{expression: %q, message: m}]}", written+" > 5"))
		assert.Contains(t, p.Logic().Authored[1].Tree.String(), rendered)
		for spec, want := range map[string]engine.Outcome{"{size: 1}": engine.Denied, "{size: 6}": engine.Admitted, "{}": engine.Admitted} {
			verdict := judge(t, p, change(t, "", "", "spec: "+spec))
			assert.NoError(t, verdict.Err, written)
			assert.Equal(t, want, verdict.Outcome, "%s on %s", written, spec)
		}
	}
}
