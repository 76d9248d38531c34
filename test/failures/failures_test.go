// Package failures_test reproduces four failures that users of other admission systems have reported,
// with guardrails that were written with no care to avoid them.
package failures_test

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/guardbee/guardbee/test/rig/controlplane"
	"github.com/guardbee/guardbee/test/rig/sandbox"
)

func example(name string) string {
	return filepath.Join(controlplane.ModuleRoot(), "examples", name, "guardbee.yaml")
}

// inBothForms runs a test on a cluster that has only webhooks, and on one where policies answer first.
func inBothForms(t *testing.T, crds []*controlplane.CRD, test func(t *testing.T, cluster *controlplane.Cluster, version string, form sandbox.Denial)) {
	for version, form := range map[string]sandbox.Denial{"4.16": sandbox.ByWebhook, "4.19": sandbox.ByPolicy} {
		t.Run(version, func(t *testing.T) {
			t.Parallel()
			cluster := sandbox.StartCluster(t, controlplane.Options{OpenShift: true, ControllerManager: true, CRDs: crds})
			require.NoError(t, cluster.AllowEveryone(t.Context()))
			require.NoError(t, cluster.EnsureNamespaces(t.Context(), "shop"))
			test(t, cluster, version, form)
		})
	}
}

func TestAPodOlderThanTheRuleCanLoseItsFinalizer(t *testing.T) {
	const spec = `{restartPolicy: Never, containers: [{name: a, image: registry.example.com/a}], volumes: [{name: a, hostPath: {path: /app}}]}`
	inBothForms(t, nil, func(t *testing.T, cluster *controlplane.Cluster, version string, form sandbox.Denial) {
		ctx, customer := t.Context(), sandbox.As(t, cluster, "customer")
		job := sandbox.Object(t, `{apiVersion: batch/v1, kind: Job, metadata: {name: old, namespace: shop}, spec: {template: {spec: `+spec+`}}}`)
		require.NoError(t, customer.Create(ctx, job))
		sandbox.AwaitPods(t, cluster, "shop", 1)

		sandbox.Install(t, cluster, sandbox.Labels(version), "--config", example("host-paths"))
		sandbox.Eventually(t, func() error {
			return form.Check("host-paths", customer.Create(ctx,
				sandbox.Object(t, `{apiVersion: v1, kind: Pod, metadata: {name: new, namespace: shop}, spec: `+spec+`}`), client.DryRunAll))
		})

		pod := sandbox.FinishJob(t, cluster, job)
		require.NoError(t, customer.Delete(ctx, pod))
		sandbox.AwaitGone(t, cluster, pod)
	})
}

func TestANamespaceThatHoldsASingletonCanBeDeleted(t *testing.T) {
	crd := controlplane.StandInCRD("example.com/v1", "Config", "configs", "Namespaced")
	inBothForms(t, []*controlplane.CRD{crd}, func(t *testing.T, cluster *controlplane.Cluster, version string, form sandbox.Denial) {
		ctx, customer := t.Context(), sandbox.As(t, cluster, "customer")
		named := func(name string) client.Object {
			return sandbox.Object(t, `{apiVersion: example.com/v1, kind: Config, metadata: {namespace: shop, name: `+name+`}}`)
		}
		require.NoError(t, customer.Create(ctx, named("older-than-the-rule")))
		sandbox.Install(t, cluster, sandbox.Labels(version), "--config", example("singleton-config"))
		sandbox.Eventually(t, func() error {
			return form.Check("singleton-config", customer.Create(ctx, named("other"), client.DryRunAll))
		})
		assert.NoError(t, customer.Create(ctx, named("config")))

		namespace := sandbox.Object(t, `{apiVersion: v1, kind: Namespace, metadata: {name: shop}}`)
		require.NoError(t, customer.Delete(ctx, namespace))
		sandbox.AwaitGone(t, cluster, namespace)
	})
}
