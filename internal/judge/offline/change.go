package offline

import (
	"cmp"
	"net/url"

	admissionv1 "k8s.io/api/admission/v1"
	authenticationv1 "k8s.io/api/authentication/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/guardbee/guardbee/internal/judge/review"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// Attributes are all of a request but its objects.
type Attributes struct {
	Caller          authenticationv1.UserInfo
	Operation       guardrail.Operation
	Resource        guardrail.Resource
	Kind            schema.GroupVersionKind
	Namespace, Name string
	// Query is that of the request's URL. It gives dryRun, fieldManager and fieldValidation.
	Query url.Values
}

var optionKinds = map[guardrail.Operation]string{guardrail.Create: "CreateOptions", guardrail.Update: "UpdateOptions", guardrail.Delete: "DeleteOptions"}

// Admission is the request that an API server would send, without its objects. Every command that
// makes a request makes it here.
func (a Attributes) Admission() *admissionv1.AdmissionRequest {
	kind := metav1.GroupVersionKind(a.Kind)
	resource := metav1.GroupVersionResource{Group: a.Resource.Group, Version: a.Resource.Version, Resource: a.Resource.Resource}
	request := &admissionv1.AdmissionRequest{
		UID:  "00000000-0000-4000-8000-000000000000",
		Kind: kind, Resource: resource, SubResource: a.Resource.Subresource,
		RequestKind: &kind, RequestResource: &resource, RequestSubResource: a.Resource.Subresource,
		Name: a.Name, Namespace: a.Namespace,
		Operation: admissionv1.Operation(a.Operation), UserInfo: a.Caller, DryRun: new(a.Query.Has("dryRun")),
	}
	if isNamespaces(a.Resource) {
		request.Namespace = request.Name
	}
	if kind := optionKinds[a.Operation]; kind != "" {
		// The three kinds of options name these fields alike.
		request.Options.Object = &metav1.CreateOptions{TypeMeta: metav1.TypeMeta{APIVersion: "meta.k8s.io/v1", Kind: kind},
			DryRun: a.Query["dryRun"], FieldManager: a.Query.Get("fieldManager"), FieldValidation: a.Query.Get("fieldValidation")}
	}
	return request
}

// Change is a create, an update or a delete, depending on which of its objects it has.
type Change struct {
	Caller            authenticationv1.UserInfo
	Resource          guardrail.Resource
	Object, OldObject *unstructured.Unstructured
	// Query may be nil. See Attributes.
	Query url.Values
	// RequestedVersion is the version that the caller used, if the objects have been converted from it.
	RequestedVersion string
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
	request := Attributes{c.Caller, c.Operation(), c.Resource, subject.GroupVersionKind(), subject.GetNamespace(), subject.GetName(), c.Query}.Admission()
	if c.RequestedVersion != "" {
		request.RequestKind.Version, request.RequestResource.Version = c.RequestedVersion, c.RequestedVersion
	}
	if c.Object != nil {
		request.Object.Object = c.Object
	}
	if c.OldObject != nil {
		request.OldObject.Object = c.OldObject
	}
	return request
}

// Request is the change in the form that the engine takes.
func (c Change) Request() (*review.Request, error) { return review.FromAdmission(c.Admission()) }
