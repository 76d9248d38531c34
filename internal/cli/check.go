package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/guardbee/guardbee/internal/inspect/check"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

func newCheck(g *globals) *cobra.Command {
	var options check.Options
	command := &cobra.Command{
		Use:   "check PATH...",
		Short: "Judge manifests and AdmissionReviews, with no cluster",
		Long:  "Judge manifests and AdmissionReviews, with no cluster. A PATH is a file, a folder, or - for standard input. The exit status is 1 if anything is denied.",
		Example: `  guardbee check deploy/
  helm template shop ./chart | guardbee check -n shop -
  guardbee check --old live.yaml --as alice --as-group dedicated-admins new.yaml
  guardbee check --operation delete binding.yaml`,
		Args: cobra.MinimumNArgs(1),
	}
	format := addOutput(command)
	cluster := addLabels(command, "apply only the guardrails of a classic cluster with these labels (default: every guardrail)")
	operation := addChoice(command, "operation", "", "what is done with manifests; apply updates those in --old and creates the rest", "apply", "create", "update", "delete")
	flags := command.Flags()
	flags.StringArrayVar(&options.OldPaths, "old", nil, "a `PATH` with objects that the cluster has already; may be repeated")
	flags.StringVar(&options.User, "as", "", "the `USER` who calls (default: an ordinary customer, or a review's own caller)")
	flags.StringArrayVar(&options.Groups, "as-group", nil, "a `GROUP` of the caller; may be repeated")
	flags.StringVarP(&options.Namespace, "namespace", "n", "default", "the `NAMESPACE` of manifests that name none")
	command.RunE = func(command *cobra.Command, paths []string) (err error) {
		if len(validation.IsDNS1123Label(options.Namespace)) > 0 {
			return fmt.Errorf("--namespace: %q is not the name of a namespace", options.Namespace)
		}
		if options.Fleet, err = g.fleet(); err != nil {
			return err
		}
		if operation.value != "apply" {
			options.Operation = guardrail.Operation(strings.ToUpper(operation.value))
		}
		if options.Guardrails, err = cluster.withProtection(options.Fleet); err != nil {
			return err
		}
		options.Paths, options.Stdin = paths, command.InOrStdin()
		report, err := check.Run(command.Context(), options)
		if err != nil {
			return err
		}
		if err = writeReport(command.OutOrStdout(), format, report, report.WriteText); err == nil && report.Denied() {
			return errFinding
		}
		return err
	}
	return command
}
