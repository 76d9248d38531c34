package compiler

import (
	"fmt"

	"github.com/guardbee/guardbee/internal/judge/tree"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// Policy is the CEL of a ValidatingAdmissionPolicy.
type Policy struct {
	Condition *tree.Node
	Variables []Variable
	// Refusals are in the order in which they are reported.
	Refusals []Refusal

	references map[tree.ID]*tree.Node
	taken      map[string]bool
}

// Variable is an expression that is evaluated once, when it is first read.
type Variable struct{ Name, Expression string }

// Refusal is a clause as text.
type Refusal struct {
	Guardrail string
	// When reads the variable that is true if the clause refuses.
	When string
	// Message is an expression for the text of the denial, and Fallback is the text if that fails.
	Message, Fallback string
}

// SharedPolicy is for a fleet's own guardrails. Its condition is also true for excepted callers, even if a rule cannot be
// evaluated, and the validations then decide one by one. Asking is costly, so it comes behind the terms that all clauses have.
func (g Group) SharedPolicy(excepted *tree.Node) *Policy {
	clauses := g.clauses()
	settled := Clause{Terms: commonTerms(clauses)}.keeping(isPlain)
	asking := settled.keeping(isPlain)
	asking.add(Check, tree.Comment("an exception", excepted))
	return newPolicy(closed(anyOf(append(quick(clauses), asking))), clauses, settled.Terms)
}

// Policy is for a built-in guardrail. Its condition is false for excepted callers, even if a rule cannot be evaluated.
func (l *Logic) Policy(excepted *tree.Node) *Policy {
	clauses := Group{l}.clauses()
	deciding := clauses
	if l.guardrail.RefuseAnonymous && l.guardrail.Mode == guardrail.Deny {
		deciding = clauses[1:] // An anonymous caller is denied before any check is looked at.
	}
	settled := Clause{Terms: commonTerms(deciding)}.keeping(isPlain)
	return newPolicy(tree.And(Group{l}.WouldRefuse(), tree.Comment("an exception", tree.Not(excepted))), clauses, settled.Terms)
}

// UnfailingPolicy has a condition that holds none of the author's CEL, and takes no exceptions.
func (l *Logic) UnfailingPolicy() *Policy {
	return newPolicy(Group{l}.MightRefuse(), Group{l}.clauses(), nil)
}

// newPolicy leaves out of the checks the terms that the condition has settled.
func newPolicy(condition *tree.Node, clauses []Clause, settled []Term) *Policy {
	p := &Policy{Condition: condition, references: map[tree.ID]*tree.Node{}, taken: map[string]bool{}}
	for _, c := range clauses {
		if c.check != nil {
			c = c.without(settled)
		}
		for i, t := range c.Terms {
			if c.of.Costly() {
				c.Terms[i].Node = tree.Hoist(t.Node)
			}
			if t.Part == Check {
				c.Terms[i].Node = tree.Comment(c.Guardrail+" "+c.Place, c.Terms[i].Node)
			}
		}
		when := p.refer(tree.New(tree.NamedForm, "refuses_"+c.Name, withoutClock(c.test())))
		if c.of.Costly() {
			c.Message = tree.Hoist(c.Message)
		}
		// The API server evaluates the message of a check that passes, too.
		message := p.refer(tree.Of("!_0 ? '' : _1", when, c.Message))
		p.Refusals = append(p.Refusals, Refusal{c.Guardrail, when.String(), message.String(), c.Fallback})
	}
	return p
}

// refer makes a variable of each named part. Where two ask for one name, the second gets a suffix that follows from its text.
func (p *Policy) refer(expression *tree.Node) *tree.Node {
	return expression.Replace(tree.NamedForm, func(n *tree.Node) *tree.Node {
		if p.references[n.ID()] == nil {
			name, text := n.Text, p.refer(n.Args[0]).String()
			for digits := 4; p.taken[name]; digits++ {
				name = fmt.Sprintf("%s_%.*s", n.Text, digits, fmt.Sprintf("%016x", tree.Text(text).ID()))
			}
			p.Variables = append(p.Variables, Variable{name, text})
			p.taken[name], p.references[n.ID()] = true, tree.Name("variables."+name)
		}
		return p.references[n.ID()]
	})
}
