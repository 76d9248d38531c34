package verify

import (
	"slices"
	"strings"

	registration "k8s.io/api/admissionregistration/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/render/manifests"
	"github.com/guardbee/guardbee/internal/render/olm"
)

// delivery is a way of installing guardbee whose objects differ from those of the sets. It reads as part of a sentence.
type delivery string

const (
	asTheSetsDo  delivery = ""
	byOLM        delivery = "by OLM"
	onKubernetes delivery = "from the manifests for plain Kubernetes"
)

// recognise tells from the webhook configurations how guardbee was installed. It adds OLM's, which have none
// of guardbee's labels or names, to the working objects.
func (i *installed) recognise(fleet *config.Fleet) delivery {
	var own []metav1.Object
	found := asTheSetsDo
	for _, configuration := range i.configurations {
		labels := configuration.GetLabels()
		name, inDomain := strings.CutSuffix(labels["olm.webhook-description-generate-name"], "."+fleet.Names.Domain)
		if inDomain && labels["olm.owner.namespace"] == fleet.Names.Namespace {
			found, i.working = byOLM, append(i.working, workingObject{name, configuration.GetName(), Webhook})
		} else if !isInert(configuration) && len(manifests.GuardrailsOf(configuration)) > 0 {
			own = append(own, configuration)
		}
	}
	// The sets ask service-ca for the CA bundle, and the package's webhooks call a URL.
	onOpenShift := func(configuration metav1.Object) bool {
		return configuration.GetAnnotations()["service.beta.openshift.io/inject-cabundle"] != "" ||
			slices.ContainsFunc(webhooksOf(configuration), func(w webhook) bool { return w.ClientConfig.URL != nil })
	}
	switch {
	case len(own) == 0:
		return found
	case slices.ContainsFunc(own, onOpenShift):
		return asTheSetsDo
	}
	return onKubernetes
}

// renderForOLM gives the webhook configurations that OLM makes of a bundle, under the names that it has
// made up for them, and the policies that the bundle's Template delivers.
func renderForOLM(fleet *config.Fleet, guardrails []*config.Guardrail, enforcement config.Enforcement, live *installed) (rendered []manifests.Object) {
	native := enforcement != config.WebhookOnly
	for _, g := range config.Phases(guardrails) {
		configuration := manifests.Webhook(fleet, g.Program, manifests.ServiceEndpoint(fleet))
		name := webhooksOf(configuration)[0].Name
		configuration.SetName(name + "-*")
		at := slices.IndexFunc(live.webhooks, func(w webhook) bool {
			return w.Name == name && strings.HasPrefix(w.configuration, name[:min(len(name), maxGeneratedPrefix)])
		})
		if at >= 0 {
			configuration.SetName(live.webhooks[at].configuration)
		}
		switch c := configuration.(type) {
		case *registration.MutatingWebhookConfiguration:
			c.Webhooks[0].NamespaceSelector = nil
		case *registration.ValidatingWebhookConfiguration:
			c.Webhooks[0].NamespaceSelector = nil
			// A bundle may or may not leave failing closed to the policy.
			if at >= 0 && native && olm.PolicySuffices(g) {
				c.Webhooks[0].FailurePolicy = live.webhooks[at].FailurePolicy
			}
		}
		rendered = append(rendered, configuration)
	}
	if native {
		rendered = append(rendered, olm.Policies(fleet, guardrails)...)
	}
	return rendered
}

// maxGeneratedPrefix is how much of a generateName an API server keeps.
const maxGeneratedPrefix = 58
