package importer

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	admissionregistrationv1 "k8s.io/api/admissionregistration/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/guardbee/guardbee/pkg/guardrail"
)

const admissionGroup = "admissionregistration.k8s.io"

const unbound = "no binding names it, so it has the mode of --mode, or else audit"

// pairBindings gives each admission policy of a kind its bindings.
func (im *importer) pairBindings(kind string) map[*document][]*document {
	policies, paired := im.named(admissionGroup, kind), map[*document][]*document{}
	for _, binding := range im.byKind[schema.GroupKind{Group: admissionGroup, Kind: kind + "Binding"}] {
		var spec struct{ PolicyName string }
		_ = json.Unmarshal(binding.Spec, &spec) // If it fails, no policy has the empty name.
		policy, err := nearest(binding, policies[spec.PolicyName])
		if policy == nil {
			im.policy(binding).lose("%v", cmp.Or(err, fmt.Errorf("its policy %q is not among the files", spec.PolicyName)))
			continue
		}
		paired[policy] = append(paired[policy], binding)
	}
	return paired
}

func (im *importer) admissionPolicy(p *Policy, d *document, bindings []*document) ([]rule, error) {
	var spec admissionregistrationv1.ValidatingAdmissionPolicySpec
	if err := decodeStrictly(d.Spec, &spec); err != nil {
		return nil, err
	}
	base := rule{name: d.Metadata.Name, sources: []*document{d}, ignoresErrors: ignoresErrors(spec.FailurePolicy),
		logic: logic{spec.MatchConditions, spec.Variables, spec.Validations, spec.AuditAnnotations}}
	if err := im.constrain(&base, spec.MatchConstraints); err != nil {
		return nil, err
	}
	if len(bindings) == 0 {
		base.mode = cmp.Or(im.Mode, guardrail.Audit)
		base.notes = append(base.notes, unbound)
		return im.parameterized(p, base, d, spec.ParamKind, &admissionregistrationv1.ParamRef{})
	}
	var rules []rule
	for _, binding := range bindings {
		r := base
		r.label, r.sources = "with the binding "+binding.Metadata.Name+", ", []*document{d, binding}
		if len(bindings) > 1 {
			r.name = binding.Metadata.Name
		}
		bound, err := im.bind(p, r, binding, spec.ParamKind)
		if err != nil {
			p.lose("%s%v", r.label, err)
		}
		rules = append(rules, bound...)
	}
	return rules, nil
}

func (im *importer) bind(p *Policy, r rule, binding *document, paramKind *admissionregistrationv1.ParamKind) ([]rule, error) {
	var spec admissionregistrationv1.ValidatingAdmissionPolicyBindingSpec
	err := decodeStrictly(binding.Spec, &spec)
	if err == nil {
		r.mode, err = modeOf(spec.ValidationActions)
	}
	if err != nil {
		return nil, err
	}
	if spec.MatchResources != nil {
		im.narrow(&r, spec.MatchResources)
	}
	return im.parameterized(p, r, binding, paramKind, spec.ParamRef)
}

// modeOf takes the strongest action.
func modeOf(actions []admissionregistrationv1.ValidationAction) (guardrail.Mode, error) {
	known := []admissionregistrationv1.ValidationAction{admissionregistrationv1.Deny, admissionregistrationv1.Warn, admissionregistrationv1.Audit}
	if len(actions) == 0 || slices.ContainsFunc(actions, func(a admissionregistrationv1.ValidationAction) bool { return !slices.Contains(known, a) }) {
		return "", fmt.Errorf("its validationActions are %q, and must be among %q", actions, known)
	}
	return guardrail.Modes[slices.IndexFunc(known, func(a admissionregistrationv1.ValidationAction) bool { return slices.Contains(actions, a) })], nil
}

// constrain applies a policy's matchConstraints.
func (im *importer) constrain(r *rule, match *admissionregistrationv1.MatchResources) error {
	if match == nil || len(match.ResourceRules) == 0 {
		return errors.New("it has no matchConstraints.resourceRules")
	}
	r.selections = []selection{{}}
	im.narrow(r, match)
	return nil
}

func (im *importer) narrow(r *rule, match *admissionregistrationv1.MatchResources) {
	exact := match.MatchPolicy != nil && *match.MatchPolicy == admissionregistrationv1.Exact
	if len(match.ResourceRules) > 0 {
		r.selections = intersect(r.selections, im.resourceRules(match.ResourceRules, exact))
	}
	r.selections = narrowed(r.selections, withLabels(match.ObjectSelector, match.NamespaceSelector))
	r.exclusions = slices.Concat(r.exclusions, excluding(im.resourceRules(match.ExcludeResourceRules, exact)))
}

func (im *importer) resourceRules(rules []admissionregistrationv1.NamedRuleWithOperations, exact bool) []selection {
	var all []selection
	for _, r := range rules {
		// To an API server an empty list matches nothing. Here it would match everything.
		if len(r.Operations) == 0 || len(r.APIGroups) == 0 || len(r.Resources) == 0 {
			continue
		}
		if slices.Contains(r.APIVersions, "*") {
			r.APIVersions = nil
		}
		scope := string(*cmp.Or(r.Scope, new(admissionregistrationv1.AllScopes)))
		names := selection{Match: guardrail.Match{Scope: guardrail.Scope{Names: r.ResourceNames}}}
		if slices.ContainsFunc(r.ResourceNames, func(name string) bool { return name == "" || strings.ContainsAny(name, "*$") }) {
			names = selection{conditions: []string{requestName + " in " + quoted(r.ResourceNames)}} // These are names, not patterns.
		}
		resources := im.kinds.inScope(scope, guardrail.Rule{APIGroups: r.APIGroups, APIVersions: r.APIVersions, Resources: r.Resources})
		if exact {
			resources.conditions = append(resources.conditions, im.madeAs(resources.Rules[0]).conditions...)
		}
		all = append(all, narrowed([]selection{resources}, onOperations(r.Operations), names)...)
	}
	return all
}
