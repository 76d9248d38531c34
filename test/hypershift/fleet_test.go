package hypershift_test

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	hiveinternal "github.com/openshift/hive/apis/hiveinternal/v1alpha1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	registration "k8s.io/api/admissionregistration/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/fleet/status"
	"github.com/guardbee/guardbee/pkg/guardrail"
	"github.com/guardbee/guardbee/pkg/syncset"
	"github.com/guardbee/guardbee/test/rig/fleettest"
	"github.com/guardbee/guardbee/test/rig/hostedsim"
	"github.com/guardbee/guardbee/test/rig/sandbox"
)

const shopID = "canary/clusters/shop"

// The steps build on each other.
func TestHostedClustersAreMembersOfTheFleet(t *testing.T) {
	w := newWorld(t)
	w.theirTemplate(t)
	for _, step := range []struct {
		name string
		run  func(*testing.T)
	}{
		{"adopt takes the package over in place", w.adopts},
		{"status, plan, diff and verify know the guest", w.knowsTheGuest},
		{"repair undoes an edit on the guest", w.repairs},
		{"bad releases halt at the canary", w.haltsBadReleases},
		{"an exception reaches one guest, and ends", w.excepts},
		{"a pipeline gates on the guest, and declares an exception", w.runsAPipeline},
		{"a guest that cannot be reached is not protected", w.missesTheGuest},
		{"a hand-back keeps the package at work", w.handsBack},
		{"uninstall removes the package", w.uninstalls},
	} {
		t.Run(step.name, step.run)
	}
}

// theirTemplate installs a package through ACM's hub, as the Template of `render package` does.
func (w *world) theirTemplate(t *testing.T) {
	file := fleettest.Small()
	folder := renderPackage(t, "--config", configuration(t, file))
	repository, digest, _ := strings.Cut(w.publish(t, folder), "@")
	sets, err := (&syncset.Reader{Values: map[string]string{"REGISTRY_IMG": repository, "IMAGE_DIGEST": digest, "OPERATOR_IMAGE": "example.com/old", "IMAGE_TAG": "v0"}}).
		Read(filepath.Join(folder, syncset.TemplateFile))
	require.NoError(t, err)
	text, err := syncset.List(sets)
	require.NoError(t, err)
	w.template = sandbox.File(w.files, text)
	require.NoError(t, w.hub.Client.Create(t.Context(), &sets[0]))
	w.assertRefused(t, "customer")
}

func (w *world) adopts(t *testing.T) {
	before := w.installed(t)
	w.good = w.release(t, hostedFleet(), "v1")
	assert.Contains(t, w.fleet(t, 2, "rollout", w.good, "--yes"), "take them over with `guardbee fleet adopt`")
	w.fleet(t, 0, "adopt", w.good, "--yes", "--soak", "0s")
	after := w.installed(t)
	assert.Equal(t, before.GetUID(), after.GetUID())
	assert.Equal(t, "example.com/guardbee@sha256:v1", serverImage(after))
	w.assertRefused(t, "customer")
}

func (w *world) knowsTheGuest(t *testing.T) {
	var report status.Report
	require.NoError(t, json.Unmarshal([]byte(w.fleet(t, 0, "status", "-o", "json")), &report))
	assert.Equal(t, status.Counts{Current: 1, Unreachable: 1}, report.Hosted)
	assert.Equal(t, 2, report.Rings[0].Current, "the canary ring has the management cluster and its guest")

	assert.Contains(t, w.fleet(t, 0, "plan"), "canary (hosted)")
	assert.Regexp(t, `scc-validation +deny +webhook\+policy +in the package`, w.fleet(t, 0, "plan", "id-of-shop"))
	warning := hostedFleet()
	warning.Overrides[fleettest.Ungated] = config.Override{Switch: config.Switch{Mode: guardrail.Warn}}
	assert.Regexp(t, `HOSTED GUARDRAIL.*\nscc-validation +0 +0 +2 +deny to warn`, w.fleet(t, 0, "diff", w.release(t, warning, "v1")))
	assert.Contains(t, w.fleet(t, 0, "verify", "--cluster", "shop", "-o", "json"), `"hosted": true`)
	w.fleet(t, 0, "audit", "--cluster", "shop")
}

func (w *world) haltsBadReleases(t *testing.T) {
	refusedPolicy := func(folder string) {
		path := filepath.Join(folder, "policies.yaml.gotmpl")
		require.NoError(t, os.WriteFile(path, bytes.ReplaceAll(sandbox.Read(t, path), []byte("reason: Forbidden"), []byte("reason: Unheard")), 0o600))
	}
	unknown, mismatched := hostedFleet(), hostedFleet()
	unknown.Hosted.Package = w.unknownImage
	mismatched.Hosted.Package, mismatched.Guardrails = w.lastImage, []guardrail.Guardrail{fleettest.Own("widgets")}
	rest := w.set(t, "guardbee-apply-hosted")
	for _, bad := range []struct{ release, timeout, reason string }{
		{w.release(t, unknown, "v1"), "5m", "its package cannot be pulled"},
		{w.release(t, mismatched, "v1"), "5m", "rendered from another configuration"},
		{w.release(t, hostedFleet(), "v1", refusedPolicy), "5m", "Unheard"},
		{w.release(t, hostedFleet(), hostedsim.Crashing), "1s", "its "},
	} {
		output := w.fleet(t, 1, "rollout", bad.release, "--yes", "--soak", "0s", "--timeout", bad.timeout, "--max-failures", "100%")
		assert.Contains(t, output, "halted at ring canary: none of its hosted clusters is running the new package")
		assert.Contains(t, output, shopID)
		assert.Contains(t, output, bad.reason)
		if strings.HasPrefix(bad.reason, "rendered") {
			var planned struct{ Repairs []json.RawMessage }
			require.NoError(t, json.NewDecoder(strings.NewReader(w.fleet(t, 1, "repair", "--cluster", "shop", "--dry-run", "-o", "json"))).Decode(&planned))
			assert.Empty(t, planned.Repairs, "a guest must not get the objects of a release that it does not run")
		}
		w.assertRefused(t, "customer")
	}
	sandbox.EventuallyAssert(t, func(c *assert.CollectT) { assert.Contains(c, w.fleet(t, 1, "status"), `Phase "deploy" failed`) })
	assert.Equal(t, rest.Spec.Resources, w.set(t, "guardbee-apply-hosted").Spec.Resources, "the last ring must keep its package")
	w.fleet(t, 0, "rollout", "--rollback", "--yes")
	assert.Equal(t, "example.com/guardbee@sha256:v1", serverImage(w.installed(t)))
}

func (w *world) excepts(t *testing.T) {
	grant := func(cluster, duration string) (id string) {
		var done struct{ Exceptions []struct{ ID string } }
		output := w.fleet(t, 0, "except", fleettest.Ungated, "--cluster", cluster, "--user", "robot", "--for", duration, "--reason", sandbox.Awkward, "-o", "json")
		require.NoError(t, json.Unmarshal([]byte(output), &done))
		assert.Contains(t, output, `"in force"`)
		return done.Exceptions[0].ID
	}
	id := grant("shop", "1h")
	w.assertAdmitted(t, "robot")
	w.assertRefused(t, "customer")
	assert.Contains(t, w.fleet(t, 0, "except", "list"), shopID)
	w.fleet(t, 0, "verify", "--cluster", "shop")
	elsewhere := hostedsim.Named("package-operator.run/v1alpha1", "ObjectTemplate", "clusters-new", "guardbee-exception-"+id)
	sandbox.AwaitGone(t, w.management.Cluster, elsewhere)
	sandbox.AwaitGone(t, w.management.Cluster, &registration.ValidatingWebhookConfiguration{ObjectMeta: metav1.ObjectMeta{Name: "sre-exception." + id}})

	assert.Equal(t, id, grant("id-of-shop", "2h"))
	w.fleet(t, 0, "except", fleettest.Ungated, "--cluster", "shop", "--user", "robot", "--for", "15s", "--reason", "r", "--timeout", "0")
	w.assertRefused(t, "robot")
	assert.Contains(t, w.fleet(t, 0, "except", "revoke", id), "REMOVED")

	assert.Contains(t, w.fleet(t, 0, "except", fleettest.Ungated, "--selector", "api.openshift.com/id=id-of-shop", "--off", "--for", "1h", "--reason", "r"), "IN FORCE: 1 ("+shopID)
	w.assertAdmitted(t, "customer")
	var listed struct{ Exceptions []struct{ ID string } }
	require.NoError(t, json.Unmarshal([]byte(w.fleet(t, 0, "except", "list", "-o", "json")), &listed))
	w.fleet(t, 0, "except", "revoke", listed.Exceptions[0].ID)
	w.assertRefused(t, "customer")
}

func (w *world) runsAPipeline(t *testing.T) {
	file := hostedFleet()
	for user, id := range map[string]string{"robot": "id-of-shop", "stranger": "another"} {
		file.Exceptions = append(file.Exceptions, config.Exception{Guardrail: fleettest.Ungated, Clusters: guardrail.Where(guardrail.In("api.openshift.com/id", id)),
			Exemption: guardrail.Exemption{Callers: guardrail.Callers{Users: []string{user}}, Until: "2999-01-01", Reason: "r"}})
	}
	next := w.release(t, file, "v2")
	sets, err := new(syncset.Reader).Read(next)
	require.NoError(t, err)
	for _, set := range sets {
		w.put(t, set)
	}
	w.fleet(t, 0, "status", next, "--wait", "5m")
	assert.Equal(t, "example.com/guardbee@sha256:v2", serverImage(w.installed(t)))
	w.assertAdmitted(t, "robot")
	w.assertRefused(t, "stranger")

	w.fleet(t, 0, "rollout", w.good, "--yes", "--soak", "0s")
	w.assertRefused(t, "robot")
}

func (w *world) missesTheGuest(t *testing.T) {
	withBroken := func(on client.Client, namespace, name string, check func()) {
		secret := hostedsim.Named("v1", "Secret", namespace, name)
		require.NoError(t, on.Get(t.Context(), client.ObjectKeyFromObject(secret), secret))
		require.NoError(t, on.Delete(t.Context(), secret))
		check()
		secret.SetResourceVersion("")
		require.NoError(t, on.Create(t.Context(), secret))
	}
	withBroken(w.management.Client, "clusters", "shop-admin-kubeconfig", func() {
		assert.Contains(t, w.fleet(t, 1, "verify", "--cluster", "shop", "-o", "json"), `"protection": "unreachable"`)
	})
	withBroken(w.hub.Client, "default", "canary-admin", func() {
		assert.Contains(t, w.fleet(t, 1, "status"), "canary/*")
		assert.Contains(t, w.fleet(t, 1, "verify", "--selector", "api.openshift.com/id=id-of-shop"), "canary/*")
	})
}

func (w *world) handsBack(t *testing.T) {
	before := w.installed(t)
	classic := []string{"uninstall", "--all", "--yes", "--skip-serving-check", "--hand-back", sandbox.File(t, fleettest.LegacyTemplate)}
	for name, value := range fleettest.Values("old") {
		classic = append(classic, "-p", name+"="+value)
	}
	assert.Contains(t, w.fleet(t, 2, classic...), "the fleet has hosted clusters")
	w.fleet(t, 0, append(classic, "--hand-back", w.template)...)
	sandbox.AwaitGone(t, w.management.Cluster, hostedsim.Named("policy.open-cluster-management.io/v1", "ConfigurationPolicy", syncset.PolicyNamespace, "guardbee-package"))
	sandbox.EventuallyAssert(t, func(c *assert.CollectT) { assert.Equal(c, "example.com/old:v0", serverImage(w.installed(t))) })
	assert.Equal(t, before.GetUID(), w.installed(t).GetUID())
	w.assertRefused(t, "customer")
}

func (w *world) uninstalls(t *testing.T) {
	w.fleet(t, 0, "adopt", w.good, "--yes", "--soak", "0s", "--skip-serving-check")
	assert.Contains(t, w.fleet(t, 2, "uninstall", "--cluster", "shop", "--yes"), "loses guardbee only with its management cluster")

	require.NoError(t, sandbox.Register(t.Context(), w.hub, "shop", fleettest.Labels(), nil, hiveinternal.ClusterSyncStatus{}))
	assert.Contains(t, w.fleet(t, 2, "uninstall", "--cluster", "shop", "--yes"), `2 clusters have the name "shop"`)
	assert.Contains(t, w.fleet(t, 2, "except", fleettest.Ungated, "--cluster", "shop", "--off", "--for", "1h", "--reason", "r"), `2 clusters have the name "shop"`)
	require.NoError(t, w.hub.Client.Delete(t.Context(), hostedsim.Named("hive.openshift.io/v1", "ClusterDeployment", "default", "shop")))

	w.fleet(t, 0, "uninstall", "--all", "--yes")
	w.assertAdmitted(t, "customer")
	sandbox.AwaitGone(t, w.hub, hostedsim.Named("hive.openshift.io/v1", "SelectorSyncSet", "", syncset.RemovalName("guardbee")))
}

func serverImage(pkg *unstructured.Unstructured) string {
	image, _, _ := unstructured.NestedString(pkg.Object, "spec", "config", "image")
	return image
}
