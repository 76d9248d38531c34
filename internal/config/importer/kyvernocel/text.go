package kyvernocel

import (
	"regexp"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/guardbee/guardbee/internal/judge/tree"
)

// Kyverno reads text as a duration if it can, then as a quantity, and only then as text with wildcards.

func isDuration(written string) bool {
	_, err := time.ParseDuration(written)
	return err == nil && written != "0"
}

func isQuantity(written string) bool {
	const longest = 40 // An exponent can make parsing slow.
	if len(written) > longest || hugeExponent.MatchString(written) {
		return false
	}
	_, err := resource.ParseQuantity(written)
	return err == nil
}

var (
	hugeExponent = regexp.MustCompile(`[eE][-+]?\d{4}`)
	durationForm = tree.Text(`^[-+]?(([0-9]+[.]?[0-9]*|[.][0-9]+)(ns|us|ms|s|m|h))+$`)
	numberForm   = tree.Text(`^[-+]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][-+]?[0-9]+)?$`)
	// mayMatchQuantity is true of a pattern that has only wildcards and a quantity's characters.
	mayMatchQuantity = regexp.MustCompile(`^[-+.\d*?]*(?:[numkKMGTPEe][-+\d*?i]*|i\**)?$`)
)

func looksLikeDuration(text *tree.Node) *tree.Node { return hasForm(text, durationForm) }
func looksLikeNumber(text *tree.Node) *tree.Node   { return hasForm(text, numberForm) }

func hasForm(text, form *tree.Node) *tree.Node {
	return foldedIf(text.Form == tree.ConstantForm, tree.Of("_0.matches(_1)", text, form))
}

func compareDurations(a *tree.Node, operator string, b *tree.Node) *tree.Node {
	return tree.Of("duration(_0) "+operator+" duration(_1)", a, b)
}

func compareQuantities(a *tree.Node, operator string, b *tree.Node) *tree.Node {
	return tree.Of("quantity(_0).compareTo(quantity(_1)) "+operator+" 0", a, b)
}

func (v value) looksLikeQuantity() *tree.Node {
	if written, isFixed := v.constant.(string); isFixed {
		return truth(isQuantity(written))
	} else if v.isQuantity() && v.node.Form != tree.MethodForm {
		return tree.True
	}
	return tree.Of("isQuantity(_0)", v.node)
}

// matches tests text against a pattern in which * stands for any characters, and ? for one.
func matches(subject, pattern value) *tree.Node {
	if subject.choice != nil || pattern.choice != nil {
		return subject.test(func(subject value) *tree.Node {
			return pattern.test(func(pattern value) *tree.Node { return matches(subject, pattern) }, tree.False)
		}, tree.False)
	}
	written, isFixed := pattern.constant.(string)
	equal := tree.Of("_0 == _1", subject.node, pattern.node)
	switch inner := strings.Trim(written, "*"); {
	case subject.known && isFixed:
		fixed, _ := subject.constant.(string)
		found, _ := regexp.MatchString(regularExpression(written), fixed)
		return truth(found)
	case pattern.plain:
		return equal
	case !isFixed:
		return or(equal, and(hasWildcards(pattern.node), matchesAsPattern(subject.node, pattern.node)))
	case inner == "":
		return tree.True
	case inner == "?" && written != "?":
		return tree.Of("_0 != ''", subject.node)
	case hasWildcard(inner):
		return tree.Of("_0.matches(_1)", subject.node, tree.Text(regularExpression(written)))
	case !strings.HasPrefix(written, "*"):
		return tree.Of("_0.startsWith(_1)", subject.node, tree.Text(inner))
	case !strings.HasSuffix(written, "*"):
		return tree.Of("_0.endsWith(_1)", subject.node, tree.Text(inner))
	default:
		return tree.Of("_0.contains(_1)", subject.node, tree.Text(inner))
	}
}

func regularExpression(pattern string) string {
	return "(?s)^" + strings.NewReplacer(`\*`, `.*`, `\?`, `.`).Replace(regexp.QuoteMeta(pattern)) + "$"
}

func hasWildcards(text *tree.Node) *tree.Node { return tree.Of("_0.matches('[*?]')", text) }

// matchesAsPattern takes text from the request as the pattern, so that the verb * stands for every verb.
func matchesAsPattern(subject, pattern *tree.Node) *tree.Node {
	return tree.Of(`_0.matches("(?s)^\\Q" + _1.replace("\\E", "\\E\\\\E\\Q").replace('*', "\\E.*\\Q").replace('?', "\\E.\\Q") + "\\E$")`, subject, pattern)
}

var ordinary = regexp.MustCompile(`^[\w./:*?-]*$`)

// takesIn is true if text from the request has a wildcard, and matches the subject, which is one of some constants.
// Where those have only ordinary characters, so must the text, and it needs little escaping. That keeps a policy's cost low.
func takesIn(pattern, subject *tree.Node, constants []string) *tree.Node {
	all := strings.Join(constants, "")
	if !ordinary.MatchString(all) {
		return and(hasWildcards(pattern), matchesAsPattern(subject, pattern))
	}
	class, escaped := "[:word:]/:-", pattern
	if strings.Contains(all, ".") {
		class, escaped = "."+class, tree.Of("_0.replace('.', '[.]')", pattern)
	}
	return and(tree.Of("_0.matches(_1)", pattern, tree.Text("^["+class+"]*[*?][*?"+class+"]*$")),
		tree.Of("_0.matches('^' + _1.replace('?', '.').replace('*', '.*') + '$')", subject, escaped))
}

// equalText is Kyverno's Equals.
func equalText(key, wanted value) *tree.Node {
	written, isFixed := wanted.constant.(string)
	own, keyIsFixed := key.constant.(string)
	switch {
	case keyIsFixed && !isQuantity(own) && !isDuration(own):
		return matches(key, wanted)
	case !isFixed && key.isQuantity() && wanted.isQuantity():
		return and(key.looksLikeQuantity(), wanted.looksLikeQuantity(), compareQuantities(key.node, "==", wanted.node))
	case !isFixed:
		return or(tree.Of("_0 == _1", key.node, wanted.node),
			choose(and(looksLikeDuration(key.node), looksLikeDuration(wanted.node)), compareDurations(key.node, "==", wanted.node),
				choose(key.looksLikeQuantity(), and(wanted.looksLikeQuantity(), compareQuantities(key.node, "==", wanted.node)),
					and(truth(!wanted.plain), hasWildcards(wanted.node), matchesAsPattern(key.node, wanted.node)))))
	}
	test := matches(key, wanted)
	if isQuantity(written) {
		test = and(key.looksLikeQuantity(), compareQuantities(key.node, "==", wanted.node))
	} else if hasWildcard(written) && mayMatchQuantity.MatchString(written) {
		test = and(test, not(key.looksLikeQuantity()))
	}
	if isDuration(written) && !key.isQuantity() {
		test = choose(looksLikeDuration(key.node), compareDurations(key.node, "==", wanted.node), test)
	}
	return foldedIf(keyIsFixed, test)
}
