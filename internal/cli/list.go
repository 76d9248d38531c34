package cli

import (
	"github.com/spf13/cobra"

	"github.com/guardbee/guardbee/internal/render/reference"
)

func newList(g *globals) *cobra.Command {
	command := &cobra.Command{
		Use:   "list",
		Short: "List the guardrails, with their mode, form and placement",
		Example: `  guardbee list --config guardbee.yaml
  guardbee list --labels api.openshift.com/managed=true,hive.openshift.io/version-major-minor=4.19`,
		Args: cobra.NoArgs,
	}
	format := addOutput(command)
	cluster := addLabels(command, "list only what a classic cluster with these labels gets")
	command.RunE = func(command *cobra.Command, _ []string) error {
		fleet, err := g.fleet()
		if err != nil {
			return err
		}
		guardrails := fleet.Guardrails
		if cluster.set != nil {
			if guardrails, err = cluster.guardrails(fleet); err != nil {
				return err
			}
		}
		list := reference.List(fleet, guardrails, cluster.set)
		return writeReport(command.OutOrStdout(), format, list, list.WriteTable)
	}
	return command
}
