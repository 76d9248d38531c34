package manifests

import (
	"fmt"
	"maps"
	"reflect"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// Meaning is an object's fields without what has no effect: nulls, empty lists and maps, kubectl's copy of the
// object, and the order of a selector's requirements. Two objects do the same if their meanings are equal.
func Meaning(object Object) map[string]any {
	fields, _ := Fields(object) // API objects always convert.
	meant, _ := meaning("", fields).(map[string]any)
	return meant
}

func meaning(key string, value any) any {
	switch value := value.(type) {
	case map[string]any:
		var selector metav1.LabelSelector
		if (key == "namespaceSelector" || key == "objectSelector") && runtime.DefaultUnstructuredConverter.FromUnstructured(value, &selector) == nil {
			if parsed, err := metav1.LabelSelectorAsSelector(&selector); err == nil && !parsed.Empty() {
				return parsed.String()
			}
		}
		for key, field := range value {
			if value[key] = meaning(key, field); value[key] == nil || key == corev1.LastAppliedConfigAnnotation {
				delete(value, key)
			}
		}
		if len(value) == 0 {
			return nil
		}
	case []any:
		for i, item := range value {
			value[i] = meaning("", item)
		}
		if len(value) == 0 {
			return nil
		}
	}
	return value
}

// Differences lists the paths of the fields in which two objects differ, such as webhooks[NAME].rules.
func Differences(a, b Object) []string { return differences("", Meaning(a), Meaning(b)) }

func differences(path string, a, b any) (paths []string) {
	if reflect.DeepEqual(a, b) {
		return nil
	}
	inA, inB := members(path, a), members(path, b)
	if inA != nil && inB != nil {
		for _, member := range slices.Compact(slices.Sorted(slices.Values(slices.AppendSeq(slices.Collect(maps.Keys(inA)), maps.Keys(inB))))) {
			paths = append(paths, differences(member, inA[member], inB[member])...)
		}
	}
	if paths == nil {
		return []string{path}
	}
	return paths
}

// members gives, by path, the fields of an object or the entries of a list of named ones. It is nil for any other value.
func members(path string, value any) map[string]any {
	found := map[string]any{}
	switch value := value.(type) {
	case map[string]any:
		if path != "" {
			path += "."
		}
		for key, field := range value {
			found[path+key] = field
		}
	case []any:
		for _, item := range value {
			entry, _ := item.(map[string]any)
			if entry["name"] == nil {
				return nil
			}
			found[fmt.Sprintf("%s[%v]", path, entry["name"])] = entry
		}
	default:
		return nil
	}
	return found
}
