package verify_test

import (
	"context"
	"errors"
	"log"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	registration "k8s.io/api/admissionregistration/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/inspect/verify"
	"github.com/guardbee/guardbee/internal/judge/offline"
	"github.com/guardbee/guardbee/internal/render/manifests"
	"github.com/guardbee/guardbee/pkg/guardrail"
	"github.com/guardbee/guardbee/test/rig/controlplane"
)

const (
	configFile  = "testdata/guardbee.yaml"
	auditPolicy = `---
{apiVersion: audit.k8s.io/v1, kind: Policy, omitStages: [RequestReceived],
  rules: [{level: Metadata, verbs: [create, update, patch, delete, deletecollection]}]}`
)

var (
	cluster *controlplane.Cluster
	server  *controlplane.Server
	fleet   *config.Fleet

	webhookOnly = labels.Set{"api.openshift.com/managed": "true", "ext-managed.openshift.io/legacy-ingress-support": "false",
		"ext-hypershift.openshift.io/cluster-type": "management-cluster"}
	both       = labels.Merge(webhookOnly, labels.Set{guardrail.VersionLabel: "4.19"})
	nativeOnly = labels.Merge(both, labels.Set{"example.com/native-only": "true"})
)

func TestMain(m *testing.M) {
	if err := run(m); err != nil {
		log.Fatal(err)
	}
}

func run(m *testing.M) (err error) {
	ctx := context.Background()
	if fleet, err = config.Load(configFile); err != nil {
		return err
	}
	if cluster, err = controlplane.Start(controlplane.Options{Version: os.Getenv(versionVariable), OpenShift: true, AuditPolicy: auditPolicy}); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, cluster.Stop()) }()
	kubeconfig, err := cluster.KubeconfigFile(controlplane.AdminUser, controlplane.AdminGroup)
	if err != nil {
		return err
	}
	if server, err = controlplane.StartServer(controlplane.ServerOptions{Config: configFile, Kubeconfig: kubeconfig}); err != nil {
		return err
	}
	defer server.Close()
	objects, err := os.ReadFile("testdata/cluster.yaml")
	if err := errors.Join(err, cluster.ApplyYAML(ctx, objects), storeExamples(ctx), cluster.CreateWebhookService(ctx), cluster.Route(server.Address)); err != nil {
		return err
	}
	m.Run()
	return nil
}

// storeExamples gives the cluster the namespaces and the stored objects of the built-in examples.
func storeExamples(ctx context.Context) error {
	for _, g := range slices.DeleteFunc(fleet.Active(), func(g *config.Guardrail) bool { return !g.BuiltIn }) {
		for _, example := range g.Examples {
			scenario, err := offline.NewScenario(g.Program, example)
			if err == nil && scenario.Change.Subject().GetNamespace() != "" {
				err = cluster.EnsureNamespaces(ctx, scenario.Change.Subject().GetNamespace())
			}
			if err == nil && scenario.Change.OldObject != nil {
				err = client.IgnoreAlreadyExists(cluster.Client.Create(ctx, scenario.Change.OldObject))
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

func apply(t *testing.T, objects ...manifests.Object) {
	t.Helper()
	text, err := manifests.YAML(objects)
	require.NoError(t, err)
	require.NoError(t, cluster.ApplyYAML(t.Context(), text))
	require.NoError(t, cluster.InjectCA(t.Context(), server.CA))
}

// uninstall removes all admission objects.
func uninstall(t *testing.T) {
	t.Helper()
	for _, kind := range []client.Object{&registration.ValidatingAdmissionPolicyBinding{}, &registration.ValidatingAdmissionPolicy{},
		&registration.ValidatingWebhookConfiguration{}, &registration.MutatingWebhookConfiguration{}} {
		if err := cluster.Client.DeleteAllOf(t.Context(), kind); !meta.IsNoMatchError(err) { // Kubernetes 1.29 has no policies.
			require.NoError(t, err)
		}
	}
}

// install leaves the cluster with what is rendered for these labels, and returns once it is in force.
func install(t *testing.T, set labels.Set) verify.Report {
	t.Helper()
	uninstall(t)
	classic, err := manifests.Classic(fleet, set, "guardbee:latest")
	require.NoError(t, err)
	apply(t, classic.Objects...)
	return eventually(t, set, verify.Options{}, func(t assert.TestingT, report verify.Report) { assert.Empty(t, report.Findings()) })
}

// eventually polls, because an API server follows its admission objects a moment later.
func eventually(t *testing.T, set labels.Set, options verify.Options, check func(assert.TestingT, verify.Report)) (report verify.Report) {
	t.Helper()
	require.EventuallyWithT(t, func(c *assert.CollectT) {
		var err error
		report, err = verify.Run(t.Context(), cluster.Config, fleet, set, options)
		require.NoError(c, err)
		check(c, report)
	}, time.Minute, 200*time.Millisecond)
	return report
}

// acting lists the guardrails that were seen at work in a form.
func acting(report verify.Report, form verify.Form) []string {
	var names []string
	for _, result := range report.Results {
		if result.Acted && result.Form == form {
			names = append(names, result.Guardrail)
		}
	}
	return slices.Compact(names)
}
