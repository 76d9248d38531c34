package compiler

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/google/cel-go/common"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/parser"
)

// node is an author's expression in a form that is easy to rewrite. Nodes are shared, and never changed.
type node struct {
	form form
	// text is a name, a constant as CEL writes it, a field, a function or operator, or a message's type.
	text string
	// args begin with what a field, method or loop is applied to. A map's are its keys and values in turn.
	args []*node
	// locals are the names that a loop binds in its other arguments.
	locals []string
}

type form int

const (
	nameForm form = iota
	constantForm
	fieldForm
	operatorForm
	functionForm
	methodForm
	listForm
	mapForm
	// optionalForm is the ? before an entry of a list or a map.
	optionalForm
)

// macroFreeParser leaves has() and loops as the calls that the author wrote.
var macroFreeParser = sync.OnceValues(func() (*parser.Parser, error) {
	return parser.NewParser(parser.EnableOptionalSyntax(true), parser.ErrorReportingLimit(1))
})

// parsedTexts spares each ring of a fleet the parser, which is most of the time that reading a guardrail takes.
var parsedTexts sync.Map

func parse(text string) (*node, error) {
	if known, found := parsedTexts.Load(text); found {
		return known.(*node), nil
	}
	reader, err := macroFreeParser()
	if err != nil {
		return nil, err
	}
	parsed, problems := reader.Parse(common.NewTextSource(text))
	if found := problems.GetErrors(); len(found) > 0 {
		return nil, fmt.Errorf("does not compile: %s", Describe(found[0]))
	}
	converted := convert(parsed.Expr(), nil)
	parsedTexts.Store(text, converted)
	return converted, nil
}

// Describe gives one of CEL's errors with its place.
func Describe(err *common.Error) string {
	message := strings.TrimSuffix(err.Message, " (in container '')")
	if err.Location.Line() < 1 {
		return message
	}
	return fmt.Sprintf("%s (line %d, column %d of the expression)", message, err.Location.Line(), err.Location.Column()+1)
}

// reserved are the names that have a meaning of their own. A loop variable with such a name gets one
// more underscore, so that no rewriting can mistake it for the real one.
var reserved = regexp.MustCompile(`^(object|oldObject|request|variables|oldVariables|params|guardbee|objectName)_*$`)

func local(name string) string {
	if reserved.MatchString(name) {
		return name + "_"
	}
	return name
}

// localCount is how many of a method's first arguments are loop variables.
func localCount(call ast.CallExpr) int {
	count := 0
	switch call.FunctionName() {
	case "map", "filter", "optMap", "optFlatMap", "sortBy":
		count = 1
	case "all", "exists", "exists_one", "existsOne":
		count = len(call.Args()) - 1
	case "transformList", "transformMap", "transformMapEntry":
		count = 2
	}
	if count < 1 || count >= len(call.Args()) || slices.ContainsFunc(call.Args()[:count], func(e ast.Expr) bool { return e.Kind() != ast.IdentKind }) {
		return 0
	}
	return count
}

func convert(e ast.Expr, bound []string) *node {
	n := &node{}
	add := func(child ast.Expr, optional bool) {
		converted := convert(child, bound)
		if optional {
			converted = &node{form: optionalForm, args: []*node{converted}}
		}
		n.args = append(n.args, converted)
	}
	switch e.Kind() {
	case ast.IdentKind:
		if n.text = strings.TrimPrefix(e.AsIdent(), "."); slices.Contains(bound, e.AsIdent()) {
			n.text = local(n.text)
		}
	case ast.LiteralKind:
		n.form = constantForm
		if text, isText := e.AsLiteral().(types.String); isText {
			n.text = Quote(string(text))
		} else {
			n.text, _ = parser.Unparse(e, nil) // It can write every constant that it can read.
		}
	case ast.SelectKind:
		n.form, n.text = fieldForm, e.AsSelect().FieldName()
		add(e.AsSelect().Operand(), false)
	case ast.ListKind:
		n.form = listForm
		for i, element := range e.AsList().Elements() {
			add(element, e.AsList().IsOptional(int32(i)))
		}
	case ast.MapKind:
		n.form = mapForm
		for _, entry := range e.AsMap().Entries() {
			add(entry.AsMapEntry().Key(), entry.AsMapEntry().IsOptional())
			add(entry.AsMapEntry().Value(), false)
		}
	case ast.StructKind:
		n.form, n.text = mapForm, e.AsStruct().TypeName()
		for _, entry := range e.AsStruct().Fields() {
			field := entry.AsStructField()
			n.args = append(n.args, &node{form: constantForm, text: map[bool]string{true: "?"}[field.IsOptional()] + field.Name()})
			add(field.Value(), false)
		}
	case ast.CallKind:
		call := e.AsCall()
		n.form, n.text = functionForm, call.FunctionName()
		args := call.Args()
		switch {
		case n.text == operators.OptSelect:
			n.form, n.text, args = fieldForm, "?"+string(args[1].AsLiteral().(types.String)), args[:1]
		case operators.Precedence(n.text) > 0:
			n.form = operatorForm
		case call.IsMemberFunction():
			n.form = methodForm
			add(call.Target(), false)
			for _, variable := range args[:localCount(call)] {
				bound, n.locals = append(slices.Clone(bound), variable.AsIdent()), append(n.locals, local(variable.AsIdent()))
			}
			args = args[len(n.locals):]
		}
		for _, arg := range args {
			add(arg, false)
		}
	}
	return n
}

func (n *node) is(form form, texts ...string) bool {
	return n.form == form && slices.Contains(texts, n.text)
}

// isLoop reports whether the node is one of these loops, with one loop variable.
func (n *node) isLoop(names ...string) bool { return n.is(methodForm, names...) && len(n.locals) == 1 }

// rewrite replaces each outermost node for which the function returns one.
func (n *node) rewrite(replace func(*node) *node) *node {
	if replacement := replace(n); replacement != nil {
		return replacement
	}
	changed := *n
	changed.args = make([]*node, len(n.args))
	for i, arg := range n.args {
		changed.args[i] = arg.rewrite(replace)
	}
	return &changed
}

// contains reports whether the test is true of the node or of one inside it.
func (n *node) contains(test func(*node) bool) bool {
	return test(n) || slices.ContainsFunc(n.args, func(arg *node) bool { return arg.contains(test) })
}

func (n *node) mentions(name string) bool {
	return n.contains(func(inner *node) bool { return inner.is(nameForm, name) })
}

// stored is the expression with the stored object in place of the submitted one.
func (n *node) stored() *node {
	return n.rewrite(func(inner *node) *node {
		if inner.is(nameForm, "object") {
			return &node{text: "oldObject"}
		}
		return nil
	})
}
