package manifests

import (
	"reflect"
	"slices"
	"strings"

	registration "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/guardbee/guardbee/internal/judge/compiler"
	"github.com/guardbee/guardbee/internal/judge/engine"
	"github.com/guardbee/guardbee/internal/judge/tree"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// reach is the requests that rules, names and selectors pick out. Those cost an API server almost
// nothing, whereas any match condition has it convert the object.
type reach []guardrail.Scope

func (g group) reach() (all reach) {
	for _, member := range g.members {
		all = append(all, member.Logic().Reach()...)
	}
	return all
}

// policyReach leaves OpenShift's own resources to the webhook alone, unless a policy on them is both safe and of use.
// The webhook always takes them, since only newer releases run policies there, so a policy would repeat its warnings.
// And OpenShift's API server can be a Kubernetes release behind, and would refuse whatever it could not compile.
// A DeploymentConfig's template needs no policy, since its pods meet one.
func (g group) policyReach() reach {
	all := g.reach()
	if first := g.members[0]; first.Mode == guardrail.Deny && !first.Logic().OfTemplates && !slices.ContainsFunc(g.members, all.tooNewForOpenShift) {
		return all
	}
	return all.native()
}

func (r reach) tooNewForOpenShift(member *engine.Program) bool {
	return slices.ContainsFunc(r, func(scope guardrail.Scope) bool {
		_, aggregated := compiler.SplitAggregated(scope.Rules)
		return len(aggregated) > 0
	}) && len(member.Lint(tree.OldestWithPolicies)) > 0
}

// native leaves out what aggregated API servers serve.
func (r reach) native() (kept reach) {
	for _, scope := range r {
		if scope.Rules, _ = compiler.SplitAggregated(scope.Rules); len(scope.Rules) > 0 {
			kept = append(kept, scope)
		}
	}
	return kept
}

// namespaces lists the only namespaces that are reached. It is nil if any may be.
func (r reach) namespaces() (names []string) {
	for _, scope := range r {
		if scope.Namespaces == nil {
			return nil
		}
		names = append(names, scope.Namespaces...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (r reach) narrow(selector *guardrail.Selector) *guardrail.Selector {
	if names := r.namespaces(); names != nil {
		return guardrail.Where(append(selector.Requirements(), guardrail.In(corev1.LabelMetadataName, names...))...)
	}
	return selector
}

// split takes out what a second webhook can select by namespace, and no request can match twice. Deletes
// stay: a namespaceSelector fails where the namespace is gone, and what is left there could never go.
func (r reach) split() (anywhere, inNamespaces reach) {
	for _, scope := range r {
		overlaps := func(other guardrail.Scope) bool { return other.Namespaces == nil && overlap(scope.Rules, other.Rules) }
		if slices.ContainsFunc(r, overlaps) {
			anywhere = append(anywhere, scope)
			continue
		}
		deletes := scope
		deletes.Operations = guardrail.On(guardrail.Delete)
		if slices.Contains(scope.Operations, guardrail.Delete) {
			anywhere = append(anywhere, deletes)
		}
		scope.Operations = slices.DeleteFunc(slices.Clone(scope.Operations), func(o guardrail.Operation) bool { return o == guardrail.Delete })
		if len(scope.Operations) > 0 {
			inNamespaces = append(inNamespaces, scope)
		}
	}
	return anywhere, inNamespaces
}

func overlap(some, others []guardrail.Rule) bool {
	for _, rule := range some {
		for _, a := range rule.Each() {
			same := func(b guardrail.Resource) bool {
				return a.Group == b.Group && (a.Resource == b.Resource || a.Resource == "*" || b.Resource == "*")
			}
			if slices.ContainsFunc(others, func(other guardrail.Rule) bool { return slices.ContainsFunc(other.Each(), same) }) {
				return true
			}
		}
	}
	return false
}

func (r reach) webhookRules() (rules []registration.RuleWithOperations) {
	for _, scope := range r {
		for _, rule := range apiRules(scope.Operations, scope.Rules) {
			rules = appendNew(rules, rule)
		}
	}
	return rules
}

func (r reach) policyRules() (rules []registration.NamedRuleWithOperations) {
	for _, scope := range r {
		names := slices.Compact(slices.Sorted(slices.Values(scope.Names)))
		if slices.ContainsFunc(names, func(name string) bool { return strings.ContainsAny(name, "/%") || strings.Trim(name, ".") == "" }) {
			names = nil // The API server refuses these in a rule.
		} else if names != nil && slices.Contains(scope.Operations, guardrail.Delete) {
			names = append(names, "") // A collection delete has no name.
		}
		for _, rule := range apiRules(scope.Operations, scope.Rules) {
			rules = appendNew(rules, registration.NamedRuleWithOperations{ResourceNames: names, RuleWithOperations: unchecked(rule)})
		}
	}
	return rules
}

// unchecked hides a rule from the controller manager's type check, which crashes it on some CRDs. That
// skips a resource with a slash, and "widgets/" matches just what "widgets" does.
func unchecked(rule registration.RuleWithOperations) registration.RuleWithOperations {
	for i, resource := range rule.Resources {
		if rule.APIVersions[0] != "*" && !strings.ContainsAny(resource, "*/") {
			rule.Resources[i] += "/"
		}
	}
	return rule
}

func appendNew[T any](list []T, item T) []T {
	if slices.ContainsFunc(list, func(known T) bool { return reflect.DeepEqual(known, item) }) {
		return list
	}
	return append(list, item)
}

// Rules is a guardrail's match as the API's rules.
func Rules(g *engine.Program) []registration.RuleWithOperations {
	return apiRules(g.Match.Operations, g.Match.Rules)
}

func apiRules(operations []guardrail.Operation, rules []guardrail.Rule) []registration.RuleWithOperations {
	var apiOperations []registration.OperationType
	for _, operation := range guardrail.Operations {
		if slices.Contains(operations, operation) {
			apiOperations = append(apiOperations, registration.OperationType(operation))
		}
	}
	var out []registration.RuleWithOperations
	for _, rule := range rules {
		out = append(out, registration.RuleWithOperations{Operations: apiOperations, Rule: registration.Rule{
			APIGroups: rule.APIGroups, APIVersions: rule.Versions(), Resources: withoutOverlap(rule.Resources), Scope: new(registration.AllScopes)}})
	}
	return out
}

// withoutOverlap drops the entries that a wildcard beside them covers, which the API server refuses.
func withoutOverlap(entries []string) []string {
	return slices.DeleteFunc(slices.Clone(entries), func(entry string) bool {
		resource, subresource, hasSubresource := strings.Cut(entry, "/")
		wildcards := []string{"*/*", "*"}
		if hasSubresource {
			wildcards = []string{"*/*", resource + "/*", "*/" + subresource}
		}
		return slices.ContainsFunc(wildcards, func(w string) bool { return w != entry && slices.Contains(entries, w) })
	})
}
