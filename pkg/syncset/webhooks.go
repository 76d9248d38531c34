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
