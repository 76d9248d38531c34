package compiler

import (
	"slices"
	"sync"

	"github.com/guardbee/guardbee/internal/judge/tree"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// MightChange is the condition of a webhook for mutations. It is true of at least the requests that they change, and
// holds the author's CEL only where the release can run it. So a request that needs no change seldom costs a call.
func (g Group) MightChange(release tree.Kubernetes) *tree.Node {
	clauses := slices.Clone(g.clauses())
	for i, c := range clauses {
		clauses[i] = c.needing(func(test *tree.Node) bool {
			return !test.Has(tree.AuthoredForm) || !test.LooksUp() && fitsCondition(release, test)
		}).keeping(func(t Term) bool {
			return t.Part <= Check && (t.Part != Selector || release >= tree.OldestWithPolicies)
		})
	}
	return affordable(clauses)
}

// needing is the clause with only some of its edit's tests.
func (c Clause) needing(keep func(*tree.Node) bool) Clause {
	if c.Edit != nil {
		c = c.keeping(func(t Term) bool { return t.Part != Check })
		c.add(Check, c.Edit.test(keep))
	}
	return c
}

var fitting sync.Map

// fitsCondition is false of CEL that is too new.
func fitsCondition(release tree.Kubernetes, test *tree.Node) bool {
	key := [2]tree.ID{tree.ID(release), test.ID()}
	fits, known := fitting.Load(key)
	if !known {
		fits = tree.CheckCondition(release, tree.LetTest(item.Text, null, test).String()) == nil
		fitting.Store(key, fits)
	}
	return fits.(bool)
}

// affordable is true if any clause is. Where that could run out of an API server's budget, and so skip the mutations, it tests less.
func affordable(clauses []Clause) *tree.Node {
	var cost tree.Cost
	for _, c := range clauses {
		cost.Add(c.test())
	}
	if condition := closed(anyOf(clauses)); cost.Units <= maxCostOfCostly && len(condition.String()) <= MaxCondition {
		return condition
	}
	uses := countTerms(clauses)
	for i, c := range clauses {
		clauses[i] = c.keeping(func(t Term) bool { return t.Part <= Caller && uses[t.ID()]*8 >= len(clauses) })
	}
	return closed(anyOf(clauses))
}

// NoMutatingPolicy says why only the server can run the mutations. It is empty if a policy can too.
func (l *Logic) NoMutatingPolicy() string {
	g := l.guardrail
	_, aggregated := SplitAggregated(g.Match.Rules)
	switch {
	case g.Coded.Patch != nil:
		return "it is written in Go"
	case g.Mode != guardrail.Deny:
		return "a mutating policy can neither warn nor audit"
	case len(aggregated) > 0:
		return "an aggregated API server serves its resources"
	case len(l.ClusterRoles) > 0:
		return "a role exemption needs the cluster's bindings"
	case l.readsObjects:
		return "it reads other objects"
	case g.Webhook.Only:
		return "webhook.only is set"
	}
	for _, c := range l.Clauses() {
		// A policy that writes what an API server cannot decode fails the request, whatever its failurePolicy.
		if e := c.Edit; e.Remove == "" && (e.Type == nil || e.value != nil && scalarTests[e.Type.Name] == "") {
			return "a policy could not check the type of what " + c.Place + " writes"
		}
	}
	for _, authored := range l.Authored {
		if _, issues := tree.DialectOf(tree.OldestWithMutatingPolicies).Everything.Compile(authored.Tree.String()); issues.Err() != nil {
			return "the CEL of " + authored.Field.String() + " is too new for a policy"
		}
	}
	return ""
}

// MutatingPolicy is the CEL of a MutatingAdmissionPolicy, with the one expression that gives its JSON patch. It
// leaves excepted callers to the server.
func (g Group) MutatingPolicy(excepted *tree.Node) (p *Policy, patch string) {
	p = &Policy{Condition: tree.And(g.MightChange(tree.OldestWithMutatingPolicies), tree.Comment("an exception", tree.Not(excepted))),
		references: map[tree.ID]*tree.Node{}, taken: map[string]bool{}}
	var lists []*tree.Node
	var depths []int
	for _, c := range g.clauses() {
		applies := withoutClock(c.keeping(func(t Term) bool { return t.Part != Check }).test())
		lists = append(lists, tree.Named("changes_"+c.Name, tree.Comment(c.Guardrail+" "+c.Place, dyn(tree.Of("_0 ? _1 : []", applies, c.Edit.Changes)))))
		depths = append(depths, c.Edit.parentDepths()...)
	}
	changes := tree.Named("changes", sum(lists))
	// Making a parent twice loses nothing if that comes before all that goes into it. So parents come first, from the outermost.
	var operations []*tree.Node
	for _, depth := range slices.Compact(slices.Sorted(slices.Values(depths))) {
		operations = append(operations, tree.Of(`_0.filter(c, c.missing > 0 && size(c.path.split('/')) - 1 > _1 && size(c.path.split('/')) - 1 - c.missing <= _1)
			.map(c, c.path.split('/')).map(steps, JSONPatch{op: 'add', path: steps.transformList(i, step, i <= _1, step).join('/'), value: steps[_1 + 1] == '-' ? dyn([]) : dyn({})})`,
			changes, tree.Int(depth)))
	}
	operations = append(operations, tree.Of("_0.map(c, c.op == 'remove' ? JSONPatch{op: c.op, path: c.path} : JSONPatch{op: c.op, path: c.path, value: c.value})", changes))
	return p, p.refer(sum(operations)).String()
}

// parentDepths are the lengths of the paths that the edit may have to make. Every object has its metadata.
func (e *Edit) parentDepths() (depths []int) {
	_, fields := e.last()
	for depth := len(e.steps) - len(fields) + 1; e.Remove == "" && (depth < len(e.steps) || depth == len(e.steps) && e.Add != ""); depth++ {
		if depth > 1 || e.steps[0] != "metadata" {
			depths = append(depths, depth)
		}
	}
	return depths
}

// sum adds lists in halves, since CEL limits how deep an expression goes.
func sum(lists []*tree.Node) *tree.Node {
	if len(lists) == 1 {
		return lists[0]
	}
	half := (len(lists) + 1) / 2
	return tree.Of("_0 + _1", sum(lists[:half]), sum(lists[half:]))
}
