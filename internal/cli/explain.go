package cli

import (
	"encoding/json"
	"io"

	"github.com/spf13/cobra"
	"sigs.k8s.io/yaml"

	"github.com/guardbee/guardbee/internal/render/reference"
)

func newExplain(g *globals) *cobra.Command {
	command := &cobra.Command{
		Use:   "explain NAME",
		Short: "Show what a guardrail refuses, who is exempt and where it lands",
		Long:  "Show what a guardrail refuses, who is exempt and where it lands. With -o yaml or json, print its definition, as a start for one of your own.",
		Example: `  guardbee explain namespace-validation
  guardbee explain pod-validation -o yaml > my-guardrail.yaml`,
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: g.completeGuardrails,
	}
	format := addOutput(command)
	command.RunE = func(command *cobra.Command, args []string) error {
		fleet, err := g.fleet()
		if err != nil {
			return err
		}
		found, err := fleet.Guardrail(args[0])
		if err != nil {
			return err
		}
		out := command.OutOrStdout()
		if format.value == "table" {
			_, err = io.WriteString(out, reference.Explain(command.Context(), fleet, found))
			return err
		}
		definition, err := reference.Definition(found)
		if err != nil {
			return err
		}
		if format.value == "yaml" {
			_, err = out.Write(definition)
			return err
		}
		if definition, err = yaml.YAMLToJSON(definition); err != nil {
			return err
		}
		return writeReport(out, format, json.RawMessage(definition), nil)
	}
	return command
}
