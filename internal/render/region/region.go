// Package region does arithmetic on groups of clusters that label selectors describe.
package region

import (
	"maps"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/guardbee/guardbee/pkg/guardrail"
)

// Region is some clusters, as selectors of which no two match the same cluster. One selector cannot
// say "not both", so a region can take several sets.
type Region []*guardrail.Selector

var Everywhere = Region{nil}

func Where(selector *guardrail.Selector) Region { return Everywhere.And(Region{selector}) }

// Outside is the clusters that fail a selector: by its first requirement, else by its second, and so on.
func Outside(selector *guardrail.Selector) Region {
	var pieces Region
	requirements := selector.Requirements()
	for i, failed := range requirements {
		pieces = append(pieces, guardrail.Where(append(slices.Clone(requirements[:i]), failed.Not())...))
	}
	return Everywhere.And(pieces)
}

func (r Region) And(other Region) Region {
	var pieces Region
	for _, a := range r {
		for _, b := range other {
			if both, possible := simplify(slices.Concat(a.Requirements(), b.Requirements())); possible {
				pieces = append(pieces, both)
			}
		}
	}
	return pieces
}

func (r Region) Without(other Region) Region {
	for _, taken := range other {
		var left Region
		for _, piece := range r {
			if (Region{piece}).Overlaps(Region{taken}) {
				left = append(left, Region{piece}.And(Outside(taken))...)
			} else {
				left = append(left, piece)
			}
		}
		r = left
	}
	return r
}

func (r Region) Overlaps(other Region) bool { return len(r.And(other)) > 0 }

// Of is at most one selector. As in Hive, one that does not parse selects nothing.
func Of(selector metav1.LabelSelector) Region {
	if _, err := metav1.LabelSelectorAsSelector(&selector); err != nil {
		return nil
	}
	return Where(guardrail.SelectorFrom(selector))
}

// Hull is the narrowest single selector that takes in both.
func Hull(a, b *guardrail.Selector) *guardrail.Selector {
	var requirements []guardrail.Requirement
	onA, onB := byLabel(a.Requirements()), byLabel(b.Requirements())
	for _, key := range slices.Sorted(maps.Keys(onA)) {
		either := func(set map[string]string) bool {
			return guardrail.Where(onA[key]...).Matches(set) || guardrail.Where(onB[key]...).Matches(set)
		}
		values := map[bool][]string{}
		for _, r := range slices.Concat(onA[key], onB[key]) {
			for _, value := range r.Values {
				allowed := either(map[string]string{key: value})
				values[allowed] = append(values[allowed], value)
			}
		}
		absent, anyOther := either(nil), either(map[string]string{key: "no label has this value"})
		switch {
		case anyOther && len(values[false]) > 0:
			requirements = append(requirements, guardrail.NotIn(key, values[false]...))
		case !anyOther && !absent:
			requirements = append(requirements, guardrail.In(key, values[true]...))
		case !anyOther && len(values[true]) == 0:
			requirements = append(requirements, guardrail.Requirement{Key: key, Operator: metav1.LabelSelectorOpDoesNotExist})
		}
		if !absent {
			requirements = append(requirements, guardrail.Requirement{Key: key, Operator: metav1.LabelSelectorOpExists})
		}
	}
	selector, _ := simplify(requirements)
	return selector
}

func byLabel(requirements []guardrail.Requirement) map[string][]guardrail.Requirement {
	byKey := map[string][]guardrail.Requirement{}
	for _, r := range requirements {
		byKey[r.Key] = append(byKey[r.Key], r)
	}
	return byKey
}

// simplify gives each label the fewest requirements, and reports whether any cluster could meet them.
func simplify(requirements []guardrail.Requirement) (selector *guardrail.Selector, possible bool) {
	byKey := byLabel(requirements)
	selector = &guardrail.Selector{}
	for _, key := range slices.Sorted(maps.Keys(byKey)) {
		simple, possible := simplifyLabel(key, byKey[key])
		if !possible {
			return nil, false
		}
		selector.MatchExpressions = append(selector.MatchExpressions, simple...)
	}
	return selector, true
}

func simplifyLabel(key string, requirements []guardrail.Requirement) (simple []guardrail.Requirement, possible bool) {
	all := guardrail.Where(requirements...)
	var allowed, excluded []string
	operators := map[metav1.LabelSelectorOperator]bool{}
	for _, r := range requirements {
		operators[r.Operator] = true
		for _, value := range r.Values {
			list := &excluded
			if all.Matches(map[string]string{key: value}) {
				list = &allowed
			}
			if !slices.Contains(*list, value) {
				*list = append(*list, value)
			}
		}
	}
	switch {
	case operators[metav1.LabelSelectorOpDoesNotExist]:
		return []guardrail.Requirement{{Key: key, Operator: metav1.LabelSelectorOpDoesNotExist}}, all.Matches(nil)
	case operators[metav1.LabelSelectorOpIn]:
		return []guardrail.Requirement{guardrail.In(key, allowed...)}, len(allowed) > 0
	case operators[metav1.LabelSelectorOpExists]:
		simple = append(simple, guardrail.Requirement{Key: key, Operator: metav1.LabelSelectorOpExists})
	}
	if len(excluded) > 0 {
		simple = append(simple, guardrail.NotIn(key, excluded...))
	}
	return simple, true
}
