package evidence_test

import (
	"regexp"
	"slices"
	"testing"

	hivev1 "github.com/openshift/hive/apis/hive/v1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	registration "k8s.io/api/admissionregistration/v1"
	appsv1 "k8s.io/api/apps/v1"
	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/guardbee/guardbee/internal/cli"
	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/pkg/guardrail"
	"github.com/guardbee/guardbee/pkg/syncset"
	"github.com/guardbee/guardbee/test/rig/controlplane"
	"github.com/guardbee/guardbee/test/rig/fleettest"
	"github.com/guardbee/guardbee/test/rig/hivesim"
	"github.com/guardbee/guardbee/test/rig/sandbox"
)

// installed is a world with namespace-validation, a guardrail that fails closed, and an exception.
func installed(t *testing.T) (w *world, withConfig string) {
	file, own := fleettest.Small(), fleettest.Own("closed")
	own.Webhook.FailurePolicy = registration.Fail
	file.Rings, file.Guardrails = nil, []guardrail.Guardrail{own}
	delete(file.Overrides, "namespace-validation")
	text, err := config.Marshal(file)
	require.NoError(t, err)
	w = newWorld(t, fleettest.Release(t, file, "1"), fleettest.Labels(fleettest.Ingress, "false"))
	withConfig = " --config " + sandbox.File(t, text)
	w.expect(cli.ExitFine, "except scc-validation --cluster live --user backup --for 1h --reason restore --timeout 0"+withConfig)
	w.pass()
	sandbox.Eventually(t, func() error { return sandbox.ByPolicy.Check("namespace-validation", w.createReserved()) })
	return w, withConfig
}

// traces names the objects, on the hub and the cluster, that mention guardbee.
func (w *world) traces() (names []string) {
	for _, list := range []client.ObjectList{&hivev1.SelectorSyncSetList{}, &hivev1.ClusterDeploymentList{}, &corev1.ConfigMapList{}, &coordinationv1.LeaseList{},
		&registration.ValidatingWebhookConfigurationList{}, &registration.MutatingWebhookConfigurationList{}, &registration.ValidatingAdmissionPolicyList{},
		&registration.ValidatingAdmissionPolicyBindingList{}, &appsv1.DaemonSetList{}, &corev1.ServiceList{}, &networkingv1.NetworkPolicyList{}, &rbacv1.ClusterRoleList{}} {
		require.NoError(w, server.Client.List(w.Context(), list))
		require.NoError(w, meta.EachListItem(list, func(item runtime.Object) error {
			object := item.(client.Object)
			text, err := yaml.Marshal(object)
			if !slices.Contains(exampleRoles, object.GetName()) && mentionsGuardbee.Match(text) {
				names = append(names, object.GetName())
			}
			return err
		}))
	}
	return names
}

// exampleRoles come with the example CronJobs, which other tests apply.
var exampleRoles = []string{"guardbee-evidence", "guardbee-repair"}

// The stand-in for the other system has an image called guardbee, and the hub names guardbee as a field manager.
var mentionsGuardbee = regexp.MustCompile(`guardbee[-.]|- guardbee`)

func TestChosenClustersStayUninstalledUntilTheirLabelGoes(t *testing.T) {
	w, withConfig := installed(t)
	w.register("other", fleettest.Labels(), nil)
	before := w.traces()
	w.expect(cli.ExitCannotRun, "uninstall --yes", "at least one of the flags")
	w.expect(cli.ExitCannotRun, "uninstall --yes --selector=", "no cluster is chosen")
	w.expect(cli.ExitCannotRun, "uninstall --yes --cluster typo", `no ClusterDeployment "typo"`)
	w.expect(cli.ExitCannotRun, "uninstall --cluster live", "there is no terminal to ask on")
	w.expect(cli.ExitFine, "uninstall --cluster live --dry-run", `lose guardbee: 1 \(default/live\)`, "revoked: 1", "remove the label")
	assert.Equal(t, before, w.traces())
	assert.Empty(t, w.pass().Changes())

	const uninstall = "uninstall --cluster live --yes --timeout 0s"
	w.expect(cli.ExitFinding, uninstall, `PENDING: 1 \(default/live\)`)
	w.pass()
	w.finishDeletingNamespace()
	w.expect(cli.ExitFine, uninstall, "nothing to uninstall")
	sandbox.Eventually(t, w.createReserved)
	w.expect(cli.ExitFinding, "status -o json", `"pending": 1`, "default/other")

	w.edit("other", `{"annotations": {"hive.openshift.io/syncset-pause": "true"}}`)
	w.expect(cli.ExitFine, "rollout --dry-run"+withConfig+parameters("1"), "There is nothing to do")
	for _, line := range []string{"rollout" + parameters("2"), "rollout --rollback"} {
		w.expect(cli.ExitFine, line+" --yes --soak 0s --skip-serving-check"+withConfig, "every ring|default")
		assert.Empty(t, w.pass().Status.SelectorSyncSets, line)
	}
	w.edit(live, `{"labels": {"guardbee.managed.openshift.io/uninstalled": null}}`)
	w.pass()
	sandbox.Eventually(t, func() error { return sandbox.ByPolicy.Check("namespace-validation", w.createReserved()) })

	// Now all of the fleet goes, while the cluster is paused.
	const all = "uninstall --all --yes --timeout 0s"
	w.edit(live, `{"annotations": {"hive.openshift.io/syncset-pause": "true"}}`)
	for range 2 {
		w.expect(cli.ExitFinding, all, `PAUSED: 1 \(default/live\)`)
	}
	w.edit(live, `{"annotations": null}`)
	w.pass()
	w.expect(cli.ExitFine, all, "nothing to uninstall")
	assert.Empty(t, w.traces())
}

func TestAHandBackLeavesNoGap(t *testing.T) {
	w, withConfig := installed(t)
	handBack := "uninstall --all --yes --timeout 0s --hand-back " + sandbox.File(t, fleettest.LegacyTemplate) + parameters("old")
	held := func(reason string) {
		t.Helper()
		w.expect(cli.ExitFinding, handBack, reason)
		assert.Empty(t, w.pass().Only(hivesim.Delete), reason)
		assert.NoError(t, sandbox.ByPolicy.Check("namespace-validation", w.createReserved()), reason)
	}
	w.edit(live, `{"annotations": {"hive.openshift.io/syncset-pause": "true"}}`)
	held("PAUSED: 1")
	w.edit(live, `{"annotations": null}`)
	w.expect(cli.ExitCannotRun, "uninstall --all --yes", "a hand-back is unfinished")
	w.expect(cli.ExitCannotRun, "adopt --yes"+withConfig+parameters("1"), "a hand-back is unfinished")

	var configurations registration.ValidatingWebhookConfigurationList
	require.NoError(t, server.Client.List(t.Context(), &configurations))
	for _, configuration := range configurations.Items {
		for _, webhook := range configuration.Webhooks {
			assert.Equal(t, registration.Ignore, *webhook.FailurePolicy, "the other server would fail %s", webhook.Name)
		}
	}

	w.setPods(appsv1.DaemonSetStatus{DesiredNumberScheduled: 3, NumberAvailable: 3, UpdatedNumberScheduled: 1})
	held("has replaced its pod on 1 of 3 nodes")
	w.setPods(rolledOut)
	held("has no CA bundle")
	certificate, err := controlplane.NewCertificate(t.TempDir())
	require.NoError(t, err)
	for _, configuration := range configurations.Items {
		for i := range configuration.Webhooks {
			configuration.Webhooks[i].ClientConfig.CABundle = certificate.CA
		}
		require.NoError(t, server.Client.Update(t.Context(), &configuration))
	}
	w.expect(cli.ExitFinding, handBack, "PENDING: 1")
	deleted := w.pass().Only(hivesim.Delete)
	assert.NotEmpty(t, deleted)
	for _, set := range fleettest.Legacy(t) {
		for _, write := range deleted {
			assert.NotContains(t, syncset.RefsOf(set), syncset.NewRef(write.Object.APIVersion, write.Object.Kind, write.Object.Namespace, write.Object.Name))
		}
	}
	w.expect(cli.ExitFine, handBack)
	assert.Empty(t, w.pass().Changes())
	assert.Empty(t, w.traces())
	w.expect(cli.ExitFine, handBack, "nothing to uninstall")
}
