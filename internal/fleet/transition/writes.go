package transition

import (
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/guardbee/guardbee/pkg/syncset"
)

// Verb is what a Write does.
type Verb string

// The verbs. Widen and Empty are passing states of a set that a later write finishes. Forget writes a
// Tombstone, and so also removes the labels and annotations that others have added.
const (
	Create Verb = "create"
	Update Verb = "update"
	Widen  Verb = "widen"
	Empty  Verb = "empty"
	Forget Verb = "forget"
	Delete Verb = "delete"
)

// Write is one change to a hub's sets.
type Write struct {
	Verb Verb
	Set  syncset.Set
}

func (w Write) String() string { return string(w.Verb) + " " + w.Set.Name }

// Writes takes a hub from the live sets to the target in an order that is safe at every point, since
// Hive acts on each write as it comes. It leaves alone the sets that are neither apply nor prune sets.
func Writes(live, target []syncset.Set) []Write {
	w := &writer{hub: syncset.IndexByName(live)}
	wanted := syncset.IndexByName(target)
	dropStale := func(role string) {
		for _, set := range slices.Backward(syncset.Labelled(live, syncset.RoleLabel, role)) {
			if _, stays := wanted[set.Name]; !stays {
				w.writes = append(w.writes, Write{Delete, set})
				delete(w.hub, set.Name)
			}
		}
	}
	pruned := syncset.Labelled(target, syncset.RoleLabel, syncset.Prune)
	// No object may reach a cluster before the stub that can remove it.
	for _, set := range pruned {
		if old, found := w.hub[set.Name]; !found {
			w.put(Create, set)
		} else if wide, err := widen(recordOnly(syncset.Bare(old)), set); err == nil && !syncset.SameSpec(wide, old) {
			w.put(Widen, wide)
		}
	}
	// Of two sets with one object, the last applied wins, and its version stays after that set has gone. So one
	// set stops writing an object before another starts. That deletes nothing.
	dropStale(syncset.Apply)
	changed := syncset.Filter(target, func(set syncset.Set) bool { return isRole(set, syncset.Apply) && !w.has(set) })
	syncset.SortByName(changed)
	// An old webhook has to fail open before the server changes, since the new one may not know its path.
	changed = slices.Concat(TakingOver(changed), syncset.Filter(changed, func(set syncset.Set) bool { return set.Labels[syncset.PurposeLabel] != Takeover }))
	appliedEarlier, patchedEarlier := syncset.Holders{}, syncset.Holders{}
	for _, set := range changed {
		if old := w.hub[set.Name]; appliedEarlier.Overlap(old, syncset.RefsOf(old)) || patchedEarlier.Overlap(old, patchedBy(old)) {
			w.put(Empty, recordOnly(old))
		}
		appliedEarlier.Add(set, syncset.RefsOf(set))
		patchedEarlier.Add(set, patchedBy(set))
	}
	for _, set := range slices.Concat(changed, pruned) {
		w.put(Update, set)
	}
	dropStale(syncset.Prune)
	return w.writes
}

func patchedBy(set syncset.Set) map[syncset.Ref]bool {
	refs := map[syncset.Ref]bool{}
	for _, patch := range set.Spec.Patches {
		refs[syncset.TargetOf(patch)] = true
	}
	return refs
}

type writer struct {
	hub    map[string]syncset.Set
	writes []Write
}

func (w *writer) put(verb Verb, set syncset.Set) {
	if w.has(set) {
		return
	}
	if _, found := w.hub[set.Name]; !found {
		verb = Create
	}
	w.writes, w.hub[set.Name] = append(w.writes, Write{verb, set}), set
}

// has ignores the labels and annotations that others have added.
func (w *writer) has(set syncset.Set) bool {
	old, found := w.hub[set.Name]
	return found && syncset.SameSpec(old, set) && includes(old.Labels, set.Labels) && includes(old.Annotations, set.Annotations)
}

// includes allows for more keys, unless they are guardbee's own.
func includes(stored, wanted map[string]string) bool {
	return maps.Equal(stored, Merge(stored, wanted))
}

// Merge gives a stored set's labels or annotations after a write.
func Merge(stored, wanted map[string]string) map[string]string {
	others := maps.Clone(stored)
	maps.DeleteFunc(others, func(key, _ string) bool { return strings.HasPrefix(key, syncset.KeyPrefix) })
	return labels.Merge(others, wanted)
}

// Has reports whether a stored set does what the wanted one does, on the clusters that guardbee is not uninstalled from.
func Has(stored, wanted syncset.Set) bool {
	return syncset.SameSpec(stored, wanted) || syncset.SameSpec(stored, WithoutUninstalled([]syncset.Set{wanted})[0])
}
