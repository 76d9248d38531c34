package compiler

import (
	"cmp"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"

	kjson "sigs.k8s.io/json"

	"github.com/guardbee/guardbee/internal/judge/apischema"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// An API server drops a field that it does not know from a webhook's patch, in silence, and fails the request if a policy
// wrote it. It also rewrites what it keeps. So each edit is held against the schemas of the kinds that it will see.

// kindsUnder has nil for each resource of the rules that the catalog lacks.
func kindsUnder(catalog *apischema.Catalog, rules []guardrail.Rule) (kinds []*apischema.Kind) {
	for _, rule := range withoutSubresources(rules) {
		for _, resource := range rule.Each() {
			served := slices.DeleteFunc(catalog.Serving(resource.Group, resource.Resource), func(k *apischema.Kind) bool {
				resource.Version = k.Version
				return !rule.Covers(resource) || k.Optional && !rule.NamesVersion()
			})
			kinds = append(kinds, orElse(served, []*apischema.Kind{nil})...)
		}
	}
	return kinds
}

// typeIn gives the type of what the edit writes in a kind, and of what holds that. Of any kind, the metadata is known.
func (e *Edit) typeIn(kind *apischema.Kind) (t, parent *apischema.Type, err error) {
	steps := e.steps
	if e.Add != "" {
		steps = append(slices.Clone(steps), guardrail.EachEntry)
	}
	switch {
	case steps[0] == "metadata":
		t = apischema.Named("core/v1.Pod")
	case kind == nil:
		t = apischema.Named(apischema.Any)
	default:
		t = kind.Type
	}
	for i, step := range steps {
		if parent = t; step == guardrail.EachEntry {
			t, err = t.Entries()
		} else {
			t, err = t.Field(step)
		}
		if err != nil {
			return nil, nil, fmt.Errorf("%s %w", cmp.Or(placeOf(steps[:i]), "the object"), err)
		}
	}
	return t, parent, nil
}

// holdTo learns what the kinds agree on. Mistakes are for MutationMistakes to report.
func (e *Edit) holdTo(kinds []*apischema.Kind) {
	for i, kind := range kinds {
		t, parent, err := e.typeIn(kind)
		if err != nil || t.Name == apischema.Any || i > 0 && t.String() != e.Type.String() {
			e.Type, e.omitsZero = nil, false
			return
		}
		e.Type, e.omitsZero = t, parent.Struct != nil && slices.Contains(parent.Struct().Plain, e.steps[len(e.steps)-1])
	}
	if e.Add == "" || e.Type == nil || e.Type.Struct == nil {
		return
	}
	for _, key := range []string{"mountPath", "name"} {
		if e.Type.Struct().Fields[key] != nil && (e.Value == nil || allHave(addedEntries(e.Mutation), key)) {
			e.By = cmp.Or(e.By, key)
		}
	}
}

func allHave(entries []any, key string) bool {
	return !slices.ContainsFunc(entries, func(entry any) bool {
		fields, _ := entry.(map[string]any)
		return fields[key] == nil
	})
}

func asJSON(value any) (plain any) {
	text, _ := json.Marshal(value) // Validation has refused what JSON cannot hold.
	_ = kjson.UnmarshalCaseSensitivePreserveInts(text, &plain)
	return plain
}

// kept is the constant value as an API server would keep it: 0.5 CPUs as 500m, and a volume with its defaults.
func (e *Edit) kept() any {
	if e.Type != nil {
		if value, err := e.Type.Accept(asJSON(e.Value.Value)); err == nil {
			return value
		}
	}
	return e.Value.Value
}

func isZero(value any) bool {
	v := reflect.ValueOf(value)
	return v.IsZero() || (v.Kind() == reflect.Slice || v.Kind() == reflect.Map) && v.Len() == 0
}

// MutationMistake is a mutation that cannot work on a kind that it will see.
type MutationMistake struct {
	Problem
	// OfSchema is true if it is no mistake on a cluster that has other fields than guardbee knows.
	OfSchema bool
	Path     guardrail.Path
}

// MutationMistakes finds at most one mistake in each mutation.
func (l *Logic) MutationMistakes(catalog *apischema.Catalog) (mistakes []MutationMistake) {
	kinds, reported := kindsUnder(catalog, l.written.Match.Rules), -1
	for _, e := range l.edits {
		for _, kind := range kinds {
			if detail, ofSchema := e.mistakeIn(kind); detail != "" && reported != e.index {
				mistakes = append(mistakes, MutationMistake{Problem{Field: mutationPath(e.index).Child(e.Key()), Detail: detail}, ofSchema, e.Path()})
				reported = e.index
			}
		}
	}
	return mistakes
}

func (e *Edit) mistakeIn(kind *apischema.Kind) (detail string, ofSchema bool) {
	t, _, err := e.typeIn(kind)
	if err == nil && e.Value != nil {
		_, err = t.Accept(asJSON(e.Value.Value))
	}
	if err == nil && e.By != "" {
		if _, err = t.Field(e.By); err != nil {
			err = fmt.Errorf("an entry %w", err)
		}
	}
	place := e.Place()
	isPod := kind != nil && kind.Type.Name == "core/v1.Pod"
	switch {
	case err != nil && kind != nil:
		return fmt.Sprintf("in a %s, %v", kind.Kind, err), true
	case err != nil:
		return err.Error(), true
	case e.By != "" && e.Value != nil && !allHave([]any{e.kept()}, e.By):
		return "the value has no " + e.By + ", which by names", false
	case isPod && slices.Contains([]string{"spec.priorityClassName", "spec.priority", "spec.preemptionPolicy"}, place):
		return "an API server works out a pod's priority before any mutation, and refuses the pod if it then differs; change the workloads' pod templates instead", false
	case e.Default != "" && (isPod && place == "spec.serviceAccountName" || kind != nil && e.isFilledIn(kind)):
		return "is never absent, because an API server fills it in before any mutation; use set, with a when on current if need be, or add", false
	case e.Default != "" && e.Value != nil && e.omitsZero && isZero(e.kept()):
		return "would change nothing, because to an API server that value is the same as none", false
	case e.Remove != "" && e.steps[len(e.steps)-1] != guardrail.EachEntry && kind != nil && e.isFilledIn(kind):
		return "cannot be removed, because an API server fills it in again; use set", false
	}
	return "", false
}

// isFilledIn completes an object that has only the edit's parents.
func (e *Edit) isFilledIn(kind *apischema.Kind) bool {
	parent := map[string]any{}
	var object any = parent
	for _, step := range slices.Backward(e.steps[:len(e.steps)-1]) {
		if step == guardrail.EachEntry {
			object = []any{object}
		} else {
			object = map[string]any{step: object}
		}
	}
	_ = kind.Complete(object.(map[string]any)) // The path is in the schema, and begins with a field.
	value := parent[e.steps[len(e.steps)-1]]
	// A volume with no source is an emptyDir, but few volumes have none.
	return value != nil && value != "" && e.steps[len(e.steps)-1] != "emptyDir"
}

// Clash finds a mutation of each of two guardrails, or two of one, whose result would depend on which ran first.
func (l *Logic) Clash(other *Logic) (own, others int, found bool) {
	for i, e := range l.edits {
		for j, o := range other.edits {
			if shorter := min(len(e.steps), len(o.steps)); l == other && j >= i || !slices.Equal(e.steps[:shorter], o.steps[:shorter]) {
				continue
			} else if len(e.steps) != len(o.steps) || !e.goesWith(o, l == other) && !o.goesWith(e, l == other) {
				return e.index, o.index, true
			}
		}
	}
	return 0, 0, false
}

// goesWith is for edits at one place. Different entries can be added, and a guardrail can have one mutation for an absent value and one for a present one.
func (e *Edit) goesWith(other *Edit, sameGuardrail bool) bool {
	if e.Add == "" || other.Add == "" {
		return sameGuardrail && e.Default != "" && other.Set != "" && other.readsCurrent()
	} else if e.Value == nil || other.Value == nil {
		return true
	}
	own, _ := e.kept().(map[string]any)
	others, _ := other.kept().(map[string]any)
	same := func(by string) bool { return by != "" && reflect.DeepEqual(own[by], others[by]) }
	return !reflect.DeepEqual(e.kept(), other.kept()) && !same(e.By) && !same(other.By)
}
