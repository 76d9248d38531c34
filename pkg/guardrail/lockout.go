package guardrail

import (
	"fmt"
	"slices"

	admissionregistrationv1 "k8s.io/api/admissionregistration/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// untouchable are the API groups that no guardrail may match, with the reason.
var untouchable = map[string]string{
	"coordination.k8s.io":          "could lock the cluster out: leader election and node heartbeats write leases",
	"authentication.k8s.io":        "could lock the cluster out: logins depend on token reviews",
	"authorization.k8s.io":         "could lock the cluster out: authorization depends on access reviews",
	"flowcontrol.apiserver.k8s.io": "could lock the cluster out: the API server writes these as it starts",
	"apiregistration.k8s.io":       "could lock the cluster out: the API server writes these as it starts",
	"internal.apiserver.k8s.io":    "could lock the cluster out: the API server writes these as it starts",
	"admissionregistration.k8s.io": "would never be judged: the API server does not send these to webhooks",
}

// vital is what must be written for the API server to start and for a pod, such as guardbee's, to
// run and be reached.
var vital = slices.Concat(
	Resources("", "nodes", "nodes/status", "namespaces", "pods", "pods/status", "pods/binding", "services", "endpoints", "secrets", "configmaps",
		"serviceaccounts", "serviceaccounts/token"),
	Resources("apps", "daemonsets", "deployments", "replicasets", "controllerrevisions"),
	Resources("certificates.k8s.io", "certificatesigningrequests"),
	Resources("discovery.k8s.io", "endpointslices"),
	Resources("rbac.authorization.k8s.io", "clusterroles", "clusterrolebindings", "roles", "rolebindings"),
	Resources("scheduling.k8s.io", "priorityclasses"),
)

// Vital names the first resource of the rules that a cluster needs in order to recover, if any.
func Vital(rules []Rule) (Resource, bool) {
	for _, needed := range vital {
		for _, resource := range needed.Each() {
			if AnyCovers(rules, resource) {
				return resource, true
			}
		}
	}
	return Resource{}, false
}

// ValidateNoLockout refuses a guardrail whose rules alone could stop a cluster from running or recovering.
// Package config looks for the other lock-outs, by judging the platform's requests.
func (g Guardrail) ValidateNoLockout(at *field.Path) field.ErrorList {
	errs := validateTouchable(at.Child("match", "rules"), g.Match.Rules)
	if resource, found := Vital(g.WithDefaults().Match.Rules); found && g.Webhook.FailurePolicy == admissionregistrationv1.Fail {
		errs = append(errs, field.Forbidden(at.Child("webhook", "failurePolicy"), fmt.Sprintf(
			"Fail on %s could lock the cluster out while the server is down; keep Ignore, as the native policy already fails closed", resource)))
	}
	for i, check := range g.Checks {
		errs = append(errs, validateTouchable(at.Child("checks").Index(i).Child("rules"), check.Rules)...)
	}
	return errs
}

func validateTouchable(at *field.Path, rules []Rule) field.ErrorList {
	var errs field.ErrorList
	for i, rule := range rules {
		for _, resource := range rule.Each() {
			reason := untouchable[resource.Group]
			if resource.Group == "" && resource.Resource == "*" {
				reason = "could lock the cluster out: the core group includes nodes, events and service account tokens; name the resources"
			}
			if reason != "" {
				errs = append(errs, field.Forbidden(at.Index(i), resource.String()+" "+reason))
			}
		}
	}
	return errs
}
