package kyvernocel

import (
	"regexp"
	"slices"

	"github.com/guardbee/guardbee/internal/judge/apischema"
	"github.com/guardbee/guardbee/internal/judge/tree"
)

// onText are the functions of text that CEL has too.
var onText = map[string]struct {
	arguments int
	cel       string
	gives     *apischema.Type
}{
	"starts_with": {2, "_0.startsWith(_1)", booleanType},
	"ends_with":   {2, "_0.endsWith(_1)", booleanType},
	"to_upper":    {1, "_0.upperAscii()", textType},
	"to_lower":    {1, "_0.lowerAscii()", textType},
	"split":       {2, "_0.split(_1)", &apischema.Type{Items: textType}},
	"replace_all": {3, "_0.replace(_1, _2)", textType},
}

var otherFunctions = map[string]int{"length": 1, "keys": 1, "values": 1, "to_array": 1, "to_string": 1, "sort": 1,
	"contains": 2, "join": 2, "regex_match": 2, "pattern_match": 2}

// call takes its arguments one by one from the waiting to the ready, so that it sees each side of a choice.
func (t *translator) call(name string, waiting, ready []value) value {
	if len(waiting) > 0 {
		return waiting[0].then(func(arg value) value { return t.call(name, waiting[1:], append(slices.Clone(ready), arg)) })
	}
	if wanted := max(onText[name].arguments, otherFunctions[name]); wanted == 0 {
		return t.refuse("its JMESPath calls %s, which has no plain equivalent in CEL", name)
	} else if len(ready) != wanted {
		return t.refuse("its JMESPath calls %s with %d arguments", name, len(ready))
	} else if !t.goesOn() {
		return constant(nil)
	}
	if name == "to_array" || name == "to_string" {
		return t.converted(name, ready[0]).failing(ready[0].fails)
	}
	if wanted := ready[len(ready)-1]; name == "contains" && !same(wanted.present, tree.True) {
		within, hasNull := ready[0], tree.False
		if within.kind() == list {
			hasNull = t.anyEntry(within.sure(), func(entry value) *tree.Node { return not(entry.present) })
		}
		found := wanted.test(func(wanted value) *tree.Node { return t.call(name, nil, []value{within, wanted}).node }, hasNull)
		return computed(found, booleanType).failing(within.fails, not(within.present), wanted.fails)
	}
	var errors []*tree.Node
	for _, arg := range ready {
		errors = append(errors, arg.fails, not(arg.present))
	}
	if same(or(errors...), tree.True) {
		return constant(false).failing(tree.True)
	}
	return t.apply(name, each(ready, value.sure)).failing(errors...)
}

func (t *translator) converted(name string, arg value) value {
	if name == "to_string" {
		return t.asText(arg)
	} else if arg.kind() != list {
		return t.refuse("its JMESPath calls to_array on what may not be a list")
	}
	return either(arg.present, arg.sure(), constant([]any{nil}))
}

func (t *translator) apply(name string, args []value) value {
	first, last := args[0], args[len(args)-1]
	allText := !slices.ContainsFunc(args, func(arg value) bool { return arg.kind() != text && arg.kind() != unknown })
	isMapping := first.kind() == mapping || first.kind() == unknown
	switch function, isOnText := onText[name]; {
	case isOnText && allText:
		return computed(tree.Of(function.cel, each(args, t.nodeOf)...), function.gives)
	case name == "length" && first.items != nil:
		return computed(first.items.size(), numberType)
	case name == "length" && first.known && first.kind() == text:
		return constant(int64(len([]rune(first.constant.(string)))))
	case name == "length" && first.kind() != number && first.kind() != boolean:
		return computed(tree.Of("size(_0)", t.nodeOf(first)), numberType)
	case name == "keys" && isMapping:
		return listValue(t.keysOf(first), first)
	case name == "values" && isMapping:
		return t.valuesOf(first)
	case name == "sort" && first.kind() == list:
		first.name = unordered
		return first
	case name == "contains":
		return computed(t.contains(first, last), booleanType)
	case name == "join" && first.kind() == text && last.kind() == list:
		return computed(tree.Of("_0.join(_1)", t.nodeOf(last), first.node), textType)
	case name == "regex_match" && first.known && first.kind() == text:
		if _, err := regexp.Compile(first.constant.(string)); err != nil {
			return t.refuse("it has a regular expression that is not valid: %w", err)
		}
		return computed(foldedIf(last.known, tree.Of("_0.matches(_1)", t.asText(last).node, first.node)), booleanType)
	case name == "pattern_match" && first.kind() == text:
		return computed(matches(t.asText(last), first), booleanType)
	}
	return t.refuse("its JMESPath calls %s on a type for which that has no plain equivalent in CEL", name)
}

// unordered is the name of a list whose entries are right, but not their order. It can only be searched and counted.
const unordered = "(sorted)"

func foldedIf(constant bool, test *tree.Node) *tree.Node {
	if constant {
		return folded(test)
	}
	return test
}

func (t *translator) keysOf(of value) items {
	name := t.loopName("k")
	key := computed(tree.Name(name), textType)
	key.plain, t.labels[name] = true, key.node
	return items{[]loop{{of.orValue(tree.New(tree.MapForm, "")), tree.True, name}}, key}
}

func (t *translator) valuesOf(of value) value {
	if of.isNull() || of.kind() != mapping && of.kind() != unknown {
		return constant(nil)
	}
	all := t.keysOf(of)
	if all.item = computed(tree.Of("_0[_1]", of.node, all.item.node), nil); of.typ != nil {
		all.item.typ = of.typ.Values
	}
	return listValue(all, of)
}

func (t *translator) contains(within, wanted value) *tree.Node {
	inText := tree.False
	if within.kind() <= text && wanted.kind() <= text {
		inText = tree.Of("_0.contains(_1)", within.node, wanted.node)
	}
	switch within.kind() {
	case text:
		return foldedIf(within.known && wanted.known, inText)
	case list:
		return t.anyEntry(within, func(entry value) *tree.Node {
			return entry.test(func(entry value) *tree.Node { return t.identical(entry, wanted) }, tree.False)
		})
	case unknown:
		return choose(tree.Of("type(_0) == string", within.node), inText, tree.Of("_0 in _1", t.nodeOf(wanted), within.node))
	}
	return t.refuse("its JMESPath calls contains on what is neither text nor a list").present
}

// asText is a value as Kyverno writes it into text.
func (t *translator) asText(v value) value {
	written := v.then(func(v value) value {
		switch kind := v.kind(); {
		case v.isNull():
			return constant("null")
		case !same(v.present, tree.True):
			return either(v.present, t.asText(v.sure()), constant("null"))
		case kind == text:
			return v
		case kind == list || kind == mapping:
			return t.refuse("it writes a list or a mapping into text").as(textType)
		case v.known:
			return constant(v.node.Text)
		}
		converted := computed(tree.Of("string(_0)", v.node), textType)
		converted.plain = v.kind() != unknown
		return converted
	})
	return written.failing(v.fails)
}
