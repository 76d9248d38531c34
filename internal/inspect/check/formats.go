package check

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/guardbee/guardbee/internal/input"
	"github.com/guardbee/guardbee/internal/judge/engine"
	"github.com/guardbee/guardbee/internal/report"
)

// Writer takes each result as it comes, so that memory does not grow with their number, and then the report.
type Writer interface {
	Add(*Result) error
	Close(*Report) error
}

// Output says how to write a run.
type Output struct {
	// Format is a value of -o.
	Format string
	// Verbose makes the table list every decision, and not only findings.
	Verbose bool
	// Version is guardbee's, and Describe gives a guardrail's description. SARIF has both.
	Version  string
	Describe func(guardrail string) string
	// Remarks gets the table, where the output is manifests.
	Remarks io.Writer
}

// To returns a Writer. It makes many small writes and leaves most errors to a later one, so out should be a bufio.Writer.
func (o Output) To(out io.Writer) Writer {
	switch o.Format {
	case "json", "yaml":
		return &report.Stream[*Result, *Report]{Out: out, Format: o.Format, Key: "results"}
	case "github":
		return annotating(github{out})
	case "sarif":
		return annotating(newSARIF(out, o))
	case MutatedFormat:
		return mutatedManifests{out, table{o.Remarks, o.Verbose}}
	case "junit":
		return &junitWriter{out: out}
	}
	return table{out, o.Verbose}
}

type table struct {
	out     io.Writer
	verbose bool
}

func (t table) Add(result *Result) error {
	if result.Outcome == engine.Admitted && !t.verbose {
		return nil
	}
	report.Entry(t.out, cmp.Or(findingNames[result.Finding].label, result.Outcome.String()),
		fmt.Sprintf("%s %s (%s:%d)", strings.ToLower(string(result.Operation)), result.subject(), input.Name(result.File), result.Line))
	if len(result.Decisions) == 0 {
		report.Entry(t.out, "", "no guardrail matches")
	}
	for _, decision := range result.Decisions {
		if decision.Outcome != engine.Admitted || t.verbose {
			for _, line := range append(decision.lines(), decision.Diff...) {
				report.Entry(t.out, "", line)
			}
		}
		writeTrace(t.out, decision.Trace)
	}
	return nil
}

// writeTrace writes nothing for nil.
func writeTrace(out io.Writer, trace *engine.Trace) {
	if trace == nil {
		return
	}
	line := func(text string) { report.Entry(out, "", "| "+text) }
	if !trace.Matched {
		line("its resources, operations or namespaceSelector leave the request out")
	}
	for _, check := range trace.Checks {
		line(check.Check + ": " + check.Result)
		if check.Exemption != "" {
			line("  exemption: " + check.Exemption)
		}
		for _, value := range check.Values {
			line("  " + value.Name + " = " + value.Value)
		}
	}
}

func (t table) Close(r *Report) error {
	if t.verbose {
		for _, path := range r.Skipped {
			report.Entry(t.out, "skipped", path)
		}
	}
	if t.verbose || len(r.Findings)+r.Summary[engine.Patched] > 0 {
		fmt.Fprintln(t.out)
	}
	for _, note := range r.Notes {
		fmt.Fprintln(t.out, report.Line(note))
	}
	_, err := fmt.Fprintln(t.out, r.totals())
	return err
}
