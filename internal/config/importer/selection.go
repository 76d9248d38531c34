package importer

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/guardbee/guardbee/internal/judge/tree"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// selection is the requests that meet all of its parts. A part that is left out selects everything.
type selection struct {
	guardrail.Match
	// conditions are CEL for what a match cannot say.
	conditions []string
}

var errMatchesNothing = errors.New("it matches no request")

// CEL for the parts of a request that selections test.
const (
	requestName      = "variables." + guardrail.NameVariable
	requestNamespace = "request.?namespace.orValue('')"
	subject          = "(object != null ? object : oldObject)"
	subjectMetadata  = subject + ".?metadata"
	isNamespaced     = requestNamespace + " != '' && request.resource.resource != 'namespaces'"
)

func onRules(rules ...guardrail.Rule) selection {
	return selection{Match: guardrail.Match{Scope: guardrail.Scope{Rules: rules}}}
}

func inNamespaces(globs ...string) (s selection) {
	s.Namespaces, s.conditions = patternsOr(requestNamespace, globs)
	return s
}

func withNames(globs ...string) (s selection) {
	s.Names, s.conditions = patternsOr(requestName, globs)
	return s
}

// withOwnNames reads the name in the object, which for a pod template is the workload's.
func withOwnNames(globs ...string) (s selection) {
	if len(globs) > 0 {
		s.conditions = []string{matchesGlobs(subjectMetadata+".?name.orValue('')", globs...)}
	}
	return s
}

// patternsOr gives globs as a scope's patterns or, if a scope cannot hold them, as a condition.
func patternsOr(subject string, globs []string) (patterns, conditions []string) {
	if slices.ContainsFunc(globs, func(glob string) bool {
		return glob == "" || strings.Count(glob, "*") > 1 || strings.ContainsAny(glob, "?$")
	}) {
		return nil, []string{matchesGlobs(subject, globs...)}
	}
	return globs, nil
}

func withLabels(object, namespace *metav1.LabelSelector) selection {
	return selection{Match: guardrail.Match{ObjectSelector: selectorOf(object), NamespaceSelector: selectorOf(namespace)}}
}

func selectorOf(from *metav1.LabelSelector) *guardrail.Selector {
	if from == nil || len(from.MatchLabels)+len(from.MatchExpressions) == 0 {
		return nil
	}
	selector := &guardrail.Selector{MatchLabels: from.MatchLabels}
	for _, r := range from.MatchExpressions {
		selector.MatchExpressions = append(selector.MatchExpressions, guardrail.Requirement(r))
	}
	return selector
}

func onOperations[T ~string](names []T) (s selection) {
	for _, name := range names {
		if name == "*" {
			s.Operations = guardrail.Operations
			break
		}
		s.Operations = append(s.Operations, guardrail.Operation(name))
	}
	return s
}

// intersect takes lists of alternatives, and gives the alternatives that are in all of the lists.
func intersect(lists ...[]selection) []selection {
	result := []selection{{}}
	for _, list := range lists {
		var next []selection
		for _, a := range result {
			for _, b := range list {
				if both, found := a.and(b); found {
					next = append(next, both)
				}
			}
		}
		result = merge(next)
	}
	return result
}

// narrowed intersects alternatives with single selections.
func narrowed(alternatives []selection, by ...selection) []selection {
	for _, s := range by {
		alternatives = intersect(alternatives, []selection{s})
	}
	return alternatives
}

// merge joins the alternatives that differ only in their rules.
func merge(alternatives []selection) []selection {
	var merged []selection
	for _, s := range alternatives {
		i := slices.IndexFunc(merged, func(other selection) bool {
			bothHaveRules := len(other.Rules) > 0 && len(s.Rules) > 0
			other.Rules = s.Rules
			return bothHaveRules && reflect.DeepEqual(other, s)
		})
		if i < 0 {
			merged = append(merged, s)
		} else {
			merged[i].Rules = compact(slices.Concat(merged[i].Rules, s.Rules))
		}
	}
	return merged
}

// compact joins the rules that have the same groups and versions.
func compact(rules []guardrail.Rule) []guardrail.Rule {
	var joined []guardrail.Rule
	for _, rule := range rules {
		i := slices.IndexFunc(joined, func(other guardrail.Rule) bool { other.Resources = rule.Resources; return other.Equal(rule) })
		if i < 0 {
			joined, i = append(joined, guardrail.Rule{APIGroups: rule.APIGroups, APIVersions: rule.APIVersions}), len(joined)
		}
		for _, resource := range rule.Resources {
			if !slices.Contains(joined[i].Resources, resource) {
				joined[i].Resources = append(joined[i].Resources, resource)
			}
		}
	}
	return joined
}

// and is false if the two have no operation or no resource in common.
func (s selection) and(other selection) (selection, bool) {
	var hasOperations, hasRules bool
	s.Operations, hasOperations = common(s.Operations, other.Operations, func(a, b guardrail.Operation) (guardrail.Operation, bool) { return a, a == b })
	s.Operations = slices.SortedFunc(slices.Values(s.Operations), func(a, b guardrail.Operation) int {
		return slices.Index(guardrail.Operations, a) - slices.Index(guardrail.Operations, b)
	})
	s.Rules, hasRules = common(s.Rules, other.Rules, commonRule)
	s.conditions = slices.Concat(s.conditions, other.conditions)
	narrow := func(subject string, own *[]string, more []string) {
		switch {
		case len(more) == 0:
		case len(*own) == 0:
			*own = more
		default:
			s.conditions = append(s.conditions, matchesGlobs(subject, more...))
		}
	}
	narrow(requestName, &s.Names, other.Names)
	narrow(requestNamespace, &s.Namespaces, other.Namespaces)
	s.ObjectSelector = bothSelectors(s.ObjectSelector, other.ObjectSelector)
	s.NamespaceSelector = bothSelectors(s.NamespaceSelector, other.NamespaceSelector)
	return s, hasOperations && hasRules
}

// common pairs the entries of two lists, where an empty list stands for everything.
func common[T any](a, b []T, pair func(T, T) (T, bool)) ([]T, bool) {
	if len(a) == 0 || len(b) == 0 {
		return slices.Concat(a, b), true
	}
	var both []T
	for _, x := range a {
		for _, y := range b {
			if entry, found := pair(x, y); found {
				both = append(both, entry)
			}
		}
	}
	return both, len(both) > 0
}

func commonWord(a, b string) (string, bool) {
	if a == "*" {
		return b, true
	}
	return a, b == "*" || a == b
}

func commonRule(a, b guardrail.Rule) (guardrail.Rule, bool) {
	groups, hasGroups := common(a.APIGroups, b.APIGroups, commonWord)
	versions, hasVersions := common(a.APIVersions, b.APIVersions, commonWord)
	resources, hasResources := common(a.Resources, b.Resources, func(a, b string) (string, bool) {
		nameA, subA, _ := strings.Cut(a, "/")
		nameB, subB, _ := strings.Cut(b, "/")
		name, hasName := commonWord(nameA, nameB)
		sub, hasSub := commonWord(subA, subB)
		return strings.TrimSuffix(name+"/"+sub, "/"), hasName && hasSub
	})
	return guardrail.Rule{APIGroups: groups, APIVersions: versions, Resources: resources}, hasGroups && hasVersions && hasResources
}

func bothSelectors(a, b *guardrail.Selector) *guardrail.Selector {
	if a == nil || b == nil {
		return cmp.Or(a, b)
	}
	return guardrail.Where(slices.Concat(a.Requirements(), b.Requirements())...)
}

// labelConditions says in CEL what a selector says of the request's object.
func labelConditions(selector *guardrail.Selector) []string {
	var conditions []string
	for _, r := range selector.Requirements() {
		test := fmt.Sprintf("%s.?labels[?%s].hasValue()", subjectMetadata, tree.Quote(r.Key))
		if len(r.Values) > 0 {
			test = fmt.Sprintf("%s.?labels[?%s].optMap(v, v in %s).orValue(false)", subjectMetadata, tree.Quote(r.Key), quoted(r.Values))
		}
		if r.Negative() {
			test = "!" + test
		}
		conditions = append(conditions, test)
	}
	return conditions
}
