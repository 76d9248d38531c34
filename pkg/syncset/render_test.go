package syncset_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/fleet/predict"
	"github.com/guardbee/guardbee/internal/render/manifests"
	"github.com/guardbee/guardbee/pkg/guardrail"
	"github.com/guardbee/guardbee/pkg/syncset"
	"github.com/guardbee/guardbee/test/rig/fleettest"
)

func render(t *testing.T, fleet *config.Fleet, ring string) []syncset.Set {
	t.Helper()
	sets, err := syncset.Render(fleet, ring)
	require.NoError(t, err)
	return sets
}

func defaults(t *testing.T, native config.Native) *config.Fleet {
	t.Helper()
	return fleettest.Load(t, config.File{APIVersion: config.APIVersion, Kind: config.Kind, Native: native})
}

func selecting(sets []syncset.Set, cluster labels.Set) []syncset.Set {
	return syncset.Filter(sets, func(set syncset.Set) bool {
		set.Spec.Resources = nil
		return predict.Parse([]syncset.Set{set})[0].Selects(cluster)
	})
}

func plain(t *testing.T, text []byte) string {
	t.Helper()
	object := &unstructured.Unstructured{}
	require.NoError(t, object.UnmarshalJSON(text))
	annotations := object.GetAnnotations()
	if delete(annotations, corev1.LastAppliedConfigAnnotation); len(annotations) == 0 {
		annotations = nil
	}
	object.SetAnnotations(annotations)
	text, err := object.MarshalJSON()
	require.NoError(t, err)
	return string(text)
}

func TestEachClusterGetsExactlyItsManifestsWithOneStubEach(t *testing.T) {
	for seed := range uint64(25) {
		d := fleettest.NewDice(seed)
		fleet := d.Fleet(t)
		sets := render(t, fleet, "")
		require.Equal(t, sets, render(t, fleettest.NewDice(seed).Fleet(t), ""), "seed %d is not deterministic", seed)
		for range 8 {
			cluster := d.Labels()
			var got, want []string
			held := map[string]map[syncset.Ref]int{syncset.Apply: {}, syncset.Prune: {}}
			for _, set := range selecting(sets, cluster) {
				role := set.Labels[syncset.RoleLabel]
				for _, resource := range set.Spec.Resources {
					held[role][syncset.RefOf(resource)]++
					require.Equal(t, 1, held[role][syncset.RefOf(resource)], "seed %d, %v: %s", seed, cluster, syncset.RefOf(resource))
					if role == syncset.Apply && !syncset.IsInert(resource) {
						got = append(got, plain(t, resource.Raw))
					}
				}
			}
			if fleet.ClusterSelector.Matches(cluster) {
				objects, err := manifests.Classic(fleet, cluster, syncset.Image)
				require.NoError(t, err)
				for _, object := range objects {
					fields, err := manifests.Fields(object)
					require.NoError(t, err)
					text, err := json.Marshal(fields)
					require.NoError(t, err)
					want = append(want, plain(t, text))
				}
			}
			require.ElementsMatch(t, want, got, "seed %d, %v", seed, cluster)
			require.Equal(t, held[syncset.Apply], held[syncset.Prune], "seed %d, %v", seed, cluster)
		}
	}
}

func homes(sets []syncset.Set) (names []string, homes map[syncset.Ref][]string) {
	homes = map[syncset.Ref][]string{}
	for _, set := range sets {
		names = append(names, set.Name)
		for _, resource := range set.Spec.Resources {
			homes[syncset.RefOf(resource)] = append(homes[syncset.RefOf(resource)], set.Name)
		}
	}
	return names, homes
}

func TestAddingOrExcludingAGuardrailRenamesAndMovesNothing(t *testing.T) {
	fleet := defaults(t, config.Native{})
	names, before := homes(render(t, fleet, ""))
	for _, g := range fleet.Guardrails {
		without, err := fleet.Excluding([]string{g.Name})
		require.NoError(t, err)
		namesAfter, after := homes(render(t, without, ""))
		assert.Equal(t, names, namesAfter, g.Name)
		for ref, sets := range before {
			if ref.Name == "sre-"+g.Name {
				sets = nil
			}
			assert.Equal(t, sets, after[ref], "%s, without %s", ref, g.Name)
		}
	}
	gated := fleettest.Own("a-gated")
	gated.Placement.Selector = guardrail.Where(guardrail.In("flag", "a"))
	namesAfter, after := homes(render(t, fleettest.Load(t, config.File{APIVersion: config.APIVersion, Kind: config.Kind,
		Guardrails: []guardrail.Guardrail{fleettest.Own("a-first"), gated}}), ""))
	assert.Subset(t, namesAfter, names)
	for ref, sets := range before {
		assert.Equal(t, sets, after[ref], ref)
	}
}

func TestSetsAreFewAndSmallEnoughForClientSideApply(t *testing.T) {
	for _, native := range []config.Native{{}, {OnlyWhere: guardrail.Where(guardrail.In("flag", "a"))}} {
		sets := render(t, defaults(t, native), "")
		assert.LessOrEqual(t, len(selecting(sets, fleettest.Labels())), 12)
		largest := 0
		for _, set := range sets {
			text, err := json.Marshal(set)
			require.NoError(t, err)
			// The rest is room for the image, the labels' values and other annotations.
			assert.Less(t, len(text), 252<<10, set.Name)
			largest = max(largest, len(text))
		}
		t.Logf("the largest set has %d bytes", largest)
	}
}

func TestNoSetCanForceAnUpdateOrHoldUpAnotherKind(t *testing.T) {
	for _, set := range render(t, defaults(t, config.Native{}), "") {
		assert.Contains(t, []string{"Upsert CreateOrUpdate", "Sync CreateOnly"}, string(set.Spec.ResourceApplyMode)+" "+string(set.Spec.ApplyBehavior))
		for _, resource := range set.Spec.Resources {
			ref := syncset.RefOf(resource)
			assert.NotContains(t, string(resource.Raw), "caBundle", ref)
			assert.Equal(t, strings.HasPrefix(ref.Kind, "ValidatingAdmissionPolicy"), strings.Contains(set.Name, "-policies"), "%s in %s", ref, set.Name)
			if ref.Group == "monitoring.coreos.com" {
				assert.Contains(t, set.Name, "-monitoring")
			}
		}
	}
}

func TestAPipelineThatNeverDeletesASet(t *testing.T) {
	withOwn, withGate := fleettest.Small(), fleettest.Small()
	withOwn.Guardrails = []guardrail.Guardrail{fleettest.Own("own")}
	withGate.Overrides[fleettest.Ungated] = config.Override{Placement: &guardrail.Placement{Selector: guardrail.Where(guardrail.In("flag", "a"))}}
	next := fleettest.Release(t, fleettest.Small(), "1")
	for name, file := range map[string]config.File{"the last own guardrail goes": withOwn, "a gate goes": withGate} {
		old := fleettest.Release(t, file, "1")
		stale := syncset.Filter(old, func(set syncset.Set) bool {
			return !slices.ContainsFunc(next, func(n syncset.Set) bool { return n.Name == set.Name })
		})
		cluster := predict.NewCluster()
		cluster.Sync(predict.Parse(old).For(fleettest.Labels()))
		hub := predict.Parse(slices.Concat(next, stale)).For(fleettest.Labels())
		cluster.Sync(hub)
		cluster.Reapply(hub)
		assert.Equal(t, predict.Parse(next).For(fleettest.Labels()).Wanted(), cluster.Objects, name)
	}
}
