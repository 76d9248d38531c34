package exceptions_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	registration "k8s.io/api/admissionregistration/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/guardbee/guardbee/internal/cli"
	"github.com/guardbee/guardbee/internal/fleet/exception"
	"github.com/guardbee/guardbee/pkg/guardrail"
	"github.com/guardbee/guardbee/test/rig/controlplane"
	"github.com/guardbee/guardbee/test/rig/sandbox"
)

const (
	backup     = "system:serviceaccount:backup:operator"
	namespaces = "namespace-validation"

	reserved     = "{apiVersion: v1, kind: Namespace, metadata: {name: redhat-backup}}"
	draft        = "{apiVersion: v1, kind: ConfigMap, metadata: {name: draft, namespace: shop}, data: {owner: me}}"
	noOwner      = "{apiVersion: v1, kind: ConfigMap, metadata: {name: plain, namespace: shop}}"
	draftNoOwner = "{apiVersion: v1, kind: ConfigMap, metadata: {name: draft, namespace: shop}}"
	unlabelled   = "{apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: plain, namespace: shop}, spec: {podSelector: {}}}"
	workload     = `{apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: shop}, spec: {selector: {matchLabels: {a: b}},
  template: {metadata: {labels: {a: b}}, spec: {hostNetwork: true, containers: [{name: web, image: web}]}}}}`
)

func TestExceptions(t *testing.T) {
	w := newWorld(t)
	w.run("one caller passes one guardrail, until it is revoked", oneCaller)
	w.run("groups, patterns and namespaces", callers)
	w.run("a rule that cannot be evaluated", evaluationErrors)
	w.run("warn mode, and off everywhere", modes)
	w.run("what cannot grant an exception", forgeries)
	w.run("a release that is too old", tooOld)
	for name, label := range map[string][2]string{"native-only": {nativeOnly, "true"}, "webhooks only": {guardrail.VersionLabel, "4.16"}} {
		w.run("it ends by itself: "+name, func(w *world) {
			defer w.label(label[0], w.labels()[label[0]])
			w.label(label[0], label[1])
			ends(w)
		})
	}
}

func oneCaller(w *world) {
	w.refuses(w.try(reserved, backup), byPolicy, namespaces)
	id := w.grant(namespaces + " --service-account backup:operator --for 4h")
	assert.NoError(w, w.try(reserved, backup)(), "it must be in force once it is confirmed")
	// On a busy machine the call that the server would log can time out.
	require.Eventually(w, func() bool {
		return w.try(reserved, backup)() == nil && strings.Contains(w.Server.Logs(), `"exception":"`+id)
	}, time.Minute, 200*time.Millisecond)
	w.withServerDown(func() {
		w.refuses(w.try(reserved, backup+"2"), byPolicy, namespaces)
		w.refuses(w.try(reserved, "admin", controlplane.AdminGroup), byPolicy, namespaces)
		w.refuses(w.try(draft, backup), byPolicy, "no-drafts")
		r := w.except(cli.ExitFinding, namespaces+" --service-account backup:operator --for 5h --cluster payments --reason longer --timeout 1ms")
		assert.Equal(w, id, r.Exceptions[0].ID)
		assert.Equal(w, exception.Unconfirmed, r.Outcomes[0].State)
	})
	for _, line := range []string{"fleet except list", "fleet plan", "fleet plan payments"} {
		assert.Regexp(w, id+" +"+namespaces+" .*backup:operator.* default/payments +longer", w.command(cli.ExitFine, line))
	}
	assert.Contains(w, w.command(cli.ExitFinding, "fleet status"), id)
	assert.NotContains(w, w.command(cli.ExitFine, "fleet plan away"), id)

	assert.Equal(w, exception.Removed, w.except(cli.ExitFine, "revoke --timeout 2m "+id).Outcomes[0].State)
	w.refuses(w.try(reserved, backup), byPolicy, namespaces)
	assert.Equal(w, sandbox.Labels("4.19"), w.labels())
}

func callers(w *world) {
	w.grant("no-drafts --group editors --for 1h")
	w.grant("no-host-network --service-account backup:* --namespace shop --for 1h")
	w.grant(namespaces + " --user *@example.com --for 1h")
	w.admits(w.try(draft, "ann", "editors"))
	w.admits(w.try(workload, backup))
	w.admits(w.try(reserved, "ann@example.com"))
	// RBAC cannot tell these from the excepted callers, so the server does.
	w.refuses(w.try(draft, "admin", controlplane.AdminGroup), byWebhook, "no-drafts")
	w.refuses(w.try(reserved, "ann@example.org"), byWebhook, namespaces)
	w.refuses(w.try(draft, "ann", "readers"), byPolicy, "no-drafts")
	w.refuses(w.try(workload, "ann", "editors"), byPolicy, "no-host-network")
}

func evaluationErrors(w *world) {
	for manifest, name := range map[string]string{noOwner: "fragile", unlabelled: "fragile-closed"} {
		sandbox.AssertRefused(w.T, w.try(manifest, backup), byPolicy, "no such key")
		w.grant(name + " --service-account backup:operator --for 1h")
		w.admits(w.try(manifest, backup))
		sandbox.AssertRefused(w.T, w.try(manifest, "ann"), byPolicy, "no such key")
	}
	w.refuses(w.try(draftNoOwner, backup), byPolicy, "no-drafts")
}

func modes(w *world) {
	w.grant("no-drafts --mode warn --for 1h")
	w.admits(w.try(draft, "ann"))
	assert.Contains(w, w.Server.Logs(), `"msg":"request warned","guardrail":"no-drafts"`)

	r := w.except(cli.ExitFinding, namespaces+" --all --off --for 1h --reason incident --timeout 2m")
	require.Len(w, r.Outcomes, 2)
	assert.Contains(w, r.Outcomes[0].Detail, "not answering")
	assert.Equal(w, exception.Outcome{State: exception.InForce, Clusters: []string{"default/payments"}}, r.Outcomes[1])
	w.admits(w.try(reserved, "ann"))
	report := w.command(cli.ExitFine, "verify --only "+namespaces+",fragile --labels "+w.labels().String())
	assert.Contains(w, report, "the exception "+r.Exceptions[0].ID+" may explain this")
}

func forgeries(w *world) {
	w.refuses(w.try(`{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingWebhookConfiguration,
  metadata: {name: mine, labels: {guardbee.managed.openshift.io/exception: mine}}}`, "admin", controlplane.AdminGroup), byPolicy, "guardbee-protection")

	id := w.grant("no-drafts --user ann --for 1h")
	configuration := &registration.ValidatingWebhookConfiguration{}
	configuration.Name = "sre-exception." + id
	require.NoError(w, w.Client.Delete(w.Context(), configuration))
	w.refuses(w.try(draft, "ann"), byWebhook, "no-drafts")

	everything := sandbox.Object(w.T, `{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding, metadata: {name: everything},
  roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: cluster-admin}, subjects: [{kind: Group, name: "system:serviceaccounts"}]}`)
	require.NoError(w, w.Client.Create(w.Context(), everything))
	defer func() { require.NoError(w, w.Client.Delete(w.Context(), everything)) }()
	w.refuses(w.try(draft, "ann"), byPolicy, "no-drafts")
	w.refuses(w.try(reserved, "ann"), byPolicy, namespaces)
}

func tooOld(w *world) {
	policy := &registration.ValidatingAdmissionPolicy{}
	require.NoError(w, w.Client.Get(w.Context(), client.ObjectKey{Name: "sre-scc-validation"}, policy))
	require.NoError(w, w.Client.Patch(w.Context(), policy, sandbox.Merge(`{"spec":{"validations":[{"expression":"true"}]}}`)))
	r := w.except(cli.ExitFinding, "scc-validation --off --cluster payments --for 1h --reason incident --timeout 2m")
	assert.Equal(w, exception.TooOld, r.Outcomes[0].State)
}

func ends(w *world) {
	const line = namespaces + " --service-account backup:operator"
	id := w.grant(line + " --for 1h")
	w.admits(w.try(reserved, backup))
	end := w.except(cli.ExitFine, line+" --for 5s --cluster payments --reason shorter --timeout 0").Exceptions[0].Until
	w.sync()
	// From here on, nothing acts on the hub or the cluster.
	w.refuses(w.try(reserved, backup), byWebhook, namespaces)
	assert.False(w, time.Now().Before(end), "it ended early")

	assert.Regexp(w, id+".*EXPIRED", w.command(cli.ExitFine, "fleet except clear"))
	assert.Empty(w, w.except(cli.ExitFine, "list").Exceptions)
}
