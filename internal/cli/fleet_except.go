package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/fleet/exception"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

func newFleetExcept(g *globals) *cobra.Command {
	command := newFleetExceptAdd(g, "except")
	command.AddCommand(newFleetExceptAdd(g, "add"), newFleetExceptList(g), newFleetExceptRevoke(g), newFleetExceptClear(g))
	return command
}

// exceptionFlags are those that describe an exception.
type exceptionFlags struct {
	exception config.Exception
	clusters  []string
	selector  string
	duration  time.Duration
	off       bool
}

func addExceptionFlags(command *cobra.Command) *exceptionFlags {
	f, flags := &exceptionFlags{}, command.Flags()
	flags.StringSliceVar(&f.clusters, "cluster", nil, "the clusters, classic or hosted, each by its name, its ID or `NAMESPACE/NAME,...`")
	flags.StringVarP(&f.selector, "selector", "l", "", "the fleet's clusters that meet this label `SELECTOR`")
	flags.Bool("all", false, "every cluster of the fleet, at once")
	flags.StringArrayVar(&f.exception.Users, "user", nil, "exempt the user with this `NAME`, which may have one *; may be repeated")
	flags.StringArrayVar(&f.exception.Groups, "group", nil, "exempt the group with this `NAME`; may be repeated")
	flags.StringSliceVar(&f.exception.ServiceAccounts, "service-account", nil, "exempt service accounts, as `NAMESPACE:NAME,...` or NAMESPACE:*")
	flags.StringSliceVar(&f.exception.Classes, "class", nil, "exempt classes of caller, as `a,b`")
	flags.StringSliceVar(&f.exception.Namespaces, "namespace", nil, "exempt the callers only in these namespaces, as `a,b`")
	flags.StringVar((*string)(&f.exception.Mode), "mode", "", "`warn`: admit everyone, with a warning")
	flags.BoolVar(&f.off, "off", false, "switch the guardrail off")
	flags.DurationVar(&f.duration, "for", 0, "how long the exception lasts")
	flags.StringVar(&f.exception.Until, "until", "", "when it ends: an RFC 3339 `TIME`, or a date, meaning the start of that day in UTC")
	flags.StringVar(&f.exception.Reason, "reason", "", "the `TEXT` that says why; the cluster's administrators can read it")
	for _, alternatives := range [][]string{{"cluster", "selector", "all"}, {"for", "until"}} {
		command.MarkFlagsOneRequired(alternatives...)
		command.MarkFlagsMutuallyExclusive(alternatives...)
	}
	cobra.CheckErr(command.MarkFlagRequired("reason"))
	return f
}

func (f *exceptionFlags) build(command *cobra.Command, name string) (config.Exception, error) {
	e := f.exception
	if e.Guardrail = name; f.off {
		e.Enabled = new(false)
	}
	if command.Flags().Changed("for") {
		e.Until = time.Now().Add(f.duration).UTC().Format(time.RFC3339)
	}
	selector, err := metav1.ParseToLabelSelector(f.selector)
	if err != nil {
		return e, fmt.Errorf("--selector: %w; write terms such as KEY=VALUE or KEY notin (VALUE)", err)
	}
	e.Clusters = guardrail.SelectorFrom(*selector)
	// An empty shell variable must not turn into the whole fleet.
	if all, _ := command.Flags().GetBool("all"); !all && len(f.clusters)+len(e.Clusters.Requirements()) == 0 {
		return e, errors.New("--cluster or --selector is empty; only --all means every cluster")
	}
	return e, nil
}

func addConfirmTimeout(command *cobra.Command) *time.Duration {
	return command.Flags().Duration("timeout", time.Minute, "how long to wait for the clusters to confirm; 0 does not ask them")
}

// exceptionReport is what granting or revoking did.
type exceptionReport struct {
	Exceptions []exception.Listed  `json:"exceptions"`
	Outcomes   []exception.Outcome `json:"outcomes,omitempty"`
}

// write reports what was done, and then fails with what could not be.
func (r exceptionReport) write(command *cobra.Command, format *choice, missed error) error {
	return cmp.Or(writeReport(command.OutOrStdout(), format, r, func(out io.Writer) {
		writeExceptions(out, r.Exceptions)
		writeOutcomes(out, r.Outcomes)
	}), missed, findingIf(!exception.Fine(r.Outcomes)))
}

func newFleetExceptAdd(g *globals, name string) *cobra.Command {
	command := &cobra.Command{
		Use:   name + " GUARDRAIL",
		Short: "Relax one guardrail on some clusters for a time, with no rollout",
		Long: `Relax one guardrail on some clusters for a time, with no rollout: exempt callers, set warn mode, or switch it off.

The exception ends by itself. To change its end, run the same command with another --for.
The exit status is 1 if some cluster has not confirmed it.`,
		Example: `  guardbee fleet except namespace-validation --cluster uhc-11/payments --service-account backup:operator --for 4h --reason "OHSS-1234"
  guardbee fleet except pod-validation --selector api.openshift.com/legal-entity-id=1a2b --mode warn --until 2030-01-31 --reason "Migration"
  guardbee fleet except scc-validation --all --off --for 2h --reason "It blocks upgrades"`,
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: g.completeGuardrails,
	}
	wanted, connect, format, timeout := addExceptionFlags(command), addHub(command), addOutput(command), addConfirmTimeout(command)
	dryRun := command.Flags().Bool("dry-run", false, "show the exception and its clusters, and write nothing")
	command.RunE = func(_ *cobra.Command, args []string) error {
		e, err := wanted.build(command, args[0])
		if err != nil {
			return err
		}
		fleet, hubs, err := fleetOnHubs(g, connect)
		if err != nil {
			return err
		}
		grants, err := exception.PrepareAll(fleet, exception.Read(command.Context(), hubs, fleet.Names.Sets, wanted.clusters), e, wanted.clusters)
		if err != nil {
			return err
		}
		if *dryRun {
			return exceptionReport{Exceptions: grants.Listed()}.write(command, format, grants.Missed)
		}
		if err := grants.Write(command.Context()); err != nil {
			return err
		}
		done := exceptionReport{Exceptions: grants.Listed()}
		for _, granted := range done.Exceptions {
			command.PrintErrf("The hub has the exception. `guardbee fleet except revoke %s` takes it back.\n", granted.ID)
		}
		if *timeout > 0 {
			done.Outcomes = grants.Confirm(command.Context(), *timeout)
		}
		return done.write(command, format, grants.Missed)
	}
	return command
}
