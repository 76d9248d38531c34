// Package transition moves a hub from one release of the sets to another, without losing an object.
package transition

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

	"github.com/guardbee/guardbee/internal/render/region"
	"github.com/guardbee/guardbee/pkg/guardrail"
	"github.com/guardbee/guardbee/pkg/syncset"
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
	clusters region.Region
}

// Has reports whether a cluster with these labels is in the ring.
func (r Ring) Has(set labels.Set) bool {
	return slices.ContainsFunc(r.clusters, func(piece *guardrail.Selector) bool { return piece.Matches(set) })
}

// Rings reads a release's rings back from its sets, and checks that it is one whole release.
func Rings(release []syncset.Set) ([]Ring, error) {
	const remedy = "give all that `guardbee render syncset` writes without --ring"
	for _, set := range release {
		if role := set.Labels[syncset.RoleLabel]; role != syncset.Apply && role != syncset.Prune || set.Labels[syncset.PurposeLabel] != "" ||
			set.Labels[syncset.FleetLabel] != release[0].Labels[syncset.FleetLabel] {
			return nil, fmt.Errorf("the set %s is no part of a release of this fleet; %s", set.Name, remedy)
		}
	}
	servers := syncset.Filter(syncset.Labelled(release, syncset.RoleLabel, syncset.Apply), syncset.HoldsServer)
	if len(servers) == 0 || !slices.ContainsFunc(syncset.Labelled(release, syncset.RoleLabel, syncset.Prune), syncset.HoldsServer) {
		return nil, errors.New("the release lacks its core sets; " + remedy)
	}
	var rings []Ring
	for name := range strings.SplitSeq(servers[0].Annotations[syncset.RingsAnnotation], ",") {
		ring := Ring{Name: name}
		for _, set := range syncset.Labelled(servers, syncset.RingLabel, name) {
			ring.clusters = append(ring.clusters, syncset.ClustersOf(set)...)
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
func Step(current, next []syncset.Set, ring string) ([]syncset.Set, error) {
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
		taken = region.Everywhere
		for _, earlier := range rings[:i] {
			taken = taken.Without(earlier.clusters)
		}
	}
	applied := syncset.Labelled(next, syncset.RingLabel, ring)
	inRing := syncset.IndexByName(applied)
	for _, set := range syncset.Labelled(current, syncset.RoleLabel, syncset.Apply) {
		if set.Labels[syncset.PurposeLabel] != Withdrawn {
			applied = append(applied, remainder(set, taken, inRing)...)
		}
	}
	have, want := syncset.IndexByName(applied), syncset.IndexByName(syncset.Labelled(next, syncset.RoleLabel, syncset.Apply))
	if maps.EqualFunc(have, want, syncset.SameSpec) {
		return next, nil
	}
	// The earlier rings' sets may have been processed, while next's image is still a parameter.
	if i == len(rings)-1 && maps.EqualFunc(have, want, sameObjects) {
		stage := slices.Concat(applied, syncset.Labelled(next, syncset.RoleLabel, syncset.Prune))
		syncset.SortByName(stage)
		return stage, nil
	}
	return withPruneSets(applied, current, next)
}

func sameObjects(a, b syncset.Set) bool {
	return maps.Equal(syncset.RefsOf(a), syncset.RefsOf(b)) && equality.Semantic.DeepEqual(a.Spec.ClusterDeploymentSelector, b.Spec.ClusterDeploymentSelector)
}

var pieceName = regexp.MustCompile(`\.x[0-9a-f]{8}$`)

// remainder is an apply set for those of its clusters that are not taken, under names that are free.
func remainder(set syncset.Set, taken region.Region, used map[string]syncset.Set) []syncset.Set {
	var pieces []syncset.Set
	for i, selector := range syncset.ClustersOf(set).Without(taken) {
		piece := syncset.Bare(set)
		if syncset.ClustersOf(set).Overlaps(taken) {
			piece.Spec.ClusterDeploymentSelector = *selector.LabelSelector()
		}
		if _, clash := used[set.Name]; clash || i > 0 {
			piece.Name = pieceName.ReplaceAllString(set.Name, "") + syncset.PieceSuffix(set.Name+" "+selector.String())
		}
		pieces = append(pieces, piece)
	}
	return pieces
}

// withPruneSets completes apply sets from two releases. The prune sets take in both, and whatever they
// give a cluster beyond its own release is switched off.
func withPruneSets(applied, current, next []syncset.Set) ([]syncset.Set, error) {
	pruned := syncset.IndexByName(syncset.Labelled(current, syncset.RoleLabel, syncset.Prune))
	for _, set := range syncset.Labelled(next, syncset.RoleLabel, syncset.Prune) {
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
		fleet := set.Labels[syncset.FleetLabel]
		part := Withdrawn + strings.TrimPrefix(set.Name, fleet+"-"+syncset.Prune)
		stage = append(append(stage, syncset.Bare(set)), held.uncovered(syncset.ClustersOf(set), set.Spec.Resources, func(selector *guardrail.Selector) syncset.Set {
			return temporarySet(fleet, syncset.Apply, Withdrawn, part+syncset.PieceSuffix(selector.String()), selector)
		})...)
	}
	syncset.SortByName(stage)
	return stage, nil
}

func temporarySet(fleet, role, purpose, part string, selector *guardrail.Selector) syncset.Set {
	set := syncset.NewSet(fleet, role, part, selector, nil)
	set.Labels[syncset.PurposeLabel] = purpose
	return set
}

// widen is a prune set that deletes nothing that either version has. It has to stay one set, since an
// object that moved to another would be deleted.
func widen(old, next syncset.Set) (syncset.Set, error) {
	wide, known := old, syncset.RefsOf(old)
	wide.Spec.Resources = append(slices.Clone(old.Spec.Resources),
		slices.DeleteFunc(slices.Clone(next.Spec.Resources), func(r runtime.RawExtension) bool { return known[syncset.RefOf(r)] })...)
	was, will := syncset.ClustersOf(old), syncset.ClustersOf(next)
	switch {
	case len(will.Without(was)) == 0:
	case len(was.Without(will)) == 0:
		wide.Spec.ClusterDeploymentSelector = next.Spec.ClusterDeploymentSelector
	default:
		both := region.Hull(was[0], will[0])
		if syncset.HoldsServer(old) && len(region.Where(both).Without(was).Without(will)) > 0 {
			return syncset.Set{}, fmt.Errorf("clusterSelector changes from %s to %s, and no one selector means exactly both; "+
				"widen it in one release and narrow it in the next", was[0], will[0])
		}
		wide.Spec.ClusterDeploymentSelector = *both.LabelSelector()
	}
	return wide, nil
}
