// Package syncset lays a fleet's objects out in Hive SelectorSyncSets, so that no release, rollback,
// label change or move between rings leaves an object absent that should stay.
//
// Hive deletes whatever leaves a Sync set, without asking whether another set wants it. So each object is
// on record in exactly one Sync set, which it never leaves while it is wanted. That set holds the object
// itself if all its clusters get the same version. Otherwise it holds a stub, and the versions are in
// Upsert sets, which may change freely.
package syncset

import (
	"fmt"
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
	if err := RefuseParameters(fleet, Parameters); err != nil {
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

	r.exceptions()

	sets := merge(r.sets)
	for _, set := range sets {
		if size := (content{set.Spec.Resources, set.Spec.Patches}).size(); size > maxSetBytes {
			return nil, fmt.Errorf("the set %s would take %d KiB, and a hub can store %d KiB; give some guardrails a placement, or remove some",
				set.Name, size>>10, maxSetBytes>>10)
		}
	}
	return sets, nil
}

type renderer struct {
	fleet *config.Fleet
	rings []ringView
	sets  []Set
}

// server adds each ring's set for the server, and returns the stubs. Any admission rule on a cluster may
// refuse an update of these objects, so they are created once and then patched, which never deletes one.
//
// It leaves the NetworkPolicy, which only guards the metrics, to go with monitoring at a third of the cost.
func (r *renderer) server() (all, networkPolicy []Resource, _ error) {
	var inRings [][]Resource
	for _, ring := range r.rings {
		server, err := manifests.NewServer(ring.fleet, guardrail.Classic, Image)
		if err != nil {
			return nil, nil, err
		}
		networkPolicy = embed(server.NetworkPolicy)
		resources := embed(slices.DeleteFunc(server.Objects(), func(o manifests.Object) bool { return o == server.NetworkPolicy })...)
		inRings, all = append(inRings, resources), Including(all, resources)
	}
	all = Stubs(all)
	for i, ring := range r.rings {
		set := r.newSet(Apply, "core")
		set.Spec.ApplyBehavior, set.Spec.Resources = hivev1.CreateOnlySyncSetApplyBehavior, Including(inRings[i], all)
		for _, resource := range set.Spec.Resources {
			set.Spec.Patches = append(set.Spec.Patches, update(resource))
		}
		r.sets = append(r.sets, Spread(set, ring.clusters, ring.name, i == len(r.rings)-1)...)
	}
	return all, networkPolicy, nil
}

func (r *renderer) newSet(role, part string) Set {
	set := NewSet(r.fleet.Names.Sets, role, part, guardrail.Where())
	set.Labels["managed.openshift.io/gitHash"] = "${IMAGE_TAG}"
	set.Labels["managed.openshift.io/gitRepoName"] = "${REPO_NAME}"
	if role == Apply {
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
	r.sets = append(r.sets, Spread(set, r.inFleet(clusters), "", false)...)
}

func (r *renderer) inFleet(clusters region.Region) region.Region {
	return region.Where(r.fleet.ClusterSelector).And(clusters)
}

// apply adds the apply sets of a part, for some of the fleet's clusters. Rings share the sets if they agree.
func (r *renderer) apply(part string, clusters region.Region, inRing func(int) content) {
	first, alike := inRing(0), true
	for i := 1; i < len(r.rings) && alike; i++ {
		other := inRing(i)
		alike = sameResources(first.resources, other.resources) && slices.Equal(first.patches, other.patches)
	}
	if alike {
		for _, set := range r.fill(part, first) {
			r.sets = append(r.sets, Spread(set, r.inFleet(clusters), "", false)...)
		}
		return
	}
	for i, ring := range r.rings {
		for _, set := range r.fill(part, inRing(i)) {
			r.sets = append(r.sets, Spread(set, ring.clusters.And(clusters), ring.name, i == len(r.rings)-1)...)
		}
	}
}

func (r *renderer) applyAlike(part string, clusters region.Region, resources []Resource) {
	r.apply(part, clusters, func(int) content { return content{resources: resources} })
}

// fill puts content in as many apply sets as its size needs.
func (r *renderer) fill(part string, c content) []Set {
	var sets []Set
	portions := c.split()
	for i, portion := range portions {
		set := r.newSet(Apply, part)
		if len(portions) > 1 {
			set.Name += fmt.Sprintf(".part-%02d", i+1)
		}
		set.Spec.Resources, set.Spec.Patches = portion.resources, portion.patches
		sets = append(sets, set)
	}
	return sets
}
