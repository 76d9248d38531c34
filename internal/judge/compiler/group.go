package compiler

import (
	"fmt"
	"slices"
	"strings"

	"github.com/guardbee/guardbee/internal/judge/budget"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// Group is guardrails that share a policy or a webhook. Its methods write their match conditions, which
// are what every matching request pays for.
type Group []*Logic

// Past these sizes a request is sent on unexamined. Under failurePolicy Ignore, a condition that
// ran out of the API server's cost budget would let the request through.
const (
	maxGroupsInCondition = 256
	maxTextInCondition   = 512
)

// MaxCondition is below the 100,000 characters that an API server compiles in one expression.
const MaxCondition = 90_000

// MightRefuse is false only for requests that every guardrail certainly admits. It cannot fail, because
// it holds none of the authors' CEL and reads nothing that may be absent.
func (g Group) MightRefuse() string {
	if l := g[0]; l.guardrail.Kind == guardrail.Mutating {
		b := l.inline(requestFacts)
		return and(b.place(l.guardrail.Match.Scope), not(b.certainlyExempt(l.guardrail.Exempt)), "("+string(l.guardrail.Mutation.Condition)+")")
	}
	guarded := requestFacts
	guarded.user, guarded.groups = "request.userInfo.username", "request.userInfo.groups"
	clauses := g.clauses(guarded, g.mixed())
	uses := countTerms(clauses)
	for i, c := range clauses {
		// Tests that few of many guardrails make would add up past the budget, and save few calls.
		rare := func(t term) bool { return t.stage > aboutCaller || len(g) > 1 && uses[t]*8 < len(clauses) }
		clauses[i] = clause{terms: slices.DeleteFunc(c.terms, rare), quick: true}
	}
	judged := factor(clauses, nil)
	unusual := fmt.Sprintf("!has(%[1]s) || !has(%[2]s) || size(%[2]s) > %[3]d || size(%[1]s) > %[4]d || %[2]s.exists(g, size(g) > %[4]d)",
		guarded.user, guarded.groups, maxGroupsInCondition, maxTextInCondition)
	if strings.Contains(judged, guarded.name) {
		unusual += fmt.Sprintf(" || size(%s) > %d", guarded.name, maxTextInCondition)
	}
	return or(unusual, judged)
}

// MightFind is WouldRefuse without the ratchet, the budget and whatever else needs optional fields, which
// the oldest API servers lack.
func (g Group) MightFind() string {
	clauses := g.clauses(requestFacts, g.mixed())
	for i, c := range clauses {
		clauses[i].terms = slices.DeleteFunc(c.terms, func(t term) bool { return t.stage > aboutCaller })
	}
	return factor(clauses, nil)
}

// WouldRefuse is a policy's condition. It is false unless a guardrail finds something wrong that may be
// new. In deny mode it is also false where finding out could pass the cost budget: that is left to the server.
func (g Group) WouldRefuse() (string, error) { return g.WouldRefuseOr(never) }

// WouldRefuseOr is also true for excepted callers, even if a rule cannot be evaluated. The policy's validations
// then decide one by one, so the object must still be within the budget.
func (g Group) WouldRefuseOr(excepted string) (string, error) {
	clauses := g.clauses(boundFacts, g.mixed())
	fits, err := fitsBudget(clauses)
	// Asking about an exception is costly, so it comes behind the tests that all the guardrails make.
	uses := countTerms(clauses)
	shared := slices.DeleteFunc(slices.Clone(clauses[0].terms), func(t term) bool { return t.stage >= budgeted || uses[t] < len(clauses) })
	if uses[withinBudget] > 0 {
		shared = append(shared, withinBudget)
	}
	clauses = append(clauses, clause{terms: append(shared, term{excepted, afterFinding})})
	return bound(factor(clauses, func(rest string) string { return and(fits, rest) })), err
}

// NeedsServer is the condition of the webhook behind the group's policies. It is true of the requests that
// they leave to the server. As a backstop, it is also true of those that they would deny.
func (g Group) NeedsServer(backstop bool) (string, error) {
	var left []string
	var denying Group
	for _, l := range g {
		b := l.inline(boundFacts)
		if _, aggregated := SplitAggregated(l.guardrail.Match.Rules); len(aggregated) > 0 {
			left = append(left, b.rules(aggregated))
		}
		for _, e := range l.guardrail.Exemptions() {
			if e.Until != "" {
				left = append(left, and(b.matched(), b.scope(e.Scope), b.identity(e.Callers)))
			}
		}
		if l.guardrail.Mode == guardrail.Deny {
			denying = append(denying, l)
		}
	}
	clauses := denying.clauses(boundFacts, g.mixed())
	fits, err := fitsBudget(clauses)
	if !backstop {
		clauses = slices.DeleteFunc(clauses, func(c clause) bool { return !slices.Contains(c.terms, withinBudget) })
		for i := range clauses {
			clauses[i] = clause{terms: slices.DeleteFunc(clauses[i].terms, func(t term) bool { return t.stage > budgeted })}
		}
	}
	tooLargeOrDenied := factor(clauses, func(rest string) string {
		if !backstop {
			return and(not(fits), rest)
		}
		return or(not(fits), rest)
	})
	if len(left) > 0 {
		left = []string{and(or(left...), g.MightRefuse())}
	}
	return bound(or(append(left, tooLargeOrDenied)...)), err
}

// authorsBudget leaves the rest of an expression's budget for scopes, callers and comparisons, and for the
// 350,000 units that asking about an exception costs.
const authorsBudget = budget.Limit * 4 / 10

func fitsBudget(clauses []clause) (string, error) {
	var total budget.Cost
	for _, c := range clauses {
		total = total.Plus(c.cost)
	}
	return total.Fits(authorsBudget)
}

func (g Group) clauses(f facts, testMatch bool) (clauses []clause) {
	for _, l := range g {
		clauses = append(clauses, l.clauses(f, testMatch)...)
	}
	return clauses
}

// Decide gives the variables and refusals of the group's policy. If the policy's condition is just WouldRefuse, then
// a single guardrail that denies need not test again whether it applies.
func (g Group) Decide(afterWouldRefuse bool) ([]Variable, []Refusal) {
	var variables Variables
	var refusals []Refusal
	given := Given{Matched: !g.mixed(), Applies: afterWouldRefuse && len(g) == 1 && g[0].guardrail.Mode == guardrail.Deny}
	for _, l := range g {
		for _, refusal := range l.Decide(variables.Define, given).Refusals {
			refusal.Guardrail = l.guardrail.Name
			refusals = append(refusals, refusal)
		}
	}
	return variables.usedBy(refusals), refusals
}

// mixed is true if the guardrails differ in their rules or operations, so that each must test its own.
func (g Group) mixed() bool {
	return slices.ContainsFunc(g, func(l *Logic) bool {
		match, first := l.guardrail.Match, g[0].guardrail.Match
		return !slices.Equal(match.Operations, first.Operations) || !slices.EqualFunc(match.Rules, first.Rules, guardrail.Rule.Equal)
	})
}
