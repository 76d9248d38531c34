package compiler

import (
	"slices"

	"github.com/guardbee/guardbee/pkg/guardrail"
)

// aggregatedGroups are served by OpenShift's own API servers, which call webhooks, but run policies only in
// later releases. The values are the resources of those groups that are CRDs all the same.
var aggregatedGroups = map[string][]string{
	"apps.openshift.io":          nil,
	"authorization.openshift.io": {"rolebindingrestrictions"},
	"build.openshift.io":         nil,
	"image.openshift.io":         nil,
	"oauth.openshift.io":         nil,
	"project.openshift.io":       nil,
	"quota.openshift.io":         {"clusterresourcequotas"},
	"route.openshift.io":         nil,
	"security.openshift.io":      {"securitycontextconstraints"},
	"template.openshift.io":      nil,
	"user.openshift.io":          nil,
}

// SplitAggregated parts rules into those that kube-apiserver serves and those that need the webhook.
func SplitAggregated(rules []guardrail.Rule) (native, aggregated []guardrail.Rule) {
	isAggregated := func(r guardrail.Resource) bool {
		crds, found := aggregatedGroups[r.Group]
		return found && !slices.Contains(crds, r.Resource)
	}
	for _, rule := range rules {
		if !slices.ContainsFunc(rule.Each(), isAggregated) {
			native = append(native, rule)
			continue
		}
		for _, group := range rule.APIGroups {
			inside := guardrail.Rule{APIGroups: []string{group}, APIVersions: rule.APIVersions, Resources: rule.Resources}
			outside := inside
			inside.Resources, outside.Resources = nil, nil
			for i, resource := range (guardrail.Rule{APIGroups: inside.APIGroups, Resources: rule.Resources}).Each() {
				if isAggregated(resource) {
					outside.Resources = append(outside.Resources, rule.Resources[i])
				} else {
					inside.Resources = append(inside.Resources, rule.Resources[i])
				}
			}
			if len(inside.Resources) > 0 {
				native = append(native, inside)
			}
			if len(outside.Resources) > 0 {
				aggregated = append(aggregated, outside)
			}
		}
	}
	return native, aggregated
}
