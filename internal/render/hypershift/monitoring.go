package hypershift

import (
	"regexp"
	"strings"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/render/manifests"
)

var apiServerSeries = regexp.MustCompile(`\bapiserver_\w+\{`)

// monitoringObjects are the ServiceMonitor and the alerts, for a Prometheus that sees many control planes
// and tells them apart by namespace.
func monitoringObjects(fleet *config.Fleet, blanks blanks) ([]manifests.Object, error) {
	inControlPlane := *fleet
	inControlPlane.Names.Namespace = blanks.namespace
	monitoring, err := manifests.NewMonitoring(&inControlPlane)
	if err != nil {
		return nil, err
	}
	groups := monitoring.Rules.Object["spec"].(map[string]any)["groups"].([]any)
	for _, group := range groups {
		for _, item := range group.(map[string]any)["rules"].([]any) {
			rule := item.(map[string]any)
			expression := apiServerSeries.ReplaceAllString(rule["expr"].(string), `${0}namespace="`+blanks.namespace+`", `)
			rule["expr"] = strings.ReplaceAll(expression, blanks.namespace, blanks.namespaceInText)
			// Without this, every control plane would record the same series.
			if rule["record"] != nil {
				rule["labels"] = map[string]any{"namespace": blanks.namespace}
			}
		}
	}
	return []manifests.Object{monitoring.ServiceMonitor, monitoring.Rules}, nil
}
