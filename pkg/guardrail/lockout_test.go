package guardrail_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"

	"github.com/guardbee/guardbee/pkg/guardrail"
	"github.com/guardbee/guardbee/pkg/webhooks"
)

func TestRefusingEverythingIsALockoutWhereThePlatformWorks(t *testing.T) {
	for _, c := range []struct {
		resource, match string
		locksOut        bool
	}{
		{"pods", "namespaces: [$managed]", true},
		{"pods", "namespaces: [shop, kube-system]", true},
		{"pods", "namespaces: ['openshift-*']", true},
		{"pods", "exceptNamespaces: ['kube-*']", true},
		{"pods", "namespaces: ['*', openshift-dns], exceptNamespaces: [$managed]", true},
		{"pods", "objectSelector: {matchExpressions: [{key: team, operator: DoesNotExist}]}", true},
		{"endpoints", "namespaces: [default]", true},
		{"nodes", "exceptNamespaces: [$managed]", true},
		{"nodes", "namespaceSelector: {matchLabels: {a: b}}", true},
		{"namespaces", "names: [$managed]", true},
		{"pods", "namespaces: [default]", false},
		{"pods", "namespaces: ['shop-*']", false},
		{"pods", "namespaces: ['*', default], exceptNamespaces: [$managed]", false},
		{"pods", "objectSelector: {matchLabels: {frozen: 'true'}}", false},
		{"pods", "operations: [DELETE]", false},
		{"configmaps", "names: [debug]", false},
		{"namespaces", "exceptNames: [$managed]", false},
	} {
		g := guardrail.Guardrail{Checks: []guardrail.Check{{}}}
		require.NoError(t, yaml.Unmarshal([]byte("{"+c.match+"}"), &g.Match))
		g.Match.Rules = guardrail.Resources("", c.resource)
		assert.Equal(t, c.locksOut, len(g.ValidateNoLockout(nil, webhooks.Vocabulary())) > 0, c)

		g.Exempt = []guardrail.Exemption{{Callers: guardrail.Callers{Classes: []string{guardrail.ClassPlatform}}}}
		assert.Empty(t, g.ValidateNoLockout(nil, webhooks.Vocabulary()), c)
	}
}
