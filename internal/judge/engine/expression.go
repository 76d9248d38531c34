package engine

import (
	"strconv"
	"sync"

	"github.com/google/cel-go/cel"
)

// expression is one text of CEL. Guardrails have much of their text in common, so each text is
// compiled once for the process, and has the same variable name in every guardrail.
type expression struct {
	// slot is where a Session keeps the value.
	slot int
	// reference is the CEL that reads the value.
	reference string
	program   func() (cel.Program, error)
}

type expressionKey struct {
	text     string
	authored bool
}

// expressions can be found by their text and by their reference.
var expressions = struct {
	sync.Mutex
	byText map[expressionKey]*expression
	count  int
}{byText: map[expressionKey]*expression{}}

func expressionFor(text string, authored bool) *expression {
	expressions.Lock()
	defer expressions.Unlock()
	if known := expressions.byText[expressionKey{text, authored}]; known != nil {
		return known
	}
	x := &expression{slot: expressions.count, reference: "variables.v" + strconv.Itoa(expressions.count)}
	x.program = sync.OnceValues(func() (cel.Program, error) {
		// Lint decides whether a guardrail may use CEL as new as this.
		checked, issues := dialectOf(Newest).generated.Compile(text)
		if issues.Err() != nil {
			return nil, issues.Err()
		}
		return programFor(checked, authored)
	})
	expressions.count++
	expressions.byText[expressionKey{text, authored}], expressions.byText[expressionKey{x.reference, false}] = x, x
	return x
}

func programFor(checked *cel.Ast, authored bool) (cel.Program, error) {
	return interpreterEnv().Program(checked, cel.EvalOptions(cel.OptOptimize),
		cel.CustomDecoratorV2(withShortcuts(checked.NativeRep())), cel.CustomDecoratorV2(withMeter(checked.NativeRep(), authored)))
}
