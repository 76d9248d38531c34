package webhooks_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/judge/engine"
	"github.com/guardbee/guardbee/internal/judge/offline"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

const account = "system:serviceaccount:"

func scenario(t *testing.T, fleet *config.Fleet, name string, example guardrail.Example) (*offline.Scenario, *engine.Program) {
	t.Helper()
	g, err := fleet.Guardrail(name)
	require.NoError(t, err)
	s, err := offline.NewScenario(g.Program, example)
	require.NoError(t, err)
	return s, g.Program
}

// TestEdges puts each word of a row in the place of X.
func TestEdges(t *testing.T) {
	const (
		router  = `{apiVersion: operator.openshift.io/v1, kind: IngressController, metadata: {name: a}, spec: {nodePlacement: {tolerations: [X]}}}`
		binding = `{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding, subjects: [{kind: ServiceAccount, name: a, namespace: openshift-dns}], metadata: `
		node    = `{apiVersion: v1, kind: Node, metadata: {name: a, labels: {node-role.kubernetes.io/infra: ""}}}`
		rule    = `{apiVersion: monitoring.coreos.com/v1, kind: PrometheusRule, metadata: {name: a, namespace: openshift-dns, labels: {app.kubernetes.io/name: X}}}`
		owned   = `{metadata: {ownerReferences: [{apiVersion: v1, kind: Namespace, name: gone, uid: "1"}]}}`
		network = `{apiVersion: config.openshift.io/v1, kind: Network, spec: {networkType: A}, status: {networkType: B}, metadata: `
	)
	type example = guardrail.Example
	fleet := builtIn(t)
	for _, row := range []struct {
		guardrail         string
		example           example
		refused, admitted string
	}{
		{"clusterroles-validation", example{User: "X", OldObject: `{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: view}}`},
			"oidc:ecosystem:administrator system:customer-break-glass:a kubeadmin " + account + "default:a " + account + "openshiftfan:a " + account + "hive-x:a " + account + "open-cluster-managementx:a",
			"kube:a system:node:a system:hosted-cluster-config " + account + "openshift:a " + account + "redhat-a:a " + account + "open-cluster-management-a:a " + account + "openshift-gitops-operator:a"},
		{"scc-validation", example{User: account + "X", Patch: "{priority: 1}", OldObject: `{apiVersion: security.openshift.io/v1, kind: SecurityContextConstraints, metadata: {name: anyuid}}`},
			"shop:cluster-version-operator openshift-monitoring:other", "openshift-cluster-version:a-new-account"},
		{"hostedcontrolplane-validation", example{User: "X", OldObject: `{apiVersion: hypershift.openshift.io/v1beta1, kind: HostedControlPlane, metadata: {name: a}}`},
			"a:cluster-api " + account + "a:my-cluster-api " + account + "cluster-api:a " + account + "kube-system:namespace-controller", account + "a:control-plane-pki-operator"},
		{"ingresscontroller-validation", example{Object: router},
			`{"key":"x/node-role.kubernetes.io/master-y","effect":"NoExecute"} {"operator":"Exists","effect":"NoSchedule"} {"key":"","operator":"Exists"}`,
			`{"operator":"Exists","effect":"NoExecute"} {"operator":"Exists","effect":"PreferNoSchedule"} {}`},
		{"pod-validation", example{Object: `{apiVersion: v1, kind: Pod, metadata: {name: a, namespace: openshift-logging}, spec: {tolerations: X}}`},
			`[{"operator":"Exists","effect":"PreferNoSchedule"}] [{"key":"node-role.kubernetes.io/control-plane"}]`,
			`null [{"operator":"Exists","effect":"NoExecute"}] [{"key":"node-role.kubernetes.io/master","effect":"NoExecute"}]`},
		{"namespace-validation", example{Groups: []string{"layered-sre-cluster-admins"}, Object: `{apiVersion: v1, kind: Namespace, metadata: {name: X}}`},
			"default kube-a io openshift keycloak hive multicluster-hub open-cluster-management-a openshift-sre-a openshift-backplane-a",
			"redhat-a kube redhat openshift-a openshift-gitops defaults hives ocm-production-a"},
		{"namespace-validation", example{Object: `{apiVersion: project.openshift.io/v1, kind: ProjectRequest, metadata: {name: X}}`},
			"ocm hypershift redhat-a dedicated-admin kube-a openshift-dns in", "keycloak goalert shop"},
		{"namespace-validation", example{User: account + "openshift-apiserver:a-new-account", OldObject: `{apiVersion: v1, kind: Namespace, metadata: {name: X}}`},
			"openshift-validation-webhook redhat-a", "shop openshift-a ocm"},
		{"namespace-validation", example{OldObject: `{apiVersion: v1, kind: Namespace, metadata: {name: X, annotations: {openshift.io/requester: a}}}`},
			"default redhat-a openshift-dns", "keycloak goalert configure-goalert-operator"},
		{"namespace-validation", example{OldObject: `{apiVersion: v1, kind: Namespace, metadata: {name: keycloak, annotations: {openshift.io/requester: a}}}`, Patch: `{metadata: {labels: X}}`},
			`{"managed.openshift.io/service-lb-quota-exempt":""}`, `{"a":"b"}`},
		{"namespace-validation", example{OldObject: `{apiVersion: v1, kind: Namespace, metadata: {name: keycloak, X}}`, Patch: `{metadata: {annotations: {openshift.io/requester: b}}}`},
			`"labels":{} "annotations":{"openshift.io/requester":"a"},"labels":{"hive.openshift.io/managed":"true"}`, `"annotations":{"openshift.io/requester":"a"}`},
		{"clusterrolebindings-validation", example{OldObject: binding + `X}`},
			`{"name":"system:openshift:scc:anyuid","labels":{"hive.openshift.io/managed":"true"}} {"name":"system:openshift:a"}`, `{"name":"system:openshift:scc:anyuid"}`},
		{"namespace-validation", example{User: account + "openshift-gitops:a", OldObject: `{apiVersion: v1, kind: Namespace, metadata: {name: X}}`},
			"openshift-operators kube-system", "redhat-a keycloak openshift-logging openshift-file-integrity openshift-operators-redhat shop"},
		{"serviceaccount-validation", example{User: account + "openshift-gitops:a", OldObject: `{apiVersion: v1, kind: ServiceAccount, metadata: {name: a, namespace: X}}`},
			"openshift-dns", "redhat-a"},
		{"pod-validation", example{Object: `{apiVersion: v1, kind: Pod, metadata: {name: a, namespace: X}, spec: {tolerations: [{operator: Exists}]}}`},
			"shop openshift-operators openshift-logging openshiftfan", "default openshift-a redhat-a"},
		{"imagecontentpolicies-validation", example{Patch: `{spec: {imageTagMirrors: [X]}}`,
			OldObject: `{apiVersion: config.openshift.io/v1, kind: ImageTagMirrorSet, metadata: {name: a}, spec: {imageTagMirrors: [{source: quay.io, mirrors: [a, b]}]}}`},
			`{"source":"quay.io","mirrors":["b","a"]} {"source":"quay.io","mirrors":["a","b","c"]} {"source":"quay.io","mirrors":null} {"source":"quay.io","mirrors":["a","b"],"mirrorSourcePolicy":"NeverContactSource"}`,
			`{"source":"quay.io","mirrors":["a","b"]},{"source":"example.com","mirrors":["c"]} {"source":"example.com"}`},
		{"namespace-validation", example{OldObject: `{apiVersion: v1, kind: Namespace, metadata: {name: com, labels: {managed.openshift.io/service-lb-quota-exempt: "true"}}}`, Patch: `{metadata: {labels: X}}`},
			`null {"managed.openshift.io/service-lb-quota-exempt":""}`, `{"a":"b"}`},
		{"regular-user-validation", example{Groups: []string{"dedicated-admins"}, Object: `{apiVersion: network.openshift.io/v1, kind: NetNamespace, metadata: {name: X}}`}, "in kube-a", "shop"},
		{"regular-user-validation", example{Groups: []string{"dedicated-admins"}, OldObject: `{apiVersion: network.openshift.io/v1, kind: NetNamespace, metadata: {name: X}}`}, "shop", ""},
		{"clusterlogging-validation", example{Object: `{apiVersion: logging.openshift.io/v1, kind: ClusterLogging, metadata: {name: a},
			spec: {logStore: {retentionPolicy: {application: {maxAge: X}, infra: {maxAge: 60m}, audit: {maxAge: 1H}}}}}`},
			"59m 169h 1M 1y 0d 7 null -1h 1.5h 99999999999999999999d", "1h 3600s 1w 168H 007d"},
		{"clusterlogging-validation", example{Object: `{apiVersion: logging.openshift.io/v1, kind: ClusterLogging, metadata: {name: a}, spec: {logStore: X}}`}, `{} {"retentionPolicy":null}`, "null"},
		{"imagecontentpolicies-validation", example{Object: `{apiVersion: config.openshift.io/v1, kind: ImageTagMirrorSet, metadata: {name: a}, spec: {imageTagMirrors: [{source: "X"}]}}`},
			"*.io *.com *.redhat.com *.access.redhat.com registry.access.redhat.com/ubi9", "*.quay.io quay.io.example.com myquay.io *.hat.io *.registry.redhat.io"},
		{"clusterrolebindings-validation", example{User: account + "shop:a", OldObject: binding + `{name: a, labels: X}}`},
			`{"hive.openshift.io/managed":"false"} {"app.kubernetes.io/part-of":"openshift-monitoring"}`, `null {"app.kubernetes.io/part-of":"shop"}`},
		{"clusterrolebindings-validation", example{User: account + "shop:a", OldObject: binding + `{name: a, annotations: {include.release.openshift.io/a: b}}}`, Patch: "X"},
			`{"metadata":{"annotations":null}} {"subjects":null} {"metadata":{"annotations":{"oc.openshift.io/command":"oc\u0020adm\u0020must-gather"}}}`,
			`{"subjects":[{"kind":"User","name":"a"},{"kind":"ServiceAccount","name":"a","namespace":"openshift-dns","apiGroup":""}]}`},
		{"node-validation-osd", example{User: account + "shop:a", OldObject: node, Patch: "X"},
			`{"spec":{"taints":[{"key":"a"}]}} {"metadata":{"labels":{"node-role.kubernetes.io/worker":""}}} {"metadata":{"labels":{"node-role.kubernetes.io/infra":"a"}}}`,
			`{"spec":{"unschedulable":false,"taints":[]}} {"metadata":{"annotations":{"a":"b"}}}`},
		{"node-validation-osd", example{User: "X", OldObject: node, Patch: owned}, account + "shop:a", "system:node:a"},
		{"node-validation-osd", example{User: "X", OldObject: `{apiVersion: v1, kind: Node, metadata: {name: a}}`, Patch: owned}, "alice", account + "karpenter:karpenter"},
		{"clusterrolebindings-validation", example{OldObject: binding + `{name: a, ownerReferences: [{apiVersion: v1, kind: Namespace, name: X, uid: "1"}]}}`, Patch: owned}, "other", "gone"},
		{"node-validation-osd", example{User: account + "shop:X", OldObject: node}, "a", ""},
		{"prometheusrule-validation", example{OldObject: rule, Patch: `{metadata: {labels: {app.kubernetes.io/name: stackrox}}}`}, "other", "stackrox"},
		{"sdn-migration-validation", example{OldObject: network + `{name: a}}`, Patch: `{spec: {networkType: X}}`}, "C null", "A B"},
		{"sdn-migration-validation", example{OldObject: network + `{name: a}}`, Patch: `{status: X}`}, `null {"networkType":"A"}`, `{"clusterNetworkMTU":1400}`},
		{"sdn-migration-validation", example{OldObject: network + `{name: a, annotations: {unsupported-red-hat-internal-testing: "X"}}}`, Patch: `{spec: {networkType: C}}`}, "false", "true"},
	} {
		for expect, words := range map[guardrail.Expectation]string{guardrail.Refused: row.refused, guardrail.Admitted: row.admitted} {
			for word := range strings.FieldsSeq(words) {
				e := row.example
				e.Expect, e.User = expect, strings.Replace(e.User, "X", word, 1)
				for _, manifest := range []*guardrail.Manifest{&e.Object, &e.OldObject, &e.Patch} {
					*manifest = guardrail.Manifest(strings.Replace(string(*manifest), "X", word, 1))
				}
				s, g := scenario(t, fleet, row.guardrail, e)
				_, err := s.Run(t.Context(), g)
				assert.NoError(t, err, "%s with %s", row.guardrail, word)
			}
		}
	}
}

func TestPlacement(t *testing.T) {
	fleet := builtIn(t)
	names := func(topology guardrail.Topology, text string) (placed []string) {
		set, err := labels.ConvertSelectorToLabelsMap(text)
		require.NoError(t, err)
		for _, g := range fleet.Placed(topology, set) {
			placed = append(placed, strings.TrimSuffix(g.Name, "-validation"))
		}
		return placed
	}
	plain := names(guardrail.Classic, "")
	assert.Contains(t, plain, "namespace")
	assert.Equal(t, strings.Fields(`clusterrolebindings clusterroles ingress-config network-operator podimagespec-mutation regular-user scc
		service-mutation serviceaccount techpreviewnoupgrade`), names(guardrail.Hosted, ""))
	const kind = "ext-hypershift.openshift.io/cluster-type="
	for text, more := range map[string]string{
		"ext-managed.openshift.io/legacy-ingress-support=false": "ingresscontroller", "ext-managed.openshift.io/legacy-ingress-support=true": "",
		guardrail.VersionLabel + "=4.4": "clusterlogging", guardrail.VersionLabel + "=4.6": "clusterlogging", guardrail.VersionLabel + "=4.3": "", guardrail.VersionLabel + "=4.40": "",
		kind + "management-cluster": "hcpnamespace hostedcluster hostedcontrolplane", kind + "service-cluster": "hcpnamespace manifestworks",
		kind + "service-cluster,api.openshift.com/environment=integration": "hcpnamespace",
	} {
		assert.ElementsMatch(t, slices.Concat(plain, strings.Fields(more)), names(guardrail.Classic, text), text)
	}
	for version, want := range map[string]config.Enforcement{"4.9": config.WebhookOnly, "4.16": config.WebhookOnly, "4.17": config.WebhookAndNative, "4.99": config.WebhookAndNative, "5.0": config.WebhookAndNative} {
		assert.Equal(t, want, fleet.EnforcementOn(labels.Set{guardrail.VersionLabel: version}), version)
	}
	assert.Equal(t, config.WebhookOnly, fleet.EnforcementOn(nil))
}

// mutate also checks that the mutation leaves its own output alone.
func mutate(t *testing.T, s *offline.Scenario, g *engine.Program) (*unstructured.Unstructured, engine.Verdict) {
	t.Helper()
	once := func() engine.Verdict {
		request, err := s.Change.Request()
		require.NoError(t, err)
		verdict := g.Judge(t.Context(), request, s.Cluster)
		s.Change.Object, err = offline.Patched(s.Change.Object, verdict.Patch())
		require.NoError(t, err)
		return verdict
	}
	verdict := once()
	assert.Empty(t, once().Changes)
	return s.Change.Object, verdict
}

func TestALoadBalancerEndsWithOneManagedTagAndKeepsTheRest(t *testing.T) {
	const annotation = "service.beta.kubernetes.io/aws-load-balancer-additional-resource-tags"
	fleet, random := builtIn(t), rand.New(rand.NewPCG(1, 2))
	managed, others := []string{"red-hat-managed=true", "red-hat-managed=false", " red-hat-managed = true", "red-hat-managed"}, []string{"a=b", "red-hat-managed-x=1", "x=red-hat-managed", `q="\`}
	for range 200 {
		var tags, kept []string
		for range random.IntN(5) {
			tag := slices.Concat(managed, others)[random.IntN(8)]
			if tags = append(tags, tag); slices.Contains(others, tag) {
				kept = append(kept, tag)
			}
		}
		annotations := []string{"null", "{}", fmt.Sprintf("{%s: %q}", annotation, strings.Join(tags, ","))}[min(2, len(tags)*2+random.IntN(3))]
		s, g := scenario(t, fleet, "service-mutation", guardrail.Example{
			Object: guardrail.Manifest(`{apiVersion: v1, kind: Service, spec: {type: LoadBalancer, unknown: kept}, metadata: {name: a, annotations: ` + annotations + `}}`)})
		result, _ := mutate(t, s, g)
		assert.ElementsMatch(t, append(kept, managed[0]), strings.Split(result.GetAnnotations()[annotation], ","), tags)
		assert.Equal(t, "kept", result.Object["spec"].(map[string]any)["unknown"])
	}
}

func TestOnlyInternalOpenShiftImagesAreReplaced(t *testing.T) {
	const internal = "image-registry.openshift-image-registry.svc:5000/"
	fleet := builtIn(t)
	g, err := fleet.Guardrail("podimagespec-mutation")
	require.NoError(t, err)
	pod := func(images ...string) (*offline.Scenario, *engine.Program) {
		e := g.Examples[0]
		e.Object = guardrail.Manifest(fmt.Sprintf(`{apiVersion: v1, kind: Pod, metadata: {name: a},
			spec: {initContainers: [{image: %q}], containers: [{image: %q}, {image: %q, unknown: kept}]}}`, images[0], images[1], images[2]))
		return scenario(t, fleet, g.Name, e)
	}
	const known = internal + "openshift/network-tools:latest"
	s, p := pod(known, internal+"shop/network-tools:latest", known)
	_, verdict := mutate(t, s, p)
	assert.JSONEq(t, `[{"op": "replace", "path": "/spec/initContainers/0/image", "value": "registry.example.com/network-tools:latest"},
		{"op": "replace", "path": "/spec/containers/1/image", "value": "registry.example.com/network-tools:latest"}]`, string(verdict.Patch()))

	s, p = pod(internal+"openshift/cli", internal+"openshift/cli@sha256:0", internal+"openshift/a/b:c")
	s.Cluster = nil // Any read would be a panic, and so a warning.
	_, verdict = mutate(t, s, p)
	assert.Equal(t, engine.Admitted, verdict.Outcome)

	s, p = pod(known, known, internal+"openshift/missing:latest")
	_, verdict = mutate(t, s, p)
	assert.Empty(t, verdict.Patch())
	assert.Equal(t, engine.Warned, verdict.Outcome)
	assert.Contains(t, verdict.Messages[0], "podimagespec-mutation left this object unchanged: reading the ImageStreamTag missing:latest")
}
