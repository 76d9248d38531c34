package config

import (
	"k8s.io/apimachinery/pkg/labels"

	"github.com/guardbee/guardbee/internal/judge/engine"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// Relaxation is an exception that is ready to judge.
type Relaxation struct {
	Exception
	ID string
	// Program is the guardrail as the exception leaves it. It is nil if that switches it off.
	Program *engine.Program
}

// Relax gives the exception's verdict in place of a guardrail's own, if it is in force and is milder.
func (r *Relaxation) Relax(g *engine.Program, verdict engine.Verdict, judge func(*engine.Program) engine.Verdict) (_ engine.Verdict, relaxed bool) {
	if r == nil || r.Guardrail != g.Name || verdict.Outcome == engine.Admitted || r.Expired() {
		return verdict, false
	}
	milder := engine.Verdict{Reason: engine.Exempt}
	if r.Program != nil && g.Kind == guardrail.Mutating {
		milder = judge(r.Program.Mutator())
	} else if r.Program != nil {
		milder = judge(r.Program)
	}
	// A warning is milder than a patch.
	if milder.Outcome != engine.Patched && (milder.Outcome < verdict.Outcome || verdict.Outcome == engine.Patched && milder.Err == nil) {
		return milder, true
	}
	return verdict, false
}

// ExceptionsOn lists the declared exceptions that a cluster with these labels has now.
func (f *Fleet) ExceptionsOn(cluster labels.Set) (exceptions []Exception) {
	for _, e := range f.Exceptions {
		if !e.Expired() && e.Clusters.Matches(cluster) {
			exceptions = append(exceptions, e)
		}
	}
	return exceptions
}
