package engine

import (
	"cmp"
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"
	"github.com/google/cel-go/interpreter"

	"github.com/guardbee/guardbee/internal/judge/compiler"
	"github.com/guardbee/guardbee/internal/judge/review"
	"github.com/guardbee/guardbee/internal/judge/tree"
)

// Session judges one request by any number of guardrails. A test that several of them make, such as
// whether the caller is SRE, is evaluated once. It is not safe for concurrent use.
type Session struct {
	request *review.Request
	cluster Cluster
	// ctx is that of the latest call, for the look-ups that CEL makes.
	ctx     context.Context
	lookups lookups
	// values has each expression's value at its slot, or nil. used lists the expressions that have one.
	values []ref.Val
	used   []*expression
	// settled counts the used ones that outlive the guardrail at work.
	settled  int
	rolesErr error
	frame    interpreter.ExecutionFrame

	// These are for the guardrail at work.
	program      *Program
	meter        meter
	unhurried    unhurried
	lackedObject bool
	item         ref.Val
}

var sessions = sync.Pool{New: func() any { return new(Session) }}

// Begin starts a session. The request may not change until it ends.
func Begin(request *review.Request, cluster Cluster) *Session {
	s := sessions.Get().(*Session)
	s.ctx, s.request, s.cluster, s.frame.Activation = context.Background(), request, cluster, activation{Session: s}
	return s
}

// End lets go of the request.
func (s *Session) End() {
	for _, x := range s.used {
		s.values[x.slot] = nil
	}
	*s = Session{values: s.values, used: s.used[:0]}
	sessions.Put(s)
}

// start gives a guardrail its own limits. Of what earlier ones found it keeps no error, and of
// their authors' CEL only true and false, so that it does not inherit their memory.
func (s *Session) start(p *Program) {
	kept := s.used[:s.settled]
	for _, x := range s.used[s.settled:] {
		if _, isTruth := s.values[x.slot].(types.Bool); isTruth || !x.authored && !types.IsError(s.values[x.slot]) {
			kept = append(kept, x)
		} else {
			s.values[x.slot] = nil
		}
	}
	s.program, s.used, s.settled, s.lackedObject = p, kept, len(kept), false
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
	case tree.NamespaceName:
		return a.namespaceObject(), true
	case tree.ClusterName:
		return clusterValue{types.NullValue, a.Session}, true
	case meterName:
		return &a.meter, true
	case tree.ItemName:
		return a.item, true
	case tree.NowName:
		return types.Timestamp{Time: time.Now()}, true
	case tree.RolesName:
		var roles []string
		roles, a.rolesErr = a.cluster.ClusterRoles(a.request.User(), a.request.Groups(), a.request.Namespace)
		return types.NewStringList(types.DefaultTypeAdapter, roles), true
	}
	return nil, false
}

func (a activation) Find(name ref.Val) (ref.Val, bool) {
	x, _ := variables.Load(string(name.(types.String)))
	return a.value(x.(*expression)), true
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
		value := searchable(s.run(x))
		s.values[x.slot], s.used = value, append(s.used, x)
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

// decide evaluates a clause as CEL does its &&: a false term settles it, even after one that failed.
func (s *Session) decide(c *clause) (falsePart compiler.Part, refuses bool, err error) {
	for _, t := range c.tests {
		lacked := s.lackedObject
		switch value := s.value(t.expression).(type) {
		case types.Bool:
			if !value {
				return t.part, false, nil
			}
		case *types.Err:
			if t.part == compiler.Housekeeping {
				s.lackedObject = lacked // Where a log lacks the objects, that excuse is not taken for granted.
			} else {
				err = cmp.Or[error](err, s.meter.stopped, value)
			}
		default:
			err = cmp.Or(err, fmt.Errorf("expected true or false, got %s", value.Type().TypeName()))
		}
	}
	if err != nil && s.lackedObject {
		err = review.ErrUnknownObject
	}
	return compiler.Check, err == nil, err
}
