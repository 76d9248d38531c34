package cli

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/guardbee/guardbee/internal/fleet/hub"
	"github.com/guardbee/guardbee/internal/fleet/predict"
	"github.com/guardbee/guardbee/internal/fleet/status"
	"github.com/guardbee/guardbee/internal/report"
	"github.com/guardbee/guardbee/pkg/syncset"
)

func newFleetStatus(g *globals) *cobra.Command {
	command := &cobra.Command{
		Use:   "status [RELEASE]",
		Short: "Say whether the fleet runs the hub's release, and which clusters do not",
		Long: `Say whether the fleet runs the hub's release, and which clusters do not.

The exit status is 1 if a cluster is pending or failed, if no cluster is in the fleet, if the hub has stale sets,
or if anything is half done. With RELEASE, it is also 1 until the hub has those sets.`,
		Example: `  guardbee fleet status --context hub
  guardbee fleet status sets.yaml --wait 20m`,
		Args: cobra.MaximumNArgs(1),
	}
	connect, values, format := addHub(command), addParameters(command), addOutput(command)
	var options status.Options
	command.Flags().DurationVar(&options.Wait, "wait", 0, "wait up to this long for the exit status 0")
	command.Flags().BoolVar(&options.SkipServingCheck, "skip-serving-check", false, "trust Hive's Success, and do not ask clusters whether their server is running")
	addAllowEmptyRing(command, &options.AllowEmptyRings)
	addStateNamespace(command, &options.Place.Namespace)
	var shown string
	options.Progress = func(r status.Report) {
		if line := report.Line(strings.Join(append([]string{r.String()}, r.Problems...), "; ")); line != shown {
			shown = line
			command.PrintErrln(line)
		}
	}
	command.RunE = func(_ *cobra.Command, args []string) error {
		fleet, err := g.fleet()
		if err != nil {
			return err
		}
		reader := values.reader(command)
		if options.Place.Fleet = fleet.Names.Sets; len(args) > 0 {
			if options.Expected, err = reader.Read(args[0]); err != nil {
				return err
			}
			options.Place.Fleet = cmp.Or(options.Expected[0].Labels[syncset.FleetLabel], options.Place.Fleet)
		}
		if err := reader.Unused(); err != nil {
			return err
		}
		hubs, err := connect()
		if err != nil {
			return err
		}
		found, err := status.Read(command.Context(), hubs, options)
		if err != nil {
			return err
		}
		return cmp.Or(writeReport(command.OutOrStdout(), format, found, func(out io.Writer) {
			writeRolloutStates(out, found)
			fmt.Fprintln(out, "\nRING\tCURRENT\tPENDING\tFAILED\tPAUSED\tUNREACHABLE\tIMAGE")
			for _, r := range found.Rings {
				fmt.Fprintf(out, "%s\t%d\t%d\t%d\t%d\t%d\t%s\n", cmp.Or(r.Ring, "-"), r.Current, r.Pending, r.Failed, r.Paused, r.Unreachable,
					report.Line(cmp.Or(strings.Join(r.Release.Images, ", "), "-")))
			}
			if found.Hosted != (status.Counts{}) {
				fmt.Fprintf(out, "\nHosted clusters among these: %s.\n", found.Hosted)
			}
			for _, problem := range found.Problems {
				fmt.Fprintf(out, "\nPROBLEM: %s\n", report.Line(problem))
			}
			writeStatusGroups(out, found.Groups)
			writeExceptionSection(out, found.Exceptions)
		}), hub.Failure(found.Unread), findingIf(!found.Fine()))
	}
	return command
}

func writeRolloutStates(out io.Writer, found status.Report) {
	if len(found.Hubs) == 0 {
		writeRolloutState(out, found.Rollout)
	}
	for _, h := range found.Hubs {
		report.Row(out, "Hub:", h.Hub)
		writeRolloutState(out, h.Rollout)
	}
	for _, unread := range found.Unread {
		report.Row(out, "NOT READ:", "the hub "+unread.Hub+". Its clusters are in no count.")
	}
}

func writeRolloutState(out io.Writer, r status.Rollout) {
	report.Row(out, "Release:", r.Release.String())
	if r.Adopting && !r.Unfinished {
		report.Row(out, "Takeover:", "old sets or objects are left; `guardbee fleet adopt` removes them from each cluster that is ready")
	}
	if r.Unknown != "" {
		report.Row(out, "Rollout:", "unknown; "+r.Unknown)
		return
	}
	if r.Unfinished {
		report.Row(out, "UNFINISHED:", "a run towards "+cmp.Or(r.Target, "another release")+"; rings passed: "+cmp.Or(strings.Join(r.Passed, ", "), "none"))
		report.Row(out, "", "If it is no longer running, run it again, roll out another release, or run `guardbee fleet rollout --rollback`.")
	}
	if r.Halted != "" {
		report.Row(out, "Last run:", r.Halted)
	}
	target := "none"
	if r.RollbackTarget.ID != "" {
		target = r.RollbackTarget.String()
	}
	report.Row(out, "Rollback target:", target)
}

func writeStatusGroups(out io.Writer, groups []status.Group) {
	for _, group := range groups {
		fmt.Fprintf(out, "\n%s: %s\n", strings.ToUpper(string(group.State)), predict.TallyOf(group.Clusters...))
		if group.Set != "" {
			fmt.Fprintf(out, "  %s, in the set %s\n", cmp.Or(group.Resource, "no single resource"), group.Set)
		}
		fmt.Fprintf(out, "  %s\n", group.Reason)
	}
}
