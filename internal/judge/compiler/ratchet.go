package compiler

import (
	"fmt"
	"slices"

	"github.com/google/cel-go/common/operators"

	"github.com/guardbee/guardbee/internal/judge/tree"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// The ratchet forgives an old violation, and nothing else. A finding is an offender's text, followed by every value that
// the rule read on the way to it. An update is forgiven if the stored object had each of its findings.

// maxCounted is how many findings, stored and submitted together, are counted one by one. That takes
// quadratic time, so past it an update may only not add to their number.
const maxCounted = 100

// maxFindings is the length past which a rule is not taken apart, since that repeats pieces of it.
const maxFindings = 16 << 10

func (l *Logic) addRatchet(c *Clause, check guardrail.Check) {
	v, rule := c.view, l.parsed[check.Rule()]
	list := rule
	if check.Expression != "" {
		list = violations(rule)
	}

	// A violation is old only if the stored object was itself under the check, or one could be made outside and then moved in.
	match := l.guardrail.Match
	old := []*tree.Node{hasStored(), labelled(asSent.old, match.ObjectSelector)}
	if match.Covers(guardrail.Update, guardrail.Resource{Version: "v1", Resource: "namespaces"}) {
		old = append(old, tree.Or(tree.Not(matchesRules(guardrail.Resources("", "namespaces"))), labelled(asSent.old, match.NamespaceSelector)))
	}
	if protects := l.parsed[check.Protects]; protects != nil {
		old = append(old, v.stored().test(protects))
	}
	if read := tree.Follow(rule).Request; read.At("operation") != nil {
		// What is wrong only in an update, such as any change to a frozen object, was never a violation in storage.
		old = append(old, v.stored().created(read).test(isWrong(check, rule)))
	}
	if check.RefuseExisting {
		old = append(old, tree.Named("letsGo", tree.Of(letsGo)))
	}
	forgivable := tree.And(old...)
	if forgivable != hasStored() {
		forgivable = c.named("forgivable", forgivable)
	}
	// CEL's && is false if any operand is, even where another fails. So an update that leaves alone all that a rule
	// reads is admitted, though the rule may fail on the object.
	c.add(Subject, tree.Not(tree.And(forgivable, v.unchanged(rule))))

	found := findings(list, nil, nil)
	if found.Width() > maxFindings {
		found = findingsOf(list, nil, nil)
	}
	both := c.named("findings", tree.Let("request", v.request, tree.Loop(tree.List(v.object, v.old), "map", "object", tree.Authored(dyn(found)))))
	worse := c.named("new", tree.Let("both", both, tree.Of(`both[0].map(x, !(x in both[1]) || (size(both[0]) + size(both[1]) > _0 ? size(both[0]) > size(both[1]) :
		size(both[0].filter(y, y == x)) > size(both[1].filter(y, y == x))), x[0])`, tree.Int(maxCounted))))
	c.add(Ratchet, tree.Or(tree.Not(forgivable), hasEntries(worse)))
	if c.Offenders != nil {
		c.Offenders = tree.Of("_0 ? dyn(_1) : dyn(_2)", forgivable, worse, c.Offenders)
	}
}

// violations is a list with an entry for each way in which a test is false. Where it cannot tell them apart, there is one.
func violations(test *tree.Node) *tree.Node {
	// Each part of a test has a text of its own, so that failing one is never taken for failing another.
	text := tree.Text(fmt.Sprintf("%04x", uint16(test.Bare().ID())))
	failing := func(loop, wrong *tree.Node) *tree.Node {
		return tree.Loop(tree.Loop(loop.Args[0], "filter", loop.Locals[0], wrong), "map", loop.Locals[0], text)
	}
	switch test = test.Bare(); {
	case !test.HasLoop():
	case test.IsLoop("all"):
		return failing(test, tree.Not(test.Args[1]))
	case test.Is(tree.OperatorForm, operators.LogicalNot) && test.Args[0].Bare().IsLoop("exists"):
		return failing(test.Args[0].Bare(), test.Args[0].Bare().Args[1])
	case test.Is(tree.OperatorForm, operators.Equals) && test.Args[1].Is(tree.ConstantForm, "0") && test.Args[0].Text == "size" && len(test.Args[0].Args) == 1 && test.Args[0].Args[0].Bare().IsLoop("filter", "map"):
		return tree.Loop(test.Args[0].Args[0], "map", "entry", text)
	case test.Is(tree.OperatorForm, operators.LogicalAnd) && !test.Args[0].HasLoop():
		// The rest may fail without it, as with has(list) && list.all(...).
		if test.Find(func(n *tree.Node) bool { return len(n.Locals) > 0 && n.Args[0].Mentions("object") }) != nil {
			return tree.Of("_0 ? _1 : [_2]", test.Args[0], violations(tree.And(test.Args[1:]...)), text)
		}
	case test.Is(tree.OperatorForm, operators.LogicalAnd):
		return tree.Of("_0 + _1", violations(test.Args[0]), violations(tree.And(test.Args[1:]...)))
	case test.Is(tree.OperatorForm, operators.LogicalOr):
		i := slices.IndexFunc(test.Args, (*tree.Node).HasLoop)
		return tree.Of("_0 ? [] : _1", tree.Or(slices.Delete(slices.Clone(test.Args), i, i+1)...), violations(test.Args[i]))
	case test.Is(tree.OperatorForm, operators.Conditional):
		return test.With(test.Args[0], violations(test.Args[1]), violations(test.Args[2]))
	}
	return tree.Of("_0 ? [] : [_1]", test, text)
}

// findings takes a list of offenders apart. The stages are the filters and maps that its entries go through afterwards, and
// the context is the tests under which it is reached. Whatever a list is, all that it reads counts for each of its findings,
// except the other entries. So a spelling that is not taken apart only forgives less.
func findings(list *tree.Node, stages, context []*tree.Node) *tree.Node {
	list = list.Bare()
	isChoice := func(n *tree.Node) bool { return n.Is(tree.OperatorForm, operators.Conditional) }
	switch {
	case list.Form == tree.ListForm && len(list.Args) == 0:
		return list
	case list.Is(tree.FunctionForm, "dyn") && len(list.Args) == 1:
		return findings(list.Args[0], stages, context)
	case list.IsLoop("filter", "map"):
		return findings(list.Args[0], append([]*tree.Node{list}, stages...), context)
	case isChoice(list):
		context = append(slices.Clone(context), list.Args[0])
		return list.With(list.Args[0], findings(list.Args[1], stages, context), findings(list.Args[2], stages, context))
	case list.Is(tree.OperatorForm, operators.Add) && (len(stages) == 0 || list.HasLoop() || list.Find(isChoice) != nil):
		return list.With(findings(list.Args[0], stages, context), findings(list.Args[1], stages, context))
	}
	return findingsOf(list, stages, context)
}

// findingsOf has a finding for each entry of a list that comes through the stages.
func findingsOf(list *tree.Node, stages, context []*tree.Node) *tree.Node {
	through := func(source *tree.Node, stages []*tree.Node) *tree.Node {
		for _, stage := range stages {
			source = stage.With(append([]*tree.Node{source}, stage.Args[1:]...)...)
		}
		return source
	}
	one := tree.List(tree.Name("item"))
	flow := tree.Follow()
	flow.Over(withoutName(list))
	for _, expression := range append(slices.Clone(context), through(one, stages)) {
		flow.Use(withoutName(expression))
	}
	if slices.ContainsFunc(flow.Item.Children(), (*tree.Place).IsField) {
		flow.Use(tree.Of("item.name")) // Another container with the same values is another item.
	}
	finding := func(text, item *tree.Node) *tree.Node {
		parts := slices.Concat([]*tree.Node{text}, valuesRead(flow.Item, item, item, true), valuesRead(flow.Object, asSent.object, item, true))
		return tree.List(allDyn(parts)...)
	}

	for len(stages) > 0 && stages[0].Text == "filter" {
		list, stages = through(list, stages[:1]), stages[1:]
	}
	if len(stages) == 1 && len(stages[0].Args) == 2 {
		return stages[0].With(list, finding(stages[0].Args[1], tree.Name(stages[0].Locals[0])))
	}
	each := tree.Loop(through(one, stages), "map", "text", finding(tree.Name("text"), one.Args[0]))
	return tree.Of("_0.map(f, size(f) > 0, f[0])", tree.Loop(list, "map", "item", each))
}

func allDyn(values []*tree.Node) []*tree.Node {
	for i, value := range values {
		values[i] = dyn(value)
	}
	return values
}

// unchanged is true if the stored and the submitted object agree in all that an expression reads. It is quick, and cannot fail.
func (v view) unchanged(expression *tree.Node) *tree.Node {
	read := tree.Follow(withoutName(expression)).Object
	stored := valuesRead(read, v.old, nil, false)
	var tests []*tree.Node
	for i, submitted := range valuesRead(read, v.object, nil, false) {
		tests = append(tests, tree.Of("_0 == _1", submitted, stored[i]))
	}
	name := "unchanged"
	for at := read; len(at.Children()) > 0 && at.Children()[0].IsField(); {
		at = at.Children()[0]
		name = nameOf("unchanged", at.Step)
	}
	return tree.Named(name, tree.And(tests...))
}

// valuesRead gives expressions for what is read at a place. In detail, they leave out the fields of a list's entries that are
// not read, and whether there are any labels or annotations beside those that are read.
func valuesRead(read *tree.Place, at, item *tree.Node, inDetail bool) (values []*tree.Node) {
	each, children := read.Named(tree.Each), read.Children()
	optional := read.Parent != nil && read.Step != tree.Each
	switch counted := read.Reads&tree.Count != 0; {
	case read.IsWhole(), each.IsWhole(), counted && (!inDetail || !optional), each.IsRead() && len(children) > 1, !optional && read.IsRead() && len(children) == 0:
		return []*tree.Node{at}
	case each.IsRead():
		return []*tree.Node{tree.Of("_0.orValue([]).map(readEntry, _1)", at, tree.List(allDyn(valuesRead(each, tree.Name("readEntry"), item, true))...))}
	case counted:
		values = append(values, tree.Of("size(_0.orValue(dyn([])))", at))
	case read.Reads&tree.Presence != 0 && optional && (!inDetail || len(children) == 0 || read.Parent.Step != "metadata"):
		if values = append(values, tree.Of("_0.hasValue()", at)); read.Reads&tree.Nullness == tree.Nullness {
			values = append(values, tree.Of("_0.orValue(dyn(0)) == null", at))
		}
	}
	for _, child := range children {
		if child.Step == tree.ByItem {
			values = append(values, valuesRead(child, tree.Of("_0[?_1]", at, item), item, inDetail)...)
		} else {
			values = append(values, valuesRead(child, tree.Maybe(at, child.Step), item, inDetail)...)
		}
	}
	return values
}
