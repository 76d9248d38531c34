package syncset_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	hivev1 "github.com/openshift/hive/apis/hive/v1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/strategicpatch"
	"k8s.io/client-go/kubernetes/scheme"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/fleet/predict"
	"github.com/guardbee/guardbee/internal/render/manifests"
	"github.com/guardbee/guardbee/internal/render/region"
	"github.com/guardbee/guardbee/pkg/guardrail"
	"github.com/guardbee/guardbee/pkg/syncset"
	"github.com/guardbee/guardbee/test/rig/fleettest"
)

func render(t *testing.T, fleet *config.Fleet) []syncset.Set {
	t.Helper()
	sets, err := syncset.Render(fleet)
	require.NoError(t, err)
	return sets
}

func defaults() config.File { return config.File{APIVersion: config.APIVersion, Kind: config.Kind} }

func selecting(sets []syncset.Set, cluster labels.Set) []syncset.Set {
	return syncset.Filter(sets, func(set syncset.Set) bool {
		return slices.ContainsFunc(syncset.ClustersOf(set), func(s *guardrail.Selector) bool { return s.Matches(cluster) })
	})
}

// deliver gives what a new cluster has after one pass over its sets, and how many Sync sets have each object on record.
func deliver(t *testing.T, sets []syncset.Set) (objects map[syncset.Ref][]byte, records map[syncset.Ref]int) {
	t.Helper()
	objects, records = map[syncset.Ref][]byte{}, map[syncset.Ref]int{}
	for _, set := range sets {
		for _, resource := range set.Spec.Resources {
			ref := syncset.RefOf(resource)
			if set.Spec.ResourceApplyMode == hivev1.SyncResourceApplyMode {
				records[ref]++
			}
			if set.Labels[syncset.RoleLabel] == syncset.Apply || syncset.Merged(set) {
				require.NotContains(t, objects, ref, "two sets write it")
				// An API server gives each webhook empty selectors.
				objects[ref] = bytes.ReplaceAll(resource.Raw, []byte(`{"admissionReviewVersions"`), []byte(`{"namespaceSelector":{},"objectSelector":{},"admissionReviewVersions"`))
			}
			require.Contains(t, objects, ref, "%s has a stub that no set replaces", set.Name)
		}
		for _, patch := range set.Spec.Patches {
			ref := syncset.NewRef(patch.APIVersion, patch.Kind, patch.Namespace, patch.Name)
			require.Contains(t, objects, ref, "%s patches it too early", set.Name)
			typed, err := scheme.Scheme.New(syncset.Header(syncset.Resource{Raw: objects[ref]}).GroupVersionKind())
			require.NoError(t, err)
			objects[ref], err = strategicpatch.StrategicMergePatch(objects[ref], []byte(patch.Patch), typed)
			require.NoError(t, err)
		}
	}
	return objects, records
}

// meaning leaves out what has no effect: nulls, empty values, and how a selector is written.
func meaning(key string, value any) any {
	switch value := value.(type) {
	case map[string]any:
		if key == "namespaceSelector" || key == "objectSelector" {
			var selector metav1.LabelSelector
			_ = runtime.DefaultUnstructuredConverter.FromUnstructured(value, &selector)
			if simple := region.Of(selector); len(simple) == 0 {
				return "nothing"
			} else if len(simple[0].Requirements()) > 0 {
				return simple[0].String()
			}
			return nil
		}
		for key, field := range value {
			if value[key] = meaning(key, field); value[key] == nil || key == corev1.LastAppliedConfigAnnotation {
				delete(value, key)
			}
		}
		if len(value) == 0 {
			return nil
		}
	case []any:
		var kept []any
		for _, item := range value {
			if item = meaning(key, item); item != nil {
				kept = append(kept, item)
			}
		}
		if kept == nil {
			return nil
		}
		return kept
	}
	return value
}

func addMeaning(t *testing.T, to map[syncset.Ref]any, text []byte) {
	t.Helper()
	var fields any
	require.NoError(t, json.Unmarshal(text, &fields))
	resource := syncset.Resource{Raw: text}
	if fields = meaning("", fields); fields != nil && !syncset.IsInert(resource) {
		to[syncset.RefOf(resource)] = fields
	}
}

func TestEachClusterGetsExactlyItsManifestsWithEachOnRecordOnce(t *testing.T) {
	for seed := range uint64(20) {
		d := fleettest.NewDice(seed)
		fleet := d.Fleet(t)
		sets := render(t, fleet)
		require.Equal(t, sets, render(t, fleet), "seed %d is not deterministic", seed)
		require.Len(t, syncset.IndexByName(sets), len(sets))
		for range 6 {
			cluster, got, want := d.Labels(), map[syncset.Ref]any{}, map[syncset.Ref]any{}
			objects, records := deliver(t, selecting(sets, cluster))
			for ref, text := range objects {
				require.Equal(t, 1, records[ref], "seed %d, %v: %s", seed, cluster, ref)
				addMeaning(t, got, text)
			}
			if fleet.ClusterSelector.Matches(cluster) {
				rendered, err := manifests.Classic(fleet, cluster, syncset.Image)
				require.NoError(t, err)
				for _, object := range rendered {
					fields, err := manifests.Fields(object)
					require.NoError(t, err)
					text, err := json.Marshal(fields)
					require.NoError(t, err)
					addMeaning(t, want, text)
				}
			}
			require.ElementsMatch(t, slices.Collect(maps.Keys(want)), slices.Collect(maps.Keys(got)), "seed %d, %v", seed, cluster)
			for ref := range want {
				require.Equal(t, want[ref], got[ref], "seed %d, %v: %s", seed, cluster, ref)
			}
		}
	}
}

func records(sets []syncset.Set) map[syncset.Ref]string {
	records := map[syncset.Ref]string{}
	for _, set := range syncset.Labelled(sets, syncset.RoleLabel, syncset.Prune) {
		for ref := range syncset.RefsOf(set) {
			records[ref] = set.Name
		}
	}
	return records
}

func TestNoObjectEverMovesToAnotherPruneSet(t *testing.T) {
	first, upgraded := fleettest.FirstRelease(t)
	releases := [][]syncset.Set{first, upgraded}
	for seed := range uint64(20) {
		releases = append(releases, render(t, fleettest.NewDice(seed).Fleet(t)))
	}
	homes := map[syncset.Ref]string{}
	for _, release := range releases {
		for ref, name := range records(release) {
			homes[ref] = cmp.Or(homes[ref], name)
			assert.Equal(t, homes[ref], name, ref)
		}
	}
}

func withRings(file config.File, count int, selector func(name string) *guardrail.Selector) config.File {
	for i := range count - 1 {
		name := fmt.Sprint("ring-", i)
		file.Rings = append(file.Rings, config.Ring{Name: name, Selector: selector(name), Image: "example.com/" + name})
	}
	file.Rings = append(file.Rings, config.Ring{Name: "rest"})
	return file
}

func byOneLabel(name string) *guardrail.Selector {
	return guardrail.Where(guardrail.In(fleettest.Ring, name))
}

func TestRingsThatAgreeShareTheirSetsAndNeedNoPolicyStubs(t *testing.T) {
	one, ten := render(t, fleettest.Load(t, defaults())), render(t, fleettest.Load(t, withRings(defaults(), 10, byOneLabel)))
	assert.Len(t, ten, len(one)+9, "only the server's set is rendered for each ring")
	for _, set := range selecting(ten, fleettest.Labels(fleettest.Ingress, "false")) {
		assert.NotEqual(t, hivev1.CreateOrUpdateSyncSetApplyBehavior, set.Spec.ApplyBehavior, "it downloads the schema for each object")
		for _, resource := range set.Spec.Resources {
			ref := syncset.RefOf(resource)
			assert.NotContains(t, string(resource.Raw), "caBundle", ref)
			if strings.HasPrefix(ref.Kind, "ValidatingAdmissionPolicy") {
				assert.False(t, syncset.IsInert(resource), ref)
				assert.Contains(t, set.Name, "-policies", "a kind that a cluster lacks would hold up the others")
			}
			if ref.IsNamespace() || ref.Kind == "DaemonSet" || ref.Kind == "Service" {
				assert.Equal(t, hivev1.CreateOnlySyncSetApplyBehavior, set.Spec.ApplyBehavior, "Apply could delete %s", ref)
			}
		}
	}
}

func TestSetsGrowAtWorstWithRingsTimesSelectors(t *testing.T) {
	const rings, selectors = 6, 8
	file := fleettest.Small()
	file.Rings = nil
	file = withRings(file, rings, byOneLabel)
	without := len(render(t, fleettest.Load(t, file)))
	file.Rings[0].Overrides = map[string]config.Switch{}
	for i := range selectors {
		own := fleettest.Own(fmt.Sprint("own-", i))
		own.Placement.Selector = guardrail.Where(guardrail.In(own.Name, "a"), guardrail.In(own.Name+"-too", "a"))
		file.Guardrails, file.Rings[0].Overrides[own.Name] = append(file.Guardrails, own), config.Switch{Mode: guardrail.Warn}
	}
	assert.LessOrEqual(t, len(render(t, fleettest.Load(t, file)))-without, selectors*(4*rings+2))
}

func TestRingsThatWouldMultiplyTheSetsAreRefused(t *testing.T) {
	_, err := syncset.Render(fleettest.Load(t, withRings(defaults(), 30, func(name string) *guardrail.Selector {
		return guardrail.Where(guardrail.In(name, "a"), guardrail.In(name+"-too", "a"))
	})))
	require.ErrorContains(t, err, "left after the ring ring-3 take 16 label selectors")
	assert.ErrorContains(t, err, "Choose rings by one label")

	sets := render(t, fleettest.Load(t, withRings(defaults(), 6, func(name string) *guardrail.Selector {
		return guardrail.Where(guardrail.In("environment", "staging"), guardrail.In("region", name))
	})))
	assert.Len(t, syncset.Filter(sets, syncset.HoldsServer), 5+2+1, "rings that vary one label need one selector each")
}

func TestABundleTooLargeForOneSetIsSplit(t *testing.T) {
	file := fleettest.Small()
	for i := range 50 {
		own := fleettest.Own(fmt.Sprint("own-", i))
		own.Match.Scope = guardrail.Scope{Rules: guardrail.Resources("example.com", fmt.Sprint("widgets", i))}
		own.Checks[0].Offenders = guardrail.CEL(fmt.Sprintf("[object.spec.a].filter(a, a == '%d%s')", i, strings.Repeat("x", 9000)))
		file.Guardrails = append(file.Guardrails, own)
	}
	fleet := fleettest.Load(t, file)
	sets := selecting(render(t, fleet), fleettest.Labels())
	assert.Contains(t, syncset.IndexByName(sets), "guardbee-apply-policies.own.part-02")
	for _, set := range sets {
		text, err := json.Marshal(set)
		require.NoError(t, err)
		assert.Less(t, len(text), 1400<<10, "etcd would refuse %s", set.Name)
	}
	objects, _ := deliver(t, sets)
	var server appsv1.DaemonSet
	require.NoError(t, json.Unmarshal(objects[syncset.NewRef("apps/v1", "DaemonSet", fleet.Names.Namespace, fleet.Names.Server)], &server))
	packed := server.Spec.Template.Annotations[manifests.ConfigurationAnnotation]
	assert.Less(t, len(packed), 96<<10)
	delivered, err := config.Parse("guardbee.yaml", []byte(packed))
	require.NoError(t, err)
	assert.Len(t, delivered.Active(), len(fleet.Active()))
}

func TestAPipelineThatNeverDeletesASet(t *testing.T) {
	withOwn, withSelector := fleettest.Small(), fleettest.Small()
	withOwn.Guardrails = []guardrail.Guardrail{fleettest.Own("own")}
	withSelector.Overrides[fleettest.Gated] = config.Override{Switch: config.Switch{Mode: guardrail.Warn}}
	next, cluster := fleettest.Release(t, fleettest.Small(), "1"), fleettest.Labels(fleettest.Ingress, "false")
	for name, file := range map[string]config.File{"the last own guardrail goes": withOwn, "a mode changes": withSelector} {
		old := fleettest.Release(t, file, "1")
		simulated := predict.NewCluster()
		simulated.Sync(predict.Parse(old).For(cluster))
		hub := predict.Parse(syncset.Sorted(syncset.IndexByName(slices.Concat(old, next)))).For(cluster)
		simulated.Sync(hub)
		simulated.Reapply(hub)
		assert.Equal(t, predict.Parse(next).For(cluster).Wanted(), simulated.Objects, name)
	}
}
