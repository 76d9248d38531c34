package config

import (
	"slices"

	"github.com/guardbee/guardbee/internal/judge/compiler"
	"github.com/guardbee/guardbee/internal/judge/engine"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// tooNewForOpenShift is true of a guardrail on none but OpenShift's own resources, whose CEL their API server may lack.
// It stays a webhook, whatever its placement.
func tooNewForOpenShift(g guardrail.Guardrail, words guardrail.Vocabulary) bool {
	native, _ := compiler.SplitAggregated(g.WithDefaults().Match.Rules)
	return len(native) == 0 && slices.ContainsFunc(engine.New(g, words).Lint(engine.OldestWithPolicies), func(p compiler.Problem) bool { return p.TooNew })
}
