package kyvernocel

import (
	"regexp"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/guardbee/guardbee/internal/judge/tree"
)

// matchesScalar tests a value against a leaf of a pattern. Each entry of a list must pass.
func (t *translator) matchesScalar(v value, pattern any, s scope) *tree.Node {
	if v.kind() == list {
		return choose(v.present, t.itemsOf(v).all(func(item value) *tree.Node { return t.matchesScalar(item, pattern, s) }), t.matchesScalar(constant(nil), pattern, s))
	}
	written, isText := pattern.(string)
	if !isText {
		return v.test(func(v value) *tree.Node { return t.matchesConstant(v, constant(pattern)) }, truth(pattern == nil))
	}
	filled := t.resolve(written, s)
	if written, isFixed := filled.constant.(string); isFixed {
		return v.test(func(v value) *tree.Node { return t.matchesText(v, written) }, t.matchesText(constant(nil), written))
	}
	t.patternFails = or(t.patternFails, filled.fails)
	return filled.test(func(filled value) *tree.Node {
		// Any other text could hold operators.
		if isName := filled.node != nil && same(filled.node, tree.Of("object.metadata.name")); !filled.plain && !filled.isQuantity() && !isName {
			return t.refuse("its pattern has %s, whose value Kyverno would read as a pattern too", written).present
		}
		filled.plain = true
		return v.test(func(v value) *tree.Node {
			return t.asText(v).test(func(v value) *tree.Node { return equalText(v, filled) }, tree.False)
		}, and(truth(filled.isQuantity()), tree.Of("_0 == '0'", filled.node)))
	}, tree.False)
}

// matchesConstant takes a pattern that is a number, true, false or null.
func (t *translator) matchesConstant(v, pattern value) *tree.Node {
	switch {
	case pattern.isNull():
		return or(each([]any{"", false, int64(0)}, func(zero any) *tree.Node { return t.identical(v, constant(zero)) })...)
	case pattern.kind() == number && v.kind() == text:
		return and(looksLikeNumber(v.node), tree.Of("double(_0) == double(_1)", v.node, pattern.node))
	case pattern.kind() == number && v.kind() == unknown:
		return textOr(v, func(v value) *tree.Node { return t.matchesConstant(v, pattern) }, t.identical(v, pattern))
	}
	return t.identical(v, pattern)
}

const bound = `([-+]?\d+(?:\.\d+)?[A-Za-z]*)`

var (
	inRange    = regexp.MustCompile(`^` + bound + `-` + bound + `$`)
	outOfRange = regexp.MustCompile(`^` + bound + `!-` + bound + `$`)
	prefixed   = regexp.MustCompile(`(?s)^(>=|<=|>|<|!)(.*)$`)
)

// matchesText takes a pattern with alternatives, operators, ranges and wildcards. The value may be null.
func (t *translator) matchesText(v value, pattern string) *tree.Node {
	var words []string
	var alternatives []*tree.Node
	for alternative := range strings.SplitSeq(pattern, "|") {
		alternative = strings.Trim(alternative, " ")
		if v.kind() == text && !v.known && isWord(alternative) {
			words = append(words, alternative)
		} else if t.goesOn() {
			alternatives = append(alternatives, and(each(strings.Split(alternative, "&"), func(term string) *tree.Node { return t.matchesTerm(v, strings.Trim(term, " ")) })...))
		}
	}
	return or(append([]*tree.Node{anyPattern(v, words)}, alternatives...)...)
}

func isWord(term string) bool {
	return !strings.ContainsAny(term, "&<>!") && !inRange.MatchString(term) && !isDuration(term) && !isQuantity(term) && term == strings.TrimSpace(term)
}

func (t *translator) matchesTerm(v value, term string) *tree.Node {
	if parts := prefixed.FindStringSubmatch(term); parts != nil && len(term) > 1 {
		return t.compareWith(v, strings.Replace(parts[1], "!", "!=", 1), strings.TrimSpace(parts[2]))
	} else if parts := outOfRange.FindStringSubmatch(term); parts != nil {
		return or(t.compareWith(v, "<", parts[1]), t.compareWith(v, ">", parts[2]))
	} else if parts := inRange.FindStringSubmatch(term); parts != nil {
		return and(t.compareWith(v, ">=", parts[1]), t.compareWith(v, "<=", parts[2]))
	}
	return t.compareWith(v, "==", strings.TrimSpace(term))
}

func (t *translator) compareWith(v value, operator, operand string) *tree.Node {
	measures := isQuantity(operand) || isDuration(operand)
	switch {
	case !t.goesOn() || v.kind() >= list || v.isNull() && !measures:
		return tree.False
	case v.isNull(): // Kyverno measures an absent value as 0.
		if isDuration(operand) {
			return folded(compareDurations(tree.Text("0"), operator, tree.Text(operand)))
		}
		return t.compareWith(constant("0"), operator, operand)
	case v.kind() == boolean && !v.known:
		return choose(v.node, t.compareWith(constant("true"), operator, operand), t.compareWith(constant("false"), operator, operand))
	case v.kind() == number && isQuantity(operand):
		amount := resource.MustParse(operand)
		exact, _ := strconv.ParseFloat(amount.AsDec().String(), 64)
		return foldedIf(v.known, tree.Of("_0 "+operator+" _1", v.node, literal(exact)))
	case v.kind() == unknown && t.object == anyObjectType:
		t.note(noSchema)
	}
	v = t.asText(v)
	test := tree.False
	switch operator {
	case "==":
		test = matches(v, constant(operand))
	case "!=":
		test = not(matches(v, constant(operand)))
	}
	if isQuantity(operand) {
		// Text that is no quantity cannot equal one.
		test = choose(v.looksLikeQuantity(), compareQuantities(v.node, operator, tree.Text(operand)), truth(operator == "!="))
	}
	if (isDuration(operand) || operand == "0") && !v.isQuantity() {
		test = choose(looksLikeDuration(v.node), compareDurations(v.node, operator, tree.Text(operand)), test)
	}
	return foldedIf(v.known, test)
}

const noSchema = "import has no schema for its kind, so a list or a mapping where the pattern has one value is refused; add the CRD to the files"
