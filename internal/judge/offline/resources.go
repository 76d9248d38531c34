package offline

import (
	"slices"
	"strings"

	"github.com/go-openapi/inflect"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/guardbee/guardbee/pkg/guardrail"
)

// ResourceOf finds a kind's resource with no discovery: of the plurals that the kind could have, the
// one that some rule names.
func ResourceOf(kind schema.GroupVersionKind, rules []guardrail.Rule) guardrail.Resource {
	usual, _ := meta.UnsafeGuessKindToResource(kind)
	singular := strings.ToLower(kind.Kind)
	resource := guardrail.Resource{Group: kind.Group, Version: kind.Version}
	for _, resource.Resource = range []string{usual.Resource, inflect.Pluralize(singular), singular, singular + "s", singular + "es"} {
		if slices.ContainsFunc(rules, func(rule guardrail.Rule) bool {
			return slices.ContainsFunc(rule.Each(), func(r guardrail.Resource) bool { return r.Group == kind.Group && r.Resource == resource.Resource })
		}) {
			return resource
		}
	}
	resource.Resource = usual.Resource
	return resource
}
