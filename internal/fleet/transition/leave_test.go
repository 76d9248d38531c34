package transition_test

import (
	"bytes"
	"maps"
	"slices"
	"testing"

	hivev1 "github.com/openshift/hive/apis/hive/v1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/guardbee/guardbee/internal/fleet/predict"
	"github.com/guardbee/guardbee/internal/fleet/transition"
	"github.com/guardbee/guardbee/pkg/guardrail"
	"github.com/guardbee/guardbee/pkg/syncset"
	"github.com/guardbee/guardbee/test/rig/fleettest"
)

func afterWrite(hub []syncset.Set, write transition.Write) []syncset.Set {
	byName := syncset.IndexByName(hub)
	if byName[write.Set.Name] = write.Set; write.Verb == transition.Delete {
		delete(byName, write.Set.Name)
	}
	return syncset.Sorted(byName)
}

// selecting spares the test from parsing the sets of other clusters after each write.
func selecting(hub []syncset.Set, cluster labels.Set) []syncset.Set {
	return syncset.Filter(hub, func(set syncset.Set) bool {
		return guardrail.SelectorFrom(set.Spec.ClusterDeploymentSelector).Matches(cluster)
	})
}

// eachFleet calls a test for both layouts, on clusters that get different sets.
func eachFleet(t *testing.T, test func(hub []syncset.Set, set labels.Set)) {
	first, _ := fleettest.FirstRelease(t)
	for _, hub := range [][]syncset.Set{fleettest.Release(t, fleettest.Small(), "1"), first} {
		test(hub, fleettest.Labels(fleettest.Ingress, "false", fleettest.Ring, "canary"))
		test(hub, fleettest.Labels(guardrail.VersionLabel, "4.14"))
	}
}

func TestRemovalLeavesNothingWhereverHiveReapplies(t *testing.T) {
	eachFleet(t, func(hub []syncset.Set, set labels.Set) {
		cluster := predict.NewCluster()
		cluster.Sync(predict.Parse(hub).For(set))
		for _, write := range transition.Remove(hub) {
			hub = afterWrite(hub, write)
			cluster.Reapply(predict.Parse(selecting(hub, set)))
		}
		assert.Empty(t, cluster.Objects)
	})
}

func TestAHandBackDeletesNothingUntilTheClusterIsMarked(t *testing.T) {
	successor := fleettest.Legacy(t)
	eachFleet(t, func(hub []syncset.Set, set labels.Set) {
		awake, paused := predict.NewCluster(), predict.NewCluster()
		awake.Sync(predict.Parse(hub).For(set))
		paused.Sync(predict.Parse(hub).For(set))
		// The run is killed after every fifth write, and planned afresh.
		for writes := transition.HandBack(hub, successor, "guardbee"); len(writes) > 0; writes = transition.HandBack(hub, successor, "guardbee") {
			for _, write := range writes[:min(5, len(writes))] {
				hub = afterWrite(hub, write)
				assert.Empty(t, awake.Reapply(predict.Parse(selecting(hub, set))), write.String())
			}
		}
		assert.Empty(t, paused.Sync(predict.Parse(hub).For(set)))

		wanted := predict.Parse(successor).For(set).Wanted()
		for _, cluster := range []*predict.Cluster{awake, paused} {
			cluster.Sync(predict.Parse(hub).For(labels.Merge(set, labels.Set{transition.UninstalledLabel: "true"})))
			assert.ElementsMatch(t, slices.Collect(maps.Keys(wanted)), slices.Collect(maps.Keys(cluster.Objects)))
		}
	})
}

func TestAHandBackFirstMakesTheWebhooksThatFailClosedFailingOpen(t *testing.T) {
	hub, successor := fleettest.Release(t, fleettest.Small(), "1"), fleettest.Legacy(t)
	assert.Empty(t, transition.Prepare(hub, successor, "guardbee"))

	closed := &successor[1].Spec.Resources[0]
	closed.Raw = bytes.ReplaceAll(closed.Raw, []byte("Ignore"), []byte("Fail"))
	writes := transition.Prepare(hub, successor, "guardbee")
	require.Len(t, writes, 1)
	early := writes[0].Set
	assert.Equal(t, syncset.RefsOf(successor[1]), syncset.RefsOf(early))
	assert.NotContains(t, string(early.Spec.Resources[0].Raw), "Fail")
	assert.Equal(t, hivev1.CreateOnlySyncSetApplyBehavior, early.Spec.ApplyBehavior, "it would overwrite the successor's own version")
	assert.Empty(t, transition.Prepare(afterWrite(hub, writes[0]), successor, "guardbee"))
}
