package drift

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"

	registration "k8s.io/api/admissionregistration/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	utiljson "k8s.io/apimachinery/pkg/util/json"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/kube"
)

// labelledKinds are those whose objects carry a label of guardbee's, in the order in which to delete them: whatever
// gives an object its effect goes before it. Of each kind, the first version that a cluster serves is read.
var labelledKinds = []struct {
	group, kind, label string
	versions           []string
}{
	{rbacv1.GroupName, "ClusterRoleBinding", config.ExceptionKey, []string{"v1"}},
	{rbacv1.GroupName, "ClusterRole", config.ExceptionKey, []string{"v1"}},
	{registration.GroupName, "ValidatingWebhookConfiguration", config.GuardrailLabel, []string{"v1"}},
	{registration.GroupName, "MutatingWebhookConfiguration", config.GuardrailLabel, []string{"v1"}},
	{registration.GroupName, "ValidatingAdmissionPolicyBinding", config.GuardrailLabel, []string{"v1"}},
	{registration.GroupName, "ValidatingAdmissionPolicy", config.GuardrailLabel, []string{"v1"}},
	{registration.GroupName, "MutatingAdmissionPolicyBinding", config.GuardrailLabel, []string{"v1", "v1beta1"}},
	{registration.GroupName, "MutatingAdmissionPolicy", config.GuardrailLabel, []string{"v1", "v1beta1"}},
}

func resourceOf(kind schema.GroupVersionKind) schema.GroupVersionResource {
	resource, _ := meta.UnsafeGuessKindToResource(kind) // The guess is right for every kind that guardbee renders.
	return resource
}

func listLabelled(ctx context.Context, client *kube.Client) (objects []*unstructured.Unstructured, _ error) {
	for _, k := range labelledKinds {
		for _, version := range k.versions {
			kind := schema.GroupVersionKind{Group: k.group, Version: version, Kind: k.kind}
			result := client.Request(http.MethodGet, resourceOf(kind), "", "").Param("labelSelector", k.label).Do(ctx)
			text, _ := result.Raw()
			var list struct {
				Items []map[string]any `json:"items"`
			}
			err := result.Error()
			if apierrors.IsNotFound(err) {
				continue
			}
			if err == nil {
				err = utiljson.Unmarshal(text, &list)
			}
			if err != nil {
				return nil, fmt.Errorf("cannot list %s: %w", resourceOf(kind).Resource, err)
			}
			for _, fields := range list.Items {
				object := &unstructured.Unstructured{Object: fields}
				object.SetGroupVersionKind(kind)
				objects = append(objects, object)
			}
			break
		}
	}
	return objects, nil
}

// send makes a request about an object. It is the body of all but a GET.
func send(ctx context.Context, client *kube.Client, method string, object *unstructured.Unstructured) (*unstructured.Unstructured, error) {
	name, body := object.GetName(), any(object)
	switch method {
	case http.MethodPost:
		name = ""
	case http.MethodDelete:
		body = metav1.NewRVDeletionPrecondition(object.GetResourceVersion())
	}
	request := client.Request(method, resourceOf(object.GroupVersionKind()), object.GetNamespace(), name)
	if method != http.MethodGet {
		text, err := json.Marshal(body)
		if err != nil {
			return nil, err
		}
		request.Param("fieldManager", "guardbee").SetHeader("Content-Type", "application/json").Body(text)
	}
	return kube.Receive[*unstructured.Unstructured](ctx, request)
}

func serves(ctx context.Context, client *kube.Client, kind schema.GroupVersionKind) (bool, error) {
	resources, err := client.Resources(ctx, kind.GroupVersion())
	if apierrors.IsNotFound(err) {
		return false, nil
	}
	return slices.ContainsFunc(resources, func(r metav1.APIResource) bool { return r.Kind == kind.Kind }), err
}

// Undo makes the object what the hub says. It fails with a conflict if the object has changed since it was read.
func (c Change) Undo(ctx context.Context, writer *kube.Client) (err error) {
	switch c.Kind {
	case Missing:
		if !c.comesBack {
			_, err = send(ctx, writer, http.MethodPost, c.subject)
		}
	case Orphaned:
		if _, err = send(ctx, writer, http.MethodDelete, c.subject); apierrors.IsNotFound(err) {
			err = nil
		}
	case Altered:
		// A role binding's roleRef cannot be updated. Nothing else is ever recreated, since that would leave a gap.
		if _, err = send(ctx, writer, http.MethodPut, c.subject); apierrors.IsInvalid(err) && c.subject.Object["roleRef"] != nil {
			err = recreate(ctx, writer, c.subject.DeepCopy())
		}
	}
	if err != nil {
		return fmt.Errorf("%s, and cannot be repaired: %w", c, err)
	}
	return nil
}

func recreate(ctx context.Context, writer *kube.Client, object *unstructured.Unstructured) error {
	if _, err := send(ctx, writer, http.MethodDelete, object); err != nil {
		return err
	}
	object.SetResourceVersion("")
	_, err := send(ctx, writer, http.MethodPost, object)
	return err
}
