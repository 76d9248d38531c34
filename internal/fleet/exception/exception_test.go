package exception_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/fleet/exception"
	"github.com/guardbee/guardbee/internal/fleet/inventory"
	"github.com/guardbee/guardbee/internal/fleet/predict"
	"github.com/guardbee/guardbee/internal/fleet/transition"
	"github.com/guardbee/guardbee/pkg/guardrail"
	"github.com/guardbee/guardbee/pkg/syncset"
	"github.com/guardbee/guardbee/test/rig/fleettest"
)

const idLabel = "api.openshift.com/id"

func hubOf(clusters int, sets []syncset.Set) inventory.Inventory {
	hub := inventory.Inventory{Sets: sets}
	for i := range clusters {
		name := fmt.Sprint("cluster-", i)
		hub.Clusters = append(hub.Clusters, inventory.Cluster{Namespace: "uhc", Name: name, Labels: fleettest.Labels(idLabel, name)})
	}
	return hub
}

func on(cluster int, until string) config.Exception {
	return config.Exception{Guardrail: fleettest.Ungated, Clusters: guardrail.Where(guardrail.In(idLabel, fmt.Sprint("cluster-", cluster))),
		Exemption: guardrail.Exemption{Callers: guardrail.Callers{ServiceAccounts: []string{"backup:operator"}}, Until: until, Reason: "backups"}}
}

func TestManyExceptionsCostOneSetEachAndNothingElsewhere(t *testing.T) {
	const exceptions, clusters, objectsEach = 200, 1000, 3
	fleet := fleettest.Load(t, fleettest.Small())
	release := fleettest.Processed(t, fleet, "1")
	hub := hubOf(clusters, release)
	var granted []syncset.Set
	for i := range exceptions {
		grant, err := exception.Prepare(fleet, hub, on(i, "2999-01-01"), nil)
		require.NoError(t, err)
		granted = append(granted, grant.Sets...)
	}
	hub.Sets = slices.Concat(release, granted)
	require.Len(t, syncset.IndexByName(hub.Sets), len(release)+exceptions)
	assert.Equal(t, release, syncset.Labelled(hub.Sets, syncset.FleetLabel, fleet.Names.Sets), "no release may take them for its own")

	listed, parsed := exception.List(hub, fleet.Names.Sets), predict.Parse(granted)
	require.Len(t, listed, exceptions)
	assert.Empty(t, exception.List(hub, "another-fleet"))
	for i, cluster := range hub.Clusters {
		want := 0
		if i < exceptions {
			want = 1
		}
		assert.Len(t, exception.On(cluster.ID(), listed), want)
		assert.Len(t, parsed.For(cluster.Labels), want)
		assert.Len(t, parsed.For(cluster.Labels).Wanted(), want*objectsEach)
	}
}

func TestADeclaredExceptionIsPartOfTheRelease(t *testing.T) {
	file := fleettest.Small()
	before := fleettest.Release(t, file, "1")
	file.Exceptions = []config.Exception{on(1, "2999-01-01")}
	after := fleettest.Release(t, file, "1")
	require.Len(t, after, len(before)+len(file.Rings)+1)
	assert.True(t, predict.CompareOnHub(before, after, nil, nil).Safe())
	assert.True(t, predict.CompareOnHub(after, before, nil, nil).Safe())

	hub := hubOf(2, before)
	for _, ring := range []string{"canary", "rest"} {
		var err error
		hub.Sets, err = transition.Step(hub.Sets, after, ring)
		require.NoError(t, err)
		assert.Equal(t, ring == "rest", len(exception.On("uhc/cluster-1", exception.List(hub, "guardbee"))) == 1, ring)
	}
	assert.Empty(t, transition.Writes(hub.Sets, after))
	assert.True(t, exception.List(hub, "guardbee")[0].Declared)

	file.Exceptions = []config.Exception{on(1, "2001-01-01")}
	hub.Sets = fleettest.Release(t, file, "1")
	assert.Len(t, hub.Sets, len(after), "a pipeline that deletes no set must still empty it")
	assert.Empty(t, exception.List(hub, "guardbee"))
}

func TestWithNoConfigurationAClassHasTheMembersThatTheFleetGaveIt(t *testing.T) {
	file := fleettest.Small()
	file.Guardrails = []guardrail.Guardrail{fleettest.Own("widgets")}
	file.Classes = map[string]config.ClassChange{"hive": {Extend: []guardrail.Callers{{Users: []string{"backup-robot"}}}}}
	hub := hubOf(1, fleettest.Release(t, file, "1"))
	defaults, err := config.Load("")
	require.NoError(t, err)
	e := on(0, "2999-01-01")
	e.Callers = guardrail.Callers{Classes: []string{"hive"}}

	for _, e.Guardrail = range []string{fleettest.Ungated, "widgets"} {
		want, err := exception.Prepare(fleettest.Load(t, file), hub, e, nil)
		require.NoError(t, err)
		got, err := exception.Prepare(defaults, hub, e, nil)
		require.NoError(t, err)
		assert.Equal(t, want.Sets, got.Sets)
		assert.Contains(t, string(got.Sets[0].Spec.Resources[1].Raw), "/users/backup-robot")
	}
}

func TestPrepare(t *testing.T) {
	file := fleettest.Small()
	file.Guardrails = []guardrail.Guardrail{fleettest.Own("widgets")}
	hub := hubOf(2, fleettest.Release(t, file, "1"))
	hub.Clusters[1].Labels[fleettest.Managed] = "false"
	defaults, err := config.Load("")
	require.NoError(t, err)

	own := on(0, "2999-01-01")
	own.Guardrail = "widgets"
	grant, err := exception.Prepare(defaults, hub, own, []string{"cluster-0", "uhc/cluster-0"})
	require.NoError(t, err, "the hub knows the fleet's own guardrails")
	assert.Equal(t, []string{"uhc/cluster-0"}, grant.Clusters)

	refused := func(want string, e config.Exception, names ...string) {
		_, err := exception.Prepare(defaults, hub, e, names)
		assert.ErrorContains(t, err, want)
	}
	refused("has passed", on(0, "2001-01-01"))
	refused("no cluster has the labels", on(1, "2999-01-01"))
	refused("not in the fleet", own, "cluster-1")
	refused("no ClusterDeployment", own, "cluster-2")
}
