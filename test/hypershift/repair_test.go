package hypershift_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	registration "k8s.io/api/admissionregistration/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// repairs makes an edit that package-operator's server-side apply leaves for good.
func (w *world) repairs(t *testing.T) {
	policy := &registration.ValidatingAdmissionPolicy{ObjectMeta: metav1.ObjectMeta{Name: "sre-scc-validation"}}
	require.NoError(t, w.guest.Client.Patch(t.Context(), policy, client.RawPatch(types.JSONPatchType,
		[]byte(`[{"op": "add", "path": "/spec/matchConditions/-", "value": {"name": "off", "expression": "false"}}]`))))
	assert.Contains(t, w.fleet(t, 1, "verify", "--cluster", "shop"), "spec.matchConditions[off]")
	assert.Contains(t, w.fleet(t, 0, "repair", "--cluster", "shop", "--yes"), "1 of 1 clusters are protected")
	require.NoError(t, w.guest.Client.Get(t.Context(), client.ObjectKeyFromObject(policy), policy))
	assert.Len(t, policy.Spec.MatchConditions, 1)
}
