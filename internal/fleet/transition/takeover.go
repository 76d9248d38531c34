package transition

import (
	"fmt"
	"regexp"
	"slices"

	hivev1 "github.com/openshift/hive/apis/hive/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/guardbee/guardbee/internal/render/manifests"
	"github.com/guardbee/guardbee/pkg/guardrail"
	"github.com/guardbee/guardbee/pkg/syncset"
)

var legacyName = regexp.MustCompile(`^managed-cluster-validating-webhooks-\d+$`)

// IsLegacyName reports whether a name is that of a set of managed-cluster-validating-webhooks.
func IsLegacyName(name string) bool { return legacyName.MatchString(name) }

// IsLegacy is IsLegacyName for a set.
func IsLegacy(set syncset.Set) bool { return IsLegacyName(set.Name) }

// Tombstone is a Sync set edited so that Hive forgets what it would delete. It selects every cluster,
// since one that was relabelled while paused would otherwise take the set for deleted.
func Tombstone(set syncset.Set) syncset.Set {
	set.Spec = hivev1.SelectorSyncSetSpec{SyncSetCommonSpec: hivev1.SyncSetCommonSpec{ResourceApplyMode: hivev1.UpsertResourceApplyMode}}
	return set
}

// IsTombstone reports whether Tombstone would leave a set as it is.
func IsTombstone(set syncset.Set) bool { return syncset.SameSpec(set, Tombstone(set)) }

// Carry puts the objects of another system's sets into guardbee's layout, with the release's prune
// sets. Clusters keep what they have, and Step can then move them to the release ring by ring.
func Carry(old, release []syncset.Set) ([]syncset.Set, error) {
	var carried []syncset.Set
	for _, set := range old {
		if spec := set.Spec; len(spec.Patches) > 0 || len(spec.Secrets) > 0 || spec.EnableResourceTemplates {
			return nil, fmt.Errorf("the set %s has patches, secrets or resource templates, which guardbee cannot take over; move them to a set of their own", set.Name)
		}
		resources, err := rewrite(set.Spec.Resources, func(*unstructured.Unstructured) error { return nil })
		if err != nil {
			return nil, fmt.Errorf("the set %s: %w", set.Name, err)
		}
		for _, selector := range syncset.ClustersOf(set) {
			piece := temporarySet(release[0].Labels[syncset.FleetLabel], syncset.Apply, Carried, Carried+"-"+set.Name, selector)
			piece.Spec.Resources = resources
			carried = append(carried, piece)
		}
	}
	return withPruneSets(carried, nil, release)
}

// Retire makes the sets that remove, once applied and then deleted, each of another system's objects
// from the clusters of the fleet on which the release has no such object.
func Retire(old, release []syncset.Set) ([]syncset.Set, error) {
	var leftovers []runtime.RawExtension
	listed := map[syncset.Ref]bool{}
	for _, set := range old {
		for _, resource := range set.Spec.Resources {
			if ref := syncset.RefOf(resource); !listed[ref] {
				listed[ref], leftovers = true, append(leftovers, resource)
			}
		}
	}
	stubs, err := rewrite(leftovers, disarm)
	if err != nil {
		return nil, err
	}
	pruned := syncset.Labelled(release, syncset.RoleLabel, syncset.Prune)
	core := slices.IndexFunc(pruned, syncset.HoldsServer)
	if core < 0 {
		return nil, fmt.Errorf("there is no %s set that holds the Namespace", syncset.Prune)
	}
	return holdersIn(pruned).uncovered(syncset.ClustersOf(pruned[core]), stubs, func(selector *guardrail.Selector) syncset.Set {
		return temporarySet(pruned[core].Labels[syncset.FleetLabel], syncset.Prune, Retired, Retired+syncset.PieceSuffix(selector.String()), selector)
	}), nil
}

// disarm makes a stub of an object that guardbee did not render, for the clusters that never had it.
func disarm(object *unstructured.Unstructured) error {
	for _, field := range []string{"webhooks", "rules", "subjects", "data"} {
		delete(object.Object, field)
	}
	object.SetAnnotations(nil)
	object.SetLabels(labels.Merge(object.GetLabels(), labels.Set{manifests.InertLabel: "true"}))
	if _, runsPods, _ := unstructured.NestedFieldNoCopy(object.Object, "spec", "template", "spec"); runsPods {
		return unstructured.SetNestedField(object.Object, "true", "spec", "template", "spec", "nodeSelector", manifests.InertLabel)
	}
	return nil
}

func rewrite(resources []runtime.RawExtension, edit func(*unstructured.Unstructured) error) ([]runtime.RawExtension, error) {
	var objects []manifests.Object
	for _, resource := range resources {
		object := &unstructured.Unstructured{}
		if err := object.UnmarshalJSON(resource.Raw); err != nil {
			return nil, err
		}
		if err := edit(object); err != nil {
			return nil, err
		}
		objects = append(objects, object)
	}
	return syncset.Embed(objects)
}
