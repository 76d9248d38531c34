package engine

import (
	"strings"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/overloads"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/interpreter"

	"github.com/guardbee/guardbee/internal/judge/lazyjson"
)

// shortcut gives a step's value in the usual case, and nil in any other, which is left to the
// interpreter. Most of a guardrail's steps read a variable or a field, or test a prefix, and the
// interpreter's general way of doing those costs several times as much.
type shortcut func(*interpreter.ExecutionFrame) ref.Val

type withShortcut struct {
	interpreter.InterpretableV2
	try shortcut
}

func (s *withShortcut) Exec(frame *interpreter.ExecutionFrame) ref.Val {
	if value := s.try(frame); value != nil {
		return value
	}
	return s.InterpretableV2.Exec(frame)
}

func (s *withShortcut) Eval(vars interpreter.Activation) ref.Val {
	return s.Exec(interpreter.AsFrame(vars))
}

func withShortcuts(expression *ast.AST) interpreter.InterpretableDecoratorV2 {
	reads := map[int64]shortcut{}
	ast.PostOrderVisit(expression.Expr(), ast.NewExprVisitor(func(node ast.Expr) {
		if selection := node.AsSelect(); node.Kind() == ast.SelectKind && selection.Operand().AsIdent() == "variables" {
			reads[node.ID()] = readVariable(selection.FieldName())
		} else if p, isPath := pathOf(node); isPath {
			// The interpreter must see a path whole, so only its last step gets a shortcut.
			delete(reads, p.previous)
			reads[node.ID()] = p.read
		}
	}))
	return func(step interpreter.InterpretableV2) (interpreter.InterpretableV2, error) {
		try := reads[step.ID()]
		delete(reads, step.ID()) // The planner shows a step again when it indexes its result.
		if call, isCall := step.(interpreter.InterpretableCall); isCall && call.Function() == overloads.StartsWith {
			try = testPrefix(call.Args()[0], call.Args()[1])
		}
		if try == nil {
			return step, nil
		}
		return &withShortcut{step, try}, nil
	}
}

func readVariable(name string) shortcut {
	x := named("variables." + name)
	return func(frame *interpreter.ExecutionFrame) ref.Val {
		variables, _ := frame.ResolveName("variables")
		if a, ours := variables.(activation); ours {
			return a.value(x)
		}
		return nil
	}
}

func testPrefix(subject, prefix interpreter.InterpretableV2) shortcut {
	constant, isConstant := prefix.(interpreter.InterpretableConst)
	if !isConstant {
		return nil
	}
	wanted, _ := constant.Value().(types.String)
	return func(frame *interpreter.ExecutionFrame) ref.Val {
		value := subject.Exec(frame)
		if text, isText := value.(types.String); isText {
			return types.Bool(strings.HasPrefix(string(text), string(wanted)))
		}
		return types.MaybeNoSuchOverloadErr(value)
	}
}

// path is a name followed by any number of constant keys, such as object.spec.?tolerations.
type path struct {
	root string
	keys []string
	// required counts the keys before the first optional one.
	required int
	// tested is true of has(...).
	tested   bool
	previous int64
}

func pathOf(node ast.Expr) (path, bool) {
	if node.Kind() == ast.IdentKind {
		return path{root: node.AsIdent()}, node.AsIdent() != "variables"
	}
	from, key, optional := stepOf(node)
	if from == nil {
		return path{}, false
	}
	p, isPath := pathOf(from)
	if !optional && p.required == len(p.keys) {
		p.required++
	}
	isPath = isPath && !p.tested
	p.keys, p.tested, p.previous = append(p.keys, key), node.AsSelect().IsTestOnly(), from.ID()
	return p, isPath
}

// stepOf takes apart a.b, a.?b, a['b'] and a[?'b']. For any other node, from is nil.
func stepOf(node ast.Expr) (from ast.Expr, key string, optional bool) {
	if node.Kind() == ast.SelectKind {
		return node.AsSelect().Operand(), node.AsSelect().FieldName(), false
	}
	function, args := node.AsCall().FunctionName(), node.AsCall().Args()
	if function == operators.OptSelect || function == operators.Index || function == operators.OptIndex {
		if text, isText := args[1].AsLiteral().(types.String); isText {
			return args[0], string(text), function != operators.Index
		}
	}
	return nil, "", false
}

func (p path) read(frame *interpreter.ExecutionFrame) ref.Val {
	root, _ := frame.ResolveName(p.root)
	value, _ := root.(ref.Val)
	for i, key := range p.keys {
		object, isObject := value.(*lazyjson.Object)
		if !isObject {
			return nil
		}
		switch value = object.Field(key); {
		case value != nil:
		case p.tested && i >= min(p.required, len(p.keys)-1):
			return types.False
		case i >= p.required:
			return types.OptionalNone
		default:
			return nil
		}
	}
	switch _, failed := value.(*types.Err); {
	case failed:
		return nil
	case p.tested:
		return types.True
	case p.required < len(p.keys):
		return types.OptionalOf(value)
	}
	return value
}
