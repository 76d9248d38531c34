package manifests

import (
	"maps"
	"slices"
	"strings"

	registration "k8s.io/api/admissionregistration/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/judge/compiler"
	"github.com/guardbee/guardbee/internal/judge/engine"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// Endpoint is how an API server reaches the webhook server and comes to trust it.
type Endpoint struct {
	ClientConfig func(path string) registration.WebhookClientConfig
	// Annotations go on each webhook configuration, for a CA injector.
	Annotations map[string]string
}

// ServiceEndpoint is the cluster's own Service, trusted through service-ca. The caBundle is left
// out, since even an empty one would wipe what has been injected.
func ServiceEndpoint(fleet *config.Fleet) Endpoint {
	return Endpoint{
		Annotations: map[string]string{"service.beta.openshift.io/inject-cabundle": "true"},
		ClientConfig: func(path string) registration.WebhookClientConfig {
			return registration.WebhookClientConfig{Service: &registration.ServiceReference{
				Namespace: fleet.Names.Namespace, Name: fleet.Names.Server, Path: &path, Port: new(int32(443))}}
		},
	}
}

// keepSelectors asks clouds such as AKS not to add namespace selectors. Those would let anyone who
// can label a namespace escape, and would be fought over on every apply.
const keepSelectors = "admissions.enforcer/disabled"

const conditionName = "guardbee-must-judge"

// Webhook renders a guardrail's webhook configuration. It is nil if a policy leaves it nothing to do.
// Fields that the API server would default are spelt out, so that applying it again changes nothing.
func Webhook(fleet *config.Fleet, g *engine.Program, endpoint Endpoint, enforcement config.Enforcement) Object {
	rules := g.Match.Rules
	if enforcement == config.NativeOnly && g.Logic().NotNative() == "" {
		if _, rules = compiler.SplitAggregated(rules); len(rules) == 0 {
			return nil
		}
	}
	meta := admissionMeta(fleet, g)
	meta.Labels[keepSelectors] = "true"
	meta.Annotations = map[string]string{keepSelectors: "true"}
	maps.Copy(meta.Annotations, endpoint.Annotations)
	w := registration.ValidatingWebhook{
		Name:                    g.Name + "." + fleet.Names.Domain,
		ClientConfig:            endpoint.ClientConfig(g.Webhook.Path),
		Rules:                   apiRules(g.Match.Operations, rules),
		NamespaceSelector:       g.Match.NamespaceSelector.LabelSelector(),
		ObjectSelector:          g.Match.ObjectSelector.LabelSelector(),
		MatchConditions:         []registration.MatchCondition{{Name: conditionName, Expression: compiler.Group{g.Logic()}.MightRefuse()}},
		MatchPolicy:             new(registration.Equivalent),
		FailurePolicy:           new(g.Webhook.FailurePolicy),
		SideEffects:             new(registration.SideEffectClassNone),
		TimeoutSeconds:          new(g.Webhook.TimeoutSeconds),
		AdmissionReviewVersions: []string{"v1"},
	}
	if g.Kind == guardrail.Validating {
		return &registration.ValidatingWebhookConfiguration{TypeMeta: admissionKind("ValidatingWebhookConfiguration"), ObjectMeta: meta,
			Webhooks: []registration.ValidatingWebhook{w}}
	}
	return &registration.MutatingWebhookConfiguration{TypeMeta: admissionKind("MutatingWebhookConfiguration"), ObjectMeta: meta,
		Webhooks: []registration.MutatingWebhook{{
			Name: w.Name, ClientConfig: w.ClientConfig, Rules: w.Rules, NamespaceSelector: w.NamespaceSelector, ObjectSelector: w.ObjectSelector,
			MatchConditions: w.MatchConditions, MatchPolicy: w.MatchPolicy, FailurePolicy: w.FailurePolicy, SideEffects: w.SideEffects,
			TimeoutSeconds: w.TimeoutSeconds, AdmissionReviewVersions: w.AdmissionReviewVersions,
			// Another webhook may undo the change, and these mutations are safe to repeat.
			ReinvocationPolicy: new(registration.IfNeededReinvocationPolicy),
		}}}
}

func admissionKind(kind string) metav1.TypeMeta {
	return metav1.TypeMeta{APIVersion: registration.SchemeGroupVersion.String(), Kind: kind}
}

func admissionMeta(fleet *config.Fleet, g *engine.Program) metav1.ObjectMeta {
	return metav1.ObjectMeta{Name: fleet.Names.Prefix + g.Name, Labels: map[string]string{config.GuardrailLabel: g.Name}}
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
