package budget

import (
	"errors"
	"fmt"
	"slices"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"
)

// What cel-go's tracker charges for building a list and a map. Reading a name or a field costs 1.
const (
	listCost = 10
	mapCost  = 30
)

// analysis walks an expression as an interpreter would, but with a description of each value in place of the value.
type analysis struct {
	// cost is what has been charged since the enclosing loop's body, or branch, began.
	cost  polynomial
	marks int
	err   error
}

// scope holds the names that loops have bound, innermost first.
type scope struct {
	name  string
	value value
	outer *scope
}

func (s *scope) find(name string) (value, bool) {
	for ; s != nil; s = s.outer {
		if s.name == name {
			return s.value, true
		}
	}
	return value{}, false
}

func (a *analysis) newMark() mark {
	a.marks++
	return newMark(a.marks)
}

func (a *analysis) charge(n float64) { a.cost[constantTerm] += n }

func (a *analysis) fail(err error) value {
	if a.err == nil {
		a.err = err
	}
	return value{}
}

// apart evaluates an expression, and returns its cost without charging it.
func (a *analysis) apart(e ast.Expr, names *scope) (value, polynomial) {
	outer := a.cost
	defer func() { a.cost = outer }()
	a.cost = polynomial{}
	result := a.evaluate(e, names)
	return result, a.cost
}

func (a *analysis) evaluate(e ast.Expr, names *scope) value {
	if a.err != nil {
		return value{}
	}
	result := a.evaluateKind(e, names)
	if result.weight() > maxTerms || len(a.cost) > maxTerms {
		return a.fail(errors.New("it combines too many fields for its cost to be predicted"))
	}
	return result
}

func (a *analysis) evaluateKind(e ast.Expr, names *scope) value {
	switch e.Kind() {
	case ast.LiteralKind:
		switch literal := e.AsLiteral().(type) {
		case types.String:
			return text(constant(float64(len(literal))))
		case types.Bytes:
			return value{kinds: bytesKind, size: constant(float64(len(literal) + 1))}
		}
		return scalar
	case ast.IdentKind:
		return a.name(e.AsIdent(), names)
	case ast.SelectKind:
		field := a.field(a.operand(e.AsSelect().Operand(), names), e.AsSelect().FieldName())
		if e.AsSelect().IsTestOnly() {
			return scalar
		}
		return field
	case ast.ListKind:
		if !isLiteral(e) {
			a.charge(listCost)
		}
		if e.AsList().Size() == 0 {
			return value{kinds: collectionKind}
		}
		return list(constant(float64(e.AsList().Size())), "", a.anyOf(e.AsList().Elements(), names))
	case ast.MapKind:
		var keys, values []ast.Expr
		for _, entry := range e.AsMap().Entries() {
			keys, values = append(keys, entry.AsMapEntry().Key()), append(values, entry.AsMapEntry().Value())
		}
		if len(keys) == 0 {
			return value{kinds: collectionKind}
		}
		a.charge(mapCost)
		result := list(constant(float64(len(keys))), "", a.anyOf(keys, names))
		result.entry = new(a.anyOf(values, names))
		return result
	case ast.ComprehensionKind:
		return a.loop(e.AsComprehension(), names)
	case ast.CallKind:
		return a.call(e.AsCall(), names)
	}
	return a.fail(errors.New("it builds a typed object, whose cost is not known"))
}

var typeNames = []string{"bool", "bytes", "double", "int", "list", "map", "null_type", "optional_type", "string", "type", "uint"}

func (a *analysis) name(name string, names *scope) value {
	bound, found := names.find(name)
	switch {
	case found:
	case name == "object" || name == "oldObject" || name == "request":
		bound = root(name)
	case slices.Contains(typeNames, name):
		return scalar
	default:
		return a.fail(fmt.Errorf("it reads %s, whose size is not known", name))
	}
	a.charge(1)
	return bound
}

// operand evaluates what a field or an index is taken from, and charges for taking it.
func (a *analysis) operand(e ast.Expr, names *scope) value {
	a.charge(1)
	isAccess := e.Kind() == ast.CallKind && slices.Contains([]string{operators.OptSelect, operators.Index, operators.OptIndex}, e.AsCall().FunctionName())
	if e.Kind() != ast.IdentKind && e.Kind() != ast.SelectKind && !isAccess {
		a.charge(1)
	}
	return a.evaluate(e, names)
}

func (a *analysis) anyOf(expressions []ast.Expr, names *scope) (result value) {
	for _, e := range expressions {
		result = a.either(result, a.evaluate(e, names))
	}
	return result
}

// isLiteral is true of a list of literals, which is built once and not for each request.
func isLiteral(e ast.Expr) bool {
	return e.Kind() == ast.ListKind && !slices.ContainsFunc(e.AsList().Elements(), func(item ast.Expr) bool { return item.Kind() != ast.LiteralKind })
}

// loop covers all, exists, exists_one, map and filter. It assumes that none of them stops early.
func (a *analysis) loop(e ast.ComprehensionExpr, names *scope) value {
	over, loop := a.evaluate(e.IterRange(), names), a.newMark()
	start := a.evaluate(e.AccuInit(), names)
	inside := &scope{e.IterVar(), a.item(over, loop), &scope{e.AccuVar(), start, names}}
	_, condition := a.apart(e.LoopCondition(), inside)
	added, step := a.apart(e.LoopStep(), inside)
	a.cost.add(step.plus(condition).summed(loop, over.count()), 1)
	if added.item != nil {
		// The step adds at most one item to the list.
		start = list(over.count(), loop, *added.computedItem(""))
	}
	return a.evaluate(e.Result(), &scope{e.AccuVar(), start, names})
}

// call covers the calls that do not simply evaluate their arguments, and leaves the rest to apply.
func (a *analysis) call(e ast.CallExpr, names *scope) value {
	function, operands := e.FunctionName(), e.Args()
	if e.IsMemberFunction() {
		if _, bound := names.find(e.Target().AsIdent()); !bound && slices.Contains(namespaces, e.Target().AsIdent()) {
			function = e.Target().AsIdent() + "." + function
		} else {
			operands = append([]ast.Expr{e.Target()}, operands...)
		}
	}
	switch {
	case function == operators.Conditional:
		a.evaluate(operands[0], names)
		yes, ifYes := a.apart(operands[1], names)
		no, ifNo := a.apart(operands[2], names)
		a.cost.add(ifYes.or(ifNo), 1)
		return a.either(yes, no)
	case function == operators.OptSelect || function == operators.Index || function == operators.OptIndex:
		from := a.operand(operands[0], names)
		if name, literal := operands[1].AsLiteral().(types.String); literal {
			return a.field(from, string(name))
		}
		a.charge(1)
		return a.index(from, a.evaluate(operands[1], names))
	case (function == "optMap" || function == "optFlatMap") && len(operands) == 3:
		// Some releases evaluate the optional twice, and the others bind it to a name.
		content, cost := a.apart(operands[0], names)
		a.cost.add(cost, 2)
		a.charge(8)
		return a.evaluate(operands[2], &scope{operands[1].AsIdent(), content, names})
	case function == operators.In && searchIsFree(operands[1]):
		a.anyOf(operands, names)
		a.charge(1)
		return scalar
	}
	arguments := make([]value, len(operands))
	for i, operand := range operands {
		arguments[i] = a.evaluate(operand, names)
	}
	return a.apply(function, arguments)
}

// searchIsFree is true where `in` costs 1 and not the list's length. A list of literal strings becomes
// a set, and the tracker charges for a search only if it knows that the operand is a list.
func searchIsFree(e ast.Expr) bool {
	if e.Kind() == ast.CallKind {
		return e.AsCall().FunctionName() == "dyn"
	}
	return isLiteral(e) && !slices.ContainsFunc(e.AsList().Elements(), func(item ast.Expr) bool { return item.AsLiteral().Type() != types.StringType })
}
