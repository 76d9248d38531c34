package transition_test

import (
	"bytes"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	registration "k8s.io/api/admissionregistration/v1"

	"github.com/guardbee/guardbee/internal/fleet/predict"
	"github.com/guardbee/guardbee/internal/fleet/transition"
	"github.com/guardbee/guardbee/pkg/guardrail"
	"github.com/guardbee/guardbee/pkg/syncset"
	"github.com/guardbee/guardbee/test/rig/fleettest"
)

// webhooksOn lists the configurations in which a cluster has a guardrail.
func webhooksOn(objects predict.Objects, name string) (configurations []*predict.Object) {
	for ref, object := range objects.Real() {
		if ref.IsWebhooks() && slices.Contains(names(predict.Objects{ref: object}), name) {
			configurations = append(configurations, object)
		}
	}
	return configurations
}

// assertKeepsItsWebhooks steps a hub to a release, one write at a time. No cluster may lose a configuration that it
// had, or anything else that is still wanted, until the hub is given the release itself.
func assertKeepsItsWebhooks(t *testing.T, from, to []syncset.Set, rings ...string) (overlap []syncset.Set) {
	t.Helper()
	hub := hubOf(from)
	var members []*member
	for i := range 8 {
		m := &member{predict.NewCluster(), fleettest.Labels(guardrail.VersionLabel, []string{"4.16", "4.19"}[i%2],
			fleettest.Ring, []string{"canary", "rest"}[i/2%2], "flag", "a", fleettest.Ingress, "false"), i >= 4}
		m.Sync(hub.parsed().For(m.labels))
		members = append(members, m)
	}
	wanted := predict.Parse(to)
	sync := func(m *member) {
		had := m.Objects.Real()
		events := m.Sync(hub.parsed().For(m.labels))
		for ref := range had {
			if ref.IsWebhooks() || ref.Kind == "ConfigMap" {
				require.Contains(t, m.Objects.Real(), ref, m.labels)
			}
		}
		if shared := m.Objects.Real()[syncset.NewRef(registration.SchemeGroupVersion.String(), "ValidatingWebhookConfiguration", "", "sre-all.own")]; shared != nil {
			server := m.Objects[syncset.NewRef("apps/v1", "DaemonSet", "openshift-validation-webhook", "validation-webhook")]
			require.False(t, bytes.Contains(server.JSON, []byte("sha256:first")) && bytes.Contains(shared.JSON, []byte(`"failurePolicy":"Fail"`)),
				"the first release's server would fail the shared webhook's calls on %v", m.labels)
		}
		for _, event := range events {
			require.NotContains(t, wanted.For(m.labels).Wanted(), event.Object, m.labels)
		}
	}
	for _, ring := range rings {
		var err error
		overlap, err = transition.Step(hub.sets(), to, ring)
		require.NoError(t, err)
		for _, write := range transition.Writes(hub.sets(), overlap) {
			hub.apply(write)
			for _, m := range members[:4] {
				sync(m)
			}
		}
	}
	for _, ring := range rings {
		again, err := transition.Step(hub.sets(), to, ring)
		require.NoError(t, err)
		assert.Empty(t, transition.Writes(hub.sets(), again), "a second run has only the finishing to do")
	}
	for _, m := range members {
		sync(m)
		assert.Subset(t, slices.Collect(maps.Keys(m.Objects.Real())), slices.Collect(maps.Keys(wanted.For(m.labels).Wanted())))
		m.Sync(wanted.For(m.labels))
		assert.Equal(t, wanted.For(m.labels).Wanted(), m.Objects, "after finishing, on %v", m.labels)
	}
	return overlap
}

func TestTheFirstReleasesWebhooksOutliveTheUpgradeAndTheRollback(t *testing.T) {
	first, upgraded := fleettest.FirstRelease(t)
	assert.Empty(t, predict.Compare(predict.Parse(first), predict.Parse(upgraded), nil).Hazards)
	for name, overlap := range map[string][]syncset.Set{
		"ring by ring":  assertKeepsItsWebhooks(t, first, upgraded, "canary", "rest"),
		"all at once":   assertKeepsItsWebhooks(t, first, upgraded, transition.AllRings),
		"back at once":  assertKeepsItsWebhooks(t, upgraded, first, transition.AllRings),
		"back by rings": assertKeepsItsWebhooks(t, upgraded, first, "canary", "rest"),
	} {
		failsClosed := map[string]bool{}
		for _, configuration := range webhooksOn(predict.Parse(overlap).For(fleettest.Labels()).Wanted(), "no-debug") {
			failsClosed[configuration.Name] = bytes.Contains(configuration.JSON, []byte(`"failurePolicy":"Fail"`))
		}
		assert.Equal(t, map[string]bool{"sre-no-debug": !strings.HasPrefix(name, "back"), "sre-all.own": false}, failsClosed, name)
	}
}

func TestAGuardrailWhoseSelectorChangesKeepsItsWebhookOnlyWhereItStays(t *testing.T) {
	release := func(values ...string) []syncset.Set {
		file, own := fleettest.Small(), fleettest.Own("no-debug")
		own.Placement.Selector = guardrail.Where(guardrail.In("flag", values...))
		file.Guardrails = []guardrail.Guardrail{own}
		return fleettest.Release(t, file, "1")
	}
	overlap := predict.Parse(assertKeepsItsWebhooks(t, release("a", "b"), release("a", "c"), "canary", "rest"))
	for flag, configurations := range map[string]int{"a": 2, "b": 0, "c": 1} {
		assert.Len(t, webhooksOn(overlap.For(fleettest.Labels("flag", flag)).Wanted(), "no-debug"), configurations, flag)
	}
}
