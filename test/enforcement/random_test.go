package enforcement_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/guardbee/guardbee/internal/judge/engine"
	"github.com/guardbee/guardbee/internal/judge/offline"
	"github.com/guardbee/guardbee/pkg/guardrail"
	"github.com/guardbee/guardbee/test/rig/cases"
	"github.com/guardbee/guardbee/test/rig/sandbox"
)

// generator makes objects that lie near the edges of what the guardrails refuse.
type generator struct{ *rand.Rand }

func (g generator) word(words string) string {
	all := strings.Fields(words)
	return strings.Trim(all[g.IntN(len(all))], `"`)
}

func (g generator) some(entry func() any) []any {
	entries := []any{}
	for range g.IntN(5) {
		entries = append(entries, entry())
	}
	return entries
}

func (g generator) pairs(words string) map[string]string {
	pairs := map[string]string{}
	for range g.IntN(3) {
		key, value, _ := strings.Cut(g.word(words), "=")
		pairs[key] = strings.ReplaceAll(value, "_", " ")
	}
	return pairs
}

const namespaces = "shop openshift-dns openshift-ingress openshift-config openshift-logging openshift-gitops kube-x redhat-x openshiftfan"

func (g generator) toleration() any {
	return map[string]any{"operator": "Exists", "effect": g.word(`"" NoSchedule PreferNoSchedule NoExecute`), "key": g.word(
		`"" example.com/gpu node-role.kubernetes.io/master node-role.kubernetes.io/control-plane node-role.kubernetes.io/infra x.node-role.kubernetes.io/master`)}
}

func (g generator) content(object *unstructured.Unstructured) *unstructured.Unstructured {
	object = object.DeepCopy()
	object.SetLabels(g.pairs(`team=blue hive.openshift.io/managed=true hive.openshift.io/managed=false app.kubernetes.io/name=stackrox
		app.kubernetes.io/part-of=openshift-monitoring node-role.kubernetes.io/infra= node-role.kubernetes.io/worker=
		managed.openshift.io/service-lb-quota-exempt=true managed.openshift.io/service-lb-quota-exempt=`))
	object.SetAnnotations(g.pairs(`note=x oc.openshift.io/command=oc_adm_must-gather include.release.openshift.io/x=true unsupported-red-hat-internal-testing=true`))
	set := func(path string, value any) {
		_ = unstructured.SetNestedField(object.Object, value, strings.Split(path, ".")...)
	}
	switch object.GetKind() {
	case "Pod":
		set("spec.tolerations", g.some(g.toleration))
	case "IngressController":
		set("spec.nodePlacement.tolerations", g.some(g.toleration))
	case "Node":
		set("spec.unschedulable", g.IntN(4) == 0)
	case "ClusterRoleBinding":
		set("subjects", g.some(func() any {
			return map[string]any{"kind": "ServiceAccount", "name": g.word("a b"), "namespace": g.word(namespaces + " kube-system")}
		}))
	case "ImageDigestMirrorSet":
		set("spec.imageDigestMirrors", g.some(func() any {
			return map[string]any{"source": g.word("quay.io quay.io/x quay.iox *.io *.quay.io registry.redhat.io registry.redhat.io/x docker.io")}
		}))
	case "ClusterLogging":
		for _, log := range []string{"application", "infra", "audit"} {
			set("spec.logStore.retentionPolicy."+log, []any{nil, map[string]any{"maxAge": int64(7)},
				map[string]any{"maxAge": g.word(`1h 1h 60m 3599s 7d 1w 169H 1M 99999999999999999999d 1.5h ""`)}}[min(g.IntN(8), 2)])
		}
	case "NetworkPolicy":
		set("spec.podSelector.matchLabels", map[string]any{"ingresscontroller.operator.openshift.io/deployment-ingresscontroller": g.word("default apps2")})
	case "Network":
		set("spec.serviceNetwork", []any{g.word("172.30.0.0/16 172.31.0.0/16")})
	}
	return object
}

func (g generator) change(template offline.Change) offline.Change {
	object := template.Subject().DeepCopy()
	if object.GetNamespace() != "" && g.IntN(2) == 0 {
		object.SetNamespace(g.word(namespaces))
	}
	if kind := object.GetKind(); kind == "Namespace" || kind == "NetNamespace" {
		object.SetName(g.word(namespaces + " com ocm-staging-x klusterlet"))
	}
	template.Object, template.OldObject, template.Resource.Subresource = g.content(object), g.content(object), ""
	switch g.IntN(4) {
	case 0:
		template.OldObject = nil
	case 1:
		template.Object = nil
	}
	return template
}

func (r *rig) testRandomRequests(t *testing.T) {
	const requests = 500
	g := generator{rand.New(rand.NewPCG(1, 2))}
	all, callers := cases.Load()
	names := slices.Sorted(maps.Keys(callers))
	outcomes := map[engine.Outcome]int{}
	for i := range requests {
		change, err := r.tryPrepare(t.Context(), g.change(changeOf(t, all[g.IntN(len(all))])))
		if apierrors.IsInvalid(err) {
			continue
		}
		require.NoError(t, err)
		// Most of the named callers are exempt from most guardrails, so favour those who are not.
		change.Caller = callers[g.word("developer cluster-admin customer-sa "+names[g.IntN(len(names))])]
		got := r.send(t, change, g.IntN(3) == 0 && change.Resource.Resource != "namespaces")
		if apierrors.IsInvalid(got.err) && !strings.Contains(got.err.Error(), "ValidatingAdmissionPolicy") {
			continue // The schema refused it before any guardrail could.
		}
		verdicts := r.judge(t, change)
		require.NoError(t, r.disagreement(verdicts, got), "request %d: %+v\n%v\n%v", i, change, change.Object, change.OldObject)
		worst := engine.Admitted
		for _, verdict := range verdicts {
			worst = max(worst, verdict.Outcome)
		}
		outcomes[worst]++
	}
	assert.Greater(t, outcomes[engine.Admitted], requests/5)
	assert.Greater(t, outcomes[engine.Denied], requests/5)
	assert.Positive(t, outcomes[engine.Warned])
}

// testLongLists stays within the API server's cost budget only if the ratchet is linear.
func (r *rig) testLongLists(t *testing.T) {
	entries := 3000
	if r.form == sandbox.ByPolicy {
		entries = 1500
	}
	router := func(from, to int) *unstructured.Unstructured {
		var tolerations []string
		for i := from; i < to; i++ {
			tolerations = append(tolerations, fmt.Sprintf("{key: node-role.kubernetes.io/master-%d, operator: Exists}", i))
		}
		return sandbox.Object(t, `{apiVersion: operator.openshift.io/v1, kind: IngressController, metadata: {name: long, namespace: openshift-ingress-operator},
			spec: {nodePlacement: {tolerations: [`+strings.Join(tolerations, ",")+`]}}}`)
	}
	for _, c := range []struct {
		what        string
		object, old *unstructured.Unstructured
		want        engine.Outcome
	}{
		{"all are new", router(0, entries), nil, engine.Denied},
		{"one is dropped", router(1, entries), router(0, entries), engine.Admitted},
		{"one is added", router(0, entries+1), router(0, entries), engine.Denied},
	} {
		change := r.prepare(t, offline.Change{Caller: offline.Caller(""), Object: c.object, OldObject: c.old,
			Resource: guardrail.Resource{Group: "operator.openshift.io", Version: "v1", Resource: "ingresscontrollers"}})
		verdicts := r.judge(t, change)
		assert.Equal(t, c.want, verdicts["ingresscontroller-validation"].Outcome, c.what)
		assert.NoError(t, r.disagreement(verdicts, r.send(t, change, false)), c.what)
	}
}
