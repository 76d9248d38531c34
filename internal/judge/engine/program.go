// Package engine evaluates compiled guardrails. The server and every offline command judge
// requests through it.
package engine

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/guardbee/guardbee/internal/judge/apischema"
	"github.com/guardbee/guardbee/internal/judge/compiler"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// Program is a guardrail that is ready to judge. It is safe for concurrent use. Its CEL is written
// and compiled when first needed, so a command pays only for what it touches.
type Program struct {
	guardrail.Guardrail
	// Logic gives the guardrail's CEL.
	Logic func() *compiler.Logic
	// Templates gives the part that judges workloads by their pod templates, in a mode of its own, or nil.
	Templates func() *Program
	// Digest changes with the match, the mode, the webhook's settings and the CEL.
	Digest func() string
	// Kinds has the CRDs that the fleet supplies. Only examples and offline commands use it.
	Kinds *apischema.Catalog
	plan  func() *plan
}

// plan is a compiler.Decision with an expression for each of its texts.
type plan struct {
	refusals                           []refusal
	mutates, inScope, exempt, selected *expression
	// all are the expressions that judging can need.
	all []*expression
}

type refusal struct {
	when, message       *expression
	fallback, offenders string
}

// New makes a program from a guardrail that has passed its Validate.
func New(g guardrail.Guardrail, words guardrail.Vocabulary) *Program {
	g = g.WithDefaults()
	logic := sync.OnceValue(func() *compiler.Logic { return compiler.Compile(g, words) })
	if !compiler.MayWiden(g, words) {
		return newProgram(g, logic, func() *Program { return nil })
	}
	return newProgram(logic().Guardrail(), logic, sync.OnceValue(func() *Program {
		templates := logic().ForTemplates()
		if templates == nil {
			return nil
		}
		return newProgram(templates.Guardrail(), func() *compiler.Logic { return templates }, func() *Program { return nil })
	}))
}

func newProgram(g guardrail.Guardrail, logic func() *compiler.Logic, templates func() *Program) *Program {
	return &Program{g, logic, templates, sync.OnceValue(func() string { return digest(g, logic()) }), nil, sync.OnceValue(func() *plan { return newPlan(logic()) })}
}

func digest(g guardrail.Guardrail, logic *compiler.Logic) string {
	var variables compiler.Variables
	hash, decision := sha256.New(), logic.Decide(variables.Define, compiler.Given{Matched: true})
	// Plain data always encodes.
	_ = json.NewEncoder(hash).Encode([]any{g.Match, g.Webhook, g.Mode, g.PodTemplates, decision.Refusals, variables.List})
	return fmt.Sprintf("%.4x", hash.Sum(nil))
}

// Parts are the program and its Templates. No request matches both.
func (p *Program) Parts() []*Program {
	if templates := p.Templates(); templates != nil {
		return []*Program{p, templates}
	}
	return []*Program{p}
}

// PartFor is the part that judges such a request, or nil.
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

func newPlan(logic *compiler.Logic) *plan {
	p := &plan{}
	define := func(v compiler.Variable) string {
		p.all = append(p.all, expressionFor(v))
		return p.all[len(p.all)-1].reference
	}
	use := func(text string) *expression { return named(define(compiler.Variable{Expression: text})) }
	d := logic.Decide(define, compiler.Given{Matched: true, Ungated: true})
	p.mutates, p.inScope, p.exempt, p.selected = use(d.Mutates), use(d.InScope), use(d.Exempt), use(d.Selected)
	for _, r := range d.Refusals {
		p.refusals = append(p.refusals, refusal{use(r.When), use(r.Message), r.Fallback, r.Offenders})
	}
	return p
}

// SameLogic reports whether two programs run the same CEL.
func (p *Program) SameLogic(other *Program) bool { return slices.Equal(p.plan().all, other.plan().all) }

// Warm compiles everything now, so that no request waits for it.
func (p *Program) Warm() error {
	var errs []error
	for _, x := range p.plan().all {
		if _, err := x.program(); err != nil {
			errs = append(errs, fmt.Errorf("%s: %w", p.Name, err))
		}
	}
	return errors.Join(errs...)
}
