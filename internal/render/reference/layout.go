package reference

import (
	"strings"

	"github.com/google/cel-go/common"
	"github.com/google/cel-go/parser"

	"github.com/guardbee/guardbee/pkg/guardrail"
)

const lineWidth = 100

// tidy lays out CEL that was put together in Go. What does not parse stays as it is.
func tidy(expression guardrail.CEL) guardrail.CEL {
	reader, err := parser.NewParser(parser.EnableOptionalSyntax(true))
	if err != nil || expression == "" {
		return expression
	}
	parsed, problems := reader.Parse(common.NewTextSource(string(expression)))
	if len(problems.GetErrors()) > 0 {
		return expression
	}
	line, err := parser.Unparse(parsed.Expr(), parsed.SourceInfo(), parser.WrapOnOperators())
	if err != nil {
		return expression
	}
	return guardrail.CEL(layout(line, "") + "\n")
}

// layout breaks a line of the unparser's at its loosest operator, or else inside its longest brackets.
func layout(line, indent string) string {
	if len(indent)+len(line) <= lineWidth {
		return line
	}
	outline := outlineOf(line)
	for _, operator := range []string{", ", " ? ", " : ", " || ", " && ", " + "} {
		if at := strings.Index(outline, operator); at >= 0 {
			end := at + len(operator)
			return layout(line[:at], indent) + strings.TrimRight(operator, " ") + "\n" + indent + layout(line[end:], indent)
		}
	}
	var longest string
	for _, run := range strings.FieldsFunc(outline, func(r rune) bool { return r != bracketed }) {
		longest = max(longest, run)
	}
	if longest == "" {
		return line
	}
	start := strings.Index(outline, longest)
	end, inner := start+len(longest), indent+"  "
	return layout(line[:start], indent) + "\n" + inner + layout(line[start:end], inner) + "\n" + indent + layout(line[end:], indent)
}

const bracketed = '#'

// outlineOf blanks out strings and what is inside brackets. The line may begin by closing a bracket.
func outlineOf(line string) string {
	outline := []byte(line)
	var depth int
	var quoted, escaped bool
	for i, c := range outline {
		if !quoted && strings.IndexByte(")]}", c) >= 0 {
			depth = max(depth-1, 0)
		}
		if depth > 0 {
			outline[i] = bracketed
		} else if quoted {
			outline[i] = '"'
		}
		if !quoted && strings.IndexByte("([{", c) >= 0 {
			depth++
		}
		quoted, escaped = quoted != (c == '"' && !escaped), c == '\\' && !escaped
	}
	return string(outline)
}
