package importer_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/config/importer"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

func bad(apiVersion, kind, metadata string) guardrail.Example {
	return create(guardrail.Manifest(fmt.Sprintf("{apiVersion: %s, kind: %s, metadata: {name: bad, %s}}", apiVersion, kind, metadata)))
}

func labelledIn(request guardrail.Example, key string) guardrail.Example {
	request.NamespaceLabels = map[string]string{key: "a"}
	return request
}

func kyverno(selection string) files {
	return files{"k.yaml": clusterPolicy(enforce, celRule("r", selection))}
}

func TestExceptManagedVoidsNoPolicy(t *testing.T) {
	except := importer.Options{ExceptManaged: true}
	for _, where := range []string{"namespaces: [openshift-etcd]", "namespaces: [openshift-*]",
		"namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: openshift-etcd}}"} {
		got := importing(t, kyverno("match: {resources: {kinds: [ConfigMap], "+where+"}}"), except).complete()
		got.expect("k denied", create(configMap("openshift-etcd/bad", "")))
		assert.Contains(t, got.report(), "--except-managed leaves it as it is")
	}
	for expression, named := range map[string]bool{
		"!(request.namespace in ['openshift-etcd'])": true, "!request.namespace.startsWith('openshift-')": true, "!request.namespace.matches('^kube-.*')": true,
		"'openshift.io/scc' in object.data": false, "object.data.a != 'quay.io/openshift/x'": false,
	} {
		got := importing(t, bound(onConfigMaps, fmt.Sprintf("validations: [{expression: %q}]", expression)), except)
		assert.Equal(t, named, !got.Complete(), got.report())
	}
}

func TestAVersionMatchesOnlyRequestsMadeInIt(t *testing.T) {
	scaler := func(version string) guardrail.Example {
		return bad("autoscaling/"+version, "HorizontalPodAutoscaler", "namespace: shop")
	}
	exact := object("admissionregistration.k8s.io/v1", "ValidatingAdmissionPolicy", "k", `validations: [{expression: "object.metadata.name != 'bad'"}]`,
		"matchConstraints: {matchPolicy: Exact, resourceRules: [{apiGroups: [autoscaling], apiVersions: [v1], operations: [CREATE], resources: [horizontalpodautoscalers]}]}")
	for _, library := range []files{kyverno("match: {resources: {kinds: [autoscaling/v1/HorizontalPodAutoscaler]}}"), {"p.yaml": exact + binding("b", "k", "Deny")}} {
		got := importing(t, library).complete()
		got.expect("k denied", scaler("v1"))
		got.expect("", scaler("v2"))
		assert.Contains(t, got.text, "request.requestResource.version in ['v1']")
	}
	assert.NotContains(t, importing(t, kyverno("match: {resources: {kinds: [v1/ConfigMap]}}")).text, "requestResource")
}

func TestKyvernosNamespaceSelectorOutsideNamespaces(t *testing.T) {
	const rbac, kinds = "rbac.authorization.k8s.io/v1", "kinds: [RoleBinding, ClusterRoleBinding, Namespace]"
	inside, outside, namespace := bad(rbac, "RoleBinding", "namespace: shop"), bad(rbac, "ClusterRoleBinding", ""), bad("v1", "Namespace", "labels: {tier: a}")

	got := importing(t, kyverno("match: {resources: {"+kinds+", namespaceSelector: {matchLabels: {tier: a}}}}")).complete()
	got.expect("k denied", labelledIn(inside, "tier"))
	got.expect("", labelledIn(inside, "other"))
	got.expect("", outside)
	got.expect("", namespace)

	got = importing(t, kyverno("match: {resources: {"+kinds+", namespaceSelector: {matchExpressions: [{key: free, operator: DoesNotExist}]}}}")).complete()
	got.expect("k-2 denied", outside)
	got.expect("", namespace)

	got = importing(t, kyverno("match: {resources: {"+kinds+"}}, exclude: {resources: {namespaceSelector: {matchLabels: {tier: a}}}}")).complete()
	got.expect("", labelledIn(inside, "tier"))
	got.expect("k denied", labelledIn(inside, "other"))
	got.expect("k-2 denied", outside)
	got.expect("k-2 denied", namespace)
}

func TestKyvernosSelectorReadsOnlyTheSubmittedObject(t *testing.T) {
	got := importing(t, files{"k.yaml": clusterPolicy(enforce, `{name: r, match: {resources: {kinds: [ConfigMap], selector: {matchLabels: {strict: a}}}},
    validate: {cel: {expressions: [{expression: "!has(object.data.password)"}]}}}`)}).complete()
	stored := configMap("shop/a", "a: b", "labels: {strict: a}")
	got.expect("k denied", guardrail.Example{OldObject: stored, Patch: "{data: {password: x}}"})
	got.expect("", guardrail.Example{OldObject: stored, Patch: "{metadata: {labels: null}, data: {password: x}}"})
}

func deployment(name, podSpec string) guardrail.Example {
	return create(guardrail.Manifest("{apiVersion: apps/v1, kind: Deployment, metadata: {name: " + name + ", namespace: shop}, spec: {template: {spec: {" + podSpec + "}}}}"))
}

func TestAnExceptionByNameLeavesOtherWorkloadsJudged(t *testing.T) {
	got := importing(t, files{
		"k.yaml": clusterPolicy(enforce, `{name: r, match: {resources: {kinds: [Pod]}}, validate: {cel: {expressions: [{expression: "!object.spec.?hostPID.orValue(false)"}]}}}`),
		"e.yaml": object("kyverno.io/v2", "PolicyException", "e", "exceptions: [{policyName: k, ruleNames: [r, autogen-r]}]",
			"match: {any: [{resources: {kinds: [Pod, Deployment], names: [tool*]}}]}"),
	}).complete()
	const spec = "hostPID: true, containers: [{name: a, image: a}]"
	got.expect("k denied", deployment("web", spec))
	got.expect("", deployment("tool", spec))
	got.expect("", create("{apiVersion: v1, kind: Pod, metadata: {name: tool-1, namespace: shop}, spec: {"+spec+"}}"))
}

func TestGatekeepersKindsOfSubresources(t *testing.T) {
	got := importing(t, files{"t.yaml": template, "c.yaml": constraint("c", "match: {kinds: [{apiGroups: [policy, autoscaling], kinds: [Eviction, Scale]}]}")}).complete()
	eviction := bad("policy/v1", "Eviction", "namespace: shop")
	eviction.Resource = "pods/eviction"
	got.expect("c denied", eviction)
	assert.True(t, guardrail.AnyCovers(got.guardrails[0].Match.Rules, guardrail.Resource{Group: "apps", Resource: "deployments", Subresource: "scale"}))
}

func TestAnUnreadParameterStillSaysWhereAPolicyApplies(t *testing.T) {
	library := files{"p.yaml": policy("p", onConfigMaps, noPassword, "paramKind: {apiVersion: v1, kind: ConfigMap}") +
		binding("b", "p", "Deny", "paramRef: {name: strict, parameterNotFoundAction: Allow}")}
	assert.Contains(t, importing(t, library).report(), "the ConfigMap strict, which is not among the files")

	library["strict.yaml"] = string(configMap("bank/strict", ""))
	got := importing(t, library).complete()
	got.expect("p denied", create(configMap("bank/a", "password: x")))
	got.expect("", create(configMap("shop/a", "password: x")))
}

func TestJudgingScaleIsListed(t *testing.T) {
	const rule, note = `{apiGroups: [apps], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [deployments]}`, "also judges oc scale and autoscalers"
	assert.Contains(t, importing(t, bound(rule, `validations: [{expression: "object.spec.replicas <= 5"}]`)).report(), note)
	assert.NotContains(t, importing(t, bound(rule, `validations: [{expression: "!has(object.spec.paused)"}]`)).report(), note)
}

func TestARegoTemplatesConstraints(t *testing.T) {
	library := object("templates.gatekeeper.sh/v1", "ConstraintTemplate", "needslabel", "targets: [{rego: package t}]") +
		constraint("owners", "enforcementAction: warn", "parameters: {key: owner}")
	assert.Contains(t, importing(t, files{"t.yaml": library}).report(), "the constraint owners (warn, on configmaps); --drafts")

	written, report, err := importer.Import(t.Context(), []string{"-"}, strings.NewReader(library), importer.Options{Drafts: true})
	require.NoError(t, err)
	require.Len(t, written, 1)
	assert.Equal(t, []int{1, 0, 1}, []int{report.Drafts, report.Guardrails, report.NotImported})
	load := func(check string) error {
		folder := t.TempDir()
		require.NoError(t, os.WriteFile(filepath.Join(folder, "a.yaml"), []byte(strings.ReplaceAll(string(written[0].Text), "WRITE_THIS_CHECK", check)), 0o644))
		_, err := config.Parse(filepath.Join(folder, "guardbee.yml"), fmt.Appendf(nil, "{apiVersion: %s, kind: %s, guardrailFiles: [a.yaml]}", config.APIVersion, config.Kind))
		return err
	}
	require.ErrorContains(t, load("WRITE_THIS_CHECK"), "WRITE_THIS_CHECK")
	require.NoError(t, load("variables.params.key in object.metadata.labels"))
	assert.Contains(t, string(written[0].Text), "key: owner")
}
