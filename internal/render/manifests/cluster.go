package manifests

import (
	"slices"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// Cluster is what one cluster should have, whether rendered from a configuration or read from a hub's sets.
type Cluster struct {
	// Objects are in the order in which to apply them. Those of Kubernetes' own kinds have their Go types.
	Objects     []Object
	Enforcement config.Enforcement
}

// ObjectsOf picks a cluster's objects of one type.
func ObjectsOf[Kind Object](c Cluster) (found []Kind) {
	for _, object := range c.Objects {
		if typed, is := object.(Kind); is {
			found = append(found, typed)
		}
	}
	return found
}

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
func Classic(fleet *config.Fleet, set labels.Set, image string) (Cluster, error) {
	fleet = fleet.InRing(fleet.RingOf(set))
	server, err := NewServer(fleet, guardrail.Classic, image)
	if err != nil {
		return Cluster{}, err
	}
	monitoring, err := NewMonitoring(fleet)
	if err != nil {
		return Cluster{}, err
	}
	enforcement := fleet.EnforcementOn(set)
	objects := slices.Concat(server.Objects(),
		Admission(fleet, fleet.Placed(guardrail.Classic, set), ServiceEndpoint(fleet), enforcement), monitoring.Objects())
	objects = append(objects, mutatingPoliciesOn(fleet, set)...)
	if enforcement != config.WebhookOnly {
		// Last, so that it cannot refuse the rest to whoever is installing.
		objects = append(objects, Protection(fleet)...)
	}
	return Cluster{objects, enforcement}, nil
}
