package engine

import (
	"cmp"
	"strings"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/traits"

	"github.com/guardbee/guardbee/internal/judge/review"
)

// Offenders lists all that the first check to refuse a request found. A denial names only the first few.
func (p *Program) Offenders(request *review.Request, cluster Cluster) []string {
	p = cmp.Or(p.PartFor(request.Operation, request.Resource), p)
	s := Begin(request, cluster)
	defer s.End()
	s.start(p)
	for _, refusal := range p.plan().refusals {
		if s.value(refusal.when) != types.True {
			continue
		}
		var found []string
		if refusal.offenders == "" {
			return nil
		}
		if list, isList := s.value(named(refusal.offenders)).(traits.Lister); isList {
			for each := list.Iterator(); each.HasNext() == types.True; {
				text, _ := each.Next().ConvertToType(types.StringType).(types.String)
				found = append(found, strings.Clone(string(text)))
			}
		}
		return found
	}
	return nil
}
