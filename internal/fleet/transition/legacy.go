package transition

import (
	"errors"
	"fmt"
	"regexp"

	hivev1 "github.com/openshift/hive/apis/hive/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/guardbee/guardbee/pkg/syncset"
)

var legacyName = regexp.MustCompile(`^managed-cluster-validating-webhooks-\d+$`)

// IsLegacyName reports whether a name is that of a set of managed-cluster-validating-webhooks.
func IsLegacyName(name string) bool { return legacyName.MatchString(name) }

// IsLegacy is IsLegacyName for a set.
func IsLegacy(set syncset.Set) bool { return IsLegacyName(set.Name) }

// Tombstone is a Sync set edited so that Hive forgets what it would delete. It selects every cluster, since one that
// was relabelled while paused would otherwise take the set for deleted. It has no labels or annotations, by which the
// set's old pipeline would know it, and delete it.
func Tombstone(set syncset.Set) syncset.Set {
	set.ObjectMeta = metav1.ObjectMeta{Name: set.Name}
	set.Spec = hivev1.SelectorSyncSetSpec{SyncSetCommonSpec: hivev1.SyncSetCommonSpec{ResourceApplyMode: hivev1.UpsertResourceApplyMode}}
	return set
}

// IsTombstone reports whether a set has a Tombstone's spec.
func IsTombstone(set syncset.Set) bool { return syncset.SameSpec(set, Tombstone(set)) }

// Carried is the purpose of the apply sets that hold another system's objects until guardbee reaches their clusters.
const Carried = "carried"

func (l layout) carries() bool { return len(Carrying(l.applied)) > 0 }

// Carry makes apply and prune sets of another system's Sync sets, as if they were an early release of guardbee's.
// Clusters keep what they have, and Step can then move them to the release ring by ring.
func Carry(old, release []syncset.Set) ([]syncset.Set, error) {
	l := layout{pruned: open(release).pruned}
	for _, set := range old {
		if spec := set.Spec; len(spec.Patches) > 0 || len(spec.Secrets) > 0 || spec.EnableResourceTemplates {
			return nil, fmt.Errorf("the set %s has patches, secrets or resource templates, which guardbee cannot take over; move them to a set of their own", set.Name)
		}
		for _, selector := range syncset.ClustersOf(set) {
			piece := syncset.NewSet(release[0].Labels[syncset.FleetLabel], syncset.Apply, Carried+"-"+set.Name, selector)
			piece.Labels[syncset.PurposeLabel] = Carried
			piece.Spec.ApplyBehavior, piece.Spec.Resources = hivev1.CreateOrUpdateSyncSetApplyBehavior, syncset.WithLastApplied(set.Spec.Resources)
			l.applied = append(l.applied, syncset.Unnarrow(piece))
		}
	}
	return l.recording(old)
}

// Record puts another system's objects on record beside a fleet's sets, so that the end of a takeover deletes them.
func Record(current, old []syncset.Set) ([]syncset.Set, error) { return open(current).recording(old) }

func (l layout) recording(old []syncset.Set) ([]syncset.Set, error) {
	core, found := l.core()
	if !found {
		return nil, errors.New("there is no prune set that holds the Namespace")
	}
	// A cluster that was relabelled while it slept may have any of the objects.
	var everywhere syncset.Set
	for _, set := range old {
		everywhere.Spec.Resources = syncset.Including(everywhere.Spec.Resources, set.Spec.Resources)
	}
	l.keptRecords, l.inTakeover = recordsFor(core, l.keptRecords, l.pruned, []syncset.Set{everywhere}), unlessDone
	return l.sets()
}

// IsLegacyTombstone reports whether a set is one that a takeover has emptied.
func IsLegacyTombstone(set syncset.Set) bool { return IsLegacy(set) && IsTombstone(set) }

// Carrying picks the sets that Carry has made of another system's.
func Carrying(sets []syncset.Set) []syncset.Set {
	return syncset.Labelled(sets, syncset.PurposeLabel, Carried)
}
