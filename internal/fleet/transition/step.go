// Package transition works out a hub's sets from which release each ring runs, and the writes that lead there.
package transition

import (
	"fmt"
	"regexp"
	"slices"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/guardbee/guardbee/internal/render/region"
	"github.com/guardbee/guardbee/pkg/syncset"
)

// AllRings makes Step move every ring at once.
const AllRings = ""

// Step gives the sets that a hub should have once a ring runs the next release, while every other cluster keeps
// what the current sets give it. When no other cluster is left, and no takeover is going on, that is next itself.
func Step(current, next []syncset.Set, ring string) ([]syncset.Set, error) {
	was, will := open(current), open(next).ended()
	if was.mixesWith(will) && will.isOlder() {
		// An older layout knows nothing of the patches that have narrowed the webhooks which it shares.
		for i, set := range will.applied {
			will.applied[i] = syncset.Unnarrow(set)
		}
	}
	l := layout{applied: will.applied}
	var others []syncset.Set
	if ring != AllRings {
		rings, err := Rings(next)
		if err != nil {
			return nil, err
		}
		i := slices.IndexFunc(rings, func(r Ring) bool { return r.Name == ring })
		if i < 0 {
			return nil, fmt.Errorf("no cluster can be in the ring %q", ring)
		}
		l.applied = rings[i].share(will.applied, i == len(rings)-1)
		others = remainders(was.applied, takenBy(rings, i), syncset.IndexByName(l.applied))
		l.applied = append(l.applied, others...)
	}
	err := l.takeOver(was, will)
	if err == nil {
		l.pruned, err = pruneSets(was.pruned, will.pruned, slices.Concat(others, l.kept))
	}
	if err != nil {
		return nil, err
	}
	return l.sets()
}

// takenBy is the clusters that a ring's turn is for. Those that leave the fleet go with the last ring.
func takenBy(rings []Ring, i int) region.Region {
	if i < len(rings)-1 {
		return rings[i].clusters
	}
	taken := region.Everywhere
	for _, earlier := range rings[:i] {
		taken = taken.Without(earlier.clusters)
	}
	return taken
}

var pieceName = regexp.MustCompile(`\.x[0-9a-f]{8}$`)

// remainders are apply sets for those of their clusters that are not taken, under names that are free.
func remainders(sets []syncset.Set, taken region.Region, used map[string]syncset.Set) (pieces []syncset.Set) {
	for _, set := range sets {
		for i, selector := range syncset.ClustersOf(set).Without(taken) {
			piece := set
			if syncset.ClustersOf(set).Overlaps(taken) {
				piece.Spec.ClusterDeploymentSelector = *selector.LabelSelector()
			}
			if _, clash := used[set.Name]; clash || i > 0 {
				piece.Name = pieceName.ReplaceAllString(set.Name, "") + syncset.PieceSuffix(set.Name+" "+selector.String())
			}
			pieces = append(pieces, piece)
		}
	}
	return pieces
}

// Emptied is the purpose of a set that is no longer wanted, and is left in a pipeline's output for one change.
const Emptied = "emptied"

// WithEmptied adds an empty version of each previous set that the next sets lack. Applying them is then the whole
// change: it makes no difference whether a pipeline deletes the old sets before, afterwards or never.
func WithEmptied(previous, next []syncset.Set) []syncset.Set {
	all := syncset.IndexByName(next)
	for _, set := range previous {
		if _, stays := all[set.Name]; !stays && !syncset.IsEmpty(set) && (isRole(set, syncset.Apply) || isRole(set, syncset.Prune)) {
			set = syncset.Bare(set)
			set.Spec.Resources, set.Spec.Patches, set.Annotations = nil, nil, nil
			set.Labels = labels.Merge(set.Labels, labels.Set{syncset.PurposeLabel: Emptied})
			all[set.Name] = set
		}
	}
	return syncset.Sorted(all)
}
