package guardrail

import (
	"maps"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
)

// Selector is a Kubernetes label selector. Nil and empty ones select everything.
type Selector struct {
	MatchLabels      map[string]string `yaml:"matchLabels,omitempty"`
	MatchExpressions []Requirement     `yaml:"matchExpressions,omitempty"`
}

// Requirement is one condition on one label.
type Requirement struct {
	Key      string                       `yaml:"key" jsonschema:"required"`
	Operator metav1.LabelSelectorOperator `yaml:"operator" jsonschema:"required,enum=In,enum=NotIn,enum=Exists,enum=DoesNotExist"`
	Values   []string                     `yaml:"values,omitempty,flow"`
}

// In requires a label to have one of the values.
func In(key string, values ...string) Requirement {
	return Requirement{Key: key, Operator: metav1.LabelSelectorOpIn, Values: values}
}

// NotIn requires a label to be absent or to have none of the values.
func NotIn(key string, values ...string) Requirement {
	return Requirement{Key: key, Operator: metav1.LabelSelectorOpNotIn, Values: values}
}

// Where builds the selector that needs every requirement.
func Where(requirements ...Requirement) *Selector {
	return &Selector{MatchExpressions: requirements}
}

// Requirements lists the selector's conditions in a fixed order.
func (s *Selector) Requirements() []Requirement {
	if s == nil {
		return nil
	}
	var all []Requirement
	for _, key := range slices.Sorted(maps.Keys(s.MatchLabels)) {
		all = append(all, In(key, s.MatchLabels[key]))
	}
	return append(all, s.MatchExpressions...)
}

// LabelSelector converts to the API's type, with matchLabels wherever that says the same.
func (s *Selector) LabelSelector() *metav1.LabelSelector {
	if s == nil {
		return nil
	}
	out := &metav1.LabelSelector{MatchLabels: map[string]string{}}
	for _, r := range s.Requirements() {
		if _, taken := out.MatchLabels[r.Key]; r.Operator == metav1.LabelSelectorOpIn && len(r.Values) == 1 && !taken {
			out.MatchLabels[r.Key] = r.Values[0]
			continue
		}
		out.MatchExpressions = append(out.MatchExpressions, metav1.LabelSelectorRequirement(r))
	}
	return out
}

// SelectorFrom converts from the API's type.
func SelectorFrom(selector metav1.LabelSelector) *Selector {
	converted := &Selector{MatchLabels: selector.MatchLabels}
	for _, r := range selector.MatchExpressions {
		converted.MatchExpressions = append(converted.MatchExpressions, Requirement(r))
	}
	return converted
}

// Matches reports whether the labels meet every requirement.
func (s *Selector) Matches(set labels.Set) bool {
	return !slices.ContainsFunc(s.Requirements(), func(r Requirement) bool { return !r.Matches(set) })
}

// ReadsOnly reports whether every requirement is about one label.
func (s *Selector) ReadsOnly(key string) bool {
	return !slices.ContainsFunc(s.Requirements(), func(r Requirement) bool { return r.Key != key })
}

// Matches reports whether the labels meet the requirement.
func (r Requirement) Matches(set labels.Set) bool {
	value, present := set[r.Key]
	found := present && (len(r.Values) == 0 || slices.Contains(r.Values, value))
	return found != r.Negative()
}

// Negative reports whether an absent label meets the requirement.
func (r Requirement) Negative() bool {
	return r.Operator == metav1.LabelSelectorOpNotIn || r.Operator == metav1.LabelSelectorOpDoesNotExist
}

// Not is the requirement that holds exactly where this one does not.
func (r Requirement) Not() Requirement {
	r.Operator = map[metav1.LabelSelectorOperator]metav1.LabelSelectorOperator{
		metav1.LabelSelectorOpIn:           metav1.LabelSelectorOpNotIn,
		metav1.LabelSelectorOpNotIn:        metav1.LabelSelectorOpIn,
		metav1.LabelSelectorOpExists:       metav1.LabelSelectorOpDoesNotExist,
		metav1.LabelSelectorOpDoesNotExist: metav1.LabelSelectorOpExists,
	}[r.Operator]
	return r
}

// String gives the selector as kubectl's -l takes it.
func (s *Selector) String() string {
	return metav1.FormatLabelSelector(s.LabelSelector())
}
