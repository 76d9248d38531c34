package compiler

import "fmt"

// lost finds what the stored object had and the submitted one lacks.
func (b *builder) lost(keeps *node) (wrong, offenders string) {
	submitted, stored := b.authored("kept", keeps), b.authored("had", keeps.stored())
	offenders = b.define("lost", fmt.Sprintf("%s ? %s : %s", hasSubmitted, difference(stored, submitted), stored))
	return and(hasStored, "size("+stored+") > 0", not(and(hasSubmitted, readsOf(keeps).unchanged())), "size("+offenders+") > 0"), offenders
}

// gained is the ratchet: it finds the offenders that are new. An old one is forgiven only if the stored
// object was itself under the guardrail, or a violation could be made outside it and then moved in.
func (b *builder) gained(rule *node, refuseExisting bool, storedWasJudged string) (wrong, offenders string) {
	const writes = "request.operation in ['CREATE', 'UPDATE']"
	submitted := b.authored("found", rule)
	if refuseExisting {
		return and(writes, "size("+submitted+") > 0"), submitted
	}
	offenders = b.define("new", fmt.Sprintf("%s ? %s : %s", storedWasJudged, difference(submitted, b.authored("old", rule.stored())), submitted))
	// CEL's && is false if any operand is, even where another fails. So an update that leaves alone
	// all that the expression reads is admitted, though the expression may fail on that object.
	untouched := and(storedWasJudged, readsOf(rule).unchanged())
	return and(writes, "size("+submitted+") > 0", not(untouched), "size("+offenders+") > 0"), offenders
}

// difference lists what is in one list and not in another. The API server would price a search of a
// typed list by its length, and run out of budget at a thousand entries; hence dyn.
func difference(list, without string) string {
	return fmt.Sprintf("dyn(size(%[2]s) == 0 ? %[1]s : %[1]s.filter(o, !(o in dyn(%[2]s))))", list, without)
}
