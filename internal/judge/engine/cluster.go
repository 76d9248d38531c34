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
}

// ErrAlreadySelected says that the API server has applied the namespaceSelector before calling.
var ErrAlreadySelected = errors.New("the API server has applied the namespace selector")
