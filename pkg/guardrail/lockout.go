package guardrail

import (
	"fmt"
	"path"
	"slices"
	"strings"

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
var vital = slices.Concat(vitalOutsideNamespaces,
	Resources("", "namespaces", "pods", "pods/status", "pods/binding", "services", "endpoints", "secrets", "configmaps", "serviceaccounts", "serviceaccounts/token"),
	Resources("apps", "daemonsets", "deployments", "replicasets", "controllerrevisions"),
	Resources("discovery.k8s.io", "endpointslices"),
	Resources("rbac.authorization.k8s.io", "roles", "rolebindings"),
)

var vitalOutsideNamespaces = slices.Concat(
	Resources("", "nodes", "nodes/status"),
	Resources("certificates.k8s.io", "certificatesigningrequests"),
	Resources("scheduling.k8s.io", "priorityclasses"),
	Resources("rbac.authorization.k8s.io", "clusterroles", "clusterrolebindings"),
)

// Vital names the first resource of the rules that a cluster needs in order to recover, if any.
func Vital(rules []Rule) (Resource, bool) { return firstCovered(rules, vital) }

func firstCovered(rules, wanted []Rule) (Resource, bool) {
	for _, rule := range rules {
		rule.APIVersions = nil
		for _, needed := range wanted {
			for _, resource := range needed.Each() {
				if rule.Covers(resource) {
					return resource, true
				}
			}
		}
	}
	return Resource{}, false
}

// ValidateNoLockout refuses a guardrail that could stop a cluster from running or recovering.
func (g Guardrail) ValidateNoLockout(at *field.Path, words Vocabulary) field.ErrorList {
	errs := validateTouchable(at.Child("match", "rules"), g.Match.Rules)
	match := g.WithDefaults().Match
	if resource, found := Vital(match.Rules); found && g.Webhook.FailurePolicy == admissionregistrationv1.Fail {
		errs = append(errs, field.Forbidden(at.Child("webhook", "failurePolicy"), fmt.Sprintf(
			"Fail on %s could lock the cluster out while the server is down; keep Ignore, as the native policy already fails closed", resource)))
	}
	for i, check := range g.Checks {
		at := at.Child("checks").Index(i)
		errs = append(errs, validateTouchable(at.Child("rules"), check.Rules)...)
		rules := check.Rules
		if len(rules) == 0 {
			rules = match.Rules
		}
		if resource, found := Vital(rules); found && g.refusesThePlatform(check, match, rules, words) {
			errs = append(errs, field.Forbidden(at, fmt.Sprintf(
				"refuses the platform's own writes of %s, which would lock the cluster out; exempt the class platform, give the check offenders, or keep it out of the managed namespaces", resource)))
		}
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

// refusesThePlatform is true of a check that refuses all writes in a scope where the platform works.
func (g Guardrail) refusesThePlatform(check Check, match Match, rules []Rule, words Vocabulary) bool {
	operations := check.OperationsUnder(match)
	if !slices.Contains(operations, Create) && !slices.Contains(operations, Update) || check.Rule()+check.Protects != "" {
		return false
	}
	_, clusterWide := firstCovered(rules, vitalOutsideNamespaces)
	_, ofNamespaces := firstCovered(rules, Resources("", "namespaces"))
	_, ofPods := firstCovered(rules, Resources("", "pods", "pods/status", "pods/binding", "serviceaccounts/token"))
	// Kubelets and the scheduler are no operators.
	if exempts := slices.Concat(g.Exempt, check.Exempt); exemptsWhole(exempts, ClassPlatform) || !clusterWide && !ofPods && exemptsWhole(exempts, ClassOperators) {
		return false
	}
	_, ofServices := firstCovered(rules, slices.Concat(Resources("", "services", "endpoints"), Resources("discovery.k8s.io", "endpointslices")))
	spared := func(s Scope) bool {
		named := len(s.Names) > 0 && !slices.ContainsFunc(s.Names, func(name string) bool { return name == "*" || name == Managed })
		return named || ofNamespaces && !words.reachesManaged(s.Names, s.ExceptNames, true) || !clusterWide && !words.reachesManaged(s.Namespaces, s.ExceptNamespaces, ofServices)
	}
	optsIn := func(s *Selector) bool { return !s.Matches(nil) }
	return !spared(match.Scope) && !spared(check.Scope) && !optsIn(match.ObjectSelector) && (clusterWide || !optsIn(match.NamespaceSelector))
}

func exemptsWhole(exemptions []Exemption, class string) bool {
	return slices.ContainsFunc(exemptions, func(e Exemption) bool {
		return slices.Contains(e.Classes, class) && e.Until == "" && e.When == "" &&
			len(e.Operations)+len(e.Rules)+len(e.Names)+len(e.ExceptNames)+len(e.Namespaces)+len(e.ExceptNamespaces) == 0
	})
}

// reachesManaged reports whether some patterns take in a namespace that the platform runs in.
func (v Vocabulary) reachesManaged(listed, excepted []string, ownService bool) bool {
	matches := func(patterns []string, name string) bool {
		return slices.ContainsFunc(v.Expand(patterns), func(pattern string) bool { matched, _ := path.Match(pattern, name); return matched })
	}
	// A pattern matches its own text, so the patterns can stand for the names that they cover.
	return slices.ContainsFunc(slices.Concat(v.ManagedNamespaces, listed), func(name string) bool {
		// No platform pod runs in default, though the API server keeps its own Service there.
		return (name != "default" || ownService) && matches(v.ManagedNamespaces, name) &&
			(name != Managed && !strings.Contains(name, "*") && slices.Contains(listed, name) || (len(listed) == 0 || matches(listed, name)) && !matches(excepted, name))
	})
}
