package kyvernocel

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/google/cel-go/common/operators"

	"github.com/guardbee/guardbee/internal/judge/apischema"
	"github.com/guardbee/guardbee/internal/judge/tree"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// value is what some JMESPath gives, as CEL.
type value struct {
	// node may be read only where present is true. It is nil for a choice, and for a list that has items.
	node *tree.Node
	// optional reads a path that may be absent.
	optional *tree.Node
	// present is false where the value is null. missing is true where that is for an unknown key, which is an
	// error unless some JMESPath around it forgives that. fails is true where there is any other error.
	present, missing, fails *tree.Node
	// typ is nil where no schema gives it.
	typ *apischema.Type
	// name is that of the field that it was read from.
	name string
	// plain text has no wildcard and is no JSON, like a namespace's name.
	plain bool

	known    bool
	constant any
	// A list may be given by its entries or as items. A choice is between values that need not have one type.
	entries []value
	items   *items
	choice  *choice
}

type choice struct {
	test    *tree.Node
	yes, no value
}

type kind int

const (
	unknown kind = iota
	text
	number
	boolean
	list
	mapping
)

var (
	textType    = &apischema.Type{Name: apischema.Text}
	numberType  = &apischema.Type{Name: apischema.Number}
	booleanType = &apischema.Type{Name: apischema.Boolean}
	anyType     = &apischema.Type{Name: apischema.Any}
	listType    = &apischema.Type{Items: anyType}
	mappingType = &apischema.Type{Values: anyType}
)

func (v value) kind() kind {
	switch typ := v.typ; {
	case typ == nil:
		return unknown
	case typ.Items != nil:
		return list
	case typ.Values != nil || typ.Struct != nil:
		return mapping
	}
	return map[string]kind{apischema.Text: text, apischema.Quantity: text, apischema.Integer: number, apischema.Number: number, apischema.Boolean: boolean}[v.typ.Name]
}

func (v value) isQuantity() bool { return v.typ != nil && v.typ.Name == apischema.Quantity }
func (v value) isNull() bool     { return same(v.present, tree.False) }

func computed(node *tree.Node, typ *apischema.Type) value {
	if node != nil && (same(node, tree.True) || same(node, tree.False)) {
		return value{node: node, typ: booleanType, present: tree.True, missing: tree.False, fails: tree.False, known: true, constant: same(node, tree.True)}
	}
	return value{node: node, typ: typ, present: tree.True, missing: tree.False, fails: tree.False}
}

func constant(from any) value {
	if whole, isNumber := from.(float64); isNumber && whole == float64(int64(whole)) {
		from = int64(whole) // JMESPath has no integers.
	}
	v := computed(literal(from), nil)
	v.known, v.constant = true, from
	switch from := from.(type) {
	case nil:
		v.present = tree.False
	case string:
		v.typ, v.plain = textType, !hasWildcard(from)
	case bool:
		v.typ = booleanType
	case []any:
		v.typ, v.entries = listType, each(from, constant)
	case map[string]any:
		v.typ = mappingType
	default:
		v.typ = numberType
	}
	return v
}

// Literal writes a JSON value as CEL.
func Literal(from any) *tree.Node { return literal(from) }

func literal(from any) *tree.Node {
	switch from := from.(type) {
	case string:
		return tree.Text(from)
	case bool:
		return truth(from)
	case int64:
		return tree.Constant(strconv.FormatInt(from, 10))
	case float64:
		if from == float64(int64(from)) {
			return literal(int64(from))
		}
		return tree.Constant(guardrail.FormatFraction(from))
	case []any:
		return listOf(each(from, constant), func(v value) *tree.Node { return v.node })
	case map[string]any:
		keys := slices.Sorted(maps.Keys(from))
		return mapOf(keys, each(keys, func(key string) value { return constant(from[key]) }), func(v value) *tree.Node { return v.node })
	}
	return tree.Constant("null")
}

// ofOneType gives the entries of a literal, which an API server's CEL wants to be alike.
func ofOneType(values []value, node func(value) *tree.Node) []*tree.Node {
	allText := len(values) == 1 && !values[0].isNull() || !slices.ContainsFunc(values, func(v value) bool { return !v.known || v.kind() != text })
	return each(values, func(v value) *tree.Node {
		if allText {
			return node(v)
		}
		return tree.Of("dyn(_0)", node(v))
	})
}

func listOf(values []value, node func(value) *tree.Node) *tree.Node {
	return tree.List(ofOneType(values, node)...)
}

func mapOf(keys []string, values []value, node func(value) *tree.Node) *tree.Node {
	var pairs []*tree.Node
	for i, entry := range ofOneType(values, node) {
		pairs = append(pairs, tree.Text(keys[i]), entry)
	}
	return tree.New(tree.MapForm, "", pairs...)
}

// sure is the value where it is present and gave no error.
func (v value) sure() value {
	if v.choice == nil && !v.isNull() {
		v.present, v.optional = tree.True, nil
	}
	v.missing, v.fails = tree.False, tree.False
	return v
}

// forgiven is the value with null for an unknown key.
func (v value) forgiven() value {
	if v.missing = tree.False; v.choice != nil {
		v.choice = &choice{v.choice.test, v.choice.yes.forgiven(), v.choice.no.forgiven()}
	}
	return v
}

// nullOnError is the value with null for any error.
func (v value) nullOnError() value {
	if c := v.choice; c != nil {
		return either(v.fails, constant(nil), either(c.test, c.yes.nullOnError(), c.no.nullOnError()))
	}
	if v.present = and(not(v.fails), v.present); v.items != nil && !same(v.fails, tree.False) {
		v.items = v.items.emptyUnless(v)
	}
	v.fails = tree.False
	return v
}

// required is the value with an error for an unknown key.
func (v value) required() value {
	fails := or(v.fails, v.missing)
	if same(v.missing, not(v.present)) {
		v = v.sure()
	}
	v = v.forgiven()
	v.fails = fails
	return v
}

func (v value) failing(where ...*tree.Node) value {
	v.fails = or(append(where, v.fails)...)
	return v
}

func either(test *tree.Node, yes, no value) value {
	switch {
	case same(test, tree.True):
		return yes
	case same(test, tree.False):
		return no
	}
	return value{choice: &choice{test, yes, no}, present: choose(test, yes.present, no.present),
		missing: choose(test, yes.missing, no.missing), fails: choose(test, yes.fails, no.fails)}
}

// then applies a step to each side of a choice.
func (v value) then(step func(value) value) value {
	if c := v.choice; c != nil {
		return either(c.test, c.yes.then(step), c.no.then(step)).failing(v.fails)
	}
	return step(v)
}

// test is true where the value is present and passes. Otherwise it is ifNull.
func (v value) test(passes func(value) *tree.Node, ifNull *tree.Node) *tree.Node {
	if c := v.choice; c != nil {
		return choose(c.test, c.yes.test(passes, ifNull), c.no.test(passes, ifNull))
	} else if v.isNull() {
		return ifNull
	}
	passed := passes(v.sure())
	if v.items != nil && !v.present.HasLoop() && len(passed.Args) > 0 && same(passed.Args[0], v.items.loops[0].over) &&
		(passed.IsLoop("exists") && same(ifNull, tree.False) || passed.IsLoop("all") && same(ifNull, tree.True)) {
		return passed // The loop is empty where the list is null.
	}
	return choose(v.present, passed, ifNull)
}

func (v value) orValue(fallback *tree.Node) *tree.Node {
	switch {
	case same(v.present, tree.True):
		return v.node
	case v.optional != nil:
		return tree.Of("_0.orValue(_1)", v.optional, fallback)
	}
	return tree.Of("_0 ? dyn(_1) : _2", v.present, v.node, fallback)
}

// as narrows a value of no known type.
func (v value) as(typ *apischema.Type) value {
	v.typ = typ
	return v
}

// field reads a key of a mapping.
func (v value) field(name string) value {
	if fields, isMapping := v.constant.(map[string]any); isMapping {
		found, has := fields[name]
		result := constant(found)
		result.missing = truth(!has)
		return result
	} else if v.isNull() || v.kind() != mapping && v.kind() != unknown {
		null := constant(nil)
		null.missing, null.fails = v.missing, v.fails
		return null
	}
	step := tree.Maybe(v.node, name)
	result := v
	result.typ, result.name, result.node = fieldType(v.typ, name), name, tree.New(tree.OperatorForm, operators.Index, v.node, tree.Text(name))
	result.plain = slices.Contains([]string{"namespace", "kind", "apiVersion"}, name) && result.kind() == text
	has := tree.Of("_0.hasValue()", step)
	if step.Form == tree.FieldForm {
		result.node = tree.New(tree.FieldForm, name, v.node)
		has = tree.New(tree.FunctionForm, "has", result.node)
	}
	switch {
	case mayBeNull(v.typ, name):
		result.optional, result.present = nil, and(v.present, has, tree.Of("_0 != null", result.node))
		result.missing = or(v.missing, and(v.present, not(has)))
		return result
	case v.optional != nil:
		result.optional = tree.Maybe(v.optional, name)
		result.present = tree.Of("_0.hasValue()", result.optional)
	case alwaysHas(v, name):
		return result
	case same(v.present, tree.True):
		result.optional, result.present = step, has
	default:
		result.present = and(v.present, has)
	}
	if result.missing = not(result.present); !same(v.missing, not(v.present)) {
		result.missing = or(v.missing, and(v.present, not(has)))
	}
	return result
}

func fieldType(of *apischema.Type, name string) *apischema.Type {
	switch {
	case of == nil:
		return nil
	case of.Struct != nil:
		return of.Struct().Fields[name]
	}
	return of.Values
}

// mayBeNull is true of a field that an API server can send as null, such as the rules of a Role.
func mayBeNull(of *apischema.Type, name string) bool {
	if of == nil || of.Struct == nil || name == "containers" {
		return false
	}
	zero, alwaysSent := of.Struct().Zero[name]
	return alwaysSent && zero == nil || slices.Contains(of.Struct().Nullable, name)
}

// alwaysHas is true of the fields without which an API server lets no object reach admission.
func alwaysHas(v value, name string) bool {
	switch {
	case v.node.Is(tree.NameForm, "object", "oldObject", "namespaceObject") && fieldType(v.typ, "metadata") != nil && slices.Contains([]string{"metadata", "kind", "apiVersion"}, name):
		return true
	case v.typ == nil || v.typ.Name == severalKinds:
		return false
	case name == "name":
		return fieldType(v.typ, "volumeMounts") != nil && fieldType(v.typ, "image") != nil || fieldType(v.typ, "downwardAPI") != nil && fieldType(v.typ, "hostPath") != nil
	}
	return leadsToContainers(v.typ, name, 0)
}

func leadsToContainers(from *apischema.Type, name string, depth int) bool {
	way := []string{"spec", "template", "jobTemplate", "containers"}
	if from == nil || from.Struct == nil || !slices.Contains(way, name) || depth > 6 {
		return false
	}
	inner := fieldType(from, name)
	if name == "containers" {
		return inner != nil && fieldType(from, "hostPID") != nil
	}
	return slices.ContainsFunc(way, func(next string) bool { return leadsToContainers(inner, next, depth+1) })
}

const severalKinds = "several kinds"

// mergedType has the fields of all the types, and is nil where they disagree.
func mergedType(types ...*apischema.Type) *apischema.Type {
	all := func(test func(*apischema.Type) bool) bool {
		return !slices.ContainsFunc(types, func(t *apischema.Type) bool { return t == nil || !test(t) })
	}
	switch {
	case len(types) == 0:
		return nil
	case all(func(t *apischema.Type) bool {
		return t == types[0] || t.Name == types[0].Name && t.Items == nil && t.Values == nil && t.Struct == nil
	}):
		return types[0]
	case all(func(t *apischema.Type) bool { return t.Items != nil }):
		return &apischema.Type{Items: orAny(mergedType(each(types, func(t *apischema.Type) *apischema.Type { return t.Items })...))}
	case all(func(t *apischema.Type) bool { return t.Values != nil }):
		return &apischema.Type{Values: orAny(mergedType(each(types, func(t *apischema.Type) *apischema.Type { return t.Values })...))}
	case !all(func(t *apischema.Type) bool { return t.Struct != nil }):
		return nil
	}
	return &apischema.Type{Name: severalKinds, Struct: sync.OnceValue(func() *apischema.Struct {
		byName, merged := map[string][]*apischema.Type{}, &apischema.Struct{Fields: map[string]*apischema.Type{}}
		for _, t := range types {
			for name, field := range t.Struct().Fields {
				if byName[name] = append(byName[name], field); mayBeNull(t, name) {
					merged.Nullable = append(merged.Nullable, name)
				}
			}
		}
		for name, fields := range byName {
			merged.Fields[name] = mergedType(fields...)
		}
		return merged
	})}
}

func orAny(typ *apischema.Type) *apischema.Type {
	if typ == nil {
		return anyType
	}
	return typ
}

func hasWildcard(pattern string) bool { return strings.ContainsAny(pattern, "*?") }
