// Package check_test compares what guardbee knows offline with a real API server.
package check_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/guardbee/guardbee/internal/judge/apischema"
	"github.com/guardbee/guardbee/internal/judge/offline"
	"github.com/guardbee/guardbee/test/rig/controlplane"
)

func read(t *testing.T, path ...string) []byte {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(path...))
	require.NoError(t, err)
	return text
}

func TestTheGeneratedSchemasAreCurrent(t *testing.T) {
	fresh := t.TempDir()
	_, err := controlplane.Output(exec.Command("go", "run", "../../hack/apischema", fresh))
	require.NoError(t, err)
	for _, name := range []string{"kinds.tsv", "types.tsv"} {
		current := string(read(t, fresh, name)) == string(read(t, "../../internal/judge/apischema", name))
		assert.True(t, current, "%s is stale: run make apischema", name)
	}
}

// chosen are the fields whose values only a cluster can choose, or that it adds to every object.
var chosen = []string{"uid", "creationTimestamp", "generation", "managedFields", "finalizers", "status", "clusterIP", "clusterIPs", "nodePort",
	"controller-uid", "batch.kubernetes.io/controller-uid"}

func withoutChosen(value any) any {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			withoutChosen(item)
		}
	case map[string]any:
		for _, key := range chosen {
			delete(value, key)
		}
		for _, field := range value {
			withoutChosen(field)
		}
	}
	return value
}

const custom = `
apiVersion: example.com/v1
kind: Open
metadata: {name: a}
spec: {kept: null, list: [null, {kept: null}]}
---
apiVersion: operator.openshift.io/v1
kind: Network
metadata: {name: cluster}
spec: {observedConfig: null, migration: null, defaultNetwork: {ovnKubernetesConfig: {}}}
`

func TestACompletedObjectIsWhatAnAPIServerMakesOfIt(t *testing.T) {
	open := controlplane.StandInCRD("example.com/v1", "Open", "opens", "Namespaced")
	cluster, err := controlplane.Start(controlplane.Options{OpenShift: true, CRDs: []*controlplane.CRD{open}})
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, cluster.Stop()) })
	definition, err := json.Marshal(open)
	require.NoError(t, err)
	supplied, err := apischema.FromCRD(definition)
	require.NoError(t, err)
	catalog := (*apischema.Catalog)(nil).With(supplied)

	samples, err := controlplane.Decode(append(read(t, "../../hack/apischema/samples.yaml"), "---"+custom...))
	require.NoError(t, err)
	for _, sample := range samples {
		offline.ScopeIn(catalog, sample.GroupVersionKind().GroupKind()).Place(sample, "default")
		answer := sample.DeepCopy()
		require.NoError(t, cluster.Client.Create(t.Context(), answer, client.DryRunAll))
		require.NoError(t, offline.Normalize(sample))
		require.NoError(t, catalog.Find(sample.GroupVersionKind()).Complete(sample.Object))
		assert.Equal(t, withoutChosen(answer.Object), withoutChosen(sample.Object), "%s %s", sample.GetKind(), sample.GetName())
	}

	autoscalers, err := controlplane.Decode([]byte(`{"apiVersion": "autoscaling/v1", "kind": "HorizontalPodAutoscaler", "metadata": {"name": "a", "namespace": "default"},
		"spec": {"maxReplicas": 3, "targetCPUUtilizationPercentage": 95, "scaleTargetRef": {"apiVersion": "apps/v1", "kind": "Deployment", "name": "a"}}}`))
	require.NoError(t, err)
	from := autoscalers[0]
	require.NoError(t, cluster.Client.Create(t.Context(), from))
	for _, version := range []string{"autoscaling/v2", "autoscaling/v1"} {
		served := &unstructured.Unstructured{Object: map[string]any{"apiVersion": version, "kind": from.GetKind()}}
		require.NoError(t, cluster.Client.Get(t.Context(), client.ObjectKeyFromObject(from), served))
		from, err = catalog.Find(served.GroupVersionKind()).Convert(from)
		require.NoError(t, err)
		assert.Equal(t, served.Object["spec"], from.Object["spec"], version)
	}
}
