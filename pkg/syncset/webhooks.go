package syncset

import (
	"slices"

	"github.com/guardbee/guardbee/internal/render/manifests"
)

// narrowings are the patches that give webhook configurations their match conditions and selectors.
//
// The resources are always those of a cluster without policies. So one resource serves every cluster, and what
// narrows it behind policies, such as CEL that only a newer API server compiles, arrives in a patch.
func narrowings(configurations []manifests.Object) (c content) {
	for _, configuration := range embed(configurations...) {
		c.patches = append(c.patches, narrowing(configuration)...)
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

// FailOpen is a webhook configuration that refuses nothing for want of a CA bundle, or of a server that knows its
// paths. A webhook that is called only for what it would refuse stays as it is.
func FailOpen(configuration Resource) (_ Resource, changed bool) {
	if !RefOf(configuration).IsWebhooks() {
		return configuration, false
	}
	body := decode(configuration).Object
	webhooks, _ := body["webhooks"].([]any)
	for _, entry := range webhooks {
		webhook, _ := entry.(fields)
		conditions, _ := webhook["matchConditions"].([]any)
		finds := slices.ContainsFunc(conditions, func(c any) bool { named, _ := c.(fields); return named["name"] == manifests.FindsCondition })
		if webhook != nil && webhook["failurePolicy"] != "Ignore" && !finds {
			webhook["failurePolicy"], changed = "Ignore", true
		}
	}
	return Resource{Raw: compactJSON(body)}, changed
}
