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
	"github.com/guardbee/guardbee/internal/fleet/predict"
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
	w := &watcher{runner: r, step: step, previous: predict.Parse(r.state.Previous)}
	if err := w.await(ctx); err != nil {
		return err
	}
	last := len(step.later) == 0
	if err := w.requireEvidence(last); err != nil || step.ring == nil || w.count(w.provesRing) == 0 {
		return err
	}
	if r.Soak > 0 && (!last || r.Verify != nil) {
		if err := w.soak(ctx); err != nil {
			return err
		}
		if err := w.requireEvidence(last); err != nil {
			return err
		}
	}
	return w.verify(ctx, last)
}

type watcher struct {
	*runner
	step     Step
	previous predict.Sets

	// reached are the clusters of the rings reached so far, at the latest poll.
	reached         []standing
	pollsOverBudget int
}

// await returns once no cluster is pending, or the time is up.
func (w *watcher) await(ctx context.Context) error {
	deadline := time.Now().Add(w.Timeout)
	err := w.poll(ctx, w.step.sets, func(snapshot hub.Snapshot) (bool, error) {
		late := time.Now().After(deadline)
		within, err := w.withinBudget(ctx, snapshot, late)
		// A server that was not running before is waited for only while nothing else can prove the release.
		proven := w.count(w.provesRing) > 0
		return within && (late || w.count(func(s standing) bool { return s.State == status.Pending && (!s.asBefore || !proven && w.inRing(s)) }) == 0), err
	})
	unchecked := slices.DeleteFunc(slices.Clone(w.reached), func(s standing) bool { return !w.inRing(s) || w.servers.unknown(s.Cluster) == nil })
	if err == nil && len(unchecked) > 0 {
		w.say("%s: NOT CHECKED on %d clusters: whether the new server is running. For %s: %v",
			w.step.title(), len(unchecked), unchecked[0].ID(), w.servers.unknown(unchecked[0].Cluster))
	}
	return err
}

// soak watches Hive's status for a while, and then checks the servers again, since one can start and then crash.
func (w *watcher) soak(ctx context.Context) error {
	w.say("%s: soaking for %s", w.step.title(), w.Soak)
	until := time.Now().Add(w.Soak)
	err := w.poll(ctx, w.step.sets, func(snapshot hub.Snapshot) (bool, error) {
		within, err := w.withinBudget(ctx, snapshot, false)
		return within && time.Now().After(until), err
	})
	if err != nil {
		return err
	}
	w.servers.expire()
	return w.await(ctx)
}

// requireEvidence halts if no cluster of the ring shows that the release works. The last ring puts no other at
// risk, so it halts only if a server is known not to be running.
func (w *watcher) requireEvidence(last bool) error {
	switch {
	case w.count(w.provesRing) > 0:
	case w.count(func(s standing) bool { return w.inRing(s) && s.Awaiting != "" }) > 0:
		return w.halt("none of its clusters is running the new server")
	case !last && w.step.Clusters > 0:
		return w.halt("none of its clusters has taken the release, so nothing is known about it")
	}
	return nil
}

func (w *watcher) verify(ctx context.Context, last bool) error {
	if w.Verify == nil {
		return nil
	}
	var current []status.Cluster
	for _, s := range w.reached {
		if s.State == status.Current && w.inRing(s) {
			current = append(current, s.Cluster)
		}
	}
	if len(current) == 0 && !last {
		return w.halt("each of its clusters has a failure from before the run, so none can be verified")
	}
	w.say("%s: verifying", w.step.title())
	if err := w.Verify(ctx, current); err != nil && ctx.Err() == nil {
		return &Halt{Reason: fmt.Sprintf("halted at %s: %v", w.step.title(), err)}
	}
	return ctx.Err()
}

// withinBudget counts a cluster that has stopped answering as failed, since the release may be why.
func (w *watcher) withinBudget(ctx context.Context, snapshot hub.Snapshot, pendingFails bool) (bool, error) {
	clusters := slices.DeleteFunc(status.Of(snapshot, w.Place.Fleet), func(c status.Cluster) bool { return !w.step.reaches(c.Cluster) })
	if w.checkServers(ctx, clusters); ctx.Err() != nil {
		return false, ctx.Err()
	}
	w.reached = nil
	for _, c := range clusters {
		w.reached = append(w.reached, w.judge(c))
	}
	existing := ""
	if count := w.count(func(s standing) bool { return s.asBefore }); count > 0 {
		existing = fmt.Sprintf("; %d had the same failure before this run", count)
	}
	w.say("%s: %s%s", w.step.title(), w.summary().Counts, existing)

	failed := w.count(func(s standing) bool {
		_, answered := slices.BinarySearch(w.state.Answered, s.ID())
		return !s.asBefore && (s.State == status.Failed || s.State == status.Pending && pendingFails) || s.Skipped == inventory.Unreachable && answered
	})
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

func (w *watcher) inRing(s standing) bool { return w.step.ring == nil || w.step.ring.Has(s.Labels) }

func (w *watcher) provesRing(s standing) bool { return s.proves && w.inRing(s) }

func (w *watcher) count(matches func(standing) bool) (count int) {
	for _, s := range w.reached {
		if matches(s) {
			count++
		}
	}
	return count
}

func (w *watcher) summary() status.Report {
	clusters := make([]status.Cluster, len(w.reached))
	for i, s := range w.reached {
		clusters[i] = s.Cluster
	}
	return status.Summarize(clusters)
}

func (w *watcher) halt(reason string) *Halt {
	return &Halt{"halted at " + w.step.title() + ": " + reason, w.summary().Groups}
}
