package manifests

import (
	registration "k8s.io/api/admissionregistration/v1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/guardbee/guardbee/pkg/guardrail"
)

// InertLabel marks a stub.
const InertLabel = "guardbee.managed.openshift.io/inert"

// Inert is a stub of an object: valid, of the same name, and doing nothing. Patching an object into
// its stub switches it off, and the stub can be patched back. It is the same in every ring.
func Inert(object Object) Object {
	stub := object.DeepCopyObject().(Object)
	switch o := stub.(type) {
	case *registration.ValidatingWebhookConfiguration:
		o.Webhooks = nil
	case *registration.MutatingWebhookConfiguration:
		o.Webhooks = nil
	case *registration.ValidatingAdmissionPolicy:
		nothing := apiRules(guardrail.On(guardrail.Connect), guardrail.Resources("inert.guardbee.invalid", "nothing"))[0]
		o.Spec = registration.ValidatingAdmissionPolicySpec{
			FailurePolicy:    o.Spec.FailurePolicy,
			MatchConstraints: &registration.MatchResources{ResourceRules: []registration.NamedRuleWithOperations{{RuleWithOperations: nothing}}},
			Validations:      []registration.Validation{{Expression: "true", Reason: new(metav1.StatusReasonForbidden)}},
		}
	case *registration.ValidatingAdmissionPolicyBinding:
		o.Spec.ValidationActions = []registration.ValidationAction{registration.Audit}
	case *rbacv1.ClusterRole:
		o.Rules = nil
	case *rbacv1.ClusterRoleBinding:
		o.Subjects = nil
	case *corev1.ConfigMap:
		o.Data = nil
	case *appsv1.DaemonSet:
		o.Spec.Template.Annotations = nil
		o.Spec.Template.Spec = corev1.PodSpec{
			NodeSelector: map[string]string{InertLabel: "true"},
			Containers:   []corev1.Container{{Name: o.Spec.Template.Spec.Containers[0].Name, Image: "none"}},
		}
	case *unstructured.Unstructured:
		// Its alerts would fire where there is no server. The other kinds are harmless without those above.
		if o.GetKind() == "PrometheusRule" {
			o.Object["spec"] = map[string]any{"groups": []any{}}
		}
	}
	stub.SetLabels(labels.Merge(stub.GetLabels(), labels.Set{InertLabel: "true"}))
	return stub
}

// InertAll is Inert for each object.
func InertAll(objects []Object) []Object {
	var stubs []Object
	for _, object := range objects {
		stubs = append(stubs, Inert(object))
	}
	return stubs
}
