package verify

import (
	"context"
	"errors"
	"fmt"
	"slices"

	registration "k8s.io/api/admissionregistration/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/version"

	"github.com/guardbee/guardbee/internal/kube"
	"github.com/guardbee/guardbee/internal/render/manifests"
)

// installed is what a cluster has.
type installed struct {
	policies map[string]*registration.ValidatingAdmissionPolicy
	bindings map[string]*registration.ValidatingAdmissionPolicyBinding
	// configurations has those of both kinds, and webhooks their entries.
	configurations []metav1.Object
	webhooks       []webhook
	// working lists guardbee's objects, without the inert stubs.
	working []workingObject

	openShift bool
	// release is OpenShift's MAJOR.MINOR, or empty if the cluster does not report it.
	release string
}

type workingObject struct {
	guardrail, name string
	form            Form
}

func (i *installed) has(guardrail string, forms ...Form) bool {
	return slices.ContainsFunc(i.working, func(o workingObject) bool { return o.guardrail == guardrail && slices.Contains(forms, o.form) })
}

func isInert(object metav1.Object) bool { return object.GetLabels()[manifests.InertLabel] == "true" }

func readInstalled(ctx context.Context, client *kube.Inspector) (*installed, error) {
	groups, err := client.Versions(ctx)
	if err != nil {
		return nil, err
	}
	i := newInstalled()
	i.openShift, i.release = groups[clusterVersions.Group] != nil, readRelease(ctx, client)
	return i, errors.Join(
		list[*registration.ValidatingWebhookConfiguration](ctx, client, i, "validatingwebhookconfigurations"),
		list[*registration.MutatingWebhookConfiguration](ctx, client, i, "mutatingwebhookconfigurations"),
		list[*registration.ValidatingAdmissionPolicy](ctx, client, i, "validatingadmissionpolicies"),
		list[*registration.ValidatingAdmissionPolicyBinding](ctx, client, i, "validatingadmissionpolicybindings"))
}

func newInstalled() *installed {
	return &installed{policies: map[string]*registration.ValidatingAdmissionPolicy{}, bindings: map[string]*registration.ValidatingAdmissionPolicyBinding{}}
}

func (i *installed) add(object metav1.Object) {
	form := Policy
	switch o := object.(type) {
	case *registration.ValidatingAdmissionPolicy:
		i.policies[o.Name] = o
	case *registration.ValidatingAdmissionPolicyBinding:
		i.bindings[o.Name] = o
	default:
		form, i.configurations, i.webhooks = Webhook, append(i.configurations, object), append(i.webhooks, webhooksOf(object)...)
	}
	for _, name := range manifests.GuardrailsOf(object) {
		if found := (workingObject{name, object.GetName(), form}); !isInert(object) && !slices.Contains(i.working, found) {
			i.working = append(i.working, found)
		}
	}
}

func list[Object metav1.Object](ctx context.Context, client *kube.Inspector, i *installed, resource string) error {
	_, err := kube.List(ctx, client.Client, kube.Path(registration.SchemeGroupVersion.WithResource(resource)), func(item *Object) error {
		i.add(*item)
		return nil
	})
	// Before Kubernetes 1.30 there are no policies.
	if err != nil && !apierrors.IsNotFound(err) {
		return fmt.Errorf("cannot list %s: %w", resource, err)
	}
	return nil
}

var clusterVersions = schema.GroupVersionResource{Group: "config.openshift.io", Version: "v1", Resource: "clusterversions"}

// readRelease reads the field from which Hive makes its version label.
func readRelease(ctx context.Context, client *kube.Inspector) string {
	var clusterVersion struct {
		Status struct{ Desired struct{ Version string } }
	}
	if err := client.Get(ctx, clusterVersions, "", "version", &clusterVersion); err != nil {
		return ""
	}
	release, err := version.ParseGeneric(clusterVersion.Status.Desired.Version)
	if err != nil {
		return ""
	}
	return fmt.Sprintf("%d.%d", release.Major(), release.Minor())
}
