package engine

import (
	"hash/maphash"
	"strings"
	"sync/atomic"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
)

const (
	rememberedCallers = 64
	longestRemembered = 1 << 10
)

var callerSeed = maphash.MakeSeed()

// callerMemory keeps the values of the variables that depend on the caller alone, for the most recent
// callers. A few make most of a cluster's requests.
type callerMemory [rememberedCallers]atomic.Pointer[rememberedCaller]

type rememberedCaller struct {
	userInfo string
	// values is laid out as the plan's variables, and holds only true, false and nil.
	values []ref.Val
}

// recall gives the values that an evaluation starts from, and notes where to keep any that it adds.
func (e *evaluation) recall() []ref.Val {
	userInfo := e.request.Fields.Child("userInfo")
	if userInfo == nil || len(userInfo.Raw()) > longestRemembered {
		return e.plan.constants
	}
	e.userInfo = userInfo.Raw()
	e.memory = &e.plan.callers[maphash.String(callerSeed, e.userInfo)%rememberedCallers]
	if known := e.memory.Load(); known != nil && known.userInfo == e.userInfo {
		return known.values
	}
	return e.plan.constants
}

func (e *evaluation) remember() {
	if !e.learnt || e.memory == nil || e.request.Err() != nil {
		return
	}
	caller := &rememberedCaller{strings.Clone(e.userInfo), append([]ref.Val(nil), e.plan.constants...)}
	for slot, variable := range e.plan.Variables {
		if truth, evaluated := e.values[slot].(types.Bool); evaluated && variable.OfCaller {
			caller.values[slot] = truth
		}
	}
	e.memory.Store(caller)
}
