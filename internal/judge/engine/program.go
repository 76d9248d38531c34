// Package engine evaluates compiled guardrails. The server and every offline command judge
// requests through it.
package engine

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/guardbee/guardbee/internal/judge/apischema"
	"github.com/guardbee/guardbee/internal/judge/compiler"
	"github.com/guardbee/guardbee/internal/judge/review"
	"github.com/guardbee/guardbee/internal/judge/tree"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// Program is a guardrail that is ready to judge. It is safe for concurrent use. Its CEL is written
// and compiled when first needed, so a command pays only for what it touches.
type Program struct {
	guardrail.Guardrail
	// Logic gives the guardrail's CEL.
	Logic func() *compiler.Logic
	// Digest changes with the match, the mode, the webhook's settings and the CEL.
	Digest func() string
	// Kinds has the CRDs that the fleet supplies. Only examples and offline commands use it.
	Kinds *apischema.Catalog
	// Locate gives the file and line of a place such as checks[0]. It is nil where those would mean nothing to the reader.
	Locate func(place string) string

	templates func() []*Program
	mutator   func() *Program
	plan      func() []*clause
}

// clause is a compiler.Clause that is ready to run. The guardrail's own rules are matched before it.
type clause struct {
	compiler.Clause
	tests   []test
	message *expression
	// changes is set for a mutation.
	changes *expression
}

type test struct {
	part compiler.Part
	*expression
}

// New makes a program from a guardrail that has passed its Validate.
func New(g guardrail.Guardrail, words guardrail.Vocabulary) *Program {
	g = g.WithDefaults()
	logic := sync.OnceValue(func() *compiler.Logic { return compiler.Compile(g, words) })
	if g.Kind == guardrail.Mutating {
		p := newProgram(compiler.AsMutating(g), logic)
		p.mutator = func() *Program { return p }
		return p
	}
	p := newProgram(g, logic)
	if compiler.MayWiden(g, words) {
		p = newProgram(logic().Guardrail(), logic)
		p.addTemplates()
	}
	if g.Mutates() {
		// Every object that lists the guardrail has the same digest for it.
		ofChecks := p.Digest
		p.Digest = sync.OnceValue(func() string {
			return fmt.Sprintf("%.4x", sha256.Sum256([]byte(ofChecks()+digest(g, p.Mutator().Logic()))))
		})
		p.mutator = sync.OnceValue(func() *Program {
			alone := g
			alone.Checks, alone.RefuseAnonymous, alone.Webhook.Path = nil, false, review.MutatePath+g.Name
			mutator := New(alone, words)
			mutator.Kinds, mutator.Locate, mutator.Digest = p.Kinds, p.Locate, p.Digest
			return mutator
		})
	}
	return p
}

func (p *Program) addTemplates() {
	p.templates = sync.OnceValue(func() (parts []*Program) {
		for _, part := range p.Logic().ForTemplates() {
			parts = append(parts, newProgram(part.Guardrail(), func() *compiler.Logic { return part }))
			parts[len(parts)-1].Locate = p.Locate
		}
		return parts
	})
}

func newProgram(g guardrail.Guardrail, logic func() *compiler.Logic) *Program {
	return &Program{Guardrail: g, Logic: logic, Digest: sync.OnceValue(func() string { return digest(g, logic()) }),
		templates: func() []*Program { return nil }, mutator: func() *Program { return nil },
		plan: sync.OnceValue(func() []*clause { return newPlan(logic()) })}
}

func digest(g guardrail.Guardrail, logic *compiler.Logic) string {
	hash := sha256.New()
	// Plain data always encodes.
	_ = json.NewEncoder(hash).Encode([]any{g.Match, g.Webhook, g.Mode, g.PodTemplates, identity(logic)})
	return fmt.Sprintf("%.4x", hash.Sum(nil))
}

func identity(logic *compiler.Logic) (ids []tree.ID) {
	for _, c := range logic.Clauses() {
		for _, term := range c.Terms {
			ids = append(ids, term.ID())
		}
		ids = append(ids, cmp.Or(c.Message, tree.True).ID())
		if c.Edit != nil {
			ids = append(ids, c.Edit.Changes.ID())
		}
	}
	return ids
}

// SameLogic reports whether two programs run the same CEL.
func (p *Program) SameLogic(other *Program) bool {
	return slices.Equal(identity(p.Logic()), identity(other.Logic()))
}

// Mutator is the program that runs the guardrail's mutations, or nil. With no checks, that is the program itself.
func (p *Program) Mutator() *Program { return p.mutator() }

// Phases are the programs that an API server calls, in its order: one for the mutations, if any, and one for the checks.
func (p *Program) Phases() []*Program { return slices.Compact([]*Program{cmp.Or(p.Mutator(), p), p}) }

// Templates gives the first part that judges workloads by their pod templates, in a mode of its own, or nil.
func (p *Program) Templates() *Program { return cmp.Or(p.templates()...) }

// Parts are the program and those for pod templates. No request is refused by two.
func (p *Program) Parts() []*Program { return append([]*Program{p}, p.templates()...) }

// PartFor is the first part that judges such a request, or nil.
func (p *Program) PartFor(operation guardrail.Operation, resource guardrail.Resource) *Program {
	if p.Match.Covers(operation, resource) {
		return p
	}
	isWorkload := slices.ContainsFunc(compiler.Workloads, func(rule guardrail.Rule) bool { return rule.Covers(resource) })
	if isWorkload && p.Templates() != nil && p.Templates().Match.Covers(operation, resource) {
		return p.Templates()
	}
	return nil
}

func newPlan(logic *compiler.Logic) (plan []*clause) {
	for _, c := range logic.Clauses() {
		ready := &clause{Clause: c, message: expressionFor(cmp.Or(c.Message, tree.True))}
		if c.Edit != nil {
			ready.changes = expressionFor(c.Edit.Changes)
		}
		for _, term := range c.Terms {
			if gate := c.Gate(term); gate != nil {
				ready.tests = append(ready.tests, test{term.Part, expressionFor(gate)})
			}
			if term.Part != compiler.Rules {
				ready.tests = append(ready.tests, test{term.Part, expressionFor(term.Node)})
			}
		}
		plan = append(plan, ready)
	}
	return plan
}

// Warm compiles everything now, so that no request waits for it.
func (p *Program) Warm() error {
	var errs []error
	for _, phase := range p.Phases() {
		for _, c := range phase.plan() {
			errs = append(errs, cmp.Or(c.changes, c.message).warm())
			for _, t := range c.tests {
				errs = append(errs, t.warm())
			}
		}
	}
	if err := errors.Join(errs...); err != nil {
		return fmt.Errorf("%s: %w", p.Name, err)
	}
	return nil
}
