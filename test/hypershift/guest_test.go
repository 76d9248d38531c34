package hypershift_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	registration "k8s.io/api/admissionregistration/v1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/guardbee/guardbee/test/rig/controlplane"
	"github.com/guardbee/guardbee/test/rig/imageapi"
	"github.com/guardbee/guardbee/test/rig/sandbox"
)

func TestFromTheTemplateToTheGuest(t *testing.T) {
	const namespace = "ocm-production-guest"
	ctx := t.Context()
	management := sandbox.StartCluster(t, controlplane.Options{CRDs: acmCRDs(t)})
	guest := sandbox.StartCluster(t, controlplane.Options{OpenShift: true})
	images := imageapi.Start(t, guest)

	// What HyperShift and service-ca provide.
	require.NoError(t, management.EnsureNamespaces(ctx, namespace))
	require.NoError(t, management.Client.Create(ctx, &corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: "service-network-admin-kubeconfig"}, Data: map[string][]byte{"kubeconfig": images.Kubeconfig}}))
	serviceCA := sandbox.Issue(t, management, &corev1.Service{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: "validation-webhook"}}, "webhook-cert")
	require.NoError(t, guest.ApplyYAML(ctx, []byte(`---
{apiVersion: imageregistry.operator.openshift.io/v1, kind: Config, metadata: {name: cluster}, spec: {replicas: 1, managementState: Removed}}
---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: job-controller, namespace: kube-system}}`)))

	folder := renderPackage(t, "--config", sandbox.Configuration(t, "guardrails:"+sandbox.AwkwardGuardrail))
	config := deliver(t, management, folder, serviceCA)
	install := func() instance {
		got, err := installation{namespace, config, hostedCluster(nil)}.render(t, folder)
		require.NoError(t, err)
		for _, object := range got.management {
			namespaced, err := management.Client.IsObjectNamespaced(object)
			require.NoError(t, err)
			require.True(t, namespaced, "a namespaced package cannot put a %s on the management cluster", object.GetKind())
		}
		require.NoError(t, management.Apply(ctx, got.management...))
		require.NoError(t, guest.Apply(ctx, got.guest...))
		return got
	}
	objects := install().management
	service := sandbox.One[corev1.Service](t, objects, "Service")
	assert.Equal(t, "webhook-cert", service.Annotations["service.beta.openshift.io/serving-cert-secret-name"])
	server := sandbox.RunPod(t, management, guest, sandbox.One[appsv1.Deployment](t, objects, "Deployment").Spec.Template, service)

	var warnings strings.Builder
	asCustomer := guest.As("customer", controlplane.AdminGroup)
	asCustomer.WarningHandler = rest.NewWarningWriter(&warnings, rest.WarningWriterOptions{})
	customer, err := client.New(asCustomer, client.Options{Scheme: controlplane.Scheme})
	require.NoError(t, err)
	customer = client.NewDryRunClient(customer)
	deleteAccount := func() error {
		return customer.Delete(ctx, &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Namespace: "kube-system", Name: "job-controller"}})
	}
	const internal = "image-registry.openshift-image-registry.svc:5000/openshift/"
	admitted := func(t assert.TestingT, image string) string {
		warnings.Reset()
		pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: "debug"}, Spec: corev1.PodSpec{Containers: []corev1.Container{{Name: "debug", Image: image}}}}
		assert.NoError(t, customer.Create(ctx, pod))
		return pod.Spec.Containers[0].Image
	}

	t.Run("a webhook refuses", func(t *testing.T) {
		sandbox.AssertRefused(t, deleteAccount, `admission webhook "serviceaccount-validation.managed.openshift.io" denied`)
		sandbox.AssertAwkwardArrived(t, guest, `admission webhook "all.own.managed.openshift.io" denied the request: awkward refuses`)
	})
	t.Run("a load balancer is tagged", func(t *testing.T) {
		sandbox.EventuallyAssert(t, func(t *assert.CollectT) {
			balancer := &corev1.Service{ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: "shop"},
				Spec: corev1.ServiceSpec{Type: corev1.ServiceTypeLoadBalancer, Ports: []corev1.ServicePort{{Port: 443}}}}
			assert.NoError(t, customer.Create(ctx, balancer))
			assert.Equal(t, "red-hat-managed=true", balancer.Annotations["service.beta.kubernetes.io/aws-load-balancer-additional-resource-tags"])
		})
	})
	t.Run("other pods cost no read", func(t *testing.T) {
		assert.Equal(t, imageapi.ExternalRegistry+"shop:v1", admitted(t, imageapi.ExternalRegistry+"shop:v1"))
		assert.Zero(t, images.Requests.Load())
	})
	t.Run("a debugging pod gets the external image, and reads are cached", func(t *testing.T) {
		sandbox.EventuallyAssert(t, func(t *assert.CollectT) {
			before := images.Requests.Load()
			assert.Equal(t, imageapi.ExternalRegistry+"tools:latest", admitted(t, internal+"tools:latest"))
			assert.Equal(t, before, images.Requests.Load())
		})
		assert.Positive(t, images.Requests.Load())
	})
	t.Run("with the image API slow or away the pod is admitted unchanged", func(t *testing.T) {
		for _, tag := range []string{"slow:latest", "away:latest"} {
			sandbox.EventuallyAssert(t, func(t *assert.CollectT) {
				assert.Equal(t, internal+tag, admitted(t, internal+tag))
				assert.Contains(t, warnings.String(), "podimagespec-mutation left this object unchanged")
			})
		}
	})
	t.Run("native policies hold with the server down, and guard the webhooks", func(t *testing.T) {
		config["guestVersion"] = "4.19.3"
		install()
		server.Kill()
		sandbox.AssertRefused(t, deleteAccount, "ValidatingAdmissionPolicy 'sre-serviceaccount-validation'")
		sandbox.AssertAwkwardArrived(t, guest, "ValidatingAdmissionPolicy 'sre-")
		sandbox.AssertRefused(t, func() error {
			return customer.Delete(ctx, &registration.MutatingWebhookConfiguration{ObjectMeta: metav1.ObjectMeta{Name: "sre-all.built-in"}})
		}, "ValidatingAdmissionPolicy 'sre-guardbee-protection'")
		install()
	})
}
