package transition

import (
	"slices"

	"github.com/guardbee/guardbee/pkg/syncset"
)

// Verb is what a Write does.
type Verb string

// The verbs. Widen and Empty are passing states of a set that a later write finishes.
const (
	Create Verb = "create"
	Update Verb = "update"
	Widen  Verb = "widen"
	Empty  Verb = "empty"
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
	pruned := stubSets(target)
	// No object may reach a cluster before the stub that can remove it.
	for _, set := range pruned {
		if old, found := w.hub[set.Name]; !found {
			w.put(Create, set)
		} else if wide, err := widen(recordOnly(old), set); err == nil && !syncset.SameSpec(wide, old) {
			w.put(Widen, wide)
		}
	}
	// Of two sets with one object, the last applied wins, and its version stays after that set has gone. So one
	// set stops writing an object before another starts. That deletes nothing.
	dropStale(syncset.Apply)
	changed := syncset.Filter(target, func(set syncset.Set) bool { return (isRole(set, syncset.Apply) || syncset.Merged(set)) && !w.has(set) })
	syncset.SortByName(changed)
	// A superseded webhook may have to fail open before the server changes, since an older one does not know its path.
	changed = slices.Concat(syncset.Labelled(changed, syncset.PurposeLabel, Superseded),
		syncset.Filter(changed, func(set syncset.Set) bool { return set.Labels[syncset.PurposeLabel] != Superseded }))
	appliedEarlier, patchedEarlier := holders{}, holders{}
	for _, set := range changed {
		if old := w.hub[set.Name]; appliedEarlier.overlap(old, syncset.RefsOf(old)) || patchedEarlier.overlap(old, patchedBy(old)) {
			w.put(Empty, recordOnly(old))
		}
		appliedEarlier.add(set, syncset.RefsOf(set))
		patchedEarlier.add(set, patchedBy(set))
	}
	for _, set := range slices.Concat(changed, pruned) {
		w.put(Update, set)
	}
	dropStale(syncset.Prune)
	return w.writes
}

// recordOnly is a set that changes no object, and has on record all that it had.
func recordOnly(set syncset.Set) syncset.Set {
	switch {
	case syncset.Merged(set):
		_, set = syncset.Unmerge(set)
	case isRole(set, syncset.Apply):
		set.Spec.Resources, set.Spec.Patches = nil, nil
	}
	return set
}

func patchedBy(set syncset.Set) map[syncset.Ref]bool {
	refs := map[syncset.Ref]bool{}
	for _, patch := range set.Spec.Patches {
		refs[syncset.NewRef(patch.APIVersion, patch.Kind, patch.Namespace, patch.Name)] = true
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

func includes(all, some map[string]string) bool {
	for key, value := range some {
		if all[key] != value {
			return false
		}
	}
	return true
}
