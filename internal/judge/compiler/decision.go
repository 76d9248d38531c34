package compiler

import (
	"fmt"
	"regexp"
	"slices"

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
	// Guardrail is set by Group.Decide.
	Guardrail string `json:"-"`
	// When is true if it does.
	When string
	// Message is an expression for the text of the denial.
	Message string
	// Fallback is the text if Message cannot be evaluated.
	Fallback string
	// Offenders reads the list of what is wrong. It is empty for a check that has no list.
	Offenders string
}

// Variable is an expression that is evaluated once, when it is first read.
type Variable struct {
	// Name says what the variable holds. Several variables may ask for one name.
	Name       string
	Expression string
	// Authored is true if the guardrail's author wrote the expression.
	Authored bool
	// FalseIfUnknown is for an excuse that is not taken for granted where a request lacks its objects.
	FalseIfUnknown bool
	// Clock is true of the test that an exemption has not ended.
	Clock bool
}

// InPolicy is the expression as an API server gets it. That has no clock, so it lets the callers of an
// exemption with an end pass, and the webhook behind it judges them.
func (v Variable) InPolicy() string {
	if v.Clock {
		return always
	}
	return v.Expression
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
	if variable.Expression = variable.InPolicy(); v.byText[variable.Expression] == "" {
		variable.Name += fmt.Sprint(len(v.List))
		v.List, v.byText[variable.Expression] = append(v.List, variable), "variables."+variable.Name
	}
	return v.byText[variable.Expression]
}

var variableReference = regexp.MustCompile(`variables\.\w+`)

// usedBy leaves out the variables that no refusal reads.
func (v *Variables) usedBy(refusals []Refusal) (used []Variable) {
	read := map[string]bool{}
	reads := func(text string) {
		for _, reference := range variableReference.FindAllString(text, -1) {
			read[reference] = true
		}
	}
	for _, refusal := range refusals {
		reads(refusal.When + " " + refusal.Message)
	}
	for _, variable := range slices.Backward(v.List) {
		if read["variables."+variable.Name] {
			used = append(used, variable)
			reads(variable.Expression)
		}
	}
	slices.Reverse(used)
	return used
}

// Given is what is known of every request that a decision will see.
type Given struct {
	// Matched says that the guardrail's rules and operations take the request in.
	Matched bool
	// Applies says that the request is in scope, not exempt and no housekeeping, unless it is anonymous.
	Applies bool
	// Ungated says that no match condition has kept clean objects away. The decision then begins with
	// the condition's quicker test, which would only lengthen a policy.
	Ungated bool
}

// builder writes one guardrail's CEL.
type builder struct {
	*Logic
	facts
	add     Define
	ungated bool
}

func (l *Logic) newBuilder(f facts, define Define) *builder {
	b := &builder{Logic: l, facts: f, add: define}
	b.user, b.groups = b.define("user", f.user), b.define("groups", f.groups)
	b.namespace, b.name = b.define("ns", f.namespace), b.define("name", f.name)
	return b
}

// Decide writes the guardrail's decision.
func (l *Logic) Decide(define Define, given Given) Decision {
	g, b := l.guardrail, l.newBuilder(requestFacts, define)
	b.ungated = given.Ungated
	selected, storedSelected := b.selected()
	if !given.Matched {
		selected = and(b.define("matched", b.matched()), selected)
	}
	inScope := b.define("inScope", b.place(g.Match.Scope))
	d := Decision{Selected: selected, Mutates: never, Exempt: b.define("exempt", b.certainlyExempt(slices.Concat(StandingExemptions(g), g.Exempt)))}
	applies := b.define("applies", and(inScope, not(d.Exempt), selected))
	excused := b.define("excused", b.conditionallyExempt(g.Exempt))
	if given.Applies {
		applies, excused = always, never
	}
	if g.Kind == guardrail.Mutating {
		d.InScope, d.Mutates = inScope, and(applies, "("+string(g.Mutation.Condition)+")", not(excused))
		return d
	}
	if g.RefuseAnonymous {
		text := l.Opening + "anonymous callers: log in, then try again."
		d.Refusals = append(d.Refusals, Refusal{When: and(b.anonymous(), selected), Message: Quote(text), Fallback: text})
	}
	var scopes []string
	for _, check := range g.Checks {
		scopes = append(scopes, b.scope(check.Scope))
		protected, forgivable := b.protection(check, storedSelected)
		wrong, offenders := b.wrong(check, forgivable)
		housekeeping := never
		if !given.Applies || slices.ContainsFunc(g.Checks, b.forgivesHousekeeping) {
			housekeeping = b.housekeeping(check)
		}
		refused := b.define("refuses", and(b.scope(check.Scope), applies, not(b.certainlyExempt(check.Exempt)),
			protected, wrong, not(b.conditionallyExempt(check.Exempt)), not(excused), not(housekeeping)))
		d.Refusals = append(d.Refusals, b.refusal(refused, offenders, check))
	}
	d.InScope = and(inScope, or(scopes...))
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
	return b.add(Variable{Name: name, Authored: true, Expression: b.filledIn(expression).String()})
}

func (b *builder) filledIn(expression *node) *node {
	return expression.rewrite(func(n *node) *node {
		if n.is(nameForm, objectName.text) {
			return &node{text: b.name}
		}
		return nil
	})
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

// selected tests the objectSelector. The second result is true if the stored object was within all the
// guardrail's selectors, since labelling a Namespace can bring it into a namespaceSelector's reach.
func (b *builder) selected() (selected, storedSelected string) {
	match := b.guardrail.Match
	storedSelected = b.define("selected", labelled("oldObject", match.ObjectSelector))
	selected = b.define("selected", eitherObject(labelled("object", match.ObjectSelector), storedSelected))
	namespaces := guardrail.Resource{Version: "v1", Resource: "namespaces"}
	if match.Covers(guardrail.Update, namespaces) {
		storedSelected = and(storedSelected, or(not(b.rules(guardrail.Resources("", "namespaces"))), labelled("oldObject", match.NamespaceSelector)))
	}
	return selected, storedSelected
}

// protection tests a check's protects. An old violation is forgivable only if the stored object was itself
// under the guardrail, or a violation could be made outside it and then moved in.
func (b *builder) protection(check guardrail.Check, storedSelected string) (protected, forgivable string) {
	protected, forgivable = always, and(hasStored, storedSelected)
	if protects := b.parsed[check.Protects]; protects != nil {
		stored := b.authored("protects", protects.stored())
		protected, forgivable = eitherObject(b.authored("protects", protects), stored), and(forgivable, stored)
	}
	if check.RefuseExisting {
		forgivable = and(forgivable, letsGo)
	}
	if check.Offenders+check.Expression == "" {
		return protected, never
	}
	return protected, b.define("forgivable", forgivable)
}

func (b *builder) wrong(check guardrail.Check, forgivable string) (wrong, offenders string) {
	switch rule := b.parsed[check.Rule()]; {
	case check.Changes != "":
		offenders = b.authored("changes", rule)
		return "size(" + offenders + ") > 0", offenders
	case check.Keeps != "":
		return b.lost(rule)
	case check.Offenders != "":
		return b.gained(rule, forgivable)
	case check.Expression != "":
		return b.broken(rule, forgivable), ""
	}
	return always, ""
}
