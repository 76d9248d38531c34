package config_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/guardbee/guardbee/internal/config"
)

func withExceptions(entries string) (*config.Fleet, error) {
	return config.Parse("guardbee.yaml", []byte("apiVersion: "+config.APIVersion+"\nkind: "+config.Kind+"\nexceptions:\n- "+entries))
}

func TestMistakesInAnException(t *testing.T) {
	const rest = "clusters: {}, until: 2030-01-31, reason: r}"
	const scc = "{guardrail: scc-validation, "
	for entry, want := range map[string]string{
		"{guardrail: nothing, mode: warn, " + rest:             "exceptions[0].guardrail: Invalid value",
		"{guardrail: guardbee-protection, mode: warn, " + rest: "can have no exception",
		scc + rest:                                                         "exactly one thing",
		scc + "users: [a], mode: warn, " + rest:                            "exactly one thing",
		scc + "namespaces: [a], " + rest:                                   "name classes, users",
		scc + "mode: deny, " + rest:                                        "can only set warn",
		scc + "enabled: true, " + rest:                                     "can only switch a guardrail off",
		scc + "clusterRoles: [admin], " + rest:                             "cannot select callers by clusterRoles",
		scc + "serviceAccounts: [backup], " + rest:                         "NAMESPACE:NAME",
		scc + "users: [a], when: 'oldObject.', " + rest:                    "exceptions[0].when",
		scc + "mode: warn, until: 2030-01-31, reason: r}":                  "exceptions[0].clusters: Required",
		scc + "mode: warn, clusters: {}, reason: r}":                       "needs an end",
		scc + "mode: warn, clusters: {}, until: 2030-01-31}":               "exceptions[0].reason: Required",
		scc + "mode: warn, " + rest + "\n- " + scc + "mode: warn, " + rest: "guardbee.yaml:5: exceptions[1]: Forbidden: repeats",
	} {
		_, err := withExceptions(entry)
		assert.ErrorContains(t, err, want, entry)
	}
}

func holding(annotation string) *metav1.ObjectMeta {
	return &metav1.ObjectMeta{Labels: map[string]string{config.ExceptionKey: "id"}, Annotations: map[string]string{config.ExceptionKey: annotation}}
}

func TestAClusterGetsAnExceptionWithoutItsSelector(t *testing.T) {
	fleet, err := withExceptions(`{guardrail: scc-validation, clusters: {matchLabels: {id: other-customer}}, users: ["{{ a }}"], until: 2030-01-31, reason: "a: b\n# 'c' é"}`)
	require.NoError(t, err)
	want := fleet.Exceptions[0]
	got, found := config.ReadException(holding(want.Annotation()))
	want.Clusters = nil
	assert.True(t, found)
	assert.Equal(t, want, got)

	_, found = config.ReadException(holding("{guardrail: scc-validation, enabled: false, onlyOn: mondays}"))
	assert.False(t, found, "an unknown key may narrow the exception")
}

// The server reads this text from a cluster.
func FuzzReadException(f *testing.F) {
	fleet, err := config.Load("")
	require.NoError(f, err)
	f.Add("{guardrail: scc-validation, users: [a], when: 'true', until: 2030-01-31, reason: r}")
	f.Add("{guardrail: pod-validation, mode: warn, until: 2030-01-31, reason: r}")
	f.Fuzz(func(t *testing.T, text string) {
		if e, found := config.ReadException(holding(text)); found && fleet.CheckException(e) == nil {
			g, err := fleet.Guardrail(e.Guardrail)
			require.NoError(t, err)
			assert.Equal(t, e.Enabled != nil, g.Under(e) == nil)
		}
	})
}
