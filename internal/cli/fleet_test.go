package cli_test

import (
	"encoding/json"
	"os"
	"regexp"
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

	assert.Contains(t, run(t, "render", "syncset", "--config", fleetConfig(t, fleettest.Small()), "--ring", "rest", "--previous", stage).stderr, "its image is still a parameter")
	assert.Equal(t, cli.ExitFinding, run(t, "render", "syncset", "--ring", "default", "--previous", writeTemp(t, "old.yaml", string(fleettest.LegacyTemplate))).status)
}

func fleetList(t *testing.T, file config.File, more ...string) string {
	t.Helper()
	return fleetTemplate(t, file, append(more, "--list", "-p", "IMAGE_TAG=1", "-p", "REGISTRY_IMG=example.com/guardbee", "-p", "IMAGE_DIGEST=sha256:1")...)
}

func TestAGapIsNamedWithTheWayRoundAndRefusedUnlessAsked(t *testing.T) {
	placed := func(name, value string) config.File {
		file, own := fleettest.Small(), fleettest.Own("own")
		own.Placement = guardrail.Placement{Name: name, Selector: guardrail.Where(guardrail.In("flag", "a", value))}
		file.Guardrails = []guardrail.Guardrail{own}
		return file
	}
	old, id := fleetList(t, placed("", "b")), placed("", "b").Guardrails[0].Placement.ID()
	diff := run(t, "fleet", "diff", old, fleetList(t, placed("", "c")))
	assert.Equal(t, cli.ExitFinding, diff.status)
	assert.Regexp(t, `GAP.*own is not enforced for a moment.*\n.*placement: {name: "`+id, diff.stdout)
	assert.Contains(t, diff.stdout, "If your pipeline deletes none")

	render := []string{"render", "syncset", "--config", fleetConfig(t, placed("", "c")), "--previous", old}
	refused := run(t, render...)
	assert.Equal(t, cli.ExitFinding, refused.status)
	assert.Empty(t, refused.stdout)
	assert.Contains(t, run(t, append(render, "--allow-gaps")...).stdout, "purpose: emptied")

	assert.Zero(t, run(t, "fleet", "diff", old, fleetList(t, placed(id, "c"), "--previous", old)).status)

	clash := placed("one", "b")
	clash.Guardrails = append(clash.Guardrails, placed("one", "c").Guardrails[0])
	clash.Guardrails[1].Name = "other"
	assert.Contains(t, run(t, "list", "--config", fleetConfig(t, clash)).stderr, `are both named "one", and select different clusters`)
}

func TestAGuardrailThatFailsClosedHasNoGapIfItBeginsInWarnMode(t *testing.T) {
	with := func(mode guardrail.Mode) string {
		file, own := fleettest.Small(), fleettest.Own("own")
		own.Mode, own.Webhook.FailurePolicy = mode, "Fail"
		file.Guardrails = []guardrail.Guardrail{own}
		return fleetTemplate(t, file)
	}
	without, warning, denying := fleetTemplate(t, fleettest.Small()), with(guardrail.Warn), with(guardrail.Deny)
	assert.Regexp(t, `GAP.*own refuses every request.*\n.*in warn mode first`, run(t, "fleet", "diff", without, denying).stdout)
	for _, pair := range [][2]string{{without, warning}, {warning, denying}, {denying, warning}} {
		got := run(t, "fleet", "diff", pair[0], pair[1])
		assert.Zero(t, got.status, got.stdout)
	}
}

func TestRenderRefusesWhatARolloutWould(t *testing.T) {
	first, _ := fleettest.FirstRelease(t)
	text, err := syncset.List(first)
	require.NoError(t, err)
	old, older := fleetList(t, fleettest.Small()), writeTemp(t, "first.yaml", string(text))
	render := func(previous string, edit func(*config.File), status int, want string, more ...string) {
		t.Helper()
		file := fleettest.Small()
		edit(&file)
		got := run(t, append([]string{"render", "syncset", "--config", fleetConfig(t, file), "--previous", previous}, more...)...)
		assert.Equal(t, status, got.status, got.stderr)
		assert.Contains(t, got.stderr, want)
	}
	capitalised := func(f *config.File) { f.ClusterSelector = guardrail.Where(guardrail.In(fleettest.Managed, "True")) }
	render(old, capitalised, cli.ExitFinding, "would leave the fleet", "--ring=canary")
	render(old, capitalised, cli.ExitFine, "", "--allow-leaving=any")
	render(old, capitalised, cli.ExitFinding, "lose every guardrail: 96", "--allow-leaving=any", "--inventory", fleetInventory(t, json.Marshal))
	render(old, func(f *config.File) { f.Names.Sets = "renamed" }, cli.ExitFinding, "cannot be renamed")
	render(older, func(f *config.File) { f.Rings[1].Image = "example.com/guardbee@sha256:first" }, cli.ExitFinding, "cannot serve these sets")
	render(older, func(*config.File) {}, cli.ExitFine, "this is a takeover")
	render(older, func(*config.File) {}, cli.ExitCannotRun, "give it to every ring first", "--end-takeover")
}

func TestDiffTrustsNoDigest(t *testing.T) {
	old := fleetTemplate(t, fleettest.Small())
	text, err := os.ReadFile(old)
	require.NoError(t, err)
	// The first edit is in a policy, and the second in the webhooks' patches.
	for field, edited := range map[string]string{
		`Policy sre-scc-validation .*spec.matchConditions\[guardbee-must-judge\].expression`: strings.ReplaceAll(string(text), "dryRun", "dryRunNever"),
		`sre-all.built-in .*webhooks\[scc-validation.managed.openshift.io\].objectSelector`: regexp.MustCompile(`(?m)^( +)objectSelector:\n +\$patch: replace$`).
			ReplaceAllString(string(text), "${0}\n${1}  matchLabels: {dryRunNever: a}"),
	} {
		got := run(t, "fleet", "diff", "--lines", old, writeTemp(t, "edited.yaml", edited))
		assert.Regexp(t, field, got.stdout, got.stderr)
		assert.Regexp(t, `(?m)^scc-validation +0 +0 +[1-9]`, got.stdout)
		assert.Regexp(t, `(?m)^    \+.*dryRunNever`, got.stdout)
	}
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
