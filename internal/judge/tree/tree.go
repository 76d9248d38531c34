// Package tree is CEL as a syntax tree: reading it, building it, finding what it reads, estimating its cost
// and printing it. It knows nothing of guardrails.
package tree

import (
	"slices"
	"strconv"
	"strings"
)

// Node is an expression. Nodes are shared, and never changed once made.
type Node struct {
	Form Form
	// Text is a name, a constant as CEL writes it, a field, a function or operator, or a message's type.
	Text string
	// Args begin with what a field, method or loop is applied to. A map's are its keys and values in turn.
	Args []*Node
	// Locals are the names that a loop binds in its other arguments.
	Locals []string
	// Line is where a field stands in the text that was parsed.
	Line int

	id    ID
	width int
	// forms has a bit for each form in the node or below it.
	forms uint32
}

// ID is the same for nodes that are written alike, in every process.
type ID uint64

// Form is a node's kind.
type Form int

// The forms of CEL itself.
const (
	NameForm Form = iota
	ConstantForm
	// FieldForm's text begins with ? if the field is optional.
	FieldForm
	// OperatorForm has two arguments or more for && and ||.
	OperatorForm
	FunctionForm
	MethodForm
	ListForm
	MapForm
	// OptionalForm is the ? before an entry of a list or a map.
	OptionalForm
)

// The forms that say more about their first argument, and have its value.
const (
	// CommentForm is printed as a comment above it.
	CommentForm Form = OptionalForm + 1 + iota
	// NamedForm becomes a variable where there are variables.
	NamedForm
	// AuthoredForm is a guardrail author's expression, so it may fail and may cost much.
	AuthoredForm
	// VariableForm is an author's variable, filled in. See Hoist.
	VariableForm
	// StandInForm is a value that stands in for its third argument while its second is true.
	StandInForm
	// BindForm is CEL's missing let: in its second argument, its one local is the first. Its text is the loop that does it.
	BindForm
)

// The constants that And, Or and Not fold away.
var (
	True  = Constant("true")
	False = Constant("false")
)

// New makes a node.
func New(form Form, text string, args ...*Node) *Node {
	return Node{Form: form, Text: text, Args: args}.sealed()
}

// sealed works out what follows from the exported fields. The ID is an FNV-1a hash.
func (n Node) sealed() *Node {
	mix := func(value ID) { n.id = (n.id ^ value) * 1099511628211 }
	n.id, n.width, n.forms = 14695981039346656037+ID(n.Form), 2*len(n.Args), 1<<n.Form
	for _, text := range append([]string{n.Text}, n.Locals...) {
		for i := range len(text) {
			mix(ID(text[i]))
		}
		mix(256)
		n.width += len(text)
	}
	for _, arg := range n.Args {
		mix(arg.id >> 32)
		mix(arg.id)
		n.width, n.forms = n.width+arg.width, n.forms|arg.forms
	}
	return &n
}

// ID tells nodes apart.
func (n *Node) ID() ID { return n.id }

// Width is about the length of the text on one line.
func (n *Node) Width() int { return n.width }

// Has reports whether the node, or one inside it, is of a form.
func (n *Node) Has(form Form) bool { return n.forms&(1<<form) != 0 }

// Is reports whether the node is of a form, with one of the texts.
func (n *Node) Is(form Form, texts ...string) bool {
	return n.Form == form && slices.Contains(texts, n.Text)
}

// IsLoop reports whether the node is one of these loops, with one loop variable.
func (n *Node) IsLoop(names ...string) bool { return n.Is(MethodForm, names...) && len(n.Locals) == 1 }

// Bare is the node without the comments and names around it.
func (n *Node) Bare() *Node {
	for n.Form == CommentForm || n.Form == NamedForm || n.Form == AuthoredForm || n.Form == VariableForm {
		n = n.Args[0]
	}
	return n
}

// With is the node with other arguments, and its constants folded.
func (n *Node) With(args ...*Node) *Node {
	switch {
	case slices.Equal(args, n.Args):
		return n
	case n.Is(OperatorForm, and):
		return And(args...)
	case n.Is(OperatorForm, or):
		return Or(args...)
	case n.Is(OperatorForm, not):
		return Not(args[0])
	case n.Form == BindForm:
		return bind(n.Text, n.Locals[0], args[0], args[1])
	}
	changed := *n
	changed.Args = args
	return changed.sealed()
}

// Rewrite replaces each outermost node for which the function returns one.
func (n *Node) Rewrite(replace func(*Node) *Node) *Node {
	if replacement := replace(n); replacement != nil {
		return replacement
	}
	args := n.Args
	for i, arg := range n.Args {
		if changed := arg.Rewrite(replace); changed != arg {
			if &args[0] == &n.Args[0] {
				args = slices.Clone(args)
			}
			args[i] = changed
		}
	}
	return n.With(args...)
}

// Replace is Rewrite for the nodes of one form. It passes over the parts that have none.
func (n *Node) Replace(form Form, replace func(*Node) *Node) *Node {
	return n.Rewrite(func(inner *Node) *Node {
		if !inner.Has(form) {
			return inner
		} else if inner.Form == form {
			return replace(inner)
		}
		return nil
	})
}

// Find gives the first node, from the outside in, of which the test is true, or nil.
func (n *Node) Find(test func(*Node) bool) *Node {
	if test(n) {
		return n
	}
	for _, arg := range n.Args {
		if found := arg.Find(test); found != nil {
			return found
		}
	}
	return nil
}

// Mentions reports whether the expression reads a name that it does not bind.
func (n *Node) Mentions(name string) bool {
	args := n.Args
	if slices.Contains(n.Locals, name) {
		args = args[:1]
	}
	return n.Is(NameForm, name) || slices.ContainsFunc(args, func(arg *Node) bool { return arg.Mentions(name) })
}

// Quote writes text as a CEL string literal. Go's escapes are all CEL's too.
func Quote(text string) string {
	if strings.ContainsAny(text, `'"\`) || !strconv.CanBackquote(text) {
		return strconv.Quote(text)
	}
	return "'" + text + "'"
}

// AsText is the text of a string literal.
func (n *Node) AsText() (string, bool) {
	switch {
	case n.Form != ConstantForm:
	case n.Text[0] == '\'':
		return n.Text[1 : len(n.Text)-1], true
	case n.Text[0] == '"':
		text, err := strconv.Unquote(n.Text)
		return text, err == nil
	}
	return "", false
}
