package guardrail

import (
	"bytes"

	"go.yaml.in/yaml/v3"
	"k8s.io/apimachinery/pkg/util/validation/field"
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
	// NamespaceLabels are what a namespaceSelector and namespaceObject see.
	NamespaceLabels map[string]string `yaml:"namespaceLabels,omitempty"`
	// Cluster is all that the cluster has, for namespaceObject and reads. An empty list says that it has nothing.
	Cluster Manifests `yaml:"cluster,omitempty"`
	// ClusterFile adds the objects of a file to Cluster. It is relative to the file that holds the guardrail.
	ClusterFile string `yaml:"clusterFile,omitempty"`
	// Resource is needed only for a subresource, as in nodes/status, or a very irregular plural.
	Resource  string   `yaml:"resource,omitempty"`
	Object    Manifest `yaml:"object,omitempty"`
	OldObject Manifest `yaml:"oldObject,omitempty"`
	// ObjectFile and OldObjectFile stand in for Object and OldObject. They are relative to the file that holds the guardrail.
	ObjectFile    string `yaml:"objectFile,omitempty"`
	OldObjectFile string `yaml:"oldObjectFile,omitempty"`
	// Patch is a JSON merge patch that makes the submitted object from OldObject.
	Patch Manifest `yaml:"patch,omitempty"`
	// Expect is refused if a check fails, whatever the mode makes of that.
	Expect Expectation `yaml:"expect" jsonschema:"required,enum=admitted,enum=refused"`
	// Result is what the mutations make of the submitted object, whatever the mode, as a JSON merge patch. Without it, they must change nothing.
	Result Manifest `yaml:"result,omitempty"`
	// Offenders are all that the first check to fail must find, in any order.
	Offenders []string `yaml:"offenders,omitempty,flow"`
	// Message is text that the denial must contain.
	Message string `yaml:"message,omitempty"`
}

func (e Example) validate(at *field.Path) field.ErrorList {
	errs := oneOf(at.Child("expect"), e.Expect, Admitted, Refused)
	forbid := func(wrong bool, key, why string) {
		if wrong {
			errs = append(errs, field.Forbidden(at.Child(key), why))
		}
	}
	if e.Name == "" {
		errs = append(errs, field.Required(at.Child("name"), "say what the example shows"))
	}
	submitted, stored := e.Object != "" || e.ObjectFile != "", e.OldObject != "" || e.OldObjectFile != ""
	if !submitted && !stored {
		errs = append(errs, field.Required(at.Child("object"), "an example needs object, oldObject or both"))
	}
	forbid(e.Patch != "" && submitted, "patch", "goes with oldObject, in place of object")
	forbid(e.Object != "" && e.ObjectFile != "", "objectFile", "goes in place of object")
	forbid(e.OldObject != "" && e.OldObjectFile != "", "oldObjectFile", "goes in place of oldObject")
	forbid(len(e.Offenders) > 0 && e.Expect == Admitted, "offenders", "goes with expect: refused")
	forbid(e.Result != "" && !submitted && e.Patch == "", "result", "needs a submitted object")
	forbid(e.Message != "" && e.Expect == Admitted, "message", "goes with expect: refused")
	return errs
}

// Expectation is the verdict that an example asks for.
type Expectation string

// The expectations.
const (
	Admitted Expectation = "admitted"
	Refused  Expectation = "refused"
)

// Manifests are some objects.
type Manifests []Manifest

// IsZero keeps an empty list from being left out of YAML.
func (m Manifests) IsZero() bool { return m == nil }

// Manifest is the YAML text of an object. In a file it is written as a mapping.
type Manifest string

// UnmarshalYAML keeps the mapping as text, with its aliases resolved.
func (m *Manifest) UnmarshalYAML(node *yaml.Node) error {
	datesAsText(node)
	var fields map[string]any
	if err := node.Decode(&fields); err != nil {
		return err
	}
	text, err := FlowYAML(fields)
	*m = Manifest(text)
	return err
}

// datesAsText keeps a date as it was written, as kubectl does.
func datesAsText(node *yaml.Node) {
	if node.Kind == yaml.ScalarNode && node.ShortTag() == "!!timestamp" {
		node.Tag = "!!str"
	}
	for _, child := range node.Content {
		datesAsText(child)
	}
}

// FlowYAML writes a value in YAML's flow style. In block style, the library writes text that begins
// with white space in a way that cannot be read back.
func FlowYAML[T any](value T) ([]byte, error) {
	text, err := yaml.Marshal(struct {
		Value T `yaml:"v,flow"`
	}{value})
	return bytes.TrimPrefix(text, []byte("v: ")), err
}

// MarshalYAML writes the text as a mapping.
func (m Manifest) MarshalYAML() (any, error) {
	var fields map[string]any
	err := yaml.Unmarshal([]byte(m), &fields)
	return fields, err
}
