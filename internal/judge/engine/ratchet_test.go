package engine_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"

	"github.com/guardbee/guardbee/internal/judge/engine"
	"github.com/guardbee/guardbee/internal/judge/offline"
	"github.com/guardbee/guardbee/pkg/guardrail"
	"github.com/guardbee/guardbee/pkg/webhooks"
	"github.com/guardbee/guardbee/test/rig/load"
)

func TestOnlyWhatWasThereIsForgiven(t *testing.T) {
	const (
		listed        = "checks: [{offenders: object.bad, message: m}]"
		tooMany       = `checks: [{offenders: "object.size > params.most ? ['over ' + string(params.most)] : []", message: m}]` + "\nparams: {most: 5}"
		named         = `checks: [{offenders: "object.size > 5 ? [object.metadata.name] : []", message: m}]`
		twoWays       = `checks: [{offenders: "(object.size > 5 ? ['too many'] : []) + object.bad", message: m}]`
		inLoop        = `checks: [{offenders: "object.parts.filter(p, p.?size.orValue(0) > 5).map(p, 'a large part')", message: m}]`
		plain         = `checks: [{expression: "object.parts.all(p, p.size <= 5)", message: m}]`
		byWho         = `checks: [{expression: "object.size <= 5 || request.userInfo.username == 'owner'", message: m}]`
		strict        = "checks: [{offenders: object.bad, refuseExisting: true, message: m}]"
		byName        = `checks: [{offenders: "object.parts.filter(p, p.size > 5).map(p, p.name)", message: m}]`
		byKey         = `checks: [{offenders: "object.limits.filter(k, object.limits[k] > 5)", message: m}]`
		required      = `checks: [{expression: "has(object.metadata.annotations) && 'owner' in object.metadata.annotations", message: m}]`
		unlessDeleted = `checks: [{expression: "request.operation == 'DELETE' || object.size <= 5", message: m}]`
		frozen        = `checks: [{expression: "request.operation != 'UPDATE' || !object.frozen", message: m}]`
		optionalPart  = `checks: [{expression: "(!has(object.tls) || has(object.tls.certificate)) && object.policy == 'closed'", message: m}]`
		twoLoops      = `checks: [{expression: "object.left.all(p, p.size <= 5) && object.right.all(p, p.size <= 5)", message: m}]`
		guarded       = `checks: [{expression: "has(object.metadata.labels) && ['team'].all(k, k in object.metadata.labels)", message: m}]`
		fromParams    = `checks: [{offenders: "params.wanted.filter(r, !(r.key in object.metadata.?annotations.orValue({}))).map(r, r.key)", message: m}]` + "\nparams: {wanted: [{key: owner}]}"
		prefixed      = `checks: [{offenders: "['owner'].filter(r, !(('acme.com/' + r) in object.metadata.?annotations.orValue({})))", message: m}]`
		withIn        = `checks: [{expression: "'labels' in object.metadata && 'team' in object.metadata.labels", message: m}]`
		ending        = "metadata: {deletionTimestamp: '2030-01-01T00:00:00Z'}, "
	)
	many := func(count int, more string) string { return "bad: [" + strings.Repeat("a, ", count) + more + "]" }
	for _, c := range []struct{ what, keys, stored, submitted, offenders string }{
		{"an offender for a second time", listed, "bad: [a]", "bad: [a, a]", "a, a"},
		{"one offender in another's place", listed, "bad: [a, b]", "bad: [a, a]", "a, a"},
		{"one of two alike fixed", listed, "bad: [a, a]", "bad: [a]", ""},
		{"one more of many", listed, many(200, ""), many(201, ""), "a, a, a and 198 more"},
		{"a new one among many", listed, many(200, ""), many(100, "b"), "b"},
		{"one fewer of many", listed, many(200, ""), many(199, ""), ""},
		{"scaling under a fixed text", tooMany, "size: 6", "size: 600", "over 5"},
		{"another field under a fixed text", tooMany, "size: 6", "size: 6, colour: red", ""},
		{"scaling back within the rule", tooMany, "size: 6", "size: 5", ""},
		{"scaling under the object's name", named, "size: 6", "size: 600", "w"},
		{"fixing the other part of a rule", twoWays, "size: 6, bad: [a, b]", "size: 6, bad: [a]", ""},
		{"growing an entry", inLoop, "parts: [{size: 6}]", "parts: [{size: 600}]", "a large part"},
		{"changing what is not read of an entry", inLoop, "parts: [{size: 6, image: a}]", "parts: [{size: 6, image: b}]", ""},
		{"a worse value under the same name", byName, "parts: [{name: a, size: 6}]", "parts: [{name: a, size: 600}]", "a"},
		{"the same value in another item", byName, "parts: [{name: a, size: 6}, {name: b, size: 1}]", "parts: [{name: a, size: 1}, {name: b, size: 6}]", "b"},
		{"a clean item beside an old violation", byName, "parts: [{name: a, size: 6}]", "parts: [{name: b, size: 1}, {name: a, size: 6}]", ""},
		{"a worse value under the same key", byKey, "limits: {cpu: 20}", "limits: {cpu: 2000}", "cpu"},
		{"another key beside an old violation", byKey, "limits: {cpu: 20}", "limits: {cpu: 20, disks: 1}", ""},
		{"a first annotation beside a missing one", required, "a: 1", "a: 1, metadata: {annotations: {networks: x}}", ""},
		{"a precondition on the operation", unlessDeleted, "size: 6", "size: 6, colour: red", ""},
		{"a precondition on the operation, made worse", unlessDeleted, "size: 6", "size: 7", "to update widgets/w"},
		{"what is wrong only in an update", frozen, "frozen: true", "frozen: true, colour: red", "to update widgets/w"},
		{"a plain expression, with one of two fixed", plain, "parts: [{size: 6}, {size: 7}]", "parts: [{size: 6}, {size: 1}]", ""},
		{"a new field that must have another", optionalPart, "policy: open", "policy: open, tls: {edge: true}", "to update widgets/w"},
		{"one requirement broken in another's place", twoLoops, "left: [{size: 6}], right: []", "left: [], right: [{size: 6}]", "to update widgets/w"},
		{"a first label behind a guard", guarded, "a: 1", "metadata: {labels: {other: x}}", ""},
		{"an annotation beside a key from a parameter", fromParams, "a: 1", "a: 1, metadata: {annotations: {networks: x}}", ""},
		{"an annotation beside a prefixed key", prefixed, "a: 1", "a: 1, metadata: {annotations: {networks: x}}", ""},
		{"metadata beside a test with in", withIn, "metadata: {finalizers: [x]}", "metadata: {annotations: {networks: x}}", ""},
		{"a plain expression", plain, "", "parts: [{size: 6}]", "to create widgets/w"},
		{"a plain expression, made worse", plain, "parts: [{size: 6}]", "parts: [{size: 7}]", "to update widgets/w"},
		{"a plain expression, left alone", plain, "parts: [{size: 6, image: a}]", "parts: [{size: 6, image: b}]", ""},
		{"a plain expression and a delete", plain, "parts: [{size: 6}]", "", ""},
		{"a plain expression about the caller", byWho, "size: 6", "size: 6, colour: red", "to update widgets/w"},
		{"no forgiveness, and a label", strict, "bad: [a], metadata: {finalizers: [x]}", "bad: [a], metadata: {labels: {a: b}}", "a"},
		{"no forgiveness, and a finalizer", strict, "bad: [a], metadata: {finalizers: [x]}", "bad: [a]", ""},
		{"no forgiveness, on the way out", strict, ending + "bad: [a]", ending + "bad: [a], status: gone", ""},
		{"a new offender on the way out", strict, ending + "bad: [a]", ending + "bad: [a, b]", "b"},
	} {
		verdict := judge(t, program(t, c.keys), change(t, "", c.stored, c.submitted))
		assert.NoError(t, verdict.Err, c.what)
		if c.offenders == "" {
			assert.Equal(t, engine.Admitted, verdict.Outcome, c.what)
		} else {
			assert.Equal(t, []string{"widgets refuses " + c.offenders + ": m"}, verdict.Messages, c.what)
		}
	}
}

func TestANamespaceCannotBeLabelledIntoReachWithItsViolation(t *testing.T) {
	var g guardrail.Guardrail
	require.NoError(t, yaml.Unmarshal([]byte(`{name: owned, checks: [{offenders: "has(object.metadata.annotations) ? [] : ['no owner']", message: m}],
		match: {rules: [{apiGroups: [""], resources: [namespaces]}], namespaceSelector: {matchLabels: {tier: live}}}}`), &g))
	const namespace = "{apiVersion: v1, kind: Namespace, metadata: {name: shop, labels: {tier: %s}}}"
	for tier, want := range map[string]string{"test": "owned refuses no owner: m", "live": ""} {
		request, err := offline.Change{Caller: offline.Caller(""), Resource: guardrail.Resource{Version: "v1", Resource: "namespaces"},
			OldObject: load.Object(fmt.Sprintf(namespace, tier)), Object: load.Object(fmt.Sprintf(namespace, "live"))}.Request()
		require.NoError(t, err)
		assert.Equal(t, want, judge(t, engine.New(g, webhooks.Vocabulary()), request).Refusal, tier)
	}
}

func TestHousekeepingAlwaysFinishes(t *testing.T) {
	const (
		collector    = "system:serviceaccount:kube-system:generic-garbage-collector"
		migrator     = "system:serviceaccount:openshift-kube-storage-version-migrator:migrator"
		held         = "metadata: {finalizers: [a, b], ownerReferences: [{uid: '1'}]}, spec: 1"
		optionalPart = `checks: [{expression: "(!has(object.tls) || has(object.tls.certificate)) && object.policy == 'closed'", message: m}]`
		twoLoops     = `checks: [{expression: "object.left.all(p, p.size <= 5) && object.right.all(p, p.size <= 5)", message: m}]`
		guarded      = `checks: [{expression: "has(object.metadata.labels) && ['team'].all(k, k in object.metadata.labels)", message: m}]`
		fromParams   = `checks: [{offenders: "params.wanted.filter(r, !(r.key in object.metadata.?annotations.orValue({}))).map(r, r.key)", message: m}]` + "\nparams: {wanted: [{key: owner}]}"
		prefixed     = `checks: [{offenders: "['owner'].filter(r, !(('acme.com/' + r) in object.metadata.?annotations.orValue({})))", message: m}]`
		withIn       = `checks: [{expression: "'labels' in object.metadata && 'team' in object.metadata.labels", message: m}]`
		ending       = "metadata: {deletionTimestamp: '2030-01-01T00:00:00Z'}, spec: 1"
	)
	p := program(t, "checks: [{message: m}]")
	for _, c := range []struct {
		what, user, stored, submitted string
		want                          engine.Outcome
	}{
		{"an unchanged rewrite", migrator, held, held, engine.Admitted},
		{"the same by a customer", "", held, held, engine.Denied},
		{"removing a finalizer and an owner", collector, held, "metadata: {finalizers: [b]}, spec: 1", engine.Admitted},
		{"adding a finalizer", collector, held, "metadata: {finalizers: [c]}, spec: 1", engine.Denied},
		{"changing an owner", collector, held, "metadata: {ownerReferences: [{uid: '2'}]}, spec: 1", engine.Denied},
		{"a label besides", migrator, held, "metadata: {labels: {a: b}}, spec: 1", engine.Denied},
		{"dropping a field besides", migrator, held, "metadata: {}", engine.Denied},
		{"the last delete", "system:node:a", ending, "", engine.Admitted},
		{"the first delete", "system:node:a", held, "", engine.Denied},
	} {
		verdict := judge(t, p, change(t, c.user, c.stored, c.submitted))
		assert.NoError(t, verdict.Err, c.what)
		assert.Equal(t, c.want, verdict.Outcome, c.what)
	}
	strict := program(t, "{exemptOnlyListed: true, checks: [{message: m}]}")
	assert.Equal(t, engine.Denied, judge(t, strict, change(t, "backplane-cluster-admin", ending, "")).Outcome)
	assert.Equal(t, engine.Admitted, judge(t, strict, change(t, "system:serviceaccount:kube-system:pod-garbage-collector", ending, "")).Outcome)

	unlogged := change(t, "", ending, "")
	unlogged.ForgetObjects()
	assert.Equal(t, "widgets refuses to delete widgets/w: m", judge(t, p, unlogged).Refusal)
}

func TestAComputedMessageFallsBackToTheWrittenOne(t *testing.T) {
	p := program(t, `checks: [{expression: object.size <= 5, message: m, messageExpression: "'ask ' + object.owner"}]`)
	assert.Equal(t, "widgets refuses to create widgets/w: ask a b", judge(t, p, change(t, "", "", `size: 6, owner: "a\nb"`)).Refusal)
	assert.Equal(t, "widgets refuses this request: m", judge(t, p, change(t, "", "", "size: 6")).Refusal)
	assert.Less(t, len(judge(t, p, change(t, "", "", "size: 6, owner: "+strings.Repeat("x", 1000))).Refusal), 500)
}
