package replay

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/guardbee/guardbee/internal/report"
)

// WriteTable writes the rows of a report.Table.
func (r Report) WriteTable(out io.Writer) {
	if len(r.Groups) > 0 {
		report.Row(out, "OUTCOME", "COUNT", "GUARDRAIL", "USER", "REQUEST", "OBJECTS")
	}
	var reasons, failures []string
	explained := map[string]bool{}
	for _, g := range r.Groups {
		outcome, request := g.Outcome.String(), strings.ToLower(string(g.Operation))+" "+g.Resource
		if g.Baseline != nil {
			outcome = g.Baseline.String() + " -> " + outcome
		}
		if g.DryRun {
			request += " (dry run)"
		}
		report.Row(out, outcome, strconv.Itoa(g.Count), g.Guardrail, g.User, request, strings.Join(g.Objects, ", "))
		if reason := g.Guardrail + ": " + g.Message; g.Outcome == Undecided && !explained[reason] {
			reasons, explained[reason] = append(reasons, reason), true
		} else if g.Unevaluated && !explained[reason] {
			failures, explained[reason] = append(failures, g.Message), true
		}
	}
	report.List(out, "Refused because of an evaluation error", failures)
	report.List(out, "Undecided", reasons)
	report.List(out, "Cut short, and read as far as they go", r.Truncated)
	if len(r.Groups)+len(r.Truncated) > 0 {
		fmt.Fprintln(out)
	}
	fmt.Fprintf(out, "Requests: %d. Writes: %d. Refused: %d. Undecided: %d. Failed before admission: %d. Skipped lines: %d.\n",
		r.Requests, r.Writes, r.Refused, r.Undecided, r.FailedAnyway, r.SkippedLines)
}
