package engine

import (
	"context"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/guardbee/guardbee/internal/judge/compiler"
	"github.com/guardbee/guardbee/internal/judge/review"
	"github.com/guardbee/guardbee/internal/report"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// Trace is how a guardrail came to its verdict. It quotes the object, so it is not for logs.
type Trace struct {
	Guardrail string `json:"guardrail"`
	// Matched is true if the guardrail's resources, operations and namespaceSelector take the request in.
	Matched bool         `json:"matched"`
	Checks  []CheckTrace `json:"checks,omitempty"`
}

// CheckTrace is what one check made of a request.
type CheckTrace struct {
	Check  string `json:"check"`
	Result string `json:"result"`
	// Exemption is the first that applies.
	Exemption string       `json:"exemption,omitempty"`
	Values    []NamedValue `json:"values,omitempty"`
}

// NamedValue is a variable or one of a check's expressions, with its value as JSON, or its error.
type NamedValue struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// stoppedAt says why a check admits, by the part that was false.
var stoppedAt = map[compiler.Part]string{
	compiler.Scope: "out of scope", compiler.Caller: "the caller is exempt", compiler.Selector: "the objectSelector leaves it out",
	compiler.Subject: "it does not protect this object, or nothing that it reads has changed", compiler.Check: "finds nothing wrong",
	compiler.Ratchet: "finds nothing new", compiler.Excuse: "the caller is exempt", compiler.Housekeeping: "the request is housekeeping",
}

// Trace judges a request again, and evaluates all that the author wrote on the way.
func (s *Session) Trace(ctx context.Context, p *Program) Trace {
	trace := Trace{Guardrail: p.Name}
	part := p.PartFor(s.request.Operation, s.request.Resource)
	if part == nil {
		return trace
	}
	selected, err := p.selectsNamespace(ctx, s.request, s.cluster)
	if trace.Matched = selected || err != nil; !trace.Matched {
		return trace
	}
	s.start(part)
	for _, c := range part.plan() {
		failed, refuses, err := s.decide(c)
		if c.Place == compiler.Anonymous && !refuses {
			continue
		}
		check := CheckTrace{Check: c.Place, Result: stoppedAt[failed]}
		if c.Edit != nil {
			check.Check += " at " + c.Edit.Place()
		}
		switch {
		case err != nil:
			check.Result = "cannot be evaluated: " + report.Line(err.Error())
		case refuses && p.Kind == guardrail.Mutating:
			check.Result = "applies"
		case p.Kind == guardrail.Mutating && failed == compiler.Check:
			check.Result = string(Unchanged)
		case p.Kind == guardrail.Mutating && failed == compiler.Subject:
			check.Result = "the update leaves this field as it is"
		case refuses:
			check.Result = "refuses"
		}
		for e, applies := range c.Exemptions {
			if failed != compiler.Scope && s.value(expressionFor(applies)) == types.True {
				check.Exemption = describeExemption(e)
				break
			}
		}
		for _, written := range c.Written() {
			if failed != compiler.Scope {
				check.Values = append(check.Values, NamedValue{written.Key, show(s.value(expressionFor(c.Sees(written.Node))))})
			}
		}
		trace.Checks = append(trace.Checks, check)
	}
	return trace
}

func describeExemption(e guardrail.Exemption) string {
	var parts []string
	for key, list := range map[string][]string{"classes": e.Classes, "users": e.Users, "groups": e.Groups, "serviceAccounts": e.ServiceAccounts, "clusterRoles": e.ClusterRoles} {
		if len(list) > 0 {
			parts = append(parts, key+" "+strings.Join(list, ", "))
		}
	}
	slices.Sort(parts)
	return report.Line(strings.TrimSuffix(strings.Join(parts, "; ")+": "+e.Reason, ": "))
}

// maxShown is how many characters of a value a trace has.
const maxShown = 300

func show(value ref.Val) string {
	if optional, isOptional := value.(*types.Optional); isOptional && optional.HasValue() {
		value = optional.GetValue()
	}
	text := types.Format(value)
	if failure, failed := value.(*types.Err); failed {
		text = "an error: " + failure.Error()
	} else if plain, err := value.ConvertToNative(reflect.TypeFor[*structpb.Value]()); err == nil {
		encoded, _ := json.Marshal(plain.(*structpb.Value).AsInterface()) // It is a JSON value.
		text = string(encoded)
	}
	if shown := fmt.Sprintf("%.*s", maxShown, text); shown != text {
		text = shown + "..."
	}
	return report.Line(text)
}

// Offenders lists all that the first check to refuse a request found. A denial names only the first few.
func (p *Program) Offenders(request *review.Request, cluster Cluster) (found []string) {
	s := Begin(request, cluster)
	defer s.End()
	for _, part := range p.Parts() {
		if !part.Match.Covers(request.Operation, request.Resource) {
			continue
		}
		s.start(part)
		for _, c := range part.plan() {
			if _, refuses, _ := s.decide(c); !refuses {
				continue
			} else if c.Offenders == nil {
				return nil
			}
			if list, isList := s.value(expressionFor(c.Offenders)).(traits.Lister); isList {
				for each := list.Iterator(); each.HasNext() == types.True; {
					text, _ := each.Next().ConvertToType(types.StringType).(types.String)
					found = append(found, string(text))
				}
			}
			return found
		}
	}
	return nil
}
