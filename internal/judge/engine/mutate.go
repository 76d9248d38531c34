package engine

import (
	"context"
	"encoding/json"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"

	"github.com/guardbee/guardbee/internal/judge/lazyjson"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

func (p *Program) mutate(ctx context.Context, s *Session) Verdict {
	_, wanted, err := s.decide(p.plan()[0])
	if err != nil {
		return p.failed(err)
	}
	object, isObject := s.request.Object.(*lazyjson.Object)
	if !wanted || !isObject {
		return Verdict{Reason: OutOfScope}
	}
	if len(p.Mutation.Reads) > 0 {
		var cancel context.CancelFunc
		// Shutdown cancels the request's context while the request is still being drained.
		ctx, cancel = context.WithTimeout(context.WithoutCancel(ctx), p.Timeout()/2)
		defer cancel()
	}
	operations, err := p.Mutation.Patch(ctx, submitted{object}, s.cluster)
	if err != nil {
		return p.failed(err)
	}
	if len(operations) == 0 {
		return Verdict{Reason: Passed}
	}
	patch, err := json.Marshal(operations)
	if err != nil {
		return p.failed(err)
	}
	return Verdict{Outcome: Patched, Patch: patch}
}

// submitted is the request's object as a mutation sees it.
type submitted struct{ *lazyjson.Object }

func (s submitted) at(path []string) ref.Val {
	parent := s.Object
	for _, key := range path[:len(path)-1] {
		parent = parent.Child(key)
	}
	return parent.Field(path[len(path)-1])
}

func (s submitted) Has(path ...string) bool {
	value := s.at(path)
	return value != nil && value != types.NullValue
}

func (s submitted) Items(path ...string) []guardrail.Object {
	var items []guardrail.Object
	if list, isList := s.at(path).(traits.Lister); isList {
		for i := range list.Size().(types.Int) {
			item, _ := list.Get(i).(*lazyjson.Object)
			items = append(items, submitted{item})
		}
	}
	return items
}
