// Package replay streams Kubernetes audit logs through guardrails, and reports whom they would
// refuse. What a log does not show is undecided, never guessed. Memory does not grow with the log.
package replay

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/judge/engine"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// Replay gathers a report over any number of logs. It is not safe for concurrent use.
type Replay struct {
	pairs        []pair
	withBaseline bool

	report  Report
	groups  groups
	event   event
	repeats repeats
	// matched has the pairs for each kind of write that has been met.
	matched map[write][]pair
}

type write struct {
	operation guardrail.Operation
	resource  guardrail.Resource
}

// maxMatched is several times the kinds of write that a large cluster has.
const maxMatched = 4096

func (r *Replay) matching(e *event) []pair {
	key := write{e.operation, e.resource}
	found, known := r.matched[key]
	if !known {
		if r.matched == nil || len(r.matched) == maxMatched {
			r.matched = map[write][]pair{}
		}
		for _, p := range r.pairs {
			if p.after.matches(e) || p.before.matches(e) {
				found = append(found, p)
			}
		}
		key.resource = keptResource(key.resource)
		r.matched[key] = found
	}
	return found
}

// pair is one guardrail in the configuration and in the baseline. Either may be nil.
type pair struct {
	name          string
	after, before *judge
}

// New reports all that the guardrails would refuse.
func New(guardrails []*config.Guardrail) *Replay { return &Replay{pairs: pairs(guardrails, nil)} }

// Compare reports only what the guardrails treat otherwise than the baseline's do.
func Compare(guardrails, baseline []*config.Guardrail) *Replay {
	return &Replay{pairs: pairs(guardrails, baseline), withBaseline: true}
}

func pairs(guardrails, baseline []*config.Guardrail) []pair {
	after, before := judges(guardrails), judges(baseline)
	either := maps.Clone(after)
	maps.Copy(either, before)
	var differing []pair
	for _, name := range slices.Sorted(maps.Keys(either)) {
		if !after[name].sameAs(before[name]) {
			differing = append(differing, pair{name, after[name], before[name]})
		}
	}
	return differing
}

// mutationsSuffix tells a guardrail's mutations from its checks.
const mutationsSuffix = " mutations"

// judges leaves out the built-in mutations, which are for hosted clusters.
func judges(guardrails []*config.Guardrail) map[string]*judge {
	byName := map[string]*judge{}
	for _, g := range config.Phases(guardrails) {
		if g.Kind == guardrail.Validating {
			byName[g.Name] = newJudge(g)
		} else if !g.BuiltIn {
			byName[g.Name+mutationsSuffix] = newJudge(g)
		}
	}
	return byName
}

// Read replays one log, plain or gzipped, with a JSON event on each line. The name is for messages.
func (r *Replay) Read(ctx context.Context, name string, log io.Reader) error {
	events, skipped := 0, 0
	err := eachLine(log, func(line []byte) error {
		if !r.event.read(withoutPrefix(line)) {
			skipped++
			return ctx.Err()
		}
		events++
		return r.replay(ctx, &r.event)
	})
	r.report.SkippedLines += skipped
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF) && events > 0:
		r.report.Truncated = append(r.report.Truncated, name)
	case err != nil:
		return fmt.Errorf("%s: after %d events: %w", name, events, err)
	case events == 0 && skipped > 0:
		return fmt.Errorf("%s: no line is an audit event; a log has one complete audit.k8s.io Event, as JSON, on each line", name)
	}
	return nil
}

func (r *Replay) replay(ctx context.Context, e *event) error {
	if !e.isLast() {
		return nil
	}
	if r.report.Requests++; !e.isWrite() {
		return ctx.Err()
	}
	r.report.Writes++
	matching := r.matching(e)
	if len(matching) == 0 {
		return ctx.Err()
	}
	if !e.reachedAdmission() {
		r.report.FailedAnyway++
		return nil
	}
	request, err := e.admission()
	if err != nil {
		return err
	}
	session := engine.Begin(request, &e.cluster)
	var refused, undecided bool
	effects := r.repeats.of(e, len(matching))
	for i := range effects {
		effect := &effects[i]
		if !effect.repeats {
			r.repeats.nameRead = false
			*effect = r.judge(ctx, session, matching[i], e)
			if effect.repeats = !r.repeats.nameRead; !effect.repeats {
				// The session would answer the next guardrail's test of the name without reading it.
				session.End()
				session = engine.Begin(request, &e.cluster)
			}
		}
		if effect.group != nil {
			effect.group.add(e)
		}
		refused, undecided = refused || effect.refused, undecided || effect.undecided
	}
	session.End()
	if refused {
		r.report.Refused++
	} else if undecided {
		r.report.Undecided++
	}
	return ctx.Err()
}

func (r *Replay) judge(ctx context.Context, session *engine.Session, p pair, e *event) effect {
	after, before := p.after.decide(ctx, session, e), p.before.decide(ctx, session, e)
	// A guardrail that has changed could give different outcomes even where both versions are undecided.
	if after.Outcome == before.Outcome && after.Outcome != Undecided {
		return effect{}
	}
	if after.Outcome == Admitted {
		after.message = before.message
	}
	name, mutates := strings.CutSuffix(p.name, mutationsSuffix)
	key := groupKey{name, e.request.User(), after.Outcome, before.Outcome, e.operation, e.resource, e.request.DryRun, after.unevaluated}
	key.resource.Version = ""
	if mutates {
		return effect{group: r.groups.find(key, after.message)} // They refuse nobody.
	}
	return effect{group: r.groups.find(key, after.message), refused: after.Outcome > max(before.Outcome, Undecided), undecided: after.Outcome == Undecided}
}

// ErrNoRequests says that the logs show nothing, which is not the same as showing no refusal.
var ErrNoRequests = errors.New("the logs hold no finished request; each is counted at its ResponseComplete stage")

// Report is what the logs so far have shown.
func (r *Replay) Report() (Report, error) {
	report := r.report
	report.Groups = r.groups.sorted(r.withBaseline)
	if report.Requests == 0 {
		return report, ErrNoRequests
	}
	return report, nil
}
