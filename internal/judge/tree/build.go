package tree

import (
	"regexp"
	"slices"
	"strconv"

	"github.com/google/cel-go/common/operators"
)

const (
	and = operators.LogicalAnd
	or  = operators.LogicalOr
	not = operators.LogicalNot
)

// Name is a name.
func Name(name string) *Node { return New(NameForm, name) }

// Constant is a constant, as CEL writes it.
func Constant(text string) *Node { return New(ConstantForm, text) }

// Text is a string literal.
func Text[T ~string](text T) *Node { return Constant(Quote(string(text))) }

// Int is an integer literal.
func Int(number int) *Node { return Constant(strconv.Itoa(number)) }

// List is a list.
func List(entries ...*Node) *Node { return New(ListForm, "", entries...) }

// Loop is a method that binds a name, such as exists.
func Loop(subject *Node, method, name string, body ...*Node) *Node {
	return Node{Form: MethodForm, Text: method, Locals: []string{name}, Args: append([]*Node{subject}, body...)}.sealed()
}

// Of is CEL that the program wrote, in which _0, _1 and so on stand for the arguments.
func Of(template string, args ...*Node) *Node {
	parsed, err := parse(template, false)
	if err != nil {
		panic(err) // The template is part of the program.
	}
	return parsed.Replace(NameForm, func(n *Node) *Node {
		if len(n.Text) == 2 && n.Text[0] == '_' {
			return args[n.Text[1]-'0']
		}
		return n
	})
}

// And is true if all the terms are.
func And(terms ...*Node) *Node { return combine(and, True, False, terms) }

// Or is true if any term is.
func Or(terms ...*Node) *Node { return combine(or, False, True, terms) }

func combine(operator string, neutral, decisive *Node, terms []*Node) *Node {
	var kept []*Node
	for _, term := range terms {
		parts := []*Node{term}
		if term.Is(OperatorForm, operator) {
			parts = term.Args
		}
		for _, part := range parts {
			if part.id == decisive.id {
				return decisive
			} else if part.id != neutral.id && !slices.ContainsFunc(kept, func(known *Node) bool { return known.id == part.id }) {
				kept = append(kept, part)
			}
		}
	}
	switch len(kept) {
	case 0:
		return neutral
	case 1:
		return kept[0]
	}
	return New(OperatorForm, operator, kept...)
}

// Not is the opposite of a test.
func Not(test *Node) *Node {
	switch test.id {
	case True.id:
		return False
	case False.id:
		return True
	}
	return New(OperatorForm, not, test)
}

// Comment puts a line of the program's own text above a node.
func Comment(text string, n *Node) *Node { return unlessConstant(CommentForm, text, n) }

// Named marks a node to be evaluated once, under a name that says what it holds.
func Named(name string, n *Node) *Node { return unlessConstant(NamedForm, name, n) }

func unlessConstant(form Form, text string, n *Node) *Node {
	if n.Form == ConstantForm {
		return n
	}
	return New(form, text, n)
}

// Authored marks an author's expression.
func Authored(n *Node) *Node { return New(AuthoredForm, "", n) }

// Hoist names each author's variable that has a loop and stands in another, where it would be evaluated at every turn.
// A named part is evaluated apart from where it stands, so it takes along the objects that are bound around it.
func Hoist(whole *Node) *Node {
	var hoist func(n *Node, inLoop bool, around func(*Node) *Node) *Node
	hoist = func(n *Node, inLoop bool, around func(*Node) *Node) *Node {
		switch {
		case !n.Has(VariableForm) || n.Form == MethodForm && slices.Contains(n.Locals, "object"):
			return n
		case n.Form == NamedForm:
			return Named(n.Text, Hoist(n.Args[0]))
		case n.Form == VariableForm && inLoop && n.HasLoop():
			return Named("variable_"+n.Text, around(Authored(hoist(n.Args[0], false, around))))
		}
		args := slices.Clone(n.Args)
		for i := range args {
			if i == 1 && n.bindsInput() {
				outer := around
				around = func(inner *Node) *Node { return outer(Let(n.Locals[0], args[0], inner)) }
			}
			args[i] = hoist(args[i], inLoop || i > 0 && n.Form == MethodForm && len(n.Locals) > 0, around)
		}
		return n.With(args...)
	}
	return hoist(whole, false, func(n *Node) *Node { return n })
}

func (n *Node) bindsInput() bool {
	return n.Form == BindForm && slices.Contains([]string{"object", "oldObject", "request"}, n.Locals[0])
}

// HasLoop reports whether the expression loops anywhere.
func (n *Node) HasLoop() bool {
	return n.Find(func(inner *Node) bool { return inner.Form == MethodForm && len(inner.Locals) > 0 }) != nil
}

// StandIn is value while the test is true, and otherwise usual.
func StandIn(value, test, usual *Node) *Node { return New(StandInForm, "", value, test, usual) }

// Let is body, in which name is value.
func Let(name string, value, body *Node) *Node { return bind("map", name, value, body) }

// LetTest is Let for a body that is true or false. It reads better, and costs less.
func LetTest(name string, value, body *Node) *Node { return bind("exists", name, value, body) }

func bind(loop, name string, value, body *Node) *Node {
	bound, seeing := Node{Form: BindForm, Text: loop, Locals: []string{name}, Args: []*Node{value, body}}.sealed(), body
	if bound.bindsInput() {
		seeing = body.Replace(NamedForm, func(*Node) *Node { return Name("") }) // A named part sees the input as it was sent.
	}
	if value.Is(NameForm, name) || !seeing.Mentions(name) {
		return body
	}
	return bound
}

var identifier = regexp.MustCompile(`^[a-zA-Z_][a-zA-Z0-9_]*$`)

// keywords cannot follow a dot on every API server.
var keywords = []string{"true", "false", "null", "in", "as", "break", "const", "continue", "else", "for", "function", "if", "import",
	"let", "loop", "package", "return", "var", "void", "while"}

// Maybe reads a path of fields, and is optional.none() where one is absent.
func Maybe(from *Node, fields ...string) *Node {
	for _, field := range fields {
		if followsDot(field) {
			from = New(FieldForm, "?"+field, from)
		} else {
			from = New(OperatorForm, operators.OptIndex, from, Text(field))
		}
	}
	return from
}

func followsDot(field string) bool {
	return identifier.MatchString(field) && !slices.Contains(keywords, field)
}

// Field reads a path of fields, and fails where one is absent.
func Field(from *Node, fields ...string) *Node {
	for _, field := range fields {
		if followsDot(field) {
			from = New(FieldForm, field, from)
		} else {
			from = New(OperatorForm, operators.Index, from, Text(field))
		}
	}
	return from
}

// Holds is true if there is a value other than null at a path of fields. Unlike Maybe, it compiles on every release.
func Holds(from *Node, fields ...string) *Node {
	var tests []*Node
	for _, field := range fields {
		has := Of("_0 in _1", Text(field), from)
		if from = Field(from, field); followsDot(field) {
			has = New(FunctionForm, "has", from)
		}
		tests = append(tests, has, Of("_0 != null", from))
	}
	return And(tests...)
}

// IndexedLoop is a method that binds an entry's index and the entry, such as transformList.
func IndexedLoop(subject *Node, method, index, name string, body ...*Node) *Node {
	return Node{Form: MethodForm, Text: method, Locals: []string{index, name}, Args: append([]*Node{subject}, body...)}.sealed()
}
