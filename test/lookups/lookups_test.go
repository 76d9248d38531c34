// Package lookups_test runs rules that read the namespace and other objects on a real API server, with
// no permissions but those that were rendered.
package lookups_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	rbacv1 "k8s.io/api/rbac/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/guardbee/guardbee/internal/cli"
	"github.com/guardbee/guardbee/test/rig/controlplane"
	"github.com/guardbee/guardbee/test/rig/sandbox"
)

const more = `
  - name: settings
    match: {rules: [{apiGroups: [""], resources: [configmaps]}], exceptNamespaces: [$managed, platform]}
    reads:
      banned: {resource: configmaps, namespace: platform, name: banned}
      account: {resource: serviceaccounts, namespaceExpression: request.namespace, nameExpression: object.data.account}
      widgets: {apiGroup: example.com, apiVersion: v1, resource: widgets, namespaceExpression: request.namespace, fields: [metadata.name]}
    checks:
      - {offenders: "object.data.filter(key, key in reads.banned.?data.orValue({}))", message: That key is banned.}
      - {expression: "!has(object.data.account) || reads.account != null", message: There is no such account.}
      - {expression: "!has(object.data.widget) || size(reads.widgets) == 0", message: There is a widget.}
  - name: outside-namespaces
    match: {rules: [{apiGroups: [""], resources: [namespaces]}], names: [probe]}
    checks: [{expression: "namespaceObject != null", message: It is null.}]
overrides: {"*": {enabled: false}}
schemas: {allow: [unique-route-host, outside-namespaces]}
`

func configuration(t *testing.T) string {
	text := "guardrails:\n"
	for _, example := range []string{"team-registry", "unique-route-host", "image-mirror"} {
		_, guardrails, _ := strings.Cut(string(sandbox.Read(t, "../../examples", example, "guardbee.yaml")), "\nguardrails:\n")
		text += guardrails
	}
	// A read may take a quarter of the timeout, and a test's machine can be busy.
	text = strings.ReplaceAll(text+more, "\n    match:", "\n    webhook: {timeoutSeconds: 20}\n    match:")
	return sandbox.Configuration(t, text)
}

type world struct {
	*testing.T
	*sandbox.Managed
	customer client.Client
}

// store writes as SRE, whom no guardrail refuses.
func (w world) store(format string, args ...any) *unstructured.Unstructured {
	object := sandbox.Object(w.T, fmt.Sprintf(format, args...))
	require.NoError(w, sandbox.As(w.T, w.Cluster, sandbox.SRE, controlplane.AdminGroup).Create(w.Context(), object))
	return object
}

func (w world) try(format string, args ...any) error {
	return w.customer.Create(w.Context(), sandbox.Object(w.T, fmt.Sprintf(format, args...)), client.DryRunAll)
}

func (w world) awaitRefusal(by sandbox.Denial, guardrail, text, format string, args ...any) {
	w.Helper()
	sandbox.EventuallyAssert(w.T, func(t *assert.CollectT) {
		err := w.try(format, args...)
		assert.NoError(t, by.Check(guardrail, err))
		assert.ErrorContains(t, err, text)
	})
}

func (w world) awaitAdmitted(format string, args ...any) {
	w.Helper()
	sandbox.Eventually(w.T, func() error { return w.try(format, args...) })
}

func (w world) run(args ...string) string {
	var out strings.Builder
	kubeconfig, err := w.KubeconfigFile(controlplane.AdminUser, controlplane.AdminGroup)
	require.NoError(w, err)
	cli.Run(w.Context(), append(args, "--kubeconfig", kubeconfig), nil, &out, &out)
	return out.String()
}

const (
	namespace = `{apiVersion: v1, kind: Namespace, metadata: {name: %s, labels: {example.com/team: %s}}}`
	pod       = `{apiVersion: v1, kind: Pod, metadata: {name: web, namespace: %s, finalizers: [example.com/f]}, spec: {containers: [{name: a, image: registry.example.com/%s/a}]}}`
	route     = `{apiVersion: route.openshift.io/v1, kind: Route, metadata: {name: web, namespace: %s, finalizers: [example.com/f]}, spec: {host: %s, to: {kind: Service, name: a}}}`
	settings  = `{apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: customer-a}, data: {%s}}`
	letGo     = `{"metadata": {"finalizers": null}}`
)

func TestLookupsOnACluster(t *testing.T) {
	crds := []*controlplane.CRD{
		controlplane.StandInCRD("route.openshift.io/v1", "Route", "routes", apiextensionsv1.NamespaceScoped),
		controlplane.StandInCRD("monitoring.coreos.com/v1", "PrometheusRule", "prometheusrules", apiextensionsv1.NamespaceScoped),
		controlplane.StandInCRD("monitoring.coreos.com/v1", "ServiceMonitor", "servicemonitors", apiextensionsv1.NamespaceScoped),
	}
	cluster := sandbox.StartCluster(t, controlplane.Options{Version: controlplane.OldestPolicyVersion, CRDs: crds})
	file := configuration(t)
	sets, err := sandbox.Sets("--config", file)
	require.NoError(t, err)
	managed := sandbox.Install(t, cluster, sandbox.Labels("4.16"), "--config", file)
	customer := sandbox.As(t, cluster, "customer", controlplane.AdminGroup)
	step := func(name string, run func(w world)) {
		// Each step builds on the objects of those before it.
		require.True(t, t.Run(name, func(t *testing.T) { run(world{t, managed, customer}) }))
	}

	step("the server has only the permissions that its reads need", func(w world) {
		var role rbacv1.ClusterRole
		require.NoError(w, cluster.Client.Get(w.Context(), client.ObjectKey{Name: "validation-webhook-reader"}, &role))
		var rules []string
		for _, rule := range role.Rules {
			rules = append(rules, fmt.Sprint(rule.Resources, rule.ResourceNames, rule.Verbs))
		}
		assert.ElementsMatch(w, []string{"[namespaces] [] [get list watch]", "[routes] [] [list watch]", "[widgets] [] [list watch]",
			"[configmaps] [banned] [get list watch]", "[configmaps] [mirrors] [get list watch]", "[serviceaccounts] [] [get]"}, rules)
	})
	namespaceRule := func(by sandbox.Denial, prefix string) func(w world) {
		return func(w world) {
			w.store(namespace, prefix+"a", "shop")
			w.awaitRefusal(by, "team-registry", "registry.example.com/bank/a: Use an image from registry.example.com/shop/.", pod, prefix+"a", "bank")
			w.awaitRefusal(by, "outside-namespaces", "It is null.", namespace, "probe", "none")
			for i := range 10 {
				name := fmt.Sprint(prefix, i)
				w.store(namespace, name, name)
				assert.NoError(w, by.Check("team-registry", w.try(pod, name, "shop")), "a namespace that is a moment old")
				assert.NoError(w, w.try(pod, name, name))
			}
			old, home := w.store(pod, prefix+"a", "shop"), sandbox.Object(w.T, fmt.Sprintf(namespace, prefix+"a", "shop"))
			require.NoError(w, cluster.Client.Patch(w.Context(), home, sandbox.Merge(`{"metadata": {"labels": {"example.com/team": "bank"}}}`)))
			w.awaitRefusal(by, "team-registry", "registry.example.com/bank/.", pod, prefix+"a", "shop")
			assert.NoError(w, customer.Patch(w.Context(), old, sandbox.Merge(letGo)))
		}
	}
	step("the server reads the namespace", namespaceRule(sandbox.ByWebhook, "customer-"))
	step("a list follows the cluster", func(w world) {
		taken := w.store(route, "customer-0", "shop.example.com")
		w.awaitRefusal(sandbox.ByWebhook, "unique-route-host", "shop.example.com", route, "customer-a", "shop.example.com")
		assert.NoError(w, w.try(route, "customer-a", "free.example.com"))
		assert.NoError(w, customer.Patch(w.Context(), w.store(route, "customer-1", "shop.example.com"), sandbox.Merge(letGo)))
		w.store(route, "customer-2", "gone.example.com")
		w.awaitRefusal(sandbox.ByWebhook, "unique-route-host", "gone.example.com", route, "customer-a", "gone.example.com")
		taken.SetNamespace("customer-2")
		require.NoError(w, customer.Patch(w.Context(), taken, sandbox.Merge(letGo)))
		require.NoError(w, customer.Delete(w.Context(), taken))
		w.awaitAdmitted(route, "customer-a", "gone.example.com")
	})
	step("a missing object is null until it is made", func(w world) {
		assert.NoError(w, w.try(settings, "debug: a"))
		assert.ErrorContains(w, w.try(settings, "account: robot"), "settings refuses to create configmaps/a: There is no such account.")
		w.store(namespace, "platform", "sre")
		banned := w.store(`{apiVersion: v1, kind: ConfigMap, metadata: {name: banned, namespace: platform}, data: {debug: ""}}`)
		w.store(`{apiVersion: v1, kind: ServiceAccount, metadata: {name: robot, namespace: customer-a}}`)
		assert.ErrorContains(w, w.try(settings, "debug: a"), "settings refuses debug")
		assert.NoError(w, w.try(settings, "account: robot"))
		require.NoError(w, cluster.Client.Patch(w.Context(), banned, sandbox.Merge(`{"data": {"debug": null}}`)))
		w.awaitAdmitted(settings, "debug: a")
	})
	step("a mutation reads a ConfigMap", func(w world) {
		w.store(`{apiVersion: v1, kind: ConfigMap, metadata: {name: mirrors, namespace: platform}, data: {docker.io: registry.example.com/bank}}`)
		mirrored := sandbox.Object(w.T, `{apiVersion: v1, kind: Pod, metadata: {name: mirrored, namespace: customer-a}, spec: {containers: [{name: a, image: docker.io/web}]}}`)
		require.NoError(w, customer.Create(w.Context(), mirrored, client.DryRunAll))
		assert.Contains(w, fmt.Sprint(mirrored.Object["spec"]), "image:registry.example.com/bank/web ")
	})
	step("a list is empty while its CRD is not installed", func(w world) {
		assert.NoError(w, w.try(settings, "widget: a"))
		crd := controlplane.StandInCRD("example.com/v1", "Widget", "widgets", apiextensionsv1.NamespaceScoped)
		require.NoError(w, cluster.InstallCRDs(crd))
		w.store(`{apiVersion: example.com/v1, kind: Widget, metadata: {name: a, namespace: customer-a}}`)
		w.awaitRefusal(sandbox.ByWebhook, "settings", "There is a widget.", settings, "widget: a")
		require.NoError(w, cluster.Client.Delete(w.Context(), crd))
		w.awaitAdmitted(settings, "widget: a")
		assert.Zero(w, sandbox.Metric(w.T, managed.Server, "guardbee_stale_reads"))
	})
	step("audit and verify read the live objects", func(w world) {
		findings := w.run("audit", "--config", file)
		for _, found := range []string{"team-registry .*customer-a", "unique-route-host .*customer-0", "unique-route-host .*customer-1"} {
			assert.Regexp(w, found, findings)
		}
		require.NoError(w, cluster.AllowEveryone(w.Context()))
		assert.Regexp(w, `(?s)"guardrail": "unique-route-host",[^}]*"status": "passed",[^}]*"denied"`,
			w.run("verify", "--config", file, "-o", "json", "--labels", sandbox.Labels("4.16").String()))
	})
	step("the server starts without an API server, and catches up", func(w world) {
		cluster.StopAPIServer()
		require.NoError(w, managed.Server.Restart())
		sandbox.AwaitMetric(w.T, managed.Server, "guardbee_stale_reads", 2)
		require.NoError(w, cluster.StartAPIServer())
		w.awaitRefusal(sandbox.ByWebhook, "unique-route-host", "Another Route has this host", route, "customer-a", "shop.example.com")
		sandbox.AwaitMetric(w.T, managed.Server, "guardbee_stale_reads", 0)
	})
	require.NoError(t, managed.Hive.Sync(t.Context(), sets, sandbox.Labels("4.17")).Err())
	step("behind policies, reads still go to the server", func(w world) {
		w.awaitRefusal(sandbox.ByPolicy, "team-registry", "Use an image", pod, "customer-a", "other")
		w.awaitRefusal(sandbox.ByWebhook, "unique-route-host", "shop.example.com", route, "customer-a", "shop.example.com")
	})
	managed.Server.Kill()
	step("a policy reads the namespace with no server", namespaceRule(sandbox.ByPolicy, "native-"))
}
