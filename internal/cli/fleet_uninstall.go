package cli

import (
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"

	"github.com/guardbee/guardbee/internal/fleet/predict"
	"github.com/guardbee/guardbee/internal/fleet/uninstall"
	"github.com/guardbee/guardbee/internal/report"
)

func newFleetUninstall(g *globals) *cobra.Command {
	command := &cobra.Command{
		Use:   "uninstall",
		Short: "Remove guardbee from some clusters or from all, or hand the fleet back to managed-cluster-validating-webhooks",
		Long: `Remove guardbee from some clusters or from all, or hand the fleet back to managed-cluster-validating-webhooks.

The exit status is 1 while a cluster still has something of guardbee's. Run the same command again when it is back.`,
		Example: `  guardbee fleet uninstall --cluster uhc-11/payments
  guardbee fleet uninstall --all --dry-run
  guardbee fleet uninstall --all --hand-back mcvw/build/selectorsyncset.yaml -p IMAGE_TAG=... -p REGISTRY_IMG=... -p IMAGE_DIGEST=...`,
		Args: cobra.NoArgs,
	}
	var options uninstall.Options
	connect, chosen, values, format, flags := addHub(command), addClusterChoice(command), addParameters(command), addOutput(command), command.Flags()
	all := flags.Bool("all", false, "every cluster; the fleet's sets, exceptions and rollout state are deleted too")
	templates := flags.StringArray("hand-back", nil, "with --all, the `TEMPLATE` of managed-cluster-validating-webhooks, which takes over with no gap; "+
		"repeat it with that of its package for hosted clusters, processed, since -p is for the first")
	dryRun, yes := flags.Bool("dry-run", false, "show the plan, and write nothing"), flags.BoolP("yes", "y", false, "do not ask for confirmation")
	flags.DurationVar(&options.Timeout, "timeout", 30*time.Minute, "how long to wait for the clusters that Hive can reach")
	flags.BoolVar(&options.SkipServingCheck, "skip-serving-check", false, "with --hand-back, trust Hive's Success, and do not ask clusters whether the other server is running")
	addStateNamespace(command, &options.Place.Namespace)
	command.MarkFlagsOneRequired("all", "cluster", "selector")
	command.MarkFlagsMutuallyExclusive("all", "cluster", "selector")

	options.Progress = func(line string) { command.PrintErrln(time.Now().Format(time.TimeOnly), report.Line(line)) }
	options.Confirm = func(plan uninstall.Plan) (bool, error) {
		err := writeReport(command.OutOrStdout(), format, plan, func(out io.Writer) { writeUninstallPlan(out, plan) })
		switch {
		case err != nil || *dryRun || plan.Empty():
			return false, err
		case *yes:
			return true, nil
		case !isTerminal(command.InOrStdin()):
			return false, errors.New("there is no terminal to ask on, so nothing was written; give --yes to go ahead")
		}
		return askToGoAhead(command)
	}
	command.RunE = func(*cobra.Command, []string) error {
		fleet, err := g.fleet()
		if err != nil {
			return err
		}
		options.Place.Fleet = fleet.Names.Sets
		switch {
		case !*all && chosen.IsEmpty():
			return errors.New("no cluster is chosen; give --cluster, --selector or --all")
		case !*all && len(*templates) > 0:
			return errors.New("--hand-back is for a fleet, so it needs --all")
		case !*all:
			options.Choose = chosen.Of
		}
		reader := values.reader(command)
		for i, path := range *templates {
			// The two Templates give the same parameters different meanings.
			from := reader
			if i > 0 {
				from = parameters{}.reader(command)
			}
			sets, err := from.Read(path)
			if err != nil {
				return err
			}
			options.Successor = append(options.Successor, sets...)
		}
		if err := reader.Unused(); err != nil {
			return err
		}
		hubs, err := connect()
		if err != nil {
			return err
		}
		stragglers, err := uninstall.Run(command.Context(), hubs, options)
		if err != nil || len(stragglers) == 0 {
			return err
		}
		writeStatusGroups(command.ErrOrStderr(), stragglers)
		command.PrintErrln("\nguardbee: these clusters still have some of guardbee's objects; run the same command again once Hive has synced them")
		return errFinding
	}
	return command
}

func writeUninstallPlan(out io.Writer, plan uninstall.Plan) {
	if plan.Empty() {
		fmt.Fprintln(out, "There is nothing to uninstall.")
		return
	}
	if len(plan.Clusters) > 0 {
		fmt.Fprintf(out, "Clusters that lose guardbee: %s\n", predict.TallyOf(plan.Clusters...))
	}
	if len(plan.Orphaned) > 0 {
		fmt.Fprintf(out, "Clusters that lose objects of guardbee's which no set delivers: %s\n", predict.TallyOf(plan.Orphaned...))
	}
	fmt.Fprintf(out, "Writes to the hub's sets: %d\n", len(plan.Writes))
	fmt.Fprintf(out, "Exceptions that are revoked: %d\n", len(plan.Exceptions))
	writeNotes(out, plan.Notes)
}
