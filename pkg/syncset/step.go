package syncset

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/guardbee/guardbee/pkg/guardrail"
)

// The values of PurposeLabel.
const (
	// Withdrawn sets hold stubs for what a prune set has and a cluster's release does not.
	Withdrawn = "withdrawn"
	// Carried sets hold another system's objects until guardbee reaches their clusters.
	Carried = "carried"
	// Retired sets hold stubs of what another system left. Deleting the set deletes those objects.
	Retired = "retired"
)

// Ring is one ring of a rendered release.
type Ring struct {
	Name     string
	clusters region
}

// Has reports whether a cluster with these labels is in the ring.
func (r Ring) Has(set labels.Set) bool {
	return slices.ContainsFunc(r.clusters, func(piece *guardrail.Selector) bool { return piece.Matches(set) })
}

// Rings reads a release's rings back from its sets, and checks that it is one whole release.
func Rings(release []Set) ([]Ring, error) {
	const remedy = "give all that `guardbee render syncset` writes without --ring"
	for _, set := range release {
		if role := set.Labels[RoleLabel]; role != Apply && role != Prune || set.Labels[PurposeLabel] != "" ||
			set.Labels[FleetLabel] != release[0].Labels[FleetLabel] {
			return nil, fmt.Errorf("the set %s is no part of a release of this fleet; %s", set.Name, remedy)
		}
	}
	servers := Filter(Labelled(release, RoleLabel, Apply), HoldsServer)
	if len(servers) == 0 || !slices.ContainsFunc(Labelled(release, RoleLabel, Prune), HoldsServer) {
		return nil, errors.New("the release lacks its core sets; " + remedy)
	}
	var rings []Ring
	for name := range strings.SplitSeq(servers[0].Annotations[RingsAnnotation], ",") {
		ring := Ring{Name: name}
		for _, set := range Labelled(servers, RingLabel, name) {
			ring.clusters = append(ring.clusters, clustersOf(set)...)
		}
		if len(ring.clusters) == 0 {
			return nil, fmt.Errorf("the release lacks the sets of the ring %q; %s", name, remedy)
		}
		rings = append(rings, ring)
	}
	return rings, nil
}

// Step gives all the sets that a hub should have once one ring has taken the next release, while every
// other cluster keeps what the current sets give it. When no other cluster is left, that is next itself.
func Step(current, next []Set, ring string) ([]Set, error) {
	rings, err := Rings(next)
	if err != nil {
		return nil, err
	}
	i := slices.IndexFunc(rings, func(r Ring) bool { return r.Name == ring })
	if i < 0 {
		return nil, fmt.Errorf("no cluster can be in the ring %q", ring)
	}
	taken := rings[i].clusters
	if i == len(rings)-1 {
		// The clusters that leave the fleet go with the last ring.
		taken = everywhere
		for _, earlier := range rings[:i] {
			taken = taken.without(earlier.clusters)
		}
	}
	applied := Labelled(next, RingLabel, ring)
	inRing := indexByName(applied)
	for _, set := range Labelled(current, RoleLabel, Apply) {
		if set.Labels[PurposeLabel] != Withdrawn {
			applied = append(applied, remainder(set, taken, inRing)...)
		}
	}
	have, want := indexByName(applied), indexByName(Labelled(next, RoleLabel, Apply))
	if maps.EqualFunc(have, want, sameSpec) {
		return next, nil
	}
	// The earlier rings' sets may have been processed, while next's image is still a parameter.
	if i == len(rings)-1 && maps.EqualFunc(have, want, sameObjects) {
		stage := slices.Concat(applied, Labelled(next, RoleLabel, Prune))
		sortByName(stage)
		return stage, nil
	}
	return withPruneSets(applied, current, next)
}

func sameObjects(a, b Set) bool {
	return maps.Equal(refsOf(a), refsOf(b)) && equality.Semantic.DeepEqual(a.Spec.ClusterDeploymentSelector, b.Spec.ClusterDeploymentSelector)
}

var pieceName = regexp.MustCompile(`\.x[0-9a-f]{8}$`)

// remainder is an apply set for those of its clusters that are not taken, under names that are free.
func remainder(set Set, taken region, used map[string]Set) []Set {
	var pieces []Set
	for i, selector := range clustersOf(set).without(taken) {
		piece := Bare(set)
		if clustersOf(set).overlaps(taken) {
			piece.Spec.ClusterDeploymentSelector = *selector.LabelSelector()
		}
		if _, clash := used[set.Name]; clash || i > 0 {
			piece.Name = pieceName.ReplaceAllString(set.Name, "") + pieceSuffix(set.Name+" "+selector.String())
		}
		pieces = append(pieces, piece)
	}
	return pieces
}

// withPruneSets completes apply sets from two releases. The prune sets take in both, and whatever they
// give a cluster beyond its own release is switched off.
func withPruneSets(applied, current, next []Set) ([]Set, error) {
	pruned := indexByName(Labelled(current, RoleLabel, Prune))
	for _, set := range Labelled(next, RoleLabel, Prune) {
		if old, found := pruned[set.Name]; found {
			var err error
			if set, err = widen(old, set); err != nil {
				return nil, err
			}
		}
		pruned[set.Name] = set
	}
	stage, held := slices.Clone(applied), holdersIn(applied)
	for _, set := range pruned {
		fleet := set.Labels[FleetLabel]
		part := Withdrawn + strings.TrimPrefix(set.Name, fleet+"-"+Prune)
		stage = append(append(stage, Bare(set)), held.uncovered(clustersOf(set), set.Spec.Resources, func(selector *guardrail.Selector) Set {
			return temporarySet(fleet, Apply, Withdrawn, part+pieceSuffix(selector.String()), selector)
		})...)
	}
	sortByName(stage)
	return stage, nil
}

func temporarySet(fleet, role, purpose, part string, selector *guardrail.Selector) Set {
	set := newSet(fleet, role, part, selector, nil)
	set.Labels[PurposeLabel] = purpose
	return set
}

// widen is a prune set that deletes nothing that either version has. It has to stay one set, since an
// object that moved to another would be deleted.
func widen(old, next Set) (Set, error) {
	wide, known := old, refsOf(old)
	wide.Spec.Resources = append(slices.Clone(old.Spec.Resources),
		slices.DeleteFunc(slices.Clone(next.Spec.Resources), func(r runtime.RawExtension) bool { return known[RefOf(r)] })...)
	was, will := clustersOf(old), clustersOf(next)
	switch {
	case len(will.without(was)) == 0:
	case len(was.without(will)) == 0:
		wide.Spec.ClusterDeploymentSelector = next.Spec.ClusterDeploymentSelector
	default:
		both := hull(was[0], will[0])
		if HoldsServer(old) && len(where(both).without(was).without(will)) > 0 {
			return Set{}, fmt.Errorf("clusterSelector changes from %s to %s, and no one selector means exactly both; "+
				"widen it in one release and narrow it in the next", was[0], will[0])
		}
		wide.Spec.ClusterDeploymentSelector = *both.LabelSelector()
	}
	return wide, nil
}
