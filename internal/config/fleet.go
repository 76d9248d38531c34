package config

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/guardbee/guardbee/internal/judge/engine"
	"github.com/guardbee/guardbee/internal/report"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// Fleet is a checked configuration with its defaults, and the registry of its guardrails.
type Fleet struct {
	Names           Names
	ClusterSelector *guardrail.Selector
	Native          Native
	TLS             TLS
	Vocabulary      guardrail.Vocabulary
	// Hosted is nil unless the fleet's sets reach hosted clusters.
	Hosted *Hosted
	// Rings has at least one ring, and the last has no selector.
	Rings []Ring
	// Image is set by InRing, if the ring has its own.
	Image string
	// Guardrails are in order of name, and include those that are switched off.
	Guardrails []*Guardrail
	// Exceptions are those that the configuration declares, expired ones included.
	Exceptions []Exception

	file     File
	excluded []string
}

// Guardrail is a program with the fleet's overrides applied.
type Guardrail struct {
	*engine.Program
	BuiltIn bool
	Enabled bool

	definition definition
	fields     func() map[string]bool
}

// Definition is the guardrail as its author wrote it.
func (g *Guardrail) Definition() guardrail.Guardrail { return g.definition.Guardrail }

// File is the file that defines one of the fleet's own guardrails. It is empty for a built-in one.
func (g *Guardrail) File() string {
	if g.BuiltIn {
		return ""
	}
	return g.definition.source.file
}

// IsDefault reports whether the fleet was loaded with no configuration.
func (f *Fleet) IsDefault() bool { return f.file.isDefault }

// Guardrail finds a guardrail by name.
func (f *Fleet) Guardrail(name string) (*Guardrail, error) {
	var names []string
	for _, g := range f.Guardrails {
		if g.Name == name {
			return g, nil
		}
		names = append(names, g.Name)
	}
	return nil, fmt.Errorf("there is no guardrail %q; there are %s", name, strings.Join(names, ", "))
}

// Excluding is the fleet with some guardrails placed on no cluster. The server still has them.
func (f *Fleet) Excluding(names []string) (*Fleet, error) {
	without := *f
	for _, name := range names {
		// Pipelines made for managed-cluster-validating-webhooks pass debug-hook, its Makefile's default.
		if name = strings.TrimSpace(name); name == "" || name == "debug-hook" {
			continue
		}
		if _, err := f.Guardrail(name); err != nil {
			return nil, err
		}
		without.excluded = append(slices.Clone(without.excluded), name)
	}
	return &without, nil
}

// Active lists the guardrails that are switched on and not excluded, whatever their placement.
func (f *Fleet) Active() []*Guardrail {
	return slices.DeleteFunc(slices.Clone(f.Guardrails), func(g *Guardrail) bool {
		return !g.Enabled || slices.Contains(f.excluded, g.Name)
	})
}

// On lists the active guardrails that clusters of a topology can get, whatever their labels.
func (f *Fleet) On(topology guardrail.Topology) []*Guardrail {
	return slices.DeleteFunc(f.Active(), func(g *Guardrail) bool { return !g.Placement.Includes(topology) })
}

// Placed lists the guardrails of a cluster with these labels. Call it on the cluster's ring. It does
// not ask whether the cluster meets ClusterSelector.
func (f *Fleet) Placed(topology guardrail.Topology, set labels.Set) []*Guardrail {
	return slices.DeleteFunc(f.On(topology), func(g *Guardrail) bool { return !g.Placement.Gate().Matches(set) })
}

// RingOf is the ring of a cluster with these labels.
func (f *Fleet) RingOf(set labels.Set) Ring {
	return f.Rings[slices.IndexFunc(f.Rings, func(ring Ring) bool { return ring.Selector.Matches(set) })]
}

// Ring finds a ring by name.
func (f *Fleet) Ring(name string) (Ring, error) {
	var names []string
	for _, ring := range f.Rings {
		if ring.Name == name {
			return ring, nil
		}
		names = append(names, ring.Name)
	}
	return Ring{}, fmt.Errorf("there is no ring %q; there are %s", name, strings.Join(names, ", "))
}

// NativeEnabled reports whether any cluster gets policies.
func (f *Fleet) NativeEnabled() bool { return f.Native.Enabled == nil || *f.Native.Enabled }

// NativeGate selects the clusters that get policies, if NativeEnabled.
func (f *Fleet) NativeGate() *guardrail.Selector {
	return guardrail.Placement{MinVersion: f.Native.MinVersion}.Gate()
}

// Enforcement is the forms in which a cluster gets its guardrails.
type Enforcement int

// The enforcements. Under NativeOnly, webhooks remain for what no policy can do.
const (
	WebhookOnly Enforcement = iota
	WebhookAndNative
	NativeOnly
)

// EnforcementOn is the enforcement on a classic cluster with these labels.
func (f *Fleet) EnforcementOn(set labels.Set) Enforcement {
	switch {
	case !f.NativeEnabled() || !f.NativeGate().Matches(set):
		return WebhookOnly
	case f.Native.OnlyWhere != nil && f.Native.OnlyWhere.Matches(set):
		return NativeOnly
	}
	return WebhookAndNative
}

// Notes say where the fleet's own guardrails do not hold as their authors may think.
func (f *Fleet) Notes() (notes []string) {
	for _, g := range f.Active() {
		if !g.BuiltIn {
			for _, note := range slices.Concat(g.Logic().Notes, f.openShiftNotes(g)) {
				notes = append(notes, report.Line(g.File()+": "+g.Name+" "+note))
			}
		}
	}
	return notes
}

// MutatingGate selects the clusters that get mutating policies, if NativeEnabled.
func (f *Fleet) MutatingGate() *guardrail.Selector {
	return guardrail.Placement{MinVersion: f.OldestWithMutatingPolicies()}.Gate()
}

// OldestWithMutatingPolicies is the OpenShift release that has Kubernetes tree.OldestWithMutatingPolicies, or native.minVersion if that is later.
func (f *Fleet) OldestWithMutatingPolicies() guardrail.Version {
	return slices.MaxFunc([]guardrail.Version{"4.23", f.Native.MinVersion}, func(a, b guardrail.Version) int { return a.Ordinal() - b.Ordinal() })
}
