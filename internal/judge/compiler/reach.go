package compiler

import (
	"slices"

	"github.com/guardbee/guardbee/internal/judge/tree"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// Reach has, for each check, the requests that an API server can pick out for it without running CEL.
// Names and namespaces are set only where all of them are written out in full.
func (l *Logic) Reach() []guardrail.Scope {
	match := l.guardrail.Match
	exact := func(lists ...[]string) []string {
		for _, patterns := range lists {
			if names := l.words.Expand(patterns); len(names) > 0 && len(exactNames(names)) == len(names) {
				return names
			}
		}
		return nil
	}
	var reach []guardrail.Scope
	if l.guardrail.Kind == guardrail.Mutating {
		for _, scope := range mutatedScopes(l.written) {
			scope.Names, scope.Namespaces = exact(match.Names), exact(match.Namespaces)
			reach = append(reach, scope)
		}
	}
	for _, check := range l.guardrail.Checks {
		scope := guardrail.Scope{Operations: match.Operations, Rules: match.Rules,
			Names: exact(check.Names, match.Names), Namespaces: exact(check.Namespaces, match.Namespaces)}
		if len(check.Operations) > 0 {
			scope.Operations = check.Operations
		}
		// Where a version is named, it is the match that decides what the object is converted to.
		if len(check.Rules) > 0 && !slices.ContainsFunc(slices.Concat(match.Rules, check.Rules), guardrail.Rule.NamesVersion) {
			scope.Rules = check.Rules
		}
		reach = append(reach, scope)
	}
	return reach
}

// reached is true of the requests within Reach, among those that the guardrail's own rules and operations take in.
func (l *Logic) reached() *tree.Node {
	var tests []*tree.Node
	for _, scope := range l.Reach() {
		if slices.EqualFunc(scope.Rules, l.guardrail.Match.Rules, guardrail.Rule.Equal) {
			scope.Rules = nil
		}
		if slices.Equal(scope.Operations, l.guardrail.Match.Operations) {
			scope.Operations = nil
		}
		tests = append(tests, tree.And(l.scope(scope)...))
	}
	return tree.Or(tests...)
}
