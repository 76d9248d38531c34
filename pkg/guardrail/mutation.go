package guardrail

import (
	"context"

	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// Kind is what a guardrail does with a request.
type Kind int

// The kinds.
const (
	// Validating guardrails admit or refuse.
	Validating Kind = iota
	// Mutating guardrails patch the object.
	Mutating
)

// Mutation is a guardrail written in Go, because it patches objects or reads the cluster.
type Mutation struct {
	// Condition picks the objects that may need a patch. It is also a matchCondition, so it must
	// never fail, and must compile on Kubernetes 1.28.
	Condition CEL
	// Patch returns the changes to make. If it fails, the object is admitted as it is, with a warning.
	Patch func(ctx context.Context, object Object, cluster Reader) ([]PatchOperation, error)
	// Reads is the access that Patch needs.
	Reads []rbacv1.PolicyRule
}

// Object is a submitted object, decoded only where it is read.
type Object interface {
	// Has reports whether there is a field at path that is not null.
	Has(path ...string) bool
	// Items are the entries of the list of objects at path.
	Items(path ...string) []Object
	// Decode fills into from the field at path, and leaves it alone if there is no such field.
	Decode(into any, path ...string) error
}

// Reader gets objects from the cluster that a request is for.
type Reader interface {
	Get(ctx context.Context, resource schema.GroupVersionResource, namespace, name string, into any) error
}

// PatchOperation is one step of a JSON patch.
type PatchOperation struct {
	Op    string `json:"op"`
	Path  string `json:"path"`
	Value any    `json:"value"`
}
