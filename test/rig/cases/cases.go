// Package cases holds admission requests with the right verdict for each of many callers. They are
// model-written from the guardrails' specification, apart from their implementation.
package cases

import (
	_ "embed"
	"encoding/json"

	admissionv1 "k8s.io/api/admission/v1"
	authenticationv1 "k8s.io/api/authentication/v1"

	"github.com/guardbee/guardbee/internal/judge/engine"
)

//go:embed cases.json
var text []byte

// Case is one request, lacking only its caller.
type Case struct {
	Guardrail, Path, What string
	Request               admissionv1.AdmissionRequest
	Allow, Warn, Deny     []string
}

// Load returns the cases, and the callers by the names that the cases use.
func Load() ([]Case, map[string]authenticationv1.UserInfo) {
	var file struct {
		Callers map[string]authenticationv1.UserInfo
		Cases   []Case
	}
	if err := json.Unmarshal(text, &file); err != nil {
		panic(err)
	}
	return file.Cases, file.Callers
}

// Outcomes gives the right outcome by caller.
func (c Case) Outcomes() map[string]engine.Outcome {
	outcomes := map[string]engine.Outcome{}
	for outcome, callers := range map[engine.Outcome][]string{engine.Admitted: c.Allow, engine.Warned: c.Warn, engine.Denied: c.Deny} {
		for _, caller := range callers {
			outcomes[caller] = outcome
		}
	}
	return outcomes
}

// By is the whole request, as a caller makes it.
func (c Case) By(caller authenticationv1.UserInfo) *admissionv1.AdmissionRequest {
	request := c.Request
	request.UID, request.UserInfo = "5e1f0c1e-7a52-4b8e-9d0a-3c2f6b7d8e90", caller
	return &request
}
