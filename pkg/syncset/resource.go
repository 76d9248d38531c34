package syncset

import (
	"bytes"
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/guardbee/guardbee/internal/render/manifests"
	"github.com/guardbee/guardbee/internal/render/region"
)

// Ref is an object's identity as Hive has it, which leaves out the API version.
type Ref struct{ Group, Kind, Namespace, Name string }

// NewRef makes a Ref from an object's header.
func NewRef(apiVersion, kind, namespace, name string) Ref {
	return Ref{schema.FromAPIVersionAndKind(apiVersion, kind).Group, kind, namespace, name}
}

// RefOf identifies one of a set's resources.
func RefOf(resource runtime.RawExtension) Ref {
	field := func(path string) string { return gjson.GetBytes(resource.Raw, path).Str }
	metadata := gjson.GetBytes(resource.Raw, "metadata")
	return NewRef(field("apiVersion"), field("kind"), metadata.Get("namespace").Str, metadata.Get("name").Str)
}

func (r Ref) String() string { return r.Kind + " " + path.Join(r.Namespace, r.Name) }

// IsNamespace reports whether deleting the object takes others with it.
func (r Ref) IsNamespace() bool { return r.Group == "" && r.Kind == "Namespace" }

// Label reads a label of one of a set's resources.
func Label(resource runtime.RawExtension, key string) string {
	return gjson.GetBytes(resource.Raw, "metadata.labels."+gjson.Escape(key)).Str
}

// IsInert reports whether a resource is a stub that switches its object off.
func IsInert(resource runtime.RawExtension) bool { return Label(resource, manifests.InertLabel) != "" }

// HoldsServer reports whether a set is one of those that every cluster of a fleet has one of.
func HoldsServer(set Set) bool {
	return slices.ContainsFunc(set.Spec.Resources, func(r runtime.RawExtension) bool { return RefOf(r).IsNamespace() })
}

// AwaitsImage reports whether a set's image is still the Template's parameters.
func AwaitsImage(set Set) bool { return mentions(set, Image) }

func mentions(set Set, text string) bool {
	return slices.ContainsFunc(set.Spec.Resources, func(r runtime.RawExtension) bool { return bytes.Contains(r.Raw, []byte(text)) })
}

func RefsOf(set Set) map[Ref]bool {
	refs := make(map[Ref]bool, len(set.Spec.Resources))
	for _, resource := range set.Spec.Resources {
		refs[RefOf(resource)] = true
	}
	return refs
}

// Normalize spells a decoded set's resources as Render does, so that equal ones have equal bytes.
func Normalize(set *Set) error {
	set.TypeMeta = setKind
	for i := range set.Spec.Resources {
		resource := &set.Spec.Resources[i]
		var fields map[string]any
		decoder := json.NewDecoder(bytes.NewReader(resource.Raw))
		decoder.UseNumber()
		if decoder.Decode(&fields) != nil || RefOf(*resource).Kind == "" {
			return fmt.Errorf("the set %s: resource %d is not a Kubernetes object", set.Name, i)
		}
		var err error
		if resource.Raw, err = compactJSON(fields); err != nil {
			return err
		}
	}
	return nil
}

func SameSpec(a, b Set) bool {
	if !slices.EqualFunc(a.Spec.Resources, b.Spec.Resources, func(a, b runtime.RawExtension) bool { return bytes.Equal(a.Raw, b.Raw) }) {
		return false
	}
	a.Spec.Resources, b.Spec.Resources = nil, nil
	return equality.Semantic.DeepEqual(a.Spec, b.Spec)
}

func SortByName(sets []Set) {
	slices.SortFunc(sets, func(a, b Set) int { return strings.Compare(a.Name, b.Name) })
}

func IndexByName(sets []Set) map[string]Set {
	index := make(map[string]Set, len(sets))
	for _, set := range sets {
		index[set.Name] = set
	}
	return index
}

// Filter returns the sets that pass a test, in a new slice.
func Filter(sets []Set, keep func(Set) bool) []Set {
	return slices.DeleteFunc(slices.Clone(sets), func(set Set) bool { return !keep(set) })
}

// Labelled returns the sets that have a label with this value. An empty value stands for no label.
func Labelled(sets []Set, key, value string) []Set {
	return Filter(sets, func(set Set) bool { return set.Labels[key] == value })
}

// Bare is a set without what a hub or a pipeline has added to its metadata.
func Bare(set Set) Set {
	rings, found := set.Annotations[RingsAnnotation]
	set.ObjectMeta = metav1.ObjectMeta{Name: set.Name, Labels: set.Labels}
	if found {
		set.Annotations = map[string]string{RingsAnnotation: rings}
	}
	return set
}

// ClustersOf is the clusters that a set selects.
func ClustersOf(set Set) region.Region { return region.Of(set.Spec.ClusterDeploymentSelector) }
