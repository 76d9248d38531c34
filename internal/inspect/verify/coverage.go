package verify

import (
	"fmt"
	"slices"
	"strings"

	registration "k8s.io/api/admissionregistration/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/guardbee/guardbee/internal/render/region"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// differences list the ways in which an installed object differs from the expected one.
type differences []string

func (d *differences) add(format string, args ...any) { *d = append(*d, fmt.Sprintf(format, args...)) }

// compare gives a result for each difference, or one pass for a form that has none.
func (e *expectation) compare(live *installed) []Result {
	var results []Result
	record := func(form Form, found differences) {
		if len(found) == 0 {
			results = append(results, Result{Guardrail: e.Name, Form: form, Status: Passed})
		}
		for _, detail := range found {
			results = append(results, Result{Guardrail: e.Name, Form: form, Status: Failed, Detail: detail})
		}
	}
	if e.policy != nil {
		record(Policy, append(e.comparePolicy(live.policies[e.objectNames[Policy]]), e.compareBinding(live.bindings[e.objectNames[Policy]])...))
	}
	if e.webhook != nil && e.Kind == guardrail.Validating {
		record(Webhook, e.compareWebhook(live.validating[e.objectNames[Webhook]]))
	} else if e.webhook != nil {
		record(Webhook, e.compareWebhook(live.mutating[e.objectNames[Webhook]]))
	}
	return results
}

func (e *expectation) absent(form Form, what, state string, rules []registration.RuleWithOperations) differences {
	return differences{fmt.Sprintf("the %s %s %s; lost: %s", what, e.objectNames[form], state, uncovered(rules, nil))}
}

const (
	isMissing = "is missing"
	isStub    = "is an inert stub"
)

func (e *expectation) compareWebhook(live *webhookConfiguration) (d differences) {
	const what = "webhook configuration"
	want := e.webhook
	if live == nil {
		return e.absent(Webhook, what, isMissing, want.Rules)
	}
	i := slices.IndexFunc(live.Webhooks, func(w registration.ValidatingWebhook) bool { return w.Name == want.Name })
	if i < 0 && isInert(live) {
		return e.absent(Webhook, what, isStub, want.Rules)
	} else if i < 0 {
		return e.absent(Webhook, what, "lacks the webhook "+want.Name, want.Rules)
	}
	// Extra rules and missing conditions only cause extra calls, because the server matches each request again.
	got := live.Webhooks[i]
	d.lostRules(want.Rules, got.Rules)
	d.selector("namespaceSelector", want.NamespaceSelector, got.NamespaceSelector)
	d.selector("objectSelector", want.ObjectSelector, got.ObjectSelector)
	d.conditions(want.MatchConditions, got.MatchConditions)
	setting(&d, "failurePolicy", want.FailurePolicy, got.FailurePolicy)
	setting(&d, "matchPolicy", want.MatchPolicy, got.MatchPolicy)
	return d
}

func (e *expectation) policyRules() []registration.RuleWithOperations {
	return rulesForAnyName(e.policy.Spec.MatchConstraints.ResourceRules)
}

func (e *expectation) comparePolicy(live *registration.ValidatingAdmissionPolicy) (d differences) {
	switch {
	case live == nil:
		return e.absent(Policy, "policy", isMissing, e.policyRules())
	case isInert(live) && len(live.Spec.Variables) == 0:
		return e.absent(Policy, "policy", isStub, e.policyRules())
	}
	want, got := e.policy.Spec, live.Spec
	match := ptr.Deref(got.MatchConstraints, registration.MatchResources{})
	d.lostRules(e.policyRules(), rulesForAnyName(match.ResourceRules))
	if more := uncovered(rulesForAnyName(match.ResourceRules), e.policyRules()); more != "" {
		d.add("the rules also match %s", more)
	}
	d.exclusions("the policy", match.ExcludeResourceRules)
	d.selector("namespaceSelector", want.MatchConstraints.NamespaceSelector, match.NamespaceSelector)
	d.selector("objectSelector", want.MatchConstraints.ObjectSelector, match.ObjectSelector)
	d.conditions(want.MatchConditions, got.MatchConditions)
	if len(got.MatchConditions) < len(want.MatchConditions) {
		d.add("the policy lacks its matchCondition")
	}
	setting(&d, "failurePolicy", want.FailurePolicy, got.FailurePolicy)
	setting(&d, "matchPolicy", want.MatchConstraints.MatchPolicy, match.MatchPolicy)
	if !slices.Equal(want.Variables, got.Variables) || !equality.Semantic.DeepEqual(want.Validations, got.Validations) || got.ParamKind != nil {
		d.add("the policy's variables, validations or parameters differ from what this configuration renders")
	}
	return d
}

func (e *expectation) compareBinding(live *registration.ValidatingAdmissionPolicyBinding) (d differences) {
	if live == nil {
		return e.absent(Policy, "binding", isMissing, e.policyRules())
	}
	want, got := e.binding.Spec, live.Spec
	switch sameActions := slices.Equal(want.ValidationActions, got.ValidationActions); {
	case got.PolicyName != want.PolicyName:
		return e.absent(Policy, "binding", "names the policy "+got.PolicyName, e.policyRules())
	case !sameActions && isInert(live):
		return e.absent(Policy, "binding", isStub, e.policyRules())
	case !sameActions:
		d.add("the binding's validationActions are %v, not %v", got.ValidationActions, want.ValidationActions)
	}
	if match := got.MatchResources; match != nil {
		if lost := uncovered(e.policyRules(), rulesForAnyName(match.ResourceRules)); lost != "" && len(match.ResourceRules) > 0 {
			d.add("the binding's rules have lost %s", lost)
		}
		d.exclusions("the binding", match.ExcludeResourceRules)
		d.selector("binding's namespaceSelector", nil, match.NamespaceSelector)
		d.selector("binding's objectSelector", nil, match.ObjectSelector)
	}
	return d
}

func setting[Word ~string](d *differences, field string, want, got *Word) {
	if ptr.Deref(got, "") != *want {
		d.add("the %s is %s, not %s", field, ptr.Deref(got, "unset"), *want)
	}
}

func (d *differences) selector(field string, want, got *metav1.LabelSelector) {
	describe := func(selector *metav1.LabelSelector) string {
		if selector == nil || len(selector.MatchLabels)+len(selector.MatchExpressions) == 0 {
			return "everything"
		}
		// The sets write a policy's matchLabels as expressions, so both sides are put in one form.
		if simplified := region.Of(*selector); len(simplified) > 0 {
			return simplified[0].String()
		}
		return metav1.FormatLabelSelector(selector)
	}
	if describe(want) != describe(got) {
		d.add("the %s selects %s, not %s", field, describe(got), describe(want))
	}
}

func (d *differences) conditions(want, got []registration.MatchCondition) {
	for _, condition := range got {
		if !slices.ContainsFunc(want, func(w registration.MatchCondition) bool { return w.Expression == condition.Expression }) {
			d.add("the matchCondition %s is not one that this configuration renders, and requests for which it is false go unchecked: %.80q", condition.Name, condition.Expression)
		}
	}
}

func (d *differences) lostRules(want, got []registration.RuleWithOperations) {
	if lost := uncovered(want, got); lost != "" {
		d.add("the rules have lost %s", lost)
	}
}

func (d *differences) exclusions(whose string, excluded []registration.NamedRuleWithOperations) {
	for _, rule := range excluded {
		names := ""
		if len(rule.ResourceNames) > 0 {
			names = " named " + strings.Join(rule.ResourceNames, ", ")
		}
		d.add("%s excludes %s%s", whose, uncovered([]registration.RuleWithOperations{rule.RuleWithOperations}, nil), names)
	}
}

// rulesForAnyName leaves out the rules that have resourceNames.
func rulesForAnyName(named []registration.NamedRuleWithOperations) []registration.RuleWithOperations {
	var rules []registration.RuleWithOperations
	for _, rule := range named {
		if len(rule.ResourceNames) == 0 {
			rules = append(rules, rule.RuleWithOperations)
		}
	}
	return rules
}

const maxNamedResources = 6

// uncovered names the operations and resources that want matches and got does not. It is empty if there are none.
func uncovered(want, got []registration.RuleWithOperations) string {
	var lost []string
	for _, rule := range want {
		for _, resource := range (guardrail.Rule{APIGroups: rule.APIGroups, Resources: rule.Resources}).Each() {
			var operations []string
			for _, operation := range rule.Operations {
				if slices.ContainsFunc(rule.APIVersions, func(version string) bool {
					resource.Version = version
					return !covers(got, guardrail.Operation(operation), resource)
				}) {
					operations = append(operations, string(operation))
				}
			}
			if len(operations) > 0 {
				lost = append(lost, strings.Join(operations, "/")+" "+resource.String())
			}
		}
	}
	if more := len(lost) - maxNamedResources; more > 0 {
		return fmt.Sprintf("%s and %d more", strings.Join(lost[:maxNamedResources], ", "), more)
	}
	return strings.Join(lost, ", ")
}

// covers reports whether the rules match a request. A wildcard in the resource is matched only by a wildcard in a rule.
func covers(rules []registration.RuleWithOperations, operation guardrail.Operation, resource guardrail.Resource) bool {
	return slices.ContainsFunc(rules, func(rule registration.RuleWithOperations) bool {
		groups := rule.APIGroups
		if slices.Contains(groups, "*") {
			groups = []string{resource.Group}
		}
		return ptr.Deref(rule.Scope, registration.AllScopes) == registration.AllScopes &&
			(slices.Contains(rule.Operations, registration.OperationAll) || slices.Contains(rule.Operations, registration.OperationType(operation))) &&
			guardrail.Rule{APIGroups: groups, APIVersions: rule.APIVersions, Resources: rule.Resources}.Covers(resource)
	})
}
