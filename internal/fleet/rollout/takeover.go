package rollout

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"k8s.io/client-go/rest"

	"github.com/guardbee/guardbee/internal/fleet/hub"
	"github.com/guardbee/guardbee/internal/fleet/inventory"
	"github.com/guardbee/guardbee/internal/fleet/predict"
	"github.com/guardbee/guardbee/internal/fleet/serving"
	"github.com/guardbee/guardbee/internal/fleet/status"
	"github.com/guardbee/guardbee/internal/fleet/transition"
	"github.com/guardbee/guardbee/pkg/syncset"
)

// endWith has a plan end the takeover, if the sets of its last step are in one that has reached every ring.
func (p *Plan) endWith(s Situation, last []syncset.Set) {
	left := len(transition.TakingOver(last)) > 0 || slices.ContainsFunc(s.Sets, transition.IsLegacy)
	if !left || transition.Unreached(last) {
		return
	}
	p.ending = last
	p.Notes = append(p.Notes, "This is a takeover. Each cluster keeps its old webhooks and objects, and its new webhooks fail open, "+
		"until it is seen to run the new server. Those that are not ready get the label "+transition.TakeoverLabel+"="+transition.Pending+".")
}

// endTakeover removes the old objects from each cluster that is ready, and the old sets once no cluster needs them.
// It returns the clusters that a later run must see to.
func (r *runner) endTakeover(ctx context.Context, current []syncset.Set, patience time.Duration) ([]status.Cluster, error) {
	if _, err := r.settle(ctx, current, 0); err != nil {
		return nil, err
	}
	snapshot, waiting, err := r.awaitReady(ctx, current, patience)
	if err != nil {
		return nil, err
	}
	next, err := transition.EndTakeover(current)
	if len(waiting) > 0 {
		next, err = transition.NarrowTakeover(current)
	}
	if err != nil {
		return nil, err
	}
	var marked []inventory.Cluster
	for _, c := range waiting {
		marked = append(marked, c.Cluster)
	}
	if err := r.lock.Mark(ctx, marked, transition.TakeoverLabel, transition.Pending); err != nil {
		return nil, err
	}
	if slices.ContainsFunc(marked, func(c inventory.Cluster) bool { return c.Labels[transition.TakeoverLabel] != transition.Pending }) {
		// Hive must see the labels before the sets that depend on them.
		select {
		case <-ctx.Done():
		case <-time.After(r.Interval):
		}
	}
	if _, err = r.settle(ctx, next, 0); err != nil {
		return nil, err
	}
	ready := slices.DeleteFunc(slices.Clone(snapshot.Clusters), func(c inventory.Cluster) bool {
		return !c.Labels.Has(transition.TakeoverLabel) || slices.ContainsFunc(marked, func(m inventory.Cluster) bool { return m.ID() == c.ID() })
	})
	if err := r.lock.Mark(ctx, ready, transition.TakeoverLabel, ""); err != nil {
		return nil, err
	}
	snapshot, err = r.settle(ctx, next, r.Timeout)
	if err != nil {
		return nil, err
	}
	recorded, err := r.removeOldSets(ctx, snapshot)
	for _, c := range recorded {
		if !slices.ContainsFunc(waiting, func(w status.Cluster) bool { return w.ID() == c.ID() }) {
			waiting = append(waiting, c)
		}
	}
	return waiting, err
}

// awaitReady gives the clusters that must keep their old objects, once waiting longer would not help or time is up.
func (r *runner) awaitReady(ctx context.Context, sets []syncset.Set, patience time.Duration) (snapshot hub.Snapshot, waiting []status.Cluster, err error) {
	deadline, ready := time.Now().Add(patience), map[string]bool{}
	err = r.poll(ctx, sets, func(now hub.Snapshot) (bool, error) {
		snapshot, waiting = now, slices.DeleteFunc(status.Of(now, r.Place.Fleet), func(c status.Cluster) bool {
			// A cluster that Hive has never synced has no old objects.
			return ready[c.ID()] || !c.Sets.TakingOver() || c.Skipped != "" && len(now.Syncs[c.ID()]) == 0
		})
		obstacles := make([]error, len(waiting))
		hub.Each(ctx, len(waiting), hub.DefaultLimits, func(ctx context.Context, i int) { obstacles[i] = r.obstacle(ctx, waiting[i]) })
		hopeful := false
		for i := range waiting {
			c, obstacle := &waiting[i], obstacles[i]
			hopeful = hopeful || errors.Is(obstacle, serving.ErrNotServing) || c.Skipped == "" && len(c.Behind) > len(c.Failures)
			if ready[c.ID()] = obstacle == nil; obstacle != nil && c.State == status.Current {
				c.State, c.Awaiting = status.Pending, status.Generalize(obstacle.Error(), c.Cluster)
			}
		}
		waiting = slices.DeleteFunc(waiting, func(c status.Cluster) bool { return ready[c.ID()] })
		r.say("takeover: %d clusters are not ready to lose their old objects", len(waiting))
		return !hopeful || time.Now().After(deadline), ctx.Err()
	})
	return snapshot, waiting, err
}

// obstacle is why a cluster still needs its old objects, or nil. The old server's pods cannot restart without them.
func (r *runner) obstacle(ctx context.Context, c status.Cluster) error {
	if c.State != status.Current {
		return fmt.Errorf("it is %s", c.State)
	}
	if r.SkipServingCheck {
		return nil
	}
	return r.hub.Visit(ctx, c.Cluster, func(access *rest.Config) error { return serving.Protects(ctx, access, c.Sets) })
}

// settle writes sets, and waits until Hive has been through every cluster that it can reach, or time is up.
func (r *runner) settle(ctx context.Context, wanted []syncset.Set, patience time.Duration) (snapshot hub.Snapshot, err error) {
	if snapshot, err = r.hub.Snapshot(ctx); err != nil {
		return snapshot, err
	}
	if writes := transition.Writes(own(snapshot, r.Place.Fleet), wanted); len(writes)+len(r.state.Journal)+len(r.state.Adopted) > 0 {
		err = r.writeJournalled(ctx, "takeover", snapshot, wanted, writes)
	}
	if err != nil || patience == 0 {
		return snapshot, err
	}
	deadline := time.Now().Add(patience)
	err = r.poll(ctx, wanted, func(now hub.Snapshot) (bool, error) {
		clusters := status.Of(now, r.Place.Fleet)
		snapshot = now
		r.say("takeover: %s", status.Summarize(clusters).Counts)
		// A cluster that fails one set may still be on its way through another.
		busy := slices.ContainsFunc(clusters, func(c status.Cluster) bool { return c.Skipped == "" && len(c.Behind) > len(c.Failures) })
		return !busy || time.Now().After(deadline), nil
	})
	return snapshot, err
}

// removeOldSets deletes the emptied sets of managed-cluster-validating-webhooks, unless Hive would then delete objects
// from some clusters. It returns those.
func (r *runner) removeOldSets(ctx context.Context, snapshot hub.Snapshot) (recorded []status.Cluster, _ error) {
	for _, c := range snapshot.Clusters {
		if snapshot.HasLegacyRecords(c) {
			recorded = append(recorded, status.Cluster{Cluster: c, State: status.Pending, Awaiting: "Hive has yet to forget the old sets"})
		}
	}
	var deletions []transition.Write
	for _, set := range syncset.Filter(snapshot.Sets, transition.IsLegacy) {
		if !transition.IsTombstone(set) {
			return nil, fmt.Errorf("something has applied the old set %s again; stop it, and run `guardbee fleet adopt`", set.Name)
		}
		deletions = append(deletions, transition.Write{Verb: transition.Delete, Set: set})
	}
	if len(recorded) > 0 {
		return recorded, nil
	}
	return nil, r.apply(ctx, "old sets", snapshot, deletions)
}

func stillWaiting(clusters []status.Cluster) string {
	ids := make([]string, len(clusters))
	for i, c := range clusters {
		ids[i] = c.ID()
	}
	return fmt.Sprintf("the release is out, but the takeover is waiting for %s, which keep their old objects; run `guardbee fleet adopt` "+
		"again when they are ready, with --skip-serving-check if you have checked that yourself", predict.TallyOf(ids...))
}
