// Package exceptions_test grants exceptions with the real command. One API server is both the hub and a cluster.
package exceptions_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	hivev1 "github.com/openshift/hive/apis/hive/v1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/guardbee/guardbee/internal/cli"
	"github.com/guardbee/guardbee/internal/fleet/exception"
	"github.com/guardbee/guardbee/test/rig/controlplane"
	"github.com/guardbee/guardbee/test/rig/fleettest"
	"github.com/guardbee/guardbee/test/rig/sandbox"
)

const nativeOnly = "example.com/native-only"

const keys = `
native: {onlyWhere: {matchLabels: {example.com/native-only: "true"}}}
guardrails:
  - name: no-drafts
    match: {rules: [{apiGroups: [""], resources: [configmaps]}], namespaces: [shop]}
    checks: [{offenders: "object.metadata.name.contains('draft') ? ['a draft'] : []", message: finish it.}]
  - name: fragile
    match: {rules: [{apiGroups: [""], resources: [configmaps]}], namespaces: [shop]}
    checks: [{expression: "object.data.owner != ''", message: name an owner.}]
    examples: [{name: blank, expect: refused, object: {apiVersion: v1, kind: ConfigMap, metadata: {name: blank, namespace: shop}, data: {owner: ""}}}]
  - name: fragile-closed
    match: {rules: [{apiGroups: [networking.k8s.io], resources: [networkpolicies]}], namespaces: [shop]}
    webhook: {failurePolicy: Fail}
    checks: [{expression: "object.metadata.labels.owner != ''", message: name an owner.}]
  - name: no-host-network
    match: {rules: [{apiGroups: [""], resources: [pods]}], namespaces: [shop]}
    podTemplates: deny
    checks: [{expression: "!object.spec.?hostNetwork.orValue(false)", message: use the pod network.}]
`

// access lets every user write, without making anyone a cluster-admin.
const access = `---
{apiVersion: v1, kind: Namespace, metadata: {name: shop}}
---
{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: writer},
 rules: [{apiGroups: ["", apps, networking.k8s.io], resources: [namespaces, configmaps, networkpolicies, deployments], verbs: [create]}]}
---
{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding, metadata: {name: writer},
 roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: writer}, subjects: [{kind: Group, name: "system:authenticated"}]}
`

type world struct {
	*testing.T
	*sandbox.Managed
	config, kubeconfig string
}

func newWorld(t *testing.T) *world {
	cluster := sandbox.StartCluster(t, controlplane.Options{Hive: true, OpenShift: true})
	require.NoError(t, cluster.ApplyYAML(t.Context(), []byte(access)))
	w := &world{T: t, config: sandbox.Configuration(t, keys)}
	sets, err := sandbox.Sets("--config", w.config)
	require.NoError(t, err)
	sets, err = sandbox.ThroughHub(t.Context(), cluster, sets)
	require.NoError(t, err)
	w.Managed, err = sandbox.Manage(t.Context(), cluster, sets, sandbox.Labels("4.19"))
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, w.Server.Close()) })

	w.kubeconfig, err = cluster.KubeconfigFile(controlplane.AdminUser, controlplane.AdminGroup)
	require.NoError(t, err)
	require.NoError(t, cluster.Client.Create(t.Context(), &corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: "payments-admin"}, Data: map[string][]byte{"kubeconfig": sandbox.Read(t, w.kubeconfig)}}))
	// The second has no Unreachable condition, so Hive leaves it alone.
	payments := fleettest.Deployment("default", "payments", sandbox.Labels("4.19"))
	status := payments.Status
	require.NoError(t, cluster.Client.Create(t.Context(), payments))
	require.NoError(t, cluster.Client.Create(t.Context(), fleettest.Deployment("default", "away", sandbox.Labels("4.19"))))
	payments.Status = status
	require.NoError(t, cluster.Client.Status().Update(t.Context(), payments))
	return w
}

// run is a subtest that leaves no exception behind.
func (w world) run(name string, test func(*world)) {
	w.Run(name, func(t *testing.T) {
		w.T = t
		test(&w)
		for _, e := range w.except(cli.ExitFine, "list").Exceptions {
			w.except(cli.ExitFine, "revoke --timeout 0 "+e.ID)
		}
		w.sync()
	})
}

func (w *world) labels() labels.Set {
	var deployment hivev1.ClusterDeployment
	require.NoError(w, w.Client.Get(w.Context(), client.ObjectKey{Namespace: "default", Name: "payments"}, &deployment))
	return deployment.Labels
}

func (w *world) label(key, value string) {
	require.NoError(w, w.Client.Patch(w.Context(), fleettest.Deployment("default", "payments", nil), sandbox.Merge(fmt.Sprintf(`{"metadata":{"labels":{%q:%q}}}`, key, value))))
	w.sync()
}

// sync is a pass of Hive, followed by service-ca.
func (w *world) sync() {
	var sets hivev1.SelectorSyncSetList
	require.NoError(w, w.Client.List(w.Context(), &sets))
	result := w.Hive.Sync(w.Context(), sets.Items, w.labels())
	require.NoError(w, result.Err())
	if len(result.Writes) > 0 {
		require.NoError(w, w.InjectCA(w.Context(), w.Server.CA))
	}
}

// command runs a command line, with Hive at work while it waits.
func (w *world) command(status int, line string) (stdout string) {
	w.Helper()
	var out, errOut strings.Builder
	done := make(chan int, 1)
	go func() {
		done <- cli.Run(w.Context(), append(strings.Fields(line), "--kubeconfig", w.kubeconfig, "--config", w.config), nil, &out, &errOut)
	}()
	for {
		select {
		case got := <-done:
			require.Equal(w, status, got, "%s: %s%s", line, &out, &errOut)
			return out.String()
		case <-time.After(500 * time.Millisecond):
			w.sync()
		}
	}
}

type result struct {
	Exceptions []exception.Listed
	Outcomes   []exception.Outcome
}

func (w *world) except(status int, line string) (r result) {
	w.Helper()
	require.NoError(w, json.Unmarshal([]byte(w.command(status, "fleet except "+line+" -o json")), &r))
	return r
}

// grant returns an exception's ID once the cluster has confirmed it.
func (w *world) grant(line string) string {
	w.Helper()
	r := w.except(cli.ExitFine, line+" --cluster payments --reason incident --timeout 2m")
	require.Equal(w, []exception.Outcome{{State: exception.InForce, Clusters: []string{"default/payments"}}}, r.Outcomes)
	return r.Exceptions[0].ID
}

// try returns what creates an object as a dry run.
func (w *world) try(manifest, user string, groups ...string) func() error {
	caller := sandbox.As(w.T, w.Cluster, user, groups...)
	return func() error { return caller.Create(w.Context(), sandbox.Object(w.T, manifest), client.DryRunAll) }
}

func (w *world) admits(attempt func() error) { w.Helper(); sandbox.Eventually(w.T, attempt) }

const (
	byPolicy  = "ValidatingAdmissionPolicy"
	byWebhook = "admission webhook"
)

func (w *world) refuses(attempt func() error, form, name string) {
	w.Helper()
	sandbox.AssertRefused(w.T, attempt, form, name+" refuses ")
}

func (w *world) withServerDown(test func()) {
	w.Server.Kill()
	defer func() { assert.NoError(w, w.Server.Start()) }()
	test()
}
