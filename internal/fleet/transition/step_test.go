package transition_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/guardbee/guardbee/internal/fleet/predict"
	"github.com/guardbee/guardbee/internal/fleet/transition"
	"github.com/guardbee/guardbee/pkg/guardrail"
	"github.com/guardbee/guardbee/pkg/syncset"
	"github.com/guardbee/guardbee/test/rig/fleettest"
)

type storedSet struct {
	syncset.Set
	parsed *predict.Set
}

type fakeHub map[string]storedSet

func (h fakeHub) apply(write transition.Write) {
	if delete(h, write.Set.Name); write.Verb != transition.Delete {
		h[write.Set.Name] = storedSet{write.Set, predict.Parse([]syncset.Set{write.Set})[0]}
	}
}

func (h fakeHub) sets() (sets []syncset.Set) {
	for _, name := range slices.Sorted(maps.Keys(h)) {
		sets = append(sets, h[name].Set)
	}
	return sets
}

// working leaves out the empty sets, of which a pipeline may leave some.
func working(sets []syncset.Set) []syncset.Set {
	return syncset.Filter(sets, func(set syncset.Set) bool { return !syncset.IsEmpty(set) })
}

// pipeline applies the output of `render syncset --previous` in order of name, and deletes the other sets first, last or never.
func pipeline(prunes string) func(live, target []syncset.Set) []transition.Write {
	return func(live, target []syncset.Set) []transition.Write {
		var applies, deletes []transition.Write
		output := transition.WithEmptied(live, target)
		for _, set := range output {
			applies = append(applies, transition.Write{Verb: transition.Update, Set: set})
		}
		for _, set := range live {
			if _, stays := syncset.IndexByName(output)[set.Name]; !stays {
				deletes = append(deletes, transition.Write{Verb: transition.Delete, Set: set})
			}
		}
		return map[string][]transition.Write{"first": slices.Concat(deletes, applies), "last": slices.Concat(applies, deletes), "never": applies}[prunes]
	}
}

func (h fakeHub) parsed() (sets predict.Sets) {
	for _, name := range slices.Sorted(maps.Keys(h)) {
		sets = append(sets, h[name].parsed)
	}
	return sets
}

type release struct {
	sets   []syncset.Set
	parsed predict.Sets
	rings  []transition.Ring
}

// turn is a release reaching one ring, or every cluster if the ring is negative.
type turn struct {
	*release
	ring int
}

func (t turn) reaches(cluster labels.Set) bool {
	in := slices.IndexFunc(t.rings, func(ring transition.Ring) bool { return ring.Has(cluster) })
	return t.ring < 0 || in == t.ring || in < 0 && t.ring == len(t.rings)-1
}

type member struct {
	*predict.Cluster
	labels labels.Set
	paused bool
}

type history struct {
	*testing.T
	fleettest.Dice
	hub     fakeHub
	members []*member
	turns   []turn
	piped   bool
	// writes are those by which the hub gets to some sets.
	writes func(live, target []syncset.Set) []transition.Write
}

// due is what a cluster should have: that of the last release to reach its labels, whatever the hub holds.
func (h *history) due(m *member) predict.Objects {
	for _, turn := range slices.Backward(h.turns) {
		if turn.reaches(m.labels) {
			return turn.parsed.For(m.labels).Wanted()
		}
	}
	panic("the first turn reaches every cluster")
}

func (h *history) sync(m *member, hub predict.Sets, settled bool) {
	had, due, sets := m.Objects.Real(), h.due(m), hub.For(m.labels)
	pass := fleettest.Pick(h.Dice, m.Sync, m.Sync, m.Reapply)
	// A pipeline's sets can share an object for the seconds that it runs, and are taken to meet no full re-apply then.
	if !h.piped || settled {
		require.Empty(h, sets.Conflicts())
	} else {
		pass = m.Sync
	}
	for _, event := range pass(sets) {
		require.False(h, had[event.Object] != nil && due[event.Object] != nil, "%v on %v", event, m.labels)
	}
	for ref := range had {
		if now := m.Objects[ref]; due[ref] != nil && (now == nil || now.Inert) {
			require.Fail(h, "switched off", "%s on %v", ref, m.labels)
		}
	}
}

func (h *history) write(target []syncset.Set, next turn) {
	h.turns = append(h.turns, next)
	for _, write := range h.writes(h.hub.sets(), target) {
		h.hub.apply(write)
		if m := fleettest.Pick(h.Dice, h.members...); !m.paused {
			h.sync(m, h.hub.parsed(), false)
		}
	}
	require.Empty(h, transition.Writes(working(h.hub.sets()), working(target)))
	require.Empty(h, syncset.FindStrays(h.hub.sets()))
	h.settle()
}

func (h *history) settle() {
	hub := h.hub.parsed()
	for _, m := range h.members {
		if m.paused {
			continue
		}
		h.sync(m, hub, true)
		m.Sync(hub.For(m.labels))
		due, has := h.due(m), m.Objects.Real()
		if !assert.ObjectsAreEqual(due, has) {
			require.ElementsMatch(h, slices.Collect(maps.Keys(due)), slices.Collect(maps.Keys(has)), m.labels)
			require.Fail(h, "an object has the wrong content", m.labels)
		}
		if last := h.turns[len(h.turns)-1]; last.ring < 0 {
			fresh := predict.NewCluster()
			fresh.Sync(last.parsed.For(m.labels))
			require.Len(h, m.Objects, len(fresh.Objects), "stubs linger on %v", m.labels)
		}
	}
}

func (h *history) disturb() {
	for _, m := range h.members {
		if h.OneIn(3) {
			h.Relabel(m.labels, fleettest.Pick(h.Dice, fleettest.Managed, guardrail.VersionLabel, "flag", "tier", fleettest.Ring, fleettest.Ingress))
		}
		m.paused = m.paused != h.OneIn(8)
	}
	h.settle()
}

func TestNoHistoryLosesAnObjectOrLeavesOneBehind(t *testing.T) {
	releases := make([]*release, 14)
	for i := range releases {
		sets := fleettest.Processed(t, fleettest.NewDice(uint64(100+i)).Fleet(t), fmt.Sprint(i%3))
		rings, err := transition.Rings(sets)
		require.NoError(t, err)
		releases[i] = &release{sets, predict.Parse(sets), rings}
	}
	for seed := range uint64(14) {
		prunes := []string{"", "first", "", "last", "", "never"}[seed%6]
		t.Run(fmt.Sprint("seed ", seed, " ", prunes), func(t *testing.T) {
			h := &history{T: t, Dice: fleettest.NewDice(seed), hub: fakeHub{}, writes: transition.Writes, piped: prunes != ""}
			if h.piped {
				h.writes = pipeline(prunes)
			}
			for range 12 {
				h.members = append(h.members, &member{Cluster: predict.NewCluster(), labels: h.Labels()})
			}
			finished := releases[seed]
			h.write(finished.sets, turn{finished, -1})
			for range 5 {
				next := fleettest.Pick(h.Dice, releases...)
				require.Empty(t, predict.Compare(h.hub.parsed(), next.parsed, nil).Hazards)
				reached := fleettest.Pick(h.Dice, len(next.rings), 1+h.IntN(len(next.rings)))
				for i, ring := range next.rings[:reached] {
					stage, err := transition.Step(h.hub.sets(), next.sets, ring.Name)
					require.NoError(t, err)
					h.write(stage, turn{next, i})
					h.disturb()
				}
				if reached == len(next.rings) {
					require.Empty(t, transition.Writes(working(h.hub.sets()), working(next.sets)), "the last ring leaves the release itself")
					finished = fleettest.Pick(h.Dice, next, next, finished)
				}
				if reached == len(next.rings) || h.OneIn(2) {
					stage, err := transition.Step(h.hub.sets(), finished.sets, transition.AllRings)
					require.NoError(t, err)
					h.write(stage, turn{finished, -1})
					require.Empty(t, transition.Writes(stage, finished.sets))
				}
			}
		})
	}
}

func TestACanarysNewGuardrailRewritesNoOtherRingsSets(t *testing.T) {
	file := fleettest.Small()
	old := fleettest.Release(t, file, "1")
	file.Guardrails = append(file.Guardrails, fleettest.Own("new"))
	stage, err := transition.Step(old, fleettest.Release(t, file, "2"), "canary")
	require.NoError(t, err)
	writes := transition.Writes(old, stage)
	assert.Equal(t, "widen guardbee-prune-policies.own", writes[0].String())
	before := syncset.IndexByName(old)
	for _, write := range writes {
		assert.NotEqual(t, "rest", write.Set.Labels[syncset.RingLabel], write)
		if strings.HasPrefix(write.Set.Name, "guardbee-apply-policies.ring") || write.Set.Name == "guardbee-prune-policies" {
			assert.True(t, syncset.SameSpec(before[write.Set.Name], write.Set), "the built-in policies are the same in both releases")
		}
	}
}

func TestAPipelineThatProcessesEachStepEndsWithTheRelease(t *testing.T) {
	file := fleettest.Small()
	file.Guardrails = append(file.Guardrails, fleettest.Own("old"))
	hub := fleettest.Release(t, file, "1")
	rendered, err := syncset.Render(fleettest.Load(t, fleettest.Small()))
	require.NoError(t, err)
	for _, ring := range []string{"canary", "rest"} {
		stage, err := transition.Step(hub, rendered, ring)
		require.NoError(t, err)
		hub, err = (&syncset.Reader{Values: fleettest.Values("2")}).Process(stage)
		require.NoError(t, err)
	}
	assert.Equal(t, fleettest.Release(t, fleettest.Small(), "2"), hub)
}

func TestStepRefusesWhatItCannotDoSafely(t *testing.T) {
	file := fleettest.Small()
	old := fleettest.Release(t, file, "1")
	_, err := transition.Step(old, syncset.Filter(old, func(set syncset.Set) bool { return set.Labels[syncset.RingLabel] != "canary" }), "rest")
	require.ErrorContains(t, err, `lacks the sets of the ring "canary"`)
	_, err = transition.Step(old, fleettest.Legacy(t), "rest")
	require.ErrorContains(t, err, "no part of a release")
	file.ClusterSelector = guardrail.Where(guardrail.In("fleet", "other"))
	_, err = transition.Step(old, fleettest.Release(t, file, "1"), "canary")
	require.ErrorContains(t, err, "widen it in one release and narrow it in the next")
}

func TestSetsOfOtherRolesAreLeftAlone(t *testing.T) {
	other := syncset.NewSet("guardbee", "exception", "one", guardrail.Where())
	live := append(fleettest.Release(t, fleettest.Small(), "1"), other)
	for _, ring := range []string{"canary", transition.AllRings} {
		stage, err := transition.Step(live, fleettest.Release(t, fleettest.Small(), "2"), ring)
		require.NoError(t, err)
		writes := transition.Writes(live, stage)
		require.NotEmpty(t, writes)
		assert.NotContains(t, fmt.Sprint(writes), other.Name)
	}
}
