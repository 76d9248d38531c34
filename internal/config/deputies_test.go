package config_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/guardbee/guardbee/internal/judge/engine"
	"github.com/guardbee/guardbee/internal/judge/offline"
	"github.com/guardbee/guardbee/internal/judge/platform"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// passes judges a request of a cluster admin's by a guardrail that refuses all but the exempt.
func passes(t *testing.T, words guardrail.Vocabulary, change offline.Change, exempt guardrail.Exemption) bool {
	t.Helper()
	resource := change.Resource
	if resource.Subresource != "" {
		resource.Resource += "/" + resource.Subresource
	}
	g := guardrail.Guardrail{Name: "closed", ExemptOnlyListed: true, Exempt: []guardrail.Exemption{exempt}, Checks: []guardrail.Check{{Message: "no."}}}
	g.Match.Operations, g.Match.Rules = guardrail.On(change.Operation()), guardrail.Resources(resource.Group, resource.Resource)
	request, err := change.Request()
	require.NoError(t, err)
	verdict := engine.New(g, words).Judge(t.Context(), request, &offline.Cluster{Roles: []string{"cluster-admin"}})
	require.NoError(t, verdict.Err)
	return !verdict.Refused()
}

func TestADeputyIsExemptOnlyByName(t *testing.T) {
	fleet, err := parseKeys("")
	require.NoError(t, err)
	byClass := guardrail.Exemption{Callers: guardrail.Callers{Classes: []string{guardrail.ClassPlatform}}}
	byRole := guardrail.Exemption{Callers: guardrail.Callers{ClusterRoles: []string{"cluster-admin"}}}
	all := platform.Requests(fleet.Names.Namespace)
	deputies := slices.DeleteFunc(slices.Clone(all), func(r platform.Request) bool { return !r.ForCustomer })
	for _, r := range deputies {
		assert.False(t, passes(t, fleet.Vocabulary, r.Change, byClass), r)
		assert.False(t, passes(t, fleet.Vocabulary, r.Change, byRole), r)
		assert.True(t, passes(t, fleet.Vocabulary, r.Change, guardrail.Exemption{Callers: guardrail.Callers{Users: []string{r.Caller.Username}}}), r)
	}

	t.Run("each has a row in the table", func(t *testing.T) {
		for i, d := range fleet.Vocabulary.Deputies {
			without := fleet.Vocabulary
			without.Deputies = slices.Delete(slices.Clone(without.Deputies), i, i+1)
			assert.True(t, slices.ContainsFunc(deputies, func(r platform.Request) bool { return passes(t, without, r.Change, byRole) }), "%v", d)
		}
	})

	t.Run("its work for the platform stays exempt", func(t *testing.T) {
		for _, r := range all {
			if r.Vital || r.What == "OpenShift's API server restoring its default roles as it starts" {
				assert.True(t, passes(t, fleet.Vocabulary, r.Change, byClass), r)
			}
		}
		ingress := deputies[slices.IndexFunc(deputies, func(r platform.Request) bool { return r.Resource.Resource == "routes" })].Change
		inShop := byClass
		inShop.Namespaces = []string{"shop"}
		assert.True(t, passes(t, fleet.Vocabulary, ingress, inShop), "an exemption that names the namespace")
		ingress.Object = ingress.Object.DeepCopy()
		ingress.Object.SetNamespace("openshift-console")
		assert.True(t, passes(t, fleet.Vocabulary, ingress, byClass))
	})
}
