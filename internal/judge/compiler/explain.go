package compiler

import (
	"cmp"
	"maps"
	"slices"

	"github.com/guardbee/guardbee/internal/judge/tree"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// What is here takes no part in a verdict. It is for telling an author how one came about.

// Written is one of an author's expressions, under its key in the check or as variables.NAME.
type Written struct {
	Key string
	*tree.Node
}

// Written lists the reads and variables that the clause's check uses, and then its own expressions.
func (c Clause) Written() (written []Written) {
	own, check := c.Edit.explained(), cmp.Or(c.check, &guardrail.Check{})
	for _, key := range []struct {
		name string
		text guardrail.CEL
	}{{"protects", check.Protects}, {"offenders", check.Offenders}, {"keeps", check.Keeps}, {"changes", check.Changes}, {"expression", check.Expression}} {
		if key.text != "" {
			own = append(own, Written{key.name, c.of.parsed[key.text]})
		}
	}
	used := func(prefix string, named map[string]*tree.Node) {
		for _, name := range slices.Sorted(maps.Keys(named)) {
			if slices.ContainsFunc(own, func(w Written) bool {
				return w.Find(func(n *tree.Node) bool { return n.ID() == named[name].ID() }) != nil
			}) {
				written = append(written, Written{prefix + name, named[name]})
			}
		}
	}
	used("reads.", c.of.calls)
	used("variables.", c.of.variables)
	return append(written, own...)
}

// explained gives a mutation's expressions, each with a value for every entry of the path's lists. That is null where it is not evaluated.
func (e *Edit) explained() (written []Written) {
	if e == nil {
		return nil
	}
	guard, segments := tree.True, e.segments()
	if e.Remove != "" || e.Set != "" && e.readsCurrent() {
		base, fields := e.last()
		guard = tree.Holds(base, fields...)
	}
	for _, w := range []Written{{"when", e.when}, {"valueExpression", e.value}} {
		if w.Node == nil {
			continue
		}
		own := tree.Let("current", e.current(), w.Node)
		w.Node, guard = tree.Of("_0 ? _1 : null", guard, dyn(own)), tree.And(guard, own)
		for i := len(segments) - 2; i >= 0; i-- {
			w.Node = tree.Loop(orEmpty(from(i), segments[i]), "map", item.Text, w.Node)
		}
		written = append(written, w)
	}
	return written
}

// Sees is a part of the author's CEL, with the objects that the check gives it.
func (c Clause) Sees(expression *tree.Node) *tree.Node {
	return c.view.value(tree.Authored(expression))
}

// Exemptions yields each exemption from the clause, with the test that it applies.
func (c Clause) Exemptions(yield func(guardrail.Exemption, *tree.Node) bool) {
	if c.Place == Anonymous {
		return
	}
	for _, e := range slices.Concat(StandingExemptions(c.of.guardrail), c.of.guardrail.Exempt, cmp.Or(c.check, &guardrail.Check{}).Exempt) {
		if !yield(e, c.of.sender().exemptBy(e, c.view)) {
			return
		}
	}
}
