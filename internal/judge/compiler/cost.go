package compiler

import (
	"slices"

	"github.com/guardbee/guardbee/internal/judge/budget"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// findCosts bounds what an API server charges for each check's share of a match condition. That takes as long as
// reading the guardrail, so it waits until something is rendered. Outside deny mode, running out of budget brings only
// a warning, so there is nothing to bound.
func (l *Logic) findCosts() ([]budget.Cost, error) {
	g, b := l.guardrail, l.inline(requestFacts)
	costs := make([]budget.Cost, len(g.Checks))
	for i, check := range g.Checks {
		tests := []*node{b.finds(check), l.parsed[check.Protects]}
		if check.Protects != "" {
			tests = append(tests, l.parsed[check.Protects].stored())
		}
		for _, e := range slices.Concat(check.Exempt, g.Exempt) {
			tests = append(tests, l.parsed[e.When])
		}
		for _, test := range tests {
			if test == nil || g.Mode != guardrail.Deny {
				continue
			}
			cost, err := budget.Of(b.filledIn(test).String())
			if err != nil {
				return costs, err
			}
			costs[i] = costs[i].Plus(cost)
		}
	}
	return costs, nil
}
