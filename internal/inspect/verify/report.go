package verify

import (
	"fmt"
	"slices"

	"github.com/guardbee/guardbee/internal/config"
)

// Report is what a run found.
type Report struct {
	// Notes say what was assumed, and what is installed beyond what is expected.
	Notes   []string `json:"notes,omitempty"`
	Results []Result `json:"results"`
	// Exceptions are those on the cluster, expired ones included.
	Exceptions []config.ExceptionSummary `json:"exceptions,omitempty"`
}

// Form is one of the two ways in which a guardrail is enforced.
type Form string

// The forms.
const (
	Policy  Form = "policy"
	Webhook Form = "webhook"
)

// Status is how a check ended.
type Status string

// The statuses.
const (
	Passed     Status = "passed"
	Failed     Status = "failed"
	NotChecked Status = "not checked"
)

// Result is one comparison or one probe.
type Result struct {
	Guardrail string `json:"guardrail"`
	Form      Form   `json:"form"`
	// Example names the probe. It is empty for the comparison of coverage.
	Example string `json:"example,omitempty"`
	Status  Status `json:"status"`
	Detail  string `json:"detail,omitempty"`
	// Acted is true if the guardrail was seen to refuse, warn or patch as it should. An admitted
	// request proves less, because a missing guardrail admits too.
	Acted bool `json:"acted,omitempty"`
	// GotPast is true if the guardrail did nothing to a request that it should have acted on.
	GotPast bool `json:"-"`
}

// Check says what was checked.
func (r Result) Check() string {
	if r.Example == "" {
		return "coverage"
	}
	return fmt.Sprintf("%q", r.Example)
}

func (r Result) String() string {
	return fmt.Sprintf("%s (%s), %s: %s", r.Guardrail, r.Form, r.Check(), r.Detail)
}

// With lists the results that have a status.
func (r Report) With(status Status) []Result {
	return slices.DeleteFunc(slices.Clone(r.Results), func(result Result) bool { return result.Status != status })
}

// Findings lists the checks that failed.
func (r Report) Findings() []Result { return r.With(Failed) }
