package manifests

import (
	"maps"
	"slices"
	"sync"

	registration "k8s.io/api/admissionregistration/v1"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/judge/engine"
	"github.com/guardbee/guardbee/internal/judge/review"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// The bundles of the guardrails that have no placement selector. No guardrail's name has a dot, so
// none can clash with these.
const (
	BuiltInBundle = "all.built-in"
	OwnBundle     = "all.own"
)

// CountSuffix ends the name of a webhook configuration that counts violations and refuses nothing.
const CountSuffix = ".count"

// Bundle is guardrails that are delivered together, to the same clusters. A fleet's own are never
// with built-in ones, so that one which a cluster refuses cannot hold those up.
type Bundle struct {
	// Name is BuiltInBundle, OwnBundle, the name of a built-in guardrail that has a selector, or
	// OwnBundle followed by the ID of a placement.
	Name string
	// Selector is nil if every cluster gets the bundle.
	Selector   *guardrail.Selector
	Guardrails []*config.Guardrail

	fleet *config.Fleet
	// groups is worked out once, since that writes every match condition.
	groups func() []group
}

// Bundles divides guardrails into bundles, in order of name. Whether a guardrail is switched on, and
// its mode, have no part in that, so all rings agree.
func Bundles(fleet *config.Fleet, guardrails []*config.Guardrail) []Bundle {
	byName := map[string]Bundle{}
	for _, g := range guardrails {
		name := bundleName(g)
		byName[name] = Bundle{name, g.Placement.Gate(), append(byName[name].Guardrails, g), fleet, nil}
	}
	var bundles []Bundle
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		bundle := byName[name]
		bundle.groups = sync.OnceValue(bundle.findGroups)
		bundles = append(bundles, bundle)
	}
	return bundles
}

func bundleName(g *config.Guardrail) string {
	switch {
	case g.BuiltIn && (g.Placement.Gate() != nil || ShipsWithSelector(g)):
		return g.Name
	case g.BuiltIn:
		return BuiltInBundle
	case g.Placement.ID() == "":
		return OwnBundle
	}
	return OwnBundle + "-" + g.Placement.ID()
}

// ShipsWithSelector reports whether a guardrail is built in with a placement selector, whatever
// placement a fleet gives it.
func ShipsWithSelector(g *config.Guardrail) bool {
	return g.BuiltIn && g.Definition().Placement.Gate() != nil
}

// Policies renders the bundle's policies, each followed by its binding. If a fleet's own warn or audit
// guardrails are among them, a webhook configuration that counts their violations comes last.
func (b Bundle) Policies(endpoint Endpoint) (objects []Object) {
	var counted []group
	for _, g := range b.grouped() {
		if !g.native {
			continue
		}
		objects = append(objects, g.policies(b.fleet)...)
		if admitting := g.only(func(member *engine.Program) bool { return member.Mode != guardrail.Deny && !member.Logic().OfTemplates }); !g.builtIn && len(admitting.members) > 0 {
			counted = append(counted, admitting)
		}
	}
	return append(objects, configurations(b.fleet, b.Name+CountSuffix, endpoint, counted, func(g group) []registration.ValidatingWebhook {
		return g.counter(b.fleet, endpoint)
	})...)
}

// Webhooks renders one configuration for the bundle's validating webhooks and one for its mutating ones.
func (b Bundle) Webhooks(endpoint Endpoint, enforcement config.Enforcement) []Object {
	objects := configurations(b.fleet, b.Name, endpoint, b.grouped(), func(g group) []registration.ValidatingWebhook {
		return g.webhooks(b.fleet, endpoint, enforcement)
	})
	for _, object := range objects {
		if configuration, validates := object.(*registration.ValidatingWebhookConfiguration); validates {
			configuration.Webhooks = b.withSpares(configuration.Webhooks, endpoint)
		}
	}
	return objects
}

// withSpares adds, with no rules, the webhooks that guardrails which will fail closed get in deny mode. They then
// have their CA bundles by the time that the mode changes.
func (b Bundle) withSpares(webhooks []registration.ValidatingWebhook, endpoint Endpoint) []registration.ValidatingWebhook {
	denying := Bundle{Name: b.Name, fleet: b.fleet}
	for _, g := range b.Guardrails {
		if !g.BuiltIn && g.Mode != guardrail.Deny && g.Webhook.FailurePolicy == registration.Fail {
			definition := g.Guardrail
			definition.Mode = guardrail.Deny
			denying.Guardrails = append(denying.Guardrails, &config.Guardrail{Program: engine.New(definition, b.fleet.Vocabulary)})
		}
	}
	for _, g := range slices.DeleteFunc(denying.findGroups(), group.mutates) {
		for _, w := range g.webhooks(b.fleet, endpoint, config.WebhookOnly) {
			if !slices.ContainsFunc(webhooks, func(other registration.ValidatingWebhook) bool { return other.Name == w.Name }) {
				w.ClientConfig, w.FailurePolicy = endpoint.ClientConfig(review.GroupPath), new(registration.Ignore)
				w.Rules, w.MatchConditions, w.NamespaceSelector, w.ObjectSelector = nil, nil, nil, nil
				webhooks = append(webhooks, w)
			}
		}
	}
	return webhooks
}

// grouped lets a zero Bundle render nothing.
func (b Bundle) grouped() []group {
	if b.groups == nil {
		return nil
	}
	return b.groups()
}
