package cli

import (
	"bufio"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/inspect/check"
	"github.com/guardbee/guardbee/internal/judge/engine"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

func newCheck(g *globals) *cobra.Command {
	var options check.Options
	command := &cobra.Command{
		Use:   "check PATH...",
		Short: "Judge manifests and AdmissionReviews, with no cluster",
		Long:  "Judge manifests and AdmissionReviews, with no cluster. A PATH is a file, a folder, or - for standard input. The exit status is 1 if anything is denied, and 2 if a manifest cannot be read.",
		Example: `  guardbee check deploy/
  helm template shop ./chart | guardbee check -n shop -
  guardbee check --config guardbee.yaml --own --ignore testdata --fail-on warn -o github .
  guardbee check --old live.yaml --as alice --as-group dedicated-admins new.yaml
  guardbee check --config guardbee.yaml -n shop -o mutated pod.yaml
  guardbee check --operation delete binding.yaml`,
		Args: cobra.MinimumNArgs(1),
	}
	format := addOutput(command, "sarif", "github", "junit", check.MutatedFormat)
	cluster := addLabels(command, "apply only the guardrails of a classic cluster with these labels (default: every guardrail)")
	operation := addChoice(command, "operation", "", "what is done with manifests; apply updates those in --old and creates the rest", "apply", "create", "update", "delete")
	target := addChoice(command, "target", "", "the kind of cluster; OpenShift fills in pods' security contexts and Routes' hosts", "openshift", "kubernetes")
	flags := command.Flags()
	flags.StringArrayVar(&options.OldPaths, "old", nil, "a `PATH` with objects that the cluster has already; may be repeated")
	flags.StringVar(&options.User, "as", "", "the `USER` who calls (default: an ordinary customer, or a review's own caller)")
	flags.StringArrayVar(&options.Groups, "as-group", nil, "a `GROUP` of the caller; may be repeated")
	flags.StringVarP(&options.Namespace, "namespace", "n", "", "the `NAMESPACE` of manifests that name none (default: both default and a namespace of your own)")
	flags.StringArrayVar(&options.Ignore, "ignore", nil, "leave out files and folders whose path ends in this `PATTERN`, with * and **; may be repeated")
	parameters := flags.StringArrayP("param", "p", nil, "a value for a parameter of OpenShift Templates, as `NAME=VALUE`; may be repeated")
	flags.BoolVar(&options.AssumeAbsent, "assume-absent", false, "take an object that a guardrail reads, and that the input lacks, not to exist")
	own := flags.Bool("own", false, "leave out the built-in guardrails")
	verbose := flags.BoolP("verbose", "v", false, "also list admitted objects, every guardrail's answer, and skipped files")
	flags.BoolVar(&options.Trace, "trace", false, "show for each guardrail which exemption applied, and each variable's and check's value; implies -v")
	failOn := addChoice(command, "fail-on", "", "exit 1 for findings of this mode, or a stricter one", "deny", "warn", "audit")
	command.RunE = func(command *cobra.Command, paths []string) (err error) {
		options.Parameters = map[string]string{}
		for _, parameter := range *parameters {
			name, value, found := strings.Cut(parameter, "=")
			if options.Parameters[name] = value; !found {
				return fmt.Errorf("--param: %q is not NAME=VALUE", parameter)
			}
		}
		if flags.Changed("namespace") && len(validation.IsDNS1123Label(options.Namespace)) > 0 {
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
		if cluster.set != nil {
			options.Exceptions = options.Fleet.ExceptionsOn(cluster.set)
		}
		if *own {
			options.Guardrails = slices.DeleteFunc(options.Guardrails, func(g *config.Guardrail) bool { return g.BuiltIn || g.Name == config.ProtectionName })
			if len(options.Guardrails) == 0 {
				return errors.New("--own: the fleet has no guardrails of its own here; name its guardbee.yaml with --config")
			}
		}
		options.Paths, options.Stdin, options.ConfigFile = paths, command.InOrStdin(), g.configFile
		options.Kubernetes, options.Mutated = target.value == "kubernetes", format.value == check.MutatedFormat
		options.FailOn = map[string]engine.Outcome{"warn": engine.Warned, "audit": engine.Audited}[failOn.value]
		out := bufio.NewWriterSize(command.OutOrStdout(), 64<<10)
		output := check.Output{Format: format.value, Verbose: *verbose || options.Trace, Remarks: command.ErrOrStderr(), Version: version(), Describe: func(name string) string {
			if g, err := options.Fleet.Guardrail(name); err == nil {
				return g.Description
			}
			return ""
		}}
		report, err := check.Run(command.Context(), options, output.To(out))
		if err != nil {
			return err
		}
		if err = errors.Join(out.Flush(), report.Err()); err == nil && report.Failed() {
			return errFinding
		}
		return err
	}
	return command
}
