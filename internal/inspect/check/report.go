package check

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/guardbee/guardbee/internal/judge/engine"
	"github.com/guardbee/guardbee/internal/report"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// Report is what would become of each object.
type Report struct {
	Results []Result `json:"results"`
	// Notes say what was assumed or skipped.
	Notes []string `json:"notes,omitempty"`
	// Summary counts the results by outcome.
	Summary map[engine.Outcome]int `json:"summary"`
}

// Result is what would become of one object.
type Result struct {
	Place     string              `json:"place"`
	Operation guardrail.Operation `json:"operation"`
	Kind      string              `json:"kind,omitempty"`
	Resource  string              `json:"resource"`
	Namespace string              `json:"namespace,omitempty"`
	Name      string              `json:"name,omitempty"`
	User      string              `json:"user"`
	// Outcome is the most severe of the decisions.
	Outcome engine.Outcome `json:"outcome"`
	// Decisions come from each guardrail whose rules match the request, in the order that they ran.
	Decisions []Decision `json:"decisions,omitempty"`
}

// Decision is one guardrail's verdict.
type Decision struct {
	Guardrail string          `json:"guardrail"`
	Outcome   engine.Outcome  `json:"outcome"`
	Reason    engine.Reason   `json:"reason,omitempty"`
	Messages  []string        `json:"messages,omitempty"`
	Patch     json.RawMessage `json:"patch,omitempty"`
}

func (r *Result) add(name string, verdict engine.Verdict) {
	r.Outcome = max(r.Outcome, verdict.Outcome)
	r.Decisions = append(r.Decisions, Decision{name, verdict.Outcome, verdict.Reason, verdict.Messages, verdict.Patch})
}

// Denied reports whether any object would be refused.
func (r *Report) Denied() bool { return r.Summary[engine.Denied] > 0 }

// WriteText writes each object with its decisions, then the notes and the totals.
func (r *Report) WriteText(out io.Writer) {
	for _, result := range r.Results {
		subject := strings.Trim(result.Namespace+"/"+result.Name, "/")
		report.Entry(out, result.Outcome.String(), fmt.Sprintf("%s %s %s (%s)",
			strings.ToLower(string(result.Operation)), cmp.Or(result.Kind, result.Resource), subject, result.Place))
		if len(result.Decisions) == 0 {
			report.Entry(out, "", "no guardrail matches")
		}
		for _, decision := range result.Decisions {
			for _, line := range decision.lines() {
				report.Entry(out, "", line)
			}
		}
	}
	fmt.Fprintln(out)
	for _, note := range r.Notes {
		fmt.Fprintln(out, report.Line(note))
	}
	var totals []string
	for _, outcome := range slices.Backward(engine.Outcomes) {
		if count := r.Summary[outcome]; count > 0 {
			totals = append(totals, fmt.Sprintf("%d %s", count, outcome))
		}
	}
	fmt.Fprintln(out, strings.Join(totals, ", "))
}

func (d Decision) lines() []string {
	switch d.Outcome {
	case engine.Admitted:
		return []string{d.Guardrail + ": " + string(d.Reason)}
	case engine.Patched:
		return []string{d.Guardrail + " patches it: " + string(d.Patch)}
	}
	return d.Messages
}

// notes keeps each remark once, in order.
type notes struct {
	list []string
	seen map[string]bool
}

func (n *notes) add(format string, args ...any) {
	if n.seen == nil {
		n.seen = map[string]bool{}
	}
	if note := fmt.Sprintf(format, args...); !n.seen[note] {
		n.seen[note] = true
		n.list = append(n.list, note)
	}
}
