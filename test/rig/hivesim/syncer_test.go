package hivesim_test

import (
	"fmt"
	"testing"

	hivev1 "github.com/openshift/hive/apis/hive/v1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	admissionregistrationv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/guardbee/guardbee/test/rig/controlplane"
	"github.com/guardbee/guardbee/test/rig/hivesim"
)

var cluster *controlplane.Cluster

func TestMain(m *testing.M) {
	controlplane.RunTests(m, &cluster, controlplane.Options{
		CRDs: []*controlplane.CRD{controlplane.StandInCRD("example.com/v1", "Config", "configs", apiextensionsv1.ClusterScoped)},
	})
}

type sets = []hivev1.SelectorSyncSet

func syncSet(name string, resources ...string) hivev1.SelectorSyncSet {
	set := hivev1.SelectorSyncSet{ObjectMeta: metav1.ObjectMeta{Name: name}}
	set.Spec.ResourceApplyMode = hivev1.SyncResourceApplyMode
	for _, resource := range resources {
		data, err := yaml.YAMLToJSON([]byte(resource))
		if err != nil {
			panic(err)
		}
		set.Spec.Resources = append(set.Spec.Resources, runtime.RawExtension{Raw: data})
	}
	return set
}

func behaving(behavior hivev1.SyncSetApplyBehavior, set hivev1.SelectorSyncSet) hivev1.SelectorSyncSet {
	set.Spec.ApplyBehavior = behavior
	return set
}

func configMap(name, fields string) string {
	return fmt.Sprintf("{apiVersion: v1, kind: ConfigMap, metadata: {namespace: default, name: %s}, %s}", name, fields)
}

func storedConfigMap(t *testing.T, name string) *corev1.ConfigMap {
	stored := &corev1.ConfigMap{}
	require.NoError(t, cluster.Client.Get(t.Context(), client.ObjectKey{Namespace: "default", Name: name}, stored))
	return stored
}

func assertWrites(t *testing.T, result hivesim.Result, want ...string) {
	t.Helper()
	var got []string
	for _, write := range result.Writes {
		got = append(got, write.String())
	}
	assert.Equal(t, want, got)
}

func assertSuccess(t *testing.T, result hivesim.Result, writes ...string) {
	t.Helper()
	assert.NoError(t, result.Err())
	assertWrites(t, result, writes...)
}

func TestMovingAnObjectBetweenSyncSets(t *testing.T) {
	hive, object := hivesim.New(cluster.Client), configMap("moved", "")
	const created, deleted = "create ConfigMap default/moved", "delete ConfigMap default/moved"
	assertSuccess(t, hive.Sync(t.Context(), sets{syncSet("old", object)}, nil), created)
	assert.Equal(t, "true", storedConfigMap(t, "moved").Labels["hive.openshift.io/managed"])

	// A rename, and then a move to a set that sorts later.
	assertSuccess(t, hive.Sync(t.Context(), sets{syncSet("set-10", object)}, nil), deleted, created)
	assertSuccess(t, hive.Sync(t.Context(), sets{syncSet("set-2", object), syncSet("set-10")}, nil), deleted, created)

	// A move to a set that sorts earlier loses the object until the full re-apply.
	earlier := sets{syncSet("set-2"), syncSet("set-10", object)}
	assertSuccess(t, hive.Sync(t.Context(), earlier, nil), deleted)
	assertSuccess(t, hive.Sync(t.Context(), earlier, nil))
	assertSuccess(t, hive.Reapply(t.Context(), earlier, nil), created)
	assertSuccess(t, hive.Reapply(t.Context(), earlier, nil))
}

func TestLeavingASelector(t *testing.T) {
	hive, canary := hivesim.New(cluster.Client), map[string]string{"ring": "canary"}
	set := syncSet("ring", configMap("ring", ""))
	set.Spec.ClusterDeploymentSelector.MatchLabels = canary
	assertSuccess(t, hive.Sync(t.Context(), sets{set}, canary), "create ConfigMap default/ring")
	assertSuccess(t, hive.Sync(t.Context(), sets{set}, nil), "delete ConfigMap default/ring")
	assertSuccess(t, hive.Sync(t.Context(), sets{set}, canary), "create ConfigMap default/ring")

	set.Spec.ResourceApplyMode, set.Spec.Resources = hivev1.UpsertResourceApplyMode, nil
	wiped := hive.Sync(t.Context(), sets{set}, canary)
	assertSuccess(t, wiped)
	assert.Empty(t, wiped.Status.SelectorSyncSets[0].ResourcesToDelete)
	assertSuccess(t, hive.Sync(t.Context(), nil, canary))
}

func TestSameGenerationIsSkipped(t *testing.T) {
	hive := hivesim.New(cluster.Client)
	first, recreated := syncSet("set", configMap("first", "")), syncSet("set", configMap("recreated", ""))
	first.Generation, recreated.Generation = 1, 1
	assertSuccess(t, hive.Sync(t.Context(), sets{first}, nil), "create ConfigMap default/first")
	assertSuccess(t, hive.Sync(t.Context(), sets{recreated}, nil))
}

func TestFirstFailureEndsASet(t *testing.T) {
	hive := hivesim.New(cluster.Client)
	require.NoError(t, hive.Sync(t.Context(), sets{syncSet("a", configMap("dropped", ""))}, nil).Err())

	const unserved = "{apiVersion: monitoring.coreos.com/v1, kind: ServiceMonitor, metadata: {namespace: default, name: m}}"
	result := hive.Sync(t.Context(), sets{
		syncSet("a", configMap("before", ""), unserved, configMap("after", "")),
		syncSet("b", configMap("other", "")),
	}, nil)
	assert.ErrorContains(t, result.Err(), "a: failed to apply resource 1")
	assertWrites(t, result, "create ConfigMap default/before", "delete ConfigMap default/dropped", "create ConfigMap default/other")
	assert.EqualValues(t, 2, result.Status.SelectorSyncSets[0].ObservedGeneration)
	assert.Equal(t, corev1.ConditionTrue, result.Status.Conditions[0].Status)
}

func TestRefusedUpdate(t *testing.T) {
	hive := hivesim.New(cluster.Client)
	frozen := func(data string) hivev1.SelectorSyncSet {
		return syncSet("set", configMap("frozen", "immutable: true, data: "+data))
	}
	const created, deleted = "create ConfigMap default/frozen", "delete ConfigMap default/frozen"
	assertSuccess(t, hive.Sync(t.Context(), sets{frozen("{a: one}")}, nil), created)
	assertSuccess(t, hive.Sync(t.Context(), sets{frozen("{a: two}")}, nil), deleted, created)

	invalid := hive.Sync(t.Context(), sets{frozen("{'bad key': three}")}, nil)
	assert.ErrorContains(t, invalid.Err(), "bad key")
	assertWrites(t, invalid, deleted, created)

	unforced := hive.Sync(t.Context(), sets{behaving(hivev1.CreateOrUpdateSyncSetApplyBehavior, frozen("{a: four}"))}, nil)
	assert.ErrorContains(t, unforced.Err(), "immutable")
	assertWrites(t, unforced)
	assert.Equal(t, map[string]string{"a": "two"}, storedConfigMap(t, "frozen").Data)
}

func TestDroppedFields(t *testing.T) {
	annotated := func(data string) string {
		return fmt.Sprintf(`{apiVersion: v1, kind: ConfigMap, data: %s, metadata: {namespace: default, name: annotated,
  annotations: {kubectl.kubernetes.io/last-applied-configuration: '{"data": %[1]s}'}}}`, data)
	}
	const before, after = `{"a": "1", "b": "1"}`, `{"a": "2"}`
	for name, test := range map[string]struct {
		behavior hivev1.SyncSetApplyBehavior
		want     map[string]string
	}{
		"apply":            {hivev1.ApplySyncSetApplyBehavior, map[string]string{"a": "2"}},
		"create-or-update": {hivev1.CreateOrUpdateSyncSetApplyBehavior, map[string]string{"a": "2", "b": "1"}},
		"annotated":        {hivev1.CreateOrUpdateSyncSetApplyBehavior, map[string]string{"a": "2"}},
		"create-only":      {hivev1.CreateOnlySyncSetApplyBehavior, map[string]string{"a": "1", "b": "1"}},
	} {
		t.Run(name, func(t *testing.T) {
			hive := hivesim.New(cluster.Client)
			for _, data := range []string{before, after} {
				object := configMap(name, "data: "+data)
				if name == "annotated" {
					object = annotated(data)
				}
				require.NoError(t, hive.Sync(t.Context(), sets{behaving(test.behavior, syncSet("set", object))}, nil).Err())
			}
			assert.Equal(t, test.want, storedConfigMap(t, name).Data)
			assertSuccess(t, hive.Sync(t.Context(), nil, nil), "delete ConfigMap default/"+name)
		})
	}
}

func TestCustomResourcesGetAMergePatch(t *testing.T) {
	hive := hivesim.New(cluster.Client)
	config := func(spec string) sets {
		return sets{syncSet("set", "{apiVersion: example.com/v1, kind: Config, metadata: {name: config}, spec: "+spec+"}")}
	}
	assertSuccess(t, hive.Sync(t.Context(), config("{a: 1, b: 1}"), nil), "create Config config")
	result := hive.Sync(t.Context(), config("{a: 1}"), nil)
	require.Len(t, result.Only(hivesim.Patch), 1)
	assert.Contains(t, result.Writes[0].Patch, `"spec":{"b":null}`)
	assertSuccess(t, hive.Reapply(t.Context(), config("{a: 1}"), nil))
}

func TestInjectedCABundle(t *testing.T) {
	hive := hivesim.New(cluster.Client)
	webhook := func(caBundle string) sets {
		return sets{syncSet("set", `
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: injected, annotations: {service.beta.openshift.io/inject-cabundle: "true"}}
webhooks:
- name: injected.example.com
  admissionReviewVersions: [v1]
  sideEffects: None
  rules: [{apiGroups: [example.com], apiVersions: [v1], resources: [others], operations: [CREATE]}]
  clientConfig: {service: {namespace: default, name: webhook}, `+caBundle+`}`)}
	}
	storedBundle := func() string {
		var stored admissionregistrationv1.ValidatingWebhookConfiguration
		require.NoError(t, cluster.Client.Get(t.Context(), client.ObjectKey{Name: "injected"}, &stored))
		return string(stored.Webhooks[0].ClientConfig.CABundle)
	}
	require.NoError(t, hive.Sync(t.Context(), webhook(""), nil).Err())
	require.NoError(t, cluster.InjectCA(t.Context(), []byte("ca")))

	// The rule's defaulted scope makes every re-apply send a patch.
	again := hive.Reapply(t.Context(), webhook(""), nil)
	assertSuccess(t, again, "empty-patch ValidatingWebhookConfiguration injected")
	assert.Empty(t, again.Changes())
	assert.Equal(t, "ca", storedBundle())

	require.NoError(t, hive.Sync(t.Context(), webhook(`caBundle: ""`), nil).Err())
	assert.Empty(t, storedBundle())
}

func TestPatchesFollowTheResourcesAndNeverForce(t *testing.T) {
	hive := hivesim.New(cluster.Client)
	patched := func(name, patch string, resources ...string) sets {
		set := syncSet("set", resources...)
		set.Spec.Patches = []hivev1.SyncObjectPatch{{APIVersion: "v1", Kind: "ConfigMap", Namespace: "default", Name: name, Patch: patch}}
		return sets{set}
	}
	object := configMap("patched", "")
	working := patched("patched", "{immutable: true, data: {a: one}}", object)
	assertSuccess(t, hive.Sync(t.Context(), working, nil), "create ConfigMap default/patched", "patch ConfigMap default/patched")
	assertSuccess(t, hive.Reapply(t.Context(), working, nil), "empty-patch ConfigMap default/patched")

	const unserved = "{apiVersion: example.com/v1, kind: Unserved, metadata: {name: a}}"
	for want, failing := range map[string]sets{
		"failed to apply patch 0: ConfigMap \"patched\" is invalid": patched("patched", "{data: {a: two}}", object),
		"failed to apply patch 0: configmaps \"absent\" not found":  patched("absent", "{}", object),
		"failed to apply resource 1":                                patched("patched", "{metadata: {labels: {a: b}}}", object, unserved),
	} {
		result := hive.Sync(t.Context(), failing, nil)
		assert.ErrorContains(t, result.Err(), want)
		assertWrites(t, result)
		assert.Len(t, result.Status.SelectorSyncSets[0].ResourcesToDelete, 1)
	}
}
