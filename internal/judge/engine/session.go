package engine

import (
	"cmp"
	"fmt"
	"sync"
	"time"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"
	"github.com/google/cel-go/interpreter"

	"github.com/guardbee/guardbee/internal/judge/compiler"
	"github.com/guardbee/guardbee/internal/judge/review"
)

// Session judges one request by any number of guardrails. A test that several of them make, such as
// whether the caller is SRE, is evaluated once. It is not safe for concurrent use.
type Session struct {
	request *review.Request
	cluster Cluster
	// values has each expression's value at its slot, or nil. used lists the slots that hold one.
	values []ref.Val
	used   []int
	// settled counts the used slots that outlive the guardrail at work.
	settled  int
	rolesErr error
	frame    interpreter.ExecutionFrame

	// These are for the guardrail at work.
	meter        meter
	unhurried    unhurried
	lackedObject bool
}

var sessions = sync.Pool{New: func() any { return new(Session) }}

// Begin starts a session. The request may not change until it ends.
func Begin(request *review.Request, cluster Cluster) *Session {
	s := sessions.Get().(*Session)
	s.request, s.cluster, s.frame.Activation = request, cluster, activation{Session: s}
	return s
}

// End lets go of the request.
func (s *Session) End() {
	for _, slot := range s.used {
		s.values[slot] = nil
	}
	*s = Session{values: s.values, used: s.used[:0]}
	sessions.Put(s)
}

// start gives a guardrail its own limits. Of what earlier ones found it keeps only true and false, so
// that it inherits neither their errors nor their memory.
func (s *Session) start(p *Program) {
	kept := s.used[:s.settled]
	for _, slot := range s.used[s.settled:] {
		if _, isTruth := s.values[slot].(types.Bool); isTruth {
			kept = append(kept, slot)
		} else {
			s.values[slot] = nil
		}
	}
	s.used, s.settled, s.lackedObject = kept, len(kept), false
	if s.meter = (meter{allowance: s.request.Allowance()}); s.meter.allowance == nil {
		s.unhurried, s.meter.allowance = unhurried{timeout: p.Timeout()}, &s.unhurried
	}
}

// activation is a Session as CEL sees it: both the names, and the `variables` map.
type activation struct {
	traits.Mapper // Generated CEL only selects from `variables`, so Find is all that is needed.
	*Session
}

func (a activation) Parent() interpreter.Activation { return nil }

func (a activation) ResolveName(name string) (any, bool) {
	switch name {
	case "variables":
		return a.frame.Activation, true
	case "request":
		return a.request.Fields, true
	case "object":
		return a.known(a.request.Object), true
	case "oldObject":
		return a.known(a.request.OldObject), true
	case meterName:
		return &a.meter, true
	case compiler.NowName:
		return types.Timestamp{Time: time.Now()}, true
	case compiler.RolesName:
		var roles []string
		roles, a.rolesErr = a.cluster.ClusterRoles(a.request.User(), a.request.Groups(), a.request.Namespace)
		return types.NewStringList(types.DefaultTypeAdapter, roles), true
	}
	return nil, false
}

func (a activation) Find(name ref.Val) (ref.Val, bool) {
	return a.value(named("variables." + string(name.(types.String)))), true
}

func (s *Session) known(object ref.Val) ref.Val {
	if object == review.Unknown {
		s.lackedObject = true
		return types.WrapErr(review.ErrUnknownObject)
	}
	return object
}

func (s *Session) value(x *expression) ref.Val {
	if x.slot >= len(s.values) {
		s.values = append(s.values, make([]ref.Val, x.slot+1-len(s.values))...)
	}
	if s.values[x.slot] == nil {
		lacked, value := s.lackedObject, ref.Val(nil)
		if value = searchable(s.run(x)); x.falseIfUnknown && types.IsError(value) {
			value, s.lackedObject = types.False, lacked
		}
		s.values[x.slot], s.used = value, append(s.used, x.slot)
	}
	return s.values[x.slot]
}

func (s *Session) run(x *expression) ref.Val {
	program, err := x.program()
	if err != nil {
		return types.WrapErr(err)
	}
	value, _, err := program.Eval(&s.frame)
	if value == nil {
		return types.WrapErr(err)
	}
	return value
}

// truth evaluates an expression that should be true or false.
func (s *Session) truth(x *expression) (bool, error) {
	switch value := s.value(x).(type) {
	case types.Bool:
		return bool(value), nil
	case *types.Err:
		if s.lackedObject {
			return false, review.ErrUnknownObject
		}
		return false, cmp.Or[error](s.meter.stopped, value)
	default:
		return false, fmt.Errorf("expected true or false, got %s", value.Type().TypeName())
	}
}
