package apischema

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/runtime"
)

// Complete changes a manifest into the object that an API server gives to validating admission. The error
// names a value that the API server could not decode. Such a value is left as it is, and the rest is completed.
func (k *Kind) Complete(object map[string]any) error {
	if _, wrong := k.complete(object, k.Type); wrong != nil {
		return fmt.Errorf("%s %s", strings.TrimPrefix(wrong.path, "."), wrong.cause)
	}
	return nil
}

type mismatch struct{ path, cause string }

// or keeps whichever comes first by its path, so that the error does not depend on the order of a map.
func (m *mismatch) or(step string, other *mismatch) *mismatch {
	if other.path = step + other.path; m == nil || other.path < m.path {
		return other
	}
	return m
}

func (k *Kind) complete(value any, t *Type) (_ any, first *mismatch) {
	if value == nil {
		if value = t.zero(); k.Custom || value == nil {
			return nil, nil
		}
	}
	switch {
	case t.Items != nil:
		items, isList := value.([]any)
		if !isList {
			return value, &mismatch{cause: "must be a list"}
		}
		for i, item := range items {
			var wrong *mismatch
			if items[i], wrong = k.complete(item, t.Items); wrong != nil {
				first = first.or(fmt.Sprintf("[%d]", i), wrong)
			}
		}
		return value, first
	case t.Values == nil && t.Struct == nil:
		return scalar(value, t.Name)
	}
	fields, isMapping := value.(map[string]any)
	if !isMapping {
		return value, &mismatch{cause: "must be a mapping"}
	}
	var s *Struct
	if t.Struct != nil {
		s = t.Struct()
		k.fill(fields, s)
	}
	for key, field := range fields {
		fieldType := t.Values
		if s != nil {
			fieldType = s.Fields[key]
		}
		switch {
		case fieldType == nil || field == nil && (s != nil || fieldType.Name == Any):
		case field == nil && k.Custom:
			delete(fields, key)
		default:
			completed, wrong := k.complete(field, fieldType)
			if wrong != nil {
				first = first.or("."+key, wrong)
			} else if field == nil || fieldType.Name == Quantity {
				fields[key] = completed // The rest change in place.
			}
		}
	}
	if compute := computed[t.Name]; compute != nil && first == nil {
		compute(fields)
	}
	return value, first
}

// fill drops what an API server drops from one mapping, and adds its defaults.
func (k *Kind) fill(fields map[string]any, s *Struct) {
	for key, field := range fields {
		switch known := s.Fields[key] != nil; {
		case !known && s.Open:
		case !known && k.supplied, field == nil && !slices.Contains(s.Nullable, key):
			delete(fields, key)
		case isEmpty(field) && slices.Contains(s.Plain, key):
			delete(fields, key)
		}
	}
	// Each default depends on what was written, and not on another default.
	values := make([]any, 0, 16)
	for _, d := range s.Defaults {
		values = append(values, d.valueFor(fields, k.Kind))
	}
	for i, value := range values {
		if value != nil {
			fields[s.Defaults[i].Field] = runtime.DeepCopyJSONValue(value)
		}
	}
	for key, zero := range s.Zero {
		if _, present := fields[key]; !present {
			fields[key] = runtime.DeepCopyJSONValue(zero)
		}
	}
}

func (d Default) valueFor(fields map[string]any, kind string) any {
	if _, present := fields[d.Field]; present || d.Kinds != nil && !slices.Contains(d.Kinds, kind) {
		return nil
	}
	switch {
	case d.Copy != "":
		return fields[d.Copy]
	case d.By == "" || fields[d.By] == nil:
		return d.Values[""]
	}
	return d.Values[fmt.Sprint(fields[d.By])]
}

func isEmpty(value any) bool {
	switch value := value.(type) {
	case []any:
		return len(value) == 0
	case map[string]any:
		return len(value) == 0
	}
	return value == "" || value == false || value == int64(0)
}

// zero is what a null becomes in a list or a map of one of the API server's own kinds.
func (t *Type) zero() any {
	switch {
	case t.Struct != nil:
		return map[string]any{}
	case t.Name == Text:
		return ""
	case t.Name == Integer || t.Name == Quantity:
		return int64(0)
	}
	return nil
}

func scalar(value any, name string) (any, *mismatch) {
	_, isText := value.(string)
	_, isInteger := value.(int64)
	_, isBoolean := value.(bool)
	fraction, isFraction := value.(float64)
	switch {
	case name == Text && !isText:
		return value, &mismatch{cause: "must be text; put it in quotes"}
	case name == Boolean && !isBoolean:
		return value, &mismatch{cause: "must be true or false"}
	case name == Number && !isInteger && !isFraction:
		return value, &mismatch{cause: "must be a number"}
	case name == Integer && !isInteger && (!isFraction || fraction != math.Trunc(fraction)):
		return value, &mismatch{cause: "must be an integer"}
	case name == Quantity:
		return quantity(value)
	}
	return value, nil
}

// slowQuantity has so many digits, or so large an exponent, that parsing it could take minutes.
var slowQuantity = regexp.MustCompile(`[eE][-+]?\d{4}|.{100}`)

// quantity writes an amount as an API server does: 0.5 as "500m", and "1024Mi" as "1Gi".
func quantity(value any) (any, *mismatch) {
	text := ""
	switch value := value.(type) {
	case string:
		text = strings.TrimSpace(value)
	case int64:
		text = strconv.FormatInt(value, 10)
	case float64:
		text = strconv.FormatFloat(value, 'f', -1, 64)
	}
	if len(text) < 6 || !slowQuantity.MatchString(text) {
		if amount, err := resource.ParseQuantity(text); err == nil {
			amount.RoundUp(resource.Milli)
			return amount.String(), nil
		}
	}
	return value, &mismatch{cause: "must be a quantity, such as 500m or 1Gi"}
}
