package transition_test

import (
	"fmt"
	"maps"
	"slices"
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

func hubOf(sets []syncset.Set) fakeHub {
	hub := fakeHub{}
	for _, set := range sets {
		hub.apply(transition.Write{Verb: transition.Create, Set: set})
	}
	return hub
}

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

func (h *history) sync(m *member, hub predict.Sets) {
	had, due, sets := m.Objects.Real(), h.due(m), hub.For(m.labels)
	require.Empty(h, sets.Conflicts())
	for _, event := range fleettest.Pick(h.Dice, m.Sync, m.Sync, m.Reapply)(sets) {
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
	for _, write := range transition.Writes(h.hub.sets(), target) {
		h.hub.apply(write)
		if m := fleettest.Pick(h.Dice, h.members...); !m.paused {
			h.sync(m, h.hub.parsed())
		}
	}
	require.Empty(h, transition.Writes(h.hub.sets(), target))
	h.settle()
}

func (h *history) settle() {
	hub := h.hub.parsed()
	for _, m := range h.members {
		if m.paused {
			continue
		}
		h.sync(m, hub)
		m.Sync(hub.For(m.labels))
		due, has := h.due(m), m.Objects.Real()
		for _, set := range hub.For(m.labels) {
			for _, object := range set.Objects {
				if h.hub[set.Name].Labels[syncset.PurposeLabel] == transition.Superseded {
					require.Subset(h, names(due), names(predict.Objects{object.Ref: object}), "%s is kept where it has no successor", object.Ref)
					delete(has, object.Ref)
				}
			}
		}
		if !assert.ObjectsAreEqual(due, has) {
			require.ElementsMatch(h, slices.Collect(maps.Keys(due)), slices.Collect(maps.Keys(has)), m.labels)
			require.Fail(h, "an object has the wrong content", m.labels)
		}
		if last := h.turns[len(h.turns)-1]; last.ring < 0 && len(h.hub) == len(last.sets) {
			fresh := predict.NewCluster()
			fresh.Sync(last.parsed.For(m.labels))
			require.Len(h, m.Objects, len(fresh.Objects), "stubs linger on %v", m.labels)
		}
	}
}

func names(objects predict.Objects) []string { return slices.Sorted(maps.Keys(objects.Guardrails())) }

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
	for seed := range uint64(10) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			h := &history{T: t, Dice: fleettest.NewDice(seed), hub: fakeHub{}}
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
					if !transition.Supersedes(h.hub.sets()) {
						require.Empty(t, transition.Writes(h.hub.sets(), next.sets), "the last ring leaves the release itself")
					}
					finished = fleettest.Pick(h.Dice, next, next, finished)
				}
				if reached == len(next.rings) || h.OneIn(2) {
					stage, err := transition.Step(h.hub.sets(), finished.sets, transition.AllRings)
					require.NoError(t, err)
					h.write(stage, turn{finished, -1})
					h.write(finished.sets, turn{finished, -1})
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
	for _, write := range writes {
		assert.NotEqual(t, "rest", write.Set.Labels[syncset.RingLabel], write)
		assert.NotEqual(t, "guardbee-prune-policies", write.Set.Name, "the built-in policies are the same in both releases")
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
