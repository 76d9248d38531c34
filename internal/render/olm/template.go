package olm

import (
	"slices"

	templatev1 "github.com/openshift/api/template/v1"
	hivev1 "github.com/openshift/hive/apis/hive/v1"
	corev1 "k8s.io/api/core/v1"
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

// deliveryTemplate holds none of the fleet's messages or CEL, which travel in the bundle's image.
func deliveryTemplate(fleet *config.Fleet, r release, namespace *corev1.Namespace, guardrails []*config.Guardrail) ([]byte, error) {
	// The bundle goes only to clusters that match the placement of every guardrail in it.
	requirements := slices.Concat(fleet.ClusterSelector.Requirements(), r.Ring.Selector.Requirements())
	for _, g := range guardrails {
		requirements = append(requirements, g.Placement.Gate().Requirements()...)
	}
	clusters := guardrail.Where(requirements...)

	subscribing, err := manifests.FromSkeleton[[]*unstructured.Unstructured]("olm-subscription.yaml.tmpl", r)
	if err != nil {
		return nil, err
	}
	monitoring, err := manifests.NewMonitoring(fleet)
	if err != nil {
		return nil, err
	}
	name := fleet.Names.Sets + "-olm"
	install := syncset.Installer(name, clusters, append([]manifests.Object{namespace}, manifests.AsObjects(*subscribing)...))
	// Monitoring has its own set, because a set fails on a cluster that lacks one of its kinds.
	watch := syncset.Installer(name+"-monitoring", clusters, monitoring.Objects())
	return syncset.Template(name+"-template", parameters, []hivev1.SelectorSyncSet{install, watch})
}
