package status

import (
	"context"
	"fmt"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/guardbee/guardbee/internal/fleet/exception"
	"github.com/guardbee/guardbee/internal/fleet/hub"
	"github.com/guardbee/guardbee/internal/fleet/predict"
	"github.com/guardbee/guardbee/internal/fleet/transition"
	"github.com/guardbee/guardbee/pkg/syncset"
)

// Rollout is which release a hub has, and what its last run left behind.
type Rollout struct {
	// Release is that of the hub's sets. During a run, they are partly of two releases.
	Release predict.Release `json:"release"`
	// Unfinished is true while a run is going on, and after one was killed or has halted.
	Unfinished bool `json:"unfinished"`
	// Target and Passed are the release and the finished rings of an unfinished run.
	Target string   `json:"target,omitempty"`
	Passed []string `json:"passed,omitempty"`
	// Halted is why the last run halted, if it did.
	Halted string `json:"halted,omitempty"`
	// Adopting is true until a takeover has removed the old sets and objects.
	Adopting bool `json:"adopting,omitempty"`
	// Superseded is true while objects that the release replaces are kept beside it.
	Superseded bool `json:"superseded,omitempty"`
	// RollbackTarget is what `fleet rollout --rollback` would restore, if that would change anything.
	RollbackTarget predict.Release `json:"rollbackTarget,omitzero"`
	// Unknown is why the state of rollouts could not be read. Only Release is then set.
	Unknown string `json:"unknown,omitempty"`
}

// Fine reports whether no cluster is pending or failed, and no run is unfinished.
func (r Report) Fine() bool { return r.Pending+r.Failed == 0 && !r.Rollout.Unfinished }

// Read reports on a fleet. It keeps polling, up to the timeout, while a cluster is pending or failed, because Hive
// retries, and while a run is going on.
func Read(ctx context.Context, h *hub.Hub, place hub.Place, timeout time.Duration, progress func(Counts)) (report Report, err error) {
	deadline := time.Now().Add(timeout)
	err = Poll(ctx, DefaultInterval, func() (done bool, err error) {
		if report, err = read(ctx, h, place); err != nil {
			return false, err
		}
		halted := report.Rollout.Unfinished && report.Rollout.Halted != ""
		if done = report.Fine() || halted && report.Pending+report.Failed == 0 || !time.Now().Before(deadline); !done {
			progress(report.Counts)
		}
		return done, nil
	})
	return report, err
}

func read(ctx context.Context, h *hub.Hub, place hub.Place) (Report, error) {
	snapshot, err := h.Snapshot(ctx)
	if err != nil {
		return Report{}, err
	}
	own := syncset.Labelled(snapshot.Sets, syncset.FleetLabel, place.Fleet)
	if len(own) == 0 {
		return Report{}, fmt.Errorf("the hub has no set labelled %s=%s; `guardbee fleet rollout` or `guardbee fleet adopt` puts them there", syncset.FleetLabel, place.Fleet)
	}
	report := Summarize(Of(snapshot, place.Fleet), predict.RingOrder(own)...)
	report.Exceptions = exception.List(snapshot.Inventory, place.Fleet)
	for i, ring := range report.Rings {
		if ring.Ring != "" {
			report.Rings[i].Release = predict.ReleaseOf(syncset.Labelled(own, syncset.RingLabel, ring.Ring))
		}
	}
	// Those who only watch a hub may have no access to the state, and still need the rest.
	state, err := h.State(ctx, place)
	if report.Rollout = describe(state, own); apierrors.IsForbidden(err) {
		report.Rollout.Unknown, err = err.Error(), nil
	}
	return report, err
}

func describe(state hub.State, own []syncset.Set) Rollout {
	r := Rollout{Release: predict.ReleaseOf(own), Unfinished: state.Unfinished, Halted: state.Halted, Adopting: len(state.Adopted) > 0}
	r.Superseded = transition.Supersedes(own)
	if state.Unfinished {
		r.Target, r.Passed = state.Target, state.Passed
	}
	if previous := predict.ReleaseOf(state.Previous); len(state.Previous) > 0 && previous.ID != r.Release.ID {
		r.RollbackTarget = previous
	}
	return r
}

// DefaultInterval is the longest pause between two polls of a hub.
const DefaultInterval = 5 * time.Second

// Poll calls check until it is done: soon at first, and then every interval.
func Poll(ctx context.Context, interval time.Duration, check func() (done bool, err error)) error {
	backoff := wait.Backoff{Duration: interval / 16, Factor: 2, Steps: 5, Cap: interval}
	return backoff.DelayFunc().Until(ctx, true, true, func(context.Context) (bool, error) { return check() })
}
