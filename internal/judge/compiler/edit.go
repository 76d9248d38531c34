package compiler

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/guardbee/guardbee/internal/judge/apischema"
	"github.com/guardbee/guardbee/internal/judge/tree"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// Edit is a mutation at one of its places, with one of its values.
type Edit struct {
	guardrail.Mutation
	// Changes gives a list of mappings with the fields of guardrail.Change: op, path, value and missing.
	// One that adds a computed mapping also has the list that it goes in.
	Changes *tree.Node
	// Type is that of the value, or for add of an entry. It is nil unless a schema that every server has says.
	Type *apischema.Type

	index int
	steps []string
	// when and value are the author's CEL, or nil.
	when, value *tree.Node
	// omitsZero is true if an API server leaves the field out when it is false, zero or empty.
	omitsZero bool
	// onlyNew passes over the entries of the first list that the stored object has.
	onlyNew bool
}

// Unsettled is in the error of a set that would change its own result again.
const Unsettled = "running it again would change its own result; narrow its when"

var item = tree.Name("item")

// Place is where the edit works, with allContainers spelled out.
func (e *Edit) Place() string { return placeOf(e.steps) }

func placeOf(steps []string) string { return strings.ReplaceAll(strings.Join(steps, "."), ".[", "[") }

// segments are the fields before each [*], and after the last.
func (e *Edit) segments() (segments [][]string) {
	rest := e.steps
	for i := slices.Index(rest, guardrail.EachEntry); i >= 0; i = slices.Index(rest, guardrail.EachEntry) {
		segments, rest = append(segments, rest[:i]), rest[i+1:]
	}
	return append(segments, rest)
}

// from is what a segment is read from. Every loop names its entry item, since the author sees only the last.
func from(segment int) *tree.Node {
	if segment == 0 {
		return asSent.object
	}
	return item
}

// last is the fields after the last [*], and what they are read from.
func (e *Edit) last() (*tree.Node, []string) {
	segments := e.segments()
	return from(len(segments) - 1), segments[len(segments)-1]
}

func (e *Edit) at() *tree.Node {
	base, fields := e.last()
	return tree.Field(base, fields...)
}

func orEmpty(from *tree.Node, fields []string) *tree.Node {
	return tree.Of("_0 ? _1 : dyn([])", tree.Holds(from, fields...), tree.Field(from, fields...))
}

// alone is an author's expression with current and item bound, for checking it.
func (e *Edit) alone(expression, current *tree.Node) *tree.Node {
	segments := e.segments()
	expression = tree.Let("current", current, expression)
	for i := len(segments) - 2; i >= 0; i-- {
		expression = tree.Of("_0[0]", tree.Loop(tree.Field(from(i), segments[i]...), "map", item.Text, expression))
	}
	return expression
}

// forEachValue has an edit for each entry, where add is given a list.
func (e Edit) forEachValue() (edits []*Edit) {
	if e.Add == "" || e.Value == nil {
		return []*Edit{&e}
	}
	for _, entry := range addedEntries(e.Mutation) {
		one := e
		one.Value, edits = &guardrail.Param{Value: entry}, append(edits, &one)
	}
	return edits
}

func addedEntries(m guardrail.Mutation) []any {
	if list, isList := m.Value.Value.([]any); isList {
		return list
	}
	return []any{m.Value.Value}
}

func (e *Edit) readsCurrent() bool {
	return cmp.Or(e.when, null).Mentions("current") || cmp.Or(e.value, null).Mentions("current")
}

// current is what the author's CEL gets under that name.
func (e *Edit) current() *tree.Node {
	switch {
	case e.Default != "":
		return null
	case e.Add != "":
		return orEmpty(e.last())
	}
	return e.at()
}

// wanted is the value as an API server would keep it, so that it can be compared with what is there.
func (e *Edit) wanted() *tree.Node {
	if e.value != nil {
		return dyn(tree.Let("current", e.current(), e.value))
	}
	return dyn(constant(e.kept()))
}

// needs are the tests, on one entry of each list, that must all be true for anything to change.
func (e *Edit) needs() []*tree.Node {
	base, fields := e.last()
	present, when := tree.Holds(base, fields...), tree.LetTest("current", e.current(), cmp.Or(e.when, tree.True))
	switch {
	case e.Remove != "":
		return []*tree.Node{present, when}
	case e.Default != "" && e.value == nil:
		return []*tree.Node{tree.Not(present), when}
	case e.Default != "":
		return []*tree.Node{tree.Not(present), when, tree.Of("_0 != null", e.wanted())}
	case e.Add != "" && e.value == nil:
		return []*tree.Node{when, tree.Not(e.listHas(e.wanted()))}
	case e.Add != "":
		return []*tree.Node{when, hasEntries(e.newEntries())}
	}
	required, absent := tree.True, tree.Not(present)
	if e.readsCurrent() || e.omitsZero && e.Value != nil && isZero(e.kept()) {
		required, absent = present, tree.False
	}
	differs := tree.Or(absent, tree.Of("_0 != _1", e.at(), e.wanted()))
	if e.value != nil {
		differs = tree.LetTest("wanted", e.wanted(), tree.And(tree.Of("wanted != null"), tree.Or(absent, tree.Of("_0 != wanted", e.at()))))
	}
	return []*tree.Node{required, when, differs}
}

func (e *Edit) listHas(entry *tree.Node) *tree.Node {
	if e.By == "" {
		return tree.Of("_0 in _1", entry, e.current())
	}
	key := tree.Field(entry, e.By)
	if e.Value != nil {
		fields, _ := e.kept().(map[string]any)
		key = dyn(constant(fields[e.By]))
	}
	known := tree.Name("known")
	return tree.Loop(e.current(), "exists", known.Text, tree.And(tree.Holds(known, e.By), tree.Of("_0 == _1", tree.Field(known, e.By), key)))
}

// newEntries are those that add's CEL gives and the list lacks.
func (e *Edit) newEntries() *tree.Node {
	given := tree.Let("given", e.wanted(), tree.Of("type(given) == list ? given : dyn([given])"))
	return tree.Loop(given, "filter", "entry", tree.And(tree.Of("entry != null"), tree.Not(e.listHas(tree.Name("entry")))))
}

// test is true if anything needs changing. With some of the tests left out, it is true more often.
func (e *Edit) test(keep func(*tree.Node) bool) *tree.Node {
	test := tree.And(slices.DeleteFunc(e.needs(), func(need *tree.Node) bool { return !keep(need) })...)
	segments := e.segments()
	for i := len(segments) - 2; i >= 0; i-- {
		test = tree.Loop(orEmpty(from(i), segments[i]), "exists", item.Text, tree.And(e.takesEntry(i), test))
	}
	return test
}

func (e *Edit) takesEntry(segment int) *tree.Node {
	if !e.onlyNew || segment > 0 {
		return tree.True
	}
	return tree.Of("!_0.exists(stored, stored.name == item.name)", orEmpty(asSent.old, e.segments()[0]))
}

func indexName(segment int) string { return fmt.Sprint("index", segment) }

// changes walks the lists as test does, with each entry's index.
func (e *Edit) changes() *tree.Node {
	segments := e.segments()
	needed, level := tree.And(e.needs()...), len(segments)-2
	each := func(i int, test, value *tree.Node) *tree.Node {
		return tree.IndexedLoop(orEmpty(from(i), segments[i]), "transformList", indexName(i), item.Text, tree.And(e.takesEntry(i), test), value)
	}
	var changes *tree.Node
	switch {
	case e.Add != "" && e.value != nil:
		changes = tree.Of("_0 ? _1 : []", needed, tree.Loop(e.newEntries(), "map", "entry", e.change(e.typed(tree.Name("entry")))))
	case level < 0:
		changes = tree.Of("_0 ? [_1] : []", needed, e.change(e.written()))
	case e.Remove != "" && len(segments[level+1]) == 0:
		// Each removal moves the later entries up by one.
		index := tree.Name(indexName(level))
		changes = tree.IndexedLoop(each(level, needed, index), "transformList", "removed", "found", tree.Let(index.Text, tree.Of("found - removed"), e.change(nil)))
		level--
	default:
		changes = each(level, needed, e.change(e.written()))
		level--
	}
	for ; level >= 0; level-- {
		changes = tree.Of("_0.flatten()", each(level, tree.True, changes))
	}
	return changes
}

// written is the value that goes in the patch, or nil.
func (e *Edit) written() *tree.Node {
	switch {
	case e.Value != nil:
		return constant(e.Value.Value)
	case e.value == nil:
		return nil
	case e.Set == "" || !e.value.Mentions("current"):
		return e.typed(e.wanted())
	}
	// Applied twice, a prefix would be doubled. CEL has no way to fail but to look for a missing key.
	settles := tree.Or(tree.Not(cmp.Or(e.when, tree.True)), tree.Of("_0 in [current, dyn(null)]", dyn(e.value)))
	return e.typed(tree.Let("current", e.wanted(), tree.Of("_0 ? current : {}[_1]", settles, tree.Text(Unsettled))))
}

// scalarTests are true of a value of the type. A policy that wrote any other would fail the request, whatever its failurePolicy.
var scalarTests = map[string]string{apischema.Text: "type(value) == string", apischema.Boolean: "type(value) == bool",
	apischema.Integer: "type(value) == int", apischema.Quantity: "isQuantity(string(value))"}

func (e *Edit) typed(value *tree.Node) *tree.Node {
	if e.Type == nil || scalarTests[e.Type.Name] == "" {
		return value
	}
	test, name := tree.Of(scalarTests[e.Type.Name]), e.Type.Name
	if name == apischema.Text && guardrail.IsLabel(e.steps) {
		test, name = tree.And(test, tree.Of("value.matches(_0)", tree.Text(labelValue))), "label: up to 63 letters and digits, with - _ or . between them"
	}
	return tree.Let("value", value, tree.Of("_0 ? value : {}[_1]", test, tree.Text(WrongType+name)))
}

// labelValue is what a label can hold. An API server would refuse the object for anything else, such as a user's name.
const labelValue = `^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$`

// WrongType begins the error of a mutation whose CEL gives a value that the field cannot hold.
const WrongType = "the value must be of the type "

var escaper = strings.NewReplacer("~", "~0", "/", "~1")

// change is one entry of Changes.
func (e *Edit) change(value *tree.Node) *tree.Node {
	base, fields := e.last()
	op, parents, end := "add", fields[:max(len(fields)-1, 0)], ""
	switch {
	case e.Remove != "":
		op, parents = "remove", nil
	case e.Add != "":
		parents, end = fields, "/-"
	case len(fields) == 0:
		op = "replace"
	}
	var path *tree.Node
	segments := e.segments()
	for i, segment := range segments {
		var text string
		for _, step := range segment {
			text += "/" + escaper.Replace(step)
		}
		part := tree.Text(text + end)
		if i < len(segments)-1 {
			part = tree.Of("_0 + string(_1)", tree.Text(text+"/"), tree.Name(indexName(i)))
		}
		if path != nil {
			part = tree.Of("_0 + _1", path, part)
		}
		path = part
	}
	missing := tree.Int(0)
	for i := len(parents) - 1; i >= 0; i-- {
		missing = tree.Of("_0 ? _1 : _2", tree.Holds(tree.Field(base, parents[:i]...), parents[i]), missing, tree.Int(len(parents)-i))
	}
	pairs := []*tree.Node{tree.Text("op"), dyn(tree.Text(op)), tree.Text("path"), dyn(path), tree.Text("missing"), dyn(missing)}
	if value != nil {
		pairs = append(pairs, tree.Text("value"), dyn(value))
	}
	if e.Add != "" && e.value != nil && e.Type != nil && e.Type.Struct != nil {
		// An API server rewrites such an entry, so only the engine can tell whether the list has it. No policy runs these.
		pairs = append(pairs, tree.Text("list"), dyn(e.current()))
	}
	return tree.New(tree.MapForm, "", pairs...)
}
