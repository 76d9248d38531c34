package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/guardbee/guardbee/internal/judge/engine"
	"github.com/guardbee/guardbee/internal/judge/offline"
	"github.com/guardbee/guardbee/internal/serve/cluster"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// identity is what makes two manifests the same object.
type identity struct {
	resource        schema.GroupResource
	namespace, name string
}

// inputCluster is an engine.Cluster made of the input. It notes whatever it has to assume.
type inputCluster struct {
	rules     []guardrail.Rule
	resources map[schema.GroupKind]string
	scopes    map[schema.GroupKind]offline.Scope
	objects   map[identity]*unstructured.Unstructured
	grants    *cluster.Grants
	bindings  int
	notes     *notes
}

// newInputCluster also gives each manifest its namespace. Of two versions of an object, the later counts.
func newInputCluster(documents []document, rules []guardrail.Rule, namespace string, notes *notes) (*inputCluster, error) {
	c := &inputCluster{rules: rules, resources: map[schema.GroupKind]string{}, scopes: map[schema.GroupKind]offline.Scope{},
		objects: make(map[identity]*unstructured.Unstructured, len(documents)), grants: cluster.NewGrants(), notes: notes}
	for _, d := range documents {
		if d.manifest != nil && d.manifest.GetKind() == definitionKind.Kind && d.manifest.GroupVersionKind().Group == definitionKind.Group {
			c.define(d.manifest)
		}
	}
	for _, d := range documents {
		if d.manifest == nil {
			continue
		}
		kind := d.manifest.GroupVersionKind().GroupKind()
		scope := cmp.Or(c.scopes[kind], offline.ScopeOf(kind))
		if scope == offline.UnknownScope && d.manifest.GetNamespace() == "" && covered(rules, c.resourceOf(d.manifest)) {
			notes.add("Assumed that %s is namespaced. If it is not, add its CRD to the input.", kind)
		}
		scope.Place(d.manifest, namespace)
		c.objects[c.identify(d.manifest)] = d.manifest
		if kind.Group == rbacv1.GroupName && (kind.Kind == "RoleBinding" || kind.Kind == "ClusterRoleBinding") {
			if err := c.grants.Put(d.manifest); err != nil {
				return nil, fmt.Errorf("%s: cannot read the binding's roleRef and subjects: %w", d.place, err)
			}
			c.bindings++
		}
	}
	return c, nil
}

var definitionKind = schema.GroupKind{Group: "apiextensions.k8s.io", Kind: "CustomResourceDefinition"}

func (c *inputCluster) define(definition *unstructured.Unstructured) {
	spec := func(path ...string) string {
		text, _, _ := unstructured.NestedString(definition.Object, append([]string{"spec"}, path...)...)
		return text
	}
	kind := schema.GroupKind{Group: spec("group"), Kind: spec("names", "kind")}
	c.resources[kind] = spec("names", "plural")
	c.scopes[kind] = map[string]offline.Scope{"Cluster": offline.ClusterScoped, "Namespaced": offline.Namespaced}[spec("scope")]
}

func (c *inputCluster) resourceOf(object *unstructured.Unstructured) guardrail.Resource {
	kind := object.GroupVersionKind()
	if c.resources[kind.GroupKind()] == "" {
		resource := offline.ResourceOf(kind, c.rules)
		c.resources[kind.GroupKind()] = resource.Resource
		if offline.ScopeOf(kind.GroupKind()) == offline.UnknownScope && !covered(c.rules, resource) && namesGroup(c.rules, kind.Group) {
			c.notes.add("Assumed that the plural of %s is %s, which no guardrail names. If it is not, add its CRD to the input.", kind.GroupKind(), resource.Resource)
		}
	}
	return guardrail.Resource{Group: kind.Group, Version: kind.Version, Resource: c.resources[kind.GroupKind()]}
}

func (c *inputCluster) identify(object *unstructured.Unstructured) identity {
	resource := c.resourceOf(object)
	return identity{schema.GroupResource{Group: resource.Group, Resource: resource.Resource}, object.GetNamespace(), object.GetName()}
}

func covered(rules []guardrail.Rule, resource guardrail.Resource) bool {
	return slices.ContainsFunc(rules, func(rule guardrail.Rule) bool { return rule.Covers(resource) })
}

func namesGroup(rules []guardrail.Rule, group string) bool {
	return slices.ContainsFunc(rules, func(rule guardrail.Rule) bool { return slices.Contains(rule.APIGroups, group) })
}

func (c *inputCluster) Get(_ context.Context, resource schema.GroupVersionResource, namespace, name string, into any) error {
	object, found := c.objects[identity{resource.GroupResource(), namespace, name}]
	if !found {
		return errors.New("it is not in the input; give it with --old")
	}
	return runtime.DefaultUnstructuredConverter.FromUnstructured(object.Object, into)
}

func (c *inputCluster) ClusterRoles(user string, groups []string, namespace string) ([]string, error) {
	c.notes.add("Assumed, for role exemptions, that the cluster has no bindings but the %d in the input.", c.bindings)
	return c.grants.Roles(user, groups, namespace), nil
}

func (c *inputCluster) NamespaceLabels(_ context.Context, name string) (labels.Set, error) {
	if namespace, found := c.objects[identity{resource: schema.GroupResource{Resource: "namespaces"}, name: name}]; found {
		return namespace.GetLabels(), nil
	}
	c.notes.add("Assumed that every namespaceSelector selects the namespace %s. To apply its labels, add the Namespace to the input.", name)
	return nil, engine.ErrAlreadySelected
}
