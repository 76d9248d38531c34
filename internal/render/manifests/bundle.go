package manifests

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"

	registration "k8s.io/api/admissionregistration/v1"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// The bundles of the guardrails that have no placement selector. No guardrail's name has a dot, so
// none can clash with these.
const (
	BuiltInBundle = "all.built-in"
	OwnBundle     = "all.own"
)

// Bundle is guardrails that are delivered together, to the same clusters. A fleet's own are never
// with built-in ones, so that one which a cluster refuses cannot hold those up.
type Bundle struct {
	// Name is BuiltInBundle, OwnBundle, the name of a built-in guardrail that has a selector, or
	// OwnBundle followed by the hash of a selector.
	Name string
	// Selector is nil if every cluster gets the bundle.
	Selector   *guardrail.Selector
	Guardrails []*config.Guardrail

	fleet *config.Fleet
}

// Bundles divides guardrails into bundles, in order of name. Whether a guardrail is switched on, and
// its mode, have no part in that, so all rings agree.
func Bundles(fleet *config.Fleet, guardrails []*config.Guardrail) []Bundle {
	byName := map[string]Bundle{}
	for _, g := range guardrails {
		name := bundleName(g)
		byName[name] = Bundle{name, g.Placement.Gate(), append(byName[name].Guardrails, g), fleet}
	}
	var bundles []Bundle
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		bundles = append(bundles, byName[name])
	}
	return bundles
}

func bundleName(g *config.Guardrail) string {
	selector := g.Placement.Gate()
	switch {
	case g.BuiltIn && (selector != nil || ShipsWithSelector(g)):
		return g.Name
	case g.BuiltIn:
		return BuiltInBundle
	case selector == nil:
		return OwnBundle
	}
	return fmt.Sprintf("%s-%.4x", OwnBundle, sha256.Sum256([]byte(selector.String())))
}

// ShipsWithSelector reports whether a guardrail is built in with a placement selector, whatever
// placement a fleet gives it.
func ShipsWithSelector(g *config.Guardrail) bool {
	return g.BuiltIn && g.Definition().Placement.Gate() != nil
}

// Policies renders the bundle's policies, each followed by its binding.
func (b Bundle) Policies() []Object {
	var objects []Object
	for _, g := range b.Guardrails {
		for _, object := range Policy(b.fleet, g.Program) {
			// Hive would delete an object whose name moved to another bundle's sets.
			if !g.BuiltIn {
				object.SetName(object.GetName() + "." + b.Name)
			}
			if binding, is := object.(*registration.ValidatingAdmissionPolicyBinding); is {
				binding.Spec.PolicyName = binding.Name
			}
			objects = append(objects, object)
		}
	}
	return objects
}

// Webhooks renders one configuration for the bundle's validating webhooks and one for its mutating
// ones. It leaves out a configuration that would be empty.
func (b Bundle) Webhooks(endpoint Endpoint, enforcement config.Enforcement) []Object {
	var validating *registration.ValidatingWebhookConfiguration
	var mutating *registration.MutatingWebhookConfiguration
	var objects []Object
	for _, g := range b.Guardrails {
		switch one := Webhook(b.fleet, g.Program, endpoint, enforcement).(type) {
		case *registration.ValidatingWebhookConfiguration:
			if validating == nil {
				validating, objects = one, append(objects, one)
			} else {
				validating.Webhooks = append(validating.Webhooks, one.Webhooks...)
			}
			list(validating, g.Program)
		case *registration.MutatingWebhookConfiguration:
			if mutating == nil {
				mutating, objects = one, append(objects, one)
			} else {
				mutating.Webhooks = append(mutating.Webhooks, one.Webhooks...)
			}
			list(mutating, g.Program)
		}
	}
	for _, object := range objects {
		object.SetName(b.fleet.Names.Prefix + b.Name)
		object.GetLabels()[config.GuardrailLabel] = b.Name
	}
	return objects
}
