// Package rollout changes a hub's sets: a release ring by ring, a rollback, or a takeover from
// managed-cluster-validating-webhooks. Every run can be killed and run again.
package rollout

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/apimachinery/pkg/util/sets"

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

type runner struct {
	Options
	hub     *hub.Hub
	lock    *hub.Lock
	state   hub.State
	servers servers
	said    string
}

// Run plans a job, has the plan confirmed, and carries it out under the fleet's lock.
func Run(ctx context.Context, h *hub.Hub, job Job, options Options) error {
	r := &runner{Options: options, hub: h, servers: servers{}}
	r.Interval, r.LockTerm = cmp.Or(r.Interval, status.DefaultInterval), cmp.Or(r.LockTerm, 15*time.Second)
	planned, err := r.situation(ctx)
	if err != nil {
		return err
	}
	if len(syncset.Labelled(own(planned.Snapshot, r.Place.Fleet), syncset.PurposeLabel, transition.Leaving)) > 0 {
		return errors.New("a hand-back is unfinished; finish it with `guardbee fleet uninstall --all --hand-back TEMPLATE`")
	}
	plan, err := job(planned)
	if err != nil {
		return err
	}
	plan.Refusal = plan.refusal(options.Allowed)
	switch confirmed, err := r.Confirm(plan); {
	case err != nil:
		return err
	case plan.Refusal != "":
		return &Halt{Reason: "refused, and nothing was written: " + plan.Refusal}
	case !confirmed || plan.Empty():
		return nil
	}

	r.lock, err = h.Lock(ctx, r.Place, r.LockTerm, func(holder string) { r.say("%s has the lock; waiting to see whether it is alive", holder) })
	if err != nil {
		return err
	}
	defer r.lock.Release(ctx)
	if now, err := r.situation(ctx); err != nil || now.versions() != planned.versions() {
		return cmp.Or(err, errors.New("the hub has changed since the plan was made, and nothing was written; run the command again"))
	}
	err = r.carryOut(ctx, plan)
	if halt, halted := errors.AsType[*Halt](err); halted {
		if r.RollBack {
			halt = r.undo(ctx, halt)
		}
		r.state.Halted = halt.Reason
		if err := r.lock.Save(ctx, &r.state); err != nil {
			r.say("cannot record why the run halted: %v", err)
		}
		return halt
	}
	if err != nil {
		return err
	}
	return r.end(ctx, plan)
}

// pollsForCABundles is how long a run that is not for the takeover waits for a cluster to be ready.
const pollsForCABundles = 12

// end ends a plan's takeover, if it has one. Clusters that are not ready halt only a run whose job that is.
func (r *runner) end(ctx context.Context, plan Plan) error {
	if plan.ending == nil {
		return nil
	}
	patience := r.Timeout
	if !plan.adopts {
		patience = min(patience, pollsForCABundles*r.Interval)
	}
	waiting, err := r.endTakeover(ctx, plan.ending, patience)
	switch {
	case err != nil || len(waiting) == 0:
		return err
	case plan.adopts:
		return &Halt{stillWaiting(waiting), status.Summarize(waiting).Groups}
	}
	r.say("%s", stillWaiting(waiting))
	return nil
}

func (r *runner) situation(ctx context.Context) (s Situation, err error) {
	s.fleet = r.Place.Fleet
	if s.state, err = r.hub.State(ctx, r.Place); err == nil {
		s.Snapshot, err = r.hub.Snapshot(ctx)
	}
	return s, err
}

func (r *runner) say(format string, args ...any) {
	if line := fmt.Sprintf(format, args...); line != r.said {
		r.said = line
		r.Progress(line)
	}
}

func (r *runner) carryOut(ctx context.Context, plan Plan) error {
	r.state = plan.state
	r.state.Halted = ""
	for i, step := range plan.Steps {
		if err := r.write(ctx, step); err != nil {
			return err
		}
		if !step.Passed {
			if err := r.watch(ctx, step); err != nil {
				return err
			}
			r.state.Passed = append(r.state.Passed, step.Ring)
		}
		r.state.Unfinished = i < len(plan.Steps)-1
		if err := r.lock.Save(ctx, &r.state); err != nil {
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
	r.servers.expire()
	r.recordExistingFailures(ctx, before, step)
	answered := sets.New(r.state.Answered...)
	for _, cluster := range before.Clusters {
		if cluster.Skipped == "" && step.reaches(cluster) {
			answered.Insert(cluster.ID())
		}
	}
	r.state.Unfinished, r.state.Answered = true, sets.List(answered)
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

func (r *runner) undo(ctx context.Context, halt *Halt) *Halt {
	r.say("%s", halt.Reason)
	s, err := r.situation(ctx)
	if err != nil {
		return &Halt{fmt.Sprintf("%s; cannot roll back: %v", halt.Reason, err), halt.Status}
	}
	plan, err := Rollback(s)
	if err == nil && !plan.Diff.Safe() {
		err = errors.New("going back is unsafe; see `guardbee fleet rollout --rollback --dry-run`")
	}
	if err == nil {
		err = r.carryOut(ctx, plan)
	}
	if err == nil {
		err = r.end(ctx, plan)
	}
	outcome := "; rolled back"
	if err != nil {
		outcome = "; the rollback did not finish: " + err.Error()
	}
	return &Halt{halt.Reason + outcome, halt.Status}
}
