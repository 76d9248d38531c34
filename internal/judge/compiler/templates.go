package compiler

import (
	"slices"
	"strings"

	"github.com/google/cel-go/common/operators"

	"github.com/guardbee/guardbee/pkg/guardrail"
)

// Workloads are the resources that hold a pod template.
var Workloads = slices.Concat(
	guardrail.Resources("apps", "deployments", "statefulsets", "daemonsets"),
	guardrail.Resources("batch", "jobs", "cronjobs"),
	guardrail.Resources("apps.openshift.io", "deploymentconfigs"))

// ForTemplates is the guardrail's checks on pods as checks on pod templates, so that whoever applies a workload is
// told at once. It is nil if there are none.
func (l *Logic) ForTemplates() *Logic {
	g := l.written
	if g.Kind != guardrail.Validating || g.PodTemplates == guardrail.IgnoreTemplates || len(g.Match.Names)+len(g.Match.ExceptNames) > 0 || len(l.Problems) > 0 {
		return nil
	}
	t := &Logic{words: l.words, parsed: map[guardrail.CEL]*node{}, ClusterRoles: l.ClusterRoles, OfTemplates: true}
	// A template has no owner, status or node, so a rule that reads those would misjudge it.
	translate := func(texts ...guardrail.CEL) bool {
		for _, text := range texts {
			if text != "" {
				if t.parsed[text] = onTemplate(l.parsed[text]); t.parsed[text] == nil {
					return false
				}
			}
		}
		return true
	}
	exemptions := func(all []guardrail.Exemption) (kept []guardrail.Exemption, translated bool) {
		for _, e := range all {
			if len(e.Rules) == 0 || covers(e.Rules, pods) {
				if e.Rules = nil; !translate(e.When) || len(e.Names) > 0 {
					return nil, false
				}
				kept = append(kept, e)
			}
		}
		return kept, true
	}
	var translated bool
	if g.Exempt, translated = exemptions(g.Exempt); !translated {
		return nil
	}
	var checks []guardrail.Check
	for _, check := range g.Checks {
		judgesPods := covers(orElse(check.Rules, g.Match.Rules), pods) && slices.Contains(check.OperationsUnder(g.Match), guardrail.Create)
		if !judgesPods || !l.AboutContent(check) || len(check.Names)+len(check.ExceptNames) > 0 || !translate(check.Rule(), check.Protects) {
			continue
		}
		if !translate(check.MessageExpression) {
			check.MessageExpression = ""
		}
		if selector := g.Match.ObjectSelector; len(selector.Requirements()) > 0 {
			// An API server would apply the selector to the workload's own labels.
			selected := onTemplate(mustParse(labelled("object", selector)))
			if check.Protects != "" {
				selected = operator(operators.LogicalAnd, selected, t.parsed[check.Protects])
			}
			check.Protects = guardrail.CEL(selected.String())
			t.parsed[check.Protects] = selected
		}
		if check.Exempt, translated = exemptions(check.Exempt); translated {
			check.Rules, check.Operations = nil, nil
			checks = append(checks, check)
		}
	}
	var rules []guardrail.Rule
	for _, rule := range Workloads {
		rule.Resources = slices.DeleteFunc(slices.Clone(rule.Resources), func(resource string) bool {
			return covers(g.Match.Rules, guardrail.Resource{Group: rule.APIGroups[0], Version: "v1", Resource: resource})
		})
		if len(rule.Resources) > 0 {
			rules = append(rules, rule)
		}
	}
	if len(checks) == 0 || len(rules) == 0 {
		return nil
	}
	if g.Mode == guardrail.Deny && g.PodTemplates != guardrail.DenyTemplates {
		g.Mode = guardrail.Warn
	}
	g.Checks, g.RefuseAnonymous, g.Match.ObjectSelector = checks, false, nil
	g.Match.Rules, g.Match.Operations = rules, guardrail.On(guardrail.Create, guardrail.Update)
	t.finish(g)
	return t
}

// inTemplate says where a workload has what a pod has at each path. The spec comes first, since the
// others' replacements read the workload's own.
var inTemplate = []struct{ path, required, optional string }{
	{".?spec", "TEMPLATE.spec", "TEMPLATE.?spec"},
	{".?metadata.?labels", "TEMPLATE.metadata.labels", "TEMPLATE.?metadata.?labels"},
	{".?metadata.?annotations", "TEMPLATE.metadata.annotations", "TEMPLATE.?metadata.?annotations"},
	{".?kind", "'Pod'", "optional.of('Pod')"},
	{".?apiVersion", "'v1'", "optional.of('v1')"},
}

// onTemplate rewrites an expression about a pod for a workload. It is nil if the expression reads what only a pod has.
func onTemplate(expression *node) *node {
	possible := true
	readsOfBoth(expression).visit("", func(path string, part *reads) {
		under := func(prefix string) bool {
			return strings.HasPrefix(path+".", prefix+".") || strings.HasPrefix(path, prefix+"[")
		}
		known := under(".?metadata.?name") || under(".?metadata.?namespace") || path == ".?metadata" && !part.everything && part.items == nil
		for _, place := range inTemplate {
			known = known || under(place.path) && !under(".?spec.?nodeName")
		}
		possible = possible && known
	})
	if !possible {
		return nil
	}
	for _, place := range inTemplate {
		expression = rewritePath(expression, place.path, func(read *node, optional bool) *node {
			template := strings.ReplaceAll("(has(@.spec.jobTemplate) ? @.spec.jobTemplate.spec.template : @.spec.template)", "@", rootOf(read).text)
			if optional {
				return mustParse(strings.ReplaceAll(place.optional, "TEMPLATE", template))
			}
			return mustParse(strings.ReplaceAll(place.required, "TEMPLATE", template))
		})
	}
	return expression
}
