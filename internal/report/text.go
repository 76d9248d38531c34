// Package report prints what commands find: tables, JSON and YAML, and text that other people wrote.
package report

import (
	"strconv"
	"strings"
	"unicode"
)

// Line makes untrusted text safe to print. It puts the text on one line, and writes out the control
// characters that a terminal would act on, such as \x1b, and those that XML cannot hold.
func Line(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' }) {
		return text
	}
	var line strings.Builder
	for _, r := range text {
		switch {
		case unicode.IsSpace(r):
			line.WriteByte(' ')
		case unicode.IsControl(r) || unicode.In(r, unicode.Bidi_Control, unicode.Noncharacter_Code_Point):
			line.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		default:
			line.WriteRune(r)
		}
	}
	return line.String()
}
