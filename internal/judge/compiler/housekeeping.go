package compiler

import (
	"slices"

	"github.com/guardbee/guardbee/pkg/guardrail"
)

const (
	terminating = "oldObject.?metadata.?deletionTimestamp.hasValue()"

	// tidies is true of an update that changes nothing, or only removes finalizers or owner references.
	tidies = "[object, oldObject].all(o, o.all(k, k == 'metadata' || object[?k] == oldObject[?k]) && o.?metadata.orValue({}).all(k, " +
		"k in ['finalizers', 'ownerReferences', 'managedFields', 'resourceVersion', 'generation'] || object.?metadata[?k] == oldObject.?metadata[?k])) && " +
		"object.?metadata.?finalizers.orValue([]).all(f, f in dyn(oldObject.?metadata.?finalizers.orValue([]))) && " +
		"object.?metadata.?ownerReferences.orValue([]).all(r, oldObject.?metadata.?ownerReferences.orValue([]).exists(s, s.?uid == r.?uid))"

	// letsGo is true of an update that is part of an object's end.
	letsGo = "(" + terminating + " || (object.?metadata.?finalizers != oldObject.?metadata.?finalizers || " +
		"object.?metadata.?ownerReferences != oldObject.?metadata.?ownerReferences) && " + tidies + ")"
)

// housekeeping is true of the requests without which a deletion, a drain or a storage migration never
// finishes. No guardrail refuses them.
func (b *builder) housekeeping(check guardrail.Check) string {
	if b.forgivesHousekeeping(check) {
		return never
	}
	g, classes := b.guardrail, func(names ...string) string { return b.identity(guardrail.Callers{Classes: names}) }
	updates, deletes := never, never
	if slices.Contains(g.Match.Operations, guardrail.Update) {
		updates = and("request.operation == 'UPDATE'",
			or(and(classes(guardrail.ClassOperators, guardrail.ClassCleanup), tidies), and(classes(guardrail.ClassCleanup), terminating)))
	}
	if slices.Contains(g.Match.Operations, guardrail.Delete) {
		who := always
		if g.ExemptOnlyListed {
			who = b.identity(guardrail.Callers{Groups: []string{"system:nodes"}, ServiceAccounts: []string{"kube-system:pod-garbage-collector"}})
		}
		deletes = and("request.operation == 'DELETE'", who, terminating)
	}
	if either := or(updates, deletes); either != never {
		return b.add(Variable{Name: "housekeeping", Expression: either, FalseIfUnknown: true})
	}
	return never
}

// forgivesHousekeeping is true of a check whose ratchet does, since it reads nothing that housekeeping changes.
func (b *builder) forgivesHousekeeping(check guardrail.Check) bool {
	if !b.AboutContent(check) || check.RefuseExisting {
		return false
	}
	return !slices.ContainsFunc([]*node{b.parsed[check.Rule()], b.parsed[check.Protects]}, func(expression *node) bool {
		return expression != nil && slices.ContainsFunc(tidied, func(path []string) bool { return b.readsOf(expression).at(path...) != nil })
	})
}

// tidied are the fields that housekeeping changes.
var tidied = [][]string{{".?metadata", ".?finalizers"}, {".?metadata", ".?ownerReferences"}, {".?metadata", ".?managedFields"},
	{".?metadata", ".?resourceVersion"}, {".?metadata", ".?generation"}, {".?spec", ".?finalizers"}, {".?status"}}
