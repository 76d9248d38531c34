package tree

import (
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

// lineWidth is where an expression is broken into lines, so that a diff shows only what changed.
const lineWidth = 120

// String writes the expression. A named part is written in place.
func (n *Node) String() string {
	var p printer
	p.write(n, loosest)
	return p.String()
}

// OneLine is String on one line, without comments.
func (n *Node) OneLine() string {
	p := printer{flat: true}
	p.write(n, loosest)
	return p.String()
}

type printer struct {
	strings.Builder
	indent int
	flat   bool
}

func (p *printer) newline() {
	p.WriteByte('\n')
	for range p.indent {
		p.WriteString("  ")
	}
}

func looseness(n *Node) int {
	switch {
	case n.Form == OperatorForm:
		return operators.Precedence(n.Text)
	case n.Form == ConstantForm && strings.ContainsAny(n.Text[:1], "-0123456789"):
		return unary
	}
	return primary
}

func (p *printer) breaks(n *Node) bool {
	return !p.flat && (n.width+2*p.indent > lineWidth || n.Has(CommentForm))
}

// inside writes nodes between two texts: each on a line of its own, or all on this one.
func (p *printer) inside(opening string, nodes []*Node, closing string, broken, pairs bool) {
	p.WriteString(opening)
	p.indent++
	for i, n := range nodes {
		switch {
		case pairs && i%2 == 1:
			p.WriteString(": ")
		case broken:
			p.WriteString(","[:min(i, 1)])
			p.newline()
		case i > 0 || strings.HasSuffix(opening, ","):
			p.WriteString(","[:min(i, 1)] + " ")
		}
		p.write(n, loosest)
	}
	p.indent--
	p.WriteString(closing)
}

func (p *printer) write(n *Node, within int) {
	switch n.Form {
	case CommentForm:
		if !p.flat {
			p.WriteString("// " + n.Text)
			p.newline()
		}
		fallthrough
	case NamedForm, AuthoredForm, VariableForm:
		p.write(n.Args[0], within)
		return
	case StandInForm:
		n = New(OperatorForm, operators.Conditional, n.Args[1], n.Args[0], n.Args[2])
	}
	broken := p.breaks(n)
	switch own := looseness(n); {
	case own > within:
		p.inside("(", []*Node{n}, ")", broken, false)
	case n.Form == NameForm || n.Form == ConstantForm:
		p.WriteString(n.Text)
	case n.Form == OptionalForm:
		p.WriteByte('?')
		p.write(n.Args[0], loosest)
	case n.Form == ListForm:
		p.inside("[", n.Args, "]", broken && len(n.Args) > 1, false)
	case n.Form == MapForm:
		p.inside(n.Text+"{", n.Args, "}", broken, true)
	case n.Form == FunctionForm:
		p.inside(n.Text+"(", n.Args, ")", broken && len(n.Args) > 1, false)
	case n.Form == FieldForm:
		p.write(n.Args[0], primary)
		p.WriteString("." + n.Text)
	case n.Form == MethodForm:
		p.method(n, broken)
	case n.Form == BindForm:
		p.bind(n, broken)
	case n.Text == operators.Index || n.Text == operators.OptIndex:
		p.write(n.Args[0], primary)
		p.inside(strings.Trim(n.Text, "_]"), n.Args[1:], "]", false, false)
	case own == unary:
		p.WriteString(n.Text[:1])
		p.write(n.Args[0], primary)
	default:
		p.operator(n, own, broken)
	}
}

func (p *printer) method(n *Node, broken bool) {
	p.write(n.Args[0], primary)
	if broken && len(n.Locals) > 0 && len(n.Args[0].Bare().Locals) > 0 {
		p.newline()
	}
	opening, args := "."+n.Text+"(", List(n.Args[1:]...)
	if len(n.Locals) > 0 {
		opening += strings.Join(n.Locals, ", ") + ","
	}
	p.inside(opening, args.Args, ")", broken && (args.width > lineWidth/3 || args.Has(CommentForm)), false)
}

// bind does not indent the body, since several bindings often follow each other.
func (p *printer) bind(n *Node, broken bool) {
	p.inside("[", n.Args[:1], "]", false, false)
	p.indent--
	p.inside("."+n.Text+"("+n.Locals[0]+",", n.Args[1:], ")", broken, false)
	if p.indent++; n.Text == "map" {
		p.WriteString("[0]")
	}
}

func (p *printer) operator(n *Node, own int, broken bool) {
	signs, within := []string{strings.Trim(n.Text, "_@")}, []int{own, own - 1}
	switch {
	case n.Text == operators.Conditional:
		signs, within = []string{"?", ":"}, []int{own - 1, own - 1, own}
	case own >= logical:
		within = []int{logical - 1} // Nobody should need to know that && binds more tightly than ||.
	default:
		broken = broken && n.Text == operators.Add
	}
	for i, arg := range n.Args {
		if i > 0 {
			if p.WriteString(" " + signs[min(i, len(signs))-1]); broken {
				p.newline()
			} else {
				p.WriteByte(' ')
			}
		}
		p.write(arg, within[min(i, len(within)-1)])
	}
}
