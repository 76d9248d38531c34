// Package hostedsim makes a test cluster a management cluster. It runs ACM's real config-policy-controller, and stands in for
// HyperShift, the kubelet and package-operator, whose source no Go module proxy serves.
package hostedsim

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"sync"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/guardbee/guardbee/pkg/syncset"
	"github.com/guardbee/guardbee/test/rig/controlplane"
)

const (
	policyModule = "open-cluster-management.io/config-policy-controller"
	// ACMNamespace is where ACM's hub puts a management cluster's policies.
	ACMNamespace = "management"
	// Crashing, in the image of a server, makes its pods fail to start.
	Crashing = "crashing"

	server = "validation-webhook"
)

// policyController returns a folder in the user's cache that has the program and its CRD. The first call on a machine compiles it.
var policyController = sync.OnceValues(func() (string, error) {
	module := filepath.Join(controlplane.ModuleRoot(), "hack", "controllers", "policy")
	pinned, err := os.ReadFile(filepath.Join(module, "go.mod"))
	if err != nil {
		return "", err
	}
	run := func(args ...string) (string, error) {
		command := exec.Command("go", args...)
		command.Dir, command.Env = module, append(command.Environ(), "CGO_ENABLED=0")
		return controlplane.Output(command)
	}
	return controlplane.Cached(fmt.Sprintf("policy-controller-%.6x", sha256.Sum256(pinned)), func(dir string) error {
		_, building := run("build", "-buildvcs=false", "-ldflags=-s -w", "-o", dir+"/", "tool")
		source, finding := run("list", "-m", "-f", "{{.Dir}}", policyModule)
		crd, err := os.ReadFile(filepath.Join(source, "deploy", "crds", "policy.open-cluster-management.io_configurationpolicies.yaml"))
		return errors.Join(building, finding, err, os.WriteFile(filepath.Join(dir, "crd.yaml"), crd, 0o600))
	})
})

// CRDs are the real one of ConfigurationPolicies, and stand-ins for HyperShift's and package-operator's.
func CRDs() ([]*controlplane.CRD, error) {
	dir, err := policyController()
	if err != nil {
		return nil, err
	}
	crds := []*controlplane.CRD{{}, controlplane.StandInCRD("hypershift.openshift.io/v1beta1", "HostedCluster", "hostedclusters", apiextensionsv1.NamespaceScoped)}
	for _, kind := range []string{"ObjectTemplate", "Package"} {
		crds = append(crds, controlplane.StandInCRD(operatorAPI, kind, strings.ToLower(kind)+"s", apiextensionsv1.NamespaceScoped))
	}
	text, err := os.ReadFile(filepath.Join(dir, "crd.yaml"))
	return crds, errors.Join(err, yaml.Unmarshal(text, crds[0]))
}

// Management is a cluster that has the CRDs.
type Management struct {
	*controlplane.Cluster
	// Images has the folder of each package that can be pulled, by its image.
	Images sync.Map
	Guests []*Guest

	stopController func() error
}

// Guest is a hosted cluster.
type Guest struct {
	*controlplane.Cluster
	// ControlPlane is its namespace on the management cluster.
	ControlPlane string
	Labels       labels.Set

	pod     *controlplane.Server
	running corev1.PodTemplateSpec
	// delivered has what each ObjectTemplate has put on the guest.
	delivered map[string]delivery
}

// Start runs config-policy-controller, with any more flags.
func Start(ctx context.Context, cluster *controlplane.Cluster, flags ...string) (m *Management, err error) {
	dir, building := policyController()
	kubeconfig, err := cluster.KubeconfigFile(controlplane.AdminUser, controlplane.AdminGroup)
	if err := errors.Join(building, err, cluster.EnsureNamespaces(ctx, ACMNamespace, syncset.PolicyNamespace)); err != nil {
		return nil, err
	}
	m = &Management{Cluster: cluster}
	m.stopController, err = cluster.StartProgram(filepath.Join(dir, filepath.Base(policyModule)),
		[]string{"KUBECONFIG=" + kubeconfig, "WATCH_NAMESPACE=" + ACMNamespace, "OSDK_FORCE_RUN_MODE=local"},
		append([]string{"controller", "--leader-elect=false", "--metrics-bind-address=0", "--health-probe-bind-address=0"}, flags...)...)
	return m, err
}

// Close stops the controller and the guests' pods, and none of the clusters.
func (m *Management) Close() error {
	err := m.stopController()
	for _, guest := range m.Guests {
		if guest.pod != nil {
			err = errors.Join(err, guest.pod.Close())
		}
	}
	return err
}

const hostedCluster = `---
{apiVersion: v1, kind: Namespace, metadata: {name: clusters}}
---
{apiVersion: v1, kind: Namespace, metadata: {name: clusters-%[1]s, labels: {hypershift.openshift.io/hosted-control-plane: "true"}}}
---
{apiVersion: hypershift.openshift.io/v1beta1, kind: HostedCluster, metadata: {namespace: clusters, name: %[1]s, labels: {api.openshift.com/id: id-of-%[1]s}}}`

// ConfigOperator is the Deployment that tells a guest's version. It takes the control plane's namespace.
const ConfigOperator = `---
apiVersion: apps/v1
kind: Deployment
metadata: {namespace: %s, name: hosted-cluster-config-operator}
spec:
  selector: {matchLabels: {app: operator}}
  template:
    metadata: {labels: {app: operator}}
    spec: {containers: [{name: operator, image: operator, env: [{name: OPENSHIFT_RELEASE_VERSION, value: 4.19.3}]}]}`

// Host makes a cluster the guest clusters/NAME, with the ID id-of-NAME. With no cluster, the guest is still being installed.
func (m *Management) Host(ctx context.Context, name string, cluster *controlplane.Cluster) (*Guest, error) {
	if err := m.ApplyYAML(ctx, fmt.Appendf(nil, hostedCluster, name)); err != nil || cluster == nil {
		return nil, err
	}
	guest := &Guest{Cluster: cluster, ControlPlane: "clusters-" + name, Labels: labels.Set{"api.openshift.com/id": "id-of-" + name}, delivered: map[string]delivery{}}
	m.Guests = append(m.Guests, guest)
	dir, err := os.MkdirTemp(m.Dir, name)
	if err != nil {
		return nil, err
	}
	certificate, err := controlplane.NewCertificate(dir, server+"."+guest.ControlPlane+".svc.cluster.local")
	if err != nil {
		return nil, err
	}
	crt, crtErr := os.ReadFile(certificate.CertFile)
	key, keyErr := os.ReadFile(certificate.KeyFile)
	admin, err := cluster.Kubeconfig(controlplane.AdminUser, controlplane.AdminGroup)
	secret := func(namespace, name string, data map[string][]byte) error {
		return m.Client.Create(ctx, &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name}, Data: data})
	}
	return guest, errors.Join(crtErr, keyErr, err,
		secret("clusters", name+"-admin-kubeconfig", map[string][]byte{"kubeconfig": admin}),
		secret(guest.ControlPlane, "service-network-admin-kubeconfig", map[string][]byte{"kubeconfig": admin}),
		secret(guest.ControlPlane, "webhook-cert", map[string][]byte{corev1.TLSCertKey: crt, corev1.TLSPrivateKeyKey: key}),
		m.Client.Create(ctx, &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: guest.ControlPlane, Name: "openshift-service-ca.crt"},
			Data: map[string]string{"service-ca.crt": string(certificate.CA)}}),
		m.ApplyYAML(ctx, fmt.Appendf(nil, ConfigOperator, guest.ControlPlane)),
		m.Client.Status().Patch(ctx, Named("hypershift.openshift.io/v1beta1", "HostedCluster", "clusters", name), client.RawPatch(types.MergePatchType,
			fmt.Appendf(nil, `{"status": {"kubeconfig": {"name": "%s-admin-kubeconfig"}, "conditions": [{"type": "Available", "status": "True"}]}}`, name))))
}

// Named is an object with nothing but its identity.
func Named(apiVersion, kind, namespace, name string) *unstructured.Unstructured {
	return &unstructured.Unstructured{Object: Record{"apiVersion": apiVersion, "kind": kind, "metadata": Record{"namespace": namespace, "name": name}}}
}

// RunPod gives a guest the server that its Deployment describes, if it can start. Otherwise the old one goes on answering.
func (m *Management) RunPod(ctx context.Context, guest *Guest) (ready bool, err error) {
	var deployment appsv1.Deployment
	var service corev1.Service
	key := client.ObjectKey{Namespace: guest.ControlPlane, Name: server}
	if err := errors.Join(m.Client.Get(ctx, key, &deployment), m.Client.Get(ctx, key, &service)); err != nil {
		return false, err
	}
	switch template := deployment.Spec.Template; {
	case strings.Contains(template.Spec.Containers[0].Image, Crashing):
		return false, nil
	case reflect.DeepEqual(template, guest.running):
		return true, nil
	}
	pod, err := m.StartPod(ctx, deployment.Spec.Template, &service)
	if err != nil {
		return false, err
	}
	if err = guest.Route(pod.Address); guest.pod != nil {
		guest.pod.Kill()
	}
	guest.pod, guest.running = pod, deployment.Spec.Template
	return true, err
}
