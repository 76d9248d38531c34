package budget_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/cel-go/common/types"
	"github.com/stretchr/testify/require"

	"github.com/guardbee/guardbee/internal/judge/budget"
)

// grammar gives the forms of each type of expression: Bool, Int, String, Texts (a list of strings),
// Records (a list of records), Object (a record) and Map. <T> is an expression of a type, and {T:U}
// is a new name of type T, a comma, and an expression of type U that may use it. The first forms end the recursion.
var grammar = map[byte][]string{
	'O': {"object", "oldObject", "<O>.child", "<R>[0]", "<O>.?child.orValue(<O>)", "(<B> ? <O> : <O>)", "[<O>].map({O:O})[0]", "[oldObject].map(object, <O>)[0]"},
	'R': {"<O>.items", "<O>.?items.orValue([])", "(<R> + <R>)", "<R>.filter({O:B})", "<R>.map({O:O})", "[<O>, <O>]", "(<B> ? <R> : <R>)", "<R>.map({O:R})[0]", "[<R>].map(r, r + r)[0]"},
	'M': {"<O>.data", "<O>.?data.orValue({})", "{'a': dyn(<S>), 'b': dyn(<S>)}", "(<B> ? <M> : <M>)"},
	'T': {"<O>.texts", "['a', 'bb']", "<S>.split('a')", "<S>.split('')", "<S>.findAll('a*')", "<R>.map({O:S})", "<T>.map({S:S})", "<T>.filter({S:B})", "(<T> + <T>)",
		"<M>.map({S:S})", "[<M>].map(m, m.map(k, m[k]))[0]", "[dyn(<S>), dyn(<S>)]", "dyn(<T>)", "[<T>].map({T:T})[0]", "<R>.map({O:T})[<I>]", "request.userInfo.groups"},
	'S': {"<O>.name", "'a'", "'aaaaaaaaaaaaaaaaaaaaaaaab'", "<O>.?name.orValue('')", "<O>['name']", "(<S> + <S>)", "string(<S>)", "string(<I>)", "<T>[<I>]", "<M>[<S>]", "<M>[?<S>].orValue(<S>)", "<M>.a",
		"<S>.lowerAscii()", "<S>.trim()", "<S>.substring(1)", "<O>.name.replace('a', request.userInfo.username)", "<S>.replace('', 'bb')", "<T>.join('--')", "<O>.texts.join(<S>)", "<S>.find('a+')", "(<B> ? <S> : <S>)", "<T>.max()",
		"<O>.?name.optMap({S:S}).orValue('')", "strings.quote(<S>)", "string(bytes(<S>))", "url('/' + <S>).getEscapedPath()", "<O>.texts[<O>.number]"},
	'I': {"0", "<O>.number", "size(<T>)", "size(<S>)", "(<I> + <I>)", "<S>.indexOf(<S>)", "<T>.indexOf(<S>)", "<R>.map({O:I}).sum()"},
	'B': {"has(<O>.name)", "true", "(<B> && <B>)", "(<B> || <B>)", "!(<B>)", "(<S> == <S>)", "(<S> < <S>)", "(<T> != <T>)", "(<O> == <O>)", "(<I> > <I>)", "(<S> in <T>)", "(<S> in dyn(<T>))", "(<S> in <M>)",
		"<S>.startsWith(<S>)", "<S>.endsWith(<S>)", "<S>.contains(<S>)", "<S>.matches('^(a|b)*c?[0-9]{0,3}$')", "<S>.matches(<S>)", "isQuantity(<S>)", "sets.equivalent(<T>, <T>)", "<T>.isSorted()",
		"<R>.all({O:B})", "<R>.exists({O:B})", "<R>.exists_one({O:B})", "<T>.exists_one({S:B})", "<M>.exists_one({S:B})", "[<T>].exists({T:B})", "[<R>].exists({R:B})",
		"(<R> + <R>).exists_one(c, c.texts.exists_one(t, t.contains(c.name)))", "[<M>].all(m, m.exists_one(k, m[k].contains(<S>)))", "[<T>].all(l, l.exists_one(a, l.exists_one(b, (a + b).matches('a+b+'))))"},
}

var hole = regexp.MustCompile(`<[A-Z]>|\{[A-Z]:[A-Z]\}`)

func randomExpression(r *rand.Rand, kind byte, depth int, names []string) string {
	usable := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return name[0] != kind })
	if len(usable) > 0 && (depth <= 0 || r.IntN(2) == 0) {
		return usable[r.IntN(len(usable))]
	}
	forms := grammar[kind]
	if depth <= 0 {
		forms = forms[:2]
	}
	return hole.ReplaceAllStringFunc(forms[r.IntN(len(forms))], func(found string) string {
		if found[0] == '<' {
			return randomExpression(r, found[1], depth-1-r.IntN(2), names)
		}
		name := fmt.Sprintf("%c%d", found[1], len(names))
		return name + ", " + randomExpression(r, found[3], depth-1, append(slices.Clone(names), name))
	})
}

func randomText(r *rand.Rand) string {
	return strings.Repeat([]string{"a", "ab", "é", "𝄞"}[r.IntN(4)], []int{0, 1, 9, 40, 300}[r.IntN(5)])
}

// randomRecord has fields that are now and then absent, null or of another type.
func randomRecord(r *rand.Rand, depth int) fields {
	record := fields{"name": randomText(r), "number": r.IntN(2), "data": fields{"a": randomText(r), randomText(r): randomText(r), "b": randomText(r)},
		"texts": repeat(r.IntN(12), func(int) any { return randomText(r) })}
	if depth > 0 {
		record["child"], record["items"] = randomRecord(r, depth-1), repeat(r.IntN(5), func(int) any { return randomRecord(r, depth-1) })
	}
	keys := []string{"name", "number", "data", "texts", "child", "items"}
	switch key := keys[r.IntN(len(keys))]; r.IntN(8) {
	case 0:
		delete(record, key)
	case 1:
		record[key] = record[keys[r.IntN(len(keys))]]
	}
	return record
}

func TestTheTrackerNeverChargesMoreThanTheBound(t *testing.T) {
	const expressions = 800
	bounded := 0
	for seed := range uint64(expressions) {
		r := rand.New(rand.NewPCG(seed, 0))
		expression := randomExpression(r, "BBST"[r.IntN(4)], 1+r.IntN(5), nil)
		run, err := compile(expression)
		cost, noBound := budget.Of(expression)
		if err != nil || noBound != nil {
			continue
		}
		bounded++
		var predict tracked
		constant, measure := cost.Bound()
		if measure != "" {
			predict, err = compile(measure)
			require.NoError(t, err, expression)
		}
		limit := 100 << r.IntN(8)
		fits, err := compile(fitsOf(t, limit, expression))
		require.NoError(t, err, expression)

		for range 6 {
			object, oldObject := randomRecord(r, 2), []any{nil, randomRecord(r, 2), randomRecord(r, 2)}[r.IntN(3)]
			bound := constant
			if predict != nil {
				measured, _ := predict(object, oldObject)
				require.IsType(t, types.Double(0), measured, "%s: %v", expression, measured)
				bound += float64(measured.(types.Double)) / budget.Scale
			}
			// An expression far beyond the limit could fill the memory before the tracker stops it.
			charged := budget.Limit
			if bound < budget.Limit {
				_, charged = run(object, oldObject)
			}
			require.LessOrEqual(t, float64(charged), bound, "seed %d: %s", seed, expression)

			verdict, own := fits(object, oldObject)
			require.IsType(t, types.True, verdict, expression)
			if verdict == types.True {
				own += charged
			}
			require.LessOrEqual(t, own, limit, "seed %d: %s", seed, expression)
		}
	}
	require.Greater(t, bounded, expressions*9/10)
}
