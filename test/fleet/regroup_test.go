package fleet_test

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	registration "k8s.io/api/admissionregistration/v1"

	"github.com/guardbee/guardbee/internal/fleet/rollout"
	"github.com/guardbee/guardbee/internal/render/manifests"
	"github.com/guardbee/guardbee/pkg/guardrail"
	"github.com/guardbee/guardbee/pkg/syncset"
	"github.com/guardbee/guardbee/test/rig/fleettest"
	"github.com/guardbee/guardbee/test/rig/hivesim"
)

// callable lists the guardrails of the real cluster's webhooks that have a CA bundle. No other may fail closed.
func callable(t *testing.T) (guardrails []string) {
	t.Helper()
	var configurations registration.ValidatingWebhookConfigurationList
	assert.NoError(t, server.Client.List(t.Context(), &configurations))
	for _, configuration := range configurations.Items {
		for _, w := range configuration.Webhooks {
			if len(w.ClientConfig.CABundle) > 0 {
				guardrails = append(guardrails, strings.Split(*w.ClientConfig.Service.Path, "/")...)
			} else {
				assert.Equal(t, registration.Ignore, *w.FailurePolicy, "%s has no CA bundle", w.Name)
			}
		}
	}
	return guardrails
}

func TestGuardrailsThatMoveToNewWebhooksAreNeverWithoutOne(t *testing.T) {
	release := func(edit func(gated, closed *guardrail.Guardrail)) []syncset.Set {
		file := fleettest.Small()
		file.Guardrails = []guardrail.Guardrail{fleettest.Own("gated"), fleettest.Own("closed"), fleettest.Own("stays")}
		edit(&file.Guardrails[0], &file.Guardrails[1])
		return fleettest.Release(t, file, "1")
	}
	together, apart := release(func(_, _ *guardrail.Guardrail) {}), release(func(gated, closed *guardrail.Guardrail) {
		gated.Placement.Selector, closed.Webhook.FailurePolicy = guardrail.Where(guardrail.In("flag", "a")), registration.Fail
	})
	w := newWorld(t)
	w.canaryAndRest()
	w.add("old", fleettest.Labels(guardrail.VersionLabel, "4.16", "flag", "a")).real = hivesim.New(server.Client)
	w.install(together)
	require.NoError(t, server.InjectCA(t.Context(), []byte("injected")))

	w.dieAfter = func(request string) bool {
		if !strings.HasPrefix(request, "GET") {
			assert.Subset(t, callable(t), []string{"gated", "closed", "stays"}, request)
		}
		return false
	}
	const waiting = "ring rest: waiting for the new webhooks' CA bundles"
	var said []string
	injectOnlyWhileItWaits := func(o *rollout.Options) {
		o.Progress = func(line string) {
			if said = append(said, line); strings.Contains(line, "CA bundles") {
				assert.NoError(t, server.InjectCA(t.Context(), []byte("injected")))
			}
		}
	}
	// A run that is stopped while it waits must wait again when it is resumed.
	interrupted, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	require.ErrorIs(t, rollout.Run(interrupted, w.hub, rollout.Release(source(apart)), options(func(o *rollout.Options) {
		o.Progress = func(line string) {
			if line == waiting {
				interrupt()
			}
		}
	})), context.Canceled)
	require.NoError(t, w.run(rollout.Release(source(apart)), injectOnlyWhileItWaits))
	w.assertHas(apart)
	assert.Contains(t, storedWebhooks(t, manifests.OwnBundle), `"failurePolicy":"Fail"`)
	assert.Contains(t, said, waiting)

	require.NoError(t, w.run(rollout.Rollback, injectOnlyWhileItWaits))
	w.assertHas(together)
	assert.ElementsMatch(t, []string{"gated", "closed", "stays"}, slices.DeleteFunc(callable(t), func(name string) bool {
		return name == "" || name == "all" || name == fleettest.Ungated
	}))
}
