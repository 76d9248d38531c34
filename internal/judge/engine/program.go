// Package engine evaluates compiled guardrails. The server and every offline command judge
// requests through it.
package engine

import (
	"errors"
	"fmt"
	"sync"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"

	"github.com/guardbee/guardbee/internal/judge/compiler"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// Program is a guardrail that is ready to judge. It is safe for concurrent use. Its CEL is written
// and compiled when first needed, so a command pays only for what it touches.
type Program struct {
	guardrail.Guardrail
	plan func() *plan
}

// plan is a Logic with a compiled expression for each of its texts.
type plan struct {
	compiler.Logic
	variables []expression
	// constants has the value of each variable that needs no evaluation, and nil for the rest.
	constants []ref.Val
	callers   callerMemory
	// slots gives a variable's index from its id.
	slots    []int
	refusals []int
	messages []expression
}

type expression func() (cel.Program, error)

// New makes a program from a guardrail that has passed its Validate.
func New(g guardrail.Guardrail, words guardrail.Vocabulary) *Program {
	g = g.WithDefaults()
	return &Program{Guardrail: g, plan: sync.OnceValue(func() *plan { return newPlan(g, words) })}
}

// Logic is the guardrail's CEL.
func (p *Program) Logic() compiler.Logic { return p.plan().Logic }

func newPlan(g guardrail.Guardrail, words guardrail.Vocabulary) *plan {
	p := &plan{Logic: compiler.Compile(g, words)}
	for slot, variable := range p.Variables {
		id := variableID(variable.Name)
		p.slots = append(p.slots, make([]int, max(0, id+1-len(p.slots)))...)
		p.slots[id] = slot
		p.constants = append(p.constants, map[string]ref.Val{"true": types.True, "false": types.False}[variable.Expression])
		p.variables = append(p.variables, expressionFor(variable.Expression, variable.Source != nil))
	}
	for _, refusal := range p.Refusals {
		p.refusals = append(p.refusals, variableID(refusal.When))
		p.messages = append(p.messages, expressionFor(refusal.Message, false))
	}
	return p
}

// Warm compiles everything now, so that no request waits for it.
func (p *Program) Warm() error {
	var errs []error
	for _, expressions := range [][]expression{p.plan().variables, p.plan().messages} {
		for _, compile := range expressions {
			if _, err := compile(); err != nil {
				errs = append(errs, fmt.Errorf("%s: %w", p.Name, err))
			}
		}
	}
	return errors.Join(errs...)
}

type expressionKey struct {
	text     string
	authored bool
}

// expressions are shared, because guardrails have much of their generated text in common.
var expressions sync.Map

func expressionFor(text string, authored bool) expression {
	shared, _ := expressions.LoadOrStore(expressionKey{text, authored}, expression(sync.OnceValues(func() (cel.Program, error) {
		checked, issues := dialectOf(OldestWithPolicies).generated.Compile(text)
		if issues.Err() != nil {
			// Lint has decided whether this guardrail may use newer CEL.
			if checked, issues = dialectOf(Newest).generated.Compile(text); issues.Err() != nil {
				return nil, issues.Err()
			}
		}
		return interpreterEnv().Program(checked, cel.EvalOptions(cel.OptOptimize),
			cel.CustomDecoratorV2(withShortcuts(checked.NativeRep(), authored)), cel.CustomDecoratorV2(withMeter(checked.NativeRep(), authored)))
	})))
	return shared.(expression)
}
