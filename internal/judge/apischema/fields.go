package apischema

import (
	"fmt"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/runtime"
)

// What is here is for mutations, which write a value at one place in an object.

// Kind says in words what the type's values are.
func (t *Type) Kind() string {
	switch {
	case t.Items != nil:
		return "a list"
	case t.Values != nil || t.Struct != nil:
		return "a mapping"
	}
	return map[string]string{Text: "text", Quantity: "text", Boolean: "true or false", Integer: "a number", Number: "a number", Any: "anything"}[t.Name]
}

// Entries is the type of each entry of a list.
func (t *Type) Entries() (*Type, error) {
	if t.Items == nil && t.Name != Any {
		return nil, fmt.Errorf("is %s, not a list", t.Kind())
	} else if t.Items == nil {
		return t, nil
	}
	return t.Items, nil
}

// Field is the type under a field or a key.
func (t *Type) Field(name string) (*Type, error) {
	switch {
	case t.Values != nil:
		return t.Values, nil
	case t.Items != nil:
		return nil, fmt.Errorf("is a list, so write [*] before %s", name)
	case t.Struct == nil && t.Name != Any:
		return nil, fmt.Errorf("is %s, so it has no field %s", t.Kind(), name)
	case t.Struct != nil && t.Struct().Fields[name] != nil:
		return t.Struct().Fields[name], nil
	case t.Struct == nil || t.Struct().Open:
		return Named(Any), nil
	}
	meant := Nearest(name, slices.Sorted(maps.Keys(t.Struct().Fields)))
	if meant == "" {
		meant = Below([]*Struct{t.Struct()}, name)
	}
	if meant != "" {
		return nil, fmt.Errorf("has no field %s; did you mean %s?", name, meant)
	}
	return nil, fmt.Errorf("has no field %s", name)
}

// Accept gives a JSON value as an API server keeps it in a field of the type, with its defaults. Unlike
// Complete, it refuses a field that the type lacks, and leaves its argument as it is.
func (t *Type) Accept(value any) (any, error) {
	if err := t.knowsFields(value, "the value"); err != nil {
		return nil, err
	}
	completed, wrong := new(Kind).complete(runtime.DeepCopyJSONValue(value), t)
	if wrong != nil {
		return nil, fmt.Errorf("the value%s %s", wrong.path, wrong.cause)
	}
	return completed, nil
}

func (t *Type) knowsFields(value any, path string) error {
	if list, isList := value.([]any); isList && t.Items != nil {
		for i, entry := range list {
			if err := t.Items.knowsFields(entry, fmt.Sprintf("%s[%d]", path, i)); err != nil {
				return err
			}
		}
	} else if fields, isMapping := value.(mapping); isMapping && (t.Struct != nil || t.Values != nil) {
		for _, name := range slices.Sorted(maps.Keys(fields)) {
			inner, err := t.Field(name)
			if err != nil {
				return fmt.Errorf("%s %w", path, err)
			} else if err := inner.knowsFields(fields[name], path+"."+name); err != nil {
				return err
			}
		}
	}
	return nil
}
