// Package transition moves a hub from one release of the sets to another, without losing an object.
package transition

import (
	"fmt"
	"maps"
	"regexp"
	"slices"

	"github.com/guardbee/guardbee/internal/render/region"
	"github.com/guardbee/guardbee/pkg/guardrail"
	"github.com/guardbee/guardbee/pkg/syncset"
)

// The values of PurposeLabel.
const (
	// Withdrawn sets hold stubs for what a prune set has and a cluster's release does not.
	Withdrawn = "withdrawn"
	// Superseded sets keep objects that a release replaces with others, until those are working.
	Superseded = "superseded"
	// Carried sets hold another system's objects until guardbee reaches their clusters.
	Carried = "carried"
	// Retired sets hold stubs of what another system left. Deleting the set deletes those objects.
	Retired = "retired"
)

// AllRings makes Step move every ring at once.
const AllRings = ""

// Step gives the apply and prune sets that a hub should have once a ring has taken the next release, while
// every other cluster keeps what the current sets give it.
//
// When no other cluster is left, the result is next itself, unless next supersedes some objects. Those stay
// until the hub is given next, which is safe once every cluster has applied the result and runs its server.
func Step(current, next []syncset.Set, ring string) ([]syncset.Set, error) {
	t, err := newTurn(current, next, ring)
	if err != nil {
		return nil, err
	}
	kept := syncset.Labelled(t.applied, syncset.PurposeLabel, Superseded)
	if ring == AllRings {
		return complete(t.current, t.next, kept)
	}
	var wanted []syncset.Set
	for j, r := range t.rings {
		wanted = append(wanted, r.share(t.will, j == len(t.rings)-1)...)
	}
	last := ring == t.rings[len(t.rings)-1].Name
	have := syncset.IndexByName(syncset.Filter(t.applied, func(set syncset.Set) bool { return set.Labels[syncset.PurposeLabel] != Superseded }))
	// An earlier ring's server has been processed, while next's image may still be a parameter.
	if !maps.EqualFunc(have, syncset.IndexByName(wanted), func(a, b syncset.Set) bool {
		return syncset.SameSpec(a, b) || last && syncset.AwaitsImage(b) && syncset.SameObjects(a, b)
	}) {
		return t.stage()
	}
	next = slices.Clone(t.next)
	for j, set := range next {
		if processed, found := have[set.Name]; found && syncset.AwaitsImage(set) {
			next[j] = processed
		}
	}
	return complete(t.current, next, kept)
}

// turn is a release reaching one ring, or all.
type turn struct {
	current, next []syncset.Set
	rings         []Ring
	// These are the results of changes.
	unchanged, was, will []syncset.Set
	// applied are the apply sets that take the place of those in was. None selects both the ring's clusters and others.
	applied []syncset.Set
}

func newTurn(current, next []syncset.Set, ring string) (t turn, err error) {
	if t.rings, err = Rings(next); err != nil {
		return t, err
	}
	current = syncset.Filter(current, func(set syncset.Set) bool { return isRole(set, syncset.Apply) || isRole(set, syncset.Prune) })
	if mixesLayouts(current, next) {
		next = besideTheOtherLayout(current, next)
	}
	t.current, t.next = current, next
	t.unchanged, t.was, t.will = changes(current, next)
	if ring == AllRings {
		t.applied = slices.Concat(syncset.Labelled(t.will, syncset.RoleLabel, syncset.Apply), superseded(current, next, region.Everywhere))
		return t, nil
	}
	i := slices.IndexFunc(t.rings, func(r Ring) bool { return r.Name == ring })
	if i < 0 {
		return t, fmt.Errorf("no cluster can be in the ring %q", ring)
	}
	last, taken := i == len(t.rings)-1, t.rings[i].clusters
	if last {
		// The clusters that leave the fleet go with the last ring.
		taken = region.Everywhere
		for _, earlier := range t.rings[:i] {
			taken = taken.Without(earlier.clusters)
		}
	}
	t.applied = slices.Concat(t.rings[i].share(t.will, last), superseded(current, next, taken))
	inRing := syncset.IndexByName(t.applied)
	for _, set := range syncset.Labelled(t.was, syncset.RoleLabel, syncset.Apply) {
		if set.Labels[syncset.PurposeLabel] != Withdrawn {
			t.applied = append(t.applied, remainder(set, taken, inRing)...)
		}
	}
	return t, nil
}

// stage is the hub's sets while it still has some of both releases.
func (t turn) stage() ([]syncset.Set, error) {
	return withPruneSets(slices.Concat(t.unchanged, t.applied), t.was, t.will)
}

func isRole(set syncset.Set, role string) bool { return set.Labels[syncset.RoleLabel] == role }

// changes sets aside the sets that all rings share and that stay as they are. It gives the others of each
// side with no merged set, since clusters are about to differ in which version they get.
func changes(current, next []syncset.Set) (unchanged, was, will []syncset.Set) {
	old, same := syncset.IndexByName(current), map[string]bool{}
	for _, set := range next {
		shared := set.Labels[syncset.RingLabel] == "" && isRole(set, syncset.Apply) || syncset.Merged(set)
		if before, found := old[set.Name]; found && shared && syncset.SameSpec(before, set) {
			unchanged, same[set.Name] = append(unchanged, syncset.Bare(before)), true
		}
	}
	changed := func(set syncset.Set) bool { return !same[set.Name] }
	return unchanged, unmerged(syncset.Filter(current, changed)), unmerged(syncset.Filter(next, changed))
}

func unmerged(sets []syncset.Set) []syncset.Set {
	byName := syncset.IndexByName(sets)
	for _, set := range syncset.Filter(sets, syncset.Merged) {
		apply, prune := syncset.Unmerge(set)
		byName[apply.Name], byName[prune.Name] = apply, prune
	}
	return syncset.Sorted(byName)
}

var pieceName = regexp.MustCompile(`\.x[0-9a-f]{8}$`)

// nameOfPiece is for the part of a set that has some of its clusters. The set may itself be such a part.
func nameOfPiece(set syncset.Set, selector *guardrail.Selector) string {
	return pieceName.ReplaceAllString(set.Name, "") + syncset.PieceSuffix(set.Name+" "+selector.String())
}

// remainder is an apply set for those of its clusters that are not taken, under names that are free.
func remainder(set syncset.Set, taken region.Region, used map[string]syncset.Set) []syncset.Set {
	var pieces []syncset.Set
	for i, selector := range syncset.ClustersOf(set).Without(taken) {
		piece := syncset.Bare(set)
		if syncset.ClustersOf(set).Overlaps(taken) {
			piece.Spec.ClusterDeploymentSelector = *selector.LabelSelector()
		}
		if _, clash := used[set.Name]; clash || i > 0 {
			piece.Name = nameOfPiece(set, selector)
		}
		pieces = append(pieces, piece)
	}
	return pieces
}
