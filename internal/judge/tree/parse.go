package tree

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

// macroFreeParser leaves has() and loops as the calls that the author wrote.
var macroFreeParser = sync.OnceValues(func() (*parser.Parser, error) {
	return parser.NewParser(parser.EnableOptionalSyntax(true), parser.ErrorReportingLimit(1))
})

// Parse reads an author's expression.
func Parse(text string) (*Node, error) { return parse(text, true) }

type source struct {
	text     string
	authored bool
}

// parsed spares each ring of a fleet the parser, which is most of the time that reading a guardrail takes.
var parsed sync.Map

func parse(text string, authored bool) (*Node, error) {
	if known, found := parsed.Load(source{text, authored}); found {
		return known.(*Node), nil
	}
	reader, err := macroFreeParser()
	if err != nil {
		return nil, err
	}
	read, problems := reader.Parse(common.NewTextSource(text))
	if found := problems.GetErrors(); len(found) > 0 {
		return nil, fmt.Errorf("does not compile: %s", Describe(found[0]))
	}
	converted := converter{read.SourceInfo(), authored}.convert(read.Expr(), nil)
	parsed.Store(source{text, authored}, converted)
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

// reserved are the names that have a meaning of their own. An author's loop variable with such a name gets one
// more underscore, so that it cannot hide the real one from a variable that is filled in.
var reserved = regexp.MustCompile(`^(object|oldObject|request|variables|oldVariables|params|namespaceObject|reads|guardbee|objectName|readEntry)_*$`)

type converter struct {
	positions *ast.SourceInfo
	authored  bool
}

func (c converter) local(name string) string {
	if c.authored && reserved.MatchString(name) {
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

func (c converter) convert(e ast.Expr, bound []string) *Node {
	var n Node
	add := func(child ast.Expr, optional bool) {
		converted := c.convert(child, bound)
		if optional {
			converted = New(OptionalForm, "", converted)
		}
		if n.Is(OperatorForm, and, or) && converted.Is(OperatorForm, n.Text) {
			n.Args = append(n.Args, converted.Args...)
		} else {
			n.Args = append(n.Args, converted)
		}
	}
	switch e.Kind() {
	case ast.IdentKind:
		if n.Text = strings.TrimPrefix(e.AsIdent(), "."); slices.Contains(bound, e.AsIdent()) {
			n.Text = c.local(n.Text)
		}
	case ast.LiteralKind:
		n.Form = ConstantForm
		if text, isText := e.AsLiteral().(types.String); isText {
			n.Text = Quote(string(text))
		} else {
			n.Text, _ = parser.Unparse(e, nil) // It can write every constant that it can read.
		}
	case ast.SelectKind:
		n.Form, n.Text = FieldForm, e.AsSelect().FieldName()
		add(e.AsSelect().Operand(), false)
	case ast.ListKind:
		n.Form = ListForm
		for i, element := range e.AsList().Elements() {
			add(element, e.AsList().IsOptional(int32(i)))
		}
	case ast.MapKind:
		n.Form = MapForm
		for _, entry := range e.AsMap().Entries() {
			add(entry.AsMapEntry().Key(), entry.AsMapEntry().IsOptional())
			add(entry.AsMapEntry().Value(), false)
		}
	case ast.StructKind:
		n.Form, n.Text = MapForm, e.AsStruct().TypeName()
		for _, entry := range e.AsStruct().Fields() {
			field := entry.AsStructField()
			n.Args = append(n.Args, Constant(map[bool]string{true: "?"}[field.IsOptional()]+field.Name()))
			add(field.Value(), false)
		}
	case ast.CallKind:
		call := e.AsCall()
		n.Form, n.Text = FunctionForm, call.FunctionName()
		args := call.Args()
		switch {
		case n.Text == operators.OptSelect:
			n.Form, n.Text, args = FieldForm, "?"+string(args[1].AsLiteral().(types.String)), args[:1]
		case operators.Precedence(n.Text) > 0:
			n.Form = OperatorForm
		case call.IsMemberFunction():
			n.Form = MethodForm
			add(call.Target(), false)
			for _, variable := range args[:localCount(call)] {
				bound, n.Locals = append(slices.Clone(bound), variable.AsIdent()), append(n.Locals, c.local(variable.AsIdent()))
			}
			args = args[len(n.Locals):]
		}
		for _, arg := range args {
			add(arg, false)
		}
	}
	if n.Form == FieldForm || n.Is(OperatorForm, operators.Index) {
		n.Line = c.positions.GetStartLocation(e.ID()).Line()
	}
	return n.sealed()
}
