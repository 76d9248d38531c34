package config

import (
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/guardbee/guardbee/pkg/guardrail"
)

// Phases has each guardrail once for its mutations and once for its checks, with all mutations first, as in an API server.
func Phases(guardrails []*Guardrail) (phases []*Guardrail) {
	var checks []*Guardrail
	for _, g := range guardrails {
		if g.Mutator() != nil {
			mutating := *g
			mutating.Program, phases = g.Mutator(), append(phases, &mutating)
		}
		if g.Kind == guardrail.Validating {
			checks = append(checks, g)
		}
	}
	return append(phases, checks...)
}

func (s *spelling) checkMutations() {
	for _, mistake := range s.g.Logic().MutationMistakes(s.kinds) {
		if mistake.OfSchema {
			s.refuse(mistake.Field, string(mistake.Path), "%s.", mistake.Detail)
		} else {
			s.errs = append(s.errs, field.Invalid(s.g.definition.at.Child(mistake.Field.String()), mistake.Path, mistake.Detail))
		}
	}
}

// refuseClashes refuses mutations whose result would depend on their order, which an API server does not keep.
// Two guardrails count if some ring enforces both.
func (f *Fleet) refuseClashes() error {
	var errs []error
	mutating := slices.DeleteFunc(slices.Clone(f.Guardrails), func(g *Guardrail) bool { return len(g.Mutations) == 0 })
	for _, g := range mutating {
		for _, other := range mutating {
			if g.BuiltIn || !other.BuiltIn && other.Name > g.Name {
				continue
			}
			if own, others, found := g.Logic().Clash(other.Logic()); found && (g == other || mayMeet(g, other) && f.shareARing(g, other)) {
				at := g.definition.at.Child("mutations").Index(own).Child(g.Mutations[own].Key())
				errs = append(errs, g.definition.source.explain(field.ErrorList{field.Invalid(at, g.Mutations[own].Path(), fmt.Sprintf(
					"overlaps mutations[%d] of %s (%s), so the result would depend on their order; make them one mutation, or keep their guardrails apart by namespaces or selectors",
					others, other.Name, other.Mutations[others].InWords()))})...)
				break
			}
		}
	}
	return mistakes(errs)
}

func (f *Fleet) shareARing(a, b *Guardrail) bool {
	return slices.ContainsFunc(f.Rings, func(ring Ring) bool {
		inRing := f.InRing(ring)
		isOn := func(name string) bool {
			g, _ := inRing.Guardrail(name) // It is one of the fleet's.
			return g.Enabled && g.Mode == guardrail.Deny
		}
		return isOn(a.Name) && isOn(b.Name)
	})
}

// mayMeet is false if the two guardrails' mutations certainly never get the same request.
func mayMeet(a, b *Guardrail) bool {
	onBoth := func(t guardrail.Topology) bool { return a.Placement.Includes(t) && b.Placement.Includes(t) }
	if !onBoth(guardrail.Classic) && !onBoth(guardrail.Hosted) || disjoint(a.Placement.Gate(), b.Placement.Gate()) ||
		disjoint(a.Match.NamespaceSelector, b.Match.NamespaceSelector) || disjoint(a.Match.ObjectSelector, b.Match.ObjectSelector) {
		return false
	}
	for _, own := range a.Mutator().Logic().Reach() {
		for _, others := range b.Mutator().Logic().Reach() {
			if intersect(own.Operations, others.Operations) && intersect(own.Namespaces, others.Namespaces) && intersect(own.Names, others.Names) &&
				(coversSome(own.Rules, others.Rules) || coversSome(others.Rules, own.Rules)) &&
				!excepts(a.Match, others.Namespaces) && !excepts(b.Match, own.Namespaces) {
				return true
			}
		}
	}
	return false
}

// intersect takes an empty list for all.
func intersect[T comparable](a, b []T) bool {
	return len(a) == 0 || len(b) == 0 || slices.ContainsFunc(a, func(item T) bool { return slices.Contains(b, item) })
}

// excepts is true if a match leaves out each of some namespaces by name.
func excepts(match guardrail.Match, namespaces []string) bool {
	return len(namespaces) > 0 && !slices.ContainsFunc(namespaces, func(name string) bool {
		return !slices.Contains(match.ExceptNamespaces, name) || slices.Contains(match.Namespaces, name)
	})
}

func coversSome(rules, others []guardrail.Rule) bool {
	return slices.ContainsFunc(others, func(rule guardrail.Rule) bool {
		return slices.ContainsFunc(rule.Each(), func(r guardrail.Resource) bool { return guardrail.AnyCovers(rules, r) })
	})
}

// disjoint is true if two selectors want different things of one label.
func disjoint(a, b *guardrail.Selector) bool {
	for _, own := range a.Requirements() {
		for _, others := range b.Requirements() {
			// The label is absent, or has a value that one names, or has another.
			candidates := []map[string]string{nil, {own.Key: "\x00"}}
			for _, value := range slices.Concat(own.Values, others.Values) {
				candidates = append(candidates, map[string]string{own.Key: value})
			}
			if own.Key == others.Key && !slices.ContainsFunc(candidates, func(set map[string]string) bool { return own.Matches(set) && others.Matches(set) }) {
				return true
			}
		}
	}
	return false
}

// mutatesVital finds a request that a cluster cannot live without and that a guardrail's mutations would get. What they would make of
// it does not matter: the table's objects are samples, and any change could stop a node from joining or an operator's pod from running.
func (f *Fleet) mutatesVital(g *Guardrail, vital func() vitalRequests) *vitalRequest {
	if g.BuiltIn || !g.Enabled || g.Mode != guardrail.Deny || g.Mutator() == nil {
		return nil
	}
	refusing := g.Mutator().Guardrail
	if !slices.ContainsFunc(g.Mutations, couldBreakAnything) {
		return vital().deniedBy(refusing, f.Vocabulary)
	}
	refusing.Kind, refusing.Mutations, refusing.ExemptOnlyListed, refusing.PodTemplates = guardrail.Validating, nil, true, guardrail.IgnoreTemplates
	for _, scope := range g.Mutator().Logic().Reach() {
		refusing.Checks = append(refusing.Checks, guardrail.Check{Scope: scope, Message: "-"})
	}
	return vital().deniedBy(refusing, f.Vocabulary)
}

// couldBreakAnything is false of an annotation or a new label for some objects, such as a tag for each load balancer, which the
// samples can judge. A label that is there already may be what a DaemonSet or a Service selects by.
func couldBreakAnything(m guardrail.Mutation) bool {
	steps := m.Path().Places()[0]
	return m.When == "" || steps[0] != "metadata" || steps[1] == "labels" && m.Default == ""
}

func mutatesVitalAt(at *field.Path, g *Guardrail, changed *vitalRequest) field.ErrorList {
	return field.ErrorList{field.Forbidden(at, fmt.Sprintf("%s could lock the cluster out: it could change %s. Add exceptNamespaces: [%s] to its match, or exempt the class platform",
		g.Name, changed.Request, guardrail.Managed)).WithOrigin(LocksOut)}
}
