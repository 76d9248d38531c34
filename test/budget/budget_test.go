// Package budget_test checks the predicted costs on real API servers, whose prices differ by release.
package budget_test

import (
	"fmt"
	"sort"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/guardbee/guardbee/internal/judge/budget"
	"github.com/guardbee/guardbee/test/rig/controlplane"
	"github.com/guardbee/guardbee/test/rig/load"
	"github.com/guardbee/guardbee/test/rig/sandbox"
)

// Each condition first spends all but room of the budget, so that small objects reach the limit.
// contains() costs a tenth of one length times a tenth of the other.
const room = 20_000

var spend = fmt.Sprintf("!'%s'.contains('%s')", strings.Repeat("a", (budget.Limit-room)/100), strings.Repeat("b", 10_000))

// None of these stops early on the objects below.
var expressions = []string{
	`object.spec.text.startsWith('b') || object.spec.text.endsWith('b')`,
	`object.spec.text.matches('^(b|c)+[0-9]*$') || object.spec.text.contains('a longer text than ten')`,
	`object.spec.text.lowerAscii().replace('a', 'bb').split('b').exists(piece, piece == 'c')`,
	`object.spec.data.exists(key, key.startsWith('b') || object.spec.data[key].matches('b+'))`,
	`object.spec.items.exists(i, i.?name.orValue('') in ['b', 'c'] || i.?absent.?field.hasValue() || has(i.absent))`,
	`object.spec.items.exists(i, i.ports.exists(p, p > 9) || (i.name + ':' + string(i.ports[0])).startsWith('b'))`,
	`object.spec.items.exists(i, object.spec.items.filter(j, j.name == i.name).size() == 0)`,
	`[object.spec.items.map(i, i.name)].exists(names, names.exists(n, !(n in names)) || names.join(',') == '')`,
	`[object.spec.items.map(i, 'the item ' + i.name)].exists(names, names.exists(n, !(n in dyn(names))))`,
	`[object.spec].map(object, object.items + object.?more.orValue([]))[0].exists_one(i, i.?name.optMap(n, isQuantity(n)).orValue(false))`,
	`[object.spec.items.map(i, i.name)].exists(names, names.indexOf('b') > 0 || !sets.equivalent(names, names))`,
	`object.spec.items.exists(i, request.userInfo.groups.exists(g, g.startsWith(i.name)) || {'k': i.name}['k'] == '')`,
}

func spec(size int) map[string]any {
	items, data := []any{}, map[string]any{}
	for i := range size {
		items = append(items, map[string]any{"name": fmt.Sprint("a-rather-long-name-", i), "ports": []any{int64(1), int64(2)}})
		data[fmt.Sprint("a-key-", i)] = strings.Repeat("a", 50)
	}
	return map[string]any{"text": strings.Repeat("a", 100*size), "items": items, "data": data}
}

const policy = `
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: %[1]s}
spec:
  matchConstraints: {resourceRules: [{apiGroups: [example.com], apiVersions: [v1], resources: [widgets], operations: [CREATE], resourceNames: [%[1]s]}]}
  matchConditions: [{name: fits, expression: %[2]q}]
  validations: [{expression: "false", message: it fitted}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: %[1]s}
spec: {policyName: %[1]s, validationActions: [Deny]}
`

func TestWhatFitsStaysWithinTheBudget(t *testing.T) {
	for version, flags := range map[string][]string{
		// Without this, 1.30 charges 1 for each function of Kubernetes' own library.
		controlplane.OldestPolicyVersion: {"--feature-gates=StrictCostEnforcementForVAP=true"},
		controlplane.DefaultVersion:      nil,
	} {
		t.Run(version, func(t *testing.T) {
			cluster, err := controlplane.Start(controlplane.Options{Version: version, APIServerFlags: flags,
				CRDs: []*controlplane.CRD{controlplane.StandInCRD("example.com/v1", "Widget", "widgets", apiextensionsv1.ClusterScoped)}})
			require.NoError(t, err)
			t.Cleanup(func() { assert.NoError(t, cluster.Stop()) })
			create := func(name string, spec any) error {
				widget := load.Object(`{apiVersion: example.com/v1, kind: Widget, metadata: {name: ` + name + `}}`)
				widget.Object["spec"] = spec
				return cluster.Client.Create(t.Context(), widget, client.DryRunAll)
			}
			install := func(name, fits, expression string) {
				condition := fmt.Sprintf("%s && %s && (%s || true)", spend, fits, expression)
				require.NoError(t, cluster.ApplyYAML(t.Context(), fmt.Appendf(nil, policy, name, condition)))
			}
			for i, expression := range expressions {
				cost, err := budget.Of(expression)
				require.NoError(t, err)
				fits, err := cost.Fits(room - 1)
				require.NoError(t, err)
				install(fmt.Sprint("case-", i), fits, expression)
			}
			install("unmeasured", "true", expressions[1])
			require.NoError(t, sandbox.Await(t.Context(), func() error {
				if answer := fmt.Sprint(create("unmeasured", spec(1500))); !strings.Contains(answer, "cost limit exceeded") {
					return fmt.Errorf("without measuring, a large object should run out of budget, but: %s", answer)
				}
				return nil
			}))

			for i, expression := range expressions {
				fitted := func(spec any) bool {
					err := create(fmt.Sprint("case-", i), spec)
					if err != nil {
						require.ErrorContains(t, err, "it fitted", expression)
					}
					return err != nil
				}
				// The search ends by sending the largest object that fits.
				const sizes = 2048
				largest := sort.Search(sizes, func(size int) bool { return !fitted(spec(size)) }) - 1
				assert.Positive(t, largest, expression)
				assert.Less(t, largest, sizes-1, expression)
				for _, odd := range []any{nil, "a", []any{int64(1)}, map[string]any{"text": int64(1), "data": "a", "items": []any{nil, "a", []any{}, map[string]any{"name": nil, "ports": true}}}} {
					assert.True(t, fitted(odd), "%s on %v", expression, odd)
				}
			}
		})
	}
}
