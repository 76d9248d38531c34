package manifests

import (
	"fmt"
	"slices"

	registration "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/version"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// DefaultKubernetesVersion is the release whose API types guardbee is built with.
const DefaultKubernetesVersion = "1.37"

const (
	// oldestKubernetesMinor is the first with matchConditions, without which kubectl refuses the webhooks.
	oldestKubernetesMinor = 28
	// openShiftMinorLag is what makes Kubernetes 1.30 into OpenShift 4.17.
	openShiftMinorLag = 13
)

// KubernetesOptions describe a cluster with no OpenShift.
type KubernetesOptions struct {
	Image string
	// Labels choose the ring and the gated guardrails.
	Labels labels.Set
	// Version, such as 1.34, stands for the OpenShift release built on it, in placements and for policies.
	Version string
	// Certificate is nil to have cert-manager issue one.
	Certificate *Certificate
	// Monitoring adds the objects that need the Prometheus Operator's CRDs.
	Monitoring bool
}

// Kubernetes renders the classic guardrails for a cluster with no OpenShift. The policy that guards
// guardbee is left out, since it would refuse the unknown installer and CA injector.
func Kubernetes(fleet *config.Fleet, options KubernetesOptions) ([]Object, error) {
	release, err := openShiftRelease(options.Version)
	if err != nil {
		return nil, err
	}
	set := labels.Merge(labels.Set{guardrail.VersionLabel: release}, options.Labels)
	fleet = OpenToInstaller(fleet).InRing(fleet.RingOf(set))
	server, err := NewServer(fleet, guardrail.Classic, options.Image)
	if err != nil {
		return nil, err
	}
	server.Namespace.Labels = map[string]string{"pod-security.kubernetes.io/enforce": "restricted"}
	server.Namespace.Annotations, server.Service.Annotations = nil, nil
	delete(server.DaemonSet.Spec.Template.Annotations, "openshift.io/required-scc")

	trust := certManager
	if options.Certificate != nil {
		own, err := options.Certificate.own()
		if err != nil {
			return nil, err
		}
		trust, server.DaemonSet.Spec.Template.Annotations[CertificateAnnotation] = options.Certificate.trust, string(own)
	}
	certificate, endpoint, err := trust(fleet)
	if err != nil {
		return nil, err
	}
	// The webhooks come first, so that they trust a new authority before any pod has its certificate.
	objects := slices.Concat(
		slices.DeleteFunc(server.Objects(), func(o Object) bool { return o == server.DaemonSet || o == server.NetworkPolicy }),
		Admission(fleet, fleet.Placed(guardrail.Classic, set), endpoint, fleet.EnforcementOn(set)), mutatingPoliciesOn(fleet, set),
		certificate, []Object{server.Deployment(), server.DisruptionBudget()})
	if !options.Monitoring {
		return objects, nil
	}
	monitoring, err := NewMonitoring(fleet)
	if err != nil {
		return nil, err
	}
	return append(objects, monitoring.ServiceMonitor, monitoring.Rules), nil
}

// OpenToInstaller leaves guardbee's own namespace to RBAC. The built-in guardrails would otherwise
// refuse whoever installed them a second apply, an upgrade or a removal.
func OpenToInstaller(fleet *config.Fleet) *config.Fleet {
	anyone, own := guardrail.Callers{Users: []string{"*"}}, []string{fleet.Names.Namespace}
	return fleet.
		Exempting("namespace-validation", guardrail.Exemption{Callers: anyone, Scope: guardrail.Scope{Names: own}}).
		Exempting("serviceaccount-validation", guardrail.Exemption{Callers: anyone, Scope: guardrail.Scope{Namespaces: own}})
}

func openShiftRelease(kubernetes string) (string, error) {
	if parsed, err := version.ParseGeneric(kubernetes); err == nil && parsed.Major() == 1 && parsed.Minor() >= oldestKubernetesMinor {
		if release := fmt.Sprintf("4.%d", parsed.Minor()-openShiftMinorLag); guardrail.Version(release).Ordinal() >= 0 {
			return release, nil
		}
	}
	return "", fmt.Errorf("the Kubernetes version must be a release from 1.%d on, such as %s, not %q", oldestKubernetesMinor, DefaultKubernetesVersion, kubernetes)
}

func certManager(fleet *config.Fleet) ([]Object, Endpoint, error) {
	issuing, err := FromSkeleton[[]*unstructured.Unstructured]("cert-manager.yaml.tmpl", fleet.Names)
	if err != nil {
		return nil, Endpoint{}, err
	}
	endpoint := ServiceEndpoint(fleet)
	endpoint.Annotations = map[string]string{"cert-manager.io/inject-ca-from": fleet.Names.Namespace + "/" + fleet.Names.Server}
	return AsObjects(*issuing), endpoint, nil
}

func (c *Certificate) trust(fleet *config.Fleet) ([]Object, Endpoint, error) {
	chain, authorities, err := c.verified(fleet.Names.Server + "." + fleet.Names.Namespace + ".svc")
	if err != nil {
		return nil, Endpoint{}, err
	}
	endpoint := Endpoint{ClientConfig: func(path string) registration.WebhookClientConfig {
		client := ServiceEndpoint(fleet).ClientConfig(path)
		client.CABundle = authorities
		return client
	}}
	if c.Key == nil {
		return nil, endpoint, nil
	}
	return []Object{&corev1.Secret{
		TypeMeta:   metav1.TypeMeta{APIVersion: "v1", Kind: "Secret"},
		ObjectMeta: metav1.ObjectMeta{Namespace: fleet.Names.Namespace, Name: fleet.Names.Secret},
		Type:       corev1.SecretTypeTLS,
		Data:       map[string][]byte{corev1.TLSCertKey: chain, corev1.TLSPrivateKeyKey: c.Key.Text},
	}}, endpoint, nil
}

// AsObjects widens a list of one type of object.
func AsObjects[T Object](list []T) []Object {
	objects := make([]Object, len(list))
	for i, object := range list {
		objects[i] = object
	}
	return objects
}
