package kyvernocel

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/guardbee/guardbee/internal/judge/tree"
)

// outcome is what conditions come to. holds means nothing where fails is true.
type outcome struct{ holds, fails *tree.Node }

// conditions takes {any, all}, or the older plain list. Kyverno stops at the first that decides.
func (t *translator) conditions(written any, s scope) outcome {
	var anyOf, allOf any
	switch written := written.(type) {
	case map[string]any:
		anyOf, allOf = written["any"], written["all"]
		for key := range written {
			if key != "any" && key != "all" {
				t.refuse("its conditions have %q, and not only any and all", key)
			}
		}
	default:
		allOf = written
	}
	some, all := outcome{truth(anyOf == nil), tree.False}, outcome{tree.True, tree.False}
	for _, c := range t.eachCondition(anyOf, s) {
		some = outcome{or(some.holds, c.holds), or(some.fails, and(not(some.holds), c.fails))}
	}
	for _, c := range t.eachCondition(allOf, s) {
		all = outcome{and(all.holds, c.holds), or(all.fails, and(all.holds, c.fails))}
	}
	return outcome{and(some.holds, all.holds), or(some.fails, all.fails)}
}

const maxConditions = 100

func (t *translator) eachCondition(written any, s scope) []outcome {
	conditions, isList := written.([]any)
	if !isList && written != nil || len(conditions) > maxConditions {
		t.refuse("its conditions are not a list of at most %d", maxConditions)
		return nil
	}
	return each(conditions, func(entry any) outcome {
		condition, _ := entry.(map[string]any)
		operator, _ := condition["operator"].(string)
		key, wanted := t.resolve(condition["key"], s), t.resolve(condition["value"], s)
		isNotEquals := strings.HasPrefix(strings.ToLower(operator), "notequal")
		holds := key.test(func(key value) *tree.Node {
			return wanted.test(func(wanted value) *tree.Node { return t.operate(operator, key, wanted) }, truth(isNotEquals))
		}, tree.False)
		return outcome{holds, or(key.fails, wanted.fails)}
	})
}

var orderings = map[string]string{"GreaterThan": ">", "GreaterThanOrEquals": ">=", "LessThan": "<", "LessThanOrEquals": "<="}

func (t *translator) operate(operator string, key, wanted value) *tree.Node {
	if !t.goesOn() {
		return tree.False
	}
	switch name := strings.ToLower(operator); name {
	case "equals", "equal":
		return t.equals(key, wanted)
	case "notequals", "notequal":
		return not(t.equals(key, wanted))
	case "anyin", "allin", "anynotin", "allnotin":
		return t.member(key, wanted, strings.HasPrefix(name, "any"), strings.HasSuffix(name, "notin"))
	case "in", "notin":
		if key.kind() == text && wanted.kind() == list {
			return t.member(key, wanted, true, name == "notin")
		}
	}
	if orderings[operator] == "" {
		return t.refuse("it has the operator %q, which import does not translate for those values", operator).present
	}
	return t.ordered(key, orderings[operator], wanted)
}

// textOr tests a value of no known type as text where it is that, and otherwise as it is.
func textOr(v value, ofText func(value) *tree.Node, otherwise *tree.Node) *tree.Node {
	return choose(tree.Of("type(_0) == string", v.node), ofText(v.as(textType)), otherwise)
}

func (t *translator) equals(key, wanted value) *tree.Node {
	written, isFixedText := wanted.constant.(string)
	asNumber, notNumber := strconv.ParseFloat(written, 64)
	switch {
	case key.kind() == text && wanted.kind() == text:
		return equalText(key, wanted)
	case key.kind() == number && isFixedText:
		return and(truth(notNumber == nil), t.identical(key, constant(asNumber)))
	case key.kind() == number && wanted.kind() == text:
		return and(looksLikeNumber(wanted.node), tree.Of("double(_0) == double(_1)", key.node, wanted.node))
	case key.kind() == unknown && isFixedText && !hasWildcard(written) && !isQuantity(written) && !isDuration(written):
		return t.identical(key, wanted)
	case key.kind() == unknown && wanted.kind() <= text:
		return textOr(key, func(key value) *tree.Node { return t.equals(key, wanted) },
			choose(truth(isFixedText && notNumber == nil), t.identical(key, constant(asNumber)), and(truth(!isFixedText), t.identical(key, wanted))))
	case key.kind() == text && wanted.kind() == unknown:
		return textOr(wanted, func(wanted value) *tree.Node { return equalText(key, wanted) }, tree.False)
	}
	return t.identical(key, wanted)
}

func (t *translator) ordered(key value, operator string, limit value) *tree.Node {
	written, isFixedText := limit.constant.(string)
	compare := func(a, b *tree.Node) *tree.Node {
		return foldedIf(key.known && limit.known, tree.Of("_0 "+operator+" _1", a, b))
	}
	asNumber := func(to *tree.Node) *tree.Node {
		return and(looksLikeNumber(key.node), compare(tree.Of("double(_0)", key.node), tree.Of("double(_0)", to)))
	}
	length, _ := time.ParseDuration(written)
	switch amount, notNumber := strconv.ParseFloat(written, 64); {
	case key.kind() > number || limit.kind() > number:
		return tree.False
	case key.kind() == unknown:
		return textOr(key, func(key value) *tree.Node { return t.ordered(key, operator, limit) }, t.ordered(key.as(numberType), operator, limit))
	case key.kind() == number && limit.kind() == number:
		return compare(key.node, limit.node)
	case key.kind() == number && isDuration(written):
		return compare(key.node, literal(length.Seconds()))
	case key.kind() == number && isFixedText:
		return and(truth(notNumber == nil), compare(key.node, literal(amount)))
	case key.isQuantity() && limit.isQuantity():
		return and(key.looksLikeQuantity(), limit.looksLikeQuantity(), compareQuantities(key.node, operator, limit.node))
	case limit.kind() == number && limit.known:
		return foldedIf(key.known, choose(looksLikeDuration(key.node), compareDurations(key.node, operator, tree.Text(limit.node.Text+"s")), asNumber(limit.node)))
	case !isDuration(written) && !isQuantity(written):
		return t.refuse("it orders versions, or text that is known only at run time").present
	}
	test := asNumber(literal(length.Seconds()))
	if isQuantity(written) {
		test = and(key.looksLikeQuantity(), compareQuantities(key.node, operator, limit.node))
	}
	if isDuration(written) && !key.isQuantity() {
		test = choose(looksLikeDuration(key.node), compareDurations(key.node, operator, limit.node), test)
	}
	return foldedIf(key.known, test)
}

// member is AnyIn and its three relatives. A key that is no list is a list of one.
func (t *translator) member(key, set value, anyKey, negated bool) *tree.Node {
	for _, side := range []*value{&key, &set} {
		if v := *side; v.kind() == unknown {
			*side = v.as(listType)
			asList := t.member(key, set, anyKey, negated)
			*side = t.asText(v)
			return choose(tree.Of("type(_0) == list", v.node), asList, t.member(key, set, anyKey, negated))
		}
	}
	isIn, usable := t.membership(set, key.kind() == list, anyKey)
	if !usable || key.kind() == mapping {
		return tree.False
	}
	passes := func(entry value) *tree.Node {
		found := entry.test(isIn, isIn(constant("<nil>")))
		if negated {
			return not(found)
		}
		return found
	}
	switch {
	case key.kind() != list:
		return passes(key)
	case anyKey:
		return t.anyEntry(key, passes)
	}
	return not(t.anyEntry(key, func(entry value) *tree.Node { return not(passes(entry)) }))
}

// membership gives the test of one key. It is not usable where Kyverno finds the set invalid, and the condition false.
func (t *translator) membership(set value, manyKeys, anyKey bool) (isIn func(key value) *tree.Node, usable bool) {
	written, isFixed := set.constant.(string)
	var listed []string
	switch {
	case set.kind() == list && set.known:
		return t.among(each(set.entries, func(entry value) string { return fmt.Sprint(entry.constant) })), true
	case set.kind() == list:
		return func(key value) *tree.Node {
			return t.anyEntry(set, func(entry value) *tree.Node {
				return entry.test(func(entry value) *tree.Node { return t.matchEitherWay(entry, key) }, tree.False)
			})
		}, true
	case set.kind() != text:
		return func(key value) *tree.Node { return t.matchEitherWay(key, set) }, manyKeys && anyKey && set.kind() != mapping
	case isFixed && inRange.MatchString(written):
		return func(key value) *tree.Node { return t.matchesText(key, written) }, true
	case isFixed && json.Unmarshal([]byte(written), &listed) == nil && !manyKeys:
		return func(key value) *tree.Node {
			return foldedIf(key.known, tree.Of("_0 in _1", t.asText(key).node, texts(listed)))
		}, true
	case listed != nil:
		return t.among(listed), true
	case isFixed && json.Valid([]byte(written)):
		t.refuse("it looks for a key in %q, which Kyverno takes for JSON and not for a list", written)
	case manyKeys && (isFixed || set.plain):
		return func(key value) *tree.Node { return t.matchEitherWay(key, set) }, true
	case isFixed || set.plain:
		return func(key value) *tree.Node { return matches(t.asText(key), set) }, true
	}
	return func(key value) *tree.Node {
		if manyKeys || !key.plain || key.kind() != text {
			return t.refuse("it reads text as a JSON list, which CEL cannot do").present
		}
		// A plain key is in a JSON list if it stands there in quotes.
		return or(matches(key, set), and(tree.Of("_0.startsWith('[')", set.node),
			tree.Of("_0.contains(_1)", set.node, t.concatenate(t.concatenate(constant(`"`), key), constant(`"`)).node)))
	}, true
}

func texts(all []string) *tree.Node { return tree.List(each(all, tree.Text)...) }

// matchEitherWay takes each side as a pattern for the other.
func (t *translator) matchEitherWay(a, b value) *tree.Node {
	if a.known && !b.known {
		a, b = b, a
	}
	if b.known {
		return t.among([]string{fmt.Sprint(b.constant)})(a)
	}
	a, b = t.asText(a), t.asText(b)
	return or(matches(a, b), and(truth(!a.plain), hasWildcards(a.node), matchesAsPattern(b.node, a.node)))
}

func (t *translator) among(patterns []string) func(key value) *tree.Node {
	return func(key value) *tree.Node {
		if key.known {
			fixed := constant(fmt.Sprint(key.constant))
			return or(each(patterns, func(pattern string) *tree.Node {
				return or(matches(fixed, constant(pattern)), matches(constant(pattern), fixed))
			})...)
		} else if key.kind() == boolean {
			return choose(key.node, t.among(patterns)(constant(true)), t.among(patterns)(constant(false)))
		}
		key = t.asText(key)
		found := anyPattern(key, patterns)
		if key.plain || len(patterns) == 0 {
			return found
		}
		t.note(ownWildcards)
		if len(patterns) == 1 {
			return or(found, takesIn(key.node, tree.Text(patterns[0]), patterns))
		}
		name := t.loopName("listed")
		listed := tree.Name(name)
		return or(anyPattern(key, slices.DeleteFunc(slices.Clone(patterns), func(pattern string) bool { return !hasWildcard(pattern) })),
			tree.Loop(texts(patterns), "exists", name, or(tree.Of("_0 == _1", key.node, listed), takesIn(key.node, listed, patterns))))
	}
}

const ownWildcards = `like Kyverno's AnyIn, it takes * and ? in the object's own text as wildcards`

// anyPattern gathers the patterns that have no wildcard into one list.
func anyPattern(subject value, patterns []string) *tree.Node {
	var tests []*tree.Node
	if exact := slices.DeleteFunc(slices.Clone(patterns), hasWildcard); len(exact) > 1 {
		tests = append(tests, tree.Of("_0 in _1", subject.node, texts(exact)))
		patterns = slices.DeleteFunc(slices.Clone(patterns), func(pattern string) bool { return !hasWildcard(pattern) })
	}
	return tree.Or(append(tests, each(patterns, func(pattern string) *tree.Node { return matches(subject, constant(pattern)) })...)...)
}
