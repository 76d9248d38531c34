package compiler

import (
	"fmt"
	"slices"

	registration "k8s.io/api/admissionregistration/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/guardbee/guardbee/internal/judge/tree"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// A mutation is lowered to clauses as a check is. Their terms say whether there is anything to change, and an Edit says what.

var (
	debugging   = guardrail.Resources("", "pods/ephemeralcontainers")
	replicaSets = guardrail.Resource{Group: "apps", Version: "v1", Resource: "replicasets"}
)

func isDebugContainers(place []string) bool {
	return len(place) > 2 && place[0] == "spec" && place[1] == "ephemeralContainers"
}

// placesOf leaves out the debug containers where they cannot have the field.
func placesOf(m guardrail.Mutation) [][]string {
	places := m.Path().Places()
	if len(places) > 1 && slices.Contains(notEphemeral, places[0][3]) {
		return slices.DeleteFunc(places, isDebugContainers)
	}
	return places
}

// rulesWithout drops the entries of some rules that a test is true of.
func rulesWithout(rules []guardrail.Rule, drop func(guardrail.Resource) bool) (kept []guardrail.Rule) {
	for _, rule := range rules {
		for _, group := range rule.APIGroups {
			one := guardrail.Rule{APIGroups: []string{group}, APIVersions: rule.APIVersions}
			one.Resources = slices.DeleteFunc(slices.Clone(rule.Resources), func(entry string) bool { return drop(guardrail.Resources(group, entry)[0].Each()[0]) })
			if len(one.Resources) > 0 {
				kept = append(kept, one)
			}
		}
	}
	return kept
}

func withoutSubresources(rules []guardrail.Rule) []guardrail.Rule {
	return rulesWithout(rules, func(r guardrail.Resource) bool { return r.Subresource != "" })
}

// mutatedScopes are the requests of a guardrail's match that its mutations take. Little of a pod can change
// once it exists, so pods are mutated when they are created, and a debug container when it is added.
func mutatedScopes(g guardrail.Guardrail) (scopes []guardrail.Scope) {
	add := func(asked, operation guardrail.Operation, rules []guardrail.Rule) {
		if slices.Contains(g.Match.Operations, asked) && len(rules) > 0 {
			scopes = append(scopes, guardrail.Scope{Operations: guardrail.On(operation), Rules: rules})
		}
	}
	whole := withoutSubresources(g.Match.Rules)
	add(guardrail.Create, guardrail.Create, whole)
	add(guardrail.Update, guardrail.Update, rulesWithout(whole, func(r guardrail.Resource) bool { return r.Group == "" && r.Resource == "pods" }))
	if len(scopes) == 2 && slices.EqualFunc(scopes[0].Rules, scopes[1].Rules, guardrail.Rule.Equal) {
		return []guardrail.Scope{{Operations: guardrail.On(guardrail.Create, guardrail.Update), Rules: whole}}
	}
	if covers(whole, pods) && slices.ContainsFunc(g.Mutations, func(m guardrail.Mutation) bool { return slices.ContainsFunc(placesOf(m), isDebugContainers) }) {
		add(guardrail.Create, guardrail.Update, debugging)
	}
	return scopes
}

// AsMutating is a guardrail with no checks as it is enforced: its match is what its mutations take.
func AsMutating(g guardrail.Guardrail) guardrail.Guardrail {
	scopes := mutatedScopes(g)
	// Only a check may stop requests while the server is down.
	g.Webhook.FailurePolicy = registration.Ignore
	g.Match.Rules, g.Match.Operations, g.Exempt = withoutSubresources(g.Match.Rules), nil, slices.Clone(g.Exempt)
	for _, scope := range scopes {
		g.Match.Operations = slices.Compact(slices.Concat(g.Match.Operations, scope.Operations))
		if scope.Rules[0].Equal(debugging[0]) {
			g.Match.Rules = slices.Concat(g.Match.Rules, debugging)
			widenExemptions(g.Exempt, debugging)
		}
	}
	return g
}

func mutationPath(index int) *field.Path { return field.NewPath("mutations").Index(index) }

// readMutations makes the edits, and finds the mistakes that need no schema.
func (l *Logic) readMutations(x *expander) {
	g := l.written
	if g.Kind == guardrail.Mutating {
		l.guardrail = AsMutating(g)
	}
	if len(g.Mutations) > 0 && len(mutatedScopes(g)) == 0 {
		x.fail(field.NewPath("mutations"), "would never run: mutations take CREATE and UPDATE of a whole object, and of a pod only CREATE")
	}
	kinds := kindsUnder(nil, g.Match.Rules)
	for i, m := range g.Mutations {
		at, first := mutationPath(i), Edit{Mutation: m, index: i}
		read := func(key string, text guardrail.CEL) *tree.Node {
			if text == "" {
				return nil
			}
			return tree.Authored(x.expand(at.Child(key), text))
		}
		first.when, first.value = read("when", m.When), read("valueExpression", m.ValueExpression)
		for j, place := range placesOf(m) {
			e := first
			if e.steps = place; j == 0 && len(m.Path().Places()) > 1 && !onlyPods(g.Match.Rules) {
				x.fail(at.Child(m.Key()), "allContainers is for a guardrail on pods alone, which also covers every workload's pods")
			}
			e.holdTo(kinds)
			if l.edits = append(l.edits, e.forEachValue()...); j == 0 {
				l.addAuthored(x, &e)
			}
		}
	}
}

func onlyPods(rules []guardrail.Rule) bool {
	return len(rulesWithout(rules, func(r guardrail.Resource) bool { return r.Group == "" && r.Resource == "pods" })) == 0
}

func (l *Logic) addAuthored(x *expander, e *Edit) {
	at := mutationPath(e.index)
	if e.when != nil {
		l.Authored = append(l.Authored, Authored{Field: at.Child("when"), Written: e.When, Tree: e.alone(e.when, e.at()), Gives: Truth, OfMutation: true})
	}
	if e.value == nil {
		return
	}
	authored := Authored{Field: at.Child("valueExpression"), Written: e.ValueExpression, Tree: e.alone(e.value, e.at()), Gives: Value, OfMutation: true}
	if e.Add == "" {
		authored.Wants = e.Type
	}
	l.Authored = append(l.Authored, authored)
	if e.Default != "" {
		return // Whatever it reads, it writes only once.
	}
	// An API server may run a mutation again on its own result. Only through current can that be seen to change nothing.
	current := null
	if e.Add != "" {
		current = e.at()
	}
	read := tree.Follow(withoutName(e.alone(e.value, current))).Object
	for j, other := range l.written.Mutations {
		if slices.ContainsFunc(other.Path().Places(), func(place []string) bool { return read.At(asRead(place)...) != nil }) {
			x.fail(authored.Field, "reads %s, which mutations[%d] changes, so running it again could give another result; only set may read its own path, and only as current", other.Path(), j)
			return
		}
	}
}

func asRead(place []string) []string {
	place = slices.Clone(place)
	for i, step := range place {
		if step == guardrail.EachEntry {
			place[i] = tree.Each
		}
	}
	return place
}

// lowerMutations takes a clause that has the guardrail's own rules and selector.
func (l *Logic) lowerMutations(base Clause) (clauses []Clause) {
	l.addSelection(&base, guardrail.Check{})
	if l.guardrail.Coded.Patch != nil {
		base.add(Check, tree.Authored(tree.Of(string(l.guardrail.Coded.Condition))))
		return []Clause{base}
	}
	scopes, rules := mutatedScopes(l.written), l.guardrail.Match.Rules
	updates := slices.ContainsFunc(scopes, func(s guardrail.Scope) bool {
		return slices.Contains(s.Operations, guardrail.Update) && !s.Rules[0].Equal(debugging[0])
	})
	isCreate := operationIs(guardrail.Create)
	for i, written := range l.edits {
		c, e := base, *written
		c.Terms, c.Edit, c.Place, c.Name = slices.Clone(base.Terms), &e, mutationPath(e.index).String(), fmt.Sprint(base.Name, "_", i)
		switch {
		case isDebugContainers(e.steps) && covers(rules, pods):
			e.onlyNew = true
			c.add(Scope, tree.Of("_0 == 'ephemeralcontainers'", subresource()))
		case covers(rules, pods) && !updates:
			c.add(Scope, isCreate)
		case covers(rules, pods):
			c.add(Scope, tree.Or(isCreate, tree.Of("request.resource.group != '' || request.resource.resource != 'pods'")))
		}
		// An update is mutated only where it makes a change itself. So no immutable field is touched, and no workload rolls out unasked.
		if updates && e.steps[0] != "metadata" && !e.onlyNew {
			c.add(Subject, tree.Or(isCreate, tree.Of("_0 != _1", orNull(asSent.object, e.segments()[0]), orNull(asSent.old, e.segments()[0]))))
		}
		// A Deployment's controller makes one ReplicaSet after another, without end, if they differ from its template.
		if e.steps[0] == "spec" && covers(rules, replicaSets) {
			c.add(Subject, tree.Not(tree.And(tree.Of("request.resource.resource == 'replicasets'"),
				tree.Of("_0.exists(owner, owner.kind == 'Deployment')", orEmpty(asSent.object, []string{"metadata", "ownerReferences"})))))
		}
		e.Changes = e.changes()
		c.add(Check, e.test(func(*tree.Node) bool { return true }))
		clauses = append(clauses, c)
	}
	return clauses
}

func orNull(from *tree.Node, fields []string) *tree.Node {
	return tree.Of("_0 ? _1 : null", tree.Holds(from, fields...), tree.Field(from, fields...))
}
