package syncset

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"

	hivev1 "github.com/openshift/hive/apis/hive/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/guardbee/guardbee/internal/render/manifests"
)

// Hive's Apply leaves alone a field that the manifest omits, and an entry that someone has added to a
// list of match conditions. It also answers an update that is refused as invalid by deleting the
// object. A set's patches have none of these faults, and Hive sends them only once all of the set's
// resources have been applied.

type patch = hivev1.SyncObjectPatch

// fields is a JSON object.
type fields = map[string]any

// newPatch is a strategic merge patch.
func newPatch(target Resource, body fields) patch {
	header := Header(target)
	return patch{APIVersion: header.APIVersion, Kind: header.Kind, Namespace: header.Namespace, Name: header.Name,
		PatchType: "strategic", Patch: patchText(body)}
}

// patchText is indented, so that a Template shows it as lines.
func patchText(body fields) string {
	var text bytes.Buffer
	_ = json.Indent(&text, compactJSON(body), "", " ") // It has just been encoded.
	return text.String()
}

// replacing marks a JSON object, or the list of which it is an entry, as replacing what is stored.
func replacing(value any) fields {
	marked := fields{"$patch": "replace"}
	object, _ := value.(fields)
	maps.Copy(marked, object)
	return marked
}

// onlyConditions is the part of a patch that leaves a policy or a webhook with just its own match conditions.
func onlyConditions(owner fields) any {
	if conditions, _ := owner["matchConditions"].([]any); len(conditions) > 0 {
		return append([]any{replacing(nil)}, conditions...)
	}
	return nil
}

// update is the patch that makes a stored object, or its stub, into the resource.
func update(resource Resource) patch {
	object := decode(resource)
	body := object.Object
	// Whatever applies the object next, such as an older release after a rollback, removes only the fields named here.
	outline := decode(resource)
	if template, found, _ := unstructured.NestedFieldNoCopy(outline.Object, "spec", "template", "metadata", "annotations"); found {
		template.(fields)[manifests.ConfigurationAnnotation] = ""
	}
	object.SetAnnotations(Header(WithLastApplied(embed(outline))[0]).Annotations)
	if !IsInert(resource) {
		_ = unstructured.SetNestedField(body, nil, "metadata", "labels", manifests.InertLabel) // Labels are a map.
	}
	switch object.GetKind() {
	case "ClusterRole":
		setNulls(body, "rules")
	case "ClusterRoleBinding":
		setNulls(body, "subjects")
	}
	if spec, found := body["spec"]; found {
		body["spec"] = replacing(spec)
	}
	return newPatch(resource, body)
}

// narrowing is the patch that sets all that can narrow a configuration's webhooks, apart from their rules.
func narrowing(configuration Resource) patch {
	var webhooks []any
	entries, _ := decode(configuration).Object["webhooks"].([]any)
	for _, entry := range entries {
		webhook, _ := entry.(fields)
		webhooks = append(webhooks, fields{"name": webhook["name"], "matchConditions": onlyConditions(webhook),
			"namespaceSelector": replacing(webhook["namespaceSelector"]), "objectSelector": replacing(webhook["objectSelector"])})
	}
	return newPatch(configuration, fields{"webhooks": webhooks})
}

// Unnarrow adds a patch for each of a set's webhook configurations, which leaves the webhooks with only the match
// conditions and selectors that the set gives them. Applying a configuration would keep those of an earlier patch.
func Unnarrow(set Set) Set {
	set.Spec.Patches = slices.Clone(set.Spec.Patches)
	for _, resource := range set.Spec.Resources {
		if RefOf(resource).IsWebhooks() && !IsInert(resource) {
			set.Spec.Patches = append(set.Spec.Patches, narrowing(resource))
		}
	}
	return set
}

// conditionPatches remove the match conditions that someone has added to policies. Each costs Hive more
// than the policy does, so they are for the policies that have no webhook behind them.
func conditionPatches(resources []Resource) (patches []patch) {
	for _, resource := range resources {
		if RefOf(resource).Kind == "ValidatingAdmissionPolicy" {
			spec := decode(resource).Object["spec"].(fields)
			patches = append(patches, newPatch(resource, fields{"spec": fields{"matchConditions": onlyConditions(spec)}}))
		}
	}
	return patches
}

// withNulls embeds policies and bindings. It gives a null for each unused field that could narrow
// them, which makes Apply clear that field.
func withNulls(objects []manifests.Object) []Resource {
	var resources []Resource
	for _, object := range objects {
		body, _ := manifests.Fields(object) // API objects always convert.
		spec, hasSpec := body["spec"].(fields)
		if match, isPolicy := spec["matchConstraints"].(fields); isPolicy {
			setNulls(spec, "paramKind", "matchConditions")
			setNulls(match, "excludeResourceRules")
			match["namespaceSelector"], match["objectSelector"] = asExpressions(match["namespaceSelector"]), asExpressions(match["objectSelector"])
		} else if hasSpec {
			setNulls(spec, "matchResources", "paramRef")
		}
		resources = append(resources, Resource{Raw: compactJSON(body)})
	}
	return resources
}

func setNulls(object fields, keys ...string) {
	for _, key := range keys {
		if _, found := object[key]; !found {
			object[key] = nil
		}
	}
}

// asExpressions rewrites a selector without matchLabels, because Apply would leave a label added to those.
func asExpressions(value any) fields {
	selector, _ := value.(fields)
	expressions, _ := selector["matchExpressions"].([]any)
	matchLabels, _ := selector["matchLabels"].(fields)
	for _, key := range slices.Sorted(maps.Keys(matchLabels)) {
		expressions = append(expressions, fields{"key": key, "operator": metav1.LabelSelectorOpIn, "values": []any{matchLabels[key]}})
	}
	return fields{"matchLabels": nil, "matchExpressions": expressions}
}
