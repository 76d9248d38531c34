package predict_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	hivev1 "github.com/openshift/hive/apis/hive/v1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/fleet/inventory"
	"github.com/guardbee/guardbee/internal/fleet/predict"
	"github.com/guardbee/guardbee/internal/fleet/transition"
	"github.com/guardbee/guardbee/internal/render/manifests"
	"github.com/guardbee/guardbee/pkg/guardrail"
	"github.com/guardbee/guardbee/pkg/syncset"
	"github.com/guardbee/guardbee/test/rig/fleettest"
)

type sets = []syncset.Set

// set is in Sync mode. Each object is the name of a ConfigMap in the namespace n, or JSON.
func set(name, selector string, objects ...string) syncset.Set {
	parsed, err := metav1.ParseToLabelSelector(selector)
	if err != nil {
		panic(err)
	}
	s := syncset.Set{ObjectMeta: metav1.ObjectMeta{Name: name}}
	s.Spec.ResourceApplyMode, s.Spec.ClusterDeploymentSelector = hivev1.SyncResourceApplyMode, *parsed
	for _, object := range objects {
		if !strings.HasPrefix(object, "{") {
			object = fmt.Sprintf(`{"apiVersion":"v1","kind":"ConfigMap","metadata":{"name":%q,"namespace":"n"}}`, object)
		}
		s.Spec.Resources = append(s.Spec.Resources, runtime.RawExtension{Raw: []byte(object)})
	}
	return s
}

func edited(s syncset.Set, edit func(*hivev1.SelectorSyncSetSpec)) syncset.Set {
	edit(&s.Spec)
	return s
}

func upsert(spec *hivev1.SelectorSyncSetSpec) {
	spec.ResourceApplyMode = hivev1.UpsertResourceApplyMode
}

func templated(text string) syncset.Set {
	object := fmt.Sprintf(`{"apiVersion":"v1","kind":"ConfigMap","metadata":{"name":"x","namespace":"n"},"data":{"a":%q,"empty":""}}`, text)
	return edited(set("a", "", object), func(s *hivev1.SelectorSyncSetSpec) { s.EnableResourceTemplates = true })
}

const namespace = `{"apiVersion":"v1","kind":"Namespace","metadata":{"name":"n"}}`

func daemonSet(app string) string {
	return `{"apiVersion":"apps/v1","kind":"DaemonSet","metadata":{"name":"d","namespace":"n"},"spec":{"selector":{"matchLabels":{"app":"` + app + `"}}}}`
}

// patching is a CreateOnly set that updates the DaemonSet with a patch.
func patching(daemonSet string) syncset.Set {
	return edited(set("a", "", daemonSet), func(s *hivev1.SelectorSyncSetSpec) {
		s.ApplyBehavior = hivev1.CreateOnlySyncSetApplyBehavior
		s.Patches = []hivev1.SyncObjectPatch{{APIVersion: "apps/v1", Kind: "DaemonSet", Namespace: "n", Name: "d", Patch: daemonSet}}
	})
}

func TestEachWayThatHiveLosesAnObject(t *testing.T) {
	const recreated, absent = "recreated", "absent"
	words := map[predict.Outcome]string{predict.Recreated: recreated, predict.Absent: absent, predict.OnRelabel: "on relabel",
		predict.Stuck: "stuck", predict.Contested: "contested", predict.Unusable: "unusable"}
	shifted := sets{set("s-0", "", "new"), set("s-1", "", "a"), set("s-2", "", "b"), set("s-3", "", "c")}
	unshifted := sets{set("s-0", "", "a"), set("s-1", "", "b"), set("s-2", "", "c")}
	const stub = `{"apiVersion":"v1","kind":"ConfigMap","metadata":{"name":"x","namespace":"n","labels":{"guardbee.managed.openshift.io/inert":"true"}}}`
	const changed = `{"apiVersion":"v1","kind":"ConfigMap","metadata":{"name":"x","namespace":"n"},"data":{"k":"{{ $labels.pod }}"}}`
	for name, c := range map[string]struct {
		old, next sets
		want      []string
	}{
		"a label flip would leave one set and join another": {sets{set("a", "flag=on", "x")}, sets{set("a", "flag=on", "x"), set("b", "flag=off", "x")}, []string{"n/x on relabel"}},
		"a cluster leaves one set and joins another": {sets{set("a", "flag=on", "x")}, sets{set("a", "flag=off", "x"), set("b", "flag=on", "x")},
			[]string{"n/x on relabel", "n/x recreated"}},
		"a rename, in one pass or with the new set first": {sets{set("a", "", "x")}, sets{set("b", "", "x")}, []string{"n/x recreated, else absent"}},
		"a move to a later set":                           {sets{set("a", "", "x"), set("b", "")}, sets{set("a", ""), set("b", "", "x")}, []string{"n/x recreated"}},
		"a move to an earlier set":                        {sets{set("a", ""), set("b", "", "x")}, sets{set("a", "", "x"), set("b", "")}, []string{"n/x absent"}},
		"numbered sets shift up":                          {unshifted, shifted, []string{"n/a recreated", "n/b recreated", "n/c recreated"}},
		"numbered sets shift down":                        {shifted, unshifted, []string{"n/a absent", "n/b absent", "n/c recreated, else absent"}},
		"the Namespace is deleted": {sets{set("a", "", namespace), set("z", "", "x")}, sets{set("b", "", namespace), set("z", "", "x")},
			[]string{"n recreated, else absent", "n/x absent"}},
		"a stub's set goes as its object arrives": {sets{set("a", "", stub)}, sets{set("b", "", "x")}, []string{"n/x absent"}},
		"an immutable field is forced":            {sets{set("a", "", daemonSet("a"))}, sets{set("a", "", daemonSet("b"))}, []string{"n/d recreated"}},
		"an immutable field is refused": {sets{set("a", "", daemonSet("a"))},
			sets{edited(set("a", "", daemonSet("b")), func(s *hivev1.SelectorSyncSetSpec) { s.ApplyBehavior = hivev1.CreateOrUpdateSyncSetApplyBehavior })}, []string{"n/d stuck"}},
		"two sets conflict": {sets{set("a", "", "x")}, sets{set("a", "", "x"), set("b", "", changed)}, []string{"n/x contested"}},
		"a selector does not parse": {sets{set("a", "", "x")}, sets{edited(set("a", "k in (v)", "x"),
			func(s *hivev1.SelectorSyncSetSpec) { s.ClusterDeploymentSelector.MatchExpressions[0].Values = nil })}, []string{"n/x unusable"}},
		"a resource template does not parse": {sets{set("a", "", changed)},
			sets{edited(set("a", "", changed), func(s *hivev1.SelectorSyncSetSpec) { s.EnableResourceTemplates = true })}, []string{"n/x unusable"}},
		"a resource template fails when run": {sets{set("a", "", "x")}, sets{templated("{{ fromCDLabel }}")}, []string{"n/x unusable"}},

		"a patch changes an immutable field": {sets{patching(daemonSet("a"))}, sets{patching(daemonSet("b"))}, []string{"n/d stuck"}},

		"safe: a conflict that the change does not touch": {sets{set("a", "", "x"), set("b", "", changed)}, sets{set("a", "", "x"), set("b", "", changed), set("c", "", "y")}, nil},
		"safe: a template that runs":                      {sets{set("a", "", "x")}, sets{templated("{{ fromCDLabel `k` }}{{ .Field }}")}, nil},
		"safe: an edit":                                   {sets{set("a", "", "x")}, sets{set("a", "", changed)}, nil},
		"safe: a removal":                                 {sets{set("a", "", "x", "y")}, sets{set("a", "flag=on", "x")}, nil},
		"safe: an Upsert set renamed":                     {sets{edited(set("a", "", "x"), upsert)}, sets{set("b", "", "x")}, nil},
		"safe: the old set is emptied":                    {sets{set("z", "flag=on", "x")}, sets{transition.Tombstone(set("z", "")), set("b", "", "x")}, nil},
	} {
		for _, clusters := range [][]inventory.Cluster{{{Name: "one", Labels: labels.Set{"flag": "on"}}}, nil} {
			found := map[string]bool{}
			for _, hazard := range predict.Compare(predict.Parse(c.old), predict.Parse(c.next), clusters).Hazards {
				_, object, _ := strings.Cut(hazard.Object, " ")
				text := object + " " + words[hazard.Outcome]
				if hazard.SetBySet != "" {
					text += ", else " + words[hazard.SetBySet]
				}
				found[text] = true
				assert.NotEmpty(t, hazard.Remedy, name)
			}
			assert.Len(t, found, len(c.want), "%s: %v", name, found)
			for _, want := range c.want {
				assert.Contains(t, found, want, name)
			}
		}
	}
}

func TestATakeoverIsAdvisedOnlyBetweenSystems(t *testing.T) {
	old := predict.Parse(sets{set("managed-cluster-validating-webhooks-1", "", "x")})
	for name, remedy := range map[string]string{"managed-cluster-validating-webhooks-2": "Keep the object in the Sync set", "guardbee-apply-core": "fleet adopt"} {
		assert.Contains(t, predict.Compare(old, predict.Parse(sets{set(name, "", "x")}), nil).Hazards[0].Remedy, remedy)
	}
}

func TestAChangeOfModeCountsEvenWhereOnlyTheServerKnowsIt(t *testing.T) {
	file := fleettest.Small()
	old := predict.Parse(fleettest.Release(t, file, "1"))
	file.Rings[0].Overrides = map[string]config.Switch{fleettest.Ungated: {Mode: guardrail.Warn}, fleettest.Gated: {Enabled: new(false)}}
	file.Guardrails = append(file.Guardrails, fleettest.Own("new"))
	diff := predict.Compare(old, predict.Parse(fleettest.Release(t, file, "1")), []inventory.Cluster{
		{Name: "old", Labels: fleettest.Labels(fleettest.Ring, "canary", guardrail.VersionLabel, "4.14")},
		{Name: "ingress", Labels: fleettest.Labels(fleettest.Ring, "canary", fleettest.Ingress, "false")},
		{Name: "plain", Labels: fleettest.Labels()},
		{Name: "unmanaged"},
	})
	require.True(t, diff.Safe())
	assert.Equal(t, 3, diff.Affected)
	assert.Equal(t, []predict.Change{{Name: fleettest.Gated, Lose: 1}, {Name: "new", Gain: 3}, {Name: fleettest.Ungated, Change: 2, Details: []string{"deny to warn"}}}, diff.Guardrails)
}

func TestAnObjectThatNoSyncSetHadIsNotedAsStaying(t *testing.T) {
	diff := predict.Compare(predict.Parse(sets{edited(set("a", "", "x"), upsert)}), predict.Parse(sets{set("a", "")}), nil)
	assert.True(t, diff.Safe())
	assert.Equal(t, []string{"ConfigMap n/x stays on 1, because no Sync set has it on record."}, diff.Notes)
}

func TestRepresentativesGrowWithTheSelectorsAndNotTheirCombinations(t *testing.T) {
	var placed sets
	for i := range 40 {
		placed = append(placed, set(fmt.Sprint("s", i), fmt.Sprintf("flag-%d=on", i), fmt.Sprint("x", i)))
	}
	assert.Len(t, predict.Representatives(predict.Parse(placed)), 40)
}

func TestARecordThatNoSetShowsIsAHazard(t *testing.T) {
	x := []syncset.Ref{syncset.NewRef("v1", "ConfigMap", "n", "x")}
	next := predict.Parse(sets{set("b", "", "x"), set("c", ""), transition.Tombstone(set("d", ""))})
	for name, want := range map[string]int{"a": 1, "b": 0, "c": 1, "d": 0} {
		assert.Len(t, predict.PendingDeletions(map[string][]syncset.Ref{name: x}, next), want, name)
	}
}

func TestPatchesAreChanges(t *testing.T) {
	old, next := patching(daemonSet("a")), patching(strings.Replace(daemonSet("a"), `"spec":{`, `"spec":{"minReadySeconds":5,`, 1))
	cluster := predict.NewCluster()
	cluster.Sync(predict.Parse(sets{old}))
	assert.Empty(t, cluster.Sync(predict.Parse(sets{next})))
	assert.Equal(t, predict.Parse(sets{next}).Wanted(), cluster.Objects)

	old.Spec.Resources, next.Spec.Resources = nil, nil
	diff := predict.Compare(predict.Parse(sets{old}), predict.Parse(sets{next}), nil)
	assert.Equal(t, []predict.Change{{Name: "patch of DaemonSet n/d", Change: 1}}, diff.Objects)
	assert.Equal(t, 1, diff.Affected)
}

func TestManySetsThatShareAnObjectAreComparedInPairs(t *testing.T) {
	const count = 40
	var old sets
	for i := range count {
		old = append(old, edited(set(fmt.Sprint("s", i), fmt.Sprintf("addon-%d=on", i), "x"), upsert))
	}
	assert.Less(t, len(predict.Representatives(predict.Parse(old))), count*count)

	next := append(slices.Clone(old), set("new", "addon-new=on", "x"))
	diff := predict.Compare(predict.Parse(old), predict.Parse(next), nil)
	require.Len(t, diff.Hazards, 1)
	assert.Equal(t, predict.OnRelabel, diff.Hazards[0].Outcome)
}

func TestClassesAgreeWithTheSelectors(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(options ...string) string { return options[random.IntN(len(options))] }
	requirement := func() string {
		return strings.ReplaceAll(pick("K", "!K", "K=x", "K in (x,y)", "K notin (y)", "K="), "K", pick("a", "b", "c"))
	}
	for range 50 {
		var all sets
		for i := range 6 {
			all = append(all, set(fmt.Sprint("s", i), requirement()+","+requirement()))
		}
		var clusters []inventory.Cluster
		labelsOf := map[string]labels.Set{}
		for i := range 30 {
			name, set := fmt.Sprint(i), labels.Set{pick("a", "b", "d"): pick("x", "y", "z", ""), pick("b", "c"): pick("x", "y", "z", "")}
			clusters, labelsOf[name] = append(clusters, inventory.Cluster{Name: name, Labels: set}), set
		}
		lists, classified := []predict.Sets{predict.Parse(all[:2]), predict.Parse(all[2:])}, 0
		for _, class := range predict.Classify(clusters, lists...) {
			for _, id := range class.Members {
				classified++
				assert.True(t, slices.Equal(lists[0].For(labelsOf[id]), class.Sets[0]) && slices.Equal(lists[1].For(labelsOf[id]), class.Sets[1]), labelsOf[id])
			}
		}
		assert.Equal(t, len(clusters), classified)
	}
}

func TestEachReleaseIsDescribedByItsOwnObjects(t *testing.T) {
	release := func(listed string) predict.Sets {
		return predict.Parse(sets{set("a", "", fmt.Sprintf(`{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingWebhookConfiguration",
			"metadata":{"name":"shared","annotations":{%q:%q}}}`, manifests.GuardrailsAnnotation, listed))})
	}
	diff := predict.Compare(release("pod-validation warn 1\nsame deny 2\nedited deny 3\ngone audit 4"), release("pod-validation deny 5\nsame deny 2\nedited deny 6"), nil)
	assert.Equal(t, []predict.Change{{Name: "edited", Change: 1}, {Name: "gone", Lose: 1}, {Name: "pod-validation", Change: 1, Details: []string{"warn to deny"}}}, diff.Guardrails)
	require.Len(t, diff.Objects, 1)
	assert.Equal(t, []string{"metadata.annotations." + manifests.GuardrailsAnnotation}, diff.Objects[0].Details)
}
