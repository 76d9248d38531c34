package rollout

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/guardbee/guardbee/internal/fleet/hub"
	"github.com/guardbee/guardbee/internal/fleet/inventory"
	"github.com/guardbee/guardbee/internal/fleet/predict"
	"github.com/guardbee/guardbee/internal/fleet/status"
	"github.com/guardbee/guardbee/internal/fleet/transition"
	"github.com/guardbee/guardbee/pkg/guardrail"
	"github.com/guardbee/guardbee/pkg/syncset"
	"github.com/guardbee/guardbee/test/rig/fleettest"
)

var (
	canary = inventory.Cluster{Name: "canary", Labels: fleettest.Labels(fleettest.Ring, "canary")}
	other  = inventory.Cluster{Name: "other", Labels: fleettest.Labels("flag", "a")}
)

func hubWith(sets []syncset.Set) Situation {
	return Situation{Snapshot: hub.Snapshot{Inventory: inventory.Inventory{Sets: sets, Clusters: []inventory.Cluster{canary, other}}}, fleet: "guardbee"}
}

func planned(t *testing.T, s Situation, job func(Source) Job, release []syncset.Set) Plan {
	t.Helper()
	plan, err := job(func() ([]syncset.Set, error) { return release, nil })(s)
	require.NoError(t, err)
	return plan
}

func imageOn(cluster inventory.Cluster, sets []syncset.Set) string {
	_, server := predict.Parse(sets).For(cluster.Labels).Server()
	return string(server.JSON)
}

func TestEachRingTakesOneStep(t *testing.T) {
	old, next := fleettest.Release(t, fleettest.Small(), "old"), fleettest.Release(t, fleettest.Small(), "next")
	plan := planned(t, hubWith(old), Release, next)
	require.Len(t, plan.Steps, 2)
	assert.Contains(t, imageOn(canary, plan.Steps[0].sets), "sha256:next")
	assert.Contains(t, imageOn(other, plan.Steps[0].sets), "sha256:old")
	assert.Equal(t, next, plan.Steps[1].sets)
	assert.Equal(t, old, plan.state.Previous)
	assert.Nil(t, plan.ending)
	assert.True(t, planned(t, hubWith(next), Release, next).Empty())

	// A run that was killed during the second ring's writes goes on, and keeps what it would roll back to.
	resumed := hubWith(plan.Steps[0].sets)
	resumed.state = plan.state
	resumed.state.Unfinished, resumed.state.Passed, resumed.state.Journal = true, []string{"canary"}, next
	plan = planned(t, resumed, Release, next)
	assert.True(t, plan.Steps[0].Passed)
	assert.False(t, plan.Steps[1].Passed)
	back, err := Rollback(resumed)
	require.NoError(t, err)
	assert.Equal(t, old, back.Steps[0].sets)
	assert.False(t, planned(t, resumed, Release, old).Steps[0].Passed, "another release has passed no ring")
}

func TestAGapIsRefusedUnlessAllowedOrOnTheWayBack(t *testing.T) {
	file := fleettest.Small()
	file.Guardrails = []guardrail.Guardrail{fleettest.Own("own")}
	old := fleettest.Release(t, file, "1")
	file.Guardrails[0].Placement.Selector = guardrail.Where(guardrail.In("flag", "a"))
	next := fleettest.Release(t, file, "1")
	plan := planned(t, hubWith(old), Release, next)
	require.Len(t, plan.Diff.Gaps, 1)
	assert.Equal(t, predict.TallyOf("other"), plan.Diff.Gaps[0].Tally, "the canary loses the guardrail, which is no gap")
	assert.Contains(t, plan.refusal(Allowances{}), "--allow-gaps")
	assert.Empty(t, plan.refusal(Allowances{Gaps: true}))

	after := hubWith(next)
	after.state.Previous = old
	back, err := Rollback(after)
	require.NoError(t, err)
	assert.NotEmpty(t, back.Diff.Gaps)
	assert.Empty(t, back.refusal(Allowances{}))
}

func TestTheFirstReleasesImageIsRefused(t *testing.T) {
	first, _ := fleettest.FirstRelease(t)
	file := fleettest.Small()
	file.Rings[1].Image = "example.com/guardbee@sha256:first"
	assert.Contains(t, planned(t, hubWith(first), Release, fleettest.Release(t, file, "next")).refusal(Allowances{Gaps: true}), "cannot serve these sets")
}

func TestBothOlderLayoutsGoThroughOneTakeoverWithNoGap(t *testing.T) {
	first, upgraded := fleettest.FirstRelease(t)
	for name, old := range map[string][]syncset.Set{"the first release": first, "the other system": fleettest.Legacy(t)} {
		plan := planned(t, hubWith(old), Adopt, upgraded)
		assert.Empty(t, plan.refusal(Allowances{}), name)
		assert.True(t, transition.Unreached(plan.Steps[0].sets), name)
		require.NotNil(t, plan.ending, name)
		assert.True(t, predict.Parse(plan.ending).For(other.Labels).TakingOver(), name)

		narrowed, err := transition.NarrowTakeover(plan.ending)
		require.NoError(t, err)
		assert.False(t, predict.Parse(narrowed).For(other.Labels).TakingOver(), name)
		assert.Equal(t, predict.Parse(upgraded).For(other.Labels).Wanted(), predict.Parse(narrowed).For(other.Labels).Wanted(), name)
		assert.Empty(t, planned(t, hubWith(narrowed), Release, upgraded).Steps, "%s: a cluster that sleeps leaves no ring to do", name)

		ended, err := transition.EndTakeover(narrowed)
		require.NoError(t, err)
		assert.Empty(t, transition.Writes(ended, upgraded), name)
	}
}

func TestATakeoverThatAnEarlierReleaseBeganCanBeEnded(t *testing.T) {
	second, _ := fleettest.SecondRelease(t)
	s := hubWith(second)
	s.state.Adopted = fleettest.Legacy(t)
	plan := planned(t, s, Adopt, nil)
	require.Empty(t, plan.Steps)
	assert.Contains(t, fmt.Sprint(syncset.HoldersIn(transition.TakingOver(plan.ending))), "sre-bygone-validation")
}

func TestOnlyNewFailuresSpendTheBudget(t *testing.T) {
	sets := predict.Parse(fleettest.Release(t, fleettest.Small(), "1"))
	r := &runner{servers: servers{}, state: hub.State{Existing: map[string][]string{"other": {"known"}}}}
	failing := func(causes ...string) standing {
		c := status.Cluster{Cluster: other, State: status.Failed, Sets: sets.For(other.Labels)}
		for i, cause := range causes {
			c.Failures, c.Behind = append(c.Failures, status.Failure{Set: c.Sets[i].Name, Cause: cause}), append(c.Behind, c.Sets[i].Name)
		}
		return r.judge(c, Step{}, sets)
	}
	assert.True(t, failing("known").asBefore)
	assert.True(t, failing("known").proves, "the failing set is one that the release leaves alone")
	assert.False(t, slices.ContainsFunc([]standing{failing("new"), failing("known", "new")}, func(s standing) bool { return s.asBefore || s.proves }))
}
