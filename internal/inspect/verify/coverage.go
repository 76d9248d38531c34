package verify

import (
	"fmt"
	"slices"

	registration "k8s.io/api/admissionregistration/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/guardbee/guardbee/internal/judge/review"
	"github.com/guardbee/guardbee/internal/render/region"
)

// differences list the ways in which an installed object differs from the expected one.
type differences []string

func (d *differences) add(format string, args ...any) { *d = append(*d, fmt.Sprintf(format, args...)) }

// compare gives a result for each difference, or one pass for a form that has none.
func (e *expectation) compare(live *installed) []Result {
	var results []Result
	for _, form := range []Form{Policy, Webhook} {
		if !e.has(form) && (e.templates == nil || !e.templates.has(form)) {
			continue
		}
		found := e.differences(form, live)
		if len(found) == 0 {
			results = append(results, Result{Guardrail: e.Name, Form: form, Status: Passed})
		}
		for i, detail := range found {
			if !slices.Contains(found[:i], detail) {
				results = append(results, Result{Guardrail: e.Name, Form: form, Status: Failed, Detail: detail})
			}
		}
	}
	return results
}

func (e *expectation) differences(form Form, live *installed) differences {
	switch {
	case e == nil:
		return nil
	case form == Webhook:
		return append(e.compareWebhooks(e.webhooks, live), e.templates.differences(form, live)...)
	case e.policy == nil:
		return e.templates.differences(form, live)
	}
	return slices.Concat(e.comparePolicy(live.policies[e.policy.Name]), e.compareBinding(live.bindings[e.binding.Name]),
		e.compareWebhooks(e.counters, live), e.templates.differences(form, live))
}

func absent(what, name, state string, rules []namedRule) differences {
	return differences{fmt.Sprintf("the %s %s %s; lost: %s", what, name, state, uncovered(rules, nil))}
}

const (
	isMissing = "is missing"
	isStub    = "is an inert stub"
)

func (e *expectation) compareWebhooks(expected []webhook, live *installed) (d differences) {
	for _, want := range expected {
		if i := slices.IndexFunc(live.webhooks, func(w webhook) bool {
			return w.Name == want.Name && w.configuration == want.configuration && w.mutating == want.mutating
		}); i >= 0 {
			d = append(d, e.compareWebhook(want, live.webhooks[i])...)
			continue
		}
		state := isMissing
		for _, configuration := range live.configurations {
			if _, mutating := configuration.(*registration.MutatingWebhookConfiguration); configuration.GetName() != want.configuration || mutating != want.mutating {
				continue
			}
			if state = "lacks the webhook " + want.Name; isInert(configuration) {
				state = isStub
			}
		}
		d = append(d, absent("webhook configuration", want.configuration, state, forAnyName(want.Rules))...)
	}
	return d
}

// compareWebhook accepts extra rules and missing conditions. They only cause extra calls, because the
// server matches each request again.
func (e *expectation) compareWebhook(want, got webhook) (d differences) {
	if want.judges(e.Program) && !got.judges(e.Program) || want.lists(review.CountPath, e.Program) && !got.lists(review.CountPath, e.Program) {
		d.add("the webhook %s calls the path %.80q, which leaves out this guardrail", got.Name, got.path())
	}
	if !e.anyServer && want.service() != got.service() {
		d.add("the webhook %s calls %s, not %s", got.Name, got.service(), want.service())
	}
	d.lostRules(forAnyName(want.Rules), forAnyName(got.Rules))
	d.selector("namespaceSelector", want.NamespaceSelector, got.NamespaceSelector)
	d.selector("objectSelector", want.ObjectSelector, got.ObjectSelector)
	d.conditions(want.MatchConditions, got.MatchConditions)
	setting(&d, "failurePolicy", want.FailurePolicy, got.FailurePolicy)
	setting(&d, "matchPolicy", want.MatchPolicy, got.MatchPolicy)
	return d
}

func (e *expectation) policyRules() []namedRule { return e.policy.Spec.MatchConstraints.ResourceRules }

func (e *expectation) comparePolicy(live *registration.ValidatingAdmissionPolicy) (d differences) {
	switch {
	case live == nil:
		return absent("policy", e.policy.Name, isMissing, e.policyRules())
	case isInert(live) && len(live.Spec.Variables) == 0:
		return absent("policy", e.policy.Name, isStub, e.policyRules())
	}
	want, got := e.policy.Spec, live.Spec
	match := ptr.Deref(got.MatchConstraints, registration.MatchResources{})
	d.lostRules(e.policyRules(), match.ResourceRules)
	if more := uncovered(match.ResourceRules, e.policyRules()); more != "" {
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
		return absent("binding", e.binding.Name, isMissing, e.policyRules())
	}
	want, got := e.binding.Spec, live.Spec
	switch sameActions := slices.Equal(want.ValidationActions, got.ValidationActions); {
	case got.PolicyName != want.PolicyName:
		return absent("binding", e.binding.Name, "names the policy "+got.PolicyName, e.policyRules())
	case !sameActions && isInert(live):
		return absent("binding", e.binding.Name, isStub, e.policyRules())
	case !sameActions:
		d.add("the binding's validationActions are %v, not %v", got.ValidationActions, want.ValidationActions)
	}
	if match := got.MatchResources; match != nil {
		if lost := uncovered(e.policyRules(), match.ResourceRules); lost != "" && len(match.ResourceRules) > 0 {
			d.add("the binding's rules have lost %s", lost)
		}
		d.exclusions("the binding", match.ExcludeResourceRules)
		d.selector("binding's namespaceSelector", nil, match.NamespaceSelector)
		d.selector("binding's objectSelector", nil, match.ObjectSelector)
	}
	return d
}

func setting[Word ~string](d *differences, field string, want, got *Word) {
	if want != nil && ptr.Deref(got, "") != *want {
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

func (d *differences) lostRules(want, got []namedRule) {
	if lost := uncovered(want, got); lost != "" {
		d.add("the rules have lost %s", lost)
	}
}

func (d *differences) exclusions(whose string, excluded []namedRule) {
	if len(excluded) > 0 {
		d.add("%s excludes %s", whose, uncovered(excluded, nil))
	}
}
