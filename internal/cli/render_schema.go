package cli

import (
	"github.com/spf13/cobra"

	"github.com/guardbee/guardbee/docs"
)

func newRenderSchema() *cobra.Command {
	command := &cobra.Command{
		Use:     "schema",
		Short:   "Print the JSON Schema of guardbee.yaml, for an editor",
		Example: `  guardbee render schema --out guardbee.schema.json`,
		Args:    cobra.NoArgs,
	}
	write := addOut(command)
	command.RunE = func(*cobra.Command, []string) error { return write([]byte(docs.Schema)) }
	return command
}
