// Package manifests renders the objects of one cluster. Every delivery format wraps these.
package manifests

import (
	"bytes"
	"fmt"
	"io"

	yamlv3 "go.yaml.in/yaml/v3"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/yaml"

	"github.com/guardbee/guardbee/templates"
)

// Object is a Kubernetes object with its kind filled in.
type Object interface {
	runtime.Object
	metav1.Object
}

// Fields is an object as it should be written out: without the status that Go's types always carry.
func Fields(object Object) (map[string]any, error) {
	fields, err := runtime.DefaultUnstructuredConverter.ToUnstructured(object.DeepCopyObject())
	if err != nil {
		return nil, err
	}
	delete(fields, "status")
	if spec, found, _ := unstructured.NestedFieldNoCopy(fields, "spec"); found && len(spec.(map[string]any)) == 0 && object.GetNamespace() == "" {
		delete(fields, "spec")
	}
	return fields, nil
}

// YAML writes objects as a stream of documents.
func YAML(objects []Object) ([]byte, error) {
	var out bytes.Buffer
	for _, object := range objects {
		fields, err := Fields(object)
		if err != nil {
			return nil, err
		}
		out.WriteString("---\n")
		if err := WriteYAML(&out, fields); err != nil {
			return nil, err
		}
	}
	return out.Bytes(), nil
}

// WriteYAML writes one document from its fields.
func WriteYAML[Fields map[string]any | []any](out io.Writer, fields Fields) error {
	encoder := yamlv3.NewEncoder(out)
	encoder.SetIndent(2)
	encoder.CompactSeqIndent()
	return encoder.Encode(fields)
}

// FromSkeleton fills in one of the embedded skeletons, and decodes it strictly.
func FromSkeleton[Objects, Data any](name string, data Data) (*Objects, error) {
	text, err := templates.Execute(name, data, nil)
	if err != nil {
		return nil, err
	}
	objects := new(Objects)
	if err := yaml.UnmarshalStrict(text, objects); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return objects, nil
}
