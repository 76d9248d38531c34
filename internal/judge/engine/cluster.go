package engine

import (
	"context"
	"errors"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/guardbee/guardbee/pkg/guardrail"
)

// Cluster is what a guardrail may need to know beyond the request. Strings that are passed to it
// point into the request's body, and must be cloned to be kept.
type Cluster interface {
	guardrail.Reader
	// ClusterRoles lists the ClusterRoles that a caller is bound to, cluster-wide or in the namespace.
	ClusterRoles(user string, groups []string, namespace string) ([]string, error)
	// NamespaceLabels gives a namespace's labels, or ErrAlreadySelected.
	NamespaceLabels(ctx context.Context, name string) (labels.Set, error)
	// Read gives one of a source's objects, or none if it does not exist. With no name it lists them, in a namespace or in all.
	Read(ctx context.Context, source guardrail.Source, namespace, name string) ([]Found, error)
}

// Found is an object that was read. Its JSON has only the fields that the source keeps.
type Found struct{ Namespace, Name, JSON string }

// ErrAlreadySelected says that the API server has applied the namespaceSelector before calling.
var ErrAlreadySelected = errors.New("the API server has applied the namespace selector")
