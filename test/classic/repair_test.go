package classic_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/pkg/guardrail"
	"github.com/guardbee/guardbee/pkg/syncset"
	"github.com/guardbee/guardbee/test/rig/hivesim"
	"github.com/guardbee/guardbee/test/rig/sandbox"
)

// narrowAndRepair edits each field by which an admission object can be narrowed, and checks that
// Hive's next full re-apply puts the object back as it was, with its CA bundle.
func narrowAndRepair(t *testing.T, m *sandbox.Managed, sets []syncset.Set, cluster labels.Set) {
	const (
		byLabel      = `{"matchLabels": {"a": "b"}}`
		byExpression = `{"matchExpressions": [{"key": "a", "operator": "Exists"}]}`
		never        = `{"name": "never", "expression": "false"}`
		rules        = `[{"operations": ["*"], "apiGroups": ["*"], "apiVersions": ["*"], "resources": ["secrets"]}]`
	)
	type edits map[string]string
	damage := map[string][]edits{"ValidatingWebhookConfiguration sre-all.built-in": {{
		"/webhooks/0/namespaceSelector": byLabel, "/webhooks/1/namespaceSelector": byExpression,
		"/webhooks/2/objectSelector": byLabel, "/webhooks/3/objectSelector": byExpression,
		"/webhooks/4/matchConditions/-": never, "/webhooks/5/matchConditions/0/expression": `"false"`,
		"/webhooks/6/rules": rules, "/webhooks/7/matchPolicy": `"Exact"`, "/webhooks/8/timeoutSeconds": "1",
		"/webhooks/9/clientConfig/service/path": `"/elsewhere"`,
	}}}
	if cluster[guardrail.VersionLabel] == withPolicy {
		damage["ValidatingAdmissionPolicyBinding sre-scc-validation"] = []edits{{
			"/spec/matchResources":    `{"namespaceSelector": ` + byLabel + `, "objectSelector": ` + byExpression + `, "resourceRules": ` + rules + `}`,
			"/spec/paramRef":          `{"name": "none", "parameterNotFoundAction": "Allow"}`,
			"/spec/validationActions": `["Audit"]`, "/spec/policyName": `"another"`,
		}}
		policy := []edits{{
			"/spec/matchConstraints/namespaceSelector": byLabel, "/spec/matchConstraints/objectSelector": byExpression,
			"/spec/matchConstraints/excludeResourceRules": rules, "/spec/matchConstraints/resourceRules": rules,
			"/spec/matchConditions/0/expression": `"false"`, "/spec/validations/0/expression": `"true"`,
			"/spec/paramKind": `{"apiVersion": "v1", "kind": "ConfigMap"}`,
		}, {
			"/spec/matchConstraints/namespaceSelector": byExpression, "/spec/matchConstraints/objectSelector": byLabel,
		}}
		damage["ValidatingAdmissionPolicy sre-scc-validation"] = policy
		// It has selectors of its own, and no webhook behind it.
		damage["ValidatingAdmissionPolicy sre-"+config.ProtectionName] = []edits{policy[0], {"/spec/matchConditions/-": never}}
	}

	for round := range 2 {
		before := map[*unstructured.Unstructured]*unstructured.Unstructured{}
		for target, rounds := range damage {
			kind, name, _ := strings.Cut(target, " ")
			object := sandbox.Object(t, "{apiVersion: admissionregistration.k8s.io/v1, kind: "+kind+", metadata: {name: "+name+"}}")
			require.NoError(t, m.Client.Get(t.Context(), client.ObjectKeyFromObject(object), object))
			before[object] = object.DeepCopy()
			for path, value := range rounds[round%len(rounds)] {
				patch := fmt.Sprintf(`[{"op": "add", "path": %q, "value": %s}]`, path, value)
				require.NoError(t, m.Client.Patch(t.Context(), object, client.RawPatch(types.JSONPatchType, []byte(patch))), path)
			}
		}
		result := m.Hive.Reapply(t.Context(), sets, cluster)
		require.NoError(t, result.Err())
		assert.Empty(t, result.Only(hivesim.Delete))
		for object, was := range before {
			require.NoError(t, m.Client.Get(t.Context(), client.ObjectKeyFromObject(object), object))
			assert.Equal(t, was.Object["spec"], object.Object["spec"], was.GetName())
			assert.Equal(t, was.Object["webhooks"], object.Object["webhooks"], was.GetName())
		}
	}
}
