package compiler

import (
	"slices"

	"github.com/guardbee/guardbee/internal/judge/tree"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

const (
	terminating = "oldObject.?metadata.?deletionTimestamp.hasValue()"

	// tidies is true of an update that changes nothing, or only removes finalizers or owner references.
	tidies = `[object, oldObject].all(o, o.all(k, k == 'metadata' || object[?k] == oldObject[?k]) && o.?metadata.orValue({}).all(k,
			k in ['finalizers', 'ownerReferences', 'managedFields', 'resourceVersion', 'generation'] || object.?metadata[?k] == oldObject.?metadata[?k])) &&
		object.?metadata.?finalizers.orValue([]).all(f, f in dyn(oldObject.?metadata.?finalizers.orValue([]))) &&
		object.?metadata.?ownerReferences.orValue([]).all(r, oldObject.?metadata.?ownerReferences.orValue([]).exists(s, s.?uid == r.?uid))`

	// onlyLetsGo is true of an update that removes finalizers or owner references, and does nothing else.
	onlyLetsGo = `(object.?metadata.?finalizers != oldObject.?metadata.?finalizers ||
		object.?metadata.?ownerReferences != oldObject.?metadata.?ownerReferences) && ` + tidies

	// letsGo is true of an update that is part of an object's end.
	letsGo = terminating + ` || ` + onlyLetsGo
)

// housekeeping is true of the requests without which a deletion, a drain or a storage migration never
// finishes. No guardrail refuses them.
func (l *Logic) housekeeping() *tree.Node {
	g, sender := l.guardrail, l.sender()
	updates, deletes := tree.False, tree.False
	if slices.Contains(g.Match.Operations, guardrail.Update) {
		updates = tree.And(operationIs(guardrail.Update), tree.Or(
			tree.And(sender.inClass(guardrail.ClassOperators, guardrail.ClassCleanup), tree.Of(tidies)),
			tree.And(sender.inClass(guardrail.ClassCleanup), tree.Of(terminating))))
	}
	if slices.Contains(g.Match.Operations, guardrail.Delete) {
		deletes = tree.And(operationIs(guardrail.Delete), tree.Of(terminating))
		if g.ExemptOnlyListed {
			deletes = tree.And(deletes, sender.is(guardrail.Callers{Groups: []string{"system:nodes"}, ServiceAccounts: []string{"kube-system:pod-garbage-collector"}}))
		}
	}
	return tree.Named("isHousekeeping", tree.Or(updates, deletes))
}
