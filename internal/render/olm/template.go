package olm

import (
	"slices"
	"strings"

	templatev1 "github.com/openshift/api/template/v1"
	hivev1 "github.com/openshift/hive/apis/hive/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/render/manifests"
	"github.com/guardbee/guardbee/pkg/guardrail"
	"github.com/guardbee/guardbee/pkg/syncset"
)

var parameters = []templatev1.Parameter{
	{Name: "REGISTRY_IMG", Description: "The catalog's image, without a tag.", Required: true},
	{Name: "IMAGE_DIGEST", Description: "The digest of the catalog's image.", Required: true},
}

// deliveryTemplate subscribes clusters to the catalog, and gives them what a bundle cannot carry.
func deliveryTemplate(fleet *config.Fleet, r release, namespace *corev1.Namespace, guardrails []*config.Guardrail) ([]byte, error) {
	// The bundle goes only to clusters that match the placement of every guardrail in it.
	requirements := slices.Concat(fleet.ClusterSelector.Requirements(), r.Ring.Selector.Requirements())
	for _, g := range guardrails {
		requirements = append(requirements, g.Placement.Gate().Requirements()...)
	}
	withPolicies := guardrail.Where(slices.Concat(requirements, fleet.NativeGate().Requirements())...)
	clusters := guardrail.Where(requirements...)
	if r.NeedsPolicies {
		clusters = withPolicies
	}
	if err := syncset.RefuseParameters(fleet, []templatev1.Parameter{dollarSign}); err != nil {
		return nil, err
	}

	subscribing, err := manifests.FromSkeleton[[]*unstructured.Unstructured]("olm-subscription.yaml.tmpl", r)
	if err != nil {
		return nil, err
	}
	// OLM renews a certificate only on its last day.
	monitoring, err := manifests.NewMonitoringWithExpiry(fleet, 0.5)
	if err != nil {
		return nil, err
	}
	name := fleet.Names.Sets + "-olm"
	install := syncset.Installer(name, clusters, append([]manifests.Object{namespace}, manifests.AsObjects(*subscribing)...))
	// Monitoring has its own set, because a set fails on a cluster that lacks one of its kinds.
	watch := syncset.Installer(name+"-monitoring", clusters, monitoring.Objects())
	var withProtection []manifests.Object
	if fleet.NativeEnabled() {
		withProtection = append(manifests.Protection(fleet), Policies(fleet, guardrails)...)
	}
	// This set is there even if it is empty, so that switching policies off deletes them.
	native := syncset.Synced(name+"-policies", withPolicies, withProtection)
	sets := []hivev1.SelectorSyncSet{install, lastingSecret(name+"-certificate", clusters, r), watch, native}
	escaped := escapeParameters(native.Spec.Resources)
	if slices.ContainsFunc(fleet.Guardrails, func(g *config.Guardrail) bool { return !g.BuiltIn && g.Mutates() }) {
		mutating := syncset.Synced(name+"-mutating-policies", guardrail.Where(slices.Concat(requirements, fleet.MutatingGate().Requirements())...),
			manifests.MutatingPolicies(fleet, guardrails))
		sets, escaped = append(sets, mutating), escapeParameters(mutating.Spec.Resources) || escaped
	}
	declared := parameters
	if escaped {
		declared = append(slices.Clone(parameters), dollarSign)
	}
	return syncset.Template(name+"-template", declared, sets)
}

var dollarSign = templatev1.Parameter{Name: "GUARDBEE_DOLLAR_SIGN", Value: "$", Description: "Keeps a guardrail's text as it is. Do not set it."}

// escapeParameters keeps a guardrail's text that looks like a parameter as it is, and reports whether there
// was any. A Template is processed in one pass, so what a parameter's value completes is not replaced.
func escapeParameters(resources []syncset.Resource) (found bool) {
	for i := range resources {
		for _, parameter := range parameters {
			text, reference := string(resources[i].Raw), "{"+parameter.Name+"}"
			found = found || strings.Contains(text, "$"+reference)
			resources[i].Raw = []byte(strings.ReplaceAll(text, "$"+reference, "${"+dollarSign.Name+"}"+reference))
		}
	}
	return found
}

// lastingSecret makes OLM's certificate outlast the release that it was issued for. OLM fills in a Secret
// that has no owner, and gives it none. One that it creates belongs to the first release and is deleted with
// it, and the API server trusts the next certificate before any pod has it.
func lastingSecret(name string, clusters *guardrail.Selector, r release) hivev1.SelectorSyncSet {
	secret := &corev1.Secret{
		TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "Secret"},
		// OLM sees only Secrets that have this label.
		ObjectMeta: metav1.ObjectMeta{Namespace: r.Namespace, Name: r.Server + "-service-cert", Labels: map[string]string{"olm.managed": "true"}},
		Type:       corev1.SecretTypeTLS,
		Data:       map[string][]byte{corev1.TLSCertKey: {}, corev1.TLSPrivateKeyKey: {}},
	}
	set := syncset.Installer(name, clusters, []manifests.Object{secret})
	set.Spec.ApplyBehavior = hivev1.CreateOnlySyncSetApplyBehavior
	// For a cluster on which OLM made the Secret first.
	set.Spec.Patches = []hivev1.SyncObjectPatch{{
		APIVersion: secret.APIVersion, Kind: secret.Kind, Namespace: secret.Namespace, Name: secret.Name,
		PatchType: "merge", Patch: `{"metadata": {"ownerReferences": null}}`,
	}}
	return set
}

// Policies are the guardrails' policies, which the Template delivers. It leaves out any webhook that comes with them, since only OLM's webhooks have OLM's CA.
func Policies(fleet *config.Fleet, guardrails []*config.Guardrail) []manifests.Object {
	all := manifests.Admission(fleet, guardrails, manifests.ServiceEndpoint(fleet), config.WebhookAndNative)
	return slices.DeleteFunc(all, func(o manifests.Object) bool {
		return strings.HasSuffix(o.GetObjectKind().GroupVersionKind().Kind, "WebhookConfiguration")
	})
}
