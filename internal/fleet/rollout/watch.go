package rollout

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/guardbee/guardbee/internal/fleet/hub"
	"github.com/guardbee/guardbee/internal/fleet/inventory"
	"github.com/guardbee/guardbee/internal/fleet/status"
	"github.com/guardbee/guardbee/internal/fleet/transition"
	"github.com/guardbee/guardbee/pkg/syncset"
)

// pollsBeforeHalting lets Hive's own retries clear a brief failure, and a hub recover from a brief outage.
const pollsBeforeHalting = 4

// poll passes snapshots of the hub to judge until it is done. It fails if the lock is lost or the sets are changed.
func (r *runner) poll(ctx context.Context, sets []syncset.Set, judge func(hub.Snapshot) (bool, error)) error {
	misses := 0
	return status.Poll(ctx, r.Interval, func() (bool, error) {
		snapshot, err := r.hub.Snapshot(ctx)
		if err == nil {
			err = r.lock.Renew(ctx)
		}
		if err != nil {
			if misses++; misses < pollsBeforeHalting && !errors.Is(err, hub.ErrLocked) {
				return false, nil
			}
			return false, err
		}
		misses = 0
		if undone := transition.Writes(own(snapshot, r.Place.Fleet), sets); len(undone) > 0 {
			return false, fmt.Errorf("something else has changed the set %s during the run; stop it, and run the command again", undone[0].Set.Name)
		}
		return judge(snapshot)
	})
}

// watch waits for the rings reached so far, soaks them, and verifies the newest.
func (r *runner) watch(ctx context.Context, step Step) error {
	w := watcher{runner: r, step: step, answered: map[string]bool{}, deadline: time.Now().Add(r.Timeout)}
	for _, id := range r.state.Answered {
		w.answered[id] = true
	}
	if err := r.poll(ctx, step.sets, w.arrived); err != nil || step.ring == nil {
		return err
	}
	last := len(step.later) == 0
	switch current := w.inRing(status.Current); {
	case len(current) == 0 && step.Clusters > 0 && !last:
		return w.halt("none of its clusters has taken the release, so nothing is known about it")
	case len(current) == 0:
		return nil
	}
	if r.Soak > 0 && (!last || r.Verify != nil) {
		r.say("%s: soaking for %s", step.title(), r.Soak)
		w.soakUntil = time.Now().Add(r.Soak)
		if err := r.poll(ctx, step.sets, w.soaked); err != nil {
			return err
		}
	}
	if r.Verify == nil {
		return nil
	}
	r.say("%s: verifying", step.title())
	if err := r.Verify(ctx, w.inRing(status.Current)); err != nil && ctx.Err() == nil {
		return &Halt{Reason: fmt.Sprintf("halted at %s: %v", step.title(), err)}
	}
	return ctx.Err()
}

type watcher struct {
	*runner
	step Step
	// answered are the clusters that Hive could reach before the release came to them.
	answered            map[string]bool
	deadline, soakUntil time.Time

	reached         []status.Cluster
	counts          status.Counts
	pollsOverBudget int
}

// withinBudget counts a cluster that has stopped answering as failed, since the release may be why.
func (w *watcher) withinBudget(snapshot hub.Snapshot, pendingFails bool) (bool, error) {
	w.reached = slices.DeleteFunc(status.Of(snapshot, w.Place.Fleet), func(c status.Cluster) bool { return !w.step.reaches(c.Cluster) })
	w.counts = status.Summarize(w.reached).Counts
	w.say("%s: %s", w.step.title(), w.counts)
	failed := 0
	for _, c := range w.reached {
		if c.State == status.Failed || c.State == status.Pending && pendingFails || c.Skipped == inventory.Unreachable && w.answered[c.ID()] {
			failed++
		}
	}
	allowed, err := intstr.GetScaledValueFromIntOrPercent(&w.Budget, len(w.reached), false)
	if err != nil || failed <= allowed {
		w.pollsOverBudget = 0
		return true, err
	}
	if w.pollsOverBudget++; w.pollsOverBudget < pollsBeforeHalting {
		return false, nil
	}
	return false, w.halt(fmt.Sprintf("%d of %d clusters failed, ran out of time or stopped answering, and the budget is %d", failed, len(w.reached), allowed))
}

func (w *watcher) arrived(snapshot hub.Snapshot) (bool, error) {
	late := time.Now().After(w.deadline)
	within, err := w.withinBudget(snapshot, late)
	return within && (late || w.counts.Pending == 0), err
}

func (w *watcher) soaked(snapshot hub.Snapshot) (bool, error) {
	within, err := w.withinBudget(snapshot, false)
	return within && time.Now().After(w.soakUntil), err
}

func (w *watcher) inRing(state status.State) (clusters []inventory.Cluster) {
	for _, c := range w.reached {
		if c.State == state && w.step.ring.Has(c.Labels) {
			clusters = append(clusters, c.Cluster)
		}
	}
	return clusters
}

func (w *watcher) halt(reason string) *Halt {
	return &Halt{"halted at " + w.step.title() + ": " + reason, status.Summarize(w.reached).Groups}
}
