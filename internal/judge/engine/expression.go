package engine

import (
	"strconv"
	"sync"
	"sync/atomic"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/decls"

	"github.com/guardbee/guardbee/internal/judge/tree"
)

// expression is a tree that is ready to run. Guardrails have many trees in common, so each is compiled
// once for the process, and evaluated once for a request.
type expression struct {
	// slot is where a Session keeps the value. CEL reads it as variables.vSLOT.
	slot int
	// authored is true if it holds an author's CEL, also by way of its named parts.
	authored bool
	named    []*expression
	program  func() (cel.Program, error)
}

// Expressions are found by their tree's ID, and by their variable's name.
var (
	expressions, variables sync.Map
	slots                  atomic.Int64
)

func expressionFor(n *tree.Node) *expression {
	for n.Form == tree.NamedForm {
		n = n.Args[0]
	}
	if known, found := expressions.Load(n.ID()); found {
		return known.(*expression)
	}
	x := &expression{slot: int(slots.Add(1)), authored: n.Has(tree.AuthoredForm)}
	own := n.Replace(tree.NamedForm, func(part *tree.Node) *tree.Node {
		x.named = append(x.named, expressionFor(part))
		return tree.Name("variables." + x.named[len(x.named)-1].name())
	})
	x.program = sync.OnceValues(func() (cel.Program, error) {
		// Lint decides whether a guardrail may use CEL as new as this.
		checked, issues := tree.DialectOf(tree.Newest).Everything.Compile(own.String())
		if issues.Err() != nil {
			return nil, issues.Err()
		}
		return programFor(checked, own.Has(tree.AuthoredForm))
	})
	variables.Store(x.name(), x)
	known, _ := expressions.LoadOrStore(n.ID(), x)
	return known.(*expression)
}

func (x *expression) name() string { return "v" + strconv.Itoa(x.slot) }

// warm compiles the expression and its named parts.
func (x *expression) warm() error {
	for _, part := range x.named {
		if err := part.warm(); err != nil {
			return err
		}
	}
	_, err := x.program()
	return err
}

func programFor(checked *cel.Ast, authored bool) (cel.Program, error) {
	env, err := interpreterEnv()
	if err != nil {
		return nil, err
	}
	return env.Program(checked, cel.EvalOptions(cel.OptOptimize), cel.CustomDecoratorV2(withMeter(checked.NativeRep(), authored)))
}

// interpreterEnv has Kubernetes' functions without its cost tracker, which makes evaluation several
// times slower, and quadratic in a list's length. The meter takes its place.
var interpreterEnv = sync.OnceValues(func() (*cel.Env, error) {
	plain, err := cel.NewEnv(cel.OptionalTypes())
	if err != nil {
		return nil, err
	}
	var functions []*decls.FunctionDecl
	own := plain.Functions()
	for name, function := range tree.DialectOf(tree.Newest).Stored.Functions() {
		if known, found := own[name]; !found || len(function.OverloadDecls()) > len(known.OverloadDecls()) {
			functions = append(functions, function)
		}
	}
	return plain.Extend(cel.FunctionDecls(functions...), tree.DeclareRead(cel.FunctionBinding(read)))
})
