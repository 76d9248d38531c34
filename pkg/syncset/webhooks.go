package syncset

import (
	"encoding/json"
	"maps"
	"slices"

	registration "k8s.io/api/admissionregistration/v1"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/render/manifests"
)

// configuration also holds a validating configuration, which has no field that a mutating one lacks.
type configuration = registration.MutatingWebhookConfiguration

type webhook = registration.MutatingWebhook

// webhooksOf gives a bundle's webhook configurations under an enforcement, and the patches that complete them.
//
// The resources have only the match conditions that every cluster gets. So one resource can serve clusters
// with and without policies, and CEL that only a newer API server compiles arrives in a patch.
func webhooksOf(bundle manifests.Bundle, endpoint manifests.Endpoint, enforcement config.Enforcement) (c content) {
	plain := configurations(bundle.Webhooks(endpoint, config.WebhookOnly))
	behindPolicies := configurations(bundle.Webhooks(endpoint, config.WebhookAndNative))
	wanted := configurations(bundle.Webhooks(endpoint, enforcement))
	for _, kind := range slices.Sorted(maps.Keys(plain)) {
		complete := withIdleWebhooks(wanted[kind], plain[kind])
		c.patches = append(c.patches, narrowing(embed(complete)[0]))
		for i := range complete.Webhooks {
			w := &complete.Webhooks[i]
			w.MatchConditions = slices.DeleteFunc(slices.Clone(w.MatchConditions), func(condition registration.MatchCondition) bool {
				return !slices.Contains(named(plain[kind], w.Name).MatchConditions, condition) ||
					!slices.Contains(named(behindPolicies[kind], w.Name).MatchConditions, condition)
			})
		}
		c.resources = append(c.resources, embed(complete)...)
	}
	return c
}

// withIdleWebhooks adds, with no rules, the webhooks that a cluster without policies would have. They
// match nothing but keep their CA bundles, so they work as soon as they get their rules back.
func withIdleWebhooks(wanted, plain *configuration) *configuration {
	if wanted == nil {
		wanted = plain.DeepCopy()
		wanted.Webhooks, wanted.Annotations[manifests.GuardrailsAnnotation] = nil, ""
	}
	for _, w := range plain.Webhooks {
		if named(wanted, w.Name).Name == "" {
			w.Rules = nil
			wanted.Webhooks = append(wanted.Webhooks, w)
		}
	}
	return wanted
}

// named is an empty webhook if the configuration has none of that name.
func named(c *configuration, name string) webhook {
	if c != nil {
		if i := slices.IndexFunc(c.Webhooks, func(w webhook) bool { return w.Name == name }); i >= 0 {
			return c.Webhooks[i]
		}
	}
	return webhook{}
}

func configurations(objects []manifests.Object) map[string]*configuration {
	byKind := map[string]*configuration{}
	for _, object := range objects {
		c := &configuration{}
		_ = json.Unmarshal(compactJSON(object), c) // It has just been encoded.
		byKind[c.Kind] = c
	}
	return byKind
}
