package fleet_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/guardbee/guardbee/internal/cli"
	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/pkg/syncset"
	"github.com/guardbee/guardbee/test/rig/controlplane"
	"github.com/guardbee/guardbee/test/rig/fleettest"
	"github.com/guardbee/guardbee/test/rig/hivesim"
)

func (w *world) file(content []byte) string {
	path := filepath.Join(w.TempDir(), "file.yaml")
	require.NoError(w, os.WriteFile(path, content, 0o600))
	return path
}

func (w *world) configFile() string {
	text, err := config.Marshal(fleettest.Small())
	require.NoError(w, err)
	return w.file(text)
}

// fleet runs a command on the hub, and returns its exit status and all that it printed.
func (w *world) fleet(stdin, line string) (int, string) {
	kubeconfig := w.file(fmt.Appendf(nil, `{kind: Config, apiVersion: v1, current-context: hub, clusters: [{name: hub, cluster: {server: %q}}],
		contexts: [{name: hub, context: {cluster: hub}}]}`, w.url))
	var out strings.Builder
	args := append(strings.Fields("fleet "+line), "--kubeconfig", kubeconfig, "--config", w.configFile())
	return cli.Run(w.Context(), args, strings.NewReader(stdin), &out, &out), out.String()
}

func (w *world) expect(status int, text, stdin, line string) {
	w.Helper()
	got, out := w.fleet(stdin, line)
	assert.Equal(w, status, got, "%s: %s", line, out)
	assert.Contains(w, out, text, line)
}

func parameters(tag string) (flags string) {
	for name, value := range fleettest.Values(tag) {
		flags += " -p " + name + "=" + value
	}
	return flags
}

func TestTheCommandsOnAHub(t *testing.T) {
	w := newWorld(t)
	_, rest := w.canaryAndRest()
	w.expect(cli.ExitCannotRun, "the hub has no set labelled", "", "status")
	w.expect(cli.ExitFine, "2 of 2 clusters are in the fleet", "", "plan")
	w.install(fleettest.Legacy(t))
	w.expect(cli.ExitFinding, "written in turn by two sets", "", "plan")
	w.expect(cli.ExitFinding, "guardbee fleet adopt", "", "rollout --yes"+parameters("1"))
	w.expect(cli.ExitCannotRun, "add -p IMAGE_DIGEST=VALUE", "", "adopt --yes")
	w.expect(cli.ExitFine, "forget managed-cluster-validating-webhooks-0", "", "adopt --dry-run --show-writes"+parameters("1"))
	w.expect(cli.ExitCannotRun, "not confirmed", "", "adopt"+parameters("1"))
	w.expect(cli.ExitCannotRun, "not confirmed", "no\n", "adopt"+parameters("1"))
	assert.Zero(t, w.writes())

	_, summary := w.fleet("", "adopt --dry-run"+parameters("1"))
	assert.Regexp(t, `RING +CLUSTERS +WRITES\ncanary +1 +\d+\nrest +1 +\d+\n`, summary)
	assert.NotContains(t, summary, "forget managed-cluster")

	// These clusters have no kubeconfig. That does not stop a release, but it is no evidence for deleting the old objects.
	w.expect(cli.ExitFinding, "the takeover is waiting for 2", "y\n", "adopt --soak 0s"+parameters("1"))
	assert.Empty(t, rest.lost)
	w.expect(cli.ExitFinding, "old sets or objects are left", "", "status --skip-serving-check")
	w.expect(cli.ExitFine, "takeover: 2 current", "", "adopt --yes --skip-serving-check")
	w.expect(cli.ExitFine, "This describes the hub's sets", "", "plan")
	w.expect(cli.ExitFine, `"current": 2`, "", "status --wait 1m -o json --skip-serving-check")
	w.expect(cli.ExitFinding, "cannot tell whether its server runs", "", "status")
	template := filepath.Join(t.TempDir(), "release.yaml")
	require.Zero(t, cli.Run(t.Context(), []string{"render", "syncset", "--config", w.configFile(), "--out", template}, nil, os.Stdout, os.Stderr))
	w.expect(cli.ExitFine, "0 of 2 clusters change. Safe", "", "diff "+template+parameters("1"))
	w.expect(cli.ExitFine, "There is nothing to do", "", "rollout "+template+parameters("1"))

	rest.refuses = "sha256:2"
	w.expect(cli.ExitFinding, "halted at ring rest", "", "rollout --yes --soak 0s "+template+parameters("2"))
	w.expect(cli.ExitFinding, "FAILED: 1 (default/rest)\n  DaemonSet openshift-validation-webhook/validation-webhook", "", "status")
	w.expect(cli.ExitFine, "rollback: 2 current", "", "rollout --rollback --yes")
	w.expect(cli.ExitFine, "Rollback target:  none", "", "status --skip-serving-check")
	rest.refuses = ""
	w.expect(cli.ExitFine, "ring rest: NOT CHECKED on 1 clusters", "", "rollout --yes --soak 0s"+parameters("3"))
}

func TestOnlyAFinishedRolloutClearsExpiredExceptions(t *testing.T) {
	w := newWorld(t)
	_, rest := w.canaryAndRest()
	w.install(fleettest.Release(t, fleettest.Small(), "1"))
	except := "except " + fleettest.Ungated + " --cluster rest --timeout 0 "
	w.expect(cli.ExitFine, "", "", except+"--user ann --for 1h --reason lasting")
	w.expect(cli.ExitFine, "", "", except+"--user bob --for 2s --reason brief")
	require.Eventually(t, func() bool {
		_, out := w.fleet("", "except list")
		return strings.Contains(out, "EXPIRED")
	}, time.Minute, 200*time.Millisecond)

	w.expect(cli.ExitFine, "", "", "rollout --dry-run"+parameters("2"))
	rest.refuses = "sha256:2"
	w.expect(cli.ExitFinding, "halted at ring rest", "", "rollout --yes --soak 0s"+parameters("2"))
	w.expect(cli.ExitFine, "brief", "", "except list")

	w.expect(cli.ExitFine, "Expired exceptions cleared: 1", "", "rollout --rollback --yes")
	_, listed := w.fleet("", "except list")
	assert.Regexp(t, `^EXCEPTION .*\n.* default/rest +lasting +system:admin\n$`, listed)
	require.NoError(t, server.Client.Get(t.Context(), client.ObjectKeyFromObject(rest.deployment), rest.deployment))
	assert.Equal(t, 1, strings.Count(fmt.Sprint(rest.deployment.Labels), "exception.guardbee"), "the cleared exception's label must go too")
}

func TestStatusMakesFourCallsHoweverManyClusters(t *testing.T) {
	w := newWorld(t)
	for i := range 20 {
		w.add(fmt.Sprint("c", i), fleettest.Labels())
	}
	w.install(fleettest.Release(t, fleettest.Small(), "1"))
	w.expect(cli.ExitFine, `"current": 20`, "", "status -o json --skip-serving-check --allow-empty-ring canary")
	assert.Equal(t, []string{"GET selectorsyncsets", "GET clusterdeployments", "GET clustersyncs", "GET configmaps"}, w.requests)
}

func TestAFailedVerificationStopsTheNextRing(t *testing.T) {
	w := newWorld(t)
	canary := w.add("canary", fleettest.Labels(fleettest.Ring, "canary"))
	canary.real = hivesim.New(server.Client)
	line := "rollout --yes --soak 0s --verify 1" + parameters("1")
	w.expect(cli.ExitFinding, "default/canary is not shown to be protected: cannot read its admin kubeconfig", "", line)

	w.giveKubeconfig(canary)
	w.expect(cli.ExitFinding, "is not shown to be protected: it has no nodes", "", line)
	canary.starts = func(string) bool { return true }
	w.edit(canary, false)
	w.expect(cli.ExitFinding, "no probe of its webhook server could run", "", line)

	// This guardrail's probes can run. Hive reports Success, and no server is running.
	w.edit(canary, false, fleettest.Ingress, "false")
	require.NoError(t, server.EnsureNamespaces(t.Context(), "openshift-ingress-operator"))
	require.NoError(t, server.AllowEveryone(t.Context()))
	w.expect(cli.ExitFinding, "findings, among them:\n  "+fleettest.Gated, "", line)
	assert.Empty(t, syncset.Labelled(w.sets, syncset.RingLabel, "rest"))

	webhooks, err := controlplane.StartServer(controlplane.ServerOptions{Config: w.configFile()})
	require.NoError(t, err)
	defer webhooks.Close()
	require.NoError(t, server.Route(webhooks.Address))
	require.NoError(t, server.InjectCA(t.Context(), webhooks.Certificate.CA))
	require.EventuallyWithT(t, func(c *assert.CollectT) {
		status, out := w.fleet("", line)
		assert.Zero(c, status, out)
	}, 30*time.Second, 200*time.Millisecond)
	assert.NotEmpty(t, syncset.Labelled(w.sets, syncset.RingLabel, "rest"))
}
