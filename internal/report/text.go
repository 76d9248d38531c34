// Package report makes other people's text safe to print.
package report

import (
	"strconv"
	"strings"
	"unicode"
)

// Line puts text on one line, and spells out what a terminal would obey instead of showing.
func Line(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' }) {
		return text
	}
	var line strings.Builder
	for _, r := range text {
		switch {
		case unicode.IsSpace(r):
			line.WriteByte(' ')
		case unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r):
			line.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		default:
			line.WriteRune(r)
		}
	}
	return line.String()
}
