// Package guardrail is the declarative model. Built-in guardrails and a fleet's own are decoded into
// these types from the same YAML.
package guardrail

import (
	"cmp"
	"slices"
	"time"

	admissionregistrationv1 "k8s.io/api/admissionregistration/v1"
)

// Guardrail says what is wrong. The compiler turns it into every form in which it is enforced.
type Guardrail struct {
	// Name is a DNS label. Customers read it in a denial.
	Name string `yaml:"name" jsonschema:"required"`
	// Description tells customers what is refused and why.
	Description string `yaml:"description,omitempty"`
	// Match is the requests that are judged.
	Match Match `yaml:"match,omitempty"`
	// Params are constants that the guardrail's CEL reads as params.NAME. A fleet or a ring can override them.
	Params Params `yaml:"params,omitempty"`
	// Variables are expressions that the guardrail's CEL reads as variables.NAME.
	Variables []Variable `yaml:"variables,omitempty"`
	// Reads are other objects of the cluster, which the guardrail's CEL reads as reads.NAME. Only the server can.
	Reads map[string]Read `yaml:"reads,omitempty"`
	// Exempt lists the callers who pass every check.
	Exempt []Exemption `yaml:"exempt,omitempty"`
	// ExemptOnlyListed drops the standing exemptions: SRE, and deletes by the namespace controller
	// and the garbage collector.
	ExemptOnlyListed bool `yaml:"exemptOnlyListed,omitempty"`
	// RefuseAnonymous refuses anonymous callers without evaluating the checks.
	RefuseAnonymous bool `yaml:"refuseAnonymous,omitempty"`
	// Checks say what is wrong. The first one that finds something gives the denial.
	Checks []Check `yaml:"checks,omitempty"`
	// Mutations change the object before any check sees it. A guardrail has checks, mutations or both.
	Mutations []Mutation `yaml:"mutations,omitempty"`
	// Kind follows from the rest: it is Mutating if there are no checks.
	Kind Kind `yaml:"-"`
	// Coded takes the place of Mutations in a built-in guardrail.
	Coded Coded `yaml:"-"`
	// Placement is the clusters that get the guardrail.
	Placement Placement `yaml:"placement,omitempty"`
	// Mode is what happens to a request that fails a check. The default is deny, the only mode in which mutations change anything.
	Mode Mode `yaml:"mode,omitempty" jsonschema:"enum=deny,enum=warn,enum=audit"`
	// PodTemplates is what a guardrail on pods does about a workload whose pods it would refuse. The default is warn, or ignore if it has mutations.
	PodTemplates TemplateMode `yaml:"podTemplates,omitempty" jsonschema:"enum=warn,enum=deny,enum=ignore"`
	// Webhook tunes how the API server calls the guardrail.
	Webhook Webhook `yaml:"webhook,omitempty"`
	// Examples are the guardrail's tests, its documentation and its live probes.
	Examples []Example `yaml:"examples,omitempty"`
}

// CEL is an expression in the Common Expression Language, as the API server runs it.
type CEL string

// Check is one thing that can be wrong. It has one of Offenders, Keeps, Changes and Expression, or
// none, and then it refuses every request in its scope.
type Check struct {
	// Scope narrows the guardrail's match for this check.
	Scope `yaml:",inline"`
	// Protects narrows the check to requests whose stored or submitted object, seen as `object`,
	// makes it true. So protection cannot be edited off.
	Protects CEL `yaml:"protects,omitempty"`
	// Offenders lists, as strings, what is wrong with `object`. An update is refused only for
	// offenders that the stored object lacked, and a delete never.
	Offenders CEL `yaml:"offenders,omitempty"`
	// Expression must be true of `object`. An old violation is forgiven while all that it reads is
	// unchanged. One that reads `oldObject` or the caller judges every request as it stands.
	Expression CEL `yaml:"expression,omitempty"`
	// RefuseExisting refuses an update for what the stored object had too, unless the object is on its way out.
	RefuseExisting bool `yaml:"refuseExisting,omitempty"`
	// Keeps lists, as strings, what `object` has and must not lose. An update is refused for those
	// that it drops, and a delete for all.
	Keeps CEL `yaml:"keeps,omitempty"`
	// Changes lists, as strings, what is wrong with going from `oldObject` to `object`.
	Changes CEL `yaml:"changes,omitempty"`
	// Exempt lists the callers who pass this check.
	Exempt []Exemption `yaml:"exempt,omitempty"`
	// Message tells the customer why, and what to do instead.
	Message string `yaml:"message" jsonschema:"required"`
	// MessageExpression gives text that takes the place of Message, unless it fails.
	MessageExpression CEL `yaml:"messageExpression,omitempty"`
}

// Rule is whichever of Offenders, Keeps, Changes and Expression the check has.
func (c Check) Rule() CEL { return cmp.Or(c.Offenders, c.Keeps, c.Changes, c.Expression) }

// Mode is what happens to a request that fails a check.
type Mode string

// The modes.
const (
	Deny  Mode = "deny"
	Warn  Mode = "warn"
	Audit Mode = "audit"
)

// Modes lists every mode.
var Modes = []Mode{Deny, Warn, Audit}

// TemplateMode is what happens to a workload whose pod template fails a check. It is never stricter than the Mode.
type TemplateMode string

// The template modes.
const (
	WarnTemplates   TemplateMode = "warn"
	DenyTemplates   TemplateMode = "deny"
	IgnoreTemplates TemplateMode = "ignore"
)

// Webhook is how the API server calls a guardrail.
type Webhook struct {
	// Path is the URL path. The default is /NAME.
	Path string `yaml:"path,omitempty"`
	// FailurePolicy is what a failed call means. The default is Ignore.
	FailurePolicy admissionregistrationv1.FailurePolicyType `yaml:"failurePolicy,omitempty" jsonschema:"enum=Ignore,enum=Fail"`
	// TimeoutSeconds is from 1 to 30. The default is 2.
	TimeoutSeconds int32 `yaml:"timeoutSeconds,omitempty"`
	// Only renders no native policy, which allows CEL that older API servers lack.
	Only bool `yaml:"only,omitempty"`
}

// WithDefaults fills in what the author left out.
func (g Guardrail) WithDefaults() Guardrail {
	if len(g.Checks) == 0 {
		g.Kind = Mutating
	} else if len(g.Mutations) > 0 {
		// A template is not mutated, so it would be blamed for what its pods will not have.
		g.PodTemplates = cmp.Or(g.PodTemplates, IgnoreTemplates)
	}
	g.Mode = cmp.Or(g.Mode, Deny)
	g.Webhook.Path = cmp.Or(g.Webhook.Path, "/"+g.Name)
	g.Webhook.FailurePolicy = cmp.Or(g.Webhook.FailurePolicy, admissionregistrationv1.Ignore)
	g.Webhook.TimeoutSeconds = cmp.Or(g.Webhook.TimeoutSeconds, 2)
	if len(g.Match.Rules) == 0 {
		for _, check := range g.Checks {
			for _, rule := range check.Rules {
				if !slices.ContainsFunc(g.Match.Rules, rule.Equal) {
					g.Match.Rules = append(g.Match.Rules, rule)
				}
			}
		}
	}
	if len(g.Match.Operations) == 0 {
		g.Match.Operations = usualOperations(g.Match.Rules)
	}
	return g
}

// Timeout is how long the API server waits for the webhook.
func (g *Guardrail) Timeout() time.Duration {
	return time.Duration(g.Webhook.TimeoutSeconds) * time.Second
}

// Exemptions lists the exemptions of the guardrail and of all its checks.
func (g Guardrail) Exemptions() []Exemption {
	all := slices.Clone(g.Exempt)
	for _, check := range g.Checks {
		all = append(all, check.Exempt...)
	}
	return all
}
