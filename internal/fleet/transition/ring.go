package transition

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/guardbee/guardbee/internal/render/region"
	"github.com/guardbee/guardbee/pkg/guardrail"
	"github.com/guardbee/guardbee/pkg/syncset"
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

// Rings reads a release's rings back from its sets, and checks that it is one complete release.
func Rings(release []syncset.Set) ([]Ring, error) {
	const remedy = "give all that `guardbee render syncset` writes without --ring"
	for _, set := range release {
		if !isRole(set, syncset.Apply) && !isRole(set, syncset.Prune) || set.Labels[syncset.FleetLabel] != release[0].Labels[syncset.FleetLabel] {
			return nil, fmt.Errorf("the set %s is no part of a release of this fleet; %s", set.Name, remedy)
		}
	}
	servers := syncset.Filter(syncset.Labelled(release, syncset.RoleLabel, syncset.Apply), func(set syncset.Set) bool {
		return set.Labels[syncset.PurposeLabel] == "" && syncset.HoldsServer(set)
	})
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

// share is the apply sets that give the ring its part of a release. In earlier releases, rings shared sets.
func (r Ring) share(applied []syncset.Set, last bool) (share []syncset.Set) {
	for _, set := range applied {
		switch set.Labels[syncset.RingLabel] {
		case r.Name:
			share = append(share, set)
		case "":
			share = append(share, syncset.Spread(set, r.clusters.And(syncset.ClustersOf(set)), r.Name, last)...)
		}
	}
	return share
}
