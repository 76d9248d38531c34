package reference

import (
	"fmt"
	"slices"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

const (
	copyHeading = "# To make this your own, change its name and list this file under guardrailFiles in guardbee.yaml.\n" +
		"# To replace the original, switch that off: overrides: {%s: {enabled: false}}\n"
	mutationHeading = "# This mutation is written in Go, so this outline cannot be loaded as a guardrail.\n" +
		"# In guardbee.yaml, overrides: {%s: {...}} takes enabled, placement and exempt.\n"
)

// Definition is a guardrail as a guardrail file, with the fleet's overrides applied.
func Definition(g *config.Guardrail) ([]byte, error) {
	definition := g.Definition()
	definition.Mode, definition.Placement, definition.Exempt = g.Mode, g.Placement, g.Exempt
	if !g.BuiltIn {
		return config.Marshal(definition)
	}
	heading := copyHeading
	if g.Kind == guardrail.Mutating {
		heading, definition.Mode, definition.Examples = mutationHeading, "", nil
	}
	// A copy must not claim the original's path.
	definition.Webhook.Path = ""
	definition.Exempt = tidyExemptions(definition.Exempt)
	definition.Checks = slices.Clone(definition.Checks)
	for i, c := range definition.Checks {
		c.Protects, c.Offenders, c.Keeps, c.Changes = tidy(c.Protects), tidy(c.Offenders), tidy(c.Keeps), tidy(c.Changes)
		c.Exempt = tidyExemptions(c.Exempt)
		definition.Checks[i] = c
	}
	text, err := config.Marshal(definition)
	return append(fmt.Appendf(nil, heading, g.Name), text...), err
}

func tidyExemptions(exemptions []guardrail.Exemption) []guardrail.Exemption {
	exemptions = slices.Clone(exemptions)
	for i := range exemptions {
		exemptions[i].When = tidy(exemptions[i].When)
	}
	return exemptions
}
