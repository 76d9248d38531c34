package evidence_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/prometheus/client_golang/prometheus/testutil/promlint"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	registration "k8s.io/api/admissionregistration/v1"
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/guardbee/guardbee/internal/cli"
	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/fleet/evidence"
	"github.com/guardbee/guardbee/pkg/guardrail"
	"github.com/guardbee/guardbee/test/rig/controlplane"
	"github.com/guardbee/guardbee/test/rig/fleettest"
	"github.com/guardbee/guardbee/test/rig/sandbox"
)

const (
	configFile   = "testdata/guardbee.yaml"
	organisation = "api.openshift.com/legal-entity-id"
)

func TestAFleetAnswers(t *testing.T) {
	fleet, err := config.Load(configFile)
	require.NoError(t, err)
	require.NoError(t, server.EnsureNamespaces(t.Context(), "shop", "openshift-operators"))
	w := newWorld(t, fleettest.Processed(t, fleet, "1"), fleettest.Labels(organisation, "acme"))
	w.serve()
	// No --config is given, so all that is known of the fleet's own guardrail comes from the hub.
	w.await(cli.ExitFine, "verify", "1 of 1 clusters are protected")
	report, _ := w.report("verify --config " + configFile)
	require.Equal(t, 1, report.Verification.Counts[evidence.Protected], report.Verification.Groups)
	assert.Empty(t, report.Notes, "the hub has this program's own release")

	for _, part := range []struct {
		name string
		run  func(*testing.T, *world)
	}{{"audit", testAudit}, {"CronJob", testCronJob}, {"exceptions", testExceptions}, {"damage", testDamage}, {"repair", testRepair}, {"orphans", testOrphans}, {"repair CronJob", testRepairCronJob}, {"no false pass", testNoFalsePass}} {
		t.Run(part.name, func(t *testing.T) {
			w := *w
			w.TB = t
			part.run(t, &w)
		})
	}
}

func testAudit(t *testing.T, w *world) {
	finding := func(name string) evidence.Finding {
		_, clusters := w.report("audit " + name)
		require.Len(t, clusters[live].Findings, 1)
		return clusters[live].Findings[0]
	}
	w.expect(cli.ExitFine, "audit pod-validation", `pod-validation +0 +0 +0 +0 +20\d\d-.* or earlier`)
	w.expect(cli.ExitFine, "audit scc-validation", "No stored object can break scc-validation")
	w.expect(cli.ExitCannotRun, "audit no-such", `no chosen cluster a guardrail "no-such"`)

	customer := sandbox.As(t, server, "customer", controlplane.AdminGroup)
	require.NoError(t, server.ApplyYAML(t.Context(), []byte("---\n{apiVersion: v1, kind: ServiceAccount, metadata: {name: default, namespace: openshift-operators}}")))
	for _, name := range []string{"a", "b"} {
		require.NoError(t, customer.Create(t.Context(), &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: name}}))
	}
	require.NoError(t, customer.Create(t.Context(), sandbox.Object(t, `{apiVersion: v1, kind: Pod, metadata: {name: bold, namespace: openshift-operators},
  spec: {containers: [{name: app, image: app}], tolerations: [{key: node-role.kubernetes.io/infra, operator: Exists}]}}`)))
	builtIn := finding("pod-validation")
	binding := &registration.ValidatingAdmissionPolicyBinding{}
	require.NoError(t, server.Client.Get(t.Context(), client.ObjectKey{Name: "sre-pod-validation"}, binding))
	assert.False(t, builtIn.Warnings.Since.Before(binding.CreationTimestamp.Time), "it did not warn before it had a binding")
	assert.Equal(t, []string{"Pod openshift-operators/bold"}, builtIn.Examples)
	assert.Equal(t, new(1), builtIn.Warnings.Count)
	assert.Empty(t, builtIn.Warnings.Missing)

	w.expect(cli.ExitFinding, "audit needs-owner", `needs-owner +1 +1 +2 +unknown`, `default/live +acme +2 +unknown +needs-owner: ConfigMap shop/a`, "none is running")
	assert.Nil(t, finding("needs-owner").Warnings.Count)

	// The API server's connections to pods go where Route sends them, whatever their address.
	pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: controlplane.WebhookNamespace, Name: "server", Labels: map[string]string{"app": controlplane.WebhookService}},
		Spec: corev1.PodSpec{ServiceAccountName: controlplane.WebhookService, Containers: []corev1.Container{{Name: "webhooks", Image: "guardbee"}}}}
	require.NoError(t, server.Client.Create(t.Context(), pod))
	require.NoError(t, server.Client.Status().Patch(t.Context(), pod, sandbox.Merge(`{"status": {"phase": "Running", "podIP": "192.0.2.1", "podIPs": [{"ip": "192.0.2.1"}]}}`)))
	require.NoError(t, server.Route(strings.TrimPrefix(w.Server.MetricsURL, "http://")))
	own := finding("needs-owner").Warnings
	assert.Equal(t, new(2), own.Count, own.Missing)
	assert.Empty(t, own.Missing)
	require.NoError(t, server.Route(w.Server.Address))
	require.NoError(t, server.Client.Delete(t.Context(), pod, client.GracePeriodSeconds(0)))

	draft := sandbox.Configuration(t, `guardrails:
- {name: draft, match: {rules: [{apiGroups: [""], resources: [configmaps]}], namespaces: [shop]},
   checks: [{offenders: "object.metadata.name == 'b' ? ['b'] : []", message: not b.}]}`)
	w.expect(cli.ExitFinding, "audit draft --preview --config "+draft, `draft +1 +1 +1 +-`, "ConfigMap shop/b")
}

// testCronJob runs the documented job's command as its service account, and then without each of its rules.
func testCronJob(t *testing.T, w *world) {
	objects, err := controlplane.Decode(sandbox.Read(t, controlplane.ModuleRoot(), "examples", "fleet-cronjob.yaml"))
	require.NoError(t, err)
	require.NoError(t, server.Apply(t.Context(), objects...))
	job, role := sandbox.One[batchv1.CronJob](t, objects, "CronJob"), sandbox.One[rbacv1.ClusterRole](t, objects, "ClusterRole")
	pod := job.Spec.JobTemplate.Spec.Template.Spec
	kubeconfig, err := server.KubeconfigFile("system:serviceaccount:" + job.Namespace + ":" + pod.ServiceAccountName)
	require.NoError(t, err)
	out := filepath.Join(t.TempDir(), "fleet.prom")
	line := strings.Join(pod.InitContainers[0].Args[1:], " ") + " --kubeconfig " + kubeconfig

	w.await(cli.ExitFine, line+" --out -", `guardbee_fleet_cluster_protected{cluster="default/live",fleet="guardbee",organisation="acme",ring="rest",state="protected"} 1`,
		`guardbee_fleet_violating_objects{cluster="default/live",fleet="guardbee",guardrail="needs-owner",organisation="acme"} 2`)
	w.expect(cli.ExitFine, line+" --out "+out)
	metrics, err := os.ReadFile(out)
	require.NoError(t, err)
	problems, err := promlint.New(strings.NewReader(string(metrics))).Lint()
	require.NoError(t, err)
	assert.Empty(t, problems)
	assert.NotRegexp(t, `guardbee_fleet_warnings{.*needs-owner`, string(metrics), "that count is unknown")

	for i, rule := range role.Rules {
		less := role.DeepCopy()
		less.Rules = slices.Delete(less.Rules, i, i+1)
		require.NoError(t, server.Client.Update(t.Context(), less))
		if rule.Resources[0] == "secrets" {
			w.await(cli.ExitFinding, "verify --kubeconfig "+kubeconfig, "UNREACHABLE: 1", "cannot read its admin kubeconfig")
		} else {
			w.await(cli.ExitCannotRun, "verify --kubeconfig "+kubeconfig, "cannot list "+rule.Resources[0])
		}
	}
}

func testExceptions(t *testing.T, w *world) {
	earlier := filepath.Join(t.TempDir(), "fleet.html")
	w.await(cli.ExitFine, "report --cluster default/live --out "+earlier)
	assert.Regexp(t, `(?s)1 of 1 chosen clusters.*"needs-owner":{"messages":\["`, string(sandbox.Read(t, earlier)))
	w.expect(cli.ExitFine, "except namespace-validation --cluster default/live --mode warn --for 1h --reason migration --timeout 0 --config "+configFile)
	w.pass()
	require.NoError(t, server.InjectCA(t.Context(), w.Server.CA))
	sandbox.Eventually(t, w.createReserved)
	w.await(cli.ExitFine, "verify --allow-relaxed", `Exceptions:\n +namespace-validation .* until 20.* on 1 \(default/live\) .* by `+controlplane.AdminUser)
	w.expect(cli.ExitFinding, "verify -o prometheus", `guardbee_fleet_cluster_protected{.*state="relaxed"} 0`,
		`guardbee_fleet_relaxed_clusters{fleet="guardbee",guardrail="namespace-validation",mode="warn"} 1`)
	_, stdout, _ := w.fleet("status --skip-serving-check")
	assert.Contains(t, stdout, "RELAXED: 1 (default/live)")
	w.expect(cli.ExitFinding, "report", `"protection":"relaxed"`, `"reason":"migration"`)
	w.expect(cli.ExitFine, "report --allow-relaxed -o table --compare "+earlier, `Changes since(?s:.*)namespace-validation +has the new exception \w+ \(warn mode\) +on 1 `)
	w.expect(cli.ExitCannotRun, "report --compare "+configFile, "--compare .*: it is not a")

	// An exception that the hub does not give the cluster is a hole.
	report, _ := w.report("verify")
	w.edit(live, fmt.Sprintf(`{"labels": {"exception.guardbee.managed.openshift.io/%s": null}}`, report.Exceptions[0].ID))
	w.expect(cli.ExitFinding, "verify", "UNPROTECTED: 1", "which the hub does not give it")
	w.setPods(rolledOut)
	w.expect(cli.ExitFine, "repair --yes", `delete +ClusterRoleBinding sre-exception\.`)
	w.pass()
	w.await(cli.ExitFine, "verify")
}

func testDamage(t *testing.T, w *world) {
	binding := &registration.ValidatingAdmissionPolicyBinding{}
	require.NoError(t, server.Client.Get(t.Context(), client.ObjectKey{Name: "sre-scc-validation"}, binding))
	require.NoError(t, server.Client.Delete(t.Context(), binding))
	w.expect(cli.ExitFinding, "verify", `UNPROTECTED: 1 \(default/live\)\n  scc-validation \(policy\): the binding sre-scc-validation is missing`)
	binding.ResourceVersion = ""
	require.NoError(t, server.Client.Create(t.Context(), binding))

	w.Server.Kill()
	w.expect(cli.ExitFinding, "verify", "UNPROTECTED: 1", "check that the server is running")
	require.NoError(t, w.Server.Start())

	w.setPods(appsv1.DaemonSetStatus{DesiredNumberScheduled: 3, NumberAvailable: 3})
	w.await(cli.ExitFinding, "verify", "INCONCLUSIVE: 1", "has replaced its pod on 0 of 3 nodes")
	w.setPods(rolledOut)
}

var rolledOut = appsv1.DaemonSetStatus{DesiredNumberScheduled: 3, NumberAvailable: 3, UpdatedNumberScheduled: 3}

// setPods stands in for the DaemonSet controller.
func (w *world) setPods(status appsv1.DaemonSetStatus) {
	daemonSet := &appsv1.DaemonSet{}
	require.NoError(w, server.Client.Get(w.Context(), client.ObjectKey{Namespace: controlplane.WebhookNamespace, Name: controlplane.WebhookService}, daemonSet))
	daemonSet.Status = status
	daemonSet.Status.ObservedGeneration = daemonSet.Generation
	require.NoError(w, server.Client.Status().Update(w.Context(), daemonSet))
}

func testNoFalsePass(t *testing.T, w *world) {
	silent := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }))
	defer silent.Close()
	w.register("silent", fleettest.Labels(), fmt.Appendf(nil, `{kind: Config, apiVersion: v1, current-context: c, clusters: [{name: c, cluster: {server: %q}}],
		contexts: [{name: c, context: {cluster: c}}]}`, silent.URL))
	w.expect(cli.ExitFinding, "verify --cluster silent --timeout 1s", "UNREACHABLE: 1", "timed out after 1s", "0 of 1 clusters are protected")
	w.expect(cli.ExitFinding, "audit pod-validation --cluster silent --timeout 1s", `pod-validation +0 +0 +0 +unknown`, "1 were not audited in full")
	w.edit("silent", `{"labels": {"api.openshift.com/managed": "false"}}`)
	w.expect(cli.ExitCannotRun, "verify --cluster silent", "default/silent is outside the fleet")

	// These lead to the same cluster, which does not have the canary ring's objects.
	w.register("canary-1", fleettest.Labels(fleettest.Ring, "canary"), w.admin)
	w.register("canary-2", fleettest.Labels(fleettest.Ring, "canary"), w.admin)
	w.register("paused", fleettest.Labels(), w.admin)
	w.edit("paused", `{"annotations": {"hive.openshift.io/syncset-pause": "true"}}`)
	w.register("no-credentials", fleettest.Labels(), nil)
	report, clusters := w.report("verify")
	states := map[string]evidence.State{}
	for name, c := range clusters {
		states[name] = c.Protection
	}
	assert.Equal(t, map[string]evidence.State{live: evidence.Protected, "canary-1": evidence.Unprotected, "canary-2": evidence.Unprotected,
		"paused": evidence.Paused, "no-credentials": evidence.Unreachable}, states)
	alike := report.Verification.Groups[0]
	assert.Equal(t, []string{"default/canary-1", "default/canary-2"}, alike.Clusters)
	assert.Equal(t, "needs-owner", alike.Problems[1].Guardrail, "the first is that Hive has not synced them")
}

func TestEachFormOfEnforcementIsReadFromTheHub(t *testing.T) {
	file := fleettest.Small()
	delete(file.Overrides, "namespace-validation")
	file.Native.OnlyWhere = guardrail.Where(guardrail.In("example.com/native-only", "true"))
	w := newWorld(t, fleettest.Release(t, file, "1"), fleettest.Labels(guardrail.VersionLabel, "4.16"))
	w.serve()
	w.await(cli.ExitFine, "verify")
	w.edit(live, `{"labels": {"`+guardrail.VersionLabel+`": "4.19"}}`)
	w.expect(cli.ExitFinding, "verify", "the policy sre-namespace-validation is", "its status in Hive is pending")
	w.pass()
	w.await(cli.ExitFine, "verify")
	w.edit(live, `{"labels": {"example.com/native-only": "true"}}`)
	w.pass()
	w.await(cli.ExitFine, "verify")
}

func TestAHubWithTheFirstReleaseIsVerifiedAgainstThat(t *testing.T) {
	first, _ := fleettest.FirstRelease(t)
	w := newWorld(t, first, fleettest.Labels())
	w.await(cli.ExitFinding, "verify", "INCONCLUSIVE: 1", "no probe of its webhook server could run")
	w.serve()
	w.await(cli.ExitFine, "verify", "from another release")
	require.NoError(t, server.Client.Delete(t.Context(), &registration.ValidatingWebhookConfiguration{ObjectMeta: metav1.ObjectMeta{Name: "sre-no-debug"}}))
	w.expect(cli.ExitFinding, "verify", `no-debug \(webhook\): the webhook configuration sre-no-debug is missing`)
}
