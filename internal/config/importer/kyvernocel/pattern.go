package kyvernocel

import (
	"maps"
	"regexp"
	"slices"

	"github.com/guardbee/guardbee/internal/judge/tree"
)

// verdict is what a pattern makes of a value: it passes, it is skipped because a condition is not met, or neither.
type verdict struct {
	passes, skipped *tree.Node
	// admitted is either of those, said simply.
	admitted *tree.Node
}

func plainly(passes *tree.Node) verdict { return verdict{passes, tree.False, passes} }

func condition(met *tree.Node) verdict { return verdict{met, not(met), tree.True} }

// andThen is the first verdict that is not a pass.
func (a verdict) andThen(b verdict) verdict {
	admitted := or(a.skipped, and(a.passes, b.admitted))
	if same(a.admitted, tree.True) {
		admitted = or(a.skipped, b.admitted)
	} else if same(b.admitted, tree.True) {
		admitted = a.admitted
	}
	return verdict{and(a.passes, b.passes), or(a.skipped, and(a.passes, b.skipped)), admitted}
}

// ifPresent passes an absent value.
func (a verdict) ifPresent(v value) verdict {
	return verdict{or(not(v.present), a.passes), and(v.present, a.skipped), or(not(v.present), a.admitted)}
}

func (a verdict) needing(test *tree.Node) verdict { return plainly(test).andThen(a) }

type anchor struct{ sign, key string }

// The signs of anchors. A key that has none has the empty sign.
const (
	conditional = "("
	global      = "<("
	ifExists    = "=("
	forbidden   = "X("
	atLeastOne  = "^("
	addIfAbsent = "+("
)

var anchorForm = regexp.MustCompile(`^\s*([+<=X^]?\()(.+)\)\s*$`)

func anchorOf(key string) anchor {
	if parts := anchorForm.FindStringSubmatch(key); parts != nil {
		return anchor{parts[1], parts[2]}
	}
	return anchor{"", key}
}

// hasAnchor looks for the signs at any depth.
func hasAnchor(pattern any, signs ...string) bool {
	switch pattern := pattern.(type) {
	case map[string]any:
		for key, inner := range pattern {
			if slices.Contains(signs, anchorOf(key).sign) || hasAnchor(inner, signs...) {
				return true
			}
		}
	case []any:
		return slices.ContainsFunc(pattern, func(inner any) bool { return hasAnchor(inner, signs...) })
	}
	return false
}

func (t *translator) pattern(v value, pattern any, s scope) verdict {
	if s.depth++; s.depth > maxDepth {
		t.refuse("it is nested more than %d levels deep", maxDepth)
	} else if v.choice != nil {
		t.refuse("it applies a pattern to values of different types")
	}
	result := plainly(tree.False)
	if !t.goesOn() {
		return result
	}
	switch pattern := pattern.(type) {
	case map[string]any:
		if !v.isNull() && (v.kind() == mapping || v.kind() == unknown) {
			result = t.mappingPattern(v.sure(), pattern, s).needing(v.present)
		}
	case []any:
		if !v.isNull() && (v.kind() == list || v.kind() == unknown) && len(pattern) > 0 {
			result = t.listPattern(v.sure(), pattern[0], s).needing(v.present)
		}
	default:
		result = plainly(t.matchesScalar(v, pattern, s))
	}
	if !t.goesOn(result.passes, result.skipped, result.admitted) {
		return plainly(tree.False)
	}
	return result
}

// listPattern applies a list's first entry to each of the value's. Kyverno reads no other.
func (t *translator) listPattern(v value, pattern any, s scope) verdict {
	if _, nested := pattern.([]any); nested {
		t.refuse("its pattern has a list of lists")
	}
	entries := t.itemsOf(v)
	one := t.pattern(entries.item, pattern, s)
	admitted := entries.all(func(value) *tree.Node { return one.admitted })
	if same(one.skipped, tree.False) {
		return plainly(admitted)
	}
	skipped := and(entries.exists(func(value) *tree.Node { return tree.True }), entries.all(func(value) *tree.Node { return one.skipped }))
	return verdict{and(admitted, not(skipped)), skipped, admitted}
}

// mappingPattern keeps Kyverno's order: conditions, the other anchors, the keys with anchors below them, and the rest.
func (t *translator) mappingPattern(v value, pattern map[string]any, s scope) verdict {
	met, anchored := tree.True, []verdict{}
	var first, last []verdict
	hasConditions := false
	for _, key := range slices.Sorted(maps.Keys(pattern)) {
		a, inner := anchorOf(t.fixed(key)), pattern[key]
		if _, isText := inner.(string); !isText && isLabels(v) {
			t.refuse("its pattern for the key %s is not text, so Kyverno ignores it or fails; put it in quotes", key)
		}
		switch one := t.keyPattern(v, a, inner, s); {
		case a.sign == conditional:
			met, hasConditions = and(met, one.passes), true
		case a.sign != "" && a.sign != global:
			anchored = append(anchored, one)
		case a.sign == global || hasAnchor(inner, conditional, global, ifExists, forbidden, atLeastOne):
			first = slices.Insert(first, 0, one)
		default:
			last = append(last, one)
		}
	}
	// The mapping is skipped if all of its anchors are.
	admitted := and(each(anchored, func(one verdict) *tree.Node { return one.admitted })...)
	skipped := and(append(each(anchored, func(one verdict) *tree.Node { return one.skipped }), truth(len(anchored) > 0 && !hasConditions))...)
	result := plainly(tree.True)
	for _, one := range slices.Backward(slices.Concat([]verdict{condition(met), {and(admitted, not(skipped)), skipped, admitted}}, first, last)) {
		if result = one.andThen(result); !t.goesOn(result.admitted, result.skipped) {
			break
		}
	}
	return result
}

func isLabels(v value) bool {
	return (v.name == "labels" || v.name == "annotations") && v.node.Form == tree.FieldForm && v.node.Args[0].Is(tree.FieldForm, "metadata")
}

func (t *translator) keyPattern(of value, a anchor, pattern any, s scope) verdict {
	if hasWildcard(a.key) && isLabels(of) {
		return t.wildcardKey(of, a, pattern, s)
	}
	v := of.field(a.key)
	switch a.sign {
	case forbidden:
		return plainly(or(v.missing, truth(v.isNull())))
	case conditional:
		return condition(and(v.present, t.pattern(v.sure(), pattern, s).passes))
	case global:
		return condition(or(not(v.present), t.pattern(v.sure(), pattern, s).passes))
	case atLeastOne:
		return t.existence(v, pattern, s)
	case addIfAbsent:
		t.refuse("its pattern has +(%s), which is for mutations", a.key)
	case ifExists:
		notNull := or(v.missing, v.present, truth(same(v.missing, not(v.present))))
		if hasAnchor(pattern, global) {
			t.refuse("its pattern has a global anchor inside =(%s)", a.key)
		} else if entries, isList := pattern.([]any); isList && len(entries) > 0 && (v.kind() == list || v.kind() == unknown) {
			return t.listPattern(v, entries[0], s).needing(notNull)
		} else if _, isMapping := pattern.(map[string]any); !isMapping {
			notNull = tree.True
		}
		return t.pattern(v.sure(), pattern, s).ifPresent(v).needing(notNull)
	}
	if pattern == "*" {
		return plainly(v.present)
	}
	return t.pattern(v, pattern, s)
}

func (t *translator) existence(v value, pattern any, s scope) verdict {
	wanted, isList := pattern.([]any)
	if !isList || slices.ContainsFunc(wanted, func(entry any) bool { _, isMapping := entry.(map[string]any); return !isMapping }) {
		t.refuse("its pattern has ^(%s) with something other than a list of mappings", v.name)
	}
	return plainly(and(each(wanted, func(entry any) *tree.Node {
		return t.itemsOf(v.sure()).exists(func(item value) *tree.Node { return t.pattern(item, entry, s).passes })
	})...)).ifPresent(v)
}

// wildcardKey tests the labels or annotations whose keys match.
func (t *translator) wildcardKey(of value, a anchor, pattern any, s scope) verdict {
	keys := t.keysOf(of)
	keys = keys.where(matches(keys.item, constant(a.key)))
	found := keys.exists(func(value) *tree.Node { return tree.True })
	if a.sign == forbidden {
		return plainly(not(found))
	}
	passes := keys.all(func(key value) *tree.Node {
		return t.pattern(computed(tree.Of("_0[_1]", of.node, key.node), textType), pattern, s).passes
	})
	if !same(passes, tree.True) {
		t.note("where several keys match " + a.key + ", Kyverno tests one at random, and the guardrail tests all")
	}
	switch a.sign {
	case ifExists:
		return plainly(passes)
	case conditional:
		return condition(and(found, passes))
	case global:
		return condition(passes)
	}
	return plainly(choose(found, passes, and(truth(pattern != "*"), t.pattern(constant(nil), pattern, s).passes)))
}
