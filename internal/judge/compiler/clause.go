package compiler

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/guardbee/guardbee/internal/judge/tree"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// Clause is one way in which a guardrail refuses a request: all its terms are true.
type Clause struct {
	// Guardrail is the guardrail's name. Place is such as checks[0], and Name is for the clause's variables.
	Guardrail, Place, Name string
	// Terms are in the order of their parts.
	Terms []Term
	// Offenders lists what is wrong. It is nil for a check that has no list.
	Offenders *tree.Node
	// Message gives the text of the denial, and Fallback is the text if that fails.
	Message  *tree.Node
	Fallback string
	// Edit is set for a mutation. Its clause does not refuse, but has something to change.
	Edit *Edit

	of *Logic
	// check is nil for the clause that refuses anonymous callers.
	check *guardrail.Check
	view  view
}

// Anonymous is the Place of the clause that refuses anonymous callers.
const Anonymous = "refuseAnonymous"

// Term is one of a clause's tests.
type Term struct {
	Part Part
	*tree.Node
}

// Part is what a term is about. The cheaper ones come first.
type Part int

// The parts. Up to Caller, terms read no object and cannot fail.
const (
	// Rules are the guardrail's own resources and operations, which its policy or webhook often selects by itself.
	Rules Part = iota
	Scope
	Caller
	Selector
	// Subject is whether the check protects the object, and whether the request changes what it reads.
	Subject
	// Check is the author's own test.
	Check
	Ratchet
	// Excuse is the exemptions that need an object, a clock or a binding.
	Excuse
	Housekeeping
)

func (p Part) String() string {
	return [...]string{"resource", "scope", "exemption", "selector", "subject", "check", "old violation", "exemption with a condition", "housekeeping"}[p]
}

// isPlain is true of a term that holds none of the author's CEL, and sees the objects as they were sent.
func isPlain(t Term) bool { return t.Part <= Selector || t.Part == Housekeeping }

func (c *Clause) add(part Part, tests ...*tree.Node) {
	for _, test := range tests {
		if test.ID() != tree.True.ID() && !slices.ContainsFunc(c.Terms, func(t Term) bool { return t.ID() == test.ID() }) {
			c.Terms = append(c.Terms, Term{part, test})
		}
	}
	slices.SortStableFunc(c.Terms, func(a, b Term) int { return cmp.Compare(a.Part, b.Part) })
}

// named makes a variable of the clause's own.
func (c *Clause) named(what string, value *tree.Node) *tree.Node {
	return tree.Named(what+"_"+c.Name, value)
}

// Testing the operation first lets a log that lacks the objects still decide.
var (
	hasStored    = fact("hasStored", "request.operation != 'CREATE' && oldObject != null")
	hasSubmitted = fact("hasSubmitted", "request.operation != 'DELETE' && object != null")
)

func eitherObject(submitted, stored *tree.Node) *tree.Node {
	if submitted.ID() == stored.ID() {
		return submitted
	}
	return tree.Or(tree.And(hasStored(), stored), tree.And(hasSubmitted(), submitted))
}

func (l *Logic) lower() (clauses []Clause) {
	g := l.guardrail
	begin := func(place, name string, v view) Clause {
		c := Clause{Guardrail: g.Name, Place: place, Name: name, of: l, view: v}
		c.add(Rules, matchesRules(g.Match.Rules), operationIs(g.Match.Operations...))
		c.add(Selector, eitherObject(labelled(asSent.object, g.Match.ObjectSelector), labelled(asSent.old, g.Match.ObjectSelector)))
		return c
	}
	if g.Kind == guardrail.Mutating {
		return l.lowerMutations(begin("mutation", nameOf(g.Name), asSent))
	}
	if g.RefuseAnonymous {
		c := begin(Anonymous, nameOf(g.Name, "anonymous"), asSent)
		c.add(Caller, l.sender().inClass(guardrail.ClassAnonymous), l.reached())
		c.Fallback = l.Opening + "anonymous callers: log in, then try again."
		c.Message = tree.Text(c.Fallback)
		clauses = append(clauses, c)
	}
	for i, worked := range l.checks {
		c := begin(fmt.Sprintf("checks[%d]", worked.index), nameOf(g.Name), worked.view)
		if c.check = &g.Checks[i]; len(l.checks) > 1 {
			c.Name += fmt.Sprint("_", i)
		}
		l.addSelection(&c, *c.check)
		if l.OfTemplates {
			c.add(Subject, changesTemplate(), c.view.test(labelled(asSent.object, l.written.Match.ObjectSelector)))
		} else {
			c.add(Housekeeping, tree.Not(l.housekeeping()))
			l.addLettingGo(&c, *c.check)
		}
		l.addCheck(&c, *c.check)
		l.addMessage(&c, *c.check)
		clauses = append(clauses, c)
	}
	return clauses
}

// addSelection adds the terms that say where a check applies, and to whom.
func (l *Logic) addSelection(c *Clause, check guardrail.Check) {
	c.add(Scope, append(l.places(l.guardrail.Match.Scope), l.scope(check.Scope)...)...)
	if l.OfTemplates && l.guardrail.Mode != guardrail.Deny {
		l.addToldCallers(c, check)
		return
	}
	add := func(who caller, exemptions []guardrail.Exemption) {
		certain, conditional := who.exempt(exemptions, c.view)
		for _, test := range certain {
			c.add(Caller, tree.Not(test))
		}
		c.add(Excuse, tree.Not(tree.Named("exemptByCondition", conditional)))
	}
	sender := l.sender()
	sender.match.Namespaces = orElse(sender.match.Namespaces, check.Namespaces)
	add(sender, slices.Concat(StandingExemptions(l.guardrail), l.guardrail.Exempt))
	sender.match.Rules = orElse(check.Rules, sender.match.Rules)
	add(sender, check.Exempt)
}

// addCheck adds the terms that hold the author's rule.
func (l *Logic) addCheck(c *Clause, check guardrail.Check) {
	v, rule := c.view, l.parsed[check.Rule()]
	if protects := l.parsed[check.Protects]; protects != nil && l.OfTemplates {
		c.add(Subject, v.test(protects))
	} else if protects != nil {
		c.add(Subject, c.named("protected", eitherObject(v.test(protects), v.stored().test(protects))))
	}
	switch {
	case rule == nil:
		return
	case check.Keeps != "":
		had, kept := c.named("had", v.stored().value(rule)), c.named("kept", v.value(rule))
		// An API server would price a search of a typed list by its length; hence dyn.
		c.Offenders = c.named("lost", tree.Of("dyn(_0 ? _1.filter(x, !(x in dyn(_2))) : _1)", hasSubmitted(), had, kept))
		c.add(Subject, hasStored(), tree.Not(tree.And(hasSubmitted(), v.unchanged(rule))))
		c.add(Check, hasEntries(had))
		c.add(Ratchet, hasEntries(c.Offenders))
	case check.Expression != "":
		c.add(Check, v.test(tree.Not(rule)))
	default:
		c.Offenders = c.named("offenders", v.value(rule))
		c.add(Check, hasEntries(c.Offenders))
	}
	if v.also != nil && l.AboutContent(check) {
		other := v
		other.object = v.also
		c.add(Ratchet, tree.Or(tree.Not(v.while), other.test(isWrong(check, rule))))
	}
	operations := check.OperationsUnder(l.guardrail.Match)
	if check.Offenders != "" && slices.Contains(operations, guardrail.Connect) && !guardrail.OnlyConnects(orElse(check.Rules, l.guardrail.Match.Rules)) {
		c.add(Scope, tree.Not(operationIs(guardrail.Connect)))
	}
	if slices.Contains(operations, guardrail.Delete) && (check.Offenders != "" || check.Expression != "" && needsSubmitted(rule)) {
		c.add(Scope, tree.Not(operationIs(guardrail.Delete)))
	}
	if l.AboutContent(check) && !l.OfTemplates && slices.Contains(operations, guardrail.Update) {
		l.addRatchet(c, check)
	}
}

// isWrong is the test that a rule about content finds something.
func isWrong(check guardrail.Check, rule *tree.Node) *tree.Node {
	if check.Expression != "" {
		return tree.Not(rule)
	}
	return hasEntries(rule)
}

func hasEntries(list *tree.Node) *tree.Node { return tree.Of("size(_0) > 0", list) }
