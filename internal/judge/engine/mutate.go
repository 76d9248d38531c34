package engine

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"

	"github.com/guardbee/guardbee/internal/judge/compiler"
	"github.com/guardbee/guardbee/internal/judge/lazyjson"
	"github.com/guardbee/guardbee/internal/judge/review"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// mutate gives all of a guardrail's changes, or none.
func (p *Program) mutate(ctx context.Context, s *Session) Verdict {
	var changes []guardrail.Change
	var done []string
	var furthest compiler.Part
	for _, c := range p.plan() {
		failed, wanted, err := s.decide(c)
		var found []guardrail.Change
		what := "change this object"
		if furthest = max(furthest, failed); wanted && c.Edit == nil {
			if found, err = p.runCoded(ctx, s); err != nil {
				return p.failed(err)
			}
		} else if wanted {
			found, err = s.changes(c)
			what = c.Edit.InWords()
		}
		if err != nil {
			return p.failed(s.diagnose(p, c, err))
		} else if len(found) > 0 {
			changes, done = append(changes, found...), append(done, what)
		}
	}
	switch {
	case len(changes) == 0 && whyAdmitted(furthest) == Passed:
		return Verdict{Reason: Unchanged}
	case len(changes) == 0:
		return Verdict{Reason: whyAdmitted(furthest)}
	case p.Mode == guardrail.Deny:
		return Verdict{Outcome: Patched, Changes: changes}
	}
	// The message goes to the audit log, so it has no values.
	message := fmt.Sprintf("%s would %.400s", p.Name, strings.Join(slices.Compact(done), ", "))
	return Verdict{Outcome: p.failedOutcome(), Changes: changes, Messages: []string{message}, Refusal: message}
}

func (s *Session) changes(c *clause) (changes []guardrail.Change, _ error) {
	list, err := asJSON(s.run(c.changes))
	switch {
	case s.meter.stopped != nil:
		return nil, s.meter.stopped
	case err != nil && s.lackedObject:
		return nil, review.ErrUnknownObject
	case err != nil:
		if cause := strings.TrimPrefix(err.Error(), "no such key: "); cause == compiler.Unsettled || strings.HasPrefix(cause, compiler.WrongType) {
			err = errors.New(cause)
		}
		return nil, err
	}
	added := map[string][]any{}
	for _, entry := range list.([]any) {
		fields := entry.(map[string]any)
		change := guardrail.Change{Op: fields["op"].(string), Path: fields["path"].(string), Value: fields["value"], Missing: int(fields["missing"].(int64))}
		// A value that an API server cannot decode would fail the request.
		if c.Edit.ValueExpression != "" && c.Edit.Type != nil {
			kept, err := c.Edit.Type.Accept(change.Value)
			if err != nil {
				return nil, err
			}
			if entries, isAdded := fields["list"].([]any); isAdded {
				if hasEntry(slices.Concat(entries, added[change.Path]), kept, c.Edit.By) {
					continue
				}
				added[change.Path] = append(added[change.Path], kept)
			}
		}
		changes = append(changes, change)
	}
	return changes, nil
}

// hasEntry compares whole entries, or one field of each.
func hasEntry(entries []any, entry any, by string) bool {
	identity := func(entry any) any {
		if fields, _ := entry.(map[string]any); fields[by] != nil {
			return fields[by]
		}
		return entry
	}
	return slices.ContainsFunc(entries, func(known any) bool { return reflect.DeepEqual(identity(known), identity(entry)) })
}

// asJSON keeps a 64-bit integer whole, which CEL's own conversion does not.
func asJSON(value ref.Val) (_ any, err error) {
	switch value := value.(type) {
	case *types.Err:
		return nil, value
	case types.Null:
		return nil, nil
	case types.String, types.Bool, types.Int:
		return value.Value(), nil
	case types.Double:
		if !math.IsNaN(float64(value)) && !math.IsInf(float64(value), 0) {
			return value.Value(), nil
		}
	case traits.Lister:
		list := make([]any, value.Size().(types.Int))
		for i := 0; i < len(list) && err == nil; i++ {
			list[i], err = asJSON(value.Get(types.Int(i)))
		}
		return list, err
	case traits.Mapper:
		fields := map[string]any{}
		for keys := value.Iterator(); keys.HasNext() == types.True && err == nil; {
			key := keys.Next()
			fields[fmt.Sprint(key.Value())], err = asJSON(value.Get(key))
		}
		return fields, err
	}
	return nil, fmt.Errorf("an object cannot hold this %s", value.Type().TypeName())
}

// PatchOf writes changes as a JSON patch. They were all worked out on the same object, so a parent that several lack is made only once.
func PatchOf(changes []guardrail.Change) []byte {
	if len(changes) == 0 {
		return nil
	}
	var operations []guardrail.Change
	made := map[string]bool{}
	for _, change := range changes {
		steps := strings.Split(change.Path, "/")
		for depth := len(steps) - change.Missing; depth < len(steps); depth++ {
			parent := guardrail.Change{Op: "add", Path: strings.Join(steps[:depth], "/"), Value: map[string]any{}}
			if steps[depth] == "-" {
				parent.Value = []any{}
			}
			if !made[parent.Path] {
				made[parent.Path], operations = true, append(operations, parent)
			}
		}
		operations = append(operations, change)
	}
	patch, _ := json.Marshal(operations) // They hold only JSON values.
	return patch
}

func (p *Program) runCoded(ctx context.Context, s *Session) ([]guardrail.Change, error) {
	object, isObject := s.request.Object.(*lazyjson.Object)
	if !isObject {
		return nil, nil
	}
	// Shutdown cancels the request's context while the request is still being drained.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), p.Timeout()/2)
	defer cancel()
	return p.Coded.Patch(ctx, submitted{object}, s.cluster)
}

// submitted is the request's object as a mutation in Go sees it.
type submitted struct{ *lazyjson.Object }

func (s submitted) Items(path ...string) []guardrail.Object {
	parent := s.Object
	for _, key := range path[:len(path)-1] {
		parent = parent.Child(key)
	}
	var items []guardrail.Object
	if list, isList := parent.Field(path[len(path)-1]).(traits.Lister); isList {
		for i := range list.Size().(types.Int) {
			item, _ := list.Get(i).(*lazyjson.Object)
			items = append(items, submitted{item})
		}
	}
	return items
}
