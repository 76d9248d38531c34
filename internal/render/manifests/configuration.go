package manifests

import (
	"strings"

	registration "k8s.io/api/admissionregistration/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/judge/engine"
	"github.com/guardbee/guardbee/internal/judge/review"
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
// can label a namespace escape, and each apply would undo them.
const keepSelectors = "admissions.enforcer/disabled"

// configurations renders one configuration for the groups' validating webhooks and one for their mutating
// ones. It leaves out one that would be empty.
func configurations(fleet *config.Fleet, name string, endpoint Endpoint, groups []group, webhooks func(group) []registration.ValidatingWebhook) (objects []Object) {
	if len(groups) == 0 {
		return nil
	}
	meta := admissionMeta(fleet, name)
	meta.Labels[keepSelectors] = "true"
	meta.Annotations = labels.Merge(endpoint.Annotations, labels.Set{keepSelectors: "true"})
	validating := &registration.ValidatingWebhookConfiguration{TypeMeta: admissionKind("ValidatingWebhookConfiguration"), ObjectMeta: meta}
	mutating := &registration.MutatingWebhookConfiguration{TypeMeta: admissionKind("MutatingWebhookConfiguration"), ObjectMeta: *meta.DeepCopy()}
	for _, g := range groups {
		if !g.mutates() {
			validating.Webhooks = append(validating.Webhooks, webhooks(g)...)
			list(validating, g.members...)
			continue
		}
		list(mutating, g.members...)
		for _, w := range webhooks(g) {
			mutating.Webhooks = append(mutating.Webhooks, registration.MutatingWebhook{
				Name: w.Name, ClientConfig: w.ClientConfig, Rules: w.Rules, NamespaceSelector: w.NamespaceSelector, ObjectSelector: w.ObjectSelector,
				MatchConditions: w.MatchConditions, MatchPolicy: w.MatchPolicy, FailurePolicy: w.FailurePolicy, SideEffects: w.SideEffects,
				TimeoutSeconds: w.TimeoutSeconds, AdmissionReviewVersions: w.AdmissionReviewVersions,
				// Another webhook may undo the change, and these mutations are safe to repeat.
				ReinvocationPolicy: new(registration.IfNeededReinvocationPolicy),
			})
		}
	}
	if len(validating.Webhooks) > 0 {
		objects = append(objects, validating)
	}
	if len(mutating.Webhooks) > 0 {
		objects = append(objects, mutating)
	}
	return objects
}

// Webhook renders a configuration with one webhook for all that one guardrail matches, at the guardrail's
// own path. It is for OLM, which carries no match conditions or selectors.
func Webhook(fleet *config.Fleet, g *engine.Program, endpoint Endpoint) Object {
	var everything reach
	if g.Kind == guardrail.Mutating {
		everything = g.Logic().Reach()
	}
	for _, part := range g.Parts() {
		if part.Kind == guardrail.Validating {
			everything = append(everything, guardrail.Scope{Operations: part.Match.Operations, Rules: part.Match.Rules})
		}
	}
	name := g.Name
	// OLM wants each name once, and the guardrail's checks have its own.
	if strings.HasPrefix(g.Webhook.Path, review.MutatePath) {
		name = mutatingPrefix + name
	}
	return configurations(fleet, name, endpoint, []group{{name: name, members: []*engine.Program{g}}}, func(alone group) []registration.ValidatingWebhook {
		return []registration.ValidatingWebhook{alone.webhook(fleet, name, endpoint.ClientConfig(g.Webhook.Path), everything)}
	})[0]
}

func admissionKind(kind string) metav1.TypeMeta {
	return metav1.TypeMeta{APIVersion: registration.SchemeGroupVersion.String(), Kind: kind}
}

func admissionMeta(fleet *config.Fleet, name string) metav1.ObjectMeta {
	label := name[:min(len(name), validation.LabelValueMaxLength)]
	return metav1.ObjectMeta{Name: fleet.Names.Prefix + name, Labels: map[string]string{config.GuardrailLabel: strings.TrimRight(label, ".-")}}
}
