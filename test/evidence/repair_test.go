package evidence_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	registration "k8s.io/api/admissionregistration/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/guardbee/guardbee/internal/cli"
	"github.com/guardbee/guardbee/test/rig/controlplane"
	"github.com/guardbee/guardbee/test/rig/fleettest"
	"github.com/guardbee/guardbee/test/rig/sandbox"
)

const admission = "admissionregistration.k8s.io/v1"

func named(apiVersion, kind, namespace, name string) *unstructured.Unstructured {
	return &unstructured.Unstructured{Object: map[string]any{"apiVersion": apiVersion, "kind": kind, "metadata": map[string]any{"namespace": namespace, "name": name}}}
}

func (w *world) alter(object client.Object, operations string) {
	w.Helper()
	require.NoError(w, server.Client.Patch(w.Context(), object, client.RawPatch(types.JSONPatchType, []byte(operations))))
}

func (w *world) has(object client.Object) bool {
	err := server.Client.Get(w.Context(), client.ObjectKeyFromObject(object), object)
	require.True(w, err == nil || apierrors.IsNotFound(err), err)
	return err == nil
}

// orphan makes a policy and a binding that refuse every Secret called refused. Hive wrote them, or else a cluster's owner.
func (w *world) orphan(name string, byHive bool) client.Object {
	labels := "guardbee.managed.openshift.io/guardrail: bygone"
	if byHive {
		labels += `, hive.openshift.io/managed: "true"`
	}
	require.NoError(w, server.ApplyYAML(w.Context(), fmt.Appendf(nil, `---
{apiVersion: %[1]s, kind: ValidatingAdmissionPolicy, metadata: {name: %[2]s, labels: {%[3]s}}, spec: {validations: [{expression: "false"}],
  matchConstraints: {resourceRules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [secrets], resourceNames: [refused]}]}}}
---
{apiVersion: %[1]s, kind: ValidatingAdmissionPolicyBinding, metadata: {name: %[2]s, labels: {%[3]s}}, spec: {policyName: %[2]s, validationActions: [Deny]}}
`, admission, name, labels)))
	return named(admission, "ValidatingAdmissionPolicy", "", name)
}

func testRepair(t *testing.T, w *world) {
	w.await(cli.ExitFine, "repair", "nothing to repair on 1 clusters")
	webhooks := named(admission, "ValidatingWebhookConfiguration", "", "sre-all.built-in")
	w.alter(webhooks, `[{"op": "replace", "path": "/webhooks/0/clientConfig/service/port", "value": 444}, {"op": "add", "path": "/metadata/labels/theirs", "value": "kept"}]`)
	w.alter(named(admission, "ValidatingAdmissionPolicy", "", "sre-namespace-validation"), `[{"op": "add", "path": "/spec/matchConditions/-", "value": {"name": "off", "expression": "false"}}]`)
	w.alter(named("v1", "Service", controlplane.WebhookNamespace, controlplane.WebhookService), `[{"op": "add", "path": "/spec/selector/none", "value": "such"}]`)
	w.alter(named("apps/v1", "DaemonSet", controlplane.WebhookNamespace, controlplane.WebhookService), `[{"op": "add", "path": "/spec/template/spec/runtimeClassName", "value": "none"}]`)
	binding := &registration.ValidatingAdmissionPolicyBinding{ObjectMeta: metav1.ObjectMeta{Name: "sre-scc-validation"}}
	require.NoError(t, server.Client.Delete(t.Context(), binding))
	require.NoError(t, server.Client.Delete(t.Context(), named(admission, "ValidatingWebhookConfiguration", "", "sre-all.own")))

	_, stdout, _ := w.fleet("verify -o yaml")
	assert.Regexp(t, `(?s)calls\s+openshift-validation-webhook/validation-webhook:444.*guardbee fleet repair`, stdout)
	w.expect(cli.ExitFinding, "repair --dry-run", `restore ValidatingWebhookConfiguration sre-all.built-in: webhooks\[.*\].clientConfig.service.port`,
		`restore ValidatingAdmissionPolicy sre-namespace-validation: spec.matchConditions\[off\]`, `restore Service .*: spec.selector.none`,
		`restore DaemonSet .*: spec.template.spec.runtimeClassName`, `create +ValidatingAdmissionPolicyBinding sre-scc-validation`)
	require.False(t, w.has(binding))

	w.whileRollingPods(func() { w.expect(cli.ExitFine, "repair", "1 of 1 clusters are protected") })
	require.True(t, w.has(binding) && w.has(webhooks))
	assert.Equal(t, "kept", webhooks.GetLabels()["theirs"])
	assert.NotEmpty(t, binding.Annotations[corev1.LastAppliedConfigAnnotation], "Hive needs it to remove a field later")
	w.expect(cli.ExitFine, "repair -o json", `"repairs": \[\]`)
}

// whileRollingPods stands in for the DaemonSet controller during some work.
func (w *world) whileRollingPods(work func()) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		work()
	}()
	for {
		select {
		case <-done:
			return
		case <-time.After(interval):
			daemonSet := named("apps/v1", "DaemonSet", controlplane.WebhookNamespace, controlplane.WebhookService)
			require.True(w, w.has(daemonSet))
			require.NoError(w, server.Client.Status().Patch(w.Context(), daemonSet, sandbox.Merge(fmt.Sprintf(`{"status": {"observedGeneration": %d}}`, daemonSet.GetGeneration()))))
		}
	}
}

func testOrphans(t *testing.T, w *world) {
	ours, theirs := w.orphan("sre-bygone", true), w.orphan("acme-bygone", false)
	w.expect(cli.ExitFinding, "verify", "UNPROTECTED: 1", "the ValidatingAdmissionPolicy sre-bygone is left over")

	w.Server.Kill()
	w.expect(cli.ExitFinding, "repair --timeout 6s", "delete +ValidatingAdmissionPolicy sre-bygone")
	assert.True(t, w.has(ours), "it may be all that protects a cluster whose server is down")
	require.NoError(t, w.Server.Start())

	w.expect(cli.ExitFine, "repair")
	assert.False(t, w.has(ours))
	assert.True(t, w.has(theirs))
	w.remove("acme-bygone")
}

func (w *world) remove(policy string) {
	for _, kind := range []string{"ValidatingAdmissionPolicyBinding", "ValidatingAdmissionPolicy"} {
		require.NoError(w, server.Client.Delete(w.Context(), named(admission, kind, "", policy)))
	}
}

// testRepairCronJob runs the documented job's command as its service account.
func testRepairCronJob(t *testing.T, w *world) {
	objects, err := controlplane.Decode(sandbox.Read(t, controlplane.ModuleRoot(), "examples", "fleet-repair-cronjob.yaml"))
	require.NoError(t, err)
	require.NoError(t, server.Apply(t.Context(), objects...))
	job := sandbox.One[batchv1.CronJob](t, objects, "CronJob")
	pod := job.Spec.JobTemplate.Spec.Template.Spec
	kubeconfig, err := server.KubeconfigFile("system:serviceaccount:" + job.Namespace + ":" + pod.ServiceAccountName)
	require.NoError(t, err)
	binding := named(admission, "ValidatingAdmissionPolicyBinding", "", "sre-scc-validation")
	require.NoError(t, server.Client.Delete(t.Context(), binding))
	w.await(cli.ExitFine, strings.Join(slices.Concat(pod.Containers[0].Args[1:], []string{"--kubeconfig", kubeconfig}), " "), "1 of 1 clusters are protected")
	assert.True(t, w.has(binding))
}

func TestUninstallDeletesWhatHiveHasLostTrackOf(t *testing.T) {
	w := newWorld(t, fleettest.Release(t, fleettest.Small(), "1"), fleettest.Labels())
	ours, theirs := w.orphan("sre-bygone", true), w.orphan("sre-theirs", false)
	w.expect(cli.ExitFinding, "uninstall --all --yes --timeout 0s")
	assert.True(t, w.has(ours), "Hive has not finished")
	w.pass()
	w.expect(cli.ExitFine, "uninstall --all --yes", `which no set delivers: 1 \(default/live\)`)
	assert.False(t, w.has(ours))
	assert.True(t, w.has(theirs))
	w.remove("sre-theirs")
	w.expect(cli.ExitFine, "uninstall --all --yes", "nothing to uninstall")

	w.expect(cli.ExitCannotRun, "verify -o prometheus", `guardbee_fleet_chosen_clusters{fleet="guardbee"} 0`, `guardbee_fleet_hub_up{fleet="guardbee",hub=""} 1`)
	w.expect(cli.ExitCannotRun, "verify -o prometheus --selector no=such", `guardbee_fleet_chosen_clusters{fleet="guardbee"} 0`, "has such labels")
	stranger, err := server.KubeconfigFile("stranger")
	require.NoError(t, err)
	w.expect(cli.ExitFine, "report -o prometheus --exit-zero --kubeconfig "+stranger, `guardbee_fleet_hub_up{fleet="guardbee",hub=""} 0`, "cannot list")
}
