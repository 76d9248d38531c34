package uninstall

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/guardbee/guardbee/internal/fleet/exception"
	"github.com/guardbee/guardbee/internal/fleet/hosted"
	"github.com/guardbee/guardbee/internal/fleet/hub"
	"github.com/guardbee/guardbee/internal/fleet/inventory"
	"github.com/guardbee/guardbee/internal/fleet/status"
	"github.com/guardbee/guardbee/internal/fleet/transition"
	"github.com/guardbee/guardbee/pkg/syncset"
)

// Options control a run.
type Options struct {
	Place hub.Place
	// Choose picks at least one of the hub's clusters. If it is nil, all are meant, and the fleet's sets and state go too.
	Choose func([]inventory.Cluster) ([]inventory.Cluster, error)
	// Successor, if set, is the sets of managed-cluster-validating-webhooks that take all clusters over, with the
	// one for hosted clusters if the fleet has any.
	Successor []syncset.Set
	// SkipServingCheck takes Hive's Success as evidence that the successor's server runs.
	SkipServingCheck bool
	// Timeout is how long to wait for the clusters that Hive can reach.
	Timeout time.Duration

	// Confirm is shown the plan before anything is written, an empty one too. False ends the run.
	Confirm func(Plan) (bool, error)
	// Progress receives a line for each event.
	Progress func(string)

	hostedSuccessor []syncset.Set
}

// lockTerm is how long the lock of a killed run holds up the next.
const lockTerm = 15 * time.Second

type runner struct {
	Options
	hub  *hub.Hub
	lock *hub.Lock
	plan Plan
}

// Run returns the stragglers: the clusters that still have something of guardbee's, grouped by the reason. It writes
// nothing unless every hub answers.
func Run(ctx context.Context, hubs hub.Hubs, options Options) ([]status.Group, error) {
	defer hubs.Follow(ctx)()
	reading := hubs.Read(ctx)
	if err := reading.Err(); err != nil {
		return nil, err
	}
	if options.Choose != nil {
		reading = hosted.List(ctx, reading, options.Place.Fleet)
	}
	runners, err := runnersFor(reading, splitSuccessor(options))
	if err != nil {
		return nil, err
	}
	shown := Plan{Clusters: []string{}, Writes: []string{}}
	for _, r := range runners {
		snapshot, _, err := r.look(ctx)
		if err != nil {
			return nil, r.hub.Blame(err)
		}
		r.plan.Orphaned = r.findOrphans(ctx, snapshot)
		shown.add(r.hub, r.plan)
	}
	if confirmed, err := options.Confirm(shown); err != nil || !confirmed || shown.Empty() {
		return nil, err
	}
	left := make([][]status.Cluster, len(runners))
	err = hub.Together(runners, func(i int, r *runner) (err error) {
		due := slices.Concat(r.plan.Clusters, r.plan.Orphaned)
		if r.plan.changesHub() {
			left[i], err = r.run(ctx)
		}
		if err == nil && len(due) > 0 {
			var failed []status.Cluster
			failed, err = r.sweep(ctx, due, left[i])
			left[i] = append(left[i], failed...)
		}
		return r.hub.Blame(err)
	})
	return status.Summarize(slices.Concat(left...)).Groups, err
}

// runnersFor gives each hub that has a chosen cluster a runner, which chooses among that hub's alone.
func runnersFor(reading hub.Reading, options Options) (runners []*runner, err error) {
	var chosen []inventory.Cluster
	if options.Choose != nil {
		if chosen, err = options.Choose(slices.DeleteFunc(reading.Members(), inventory.Cluster.IsStandIn)); err != nil {
			return nil, err
		}
		for _, c := range chosen {
			if c.Hosted != nil && !slices.ContainsFunc(chosen, func(m inventory.Cluster) bool { return m.ID() == c.Synced().ID() }) {
				return nil, fmt.Errorf("%s is hosted, and loses guardbee only with its management cluster, %s", c.ID(), c.Synced().ID())
			}
		}
	}
	var saying sync.Mutex
	for _, part := range reading.Parts {
		r := &runner{Options: options, hub: part.Hub}
		r.Progress = func(line string) {
			saying.Lock()
			defer saying.Unlock()
			options.Progress(part.Hub.About(line))
		}
		here := &inventory.Choice{}
		for _, cluster := range chosen {
			if cluster.Hub == part.Hub.Name && cluster.Hosted == nil {
				here.Names, r.Choose = append(here.Names, cluster.ID()), here.Of
			}
		}
		if options.Choose == nil || !here.IsEmpty() {
			runners = append(runners, r)
		}
	}
	return runners, nil
}

func (r *runner) run(ctx context.Context) (left []status.Cluster, err error) {
	shown := r.plan
	r.lock, err = r.hub.Lock(ctx, r.Place, lockTerm, func(holder string) { r.Progress(holder + " has the lock; waiting to see whether it is alive") })
	if err != nil {
		return nil, err
	}
	defer r.lock.Release(ctx)
	snapshot, state, err := r.look(ctx)
	if err != nil {
		return nil, err
	}
	isNew := func(id string) bool { return !slices.Contains(shown.Clusters, id) }
	if !slices.Equal(shown.Writes, r.plan.Writes) || r.Choose != nil && slices.ContainsFunc(r.plan.Clusters, isNew) {
		return nil, errors.New("the hub has changed since the plan was made, and nothing was written; run the command again")
	}
	if err := r.write(ctx, snapshot, state); err != nil {
		return nil, err
	}
	return r.await(ctx)
}

func (r *runner) look(ctx context.Context) (snapshot hub.Snapshot, state hub.State, err error) {
	if state, err = r.hub.State(ctx, r.Place); err != nil {
		return snapshot, state, err
	}
	if snapshot, err = r.hub.Snapshot(ctx); err == nil {
		r.plan, err = makePlan(snapshot, state, r.Options)
	}
	return snapshot, state, err
}

// write deals with the state first, so that no rollback or resumed rollout can undo the rest.
func (r *runner) write(ctx context.Context, snapshot hub.Snapshot, state hub.State) (err error) {
	if r.Choose == nil {
		err = r.lock.DeleteState(ctx)
	} else if len(state.Journal) > 0 {
		state.Journal = transition.WithoutUninstalled(state.Journal)
		err = r.lock.Save(ctx, &state)
	}
	if err == nil && r.Successor != nil {
		snapshot, err = r.prepare(ctx, snapshot)
	}
	if err == nil {
		snapshot, err = r.retireOwnTemplate(ctx, snapshot)
	}
	if err == nil && r.plan.packageName != "" {
		err = r.lock.Mark(ctx, r.plan.managers, hosted.RemovingLabel, r.plan.packageName)
	}
	if err != nil {
		return err
	}
	if len(r.plan.writes) > 0 {
		r.Progress(fmt.Sprintf("making %d writes", len(r.plan.writes)))
	}
	if err := r.lock.Write(ctx, snapshot, r.plan.writes); err != nil {
		return err
	}
	// In a hand-back, exceptions are needed for as long as guardbee's policies are.
	if err := r.lock.Mark(ctx, r.plan.chosen, transition.UninstalledLabel, "true"); err != nil || r.Successor != nil {
		return err
	}
	return exception.Revoke(ctx, r.hub, snapshot.Inventory, r.Place.Fleet, r.plan.Exceptions...)
}

// await polls until only paused and unreachable clusters are left, or time is up.
func (r *runner) await(ctx context.Context) ([]status.Cluster, error) {
	var snapshot hub.Snapshot
	var left []status.Cluster
	var shown status.Counts
	deadline := time.Now().Add(r.Timeout)
	err := status.Poll(ctx, status.DefaultInterval, func() (done bool, err error) {
		if snapshot, err = r.hub.Snapshot(ctx); err != nil {
			return false, err
		}
		if r.Successor == nil {
			left = r.removing(snapshot)
		} else if left, err = r.handOver(ctx, snapshot); err != nil {
			return false, err
		}
		guests, err := r.hostedLeft(ctx, snapshot)
		if err != nil {
			return false, err
		}
		left = append(left, guests...)
		counts := status.Summarize(left).Counts
		if counts != shown {
			shown = counts
			r.Progress(fmt.Sprintf("%d clusters still have guardbee: %d pending, %d failed, %d paused, %d unreachable",
				len(left), counts.Pending, counts.Failed, counts.Paused, counts.Unreachable))
		}
		return counts.Pending+counts.Failed == 0 || time.Now().After(deadline), nil
	})
	// A straggler of a hand-back needs the sets that are left, and the other clusters their label.
	if err == nil && r.Choose == nil && (r.Successor == nil || len(left) == 0) {
		err = r.tidy(ctx, snapshot)
	}
	return left, err
}

// removing lists the clusters on whose ClusterSync some set of the fleet still is.
func (r *runner) removing(snapshot hub.Snapshot) []status.Cluster {
	left := r.plan.among(status.Of(snapshot, r.Place.Fleet))
	for i := range left {
		if left[i].State == status.Current {
			left[i].State, left[i].Awaiting = status.Pending, "something has applied guardbee's sets again; stop it, and run the command again"
		}
	}
	return left
}

func (r *runner) tidy(ctx context.Context, snapshot hub.Snapshot) error {
	live := own(snapshot, r.Place.Fleet)
	leaving := syncset.Labelled(live, syncset.PurposeLabel, transition.Leaving)
	if len(live) > len(leaving) {
		return errors.New("something has applied guardbee's sets again; stop it, and run the command again")
	}
	if err := exception.Revoke(ctx, r.hub, snapshot.Inventory, r.Place.Fleet, r.plan.Exceptions...); err != nil {
		return err
	}
	if err := r.lock.Write(ctx, snapshot, transition.Remove(leaving)); err != nil {
		return err
	}
	return errors.Join(r.lock.Mark(ctx, snapshot.Clusters, transition.UninstalledLabel, ""), r.lock.Mark(ctx, snapshot.Clusters, transition.TakeoverLabel, ""))
}
