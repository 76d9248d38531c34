package offline

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// NamespaceKind is the kind of a Namespace.
var NamespaceKind = schema.GroupKind{Kind: "Namespace"}

var (
	apiVersionForm = regexp.MustCompile(`^(v1|[-.a-z0-9]+/[-a-z0-9]+)$`)
	kindForm       = regexp.MustCompile(`^[A-Za-z][-A-Za-z0-9]*$`)
)

// Normalize does to a manifest's metadata what an API server does before admission. It refuses metadata that an API server could not decode.
func Normalize(object *unstructured.Unstructured) error {
	if !apiVersionForm.MatchString(object.GetAPIVersion()) {
		return fmt.Errorf("apiVersion: %q is neither v1 nor GROUP/VERSION", object.GetAPIVersion())
	}
	if !kindForm.MatchString(object.GetKind()) {
		return fmt.Errorf("kind: %q is not the name of a kind", object.GetKind())
	}
	metadata, isMapping := object.Object["metadata"].(map[string]any)
	if !isMapping && object.Object["metadata"] != nil {
		return errors.New("metadata must be a mapping")
	}
	if dropNulls(metadata, true); metadata == nil {
		delete(object.Object, "metadata")
	}
	for _, key := range []string{"name", "generateName", "namespace"} {
		if !textOrAbsent(metadata[key]) {
			return fmt.Errorf("metadata.%s must be text; put it in quotes", key)
		}
	}
	for _, field := range []string{"labels", "annotations"} {
		entries, isMapping := metadata[field].(map[string]any)
		if !isMapping && metadata[field] != nil {
			return fmt.Errorf("metadata.%s must be a mapping", field)
		}
		for _, key := range slices.Sorted(maps.Keys(entries)) {
			if !textOrAbsent(entries[key]) {
				return fmt.Errorf("metadata.%s[%q] must be text; put it in quotes", field, key)
			}
		}
	}
	if prefix := object.GetGenerateName(); prefix != "" && object.GetName() == "" {
		object.SetName(prefix + "xxxxx")
	}
	if name := object.GetName(); name != "" && object.GroupVersionKind().GroupKind() == NamespaceKind {
		return unstructured.SetNestedField(object.Object, name, "metadata", "labels", corev1.LabelMetadataName)
	}
	return nil
}

func textOrAbsent(value any) bool {
	_, isText := value.(string)
	return isText || value == nil
}

// DropNulls is for a custom resource with no CRD at hand, since most CRDs keep no null. It reports whether there was one.
func DropNulls(object map[string]any) bool { return dropNulls(object, false) }

// dropNulls removes null fields, except that a label or an annotation with no value has an empty one.
func dropNulls(value any, isMetadata bool) (dropped bool) {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			dropped = dropNulls(item, false) || dropped
		}
	case map[string]any:
		for key, field := range value {
			if texts, isMapping := field.(map[string]any); isMapping && isMetadata && (key == "labels" || key == "annotations") {
				fillNulls(texts)
			} else if field == nil {
				delete(value, key)
				dropped = dropped || !isMetadata
			} else {
				dropped = dropNulls(field, key == "metadata") || dropped
			}
		}
	}
	return dropped
}

func fillNulls(texts map[string]any) {
	for key, text := range texts {
		if text == nil {
			texts[key] = ""
		}
	}
}

// Place gives a namespaced object that names no namespace the fallback, and takes a cluster-scoped
// object out of any.
func (s Scope) Place(object *unstructured.Unstructured, fallback string) {
	switch {
	case s == ClusterScoped:
		object.SetNamespace("")
	case object.GetNamespace() == "":
		object.SetNamespace(fallback)
	}
}
