package check

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/guardbee/guardbee/internal/input"
	"github.com/guardbee/guardbee/internal/judge/engine"
	"github.com/guardbee/guardbee/internal/report"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// Report is what a run has to say after its results.
type Report struct {
	// Problems are the inputs that could not be judged.
	Problems []Problem `json:"unreadable,omitempty"`
	// Skipped lists the files that hold no manifest, and Ignored counts the files and folders that Options.Ignore matched.
	Skipped []string `json:"skipped,omitempty"`
	Ignored int      `json:"ignored,omitempty"`
	// Notes say what was assumed or skipped.
	Notes []string `json:"notes,omitempty"`
	// Summary counts the results by outcome, and Findings by their finding.
	Summary  map[engine.Outcome]int `json:"summary"`
	Findings map[Finding]int        `json:"findings,omitempty"`

	failed bool
}

// Problem is a file or a document that cannot be read or judged.
type Problem struct {
	File string `json:"file,omitempty"`
	Line int    `json:"line,omitempty"`
	// Message names the place too.
	Message string `json:"message"`
}

func problemOf(path string, err error) Problem {
	if bad, isDocument := errors.AsType[*input.Error](err); isDocument {
		name := input.Name(path)
		cause := strings.Replace(strings.TrimPrefix(bad.Error(), name), fmt.Sprintf(": line %d:", bad.Line), ":", 1)
		return Problem{path, bad.Line, fmt.Sprintf("%s:%d%s", name, bad.Line, cause)}
	}
	return Problem{File: path, Message: err.Error()}
}

func joinProblems(problems []Problem) error {
	var errs []error
	for _, problem := range problems {
		errs = append(errs, errors.New(report.Line(problem.Message)))
	}
	return errors.Join(errs...)
}

// Result is what would become of one object.
type Result struct {
	Place     string              `json:"place"`
	File      string              `json:"file"`
	Line      int                 `json:"line"`
	Operation guardrail.Operation `json:"operation"`
	Kind      string              `json:"kind,omitempty"`
	Resource  string              `json:"resource"`
	Namespace string              `json:"namespace,omitempty"`
	Name      string              `json:"name,omitempty"`
	User      string              `json:"user"`
	// Outcome and Finding are the most severe of the decisions'.
	Outcome engine.Outcome `json:"outcome"`
	Finding Finding        `json:"finding,omitempty"`
	// Decisions come from each guardrail whose rules match the request, in the order that they ran.
	Decisions []Decision `json:"decisions,omitempty"`

	failOn engine.Outcome
	// manifest is set under Options.Mutated, but not for a review.
	manifest *unstructured.Unstructured
}

// Decision is one guardrail's verdict.
type Decision struct {
	Guardrail string          `json:"guardrail"`
	Outcome   engine.Outcome  `json:"outcome"`
	Finding   Finding         `json:"finding,omitempty"`
	Reason    engine.Reason   `json:"reason,omitempty"`
	Messages  []string        `json:"messages,omitempty"`
	Patch     json.RawMessage `json:"patch,omitempty"`
	// Diff is what the mutations change, or in warn and audit mode would change.
	Diff []string `json:"diff,omitempty"`
	// OutsideDefault is true if the object names no namespace, and is refused or changed only outside default.
	OutsideDefault bool          `json:"outsideDefault,omitempty"`
	Trace          *engine.Trace `json:"trace,omitempty"`
}

// Finding is what a guardrail has against an object. Unlike an outcome, it tells a violation from an evaluation error.
type Finding int

// The findings, from the least severe.
const (
	Nothing Finding = iota
	Audited
	Warned
	NotEvaluated
	PodsDenied
	Denied
)

var findingNames = [...]struct{ key, label, total string }{
	Audited:      {"audited", "audited", "audited"},
	Warned:       {"warned", "warned", "warned"},
	NotEvaluated: {"evaluationError", "error", "with an evaluation error"},
	PodsDenied:   {"podsDenied", "no pods", "whose pods will be denied"},
	Denied:       {"denied", "denied", "denied"},
}

// MarshalText writes the finding's name.
func (f Finding) MarshalText() ([]byte, error) { return []byte(findingNames[f].key), nil }

func findingOf(verdict engine.Verdict) Finding {
	switch {
	case verdict.Err != nil && verdict.Refusal == "":
		return NotEvaluated
	case verdict.Outcome == engine.Denied:
		return Denied
	case verdict.PodsDenied:
		return PodsDenied
	case verdict.Outcome == engine.Warned:
		return Warned
	case verdict.Outcome == engine.Audited:
		return Audited
	}
	return Nothing
}

func (r *Result) add(name string, verdict engine.Verdict, outsideDefault bool) {
	d := Decision{name, verdict.Outcome, findingOf(verdict), verdict.Reason, verdict.Messages, verdict.Patch(), nil, outsideDefault, nil}
	r.Outcome, r.Finding, r.Decisions = max(r.Outcome, d.Outcome), max(r.Finding, d.Finding), append(r.Decisions, d)
}

func (r *Result) subject() string {
	return cmp.Or(r.Kind, r.Resource) + " " + strings.Trim(r.Namespace+"/"+r.Name, "/")
}

func (r *Result) fails(d Decision) bool {
	return d.Finding != Nothing && (d.Outcome >= r.failOn || d.Finding == PodsDenied)
}

func (r *Report) count(result *Result) {
	if r.Summary[result.Outcome]++; result.Finding != Nothing {
		r.Findings[result.Finding]++
	}
	r.failed = r.failed || slices.ContainsFunc(result.Decisions, result.fails)
}

// Failed reports whether any finding is as severe as Options.FailOn.
func (r *Report) Failed() bool { return r.failed }

// Err has a line for each of the Problems.
func (r *Report) Err() error { return joinProblems(r.Problems) }

func (r *Report) totals() string {
	var totals []string
	add := func(count int, what string) {
		if count > 0 {
			totals = append(totals, fmt.Sprintf("%d %s", count, what))
		}
	}
	for finding := Denied; finding > Nothing; finding-- {
		add(r.Findings[finding], findingNames[finding].total)
	}
	add(r.Summary[engine.Patched], engine.Patched.String())
	add(r.Summary[engine.Admitted], engine.Admitted.String())
	add(len(r.Problems), "unreadable")
	if len(r.Skipped) == 1 {
		add(1, "file skipped")
	} else {
		add(len(r.Skipped), "files skipped")
	}
	add(r.Ignored, "ignored")
	return strings.Join(totals, ", ")
}

func (d Decision) lines() []string {
	switch d.Outcome {
	case engine.Admitted:
		return []string{d.Guardrail + ": " + string(d.Reason)}
	case engine.Patched:
		d.Messages = []string{d.Guardrail + " patches it:"}
	}
	before := ""
	if d.OutsideDefault {
		before = "in a namespace of your own, "
	}
	if d.Finding == PodsDenied {
		before += "its pods will be denied: "
	}
	lines := make([]string, len(d.Messages))
	for i, message := range d.Messages {
		lines[i] = before + message
	}
	return lines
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
