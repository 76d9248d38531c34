package syncset_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	registration "k8s.io/api/admissionregistration/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/render/manifests"
	"github.com/guardbee/guardbee/pkg/guardrail"
	"github.com/guardbee/guardbee/pkg/syncset"
	"github.com/guardbee/guardbee/test/rig/load"
)

func TestMutatingPoliciesGoOnlyWhereTheyAreServedAndEnforced(t *testing.T) {
	fleet, err := config.Parse("guardbee.yaml", []byte(load.PodMutations(1)+
		"rings: [{name: trial, selector: {matchLabels: {ring: trial}}, overrides: {mutation-0: {mode: warn}}}, {name: rest}]"))
	require.NoError(t, err)
	sets := render(t, fleet)
	for _, c := range []struct {
		version, ring string
		policies      int
	}{{"4.14", "", 0}, {"4.22", "", 0}, {"4.23", "", 1}, {"5.0", "", 1}, {"4.23", "trial", 0}} {
		cluster := labels.Set{"api.openshift.com/managed": "true", guardrail.VersionLabel: c.version, "ring": c.ring}
		requireDelivers(t, sets, fleet, cluster)
		got := deliver(t, selecting(sets, cluster))
		assert.Len(t, manifests.ObjectsOf[*registration.MutatingAdmissionPolicy](got), c.policies, c)
		assert.Len(t, manifests.ObjectsOf[*registration.MutatingWebhookConfiguration](got), 1, c)
	}
}

func TestHundredsOfMutationsFitTheirSetsAndConditions(t *testing.T) {
	fleet, err := config.Parse("guardbee.yaml", []byte(load.PodMutations(300)))
	require.NoError(t, err)
	cluster := deliver(t, selecting(render(t, fleet), labels.Set{"api.openshift.com/managed": "true", guardrail.VersionLabel: "4.23"}))
	listed := 0
	for _, policy := range manifests.ObjectsOf[*registration.MutatingAdmissionPolicy](cluster) {
		listed += len(manifests.GuardrailsOf(policy))
	}
	assert.Equal(t, 300, listed)
	webhooks := manifests.ObjectsOf[*registration.MutatingWebhookConfiguration](cluster)[0].Webhooks
	require.Len(t, webhooks, 1)
	assert.Less(t, len(webhooks[0].MatchConditions[0].Expression), 100_000)
}

func TestAMutationsTextCannotNameATemplateParameter(t *testing.T) {
	for _, value := range []string{`value: "${IMAGE_TAG}"`, `valueExpression: "'${IMAGE_TAG}'"`} {
		fleet, err := config.Parse("guardbee.yaml", []byte(strings.NewReplacer("value: blue", value, "labels", "annotations").Replace(load.PodMutations(1))))
		require.NoError(t, err)
		_, err = syncset.Render(fleet)
		assert.ErrorContains(t, err, "IMAGE_TAG", value)
	}
}
