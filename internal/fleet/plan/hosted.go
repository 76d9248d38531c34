package plan

import (
	"fmt"
	"slices"

	"github.com/guardbee/guardbee/internal/fleet/exception"
	"github.com/guardbee/guardbee/internal/fleet/hosted"
	"github.com/guardbee/guardbee/internal/fleet/inventory"
	"github.com/guardbee/guardbee/internal/fleet/predict"
)

// addGuests gives add the group of each hosted cluster, and returns how many there are.
func (s subject) addGuests(hub inventory.Inventory, add func(*Group, predict.Tally)) (count int, notes []string) {
	releases := hosted.ReleasesIn(s.ours)
	var unlisted predict.Tally
	for _, guest := range hub.Guests {
		switch release := releases.Of(guest); {
		case release == nil:
		case guest.IsStandIn():
			unlisted.Add(predict.TallyOf(guest.Hosted.Management.ID()))
		default:
			sets := release.Sets().For(guest.Labels)
			add(&Group{Ring: s.ours.For(guest.Synced().Labels).Ring(), Hosted: true, Guardrails: placed(sets, namesIn(sets))}, predict.TallyOf(guest.ID()))
			count++
		}
	}
	for _, cluster := range hub.Clusters {
		if len(hub.Guests) == 0 && releases.Of(cluster) != nil {
			unlisted.Add(predict.TallyOf(cluster.ID()))
		}
	}
	if unlisted.Clusters > 0 {
		notes = append(notes, fmt.Sprintf("Management clusters with no hosted cluster listed, because they did not answer, have none, or are from a file: %s.", unlisted))
	}
	return count, notes
}

func (s subject) explainGuest(guest inventory.Cluster, source string) (Explanation, error) {
	explanation := Explanation{Source: source, Cluster: guest.ID(), Skipped: guest.Skipped, Sets: []string{}, Conflicts: []predict.Hazard{}}
	release := hosted.ReleasesIn(s.ours).Of(guest)
	if release == nil {
		return explanation, nil
	}
	if _, err := release.Contents(); err != nil {
		return explanation, fmt.Errorf("%s: %w", guest.ID(), err)
	}
	explanation.Ring, explanation.Sets = s.ours.For(guest.Synced().Labels).Ring(), []string{release.Set.Name}
	explanation.Exceptions = exception.On(guest.ID(), s.exceptions)
	enforced, holders := release.Sets().For(guest.Labels).Guardrails(), release.Sets().ByGuardrail()
	for _, name := range slices.Compact(slices.Sorted(slices.Values(append(namesIn(release.Sets()), s.guardrails...)))) {
		has, gets := enforced[name]
		why := "in the package " + release.Package
		if holders[name] == nil {
			why = "not in the package for hosted clusters"
		} else if !gets {
			why = whyOnHub(holders[name], "", guest.Labels)
		}
		explanation.Guardrails = append(explanation.Guardrails, Reason{Placed{name, has.Mode, has.Form}, gets, why})
	}
	return explanation, nil
}
