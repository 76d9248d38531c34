// Package syncset lays a fleet's objects out in Hive SelectorSyncSets, so that no release, rollback,
// label change or move between rings leaves an object absent that should stay.
//
// Hive deletes whatever leaves a Sync set, without asking whether another set wants it. So the real
// objects are in Upsert sets, which may change freely, and each object has a stub in exactly one
// Sync set, which it never leaves while it is wanted.
package syncset

import (
	"cmp"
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

// Render lays out the sets of every ring or, given a ring's name, those that its pipeline applies.
//
// One ring's sets delete nothing that the configuration still knows, since other rings may be at
// other releases: what is switched off becomes a stub. The prune sets reach every ring, so they come
// only with the last.
func Render(fleet *config.Fleet, onlyRing string) ([]hivev1.SelectorSyncSet, error) {
	if err := RefuseParameters(fleet, Parameters); err != nil {
		return nil, err
	}
	r := &renderer{fleet: fleet, keepSwitchedOff: onlyRing != ""}
	remaining := region.Where(fleet.ClusterSelector)
	for _, ring := range fleet.Rings {
		r.rings = append(r.rings, ringView{ring.Name, fleet.InRing(ring), remaining.And(region.Where(ring.Selector))})
		remaining = remaining.And(region.Outside(ring.Selector))
	}
	r.render()
	SortByName(r.sets)
	if onlyRing == "" {
		return r.sets, r.err
	}
	if _, err := fleet.Ring(onlyRing); err != nil {
		return nil, err
	}
	return slices.DeleteFunc(r.sets, func(set hivev1.SelectorSyncSet) bool {
		return cmp.Or(set.Labels[RingLabel], r.lastRing()) != onlyRing
	}), r.err
}

type renderer struct {
	fleet           *config.Fleet
	rings           []ringView
	keepSwitchedOff bool
	sets            []hivev1.SelectorSyncSet
	err             error
}

type ringView struct {
	name     string
	fleet    *config.Fleet
	clusters region.Region
}

// ringOrder leaves out a ring that no cluster could be in, which has no sets.
func (r *renderer) ringOrder() string {
	var names []string
	for _, ring := range r.rings {
		if len(ring.clusters) > 0 {
			names = append(names, ring.name)
		}
	}
	return strings.Join(names, ",")
}

func (r *renderer) lastRing() string { return r.rings[len(r.rings)-1].name }

// A kind that a cluster may lack fails its set, so monitoring and policies each have their own.
func (r *renderer) render() {
	fleet := region.Where(r.fleet.ClusterSelector)
	core, monitoring := r.server()
	r.add(Prune, "monitoring", "", fleet, monitoring)

	ungated := func(builtIn bool) []*config.Guardrail {
		return slices.DeleteFunc(slices.Clone(r.fleet.Guardrails), func(g *config.Guardrail) bool { return g.BuiltIn != builtIn || hasOwnSets(g) })
	}
	shared := r.admission("", nil, ungated(true))
	// Apart, so that one of a fleet's own that a cluster refuses cannot hold up the built-in ones. The
	// sets are there even when empty, or a pipeline that never deletes would keep the last one alive.
	shared.include(r.admission(".own", nil, ungated(false)))
	for _, g := range r.fleet.Guardrails {
		if !hasOwnSets(g) {
			continue
		}
		suffix, gate := "-"+g.Name, g.Placement.Gate()
		stubs := r.admission(suffix, gate, []*config.Guardrail{g})
		if hasOwnPruneSets(g) {
			r.prune("webhooks", suffix, fleet.And(region.Where(gate)), stubs)
			continue
		}
		// Moving a stub to another prune set would delete the object everywhere. So it stays in the
		// shared one whatever placement a fleet gives it, and is switched off outside that placement.
		// These sets sort before those with real objects, so one that is left on a hub loses to them.
		shared.include(stubs)
		for _, ring := range r.rings {
			r.add(Apply, "else-webhooks"+suffix, ring.name, ring.clusters.And(region.Outside(gate)), stubs.webhooks)
			r.add(Apply, "else-policies"+suffix, ring.name, ring.clusters.And(region.Outside(gate)).And(r.native()), stubs.policies)
		}
	}
	shared.webhooks = append(core, shared.webhooks...)
	r.prune("core", "", fleet, shared)
}

// hasOwnPruneSets is true of the guardrails that ship with a gate. It must never change for a
// released guardrail, whatever becomes of its placement.
func hasOwnPruneSets(g *config.Guardrail) bool {
	return g.BuiltIn && g.Definition().Placement.Gate() != nil
}

func hasOwnSets(g *config.Guardrail) bool {
	return hasOwnPruneSets(g) || g.Placement.Gate() != nil && g.Placement.Includes(guardrail.Classic)
}

func (r *renderer) prune(part, suffix string, clusters region.Region, stubs admissionObjects) {
	r.add(Prune, part+suffix, "", clusters, stubs.webhooks)
	r.add(Prune, "policies"+suffix, "", clusters.And(r.native()), stubs.policies)
}

// server adds each ring's sets for the server and its monitoring, and returns their stubs.
func (r *renderer) server() (core, monitoring []manifests.Object) {
	watching, err := manifests.NewMonitoring(r.fleet)
	if err != nil {
		r.err = err
		return nil, nil
	}
	var servers []*manifests.Server
	for _, ring := range r.rings {
		server, err := manifests.NewServer(ring.fleet, guardrail.Classic, Image)
		if err != nil {
			r.err = err
			return nil, nil
		}
		servers = append(servers, server)
		core = withStubs(core, manifests.InertAll(server.Objects()))
		if r.keepSwitchedOff {
			core = withStubs(core, manifests.InertAll([]manifests.Object{server.Reader, server.ReaderBinding}))
		}
	}
	for i, ring := range r.rings {
		r.add(Apply, "core", ring.name, ring.clusters, withStubs(servers[i].Objects(), core))
		r.add(Apply, "monitoring", ring.name, ring.clusters, watching.Objects())
	}
	return core, manifests.InertAll(watching.Objects())
}

// withStubs adds the stubs of whatever is not among the objects. That switches off, on a cluster
// that comes from another ring, what only that ring has.
func withStubs(objects, stubs []manifests.Object) []manifests.Object {
	type identity struct{ kind, name string }
	identify := func(o manifests.Object) identity {
		return identity{o.GetObjectKind().GroupVersionKind().Kind, o.GetName()}
	}
	present := map[identity]bool{}
	for _, object := range objects {
		present[identify(object)] = true
	}
	return append(slices.Clone(objects), slices.DeleteFunc(slices.Clone(stubs), func(stub manifests.Object) bool { return present[identify(stub)] })...)
}
