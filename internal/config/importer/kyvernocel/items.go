package kyvernocel

import (
	"slices"

	"github.com/guardbee/guardbee/internal/judge/apischema"
	"github.com/guardbee/guardbee/internal/judge/tree"
)

// items is a list as loops inside each other, since the CEL of older clusters cannot flatten one. Where the list is null, it is empty.
type items struct {
	loops []loop
	item  value
}

type loop struct {
	over, where *tree.Node
	name        string
}

func (t *translator) itemsOf(v value) items {
	switch {
	case v.items != nil:
		return *v.items
	case v.isNull() || v.kind() != list && v.kind() != unknown:
		v = constant([]any{})
	case v.node == nil:
		v.node = t.nodeOf(v.sure())
	}
	name := t.loopName(v.name)
	item := computed(tree.Name(name), nil)
	if item.name = v.name; v.typ != nil {
		item.typ = v.typ.Items
	}
	if slices.ContainsFunc(v.entries, func(entry value) bool { return !same(entry.present, tree.True) }) {
		item.present = tree.Of("dyn(_0) != null", item.node)
	}
	if item.kind() == text {
		t.labels[name] = item.node
	} else if alwaysHas(item, "name") {
		t.labels[name] = item.field("name").node
	}
	return items{[]loop{{v.orValue(tree.List()), tree.True, name}}, item}
}

// listValue is a list that is null where another value is.
func listValue(of items, nullWith value) value {
	v := computed(nil, &apischema.Type{Items: orAny(of.item.typ)})
	v.items, v.present, v.fails = &of, nullWith.present, nullWith.fails
	return v
}

func (s items) where(test *tree.Node) items {
	s.loops = slices.Clone(s.loops)
	last := &s.loops[len(s.loops)-1]
	last.where = and(last.where, test)
	return s
}

// emptyUnless keeps the loops from reading a value where that is null.
func (s items) emptyUnless(v value) *items {
	s.loops = slices.Clone(s.loops)
	if over := &s.loops[0].over; v.optional != nil && same(*over, v.node) {
		*over = v.orValue(tree.New(tree.MapForm, ""))
	} else {
		*over = tree.Of("_0 ? dyn(_1) : []", v.present, *over)
	}
	return &s
}

func (s items) exists(test func(item value) *tree.Node) *tree.Node {
	body := test(s.item)
	for _, l := range slices.Backward(s.loops) {
		switch body = and(l.where, body); {
		case same(body, tree.False) || same(l.over, tree.List()):
			return tree.False
		case same(body, tree.True):
			body = tree.Of("size(_0) > 0", l.over)
		default:
			body = tree.Loop(l.over, "exists", l.name, body)
		}
	}
	return body
}

func (s items) all(test func(item value) *tree.Node) *tree.Node {
	return not(s.exists(func(item value) *tree.Node { return not(test(item)) }))
}

func (l loop) kept() *tree.Node {
	if same(l.where, tree.True) {
		return l.over
	}
	return tree.Loop(l.over, "filter", l.name, l.where)
}

func (s items) size() *tree.Node {
	size := tree.Of("size(_0)", s.loops[len(s.loops)-1].kept())
	for _, l := range slices.Backward(s.loops[:len(s.loops)-1]) {
		size = tree.Of("_0.sum()", tree.Loop(l.kept(), "map", l.name, size))
	}
	return size
}

// anyEntry tests a list, however it is given.
func (t *translator) anyEntry(of value, test func(entry value) *tree.Node) *tree.Node {
	if of.known || of.entries != nil {
		return or(each(of.entries, test)...)
	}
	return t.itemsOf(of).exists(test)
}

// nodeOf gives a value as one piece of CEL, which is null where the value is.
func (t *translator) nodeOf(v value) *tree.Node {
	switch {
	case v.choice != nil && v.choice.yes.kind() == v.choice.no.kind() && v.choice.yes.kind() < list:
		return tree.Of("_0 ? _1 : _2", v.choice.test, t.nodeOf(v.choice.yes), t.nodeOf(v.choice.no))
	case v.choice != nil:
		return tree.Of("_0 ? dyn(_1) : dyn(_2)", v.choice.test, t.nodeOf(v.choice.yes), t.nodeOf(v.choice.no))
	case v.isNull():
		return literal(nil)
	case !same(v.present, tree.True) && v.optional != nil:
		return v.orValue(literal(nil))
	case !same(v.present, tree.True):
		return tree.Of("_0 ? dyn(_1) : null", v.present, t.nodeOf(v.sure()))
	case v.name == unordered:
		return t.refuse("its JMESPath sorts a list, which the CEL of older clusters cannot do").node
	case v.node != nil:
		return v.node
	case v.items == nil:
		return listOf(v.entries, t.nodeOf)
	case len(v.items.loops) > 1:
		return t.refuse("it needs a list of lists as one list, which the CEL of older clusters cannot make").node
	}
	only, item := v.items.loops[0], t.nodeOf(v.items.item)
	if item.Is(tree.NameForm, only.name) {
		return only.kept()
	}
	return tree.Loop(only.kept(), "map", only.name, item)
}

// flattened is JMESPath's [].
func (t *translator) flattened(v value) value {
	if v.kind() != list && v.kind() != unknown {
		return constant(nil)
	} else if v.entries != nil && !v.known {
		return t.joined(v)
	}
	outer := t.itemsOf(v)
	inner := outer.item
	if inner.kind() == unknown && inner.choice == nil && inner.node.Form != tree.NameForm {
		inner = computed(tree.Of("type(_0) == list ? _0 : [_0]", inner.node), listType)
	}
	if inner.choice != nil {
		return t.refuse("it flattens a list whose entries have different types")
	} else if inner.kind() == list {
		nested := t.itemsOf(inner)
		outer = items{slices.Concat(outer.loops, nested.loops), nested.item}
	}
	return listValue(outer, v)
}

var allContainers = tree.Of("variables.allContainers")

// joined flattens lists that are written side by side, as in spec.[containers, initContainers][].
func (t *translator) joined(v value) value {
	var lists []*tree.Node
	var types []*apischema.Type
	for _, entry := range v.entries {
		if entry.choice != nil || entry.kind() != list && entry.kind() != unknown {
			return t.refuse("it flattens a list whose entries have different types")
		} else if entry.node == nil {
			entry.node = t.nodeOf(entry.sure())
		}
		lists, types = append(lists, entry.orValue(tree.List())), append(types, entry.typ)
	}
	whole := computed(concatenated(lists), mergedType(types...))
	if whole.name = v.entries[0].name; isContainers(whole.name) && whole.typ != nil {
		whole.typ = v.entries[0].typ // An ephemeral container has the same fields.
	}
	whole.present = v.present
	return listValue(t.itemsOf(whole), v)
}

var podsLists = []*tree.Node{tree.Of("object.spec.containers"), tree.Of("object.spec.?initContainers.orValue([])"), tree.Of("object.spec.?ephemeralContainers.orValue([])")}

func concatenated(lists []*tree.Node) *tree.Node {
	if len(lists) == len(podsLists) && !slices.ContainsFunc(podsLists, func(own *tree.Node) bool {
		return !slices.ContainsFunc(lists, func(l *tree.Node) bool { return same(l, own) })
	}) {
		return allContainers
	}
	sum := lists[0]
	for _, next := range lists[1:] {
		sum = tree.Of("_0 + _1", sum, next)
	}
	return sum
}
