package cli_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"

	"github.com/guardbee/guardbee/internal/cli"
	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/pkg/guardrail"
	"github.com/guardbee/guardbee/pkg/syncset"
	"github.com/guardbee/guardbee/test/rig/fleettest"
)

func writeMarshalled[Value any](t testing.TB, marshal func(Value) ([]byte, error), value Value) string {
	t.Helper()
	text, err := marshal(value)
	require.NoError(t, err)
	return writeTemp(t, "file", string(text))
}

func fleetConfig(t *testing.T, file config.File) string {
	t.Helper()
	return writeMarshalled(t, config.Marshal[config.File], file)
}

func fleetInventory(t *testing.T, marshal func(any) ([]byte, error)) string {
	t.Helper()
	return writeMarshalled(t, marshal, any(fleettest.Inventory(100)))
}

func fleetTemplate(t *testing.T, file config.File, more ...string) string {
	t.Helper()
	got := run(t, append([]string{"render", "syncset", "--config", fleetConfig(t, file)}, more...)...)
	require.Zero(t, got.status, got.stderr)
	return writeTemp(t, "template.yaml", got.stdout)
}

func warningFirst() config.File {
	file := fleettest.Small()
	unused := fleettest.Own("nobodys")
	unused.Placement.Selector = guardrail.Where(guardrail.In("example.com/flag", "on"))
	file.Guardrails = []guardrail.Guardrail{fleettest.Own("widgets"), unused}
	file.Rings[0].Overrides = map[string]config.Switch{"widgets": {Mode: guardrail.Warn}}
	return file
}

func TestFleetPlan(t *testing.T) {
	file := warningFirst()
	file.ClusterSelector = guardrail.Where(guardrail.In(fleettest.Managed, "true"), guardrail.NotIn(guardrail.VersionLabel, "4.14"))
	plan := []string{"fleet", "plan", "--config", fleetConfig(t, file), "--inventory"}
	for _, marshal := range []func(any) ([]byte, error){json.Marshal, yaml.Marshal} {
		got := run(t, append(plan, fleetInventory(t, marshal))...)
		assert.Zero(t, got.status, got.stderr)
		assertGolden(t, "fleet-plan", got.stdout)
	}
	inventory := fleetInventory(t, json.Marshal)
	assertGolden(t, "fleet-plan-cluster", run(t, append(plan, inventory, "uhc-11/cluster-11")...).stdout)
	assert.Contains(t, run(t, append(plan, inventory, "cluster-22")...).stdout, `the fleet needs api.openshift.com/managed=true, and the cluster has "false"`)
	assert.Contains(t, run(t, append(plan, inventory, "nope")...).stderr, `there is no ClusterDeployment "nope"`)
}

func TestABadInventoryCannotPassForASafeOne(t *testing.T) {
	const cluster = "---\napiVersion: hive.openshift.io/v1\nkind: ClusterDeployment\nmetadata: {name: a, labels: {v: VALUE}}\n"
	for text, want := range map[string]string{
		"":                                      "holds no ClusterDeployment",
		"apiVersion: v1\nkind: List\nitems: []": "holds no ClusterDeployment",
		"apiVersion: v1\nkind: Pod":             "document 1: a Pod, where a ClusterDeployment was expected",
		cluster + cluster:                       "listed twice",
		strings.ReplaceAll(cluster, "VALUE", "4.20"): "needs quotes",
	} {
		got := runWithInput(t, text, "fleet", "plan", "--inventory", "-")
		assert.Equal(t, cli.ExitCannotRun, got.status, text)
		assert.Contains(t, got.stderr, want)
	}
}

func TestFleetDiff(t *testing.T) {
	legacy, old, next := writeTemp(t, "old.yaml", string(fleettest.LegacyTemplate)), fleetTemplate(t, fleettest.Small()), fleetTemplate(t, warningFirst())
	inventory := "--inventory=" + fleetInventory(t, json.Marshal)
	for name, c := range map[string]struct {
		args   []string
		status int
	}{
		"safe":     {[]string{old, next, inventory}, cli.ExitFine},
		"derived":  {[]string{next, old}, cli.ExitFine},
		"unsafe":   {[]string{legacy, old, inventory}, cli.ExitFinding},
		"markdown": {[]string{legacy, old, inventory, "-o", "markdown"}, cli.ExitFinding},
	} {
		got := run(t, append([]string{"fleet", "diff"}, c.args...)...)
		assert.Equal(t, c.status, got.status, got.stderr)
		assertGolden(t, "fleet-diff-"+name, got.stdout)
	}
	assert.Contains(t, run(t, "fleet", "diff", old, next, "-p", "IMAGE_TGA=1").stderr, "no Template here has a parameter IMAGE_TGA")
}

func TestRenderingOneRingOverWhatTheHubHas(t *testing.T) {
	first := fleettest.Release(t, warningFirst(), "first")
	onHub := writeMarshalled(t, json.Marshal, any(map[string]any{"apiVersion": "v1", "kind": "List", "items": first}))
	stage := fleetTemplate(t, fleettest.Small(), "--ring", "canary", "--previous", onHub)
	got := run(t, "fleet", "diff", onHub, stage, "--inventory", fleetInventory(t, json.Marshal))
	assert.Zero(t, got.status, got.stderr)
	assert.Regexp(t, `^9 of 100 clusters change(?s:.*)widgets +0 +9 +0`, got.stdout)

	assert.Contains(t, run(t, "render", "syncset", "--ring", "default", "--previous", stage).stderr, "its image is still a parameter")
	assert.Equal(t, cli.ExitFinding, run(t, "render", "syncset", "--ring", "default", "--previous", writeTemp(t, "old.yaml", string(fleettest.LegacyTemplate))).status)
}

func TestAPipelineIsToldOfBothStepsWhenAWebhookConfigurationIsReplaced(t *testing.T) {
	placed := func(value string) config.File {
		file, own := fleettest.Small(), fleettest.Own("own")
		own.Placement.Selector = guardrail.Where(guardrail.In("flag", "a", value))
		file.Guardrails = []guardrail.Guardrail{own}
		return file
	}
	onHub, err := syncset.Template("on-hub", nil, fleettest.Release(t, placed("b"), "1"))
	require.NoError(t, err)
	old := writeTemp(t, "on-hub.yaml", string(onHub))
	const note = "Apply it only once every cluster has"
	assert.Contains(t, run(t, "fleet", "diff", old, fleetTemplate(t, placed("c"))).stdout, note)
	assert.NotContains(t, run(t, "fleet", "diff", old, fleetTemplate(t, placed("b"))).stdout, note)

	step := run(t, "render", "syncset", "--config", fleetConfig(t, placed("c")), "--previous", old)
	assert.Contains(t, step.stderr, "this output keeps the old ones")
	assert.Contains(t, step.stdout, "guardbee-apply-superseded")
}

func TestDiffOfOneRingLeavesTheOtherRingsAlone(t *testing.T) {
	onHub, err := syncset.Template("on-hub", nil, fleettest.Release(t, fleettest.Small(), "1"))
	require.NoError(t, err)
	old, inventory := writeTemp(t, "on-hub.yaml", string(onHub)), fleetInventory(t, json.Marshal)
	for ring, want := range map[string]string{
		"canary": `^9 of 100 clusters change(?s:.*)widgets +9 +0 +0`,
		"rest":   `^\d\d of 100 clusters change(?s:.*)widgets +\d\d +0 +0`,
	} {
		got := run(t, "fleet", "diff", old, fleetTemplate(t, warningFirst(), "--ring", ring, "--previous", old), "--inventory", inventory)
		assert.Zero(t, got.status, got.stdout)
		assert.Regexp(t, want, got.stdout)
		assert.NotContains(t, got.stdout, fleettest.Ungated)
	}
	alone := run(t, "render", "syncset", "--config", fleetConfig(t, warningFirst()), "--ring", "canary")
	assert.Equal(t, 2, alone.status)
	assert.Contains(t, alone.stderr, "--ring needs --previous")
}

func TestDiffFindsMistakesInSelectors(t *testing.T) {
	old, inventory := fleetTemplate(t, fleettest.Small()), "--inventory="+fleetInventory(t, json.Marshal)
	diff := func(edit func(*config.File), status int, want string, more ...string) {
		t.Helper()
		file := fleettest.Small()
		edit(&file)
		got := run(t, append([]string{"fleet", "diff", old, fleetTemplate(t, file)}, more...)...)
		assert.Equal(t, status, got.status, got.stderr)
		assert.Contains(t, got.stdout+got.stderr, want)
		assert.NotContains(t, got.stdout, "Safe")
	}
	capitalised := func(f *config.File) { f.ClusterSelector = guardrail.Where(guardrail.In(fleettest.Managed, "True")) }
	diff(capitalised, cli.ExitFinding, "Leaving the fleet, and losing the server and every guardrail: 96 (", inventory)
	diff(capitalised, cli.ExitFinding, "some kinds of cluster would leave the fleet")

	withoutTwo := func(f *config.File) {
		f.ClusterSelector = guardrail.Where(guardrail.In(fleettest.Managed, "true"), guardrail.NotIn("api.openshift.com/id", "cluster-2", "cluster-3"))
	}
	diff(withoutTwo, cli.ExitFinding, "lose every guardrail: 1 (uhc-3/cluster-3)", inventory, "--allow-leaving=uhc-2/cluster-2")
	diff(withoutTwo, cli.ExitFine, "every guardrail: 2 (", inventory, "--allow-leaving=uhc-2/cluster-2,uhc-3/cluster-3")

	misspelt := func(f *config.File) { f.Rings[0].Selector = guardrail.Where(guardrail.In(fleettest.Ring, "canery")) }
	diff(misspelt, cli.ExitFinding, "no cluster is in the ring canary", inventory)
	diff(misspelt, cli.ExitFine, "Rings with no cluster: canary.", inventory, "--allow-empty-ring=canary")
}

func TestPlanDescribesTheSetsThatTheHubHas(t *testing.T) {
	onHub := []string{"fleet", "plan", "--inventory", fleetInventory(t, json.Marshal), "--inventory", fleetTemplate(t, warningFirst())}
	got := run(t, onHub...)
	assert.Zero(t, got.status, got.stderr)
	assert.Regexp(t, `describes the hub's sets(?s:.*)widgets +96 +deny 87, warn 9(?s:.*)No cluster gets nobodys`, got.stdout)
	assert.Regexp(t, `in the ring canary(?s:.*)nobodys +- +- +needs example.com/flag=on, and the cluster has no such label(?s:.*)widgets +warn +\S+ +in the set`,
		run(t, append(onHub, "cluster-11")...).stdout)
	assert.NotContains(t, run(t, append(onHub, "--preview")...).stdout, "widgets")
}
