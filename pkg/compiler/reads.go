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

// pathFrom follows field selections outwards from a node, and writes them with optional syntax.
func pathFrom(node ast.NavigableExpr) string {
	parent, ok := node.Parent()
	if !ok {
		return ""
	}
	if parent.Kind() == ast.SelectKind {
		return ".?" + parent.AsSelect().FieldName() + pathFrom(parent)
	}
	if parent.Kind() != ast.CallKind {
		return ""
	}
	call := parent.AsCall()
	if len(call.Args()) != 2 || call.Args()[0].ID() != node.ID() {
		return ""
	}
	key, isText := call.Args()[1].AsLiteral().(types.String)
	switch function := call.FunctionName(); {
	case isText && function == operators.OptSelect:
		return ".?" + string(key) + pathFrom(parent)
	case isText && (function == operators.Index || function == operators.OptIndex):
		return "[?" + Quote(string(key)) + "]" + pathFrom(parent)
	}
	return ""
}
