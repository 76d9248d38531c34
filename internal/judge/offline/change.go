package offline

import (
	"cmp"

	admissionv1 "k8s.io/api/admission/v1"
	authenticationv1 "k8s.io/api/authentication/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/guardbee/guardbee/internal/judge/review"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// Change is a create, an update or a delete, by which of its objects it has.
type Change struct {
	Caller            authenticationv1.UserInfo
	Resource          guardrail.Resource
	Object, OldObject *unstructured.Unstructured
}

// Operation is what the change does.
func (c Change) Operation() guardrail.Operation {
	switch {
	case c.OldObject == nil:
		return guardrail.Create
	case c.Object == nil:
		return guardrail.Delete
	}
	return guardrail.Update
}

// Subject is the submitted object, or else the stored one.
func (c Change) Subject() *unstructured.Unstructured { return cmp.Or(c.Object, c.OldObject) }

// Admission is the request that an API server would send for the change.
func (c Change) Admission() *admissionv1.AdmissionRequest {
	subject := c.Subject()
	kind := metav1.GroupVersionKind(subject.GroupVersionKind())
	resource := metav1.GroupVersionResource{Group: c.Resource.Group, Version: c.Resource.Version, Resource: c.Resource.Resource}
	request := &admissionv1.AdmissionRequest{
		UID:  "00000000-0000-4000-8000-000000000000",
		Kind: kind, Resource: resource, SubResource: c.Resource.Subresource,
		RequestKind: &kind, RequestResource: &resource, RequestSubResource: c.Resource.Subresource,
		Name: subject.GetName(), Namespace: subject.GetNamespace(),
		Operation: admissionv1.Operation(c.Operation()), UserInfo: c.Caller, DryRun: new(false),
	}
	if resource.Group == "" && resource.Resource == "namespaces" {
		request.Namespace = request.Name
	}
	if c.Object != nil {
		request.Object.Object = c.Object
	}
	if c.OldObject != nil {
		request.OldObject.Object = c.OldObject
	}
	return request
}

// Request is the change as the engine takes it.
func (c Change) Request() (*review.Request, error) { return review.FromAdmission(c.Admission()) }
