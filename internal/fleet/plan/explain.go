package plan

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/fleet/exception"
	"github.com/guardbee/guardbee/internal/fleet/inventory"
	"github.com/guardbee/guardbee/internal/fleet/predict"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// Explanation is why one cluster gets each guardrail, or does not.
type Explanation struct {
	Source     string             `json:"source"`
	Cluster    string             `json:"cluster"`
	Ring       string             `json:"ring,omitempty"`
	Skipped    inventory.Skip     `json:"skipped,omitempty"`
	Sets       []string           `json:"sets"`
	Guardrails []Reason           `json:"guardrails"`
	Conflicts  []predict.Hazard   `json:"fights"`
	Exceptions []exception.Listed `json:"exceptions,omitempty"`
}

// Reason has a mode and a form only if the cluster gets the guardrail.
type Reason struct {
	Placed
	Gets bool   `json:"gets"`
	Why  string `json:"why"`
}

// Explain explains one cluster, given as NAME or NAMESPACE/NAME. It chooses the sets as New does.
func Explain(fleet *config.Fleet, hub inventory.Inventory, preview bool, name string) (Explanation, error) {
	cluster, err := inventory.Find(hub.Members(), name)
	if err != nil {
		return Explanation{}, err
	}
	s, source, err := choose(fleet, hub, preview)
	if err != nil {
		return Explanation{}, err
	}
	if cluster.Hosted != nil {
		return s.explainGuest(cluster, source)
	}
	sets, conflicts := s.ours.For(cluster.Labels), predict.Hazards{}
	conflicts.Add(predict.TallyOf(cluster.ID()), sets.With(s.sharing.For(cluster.Labels)).Conflicts()...)
	explanation := Explanation{Source: source, Cluster: cluster.ID(), Ring: sets.Ring(), Skipped: cluster.Skipped, Sets: []string{}, Conflicts: conflicts.List()}
	explanation.Exceptions = exception.On(cluster.ID(), s.exceptions)
	for _, set := range sets {
		explanation.Sets = append(explanation.Sets, set.Name)
	}
	enforced := sets.Guardrails()
	add := func(name, why string) {
		has, gets := enforced[name]
		explanation.Guardrails = append(explanation.Guardrails, Reason{Placed{name, has.Mode, has.Form}, gets, why})
	}
	if source == FromHub {
		holders := s.ours.ByGuardrail()
		for _, name := range s.guardrails {
			add(name, whyOnHub(holders[name], explanation.Ring, cluster.Labels))
		}
		return explanation, nil
	}
	ring := fleet.RingOf(cluster.Labels)
	inRing := fleet.InRing(ring)
	for _, g := range inRing.Guardrails {
		add(g.Name, why(inRing, ring, g, cluster.Labels))
	}
	return explanation, nil
}

// whyOnHub explains from the sets that hold a guardrail, since the hub does not have the configuration.
func whyOnHub(holders predict.Sets, ring string, cluster labels.Set) string {
	if selecting := holders.For(cluster); len(selecting) > 0 {
		return "in the set " + selecting[len(selecting)-1].Name
	}
	holders = slices.DeleteFunc(slices.Clone(holders), func(set *predict.Set) bool { return ring != "" && set.Ring != "" && set.Ring != ring })
	if len(holders) == 0 {
		return "not in the sets of the ring " + ring
	}
	missed := func(set *predict.Set) []guardrail.Requirement {
		var requirements []guardrail.Requirement
		for _, r := range set.Selector.MatchExpressions {
			requirements = append(requirements, guardrail.Requirement(r))
		}
		return unmet((&guardrail.Selector{MatchLabels: set.Selector.MatchLabels, MatchExpressions: requirements}).Requirements(), cluster)
	}
	nearest := slices.MinFunc(holders, func(a, b *predict.Set) int { return len(missed(a)) - len(missed(b)) })
	return needs(missed(nearest), cluster)
}

func why(fleet *config.Fleet, ring config.Ring, g *config.Guardrail, set labels.Set) string {
	placement, override := g.Placement.Gate().Requirements(), ring.Overrides[g.Name]
	switch outside, missed := unmet(fleet.ClusterSelector.Requirements(), set), unmet(placement, set); {
	case len(outside) > 0:
		return "the fleet " + needs(outside, set)
	case !g.Enabled && override.Enabled != nil:
		return "switched off in the ring " + ring.Name
	case !g.Enabled:
		return "switched off in the configuration"
	case !slices.Contains(fleet.Active(), g):
		return "left out by --exclude"
	case !g.Placement.Includes(guardrail.Classic):
		return "for hosted clusters only"
	case len(missed) > 0:
		return needs(missed, set)
	}
	reason := "on every cluster"
	if len(placement) > 0 {
		reason = "meets " + guardrail.Where(placement...).String()
	}
	if override.Enabled != nil || override.Mode != "" {
		reason += ", as set for the ring " + ring.Name
	}
	return reason
}

func unmet(requirements []guardrail.Requirement, set labels.Set) (missed []guardrail.Requirement) {
	for _, r := range requirements {
		if !r.Matches(set) {
			missed = append(missed, r)
		}
	}
	return missed
}

func needs(missed []guardrail.Requirement, set labels.Set) string {
	var parts []string
	for _, r := range missed {
		has := "has no such label"
		if value, present := set[r.Key]; present {
			has = fmt.Sprintf("has %q", value)
		}
		parts = append(parts, fmt.Sprintf("needs %s, and the cluster %s", guardrail.Where(r), has))
	}
	return strings.Join(parts, "; ")
}
