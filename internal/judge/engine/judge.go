package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/guardbee/guardbee/internal/judge/compiler"
	"github.com/guardbee/guardbee/internal/judge/lazyjson"
	"github.com/guardbee/guardbee/internal/judge/review"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// Judge gives the guardrail's verdict on a request.
func (p *Program) Judge(ctx context.Context, request *review.Request, cluster Cluster) Verdict {
	s := Begin(request, cluster)
	defer s.End()
	return s.Judge(ctx, p)
}

// Judge gives one guardrail's verdict. It repeats all the matching that an API server does, since OLM
// and old clusters drop part of it.
func (s *Session) Judge(ctx context.Context, p *Program) (verdict Verdict) {
	request := s.request
	s.ctx = ctx
	defer func() {
		if recovered := recover(); recovered != nil {
			verdict = p.failed(fmt.Errorf("internal error: %v", recovered))
		}
	}()
	switch p.PartFor(request.Operation, request.Resource) {
	case nil:
		return Verdict{Reason: NotMatched}
	case p:
	default:
		verdict = s.Judge(ctx, p.Templates())
		for _, forExempt := range p.templates()[1:] {
			if verdict.Reason == Exempt {
				verdict = s.Judge(ctx, forExempt)
			}
		}
		verdict.PodsDenied = verdict.Refusal != "" && p.Mode == guardrail.Deny
		return verdict
	}
	selected, selectorErr := p.selectsNamespace(ctx, request, s.cluster)
	if !selected && selectorErr == nil {
		return Verdict{Reason: NotMatched}
	}

	s.start(p)
	if p.Kind == guardrail.Mutating {
		verdict = p.mutate(ctx, s)
	} else {
		verdict = p.validate(s)
	}
	if verdict.Outcome == Admitted {
		selectorErr = nil // The verdict is the same whether or not the namespace is selected.
	}
	if err := cmp.Or(request.Err(), selectorErr); err != nil {
		return p.failed(err)
	}
	return verdict
}

// failed is Undecided, except that a mutation leaves the object as it is. Not so at a limit, which
// the caller could reach on purpose.
func (p *Program) failed(err error) Verdict {
	if p.Kind == guardrail.Validating || errors.Is(err, review.ErrLimit) {
		return p.Undecided(err)
	}
	return Verdict{Outcome: min(Warned, p.failedOutcome()), Err: err, Messages: []string{fmt.Sprintf("%s left this object unchanged: %.300s", p.Name, err)}}
}

// nameLabel is on every namespace, and holds its name.
const nameLabel = "kubernetes.io/metadata.name"

func (p *Program) selectsNamespace(ctx context.Context, request *review.Request, cluster Cluster) (bool, error) {
	selector := p.Match.NamespaceSelector
	if selector == nil {
		return true, nil
	}
	if r := request.Resource; isNamespace(r) {
		// As in the API server, a namespace is selected by the labels that it is about to have.
		object := request.Object
		if request.Operation == guardrail.Delete || r.Subresource != "" {
			object = request.OldObject
		}
		own, known := object.(*lazyjson.Object)
		if !known {
			return false, review.ErrUnknownObject
		}
		set := labels.Set{nameLabel: own.Child("metadata").Text("name")}
		err := own.Decode(&set, "metadata", "labels")
		return selector.Matches(set), err
	}
	if request.Namespace == "" {
		return true, nil
	}
	if selector.ReadsOnly(nameLabel) {
		return selector.Matches(labels.Set{nameLabel: request.Namespace}), nil
	}
	set, err := cluster.NamespaceLabels(ctx, request.Namespace)
	if errors.Is(err, ErrAlreadySelected) {
		return true, nil
	}
	return selector.Matches(set), err
}

const rolesNote = " Role exemptions are off: bindings cannot be read."

func (p *Program) validate(s *Session) Verdict {
	var verdict Verdict
	var furthest compiler.Part
	for _, c := range p.plan() {
		failed, refused, err := s.decide(c)
		switch {
		case err != nil:
			err = s.diagnose(p, c, err)
			verdict.Err = cmp.Or(verdict.Err, err)
			verdict.Messages = append(verdict.Messages, p.couldNotEvaluate(err))
		case refused:
			message := messageOr(s.run(c.message), c.Fallback)
			if errors.Is(verdict.Err, review.ErrUnknownObject) {
				// This check settles what an earlier one could not, for want of the object.
				verdict = Verdict{}
			}
			verdict.Messages, verdict.Refusal = append(verdict.Messages, message), cmp.Or(verdict.Refusal, message)
		default:
			if c.Place != compiler.Anonymous {
				furthest = max(furthest, failed)
			}
			continue
		}
		if p.Mode == guardrail.Deny && !errors.Is(err, review.ErrUnknownObject) {
			break
		}
	}
	if len(verdict.Messages) == 0 {
		return Verdict{Reason: whyAdmitted(furthest)}
	}
	verdict.Outcome = p.failedOutcome()
	if s.rolesErr != nil && len(p.Logic().ClusterRoles) > 0 {
		verdict.RolesUnreadable = true
		verdict.Messages[0] = fmt.Sprintf("%.*s%s", 499-len(rolesNote), verdict.Messages[0], rolesNote)
	}
	return verdict
}

func messageOr(message ref.Val, fallback string) string {
	if text, isText := message.(types.String); isText {
		return strings.TrimSpace(string(text))
	}
	return fallback
}

// whyAdmitted goes by the check that came nearest to refusing.
func whyAdmitted(furthest compiler.Part) Reason {
	switch furthest {
	case compiler.Scope:
		return OutOfScope
	case compiler.Caller, compiler.Excuse:
		return Exempt
	case compiler.Selector:
		return NotMatched
	}
	return Passed
}
