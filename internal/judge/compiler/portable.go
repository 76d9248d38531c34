package compiler

import (
	"slices"
	"strings"

	"github.com/google/cel-go/common/operators"

	"github.com/guardbee/guardbee/internal/judge/tree"
)

// portable settles the spellings that work in one place and are an error in another. It only ever turns an error into a value.
//   - object.spec.volumes.orValue([]) lacks a ?. Older API servers give the field's value, and newer ones fail.
//   - ratio * 100.0 needs double(ratio). A policy gets a 1.0 as it was sent, but a webhook gets 1, and so does a later patch.
//   - Kubernetes 1.30 cannot compile labels[?'a'].optMap(...) unless the subject has a name.
func portable(expression *tree.Node) *tree.Node {
	return expression.Rewrite(func(n *tree.Node) *tree.Node {
		switch {
		case n.Is(tree.MethodForm, "orValue", "or") && len(n.Args) == 2:
			return n.With(asOptional(portable(n.Args[0])), portable(n.Args[1]))
		case n.IsLoop("optMap", "optFlatMap") && n.Args[0].Find(func(step *tree.Node) bool { return step.Is(tree.OperatorForm, operators.OptIndex) }) != nil:
			return tree.Let("readEntry", portable(n.Args[0]), n.With(tree.Name("readEntry"), portable(n.Args[1])))
		case isArithmetic(n) && isFraction(n):
			return n.With(asFraction(portable(n.Args[0])), asFraction(portable(n.Args[1])))
		}
		return nil
	})
}

// asOptional makes the last step of a path optional, unless an earlier one is.
func asOptional(n *tree.Node) *tree.Node {
	if n.Form == tree.VariableForm {
		return n.With(asOptional(n.Args[0]))
	}
	if n.Is(tree.OperatorForm, operators.Conditional) {
		return n.With(n.Args[0], asOptional(n.Args[1]), asOptional(n.Args[2]))
	}
	root := n
	for root.Form == tree.FieldForm && !strings.HasPrefix(root.Text, "?") || root.Is(tree.OperatorForm, operators.Index) {
		root = root.Args[0].Bare()
	}
	switch {
	case root == n || root.Form == tree.FieldForm || root.Is(tree.OperatorForm, operators.OptIndex):
		return n
	case root.Form == tree.ListForm || root.Form == tree.MapForm || root.Form == tree.BindForm || root.IsLoop("map"):
		return n // Its entries may be optional themselves.
	case n.Form == tree.FieldForm:
		return tree.New(tree.FieldForm, "?"+n.Text, n.Args...)
	}
	return tree.New(tree.OperatorForm, operators.OptIndex, n.Args...)
}

func isArithmetic(n *tree.Node) bool {
	return n.Is(tree.OperatorForm, operators.Add, operators.Subtract, operators.Multiply, operators.Divide)
}

func isFraction(n *tree.Node) bool {
	if n = n.Bare(); n.Form == tree.ConstantForm {
		return strings.ContainsAny(n.Text[:1], "-0123456789") && strings.ContainsAny(n.Text, ".e")
	}
	return n.Is(tree.FunctionForm, "double") || (isArithmetic(n) || n.Is(tree.MethodForm, "orValue")) && slices.ContainsFunc(n.Args, isFraction)
}

func asFraction(n *tree.Node) *tree.Node {
	switch {
	case isArithmetic(n):
		return n.With(asFraction(n.Args[0]), asFraction(n.Args[1]))
	case n.Form == tree.ConstantForm || n.Is(tree.FunctionForm, "double"):
		return n
	}
	return tree.New(tree.FunctionForm, "double", n)
}
