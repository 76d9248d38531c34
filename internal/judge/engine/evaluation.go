package engine

import (
	"cmp"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"
	"github.com/google/cel-go/interpreter"

	"github.com/guardbee/guardbee/internal/judge/compiler"
	"github.com/guardbee/guardbee/internal/judge/review"
)

// evaluation is one program at work on one request. To CEL it is both the activation and the
// `variables` map, whose entries are evaluated when first read.
type evaluation struct {
	traits.Mapper // Generated CEL only selects from `variables`, so Find is all that is needed.

	plan      *plan
	request   *review.Request
	cluster   Cluster
	values    []ref.Val
	meter     meter
	unhurried unhurried
	frame     interpreter.ExecutionFrame
	// object is what `object` means in the expression at hand.
	object ref.Val

	userInfo string
	memory   *atomic.Pointer[rememberedCaller]
	// learnt is true once a variable about the caller has been evaluated.
	learnt bool

	lackedObject bool
	rolesErr     error
}

var evaluations = sync.Pool{New: func() any { return new(evaluation) }}

func newEvaluation(program *Program, request *review.Request, cluster Cluster) *evaluation {
	p := program.plan()
	e := evaluations.Get().(*evaluation)
	*e = evaluation{plan: p, request: request, cluster: cluster, values: e.values, object: request.Object}
	e.values = append(e.values[:0], e.recall()...)
	e.frame.Activation = e
	if e.meter.allowance = request.Allowance(); e.meter.allowance == nil {
		e.unhurried.timeout, e.meter.allowance = program.Timeout(), &e.unhurried
	}
	return e
}

func (e *evaluation) release() {
	e.remember()
	clear(e.values)
	*e = evaluation{values: e.values}
	evaluations.Put(e)
}

func (e *evaluation) Parent() interpreter.Activation { return nil }

func (e *evaluation) ResolveName(name string) (any, bool) {
	switch name {
	case "variables":
		return e, true
	case "request":
		return e.request.Fields, true
	case "object":
		return e.known(e.object), true
	case "oldObject":
		return e.known(e.request.OldObject), true
	case meterName:
		return &e.meter, true
	case compiler.NowName:
		return types.Timestamp{Time: time.Now()}, true
	case compiler.RolesName:
		var roles []string
		roles, e.rolesErr = e.cluster.ClusterRoles(e.request.User(), e.request.Groups(), e.request.Namespace)
		return types.NewStringList(types.DefaultTypeAdapter, roles), true
	}
	if variable, found := strings.CutPrefix(name, "variables."); found {
		return e.variable(variableID(variable)), true
	}
	return nil, false
}

func (e *evaluation) known(object ref.Val) ref.Val {
	if object == review.Unknown {
		e.lackedObject = true
		return types.WrapErr(review.ErrUnknownObject)
	}
	return object
}

func (e *evaluation) Find(name ref.Val) (ref.Val, bool) {
	return e.variable(variableID(string(name.(types.String)))), true
}

func (e *evaluation) variable(id int) ref.Val {
	slot := e.plan.slots[id]
	if e.values[slot] == nil {
		outer := e.object
		e.object = e.request.Object
		if e.plan.Variables[slot].OfStored {
			e.object = e.request.OldObject
		}
		e.values[slot] = searchable(e.run(e.plan.variables[slot]))
		e.object, e.learnt = outer, e.learnt || e.plan.Variables[slot].OfCaller
	}
	return e.values[slot]
}

func (e *evaluation) run(compile expression) ref.Val {
	program, err := compile()
	if err != nil {
		return types.WrapErr(err)
	}
	value, _, err := program.Eval(&e.frame)
	if value == nil {
		return types.WrapErr(err)
	}
	return value
}

// truth reads a variable that should be true or false.
func (e *evaluation) truth(id int) (bool, error) {
	switch value := e.variable(id).(type) {
	case types.Bool:
		return bool(value), nil
	case *types.Err:
		if e.lackedObject {
			return false, review.ErrUnknownObject
		}
		return false, cmp.Or[error](e.meter.stopped, value)
	default:
		return false, fmt.Errorf("expected true or false, got %s", value.Type().TypeName())
	}
}
