package compiler

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/guardbee/guardbee/pkg/guardrail"
)

// Compile writes the CEL for a valid guardrail that has its defaults.
func Compile(g guardrail.Guardrail, words guardrail.Vocabulary) Logic {
	b := &builder{guardrail: g}
	b.selector = selector{words: words, ofCaller: b.defineOfCaller, facts: facts{
		user:        b.define("user", requestFacts.user),
		groups:      b.define("groups", requestFacts.groups),
		operation:   requestFacts.operation,
		group:       b.define("group", requestFacts.group),
		version:     requestFacts.version,
		resource:    b.define("resource", requestFacts.resource),
		subresource: requestFacts.subresource,
		namespace:   b.define("ns", requestFacts.namespace),
		name:        b.define(VarName, requestFacts.name),
	}}
	b.logic.Condition = condition(g, words)

	b.storedSelected = always
	selected := always
	if selects := labelled(g.Match.ObjectSelector); selects != always {
		selected, b.storedSelected = b.eitherObject(Variable{Name: "labelled", Expression: selects})
	}
	selected = b.defineAlways(VarSelected, selected)
	inScope := b.defineAlways(VarInScope, b.place(g.Match.Scope))
	certain, conditional := b.exempt("exempt", field.NewPath("exempt"), StandingExemptions(g), g.Exempt)
	exempt := b.defineAlways(VarExempt, certain)
	b.applies = b.defineAlways(VarApplies, and(inScope, not(exempt), selected))
	b.excused = b.define("excused", conditional)

	if g.RefuseAnonymous {
		b.defineAlways("anonymous", and(anonymous(g, b.selector), selected))
		text := b.opening() + "anonymous callers: log in, then try again."
		b.logic.Refusals = append(b.logic.Refusals, Refusal{When: "anonymous", Message: Quote(text), Fallback: text})
	}
	for i, check := range g.Checks {
		b.check(i, check)
	}
	if g.Kind == guardrail.Mutating {
		b.defineAlways(VarMutates, and(b.applies, "("+string(g.Mutation.Condition)+")", not(b.excused)))
	}
	b.logic.Opening, b.logic.NotNative = b.opening(), b.whyNotNative()
	return b.logic
}

// VarMutates is true if a mutation's function should run.
const VarMutates = "mutates"

type builder struct {
	selector
	guardrail   guardrail.Guardrail
	logic       Logic
	expires     bool
	callerTests int

	applies        string
	excused        string
	storedSelected string
}

func (b *builder) add(variable Variable) string {
	b.logic.Variables = append(b.logic.Variables, variable)
	return "variables." + variable.Name
}

// define returns the CEL that reads the expression: a new variable, unless it is a constant.
func (b *builder) define(name, expression string) string {
	if expression == always || expression == never {
		return expression
	}
	return b.add(Variable{Name: name, Expression: expression})
}

func (b *builder) defineOfCaller(test string) string {
	if test == always || test == never {
		return test
	}
	if i := slices.IndexFunc(b.logic.Variables, func(v Variable) bool { return v.OfCaller && v.Expression == test }); i >= 0 {
		return "variables." + b.logic.Variables[i].Name
	}
	b.callerTests++
	return b.add(Variable{Name: fmt.Sprint("caller", b.callerTests), Expression: test, OfCaller: true})
}

func (b *builder) defineAlways(name, expression string) string {
	reference := b.add(Variable{Name: name, Expression: expression})
	if expression == always || expression == never {
		return expression
	}
	return reference
}

// Testing the operation first lets a log that lacks the objects still decide.
const (
	hasStored    = "request.operation != 'CREATE' && oldObject != null"
	hasSubmitted = "request.operation != 'DELETE' && object != null"
)

// ofBoth defines an expression about `object` for the submitted and for the stored object.
func (b *builder) ofBoth(variable Variable) (submitted, stored string) {
	submitted = b.add(variable)
	variable.Name, variable.OfStored = variable.Name+"Stored", true
	return submitted, b.add(variable)
}

// eitherObject is true if a condition holds for the stored or for the submitted object.
func (b *builder) eitherObject(variable Variable) (either, stored string) {
	submitted, stored := b.ofBoth(variable)
	return or(and(hasStored, stored), and(hasSubmitted, submitted)), stored
}

// exempt splits exemptions into those that a caller's name settles, and the dearer rest, which are
// consulted only when a check has found something.
func (b *builder) exempt(name string, at *field.Path, standing, listed []guardrail.Exemption) (certain, conditional string) {
	var terms []string
	for i, e := range slices.Concat(listed, standing) {
		who, when, current := never, always, always
		if e.When != "" || e.Until != "" {
			who = b.identity(e.Callers)
		}
		if roles := b.clusterRoles(e.Callers); len(roles) > 0 {
			b.logic.ClusterRoles = append(b.logic.ClusterRoles, roles...)
			who = or(who, anyOf(RolesName, "r", among("r", roles)))
		}
		if e.When != "" {
			when = b.add(Variable{Name: fmt.Sprintf("%sWhen%d", name, i), Expression: string(e.When), Source: &Source{Field: at.Index(i).Child("when")}})
		}
		if end, err := e.End(); err == nil {
			b.expires = true
			current = NowName + " < timestamp(" + Quote(end.UTC().Format(time.RFC3339)) + ")"
		}
		terms = append(terms, and(b.scope(e.Scope), current, who, when))
	}
	return b.certainlyExempt(slices.Concat(standing, listed)), or(terms...)
}

func (b *builder) check(index int, check guardrail.Check) {
	at := field.NewPath("checks").Index(index)
	name := func(part string) string { return fmt.Sprintf("check%d%s", index, part) }
	certain, conditional := b.exempt(name("Exempt"), at.Child("exempt"), nil, check.Exempt)

	protected, storedProtected := always, always
	if check.Protects != "" {
		protected, storedProtected = b.eitherObject(Variable{Name: name("Protects"), Expression: string(check.Protects),
			Source: &Source{Field: at.Child("protects"), OneObject: true}})
	}

	wrong, offenders := always, ""
	switch {
	case check.Changes != "":
		offenders = b.add(Variable{Name: name("Changes"), Expression: string(check.Changes), Source: &Source{Field: at.Child("changes"), List: true}})
		wrong = "size(" + offenders + ") > 0"
	case check.Keeps != "":
		submitted, stored := b.ofBoth(Variable{Name: name("Keeps"), Expression: string(check.Keeps), Source: &Source{Field: at.Child("keeps"), List: true, OneObject: true}})
		offenders = b.define(name("Lost"), fmt.Sprintf("%s ? %s : %s", hasSubmitted, difference(stored, submitted), stored))
		wrong = and(hasStored, "size("+stored+") > 0", not(and(hasSubmitted, sameInBoth(string(check.Keeps)))), "size("+offenders+") > 0")
	case check.Offenders != "":
		found := Variable{Name: name("Found"), Expression: string(check.Offenders), Source: &Source{Field: at.Child("offenders"), List: true, OneObject: true}}
		wrong, offenders = b.content(name("Offenders"), found, check.RefuseExisting, and(hasStored, b.storedSelected, storedProtected))
	}

	refused := b.defineAlways(name("Refuses"), and(b.scope(check.Scope), b.applies, not(certain), protected, wrong, not(conditional), not(b.excused)))
	b.logic.Refusals = append(b.logic.Refusals, b.refusal(name("Refuses"), refused, offenders, check.Message))
}

// content ratchets a check on content. An old violation is forgiven only if the stored object was
// itself under the guardrail, or a violation could be made outside it and then moved in.
func (b *builder) content(name string, found Variable, refuseExisting bool, storedWasJudged string) (wrong, offenders string) {
	const writes = "request.operation in ['CREATE', 'UPDATE']"
	if refuseExisting {
		offenders = b.add(found)
		return and(writes, "size("+offenders+") > 0"), offenders
	}
	submitted, stored := b.ofBoth(found)
	offenders = b.define(name, fmt.Sprintf("%s ? %s : %s", storedWasJudged, difference(submitted, stored), submitted))
	// CEL's && is false if any operand is, even where another fails. So an update that leaves alone
	// all that the expression reads is admitted, though the expression may fail on that object.
	untouched := and(storedWasJudged, sameInBoth(found.Expression))
	return and(writes, "size("+submitted+") > 0", not(untouched), "size("+offenders+") > 0"), offenders
}

// difference lists what is in one list and not in another. The API server would price a search of a
// typed list by its length, and run out of budget at a thousand entries; hence dyn.
func difference(list, without string) string {
	return fmt.Sprintf("dyn(size(%[2]s) == 0 ? %[1]s : %[1]s.filter(o, !(o in dyn(%[2]s))))", list, without)
}

// maxOffenderText keeps a denial under 500 characters, with the longest name and message.
const maxOffenderText = 120

func (b *builder) opening() string {
	if b.guardrail.Mode == guardrail.Deny {
		return b.guardrail.Name + " refuses "
	}
	return b.guardrail.Name + " would refuse "
}

func (b *builder) refusal(variable, refused, offenders, message string) Refusal {
	opening, closing := b.opening(), ": "+strings.Join(strings.Fields(message), " ")
	list, more := "'to ' + request.operation.lowerAscii() + ' ' + variables.resource + '/' + variables.name", ""
	if offenders != "" {
		list = strings.ReplaceAll("string(@[0]) + (size(@) > 1 ? ', ' + string(@[1]) + (size(@) > 2 ? ', ' + string(@[2]) : '') : '')", "@", offenders)
		more = strings.ReplaceAll(" + (size(@) > 3 ? ' and ' + string(size(@) - 3) + ' more' : '')", "@", offenders)
	}
	text := b.define(variable+"Text", list)
	// The API server drops a message that has a line break.
	short := fmt.Sprintf(`(size(%[1]s) > %[2]d ? %[1]s.substring(0, %[2]d) + '...' : %[1]s).replace('\n', ' ')`, text, maxOffenderText)
	return Refusal{
		When: variable,
		// The API server evaluates the message of a check that passes, too.
		Message:  refused + " ? " + Quote(opening) + " + " + short + more + " + " + Quote(closing) + " : ''",
		Fallback: opening + "this request" + closing,
	}
}

func (b *builder) whyNotNative() string {
	native, _ := SplitAggregated(b.guardrail.Match.Rules)
	switch {
	case b.guardrail.Kind == guardrail.Mutating:
		return "it mutates"
	case len(b.logic.ClusterRoles) > 0:
		return "a role exemption needs the cluster's bindings"
	case b.expires:
		return "an exemption's end date needs a clock"
	case b.guardrail.Webhook.Only:
		return "webhook.only is set"
	case len(native) == 0:
		return "an aggregated API server serves its resources"
	}
	return ""
}
