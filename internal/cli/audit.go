package cli

import (
	"bufio"
	"errors"

	"github.com/spf13/cobra"

	"github.com/guardbee/guardbee/internal/inspect/audit"
)

func newAudit(g *globals) *cobra.Command {
	command := &cobra.Command{
		Use:   "audit",
		Short: "List the objects of a cluster that already break a guardrail",
		Long:  "Page through a cluster's objects, and list those that break a guardrail about content. Nothing is changed.",
		Example: "  guardbee audit --config guardbee.yaml\n" +
			"  guardbee audit -o openreports | kubectl apply --server-side -f -",
		Args: cobra.NoArgs,
	}
	loadFleet, connect, format := addExclude(command, g), addKubeconfig(command), addOutput(command, "openreports")
	cluster := addLabels(command, "the ClusterDeployment's labels (default: apply every guardrail)")
	command.RunE = func(command *cobra.Command, _ []string) error {
		fleet, err := loadFleet()
		if err != nil {
			return err
		}
		guardrails, err := cluster.guardrails(fleet)
		if err != nil {
			return err
		}
		restConfig, err := connect()
		if err != nil {
			return err
		}
		out := bufio.NewWriter(command.OutOrStdout())
		writer := audit.NewWriter(out, format.value)
		summary, err := audit.Run(command.Context(), restConfig, fleet.Vocabulary, guardrails, writer.Finding)
		if err != nil {
			return err
		}
		switch err := errors.Join(writer.Close(summary), out.Flush()); {
		case err != nil:
			return err
		case summary.Broken > 0:
			return errFinding
		case summary.Unevaluated+len(summary.NotListed) > 0:
			return errors.New("the audit is incomplete: some objects could not be listed or evaluated")
		}
		return nil
	}
	return command
}
