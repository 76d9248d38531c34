// Package monitoring_test runs the rendered Prometheus rules on what real API servers report.
package monitoring_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"k8s.io/client-go/discovery"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/guardbee/guardbee/test/rig/controlplane"
	"github.com/guardbee/guardbee/test/rig/sandbox"
)

const (
	ownRules = `guardrails:
- {name: broken, match: {rules: [{apiGroups: [""], resources: [configmaps]}], namespaces: [shop]}, checks: [{expression: "int(object.data.size) < 5", message: m}]}
- {name: served, webhook: {only: true}, match: {rules: [{apiGroups: [""], resources: [secrets]}], namespaces: [shop]}, checks: [{message: m}]}`

	// Each scrape stands for a minute. The first denial and warning come at firstViolation, and the faults last from then on.
	firstViolation, minutes = 12, 32

	expectations = `
rule_files: [rules.yaml]
evaluation_interval: 1m
tests:
- interval: 1m
  promql_expr_test:
  - {expr: 'count(ALERTS{alertname!="GuardbeeDown"} or {__name__=~"guardbee:.+"})', eval_time: 11m, exp_samples: []}
  - {expr: 'sum(guardbee:denials:increase10m{guardrail="namespace-validation"})', eval_time: 13m, exp_samples: [{labels: '{}', value: 1}]}
  - {expr: 'sum(guardbee:violations:increase10m{guardrail="pod-validation"})', eval_time: 13m, exp_samples: [{labels: '{}', value: 1}]}
  - {expr: 'sum({__name__=~"guardbee:.+", guardrail=~".+-validation"})', eval_time: 31m, exp_samples: [{labels: '{}', value: 0}]}
  - expr: count by (alertname, cause) (ALERTS{alertstate="firing", alertname!="GuardbeeDown"})
    eval_time: 31m
    exp_samples:
    - {labels: '{alertname="GuardbeeEvaluationErrors", cause="match_condition"}', value: 1}
    - {labels: '{alertname="GuardbeeFailingOpen"}', value: 1}
  input_series:
  - {series: up, values: 1x32}
`
)

func TestRulesAndAlertsOnRealMetrics(t *testing.T) {
	for _, version := range []string{controlplane.OldestPolicyVersion, controlplane.DefaultVersion} {
		t.Run(version, func(t *testing.T) {
			cluster := sandbox.StartCluster(t, controlplane.Options{Version: version, OpenShift: true})
			require.NoError(t, cluster.AllowEveryone(t.Context()))
			require.NoError(t, cluster.EnsureNamespaces(t.Context(), "shop"))
			sandbox.Install(t, cluster, sandbox.Labels("4.17"), "--config", sandbox.Configuration(t, ownRules)).Server.Kill()

			tests := expectations
			for series, values := range record(t, cluster) {
				tests += fmt.Sprintf("  - {series: %q, values: %q}\n", series, strings.Join(values, " "))
			}
			delivered := sandbox.Object(t, "{apiVersion: monitoring.coreos.com/v1, kind: PrometheusRule}")
			require.NoError(t, cluster.Client.Get(t.Context(), client.ObjectKey{Namespace: controlplane.WebhookNamespace, Name: controlplane.WebhookService}, delivered))
			rules, err := yaml.Marshal(delivered.Object["spec"])
			require.NoError(t, err)
			path := sandbox.File(t, []byte(tests))
			require.NoError(t, os.WriteFile(filepath.Join(filepath.Dir(path), "rules.yaml"), rules, 0o600))
			output, err := exec.Command("../../hack/tool", "promtool", "test", "rules", path).CombinedOutput()
			require.NoError(t, err, "%s", output)
		})
	}
}

var admissionSample = regexp.MustCompile(`(?m)^(apiserver_\w*admission\w*(?:_total|_open_count)\{.*\}) (\S+)$`)

// record gives each series' values, in promtool's notation.
func record(t *testing.T, cluster *controlplane.Cluster) map[string][]string {
	customer := sandbox.As(t, cluster, "customer")
	create := func(manifest string) error {
		return customer.Create(t.Context(), sandbox.Object(t, manifest), client.DryRunAll)
	}
	scrape := func() string {
		text, err := discovery.NewDiscoveryClientForConfigOrDie(cluster.Config).RESTClient().Get().AbsPath("/metrics").DoRaw(t.Context())
		require.NoError(t, err)
		return string(text)
	}
	// Until a policy is in force, a request leaves no trace. So each of these is counted once.
	countOnce := func(policy, manifest string) {
		sandbox.Eventually(t, func() error {
			if answer := create(manifest); !strings.Contains(scrape(), `policy="`+policy+`"`) {
				return fmt.Errorf("%s has counted nothing; the answer was %q", policy, fmt.Sprint(answer))
			}
			return nil
		})
	}
	all := map[string][]string{}
	for minute := range minutes {
		if minute == firstViolation {
			countOnce("sre-namespace-validation", "{apiVersion: v1, kind: Namespace, metadata: {name: com}}")
			countOnce("sre-pod-validation", "{apiVersion: v1, kind: Pod, metadata: {name: a, namespace: shop}, spec: {containers: [{name: a, image: a}], tolerations: [{operator: Exists}]}}")
		}
		if minute >= firstViolation {
			sandbox.Eventually(t, func() error {
				if answer := create("{apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: shop}, data: {size: large}}"); answer == nil {
					return fmt.Errorf("the broken rule is not in force at minute %d", minute)
				}
				return nil
			})
			require.NoError(t, create("{apiVersion: v1, kind: Secret, metadata: {name: a, namespace: shop}}"), "its webhook fails open")
		}
		for _, sample := range admissionSample.FindAllStringSubmatch(scrape(), -1) {
			if all[sample[1]] == nil {
				all[sample[1]] = strings.Fields(strings.Repeat("_ ", minute))
			}
			all[sample[1]] = append(all[sample[1]], sample[2])
		}
	}
	return all
}
