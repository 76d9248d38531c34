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
)

func newFleetStatus(g *globals) *cobra.Command {
	command := &cobra.Command{
		Use:   "status",
		Short: "Say which release the hub has, and which clusters are current, pending, failed, paused or unreachable",
		Long: `Say which release the hub has, and which clusters are current, pending, failed, paused or unreachable.

The exit status is 1 if a cluster is pending or failed, or a rollout is unfinished.`,
		Example: `  guardbee fleet status --context hub
  guardbee fleet status --wait 20m -o json`,
		Args: cobra.NoArgs,
	}
	connect, format := addHub(command), addOutput(command)
	wait := command.Flags().Duration("wait", 0, "wait up to this long until no cluster is pending or failed, and no rollout is going on")
	var place hub.Place
	addStateNamespace(command, &place.Namespace)
	command.RunE = func(*cobra.Command, []string) error {
		fleet, err := g.fleet()
		if err != nil {
			return err
		}
		h, err := connect()
		if err != nil {
			return err
		}
		place.Fleet = fleet.Names.Sets
		var shown status.Counts
		found, err := status.Read(command.Context(), h, place, *wait, func(counts status.Counts) {
			if counts != shown {
				shown = counts
				command.PrintErrln(counts)
			}
		})
		if err != nil {
			return err
		}
		return cmp.Or(writeReport(command.OutOrStdout(), format, found, func(out io.Writer) {
			writeRolloutState(out, found.Rollout)
			fmt.Fprintln(out, "\nRING\tCURRENT\tPENDING\tFAILED\tPAUSED\tUNREACHABLE\tIMAGE")
			for _, r := range found.Rings {
				fmt.Fprintf(out, "%s\t%d\t%d\t%d\t%d\t%d\t%s\n", cmp.Or(r.Ring, "-"), r.Current, r.Pending, r.Failed, r.Paused, r.Unreachable,
					report.Line(cmp.Or(strings.Join(r.Release.Images, ", "), "-")))
			}
			writeStatusGroups(out, found.Groups)
			writeExceptionSection(out, found.Exceptions)
		}), findingIf(!found.Fine()))
	}
	return command
}

func writeRolloutState(out io.Writer, r status.Rollout) {
	report.Row(out, "Release:", r.Release.String())
	if r.Superseded && !r.Unfinished {
		report.Row(out, "Left to do:", "objects that the release replaces are still there; run its rollout again once every cluster has it")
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
	if r.Adopting && !r.Unfinished {
		report.Row(out, "Takeover:", "old sets or objects are left; `guardbee fleet adopt` removes them")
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
