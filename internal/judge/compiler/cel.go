package compiler

import (
	"slices"
	"strconv"
	"strings"
	"sync"
)

// The functions here build CEL text. Each result is safe as an operand of && or ||, and constants
// are folded, so that an empty scope or exemption costs nothing.

const (
	always = "true"
	never  = "false"
)

// Never is the condition that no request meets.
const Never = never

func and(terms ...string) string { return combine(" && ", always, never, terms) }
func or(terms ...string) string  { return combine(" || ", never, always, terms) }

func combine(operator, neutral, decisive string, terms []string) string {
	var kept []string
	for _, term := range terms {
		if term == decisive {
			return decisive
		}
		if term != neutral && !slices.Contains(kept, term) {
			kept = append(kept, term)
		}
	}
	switch len(kept) {
	case 0:
		return neutral
	case 1:
		return kept[0]
	}
	return "(" + strings.Join(kept, operator) + ")"
}

func not(term string) string {
	switch term {
	case always:
		return never
	case never:
		return always
	}
	return "!(" + term + ")"
}

// Quote writes text as a CEL string literal. Go's escapes are all CEL's too.
func Quote(text string) string {
	if strings.ContainsAny(text, `'"\`) || !strconv.CanBackquote(text) {
		return strconv.Quote(text)
	}
	return "'" + text + "'"
}

func among[T ~string](subject string, values []T) string {
	var quoted []string
	seen := map[T]bool{}
	for _, value := range values {
		if !seen[value] {
			seen[value] = true
			quoted = append(quoted, Quote(string(value)))
		}
	}
	switch len(quoted) {
	case 0:
		return never
	case 1:
		return subject + " == " + quoted[0]
	}
	return subject + " in [" + strings.Join(quoted, ", ") + "]"
}

// longTests spares each guardrail writing out the managed namespaces again.
var longTests sync.Map

// matchesAny avoids regular expressions, which cost the API server far more.
func matchesAny(subject string, patterns []string) string {
	if len(patterns) < 20 {
		return writeMatchesAny(subject, patterns)
	}
	key := subject + "\x00" + strings.Join(patterns, "\x00")
	known, found := longTests.Load(key)
	if !found {
		known, _ = longTests.LoadOrStore(key, writeMatchesAny(subject, patterns))
	}
	return known.(string)
}

func writeMatchesAny(subject string, patterns []string) string {
	terms := []string{among(subject, exactNames(patterns))}
	wild := slices.DeleteFunc(slices.Clone(patterns), func(p string) bool { return !strings.Contains(p, "*") })
	for len(wild) > 0 {
		// One test of what several patterns begin with spares most subjects all of theirs.
		stem := wild[0][:strings.IndexAny(wild[0], ":*")]
		var alike []string
		wild = slices.DeleteFunc(wild, func(pattern string) bool {
			if pattern[:strings.IndexAny(pattern, ":*")] != stem {
				return false
			}
			alike = append(alike, pattern)
			return true
		})
		terms = append(terms, matchesAlike(subject, alike))
	}
	return or(terms...)
}

func matchesAlike(subject string, patterns []string) string {
	var terms []string
	shared, _, _ := strings.Cut(patterns[0], "*")
	for _, pattern := range patterns {
		prefix, suffix, _ := strings.Cut(pattern, "*")
		for !strings.HasPrefix(prefix, shared) {
			shared = shared[:strings.LastIndex(shared[:len(shared)-1], ":")+1]
		}
		longEnough := always
		if prefix != "" && suffix != "" {
			longEnough = "size(" + subject + ") >= " + strconv.Itoa(len([]rune(prefix+suffix)))
		}
		terms = append(terms, and(hasEnd(subject, "startsWith", prefix), hasEnd(subject, "endsWith", suffix), longEnough))
	}
	if len(patterns) < 3 {
		shared = ""
	}
	return and(hasEnd(subject, "startsWith", shared), or(terms...))
}

func hasEnd(subject, function, text string) string {
	if text == "" {
		return always
	}
	return subject + "." + function + "(" + Quote(text) + ")"
}

func exactNames(patterns []string) []string {
	return slices.DeleteFunc(slices.Clone(patterns), func(p string) bool { return strings.Contains(p, "*") })
}

// anyOf is true if the predicate, which sees each element as `name`, holds for one of a list.
func anyOf(list, name, predicate string) string {
	if predicate == never {
		return never
	}
	return list + ".exists(" + name + ", " + predicate + ")"
}

// with evaluates a compound subject once, if the test mentions it often.
func with(subject string, test func(subject string) string) string {
	const blank = "\x00" // Quote leaves none in a literal.
	predicate := test(blank)
	if predicate == always {
		return always
	}
	// A loop costs about as much as reading the subject three times.
	if !strings.Contains(subject, "(") || strings.Count(predicate, blank) < 3 && len(subject) < 100 {
		return strings.ReplaceAll(predicate, blank, subject)
	}
	return anyOf("["+subject+"]", "s", strings.ReplaceAll(predicate, blank, "s"))
}
