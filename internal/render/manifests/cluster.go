package manifests

import (
	"slices"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// Admission renders the policies and webhook configurations of some guardrails, policies first.
// It leaves out the policy that guards guardbee itself.
func Admission(fleet *config.Fleet, guardrails []*config.Guardrail, endpoint Endpoint, enforcement config.Enforcement) []Object {
	var policies, webhooks []Object
	for _, bundle := range Bundles(fleet, guardrails) {
		if enforcement != config.WebhookOnly {
			policies = append(policies, bundle.Policies(endpoint)...)
		}
		webhooks = append(webhooks, bundle.Webhooks(endpoint, enforcement)...)
	}
	return append(policies, webhooks...)
}

// Classic renders all that the sets give a classic cluster of the fleet with these labels.
func Classic(fleet *config.Fleet, set labels.Set, image string) ([]Object, error) {
	fleet = fleet.InRing(fleet.RingOf(set))
	server, err := NewServer(fleet, guardrail.Classic, image)
	if err != nil {
		return nil, err
	}
	monitoring, err := NewMonitoring(fleet)
	if err != nil {
		return nil, err
	}
	enforcement := fleet.EnforcementOn(set)
	objects := slices.Concat(server.Objects(),
		Admission(fleet, fleet.Placed(guardrail.Classic, set), ServiceEndpoint(fleet), enforcement), monitoring.Objects())
	if enforcement != config.WebhookOnly {
		// Last, so that it cannot refuse the rest to whoever is installing.
		objects = append(objects, Protection(fleet)...)
	}
	return objects, nil
}
