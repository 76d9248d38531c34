package importer

import (
	"errors"
	"reflect"
	"slices"
	"strings"

	"github.com/guardbee/guardbee/pkg/guardrail"
)

// exclusion is the requests of some callers that a policy leaves alone. No callers means all.
type exclusion struct {
	selection
	callers       guardrail.Callers
	reason, until string
}

var everyone = guardrail.Callers{Users: []string{"*"}}

func excluding(selections []selection) []exclusion {
	var all []exclusion
	for _, s := range selections {
		all = append(all, exclusion{selection: s})
	}
	return all
}

// apply takes the exclusion out of a guardrail: out of its match where that can say it, and otherwise as an exemption.
func (e exclusion) apply(g *guardrail.Guardrail) error {
	if _, overlaps := e.and(selection{Match: g.Match}); !overlaps {
		return nil
	}
	if !slices.ContainsFunc(g.Match.Operations, func(o guardrail.Operation) bool { return !slices.Contains(e.Operations, o) }) {
		e.Operations = nil
	}
	// This also takes out wildcards, which an exemption may not have for a group.
	if e.Rules, _ = common(e.Rules, g.Match.Rules, commonRule); covers(e.Rules, g.Match.Rules) {
		e.Rules = nil
	}
	only := func(match guardrail.Match) bool {
		return reflect.DeepEqual(e, exclusion{selection: selection{Match: match}})
	}
	switch requirements := e.NamespaceSelector.Requirements(); {
	case only(guardrail.Match{}):
		return errMatchesNothing
	case only(guardrail.Match{Scope: guardrail.Scope{Namespaces: e.Namespaces}}) && len(g.Match.Namespaces) == 0:
		g.Match.ExceptNamespaces = slices.Concat(g.Match.ExceptNamespaces, e.Namespaces)
	case only(guardrail.Match{Scope: guardrail.Scope{Names: e.Names}}) && len(g.Match.Names) == 0:
		g.Match.ExceptNames = slices.Concat(g.Match.ExceptNames, e.Names)
	case len(requirements) == 1 && reflect.DeepEqual(e, exclusion{selection: selection{Match: guardrail.Match{NamespaceSelector: e.NamespaceSelector}}, reason: e.reason}):
		g.Match.NamespaceSelector = bothSelectors(g.Match.NamespaceSelector, guardrail.Where(requirements[0].Not()))
	case len(requirements) > 0:
		return errors.New("it excludes by a namespace's label together with something else, and a guardrail can exclude only by one label alone")
	default:
		if reflect.ValueOf(e.callers).IsZero() {
			e.callers = everyone
		}
		when := tidy(allOf(slices.Concat(labelConditions(e.ObjectSelector), e.conditions)))
		if !slices.Contains(g.Match.Operations, guardrail.Delete) {
			when = replace(when, subjectReference, "object")
		}
		g.Exempt = append(g.Exempt, guardrail.Exemption{Callers: e.callers, Scope: e.Scope, When: guardrail.CEL(when), Reason: e.reason, Until: e.until})
	}
	return nil
}

// splitBy gives the resources that are excluded by their namespace's labels a selection of their own,
// since a guardrail has one namespaceSelector for all of its resources.
func splitBy(selections []selection, exclusions []exclusion) []selection {
	for _, e := range exclusions {
		if e.NamespaceSelector == nil || len(e.Rules) == 0 {
			continue
		}
		var split []selection
		for _, s := range selections {
			var inside, outside []guardrail.Rule
			for _, rule := range s.Rules {
				for _, resource := range rule.Each() {
					if one := ruleOf(resource, rule.APIVersions); guardrail.AnyCovers(e.Rules, resource) {
						inside = append(inside, one)
					} else {
						outside = append(outside, one)
					}
				}
			}
			if len(inside) > 0 && len(outside) > 0 {
				s.Rules = compact(inside)
				split = append(split, s)
				s.Rules = compact(outside)
			}
			split = append(split, s)
		}
		selections = split
	}
	return selections
}

func ruleOf(resource guardrail.Resource, versions []string) guardrail.Rule {
	return guardrail.Rule{APIGroups: []string{resource.Group}, APIVersions: versions,
		Resources: []string{strings.TrimSuffix(resource.Resource+"/"+resource.Subresource, "/")}}
}

// covers reports whether the first rules take in all of the second.
func covers(outer, inner []guardrail.Rule) bool {
	for _, rule := range inner {
		for _, resource := range rule.Each() {
			for _, resource.Version = range rule.Versions() {
				if !slices.ContainsFunc(outer, func(r guardrail.Rule) bool { return r.Covers(resource) }) {
					return false
				}
			}
		}
	}
	return true
}
