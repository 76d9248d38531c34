package verify

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/render/manifests"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

func TestOnlyANativeOnlyClustersWebhooksAreTakenForThat(t *testing.T) {
	fleet, err := config.Parse("guardbee.yaml", []byte(`
apiVersion: guardbee.managed.openshift.io/v1
kind: Configuration
native: {onlyWhere: {matchLabels: {a: b}}}
guardrails:
  - name: no-host-pid
    match: {rules: [{apiGroups: [""], resources: [pods]}], namespaces: [shop]}
    checks: [{expression: "!object.spec.?hostPID.orValue(false)", message: no hostPID.}]
`))
	require.NoError(t, err)
	for _, enforcement := range []config.Enforcement{config.WebhookOnly, config.WebhookAndNative, config.NativeOnly} {
		live := newInstalled()
		for _, object := range manifests.Admission(fleet, fleet.On(guardrail.Classic), manifests.ServiceEndpoint(fleet), enforcement) {
			live.add(object)
		}
		if enforcement == config.WebhookOnly {
			require.True(t, slices.ContainsFunc(live.webhooks, webhook.parked), "the webhook for DeploymentConfigs is parked here")
		}
		assert.Equal(t, enforcement == config.NativeOnly, parksMore(fleet, live), enforcement)
	}
}
