package importer

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/guardbee/guardbee/internal/judge/tree"
)

func FuzzLocation(f *testing.F) {
	f.Add(`spec.containers[name: "a b"].ports[containerPort: 080].'x/y'`, `spec.containers[name: "a b"]`)
	f.Add(`spec.containers[name:*].a`, `spec`)
	f.Fuzz(func(t *testing.T, location, tested string) {
		spec := mutatorSpec{Location: location}
		spec.Parameters.PathTests = []pathTest{{tested, "MustExist"}}
		if m, err := spec.mutation("Assign"); err == nil && m.When != "" {
			_, err := tree.Parse(string(m.When))
			require.NoError(t, err)
		}
	})
}
