package audit

import (
	"slices"

	"github.com/guardbee/guardbee/internal/judge/compiler"
	"github.com/guardbee/guardbee/internal/judge/engine"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// auditor is the part of a guardrail that is about content, compiled to judge creates.
type auditor struct {
	*engine.Program
	// mode is the guardrail's own.
	mode guardrail.Mode
}

// newAuditor gives an auditor, or the reason why there can be none.
func newAuditor(g guardrail.Guardrail, words guardrail.Vocabulary) (*auditor, string) {
	if g.Coded.Patch != nil {
		return nil, "it patches objects, and refuses none"
	} else if mode := g.Mode; g.Kind == guardrail.Mutating {
		g.Mode, g.Match.Operations = guardrail.Warn, guardrail.On(guardrail.Create)
		return &auditor{engine.New(g, words), mode}, ""
	}
	logic := compiler.Compile(g, words)
	var checks []guardrail.Check
	for _, check := range g.Checks {
		judges := func(operation guardrail.Operation) bool {
			return slices.Contains(g.Match.Operations, operation) && (len(check.Operations) == 0 || slices.Contains(check.Operations, operation))
		}
		if logic.AboutContent(check) && (judges(guardrail.Create) || judges(guardrail.Update)) {
			check.Operations = nil
			checks = append(checks, check)
		}
	}
	if len(checks) == 0 {
		return nil, "it is about who asks or what changes, not about what an object holds"
	}
	mode := g.Mode
	// Warn mode goes on after the first check that fails.
	g.Checks, g.Mode, g.Match.Operations = checks, guardrail.Warn, guardrail.On(guardrail.Create)
	a := &auditor{engine.New(g, words), mode}
	if len(a.named()) == 0 {
		return nil, "it judges only subresources, which are not stored"
	}
	return a, ""
}

// named lists the stored resources, wildcards included, that the checks name.
func (a *auditor) named() []guardrail.Resource {
	var named []guardrail.Resource
	for _, check := range a.checks() {
		for _, rule := range a.rulesOf(check) {
			for _, resource := range rule.Each() {
				stored := resource.Subresource == "" || resource.Subresource == "*"
				if resource.Subresource = ""; stored && !slices.Contains(named, resource) {
					named = append(named, resource)
				}
			}
		}
	}
	return named
}

// checks has one that stands for all mutations, which find the objects that they would change if those were created now.
func (a *auditor) checks() []guardrail.Check {
	if a.Kind == guardrail.Mutating {
		return []guardrail.Check{{}}
	}
	return a.Checks
}

func (a *auditor) rulesOf(check guardrail.Check) []guardrail.Rule {
	if len(check.Rules) > 0 {
		return check.Rules
	}
	return a.Match.Rules
}

func (a *auditor) audits(resource guardrail.Resource) bool {
	return a.Match.Covers(guardrail.Create, resource) && slices.ContainsFunc(a.checks(), func(check guardrail.Check) bool {
		return slices.ContainsFunc(a.rulesOf(check), func(rule guardrail.Rule) bool { return rule.Covers(resource) })
	})
}
