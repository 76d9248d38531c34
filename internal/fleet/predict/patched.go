package predict

import (
	"encoding/json"
	"fmt"
	"hash/maphash"

	jsonpatch "github.com/evanphx/json-patch/v5"
	hivev1 "github.com/openshift/hive/apis/hive/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/strategicpatch"
	"k8s.io/client-go/kubernetes/scheme"
	"sigs.k8s.io/yaml"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/render/manifests"
	"github.com/guardbee/guardbee/pkg/syncset"
)

// Cluster is what one cluster's sets mean it to have, once Hive has sent guardbee's patches. Any release may have
// rendered the sets. Stubs are left out, and so are the old objects that a takeover keeps.
func (s Sets) Cluster() (manifests.Cluster, error) {
	cluster, versions := manifests.Cluster{Enforcement: config.WebhookOnly}, s.versions()
	for _, wanted := range s.wanted() {
		object, err := versions[wanted.Ref].resolve()
		if err != nil {
			return cluster, fmt.Errorf("the hub's %s: %w", wanted.Ref, err)
		}
		if cluster.Objects = append(cluster.Objects, object); wanted.IsPolicy() {
			cluster.Enforcement = config.WebhookAndNative
		}
	}
	for _, set := range s {
		if set.nativeOnly {
			cluster.Enforcement = config.NativeOnly
		}
	}
	return cluster, nil
}

// version is an object with the patches that follow it.
type version struct {
	*Object
	patches []hivev1.SyncObjectPatch
	// sum covers both.
	sum digest
}

func (s Sets) versions() map[syncset.Ref]version {
	versions := map[syncset.Ref]version{}
	for _, object := range s.wanted() {
		versions[object.Ref] = version{Object: object, sum: object.content}
	}
	for _, set := range s {
		for _, patch := range set.ownPatches {
			if v, wanted := versions[syncset.TargetOf(patch)]; wanted {
				v.patches, v.sum = append(v.patches, patch), v.sum+maphash.String(seed, patch.Patch)
				versions[v.Ref] = v
			}
		}
	}
	return versions
}

func (v version) resolve() (manifests.Object, error) {
	var into manifests.Object = &unstructured.Unstructured{}
	if typed, err := scheme.Scheme.New(syncset.Header(syncset.Resource{Raw: v.JSON}).GroupVersionKind()); err == nil {
		if object, is := typed.(manifests.Object); is {
			into = object
		}
	}
	text, err := withSelectors(v.JSON)
	for i := 0; err == nil && i < len(v.patches); i++ {
		text, err = applyPatch(text, v.patches[i], into)
	}
	if err != nil {
		return nil, err
	}
	return into, json.Unmarshal(text, into)
}

func applyPatch(text []byte, patch hivev1.SyncObjectPatch, kind manifests.Object) ([]byte, error) {
	body, err := yaml.YAMLToJSON([]byte(patch.Patch))
	if err != nil {
		return nil, err
	}
	switch patch.PatchType {
	case "merge":
		return jsonpatch.MergePatch(text, body)
	case "json":
		operations, err := jsonpatch.DecodePatch(body)
		if err != nil {
			return nil, err
		}
		return operations.Apply(text)
	}
	return strategicpatch.StrategicMergePatch(text, body, kind)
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
