package compiler

import (
	"fmt"
	"slices"
	"strings"

	"github.com/guardbee/guardbee/internal/judge/tree"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// A subresource can change what a rule on its resource forbids. So a guardrail is widened to those that can
// change what it reads, and its author need not know that they exist.

// MayWiden is a quick test of whether compiling can add to a guardrail's rules. It spares most commands the parser.
func MayWiden(g guardrail.Guardrail, words guardrail.Vocabulary) bool {
	return g.Kind == guardrail.Validating && (covers(g.Match.Rules, pods) || len(words.Scales) > 0 ||
		strings.Contains(fmt.Sprint(g.Checks, g.Variables, g.Params, words.Variables, words.Params), "replicas"))
}

func covers(rules []guardrail.Rule, resource guardrail.Resource) bool {
	return slices.ContainsFunc(rules, func(rule guardrail.Rule) bool { return rule.Covers(resource) })
}

// route is some subresources through which a check must hold, and how it sees them.
type route struct {
	rules []guardrail.Rule
	view  view
}

// routesOf begins with the route whose view the check's own requests get too.
func (l *Logic) routesOf(c guardrail.Check) []route {
	match, rule := l.written.Match, l.parsed[c.Rule()]
	operations, rules := c.OperationsUnder(match), orElse(c.Rules, match.Rules)
	judgesChanges := slices.Contains(operations, guardrail.Update) || slices.Contains(operations, guardrail.Create) && l.AboutContent(c)
	if rule == nil || !judgesChanges {
		return []route{{view: asSent}}
	}
	read := tree.Follow(withoutName(rule)).Object
	var scale, pod route
	if scale.rules, scale.view = l.throughScale(rules, read, l.reads(c)); !covers(rules, pods) {
		return []route{scale}
	}
	all := l.reads(c, c.MessageExpression)
	if pod.rules, pod.view = throughPods(read, all.Object); l.AboutContent(c) && covers(pod.rules, guardrail.Resource{Resource: "pods", Subresource: "ephemeralcontainers"}) {
		pod.view = pod.view.debuggingAsCreate(all.Request)
	}
	return []route{pod, scale}
}

// widen adds to the guardrail the subresources through which each check must hold.
func (l *Logic) widen() {
	g, written := &l.guardrail, l.written.Match
	g.Checks, g.Exempt, l.checks = nil, slices.Clone(g.Exempt), nil
	for i, c := range l.written.Checks {
		c.Rules, c.Operations, c.Exempt = orElse(c.Rules, written.Rules), orElse(c.Operations, written.Operations), slices.Clone(c.Exempt)
		for j, route := range l.routesOf(l.written.Checks[i]) {
			widenExemptions(g.Exempt, route.rules)
			widenExemptions(c.Exempt, route.rules)
			if j == 0 {
				own := c
				if slices.Contains(c.Operations, guardrail.Update) {
					own.Rules = withRules(c.Rules, route.rules)
				}
				g.Checks, l.checks = append(g.Checks, own), append(l.checks, check{i, route.view})
			}
			if len(route.rules) == 0 {
				continue
			}
			if g.Match.Rules = withRules(g.Match.Rules, route.rules); !slices.Contains(g.Match.Operations, guardrail.Update) {
				g.Match.Operations = append(slices.Clone(g.Match.Operations), guardrail.Update)
			}
			if j > 0 || !slices.Contains(c.Operations, guardrail.Update) {
				through := c
				through.Rules, through.Operations = route.rules, guardrail.On(guardrail.Update)
				g.Checks, l.checks = append(g.Checks, through), append(l.checks, check{i, route.view})
			}
		}
	}
	for i, c := range g.Checks {
		if slices.EqualFunc(c.Rules, g.Match.Rules, guardrail.Rule.Equal) {
			g.Checks[i].Rules = nil
		}
		if slices.Equal(c.Operations, g.Match.Operations) {
			g.Checks[i].Operations = nil
		}
	}
}

func orElse[T any](list, fallback []T) []T {
	if len(list) == 0 {
		return fallback
	}
	return list
}

// withRules adds the rules, of one resource each, that are not covered yet.
func withRules(rules, more []guardrail.Rule) []guardrail.Rule {
	for _, rule := range more {
		if resource := rule.Each()[0]; !slices.ContainsFunc(rules, func(known guardrail.Rule) bool { known.APIVersions = nil; return known.Covers(resource) }) {
			rules = append(slices.Clone(rules), rule)
		}
	}
	return rules
}

// widenExemptions has an exemption for a resource cover its subresources too.
func widenExemptions(exemptions []guardrail.Exemption, subresources []guardrail.Rule) {
	for i, e := range exemptions {
		for _, rule := range subresources {
			parent := rule.Each()[0]
			parent.Version, parent.Subresource = "v1", ""
			if covers(e.Rules, parent) {
				exemptions[i].Rules = withRules(exemptions[i].Rules, []guardrail.Rule{rule})
			}
		}
	}
}

func (l *Logic) note(text string) {
	if !slices.Contains(l.Notes, text) {
		l.Notes = append(l.Notes, text)
	}
}
