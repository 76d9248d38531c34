package syncset_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	hivev1 "github.com/openshift/hive/apis/hive/v1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	registration "k8s.io/api/admissionregistration/v1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/validation"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/fleet/predict"
	"github.com/guardbee/guardbee/internal/render/manifests"
	"github.com/guardbee/guardbee/pkg/guardrail"
	"github.com/guardbee/guardbee/pkg/syncset"
	"github.com/guardbee/guardbee/test/rig/fleettest"
	"github.com/guardbee/guardbee/test/rig/load"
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

// deliver checks that one pass over a new cluster's sets writes each object once, before it is patched, and puts it on record once.
func deliver(t *testing.T, sets []syncset.Set) manifests.Cluster {
	t.Helper()
	written, records := map[syncset.Ref]int{}, map[syncset.Ref]int{}
	for _, set := range sets {
		for ref := range syncset.RefsOf(set) {
			if set.Spec.ResourceApplyMode == hivev1.SyncResourceApplyMode {
				records[ref]++
			} else {
				written[ref]++
			}
			require.Equal(t, 1, written[ref], "%s in %s", ref, set.Name)
		}
		for _, patch := range set.Spec.Patches {
			require.Contains(t, written, syncset.TargetOf(patch), "%s patches it too early", set.Name)
		}
	}
	require.Equal(t, written, records)
	cluster, err := predict.Parse(sets).Cluster()
	require.NoError(t, err)
	return cluster
}

func meanings(cluster manifests.Cluster) map[string]any {
	all := map[string]any{}
	for _, object := range cluster.Objects {
		all[object.GetObjectKind().GroupVersionKind().Kind+" "+object.GetName()] = manifests.Meaning(object)
	}
	return all
}

func requireDelivers(t *testing.T, sets []syncset.Set, fleet *config.Fleet, cluster labels.Set) {
	t.Helper()
	var want manifests.Cluster
	if fleet.ClusterSelector.Matches(cluster) {
		var err error
		want, err = manifests.Classic(fleet, cluster, syncset.Image)
		require.NoError(t, err)
	}
	got, wanted := meanings(deliver(t, selecting(sets, cluster))), meanings(want)
	require.ElementsMatch(t, slices.Collect(maps.Keys(wanted)), slices.Collect(maps.Keys(got)), cluster)
	for name := range wanted {
		require.Equal(t, wanted[name], got[name], "%v: %s", cluster, name)
	}
}

func TestEachClusterGetsExactlyItsManifestsWithEachOnRecordOnce(t *testing.T) {
	for seed := range uint64(20) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			d := fleettest.NewDice(seed)
			fleet := d.Fleet(t)
			sets := render(t, fleet)
			require.Equal(t, sets, render(t, fleet))
			require.Len(t, syncset.IndexByName(sets), len(sets))
			for range 6 {
				requireDelivers(t, sets, fleet, d.Labels())
			}
		})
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
	second, _ := fleettest.SecondRelease(t)
	releases := [][]syncset.Set{first, second, upgraded}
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

func TestEachObjectIsWrittenInTheWayThatSuitsIt(t *testing.T) {
	for _, set := range selecting(render(t, fleettest.Load(t, withRings(defaults(), 2, byOneLabel))), fleettest.Labels(fleettest.Ingress, "false")) {
		assert.NotEqual(t, hivev1.CreateOrUpdateSyncSetApplyBehavior, set.Spec.ApplyBehavior, "it downloads the schema for each object")
		for _, resource := range set.Spec.Resources {
			ref := syncset.RefOf(resource)
			assert.NotContains(t, string(resource.Raw), "caBundle", ref)
			assert.NotContains(t, string(resource.Raw), `":null`, "client-side apply would strip it from %s", ref)
			if strings.HasPrefix(ref.Kind, "ValidatingAdmissionPolicy") {
				assert.Equal(t, set.Labels[syncset.RoleLabel] == syncset.Prune, syncset.IsInert(resource), ref)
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
	assert.LessOrEqual(t, len(render(t, fleettest.Load(t, file)))-without, selectors*(4*rings+2+2), "apply sets, prune sets, and else sets for the two modes' policies")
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
	file.Native.OnlyWhere = guardrail.Where(guardrail.In("flag", "a"))
	fleet := fleettest.Load(t, file)
	all := render(t, fleet)
	sets := selecting(all, fleettest.Labels())
	assert.Contains(t, syncset.IndexByName(sets), "guardbee-apply-policies.own.part-02")
	requireClientSideApplyTakes(t, all)
	for _, cluster := range []labels.Set{fleettest.Labels("flag", "a"), fleettest.Labels(guardrail.VersionLabel, "4.16", fleettest.Ring, "canary")} {
		requireDelivers(t, all, fleet, cluster)
	}
	again, err := syncset.ForTheHub(syncset.Joined(all))
	require.NoError(t, err)
	assert.Equal(t, all, again)
	packed := manifests.ObjectsOf[*appsv1.DaemonSet](deliver(t, sets))[0].Spec.Template.Annotations[manifests.ConfigurationAnnotation]
	assert.Less(t, len(packed), 96<<10)
	delivered, err := config.Parse("guardbee.yaml", []byte(packed))
	require.NoError(t, err)
	assert.Len(t, delivered.Active(), len(fleet.Active()))
}

func requireClientSideApplyTakes(t *testing.T, sets []syncset.Set) {
	t.Helper()
	for _, set := range sets {
		text, err := json.Marshal(set)
		require.NoError(t, err)
		require.NoError(t, validation.ValidateAnnotationsSize(labels.Merge(set.Annotations, labels.Set{corev1.LastAppliedConfigAnnotation: string(text)})), set.Name)
	}
}

func TestClientSideApplyTakesEverySetWithTwoHundredRules(t *testing.T) {
	fleet, err := config.Parse("guardbee.yaml", []byte(load.PodRules(200)))
	require.NoError(t, err)
	requireClientSideApplyTakes(t, render(t, fleet))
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
		onHub := syncset.Sorted(syncset.IndexByName(slices.Concat(old, next)))
		simulated.Sync(predict.Parse(onHub).For(cluster))
		simulated.Reapply(predict.Parse(onHub).For(cluster))
		assert.Equal(t, predict.Parse(next).For(cluster).Wanted(), simulated.Objects, name)
		assert.Empty(t, syncset.FindStrays(onHub), name)
	}
}

func TestTheHubAloneShowsStaleAndUnappliedSets(t *testing.T) {
	file := fleettest.Small()
	next := fleettest.Release(t, file, "2")
	file.Guardrails = []guardrail.Guardrail{fleettest.Own("own"), fleettest.Own("placed")}
	file.Guardrails[1].Placement = guardrail.Placement{Name: "flagged", Selector: byOneLabel("other")}
	onHub := syncset.IndexByName(fleettest.Release(t, file, "1"))
	for _, set := range next {
		if set.Name != "guardbee-apply-core" {
			onHub[set.Name] = set
		}
	}
	delete(onHub, "guardbee-prune-monitoring")
	strays := syncset.FindStrays(syncset.Sorted(onHub))
	assert.Equal(t, []string{"guardbee-apply-core", "guardbee-prune-monitoring"}, strays.Unapplied)
	assert.Contains(t, strays.Stale, "guardbee-apply-policies.own-flagged")
	for _, name := range strays.Stale {
		assert.Contains(t, name, ".own-flagged")
	}
}

// Each of these edits can have Hive delete an object that should stay.
func TestASetThatHiveWouldTreatOtherwiseIsNotAsRendered(t *testing.T) {
	release := fleettest.Release(t, fleettest.Small(), "1")
	for name, edit := range map[string]func(*syncset.Set){
		"mode":      func(set *syncset.Set) { set.Spec.ResourceApplyMode = "Sync" },
		"behaviour": func(set *syncset.Set) { set.Spec.ApplyBehavior = "Apply" },
		"templates": func(set *syncset.Set) { set.Spec.EnableResourceTemplates = true },
	} {
		onHub := slices.Clone(release)
		edit(&onHub[0])
		assert.Equal(t, syncset.Strays{Unapplied: []string{"guardbee-apply-core"}}, syncset.FindStrays(onHub), name)
	}
}

func TestThousandsOfSetsAreListedToo(t *testing.T) {
	file := fleettest.Small()
	file.Rings = nil
	file = withRings(file, 10, byOneLabel)
	for i := range 60 {
		own := fleettest.Own(fmt.Sprint("own-", i))
		own.Placement.Selector = guardrail.Where(guardrail.In(own.Name, "a"))
		file.Guardrails = append(file.Guardrails, own)
	}
	sets := render(t, fleettest.Load(t, file))
	require.Greater(t, len(sets), 2500)
	requireClientSideApplyTakes(t, sets)
	assert.Empty(t, syncset.FindStrays(sets))
	sets[0].Spec.Patches = nil
	assert.Equal(t, syncset.Strays{Unapplied: []string{sets[0].Name}}, syncset.FindStrays(sets))
}

// names lists the prune sets, each object under the one that has it on record, and the webhooks.
func names(t *testing.T, sets []syncset.Set) (all []string) {
	t.Helper()
	for ref, set := range records(sets) {
		all = append(all, set+": "+ref.String())
	}
	for _, c := range manifests.ObjectsOf[*registration.ValidatingWebhookConfiguration](deliverAnyRelease(t, sets)) {
		for _, w := range c.Webhooks {
			all = append(all, c.Name+": "+w.Name)
		}
	}
	return all
}

func deliverAnyRelease(t *testing.T, sets []syncset.Set) manifests.Cluster {
	t.Helper()
	cluster, err := predict.Parse(sets).For(fleettest.Labels("flag", "a", "tier", "a", fleettest.Ingress, "false")).Cluster()
	require.NoError(t, err)
	return cluster
}

// A renamed object is deleted and made again on every cluster, and a renamed webhook loses its CA bundle.
func TestTheSecondReleasesNamesStay(t *testing.T) {
	second, upgraded := fleettest.SecondRelease(t)
	require.Greater(t, len(names(t, second)), 100)
	assert.Subset(t, names(t, upgraded), names(t, second))
	now := syncset.IndexByName(upgraded)
	for _, set := range second {
		// A further piece of an apply set is named for its selector, which now has the ring's too.
		_, stays := now[set.Name]
		assert.True(t, stays || strings.Contains(set.Name, ".x") && set.Labels[syncset.RoleLabel] == syncset.Apply, set.Name)
	}
}

func changedBytes(t *testing.T, a, b config.File) (size int) {
	t.Helper()
	var paths []string
	for _, file := range []config.File{a, b} {
		text, err := syncset.Template("t", syncset.Parameters, render(t, fleettest.Load(t, file)))
		require.NoError(t, err)
		paths = append(paths, filepath.Join(t.TempDir(), "sets.yaml"))
		require.NoError(t, os.WriteFile(paths[len(paths)-1], text, 0o600))
	}
	// These are the lines that a reviewer reads. git exits with 1 if there is a difference.
	diff, _ := exec.Command("git", "diff", "--no-index", "--no-ext-diff", "--no-color", "--unified=0", paths[0], paths[1]).Output()
	require.NotEmpty(t, diff)
	return len(diff)
}

func TestASmallEditIsASmallDiff(t *testing.T) {
	plain, overridden := withRings(defaults(), 2, byOneLabel), withRings(defaults(), 2, byOneLabel)
	overridden.Rings[0].Overrides = map[string]config.Switch{"hiveownership-validation": {Mode: guardrail.Warn}}
	assert.Less(t, changedBytes(t, plain, overridden), 40<<10)

	extended := defaults()
	extended.ManagedNamespaces.Extend = []string{"acme-billing"}
	assert.Less(t, changedBytes(t, defaults(), extended), 10_000)
}

func TestAddingAGuardrailMovesNoOtherToAnotherPolicy(t *testing.T) {
	file := fleettest.Small()
	for i := range 31 {
		own := fleettest.Own(fmt.Sprint("own-", i))
		own.Match.Operations = nil
		own.Checks[0].Offenders = guardrail.CEL(fmt.Sprintf("[object.spec.a].filter(a, a == '%d%s')", i, strings.Repeat("x", 4000)))
		file.Guardrails = append(file.Guardrails, own)
	}
	file.Native.OnlyWhere = guardrail.Where(guardrail.In(fleettest.Managed, "true"))
	before := fleettest.Release(t, file, "1")
	require.Contains(t, fmt.Sprint(records(before)), ".part2")
	file.Guardrails = append(file.Guardrails, fleettest.Own("a-small-one"))
	assert.Empty(t, predict.CompareOnHub(before, fleettest.Release(t, file, "1"), nil, nil).Gaps)
}
