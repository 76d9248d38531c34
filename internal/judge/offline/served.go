package offline

import (
	"cmp"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/guardbee/guardbee/internal/judge/apischema"
	"github.com/guardbee/guardbee/internal/judge/engine"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// AsReceived is the change as an API server gives it to a guardrail: with defaults, and in a version that its rules name.
func (c Change) AsReceived(g *engine.Program) (Change, error) {
	c.Object, c.OldObject = completed(g.Kinds, c.Object), completed(g.Kinds, c.OldObject)
	return c.In(VersionFor(g, g.Kinds, c.Operation(), c.Resource))
}

// completed is a copy of an example's object with an API server's defaults. A value of the wrong type stays, since
// an example need not be valid.
func completed(kinds *apischema.Catalog, object *unstructured.Unstructured) *unstructured.Unstructured {
	if object == nil {
		return nil
	}
	object = object.DeepCopy()
	if kind := kinds.Find(object.GroupVersionKind()); kind != nil {
		_ = kind.Complete(object.Object)
	} else {
		DropNulls(object.Object)
	}
	return object
}

// VersionFor is the version to which an API server converts a resource's objects, because a guardrail's rules name
// only that one. It is nil if the guardrail matches the resource as it is, or in no version.
func VersionFor(g *engine.Program, kinds *apischema.Catalog, operation guardrail.Operation, resource guardrail.Resource) *apischema.Kind {
	if resource.Subresource != "" || g.Match.Covers(operation, resource) {
		return nil
	}
	for _, kind := range kinds.Serving(resource.Group, resource.Resource) {
		if resource.Version = kind.Version; !kind.Optional && g.Match.Covers(operation, resource) {
			return kind
		}
	}
	return nil
}

// In gives a change of complete objects in another version. With none, it leaves the change as it is.
func (c Change) In(version *apischema.Kind) (Change, error) {
	if version == nil {
		return c, nil
	}
	c.Resource.Version, c.RequestedVersion = version.Version, c.Resource.Version
	var err, oldErr error
	c.Object, err = version.Convert(c.Object)
	c.OldObject, oldErr = version.Convert(c.OldObject)
	return c, cmp.Or(err, oldErr)
}
