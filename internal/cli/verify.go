package cli

import (
	"errors"
	"fmt"
	"io"
	"slices"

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
		if err := writeReport(command.OutOrStdout(), format, report, func(out io.Writer) { verifyTable(out, report) }); err != nil {
			return err
		}
		if len(report.Findings()) > 0 {
			return errFinding
		}
		return runErr
	}
	return command
}

func verifyTable(out io.Writer, report verify.Report) {
	fmt.Fprintln(out, "GUARDRAIL\tPOLICY\tWEBHOOK")
	for i, result := range report.Results {
		if i == 0 || result.Guardrail != report.Results[i-1].Guardrail {
			fmt.Fprintf(out, "%s\t%s\t%s\n", result.Guardrail, formState(report, result.Guardrail, verify.Policy), formState(report, result.Guardrail, verify.Webhook))
		}
	}
	// A probe that cannot run has the same reason in both forms, so it is printed once.
	var skipped, failed []string
	for _, r := range report.With(verify.NotChecked) {
		skipped = append(skipped, tableRow(fmt.Sprintf("%s, %s: %s", r.Guardrail, r.Check(), r.Detail)))
	}
	for _, r := range report.Findings() {
		failed = append(failed, tableRow(r.String()))
	}
	writeSection(out, "Notes", report.Notes)
	writeSection(out, "Not checked", slices.Compact(skipped))
	writeSection(out, "Failed", failed)
	fmt.Fprintf(out, "\n%d passed, %d failed, %d not checked.\n", len(report.With(verify.Passed)), len(failed), len(skipped))
}

func formState(report verify.Report, guardrail string, form verify.Form) string {
	results := slices.DeleteFunc(slices.Clone(report.Results), func(r verify.Result) bool { return r.Guardrail != guardrail || r.Form != form })
	switch {
	case len(results) == 0:
		return "-"
	case slices.ContainsFunc(results, func(r verify.Result) bool { return r.Status == verify.Failed }):
		return "FAILED"
	case slices.ContainsFunc(results, func(r verify.Result) bool { return r.Acted }):
		return "works"
	}
	return "installed, not checked"
}
