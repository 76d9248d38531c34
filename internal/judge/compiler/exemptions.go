package compiler

import (
	"slices"
	"time"

	"github.com/guardbee/guardbee/pkg/guardrail"
)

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

// exemptTests are the exemptions that need no object, clock or binding. Classes are tested together, and
// apart from other callers, because many guardrails name the same ones.
func (b *builder) exemptTests(exemptions []guardrail.Exemption) []string {
	var classes, others guardrail.Callers
	var scoped []string
	for _, e := range exemptions {
		judged := func(operation guardrail.Operation) bool {
			return slices.Contains(b.guardrail.Match.Operations, operation)
		}
		if e.When != "" || e.Until != "" || len(e.Operations) > 0 && !slices.ContainsFunc(e.Operations, judged) {
			continue
		}
		if scope := b.scope(e.Scope); scope != always || len(e.ExceptUsers)+len(e.ExceptGroups) > 0 {
			scoped = append(scoped, b.define("exempt", and(scope, b.exempting(e))))
			continue
		}
		classes.Classes = append(classes.Classes, e.Classes...)
		others.Users, others.Groups = append(others.Users, e.Users...), append(others.Groups, e.Groups...)
		others.ServiceAccounts = append(others.ServiceAccounts, e.ServiceAccounts...)
	}
	return append([]string{b.exempting(guardrail.Exemption{Callers: classes}), b.identity(others)}, scoped...)
}

// exempting is true of an exemption's callers, other than those who have its roles.
func (b *builder) exempting(e guardrail.Exemption) string {
	byName, byClass := e.Callers, guardrail.Callers{Classes: e.Classes}
	byName.Classes = nil
	if deputy := b.forCustomer(e); deputy != never {
		return or(b.identity(byName), and(b.identity(byClass), not(deputy)))
	}
	return b.identity(e.Callers)
}

// forCustomer is true of the deputies' requests, which the exemption's classes and roles do not cover.
func (b *builder) forCustomer(e guardrail.Exemption) string {
	var terms []string
	for _, d := range b.words.DeputiesUnder(b.guardrail.Match, e) {
		terms = append(terms, and(b.identity(d.Callers), b.scope(d.Scope)))
	}
	if len(terms) == 0 {
		return never
	}
	return and(or(terms...), not(b.identity(guardrail.Callers{Classes: []string{guardrail.ClassSRE}})))
}

func (b *builder) certainlyExempt(exemptions []guardrail.Exemption) string {
	return or(b.exemptTests(exemptions)...)
}

func (b *builder) notExempt(exemptions []guardrail.Exemption) []string {
	tests := b.exemptTests(exemptions)
	for i, test := range tests {
		tests[i] = not(test)
	}
	return tests
}

// conditionallyExempt is the exemptions that need an object, a clock or a binding. They cost more than
// the others, so they are consulted only when a check has found something.
func (b *builder) conditionallyExempt(exemptions []guardrail.Exemption) string {
	var terms []string
	for _, e := range exemptions {
		who, when, current := anyOf(RolesName, "r", among("r", clusterRoles(b.words, e.Callers))), always, always
		if who != never {
			who = and(not(b.forCustomer(e)), who)
		}
		if e.When != "" || e.Until != "" {
			who = or(b.exempting(e), who)
		}
		if who == never {
			continue
		}
		if e.When != "" {
			when = b.authored("when", b.parsed[e.When])
		}
		if end, err := e.End(); err == nil {
			current = b.add(Variable{Name: "current", Expression: NowName + " < timestamp(" + Quote(end.UTC().Format(time.RFC3339)) + ")", Clock: true})
		}
		terms = append(terms, and(b.scope(e.Scope), current, who, when))
	}
	return or(terms...)
}
