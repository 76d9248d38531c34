package engine

import (
	"fmt"
	"time"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"
	"github.com/google/cel-go/interpreter"

	"github.com/guardbee/guardbee/internal/judge/lazyjson"
	"github.com/guardbee/guardbee/internal/judge/review"
	"github.com/guardbee/guardbee/internal/judge/tree"
)

// MaxEvaluationBytes is how much one guardrail's CEL may build for one review.
const MaxEvaluationBytes = 32 << 20

const (
	meterName     = "@meter"
	bytesPerValue = 32
	// Past either of these, an evaluation is heavy.
	lightSteps = 20_000
	lightBytes = 512 << 10
	// One step can take milliseconds, and a reading of the clock costs about as much as a quick one.
	stepsPerAsking = 8
)

// meter stops an evaluation that takes too long or builds too much.
type meter struct {
	steps, bytes int
	allowance    review.Allowance
	stopped      error
}

func (m *meter) charge(value ref.Val) {
	if size := weigh(value, MaxEvaluationBytes-m.bytes); size > 0 {
		m.bytes += size
		m.afford(0)
	}
	if m.steps++; m.steps%stepsPerAsking == 0 {
		m.check(m.allowance.Continue(m.steps > lightSteps))
	}
}

// afford makes sure that so many more bytes may be built.
func (m *meter) afford(bytes int) {
	if m.bytes+bytes > MaxEvaluationBytes {
		m.check(errTooBig)
	} else if m.bytes+bytes > lightBytes {
		m.check(m.allowance.Continue(true))
	}
}

var errTooBig = fmt.Errorf("%w: the rule would build more than %d MiB of values", review.ErrLimit, MaxEvaluationBytes>>20)

// check unwinds the interpreter on an error, as an error value would only be carried on with.
func (m *meter) check(err error) {
	if err != nil {
		m.stopped = err
		panic(interpreter.EvalCancelledError{Cause: interpreter.CostLimitExceeded, Message: err.Error()})
	}
}

// unhurried is the allowance away from a server: as much time as one would give, and no waiting.
type unhurried struct {
	timeout  time.Duration
	deadline time.Time
}

func (u *unhurried) Continue(bool) error {
	if u.deadline.IsZero() {
		u.deadline = time.Now().Add(review.WorkingTime(u.timeout))
	} else if time.Until(u.deadline) < 0 {
		return review.ErrTooSlow
	}
	return nil
}

// weigh estimates a value's bytes as if nothing in it were shared, and gives up past the limit.
// That also bounds the work of comparing, joining or formatting it.
func weigh(value ref.Val, limit int) int {
	total := bytesPerValue
	switch v := value.(type) {
	case types.Bool, types.Int, traits.MutableLister, traits.MutableMapper:
		return 0 // A comprehension's accumulator is charged entry by entry.
	case types.String:
		total += len(v)
	case types.Bytes:
		total += len(v)
	case *lazyjson.Object:
		total += len(v.Raw()) / 4
	case *types.Optional:
		if v.HasValue() {
			total += weigh(v.GetValue(), limit)
		}
	case traits.Lister:
		for i, size := types.Int(0), v.Size().(types.Int); i < size && total <= limit; i++ {
			total += bytesPerValue/2 + weigh(v.Get(i), limit-total)
		}
	case traits.Mapper:
		for it := v.Iterator(); total <= limit && it.HasNext() == types.True; {
			key := it.Next()
			total += bytesPerValue + weigh(key, limit) + weigh(v.Get(key), limit-total)
		}
	}
	return total
}

// withMeter wraps each turn of a loop and, in an author's expression, each step that can build a value.
func withMeter(expression *ast.AST, authored bool) interpreter.InterpretableDecoratorV2 {
	turns := map[int64]bool{}
	for _, loop := range ast.MatchDescendants(ast.NavigateAST(expression), ast.KindMatcher(ast.ComprehensionKind)) {
		turns[loop.AsComprehension().LoopCondition().ID()] = true
	}
	// A loop puts each entry in a list of its own to append it, which builds nothing more.
	wrappers := map[int64]bool{}
	for _, list := range ast.MatchDescendants(ast.NavigateAST(expression), ast.KindMatcher(ast.ListKind)) {
		wrappers[list.ID()] = list.AsList().Size() == 1 && isChargedAsBuilt(list.AsList().Elements()[0])
	}
	return func(step interpreter.InterpretableV2) (interpreter.InterpretableV2, error) {
		if turns[step.ID()] {
			return metered{step}, nil
		} else if !authored || wrappers[step.ID()] {
			return step, nil
		}
		// These keep their kinds, so that the optimizer can still fold constants and compile patterns.
		switch step := step.(type) {
		case interpreter.InterpretableCall:
			if !passesOn[step.Function()] {
				return meteredCall{metered{withPrepayment(step)}, step}, nil
			}
		case interpreter.InterpretableConstructor:
			return meteredConstructor{metered{step}, step}, nil
		}
		return step, nil
	}
}

// isChargedAsBuilt is true of a literal, and of the list that a loop collects.
func isChargedAsBuilt(e ast.Expr) bool {
	switch e.Kind() {
	case ast.ListKind, ast.MapKind:
		return true
	case ast.ComprehensionKind:
		loop := e.AsComprehension()
		return loop.AccuInit().Kind() == ast.ListKind && loop.Result().AsIdent() == loop.AccuVar()
	case ast.CallKind:
		return e.AsCall().FunctionName() == "dyn" && isChargedAsBuilt(e.AsCall().Args()[0])
	default:
		return false
	}
}

// passesOn are the functions whose result is small, or is a value that they were given.
var passesOn = map[string]bool{
	"dyn": true, "string": true, "value": true, "optional.of": true, "hasValue": true, "startsWith": true, "endsWith": true, operators.LogicalNot: true,
	tree.ReadFunction: true,
}

type metered struct{ interpreter.InterpretableV2 }

func (m metered) Exec(frame *interpreter.ExecutionFrame) ref.Val {
	result := m.InterpretableV2.Exec(frame)
	// There is no meter while constants are folded.
	if account, found := frame.ResolveName(meterName); found {
		account.(*meter).charge(result)
	}
	return result
}

func (m metered) Eval(vars interpreter.Activation) ref.Val { return m.Exec(interpreter.AsFrame(vars)) }

type meteredCall struct {
	metered
	call interpreter.InterpretableCall
}

func (c meteredCall) Function() string                    { return c.call.Function() }
func (c meteredCall) OverloadID() string                  { return c.call.OverloadID() }
func (c meteredCall) Args() []interpreter.InterpretableV2 { return c.call.Args() }

type meteredConstructor struct {
	metered
	constructor interpreter.InterpretableConstructor
}

func (c meteredConstructor) InitVals() []interpreter.InterpretableV2 { return c.constructor.InitVals() }
func (c meteredConstructor) Type() ref.Type                          { return c.constructor.Type() }
