package offline

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/guardbee/guardbee/internal/judge/engine"
	"github.com/guardbee/guardbee/internal/kube"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// Cluster is an engine.Cluster that knows only what it is told. The zero value is an empty cluster.
type Cluster struct {
	// Objects are those that Add has stored.
	Objects []*unstructured.Unstructured
	// Roles are ClusterRoles that every caller has, on top of those that stored bindings give.
	Roles []string
	// Namespaces has labels by name. A namespaceSelector is assumed to select any other namespace.
	Namespaces map[string]labels.Set
	// Note, if set, is told of each assumption that a verdict rests on.
	Note func(format string, args ...any)
	// Missing, if set, is the error for an object that is not stored.
	Missing error
	// Complete is true if an object that a guardrail reads, and that is not stored, does not exist.
	Complete bool

	// sets has what each source gives, once it has been read. Copies of the cluster share it.
	sets     *sync.Map
	stored   map[Identity]*unstructured.Unstructured
	grants   *kube.Grants
	bindings int
}

// Identity is what makes two manifests the same object.
type Identity struct {
	resource        schema.GroupResource
	namespace, name string
}

// Identify returns the Identity of one of a resource's objects.
func Identify(resource guardrail.Resource, object *unstructured.Unstructured) Identity {
	return Identity{schema.GroupResource{Group: resource.Group, Resource: resource.Resource}, object.GetNamespace(), object.GetName()}
}

// Add stores an object, in place of any earlier version. A Namespace supplies its labels, and a binding its role.
func (c *Cluster) Add(resource guardrail.Resource, object *unstructured.Unstructured) error {
	c.sets = new(sync.Map)
	if c.stored == nil {
		c.stored, c.grants, c.Namespaces = map[Identity]*unstructured.Unstructured{}, &kube.Grants{}, map[string]labels.Set{}
	}
	c.Objects, c.stored[Identify(resource, object)] = append(c.Objects, object), object
	switch {
	case isNamespaces(resource):
		c.Namespaces[object.GetName()] = object.GetLabels()
	case resource.Group == rbacv1.GroupName && slices.Contains(kube.BindingResources[:], resource.Resource):
		var binding kube.Binding
		if err := runtime.DefaultUnstructuredConverter.FromUnstructured(object.Object, &binding); err != nil {
			return fmt.Errorf("cannot read the binding's roleRef and subjects: %w", err)
		}
		c.grants.Put(&binding)
		c.bindings++
	}
	return nil
}

func isNamespaces(resource guardrail.Resource) bool {
	return resource.Group == "" && resource.Resource == kube.Namespaces.Resource
}

// Get implements guardrail.Reader.
func (c *Cluster) Get(_ context.Context, resource schema.GroupVersionResource, namespace, name string, into any) error {
	object, found := c.stored[Identity{resource.GroupResource(), namespace, name}]
	if !found {
		return cmp.Or[error](c.Missing, apierrors.NewNotFound(resource.GroupResource(), name))
	}
	return runtime.DefaultUnstructuredConverter.FromUnstructured(object.Object, into)
}

// ClusterRoles implements engine.Cluster.
func (c *Cluster) ClusterRoles(user string, groups []string, namespace string) ([]string, error) {
	if c.Note != nil {
		c.Note("Assumed, for role exemptions, that the cluster has no bindings but the %d in the input.", c.bindings)
	}
	if c.bindings == 0 {
		return c.Roles, nil
	}
	return append(c.grants.Roles(user, groups, namespace), c.Roles...), nil
}

// NamespaceLabels implements engine.Cluster.
func (c *Cluster) NamespaceLabels(_ context.Context, name string) (labels.Set, error) {
	if set, known := c.Namespaces[name]; known {
		return labels.Merge(set, labels.Set{corev1.LabelMetadataName: name}), nil
	}
	if c.Note != nil {
		c.Note("Assumed that every namespaceSelector selects the namespace %s. To apply its labels, add the Namespace to the input.", name)
	}
	return nil, engine.ErrAlreadySelected
}
