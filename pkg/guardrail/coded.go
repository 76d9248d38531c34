package guardrail

import (
	"context"

	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// Coded is a mutation written in Go, because it gets an object from the cluster for each container.
type Coded struct {
	// Condition picks the objects that may need a patch. It is also a matchCondition, so it must
	// never fail, and must compile on Kubernetes 1.28.
	Condition CEL
	// Patch returns the changes to make. If it fails, the object is admitted as it is, with a warning.
	Patch func(ctx context.Context, object Object, cluster Reader) ([]Change, error)
	// Reads is the access that Patch needs.
	Reads []rbacv1.PolicyRule
}

// Object is a submitted object, decoded only where it is read.
type Object interface {
	// Items are the entries of the list of objects at path.
	Items(path ...string) []Object
	// Decode fills into from the field at path, and leaves it alone if there is no such field.
	Decode(into any, path ...string) error
}

// Reader gets objects from the cluster that a request is for.
type Reader interface {
	Get(ctx context.Context, resource schema.GroupVersionResource, namespace, name string, into any) error
}
