package engine_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/guardbee/guardbee/internal/judge/engine"
	"github.com/guardbee/guardbee/internal/judge/offline"
)

const rootless = `{variables: [{name: parts, expression: object.parts}], exempt: [{users: [builder], reason: It builds.}], checks: [
	{names: [other], message: m},
	{offenders: "variables.parts\n.filter(c, !c.securityContext.runAsNonRoot).map(c, c.name)", message: m}]}`

func TestAnErrorNamesTheCheckItsLineAndTheItem(t *testing.T) {
	verdict := judge(t, program(t, rootless), change(t, "", "", "parts: [{name: web, securityContext: {runAsNonRoot: true}}, {name: cache}]"))
	assert.Equal(t, []string{`widgets could not evaluate this request: checks[1], line 2 of offenders, for the item "cache": no such key: securityContext. ` +
		"If it may be absent, write .?securityContext and give a default with orValue"}, verdict.Messages)
}

func TestATraceShowsExemptionsAndValues(t *testing.T) {
	for user, want := range map[string]engine.CheckTrace{
		"customer": {Result: "refuses"},
		"builder":  {Result: "the caller is exempt", Exemption: "users builder: It builds."},
	} {
		session := engine.Begin(change(t, user, "", "parts: [{name: web, securityContext: {runAsNonRoot: false}}]"), &offline.Cluster{})
		want.Check = "checks[1]"
		want.Values = []engine.NamedValue{{Name: "variables.parts", Value: `[{"name":"web","securityContext":{"runAsNonRoot":false}}]`}, {Name: "offenders", Value: `["web"]`}}
		assert.Equal(t, engine.Trace{Guardrail: "widgets", Matched: true, Checks: []engine.CheckTrace{{Check: "checks[0]", Result: "out of scope"}, want}},
			session.Trace(t.Context(), program(t, rootless)))
		session.End()
	}
}
