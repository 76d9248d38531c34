package compiler

import (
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
	if c.check == nil {
		return nil
	}
	var own []Written
	for _, key := range []struct {
		name string
		text guardrail.CEL
	}{{"protects", c.check.Protects}, {"offenders", c.check.Offenders}, {"keeps", c.check.Keeps}, {"changes", c.check.Changes}, {"expression", c.check.Expression}} {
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

// Sees is a part of the author's CEL, with the objects that the check gives it.
func (c Clause) Sees(expression *tree.Node) *tree.Node {
	return c.view.value(tree.Authored(expression))
}

// Exemptions yields each exemption from the clause, with the test that it applies.
func (c Clause) Exemptions(yield func(guardrail.Exemption, *tree.Node) bool) {
	if c.check == nil {
		return
	}
	for _, e := range slices.Concat(StandingExemptions(c.of.guardrail), c.of.guardrail.Exempt, c.check.Exempt) {
		if !yield(e, c.of.sender().exemptBy(e, c.view)) {
			return
		}
	}
}
