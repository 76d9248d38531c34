package cli

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"sigs.k8s.io/yaml"

	"github.com/guardbee/guardbee/internal/inspect/audit"
)

// rowsPerBlock are aligned together, as kubectl aligns each page of a list.
const rowsPerBlock = 500

type auditTable struct {
	out  io.Writer
	rows []string
}

func (t *auditTable) Finding(f audit.Finding) error {
	if t.rows == nil {
		t.rows = []string{"GUARDRAIL\tMODE\tNAMESPACE\tOBJECT\tMESSAGE"}
	}
	t.rows = append(t.rows, tableRow(f.Guardrail, string(f.Mode), cmp.Or(f.Object.Namespace, "-"), f.Object.Kind+"/"+f.Object.Name,
		strings.TrimPrefix(f.Message, f.Guardrail+" ")))
	if len(t.rows) < rowsPerBlock {
		return nil
	}
	return t.flush()
}

func (t *auditTable) flush() error {
	rows := t.rows
	t.rows = t.rows[:0]
	return writeTable(t.out, func(out io.Writer) {
		for _, row := range rows {
			fmt.Fprintln(out, row)
		}
	})
}

func (t *auditTable) Close(s audit.Summary) error {
	if t.rows == nil {
		fmt.Fprintln(t.out, "No object was found to break a guardrail.")
	}
	if err := t.flush(); err != nil {
		return err
	}
	return writeTable(t.out, func(out io.Writer) {
		section := func(heading string, gaps []audit.Gap) {
			var lines []string
			for _, gap := range gaps {
				lines = append(lines, tableRow(gap.Guardrail, strings.TrimPrefix(gap.Resource+": "+gap.Reason, ": ")))
			}
			writeSection(out, heading, lines)
		}
		section("Not auditable", s.NotAuditable)
		section("Passed over", s.NotServed)
		section("Could not be listed", s.NotListed)
		fmt.Fprintf(out, "\nObjects: %d. Violations: %d. Could not be evaluated: %d.\n", s.Objects, s.Broken, s.Unevaluated)
	})
}

// auditJSON writes {"findings": [...], "summary": {...}}, with a finding on each line.
type auditJSON struct {
	out     io.Writer
	started bool
}

const findingsOpening = "{\n  \"findings\": ["

func (j *auditJSON) Finding(f audit.Finding) error {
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

func (j *auditJSON) Close(s audit.Summary) error {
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

// auditYAML writes the same document as auditJSON.
type auditYAML struct {
	out     io.Writer
	started bool
}

func (y *auditYAML) Finding(f audit.Finding) error {
	if !y.started {
		fmt.Fprintln(y.out, "findings:")
	}
	y.started = true
	text, err := yaml.Marshal([]audit.Finding{f})
	if err == nil {
		_, err = y.out.Write(text)
	}
	return err
}

func (y *auditYAML) Close(s audit.Summary) error {
	if !y.started {
		fmt.Fprintln(y.out, "findings: []")
	}
	text, err := yaml.Marshal(map[string]audit.Summary{"summary": s})
	if err == nil {
		_, err = y.out.Write(text)
	}
	return err
}
