package manifests_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	monitoringv1 "github.com/prometheus-operator/prometheus-operator/pkg/apis/monitoring/v1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/yaml"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/render/manifests"
)

func TestAlertsFireOnTheirFaultsAndHaveARunbookEntry(t *testing.T) {
	fleet, err := config.Load("")
	require.NoError(t, err)
	monitoring, err := manifests.NewMonitoring(fleet)
	require.NoError(t, err)
	var rules monitoringv1.PrometheusRule
	require.NoError(t, runtime.DefaultUnstructuredConverter.FromUnstructuredWithValidation(monitoring.Rules.Object, &rules, true))
	require.NoError(t, runtime.DefaultUnstructuredConverter.FromUnstructuredWithValidation(monitoring.ServiceMonitor.Object, &monitoringv1.ServiceMonitor{}, true))

	runbook, err := os.ReadFile("../../../docs/operations.md")
	require.NoError(t, err)
	for _, rule := range rules.Spec.Groups[0].Rules {
		if rule.Alert != "" {
			assert.Contains(t, string(runbook), "\n### "+rule.Alert+"\n")
			assert.True(t, strings.HasSuffix(rule.Annotations["runbook_url"], "docs/operations.md#"+strings.ToLower(rule.Alert)), rule.Alert)
		}
	}

	dir := t.TempDir()
	text, err := yaml.Marshal(rules.Spec)
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(filepath.Join(dir, "rules.yaml"), text, 0o600))
	require.NoError(t, os.CopyFS(dir, os.DirFS("testdata")))
	for command, file := range map[string]string{"check": "rules.yaml", "test": "alerts_test.yaml"} {
		output, err := exec.Command("../../../hack/tool", "promtool", command, "rules", filepath.Join(dir, file)).CombinedOutput()
		assert.NoError(t, err, "%s", output)
	}
}
