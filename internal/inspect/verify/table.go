package verify

import (
	"fmt"
	"io"
	"slices"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/report"
)

// WriteTable writes the rows of a report.Table.
func (r Report) WriteTable(out io.Writer) {
	report.Row(out, "GUARDRAIL", "POLICY", "WEBHOOK")
	for i, result := range r.Results {
		if i == 0 || result.Guardrail != r.Results[i-1].Guardrail {
			report.Row(out, result.Guardrail, r.formState(result.Guardrail, Policy), r.formState(result.Guardrail, Webhook))
		}
	}
	// A probe that cannot run has the same reason in both forms, so it is printed once.
	var skipped, failed []string
	for _, result := range r.With(NotChecked) {
		skipped = append(skipped, fmt.Sprintf("%s, %s: %s", result.Guardrail, result.Check(), result.Detail))
	}
	for _, result := range r.Findings() {
		failed = append(failed, result.String())
	}
	report.List(out, "Notes", r.Notes)
	report.List(out, "Not checked", slices.Compact(skipped))
	report.List(out, "Failed", failed)
	fmt.Fprintf(out, "\n%d passed, %d failed, %d not checked.\n", len(r.With(Passed)), len(failed), len(skipped))
}

func (r Report) formState(guardrail string, form Form) string {
	results := slices.DeleteFunc(slices.Clone(r.Results), func(r Result) bool { return r.Guardrail != guardrail || r.Form != form })
	switch {
	case len(results) == 0:
		return "-"
	case slices.ContainsFunc(results, func(r Result) bool { return r.Status == Failed }):
		return "FAILED"
	case slices.ContainsFunc(r.Exceptions, func(e config.ExceptionSummary) bool { return e.Guardrail == guardrail && e.Relaxes() }):
		return "RELAXED by an exception"
	case slices.ContainsFunc(results, func(r Result) bool { return r.Acted }):
		return "works"
	}
	return "installed, not checked"
}
