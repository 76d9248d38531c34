package offline

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
)

// clusterScoped lists, for the API groups of Kubernetes and OpenShift, the kinds that have no
// namespace. A * stands for every kind but those after it.
var clusterScoped = map[string]string{
	"":                             "ComponentStatus Namespace Node PersistentVolume",
	"admissionregistration.k8s.io": "*",
	"apiextensions.k8s.io":         "*",
	"apiregistration.k8s.io":       "*",
	"apps":                         "",
	"autoscaling":                  "",
	"batch":                        "",
	"certificates.k8s.io":          "CertificateSigningRequest ClusterTrustBundle",
	"coordination.k8s.io":          "",
	"discovery.k8s.io":             "",
	"events.k8s.io":                "",
	"flowcontrol.apiserver.k8s.io": "*",
	"networking.k8s.io":            "IPAddress IngressClass ServiceCIDR",
	"node.k8s.io":                  "*",
	"policy":                       "",
	"rbac.authorization.k8s.io":    "ClusterRole ClusterRoleBinding",
	"resource.k8s.io":              "* ResourceClaim ResourceClaimTemplate",
	"scheduling.k8s.io":            "PriorityClass",
	"snapshot.storage.k8s.io":      "* VolumeSnapshot",
	"storage.k8s.io":               "* CSIStorageCapacity",

	"apiserver.openshift.io":              "*",
	"apps.openshift.io":                   "",
	"authorization.openshift.io":          "ClusterRole ClusterRoleBinding",
	"autoscaling.openshift.io":            "ClusterAutoscaler",
	"build.openshift.io":                  "",
	"cloudcredential.openshift.io":        "",
	"config.openshift.io":                 "* ImagePolicy",
	"console.openshift.io":                "*",
	"helm.openshift.io":                   "HelmChartRepository",
	"hypershift.openshift.io":             "",
	"image.openshift.io":                  "Image ImageSignature",
	"imageregistry.operator.openshift.io": "*",
	"logging.openshift.io":                "",
	"machine.openshift.io":                "",
	"machineconfiguration.openshift.io":   "*",
	"monitoring.coreos.com":               "",
	"monitoring.openshift.io":             "",
	"network.openshift.io":                "ClusterNetwork HostSubnet NetNamespace",
	"oauth.openshift.io":                  "*",
	"operator.openshift.io":               "* IngressController",
	"project.openshift.io":                "*",
	"quota.openshift.io":                  "ClusterResourceQuota",
	"route.openshift.io":                  "",
	"samples.operator.openshift.io":       "*",
	"security.openshift.io":               "RangeAllocation SecurityContextConstraints",
	"template.openshift.io":               "BrokerTemplateInstance",
	"user.openshift.io":                   "*",
	"work.open-cluster-management.io":     "AppliedManifestWork",
}

// Scope says whether objects of a kind are in namespaces.
type Scope int

// The scopes.
const (
	UnknownScope Scope = iota
	Namespaced
	ClusterScoped
)

// ScopeOf is the scope of one of Kubernetes' or OpenShift's kinds.
func ScopeOf(kind schema.GroupKind) Scope {
	list, known := clusterScoped[kind.Group]
	kinds := strings.Fields(list)
	switch {
	case !known:
		return UnknownScope
	case slices.Contains(kinds, kind.Kind) != slices.Contains(kinds, "*"):
		return ClusterScoped
	}
	return Namespaced
}
