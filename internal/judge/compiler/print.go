package compiler

import (
	"slices"
	"strings"

	"github.com/google/cel-go/common/operators"
)

// How loosely a node binds, in cel-go's numbers. Its own printer drops parentheses that matter, as in (!a).b.
const (
	primary = 1
	unary   = 2
	logical = 6
	loosest = 8
)

func (n *node) looseness() int {
	switch {
	case n.form == operatorForm:
		return operators.Precedence(n.text)
	case n.form == constantForm && strings.ContainsAny(n.text[:1], "-0123456789"):
		return unary
	}
	return primary
}

// String writes the expression on one line.
func (n *node) String() string { return n.within(loosest) }

// term writes the expression so that it is safe beside && and ||.
func (n *node) term() string { return n.within(logical - 1) }

func (n *node) within(looseness int) string {
	var out strings.Builder
	n.write(&out, looseness)
	return out.String()
}

func (n *node) write(out *strings.Builder, looseness int) {
	if n.looseness() > looseness {
		out.WriteByte('(')
		defer out.WriteByte(')')
	}
	then := func(text string, next *node, looseness int) {
		out.WriteString(text)
		next.write(out, looseness)
	}
	enclose := func(opening string, args []*node, closing string) {
		out.WriteString(opening)
		for i, arg := range args {
			switch {
			case i == 0:
				then("", arg, loosest)
			case n.form == mapForm && i%2 == 1:
				then(": ", arg, loosest)
			default:
				then(", ", arg, loosest)
			}
		}
		out.WriteString(closing)
	}
	switch own := n.looseness(); {
	case n.form == nameForm || n.form == constantForm:
		out.WriteString(n.text)
	case n.form == optionalForm:
		then("?", n.args[0], loosest)
	case n.form == listForm:
		enclose("[", n.args, "]")
	case n.form == mapForm:
		enclose(n.text+"{", n.args, "}")
	case n.form == functionForm:
		enclose(n.text+"(", n.args, ")")
	case n.form == fieldForm:
		then("", n.args[0], primary)
		out.WriteString("." + n.text)
	case n.form == methodForm:
		then("", n.args[0], primary)
		enclose("."+n.text+"("+strings.Join(append(slices.Clone(n.locals), ""), ", "), n.args[1:], ")")
	case n.text == operators.Index || n.text == operators.OptIndex:
		then("", n.args[0], primary)
		enclose(strings.Trim(n.text, "_]"), n.args[1:], "]")
	case n.text == operators.Conditional:
		then("", n.args[0], loosest-1)
		then(" ? ", n.args[1], loosest-1)
		then(" : ", n.args[2], loosest)
	case own == unary:
		then(n.text[:1], n.args[0], primary)
	default:
		then("", n.args[0], own)
		if own < logical {
			own--
		}
		then(" "+strings.Trim(n.text, "_@")+" ", n.args[1], own)
	}
}
