package guardrail

import (
	"go.yaml.in/yaml/v3"
)

// Example is a request and what the guardrail makes of it. Object alone is a create, OldObject
// alone a delete, and OldObject with Object or Patch an update.
type Example struct {
	Name string `yaml:"name" jsonschema:"required"`
	// User defaults to an ordinary customer.
	User   string   `yaml:"user,omitempty"`
	Groups []string `yaml:"groups,omitempty,flow"`
	// ClusterRoles are the roles that the user is bound to.
	ClusterRoles []string `yaml:"clusterRoles,omitempty,flow"`
	// NamespaceLabels are what a namespaceSelector sees.
	NamespaceLabels map[string]string `yaml:"namespaceLabels,omitempty"`
	// Resource is needed only for a subresource, as in nodes/status, or a very irregular plural.
	Resource  string   `yaml:"resource,omitempty"`
	Object    Manifest `yaml:"object,omitempty"`
	OldObject Manifest `yaml:"oldObject,omitempty"`
	// Patch is a JSON merge patch that makes the submitted object from OldObject.
	Patch Manifest `yaml:"patch,omitempty"`
	// Expect is refused if a check fails, whatever the mode makes of that.
	Expect Expectation `yaml:"expect" jsonschema:"required,enum=admitted,enum=refused"`

	// Cluster holds the objects that a mutation reads.
	Cluster []Manifest `yaml:"-"`
	// After is a mutation's result, as a JSON merge patch of the submitted object.
	After Manifest `yaml:"-"`
}

// Expectation is the verdict that an example asks for.
type Expectation string

// The expectations.
const (
	Admitted Expectation = "admitted"
	Refused  Expectation = "refused"
)

// Manifest is the YAML text of an object. In a file it is written as a mapping.
type Manifest string

// UnmarshalYAML keeps the mapping as text, with its aliases resolved.
func (m *Manifest) UnmarshalYAML(node *yaml.Node) error {
	var fields map[string]any
	if err := node.Decode(&fields); err != nil {
		return err
	}
	text, err := yaml.Marshal(fields)
	*m = Manifest(text)
	return err
}

// MarshalYAML writes the text as a mapping.
func (m Manifest) MarshalYAML() (any, error) {
	var fields map[string]any
	err := yaml.Unmarshal([]byte(m), &fields)
	return fields, err
}
