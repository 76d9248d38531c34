package transition

import (
	"slices"
	"strings"

	"github.com/guardbee/guardbee/pkg/syncset"
)

// AfterApplying gives the sets that a hub has once a pipeline has replaced the old ones with next. That
// is next itself, unless it is one ring's share of a release, which leaves the other rings' sets alone.
func AfterApplying(old, next []syncset.Set) []syncset.Set {
	applied := syncset.Labelled(next, syncset.RoleLabel, syncset.Apply)
	if len(applied) == 0 {
		return next
	}
	ring, rings := applied[0].Labels[syncset.RingLabel], strings.Split(applied[0].Annotations[syncset.RingsAnnotation], ",")
	last := ring == rings[len(rings)-1]
	withPruneSets := len(applied) < len(next)
	if len(rings) == 1 || len(syncset.Labelled(applied, syncset.RingLabel, ring)) < len(applied) || withPruneSets != last {
		return next
	}
	replaced := syncset.IndexByName(next)
	after := slices.Concat(next, syncset.Filter(old, func(set syncset.Set) bool {
		_, isReplaced := replaced[set.Name]
		owner := set.Labels[syncset.RingLabel]
		// What belongs to no ring of the release is the last ring's to delete.
		return !isReplaced && owner != ring && (!last || slices.Contains(rings, owner))
	}))
	syncset.SortByName(after)
	return after
}
