// Package rollout changes a hub's sets: a release ring by ring, a rollback, or a takeover from
// managed-cluster-validating-webhooks. Every run can be killed and run again.
package rollout

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/guardbee/guardbee/internal/fleet/hosted"
	"github.com/guardbee/guardbee/internal/fleet/hub"
	"github.com/guardbee/guardbee/internal/fleet/status"
	"github.com/guardbee/guardbee/internal/fleet/transition"
	"github.com/guardbee/guardbee/pkg/syncset"
)

// Options control a run.
type Options struct {
	Place hub.Place
	// Confirm is shown the plan before anything is written, a refused or empty one too. False ends the run.
	Confirm func(Plan) (bool, error)
	// Progress receives a line for each event.
	Progress func(string)

	// Timeout is how long a ring's clusters have to take the release. Those still pending then count as failed.
	Timeout time.Duration
	// Soak is how long a ring is watched before the next.
	Soak time.Duration
	// Budget is how many of the clusters reached so far may fail, as a number or a percentage.
	Budget intstr.IntOrString
	// Verify, if set, checks a ring's current clusters after the soak. An error halts the run.
	Verify func(context.Context, []status.Cluster) error
	// SkipServingCheck takes Hive's Success as evidence that a cluster runs the new server.
	SkipServingCheck bool
	Allowed          Allowances
	// RollBack undoes a run that halts.
	RollBack bool

	// Interval is the longest pause between polls of the hub, status.DefaultInterval if zero.
	Interval time.Duration
	// LockTerm is how long the lock of a killed run holds up the next, 15 seconds if zero.
	LockTerm time.Duration
}

// Halt is the error of a run that stopped because of what it found.
type Halt struct {
	Reason string
	// Status is that of the clusters behind the reason, if any.
	Status []status.Group
}

func (h *Halt) Error() string { return h.Reason }

// run is one job on all of a fleet's hubs. They share rings, a budget and a soak.
type run struct {
	Options
	hubs    hub.Hubs
	runners []*runner

	saying sync.Mutex
	said   string
}

// runner is a run's work on one hub.
type runner struct {
	*run
	hub     *hub.Hub
	lock    *hub.Lock
	plan    Plan
	state   hub.State
	servers servers
	census  hosted.Census
	// idle is true while other hubs take steps that this one has no need of. Its clusters are watched, and nothing is written.
	idle bool
}

// Run plans a job, has the plan confirmed, and carries it out under each hub's lock.
func Run(ctx context.Context, hubs hub.Hubs, job Job, options Options) error {
	defer hubs.Follow(ctx)()
	f := &run{Options: options, hubs: hubs}
	f.Interval, f.LockTerm = cmp.Or(f.Interval, status.DefaultInterval), cmp.Or(f.LockTerm, 15*time.Second)
	for _, h := range hubs {
		f.runners = append(f.runners, &runner{run: f, hub: h, servers: servers{}, census: hosted.Census{}})
	}
	planned, err := f.situations(ctx)
	if err != nil {
		return err
	}
	_ = f.each(func(i int, r *runner) error { // None fails.
		planned[i].Snapshot = r.withGuests(ctx, planned[i].Snapshot, Step{})
		return nil
	})
	plan, err := f.makePlans(planned, job)
	if err != nil {
		return err
	}
	plan.Refusal = plan.refusal(options.Allowed)
	switch confirmed, err := f.Confirm(plan); {
	case err != nil:
		return err
	case plan.Refusal != "":
		return &Halt{Reason: "refused, and nothing was written: " + plan.Refusal}
	case !confirmed || plan.Empty():
		return nil
	}

	for _, r := range f.runners {
		r.lock, err = r.hub.Lock(ctx, f.Place, f.LockTerm, func(holder string) { r.say("%s has the lock; waiting to see whether it is alive", holder) })
		if err != nil {
			return r.hub.Blame(err)
		}
		defer r.lock.Release(ctx)
	}
	if now, err := f.situations(ctx); err != nil || !slices.EqualFunc(now, planned, func(a, b Situation) bool { return a.versions() == b.versions() }) {
		return cmp.Or(err, errors.New("the hub has changed since the plan was made, and nothing was written; run the command again"))
	}
	err = f.carryOut(ctx, plan)
	if halt, halted := errors.AsType[*Halt](err); halted {
		return f.halt(ctx, halt)
	}
	if err != nil {
		return err
	}
	return f.end(ctx, plan.adopts)
}

// halt rolls back, if that was asked for, and records why the run halted.
func (f *run) halt(ctx context.Context, halt *Halt) *Halt {
	if f.RollBack {
		halt = f.undo(ctx, halt)
	}
	for _, r := range f.runners {
		r.state.Halted = halt.Reason
		if err := r.save(ctx); err != nil {
			r.say("cannot record why the run halted: %v", err)
		}
	}
	return halt
}

// each does some work on every hub at once.
func (f *run) each(work func(i int, r *runner) error) error {
	return hub.Together(f.runners, func(i int, r *runner) error { return r.hub.Blame(work(i, r)) })
}

// pollsForCABundles is how long a run that is not for the takeover waits for a cluster to be ready.
const pollsForCABundles = 12

// end ends the plans' takeovers, if they have any. Clusters that are not ready halt only a run whose job that is.
func (f *run) end(ctx context.Context, adopts bool) error {
	patience := f.Timeout
	if !adopts {
		patience = min(patience, pollsForCABundles*f.Interval)
	}
	each := make([][]status.Cluster, len(f.runners))
	err := f.each(func(i int, r *runner) (err error) {
		if r.idle {
			r.idle, r.state = false, r.plan.state
		}
		if r.plan.ending != nil {
			each[i], err = r.endTakeover(ctx, r.plan.ending, patience)
		}
		return err
	})
	switch waiting := slices.Concat(each...); {
	case err != nil || len(waiting) == 0:
		return err
	case adopts:
		return &Halt{stillWaiting(waiting), status.Summarize(waiting).Groups}
	default:
		f.say("%s", stillWaiting(waiting))
		return nil
	}
}

// situations reads every hub. A ring spans them all, so a run cannot go on without one.
func (f *run) situations(ctx context.Context) ([]Situation, error) {
	reading := f.hubs.Read(ctx)
	if err := reading.Err(); err != nil {
		return nil, err
	}
	all := make([]Situation, len(f.runners))
	return all, f.each(func(i int, r *runner) (err error) {
		all[i] = Situation{Snapshot: reading.Parts[i].Snapshot, fleet: f.Place.Fleet, all: all}
		all[i].state, err = r.hub.State(ctx, f.Place)
		return err
	})
}

func (f *run) say(format string, args ...any) {
	f.saying.Lock()
	defer f.saying.Unlock()
	if line := fmt.Sprintf(format, args...); line != f.said {
		f.said = line
		f.Progress(line)
	}
}

func (r *runner) say(format string, args ...any) {
	r.run.say("%s", r.hub.About(fmt.Sprintf(format, args...)))
}

func (r *runner) save(ctx context.Context) error {
	if r.idle {
		return nil
	}
	return r.lock.Save(ctx, &r.state)
}

func (f *run) carryOut(ctx context.Context, plan Plan) error {
	for _, r := range f.runners {
		r.state, r.idle = r.plan.state, r.plan.idle
		r.state.Halted = ""
	}
	for i, step := range plan.Steps {
		if err := f.each(func(_ int, r *runner) error { return r.write(ctx, r.plan.Steps[i]) }); err != nil {
			return err
		}
		if !step.Passed {
			if err := f.watch(ctx, step, i); err != nil {
				return err
			}
		}
		err := f.each(func(_ int, r *runner) error {
			if !slices.Contains(r.state.Passed, step.Ring) {
				r.state.Passed = append(r.state.Passed, step.Ring)
			}
			r.state.Unfinished = i < len(plan.Steps)-1
			return r.save(ctx)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// write writes a step's sets. It records which clusters were reachable
// beforehand, so that a resumed run still counts one that the release has made unreachable.
func (r *runner) write(ctx context.Context, step Step) error {
	before, err := r.hub.Snapshot(ctx)
	if err != nil {
		return err
	}
	r.expire()
	before = r.withGuests(ctx, before, step)
	r.recordExistingFailures(ctx, before, step)
	answered := sets.New(r.state.Answered...)
	for _, cluster := range before.Members() {
		if cluster.Skipped == "" && step.reaches(cluster) {
			answered.Insert(cluster.Key())
		}
	}
	r.state.Unfinished, r.state.Answered = true, sets.List(answered)
	if r.idle {
		return nil
	}
	return r.writeJournalled(ctx, step.title(), before, step.sets, step.writes(own(before, r.Place.Fleet)))
}

// writeJournalled saves the sets that some writes lead to, so that the next run can finish them, and then makes the writes.
func (r *runner) writeJournalled(ctx context.Context, title string, since hub.Snapshot, sets []syncset.Set, writes []transition.Write) error {
	// The sets have whatever an earlier release kept in Adopted.
	r.state.Journal, r.state.Adopted = sets, nil
	if err := r.lock.Save(ctx, &r.state); err != nil {
		return err
	}
	if err := r.apply(ctx, title, since, writes); err != nil {
		return err
	}
	r.state.Journal = nil
	return r.lock.Save(ctx, &r.state)
}

func (r *runner) apply(ctx context.Context, title string, since hub.Snapshot, writes []transition.Write) error {
	if len(writes) > 0 {
		r.say("%s: making %d writes", title, len(writes))
	}
	return r.lock.Write(ctx, since, writes)
}

func (step *Step) title() string {
	if step.ring == nil {
		return "rollback"
	}
	return "ring " + step.Ring
}

func (f *run) undo(ctx context.Context, halt *Halt) *Halt {
	f.say("%s", halt.Reason)
	now, err := f.situations(ctx)
	if err != nil {
		return &Halt{fmt.Sprintf("%s; cannot roll back: %v", halt.Reason, err), halt.Status}
	}
	for i, r := range f.runners {
		now[i].spared = r.idle
	}
	plan, err := f.makePlans(now, Rollback)
	if err == nil && !plan.Diff.Safe() {
		err = errors.New("going back is unsafe; see `guardbee fleet rollout --rollback --dry-run`")
	}
	if err == nil {
		err = f.carryOut(ctx, plan)
	}
	if err == nil {
		err = f.end(ctx, false)
	}
	outcome := "; rolled back"
	if err != nil {
		outcome = "; the rollback did not finish: " + err.Error()
	}
	return &Halt{halt.Reason + outcome, halt.Status}
}
