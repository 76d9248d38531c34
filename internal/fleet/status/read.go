package status

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/guardbee/guardbee/internal/fleet/exception"
	"github.com/guardbee/guardbee/internal/fleet/hosted"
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
	// Adopting is true until a takeover has removed the old sets and objects from every cluster.
	Adopting bool `json:"adopting,omitempty"`
	// RollbackTarget is what `fleet rollout --rollback` would restore, if that would change anything.
	RollbackTarget predict.Release `json:"rollbackTarget,omitzero"`
	// Unknown is why the state of rollouts could not be read.
	Unknown string `json:"unknown,omitempty"`
}

// HubRollout is the Rollout of one of several hubs.
type HubRollout struct {
	Hub string `json:"hub"`
	Rollout
}

// Options say what to ask of a fleet.
type Options struct {
	Place hub.Place
	// Expected, if not nil, are sets that the hub must have.
	Expected []syncset.Set
	// AllowEmptyRings are the rings that may have no cluster.
	AllowEmptyRings []string
	// SkipServingCheck takes Hive's Success as evidence that a cluster runs its server, and lists no hosted cluster.
	SkipServingCheck bool
	// Wait is how long to keep polling until all is fine. Progress receives each report before the last.
	Wait     time.Duration
	Progress func(Report)
}

// Fine reports whether the fleet has all of its release, and nothing is half done.
func (r Report) Fine() bool {
	return r.Pending+r.Failed+len(r.Problems)+len(r.Unread) == 0 && !r.Rollout.Unfinished
}

// Read reports on a fleet. It keeps polling even where a cluster has failed, because Hive retries. It fails if no
// hub answers; if only some do, the report names the others.
func Read(ctx context.Context, hubs hub.Hubs, options Options) (report Report, err error) {
	deadline, running, census := time.Now().Add(options.Wait), runningServers{}, hosted.Census{}
	if options.Wait > 0 {
		defer hubs.Follow(ctx)()
	}
	confirming := false
	err = Poll(ctx, DefaultInterval, func() (done bool, err error) {
		reading := hubs.Read(ctx)
		if !options.SkipServingCheck {
			reading = census.List(ctx, reading, options.Place.Fleet)
		}
		if report, err = read(ctx, hubs, reading, options, running); err != nil {
			return false, err
		}
		// The census may be old, and a changed Package can for an instant show the last revision's conditions.
		if confirming = !confirming && options.Wait > 0 && len(census) > 0 && report.Fine(); confirming {
			clear(census)
			return false, nil
		}
		halted := report.Rollout.Unfinished && report.Rollout.Halted != ""
		if done = report.Fine() || halted && report.Pending+report.Failed == 0 || !time.Now().Before(deadline); !done {
			options.Progress(report)
		}
		return done, nil
	})
	return report, err
}

// From is Read for hubs that have just been read. It does not wait.
func From(ctx context.Context, hubs hub.Hubs, reading hub.Reading, options Options) (Report, error) {
	return read(ctx, hubs, reading, options, runningServers{})
}

func read(ctx context.Context, hubs hub.Hubs, reading hub.Reading, o Options, running runningServers) (Report, error) {
	if len(reading.Parts) == 0 {
		return Report{}, reading.Err()
	}
	var own []syncset.Set
	for _, part := range reading.Parts {
		own = append(own, o.own(part)...)
	}
	if len(own) == 0 && o.Expected == nil {
		return Report{}, errors.Join(reading.Err(), errors.New(o.noSets()))
	}
	clusters := OfAll(reading, o.Place.Fleet)
	if !o.SkipServingCheck {
		running.check(ctx, hubs, clusters)
	}
	report := Summarize(clusters, predict.RingOrder(own)...)
	report.Exceptions, report.Unread, report.Problems = exception.ListAll(reading, o.Place.Fleet), reading.Unread, problems(reading, clusters, o)
	var all []HubRollout
	for _, part := range reading.Parts {
		rollout, err := rolloutOn(ctx, part, o)
		if err != nil {
			return report, part.Hub.Blame(err)
		}
		strays := straysAmong(o.own(part))
		report.Stale, report.Unapplied = append(report.Stale, Without(strays.Stale, report.Stale)...), append(report.Unapplied, Without(strays.Unapplied, report.Unapplied)...)
		all = append(all, HubRollout{part.Hub.Name, rollout})
	}
	// The hub that stands for the fleet is one that needs attention, if any does.
	leading := max(0, slices.IndexFunc(all, func(h HubRollout) bool { return h.Unfinished }))
	if report.Rollout = all[leading].Rollout; len(hubs) > 1 {
		report.Hubs = all
	}
	for i, ring := range report.Rings {
		if ring.Ring != "" {
			report.Rings[i].Release = predict.ReleaseOf(syncset.Labelled(o.own(reading.Parts[leading]), syncset.RingLabel, ring.Ring))
		}
	}
	return report, nil
}

func (o Options) own(part hub.Part) []syncset.Set {
	return syncset.Labelled(part.Sets, syncset.FleetLabel, o.Place.Fleet)
}

func (o Options) noSets() string {
	return fmt.Sprintf("the hub has no set labelled %s=%s; `guardbee fleet rollout` or `guardbee fleet adopt` puts them there", syncset.FleetLabel, o.Place.Fleet)
}

func rolloutOn(ctx context.Context, part hub.Part, o Options) (Rollout, error) {
	state, err := part.Hub.State(ctx, o.Place)
	rollout := describe(state, o.own(part))
	// Those who only watch a hub may have no access to the state, and still need the rest.
	if apierrors.IsForbidden(err) {
		rollout.Unknown, err = err.Error(), nil
	}
	rollout.Adopting = rollout.Adopting || slices.ContainsFunc(part.Sets, transition.IsLegacyTombstone)
	return rollout, err
}

func describe(state hub.State, own []syncset.Set) Rollout {
	r := Rollout{Release: predict.ReleaseOf(own), Unfinished: state.Unfinished, Halted: state.Halted}
	r.Adopting = len(state.Adopted)+len(transition.TakingOver(own)) > 0
	if state.Unfinished {
		r.Target, r.Passed = state.Target, state.Passed
	}
	if len(state.Previous) > 0 {
		if back, err := transition.Step(own, state.Previous, transition.AllRings); err != nil || len(transition.Writes(own, back)) > 0 {
			r.RollbackTarget = predict.ReleaseOf(state.Previous)
		}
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
