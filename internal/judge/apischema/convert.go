package apischema

import (
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// Convert gives a complete object in this version of its kind, as an API server does for a rule that names no other.
func (k *Kind) Convert(object *unstructured.Unstructured) (*unstructured.Unstructured, error) {
	if object == nil || object.GetAPIVersion() == k.APIVersion() {
		return object, nil
	}
	converted := object.DeepCopy()
	converted.SetAPIVersion(k.APIVersion())
	switch {
	case k.Custom && !k.ConvertedByWebhook:
	case k.Kind == "HorizontalPodAutoscaler" && !hasAlphaAnnotations(converted.Object):
		convertAutoscaler(ensure(converted.Object, "spec"))
	default:
		return nil, fmt.Errorf("its rules are for %s, and only a cluster can convert this %s from %s", k.APIVersion(), k.Kind, object.GetAPIVersion())
	}
	// As on a cluster, a value that does not suit this version's schema is passed on as it is.
	_ = k.Complete(converted.Object)
	return converted, nil
}

// hasAlphaAnnotations reports whether an autoscaling/v1 object carries metrics or behaviour in annotations.
func hasAlphaAnnotations(autoscaler mapping) bool {
	for key := range child(autoscaler, "metadata", "annotations") {
		if name, found := strings.CutPrefix(key, "autoscaling.alpha.kubernetes.io/"); found && (name == "metrics" || name == "behavior") {
			return true
		}
	}
	return false
}

// convertAutoscaler goes from v1 to v2, or back. Version 1 has a target for CPU, and no other.
func convertAutoscaler(spec mapping) {
	const cpuTarget = "targetCPUUtilizationPercentage"
	if percent := spec[cpuTarget]; percent != nil {
		target := mapping{"type": "Utilization", "averageUtilization": percent}
		spec["metrics"] = []any{mapping{"type": "Resource", "resource": mapping{"name": "cpu", "target": target}}}
		delete(spec, cpuTarget)
		return
	}
	for _, metric := range entries(spec, "metrics") {
		if percent := child(metric, "resource", "target")["averageUtilization"]; percent != nil && text(child(metric, "resource"), "name") == "cpu" {
			setDefault(spec, cpuTarget, percent)
		}
	}
	delete(spec, "metrics")
	delete(spec, "behavior")
}
