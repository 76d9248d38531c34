// Package workloads_test runs the pods of `render manifests`. Those of the package and the bundle run
// in their own tests.
package workloads_test

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/guardbee/guardbee/internal/cli"
	"github.com/guardbee/guardbee/test/rig/controlplane"
	"github.com/guardbee/guardbee/test/rig/hivesim"
	"github.com/guardbee/guardbee/test/rig/sandbox"
)

func decode(t *testing.T, text string) []*unstructured.Unstructured {
	objects, err := controlplane.Decode([]byte(text))
	require.NoError(t, err)
	return objects
}

func assertTheWebhookRefuses(t *testing.T, cluster *controlplane.Cluster) {
	t.Helper()
	sandbox.AssertRefused(t, sandbox.DryRun(t, cluster, "customer", &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: "com"}}),
		`admission webhook "namespace-validation.managed.openshift.io" denied`)
}

func TestTheClassicDaemonSet(t *testing.T) {
	cluster := sandbox.StartCluster(t, controlplane.Options{OpenShift: true})
	text, _ := sandbox.Render(t, "manifests")
	objects := decode(t, text)
	var warnings strings.Builder
	access := cluster.As(controlplane.AdminUser, controlplane.AdminGroup)
	access.WarningHandler = rest.NewWarningWriter(&warnings, rest.WarningWriterOptions{})
	installer, err := client.New(access, client.Options{})
	require.NoError(t, err)
	for _, object := range objects {
		require.NoError(t, installer.Create(t.Context(), object.DeepCopy()))
	}
	assert.Empty(t, warnings.String())
	service := sandbox.One[corev1.Service](t, objects, "Service")
	ca := sandbox.Issue(t, cluster, service, service.Annotations["service.beta.openshift.io/serving-cert-secret-name"])
	require.NoError(t, cluster.InjectCA(t.Context(), ca))
	sandbox.RunPod(t, cluster, cluster, sandbox.One[appsv1.DaemonSet](t, objects, "DaemonSet").Spec.Template, service)
	assertTheWebhookRefuses(t, cluster)
}

func TestPlainKubernetes(t *testing.T) {
	cluster := sandbox.StartCluster(t, controlplane.Options{})
	// No guardrail has heard of this administrator.
	kubeconfig, err := cluster.KubeconfigFile("kubernetes-admin", controlplane.AdminGroup)
	require.NoError(t, err)
	kubectl := func(t *testing.T, manifests string, args ...string) string {
		t.Helper()
		cmd := exec.CommandContext(t.Context(), cluster.Kubectl, append(args, "--kubeconfig", kubeconfig, "--cache-dir", cluster.Dir, "-f", "-")...)
		cmd.Stdin = strings.NewReader(manifests)
		output, err := cmd.CombinedOutput()
		require.NoError(t, err, "%s", output)
		assert.NotContains(t, string(output), "Warning")
		return string(output)
	}
	certificate, err := controlplane.NewCertificate(t.TempDir())
	require.NoError(t, err)
	caFile := filepath.Join(t.TempDir(), "ca.crt")
	require.NoError(t, os.WriteFile(caFile, certificate.CA, 0o600))
	plain := []string{"manifests", "--target", "kubernetes", "--config", sandbox.Configuration(t, "guardrails:"+sandbox.AwkwardGuardrail)}
	given := append([]string{"--tls-cert", certificate.CertFile, "--tls-key", certificate.KeyFile, "--tls-ca", caFile}, plain...)

	old, _ := sandbox.Render(t, append(given, "--kube-version", "v1.29.4-eks")...)
	objects := decode(t, old)
	assert.Empty(t, sandbox.OfKind(objects, "ValidatingAdmissionPolicy"))
	kubectl(t, old, "apply")
	server := sandbox.RunPod(t, cluster, cluster,
		sandbox.One[appsv1.Deployment](t, objects, "Deployment").Spec.Template, sandbox.One[corev1.Service](t, objects, "Service"))
	assertTheWebhookRefuses(t, cluster)
	sandbox.AssertAwkwardArrived(t, cluster, `admission webhook "all.own.managed.openshift.io" denied the request: awkward refuses`)

	current, _ := sandbox.Render(t, given...)
	for _, absent := range []string{"guardbee-protection", "service.beta.openshift.io", "required-scc", "kind: ServiceMonitor", "nodeSelectorTerms", "priorityClassName"} {
		assert.False(t, strings.Contains(current, absent), absent)
	}
	kubectl(t, current, "apply")
	sandbox.AssertAwkwardArrived(t, cluster, "ValidatingAdmissionPolicy 'sre-")

	t.Run("applying again changes nothing", func(t *testing.T) {
		versions := func() string {
			return kubectl(t, current, "get", "-o", "jsonpath={.items[*].metadata.resourceVersion}")
		}
		before := versions()
		for line := range strings.Lines(kubectl(t, current, "apply")) {
			// kubectl always sends a disruption budget's selector, whose patch strategy is to replace it.
			assert.Regexp(t, `^poddisruptionbudget|unchanged\n$`, line)
		}
		assert.Equal(t, before, versions())
		assert.Empty(t, kubectl(t, current, "diff"))
		kubectl(t, current, "apply", "--server-side")
	})
	t.Run("verify recognises the installation", func(t *testing.T) {
		sandbox.EventuallyAssert(t, func(c *assert.CollectT) {
			var report strings.Builder
			status := cli.Run(t.Context(), []string{"verify", "--kubeconfig", kubeconfig, "--config", plain[len(plain)-1]}, nil, &report, &report)
			assert.Zero(c, status, report.String())
			assert.Contains(c, report.String(), "for plain Kubernetes")
		})
	})
	t.Run("the installer can remove it", func(t *testing.T) {
		kubectl(t, current, "delete", "--dry-run=server")
	})
	t.Run("cert-manager issues what the pod mounts and the webhooks trust", func(t *testing.T) {
		server.Kill()
		require.NoError(t, cluster.InstallCRDs(
			controlplane.StandInCRD("cert-manager.io/v1", "Issuer", "issuers", apiextensionsv1.NamespaceScoped),
			controlplane.StandInCRD("cert-manager.io/v1", "Certificate", "certificates", apiextensionsv1.NamespaceScoped)))
		text, _ := sandbox.Render(t, plain...)
		assert.False(t, strings.Contains(text, "caBundle"), "applying a caBundle would undo the injection")
		kubectl(t, text, "apply")

		objects := decode(t, text)
		serving := sandbox.OfKind(objects, "Certificate")[1]
		hosts, _, _ := unstructured.NestedStringSlice(serving.Object, "spec", "dnsNames")
		assert.Equal(t, controlplane.ServiceHosts(controlplane.WebhookNamespace)[:1], hosts)
		secret, _, _ := unstructured.NestedString(serving.Object, "spec", "secretName")
		assert.Equal(t, sandbox.One[appsv1.Deployment](t, objects, "Deployment").Spec.Template.Spec.Volumes[0].Secret.SecretName, secret)
		for _, webhook := range sandbox.OfKind(objects, "ValidatingWebhookConfiguration") {
			assert.Equal(t, serving.GetNamespace()+"/"+serving.GetName(), webhook.GetAnnotations()["cert-manager.io/inject-ca-from"])
		}
	})
}

func TestTheSetsCarryTextUnchangedOrRefuseIt(t *testing.T) {
	var stderr strings.Builder
	args := []string{"render", "syncset", "--config", sandbox.Configuration(t, "guardrails:"+sandbox.AwkwardGuardrail)}
	assert.Equal(t, cli.ExitCannotRun, cli.Run(t.Context(), args, nil, io.Discard, &stderr))
	assert.Contains(t, stderr.String(), "the guardrail awkward holds the text ${IMAGE_TAG}")

	undeclared := strings.NewReplacer("IMAGE_TAG", "OTHER", "REGISTRY_IMG", "ANOTHER")
	template, _ := sandbox.Render(t, "syncset", "--config", sandbox.Configuration(t, "guardrails:"+undeclared.Replace(sandbox.AwkwardGuardrail)))
	sets, err := hivesim.Process([]byte(template), map[string]string{"IMAGE_TAG": "v1", "REGISTRY_IMG": "guardbee", "IMAGE_DIGEST": "sha256:abc"})
	require.NoError(t, err)
	var carriers []string
	for _, set := range sets {
		for _, resource := range set.Spec.Resources {
			if strings.Contains(string(resource.Raw), undeclared.Replace(sandbox.Awkward)) {
				carriers = append(carriers, decode(t, string(resource.Raw))[0].GetKind())
			}
		}
	}
	assert.Subset(t, carriers, []string{"DaemonSet", "ValidatingAdmissionPolicy"})
}
