// Package imported_test gives the CEL that import writes to a real API server, as policies with no webhook behind them.
package imported_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/config/importer"
	"github.com/guardbee/guardbee/internal/render/manifests"
	"github.com/guardbee/guardbee/test/rig/controlplane"
	"github.com/guardbee/guardbee/test/rig/sandbox"
)

func pod(namespace, labels, container string) string {
	return fmt.Sprintf("{apiVersion: v1, kind: Pod, metadata: {name: a, namespace: %s, labels: {%s}}, spec: {containers: [{name: a, %s}]}}", namespace, labels, container)
}

func role(rules string) string {
	return "{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: team-a}, rules: " + rules + "}"
}

func imported(t *testing.T) *config.Fleet {
	files, report, err := importer.Import(t.Context(), []string{"testdata"}, nil, importer.Options{})
	require.NoError(t, err)
	require.True(t, report.Complete(), report.Policies[0].Lost)
	folder := t.TempDir()
	for _, file := range files {
		require.NoError(t, os.WriteFile(filepath.Join(folder, file.Name), file.Text, 0o600))
	}
	fleet, err := config.Parse(filepath.Join(folder, "guardbee.yml"), fmt.Appendf(nil, "{apiVersion: %s, kind: %s, guardrailFiles: ['*.yaml']}", config.APIVersion, config.Kind))
	require.NoError(t, err)
	return fleet
}

func TestAnAPIServerGivesKyvernosAnswers(t *testing.T) {
	fleet, ctx := imported(t), t.Context()
	own := slices.DeleteFunc(fleet.Active(), func(g *config.Guardrail) bool { return g.BuiltIn })
	objects := slices.Concat(manifests.Admission(fleet, own, manifests.ServiceEndpoint(fleet), config.WebhookAndNative), manifests.MutatingPolicies(fleet, own))
	text, err := manifests.YAML(objects)
	require.NoError(t, err)
	decoded, err := controlplane.Decode(text)
	require.NoError(t, err)
	cluster := sandbox.StartCluster(t, controlplane.Options{APIServerFlags: controlplane.MutatingPolicyFlags})
	require.NoError(t, errors.Join(cluster.AllowEveryone(ctx), cluster.EnsureNamespaces(ctx, "limits", "lifetime", "proxy")))
	for _, object := range controlplane.AsBeta(decoded) {
		if strings.Contains(object.GetKind(), "AdmissionPolicy") {
			require.NoError(t, cluster.Apply(ctx, object))
		}
	}
	customer, err := client.New(cluster.As("alice"), client.Options{Mapper: cluster.Client.RESTMapper(), DryRun: new(true)})
	require.NoError(t, err)

	// The refusals come first, so that the policies are in force for the rest.
	for _, c := range []struct{ object, want string }{
		{pod("limits", "", "image: a, resources: {limits: {memory: 1100M}}"), "team-limits refuses a:"},
		{pod("lifetime", "lifetime: 500m", "image: a"), "team-lifetime refuses"},
		{role("[{apiGroups: [a], resources: [a], verbs: ['b*']}]"), "team-verbs refuses"},
		{pod("proxy", "", "image: 'proxy:1', workingDir: /own"), "workingDir:/proxy"},
		{pod("proxy", "", "image: a, workingDir: /own"), "workingDir:/own"},
		{pod("limits", "", "image: a, resources: {limits: {memory: 1Gi}}"), "admitted"},
		{pod("limits", "", "image: 'a:debug'"), "admitted"},
		{pod("lifetime", "lifetime: 400m", "image: a"), "admitted"},
		{role("null"), "admitted"},
	} {
		sandbox.Eventually(t, func() error {
			object := sandbox.Object(t, c.object)
			err := customer.Create(ctx, object)
			got := fmt.Sprint("admitted ", object.Object["spec"])
			if err != nil {
				got = err.Error()
			}
			if !strings.Contains(got, c.want) {
				return fmt.Errorf("%s: wanted %q, but got %s", c.object, c.want, got)
			}
			return nil
		})
	}
}
