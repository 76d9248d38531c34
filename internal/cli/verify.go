package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/guardbee/guardbee/internal/inspect/verify"
)

func newVerify(g *globals) *cobra.Command {
	command := &cobra.Command{
		Use:   "verify",
		Short: "Find out whether a cluster is protected right now",
		Long: "Compare a cluster's webhook configurations, policies and bindings with what it should have, and send each guardrail's\n" +
			"examples as server-side dry runs under impersonation. Nothing is changed.",
		Example: "  guardbee verify --labels api.openshift.com/managed=true,hive.openshift.io/version-major-minor=4.19\n" +
			"  guardbee verify --hosted --only service-mutation",
		Args: cobra.NoArgs,
	}
	var options verify.Options
	loadFleet, connect, format := addExclude(command, g), addKubeconfig(command), addOutput(command)
	cluster := addLabels(command, "the ClusterDeployment's labels (default: inferred from the cluster's release and what is installed)")
	command.Flags().StringSliceVar(&options.Only, "only", nil, "the guardrails to check, as `a,b`")
	command.Flags().BoolVar(&options.Hosted, "hosted", false, "the cluster has a hosted control plane")
	cobra.CheckErr(command.RegisterFlagCompletionFunc("only", g.completeGuardrails))
	command.RunE = func(command *cobra.Command, _ []string) error {
		fleet, err := loadFleet()
		if err != nil {
			return err
		}
		restConfig, err := connect()
		if err != nil {
			return err
		}
		report, runErr := verify.Run(command.Context(), restConfig, fleet, cluster.set, options)
		if runErr != nil && !errors.Is(runErr, verify.ErrInconclusive) {
			return runErr
		}
		if err := writeReport(command.OutOrStdout(), format, report, report.WriteTable); err != nil {
			return err
		}
		if len(report.Findings()) > 0 {
			return errFinding
		}
		return runErr
	}
	return command
}
