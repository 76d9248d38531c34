package syncset

import (
	"encoding/json"
	"slices"
	"strings"
)

// AfterApplying gives the sets that a hub has once a pipeline has replaced the old ones with next. That
// is next itself, unless it is one ring's share of a release, which leaves the other rings' sets alone.
func AfterApplying(old, next []Set) []Set {
	applied := Labelled(next, RoleLabel, Apply)
	if len(applied) == 0 {
		return next
	}
	ring, rings := applied[0].Labels[RingLabel], strings.Split(applied[0].Annotations[RingsAnnotation], ",")
	last := ring == rings[len(rings)-1]
	withPruneSets := len(applied) < len(next)
	if len(rings) == 1 || len(Labelled(applied, RingLabel, ring)) < len(applied) || withPruneSets != last {
		return next
	}
	replaced := indexByName(next)
	after := slices.Concat(next, Filter(old, func(set Set) bool {
		_, isReplaced := replaced[set.Name]
		owner := set.Labels[RingLabel]
		// What belongs to no ring of the release is the last ring's to delete.
		return !isReplaced && owner != ring && (!last || slices.Contains(rings, owner))
	}))
	sortByName(after)
	return after
}

// ClientSideLimit is the most that client-side apply can manage, since it keeps a copy of the whole
// object in an annotation.
const ClientSideLimit = 256 << 10

// roomToProcess allows for the parameters' values, and for the set's other annotations.
const roomToProcess = 1 << 10

// TooLargeForClientSide names the sets that `oc apply` can write only with --server-side.
func TooLargeForClientSide(sets []Set) (names []string) {
	for _, set := range sets {
		// kubectl escapes <, > and & in its copy, as Marshal does.
		if text, err := json.Marshal(set); err == nil && len(text)+roomToProcess > ClientSideLimit {
			names = append(names, set.Name)
		}
	}
	return names
}
