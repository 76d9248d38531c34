package kyvernocel

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"

	"github.com/guardbee/guardbee/internal/judge/tree"
)

func same(a, b *tree.Node) bool { return a.ID() == b.ID() }

var opposites = map[string]string{operators.Equals: operators.NotEquals, operators.NotEquals: operators.Equals,
	operators.Less: operators.GreaterEquals, operators.GreaterEquals: operators.Less,
	operators.Greater: operators.LessEquals, operators.LessEquals: operators.Greater}

// not moves the negation inwards, as a person would.
func not(n *tree.Node) *tree.Node {
	switch {
	case n.Is(tree.OperatorForm, operators.LogicalNot):
		return n.Args[0]
	case n.Is(tree.OperatorForm, operators.LogicalAnd):
		return or(each(n.Args, not)...)
	case n.Is(tree.OperatorForm, operators.LogicalOr):
		return and(each(n.Args, not)...)
	case n.Form == tree.OperatorForm && opposites[n.Text] != "":
		return tree.New(tree.OperatorForm, opposites[n.Text], n.Args...)
	case n.IsLoop("exists"):
		return tree.Loop(n.Args[0], "all", n.Locals[0], not(n.Args[1]))
	case n.IsLoop("all"):
		return tree.Loop(n.Args[0], "exists", n.Locals[0], not(n.Args[1]))
	}
	return tree.Not(n)
}

func each[From, To any](list []From, convert func(From) To) []To {
	converted := make([]To, len(list))
	for i, entry := range list {
		converted[i] = convert(entry)
	}
	return converted
}

func and(terms ...*tree.Node) *tree.Node {
	return simplified(tree.And(terms...), operators.LogicalAnd, tree.True)
}
func or(terms ...*tree.Node) *tree.Node {
	return simplified(tree.Or(terms...), operators.LogicalOr, tree.False)
}

// simplified folds the small tests that an earlier term has already decided: a && (!a || b) is a && b.
func simplified(n *tree.Node, operator string, reached *tree.Node) *tree.Node {
	const small = 200
	if !n.Is(tree.OperatorForm, operator) {
		return n
	}
	terms := slices.Clone(n.Args)
	for i := range terms {
		if terms[i].Width() > small {
			continue
		}
		known := map[tree.ID]*tree.Node{terms[i].ID(): reached, not(terms[i]).ID(): tree.Not(reached)}
		for j := i + 1; j < len(terms); j++ {
			terms[j] = given(terms[j], known)
		}
	}
	return n.With(terms...)
}

func given(n *tree.Node, known map[tree.ID]*tree.Node) *tree.Node {
	if decided := known[n.ID()]; decided != nil {
		return decided
	} else if !n.Is(tree.OperatorForm, operators.LogicalAnd, operators.LogicalOr) {
		return n
	}
	return n.With(each(n.Args, func(arg *tree.Node) *tree.Node { return given(arg, known) })...)
}

// choose is test ? yes : no.
func choose(test, yes, no *tree.Node) *tree.Node {
	switch {
	case same(test, tree.True) || same(yes, no):
		return yes
	case same(test, tree.False):
		return no
	case same(yes, tree.True):
		return or(test, no)
	case same(yes, tree.False):
		return and(not(test), no)
	case same(no, tree.True):
		return or(not(test), yes)
	case same(no, tree.False):
		return and(test, yes)
	}
	return tree.Of("_0 ? _1 : _2", test, yes, no)
}

func truth(is bool) *tree.Node {
	if is {
		return tree.True
	}
	return tree.False
}

// folded evaluates a test that reads nothing.
func folded(test *tree.Node) *tree.Node {
	if test.Form == tree.ConstantForm {
		return test
	}
	env := tree.DialectOf(tree.Newest).Condition
	parsed, issues := env.Parse(withShortNames(test).String())
	if issues.Err() != nil {
		return test
	}
	program, err := env.Program(parsed)
	if err != nil {
		return test
	}
	if result, _, _ := program.Eval(cel.NoVars()); result == types.True || result == types.False {
		return truth(result == types.True)
	}
	return test
}

// withShortNames gives each loop's variable the shortest name that hides no other.
func withShortNames(n *tree.Node) *tree.Node { return renamed(n, map[string]string{}) }

func renamed(n *tree.Node, names map[string]string) *tree.Node {
	return n.Rewrite(func(inner *tree.Node) *tree.Node {
		if short := names[inner.Text]; inner.Form == tree.NameForm && short != "" {
			return tree.Name(short)
		} else if inner.Form != tree.MethodForm || len(inner.Locals) != 1 || !strings.Contains(inner.Locals[0], "#") {
			return nil
		}
		stem, _, _ := strings.Cut(inner.Locals[0], "#")
		short := stem
		for i := 2; slices.Contains(slices.Collect(maps.Values(names)), short); i++ {
			short = fmt.Sprint(stem, i)
		}
		within := maps.Clone(names)
		within[inner.Locals[0]] = short
		return tree.Loop(renamed(inner.Args[0], names), inner.Text, short, each(inner.Args[1:], func(body *tree.Node) *tree.Node { return renamed(body, within) })...)
	})
}
