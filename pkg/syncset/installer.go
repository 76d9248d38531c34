package syncset

import (
	hivev1 "github.com/openshift/hive/apis/hive/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/guardbee/guardbee/internal/render/manifests"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// Installer is a set whose objects have another system, such as ACM or OLM, install guardbee. It
// never deletes or recreates one, since that would uninstall the guardrails.
func Installer(name string, clusters *guardrail.Selector, objects []manifests.Object) hivev1.SelectorSyncSet {
	return hivev1.SelectorSyncSet{
		TypeMeta:   metav1.TypeMeta{APIVersion: hivev1.SchemeGroupVersion.String(), Kind: "SelectorSyncSet"},
		ObjectMeta: metav1.ObjectMeta{Name: name},
		Spec: hivev1.SelectorSyncSetSpec{
			ClusterDeploymentSelector: *clusters.LabelSelector(),
			SyncSetCommonSpec: hivev1.SyncSetCommonSpec{Resources: WithLastApplied(embed(objects...)),
				ResourceApplyMode: hivev1.UpsertResourceApplyMode, ApplyBehavior: hivev1.CreateOrUpdateSyncSetApplyBehavior},
		},
	}
}

// Synced is a set that deletes whatever leaves it. That is safe only for objects that no other set holds.
func Synced(name string, clusters *guardrail.Selector, objects []manifests.Object) hivev1.SelectorSyncSet {
	set := Installer(name, clusters, nil)
	set.Spec.Resources, set.Spec.ResourceApplyMode, set.Spec.ApplyBehavior = embed(objects...), hivev1.SyncResourceApplyMode, hivev1.ApplySyncSetApplyBehavior
	return set
}

// TemplateFile is the name of the Template in a rendered package or bundle. package-operator would
// take a name that ends in .yaml for one of the package's objects.
const TemplateFile = "selectorsyncset.yaml.tmpl"
