package offline

import (
	"slices"
	"strings"

	"github.com/go-openapi/inflect"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/guardbee/guardbee/internal/judge/apischema"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// Scope says whether objects of a kind are in namespaces.
type Scope int

// The scopes.
const (
	UnknownScope Scope = iota
	Namespaced
	ClusterScoped
)

// operatorsKinds lists, for API groups that OpenShift has but whose CRDs github.com/openshift/api lacks, the
// kinds that have no namespace.
var operatorsKinds = map[string][]string{
	"autoscaling.openshift.io":        {"ClusterAutoscaler"},
	"cloudcredential.openshift.io":    {},
	"hypershift.openshift.io":         {},
	"logging.openshift.io":            {},
	"monitoring.coreos.com":           {},
	"snapshot.storage.k8s.io":         {"VolumeSnapshotClass", "VolumeSnapshotContent"},
	"work.open-cluster-management.io": {"AppliedManifestWork"},
}

// ScopeIn is the scope of a kind.
func ScopeIn(kinds *apischema.Catalog, kind schema.GroupKind) Scope {
	versions := kinds.Versions(kind)
	switch clusterScoped, listed := operatorsKinds[kind.Group]; {
	case len(versions) == 0 && !listed:
		return UnknownScope
	case len(versions) > 0 && !versions[0].Namespaced, len(versions) == 0 && slices.Contains(clusterScoped, kind.Kind):
		return ClusterScoped
	}
	return Namespaced
}

// ScopeOf is the scope of one of Kubernetes' or OpenShift's kinds.
func ScopeOf(kind schema.GroupKind) Scope { return ScopeIn(nil, kind) }

// ResourceIn finds a kind's resource. For a kind that the catalog lacks it takes, of the plurals that the kind
// could have, the one that some rule names.
func ResourceIn(kinds *apischema.Catalog, kind schema.GroupVersionKind, rules []guardrail.Rule) guardrail.Resource {
	resource := guardrail.Resource{Group: kind.Group, Version: kind.Version}
	if versions := kinds.Versions(kind.GroupKind()); len(versions) > 0 {
		resource.Resource = versions[0].Resource
		return resource
	}
	likely, unlikely := Plurals(kind.Kind)
	for _, resource.Resource = range slices.Concat(likely, unlikely) {
		if slices.ContainsFunc(rules, func(rule guardrail.Rule) bool {
			return slices.ContainsFunc(rule.Each(), func(r guardrail.Resource) bool { return r.Group == kind.Group && r.Resource == resource.Resource })
		}) {
			return resource
		}
	}
	resource.Resource = likely[0]
	return resource
}

// ResourceOf is ResourceIn, with no CRDs but OpenShift's.
func ResourceOf(kind schema.GroupVersionKind, rules []guardrail.Rule) guardrail.Resource {
	return ResourceIn(nil, kind, rules)
}

// Plurals guesses what a CRD calls a kind's resource.
func Plurals(kind string) (likely, unlikely []string) {
	usual, _ := meta.UnsafeGuessKindToResource(schema.GroupVersionKind{Kind: kind})
	singular := strings.ToLower(kind)
	return []string{usual.Resource, inflect.Pluralize(singular)}, []string{singular, singular + "s", singular + "es"}
}

// KindOf finds the kind of one of Kubernetes' or OpenShift's resources. It is empty for any other.
func KindOf(resource guardrail.Resource) schema.GroupVersionKind {
	if resource.Subresource == "" || resource.Subresource == "status" {
		for _, kind := range (*apischema.Catalog)(nil).InGroup(resource.Group) {
			if kind.Resource == resource.Resource && kind.Version == resource.Version {
				return schema.GroupVersionKind{Group: kind.Group, Version: kind.Version, Kind: kind.Kind}
			}
		}
	}
	return schema.GroupVersionKind{}
}
