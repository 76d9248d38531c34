package compiler

import (
	"strings"

	"github.com/guardbee/guardbee/internal/judge/tree"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// maxOffenderText keeps a denial under 500 characters, with the longest name and message.
const maxOffenderText = 120

func (l *Logic) addMessage(c *Clause, check guardrail.Check) {
	closing := ": " + strings.Join(strings.Fields(check.Message), " ")
	ending := tree.Text(closing)
	if computed := l.parsed[check.MessageExpression]; computed != nil {
		ending = tree.Of("': ' + _0", shortened(tree.Of("string(_0)", c.view.value(computed)), guardrail.MaxMessage))
	}
	subject := tree.Named("requestInWords", shortened(tree.Of("'to ' + request.operation.lowerAscii() + ' ' + request.resource.resource + '/' + _0", objectName()), maxOffenderText))
	if c.Offenders != nil {
		subject = tree.Let("found", c.Offenders, tree.Of("_0 + (size(found) > 3 ? ' and ' + string(size(found) - 3) + ' more' : '')",
			shortened(tree.Of("[0, 1, 2].map(i, i < size(found), string(found[i])).join(', ')"), maxOffenderText)))
	}
	c.Message, c.Fallback = tree.Of("_0 + _1 + _2", tree.Text(l.Opening), subject, ending), l.Opening+"this request"+closing
}

// shortened also takes out line breaks, since the API server drops a message that has one.
func shortened(text *tree.Node, length int) *tree.Node {
	return tree.Of(`_0.replace('\n', ' ')`, tree.Let("text", text, tree.Of("size(text) > _0 ? text.substring(0, _0) + '...' : text", tree.Int(length))))
}
