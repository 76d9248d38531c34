package reference

import (
	"fmt"

	"github.com/guardbee/guardbee/internal/config"
)

const (
	copyHeading = "# To make this your own, change its name and list this file under guardrailFiles in guardbee.yaml.\n" +
		"# To replace the original, switch that off: overrides: {%s: {enabled: false}}\n"
	mutationHeading = "# This mutation is written in Go, so this outline cannot be loaded as a guardrail.\n" +
		"# In guardbee.yaml, overrides: {%s: {...}} takes enabled, mode, placement and exempt.\n"
)

// Definition is a guardrail as a guardrail file, with the fleet's overrides applied.
func Definition(g *config.Guardrail) ([]byte, error) {
	definition := g.Definition()
	definition.Mode, definition.Placement, definition.Exempt, definition.Params = g.Mode, g.Placement, g.Exempt, g.Params
	if !g.BuiltIn {
		return config.Marshal(definition)
	}
	heading := copyHeading
	if g.Coded.Patch != nil {
		heading, definition.Mode, definition.Examples = mutationHeading, "", nil
	}
	// A copy must not claim the original's path.
	definition.Webhook.Path = ""
	text, err := config.Marshal(definition)
	return append(fmt.Appendf(nil, heading, g.Name), text...), err
}
