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

// webhookConfiguration also holds mutating configurations, which have every field that is compared.
type webhookConfiguration = registration.ValidatingWebhookConfiguration

// installed is what a cluster has, by name.
type installed struct {
	validating, mutating map[string]*webhookConfiguration
	policies             map[string]*registration.ValidatingAdmissionPolicy
	bindings             map[string]*registration.ValidatingAdmissionPolicyBinding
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
	i := &installed{openShift: groups[clusterVersions.Group] != nil, release: readRelease(ctx, client)}
	return i, errors.Join(
		list(ctx, client, i, Webhook, "validatingwebhookconfigurations", &i.validating),
		list(ctx, client, i, Webhook, "mutatingwebhookconfigurations", &i.mutating),
		list(ctx, client, i, Policy, "validatingadmissionpolicies", &i.policies),
		list(ctx, client, i, Policy, "validatingadmissionpolicybindings", &i.bindings))
}

func list[Object metav1.Object](ctx context.Context, client *kube.Inspector, i *installed, form Form, resource string, byName *map[string]Object) error {
	*byName = map[string]Object{}
	_, err := kube.List(ctx, client.Client, kube.Path(registration.SchemeGroupVersion.WithResource(resource)), func(item *Object) error {
		object := *item
		(*byName)[object.GetName()] = object
		for _, name := range manifests.GuardrailsOf(object) {
			if found := (workingObject{name, object.GetName(), form}); !isInert(object) && !slices.Contains(i.working, found) {
				i.working = append(i.working, found)
			}
		}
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
