package hypershift_test

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"text/template"

	"github.com/Masterminds/sprig/v3"
	"github.com/stretchr/testify/require"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"github.com/guardbee/guardbee/internal/render/manifests"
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

type phase struct{ Name, Class string }

// instance is a rendered package, with its objects in the order of their phases.
type instance struct {
	management, guest []*unstructured.Unstructured
}

// execute runs a Go template with those functions of package-operator's that guardbee may use.
func execute(text string, data map[string]any) ([]byte, error) {
	functions := template.FuncMap{}
	for _, name := range strings.Fields("b64enc default dict dig fail get hasKey regexFind semverCompare ternary toJson toString") {
		functions[name] = sprig.FuncMap()[name]
	}
	parsed, err := template.New("").Option("missingkey=error").Funcs(functions).Parse(text)
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = parsed.Execute(&out, data)
	return out.Bytes(), err
}

// render reads a folder as package-operator does, and holds it to package-operator's rules. Only a
// template's failure is returned.
func (i installation) render(t *testing.T, folder string) (result instance, err error) {
	t.Helper()
	var manifest struct {
		Kind string
		Spec struct {
			Phases []phase
			Config struct {
				OpenAPIV3Schema apiextensionsv1.JSONSchemaProps
			}
		}
	}
	require.NoError(t, yaml.Unmarshal(sandbox.Read(t, folder, "manifest.yaml"), &manifest))
	require.Equal(t, "PackageManifest", manifest.Kind)
	schema := manifest.Spec.Config.OpenAPIV3Schema
	for _, key := range schema.Required {
		require.Contains(t, i.config, key)
	}
	for key := range i.config {
		require.Contains(t, schema.Properties, key)
	}
	var environment map[string]any
	require.NoError(t, json.Unmarshal([]byte(i.environment), &environment))
	data := map[string]any{"config": i.config, "environment": environment,
		"package": map[string]any{"metadata": map[string]any{"namespace": i.namespace}}}

	entries, err := os.ReadDir(folder)
	require.NoError(t, err)
	byPhase, seen := map[string][]*unstructured.Unstructured{}, map[string]bool{}
	for _, entry := range entries {
		text := sandbox.Read(t, folder, entry.Name())
		name, isTemplate := strings.CutSuffix(entry.Name(), ".gotmpl")
		if isTemplate {
			if text, err = execute(string(text), data); err != nil {
				return result, err
			}
		}
		if filepath.Ext(name) != ".yaml" || name == "manifest.yaml" {
			continue
		}
		for _, document := range regexp.MustCompile(`(?m)^---$`).Split(strings.Trim(string(text), "-\n"), -1) {
			object := &unstructured.Unstructured{}
			require.NoError(t, yaml.UnmarshalStrict([]byte(strings.TrimSpace(document)), &object.Object))
			if object.Object == nil {
				continue
			}
			name, identity := object.GetAnnotations()["package-operator.run/phase"], object.GetKind()+" "+object.GetName()
			require.True(t, slices.ContainsFunc(manifest.Spec.Phases, func(p phase) bool { return p.Name == name }), "%s has the phase %q", identity, name)
			require.False(t, seen[identity], "%s twice", identity)
			require.Empty(t, object.GetNamespace(), identity)
			byPhase[name], seen[identity] = append(byPhase[name], object), true
		}
	}
	for _, p := range manifest.Spec.Phases {
		if p.Class == "hosted-cluster" {
			result.guest = append(result.guest, byPhase[p.Name]...)
			continue
		}
		for _, object := range byPhase[p.Name] {
			require.NotEqual(t, "monitoring.coreos.com", object.GroupVersionKind().Group, "a kind that a cluster may lack would hold every revision up")
			if text, wraps, _ := unstructured.NestedString(object.Object, "spec", "template"); wraps {
				inner, err := execute(text, nil)
				require.NoError(t, err)
				object = sandbox.Object(t, string(inner))
			}
			object.SetNamespace(i.namespace)
			result.management = append(result.management, object)
		}
	}
	return result, nil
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
