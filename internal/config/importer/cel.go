package importer

import (
	"regexp"
	"slices"
	"strings"

	"github.com/guardbee/guardbee/internal/judge/tree"
)

// The policies' CEL is edited as text, so that it keeps its author's layout and comments.

var stringOrComment = regexp.MustCompile(`(?s)//[^\n]*` +
	`|\b[bB]?[rR](?:""".*?"""|'''.*?'''|"[^"\n]*"|'[^'\n]*')` +
	`|"""(?:\\.|[^\\])*?"""|'''(?:\\.|[^\\])*?'''|"(?:\\.|[^\\"\n])*"|'(?:\\.|[^\\'\n])*'`)

// code blanks an expression's strings and comments. Every other byte keeps its position.
func code(expression string) string {
	return stringOrComment.ReplaceAllStringFunc(expression, func(text string) string { return strings.Repeat("#", len(text)) })
}

// reference matches a name, or fields of one, with any white space around the dots.
func reference(path string) *regexp.Regexp {
	return regexp.MustCompile(`\b` + strings.ReplaceAll(path, ".", `\s*\.\s*`) + `\b`)
}

// find lists the matches in an expression's code, other than those that are a field of something else.
func find(expression string, pattern *regexp.Regexp) [][]int {
	masked := code(expression)
	return slices.DeleteFunc(pattern.FindAllStringSubmatchIndex(masked, -1), func(match []int) bool {
		before := strings.TrimRight(masked[:match[0]], " \t\r\n")
		return strings.HasSuffix(before, ".") || strings.HasSuffix(before, ".?")
	})
}

func replace(expression string, pattern *regexp.Regexp, with string) string {
	var out strings.Builder
	done := 0
	for _, match := range find(expression, pattern) {
		out.WriteString(expression[done:match[0]] + with)
		done = match[1]
	}
	return out.String() + expression[done:]
}

const lineWidth = 100

var (
	lineEnd    = regexp.MustCompile(`[ \t\r]+\n`)
	innerSpace = regexp.MustCompile(`\S( {2,})`)
	breakPoint = regexp.MustCompile(`(&&|\|\||\+) `)
)

// tidy takes out stray spaces and breaks long lines, which YAML's folded style leaves behind.
func tidy(expression string) string {
	expression = strings.TrimSpace(expression)
	for _, match := range slices.Backward(lineEnd.FindAllStringIndex(code(expression), -1)) {
		expression = expression[:match[0]] + expression[match[1]-1:]
	}
	for _, match := range slices.Backward(innerSpace.FindAllStringSubmatchIndex(code(expression), -1)) {
		expression = expression[:match[2]] + expression[match[3]-1:]
	}
	masked, lines := strings.Split(code(expression), "\n"), []string{}
	for _, line := range masked {
		lines, expression = append(lines, wrap(expression[:len(line)], line)), expression[min(len(line)+1, len(expression)):]
	}
	return strings.Join(lines, "\n")
}

// wrap breaks a line after its operators, and indents the rest under it.
func wrap(line, masked string) string {
	indent := "\n  " + line[:len(line)-len(strings.TrimLeft(line, " "))]
	points := append(breakPoint.FindAllStringIndex(masked, -1), []int{0, len(line)})
	var out strings.Builder
	start := 0
	for i, point := range points[:len(points)-1] {
		if points[i+1][1]-start > lineWidth {
			out.WriteString(line[start:point[1]-1] + indent)
			start = point[1]
		}
	}
	return out.String() + line[start:]
}

// allOf joins conditions. It is empty if there are none.
func allOf(conditions []string) string { return join(conditions, "&&") }

func anyOf(conditions []string) string { return join(conditions, "||") }

func join(terms []string, operator string) string {
	if len(terms) == 1 {
		return terms[0]
	}
	var wrapped []string
	for _, term := range terms {
		if term = strings.TrimSpace(term); strings.Contains(term, "//") && strings.HasSuffix(code(term), "#") {
			term += "\n" // It may end in a comment.
		}
		wrapped = append(wrapped, "("+term+")")
	}
	return strings.Join(wrapped, " "+operator+"\n")
}

func quoted(texts []string) string {
	var all []string
	for _, text := range texts {
		all = append(all, tree.Quote(text))
	}
	return "[" + strings.Join(all, ", ") + "]"
}

// matchesGlobs tests text against patterns in which * stands for any characters, and ? for one.
func matchesGlobs(subject string, globs ...string) string {
	var patterns []string
	for _, glob := range globs {
		patterns = append(patterns, strings.NewReplacer(`\*`, `.*`, `\?`, `.`).Replace(regexp.QuoteMeta(glob)))
	}
	return subject + ".matches(" + tree.Quote("(?s)^("+strings.Join(patterns, "|")+")$") + ")"
}
