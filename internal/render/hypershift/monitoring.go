package hypershift

import (
	"regexp"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/render/manifests"
)

var (
	apiServerSeries = regexp.MustCompile(`\bapiserver_\w+\{`)
	bareSeries      = regexp.MustCompile(`\b(up|process_start_time_seconds) `)
)

// monitoringObjects are the ServiceMonitor and the alerts, for a Prometheus that sees many control planes
// and tells them apart by namespace.
func monitoringObjects(fleet *config.Fleet, blanks blanks) ([]manifests.Object, error) {
	inControlPlane := *fleet
	inControlPlane.Names.Namespace = blanks.namespace()
	monitoring, err := manifests.NewMonitoring(&inControlPlane)
	if err != nil {
		return nil, err
	}
	groups := monitoring.Rules.Object["spec"].(map[string]any)["groups"].([]any)
	for _, group := range groups {
		for _, item := range group.(map[string]any)["rules"].([]any) {
			rule := item.(map[string]any)
			expression := apiServerSeries.ReplaceAllString(rule["expr"].(string), `${0}namespace="`+blanks.namespace()+`", `)
			expression = bareSeries.ReplaceAllString(expression, `${1}{namespace="`+blanks.namespace()+`"} `)
			rule["expr"] = strings.ReplaceAll(expression, blanks.namespace(), blanks.namespaceInText())
			// Without this, every control plane would record the same series.
			if rule["record"] != nil {
				rule["labels"] = map[string]any{"namespace": blanks.namespace()}
			}
		}
	}
	monitor, err := optional(monitoring.ServiceMonitor)
	if err != nil {
		return nil, err
	}
	rules, err := optional(monitoring.Rules)
	return []manifests.Object{monitor, rules}, err
}

// optional has an ObjectTemplate make an object. In the package itself, a kind that the management cluster lacks would
// keep every revision from becoming available, and so the old revision's guardrails from being removed.
func optional(object manifests.Object) (manifests.Object, error) {
	object.SetNamespace("")
	text, err := manifests.YAML([]manifests.Object{object})
	kind := object.GetObjectKind().GroupVersionKind().Kind
	return &unstructured.Unstructured{Object: map[string]any{
		"apiVersion": operatorAPI, "kind": "ObjectTemplate",
		"metadata": map[string]any{"name": object.GetName() + "-" + strings.ToLower(kind)},
		"spec":     map[string]any{"sources": []any{}, "template": strings.NewReplacer(escapes...).Replace(string(text))},
	}}, err
}
