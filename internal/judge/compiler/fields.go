package compiler

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/google/cel-go/common/operators"

	"github.com/guardbee/guardbee/internal/judge/apischema"
)

// FieldUse is one place where an expression names a field.
type FieldUse struct {
	Name string
	// Found is true if a schema has the field there.
	Found bool
	// Lacking has the structs that could stand there, if none of them can have the field.
	Lacking []*apischema.Struct
}

// FieldUses follows an expression through objects of some types. The uses come in the same order whatever the
// types. A variable has none of its own: they show in the expressions that use it.
func (l *Logic) FieldUses(authored Authored, objects ...*apischema.Type) []FieldUse {
	var uses fieldUses
	if authored.Gives != Anything {
		object := shape{types: objects}
		uses.follow(l.parsed[authored.Written], map[string]shape{"object": object, "oldObject": object})
	}
	return uses
}

// shape is what a value can be.
type shape struct {
	types []*apischema.Type
	// entries is set for a list that the expression builds.
	entries *shape
	// unknown is true if it can also be something that no schema describes.
	unknown bool
}

func (s shape) or(other shape) shape {
	s.types, s.unknown = slices.Clip(s.types), s.unknown || other.unknown
	for _, t := range other.types {
		if !slices.Contains(s.types, t) {
			s.types = append(s.types, t)
		}
	}
	if s.entries != nil && other.entries != nil {
		s.entries = new(s.entries.or(*other.entries))
	} else if other.entries != nil {
		s.entries = other.entries
	}
	return s
}

// entry is what a list holds. With orValue it is also what a map holds.
func (s shape) entry(orValue bool) shape {
	entry := shape{unknown: s.unknown}
	for _, t := range s.types {
		switch {
		case t.Items != nil:
			entry = entry.or(shape{types: []*apischema.Type{t.Items}})
		case t.Values != nil && orValue:
			entry = entry.or(shape{types: []*apischema.Type{t.Values}})
		default:
			entry.unknown = true
		}
	}
	if s.entries != nil {
		return entry.or(*s.entries)
	}
	return entry
}

type fieldUses []FieldUse

func (u *fieldUses) field(of shape, name string) shape {
	use, result := FieldUse{Name: name}, shape{unknown: of.unknown}
	for _, t := range of.types {
		switch {
		case t.Values != nil:
			result = result.or(shape{types: []*apischema.Type{t.Values}})
		case t.Struct == nil:
			result.unknown = result.unknown || t.Name == apischema.Any
		case t.Struct().Fields[name] != nil:
			result, use.Found = result.or(shape{types: []*apischema.Type{t.Struct().Fields[name]}}), true
		case t.Struct().Open:
			result.unknown = true
		default:
			use.Lacking = append(use.Lacking, t.Struct())
		}
	}
	if result.unknown || len(result.types) > 0 {
		use.Lacking = nil
	}
	// What follows a missing field is in a branch for some other kind, or already has its error.
	result.unknown = result.unknown || len(result.types) == 0
	*u = append(*u, use)
	return result
}

func (u *fieldUses) follow(n *node, names map[string]shape) shape {
	if n.form == nameForm {
		known, bound := names[n.text]
		known.unknown = known.unknown || !bound
		return known
	}
	args := make([]shape, len(n.args))
	for i, arg := range n.args {
		if i == 1 && len(n.locals) > 0 {
			names = bind(names, n, args[0])
		}
		args[i] = u.follow(arg, names)
	}
	union := func(shapes []shape) (all shape) {
		for _, s := range shapes {
			all = all.or(s)
		}
		return all
	}
	switch {
	case n.form == fieldForm:
		return u.field(args[0], strings.TrimPrefix(n.text, "?"))
	case stepOf(n) != "":
		if key, err := strconv.Unquote(`"` + n.args[1].text[1:len(n.args[1].text)-1] + `"`); err == nil {
			return u.field(args[0], key)
		}
	case n.is(operatorForm, operators.Index, operators.OptIndex):
		return args[0].entry(true)
	case n.is(operatorForm, operators.Conditional):
		return union(args[1:])
	case n.is(methodForm, "of") && n.args[0].is(nameForm, "optional"):
		return union(args[1:])
	case n.is(methodForm, "orValue", "or", "value"), n.is(functionForm, "dyn"), n.is(operatorForm, operators.Add), n.form == optionalForm:
		return union(args)
	case n.isLoop("filter", "sortBy"):
		return args[0]
	case n.isLoop("optMap", "optFlatMap"):
		return args[len(args)-1]
	case n.isLoop("map"):
		return shape{entries: &args[len(args)-1]}
	case n.form == listForm:
		return shape{entries: new(union(args))}
	case n.form == mapForm && len(args) == 0, n.is(constantForm, "null"):
		return shape{}
	}
	return shape{unknown: true}
}

// bind gives the names inside a loop.
func bind(names map[string]shape, loop *node, subject shape) map[string]shape {
	names = maps.Clone(names)
	names[loop.locals[0]] = shape{unknown: true}
	if !loop.isLoop("optMap", "optFlatMap") {
		subject = subject.entry(len(loop.locals) == 2)
	}
	names[loop.locals[len(loop.locals)-1]] = subject
	return names
}
