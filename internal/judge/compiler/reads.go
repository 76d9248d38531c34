package compiler

import (
	"slices"
	"strings"
	"sync"

	"github.com/google/cel-go/common"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/parser"
)

// macroFreeParser leaves has() and comprehensions as calls, which is all that finding paths needs.
var macroFreeParser = sync.OnceValue(func() *parser.Parser {
	p, err := parser.NewParser(parser.EnableOptionalSyntax(true))
	if err != nil {
		panic(err)
	}
	return p
})

// sameInBoth is true if the stored and the submitted object agree in all that an expression reads.
func sameInBoth(expression string) string {
	parsed, errs := macroFreeParser().Parse(common.NewTextSource(expression))
	if len(errs.GetErrors()) > 0 {
		return never // The engine reports this when it compiles the expression.
	}
	var paths []string
	for _, node := range ast.MatchDescendants(ast.NavigateAST(parsed), ast.KindMatcher(ast.IdentKind)) {
		if node.AsIdent() == "object" {
			paths = append(paths, pathFrom(node))
		}
	}
	slices.Sort(paths)
	var terms []string
	for _, path := range paths {
		coveredBy := func(outer string) bool {
			return strings.HasPrefix(path, outer+".?") || strings.HasPrefix(path, outer+"[?")
		}
		if !slices.ContainsFunc(paths, coveredBy) {
			terms = append(terms, "object"+path+" == oldObject"+path)
		}
	}
	return and(terms...)
}

// pathFrom follows steps outwards from a node, and writes them with optional syntax.
func pathFrom(node ast.NavigableExpr) string {
	parent, hasParent := node.Parent()
	if !hasParent {
		return ""
	}
	switch step, isStep := StepOf(parent); {
	case !isStep:
		return ""
	case step.Indexed:
		return "[?" + Quote(step.Key) + "]" + pathFrom(parent)
	default:
		return ".?" + step.Key + pathFrom(parent)
	}
}

// Step is the selection of a constant key: a.b, a.?b, a['b'] or a[?'b'].
type Step struct {
	From              ast.Expr
	Key               string
	Optional, Indexed bool
}

// StepOf reports whether a node is a Step.
func StepOf(node ast.Expr) (Step, bool) {
	if node.Kind() == ast.SelectKind {
		return Step{From: node.AsSelect().Operand(), Key: node.AsSelect().FieldName()}, true
	}
	function, args := node.AsCall().FunctionName(), node.AsCall().Args()
	if function != operators.OptSelect && function != operators.Index && function != operators.OptIndex {
		return Step{}, false
	}
	key, isText := args[1].AsLiteral().(types.String)
	return Step{From: args[0], Key: string(key), Optional: function != operators.Index, Indexed: function != operators.OptSelect}, isText
}
