package apischema

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"
	kjson "sigs.k8s.io/json"
)

// DefinitionKind is the kind of a CRD.
var DefinitionKind = schema.GroupVersionKind{Group: "apiextensions.k8s.io", Version: "v1", Kind: "CustomResourceDefinition"}

// definition is the part of a CRD that matters here.
type definition struct {
	Spec struct {
		Group string `json:"group"`
		Scope string `json:"scope"`
		Names struct {
			Kind   string `json:"kind"`
			Plural string `json:"plural"`
		} `json:"names"`
		Conversion struct {
			Strategy string `json:"strategy"`
		} `json:"conversion"`
		Versions []struct {
			Name   string `json:"name"`
			Served *bool  `json:"served"`
			Schema struct {
				Root *openAPI `json:"openAPIV3Schema"`
			} `json:"schema"`
			Subresources map[string]struct {
				ReplicasPath string `json:"specReplicasPath"`
			} `json:"subresources"`
		} `json:"versions"`
	} `json:"spec"`
}

type openAPI struct {
	Type       string              `json:"type"`
	Properties map[string]*openAPI `json:"properties"`
	Items      *openAPI            `json:"items"`
	Values     *mapValues          `json:"additionalProperties"`
	Default    any                 `json:"default"`
	Nullable   bool                `json:"nullable"`
	Preserves  bool                `json:"x-kubernetes-preserve-unknown-fields"`
	Embedded   bool                `json:"x-kubernetes-embedded-resource"`
}

// mapValues is a schema, or true or false.
type mapValues struct{ schema *openAPI }

func (v *mapValues) UnmarshalJSON(text []byte) error {
	if text[0] != '{' {
		return nil
	}
	return kjson.UnmarshalCaseSensitivePreserveInts(text, &v.schema)
}

// FromCRD gives each version that a CRD serves. A CRD that lists no version gives one with no name.
func FromCRD(text []byte) ([]*Kind, error) {
	var crd definition
	if err := kjson.UnmarshalCaseSensitivePreserveInts(text, &crd); err != nil {
		return nil, fmt.Errorf("cannot read the CRD: %w", err)
	}
	spec := crd.Spec
	if spec.Group == "" || spec.Names.Kind == "" || spec.Names.Plural == "" {
		return nil, errors.New("a CRD needs spec.group, spec.names.kind and spec.names.plural")
	}
	common := Kind{Group: spec.Group, Kind: spec.Names.Kind, Resource: spec.Names.Plural, Namespaced: spec.Scope != "Cluster",
		Type: Named(Any), Custom: true, ConvertedByWebhook: spec.Conversion.Strategy == "Webhook", supplied: true}
	if len(spec.Versions) == 0 {
		return []*Kind{&common}, nil
	}
	var kinds []*Kind
	for _, version := range spec.Versions {
		if version.Served != nil && !*version.Served {
			continue
		}
		kind := common
		kind.Version, kind.Subresources = version.Name, map[string]*Type{}
		if root := version.Schema.Root; root != nil {
			root.Type, root.Embedded = "object", true
			kind.Type = root.toType()
		}
		for name, subresource := range version.Subresources {
			if kind.Subresources[name] = kind.Type; name == "scale" {
				kind.Subresources[name], kind.ReplicasPath = Named("autoscaling/v1.Scale"), subresource.ReplicasPath
			}
		}
		kinds = append(kinds, &kind)
	}
	return kinds, nil
}

func (s *openAPI) toType() *Type {
	switch {
	case s == nil:
		return Named(Any)
	case slices.Contains([]string{Text, Integer, Number, Boolean}, s.Type):
		return Named(s.Type)
	case s.Type == "array":
		return &Type{Items: s.Items.toType()}
	case s.Type != "object":
		return Named(Any)
	case s.Values != nil && len(s.Properties) == 0 && !s.Embedded:
		return &Type{Values: s.Values.schema.toType()}
	}
	fields := &Struct{Fields: map[string]*Type{}, Open: s.Preserves || s.Values != nil}
	for _, name := range slices.Sorted(maps.Keys(s.Properties)) {
		property := s.Properties[name]
		if fields.Fields[name] = property.toType(); property == nil {
			continue
		}
		if property.Nullable {
			fields.Nullable = append(fields.Nullable, name)
		}
		if property.Default != nil {
			fields.Defaults = append(fields.Defaults, Default{Field: name, Values: map[string]any{"": property.Default}})
		}
	}
	if s.Embedded {
		fields.Fields["apiVersion"], fields.Fields["kind"], fields.Fields["metadata"] = Named(Text), Named(Text), Named(objectMeta)
	}
	return &Type{Struct: func() *Struct { return fields }}
}
