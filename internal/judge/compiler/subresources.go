package compiler

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/guardbee/guardbee/pkg/guardrail"
)

// A subresource can change what a rule on its resource forbids. So a guardrail is widened to those that can
// change what it reads, and its author need not know that they exist.

var pods = guardrail.Resource{Version: "v1", Resource: "pods"}

// notEphemeral are the fields that an ephemeral container may not have. A rule that demands one would
// refuse every `oc debug`.
var notEphemeral = []string{".?resources", ".?ports", ".?livenessProbe", ".?readinessProbe", ".?startupProbe", ".?lifecycle", ".?resizePolicy", ".?restartPolicy"}

// MayWiden is a quick test of whether compiling can add to a guardrail's rules.
func MayWiden(g guardrail.Guardrail, words guardrail.Vocabulary) bool {
	return g.Kind == guardrail.Validating && (covers(g.Match.Rules, pods) || strings.Contains(fmt.Sprint(g.Checks, g.Variables, words.Variables), "replicas"))
}

func covers(rules []guardrail.Rule, resource guardrail.Resource) bool {
	return slices.ContainsFunc(rules, func(rule guardrail.Rule) bool { return rule.Covers(resource) })
}

// widen adds to the guardrail the subresources through which each check must hold.
func (l *Logic) widen() {
	g := &l.guardrail
	written := g.Match.Scope
	g.Checks, g.Exempt = slices.Clone(g.Checks), slices.Clone(g.Exempt)
	added := make([][]guardrail.Rule, len(g.Checks))
	for i, check := range g.Checks {
		if added[i] = l.subresourcesOf(check, written); len(added[i]) > 0 && !slices.Contains(g.Match.Operations, guardrail.Update) {
			g.Match.Operations = append(slices.Clone(g.Match.Operations), guardrail.Update)
		}
		g.Match.Rules = withRules(g.Match.Rules, added[i])
	}
	all := withRules(nil, slices.Concat(added...))
	if len(all) == 0 {
		return
	}
	widenExemptions(g.Exempt, all)
	for i, more := range added {
		check := g.Checks[i]
		check.Exempt = slices.Clone(check.Exempt)
		widenExemptions(check.Exempt, more)
		check.Rules, check.Operations = orElse(check.Rules, written.Rules), orElse(check.Operations, written.Operations)
		if slices.Contains(check.Operations, guardrail.Update) {
			check.Rules = withRules(check.Rules, more)
		} else if len(more) > 0 {
			through := check
			through.Rules, through.Operations = more, guardrail.On(guardrail.Update)
			g.Checks = append(g.Checks, through)
		}
		if slices.EqualFunc(check.Rules, g.Match.Rules, guardrail.Rule.Equal) {
			check.Rules = nil
		}
		if slices.Equal(check.Operations, g.Match.Operations) {
			check.Operations = nil
		}
		g.Checks[i] = check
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

func (l *Logic) subresourcesOf(check guardrail.Check, match guardrail.Scope) (added []guardrail.Rule) {
	rule, operations := l.parsed[check.Rule()], orElse(check.Operations, match.Operations)
	if rule == nil {
		return nil
	}
	if judgesChanges := slices.Contains(operations, guardrail.Update) || slices.Contains(operations, guardrail.Create) && l.AboutContent(check); !judgesChanges {
		return nil
	}
	read, rules := l.readsOf(rule), orElse(check.Rules, match.Rules)
	containers, ephemeral := read.at(".?spec", ".?containers"), read.at(".?spec", ".?ephemeralContainers")
	if covers(rules, pods) {
		if containers.eachReads(".?resources") || read.at(".?spec", ".?initContainers").eachReads(".?resources") || read.at(".?spec", ".?resources") != nil {
			added = append(added, guardrail.Resources("", "pods/resize")...)
		}
		each := orNothing(cmp.Or(containers, ephemeral)).items
		switch needsMore := each != nil && slices.ContainsFunc(notEphemeral, func(field string) bool { return each.fields[field] != nil }); {
		case containers == nil && ephemeral == nil:
		case needsMore && each.fields[".?securityContext"] == nil && each.fields[".?image"] == nil:
			// The rule is about what ephemeral containers cannot have.
		case needsMore || ephemeral == nil && (each == nil || containers.everything):
			l.note("does not hold for ephemeral containers (oc debug): give what must hold for them a check of its own that loops over variables.allContainers, and reads no resources, ports or probes")
		default:
			if added = append(added, guardrail.Resources("", "pods/ephemeralcontainers")...); ephemeral == nil {
				l.parsed[check.Rule()] = withEphemeralContainers(rule)
			}
		}
	}
	if read.at(".?spec", ".?replicas") != nil && !read.at(".?spec").everything {
		added = append(added, l.scalesOf(check, rules)...)
	}
	return added
}

func (l *Logic) note(text string) {
	if !slices.Contains(l.Notes, text) {
		l.Notes = append(l.Notes, text)
	}
}

// withEphemeralContainers has a rule on spec.containers see the ephemeral ones too.
func withEphemeralContainers(rule *node) *node {
	return rewritePath(rule, ".?spec.?containers", func(path *node, optional bool) *node {
		if optional {
			return mustParse("optional.of(" + path.within(primary) + ".orValue([]) + " + rootOf(path).text + ".?spec.?ephemeralContainers.orValue([]))")
		}
		return mustParse(path.within(primary) + " + " + rootOf(path).text + ".spec.?ephemeralContainers.orValue([])")
	})
}

// scalesOf gives the scale subresources, if a Scale holds all that the check reads.
func (l *Logic) scalesOf(check guardrail.Check, rules []guardrail.Rule) (scales []guardrail.Rule) {
	texts := []guardrail.CEL{check.Rule(), check.Protects}
	for _, e := range slices.Concat(check.Exempt, l.guardrail.Exempt) {
		texts = append(texts, e.When)
	}
	inScale := len(l.guardrail.Match.ObjectSelector.Requirements()) == 0
	for _, text := range texts {
		if expression := l.parsed[text]; expression != nil {
			readsOfBoth(expression).visit("", func(path string, part *reads) {
				inScale = inScale && (slices.Contains([]string{".?spec.?replicas", ".?metadata.?name", ".?metadata.?namespace"}, path) || !part.everything && part.items == nil && (path == ".?spec" || path == ".?metadata"))
			})
		}
	}
	for _, rule := range rules {
		for _, resource := range rule.Each() {
			if resource.Subresource == "" && resource != (guardrail.Resource{Resource: "pods"}) {
				scales = append(scales, guardrail.Rule{APIGroups: []string{resource.Group}, APIVersions: rule.APIVersions, Resources: []string{resource.Resource + "/scale"}})
			}
		}
	}
	if !inScale && len(withRules(rules, scales)) > len(rules) {
		l.note("does not hold for oc scale or an autoscaler, because a Scale has only the object's name, namespace and spec.replicas: give the replicas a check that reads nothing else, with no objectSelector")
	}
	if !inScale {
		return nil
	}
	// A Scale leaves out a count of zero.
	l.parsed[check.Rule()] = rewritePath(l.parsed[check.Rule()], ".?spec.?replicas", func(path *node, optional bool) *node {
		count := rootOf(path).text + ".?spec.?replicas.or(request.kind.kind == 'Scale' ? optional.of(dyn(0)) : optional.none())"
		return mustParse(count + map[bool]string{false: ".value()"}[optional])
	})
	return scales
}
