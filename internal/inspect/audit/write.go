package audit

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/guardbee/guardbee/internal/report"
)

// Writer writes findings as they come, so that memory does not grow with their number.
type Writer interface {
	Finding(Finding) error
	Close(Summary) error
}

// NewWriter returns the Writer for a value of -o.
func NewWriter(out io.Writer, format string) Writer {
	switch format {
	case "json", "yaml":
		return &streamWriter{report.Stream[Finding, ending]{Out: out, Format: format, Key: "findings"}}
	case "openreports":
		return &OpenReports{Out: out, Time: time.Now()}
	}
	return &tableWriter{out: out}
}

// rowsPerBlock rows are aligned together, as kubectl aligns each page of a list.
const rowsPerBlock = 500

type tableWriter struct {
	out     io.Writer
	rows    strings.Builder
	written int
}

func (t *tableWriter) Finding(f Finding) error {
	if t.written == 0 {
		report.Row(&t.rows, "GUARDRAIL", "MODE", "NAMESPACE", "OBJECT", "MESSAGE")
	}
	report.Row(&t.rows, f.Guardrail, string(f.Mode), cmp.Or(f.Object.Namespace, "-"), f.Object.Kind+"/"+f.Object.Name, strings.TrimPrefix(f.Message, f.Guardrail+" "))
	if t.written++; t.written%rowsPerBlock > 0 {
		return nil
	}
	defer t.rows.Reset()
	return report.Table(t.out, func(out io.Writer) { fmt.Fprint(out, &t.rows) })
}

func (t *tableWriter) Close(s Summary) error {
	return report.Table(t.out, func(out io.Writer) {
		if fmt.Fprint(out, &t.rows); t.written == 0 {
			fmt.Fprintln(out, "No object was found to break a guardrail.")
		}
		section := func(heading string, gaps []Gap) {
			var rows [][]string
			for _, gap := range gaps {
				rows = append(rows, []string{gap.Guardrail, strings.TrimPrefix(gap.Resource+": "+gap.Reason, ": ")})
			}
			report.Section(out, heading, rows...)
		}
		section("Not auditable", s.NotAuditable)
		section("Passed over", s.NotServed)
		section("Could not be listed", s.NotListed)
		fmt.Fprintf(out, "\nObjects: %d. Violations: %d. Could not be evaluated: %d.\n", s.Objects, s.Broken, s.Unevaluated)
	})
}

// streamWriter writes {"findings": [...], "summary": {...}}.
type streamWriter struct {
	stream report.Stream[Finding, ending]
}

type ending struct {
	Summary Summary `json:"summary"`
}

func (w *streamWriter) Finding(f Finding) error { return w.stream.Add(f) }
func (w *streamWriter) Close(s Summary) error   { return w.stream.Close(ending{s}) }
