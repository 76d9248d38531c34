package importer

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	admissionregistrationv1 "k8s.io/api/admissionregistration/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/guardbee/guardbee/internal/config/importer/kyvernocel"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

type clusterPolicySpec struct {
	Rules                            []json.RawMessage                          `json:"rules"`
	ApplyRules                       string                                     `json:"applyRules"`
	FailurePolicy                    *admissionregistrationv1.FailurePolicyType `json:"failurePolicy"`
	ValidationFailureAction          string                                     `json:"validationFailureAction"`
	ValidationFailureActionOverrides []actionOverride                           `json:"validationFailureActionOverrides"`
	EmitWarning                      bool                                       `json:"emitWarning"`
	Admission                        *bool                                      `json:"admission"`
	WebhookConfiguration             struct {
		FailurePolicy   *admissionregistrationv1.FailurePolicyType `json:"failurePolicy"`
		MatchConditions []admissionregistrationv1.MatchCondition   `json:"matchConditions"`
		TimeoutSeconds  int32                                      `json:"timeoutSeconds"`
	} `json:"webhookConfiguration"`

	// These decide no verdict.
	Background                     bool  `json:"background"`
	SchemaValidation               bool  `json:"schemaValidation"`
	WebhookTimeoutSeconds          int32 `json:"webhookTimeoutSeconds"`
	MutateExistingOnPolicyUpdate   bool  `json:"mutateExistingOnPolicyUpdate"`
	GenerateExistingOnPolicyUpdate bool  `json:"generateExistingOnPolicyUpdate"`
	GenerateExisting               bool  `json:"generateExisting"`
	UseServerSideApply             bool  `json:"useServerSideApply"`
}

type actionOverride struct {
	Action            string                `json:"action"`
	Namespaces        []string              `json:"namespaces"`
	NamespaceSelector *metav1.LabelSelector `json:"namespaceSelector"`
}

// ruleHead is what a rule of any type has.
type ruleHead struct {
	Name                   string
	Match, Exclude         kyvernoMatch
	Generate, VerifyImages json.RawMessage
	Validate, Mutate       map[string]json.RawMessage
}

type kyvernoRule struct {
	kyvernocel.Gate
	Name             string                                   `json:"name"`
	Match            kyvernoMatch                             `json:"match"`
	Exclude          kyvernoMatch                             `json:"exclude"`
	CELPreconditions []admissionregistrationv1.MatchCondition `json:"celPreconditions"`
	Validate         kyvernoValidation                        `json:"validate"`
	Mutate           kyvernocel.Mutation                      `json:"mutate"`

	// These decide no verdict. A cluster gives the last back empty.
	SkipBackgroundRequests bool            `json:"skipBackgroundRequests"`
	ReportProperties       json.RawMessage `json:"reportProperties"`
	Generate               json.RawMessage `json:"generate"`
}

type kyvernoValidation struct {
	kyvernocel.Validation
	Message                 string           `json:"message"`
	FailureAction           string           `json:"failureAction"`
	FailureActionOverrides  []actionOverride `json:"failureActionOverrides"`
	AllowExistingViolations *bool            `json:"allowExistingViolations"`
	CEL                     struct {
		Expressions      []admissionregistrationv1.Validation      `json:"expressions"`
		Variables        []admissionregistrationv1.Variable        `json:"variables"`
		AuditAnnotations []admissionregistrationv1.AuditAnnotation `json:"auditAnnotations"`
		ParamKind        *admissionregistrationv1.ParamKind        `json:"paramKind"`
		ParamRef         *admissionregistrationv1.ParamRef         `json:"paramRef"`
		Generate         bool                                      `json:"generate"`
	} `json:"cel"`
}

func (v kyvernoValidation) refusesExisting() bool {
	return v.AllowExistingViolations != nil && !*v.AllowExistingViolations
}

func (im *importer) clusterPolicy(p *Policy, d *document, exceptions []*exception) ([]rule, error) {
	var spec clusterPolicySpec
	if err := decodeStrictly(d.Spec, &spec); err != nil {
		return nil, err
	} else if len(spec.Rules) == 0 {
		return nil, errors.New("it has no rules")
	} else if spec.ApplyRules == "One" && len(spec.Rules) > 1 {
		return nil, errors.New("it applies only the first rule that matches, and guardrails are independent of each other")
	}
	heads := make([]ruleHead, len(spec.Rules))
	for i, text := range spec.Rules {
		if err := json.Unmarshal(text, &heads[i]); err != nil {
			return nil, fmt.Errorf("it cannot be read: %w", err)
		}
	}
	base := rule{name: d.Metadata.Name, sources: []*document{d}, ignoresErrors: ignoresErrors(cmp.Or(spec.WebhookConfiguration.FailurePolicy, spec.FailurePolicy))}
	// Kyverno extends either all of a policy's pod rules to controllers, or none.
	if !slices.ContainsFunc(heads, func(h ruleHead) bool {
		return h.Match.stopsAutogen() || h.Exclude.stopsAutogen() || h.patchesJSON() || isSet(h.Generate)
	}) {
		base.autogen(new(strings.Split(cmp.Or(d.annotation("pod-policies.kyverno.io/autogen-controllers"), "all"), ",")))
	} else if slices.ContainsFunc(heads, func(h ruleHead) bool { return h.Match.namesController() }) {
		base.templates = templatesIgnored
	}
	var rules []rule
	for i, head := range heads {
		r := base
		r.part, r.notes = head.Name, slices.Clone(base.notes)
		if len(heads) > 1 {
			r.name, r.label = ruleName(r.name, head.Name), "in the rule "+head.Name+", "
		}
		var more []rule
		err := head.whyNotImported()
		if err == nil {
			more, err = im.kyvernoRule(p, r, spec, spec.Rules[i], exceptions)
		}
		if err != nil {
			p.lose("%s%v", r.label, err)
		}
		rules = append(rules, more...)
	}
	return rules, nil
}

// ruleName shortens the policy's part first, since the rule's tells its guardrails apart.
func ruleName(policy, rule string) string {
	if rule = dnsLabel(rule); strings.HasPrefix(rule, policy) {
		return rule
	}
	return cutName(dnsLabel(policy), max(maxName-len(rule)-1, maxName/3)) + "-" + rule
}

func isSet(text json.RawMessage) bool {
	return !slices.Contains([]string{"", "null", "{}", "[]", `{"clone":{},"cloneList":{}}`}, string(text))
}

const (
	generates       = "it generates objects, which is a controller's job: use a SyncSet, the project request template, or keep Kyverno for it"
	verifiesImages  = "it verifies images: use OpenShift's ClusterImagePolicy, or keep Kyverno for it"
	mutatesExisting = "it changes other objects than the submitted one, which is a controller's job"
	onlyThePods     = "Kyverno also changes the templates of workloads, and the guardrail only their pods"
)

// patchesJSON is true of a rule that keeps Kyverno from extending the policy to controllers.
func (h ruleHead) patchesJSON() bool {
	return h.Mutate["patchesJson6902"] != nil || bytes.Contains(h.Mutate["foreach"], []byte(`"patchesJson6902"`))
}

func (h ruleHead) whyNotImported() error {
	switch {
	case h.Mutate["targets"] != nil:
		return errors.New(mutatesExisting)
	case isSet(h.Generate):
		return errors.New(generates)
	case isSet(h.VerifyImages):
		return errors.New(verifiesImages)
	case h.Validate["podSecurity"] != nil:
		return errors.New("it validates with podSecurity: use Pod Security admission or an SCC, or import the same controls as patterns")
	case h.Validate["manifests"] != nil || isSet(h.Validate["assert"]):
		return errors.New("it validates with manifests or assert, which import does not translate")
	}
	return nil
}

func (im *importer) kyvernoRule(p *Policy, r rule, spec clusterPolicySpec, text json.RawMessage, exceptions []*exception) ([]rule, error) {
	var from kyvernoRule
	err := decodeStrictly(text, &from)
	if err != nil {
		return nil, err
	}
	validate, cel := from.Validate, from.Validate.CEL
	for i, v := range cel.Expressions {
		cel.Expressions[i].Message = cmp.Or(v.Message, validate.Message)
	}
	r.logic = logic{slices.Concat(spec.WebhookConfiguration.MatchConditions, from.CELPreconditions), cel.Variables, cel.Expressions, cel.AuditAnnotations}
	if r.templates == templatesJudged && bytes.Contains(text, []byte(`request.\"object\"`)) {
		r.templates, r.notes = templatesIgnored, append(r.notes, "it reads a workload's own fields, which a rule on pods cannot, so it judges only the pods")
	}
	r.refusesExisting = validate.refusesExisting()
	mutates := !reflect.ValueOf(from.Mutate).IsZero()
	switch {
	case mutates:
		r.MatchConditions, r.translate = spec.WebhookConfiguration.MatchConditions, im.classicMutations(from)
	case len(cel.Expressions) == 0:
		r.MatchConditions, r.translate = spec.WebhookConfiguration.MatchConditions, im.classicChecks(from)
	case from.Preconditions != nil || len(from.Context) > 0:
		return nil, errors.New("it has CEL, and preconditions or a context in JMESPath; write them as celPreconditions")
	}
	if r.mode, err = spec.mode(cmp.Or(validate.FailureAction, spec.ValidationFailureAction)); err != nil {
		return nil, err
	}
	if r.selections, err = im.matched(&r, from.Match); err != nil {
		return nil, err
	}
	if r.exclusions, err = im.excluded(&r, from.Exclude, toExclude); err != nil {
		return nil, err
	}
	if err := r.inOwnNamespace(r.sources[0], "Policy"); err != nil {
		return nil, err
	}
	im.except(p, &r, exceptions)
	if mutates {
		if r.templates == templatesJudged && slices.ContainsFunc(r.selections, func(s selection) bool { return guardrail.AnyCovers(s.Rules, pods) }) {
			r.notes = append(r.notes, onlyThePods)
		}
		r.mode = guardrail.Deny
		r.onlyScans(spec.Admission)
		return []rule{r}, nil
	}
	overrides := validate.FailureActionOverrides
	if len(overrides) == 0 {
		overrides = spec.ValidationFailureActionOverrides
	}
	byMode, err := spec.overridden(r, overrides)
	var rules []rule
	for _, one := range byMode {
		one.onlyScans(spec.Admission)
		more, err := im.parameterized(p, one, r.sources[0], cel.ParamKind, cel.ParamRef)
		if err != nil {
			return nil, err
		}
		rules = append(rules, more...)
	}
	return rules, err
}

func (s clusterPolicySpec) mode(action string) (guardrail.Mode, error) {
	switch action = strings.ToLower(cmp.Or(action, "audit")); {
	case action == "enforce":
		return guardrail.Deny, nil
	case action != "audit":
		return "", fmt.Errorf("its failure action %q is neither Enforce nor Audit", action)
	case s.EmitWarning:
		return guardrail.Warn, nil
	}
	return guardrail.Audit, nil
}

// overridden splits a rule by the namespaces in which it has another action. The first override that matches wins.
func (s clusterPolicySpec) overridden(r rule, overrides []actionOverride) ([]rule, error) {
	var rules []rule
	for _, override := range overrides {
		one := r
		var err error
		if one.mode, err = s.mode(override.Action); err != nil {
			return nil, err
		}
		if len(override.Namespaces) == 0 && override.NamespaceSelector == nil {
			continue
		}
		where := narrowed([]selection{inNamespaces(override.Namespaces...)}, withLabels(nil, override.NamespaceSelector))
		one.name, one.selections = r.name+"-"+string(one.mode), intersect(r.selections, where)
		r.exclusions = slices.Concat(r.exclusions, excluding(where))
		rules = append(rules, one)
	}
	return append([]rule{r}, rules...), nil
}
