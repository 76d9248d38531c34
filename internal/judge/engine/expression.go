package engine

import (
	"strconv"
	"sync"

	"github.com/google/cel-go/cel"

	"github.com/guardbee/guardbee/internal/judge/compiler"
)

// expression is one text of CEL. Guardrails have much of their text in common, so each text is
// compiled once for the process, and has the same variable name in every guardrail.
type expression struct {
	// slot is where a Session keeps the value.
	slot int
	// reference is the CEL that reads the value.
	reference string
	program   func() (cel.Program, error)

	falseIfUnknown bool
}

// expressions can be found by what they define, and by their reference.
var expressions = struct {
	sync.Mutex
	known map[compiler.Variable]*expression
	count int
}{known: map[compiler.Variable]*expression{}}

func named(reference string) *expression {
	return expressionFor(compiler.Variable{Expression: reference})
}

func expressionFor(v compiler.Variable) *expression {
	v.Name = ""
	expressions.Lock()
	defer expressions.Unlock()
	if known := expressions.known[v]; known != nil {
		return known
	}
	x := &expression{slot: expressions.count, reference: "variables.v" + strconv.Itoa(expressions.count), falseIfUnknown: v.FalseIfUnknown}
	x.program = sync.OnceValues(func() (cel.Program, error) {
		// Lint decides whether a guardrail may use CEL as new as this.
		checked, issues := dialectOf(Newest).generated.Compile(v.Expression)
		if issues.Err() != nil {
			return nil, issues.Err()
		}
		return programFor(checked, v.Authored)
	})
	expressions.count++
	expressions.known[v], expressions.known[compiler.Variable{Expression: x.reference}] = x, x
	return x
}

func programFor(checked *cel.Ast, authored bool) (cel.Program, error) {
	return interpreterEnv().Program(checked, cel.EvalOptions(cel.OptOptimize),
		cel.CustomDecoratorV2(withShortcuts(checked.NativeRep())), cel.CustomDecoratorV2(withMeter(checked.NativeRep(), authored)))
}
