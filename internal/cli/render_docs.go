package cli

import (
	"bytes"

	"github.com/spf13/cobra"

	"github.com/guardbee/guardbee/internal/render/reference"
)

func newRenderDocs(g *globals) *cobra.Command {
	command := &cobra.Command{
		Use:   "docs",
		Short: "Render the customers' reference to the guardrails",
		Example: `  guardbee render docs --out docs/guardrails.md
  guardbee render docs -o json --out docs/webhooks.json`,
		Args: cobra.NoArgs,
	}
	loadFleet, write := addExclude(command, g), addOut(command)
	format := addChoice(command, "output", "o", "the format; json and yaml have the keys of managed-cluster-validating-webhooks", "markdown", "json", "yaml")
	command.RunE = func(command *cobra.Command, _ []string) error {
		fleet, err := loadFleet()
		if err != nil {
			return err
		}
		if format.value == "markdown" {
			return write([]byte(reference.Markdown(command.Context(), fleet)))
		}
		var text bytes.Buffer
		if err := writeReport(&text, format, reference.Webhooks(fleet), nil); err != nil {
			return err
		}
		return write(text.Bytes())
	}
	return command
}
