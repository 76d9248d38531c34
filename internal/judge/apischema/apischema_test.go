package apischema_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/json"

	"github.com/guardbee/guardbee/internal/judge/apischema"
)

var builtIn *apischema.Catalog

// filled is a value of a type with every field there, down to some depth.
func filled(t *apischema.Type, depth int) any {
	switch {
	case t.Items != nil:
		return []any{filled(t.Items, depth)}
	case t.Values != nil:
		return map[string]any{"a": filled(t.Values, depth)}
	case t.Struct != nil:
		fields := map[string]any{}
		for name, field := range t.Struct().Fields {
			if depth > 0 {
				fields[name] = filled(field, depth-1)
			}
		}
		return fields
	}
	return map[string]any{apischema.Text: "a", apischema.Integer: int64(1), apischema.Number: 0.5, apischema.Boolean: true, apischema.Quantity: 0.5, apischema.Any: "a"}[t.Name]
}

func TestCompletingAnyKindTwiceChangesNothing(t *testing.T) {
	require.NotEmpty(t, builtIn.Groups())
	for _, group := range builtIn.Groups() {
		require.NotEmpty(t, builtIn.InGroup(group), group)
		for _, kind := range builtIn.InGroup(group) {
			for depth := range 7 {
				object, _ := filled(kind.Type, depth).(map[string]any)
				require.NoError(t, kind.Complete(object), kind.Kind)
				again := runtime.DeepCopyJSON(object)
				require.NoError(t, kind.Complete(again), kind.Kind)
				require.Equal(t, object, again, "%s at depth %d", kind.Kind, depth)
			}
		}
	}
}

func TestOnlyWhatNoClusterServesIsUnserved(t *testing.T) {
	for name, want := range map[[2]string]string{
		{"v1", "Podd"}: "did you mean Pod?", {"apps/v1", "Pod"}: "it is in v1", {"batch/v1beta1", "CronJob"}: "it is in batch/v1",
		{"extensions/v1beta1", "Ingress"}: "it is in networking.k8s.io/v1", {"route.openshift.io/v1", "Rout"}: "did you mean Route?",
		{"apps/v2", "Deployment"}: "", {"operator.openshift.io/v1alpha1", "CertManager"}: "", {"example.com/v1", "Pod"}: "",
	} {
		if err := builtIn.Unserved(schema.FromAPIVersionAndKind(name[0], name[1])); want == "" {
			assert.NoError(t, err, name)
		} else {
			assert.ErrorContains(t, err, want, name)
		}
	}
}

func FuzzCRDAndObject(f *testing.F) {
	f.Add(`{"type": "object", "properties": {"spec": {"type": "object", "default": {}, "additionalProperties": {"type": "array", "items": {"type": "string"}}}}}`,
		`{"metadata": {"name": "a"}, "spec": {"template": null, "containers": [{"resources": {"limits": {"cpu": "1e3"}}}]}}`)
	f.Fuzz(func(t *testing.T, openAPI, text string) {
		kinds, _ := apischema.FromCRD([]byte(`{"spec": {"group": "a.b", "names": {"kind": "A", "plural": "as"}, "versions": [{"schema": {"openAPIV3Schema": ` + openAPI + `}}]}}`))
		for _, kind := range append(kinds, append(builtIn.Serving("", "pods"), builtIn.Serving("batch", "jobs")...)...) {
			var object map[string]any
			if json.Unmarshal([]byte(text), &object) == nil && object != nil && kind.Complete(object) == nil {
				require.NoError(t, kind.Complete(object))
			}
		}
	})
}
