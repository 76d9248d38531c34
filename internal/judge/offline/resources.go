package offline

import (
	"slices"
	"strings"
	"sync"

	"github.com/go-openapi/inflect"
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	policyv1 "k8s.io/api/policy/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"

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

// KindOf finds the kind of one of Kubernetes' common resources with no discovery. It is empty for any other.
func KindOf(resource guardrail.Resource) schema.GroupVersionKind {
	if resource.Subresource != "" && resource.Subresource != "status" {
		return schema.GroupVersionKind{}
	}
	return commonKinds()[schema.GroupVersionResource{Group: resource.Group, Version: resource.Version, Resource: resource.Resource}]
}

var commonKinds = sync.OnceValue(func() map[schema.GroupVersionResource]schema.GroupVersionKind {
	scheme := runtime.NewScheme()
	groups := runtime.NewSchemeBuilder(corev1.AddToScheme, appsv1.AddToScheme, batchv1.AddToScheme, networkingv1.AddToScheme, policyv1.AddToScheme, rbacv1.AddToScheme)
	utilruntime.Must(groups.AddToScheme(scheme))
	kinds := map[schema.GroupVersionResource]schema.GroupVersionKind{}
	for kind := range scheme.AllKnownTypes() {
		resource, _ := meta.UnsafeGuessKindToResource(kind)
		kinds[resource] = kind
	}
	return kinds
})
