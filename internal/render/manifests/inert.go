package manifests

import (
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
)

// InertLabel marks a stub.
const InertLabel = "guardbee.managed.openshift.io/inert"

// Inert is a stub of an object: valid, of the same name, and doing nothing. Patching an object into
// its stub switches it off, and the stub can be patched back. It is the same in every ring.
// The object may be of another release, or another system's.
func Inert(object Object) Object {
	fields, _ := Fields(object) // API objects always convert.
	stub := &unstructured.Unstructured{Object: fields}
	for _, field := range []string{"webhooks", "rules", "subjects", "data"} {
		delete(fields, field)
	}
	type record = map[string]any
	nothing := record{"resourceRules": []any{record{"operations": []any{"CONNECT"}, "scope": "*",
		"apiGroups": []any{"inert.guardbee.invalid"}, "apiVersions": []any{"*"}, "resources": []any{"nothing"}}}}
	spec, _ := fields["spec"].(record)
	switch pod, runsPods := spec["template"].(record); {
	case stub.GetKind() == "ValidatingAdmissionPolicy":
		fields["spec"] = record{"failurePolicy": "Fail", "matchConstraints": nothing, "validations": []any{record{"expression": "true", "reason": "Forbidden"}}}
	case stub.GetKind() == "MutatingAdmissionPolicy":
		fields["spec"] = record{"failurePolicy": "Ignore", "reinvocationPolicy": "IfNeeded", "matchConstraints": nothing,
			"mutations": []any{record{"patchType": "JSONPatch", "jsonPatch": record{"expression": "[JSONPatch{op: 'test', path: '/kind', value: ''}]"}}}}
	case stub.GetKind() == "ValidatingAdmissionPolicyBinding":
		fields["spec"] = record{"policyName": spec["policyName"], "validationActions": []any{"Audit"}}
	case stub.GetKind() == "PrometheusRule":
		// Its alerts would fire where there is no server.
		fields["spec"] = record{"groups": []any{}}
	case stub.GetKind() == "ConfigurationPolicy":
		spec["object-templates"] = []any{}
	case runsPods:
		unstructured.RemoveNestedField(pod, "metadata", "annotations")
		pod["spec"] = record{"nodeSelector": record{InertLabel: "true"}, "containers": []any{record{"name": "webhooks", "image": "none"}}}
	}
	if annotations := stub.GetAnnotations(); len(annotations) > 0 {
		delete(annotations, GuardrailsAnnotation)
		stub.SetAnnotations(annotations)
	}
	stub.SetLabels(labels.Merge(stub.GetLabels(), labels.Set{InertLabel: "true"}))
	return stub
}
