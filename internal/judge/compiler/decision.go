package compiler

import (
	"fmt"
	"slices"
	"time"

	"github.com/guardbee/guardbee/pkg/guardrail"
)

// Decision is the CEL that judges a request. Its expressions read the variables that were defined for it.
type Decision struct {
	// Refusals are in the order in which they are reported.
	Refusals []Refusal
	// Mutates is true if a mutation's function should run.
	Mutates string
	// These explain why a request was admitted.
	InScope, Exempt, Selected string
}

// Refusal is one way in which a request can fail.
type Refusal struct {
	// When is true if it does.
	When string
	// Message is an expression for the text of the denial.
	Message string
	// Fallback is the text if Message cannot be evaluated.
	Fallback string
}

// Variable is an expression that is evaluated once, when it is first read.
type Variable struct {
	// Name says what the variable holds. Several variables may ask for one name.
	Name       string
	Expression string
	// Authored is true if the guardrail's author wrote the expression.
	Authored bool
}

// Define records a variable, and returns the CEL that reads it.
type Define func(Variable) string

// Variables is the variables of one policy. Equal expressions share one.
type Variables struct {
	List   []Variable
	byText map[string]string
}

// Define implements the type of that name.
func (v *Variables) Define(variable Variable) string {
	if v.byText == nil {
		v.byText = map[string]string{}
	}
	if v.byText[variable.Expression] == "" {
		variable.Name += fmt.Sprint(len(v.List))
		v.List, v.byText[variable.Expression] = append(v.List, variable), "variables."+variable.Name
	}
	return v.byText[variable.Expression]
}

// builder writes one guardrail's decision.
type builder struct {
	*Logic
	selector
	add Define

	applies, excused, storedSelected string
}

// Decide writes the guardrail's decision.
func (l *Logic) Decide(define Define) Decision {
	g, b := l.guardrail, &builder{Logic: l, add: define}
	b.selector = selector{requestFacts.named(b.define), l.words, b.define}

	d := Decision{Selected: always, Mutates: never}
	b.storedSelected = always
	if selector := g.Match.ObjectSelector; len(selector.Requirements()) > 0 {
		b.storedSelected = b.define("selected", labelled("oldObject", selector))
		d.Selected = b.define("selected", eitherObject(labelled("object", selector), b.storedSelected))
	}
	inScope := b.define("inScope", b.place(g.Match.Scope))
	d.Exempt = b.define("exempt", b.certainlyExempt(slices.Concat(StandingExemptions(g), g.Exempt)))
	b.applies = b.define("applies", and(inScope, not(d.Exempt), d.Selected))
	b.excused = b.define("excused", b.conditionallyExempt(g.Exempt))

	if g.RefuseAnonymous {
		text := l.Opening + "anonymous callers: log in, then try again."
		d.Refusals = append(d.Refusals, Refusal{When: and(anonymous(g, b.selector), d.Selected), Message: Quote(text), Fallback: text})
	}
	var scopes []string
	for _, check := range g.Checks {
		scopes, d.Refusals = append(scopes, b.scope(check.Scope)), append(d.Refusals, b.check(check))
	}
	if d.InScope = and(inScope, or(scopes...)); g.Kind == guardrail.Mutating {
		d.Mutates = and(b.applies, "("+string(g.Mutation.Condition)+")", not(b.excused))
	}
	return d
}

func (b *builder) define(name, expression string) string {
	if expression == always || expression == never {
		return expression
	}
	return b.add(Variable{Name: name, Expression: expression})
}

// authored returns the CEL that reads one of the author's expressions.
func (b *builder) authored(name string, expression *node) string {
	return b.add(Variable{Name: name, Authored: true, Expression: expression.rewrite(func(n *node) *node {
		if n.is(nameForm, objectName.text) {
			return &node{text: b.name}
		}
		return nil
	}).String()})
}

// Testing the operation first lets a log that lacks the objects still decide.
const (
	hasStored    = "request.operation != 'CREATE' && oldObject != null"
	hasSubmitted = "request.operation != 'DELETE' && object != null"
)

func eitherObject(submitted, stored string) string {
	if submitted == stored {
		return submitted
	}
	return or(and(hasStored, stored), and(hasSubmitted, submitted))
}

// conditionallyExempt is the exemptions that need an object, a clock or a binding. They cost more than
// the others, so they are consulted only when a check has found something.
func (b *builder) conditionallyExempt(exemptions []guardrail.Exemption) string {
	var terms []string
	for _, e := range exemptions {
		who, when, current := anyOf(RolesName, "r", among("r", clusterRoles(b.Logic.words, e.Callers))), always, always
		if e.When != "" || e.Until != "" {
			who = or(b.identity(e.Callers), who)
		}
		if e.When != "" {
			when = b.authored("when", b.parsed[e.When])
		}
		if end, err := e.End(); err == nil {
			current = NowName + " < timestamp(" + Quote(end.UTC().Format(time.RFC3339)) + ")"
		}
		terms = append(terms, and(b.scope(e.Scope), current, who, when))
	}
	return or(terms...)
}

func (b *builder) check(check guardrail.Check) Refusal {
	protected, storedProtected := always, always
	if protects := b.parsed[check.Protects]; protects != nil {
		storedProtected = b.authored("protects", protects.stored())
		protected = eitherObject(b.authored("protects", protects), storedProtected)
	}
	wrong, offenders := always, ""
	switch {
	case check.Changes != "":
		offenders = b.authored("changes", b.parsed[check.Changes])
		wrong = "size(" + offenders + ") > 0"
	case check.Keeps != "":
		wrong, offenders = b.lost(b.parsed[check.Keeps])
	case check.Offenders != "":
		wrong, offenders = b.gained(b.parsed[check.Offenders], check.RefuseExisting, and(hasStored, b.storedSelected, storedProtected))
	}
	refused := b.define("refuses", and(b.scope(check.Scope), b.applies, not(b.certainlyExempt(check.Exempt)),
		protected, wrong, not(b.conditionallyExempt(check.Exempt)), not(b.excused)))
	return b.refusal(refused, offenders, check.Message)
}
