package hypershift_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	monitoringv1 "github.com/prometheus-operator/prometheus-operator/pkg/apis/monitoring/v1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/render/hypershift"
	"github.com/guardbee/guardbee/pkg/guardrail"
	"github.com/guardbee/guardbee/test/rig/sandbox"
)

var required = map[string]any{"image": "registry.example.com/guardbee:v1", "serviceca": "PEM"}

func nativePolicies(on bool) map[string]any {
	config := maps.Clone(required)
	config["nativePolicies"] = on
	return config
}

func TestTheServerIsAComponentOfTheControlPlane(t *testing.T) {
	// YAML would read this namespace as a number.
	const namespace = "1234"
	got, err := installation{namespace, required, `{}`}.render(t, renderPackage(t))
	require.NoError(t, err)

	deployment := sandbox.One[appsv1.Deployment](t, got.management, "Deployment")
	pod := deployment.Spec.Template.Spec
	assert.EqualValues(t, 2, *deployment.Spec.Replicas)
	assert.Equal(t, required["image"], pod.Containers[0].Image)
	assert.Equal(t, "hypershift-api-critical", pod.PriorityClassName)
	assert.False(t, *pod.AutomountServiceAccountToken)
	assert.Contains(t, pod.Tolerations, corev1.Toleration{Key: "hypershift.openshift.io/cluster", Operator: "Equal", Value: namespace, Effect: "NoSchedule"})
	assert.Equal(t, corev1.LabelTopologyZone, pod.Affinity.PodAntiAffinity.RequiredDuringSchedulingIgnoredDuringExecution[0].TopologyKey)
	assert.Equal(t, deployment.Spec.Selector, sandbox.One[policyv1.PodDisruptionBudget](t, got.management, "PodDisruptionBudget").Spec.Selector)
	assert.Equal(t, "true", sandbox.One[corev1.Service](t, got.management, "Service").Labels["hypershift.openshift.io/allow-guest-webhooks"])

	assert.Equal(t, []string{"podimagespec-mutation", "service-mutation"}, got.guardrails("MutatingWebhookConfiguration"))
	assert.Contains(t, got.guardrails("ValidatingWebhookConfiguration"), "scc-validation")
	assert.NotContains(t, got.guardrails("ValidatingWebhookConfiguration"), "namespace-validation")
}

func TestTheAlertsAreAboutOneControlPlane(t *testing.T) {
	got, err := installation{"1234", required, `{}`}.render(t, renderPackage(t))
	require.NoError(t, err)
	service := sandbox.One[corev1.Service](t, got.management, "Service")
	assert.Equal(t, service.Spec.Selector, sandbox.One[monitoringv1.ServiceMonitor](t, got.management, "ServiceMonitor").Spec.Selector.MatchLabels)
	rules := sandbox.One[monitoringv1.PrometheusRule](t, got.management, "PrometheusRule").Spec.Groups[0].Rules
	require.NotEmpty(t, rules)
	for _, rule := range rules {
		assert.Equal(t, "1234", rule.Labels["namespace"], rule.Alert+rule.Record)
		for _, series := range regexp.MustCompile(`\b(up|(apiserver|guardbee)_\w+)\b(\{[^}]*\})?`).FindAllString(rule.Expr.String(), -1) {
			assert.Contains(t, series, `namespace="1234"`)
		}
	}
	assert.Contains(t, fmt.Sprint(rules), "{{ $labels.name }}")
}

func TestNativePoliciesFollowTheConfigAndThenTheLabels(t *testing.T) {
	folder := renderPackage(t)
	labelled := func(key, value string) string { return hostedCluster(map[string]string{key: value}) }
	guest := func(version string) map[string]any {
		config := maps.Clone(required)
		config["guestVersion"] = version
		return config
	}
	for name, c := range map[string]struct {
		config      map[string]any
		environment string
		want        bool
	}{
		"no HyperShift":         {required, `{}`, false},
		"no HostedCluster":      {required, `{"hyperShift": {"hostedCluster": null}}`, false},
		"no labels":             {required, hostedCluster(nil), false},
		"a new manager":         {required, `{"openShift": {"version": "4.20.0"}}`, false},
		"config":                {nativePolicies(true), `{}`, true},
		"label":                 {required, labelled(hypershift.NativeLabel, "true"), true},
		"config over label":     {nativePolicies(false), labelled(hypershift.NativeLabel, "true"), false},
		"new version":           {required, labelled(guardrail.VersionLabel, "4.17"), true},
		"old version":           {required, labelled(guardrail.VersionLabel, "4.16"), false},
		"an ancient version":    {required, labelled(guardrail.VersionLabel, "3.11"), false},
		"an unknown version":    {required, labelled(guardrail.VersionLabel, "unknown"), false},
		"an empty version":      {required, labelled(guardrail.VersionLabel, ""), false},
		"a new guest":           {guest("4.17.0-rc.1"), `{}`, true},
		"a later major release": {guest("5.0.1"), `{}`, true},
		"an old guest":          {guest("4.9.17"), labelled(guardrail.VersionLabel, "4.19"), false},
		"no release":            {guest("4.99999999999999999999"), `{}`, false},
		"no guest version yet":  {guest(""), labelled(guardrail.VersionLabel, "4.19"), true},
		"label over the guest":  {guest("4.19.3"), labelled(hypershift.NativeLabel, "false"), false},
		"label over a version":  {required, hostedCluster(map[string]string{hypershift.NativeLabel: "false", guardrail.VersionLabel: "4.19"}), false},
	} {
		got, err := installation{"ocm-guest", c.config, c.environment}.render(t, folder)
		require.NoError(t, err, name)
		assert.Equal(t, c.want, slices.Contains(got.names("ValidatingAdmissionPolicy"), "sre-"+config.ProtectionName), name)
		assert.Equal(t, c.want, slices.Contains(got.names("ValidatingAdmissionPolicyBinding"), "sre-scc-validation"), name)
		narrowed := strings.Contains(fmt.Sprint(sandbox.OfKind(got.guest, "ValidatingWebhookConfiguration")[0].Object), "guardbee-needs-the-server")
		assert.Equal(t, c.want && name != "config" && name != "label", narrowed, "%s: only a guest of a known version is sure to accept the narrower webhooks", name)
	}

	off := renderPackage(t, "--config", sandbox.Configuration(t, "native: {enabled: false}"))
	got, err := installation{"ocm-guest", nativePolicies(true), `{}`}.render(t, off)
	require.NoError(t, err)
	assert.Empty(t, got.names("ValidatingAdmissionPolicy"))
}

func TestAGatedGuardrailLandsExactlyWhereItsSelectorMatches(t *testing.T) {
	random := rand.New(rand.NewPCG(6, 6))
	requirement := func(key string) string {
		return "{key: " + key + ", operator: " + []string{"Exists", "DoesNotExist", `In, values: [x, ""]`, "NotIn, values: [x]"}[random.IntN(4)] + "}"
	}
	text := "guardrails:\n"
	for i := range 12 {
		text += fmt.Sprintf(`- name: gated-%d
  placement: {selector: {matchExpressions: [%s, %s]}}
  checks: [{rules: [{apiGroups: [example.com], resources: [widgets]}], message: no widgets.}]
`, i, requirement("a"), requirement("example.com/b"))
	}
	path := sandbox.Configuration(t, text)
	fleet, err := config.Load(path)
	require.NoError(t, err)
	folder, native := renderPackage(t, "--config", path), nativePolicies(true)

	for i := range 16 {
		labels := map[string]string{}
		for key, choice := range map[string]int{"a": i % 4, "example.com/b": i / 4} {
			if choice > 0 {
				labels[key] = []string{"", "x", "y"}[choice-1]
			}
		}
		var want []string
		for _, g := range fleet.Placed(guardrail.Hosted, labels) {
			if g.Kind == guardrail.Validating {
				want = append(want, g.Name)
			}
		}
		got, err := installation{"ocm-guest", native, hostedCluster(labels)}.render(t, folder)
		require.NoError(t, err)
		assert.ElementsMatch(t, want, got.guardrails("ValidatingWebhookConfiguration"), labels)
		assert.ElementsMatch(t, append(want, config.ProtectionName), got.guardrails("ValidatingAdmissionPolicy"), labels)
	}

	_, err = installation{"ocm-guest", required, `{"hyperShift": {"hostedCluster": null}}`}.render(t, folder)
	assert.ErrorContains(t, err, "found no HostedCluster")
}

func TestThePackageIsOfTheLastRingUnlessAnotherIsNamed(t *testing.T) {
	path := sandbox.Configuration(t, `rings:
- {name: canary, selector: {matchLabels: {canary: "true"}}, image: "registry.example.com/next:v2"}
- {name: rest, overrides: {scc-validation: {enabled: false}}}`)
	last, err := installation{"ocm-guest", required, `{}`}.render(t, renderPackage(t, "--config", path))
	require.NoError(t, err)
	assert.NotContains(t, last.guardrails("ValidatingWebhookConfiguration"), "scc-validation")

	folder := renderPackage(t, "--config", path, "--ring", "canary")
	canary, err := installation{"ocm-guest", required, `{}`}.render(t, folder)
	require.NoError(t, err)
	assert.Contains(t, canary.guardrails("ValidatingWebhookConfiguration"), "scc-validation")
	assert.Contains(t, string(sandbox.Read(t, folder, "selectorsyncset.yaml.tmpl")), "registry.example.com/next:v2")
}

func TestOnlyANewGuestGetsMutatingPolicies(t *testing.T) {
	folder := renderPackage(t)
	for version, want := range map[string][]string{"4.22": nil, "4.23": {"sre-service-mutation"}} {
		got, err := installation{"ocm-guest", required, hostedCluster(map[string]string{guardrail.VersionLabel: version})}.render(t, folder)
		require.NoError(t, err)
		assert.ElementsMatch(t, want, got.names("MutatingAdmissionPolicy"), version)
		assert.Contains(t, got.guardrails("MutatingWebhookConfiguration"), "service-mutation", version)
	}
}
