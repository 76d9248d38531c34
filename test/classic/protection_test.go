package classic_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/test/rig/controlplane"
	"github.com/guardbee/guardbee/test/rig/sandbox"
)

func TestGuardbeeGuardsItself(t *testing.T) {
	ctx, cluster := t.Context(), startOpenShift(t, controlplane.Options{})
	sandbox.Install(t, cluster, sandbox.Labels(withPolicy), "--config", sandbox.Configuration(t, "native: {maintainers: [{groups: [installers]}]}"))
	const here = "namespace: " + controlplane.WebhookNamespace
	const certificate = `{apiVersion: v1, kind: Secret, metadata: {name: webhook-cert, ` + here + `}}`
	serviceCA := sandbox.As(t, cluster, "system:serviceaccount:openshift-service-ca:service-ca")
	require.NoError(t, serviceCA.Create(ctx, sandbox.Object(t, certificate)))

	admin := sandbox.As(t, cluster, customer, "cluster-admins", "system:masters")
	unlabel := sandbox.Merge(`{"metadata":{"labels":null,"annotations":{"a":"b"}}}`)
	for _, manifest := range []string{
		certificate,
		`{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingWebhookConfiguration, metadata: {name: sre-all.built-in}}`,
		`{apiVersion: apps/v1, kind: DaemonSet, metadata: {name: validation-webhook, ` + here + `}}`,
		`{apiVersion: v1, kind: Service, metadata: {name: validation-webhook, ` + here + `}}`,
		`{apiVersion: v1, kind: Namespace, metadata: {name: ` + controlplane.WebhookNamespace + `}}`,
	} {
		sandbox.Eventually(t, func() error {
			return sandbox.ByPolicy.Check(config.ProtectionName, admin.Delete(ctx, sandbox.Object(t, manifest), client.DryRunAll))
		})
		assert.NoError(t, sandbox.ByPolicy.Check(config.ProtectionName, admin.Patch(ctx, sandbox.Object(t, manifest), unlabel)), manifest)
		for _, allowed := range []client.Client{cluster.Client, serviceCA, sandbox.As(t, cluster, sandbox.SRE), sandbox.As(t, cluster, "argo", "installers", "cluster-admins"),
			sandbox.As(t, cluster, "system:serviceaccount:openshift-operator-lifecycle-manager:olm-operator-serviceaccount"),
			sandbox.As(t, cluster, "system:serviceaccount:openshift-package-operator:package-operator")} {
			assert.NoError(t, allowed.Patch(ctx, sandbox.Object(t, manifest), unlabel, client.DryRunAll), manifest)
		}
	}

	impostor := `{apiVersion: v1, kind: Pod, metadata: {name: a, labels: {app: validation-webhook}, ` + here + `}, spec: {containers: [{name: a, image: a}]}}`
	assert.NoError(t, sandbox.ByPolicy.Check(config.ProtectionName, tryCreate(t, admin, impostor)))

	service := sandbox.Object(t, `{apiVersion: v1, kind: Service, metadata: {name: validation-webhook, `+here+`}}`)
	assert.NoError(t, sandbox.ByPolicy.Check(config.ProtectionName, admin.Status().Patch(ctx, service, sandbox.Merge(`{"metadata":{"annotations":null}}`))))
	for _, kind := range []string{"ResourceQuota", "LimitRange"} {
		assert.NoError(t, sandbox.ByPolicy.Check(config.ProtectionName, tryCreate(t, admin, `{apiVersion: v1, kind: `+kind+`, metadata: {name: a, `+here+`}}`)))
	}

	own := sandbox.Object(t, `{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingWebhookConfiguration, metadata: {name: sre-of-the-customer}}`)
	require.NoError(t, admin.Create(ctx, own))
	assert.NoError(t, admin.Delete(ctx, own))
	assert.NoError(t, tryCreate(t, admin, `{apiVersion: v1, kind: Secret, metadata: {name: webhook-cert, namespace: shop}}`))
}
