// Package webhooks holds the built-in guardrails, one in each file, and the words that they share.
// To add one, copy a short file such as ingresscontroller.go.
package webhooks

import (
	"slices"
	"strings"

	"github.com/guardbee/guardbee/pkg/guardrail"
)

var registered []guardrail.Guardrail

func register(g guardrail.Guardrail) {
	g.RefuseAnonymous = g.Kind == guardrail.Validating
	registered = append(registered, g)
}

// All lists the built-in guardrails by name. Package config validates them, with a fleet's own.
func All() []guardrail.Guardrail {
	return slices.SortedFunc(slices.Values(registered), func(a, b guardrail.Guardrail) int {
		return strings.Compare(a.Name, b.Name)
	})
}
