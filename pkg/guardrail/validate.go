package guardrail

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	admissionregistrationv1 "k8s.io/api/admissionregistration/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// MaxMessage leaves room for the guardrail's name and the offenders in a denial of 500 characters.
const MaxMessage = 280

var pathForm = regexp.MustCompile(`^/[a-z0-9]([-a-z0-9]*[a-z0-9])?$`)

// Validate finds the mistakes in a guardrail, other than in its CEL. Paths begin at the given one.
func (g Guardrail) Validate(at *field.Path, words Vocabulary) field.ErrorList {
	errs := Complaints(at.Child("name"), g.Name, validation.IsDNS1123Label(g.Name))
	errs = append(errs, g.Match.validate(at.Child("match"))...)
	errs = append(errs, ValidateExemptions(at.Child("exempt"), g.Exempt, words)...)
	errs = append(errs, g.Params.Validate(at.Child("params"), nil)...)
	errs = append(errs, ValidateVariables(at.Child("variables"), g.Variables)...)
	errs = append(errs, validateReads(at.Child("reads"), g.Reads)...)
	errs = append(errs, g.Placement.Validate(at.Child("placement"))...)
	errs = append(errs, g.Mode.Validate(at.Child("mode"))...)
	errs = append(errs, optionalOneOf(at.Child("podTemplates"), g.PodTemplates, WarnTemplates, DenyTemplates, IgnoreTemplates)...)
	errs = append(errs, g.Webhook.validate(at.Child("webhook"))...)
	if len(g.Checks) == 0 && !g.Mutates() {
		errs = append(errs, field.Required(at.Child("checks"), "a guardrail needs at least one check or mutation"))
	}
	errs = append(errs, g.validateMutations(at)...)
	if len(g.Match.Rules) == 0 && (len(g.Checks) == 0 || slices.ContainsFunc(g.Checks, func(c Check) bool { return len(c.Rules) == 0 })) {
		errs = append(errs, field.Required(at.Child("match", "rules"), "name the resources to judge, here or in every check"))
	}
	for i, check := range g.Checks {
		errs = append(errs, check.validate(at.Child("checks").Index(i), g.WithDefaults().Match, words)...)
	}
	for i, example := range g.Examples {
		errs = append(errs, example.validate(at.Child("examples").Index(i))...)
	}
	return errs
}

// Validate refuses an unknown mode.
func (m Mode) Validate(at *field.Path) field.ErrorList { return optionalOneOf(at, m, Modes...) }

func (w Webhook) validate(at *field.Path) field.ErrorList {
	errs := optionalOneOf(at.Child("failurePolicy"), w.FailurePolicy, admissionregistrationv1.Ignore, admissionregistrationv1.Fail)
	if w.Path != "" && !pathForm.MatchString(w.Path) {
		errs = append(errs, field.Invalid(at.Child("path"), w.Path, "must be / followed by lower-case letters, digits and hyphens"))
	}
	if w.TimeoutSeconds < 0 || w.TimeoutSeconds > 30 {
		errs = append(errs, field.Invalid(at.Child("timeoutSeconds"), w.TimeoutSeconds, "must be from 1 to 30"))
	}
	return errs
}

func (c Check) validate(at *field.Path, match Match, words Vocabulary) field.ErrorList {
	errs := append(c.Scope.validate(at), ValidateExemptions(at.Child("exempt"), c.Exempt, words)...)
	errs = append(errs, c.validateReachable(at, match)...)
	message := strings.TrimSpace(c.Message)
	switch {
	case message == "":
		errs = append(errs, field.Required(at.Child("message"), "tell the customer why, and what to do instead"))
	case utf8.RuneCountInString(message) > MaxMessage:
		errs = append(errs, field.Forbidden(at.Child("message"), fmt.Sprintf("longer than %d characters", MaxMessage)))
	case strings.ContainsFunc(message, func(r rune) bool { return unicode.IsControl(r) && !unicode.IsSpace(r) }):
		errs = append(errs, field.Forbidden(at.Child("message"), "holds a control character"))
	}
	if c.Offenders+c.Keeps+c.Changes+c.Expression != c.Rule() {
		errs = append(errs, field.Forbidden(at, "a check has only one of offenders, keeps, changes and expression"))
	}
	if c.RefuseExisting && c.Offenders+c.Expression == "" {
		errs = append(errs, field.Forbidden(at.Child("refuseExisting"), "has a meaning only with offenders or expression"))
	}
	return errs
}

// validateReachable refuses a check that the guardrail's match would never send a request to.
func (c Check) validateReachable(at *field.Path, match Match) field.ErrorList {
	var errs field.ErrorList
	for i, operation := range c.Operations {
		if !slices.Contains(match.Operations, operation) {
			errs = append(errs, field.Invalid(at.Child("operations").Index(i), operation, "is not in match.operations, so the check would never see it"))
		}
	}
	for i, rule := range c.Rules {
		for _, resource := range rule.Each() {
			covers := func(r Rule) bool { r.APIVersions = nil; return r.Covers(resource) }
			if !slices.ContainsFunc(match.Rules, covers) {
				errs = append(errs, field.Invalid(at.Child("rules").Index(i), resource.String(), "is not in match.rules, so the check would never see it"))
			}
		}
	}
	operations := c.OperationsUnder(match)
	connects := slices.Contains(operations, Connect) && (OnlyConnects(c.Rules) || OnlyConnects(match.Rules))
	if c.Offenders != "" && !slices.Contains(operations, Create) && !slices.Contains(operations, Update) && !connects {
		errs = append(errs, field.Forbidden(at.Child("offenders"), "judges only CREATE and UPDATE; use protects or changes for other operations"))
	}
	return errs
}

// OperationsUnder is the operations that a check judges in a guardrail with this match.
func (c Check) OperationsUnder(match Match) []Operation {
	if len(c.Operations) > 0 {
		return c.Operations
	}
	return match.Operations
}

// Complaints turns the result of one of Kubernetes' validators into errors at a path.
func Complaints(at *field.Path, value string, complaints []string) field.ErrorList {
	var errs field.ErrorList
	for _, complaint := range complaints {
		errs = append(errs, field.Invalid(at, value, complaint))
	}
	return errs
}

func oneOf[T ~string](at *field.Path, value T, valid ...T) field.ErrorList {
	if slices.Contains(valid, value) {
		return nil
	}
	return field.ErrorList{field.NotSupported(at, value, valid)}
}

func optionalOneOf[T ~string](at *field.Path, value T, valid ...T) field.ErrorList {
	if value == "" {
		return nil
	}
	return oneOf(at, value, valid...)
}
