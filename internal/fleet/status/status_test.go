package status_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/guardbee/guardbee/internal/fleet/hub"
	"github.com/guardbee/guardbee/internal/fleet/inventory"
	"github.com/guardbee/guardbee/internal/fleet/predict"
	"github.com/guardbee/guardbee/internal/fleet/status"
	"github.com/guardbee/guardbee/test/rig/fleettest"
)

func TestStatesAndAlikeFailures(t *testing.T) {
	snapshot := hub.Snapshot{Syncs: map[string][]hub.SyncEntry{}}
	snapshot.Sets = fleettest.Release(t, fleettest.Small(), "1")
	for i := range snapshot.Sets {
		snapshot.Sets[i].Generation = 2
	}
	selecting := predict.Parse(snapshot.Sets).For(fleettest.Labels())
	require.Equal(t, "guardbee-apply-core", selecting[0].Name)
	add := func(name string, skipped inventory.Skip, core hub.SyncEntry, more ...hub.SyncEntry) {
		snapshot.Clusters = append(snapshot.Clusters, inventory.Cluster{Name: name, Labels: fleettest.Labels(), Skipped: skipped})
		core.Name = selecting[0].Name
		snapshot.Syncs[name] = append(more, core)
		for _, set := range selecting[1:] {
			snapshot.Syncs[name] = append(snapshot.Syncs[name], hub.SyncEntry{Name: set.Name, Result: "Success", ObservedGeneration: 2})
		}
	}
	fine := hub.SyncEntry{Result: "Success", ObservedGeneration: 2}
	failing := func(message string) hub.SyncEntry {
		return hub.SyncEntry{Result: "Failure", ObservedGeneration: 2, FailureMessage: message}
	}
	add("current", "", fine, hub.SyncEntry{Name: "another-teams", Result: "Failure"})
	add("stale-success", "", hub.SyncEntry{Result: "Success", ObservedGeneration: 1})
	add("stale-failure", "", hub.SyncEntry{Result: "Failure", ObservedGeneration: 1})
	add("has-a-deleted-set", "", fine, hub.SyncEntry{Name: "guardbee-prune-gone", Result: "Success", ObservedGeneration: 1})
	add("paused", inventory.Paused, fine)
	add("asleep", inventory.Hibernating, failing("old"))
	add("down-1", "", failing(`failed to apply resource 0: Get "https://api.one.example.com:6443/api": dial tcp 10.0.0.1:6443: i/o timeout`))
	add("down-2", "", failing(`failed to apply resource 0: Get "https://api.two.example.com:6443/api": dial tcp 10.0.9.9:6443: i/o timeout`))
	add("refused", "", failing("failed to apply patch 2: error when applying patch:\n{\"data\":{\"secret\":1}}\nto:\nResource: \"x\"\nfor: \"object\": forbidden"))
	add("undeleted", "", fine, hub.SyncEntry{Name: "guardbee-prune-gone", Result: "Failure", FailureMessage: "failed to delete v1, Kind=ConfigMap n/x: forbidden"})
	snapshot.Clusters = append(snapshot.Clusters, inventory.Cluster{Name: "never-synced", Labels: fleettest.Labels()}, inventory.Cluster{Name: "unmanaged"})

	report := status.Summarize(status.Of(snapshot, "guardbee"))
	assert.Equal(t, status.Counts{Current: 1, Pending: 4, Failed: 4, Paused: 1, Unreachable: 1}, report.Counts)
	assert.Equal(t, []status.Group{
		{State: status.Failed, Set: "guardbee-apply-core", Resource: "Namespace openshift-validation-webhook", Reason: `Get "...": dial tcp ...: i/o timeout`, Clusters: []string{"down-1", "down-2"}},
		{State: status.Failed, Set: "guardbee-apply-core", Resource: "Service openshift-validation-webhook/validation-webhook", Reason: "forbidden", Clusters: []string{"refused"}},
		{State: status.Failed, Set: "guardbee-prune-gone", Resource: "ConfigMap n/x", Reason: "cannot delete it: forbidden", Clusters: []string{"undeleted"}},
	}, report.Groups[:3])
}
