package fleet_test

import (
	"encoding/json"
	"fmt"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/guardbee/guardbee/internal/cli"
	"github.com/guardbee/guardbee/internal/fleet/hub"
	"github.com/guardbee/guardbee/internal/fleet/rollout"
	"github.com/guardbee/guardbee/pkg/syncset"
	"github.com/guardbee/guardbee/test/rig/controlplane"
	"github.com/guardbee/guardbee/test/rig/fleettest"
)

// twoHubs is a fleet whose only canary is on the hub east. The context down leads nowhere.
type twoHubs struct {
	*testing.T
	east, west *world
	kubeconfig string
}

func (f *twoHubs) run(job rollout.Job, edits ...func(*rollout.Options)) error {
	return rollout.Run(f.Context(), hub.Hubs{f.west.hub, f.east.hub}, job, options(edits...))
}

func (f *twoHubs) expect(status int, line string, texts ...string) {
	f.Helper()
	var out strings.Builder
	args := append(strings.Fields("fleet "+line), "--kubeconfig", f.kubeconfig, "--context", "west", "--context", "east", "--config", f.east.configFile())
	assert.Equal(f, status, cli.Run(f.Context(), args, strings.NewReader("y\n"), &out, &out), "%s: %s", line, &out)
	for _, text := range texts {
		assert.Regexp(f, text, out.String(), line)
	}
}

func (f *twoHubs) assertBothHave(release []syncset.Set) {
	f.Helper()
	f.east.assertHas(release)
	f.west.assertHas(release)
}

func TestSeveralHubsAreOneFleet(t *testing.T) {
	other, err := controlplane.Start(controlplane.Options{Hive: true})
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, other.Stop()) })
	f := &twoHubs{T: t, east: newWorld(t), west: newWorldOn(t, other)}
	f.east.hub.Name, f.west.hub.Name = "east", "west"
	down := httptest.NewServer(nil)
	down.Close()
	f.kubeconfig = f.east.file(fmt.Appendf(nil, `{kind: Config, apiVersion: v1,
  clusters: [{name: east, cluster: {server: %q}}, {name: west, cluster: {server: %q}}, {name: down, cluster: {server: %q}}],
  contexts: [{name: east, context: {cluster: east}}, {name: west, context: {cluster: west}}, {name: down, context: {cluster: down}}]}`, f.east.url, f.west.url, down.URL))
	canary, eastern := f.east.canaryAndRest()
	western := f.west.add("rest", fleettest.Labels())
	first, second := twoReleases(t)
	require.NoError(t, f.run(rollout.Release(source(first))))
	f.assertBothHave(first)

	// A canary's failure keeps the release from the other hub's clusters.
	canary.refuses = "second"
	require.ErrorContains(t, f.run(rollout.Release(source(second))), "halted at ring canary: 1 of 1 clusters")
	assert.NotContains(t, western.guardrails(), "new")
	require.NoError(t, f.run(rollout.Rollback))
	f.assertBothHave(first)

	// Each hub alone would be within the budget.
	canary.refuses, eastern.refuses, western.refuses = "", "second", "second"
	require.ErrorContains(t, f.run(rollout.Release(source(second)), func(o *rollout.Options) { o.Budget, o.RollBack = intstr.FromInt32(1), true }),
		"2 of 3 clusters failed, ran out of time or stopped answering, and the budget is 1; rolled back")
	f.assertBothHave(first)
	eastern.refuses, western.refuses = "", ""

	// A hub that has the release already is not written to, and its canary counts for the other.
	require.NoError(t, f.east.run(rollout.Release(source(second))))
	f.expect(cli.ExitFinding, "status --skip-serving-check", "hub east: it has another release than the hub west")
	writes := f.east.writes()
	require.NoError(t, f.run(rollout.Release(source(second))))
	assert.Empty(t, slices.DeleteFunc(f.east.writesAfter(writes), func(request string) bool { return strings.HasSuffix(request, "leases") }))
	f.assertBothHave(second)

	f.expect(cli.ExitFine, "status --skip-serving-check", `Hub: +west`, `canary +1 +0`, `rest +2 +0`)
	f.expect(cli.ExitCannotRun, "status --skip-serving-check --context down", `rest +2 +0`, "hub down: cannot list")
	f.expect(cli.ExitCannotRun, "status --context east", "are the same hub")
	f.expect(cli.ExitFine, "plan", "3 of 3 clusters are in the fleet", "west/default/rest")
	f.expect(cli.ExitCannotRun, "plan default/rest", `2 clusters have the name .* west/default/rest`)
	list, err := json.Marshal(map[string]any{"apiVersion": "v1", "kind": "List", "items": first})
	require.NoError(t, err)
	release := f.east.file(list)
	f.expect(cli.ExitFine, "diff -o json --allow-gaps "+release, `"clusters": 3`, `"affected": 3`)
	f.expect(cli.ExitCannotRun, "rollout --yes --context down "+release, "hub down: cannot list")
	f.expect(cli.ExitFine, "verify --context down -o prometheus --exit-zero", `guardbee_fleet_hub_up{fleet="guardbee",hub="down"} 0`,
		`guardbee_fleet_hub_up{fleet="guardbee",hub="east"} 1`, `cluster="west/default/rest"`)

	f.expect(cli.ExitCannotRun, "except new --all --off --for 1h --reason outage --timeout 0 --context down", "hub down: cannot list", `switched off .* 3 `)
	f.expect(cli.ExitFine, "except new --cluster west/default/rest --mode warn --for 1h --reason one --timeout 0", "west/default/rest")
	f.expect(cli.ExitFine, "except list", `switched off .* 3 `, `warn mode .* west/default/rest`)

	f.expect(cli.ExitFine, "uninstall --cluster west/default/rest --yes", `lose guardbee: 1 \(west/default/rest\)`)
	assert.Empty(t, western.guardrails())
	assert.Contains(t, eastern.guardrails(), "new")
}

func TestARolloutListsClusterSyncsOnce(t *testing.T) {
	w := newWorld(t)
	w.canaryAndRest()
	first, _ := twoReleases(t)
	require.NoError(t, w.run(rollout.Release(source(first)), func(o *rollout.Options) { o.Soak = 200 * time.Millisecond }))
	assert.Len(t, slices.DeleteFunc(slices.Clone(w.requests), func(request string) bool { return request != "GET clustersyncs" }), 1)
}
