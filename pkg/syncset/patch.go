package syncset

import (
	"maps"
	"slices"
	"strings"

	hivev1 "github.com/openshift/hive/apis/hive/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/guardbee/guardbee/internal/render/manifests"
)

// Hive's Apply leaves alone a field that the manifest omits, and an entry that someone has added to a
// list of match conditions. A null in the manifest would clear the field, but client-side apply strips nulls from
// a set. Apply also answers an update that is refused as invalid by deleting the object. A set's patches have none
// of these faults, and Hive sends them only once all of the set's resources have been applied.

type patch = hivev1.SyncObjectPatch

// fields is a JSON object.
type fields = map[string]any

// newPatch is a strategic merge patch if the body is an object, and a JSON patch if it is a list. It is written as
// YAML, so that a Template shows its CEL as lines.
func newPatch[Body fields | []any](target Resource, body Body) patch {
	header, patchType := Header(target), "strategic"
	if _, isList := any(body).([]any); isList {
		patchType = jsonPatch
	}
	var text strings.Builder
	_ = manifests.WriteYAML(&text, body) // Decoded JSON always encodes.
	return patch{APIVersion: header.APIVersion, Kind: header.Kind, Namespace: header.Namespace, Name: header.Name, PatchType: patchType, Patch: text.String()}
}

const jsonPatch = "json"

// TargetOf identifies the object that a patch is for.
func TargetOf(p patch) Ref { return NewRef(p.APIVersion, p.Kind, p.Namespace, p.Name) }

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
	_ = unstructured.SetNestedField(body, nil, "metadata", "labels", manifests.InertLabel) // Labels are a map.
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

// narrowing is the patches that set all that can narrow a configuration's webhooks, apart from their rules.
// There are several only if one would not fit in a set.
func narrowing(configuration Resource) []patch {
	var webhooks []any
	entries, _ := decode(configuration).Object["webhooks"].([]any)
	for _, entry := range entries {
		webhook, _ := entry.(fields)
		webhooks = append(webhooks, fields{"name": webhook["name"], "matchConditions": onlyConditions(webhook),
			"namespaceSelector": replacing(webhook["namespaceSelector"]), "objectSelector": replacing(webhook["objectSelector"])})
	}
	return webhookPatches(configuration, webhooks)
}

func webhookPatches(configuration Resource, webhooks []any) []patch {
	whole := content{patches: []patch{newPatch(configuration, fields{"webhooks": webhooks})}}
	if half := len(webhooks) / 2; half > 0 && whole.size() > maxPatchBytes {
		return append(webhookPatches(configuration, webhooks[:half]), webhookPatches(configuration, webhooks[half:])...)
	}
	return whole.patches
}

// Unnarrow adds a patch for each of a set's webhook configurations that has none, which leaves the webhooks with only
// the match conditions and selectors that the set gives them. Applying a configuration would keep those of an earlier patch.
func Unnarrow(set Set) Set {
	set.Spec.Patches = slices.Clone(set.Spec.Patches)
	for _, resource := range set.Spec.Resources {
		ref := RefOf(resource)
		if ref.IsWebhooks() && !IsInert(resource) && !slices.ContainsFunc(set.Spec.Patches, func(p patch) bool { return TargetOf(p) == ref }) {
			set.Spec.Patches = append(set.Spec.Patches, narrowing(resource)...)
		}
	}
	return set
}

// unedited adds a patch for each policy and binding, which clears the unused fields that could narrow it. For policies
// that have no webhook behind them, it also removes added match conditions, at the price of their text once more.
func unedited(resources []Resource, alone bool) content {
	c := content{resources: resources}
	for _, resource := range resources {
		spec, _ := decode(resource).Object["spec"].(fields)
		cleared := fields{"matchResources": nil, "paramRef": nil}
		if match, isPolicy := spec["matchConstraints"].(fields); isPolicy {
			cleared = fields{"paramKind": nil, "matchConstraints": fields{"excludeResourceRules": nil,
				"namespaceSelector": replacing(match["namespaceSelector"]), "objectSelector": replacing(match["objectSelector"])}}
			if alone {
				cleared["matchConditions"] = onlyConditions(spec)
			}
		}
		if spec != nil {
			c.patches = append(c.patches, newPatch(resource, fields{"spec": cleared}))
		}
	}
	return c
}

func setNulls(object fields, keys ...string) {
	for _, key := range keys {
		if _, found := object[key]; !found {
			object[key] = nil
		}
	}
}
