package syncset

import (
	"bytes"
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	kjson "sigs.k8s.io/json"

	"github.com/guardbee/guardbee/internal/input"
	"github.com/guardbee/guardbee/internal/render/manifests"
)

// Resource is an object in a set, as compact JSON with sorted keys.
type Resource = runtime.RawExtension

// Ref is an object's identity as Hive has it, which leaves out the API version.
type Ref struct{ Group, Kind, Namespace, Name string }

// NewRef makes a Ref from an object's header.
func NewRef(apiVersion, kind, namespace, name string) Ref {
	return Ref{schema.FromAPIVersionAndKind(apiVersion, kind).Group, kind, namespace, name}
}

// Header reads a resource's kind and metadata. What cannot be read is left empty.
func Header(resource Resource) *metav1.PartialObjectMetadata {
	header := &metav1.PartialObjectMetadata{}
	_ = input.JSON.Unmarshal(resource.Raw, header)
	return header
}

// RefOf identifies one of a set's resources.
func RefOf(resource Resource) Ref {
	var header struct {
		APIVersion string `json:"apiVersion"`
		Kind       string `json:"kind"`
		Metadata   struct {
			Namespace string `json:"namespace"`
			Name      string `json:"name"`
		} `json:"metadata"`
	}
	_ = input.JSON.Unmarshal(resource.Raw, &header) // Normalize refuses a resource with no kind.
	return NewRef(header.APIVersion, header.Kind, header.Metadata.Namespace, header.Metadata.Name)
}

// RefsOf identifies all of a set's resources.
func RefsOf(set Set) map[Ref]bool {
	refs := make(map[Ref]bool, len(set.Spec.Resources))
	for _, resource := range set.Spec.Resources {
		refs[RefOf(resource)] = true
	}
	return refs
}

func (r Ref) String() string { return r.Kind + " " + path.Join(r.Namespace, r.Name) }

// IsNamespace reports whether deleting the object takes others with it.
func (r Ref) IsNamespace() bool { return r.Group == "" && r.Kind == "Namespace" }

// IsWebhooks reports whether the object is a webhook configuration of either kind.
func (r Ref) IsWebhooks() bool { return strings.HasSuffix(r.Kind, "WebhookConfiguration") }

// IsPolicy reports whether the object is an admission policy or the binding of one.
func (r Ref) IsPolicy() bool { return strings.Contains(r.Kind, "AdmissionPolicy") }

// Label reads a label of one of a set's resources.
func Label(resource Resource, key string) string { return Header(resource).Labels[key] }

// IsInert reports whether a resource is a stub that switches its object off.
func IsInert(resource Resource) bool { return Label(resource, manifests.InertLabel) != "" }

// HoldsServer reports whether a set is one of those that every cluster of a fleet has one of.
func HoldsServer(set Set) bool {
	return slices.ContainsFunc(set.Spec.Resources, func(r Resource) bool { return RefOf(r).IsNamespace() })
}

// AwaitsImage reports whether a set's image is still the Template's parameters.
func AwaitsImage(set Set) bool { return mentions(set, Image) || mentions(set, packageImage) }

func mentions(set Set, text string) bool {
	return slices.ContainsFunc(set.Spec.Resources, func(r Resource) bool { return bytes.Contains(r.Raw, []byte(text)) })
}

// Normalize spells a decoded set's resources as Render does, so that equal ones have equal bytes.
func Normalize(set *Set) error {
	set.TypeMeta = setKind
	// A Template spells out the lists that are empty.
	set.Spec.Resources, set.Spec.Patches = append([]Resource(nil), set.Spec.Resources...), append([]patch(nil), set.Spec.Patches...)
	for i, resource := range set.Spec.Resources {
		object := decode(resource)
		if object.GetKind() == "" {
			return fmt.Errorf("the set %s: resource %d is not a Kubernetes object", set.Name, i)
		}
		set.Spec.Resources[i] = Resource{Raw: compactJSON(object.Object)}
	}
	return nil
}

func sameResources(a, b []Resource) bool {
	return slices.EqualFunc(a, b, func(a, b Resource) bool { return bytes.Equal(a.Raw, b.Raw) })
}

// decode gives an empty object if the resource is none.
func decode(resource Resource) *unstructured.Unstructured {
	object := &unstructured.Unstructured{}
	_ = kjson.UnmarshalCaseSensitivePreserveInts(resource.Raw, &object.Object)
	return object
}

func embed(objects ...manifests.Object) []Resource {
	var resources []Resource
	for _, object := range objects {
		fields, _ := manifests.Fields(object) // API objects always convert.
		resources = append(resources, Resource{Raw: compactJSON(fields)})
	}
	return resources
}

// Stubs makes a stub of each resource.
func Stubs(resources []Resource) []Resource {
	var stubs []manifests.Object
	for _, resource := range resources {
		stubs = append(stubs, manifests.Inert(decode(resource)))
	}
	return WithLastApplied(embed(stubs...))
}

// WithLastApplied adds to each resource the annotation that only Hive's Apply behaviour writes by itself.
// Without it, a later update would remove none of the resource's fields.
func WithLastApplied(resources []Resource) []Resource {
	var annotated []Resource
	for _, resource := range resources {
		object := decode(resource)
		annotations := labels.Merge(object.GetAnnotations(), nil)
		delete(annotations, corev1.LastAppliedConfigAnnotation)
		object.SetAnnotations(annotations)
		annotations[corev1.LastAppliedConfigAnnotation] = string(compactJSON(object.Object))
		object.SetAnnotations(annotations)
		annotated = append(annotated, Resource{Raw: compactJSON(object.Object)})
	}
	return annotated
}

// Including adds those of more that are not among the resources.
func Including(resources, more []Resource) []Resource {
	present := make(map[Ref]bool, len(resources))
	for _, resource := range resources {
		present[RefOf(resource)] = true
	}
	return append(slices.Clone(resources), slices.DeleteFunc(slices.Clone(more), func(r Resource) bool { return present[RefOf(r)] })...)
}

// compactJSON is for sets and API objects, which always encode.
func compactJSON(value any) []byte {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value)
	return bytes.TrimSpace(out.Bytes())
}
