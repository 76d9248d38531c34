package manifests_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	registration "k8s.io/api/admissionregistration/v1"
	"sigs.k8s.io/yaml"

	"github.com/guardbee/guardbee/internal/render/manifests"
)

func TestDifferencesNamesEachFieldThatHasAnEffect(t *testing.T) {
	configuration := func(webhooks string) manifests.Object {
		object := &registration.MutatingWebhookConfiguration{}
		require.NoError(t, yaml.UnmarshalStrict([]byte("webhooks: "+webhooks), object))
		return object
	}
	old := configuration(`[{name: a, timeoutSeconds: 2}, {name: b, namespaceSelector: {matchLabels: {k: v}}}]`)
	for webhooks, want := range map[string][]string{
		`[{name: a, timeoutSeconds: 2, objectSelector: {}, rules: []}, {name: b, namespaceSelector: {matchLabels: {k: v}}}]`: nil,
		`[{name: a, timeoutSeconds: 1}, {name: b, namespaceSelector: {matchLabels: {k: ""}}}]`:                               {"webhooks[a].timeoutSeconds", "webhooks[b].namespaceSelector"},
		`[{name: a, timeoutSeconds: 2}]`: {"webhooks[b]"},
		`[{name: b, namespaceSelector: {matchLabels: {k: v}}}, {name: a, timeoutSeconds: 2}]`: {"webhooks"},
	} {
		assert.Equal(t, want, manifests.Differences(old, configuration(webhooks)), webhooks)
	}
}
