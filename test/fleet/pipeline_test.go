package fleet_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"testing"

	templatev1 "github.com/openshift/api/template/v1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/jsonmergepatch"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/guardbee/guardbee/internal/cli"
	"github.com/guardbee/guardbee/internal/fleet/predict"
	"github.com/guardbee/guardbee/internal/fleet/rollout"
	"github.com/guardbee/guardbee/internal/fleet/transition"
	"github.com/guardbee/guardbee/pkg/guardrail"
	"github.com/guardbee/guardbee/pkg/syncset"
	"github.com/guardbee/guardbee/test/rig/fleettest"
)

// pipeline applies sets client-side, in order, and then may delete those that it applied before and no longer has.
func (w *world) pipeline(sets []syncset.Set, prunes bool) {
	w.Helper()
	text, err := syncset.List(sets)
	require.NoError(w, err)
	var list metav1.List
	require.NoError(w, yaml.Unmarshal(text, &list))
	for _, item := range list.Items {
		w.applyClientSide(item.Raw)
	}
	w.look()
	for _, set := range w.sets {
		if _, stays := syncset.IndexByName(sets)[set.Name]; prunes && !stays && set.Annotations[corev1.LastAppliedConfigAnnotation] != "" {
			require.NoError(w, server.Client.Delete(w.Context(), &set))
		}
	}
	w.look()
}

func (w *world) applyClientSide(manifest []byte) {
	w.Helper()
	require.False(w, bytes.Contains(manifest, []byte(`":null`)), "kubectl would strip a null")
	wanted, current := &unstructured.Unstructured{}, &unstructured.Unstructured{}
	require.NoError(w, wanted.UnmarshalJSON(manifest))
	wanted.SetAnnotations(labels.Merge(wanted.GetAnnotations(), labels.Set{corev1.LastAppliedConfigAnnotation: string(manifest)}))
	current.SetGroupVersionKind(wanted.GroupVersionKind())
	if err := server.Client.Get(w.Context(), client.ObjectKeyFromObject(wanted), current); apierrors.IsNotFound(err) {
		require.NoError(w, server.Client.Create(w.Context(), wanted))
		return
	}
	wantedJSON, _ := json.Marshal(wanted)
	currentJSON, _ := json.Marshal(current)
	patch, err := jsonmergepatch.CreateThreeWayJSONMergePatch([]byte(current.GetAnnotations()[corev1.LastAppliedConfigAnnotation]), wantedJSON, currentJSON)
	require.NoError(w, err)
	require.NoError(w, server.Client.Patch(w.Context(), current, client.RawPatch(types.MergePatchType, patch)))
}

func TestAPipelineThatNeverPrunesIsToldOfStaleSetsAndCanEmptyThem(t *testing.T) {
	w := newWorld(t)
	w.canaryAndRest()
	flagged := w.add("flagged", fleettest.Labels("flag", "a"))
	file := fleettest.Small()
	without := fleettest.Release(t, file, "1")
	file.Guardrails = []guardrail.Guardrail{fleettest.Own("placed")}
	file.Guardrails[0].Placement.Selector = guardrail.Where(guardrail.In("flag", "a"))
	with := fleettest.Release(t, file, "1")

	w.pipeline(with, false)
	w.expect(cli.ExitFine, "", "", "status --skip-serving-check")
	w.pipeline(without, false)
	assert.Contains(t, flagged.guardrails(), "placed")
	w.expect(cli.ExitFinding, "PROBLEM: stale sets", "", "status --skip-serving-check")

	w.pipeline(transition.WithEmptied(with, without), false)
	w.assertClustersHave(without)
	w.expect(cli.ExitFine, "", "", "status --skip-serving-check")
}

func TestAPipelineTakesOverFromTheFirstRelease(t *testing.T) {
	w := newWorld(t)
	w.canaryAndRest()
	w.add("flagged", fleettest.Labels("flag", "a"))
	first, upgraded := fleettest.FirstRelease(t)
	w.install(first)
	step, err := transition.Step(first, upgraded, transition.AllRings)
	require.NoError(t, err)
	output := transition.WithEmptied(first, step)
	w.pipeline(output, false)
	w.expect(cli.ExitFinding, "unfinished takeover: 3", "", "status --skip-serving-check")

	ended, err := transition.EndTakeover(output)
	require.NoError(t, err)
	assert.Empty(t, transition.Writes(ended, upgraded))
	w.pipeline(transition.WithEmptied(output, ended), false)
	for _, m := range w.members {
		m.Reapply(predict.Parse(w.sets).For(m.deployment.Labels))
	}
	w.assertClustersHave(upgraded)
	w.expect(cli.ExitFine, "", "", "status --skip-serving-check")
}

func TestARolloutRemovesWhatStaleSetsHaveBroughtBack(t *testing.T) {
	w := newWorld(t)
	w.canaryAndRest()
	flagged := w.add("flagged", fleettest.Labels("flag", "a"))
	first, upgraded := fleettest.FirstRelease(t)
	w.install(first)
	w.pipeline(upgraded, false)
	flagged.Reapply(predict.Parse(w.sets).For(flagged.deployment.Labels))
	require.Contains(t, fmt.Sprint(slices.Collect(maps.Keys(flagged.Objects.Real()))), "Configuration sre-scc-validation")
	w.expect(cli.ExitFinding, "PROBLEM: stale sets", "", "status --skip-serving-check")

	require.NoError(t, w.run(rollout.Release(source(upgraded))))
	w.assertHas(upgraded)
}

func TestStatusFailsOnWhatAPipelineGetsWrong(t *testing.T) {
	w := newWorld(t)
	canary := w.add("canary", fleettest.Labels(fleettest.Ring, "canary"))
	w.withPods(canary)
	file := fleettest.Small()
	good := fleettest.Release(t, file, "good")
	w.pipeline(good, true)
	w.expect(cli.ExitFine, "", "", "status")

	broken := fleettest.Release(t, file, "broken")
	text, err := syncset.List(broken)
	require.NoError(t, err)
	w.expect(cli.ExitFinding, "that the hub does not have yet", "", "status "+w.file(text))
	w.pipeline(broken, true)
	w.expect(cli.ExitFinding, "has replaced its pod on 0 of 3 nodes", "", "status")

	file.Guardrails = []guardrail.Guardrail{fleettest.Own("new")}
	w.pipeline(slices.DeleteFunc(fleettest.Release(t, file, "good"), func(set syncset.Set) bool { return set.Name == "guardbee-apply-policies.own" }), false)
	w.expect(cli.ExitFinding, "are not as they were rendered: 1 (guardbee-apply-policies.own)", "", "status")

	file.ClusterSelector = guardrail.Where(guardrail.In(fleettest.Managed, "True"))
	w.pipeline(fleettest.Release(t, file, "good"), true)
	w.expect(cli.ExitFinding, "no cluster that Hive can reach is in the fleet", "", "status")
}

func TestServerSideApplyLeavesNothingOfWhatARolloutWrote(t *testing.T) {
	w := newWorld(t)
	w.canaryAndRest()
	file := fleettest.Small()
	without := fleettest.Release(t, file, "2")
	file.Guardrails = []guardrail.Guardrail{fleettest.Own("old")}
	with := fleettest.Release(t, file, "1")
	require.NoError(t, w.run(rollout.Release(source(with))))

	// The first loses a set's patches, and the second a set's resources too.
	canary, err := transition.Step(with, without, "canary")
	require.NoError(t, err)
	for _, step := range [][]syncset.Set{canary, without} {
		text, err := syncset.Template("step", nil, step)
		require.NoError(t, err)
		var template templatev1.Template
		require.NoError(t, yaml.Unmarshal(text, &template))
		for _, object := range template.Objects {
			require.NoError(t, server.ApplyYAML(t.Context(), object.Raw))
		}
		sets, err := w.hub.Sets(t.Context())
		require.NoError(t, err)
		onHub := syncset.IndexByName(sets)
		for _, set := range step {
			assert.True(t, syncset.SameSpec(set, onHub[set.Name]), set.Name)
		}
	}
}
