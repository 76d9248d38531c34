package review

import (
	"encoding/json"

	admissionv1 "k8s.io/api/admission/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/guardbee/guardbee/internal/input"
)

// FromAdmission converts a typed request, for the commands that make their own.
func FromAdmission(request *admissionv1.AdmissionRequest) (*Request, error) {
	r := &Request{}
	return r, r.Set(request)
}

// Set is FromAdmission for a Request that is reused.
func (r *Request) Set(request *admissionv1.AdmissionRequest) error {
	body, err := Marshal(request)
	if err != nil {
		return err
	}
	return r.Parse(body)
}

// Marshal writes a request as the review that an API server would send.
func Marshal(request *admissionv1.AdmissionRequest) ([]byte, error) {
	// These fields hide the RawExtensions, whose own encoding goes over each object three times.
	type direct struct {
		*admissionv1.AdmissionRequest
		Object    any `json:"object"`
		OldObject any `json:"oldObject"`
		Options   any `json:"options"`
	}
	return input.JSON.Marshal(struct {
		metav1.TypeMeta
		Request direct `json:"request"`
	}{metav1.TypeMeta{APIVersion: APIVersion, Kind: Kind}, direct{request, contentOf(request.Object), contentOf(request.OldObject), contentOf(request.Options)}})
}

func contentOf(field runtime.RawExtension) any {
	if field.Raw != nil {
		return json.RawMessage(field.Raw)
	}
	if manifest, isManifest := field.Object.(*unstructured.Unstructured); isManifest {
		return manifest.Object
	}
	return field.Object
}
