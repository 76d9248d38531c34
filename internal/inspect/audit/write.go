package audit

import (
	"cmp"
	"encoding/json"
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
	case "json":
		return &jsonWriter{out: out}
	case "yaml":
		return &yamlWriter{out: out}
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

// jsonWriter writes {"findings": [...], "summary": {...}}, with a finding on each line.
type jsonWriter struct {
	out     io.Writer
	started bool
}

const findingsOpening = "{\n  \"findings\": ["

func (j *jsonWriter) Finding(f Finding) error {
	before := findingsOpening
	if j.started {
		before = ","
	}
	j.started = true
	text, err := json.Marshal(f)
	if err == nil {
		_, err = fmt.Fprintf(j.out, "%s\n    %s", before, text)
	}
	return err
}

func (j *jsonWriter) Close(s Summary) error {
	before := findingsOpening
	if j.started {
		before = "\n  "
	}
	text, err := json.MarshalIndent(s, "  ", "  ")
	if err == nil {
		_, err = fmt.Fprintf(j.out, "%s],\n  \"summary\": %s\n}\n", before, text)
	}
	return err
}

// yamlWriter writes the same document as jsonWriter.
type yamlWriter struct {
	out     io.Writer
	started bool
}

func (y *yamlWriter) Finding(f Finding) error {
	if !y.started {
		fmt.Fprintln(y.out, "findings:")
	}
	y.started = true
	return report.Write(y.out, "yaml", []Finding{f}, nil)
}

func (y *yamlWriter) Close(s Summary) error {
	if !y.started {
		fmt.Fprintln(y.out, "findings: []")
	}
	return report.Write(y.out, "yaml", map[string]Summary{"summary": s}, nil)
}
