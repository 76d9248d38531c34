// Package evidence_test runs fleet verify, audit, report and uninstall against a real API server, which is both the
// hub and the one cluster that its ClusterDeployments lead to.
package evidence_test

import (
	"context"
	"encoding/json"
	"strings"
	"testing"
	"time"

	hivev1 "github.com/openshift/hive/apis/hive/v1"
	hiveinternal "github.com/openshift/hive/apis/hiveinternal/v1alpha1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/guardbee/guardbee/internal/cli"
	"github.com/guardbee/guardbee/internal/fleet/evidence"
	"github.com/guardbee/guardbee/pkg/syncset"
	"github.com/guardbee/guardbee/test/rig/controlplane"
	"github.com/guardbee/guardbee/test/rig/fleettest"
	"github.com/guardbee/guardbee/test/rig/hivesim"
	"github.com/guardbee/guardbee/test/rig/sandbox"
)

var server *controlplane.Cluster

func TestMain(m *testing.M) {
	controlplane.RunTests(m, &server, controlplane.Options{Hive: true, OpenShift: true})
}

// live is the ClusterDeployment whose sets are really applied.
const live = "live"

const patience, interval = 2 * time.Minute, 500 * time.Millisecond

type world struct {
	testing.TB
	*sandbox.Managed
	admin     []byte
	adminFile string
}

// newWorld puts sets on the hub, and applies them to the cluster that has these labels. It starts no server.
func newWorld(t testing.TB, sets []syncset.Set, set labels.Set) *world {
	t.Helper()
	w := &world{TB: t, Managed: &sandbox.Managed{Cluster: server, Hive: hivesim.New(server.Client)}}
	var err error
	w.admin, err = server.Kubeconfig(controlplane.AdminUser, controlplane.AdminGroup)
	require.NoError(t, err)
	w.adminFile, err = server.KubeconfigFile(controlplane.AdminUser, controlplane.AdminGroup)
	require.NoError(t, err)
	t.Cleanup(w.clear)
	_, err = sandbox.ThroughHub(t.Context(), server, sets)
	require.NoError(t, err)
	w.register(live, set, w.admin)
	w.pass()
	return w
}

// serve starts the webhook server with the configuration that the sets delivered.
func (w *world) serve() {
	require.NoError(w, w.Serve(w.Context()))
	w.Cleanup(func() { require.NoError(w, w.Server.Close()) })
}

func (w *world) register(name string, set labels.Set, kubeconfig []byte) {
	require.NoError(w, sandbox.Register(w.Context(), server, name, set, kubeconfig, hiveinternal.ClusterSyncStatus{}))
}

func (w *world) pass() hivesim.Result {
	w.Helper()
	result, err := sandbox.Pass(w.Context(), server, live, w.Hive)
	require.NoError(w, err)
	return result
}

func (w *world) edit(name, metadata string) {
	require.NoError(w, server.Client.Patch(w.Context(), fleettest.Deployment("default", name, nil), sandbox.Merge(`{"metadata": `+metadata+`}`)))
}

func (w *world) clear() {
	ctx := context.Background()
	for _, kind := range []client.Object{&hivev1.SelectorSyncSet{}, &hivev1.ClusterDeployment{}, &hiveinternal.ClusterSync{}, &corev1.ConfigMap{}, &corev1.Secret{}} {
		require.NoError(w, server.Client.DeleteAllOf(ctx, kind, client.InNamespace("default")))
	}
	require.NoError(w, w.Hive.Sync(ctx, nil, nil).Err())
	w.finishDeletingNamespace()
}

// finishDeletingNamespace stands in for the namespace controller.
func (w *world) finishDeletingNamespace() {
	ctx, namespace := context.Background(), &corev1.Namespace{}
	if server.Client.Get(ctx, client.ObjectKey{Name: controlplane.WebhookNamespace}, namespace) == nil && namespace.DeletionTimestamp != nil {
		namespace.Spec.Finalizers = nil
		require.NoError(w, server.Client.SubResource("finalize").Update(ctx, namespace))
	}
}

// fleet runs a command as the hub's administrator, unless the line names another kubeconfig.
func (w *world) fleet(line string) (status int, stdout, stderr string) {
	var out, errOut strings.Builder
	words := strings.Fields(line)
	args := append([]string{"fleet", words[0], "--kubeconfig", w.adminFile}, words[1:]...)
	return cli.Run(w.Context(), args, strings.NewReader("y\n"), &out, &errOut), out.String(), errOut.String()
}

func (w *world) expect(status int, line string, texts ...string) {
	w.Helper()
	w.check(w, status, line, texts)
}

// await is expect for a cluster whose API server may not yet have acted on its admission objects.
func (w *world) await(status int, line string, texts ...string) {
	w.Helper()
	require.EventuallyWithT(w, func(c *assert.CollectT) { w.check(c, status, line, texts) }, patience, interval)
}

func (w *world) check(t assert.TestingT, status int, line string, texts []string) {
	got, stdout, stderr := w.fleet(line)
	assert.Equal(t, status, got, "%s\n%s%s", line, stdout, stderr)
	for _, text := range texts {
		assert.Regexp(t, text, stdout+stderr, line)
	}
}

// report gives a command's JSON, with its clusters by name.
func (w *world) report(line string) (report evidence.Report, clusters map[string]*evidence.Cluster) {
	w.Helper()
	_, stdout, stderr := w.fleet(line + " -o json")
	require.NoError(w, json.Unmarshal([]byte(stdout), &report), stderr)
	clusters = map[string]*evidence.Cluster{}
	for _, c := range report.Clusters {
		clusters[strings.TrimPrefix(c.ID, "default/")] = c
	}
	return report, clusters
}

// createReserved is a request that namespace-validation refuses.
func (w *world) createReserved() error {
	customer, err := server.ClientAs("customer", controlplane.AdminGroup)
	require.NoError(w, err)
	return customer.Create(w.Context(), &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: "com"}}, client.DryRunAll)
}

func parameters(tag string) (flags string) {
	for name, value := range fleettest.Values(tag) {
		flags += " -p " + name + "=" + value
	}
	return flags
}
