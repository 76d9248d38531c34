package evidence

import (
	"encoding/json"

	jsonpatch "github.com/evanphx/json-patch/v5"
	hivev1 "github.com/openshift/hive/apis/hive/v1"
	registration "k8s.io/api/admissionregistration/v1"
	"k8s.io/apimachinery/pkg/util/strategicpatch"
	"sigs.k8s.io/yaml"

	"github.com/guardbee/guardbee/internal/render/manifests"
	"github.com/guardbee/guardbee/pkg/syncset"
)

func newAdmissionObject(ref syncset.Ref) manifests.Object {
	switch ref.Kind {
	case "ValidatingWebhookConfiguration":
		return &registration.ValidatingWebhookConfiguration{}
	case "MutatingWebhookConfiguration":
		return &registration.MutatingWebhookConfiguration{}
	case "ValidatingAdmissionPolicy":
		return &registration.ValidatingAdmissionPolicy{}
	case "ValidatingAdmissionPolicyBinding":
		return &registration.ValidatingAdmissionPolicyBinding{}
	}
	return nil
}

// decodePatched gives an object as it is once Hive has sent the patches.
func decodePatched(text []byte, patches []hivev1.SyncObjectPatch, into manifests.Object) error {
	text, err := withSelectors(text)
	if err != nil {
		return err
	}
	for _, patch := range patches {
		body, err := yaml.YAMLToJSON([]byte(patch.Patch))
		if err == nil {
			text, err = applyPatch(text, body, patch.PatchType, into)
		}
		if err != nil {
			return err
		}
	}
	return json.Unmarshal(text, into)
}

func applyPatch(text, patch []byte, patchType string, kind manifests.Object) ([]byte, error) {
	switch patchType {
	case "merge":
		return jsonpatch.MergePatch(text, patch)
	case "json":
		operations, err := jsonpatch.DecodePatch(patch)
		if err != nil {
			return nil, err
		}
		return operations.Apply(text)
	}
	return strategicpatch.StrategicMergePatch(text, patch, kind)
}

// withSelectors gives each webhook the empty selectors that an API server would. A strategic merge patch
// does not replace a field that is absent.
func withSelectors(text []byte) ([]byte, error) {
	var object map[string]any
	if err := json.Unmarshal(text, &object); err != nil {
		return nil, err
	}
	webhooks, _ := object["webhooks"].([]any)
	for _, entry := range webhooks {
		for _, key := range []string{"namespaceSelector", "objectSelector"} {
			if webhook, is := entry.(map[string]any); is && webhook[key] == nil {
				webhook[key] = struct{}{}
			}
		}
	}
	return json.Marshal(object)
}
