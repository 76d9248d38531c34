package engine

import (
	"context"
	"fmt"
	"time"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"k8s.io/apimachinery/pkg/api/validate/content"

	"github.com/guardbee/guardbee/internal/judge/lazyjson"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// bytesPerListed is about what an object of a list takes once CEL has looked into it.
const bytesPerListed = 512

// lookups is what a session has read of the cluster. All its guardrails get the same answer to the same question.
type lookups struct {
	answers map[question]ref.Val
	// waited is the time spent reading, and patience the most that it may come to.
	waited, patience time.Duration
}

type question struct {
	source          guardrail.Source
	namespace, name string
}

// namespaceObject is null outside namespaces and for a Namespace itself, as in a policy.
func (s *Session) namespaceObject() ref.Val {
	if r := s.request; r.Namespace == "" || isNamespace(r.Resource) {
		return types.NullValue
	}
	if found := s.lookUp(question{guardrail.NamespaceSource, "", s.request.Namespace}); found != types.NullValue {
		return found
	}
	return types.NewErr("the namespace %s does not exist", s.request.Namespace)
}

func isNamespace(r guardrail.Resource) bool { return r.Group == "" && r.Resource == "namespaces" }

// clusterValue carries the session to the function that reads.
type clusterValue struct {
	ref.Val
	*Session
}

// read is tree.ReadFunction. A namespace or a name that the read does not have is null.
func read(args ...ref.Val) ref.Val {
	s := args[0].(clusterValue).Session
	q := question{source: s.program.Logic().Sources[string(args[1].(types.String))]}
	for i, into := range []*string{&q.namespace, &q.name} {
		text, isText := args[2+i].(types.String)
		if *into = string(text); isText && (text == "" || len(content.IsPathSegmentName(*into)) > 0) {
			return s.asValue(q.source, nil) // Nothing can have such a name.
		}
	}
	return s.lookUp(q)
}

func (s *Session) lookUp(q question) ref.Val {
	if s.lookups.answers == nil {
		s.lookups.answers = map[question]ref.Val{}
	}
	if s.lookups.answers[q] == nil {
		if found, err := s.ask(q); err != nil {
			s.lookups.answers[q] = types.WrapErr(fmt.Errorf("cannot read %s: %w", q.source.Describe(q.namespace, q.name), err))
		} else {
			s.lookups.answers[q] = s.asValue(q.source, found)
		}
	}
	return s.lookups.answers[q]
}

// ask gives each read in a server half of the patience that is left. So reads that hang leave time for the other
// guardrails and their reads, and the answer never comes so late that the API server admits the request.
func (s *Session) ask(q question) ([]Found, error) {
	if s.request.Allowance() == nil {
		defer func() { s.unhurried.deadline = time.Time{} }() // A command may take long to list what a server has at hand.
		return s.cluster.Read(s.ctx, q.source, q.namespace, q.name)
	}
	s.lookups.patience = max(s.lookups.patience, s.program.Timeout()/2)
	// Shutdown cancels the request's context while the request is still being drained.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(s.ctx), (s.lookups.patience-s.lookups.waited)/2)
	defer cancel()
	defer func(began time.Time) { s.lookups.waited += time.Since(began) }(time.Now())
	return s.cluster.Read(ctx, q.source, q.namespace, q.name)
}

// asValue leaves the request's own object out of a list, so that a rule gives the same answer before and after it is stored.
func (s *Session) asValue(source guardrail.Source, found []Found) ref.Val {
	if source.Access != guardrail.Listed && len(found) == 0 {
		return types.NullValue
	} else if source.Access != guardrail.Listed {
		return lazyjson.New(found[0].JSON).Root()
	}
	s.meter.afford(len(found) * bytesPerListed)
	r := s.request
	mayHoldOwn := source.Resource.Group == r.Resource.Group && source.Resource.Resource == r.Resource.Resource
	list := make([]ref.Val, 0, len(found))
	for _, object := range found {
		if !mayHoldOwn || object.Name != r.Name || object.Namespace != r.Namespace && !isNamespace(r.Resource) {
			list = append(list, lazyjson.New(object.JSON).Root())
		}
	}
	return types.NewRefValList(types.DefaultTypeAdapter, list)
}
