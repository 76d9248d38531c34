package controlplane_test

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	hivev1 "github.com/openshift/hive/apis/hive/v1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/guardbee/guardbee/test/rig/controlplane"
)

const (
	deadline = 2 * time.Minute
	tick     = 50 * time.Millisecond

	auditDeletes = `
apiVersion: audit.k8s.io/v1
kind: Policy
rules:
- {level: Metadata, verbs: [deletecollection]}
`
)

var cluster *controlplane.Cluster

func TestMain(m *testing.M) {
	controlplane.RunTests(m, &cluster, controlplane.Options{OpenShift: true, Hive: true, ControllerManager: true, AuditPolicy: auditDeletes})
}

func TestCallers(t *testing.T) {
	require.NoError(t, cluster.AllowEveryone(t.Context()))
	whoAmI := func(t *testing.T, config *rest.Config) authenticationv1.UserInfo {
		review, err := kubernetes.NewForConfigOrDie(config).AuthenticationV1().SelfSubjectReviews().
			Create(t.Context(), &authenticationv1.SelfSubjectReview{}, metav1.CreateOptions{})
		require.NoError(t, err)
		return review.Status.UserInfo
	}
	assert.Equal(t, "system:admin", whoAmI(t, cluster.Config).Username)

	for _, test := range []struct {
		user        string
		given, want []string
	}{
		{"customer", []string{"dedicated-admins"}, []string{"dedicated-admins", "system:authenticated"}},
		{"system:anonymous", nil, []string{"system:unauthenticated"}},
		{"system:serviceaccount:a:b", nil, []string{"system:serviceaccounts", "system:serviceaccounts:a", "system:authenticated"}},
	} {
		t.Run(test.user, func(t *testing.T) {
			kubeconfig, err := cluster.Kubeconfig(test.user, test.given...)
			require.NoError(t, err)
			fromFile, err := clientcmd.RESTConfigFromKubeConfig(kubeconfig)
			require.NoError(t, err)
			for _, config := range []*rest.Config{cluster.As(test.user, test.given...), fromFile} {
				got := whoAmI(t, config)
				assert.Equal(t, test.user, got.Username)
				assert.ElementsMatch(t, test.want, got.Groups)
			}
		})
	}
}

func TestKubectl(t *testing.T) {
	kubeconfig, err := cluster.KubeconfigFile(controlplane.AdminUser, controlplane.AdminGroup)
	require.NoError(t, err)
	out, err := exec.Command(cluster.Kubectl, "--kubeconfig", kubeconfig, "--cache-dir", t.TempDir(), "get", "namespace/default", "-o", "name").CombinedOutput()
	require.NoError(t, err, "%s", out)
	assert.Equal(t, "namespace/default\n", string(out))
}

func TestCRDs(t *testing.T) {
	const featureGate = "{apiVersion: config.openshift.io/v1, kind: FeatureGate, metadata: {name: cluster}, spec: {featureSet: %s}}"
	assert.ErrorContains(t, cluster.ApplyYAML(t.Context(), fmt.Appendf(nil, "---\n"+featureGate, "Nonsense")), "Unsupported value")
	assert.NoError(t, cluster.ApplyYAML(t.Context(), fmt.Appendf(nil, "---\n"+featureGate, "TechPreviewNoUpgrade")))
	assert.NoError(t, cluster.ApplyYAML(t.Context(), []byte(`
# An empty document, then a stand-in.
---
apiVersion: project.openshift.io/v1
kind: ProjectRequest
metadata: {name: shop}
displayName: Shop
`)))
	assert.NoError(t, cluster.Client.Create(t.Context(), &hivev1.SelectorSyncSet{ObjectMeta: metav1.ObjectMeta{Name: "empty"}}))
}

func TestControllersActAsTheirServiceAccounts(t *testing.T) {
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: "doomed"}}
	require.NoError(t, cluster.Client.Create(t.Context(), namespace))
	require.NoError(t, cluster.Client.Delete(t.Context(), namespace))
	require.Eventually(t, func() bool {
		return apierrors.IsNotFound(cluster.Client.Get(t.Context(), client.ObjectKeyFromObject(namespace), namespace))
	}, deadline, tick)

	events, err := os.ReadFile(cluster.AuditLog)
	require.NoError(t, err)
	assert.Contains(t, string(events), `"username":"system:serviceaccount:kube-system:namespace-controller"`)
}

func TestOlderVersions(t *testing.T) {
	for _, version := range []string{controlplane.OldestPolicyVersion, controlplane.NoPolicyVersion} {
		t.Run(version, func(t *testing.T) {
			old, err := controlplane.Start(controlplane.Options{Version: version, OpenShift: true, WithoutMonitoring: true})
			require.NoError(t, err)
			t.Cleanup(func() { assert.NoError(t, old.Stop()) })

			info, err := discovery.NewDiscoveryClientForConfigOrDie(old.Config).ServerVersion()
			require.NoError(t, err)
			assert.Equal(t, strings.Split(version, ".")[1], strings.Split(info.GitVersion, ".")[1])
			_, err = old.Client.RESTMapper().RESTMapping(schema.GroupKind{Group: "monitoring.coreos.com", Kind: "ServiceMonitor"})
			assert.True(t, meta.IsNoMatchError(err), "got %v", err)
			testRoute(t, old)
		})
	}
}

func TestRestartKeepsObjectsAndAddress(t *testing.T) {
	plain, err := controlplane.Start(controlplane.Options{DirectWebhooks: true})
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, plain.Stop()) })
	require.NoError(t, plain.EnsureNamespaces(t.Context(), "kept"))
	get := func() error {
		return plain.Client.Get(t.Context(), client.ObjectKey{Name: "kept"}, &corev1.Namespace{})
	}
	pid := plain.APIServerPID()

	plain.StopAPIServer()
	require.Error(t, get())
	require.NoError(t, plain.StartAPIServer())
	assert.NoError(t, get())
	assert.NotEqual(t, pid, plain.APIServerPID())
}

func TestStartSaysWhyItFailed(t *testing.T) {
	_, err := controlplane.Start(controlplane.Options{APIServerFlags: []string{"--no-such-flag"}})
	assert.ErrorContains(t, err, "unknown flag: --no-such-flag")
}
