package sandbox

import (
	"os"
	"path/filepath"
	"testing"

	hivev1 "github.com/openshift/hive/apis/hive/v1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/guardbee/guardbee/test/rig/controlplane"
)

// Awkward is text that means something to Templates, Go templates, skeletons, YAML or a shell.
const Awkward = "${IMAGE_TAG} ${{REGISTRY_IMG}} {{ x }} {{{- end }} [[ .Name ]] `id` $(HOME) #: é"

// AwkwardGuardrail has Awkward in its message, its check and its match condition.
const AwkwardGuardrail = `
- name: awkward
  match:
    rules: [{apiGroups: [""], resources: [configmaps]}]
    names: [awkward]
  exempt: [{users: ["{{ x }} ${IMAGE_TAG}"]}]
  checks:
    - offenders: "object.?data.?text.orValue('') == '` + Awkward + `' ? ['the text'] : []"
      message: "` + Awkward + `"
`

// AssertAwkwardArrived waits for AwkwardGuardrail's refusal by a webhook or a policy, word for word.
func AssertAwkwardArrived(t *testing.T, cluster *controlplane.Cluster, by string) {
	t.Helper()
	object := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: "awkward"}, Data: map[string]string{"text": Awkward}}
	AssertRefused(t, DryRun(t, cluster, "customer", object), by, Awkward)
	assert.NoError(t, DryRun(t, cluster, "{{ x }} ${IMAGE_TAG}", object)())
}

// Render runs `guardbee render`, which must succeed.
func Render(t *testing.T, args ...string) (stdout, stderr string) {
	t.Helper()
	stdout, stderr, err := render(args...)
	require.NoError(t, err)
	return stdout, stderr
}

// Read gives a file's content.
func Read(t *testing.T, path ...string) []byte {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(path...))
	require.NoError(t, err)
	return text
}

// One decodes, strictly, the only object of a kind.
func One[T any](t *testing.T, objects []*unstructured.Unstructured, kind string) *T {
	t.Helper()
	found := OfKind(objects, kind)
	require.Len(t, found, 1, kind)
	typed := new(T)
	require.NoError(t, runtime.DefaultUnstructuredConverter.FromUnstructuredWithValidation(found[0].Object, typed, true))
	return typed
}

// Resources decodes a set's objects.
func Resources(t *testing.T, set hivev1.SelectorSyncSet) (objects []*unstructured.Unstructured) {
	t.Helper()
	for _, resource := range set.Spec.Resources {
		decoded, err := controlplane.Decode(resource.Raw)
		require.NoError(t, err)
		objects = append(objects, decoded...)
	}
	return objects
}

// OfKind picks the objects of a kind.
func OfKind(objects []*unstructured.Unstructured, kind string) (found []*unstructured.Unstructured) {
	for _, object := range objects {
		if object.GetKind() == kind {
			found = append(found, object)
		}
	}
	return found
}

// Issue does a certificate issuer's work for a Service, and returns the authority's PEM.
func Issue(t *testing.T, cluster *controlplane.Cluster, service *corev1.Service, secret string) []byte {
	t.Helper()
	host := service.Name + "." + service.Namespace + ".svc"
	certificate, err := controlplane.NewCertificate(t.TempDir(), host, host+".cluster.local")
	require.NoError(t, err)
	require.NoError(t, cluster.Client.Create(t.Context(), &corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{Namespace: service.Namespace, Name: secret},
		Data:       map[string][]byte{corev1.TLSCertKey: Read(t, certificate.CertFile), corev1.TLSPrivateKeyKey: Read(t, certificate.KeyFile)},
	}))
	return certificate.CA
}

// RunPod starts a workload's pod on one cluster, and routes the caller's webhook calls to it.
func RunPod(t *testing.T, on, caller *controlplane.Cluster, pod corev1.PodTemplateSpec, service *corev1.Service) *controlplane.Server {
	t.Helper()
	server, err := on.StartPod(t.Context(), pod, service)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, server.Close()) })
	require.NoError(t, caller.Route(server.Address))
	return server
}

// DryRun returns what tries to create an object, as a user whom RBAC lets do anything.
func DryRun(t *testing.T, cluster *controlplane.Cluster, user string, object client.Object) func() error {
	t.Helper()
	caller := As(t, cluster, user, controlplane.AdminGroup)
	return func() error {
		return caller.Create(t.Context(), object.DeepCopyObject().(client.Object), client.DryRunAll)
	}
}

// AssertRefused waits until an attempt fails with all these words.
func AssertRefused(t *testing.T, attempt func() error, words ...string) {
	t.Helper()
	EventuallyAssert(t, func(t *assert.CollectT) {
		err := attempt()
		for _, word := range words {
			assert.ErrorContains(t, err, word)
		}
	})
}

// EventuallyAssert is Eventually for a function that makes assertions.
func EventuallyAssert(t *testing.T, check func(*assert.CollectT)) {
	t.Helper()
	require.EventuallyWithT(t, check, patience, pollInterval)
}
