package check

import (
	"cmp"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/guardbee/guardbee/internal/judge/offline"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// kinds stands in for an API server's discovery. It takes each kind's plural and scope from the CRDs in
// the input, or else guesses, and notes the guesses that could change a verdict.
type kinds struct {
	rules   []guardrail.Rule
	plurals map[schema.GroupKind]string
	scopes  map[schema.GroupKind]offline.Scope
	notes   *notes
}

var definitionKind = schema.GroupKind{Group: "apiextensions.k8s.io", Kind: "CustomResourceDefinition"}

func newKinds(documents []*document, rules []guardrail.Rule, notes *notes) *kinds {
	k := &kinds{rules, map[schema.GroupKind]string{}, map[schema.GroupKind]offline.Scope{}, notes}
	for _, d := range documents {
		if d.manifest == nil || d.manifest.GroupVersionKind().GroupKind() != definitionKind {
			continue
		}
		spec := func(path ...string) string {
			text, _, _ := unstructured.NestedString(d.manifest.Object, append([]string{"spec"}, path...)...)
			return text
		}
		kind := schema.GroupKind{Group: spec("group"), Kind: spec("names", "kind")}
		k.plurals[kind] = spec("names", "plural")
		k.scopes[kind] = map[string]offline.Scope{"Cluster": offline.ClusterScoped, "Namespaced": offline.Namespaced}[spec("scope")]
	}
	return k
}

// place gives a manifest its namespace, and returns its resource.
func (k *kinds) place(manifest *unstructured.Unstructured, namespace string) guardrail.Resource {
	version := manifest.GroupVersionKind()
	kind := version.GroupKind()
	resource := guardrail.Resource{Group: kind.Group, Version: version.Version, Resource: k.plurals[kind]}
	covers := func(rule guardrail.Rule) bool { return rule.Covers(resource) }
	namesGroup := func(rule guardrail.Rule) bool { return slices.Contains(rule.APIGroups, kind.Group) }
	scope := cmp.Or(k.scopes[kind], offline.ScopeOf(kind))
	if resource.Resource == "" {
		resource = offline.ResourceOf(version, k.rules)
		k.plurals[kind] = resource.Resource
		if scope == offline.UnknownScope && !slices.ContainsFunc(k.rules, covers) && slices.ContainsFunc(k.rules, namesGroup) {
			k.notes.add("Assumed that the plural of %s is %s, which no guardrail names. If it is not, add its CRD to the input.", kind, resource.Resource)
		}
	}
	if scope == offline.UnknownScope && manifest.GetNamespace() == "" && slices.ContainsFunc(k.rules, covers) {
		k.notes.add("Assumed that %s is namespaced. If it is not, add its CRD to the input.", kind)
	}
	scope.Place(manifest, namespace)
	return resource
}
