package compiler

import (
	"slices"
	"sync"

	"github.com/google/cel-go/common/operators"

	"github.com/guardbee/guardbee/internal/judge/budget"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// clause is one check in a match condition: true if all its terms are, and it finds something.
type clause struct {
	terms []term
	// finds is the author's test, or nil.
	finds *node
	cost  budget.Cost
	// quick is true if the check costs little whatever the object, so that even an exempt caller can afford it.
	quick bool
}

type term struct {
	text  string
	stage stage
}

// stage is when a term is evaluated.
type stage int

const (
	aboutScope stage = iota
	aboutCaller
	// aboutLabels is the first stage that reads an object.
	aboutLabels
	// budgeted is the stage of withinBudget alone. It comes before all of an author's CEL.
	budgeted
	beforeFinding
	afterFinding
	// last terms hold none of an author's CEL.
	last
)

// withinBudget stands for the test that the object is small enough for the API server's cost budget.
var withinBudget = term{"within the budget", budgeted}

// inline is a builder for match conditions, which have no variables.
func (l *Logic) inline(f facts) *builder {
	return l.newBuilder(f, func(v Variable) string {
		if v.Authored {
			return "(" + v.Expression + ")"
		}
		return v.InPolicy()
	})
}

type clausesKey struct {
	facts     facts
	testMatch bool
}

// clauses are remembered, since rendering asks for several conditions of each of several groups.
func (l *Logic) clauses(f facts, testMatch bool) []clause {
	known, _ := l.knownClauses.LoadOrStore(clausesKey{f, testMatch}, sync.OnceValue(func() []clause { return l.inline(f).findClauses(testMatch) }))
	clauses := slices.Clone(known.(func() []clause)())
	for i := range clauses {
		clauses[i].terms = slices.Clone(clauses[i].terms)
	}
	return clauses
}

func (b *builder) findClauses(testMatch bool) []clause {
	g := b.guardrail
	at := func(s stage, texts ...string) (terms []term) {
		for _, text := range texts {
			if text != always {
				terms = append(terms, term{text, s})
			}
		}
		return terms
	}
	selected, storedSelected := b.selected()
	matched := at(aboutLabels, selected)
	if testMatch {
		matched = append(at(aboutScope, b.matches()...), matched...)
	}
	applies := slices.Concat(matched, at(aboutScope, b.places(g.Match.Scope)...), at(aboutCaller, b.notExempt(slices.Concat(StandingExemptions(g), g.Exempt))...))

	var clauses []clause
	if g.RefuseAnonymous {
		clauses = append(clauses, clause{terms: append(at(aboutCaller, b.anonymous()), matched...), quick: true})
	}
	costs, _ := b.costs() // A guardrail with no bound gets no policy.
	for i, check := range g.Checks {
		protected, forgivable := b.protection(check, storedSelected)
		c := clause{terms: slices.Concat(applies, at(aboutScope, b.scopes(check.Scope)...), at(aboutCaller, b.notExempt(check.Exempt)...))}
		c.finds, c.cost = b.finds(check), costs[i]
		var before []string
		switch rule := b.parsed[check.Rule()]; {
		case check.Keeps != "":
			before = []string{hasStored, not(and(hasSubmitted, b.readsOf(rule).unchanged()))}
		case check.Offenders != "":
			before = []string{b.writes(), b.touched(rule, forgivable)}
		case b.AboutContent(check):
			before = []string{appliesTo(rule), b.touched(rule, forgivable)}
		case check.Expression != "":
			before = []string{appliesTo(rule)}
		}
		if cost, constant := c.cost.Least(); !constant || cost > cheap {
			c.terms = append(c.terms, withinBudget)
		} else {
			c.quick = g.Mode == guardrail.Deny && !check.RefuseExisting // No other mode's cost is worked out.
		}
		c.terms = slices.Concat(c.terms, at(beforeFinding, append(before, protected)...),
			at(afterFinding, not(b.conditionallyExempt(slices.Concat(check.Exempt, g.Exempt)))), at(last, not(b.housekeeping(check))))
		clauses = append(clauses, c)
	}
	return clauses
}

// finds is the test of whether a check's own CEL finds anything. It is nil for a check that has none.
func (b *builder) finds(check guardrail.Check) *node {
	switch rule := b.parsed[check.Rule()]; {
	case rule == nil:
		return nil
	case check.Expression != "":
		return b.filledIn(negated(rule))
	case check.Keeps != "":
		return b.filledIn(notEmpty(rule.stored()))
	default:
		return b.filledIn(notEmpty(rule))
	}
}

// cheap is a cost that every guardrail of a fleet could have together, whatever the object.
const cheap = authorsBudget / 1000

// notEmpty is a quicker way to ask whether a list has entries: it stops at the first, and builds none.
func notEmpty(list *node) *node {
	switch {
	case list.isLoop("filter") || list.isLoop("map") && len(list.args) == 3:
		return &node{form: methodForm, text: "exists", locals: list.locals, args: list.args[:2]}
	case list.isLoop("map"):
		return notEmpty(list.args[0])
	case list.is(operatorForm, operators.Add):
		return operator(operators.LogicalOr, notEmpty(list.args[0]), notEmpty(list.args[1]))
	case list.is(operatorForm, operators.Conditional):
		switch then, otherwise := notEmpty(list.args[1]), notEmpty(list.args[2]); {
		case then.is(constantForm, never) && otherwise.is(constantForm, always):
			return negated(list.args[0])
		case then.is(constantForm, always) && otherwise.is(constantForm, never):
			return list.args[0]
		default:
			return operator(operators.Conditional, list.args[0], then, otherwise)
		}
	case list.form == listForm && len(list.args) == 0:
		return &node{form: constantForm, text: never}
	case list.form == listForm && list.args[0].form != optionalForm:
		return &node{form: constantForm, text: always}
	}
	return operator(operators.Greater, &node{form: functionForm, text: "size", args: []*node{list}}, &node{form: constantForm, text: "0"})
}

// negated turns "all are right" into "one is wrong", which can share its loop with other rules.
func negated(test *node) *node {
	switch {
	case test.isLoop("all"):
		return &node{form: methodForm, text: "exists", locals: test.locals, args: []*node{test.args[0], negated(test.args[1])}}
	case test.is(operatorForm, operators.LogicalNot) && test.args[0].isLoop("exists"):
		return test.args[0]
	}
	return operator(operators.LogicalNot, test)
}

func operator(name string, args ...*node) *node {
	return &node{form: operatorForm, text: name, args: args}
}
