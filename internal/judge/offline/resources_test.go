package offline_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/guardbee/guardbee/internal/judge/offline"
	"github.com/guardbee/guardbee/pkg/guardrail"
	"github.com/guardbee/guardbee/test/rig/controlplane"
)

func TestScopesAndPluralsAgreeWithOpenShiftsCRDs(t *testing.T) {
	definitions, err := controlplane.OpenShiftCRDs()
	require.NoError(t, err)
	require.NotEmpty(t, definitions)
	for _, definition := range definitions {
		spec := definition.Spec
		kind := schema.GroupVersionKind{Group: spec.Group, Kind: spec.Names.Kind}
		assert.Equal(t, spec.Names.Plural, offline.ResourceOf(kind, guardrail.Resources(spec.Group, spec.Names.Plural)).Resource)
		if scope := offline.ScopeOf(kind.GroupKind()); scope != offline.UnknownScope {
			assert.Equal(t, spec.Scope == "Cluster", scope == offline.ClusterScoped, definition.Name)
		}
	}
}
