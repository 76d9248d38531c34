package config

import (
	"fmt"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/guardbee/guardbee/internal/judge/tree"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// lint compiles the CEL that the fleet wrote or changed. Tests do the same for the built-in guardrails,
// which spares every command the time.
func (f *Fleet) lint(from source) error {
	var errs []error
	for _, g := range f.Guardrails {
		override := f.file.Overrides[g.Name]
		if !g.BuiltIn || len(override.Exempt)+len(override.Params)+len(f.file.Params) > 0 {
			errs = append(errs, f.lintOne(g, from)...)
		}
	}
	for i, ring := range f.Rings {
		for _, name := range slices.Sorted(maps.Keys(ring.Overrides)) {
			if len(errs) > 0 || len(ring.Overrides[name].Params) == 0 {
				continue
			}
			g, _ := f.InRing(ring).Guardrail(name) // Validation has refused unknown names.
			for _, problem := range g.Lint(f.OldestWithPolicy(g)) {
				at := field.NewPath("rings").Index(i).Child("overrides").Key(name).Child("params")
				errs = append(errs, from.explain(field.ErrorList{field.Forbidden(at, fmt.Sprint("with these, ", problem.Field, " ", problem.Detail))})...)
			}
		}
	}
	return mistakes(errs)
}

func (f *Fleet) lintOne(g *Guardrail, from source) []error {
	var errs []error
	for _, problem := range g.Lint(f.OldestWithPolicy(g)) {
		where, at := g.definition.source, g.definition.at.Child(problem.Field.String())
		var index int
		if n, _ := fmt.Sscanf(problem.Field.String(), "exempt[%d]", &index); n == 1 && index >= len(g.definition.Exempt) {
			where, at = from, field.NewPath("overrides").Key(g.Name).Child("exempt").Index(index-len(g.definition.Exempt)).Child("when")
		} else if g.BuiltIn {
			where, at = from, field.NewPath("overrides").Key(g.Name).Child("params")
		}
		mistake := field.Invalid(at, field.OmitValueType{}, problem.Detail)
		if problem.TooNew {
			mistake.Origin = TooNew
		}
		errs = append(errs, where.explain(field.ErrorList{mistake})...)
	}
	return errs
}

// firstWithPolicies is the OpenShift release that has Kubernetes tree.OldestWithPolicies.
const firstWithPolicies guardrail.Version = "4.17"

// OldestWithPolicy is the oldest Kubernetes release that can receive a guardrail's policy.
func (f *Fleet) OldestWithPolicy(g *Guardrail) tree.Kubernetes {
	if !f.NativeEnabled() {
		return tree.Newest
	}
	later := max(f.Native.MinVersion.Ordinal(), g.Placement.MinVersion.Ordinal()) - firstWithPolicies.Ordinal()
	// Ordinals skip ahead between major releases, so count no further than is known.
	return tree.OldestWithPolicies + tree.Kubernetes(min(later, 5))
}
