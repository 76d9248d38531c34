package manifests

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/kube"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// ConfigurationAnnotation holds the server's configuration on each pod, which mounts it as a file. So a pod
// has its configuration as soon as it starts, and keeps it whatever becomes of later revisions.
const ConfigurationAnnotation = "guardbee.managed.openshift.io/configuration"

// An object's annotations may take 256 KiB in all, and kubectl apply copies the workload into one.
const (
	maxConfiguration       = 768 << 10
	maxPlainConfiguration  = 96 << 10
	maxPackedConfiguration = 224 << 10
)

// Server is the objects that run the webhook server, as a classic cluster has them.
type Server struct {
	Namespace      *corev1.Namespace      `json:"namespace"`
	ServiceAccount *corev1.ServiceAccount `json:"serviceAccount"`
	Service        *corev1.Service        `json:"service"`
	DaemonSet      *appsv1.DaemonSet      `json:"daemonSet"`
	// NetworkPolicy is for OpenShift alone, where it is known which namespace scrapes the server.
	NetworkPolicy *networkingv1.NetworkPolicy `json:"networkPolicy"`
	// Reader has no rules, and is not rendered, unless a guardrail reads the cluster.
	Reader        *rbacv1.ClusterRole        `json:"-"`
	ReaderBinding *rbacv1.ClusterRoleBinding `json:"-"`
}

// NewServer renders the server of one ring. The ring's own image, if it has one, wins.
func NewServer(fleet *config.Fleet, topology guardrail.Topology, image string) (*Server, error) {
	s, err := FromSkeleton[Server]("server.yaml.tmpl", fleet.Names)
	if err != nil {
		return nil, err
	}
	configuration, err := podConfiguration(fleet)
	if err != nil {
		return nil, err
	}

	name := fleet.Names.Server + "-reader"
	s.Reader = &rbacv1.ClusterRole{TypeMeta: rbacKind("ClusterRole"), ObjectMeta: metav1.ObjectMeta{Name: name}, Rules: reads(fleet, topology)}
	s.ReaderBinding = &rbacv1.ClusterRoleBinding{
		TypeMeta: rbacKind("ClusterRoleBinding"), ObjectMeta: metav1.ObjectMeta{Name: name},
		RoleRef:  rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: "ClusterRole", Name: name},
		Subjects: []rbacv1.Subject{{Kind: rbacv1.ServiceAccountKind, Namespace: fleet.Names.Namespace, Name: fleet.Names.Server}},
	}

	pod := &s.DaemonSet.Spec.Template
	pod.Annotations[ConfigurationAnnotation] = configuration
	// Even with no Reader: each exception brings the right to read it.
	pod.Spec.AutomountServiceAccountToken = new(true)
	pod.Spec.Containers[0].Image = cmp.Or(fleet.Image, image)
	return s, nil
}

// notForTheFirstRelease is a key that only later releases know. The first release's server would start, and then
// answer no shared webhook.
const notForTheFirstRelease = "schemas: {}\n"

func podConfiguration(fleet *config.Fleet) (string, error) {
	delivered, err := fleet.Delivered()
	if delivered = append(delivered, notForTheFirstRelease...); err != nil || len(delivered) <= maxPlainConfiguration {
		return string(delivered), err
	}
	packed := config.Pack(delivered)
	if len(delivered) > maxConfiguration || len(packed) > maxPackedConfiguration {
		return "", fmt.Errorf("the configuration for clusters is %d KiB, or %d KiB compressed, and the limits are %d and %d KiB",
			len(delivered)>>10, len(packed)>>10, maxConfiguration>>10, maxPackedConfiguration>>10)
	}
	return packed, nil
}

func rbacKind(kind string) metav1.TypeMeta {
	return metav1.TypeMeta{APIVersion: rbacv1.SchemeGroupVersion.String(), Kind: kind}
}

// reads is the access that the server needs. It watches bindings and lists for every guardrail in its configuration, wherever
// that is placed. These are rules of a ClusterRole, because a Role could not be applied while its namespace is missing.
func reads(fleet *config.Fleet, topology guardrail.Topology) []rbacv1.PolicyRule {
	var rules []rbacv1.PolicyRule
	for _, g := range fleet.Guardrails {
		if g.Enabled && g.Kind == guardrail.Mutating && g.Placement.Includes(topology) {
			rules = append(rules, g.Coded.Reads...)
		}
		if !g.Enabled {
			continue
		}
		for _, source := range g.Logic().AllSources() {
			rule := source.Permission()
			needed := source.Access == guardrail.Listed || g.Placement.Includes(topology)
			if needed && !slices.ContainsFunc(rules, func(known rbacv1.PolicyRule) bool { return reflect.DeepEqual(known, rule) }) {
				rules = append(rules, rule)
			}
		}
	}
	if slices.ContainsFunc(fleet.Guardrails, func(g *config.Guardrail) bool { return g.Enabled && len(g.Logic().ClusterRoles) > 0 }) {
		rules = append(rules, rbacv1.PolicyRule{Verbs: []string{"list", "watch"}, APIGroups: []string{rbacv1.GroupName}, Resources: kube.BindingResources[:]})
	}
	return rules
}

// Objects lists the server's objects in the order in which to apply them.
func (s *Server) Objects() []Object {
	objects := []Object{s.Namespace, s.ServiceAccount}
	if len(s.Reader.Rules) > 0 {
		objects = append(objects, s.Reader, s.ReaderBinding)
	}
	return append(objects, s.Service, s.DaemonSet, s.NetworkPolicy)
}
