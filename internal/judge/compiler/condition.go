package compiler

import (
	"fmt"
	"strings"

	"github.com/guardbee/guardbee/pkg/guardrail"
)

// Past these sizes a request is sent on unexamined. Under failurePolicy Ignore, a condition that
// ran out of the API server's cost budget would let the request through.
const (
	maxGroupsInCondition = 256
	maxTextInCondition   = 512
)

// Condition is for matchConditions. It is false only for requests that the guardrail certainly admits.
// It cannot fail, because it holds none of the author's CEL and reads nothing that may be absent.
func (l *Logic) Condition() string {
	g, words := l.guardrail, l.words
	if g.Kind == guardrail.Mutating {
		s := selector{requestFacts, words, inline}
		return and(s.place(g.Match.Scope), not(s.certainlyExempt(g.Exempt)), "("+string(g.Mutation.Condition)+")")
	}
	guarded := requestFacts
	guarded.user, guarded.groups = "request.userInfo.username", "request.userInfo.groups"
	s := selector{guarded, words, inline}

	var checks []string
	for _, check := range g.Checks {
		checks = append(checks, and(s.scope(check.Scope), not(s.certainlyExempt(check.Exempt))))
	}
	judged := and(s.place(g.Match.Scope), or(checks...), not(s.certainlyExempt(append(StandingExemptions(g), g.Exempt...))))
	unusual := fmt.Sprintf("!has(%[1]s) || !has(%[2]s) || size(%[2]s) > %[3]d || size(%[1]s) > %[4]d || %[2]s.exists(g, size(g) > %[4]d)",
		s.user, s.groups, maxGroupsInCondition, maxTextInCondition)
	if strings.Contains(judged, s.name) {
		unusual += fmt.Sprintf(" || size(%s) > %d", s.name, maxTextInCondition)
	}
	return or(unusual, anonymous(g, s), judged)
}

func anonymous(g guardrail.Guardrail, s selector) string {
	if !g.RefuseAnonymous {
		return never
	}
	return s.identity(guardrail.Callers{Classes: []string{guardrail.ClassAnonymous}})
}

// StandingExemptions are those that a validating guardrail has without asking.
func StandingExemptions(g guardrail.Guardrail) []guardrail.Exemption {
	if g.ExemptOnlyListed || g.Kind == guardrail.Mutating {
		return nil
	}
	return []guardrail.Exemption{
		{Callers: guardrail.Callers{Classes: []string{guardrail.ClassSRE}}},
		{Callers: guardrail.Callers{Classes: []string{guardrail.ClassCleanup}}, Scope: guardrail.Scope{Operations: guardrail.On(guardrail.Delete)}},
	}
}
