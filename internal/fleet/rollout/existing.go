package rollout

import (
	"context"
	"slices"

	"github.com/guardbee/guardbee/internal/fleet/hub"
	"github.com/guardbee/guardbee/internal/fleet/predict"
	"github.com/guardbee/guardbee/internal/fleet/status"
)

// serverNotRunning stands among the causes of existing failures for a server that was not running its release.
const serverNotRunning = "the server is not running"

// recordExistingFailures notes what is wrong already, before a step's writes. Once a run has begun, it notes only
// what the run cannot have caused: failures of sets that it has not changed, on clusters that it has not reached.
func (r *runner) recordExistingFailures(ctx context.Context, before hub.Snapshot, step Step) {
	begun, previous := r.state.Unfinished, predict.Parse(r.state.Previous)
	if !begun || r.state.Existing == nil {
		r.state.Existing = map[string][]string{}
	}
	record := func(c status.Cluster, set *predict.Set, cause string) {
		if (!begun || previous.For(c.Synced().Labels).HasLike(set)) && !r.failedBefore(c, cause) {
			r.state.Existing[c.Key()] = append(r.state.Existing[c.Key()], cause)
		}
	}
	var next []status.Cluster
	for _, c := range status.Of(before, r.Place.Fleet) {
		if _, reached := slices.BinarySearch(r.state.Answered, c.Key()); reached {
			continue
		}
		if c.Hosted != nil {
			if c.State == status.Pending || c.State == status.Failed {
				record(c, c.Release.Set, serverNotRunning)
			}
			continue
		}
		for _, failure := range c.Failures {
			record(c, c.Sets.Named(failure.Set), failure.Cause)
		}
		if step.reaches(c.Cluster) {
			next = append(next, c)
		}
	}
	r.checkServers(ctx, next)
	for _, c := range next {
		if set, _ := c.Sets.Server(); r.servers.notServing(c) {
			record(c, set, serverNotRunning)
		}
		delete(r.servers, c.ID())
	}
}

func (r *runner) failedBefore(c status.Cluster, cause string) bool {
	return slices.Contains(r.state.Existing[c.Key()], cause)
}

// standing is a cluster's status as a run judges it.
type standing struct {
	status.Cluster
	// asBefore is true if all that is wrong with the cluster was wrong before the run. It then spends no budget.
	asBefore bool
	// proves is true if the cluster has everything that the release changes, and so is evidence for the release.
	proves bool
	// inRing is true if it is the turn of the cluster's ring, and answered if Hive reached the cluster when its turn began.
	inRing, answered bool
	// unchecked is why its server could not be checked.
	unchecked error
}

// judge tells a cluster's existing failures from new ones, and counts it as pending until its server is running.
func (r *runner) judge(c status.Cluster, step Step, previous predict.Sets) standing {
	s := standing{Cluster: c, inRing: step.ring == nil || step.ring.Has(c.Synced().Labels), unchecked: r.servers.unknown(c)}
	_, s.answered = slices.BinarySearch(r.state.Answered, c.Key())
	isNew := func(f status.Failure) bool { return !r.failedBefore(c, f.Cause) }
	switch notServing := r.servers.notServing(c); {
	case c.Hosted != nil:
		s.proves = c.State == status.Current
		s.asBefore = !s.proves && c.Skipped == "" && r.failedBefore(c, serverNotRunning)
	case c.Skipped != "" || slices.ContainsFunc(c.Failures, isNew):
	case len(c.Behind) > len(c.Failures):
		s.State = status.Pending
	case notServing:
		s.State, s.Awaiting = status.Pending, r.servers[c.ID()].Error()
		s.asBefore = r.failedBefore(c, serverNotRunning)
	default:
		// Hive stops at a set's first failure, so a changed set that fails as before may hide a new fault.
		s.asBefore = len(c.Failures) > 0
		s.proves = !slices.ContainsFunc(c.Failures, func(f status.Failure) bool { return !previous.For(c.Labels).HasLike(c.Sets.Named(f.Set)) })
	}
	return s
}
