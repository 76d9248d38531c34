package compiler

import (
	"fmt"
	"slices"

	"github.com/google/cel-go/common/operators"

	"github.com/guardbee/guardbee/pkg/guardrail"
)

// writes is true of the requests that submit an object to be stored.
func (b *builder) writes() string {
	if operations := b.guardrail.Match.Operations; !slices.Contains(operations, guardrail.Delete) && !slices.Contains(operations, guardrail.Connect) {
		return always
	}
	return "request.operation in ['CREATE', 'UPDATE']"
}

// lost finds what the stored object had and the submitted one lacks. The API server would price a
// search of a typed list by its length, and run out of budget at a thousand entries; hence dyn.
func (b *builder) lost(keeps *node) (wrong, offenders string) {
	submitted, stored := b.authored("kept", keeps), b.authored("had", keeps.stored())
	offenders = b.define("lost", fmt.Sprintf("dyn(%s ? %[2]s.filter(x, !(x in dyn(%[3]s))) : %[2]s)", hasSubmitted, stored, submitted))
	return and(hasStored, "size("+stored+") > 0", not(and(hasSubmitted, b.readsOf(keeps).unchanged())), "size("+offenders+") > 0"), offenders
}

// maxCounted is how many offenders, stored and submitted together, are counted one by one. That takes
// quadratic time, so past it an update may only not add to their number.
const maxCounted = 100

// gained is the ratchet: it finds the offenders that the stored object lacked, or had fewer of.
func (b *builder) gained(rule *node, forgivable string) (wrong, offenders string) {
	submitted, isNew := b.authored("found", rule), []string{"!(x in o)"}
	for _, fixed := range fixedOffenders(rule, nil) {
		isNew = append(isNew, and("x == "+b.filledIn(fixed.text).within(logical-2), not(b.define("same", fixed.reads.unchangedInDetail()))))
	}
	offenders = b.define("new", fmt.Sprintf("[dyn(%s)].map(n, %s ? [dyn(%s)].map(o, [n.filter(x, %s)].map(d, size(d) > 0 ? d : "+
		"n.filter(x, size(n + o) > %d ? size(n) > size(o) : size(n.filter(y, y == x)) > size(o.filter(y, y == x))))[0])[0] : n)[0]",
		submitted, forgivable, b.authored("old", rule.stored()), or(isNew...), maxCounted))
	finds := "size(" + submitted + ") > 0"
	// A test that builds lists of its own is no quicker.
	if test := notEmpty(rule); b.ungated && !test.contains(func(n *node) bool { return n.isLoop("map", "filter") }) {
		finds = b.authored("finds", test)
	}
	return and(b.writes(), finds, b.touched(rule, forgivable), "size("+offenders+") > 0"), offenders
}

// touched is false for an update that leaves alone all that a rule reads. CEL's && is false if any
// operand is, even where another fails, so that update is admitted though the rule may fail on the object.
func (b *builder) touched(rule *node, forgivable string) string {
	return b.define("touched", not(and(forgivable, b.readsOf(rule).unchanged())))
}

// broken is the ratchet for an expression that must be true.
func (b *builder) broken(rule *node, forgivable string) string {
	fails := not(b.authored("holds", rule))
	if !aboutContent(rule) {
		return and(appliesTo(rule), fails)
	}
	// A rule that fails is not forgiven in detail, since the match condition would fail with it.
	forgiven := and(forgivable, b.define("same", b.readsOf(rule).unchangedInDetail()))
	return and(appliesTo(rule), b.touched(rule, forgivable), "("+fails+" ? "+not(forgiven)+" : false)")
}

// appliesTo spares a rule about the submitted object the deletes, which have none.
func appliesTo(rule *node) string {
	if rule.mentions("object") && !rule.mentions("oldObject") {
		return "request.operation != 'DELETE'"
	}
	return always
}

// aboutContent is true of an expression that judges an object, whoever sends it and however.
func aboutContent(rule *node) bool {
	rest := rule.rewrite(func(n *node) *node {
		if n.is(fieldForm, "name", "namespace", "kind", "resource", "?name", "?namespace") && n.args[0].is(nameForm, "request") {
			return objectName
		}
		return nil
	})
	return rest.mentions("object") && !rest.mentions("oldObject") && !rest.mentions("request")
}

// fixedOffender is one whose text, such as 'too many', says nothing of the object. Its text cannot show
// whether things have got worse, so it is forgiven only while what led to it is unchanged.
type fixedOffender struct {
	text  *node
	reads *reads
}

// fixedOffenders searches a list of offenders. The conditions are those under which it is reached.
func fixedOffenders(list *node, conditions []*node) []fixedOffender {
	var texts []*node
	under := func(condition *node) []*node { return append(slices.Clone(conditions), condition) }
	switch {
	case list.is(operatorForm, operators.Add):
		return append(fixedOffenders(list.args[0], conditions), fixedOffenders(list.args[1], conditions)...)
	case list.is(operatorForm, operators.Conditional):
		return append(fixedOffenders(list.args[1], under(list.args[0])), fixedOffenders(list.args[2], under(list.args[0]))...)
	case list.is(functionForm, "dyn") && len(list.args) == 1:
		return fixedOffenders(list.args[0], conditions)
	case list.isLoop("map"):
		texts, conditions = list.args[len(list.args)-1:], under(list)
	case list.form == listForm:
		texts = list.args
	}
	var fixed []fixedOffender
	for i := 0; i < len(texts); i++ {
		if text := texts[i]; text.is(operatorForm, operators.Conditional) {
			texts, conditions = slices.Concat(texts, text.args[1:]), under(text.args[0])
		} else if text.form != optionalForm && saysNothing(text) {
			fixed = append(fixed, fixedOffender{text, readsOf(conditions...)})
		}
	}
	return fixed
}

// unchanging are the parts of an object that no update changes.
var unchanging = []string{"object.?kind", "object.?apiVersion", "object.?metadata.?name", "object.?metadata.?namespace"}

func saysNothing(text *node) bool {
	path, _ := pathOf(text)
	root := rootOf(text)
	if root.form == nameForm {
		return root.text == "request" || root.text == objectName.text || slices.Contains(unchanging, root.text+path)
	}
	return !slices.ContainsFunc(root.args, func(arg *node) bool { return !saysNothing(arg) })
}
