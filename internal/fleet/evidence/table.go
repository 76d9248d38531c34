package evidence

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/guardbee/guardbee/internal/fleet/predict"
	"github.com/guardbee/guardbee/internal/report"
)

// A table shows so many of each. JSON has all.
const (
	maxRows     = 20
	maxProblems = 8
)

// WriteTable writes the rows of a report.Table.
func (r *Report) WriteTable(out io.Writer) {
	if r.Verification != nil {
		r.Verification.writeTable(out)
	}
	if r.Audit != nil {
		r.Audit.writeTable(out)
	}
	var exceptions [][]string
	for _, e := range first(r.Exceptions, maxRows) {
		exceptions = append(exceptions, []string{e.Guardrail, e.Effect, e.Ending(), "on " + predict.TallyOf(e.Clusters...).String(), e.ID + ", by " + e.GrantedBy})
	}
	report.Section(out, "Exceptions", exceptions...)
	writeMore(out, len(r.Exceptions), maxRows, "exceptions")
	if r.Changes != nil {
		r.Changes.writeTable(out)
	}
	report.List(out, "Notes", r.Notes)
	for _, unread := range r.Unread {
		fmt.Fprintf(out, "\nNOT READ: the hub %s. Its clusters are in no count.\n", report.Line(unread.Hub))
	}
	if fmt.Fprintln(out); r.Verification != nil {
		fmt.Fprintf(out, "%d of %d clusters are protected.\n", r.Verification.Counts[Protected], len(r.Clusters))
		if relaxed := r.Verification.Counts[Relaxed]; relaxed > 0 {
			fmt.Fprintf(out, "%d more are relaxed: an exception switches a guardrail off there, or sets it to warn.\n", relaxed)
		}
	}
	if r.Audit != nil {
		fmt.Fprintf(out, "%d of %d clusters have violations or warnings. %d were not audited in full.\n",
			len(r.Audit.clusters), len(r.Clusters), len(r.Clusters)-r.Audit.Counts[Audited])
	}
}

func first[Item any](items []Item, count int) []Item { return items[:min(len(items), count)] }

func writeMore(out io.Writer, count, shown int, what string) {
	if count > shown {
		fmt.Fprintf(out, "  and %d more %s; -o json has all\n", count-shown, what)
	}
}

func (v *Verification) writeTable(out io.Writer) {
	heading := []string{"RING"}
	for _, state := range protectionStates {
		heading = append(heading, strings.ToUpper(string(state)))
	}
	report.Row(out, heading...)
	for _, ring := range v.Rings {
		cells := []string{cmp.Or(ring.Ring, "-")}
		for _, state := range protectionStates {
			cells = append(cells, fmt.Sprint(ring.Counts[state]))
		}
		report.Row(out, cells...)
	}
	WriteGroups(out, v.Groups)
}

// WriteGroups writes each group with its problems, and then their remedies.
func WriteGroups(out io.Writer, groups []Alike) {
	for _, group := range first(groups, maxRows) {
		fmt.Fprintf(out, "\n%s: %s\n", strings.ToUpper(string(group.State)), report.Line(predict.TallyOf(group.Clusters...).String()))
		for _, problem := range first(group.Problems, maxProblems) {
			fmt.Fprintf(out, "  %s\n", report.Line(problem.String()))
		}
		writeMore(out, len(group.Problems), maxProblems, "problems")
		for i, problem := range group.Problems {
			if problem.Remedy != "" && !slices.ContainsFunc(group.Problems[:i], func(p Problem) bool { return p.Remedy == problem.Remedy }) {
				fmt.Fprintf(out, "  To do: %s\n", problem.Remedy)
			}
		}
	}
	writeMore(out, len(groups), maxRows, "groups")
}

func (a *Audit) writeTable(out io.Writer) {
	if len(a.Guardrails) > 0 {
		report.Row(out, "GUARDRAIL", "CLUSTERS", "ORGANISATIONS", "OBJECTS", "WARNINGS", "COUNTED SINCE")
	} else {
		fmt.Fprintln(out, "No object was found to break a guardrail.")
	}
	for _, t := range a.Guardrails {
		report.Row(out, t.Name, fmt.Sprint(t.Clusters), fmt.Sprint(t.Organisations), fmt.Sprint(t.Objects), t.Warned(), t.Period())
	}
	if len(a.clusters) > 0 {
		fmt.Fprintln(out, "\nORGANISATION\tCLUSTERS\tOBJECTS\tWARNINGS")
		for _, t := range first(a.Organisations, maxRows) {
			report.Row(out, cmp.Or(t.Name, "(none)"), fmt.Sprint(t.Clusters), fmt.Sprint(t.Objects), t.Warned())
		}
		writeMore(out, len(a.Organisations), maxRows, "organisations")
		fmt.Fprintln(out, "\nCLUSTER\tORGANISATION\tOBJECTS\tWARNINGS\tFOR EXAMPLE")
		for _, t := range first(a.clusters, maxRows) {
			report.Row(out, t.Name, t.Owner(), fmt.Sprint(t.Objects), t.Warned(), t.Worst())
		}
		writeMore(out, len(a.clusters), maxRows, "clusters")
	}
	WriteGroups(out, a.Groups)
	for name, reason := range a.NotAuditable {
		if len(a.NotAuditable) > 1 {
			fmt.Fprintf(out, "\nNo stored object can break %d of the guardrails; -o json lists them.\n", len(a.NotAuditable))
			break
		}
		fmt.Fprintf(out, "\nNo stored object can break %s: %s.\n", report.Line(name), reason)
	}
}

// Period says from when every warning was counted.
func (t *Total) Period() string {
	if t.Warnings == nil {
		return "-"
	}
	return t.Since.Format(time.RFC3339) + " or earlier"
}
