// Package uninstall removes guardbee from some clusters or from all, or hands a fleet back to
// managed-cluster-validating-webhooks. It reads its progress from the hub, so a run can be killed and run again.
package uninstall

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/guardbee/guardbee/internal/fleet/exception"
	"github.com/guardbee/guardbee/internal/fleet/hub"
	"github.com/guardbee/guardbee/internal/fleet/inventory"
	"github.com/guardbee/guardbee/internal/fleet/predict"
	"github.com/guardbee/guardbee/internal/fleet/status"
	"github.com/guardbee/guardbee/internal/fleet/transition"
	"github.com/guardbee/guardbee/pkg/syncset"
)

// Plan is what a run will do.
type Plan struct {
	// Clusters are those that lose guardbee, or have yet to.
	Clusters []string `json:"clusters"`
	Writes   []string `json:"writes"`
	// Orphaned are the other chosen clusters that still have objects of guardbee's, which no set delivers.
	Orphaned []string `json:"orphaned,omitempty"`
	// Exceptions are those that are revoked.
	Exceptions []exception.Listed `json:"exceptions,omitempty"`
	Notes      []string           `json:"notes,omitempty"`

	writes []transition.Write
	// chosen is empty if all clusters are meant.
	chosen []inventory.Cluster
	// managers are the management clusters whose hosted clusters lose the package with this name.
	managers    []inventory.Cluster
	packageName string
	// tidies is true if the hub has state or labels to clear away.
	tidies bool
}

// Empty reports whether there is nothing to do.
func (p Plan) Empty() bool { return len(p.Orphaned) == 0 && !p.changesHub() }

func (p Plan) changesHub() bool {
	return len(p.Clusters)+len(p.Writes)+len(p.Exceptions)+len(p.managers) > 0 || p.tidies
}

// add adds one hub's plan to the fleet's.
func (p *Plan) add(h *hub.Hub, more Plan) {
	p.Clusters, p.Exceptions = append(p.Clusters, more.Clusters...), exception.Join(append(p.Exceptions, more.Exceptions...))
	p.Orphaned = append(p.Orphaned, more.Orphaned...)
	p.Notes, p.tidies = append(p.Notes, status.Without(more.Notes, p.Notes)...), p.tidies || more.tidies
	for _, write := range more.Writes {
		p.Writes = append(p.Writes, h.About(write))
	}
}

func own(snapshot hub.Snapshot, fleet string) []syncset.Set {
	return syncset.Labelled(snapshot.Sets, syncset.FleetLabel, fleet)
}

func isMarked(cluster inventory.Cluster) bool { return cluster.Labels.Has(transition.UninstalledLabel) }

func makePlan(snapshot hub.Snapshot, state hub.State, o Options) (plan Plan, err error) {
	live := own(snapshot, o.Place.Fleet)
	if err := refuse(snapshot, state, live, o); err != nil {
		return plan, err
	}
	plan = Plan{Clusters: []string{}, Writes: []string{}}
	if o.Choose != nil {
		if plan.chosen, err = o.Choose(snapshot.Clusters); err != nil {
			return plan, err
		}
	}
	rest, err := plan.planHosted(snapshot, o)
	switch {
	case err != nil:
		return plan, err
	case o.Choose != nil:
		plan.writes = transition.Narrow(live)
	case o.Successor == nil:
		plan.writes = transition.Remove(live)
	case len(live) > 0:
		plan.writes = append(plan.writes, transition.HandBack(rest, o.Successor, o.Place.Fleet)...)
	}
	affected := plan.among(status.Of(snapshot, o.Place.Fleet))
	for _, cluster := range affected {
		plan.Clusters = append(plan.Clusters, cluster.ID())
	}
	// One in the configuration is part of the release, and one that covers other clusters is still needed.
	plan.Exceptions = slices.DeleteFunc(exception.List(snapshot.Inventory, o.Place.Fleet), func(e exception.Listed) bool {
		forGuests := slices.ContainsFunc(snapshot.Sets, func(set syncset.Set) bool {
			return syncset.ExceptionOf(set, o.Place.Fleet) == e.ID && exception.ForGuests(set)
		})
		return e.Declared || o.Choose != nil && (len(e.Clusters) == 0 || forGuests || !sets.New(plan.Clusters...).HasAll(e.Clusters...))
	})
	if o.Choose == nil {
		plan.tidies = len(live) > 0 || state.Version != "" || len(o.hostedSuccessor) > 0 || slices.ContainsFunc(snapshot.Clusters, isMarked)
	} else if len(affected) == 0 {
		plan.writes = nil
	}
	for _, write := range plan.writes {
		plan.Writes = append(plan.Writes, write.String())
	}
	if !plan.Empty() {
		plan.Notes = notes(snapshot, live, affected, o)
	}
	if len(plan.managers) > 0 {
		plan.Notes = append(plan.Notes, fmt.Sprintf("Every hosted cluster of %d of these clusters loses guardbee too.", len(plan.managers)))
	}
	return plan, nil
}

// among keeps the clusters that the plan is for.
func (p Plan) among(clusters []status.Cluster) []status.Cluster {
	ids := sets.New[string]()
	for _, cluster := range p.chosen {
		ids.Insert(cluster.ID())
	}
	return slices.DeleteFunc(clusters, func(c status.Cluster) bool { return len(ids) > 0 && !ids.Has(c.ID()) })
}

func refuse(snapshot hub.Snapshot, state hub.State, live []syncset.Set, o Options) error {
	const handBack = "`guardbee fleet uninstall --all --hand-back TEMPLATE`"
	if o.Successor != nil {
		if hostedOnly := len(live)+len(o.Successor) == 0; !hostedOnly && !slices.ContainsFunc(o.Successor, syncset.HoldsServer) || slices.ContainsFunc(o.Successor, func(set syncset.Set) bool { return !transition.IsLegacy(set) }) {
			return errors.New("--hand-back needs all the sets of managed-cluster-validating-webhooks, and no others: its build/selectorsyncset.yaml")
		}
		return nil
	}
	switch {
	case len(syncset.Labelled(live, syncset.PurposeLabel, transition.Leaving)) > 0:
		return errors.New("a hand-back is unfinished; finish it with " + handBack)
	case len(live) > 0 && slices.ContainsFunc(snapshot.Sets, func(set syncset.Set) bool { return transition.IsLegacy(set) && !transition.IsTombstone(set) }):
		return errors.New("the hub has sets of managed-cluster-validating-webhooks, whose Namespace and server Hive would delete with guardbee's; use " + handBack)
	}
	chosen := snapshot.Clusters
	if o.Choose != nil {
		chosen, _ = o.Choose(chosen) // makePlan reports a bad choice.
	}
	// Hive deletes old objects only where it has come to have them on record under guardbee's sets.
	if len(state.Adopted) > 0 || len(live) > 0 && slices.ContainsFunc(chosen, snapshot.HasLegacyRecords) {
		return errors.New("a takeover is unfinished, so some old objects would stay behind; finish it with `guardbee fleet adopt`, or undo it with " + handBack)
	}
	return nil
}

func notes(snapshot hub.Snapshot, live []syncset.Set, affected []status.Cluster, o Options) (notes []string) {
	var away, abandoned predict.Tally
	successor := predict.Parse(o.Successor)
	for _, cluster := range affected {
		if cluster.Skipped != "" {
			away.Add(predict.TallyOf(cluster.ID()))
		}
		if o.Successor != nil && cluster.Sets.InFleet() && len(successor.For(cluster.Labels)) == 0 {
			abandoned.Add(predict.TallyOf(cluster.ID()))
		}
	}
	if away.Clusters > 0 {
		notes = append(notes, fmt.Sprintf("Paused or unreachable, and so changed only when they return: %s.", away))
	}
	if abandoned.Clusters > 0 {
		notes = append(notes, fmt.Sprintf("LEFT WITH NO GUARDRAILS, since no set of managed-cluster-validating-webhooks selects them: %s.", abandoned))
	}
	others := syncset.Filter(snapshot.Sets, func(set syncset.Set) bool {
		return set.Labels[syncset.FleetLabel] != o.Place.Fleet && !transition.IsLegacy(set)
	})
	var sharing []string
	for _, set := range predict.Parse(live).Sharing(predict.Parse(others)) {
		sharing = append(sharing, set.Name)
	}
	if len(sharing) > 0 {
		notes = append(notes, "These sets hold some of the same objects, which Hive may delete and restore only at its next full re-apply: "+strings.Join(sharing, ", ")+".")
	}
	switch {
	case o.Choose != nil:
		return append(notes, "Each ClusterDeployment gets the label "+transition.UninstalledLabel+", and `guardbee fleet rollout` leaves those clusters out. "+
			"To bring guardbee back, remove the label.",
			"A pipeline that applies the sets by itself brings guardbee back too, unless clusterSelector requires that label not to exist.")
	case o.Successor != nil:
		notes = append(notes, "Each cluster keeps guardbee's policies and webhooks until it is seen to run the other server. The fleet's own guardrails are not carried over.")
	}
	return append(notes, "The fleet's exceptions and its rollout state are deleted, so there is no rollback. Stop whatever applies guardbee's sets first.")
}
