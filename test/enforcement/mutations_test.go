package enforcement_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/guardbee/guardbee/internal/judge/offline"
	"github.com/guardbee/guardbee/internal/render/manifests"
	"github.com/guardbee/guardbee/pkg/guardrail"
	"github.com/guardbee/guardbee/test/rig/controlplane"
	"github.com/guardbee/guardbee/test/rig/imageapi"
	"github.com/guardbee/guardbee/test/rig/sandbox"
)

// testMutationExamples expects each example to end as its result would if that were submitted.
func (r *rig) testMutationExamples(t *testing.T) {
	ctx, kubeconfig := t.Context(), filepath.Join(t.TempDir(), "kubeconfig")
	require.NoError(t, os.WriteFile(kubeconfig, imageapi.Start(t, r.Cluster).Kubeconfig, 0o600))
	server, err := controlplane.StartServer(controlplane.ServerOptions{Kubeconfig: kubeconfig})
	require.NoError(t, err)
	defer server.Close()
	require.NoError(t, r.Route(server.Address))
	submit := func(object *unstructured.Unstructured) []any {
		object = object.DeepCopy()
		require.NoError(t, r.Client.Create(ctx, object, client.DryRunAll))
		containers, _, _ := unstructured.NestedSlice(object.Object, "spec", "containers")
		return []any{object.GetAnnotations(), containers}
	}

	for _, g := range r.fleet.On(guardrail.Hosted) {
		if g.Kind == guardrail.Validating {
			continue
		}
		var scenarios []*offline.Scenario
		var results [][]any
		for _, example := range g.Examples {
			scenario := must(offline.NewScenario(g.Program, example))
			scenarios, results = append(scenarios, scenario), append(results, submit(scenario.Result))
		}
		webhook := manifests.Webhook(r.fleet, g.Program, manifests.ServiceEndpoint(r.fleet))
		require.NoError(t, errors.Join(r.ApplyYAML(ctx, must(manifests.YAML([]manifests.Object{webhook}))), r.InjectCA(ctx, server.CA)))
		for i, scenario := range scenarios {
			for _, object := range scenario.Cluster.Objects {
				if object.GetKind() != "ImageStreamTag" {
					require.NoError(t, r.Apply(ctx, object))
				}
			}
			require.NoError(t, server.Restart(), "to empty its cache")
			sandbox.Eventually(t, func() error {
				if got := submit(scenario.Change.Object); !assert.ObjectsAreEqual(results[i], got) {
					return fmt.Errorf("%s: %s gave %v", g.Name, scenario.Name, got)
				}
				return nil
			})
		}
	}
}
