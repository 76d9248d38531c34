package enforcement_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/guardbee/guardbee/internal/judge/offline"
	"github.com/guardbee/guardbee/pkg/guardrail"
	"github.com/guardbee/guardbee/test/rig/cases"
	"github.com/guardbee/guardbee/test/rig/controlplane"
	"github.com/guardbee/guardbee/test/rig/sandbox"
)

func TestEveryFormGivesTheEnginesVerdict(t *testing.T) {
	for _, form := range []struct {
		name, version string
		denial        sandbox.Denial
	}{
		{"webhooks", controlplane.DefaultVersion, sandbox.ByWebhook},
		{"policies", controlplane.DefaultVersion, sandbox.ByPolicy},
		{"webhooks-on-an-old-server", controlplane.NoPolicyVersion, sandbox.ByWebhook},
		{"policies-on-the-oldest-server", controlplane.OldestPolicyVersion, sandbox.ByPolicy},
	} {
		t.Run(form.name, func(t *testing.T) {
			r := newRig(t, form.version, form.denial)
			t.Run("examples", r.testExamples)
			t.Run("cases", r.testCases)
			t.Run("random", r.testRandomRequests)
			t.Run("long-lists", r.testLongLists)
			if form.version == controlplane.DefaultVersion {
				t.Run("no-dead-rules", r.testNoDeadRules)
			}
			if form.name == "webhooks" {
				t.Run("check", r.testCheckAgrees)
				t.Run("mutations", r.testMutationExamples)
			}
			if form.name == "policies" {
				t.Run("fields-exist", r.testFieldsExist)
				t.Run("type-checking", r.testControllerManagerTypeChecks)
			}
		})
	}
}

func (r *rig) testExamples(t *testing.T) {
	for _, g := range r.guardrails {
		for _, example := range g.Examples {
			scenario, err := offline.NewScenario(g.Program, example)
			require.NoError(t, err)
			change := r.prepare(t, scenario.Change)
			verdicts := r.judge(t, change)
			verdict := verdicts[g.Name]
			assert.Equal(t, example.Expect == guardrail.Refused, verdict.Refused(), "%s: %s", g.Name, example.Name)
			assert.NoError(t, r.disagreement(verdicts, r.send(t, change, false)), "%s: %s", g.Name, example.Name)
		}
	}
}

func (r *rig) testCases(t *testing.T) {
	all, callers := cases.Load()
	for _, c := range all {
		change := r.prepare(t, changeOf(t, c))
		for caller, want := range c.Outcomes() {
			change.Caller = callers[caller]
			verdicts := r.judge(t, change)
			if verdict, enforced := verdicts[c.Guardrail]; enforced {
				require.Equal(t, want, verdict.Outcome, "%s: %s, by %s", c.Guardrail, c.What, caller)
			}
			if !assert.NoError(t, r.disagreement(verdicts, r.send(t, change, c.Request.Name == "")), "%s: %s, by %s", c.Guardrail, c.What, caller) {
				break
			}
		}
	}
}

func changeOf(t *testing.T, c cases.Case) offline.Change {
	decode := func(raw runtime.RawExtension) *unstructured.Unstructured {
		if raw.Raw == nil {
			return nil
		}
		return sandbox.Object(t, string(raw.Raw))
	}
	resource := c.Request.Resource
	return offline.Change{Object: decode(c.Request.Object), OldObject: decode(c.Request.OldObject),
		Resource: guardrail.Resource{Group: resource.Group, Version: resource.Version, Resource: resource.Resource, Subresource: c.Request.SubResource}}
}
