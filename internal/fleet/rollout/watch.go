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

// poll passes a snapshot of each of some hubs to judge until it is done. It fails if a lock is lost, or a hub's sets
// are no longer those that are given for it.
func (f *run) poll(ctx context.Context, runners []*runner, sets func(*runner) []syncset.Set, judge func([]hub.Snapshot) (bool, error)) error {
	misses := 0
	blame := func(r *runner, err error) error {
		if len(runners) == 1 {
			return err // The caller names the hub.
		}
		return r.hub.Blame(err)
	}
	return status.Poll(ctx, f.Interval, func() (bool, error) {
		snapshots := make([]hub.Snapshot, len(runners))
		err := hub.Together(runners, func(i int, r *runner) (err error) {
			if snapshots[i], err = r.hub.Snapshot(ctx); err == nil {
				err = r.lock.Renew(ctx)
			}
			return blame(r, err)
		})
		if err != nil {
			if misses++; misses < pollsBeforeHalting && !errors.Is(err, hub.ErrLocked) {
				return false, nil
			}
			return false, err
		}
		misses = 0
		for i, r := range runners {
			if undone := transition.Writes(own(snapshots[i], f.Place.Fleet), sets(r)); len(undone) > 0 {
				return false, blame(r, fmt.Errorf("something else has changed the set %s during the run; stop it, and run the command again", undone[0].Set.Name))
			}
		}
		return judge(snapshots)
	})
}

// poll is run.poll for one hub.
func (r *runner) poll(ctx context.Context, sets []syncset.Set, judge func(hub.Snapshot) (bool, error)) error {
	return r.run.poll(ctx, []*runner{r}, func(*runner) []syncset.Set { return sets }, func(one []hub.Snapshot) (bool, error) { return judge(one[0]) })
}

// watch waits for the rings reached so far on every hub, soaks them, and verifies the newest.
func (f *run) watch(ctx context.Context, step Step, turn int) error {
	w := &watcher{run: f, step: step, turn: turn}
	for _, r := range f.runners {
		w.previous = append(w.previous, predict.Parse(r.state.Previous))
	}
	if err := w.await(ctx); err != nil {
		return err
	}
	last := len(step.later) == 0
	if err := w.requireEvidence(last); err != nil || step.ring == nil || w.count(w.provesRing) == 0 {
		return err
	}
	if f.Soak > 0 && (!last || f.Verify != nil) {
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
	*run
	// step is the sum of the hubs' steps, and turn its place in their plans.
	step Step
	turn int
	// previous has each hub's last release.
	previous []predict.Sets

	// reached are the clusters of the rings reached so far, at the latest poll.
	reached         []standing
	pollsOverBudget int
}

func (w *watcher) setsOf(r *runner) []syncset.Set { return r.plan.Steps[w.turn].sets }

// await returns once no cluster is pending, or the time is up.
func (w *watcher) await(ctx context.Context) error {
	deadline, again := time.Now().Add(w.Timeout), false
	err := w.poll(ctx, w.runners, w.setsOf, func(snapshots []hub.Snapshot) (bool, error) {
		late := time.Now().After(deadline)
		within, err := w.withinBudget(ctx, snapshots, late)
		// A server that was not running before is waited for only while nothing else can prove the release.
		proven := w.count(w.provesRing) > 0 && !w.guestsUnproven()
		awaited := func(s standing) bool {
			// A guest's Package shows an old failure until package-operator has tried the new revision.
			waiting := s.State == status.Pending || s.Hosted != nil && s.asBefore
			return waiting && (!s.asBefore || !proven && s.inRing)
		}
		done := within && (late || w.count(awaited) == 0)
		// For an instant, a changed Package can show the last revision's conditions as its own. So guests are read twice.
		if again = done && !again && w.count(func(s standing) bool { return s.Hosted != nil }) > 0; again {
			for _, r := range w.runners {
				clear(r.census)
			}
		}
		return done && !again, err
	})
	unchecked := slices.DeleteFunc(slices.Clone(w.reached), func(s standing) bool { return !s.inRing || s.unchecked == nil })
	if err == nil && len(unchecked) > 0 {
		w.say("%s: NOT CHECKED on %d clusters: whether the new server is running. For %s: %v",
			w.step.title(), len(unchecked), unchecked[0].ID(), unchecked[0].unchecked)
	}
	return err
}

// soak watches Hive's status for a while, and then checks the servers again, since one can start and then crash.
func (w *watcher) soak(ctx context.Context) error {
	w.say("%s: soaking for %s", w.step.title(), w.Soak)
	until := time.Now().Add(w.Soak)
	err := w.poll(ctx, w.runners, w.setsOf, func(snapshots []hub.Snapshot) (bool, error) {
		within, err := w.withinBudget(ctx, snapshots, false)
		return within && time.Now().After(until), err
	})
	if err != nil {
		return err
	}
	for _, r := range w.runners {
		r.expire()
	}
	return w.await(ctx)
}

// requireEvidence halts if no cluster of the ring shows that the release works. The last ring puts no other at
// risk, so it halts only if a server is known not to be running.
func (w *watcher) requireEvidence(last bool) error {
	switch {
	case w.guestsUnproven():
		return w.halt("none of its hosted clusters is running the new package")
	case w.count(w.provesRing) > 0:
	case w.count(func(s standing) bool { return s.inRing && s.Awaiting != "" }) > 0:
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
		if s.State == status.Current && s.inRing {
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
func (w *watcher) withinBudget(ctx context.Context, snapshots []hub.Snapshot, pendingFails bool) (bool, error) {
	each := make([][]standing, len(w.runners))
	err := hub.Together(w.runners, func(i int, r *runner) error {
		step := r.plan.Steps[w.turn]
		clusters := slices.DeleteFunc(status.Of(r.withGuests(ctx, snapshots[i], step), w.Place.Fleet), func(c status.Cluster) bool { return !step.reaches(c.Cluster) })
		r.checkServers(ctx, clusters)
		for _, c := range clusters {
			each[i] = append(each[i], r.judge(c, step, w.previous[i]))
		}
		return ctx.Err()
	})
	if err != nil {
		return false, ctx.Err()
	}
	w.reached = slices.Concat(each...)
	existing := ""
	if count := w.count(func(s standing) bool { return s.asBefore }); count > 0 {
		existing = fmt.Sprintf("; %d had the same failure before this run", count)
	}
	w.say("%s: %s%s", w.step.title(), w.summary().Counts, existing)

	failed := w.count(func(s standing) bool {
		return !s.asBefore && (s.State == status.Failed || s.State == status.Pending && pendingFails) || s.Skipped == inventory.Unreachable && s.answered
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

// guestsUnproven is true if the ring has hosted clusters, and none has the release. Classic ones say nothing of the package.
// In the last ring, those that are asleep do not count.
func (w *watcher) guestsUnproven() bool {
	awaited := func(s standing) bool {
		return s.Hosted != nil && s.inRing && (s.Skipped == "" || len(w.step.later) > 0)
	}
	return w.count(awaited) > 0 && w.count(func(s standing) bool { return s.Hosted != nil && w.provesRing(s) }) == 0
}

func (w *watcher) provesRing(s standing) bool { return s.proves && s.inRing }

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
