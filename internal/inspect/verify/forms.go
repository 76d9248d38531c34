package verify

import (
	"fmt"
	"net/url"
	"slices"
	"strings"

	registration "k8s.io/api/admissionregistration/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/judge/compiler"
	"github.com/guardbee/guardbee/internal/judge/engine"
	"github.com/guardbee/guardbee/internal/judge/offline"
	"github.com/guardbee/guardbee/internal/judge/review"
	"github.com/guardbee/guardbee/internal/render/manifests"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// expectation is one guardrail as the cluster should have it. Other guardrails may share its policy and webhooks.
type expectation struct {
	*engine.Program
	examples []guardrail.Example

	// policy and binding are nil if the guardrail has no policy here.
	policy  *registration.ValidatingAdmissionPolicy
	binding *registration.ValidatingAdmissionPolicyBinding
	// mutatingPolicy has that policy and its binding, where the guardrail's mutations have one.
	mutatingPolicy []manifests.Object
	// counters come with the policy of a warn or audit guardrail, so that the server can count its violations.
	counters []webhook
	// webhooks leaves out those that never judge for this guardrail, because its policy does all the work.
	webhooks []webhook
	// needsServer is true if the webhooks get every request that the guardrail would refuse.
	needsServer bool
	// aggregated are the rules on OpenShift's own API servers, which may run no policies.
	aggregated []guardrail.Rule
	// templates is for the part of a rule on pods that judges workloads, which has its own mode and policy.
	templates *expectation
	// anyServer is true where the installer chooses the server's address.
	anyServer bool
	// otherRelease is true if the objects were made from another definition than the Program.
	otherRelease bool
}

// newExpectation finds a guardrail among the objects that are rendered for a cluster, in which a binding follows its policy.
func newExpectation(g *engine.Program, rendered []manifests.Object, enforcement config.Enforcement) *expectation {
	e := &expectation{Program: g, examples: g.Examples}
	if templates := g.Templates(); templates != nil {
		e.templates = newExpectation(templates, rendered, enforcement)
	}
	_, e.aggregated = compiler.SplitAggregated(g.Match.Rules)
	for _, object := range rendered {
		switch o := object.(type) {
		case *registration.ValidatingAdmissionPolicy:
			if enforces(o, g) && g.Kind == guardrail.Validating {
				e.policy = o
			}
		case *registration.ValidatingAdmissionPolicyBinding:
			if e.policy != nil && o.Spec.PolicyName == e.policy.Name {
				e.binding = o
			}
		}
		if g.Kind == guardrail.Mutating && isMutatingPolicy(object) && slices.Contains(manifests.GuardrailsOf(object), g.Name) {
			e.mutatingPolicy = append(e.mutatingPolicy, object)
		}
		for _, w := range webhooksOf(object) {
			if w.lists(review.CountPath, g) && !g.Logic().OfTemplates && g.Kind == guardrail.Validating {
				e.counters = append(e.counters, w)
			} else if w.judges(g) && !w.parked() {
				e.webhooks = append(e.webhooks, w)
			}
		}
	}
	denies := g.Mode == guardrail.Deny
	if e.policy != nil && !denies && len(e.aggregated) == 0 {
		e.webhooks = nil // Only the policy warns, so that a caller sees each warning once.
	}
	e.needsServer = len(e.webhooks) > 0 && (e.policy == nil || denies && enforcement == config.WebhookAndNative)
	return e
}

// enforces tells a guardrail's two policies apart: only the one that does not judge pod templates lists it.
func enforces(policy *registration.ValidatingAdmissionPolicy, g *engine.Program) bool {
	listed := slices.Contains(manifests.GuardrailsOf(policy), g.Name)
	if !g.Logic().OfTemplates {
		return listed
	}
	return !listed && slices.ContainsFunc(policy.Spec.Validations, func(v registration.Validation) bool { return strings.HasPrefix(v.Message, g.Logic().Opening) })
}

// partFor is the part of the guardrail that judges a request.
func (e *expectation) partFor(change offline.Change) *expectation {
	if e.templates != nil && e.PartFor(change.Operation(), change.Resource) == e.templates.Program {
		return e.templates
	}
	return e
}

func (e *expectation) has(form Form) bool {
	return form == Policy && e.policy != nil || form == Webhook && len(e.webhooks) > 0
}

// webhook is one entry of a webhook configuration of either kind.
type webhook struct {
	registration.ValidatingWebhook
	configuration string
	mutating      bool
}

func webhooksOf(object metav1.Object) (webhooks []webhook) {
	switch o := object.(type) {
	case *registration.ValidatingWebhookConfiguration:
		for _, w := range o.Webhooks {
			webhooks = append(webhooks, webhook{w, o.Name, false})
		}
	case *registration.MutatingWebhookConfiguration:
		for _, w := range o.Webhooks {
			webhooks = append(webhooks, webhook{registration.ValidatingWebhook{Name: w.Name, ClientConfig: w.ClientConfig, Rules: w.Rules,
				FailurePolicy: w.FailurePolicy, MatchPolicy: w.MatchPolicy, NamespaceSelector: w.NamespaceSelector,
				ObjectSelector: w.ObjectSelector, TimeoutSeconds: w.TimeoutSeconds, MatchConditions: w.MatchConditions}, o.Name, true})
		}
	}
	return webhooks
}

func (w webhook) path() string {
	if service := w.ClientConfig.Service; service != nil && service.Path != nil {
		return *service.Path
	}
	if address := w.ClientConfig.URL; address != nil {
		if parsed, err := url.Parse(*address); err == nil {
			return parsed.Path
		}
	}
	return "/"
}

// service is the one that the webhook calls, as NAMESPACE/NAME:PORT.
func (w webhook) service() string {
	if service := w.ClientConfig.Service; service != nil {
		return fmt.Sprintf("%s/%s:%d", service.Namespace, service.Name, ptr.Deref(service.Port, 443))
	}
	return "a URL"
}

// judges reports whether the webhook asks the server for this guardrail's verdict.
func (w webhook) judges(g *engine.Program) bool {
	if g.Kind == guardrail.Mutating {
		return w.path() == g.Webhook.Path || w.lists(review.MutatePath, g)
	}
	return w.path() == g.Webhook.Path || w.lists(review.GroupPath, g)
}

func (w webhook) lists(prefix string, g *engine.Program) bool {
	names, listed := strings.CutPrefix(w.path(), prefix)
	return listed && strings.Contains("/"+names+"/", "/"+g.Name+"/")
}

// parked is true of a webhook that selects nothing, because policies do all its work.
func (w webhook) parked() bool {
	return w.ObjectSelector != nil && slices.ContainsFunc(w.ObjectSelector.MatchExpressions,
		func(r metav1.LabelSelectorRequirement) bool { return r.Key == manifests.ParkedLabel })
}
