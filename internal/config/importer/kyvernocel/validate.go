package kyvernocel

import (
	"slices"
	"strconv"
	"strings"

	"github.com/google/cel-go/common/operators"

	"github.com/guardbee/guardbee/internal/judge/tree"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// Gate is what a rule, and each foreach in it, evaluates first.
type Gate struct {
	Context       []ContextEntry `json:"context"`
	Preconditions any            `json:"preconditions"`
}

// Validation is what a rule or a foreach asks of a request.
type Validation struct {
	Pattern    any   `json:"pattern"`
	AnyPattern []any `json:"anyPattern"`
	Deny       *struct {
		Conditions any `json:"conditions"`
	} `json:"deny"`
	ForEach []ValidationOfEach `json:"foreach"`
}

// ValidationOfEach validates each entry of a list.
type ValidationOfEach struct {
	Gate
	Validation
	List         string `json:"list"`
	ElementScope *bool  `json:"elementScope"`
}

// Checks gives the checks that refuse what the rule does. Most have no message yet. There are none if it admits every such request.
func Checks(gate Gate, validation Validation, request Request) ([]guardrail.Check, Needs, error) {
	t := newTranslator(request)
	s := t.withContext(scope{}, gate.Context)
	preconditions := t.conditions(gate.Preconditions, s)
	applies := and(request.Applies, not(preconditions.fails), preconditions.holds)
	var checks []guardrail.Check
	if !same(applies, tree.False) {
		checks = t.checks(applies, t.admits(validation, t.submitted(), s, 0))
	}
	if !t.ErrorsAdmit {
		for _, check := range t.checks(request.Applies, t.unless(preconditions.fails, tree.True)) {
			check.Message = "it lacks something that the policy's preconditions read."
			checks = append(checks, check)
		}
	}
	return checks, t.Needs, t.err
}

// unless is what a test comes to where there may be an error instead.
func (t *translator) unless(fails, admitted *tree.Node) *tree.Node {
	if !t.ErrorsAdmit && !same(fails, tree.False) {
		t.note("where its JMESPath is an error, as for an absent field with no || default, it refuses the request, as Kyverno does under failurePolicy Fail")
	}
	return choose(fails, truth(t.ErrorsAdmit), admitted)
}

func (t *translator) admits(v Validation, subject value, s scope, nesting int) *tree.Node {
	switch {
	case v.Deny != nil:
		denied := t.conditions(v.Deny.Conditions, s)
		return t.unless(denied.fails, not(denied.holds))
	case v.Pattern == nil && v.AnyPattern == nil:
		return and(each(v.ForEach, func(one ValidationOfEach) *tree.Node { return t.admitsEach(one, subject, s, nesting) })...)
	case subject.isNull():
		return tree.True
	}
	t.patternFails = tree.False
	if v.Pattern != nil {
		admitted := t.pattern(subject, v.Pattern, s).admitted
		return t.unless(t.patternFails, admitted)
	}
	verdicts := each(v.AnyPattern, func(pattern any) verdict { return t.pattern(subject, pattern, s) })
	passes, skipped := each(verdicts, func(v verdict) *tree.Node { return v.passes }), each(verdicts, func(v verdict) *tree.Node { return v.skipped })
	return t.unless(t.patternFails, or(append(passes, and(skipped...))...))
}

func withElement(s scope, element value, nesting int) scope {
	load := func() value { return element }
	return s.with("element", load).with("element"+strconv.Itoa(nesting), load)
}

func (t *translator) admitsEach(v ValidationOfEach, subject value, s scope, nesting int) *tree.Node {
	if nesting > maxDepth {
		return t.refuse("it is nested more than %d levels deep", maxDepth).present
	}
	admitsOne := func(element value) *tree.Node {
		within, on := t.withContext(withElement(s, element, nesting), v.Context), subject
		if (v.ElementScope == nil || *v.ElementScope) && (element.kind() == mapping || element.kind() == unknown) {
			on = element
		}
		// Kyverno passes over an entry whose preconditions are an error.
		preconditions := t.conditions(v.Preconditions, within)
		return or(preconditions.fails, not(preconditions.holds), t.admits(v.Validation, on, within, nesting+1))
	}
	listed := query{translator: t, scope: s}.search(v.List, nil)
	if listed.choice == nil && listed.kind() == list && !listed.known && listed.entries == nil || listed.choice == nil && listed.kind() == unknown && !listed.isNull() {
		return t.unless(listed.fails, t.itemsOf(listed).all(func(entry value) *tree.Node { return entry.test(admitsOne, tree.True) }))
	}
	return t.unless(listed.fails, listed.test(func(listed value) *tree.Node {
		if listed.kind() != list && listed.kind() != unknown {
			return admitsOne(listed)
		}
		return not(t.anyEntry(listed, func(entry value) *tree.Node { return not(entry.test(admitsOne, tree.True)) }))
	}, tree.True))
}

// perEntry is a test that each entry of some lists must pass.
type perEntry struct {
	lists []*tree.Node
	name  string
	test  *tree.Node
}

// checks gives each loop a check of its own, so that a denial names its entries and an old violation is forgiven entry by entry.
func (t *translator) checks(applies, admitted *tree.Node) []guardrail.Check {
	terms := []*tree.Node{admitted}
	if admitted.Is(tree.OperatorForm, operators.LogicalAnd) {
		terms = admitted.Args
	}
	var loops []perEntry
	var rest []*tree.Node
	for _, term := range terms {
		if !term.IsLoop("all") {
			rest = append(rest, term)
			continue
		}
		one := perEntry{[]*tree.Node{term.Args[0]}, term.Locals[0], or(not(applies), term.Args[1])}
		if i := slices.IndexFunc(loops, one.isLike); i >= 0 {
			loops[i].lists = append(loops[i].lists, one.lists...)
		} else {
			loops = append(loops, one)
		}
	}
	var checks []guardrail.Check
	if whole := or(not(applies), and(rest...)); same(whole, tree.False) {
		return []guardrail.Check{{}}
	} else if !same(whole, tree.True) {
		checks = append(checks, guardrail.Check{Expression: t.print(whole)})
	}
	for _, l := range loops {
		over := concatenated(l.lists)
		whole := tree.Loop(over, "all", l.name, l.test)
		// Offenders may read only the submitted object, and have a ratchet whoever asks.
		if label := t.labels[l.name]; label != nil && !whole.Mentions("oldObject") && !whole.Mentions("request") && t.Operation != guardrail.Connect {
			offenders := tree.Loop(over, "filter", l.name, not(l.test))
			if !label.Is(tree.NameForm, l.name) {
				offenders = tree.Loop(offenders, "map", l.name, label)
			}
			checks = append(checks, guardrail.Check{Offenders: t.print(offenders)})
		} else if !same(l.test, tree.True) {
			checks = append(checks, guardrail.Check{Expression: t.print(whole)})
		}
	}
	return checks
}

func (a perEntry) isLike(b perEntry) bool {
	alone := func(l perEntry) *tree.Node { return withShortNames(tree.Loop(tree.List(), "all", l.name, l.test)) }
	return same(alone(a), alone(b))
}

func (t *translator) print(n *tree.Node) guardrail.CEL {
	if !t.goesOn(n) {
		return ""
	}
	return guardrail.CEL(withShortNames(n).String())
}

// Message gives a rule's message with an ellipsis for each variable and, if they can be translated, CEL that fills them in.
func Message(written string, gate Gate, request Request) (fixed string, expression guardrail.CEL) {
	written = strings.Join(strings.Fields(written), " ")
	for fixed = written; variablePattern.MatchString(fixed); {
		fixed = variablePattern.ReplaceAllString(fixed, "...")
	}
	t := newTranslator(request)
	filled := t.asText(t.resolve(written, t.withContext(scope{}, gate.Context)))
	if text, isFixed := filled.constant.(string); isFixed && t.err == nil {
		return text, ""
	} else if expression = t.print(t.nodeOf(filled)); t.err != nil || len(t.Reads) > 0 {
		return fixed, ""
	}
	return fixed, expression
}
