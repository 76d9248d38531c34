package syncset_test

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/guardbee/guardbee/pkg/syncset"
	"github.com/guardbee/guardbee/test/rig/fleettest"
	"github.com/guardbee/guardbee/test/rig/hivesim"
)

func read(text []byte, values map[string]string) ([]syncset.Set, error) {
	return (&syncset.Reader{Stdin: bytes.NewReader(text), Values: values}).Read("-")
}

const awkward = `{apiVersion: template.openshift.io/v1, kind: Template, labels: {release: "${IMAGE_TAG}"},
parameters: [{name: IMAGE_TAG}, {name: REGISTRY_IMG}, {name: IMAGE_DIGEST}, {name: COUNT, value: "3"}, {name: UNSET}],
objects: [{apiVersion: hive.openshift.io/v1, kind: SelectorSyncSet, metadata: {name: a}, spec: {resources: [{apiVersion: example.com/v1, kind: Thing,
  metadata: {name: a}, count: "${{COUNT}}", word: "${{IMAGE_TAG}}", "${IMAGE_TAG}": "$1 ${OTHER} x${UNSET}x ${{COUNT}} ${REGISTRY_IMG}", list: ["${{COUNT}}", "${{COUNT}}"]}]}}]}`

func TestParametersAreFilledInAsOpenShiftDoes(t *testing.T) {
	rendered, err := syncset.Template("t", syncset.Parameters, render(t, fleettest.Load(t, fleettest.Small())))
	require.NoError(t, err)
	values := fleettest.Values("tag")
	for name, template := range map[string][]byte{"rendered": rendered, "legacy": fleettest.LegacyTemplate, "awkward": []byte("---\n" + awkward)} {
		values["REGISTRY_IMG"] = map[bool]string{true: `a"b\c<$1>` + "\n", false: "example.com/image"}[name == "awkward"]
		want, err := hivesim.Process(template, values)
		require.NoError(t, err)
		got, err := read(template, values)
		require.NoError(t, err)
		wantJSON, _ := json.Marshal(want)
		gotJSON, _ := json.Marshal(got)
		assert.JSONEq(t, string(wantJSON), string(gotJSON), name)

		again, err := read([]byte(`{"apiVersion":"v1","kind":"List","items":`+string(gotJSON)+"}"), nil)
		require.NoError(t, err)
		assert.Equal(t, got, again, "a processed List reads the same")
	}
}

func TestABadFileOfSetsNamesTheCause(t *testing.T) {
	const set = "---\n{apiVersion: hive.openshift.io/v1, kind: SelectorSyncSet, metadata: {name: a}, spec: {%}}\n"
	for text, want := range map[string]string{
		"":                                             "holds no SelectorSyncSet",
		"apiVersion: v1\nkind: Pod":                    "a Pod, where a Template",
		string(fleettest.LegacyTemplate):               "add -p IMAGE_TAG=VALUE",
		strings.ReplaceAll(set+set, "%", ""):           "two sets have the name a",
		strings.ReplaceAll(set, "%", "foo: 1"):         `unknown field "spec.foo"`,
		strings.ReplaceAll(set, "%", "resources: [7]"): "resource 0 is not a Kubernetes object",
	} {
		_, err := read([]byte(text), nil)
		assert.ErrorContains(t, err, want)
	}
}

func FuzzAParameterStaysText(f *testing.F) {
	f.Add(`","kind":"Pod`)
	f.Add("${IMAGE_TAG}\\")
	f.Fuzz(func(t *testing.T, value string) {
		value = "x" + strings.ToValidUTF8(value, "")
		sets, err := read(fleettest.LegacyTemplate, fleettest.Values(value))
		require.NoError(t, err)
		assert.Equal(t, value, sets[0].Labels["managed.openshift.io/gitHash"])
	})
}

func TestARenderNeedsOnlyTheParametersThatClustersWouldGet(t *testing.T) {
	file := fleettest.Small()
	file.Rings[0].Image = "quay.io/acme/guardbee:next"
	_, err := (&syncset.Reader{}).Process(render(t, fleettest.Load(t, file)))
	require.ErrorContains(t, err, "IMAGE_DIGEST needs a value")
	assert.NotContains(t, err.Error(), "IMAGE_TAG")

	file.Rings[1].Image = "quay.io/acme/guardbee:stable"
	sets, err := (&syncset.Reader{}).Process(render(t, fleettest.Load(t, file)))
	require.NoError(t, err)
	text, err := json.Marshal(sets)
	require.NoError(t, err)
	assert.NotContains(t, string(text), "${")
}

func TestSetsAsRealFleetsWriteThem(t *testing.T) {
	const template = `---
{apiVersion: v1, kind: Template, parameters: [{name: IDS, required: true}], objects: [{apiVersion: hive.openshift.io/v1, kind: SelectorSyncSet,
  metadata: {name: a}, spec: {clusterDeploymentSelector: {matchExpressions: [{key: id, operator: In, values: "${{IDS}}"}]}, patches: [PATCHES]}}]}`
	const patch = `{apiVersion: v1, kind: Namespace, name: a, applyMode: AlwaysApply, patch: "{}"},`
	readOpen := func(patches int, selectorKey string) ([]syncset.Set, error) {
		text := strings.NewReplacer("PATCHES", strings.Repeat(patch, patches), "matchExpressions", selectorKey).Replace(template)
		return (&syncset.Reader{Stdin: strings.NewReader(text), KeepMissing: true}).Read("-")
	}
	sets, err := readOpen(2, "matchExpressions")
	require.NoError(t, err)
	assert.Equal(t, []string{"IDS"}, sets[0].Spec.ClusterDeploymentSelector.MatchExpressions[0].Values)
	for _, patches := range []int{2, 200} {
		_, err = readOpen(patches, "matchExpresions")
		assert.ErrorContains(t, err, "matchExpresions")
	}
}
