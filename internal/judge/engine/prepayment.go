package engine

import (
	"cmp"
	"strings"
	"sync"

	"github.com/google/cel-go/common/functions"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"
	"github.com/google/cel-go/interpreter"

	"github.com/guardbee/guardbee/internal/judge/tree"
)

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
	all, declared := map[string]*functions.Overload{}, tree.DialectOf(tree.Newest).Stored.Functions()
	for name := range prices {
		overloads, _ := declared[name].Bindings() // Kubernetes' own functions are well formed.
		for _, binding := range overloads {
			all[binding.Operator] = binding
		}
	}
	return all
})

// prepaid is a call that is priced before it is made.
type prepaid struct {
	interpreter.InterpretableCall
	price   func(args []ref.Val) int
	binding *functions.Overload
}

func withPrepayment(call interpreter.InterpretableCall) interpreter.InterpretableCall {
	price := prices[call.Function()]
	if price == nil {
		return call
	}
	return prepaid{call, price, cmp.Or(bindings()[call.OverloadID()], bindings()[call.Function()])}
}

func (p prepaid) Exec(frame *interpreter.ExecutionFrame) ref.Val {
	args := make([]ref.Val, len(p.Args()))
	for i, arg := range p.Args() {
		if args[i] = arg.Exec(frame); types.IsUnknownOrError(args[i]) {
			return args[i]
		}
	}
	if account, found := frame.ResolveName(meterName); found {
		account.(*meter).afford(p.price(args))
	}
	switch {
	case len(args) == 1 && p.binding.Unary != nil:
		return p.binding.Unary(args[0])
	case len(args) == 2 && p.binding.Binary != nil:
		return p.binding.Binary(args[0], args[1])
	}
	return p.binding.Function(args...)
}
