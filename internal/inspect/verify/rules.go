package verify

import (
	"fmt"
	"slices"
	"strings"

	registration "k8s.io/api/admissionregistration/v1"
	"k8s.io/utils/ptr"

	"github.com/guardbee/guardbee/pkg/guardrail"
)

// namedRule is a policy's rule. It matches any name unless it has resourceNames.
type namedRule = registration.NamedRuleWithOperations

func forAnyName(rules []registration.RuleWithOperations) (named []namedRule) {
	for _, rule := range rules {
		named = append(named, namedRule{RuleWithOperations: rule})
	}
	return named
}

const maxNamedResources = 6

// uncovered names the operations and resources that want matches and got does not. It is empty if there are none.
func uncovered(want, got []namedRule) string {
	var lost []string
	for _, rule := range want {
		for _, resource := range (guardrail.Rule{APIGroups: rule.APIGroups, Resources: rule.Resources}).Each() {
			var operations, names []string
			for _, operation := range rule.Operations {
				for _, version := range rule.APIVersions {
					resource.Version = version
					if missed, isLost := uncoveredNames(rule.ResourceNames, got, operation, resource); isLost {
						operations, names = append(operations, string(operation)), append(names, missed...)
					}
				}
			}
			if len(operations) == 0 {
				continue
			}
			text := strings.Join(slices.Compact(operations), "/") + " " + resource.String()
			if slices.Sort(names); len(names) > 0 {
				text += fmt.Sprintf(" named %q", slices.Compact(names))
			}
			if !slices.Contains(lost, text) {
				lost = append(lost, text)
			}
		}
	}
	if more := len(lost) - maxNamedResources; more > 0 {
		return fmt.Sprintf("%s and %d more", strings.Join(lost[:maxNamedResources], ", "), more)
	}
	return strings.Join(lost, ", ")
}

// uncoveredNames lists the names for which no rule matches a request. With no names, it asks about all.
func uncoveredNames(names []string, rules []namedRule, operation registration.OperationType, resource guardrail.Resource) (missed []string, lost bool) {
	missed = slices.Clone(names)
	for _, rule := range rules {
		if !covers(rule.RuleWithOperations, operation, resource) {
			continue
		}
		if len(rule.ResourceNames) == 0 {
			return nil, false
		}
		missed = slices.DeleteFunc(missed, func(name string) bool { return slices.Contains(rule.ResourceNames, name) })
	}
	return missed, len(names) == 0 || len(missed) > 0
}

// covers reports whether a rule matches a request. A wildcard in the resource is matched only by a wildcard in the rule.
func covers(rule registration.RuleWithOperations, operation registration.OperationType, resource guardrail.Resource) bool {
	groups := rule.APIGroups
	if slices.Contains(groups, "*") {
		groups = []string{resource.Group}
	}
	return ptr.Deref(rule.Scope, registration.AllScopes) == registration.AllScopes &&
		(slices.Contains(rule.Operations, registration.OperationAll) || slices.Contains(rule.Operations, operation)) &&
		guardrail.Rule{APIGroups: groups, APIVersions: rule.APIVersions, Resources: rule.Resources}.Covers(resource)
}
