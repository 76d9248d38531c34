package engine

import (
	"fmt"
	"net/http"
	"strings"

	"github.com/guardbee/guardbee/internal/judge/review"
	"github.com/guardbee/guardbee/internal/report"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// Outcome is what becomes of a request.
type Outcome int

// The outcomes. Warned and Audited admit a request that failed a check.
const (
	Admitted Outcome = iota
	Patched
	Audited
	Warned
	Denied
)

// Outcomes lists every outcome.
var Outcomes = []Outcome{Admitted, Patched, Audited, Warned, Denied}

func (o Outcome) String() string {
	return [...]string{"admitted", "patched", "audited", "warned", "denied"}[o]
}

// MarshalText writes the outcome's name.
func (o Outcome) MarshalText() ([]byte, error) { return []byte(o.String()), nil }

// Reason is why a request was admitted.
type Reason string

// The reasons.
const (
	NotMatched Reason = "not matched"
	OutOfScope Reason = "out of scope"
	Exempt     Reason = "the caller is exempt"
	Passed     Reason = "no check refuses it"
	Unchanged  Reason = "nothing needs changing"
)

// Verdict is one guardrail's answer to one request. Its strings may point into the request's body.
type Verdict struct {
	Outcome Outcome
	// Reason is set if the outcome is Admitted.
	Reason Reason
	// Messages has the denial, or one entry for each failed check in the other modes.
	Messages []string
	// Refusal is the first of the Messages that comes from a check which refused, and not from an error.
	Refusal string
	// PodsDenied is true of a workload whose pods will be denied, whatever becomes of the workload itself.
	PodsDenied bool
	// Changes are what the mutations do, or in warn and audit mode would do.
	Changes []guardrail.Change
	// Err is set if the guardrail could not be evaluated. The outcome is then that of a failed check.
	// It may quote the object, so it is not for logs.
	Err error
	// RolesUnreadable is true if a role exemption was withheld because bindings could not be read.
	RolesUnreadable bool
}

// Refused reports whether a check failed, whatever the mode made of that.
func (v *Verdict) Refused() bool { return v.Outcome >= Audited }

// Patch is the JSON patch to apply, if any.
func (v *Verdict) Patch() []byte {
	if v.Outcome != Patched {
		return nil
	}
	return PatchOf(v.Changes)
}

// Response is the verdict as the API server is told it, but for the patch, which several guardrails share.
func (v *Verdict) Response(uid string) review.Response {
	response := review.Response{UID: uid}
	switch v.Outcome {
	case Denied:
		// Never 422: Hive answers that by deleting the object and creating it again.
		response.Code, response.Message = http.StatusForbidden, v.Messages[0]
		if v.Err != nil {
			response.Code = http.StatusInternalServerError
		}
	case Warned:
		for _, message := range v.Messages {
			// The API server drops a warning that holds a control character.
			response.Warnings = append(response.Warnings, report.Line(message))
		}
	case Audited:
		response.Violation = strings.Join(v.Messages, "; ")
	}
	return response
}

// failedOutcome is what the guardrail's mode makes of a failed check.
func (p *Program) failedOutcome() Outcome {
	switch p.Mode {
	case guardrail.Warn:
		return Warned
	case guardrail.Audit:
		return Audited
	}
	return Denied
}

// Undecided is the verdict for a request that could not be evaluated: never a quiet admit in deny
// mode, and never a denial in the others.
func (p *Program) Undecided(err error) Verdict {
	return Verdict{Outcome: p.failedOutcome(), Err: err, Messages: []string{p.couldNotEvaluate(err)}}
}

func (p *Program) couldNotEvaluate(err error) string {
	return fmt.Sprintf("%s could not evaluate this request: %.300s", p.Name, report.Line(err.Error()))
}
