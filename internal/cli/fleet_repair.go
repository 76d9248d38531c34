package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/guardbee/guardbee/internal/fleet/drift"
	"github.com/guardbee/guardbee/internal/fleet/evidence"
	"github.com/guardbee/guardbee/internal/fleet/hub"
	"github.com/guardbee/guardbee/internal/fleet/predict"
	"github.com/guardbee/guardbee/internal/fleet/repair"
	"github.com/guardbee/guardbee/internal/report"
)

func newFleetRepair(g *globals) *cobra.Command {
	command := &cobra.Command{
		Use:   "repair",
		Short: "Bring clusters back to what the hub says, now",
		Long: `Bring clusters back to what the hub says, now: create what is missing, restore what is altered, and delete what no set delivers.

It shows the writes, asks, and verifies afterwards. The exit status is 1 unless every chosen cluster is then protected or relaxed.`,
		Example: `  guardbee fleet repair --cluster uhc-11/payments
  guardbee fleet repair --dry-run`,
		Args: cobra.NoArgs,
	}
	var options evidence.Options
	prepare, format, flags := addSurveyOptions(command, g, &options, 5*time.Minute), addOutput(command), command.Flags()
	dryRun, yes := flags.Bool("dry-run", false, "show the plan, and write nothing"), flags.BoolP("yes", "y", false, "do not ask for confirmation")
	exitZero := flags.Bool("exit-zero", false, "exit 0 even if a cluster is left unprotected or cannot be reached, as a CronJob needs")
	command.RunE = func(*cobra.Command, []string) error {
		hubs, err := prepare()
		if err != nil {
			return err
		}
		result, err := repair.Run(command.Context(), hubs, options, func(plan repair.Result) (bool, error) {
			// Other formats are one document, which has the plan too.
			out := command.ErrOrStderr()
			if format.value == "table" {
				out = command.OutOrStdout()
			}
			switch writeRepairs(out, plan.Repairs); {
			case *dryRun || *yes:
				return !*dryRun, nil
			default:
				return askToGoAhead(command)
			}
		})
		if err != nil {
			return errors.Join(hub.Failure(result.Unread), err)
		}
		return cmp.Or(writeReport(command.OutOrStdout(), format, result, func(out io.Writer) { writeRepairResult(out, result) }),
			hub.Failure(result.Unread), findingIf(!result.Fine() && !*exitZero))
	}
	return command
}

var repairVerbs = map[drift.Kind]string{drift.Missing: "create", drift.Altered: "restore", drift.Orphaned: "delete"}

func writeRepairs(out io.Writer, repairs []repair.Repair) {
	for _, r := range repairs {
		fmt.Fprintf(out, "REPAIR: %s\n", report.Line(predict.TallyOf(r.Clusters...).String()))
		for _, change := range r.Changes {
			line := fmt.Sprintf("%-7s %s", repairVerbs[change.Kind], change.Object)
			if len(change.Fields) > 0 {
				line += ": " + strings.Join(change.Fields, ", ")
			}
			fmt.Fprintf(out, "  %s\n", report.Line(line))
		}
	}
}

func writeRepairResult(out io.Writer, result repair.Result) {
	if len(result.Repairs) == 0 {
		fmt.Fprintf(out, "There is nothing to repair on %d clusters.\n", result.Clusters)
	}
	if len(result.Left) > 0 {
		fmt.Fprintln(out, "\nThese clusters are not repaired:")
		evidence.WriteGroups(out, result.Left)
	}
	if result.After != nil {
		fmt.Fprintln(out, "\nAfter the repair:")
		result.After.WriteTable(out)
	}
}
