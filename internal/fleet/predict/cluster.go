package predict

import (
	"maps"
	"slices"

	"github.com/guardbee/guardbee/pkg/syncset"
)

// Cluster is one cluster's objects, and what Hive remembers about it.
type Cluster struct {
	Objects Objects

	records           map[string]record
	deletedNamespaces map[string]bool
	events            []Event
}

type record struct {
	// applied is the version that last succeeded.
	applied  digest
	toDelete []syncset.Ref
}

// Cause is why Hive deleted an object, or could not write it.
type Cause int

// The causes.
const (
	// SetGone is a Sync set that was deleted, or no longer selects the cluster.
	SetGone Cause = iota
	// Dropped is an object that left a Sync set.
	Dropped
	// InNamespace is an object that went with its Namespace.
	InNamespace
	// Replaced is an object that Hive deleted and created again, as it does by default when an immutable field changes.
	Replaced
	// Refused is such a change under CreateOrUpdate, or in a patch. Nothing is deleted, and the set fails.
	Refused
)

// Event is a deletion or a refused update.
type Event struct {
	Object syncset.Ref
	Set    string
	Cause  Cause
}

// NewCluster is a cluster that Hive has not visited.
func NewCluster() *Cluster {
	return &Cluster{Objects: Objects{}, records: map[string]record{}, deletedNamespaces: map[string]bool{}}
}

// Sync simulates one of Hive's passes, given the sets that select the cluster.
func (c *Cluster) Sync(sets Sets) []Event {
	c.events = nil
	for _, name := range slices.Sorted(maps.Keys(c.records)) {
		if sets.Named(name) == nil {
			for _, ref := range c.records[name].toDelete {
				c.delete(Event{ref, name, SetGone})
			}
			delete(c.records, name)
		}
	}
	for _, set := range sets {
		if old := c.records[set.Name]; old.applied != set.version {
			c.records[set.Name] = c.syncSet(set, old)
		}
	}
	return c.events
}

// Reapply is the pass that Hive makes every two hours, which skips no set.
func (c *Cluster) Reapply(sets Sets) []Event {
	for name, old := range c.records {
		c.records[name] = record{toDelete: old.toDelete}
	}
	return c.Sync(sets)
}

func (c *Cluster) syncSet(set *Set, old record) (next record) {
	applied := 0
	for applied < len(set.Objects) && c.apply(set, set.Objects[applied]) {
		applied++
	}
	if applied == len(set.Objects) && c.patch(set) {
		next.applied = set.version
	}
	if !set.deletes {
		return next
	}
	next.toDelete = make([]syncset.Ref, 0, len(set.Objects))
	for i, object := range set.Objects {
		if i < applied || slices.Contains(old.toDelete, object.Ref) {
			next.toDelete = append(next.toDelete, object.Ref)
		}
	}
	for _, ref := range old.toDelete {
		if !set.holds(ref) {
			c.delete(Event{ref, set.Name, Dropped})
		}
	}
	return next
}

func (c *Cluster) apply(set *Set, object *Object) (succeeded bool) {
	switch stored := c.Objects[object.Ref]; {
	case c.deletedNamespaces[object.Namespace]:
		return false
	case stored == nil:
	case set.createOnly:
		return true
	case stored.immutable != object.immutable && set.replaces:
		c.delete(Event{object.Ref, set.Name, Replaced})
	case stored.immutable != object.immutable:
		c.events = append(c.events, Event{object.Ref, set.Name, Refused})
		return false
	}
	if object.IsNamespace() {
		delete(c.deletedNamespaces, object.Name)
	}
	c.Objects[object.Ref] = object
	return true
}

// patch updates the objects that a CreateOnly set both holds and patches. Hive never forces a patch.
func (c *Cluster) patch(set *Set) (succeeded bool) {
	for _, object := range set.Objects {
		if !set.createOnly || !set.updates(object) {
			continue
		}
		if c.Objects[object.Ref].immutable != object.immutable {
			c.events = append(c.events, Event{object.Ref, set.Name, Refused})
			return false
		}
		c.Objects[object.Ref] = object
	}
	return true
}

func (c *Cluster) delete(event Event) {
	if c.Objects[event.Object] == nil {
		return
	}
	delete(c.Objects, event.Object)
	c.events = append(c.events, event)
	if !event.Object.IsNamespace() {
		return
	}
	c.deletedNamespaces[event.Object.Name] = true
	for ref := range c.Objects {
		if ref.Namespace == event.Object.Name {
			c.delete(Event{ref, event.Set, InNamespace})
		}
	}
}
