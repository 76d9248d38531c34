package compiler

import (
	"cmp"
	"slices"

	"github.com/google/cel-go/common/operators"

	"github.com/guardbee/guardbee/internal/judge/tree"
)

// quick prepares clauses for a match condition, which has no variables and should cost little. It drops the ratchet. A costly
// guardrail skips the test and goes on to the validations, and so do the few requests for which a view is built.
func quick(clauses []Clause) (prepared []Clause) {
	for _, c := range clauses {
		if c.of.Costly() {
			prepared = append(prepared, c.keeping(isPlain))
			continue
		}
		if c.view.while != nil {
			skipping := c.keeping(isPlain)
			skipping.add(Subject, c.view.while)
			prepared = append(prepared, skipping)
		}
		c = c.keeping(func(t Term) bool { return t.Part != Ratchet })
		for i, t := range c.Terms {
			c.Terms[i].Node = c.withoutView(t)
		}
		prepared = append(prepared, c)
	}
	return prepared
}

// withoutView is a term for the requests for which no view is built.
func (c Clause) withoutView(t Term) *tree.Node {
	test := withoutClock(t.Node).Replace(tree.StandInForm, func(n *tree.Node) *tree.Node { return n.Args[2] })
	if c.view.while != nil {
		test = test.Replace(tree.NamedForm, unnameObjects)
	}
	if t.Part == Check {
		test = searching(test, c.Guardrail+" "+c.Place)
	}
	return test
}

// Gate is a quicker test to make before a check that has a loop. It is true wherever the check is. Other terms have none.
func (c Clause) Gate(t Term) *tree.Node {
	if t.Part != Check || !t.HasLoop() || c.Offenders == nil && c.view.while == nil {
		return nil
	}
	return tree.Or(tree.Named("hasView", cmp.Or(c.view.while, tree.False)), tree.Authored(c.withoutView(t)))
}

// unnameObjects lets tests that differed only in their views be shared.
func unnameObjects(n *tree.Node) *tree.Node {
	if n.Args[0].Form == tree.NameForm {
		return n.Args[0]
	}
	return nil
}

func withoutClock(test *tree.Node) *tree.Node {
	return test.Replace(tree.NamedForm, func(n *tree.Node) *tree.Node {
		if n.Text == clockName {
			return tree.True
		} else if n.Args[0].Find(func(inner *tree.Node) bool { return inner.Is(tree.NamedForm, clockName) }) == nil {
			return n
		}
		return nil
	})
}

// searching is a test as alternatives that search for the first offender, and build no list. It is true where the
// test is, and fails only where that does. Each alternative has the comment.
func searching(test *tree.Node, comment string) *tree.Node {
	each := func(nodes []*tree.Node, wrap func(*tree.Node) *tree.Node) (alternatives []*tree.Node) {
		for _, n := range nodes {
			alternatives = append(alternatives, searching(wrap(n), comment))
		}
		return alternatives
	}
	exists := func(loop, body *tree.Node) *tree.Node {
		return tree.Loop(loop.Args[0], "exists", loop.Locals[0], searching(body, comment))
	}
	switch test = test.Bare(); {
	case test.Form == tree.BindForm && test.Text == "exists":
		return test.With(test.Args[0], searching(test.Args[1], comment))
	case test.IsLoop("exists"):
		return exists(test, test.Args[1])
	case test.Is(tree.OperatorForm, operators.LogicalNot):
		switch right := test.Args[0].Bare(); {
		case right.IsLoop("all"):
			return exists(right, tree.Not(right.Args[1]))
		case right.Is(tree.OperatorForm, operators.LogicalNot):
			return searching(right.Args[0], comment)
		case right.Is(tree.OperatorForm, operators.Equals) && right.Args[0].Is(tree.FunctionForm, "size") && right.Args[1].Is(tree.ConstantForm, "0"):
			return searching(hasEntries(right.Args[0].Args[0]), comment)
		case right.Is(tree.OperatorForm, operators.LogicalAnd):
			return tree.Or(each(right.Args, tree.Not)...)
		}
	case test.Is(tree.OperatorForm, operators.Greater) && test.Args[0].Is(tree.FunctionForm, "size") && test.Args[1].Is(tree.ConstantForm, "0"):
		switch list := test.Args[0].Args[0].Bare(); {
		case list.Form == tree.BindForm:
			return tree.LetTest(list.Locals[0], list.Args[0], searching(hasEntries(list.Args[1]), comment))
		case list.IsLoop("filter") || list.IsLoop("map") && len(list.Args) == 3:
			return exists(list, list.Args[1])
		case list.IsLoop("map"):
			return searching(hasEntries(list.Args[0]), comment)
		case list.Is(tree.OperatorForm, operators.Add) && list.HasLoop():
			return tree.Or(each(list.Args, hasEntries)...)
		case list.Is(tree.OperatorForm, operators.Conditional) && list.Args[1].Form == tree.ListForm && !list.Args[1].Has(tree.OptionalForm) &&
			len(list.Args[1].Args) > 0 && list.Args[2].ID() == tree.List().ID():
			return searching(list.Args[0], comment)
		}
	}
	return tree.Comment(comment, test)
}

// anyOf is true if any clause is, with each term that several share evaluated once. So the cost of scopes and
// exemptions does not grow with the number of guardrails.
func anyOf(clauses []Clause) *tree.Node {
	clauses = slices.DeleteFunc(slices.Clone(clauses), func(c Clause) bool {
		return slices.ContainsFunc(c.Terms, func(t Term) bool { return t.ID() == tree.False.ID() })
	})
	var branches []*tree.Node
	for {
		shared := mostShared(clauses)
		if shared == nil {
			break
		}
		var with, without []Clause
		for _, c := range clauses {
			if slices.ContainsFunc(c.Terms, func(t Term) bool { return t.ID() == shared.ID() }) {
				with = append(with, c)
			} else {
				without = append(without, c)
			}
		}
		common := commonTerms(with)
		for i, c := range with {
			with[i] = c.without(common)
		}
		branch := Clause{Terms: common}
		branch.add(Check, anyOf(with))
		branches, clauses = append(branches, branch.test()), without
	}
	var checks []*tree.Node
	for _, c := range clauses {
		checks = append(checks, c.test())
	}
	return tree.Or(append(branches, sharingLoops(checks))...)
}

// test is the clause's terms together, with a comment where a part begins. A check has its own.
func (c Clause) test() *tree.Node {
	var tests []*tree.Node
	for i, t := range c.Terms {
		if t.Part != Check && (i == 0 || c.Terms[i-1].Part != t.Part) {
			t.Node = tree.Comment(t.Part.String(), t.Node)
		}
		tests = append(tests, t.Node)
	}
	return tree.And(tests...)
}

func (c Clause) without(terms []Term) Clause {
	return c.keeping(func(t Term) bool {
		return !slices.ContainsFunc(terms, func(other Term) bool { return other.ID() == t.ID() })
	})
}

func countTerms(clauses []Clause) map[tree.ID]int {
	uses := map[tree.ID]int{}
	for _, c := range clauses {
		for _, t := range c.Terms {
			uses[t.ID()]++
		}
	}
	return uses
}

// commonTerms are those that all the clauses have, other than checks.
func commonTerms(clauses []Clause) []Term {
	uses := countTerms(clauses)
	return clauses[0].keeping(func(t Term) bool { return t.Part != Check && uses[t.ID()] == len(clauses) }).Terms
}

// mostShared prefers the earlier part among equals. It is nil if only checks are left.
func mostShared(clauses []Clause) *tree.Node {
	var best Term
	uses := countTerms(clauses)
	for _, c := range clauses {
		for _, t := range c.Terms {
			if t.Part != Check && (best.Node == nil || uses[t.ID()] > uses[best.ID()] || uses[t.ID()] == uses[best.ID()] && t.Part < best.Part) {
				best = t
			}
		}
	}
	return best.Node
}

// sharingLoops takes alternatives, and has those that search the same list search it together. An API
// server spends more on a loop than on a simple test inside it.
func sharingLoops(alternatives []*tree.Node) *tree.Node {
	either := tree.Or(alternatives...)
	if !either.Is(tree.OperatorForm, operators.LogicalOr) {
		return either
	}
	isSearch := func(n *tree.Node) bool { return n.Text == "exists" && len(n.Locals) == 1 }
	loopOf := func(n *tree.Node) tree.ID { return tree.Loop(n.Args[0], "", n.Locals[0]).ID() }
	var shared []*tree.Node
	bodies := map[tree.ID][]*tree.Node{}
	for _, test := range either.Args {
		if !isSearch(test) {
			shared = append(shared, test)
		} else if bodies[loopOf(test)] = append(bodies[loopOf(test)], test.Args[1]); len(bodies[loopOf(test)]) == 1 {
			shared = append(shared, test)
		}
	}
	for i, test := range shared {
		if isSearch(test) {
			shared[i] = test.With(test.Args[0], sharingLoops(bodies[loopOf(test)]))
		}
	}
	return tree.Or(shared...)
}

// closed binds, around a condition, the facts and long lists that it would otherwise spell out again and again.
func closed(condition *tree.Node) *tree.Node {
	for _, name := range []string{"objectNameIsManaged", "nsIsManaged", "nsIsCustomers", "objectName", "ns", "subresource", "controllerName", "groups", "user"} {
		var values []*tree.Node
		body := condition.Replace(tree.NamedForm, func(n *tree.Node) *tree.Node {
			if n.Text != name || len(values) > 0 && n.Args[0].ID() != values[0].ID() {
				return nil
			}
			values = append(values, n.Args[0])
			return tree.Name(name)
		})
		// Within a view, the object's name would be read from another object.
		if len(values) > 1 || len(values) == 1 && name == "objectName" {
			condition = tree.LetTest(name, values[0], body)
		}
	}
	return condition
}
