// Package plan says which clusters get which guardrails, and why.
package plan

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/fleet/exception"
	"github.com/guardbee/guardbee/internal/fleet/inventory"
	"github.com/guardbee/guardbee/internal/fleet/predict"
	"github.com/guardbee/guardbee/pkg/guardrail"
	"github.com/guardbee/guardbee/pkg/syncset"
)

// Plan is what a fleet's sets give a hub's clusters.
type Plan struct {
	// Source is FromHub or FromConfiguration.
	Source   string `json:"source"`
	Clusters int    `json:"clusters"`
	// Groups are the clusters that get anything, by ring and then by size.
	Groups []Group `json:"groups"`
	// Outside are the clusters that get nothing.
	Outside predict.Tally `json:"outside"`
	// Unsupported names every cluster that gets the sets, and is older than OldestRelease.
	Unsupported []string           `json:"unsupported,omitempty"`
	Notes       []string           `json:"notes,omitempty"`
	Conflicts   []predict.Hazard   `json:"fights"`
	Exceptions  []exception.Listed `json:"exceptions,omitempty"`
}

// Group is the clusters of one ring that get the same guardrails.
type Group struct {
	Ring   string `json:"ring"`
	Hosted bool   `json:"hosted,omitempty"`
	predict.Tally
	Guardrails []Placed `json:"guardrails"`
}

// Placed is a guardrail as a cluster gets it.
type Placed struct {
	Name string         `json:"name"`
	Mode guardrail.Mode `json:"mode,omitempty"`
	Form predict.Form   `json:"form,omitempty"`
}

// subject is the sets that a plan describes.
type subject struct {
	// fleet is the configuration that the sets were rendered from. It is nil if they are the hub's.
	fleet *config.Fleet
	rings []string
	// guardrails are the names of all that the sets deliver, sorted.
	guardrails []string
	// ours are the fleet's sets, and sharing the hub's other sets that hold one of the same objects.
	ours, sharing predict.Sets
	exceptions    []exception.Listed
}

// The sources of a plan.
const (
	FromHub           = "hub"
	FromConfiguration = "configuration"
)

// choose takes the fleet's sets from the hub. It renders them for a preview, or if the hub has none.
func choose(fleet *config.Fleet, hub inventory.Inventory, preview bool) (s subject, source string, err error) {
	sets, source := syncset.Labelled(hub.Sets, syncset.FleetLabel, fleet.Names.Sets), FromHub
	if preview || len(sets) == 0 {
		if sets, err = syncset.Render(fleet); err != nil {
			return s, "", err
		}
		s.fleet, source = fleet, FromConfiguration
	}
	s.rings, s.ours = predict.RingOrder(sets), predict.Parse(sets)
	s.guardrails = namesIn(s.ours)
	s.sharing = s.ours.Sharing(predict.Parse(syncset.Filter(hub.Sets, func(set syncset.Set) bool { return set.Labels[syncset.FleetLabel] != fleet.Names.Sets })))
	hub.Sets = slices.Concat(sets, syncset.Labelled(hub.Sets, syncset.RoleLabel, syncset.Exception))
	s.exceptions = exception.List(hub, fleet.Names.Sets)
	return s, source, nil
}

// New matches a hub's clusters with the fleet's sets: those on the hub or, for a preview, those that the
// configuration renders.
func New(fleet *config.Fleet, hub inventory.Inventory, preview bool) (Plan, error) {
	s, source, err := choose(fleet, hub, preview)
	if err != nil {
		return Plan{}, err
	}
	plan := Plan{Source: source, Clusters: len(hub.Clusters), Groups: []Group{}, Exceptions: s.exceptions}
	groups, conflicts, outside := map[string]*Group{}, predict.Hazards{}, map[string]bool{}
	add := func(group *Group, clusters predict.Tally) {
		key := group.key()
		groups[key] = cmp.Or(groups[key], group)
		groups[key].Add(clusters)
	}
	for _, class := range predict.Classify(hub.Clusters, s.ours, s.sharing) {
		sets := class.Sets[0]
		if !sets.InFleet() {
			plan.Outside.Add(class.Tally())
			for _, id := range class.Members {
				outside[id] = true
			}
			continue
		}
		conflicts.Add(class.Tally(), sets.With(class.Sets[1]).Conflicts()...)
		add(&Group{Ring: sets.Ring(), Guardrails: placed(sets, s.guardrails)}, class.Tally())
	}
	guests, aboutGuests := s.addGuests(hub, add)
	plan.Clusters += guests
	for _, key := range slices.Sorted(maps.Keys(groups)) {
		plan.Groups = append(plan.Groups, *groups[key])
	}
	slices.SortStableFunc(plan.Groups, func(a, b Group) int {
		return cmp.Or(slices.Index(s.rings, a.Ring)-slices.Index(s.rings, b.Ring), b.Clusters-a.Clusters)
	})
	plan.Unsupported = unsupported(hub.Clusters, outside)
	plan.Conflicts, plan.Notes = conflicts.List(), slices.Concat(s.managedOutside(hub.Clusters, outside), plan.unsupportedNote(), aboutGuests, s.notes(plan.Groups))
	return plan, nil
}

func (g *Group) key() string {
	parts := append(make([]string, 0, 2+3*len(g.Guardrails)), g.Ring, strconv.FormatBool(g.Hosted))
	for _, placed := range g.Guardrails {
		parts = append(parts, placed.Name, string(placed.Mode), string(placed.Form))
	}
	return strings.Join(parts, " ")
}

func namesIn(sets predict.Sets) []string { return slices.Sorted(maps.Keys(sets.ByGuardrail())) }

func placed(sets predict.Sets, names []string) []Placed {
	guardrails := sets.Guardrails()
	list := make([]Placed, 0, len(guardrails))
	for _, name := range names {
		if enforced, gets := guardrails[name]; gets {
			list = append(list, Placed{name, enforced.Mode, enforced.Form})
		}
	}
	return list
}

const managedLabel = "api.openshift.com/managed"

func (s subject) managedOutside(clusters []inventory.Cluster, outside map[string]bool) []string {
	var managed predict.Tally
	for _, cluster := range clusters {
		if cluster.Labels[managedLabel] == "true" && outside[cluster.ID()] {
			managed.Add(predict.TallyOf(cluster.ID()))
		}
	}
	switch {
	case managed.Clusters == 0:
		return nil
	case s.fleet == nil:
		return []string{fmt.Sprintf("Managed clusters that get nothing, because no set selects them: %s.", managed)}
	}
	return []string{fmt.Sprintf("Managed clusters that get nothing, because they do not meet %s: %s.", s.fleet.ClusterSelector, managed)}
}

func (s subject) notes(groups []Group) (notes []string) {
	given, populated := map[string]bool{}, map[string]bool{}
	var bare predict.Tally
	for _, group := range groups {
		populated[group.Ring] = true
		for _, g := range group.Guardrails {
			given[g.Name] = true
		}
		if !slices.ContainsFunc(group.Guardrails, func(g Placed) bool { return g.Name != config.ProtectionName }) {
			bare.Add(group.Tally)
		}
	}
	if bare.Clusters > 0 {
		notes = append(notes, fmt.Sprintf("Managed clusters that get the server and no guardrail: %s.", bare))
	}
	for _, ring := range s.rings {
		if !populated[ring] {
			notes = append(notes, fmt.Sprintf("The ring %s has no cluster.", ring))
		}
	}
	if s.fleet == nil {
		for _, name := range s.guardrails {
			if !given[name] && name != config.ProtectionName {
				notes = append(notes, fmt.Sprintf("No cluster gets %s.", name))
			}
		}
		return notes
	}
	for _, ring := range s.fleet.Rings {
		for _, g := range s.fleet.InRing(ring).On(guardrail.Classic) {
			if placement := g.Placement.Gate(); placement != nil && !given[g.Name] {
				given[g.Name] = true
				notes = append(notes, fmt.Sprintf("The placement of %s matches no cluster: %s.", g.Name, guardrail.Where(placement.Requirements()...)))
			}
		}
	}
	return notes
}
