package engine

import (
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/google/cel-go/common/functions"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"
	"github.com/google/cel-go/interpreter"

	"github.com/guardbee/guardbee/internal/lazyjson"
)

// What an author's CEL may use for one review. The time is inside the shortest webhook timeout, so
// that a slow rule ends in a verdict and not in a failed call.
const (
	MaxEvaluationTime  = 750 * time.Millisecond
	MaxEvaluationBytes = 32 << 20
)

const (
	meterName       = "@meter"
	bytesPerValue   = 32
	callsPerReading = 8
)

// meter stops an evaluation that takes too long or builds too much.
type meter struct {
	calls, bytes int
	deadline     time.Time
}

func (m *meter) charge(value ref.Val) {
	if m.bytes += weigh(value, MaxEvaluationBytes-m.bytes); m.bytes > MaxEvaluationBytes {
		stop(tooBig)
	}
	if m.calls++; m.calls%callsPerReading != 0 {
		return
	}
	if m.deadline.IsZero() {
		m.deadline = time.Now().Add(MaxEvaluationTime)
	} else if time.Until(m.deadline) < 0 {
		stop(fmt.Sprintf("the rule ran for more than %s", MaxEvaluationTime))
	}
}

var tooBig = fmt.Sprintf("the rule would build more than %d MiB of values", MaxEvaluationBytes>>20)

// stop unwinds the interpreter, as an error value would only be carried on with.
func stop(message string) {
	panic(interpreter.EvalCancelledError{Cause: interpreter.CostLimitExceeded, Message: message})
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

// withMeter wraps each step that can take time or build a value.
func withMeter(step interpreter.InterpretableV2) (interpreter.InterpretableV2, error) {
	switch step := step.(type) {
	case interpreter.InterpretableCall:
		return &meteredCall{InterpretableCall: withPrepayment(step), builds: !passesOn[step.Function()]}, nil
	case interpreter.InterpretableConstructor:
		return &meteredConstructor{step}, nil
	}
	return step, nil
}

// passesOn are the functions whose result is a value that they were given.
var passesOn = map[string]bool{"dyn": true, "string": true, "value": true, "optional.of": true}

type meteredCall struct {
	interpreter.InterpretableCall
	builds bool
}

func (c *meteredCall) Exec(frame *interpreter.ExecutionFrame) ref.Val {
	result := c.InterpretableCall.Exec(frame)
	if c.builds {
		charge(frame, result)
	}
	return result
}

func (c *meteredCall) Eval(vars interpreter.Activation) ref.Val {
	return c.Exec(interpreter.AsFrame(vars))
}

type meteredConstructor struct {
	interpreter.InterpretableConstructor
}

func (c *meteredConstructor) Exec(frame *interpreter.ExecutionFrame) ref.Val {
	result := c.InterpretableConstructor.Exec(frame)
	charge(frame, result)
	return result
}

func (c *meteredConstructor) Eval(vars interpreter.Activation) ref.Val {
	return c.Exec(interpreter.AsFrame(vars))
}

func charge(frame *interpreter.ExecutionFrame, result ref.Val) {
	// There is no meter while constants are folded.
	if m, found := frame.ResolveName(meterName); found {
		m.(*meter).charge(result)
	}
}

// prices are for the functions whose one call can cost the product of its arguments' sizes, which
// is too late to find out afterwards. A price is in bytes, or in work that takes about as long.
var prices = map[string]func(args []ref.Val) int{
	"replace": func(args []ref.Val) int {
		text, _ := args[0].(types.String)
		old, _ := args[1].(types.String)
		return strings.Count(string(text), string(old)) * sizeOf(args[2])
	},
	"join":            func(args []ref.Val) int { return sizeOf(args[0]) * sizeOf(args[len(args)-1]) * (len(args) - 1) },
	"split":           func(args []ref.Val) int { return sizeOf(args[0]) * bytesPerValue / (1 + 3*sizeOf(args[1])) },
	"indexOf":         func(args []ref.Val) int { return pairs(args) / 16 },
	"lastIndexOf":     func(args []ref.Val) int { return pairs(args) / 16 },
	"distinct":        pairs,
	"sets.contains":   pairs,
	"sets.equivalent": pairs,
	"sets.intersects": pairs,
	"lists.range": func(args []ref.Val) int {
		n, _ := args[0].(types.Int)
		return int(min(n, MaxEvaluationBytes)) * bytesPerValue
	},
}

func pairs(args []ref.Val) int { return sizeOf(args[0]) * sizeOf(args[min(1, len(args)-1)]) }

func sizeOf(value ref.Val) int {
	if text, isText := value.(types.String); isText {
		return len(text)
	}
	if sizer, sized := value.(traits.Sizer); sized {
		return int(sizer.Size().(types.Int))
	}
	return 1
}

var bindings = sync.OnceValue(func() map[string]*functions.Overload {
	all, declared := map[string]*functions.Overload{}, interpreterEnv().Functions()
	for name := range prices {
		for _, binding := range must(declared[name].Bindings()) {
			all[binding.Operator] = binding
		}
	}
	return all
})

func withPrepayment(call interpreter.InterpretableCall) interpreter.InterpretableCall {
	price := prices[call.Function()]
	if price == nil {
		return call
	}
	binding := bindings()[call.OverloadID()]
	if binding == nil {
		binding = bindings()[call.Function()]
	}
	return interpreter.NewCall(call.ID(), call.Function(), call.OverloadID(), call.Args(), func(args ...ref.Val) ref.Val {
		if price(args) > MaxEvaluationBytes {
			stop(tooBig)
		}
		switch {
		case len(args) == 1 && binding.Unary != nil:
			return binding.Unary(args[0])
		case len(args) == 2 && binding.Binary != nil:
			return binding.Binary(args[0], args[1])
		}
		return binding.Function(args...)
	})
}
