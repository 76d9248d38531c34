package cli

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/guardbee/guardbee/internal/fleet/predict"
	"github.com/guardbee/guardbee/internal/fleet/status"
)

func newFleetStatus(g *globals) *cobra.Command {
	command := &cobra.Command{
		Use:   "status",
		Short: "Say which clusters are current, pending, failed, paused or unreachable",
		Long:  "Say which clusters are current, pending, failed, paused or unreachable.\n\nThe exit status is 1 if any is pending or failed.",
		Example: `  guardbee fleet status --context hub
  guardbee fleet status --wait 20m -o json`,
		Args: cobra.NoArgs,
	}
	connect, format := addHub(command), addOutput(command)
	wait := command.Flags().Duration("wait", 0, "wait up to this long until no cluster is pending or failed")
	command.RunE = func(*cobra.Command, []string) error {
		fleet, err := g.fleet()
		if err != nil {
			return err
		}
		h, err := connect()
		if err != nil {
			return err
		}
		var shown status.Counts
		report, err := status.Read(command.Context(), h, fleet.Names.Sets, *wait, func(counts status.Counts) {
			if counts != shown {
				shown = counts
				command.PrintErrln(counts)
			}
		})
		if err != nil {
			return err
		}
		return cmp.Or(writeReport(command.OutOrStdout(), format, report, func(out io.Writer) {
			fmt.Fprintln(out, "RING\tCURRENT\tPENDING\tFAILED\tPAUSED\tUNREACHABLE")
			for _, r := range report.Rings {
				fmt.Fprintf(out, "%s\t%d\t%d\t%d\t%d\t%d\n", cmp.Or(r.Ring, "-"), r.Current, r.Pending, r.Failed, r.Paused, r.Unreachable)
			}
			writeStatusGroups(out, report.Groups)
		}), findingIf(report.Pending+report.Failed > 0))
	}
	return command
}

func writeStatusGroups(out io.Writer, groups []status.Group) {
	for _, group := range groups {
		var clusters predict.Tally
		clusters.Add(predict.Tally{Clusters: len(group.Clusters), Examples: group.Clusters})
		fmt.Fprintf(out, "\n%s: %s\n", strings.ToUpper(string(group.State)), clusters)
		if group.Set != "" {
			fmt.Fprintf(out, "  %s, in the set %s\n", cmp.Or(group.Resource, "no single resource"), group.Set)
		}
		fmt.Fprintf(out, "  %s\n", group.Reason)
	}
}
