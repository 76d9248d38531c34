package hypershift_test

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/guardbee/guardbee/internal/render/manifests"
	"github.com/guardbee/guardbee/test/rig/hostedsim"
	"github.com/guardbee/guardbee/test/rig/sandbox"
)

// installation is what package-operator knows as it renders a Package.
type installation struct {
	namespace string
	config    map[string]any
	// environment is JSON.
	environment string
}

func hostedCluster(labels map[string]string) string {
	text, _ := json.Marshal(labels)
	return `{"hyperShift": {"hostedCluster": {"metadata": {"name": "guest", "labels": ` + string(text) + `}}}}`
}

// instance is a rendered package, with its objects in the order of their phases.
type instance struct {
	management, guest []*unstructured.Unstructured
}

// render gives a template's failure, or a breach of package-operator's rules, as the error.
func (i installation) render(t *testing.T, folder string) (result instance, _ error) {
	t.Helper()
	var environment hostedsim.Record
	require.NoError(t, json.Unmarshal([]byte(i.environment), &environment))
	phases, err := hostedsim.Render(folder, i.namespace, i.config, environment)
	for _, phase := range phases {
		if phase.Class == "hosted-cluster" {
			result.guest = append(result.guest, phase.Objects...)
			continue
		}
		for _, object := range phase.Objects {
			require.NotEqual(t, "monitoring.coreos.com", object.GroupVersionKind().Group, "a kind that a cluster may lack would hold every revision up")
			if object.GetKind() == "ObjectTemplate" {
				object, err = hostedsim.Expand(object, environment, nil)
				require.NoError(t, err)
			}
			result.management = append(result.management, object)
		}
	}
	return result, err
}

func (i instance) names(kind string) (names []string) {
	for _, object := range sandbox.OfKind(i.guest, kind) {
		names = append(names, object.GetName())
	}
	return names
}

func (i instance) guardrails(kind string) (names []string) {
	for _, object := range sandbox.OfKind(i.guest, kind) {
		names = append(names, manifests.GuardrailsOf(object)...)
	}
	return names
}

func renderPackage(t *testing.T, args ...string) string {
	t.Helper()
	folder := t.TempDir()
	sandbox.Render(t, append([]string{"package", "--out", folder}, args...)...)
	return folder
}
