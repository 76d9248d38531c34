package predict

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/guardbee/guardbee/internal/fleet/transition"
	"github.com/guardbee/guardbee/pkg/syncset"
)

// Outcome is the harm that a hazard does.
type Outcome string

// The outcomes.
const (
	Recreated Outcome = "deleted, then created again"
	Absent    Outcome = "deleted until the next full re-apply, while Hive reports Success"
	Stuck     Outcome = "cannot be updated, so its set fails"
	Contested Outcome = "written in turn by two sets"
	OnRelabel Outcome = "deleted whenever a label change takes a cluster out of one set"
	Unusable  Outcome = "not applied, and deleted if its set is in Sync mode"
)

// Hazard is an object that Hive would harm although it should stay.
type Hazard struct {
	Object  string  `json:"object"`
	Outcome Outcome `json:"outcome"`
	// SetBySet is the outcome, if it is another, when a cluster sees the new sets before the old ones go.
	SetBySet Outcome `json:"setBySet,omitempty"`
	Cause    string  `json:"cause"`
	Remedy   string  `json:"remedy"`
	// Tally is zero for a hazard that lies in the sets whatever the clusters.
	Tally

	// sets are the two sets of a conflict.
	sets [2]string
}

const (
	moveRemedy = "Keep the object in the Sync set that has it, under that set's name and selector. To move it, first edit that set in place to " +
		"resourceApplyMode: Upsert with no resources and an empty selector, and delete it only once no ClusterSync lists resourcesToDelete under its name."
	adoptRemedy     = "Take the fleet over with `guardbee fleet adopt`, which makes Hive forget the old sets before they go."
	immutableRemedy = "Keep the immutable field as it is, or add the changed object under a new name and remove the old one in a later release."
	oneSetRemedy    = "Leave the object to one set on each cluster. Take it out of a Sync set only after editing that set to resourceApplyMode: Upsert."
	relabelRemedy   = "Hold the object in Upsert sets, and its stub in one Sync set with applyBehavior: CreateOnly whose selector covers all their clusters."
)

// remedyFor advises a takeover if exactly one of two sets belongs to managed-cluster-validating-webhooks.
func remedyFor(usual, one, other string) string {
	if transition.IsLegacyName(one) != transition.IsLegacyName(other) {
		return adoptRemedy
	}
	return usual
}

func (e Event) hazard(next Sets) Hazard {
	// Only an object that is wanted is a hazard, so some set has it.
	newHolder := next[slices.IndexFunc(next, func(set *Set) bool { return set.holds(e.Object) })].Name
	hazard := Hazard{Object: e.Object.String(), Remedy: remedyFor(moveRemedy, e.Set, newHolder)}
	switch e.Cause {
	case SetGone:
		hazard.Cause = fmt.Sprintf("the Sync set %s is gone or no longer selects the cluster, though %s has it", e.Set, newHolder)
	case Dropped:
		hazard.Cause = fmt.Sprintf("it leaves the Sync set %s, though %s has it", e.Set, newHolder)
	case InNamespace:
		hazard.Cause = "the Sync set " + e.Set + " deletes its Namespace"
	case Replaced, Refused:
		hazard.Cause, hazard.Remedy = fmt.Sprintf("the set %s changes its immutable %s", e.Set, immutableFields[e.Object.Kind]), immutableRemedy
	}
	return hazard
}

// passage is one class of clusters going from its old sets to the next.
type passage struct {
	old, next      Sets
	before, wanted Objects
}

// simulate takes a cluster from the old sets, through the given passes, to the next sets. It returns the objects
// that were harmed, and whether Hive deleted or refused any wanted object, in which case the order of writes matters.
func (t passage) simulate(passes []Sets) (cluster *Cluster, harmed map[syncset.Ref]Hazard, touched bool) {
	cluster = NewCluster()
	cluster.Sync(t.old)
	var events []Event
	// The second pass is Hive's retry of what failed.
	for _, sets := range append(passes, t.next, t.next) {
		events = append(events, cluster.Sync(sets)...)
	}
	harmed = map[syncset.Ref]Hazard{}
	for _, event := range slices.Backward(events) {
		if t.wanted[event.Object] == nil {
			continue
		}
		touched = true
		hazard := event.hazard(t.next)
		switch now := cluster.Objects[event.Object]; {
		case event.Cause == Refused:
			hazard.Outcome = Stuck
		case now == nil || now.Inert:
			hazard.Outcome = Absent
		case t.before[event.Object] != nil:
			hazard.Outcome = Recreated
		default:
			continue
		}
		harmed[event.Object] = hazard
	}
	return cluster, harmed, touched
}

// setBySet is what one cluster sees while a pipeline applies each set in turn, and then deletes the rest.
func setBySet(old, next, everyNext Sets) []Sets {
	var passes []Sets
	hub := old
	for _, set := range everyNext {
		was, selects := old.Named(set.Name), next.Named(set.Name) != nil
		if was == nil && !selects || was != nil && was.version == set.version {
			continue
		}
		hub = slices.DeleteFunc(slices.Clone(hub), func(s *Set) bool { return s == was })
		if selects {
			hub = append(hub, set)
			hub.sort()
		}
		passes = append(passes, hub)
	}
	return passes
}

// Conflicts finds the objects of which two of one cluster's sets hold different versions.
func (s Sets) Conflicts() []Hazard {
	type claim struct {
		set     string
		content digest
	}
	var conflicts []Hazard
	claims := make(map[digest]claim, s.size())
	for _, set := range s {
		for _, object := range set.Objects {
			if !set.updates(object) {
				continue
			}
			if first, found := claims[object.id]; found && first.content != object.content {
				conflicts = append(conflicts, Hazard{Object: object.String(), Outcome: Contested, Remedy: remedyFor(oneSetRemedy, first.set, set.Name),
					Cause: fmt.Sprintf("the sets %s and %s hold different versions of it", first.set, set.Name), sets: [2]string{first.set, set.Name}})
			}
			claims[object.id] = claim{set.Name, object.content}
		}
	}
	return conflicts
}

// inherentHazards finds faults in the sets themselves, which do not depend on the clusters that exist today.
func (s Sets) inherentHazards() Hazards {
	found, groups := Hazards{}, samples{}
	// A cluster that leaves a takeover's set for one of the release's gets the object anew, in the same pass.
	s = slices.DeleteFunc(slices.Clone(s), func(set *Set) bool { return set.keeps })
	for ref, holders := range s.holders() {
		for _, set := range holders {
			if set.broken != "" {
				found.Add(Tally{}, Hazard{Object: ref.String(), Outcome: Unusable, Cause: "the set " + set.Name + ": " + set.broken, Remedy: "Correct the set."})
			}
		}
		if len(holders) < 2 || !slices.ContainsFunc(holders, func(set *Set) bool { return set.deletes }) {
			continue
		}
		// A cluster can leave a Sync set and still want the object if another set reaches further.
		for _, made := range groups.of(holders) {
			selecting := holders.For(made)
			leaves := slices.IndexFunc(holders, func(set *Set) bool { return set.deletes && set.broken == "" && !slices.Contains(selecting, set) })
			if leaves >= 0 && selecting.Wanted()[ref] != nil {
				found.Add(Tally{}, Hazard{Object: ref.String(), Outcome: OnRelabel, Remedy: remedyFor(relabelRemedy, holders[leaves].Name, selecting[0].Name),
					Cause: fmt.Sprintf("the Sync set %s has it, and so has %s, which selects other clusters", holders[leaves].Name, selecting[0].Name)})
				break
			}
		}
	}
	return found
}

// Hazards groups identical hazards, and counts their clusters.
type Hazards map[string]Hazard

// Add records hazards of some clusters.
func (h Hazards) Add(clusters Tally, hazards ...Hazard) {
	for _, hazard := range hazards {
		key := strings.Join([]string{hazard.Cause, string(hazard.Outcome), string(hazard.SetBySet), hazard.Object}, "\x00")
		hazard.Tally = h[key].Tally
		hazard.Add(clusters)
		h[key] = hazard
	}
}

// List has the hazards of one cause together.
func (h Hazards) List() []Hazard {
	list := []Hazard{}
	for _, key := range slices.Sorted(maps.Keys(h)) {
		list = append(list, h[key])
	}
	return list
}

// PendingDeletions finds the wanted objects that Hive has on record to delete from one cluster. It takes those
// records by set, and the sets that will select the cluster.
// A cluster that missed some releases can have records that no set on the hub shows.
func PendingDeletions(recorded map[string][]syncset.Ref, next Sets) []Hazard {
	var hazards []Hazard
	wanted := next.Wanted()
	for name, refs := range recorded {
		set := next.Named(name)
		for _, ref := range refs {
			if wanted[ref] == nil || set != nil && (!set.deletes || set.holds(ref)) {
				continue
			}
			hazard := Hazard{Object: ref.String(), Outcome: Absent, Cause: "the cluster's ClusterSync still has it on record under " + name,
				Remedy: "Let Hive sync the cluster first, or put a set of that name on the hub with resourceApplyMode: Upsert, no resources and an empty selector."}
			if set == nil {
				hazard.Outcome = Recreated
			}
			hazards = append(hazards, hazard)
		}
	}
	return hazards
}
