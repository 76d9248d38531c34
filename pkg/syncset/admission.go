package syncset

import (
	"slices"
	"strings"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/render/manifests"
	"github.com/guardbee/guardbee/internal/render/region"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

type admissionObjects struct {
	webhooks, policies []manifests.Object
	// nativeOnlyWebhooks are the webhooks that remain where a cluster has opted into native-only.
	nativeOnlyWebhooks []manifests.Object
}

func (o *admissionObjects) include(more admissionObjects) {
	o.webhooks, o.policies = append(o.webhooks, more.webhooks...), append(o.policies, more.policies...)
}

// native is the clusters that serve policies. With policies off their sets stay, empty, so that
// switching them off takes effect even where a pipeline never deletes a set.
func (r *renderer) native() region.Region { return region.Where(r.fleet.NativeGate()) }

// admission adds each ring's apply sets for guardrails that share a gate, and returns their stubs.
// The group with no suffix also has the policy that guards guardbee itself.
func (r *renderer) admission(suffix string, gate *guardrail.Selector, guardrails []*config.Guardrail) (stubs admissionObjects) {
	var inRings []admissionObjects
	for _, ring := range r.rings {
		objects := admissionIn(ring.fleet, guardrails)
		if suffix == "" && r.fleet.NativeEnabled() {
			objects.policies = append(objects.policies, manifests.Policy(ring.fleet, ring.fleet.Protection())...)
		}
		inRings = append(inRings, objects)
		stubs.webhooks = withStubs(stubs.webhooks, manifests.InertAll(objects.webhooks))
		stubs.policies = withStubs(stubs.policies, manifests.InertAll(objects.policies))
	}
	if r.keepSwitchedOff {
		stubs = r.withSwitchedOff(stubs, guardrails, suffix == "")
	}
	slices.SortStableFunc(stubs.webhooks, byName)
	slices.SortStableFunc(stubs.policies, byName)

	for i, ring := range r.rings {
		clusters, objects := ring.clusters.And(region.Where(gate)), inRings[i]
		withWebhooks, withBoth := clusters, clusters.And(r.native())
		policies := withStubs(objects.policies, stubs.policies)
		if only := r.fleet.Native.OnlyWhere; only != nil && r.fleet.NativeEnabled() {
			// The webhooks come last, so they stay as they are if a policy cannot be applied.
			r.add(Apply, "native-only"+suffix, ring.name, withBoth.And(region.Where(only)),
				slices.Concat(policies, withStubs(objects.nativeOnlyWebhooks, stubs.webhooks)))
			withWebhooks = clusters.And(region.Outside(guardrail.Where(slices.Concat(only.Requirements(), r.fleet.NativeGate().Requirements())...)))
			withBoth = withBoth.And(region.Outside(only))
		} else if only != nil {
			r.add(Apply, "native-only"+suffix, ring.name, withBoth.And(region.Where(only)), nil)
		}
		r.add(Apply, "policies"+suffix, ring.name, withBoth, policies)
		r.add(Apply, "webhooks"+suffix, ring.name, withWebhooks, withStubs(objects.webhooks, stubs.webhooks))
	}
	return stubs
}

func byName(a, b manifests.Object) int { return strings.Compare(a.GetName(), b.GetName()) }

func admissionIn(ring *config.Fleet, guardrails []*config.Guardrail) (objects admissionObjects) {
	endpoint := manifests.ServiceEndpoint(ring)
	for _, g := range ring.On(guardrail.Classic) {
		if !slices.ContainsFunc(guardrails, func(wanted *config.Guardrail) bool { return wanted.Name == g.Name }) {
			continue
		}
		objects.webhooks = append(objects.webhooks, manifests.Webhook(ring, g.Program, endpoint, config.WebhookOnly))
		if remaining := manifests.Webhook(ring, g.Program, endpoint, config.NativeOnly); remaining != nil {
			objects.nativeOnlyWebhooks = append(objects.nativeOnlyWebhooks, remaining)
		}
		if ring.NativeEnabled() {
			objects.policies = append(objects.policies, manifests.Policy(ring, g.Program)...)
		}
	}
	return objects
}

// withSwitchedOff adds stubs for all that an earlier release could have made of these guardrails.
func (r *renderer) withSwitchedOff(stubs admissionObjects, guardrails []*config.Guardrail, protection bool) admissionObjects {
	for _, g := range guardrails {
		if g.Kind == guardrail.Mutating && !g.Placement.Includes(guardrail.Classic) {
			continue
		}
		webhook := manifests.Webhook(r.fleet, g.Program, manifests.ServiceEndpoint(r.fleet), config.WebhookOnly)
		stubs.webhooks = withStubs(stubs.webhooks, []manifests.Object{manifests.Inert(webhook)})
		if g.Kind == guardrail.Validating {
			stubs.policies = withStubs(stubs.policies, manifests.InertPolicy(r.fleet, g.Program))
		}
	}
	if protection {
		stubs.policies = withStubs(stubs.policies, manifests.InertPolicy(r.fleet, r.fleet.Protection()))
	}
	return stubs
}
