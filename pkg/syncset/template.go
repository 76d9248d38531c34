package syncset

import (
	"bytes"
	"fmt"
	"strings"

	templatev1 "github.com/openshift/api/template/v1"
	hivev1 "github.com/openshift/hive/apis/hive/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/render/manifests"
)

// Parameters are those of the Template, as the pipelines of managed-cluster-validating-webhooks pass them.
var Parameters = []templatev1.Parameter{
	{Name: "IMAGE_TAG", Required: true},
	{Name: "REPO_NAME", Required: true, Value: "guardbee"},
	{Name: "REGISTRY_IMG", Required: true},
	{Name: "IMAGE_DIGEST", Required: true},
}

// Template writes sets as an OpenShift Template.
func Template(name string, parameters []templatev1.Parameter, sets []hivev1.SelectorSyncSet) ([]byte, error) {
	fields, err := runtime.DefaultUnstructuredConverter.ToUnstructured(&templatev1.Template{
		TypeMeta:   metav1.TypeMeta{APIVersion: templatev1.GroupVersion.String(), Kind: "Template"},
		ObjectMeta: metav1.ObjectMeta{Name: name},
		Parameters: parameters,
	})
	if err != nil {
		return nil, err
	}
	return write(fields, "objects", sets)
}

// List writes processed sets as a List, which any pipeline can apply.
func List(sets []Set) ([]byte, error) {
	return write(fields{"apiVersion": "v1", "kind": "List"}, "items", sets)
}

// write adds the sets to a document as its last key. It encodes them one by one, since the encoder keeps all of a document in memory.
func write(document fields, key string, sets []Set) ([]byte, error) {
	var out bytes.Buffer
	delete(document, key)
	if err := manifests.WriteYAML(&out, document); err != nil {
		return nil, err
	}
	out.WriteString(key + ":\n")
	for i := range sets {
		set, err := manifests.Fields(&sets[i])
		if err != nil {
			return nil, err
		}
		// An apply would leave a list that is omitted, if a rollout or another tool had written it.
		for _, list := range []string{"resources", "patches"} {
			if spec := set["spec"].(fields); spec[list] == nil && sets[i].Labels[RoleLabel] != "" {
				spec[list] = []any{}
			}
		}
		if err := manifests.WriteYAML(&out, []any{set}); err != nil {
			return nil, err
		}
	}
	return out.Bytes(), nil
}

// RefuseParameters finds text of the fleet's own that processing a Template would replace.
// Templates have no escape.
func RefuseParameters(fleet *config.Fleet, parameters []templatev1.Parameter) error {
	for _, ring := range fleet.Rings {
		for subject, text := range fleet.InRing(ring).OwnText() {
			for _, parameter := range parameters {
				for _, reference := range []string{"${" + parameter.Name + "}", "${{" + parameter.Name + "}}"} {
					if strings.Contains(text, reference) {
						return fmt.Errorf("%s holds the text %s, which processing the Template would replace, and Templates have no escape; reword it, or in CEL write '$' + '%s'",
							subject, reference, reference[1:])
					}
				}
			}
		}
	}
	return nil
}
