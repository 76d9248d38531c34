package syncset

import (
	"maps"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/guardbee/guardbee/pkg/guardrail"
)

// region is some clusters, as selectors of which no two match the same cluster. One selector cannot
// say "not both", so a region can take several sets.
type region []*guardrail.Selector

var everywhere = region{nil}

func where(selector *guardrail.Selector) region { return everywhere.and(region{selector}) }

// outside is the clusters that fail a selector: by its first requirement, else by its second, and so on.
func outside(selector *guardrail.Selector) region {
	var pieces region
	requirements := selector.Requirements()
	for i, failed := range requirements {
		pieces = append(pieces, guardrail.Where(append(slices.Clone(requirements[:i]), failed.Not())...))
	}
	return everywhere.and(pieces)
}

func (r region) and(other region) region {
	var pieces region
	for _, a := range r {
		for _, b := range other {
			if both, possible := simplify(slices.Concat(a.Requirements(), b.Requirements())); possible {
				pieces = append(pieces, both)
			}
		}
	}
	return pieces
}

// simplify gives each label the fewest requirements, and reports whether any cluster could meet them.
func simplify(requirements []guardrail.Requirement) (selector *guardrail.Selector, possible bool) {
	byKey := map[string][]guardrail.Requirement{}
	for _, r := range requirements {
		byKey[r.Key] = append(byKey[r.Key], r)
	}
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
