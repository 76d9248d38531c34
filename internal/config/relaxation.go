package config

import (
	"k8s.io/apimachinery/pkg/labels"

	"github.com/guardbee/guardbee/internal/judge/engine"
)

// Relaxation is an exception that is ready to judge.
type Relaxation struct {
	Exception
	ID string
	// Program is the guardrail as the exception leaves it. It is nil if that switches it off.
	Program *engine.Program
}

// Relax gives the exception's verdict in place of a guardrail's own, if it is in force and is milder.
func (r *Relaxation) Relax(name string, verdict engine.Verdict, judge func(*engine.Program) engine.Verdict) (_ engine.Verdict, relaxed bool) {
	if r == nil || r.Guardrail != name || verdict.Outcome == engine.Admitted || r.Expired() {
		return verdict, false
	}
	milder := engine.Verdict{Reason: engine.Exempt}
	if r.Program != nil {
		milder = judge(r.Program)
	}
	if milder.Outcome < verdict.Outcome {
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
