package cli

import "github.com/spf13/cobra"

func newRender(g *globals) *cobra.Command {
	return group("render", "Render the guardrails for delivery",
		newRenderSyncset(g),
		newRenderManifests(g),
		newRenderPackage(g),
		newRenderOLM(g),
		newRenderDocs(g),
		newRenderSchema(),
	)
}
