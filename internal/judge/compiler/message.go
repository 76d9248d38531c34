package compiler

import (
	"fmt"
	"strings"

	"github.com/guardbee/guardbee/pkg/guardrail"
)

// maxOffenderText keeps a denial under 500 characters, with the longest name and message.
const maxOffenderText = 120

func (b *builder) refusal(refused, offenders string, check guardrail.Check) Refusal {
	closing := ": " + strings.Join(strings.Fields(check.Message), " ")
	ending := Quote(closing)
	if computed := b.parsed[check.MessageExpression]; computed != nil {
		ending = "': ' + " + shortened("string("+b.authored("message", computed)+")", guardrail.MaxMessage)
	}
	var text string
	if offenders == "" {
		text = b.define("subject", shortened("'to ' + request.operation.lowerAscii() + ' ' + "+b.resource+" + '/' + "+b.name, maxOffenderText))
	} else {
		text = "[" + offenders + "].map(l, " + shortened("[0, 1, 2].map(i, i < size(l), string(l[i])).join(', ')", maxOffenderText) +
			" + (size(l) > 3 ? ' and ' + string(size(l) - 3) + ' more' : ''))[0]"
	}
	return Refusal{
		When: refused,
		// The API server evaluates the message of a check that passes, too.
		Message:   refused + " ? " + Quote(b.Opening) + " + " + text + " + " + ending + " : ''",
		Fallback:  b.Opening + "this request" + closing,
		Offenders: offenders,
	}
}

// shortened also takes out line breaks, since the API server drops a message that has one.
func shortened(text string, length int) string {
	return fmt.Sprintf(`[%s].map(t, size(t) > %[2]d ? t.substring(0, %[2]d) + '...' : t)[0].replace('\n', ' ')`, text, length)
}
