// Package syncset lays a fleet's objects out in Hive SelectorSyncSets, so that no release, rollback,
// label change or move between rings leaves an object absent that should stay.
//
// Hive deletes whatever leaves a Sync set, without asking whether another set wants it. So each object is
// on record, as a stub, in exactly one Sync set, which it never leaves while it is wanted. The objects
// themselves are in each ring's Upsert sets, which may change freely.
package syncset

import (
	"slices"
	"strings"

	hivev1 "github.com/openshift/hive/apis/hive/v1"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/render/manifests"
	"github.com/guardbee/guardbee/internal/render/region"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// Image is the server's image, in the Template's parameters.
const Image = "${REGISTRY_IMG}@${IMAGE_DIGEST}"

// Render lays out the sets of every ring, in order of name.
func Render(fleet *config.Fleet) ([]Set, error) {
	rings, err := ringsOf(fleet)
	if err != nil {
		return nil, err
	}
	if err := RefuseParameters(fleet, ParametersOf(fleet)); err != nil {
		return nil, err
	}
	r := &renderer{fleet: fleet, rings: rings}
	serverStubs, networkPolicy, err := r.server()
	if err != nil {
		return nil, err
	}
	r.prune("core", region.Everywhere, slices.Concat(serverStubs, r.admission()))

	// A kind that a cluster may lack fails its set, so monitoring has its own.
	monitoring, err := manifests.NewMonitoring(fleet)
	if err != nil {
		return nil, err
	}
	resources := slices.Concat(networkPolicy, embed(monitoring.Objects()...))
	r.applyAlike("monitoring", region.Everywhere, resources)
	r.prune("monitoring", region.Everywhere, Stubs(resources))

	if err := r.hosted(); err != nil {
		return nil, err
	}
	if err := r.exceptions(); err != nil {
		return nil, err
	}

	held := HoldersIn(r.applied)
	sets := slices.Concat(r.applied, r.pruned)
	for _, set := range r.pruned {
		sets = append(sets, held.Else(set)...)
	}
	return ForTheHub(sets)
}

type renderer struct {
	fleet           *config.Fleet
	rings           []ringView
	applied, pruned []Set
}

// server adds each ring's set for the server, and returns the stubs. Any admission rule on a cluster may
// refuse an update of these objects, so they are created once and then patched, which never deletes one.
//
// It leaves the NetworkPolicy, which only guards the metrics, to go with monitoring at a third of the cost.
func (r *renderer) server() (all, networkPolicy []Resource, _ error) {
	for i, ring := range r.rings {
		server, err := manifests.NewServer(ring.fleet, guardrail.Classic, Image)
		if err != nil {
			return nil, nil, err
		}
		networkPolicy = embed(server.NetworkPolicy)
		set := r.newSet(Apply, "core")
		set.Spec.ApplyBehavior = hivev1.CreateOnlySyncSetApplyBehavior
		set.Spec.Resources = embed(slices.DeleteFunc(server.Objects(), func(o manifests.Object) bool { return o == server.NetworkPolicy })...)
		for _, resource := range set.Spec.Resources {
			set.Spec.Patches = append(set.Spec.Patches, update(resource))
		}
		all = Including(all, set.Spec.Resources)
		r.applied = append(r.applied, Spread(set, ring.clusters, ring.name, i == len(r.rings)-1)...)
	}
	return Stubs(all), networkPolicy, nil
}

func (r *renderer) newSet(role, part string) Set {
	set := NewSet(r.fleet.Names.Sets, role, part, guardrail.Where())
	set.Labels["managed.openshift.io/gitHash"] = "${IMAGE_TAG}"
	set.Labels["managed.openshift.io/gitRepoName"] = "${REPO_NAME}"
	if part == "core" && role == Apply {
		var names []string
		for _, ring := range r.rings {
			names = append(names, ring.name)
		}
		set.Annotations = map[string]string{RingsAnnotation: strings.Join(names, ",")}
	}
	return set
}

// prune adds a prune set for some of the fleet's clusters, which one selector must describe.
func (r *renderer) prune(part string, clusters region.Region, stubs []Resource) {
	set := r.newSet(Prune, part)
	set.Spec.Resources = stubs
	r.pruned = append(r.pruned, Spread(set, region.Where(r.fleet.ClusterSelector).And(clusters), "", false)...)
}

// apply adds each ring's set of a part, for some of the ring's clusters. Rings never share a set, even
// where they agree, so that a change for one ring rewrites only its own.
func (r *renderer) apply(part string, clusters region.Region, inRing func(int) content) {
	for i, ring := range r.rings {
		set, c := r.newSet(Apply, part), inRing(i)
		set.Spec.Resources, set.Spec.Patches = c.resources, c.patches
		r.applied = append(r.applied, Spread(set, ring.clusters.And(clusters), ring.name, i == len(r.rings)-1)...)
	}
}

func (r *renderer) applyAlike(part string, clusters region.Region, resources []Resource) {
	r.apply(part, clusters, func(int) content { return content{resources: resources} })
}
