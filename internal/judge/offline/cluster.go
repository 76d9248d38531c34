package offline

import (
	"context"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/guardbee/guardbee/internal/judge/engine"
)

// Cluster is an engine.Cluster that knows only what it is told.
type Cluster struct {
	// Objects are what mutations can read.
	Objects []*unstructured.Unstructured
	// Roles are the ClusterRoles that the caller is bound to.
	Roles []string
	// Namespaces has labels by name. A namespaceSelector is taken to select any other namespace.
	Namespaces map[string]labels.Set
}

// Get implements guardrail.Reader.
func (c *Cluster) Get(_ context.Context, resource schema.GroupVersionResource, namespace, name string, into any) error {
	i := slices.IndexFunc(c.Objects, func(o *unstructured.Unstructured) bool {
		kind := o.GroupVersionKind()
		return o.GetName() == name && o.GetNamespace() == namespace && kind.Group == resource.Group && ResourceOf(kind, nil).Resource == resource.Resource
	})
	if i < 0 {
		return apierrors.NewNotFound(resource.GroupResource(), name)
	}
	return runtime.DefaultUnstructuredConverter.FromUnstructured(c.Objects[i].Object, into)
}

// ClusterRoles implements engine.Cluster.
func (c *Cluster) ClusterRoles(string, []string, string) ([]string, error) { return c.Roles, nil }

// NamespaceLabels implements engine.Cluster.
func (c *Cluster) NamespaceLabels(_ context.Context, name string) (labels.Set, error) {
	set, known := c.Namespaces[name]
	if !known {
		return nil, engine.ErrAlreadySelected
	}
	return labels.Merge(set, labels.Set{"kubernetes.io/metadata.name": name}), nil
}
