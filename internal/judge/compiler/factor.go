package compiler

import (
	"cmp"
	"slices"

	"github.com/google/cel-go/common/operators"
)

// factor writes the condition that any of the clauses holds, with each term that several share evaluated
// once. So the cost of scopes and exemptions does not grow with the number of guardrails. ifFits puts the
// budget's test before a part of the condition.
func factor(clauses []clause, ifFits func(rest string) string) string {
	clauses = slices.DeleteFunc(slices.Clone(clauses), func(c clause) bool {
		return slices.ContainsFunc(c.terms, func(t term) bool { return t.text == never })
	})
	var branches []string
	for {
		shared, found := mostShared(clauses)
		if !found {
			return or(append(branches, anyFinds(clauses))...)
		}
		var with, without []clause
		for _, c := range clauses {
			if !slices.Contains(c.terms, shared) {
				without = append(without, c)
				continue
			}
			c.terms = slices.DeleteFunc(slices.Clone(c.terms), func(t term) bool { return t == shared })
			with = append(with, c)
		}
		switch rest := factor(with, ifFits); shared.stage {
		case budgeted:
			branches = append(branches, ifFits(rest))
		case afterFinding, last:
			branches = append(branches, and(rest, shared.text))
		default:
			branches = append(branches, and(shared.text, rest))
		}
		clauses = without
	}
}

func countTerms(clauses []clause) map[term]int {
	uses := map[term]int{}
	for _, c := range clauses {
		for i, t := range c.terms {
			if !slices.Contains(c.terms[:i], t) {
				uses[t]++
			}
		}
	}
	return uses
}

// mostShared prefers the earlier stage among equals, and takes nothing that must follow the budget's test
// out from behind it.
func mostShared(clauses []clause) (best term, found bool) {
	uses := countTerms(clauses)
	for _, c := range clauses {
		for _, t := range c.terms {
			if (t.stage <= budgeted || t.stage == last || uses[withinBudget] == 0) && (!found || cmp.Or(uses[t]-uses[best], int(best.stage-t.stage)) > 0) {
				best, found = t, true
			}
		}
	}
	return best, found
}

func anyFinds(clauses []clause) string {
	var tests []*node
	for _, c := range clauses {
		if c.finds == nil {
			return always
		}
		tests = append(tests, c.finds)
	}
	var terms []string
	for _, test := range sharingLoops(tests) {
		terms = append(terms, test.term())
	}
	return or(terms...)
}

// sharingLoops takes alternatives, and has those that search the same list search it together. An API
// server spends more on a loop than on a simple test inside it.
func sharingLoops(tests []*node) []*node {
	var shared []*node
	bodies := map[string][]*node{}
	loop := func(n *node) string { return n.locals[0] + " in " + n.args[0].String() }
	for i := 0; i < len(tests); i++ {
		switch test := tests[i]; {
		case test.is(operatorForm, operators.LogicalOr):
			tests = slices.Concat(tests, test.args)
		case !test.isLoop("exists"):
			shared = append(shared, test)
		default:
			key := loop(test)
			if bodies[key] = append(bodies[key], test.args[1]); len(bodies[key]) == 1 {
				shared = append(shared, test)
			}
		}
	}
	for i, test := range shared {
		if !test.isLoop("exists") || len(bodies[loop(test)]) == 1 {
			continue
		}
		alternatives := sharingLoops(bodies[loop(test)])
		body := alternatives[0]
		for _, next := range alternatives[1:] {
			body = operator(operators.LogicalOr, body, next)
		}
		shared[i] = &node{form: methodForm, text: "exists", locals: test.locals, args: []*node{test.args[0], body}}
	}
	return shared
}
