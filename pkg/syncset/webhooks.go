package syncset

import (
	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/render/manifests"
)

// narrowings are the patches that make a bundle's webhook configurations those of an enforcement.
//
// The resources are always those of a cluster without policies. So one resource serves every cluster, and what
// narrows it behind policies, such as CEL that only a newer API server compiles, arrives in a patch.
func narrowings(bundle manifests.Bundle, endpoint manifests.Endpoint, enforcement config.Enforcement) (c content) {
	for _, configuration := range embed(bundle.Webhooks(endpoint, enforcement)...) {
		c.patches = append(c.patches, narrowing(configuration))
	}
	return c
}

// withoutConditions embeds webhook configurations without the match conditions, which are most of their size and
// which every patch replaces. Until one has, a webhook only makes more calls: the server repeats all matching.
// A webhook that fails closed keeps its own, or a first install would refuse every request until there is a server.
func withoutConditions(configurations []manifests.Object) []Resource {
	var resources []Resource
	for _, configuration := range configurations {
		body, _ := manifests.Fields(configuration) // API objects always convert.
		for _, webhook := range body["webhooks"].([]any) {
			if webhook := webhook.(fields); webhook["failurePolicy"] != "Fail" {
				delete(webhook, "matchConditions")
			}
		}
		resources = append(resources, Resource{Raw: compactJSON(body)})
	}
	return resources
}
