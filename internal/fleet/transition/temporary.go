package transition

import (
	hivev1 "github.com/openshift/hive/apis/hive/v1"
	registration "k8s.io/api/admissionregistration/v1"

	"github.com/guardbee/guardbee/internal/render/region"
	"github.com/guardbee/guardbee/pkg/syncset"
)

// temporary collects resources into sets that exist only during a transition, by the clusters that get them.
type temporary struct {
	fleet, role, purpose, part string
	sets                       map[string]syncset.Set
}

func newTemporary(fleet, role, purpose, part string) *temporary {
	return &temporary{fleet, role, purpose, part, map[string]syncset.Set{}}
}

func (t *temporary) add(clusters region.Region, resource syncset.Resource) {
	// Hive's Apply deletes an object whose update is refused as invalid. Admission objects are the ones
	// that hardly any rule applies to. The rest are few, so they can have the slow behaviour that never deletes.
	mayBeRefused := t.role == syncset.Apply && syncset.RefOf(resource).Group != registration.GroupName
	for _, selector := range clusters {
		identity := selector.String()
		set := syncset.NewSet(t.fleet, t.role, t.purpose+t.part, selector)
		if set.Labels[syncset.PurposeLabel] = t.purpose; mayBeRefused {
			set.Spec.ApplyBehavior, identity = hivev1.CreateOrUpdateSyncSetApplyBehavior, identity+" without force"
		}
		set.Name += syncset.PieceSuffix(identity)
		set.Spec.Resources = t.sets[set.Name].Spec.Resources
		set.Spec.Resources = append(set.Spec.Resources, resource)
		t.sets[set.Name] = set
	}
}

func (t *temporary) list() []syncset.Set { return syncset.Sorted(t.sets) }
