package controlplane

import (
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// MutatingPolicyFlags have Kubernetes 1.34 serve mutating policies. It has them as v1beta1, with the fields that v1 has in 1.36.
var MutatingPolicyFlags = []string{"--feature-gates=MutatingAdmissionPolicy=true", "--runtime-config=admissionregistration.k8s.io/v1beta1=true"}

// AsBeta gives mutating policies and their bindings the version that MutatingPolicyFlags serve.
func AsBeta(objects []*unstructured.Unstructured) []*unstructured.Unstructured {
	for _, object := range objects {
		if strings.HasPrefix(object.GetKind(), "MutatingAdmissionPolicy") {
			object.SetAPIVersion("admissionregistration.k8s.io/v1beta1")
		}
	}
	return objects
}
