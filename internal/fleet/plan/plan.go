// Package plan says which clusters get which guardrails, and why.
package plan

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/fleet/inventory"
	"github.com/guardbee/guardbee/internal/fleet/predict"
	"github.com/guardbee/guardbee/pkg/guardrail"
	"github.com/guardbee/guardbee/pkg/syncset"
)

// Plan is what a configuration gives a hub's clusters.
type Plan struct {
	Clusters int `json:"clusters"`
	// Groups are the clusters that get anything, by ring and then by size.
	Groups []Group `json:"groups"`
	// Outside are the clusters that get nothing.
	Outside   predict.Tally    `json:"outside"`
	Notes     []string         `json:"notes,omitempty"`
	Conflicts []predict.Hazard `json:"fights"`
}

// Group is the clusters of one ring that get the same guardrails.
type Group struct {
	Ring string `json:"ring"`
	predict.Tally
	Guardrails []Placed `json:"guardrails"`
}

// Placed is a guardrail as a cluster gets it.
type Placed struct {
	Name string         `json:"name"`
	Mode guardrail.Mode `json:"mode,omitempty"`
	Form predict.Form   `json:"form,omitempty"`
}

// New renders the fleet's sets and matches them with the clusters, beside the inventory's other sets.
func New(fleet *config.Fleet, hub inventory.Inventory) (Plan, error) {
	ours, all, err := setsOf(fleet, hub)
	if err != nil {
		return Plan{}, err
	}
	plan := Plan{Clusters: len(hub.Clusters), Groups: []Group{}}
	groups, conflicts := map[string]*Group{}, predict.Hazards{}
	for _, class := range predict.Classify(all, hub.Clusters) {
		sets := ours.For(class.Labels)
		if len(sets) == 0 {
			plan.Outside.Add(class.Tally)
			continue
		}
		conflicts.Add(class.Tally, all.For(class.Labels).Conflicts()...)
		group := &Group{Ring: sets.Ring(), Guardrails: placed(sets)}
		key := fmt.Sprint(group.Ring, group.Guardrails)
		groups[key] = cmp.Or(groups[key], group)
		groups[key].Add(class.Tally)
	}
	for _, key := range slices.Sorted(maps.Keys(groups)) {
		plan.Groups = append(plan.Groups, *groups[key])
	}
	position := func(g Group) int {
		return slices.IndexFunc(fleet.Rings, func(ring config.Ring) bool { return ring.Name == g.Ring })
	}
	slices.SortStableFunc(plan.Groups, func(a, b Group) int { return cmp.Or(position(a)-position(b), b.Clusters-a.Clusters) })
	plan.Conflicts, plan.Notes = conflicts.List(), plan.notes(fleet, hub.Clusters)
	return plan, nil
}

func setsOf(fleet *config.Fleet, hub inventory.Inventory) (ours, all predict.Sets, err error) {
	rendered, err := syncset.Render(fleet, "")
	if err != nil {
		return nil, nil, err
	}
	ours = predict.Parse(rendered)
	others := syncset.Filter(hub.Sets, func(set syncset.Set) bool { return set.Labels[syncset.FleetLabel] != fleet.Names.Sets })
	return ours, ours.With(ours.Sharing(predict.Parse(others))), nil
}

func placed(sets predict.Sets) []Placed {
	list := []Placed{}
	for name, enforced := range sets.Wanted().Guardrails() {
		list = append(list, Placed{name, enforced.Mode, enforced.Form})
	}
	slices.SortFunc(list, func(a, b Placed) int { return strings.Compare(a.Name, b.Name) })
	return list
}

const managedLabel = "api.openshift.com/managed"

func (p Plan) notes(fleet *config.Fleet, clusters []inventory.Cluster) (notes []string) {
	var managed predict.Tally
	inFleet := fleet.ClusterSelector.Requirements()
	for _, cluster := range clusters {
		if cluster.Labels[managedLabel] == "true" && len(unmet(inFleet, cluster.Labels)) > 0 {
			managed.Add(predict.Tally{Clusters: 1, Examples: []string{cluster.ID()}})
		}
	}
	if managed.Clusters > 0 {
		notes = append(notes, fmt.Sprintf("Managed clusters that get nothing, because they do not meet %s: %s.", fleet.ClusterSelector, managed))
	}
	given, populated := map[string]bool{}, map[string]bool{}
	var bare predict.Tally
	for _, group := range p.Groups {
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
	for _, ring := range fleet.Rings {
		if !populated[ring.Name] {
			notes = append(notes, fmt.Sprintf("The ring %s has no cluster.", ring.Name))
		}
	}
	for _, ring := range fleet.Rings {
		for _, g := range fleet.InRing(ring).On(guardrail.Classic) {
			if placement := g.Placement.Gate(); placement != nil && !given[g.Name] {
				given[g.Name] = true
				notes = append(notes, fmt.Sprintf("The placement of %s matches no cluster: %s.", g.Name, guardrail.Where(placement.Requirements()...)))
			}
		}
	}
	return notes
}
