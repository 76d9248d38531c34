package classic_test

import (
	"context"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"
	registration "k8s.io/api/admissionregistration/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/guardbee/guardbee/internal/render/manifests"
	"github.com/guardbee/guardbee/pkg/guardrail"
	"github.com/guardbee/guardbee/test/rig/controlplane"
	"github.com/guardbee/guardbee/test/rig/hivesim"
	"github.com/guardbee/guardbee/test/rig/sandbox"
)

func TestGoingNativeOnlyAndBackLeavesNoUnprotectedMoment(t *testing.T) {
	ctx, cluster := t.Context(), startOpenShift(t, controlplane.Options{})
	sets, err := sandbox.Sets("--config", sandbox.Configuration(t, `native: {onlyWhere: {matchLabels: {example.com/native-only: "true"}}}`))
	require.NoError(t, err)
	m, err := sandbox.Manage(ctx, cluster, sets, sandbox.Labels(beforePolicy))
	require.NoError(t, err)
	defer m.Server.Close()
	awaitRefusals(t, cluster, sandbox.ByWebhook)

	c, bundle := sandbox.As(t, cluster, customer), sandbox.Object(t, trustBundle)
	probing, stop := context.WithCancel(ctx)
	defer stop()
	var probes errgroup.Group
	refused := 0
	probes.Go(func() error {
		for ; probing.Err() == nil; refused++ {
			answer := c.Create(ctx, bundle.DeepCopy(), client.DryRunAll)
			if sandbox.ByWebhook.Check("regular-user-validation", answer) != nil {
				if err := sandbox.ByPolicy.Check("regular-user-validation", answer); err != nil {
					return err
				}
			}
		}
		return nil
	})
	labels := sandbox.Labels(beforePolicy)
	sync := func() (withWebhooks []string) {
		result := m.Hive.Sync(ctx, sets, labels)
		require.NoError(t, result.Err())
		assert.Empty(t, result.Only(hivesim.Delete))
		var all registration.ValidatingWebhookConfigurationList
		require.NoError(t, cluster.Client.List(ctx, &all))
		for _, configuration := range all.Items {
			for _, webhook := range configuration.Webhooks {
				parked := strings.Contains(metav1.FormatLabelSelector(webhook.ObjectSelector), manifests.ParkedLabel)
				if assert.NotEmpty(t, webhook.ClientConfig.CABundle); len(webhook.Rules) > 0 && !parked {
					withWebhooks = append(withWebhooks, strings.TrimSuffix(webhook.Name, ".managed.openshift.io"))
				}
			}
		}
		return withWebhooks
	}

	withoutPolicies := sync()
	labels[guardrail.VersionLabel] = withPolicy
	before := sync()
	assert.Contains(t, before, "scc-validation")
	awaitRefusals(t, cluster, sandbox.ByPolicy)

	labels["example.com/native-only"] = "true"
	// What is left takes Projects, and objects that are too large for a policy.
	nativeOnly := sync()
	assert.Contains(t, nativeOnly, "namespace-validation")
	assert.NotContains(t, nativeOnly, "scc-validation")
	assert.NotContains(t, nativeOnly, "regular-user-validation")
	// The policy answers for them where OpenShift's API server runs it. The probe's group stands for a release that does not.
	const project = `{apiVersion: project.openshift.io/v1, kind: ProjectRequest, metadata: {name: com}}`
	assert.NoError(t, sandbox.ByPolicy.Check("namespace-validation", tryCreate(t, c, project)))
	assert.NoError(t, sandbox.ByWebhook.Check("namespace-validation", tryCreate(t, sandbox.As(t, cluster, "alice", manifests.WebhookProbeGroup), project)))
	awaitRefusals(t, cluster, sandbox.ByPolicy)

	delete(labels, guardrail.VersionLabel)
	assert.ElementsMatch(t, withoutPolicies, sync())
	awaitRefusals(t, cluster, sandbox.ByWebhook)
	labels[guardrail.VersionLabel] = withPolicy
	delete(labels, "example.com/native-only")
	assert.ElementsMatch(t, before, sync())
	awaitRefusals(t, cluster, sandbox.ByPolicy)
	labels["example.com/native-only"] = "true"
	sync()
	delete(labels, "example.com/native-only")
	assert.ElementsMatch(t, before, sync())
	stop()
	require.NoError(t, probes.Wait())
	assert.Positive(t, refused)
}
