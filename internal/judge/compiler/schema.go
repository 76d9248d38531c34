package compiler

import (
	"fmt"
	"slices"
	"strings"

	"github.com/google/cel-go/common/operators"

	"github.com/guardbee/guardbee/internal/judge/apischema"
	"github.com/guardbee/guardbee/internal/judge/tree"
)

// An API server compiles a policy with no schema, so a misspelt field or a wrong type makes a rule that never fires.
// What is here holds the places that an expression reads against the schemas of the kinds that it will see.

// FieldUse is one field that an expression reads.
type FieldUse struct {
	Name string
	// Found is true if a schema has the field there.
	Found bool
	// Lacking has the structs that could stand there, if none of them can have the field.
	Lacking []*apischema.Struct
}

// shape is what a place can hold. unknown is true if it can also be something that no schema describes.
type shape struct {
	types   []*apischema.Type
	unknown bool
}

type schemas struct {
	*tree.Flow
	whole  *tree.Node
	shapes map[*tree.Place]shape
	uses   []FieldUse
}

func follow(authored Authored, objects []*apischema.Type) *schemas {
	s := &schemas{whole: withoutName(authored.Tree), shapes: map[*tree.Place]shape{}}
	s.Flow = tree.Follow(s.whole)
	if authored.Gives == Texts {
		s.Use(tree.Of("_0.all(x, x)", s.whole)) // Each entry is read.
	}
	// A variable's uses show in the expressions that use it, which have rules of their own.
	if authored.Gives != Anything {
		s.visit(s.Object, shape{objects, len(objects) == 0})
	}
	return s
}

// FieldUses follows an expression through objects of some types. The uses come in the same order whatever the types.
func (l *Logic) FieldUses(authored Authored, objects ...*apischema.Type) []FieldUse {
	return follow(authored, objects).uses
}

func (s *schemas) visit(at *tree.Place, known shape) {
	s.shapes[at] = known
	for _, child := range at.Children() {
		use, next := FieldUse{Name: child.Step}, shape{unknown: known.unknown}
		for _, t := range known.types {
			switch {
			case t.Items != nil && !child.IsField():
				next.types = append(next.types, t.Items)
			case child.Step == tree.Each && (t.Values != nil || t.Struct != nil):
				next.types = append(next.types, apischema.Named(apischema.Text))
			case t.Values != nil:
				next.types = append(next.types, t.Values)
			case t.Struct == nil || !child.IsField():
				next.unknown = next.unknown || t.Name == apischema.Any || t.Struct != nil
			case t.Struct().Fields[child.Step] != nil:
				next.types, use.Found = append(next.types, t.Struct().Fields[child.Step]), true
			case t.Struct().Open:
				next.unknown = true
			default:
				use.Lacking = append(use.Lacking, t.Struct())
			}
		}
		if next.unknown || len(next.types) > 0 {
			use.Lacking = nil
		}
		if child.IsField() {
			s.uses = append(s.uses, use)
		}
		// What follows a missing field is in a branch for some other kind, or already has its error.
		next.unknown = next.unknown || len(next.types) == 0
		s.visit(child, next)
	}
}

// TypeMistake is a value that is used as what it is not.
type TypeMistake struct{ Field, Detail string }

// TypeMistakes finds the comparisons that cannot mean what they say, and offenders that are no text.
func (l *Logic) TypeMistakes(authored Authored, objects ...*apischema.Type) (mistakes []TypeMistake) {
	s := follow(authored, objects)
	s.whole.Find(func(n *tree.Node) bool {
		if n.Form == tree.OperatorForm && len(n.Args) == 2 {
			left, right := s.Values[n.Args[0]], s.Values[n.Args[1]]
			if n.Text == operators.In && right.Built != nil {
				right = right.Entry()
			} else if n.Text == operators.In {
				return false
			}
			mistakes = slices.Concat(mistakes, s.compared(n.Text, left, right), s.compared(n.Text, right, left))
		}
		return false
	})
	if entry := s.Values[s.whole].Entry(); authored.Gives == Texts {
		if field, kinds := s.kindsOf(entry); len(kinds) > 0 && !slices.ContainsFunc(kinds, func(kind string) bool { return kind != "a mapping" && kind != "a list" }) {
			mistakes = append(mistakes, TypeMistake{field, "each of its entries is " + kinds[0] + ", but this must be a list of text; end it with a map, such as .map(x, x.name)."})
		}
	}
	return mistakes
}

func (s *schemas) compared(operator string, value, other tree.Value) []TypeMistake {
	field, kinds := s.kindsOf(value)
	switch {
	case len(kinds) == 0 || kinds[0] == "a mapping" || kinds[0] == "a list": // Public policies test those against '' in passing.
	case slices.Contains([]string{operators.Less, operators.LessEquals, operators.Greater, operators.GreaterEquals}, operator) && s.areAll(value, apischema.Quantity):
		return []TypeMistake{{field, "is an amount that is held as text, so '4Gi' counts as less than '512Mi'; write quantity(A).compareTo(quantity(B)), or isGreaterThan or isLessThan."}}
	case operators.Precedence(operator) != operators.Precedence(operators.Equals) || len(other.Places) > 0 || other.Computed || len(other.Constants) == 0:
	case !slices.ContainsFunc(other.Constants, func(n *tree.Node) bool {
		// Comparing with the default is a way to ask whether the field is absent.
		isDefault := slices.ContainsFunc(value.Constants, func(d *tree.Node) bool { return d.ID() == n.ID() })
		return isDefault || kindOfConstant(n) == "" || slices.Contains(kinds, kindOfConstant(n))
	}):
		wrong := other.Constants[0]
		fix := map[string]string{"text": "put that in quotes"}[kinds[0]]
		if fix == "" {
			fix = "compare it with " + kinds[0] + ", without quotes"
		}
		return []TypeMistake{{field, fmt.Sprintf("is %s, so it can never be compared with %s, which is %s; %s.", kinds[0], wrong, kindOfConstant(wrong), fix)}}
	}
	return nil
}

func (s *schemas) areAll(value tree.Value, typeName string) bool {
	return !slices.ContainsFunc(value.Places, func(p *tree.Place) bool {
		return slices.ContainsFunc(s.shapes[p].types, func(t *apischema.Type) bool { return t.Name != typeName })
	})
}

// kindsOf names the field that a value comes from, and what the value can be. That is empty unless it is all known.
func (s *schemas) kindsOf(value tree.Value) (field string, kinds []string) {
	for _, p := range value.Places {
		known, found := s.shapes[p]
		if !found || known.unknown {
			return "", nil
		}
		for _, t := range known.types {
			kinds = append(kinds, t.Kind())
		}
		for !p.IsField() && p.Parent != nil {
			p = p.Parent
		}
		field = p.Step
	}
	if value.Computed || value.Built != nil || len(value.Places) == 0 || slices.Contains(kinds, "anything") {
		return "", nil
	}
	return field, kinds
}

// kindOfConstant is empty for null and bytes.
func kindOfConstant(n *tree.Node) string {
	switch _, isText := n.AsText(); {
	case isText:
		return "text"
	case n.Form == tree.MapForm:
	case n.Text == "true" || n.Text == "false":
		return "true or false"
	case strings.ContainsAny(n.Text[:1], "-0123456789"):
		return "a number"
	}
	return ""
}
