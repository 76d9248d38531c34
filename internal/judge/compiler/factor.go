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
			if slices.Contains(c.terms, shared) {
				with = append(with, c)
			} else {
				without = append(without, c)
			}
		}
		branches, clauses = append(branches, branch(with, ifFits)), without
	}
}

// branch writes clauses that have terms in common, with the tests that most requests fail first.
func branch(clauses []clause, ifFits func(rest string) string) string {
	uses, common := countTerms(clauses), map[stage][]string{}
	isCommon := func(t term) bool {
		return uses[t] == len(clauses) && (movable(t, uses) || uses[withinBudget] == len(clauses))
	}
	for _, t := range clauses[0].terms {
		if isCommon(t) {
			common[t.stage] = append(common[t.stage], t.text)
		}
	}
	quick := true
	for i, c := range clauses {
		clauses[i].terms = slices.DeleteFunc(slices.Clone(c.terms), isCommon)
		quick = quick && c.quick && !slices.ContainsFunc(clauses[i].terms, func(t term) bool { return t.stage == last })
	}
	rest := slices.Concat(common[beforeFinding], []string{factor(clauses, ifFits)}, common[afterFinding])
	if quick {
		// Telling who the caller is costs more than these checks do.
		return and(slices.Concat(common[aboutScope], common[aboutLabels], rest, common[aboutCaller], common[last])...)
	}
	if rest = append(rest, common[last]...); len(common[budgeted]) > 0 {
		rest = []string{ifFits(and(rest...))}
	}
	return and(slices.Concat(common[aboutScope], common[aboutCaller], common[aboutLabels], rest)...)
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

// movable is false of a term that must stay behind the budget's test.
func movable(t term, uses map[term]int) bool {
	return t.stage <= budgeted || t.stage == last || uses[withinBudget] == 0
}

// mostShared prefers the earlier stage among equals.
func mostShared(clauses []clause) (best term, found bool) {
	uses := countTerms(clauses)
	for _, c := range clauses {
		for _, t := range c.terms {
			if movable(t, uses) && (!found || cmp.Or(uses[t]-uses[best], int(best.stage-t.stage)) > 0) {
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
