package compiler

import (
	"slices"

	"github.com/guardbee/guardbee/internal/judge/budget"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// findCosts bounds what an API server charges for each check's share of a match condition. Finding them
// takes as long as reading the guardrail, so it waits until something is rendered.
func (l *Logic) findCosts() (map[guardrail.CEL]budget.Cost, error) {
	costs := map[guardrail.CEL]budget.Cost{}
	b := l.inline(requestFacts)
	for _, authored := range l.Authored {
		if authored.Gives == Anything || authored.Gives == Text {
			continue
		}
		expression := b.filledIn(l.parsed[authored.Written])
		if authored.Gives == Texts {
			expression = notEmpty(expression)
		}
		var parts []string
		if authored.ofSubmitted {
			parts = append(parts, expression.term())
		}
		if authored.ofStored {
			parts = append(parts, expression.stored().term())
		}
		cost, err := budget.Of(or(parts...))
		if err != nil {
			return nil, err
		}
		costs[authored.Written] = costs[authored.Written].Plus(cost)
	}
	return costs, nil
}

func (l *Logic) costOf(check guardrail.Check) budget.Cost {
	costs, _ := l.costs() // A guardrail with no bound gets no policy.
	total := costs[check.Rule()].Plus(costs[check.Protects])
	for _, e := range slices.Concat(check.Exempt, l.guardrail.Exempt) {
		total = total.Plus(costs[e.When])
	}
	return total
}
