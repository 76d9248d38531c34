package controlplane_test

import (
	"context"
	"crypto/tls"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	admissionv1 "k8s.io/api/admission/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/guardbee/guardbee/test/rig/controlplane"
)

const (
	viaService = "service: {namespace: openshift-validation-webhook, name: validation-webhook, path: /probe}"
	viaURL     = "url: 'https://validation-webhook.hosted.svc.cluster.local/probe'"
)

func TestRoute(t *testing.T) { testRoute(t, cluster) }

func testRoute(t *testing.T, cluster *controlplane.Cluster) {
	certificate, err := controlplane.NewCertificate(t.TempDir(), controlplane.ServiceHosts("hosted")...)
	require.NoError(t, err)
	require.NoError(t, cluster.CreateWebhookService(t.Context()))

	for name, test := range map[string]struct{ kind, clientConfig string }{
		"service":  {"Validating", viaService},
		"url":      {"Validating", viaURL},
		"mutating": {"Mutating", viaService},
	} {
		t.Run(name, func(t *testing.T) {
			configuration := webhookConfiguration(t, test.kind, name, test.clientConfig)
			apply(t, cluster, configuration)
			require.NoError(t, cluster.InjectCA(t.Context(), certificate.CA))
			for _, server := range []string{"first", "second"} {
				require.NoError(t, cluster.Route(refuser(t, server, certificate).Listener.Addr().String()))
				requireRefusal(t, cluster, name, server+" refuses /probe")
				require.NoError(t, cluster.Apply(t.Context(), configuration), "a re-apply keeps the route")
			}
		})
	}
}

func TestRouteIsLoopbackOnly(t *testing.T) {
	assert.ErrorContains(t, cluster.Route("no-port"), "not a loopback address")
}

func TestPointAt(t *testing.T) {
	original, err := controlplane.NewCertificate(t.TempDir())
	require.NoError(t, err)
	reissued, err := original.Reissue(t.TempDir())
	require.NoError(t, err)
	server := refuser(t, "direct", reissued)

	for name, clientConfig := range map[string]string{"was-service": viaService, "was-url": viaURL} {
		configuration := webhookConfiguration(t, "Validating", name, clientConfig)
		require.NoError(t, controlplane.PointAt(server.URL, original.CA, configuration))
		apply(t, cluster, configuration)
		requireRefusal(t, cluster, name, "direct refuses /probe")
	}
}

// webhookConfiguration matches ConfigMaps labelled probe=name.
func webhookConfiguration(t *testing.T, kind, name, clientConfig string) *unstructured.Unstructured {
	objects, err := controlplane.Decode(fmt.Appendf(nil, `
apiVersion: admissionregistration.k8s.io/v1
kind: %sWebhookConfiguration
metadata:
  name: %[2]s
  annotations: {service.beta.openshift.io/inject-cabundle: "true"}
webhooks:
- name: %[2]s.example.com
  clientConfig: {%[3]s}
  admissionReviewVersions: [v1]
  sideEffects: None
  objectSelector: {matchLabels: {probe: %[2]s}}
  rules: [{apiGroups: [""], apiVersions: [v1], resources: [configmaps], operations: [CREATE]}]
`, kind, name, clientConfig))
	require.NoError(t, err)
	return objects[0]
}

func apply(t *testing.T, cluster *controlplane.Cluster, object *unstructured.Unstructured) {
	require.NoError(t, cluster.Apply(t.Context(), object))
	t.Cleanup(func() { assert.NoError(t, cluster.Client.Delete(context.Background(), object)) })
}

func refuser(t *testing.T, name string, certificate *controlplane.Certificate) *httptest.Server {
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var review admissionv1.AdmissionReview
		if assert.NoError(t, json.NewDecoder(r.Body).Decode(&review)) {
			review.Response = &admissionv1.AdmissionResponse{UID: review.Request.UID, Result: &metav1.Status{Message: name + " refuses " + r.URL.Path}}
			assert.NoError(t, json.NewEncoder(w).Encode(review))
		}
	}))
	pair, err := tls.LoadX509KeyPair(certificate.CertFile, certificate.KeyFile)
	require.NoError(t, err)
	server.TLS = &tls.Config{Certificates: []tls.Certificate{pair}}
	server.StartTLS()
	t.Cleanup(server.Close)
	return server
}

func requireRefusal(t *testing.T, cluster *controlplane.Cluster, name, message string) {
	require.EventuallyWithT(t, func(c *assert.CollectT) {
		probe := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: "probe", Labels: map[string]string{"probe": name}}}
		assert.ErrorContains(c, cluster.Client.Create(t.Context(), probe, client.DryRunAll), message)
	}, deadline, tick)
}
