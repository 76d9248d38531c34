package guardrail

import (
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// Variable gives an expression a name. CEL reads it as variables.NAME, or as oldVariables.NAME to
// get its value for the stored object.
type Variable struct {
	Name       string `yaml:"name" jsonschema:"required"`
	Expression CEL    `yaml:"expression" jsonschema:"required"`
}

// NameVariable is the variable that every guardrail has: the object's name.
const NameVariable = "name"

// Params are constants by name. CEL reads one as params.NAME.
type Params map[string]Param

// With returns the parameters with some replaced or added.
func (p Params) With(changes Params) Params {
	merged := Params{}
	maps.Copy(merged, p)
	maps.Copy(merged, changes)
	return merged
}

// Param is text, a number, true or false, or a list or mapping of those.
type Param struct{ Value any }

// String shows the value also through a pointer, so that a search of a guardrail's text finds a mutation's.
func (p Param) String() string { return fmt.Sprint(p.Value) }

// UnmarshalYAML keeps a date as text.
func (p *Param) UnmarshalYAML(node *yaml.Node) error {
	datesAsText(node)
	return node.Decode(&p.Value)
}

// MarshalYAML writes the value alone. The library would write 1.0 as 1, which CEL takes for another type.
func (p Param) MarshalYAML() (any, error) { return keepingFractions(p.Value), nil }

func keepingFractions(value any) any {
	switch value := value.(type) {
	case float64:
		return &yaml.Node{Kind: yaml.ScalarNode, Value: FormatFraction(value)}
	case []any:
		kept := make([]any, len(value))
		for i, item := range value {
			kept[i] = keepingFractions(item)
		}
		return kept
	case map[string]any:
		kept := map[string]any{}
		for key, item := range value {
			kept[key] = keepingFractions(item)
		}
		return kept
	}
	return value
}

// FormatFraction writes a number so that both YAML and CEL read it as one with a fraction.
func FormatFraction(number float64) string {
	text := strconv.FormatFloat(number, 'f', -1, 64)
	if !strings.Contains(text, ".") {
		text += ".0"
	}
	return text
}

// shape names the kind of value. It is empty for one that CEL has no constant for.
func (p Param) shape() string {
	switch value := p.Value.(type) {
	case string:
		return "text"
	case bool:
		return "true or false"
	case int:
		return "a number"
	case float64:
		if !math.IsInf(value, 0) && !math.IsNaN(value) {
			return "a number"
		}
	case []any:
		if !slices.ContainsFunc(value, unusable) {
			return "a list"
		}
	case map[string]any:
		if !slices.ContainsFunc(slices.Collect(maps.Values(value)), unusable) {
			return "a mapping"
		}
	}
	return ""
}

func unusable(value any) bool { return value != nil && Param{value}.shape() == "" }

var identifierForm = regexp.MustCompile(`^[a-zA-Z_][a-zA-Z0-9_]*$`)

const identifierRule = "must be letters, digits and underscores, and may not begin with a digit"

// Validate finds the mistakes in parameters. One that replaces a default must be the same kind of value.
func (p Params) Validate(at *field.Path, defaults Params) field.ErrorList {
	var errs field.ErrorList
	for _, name := range slices.Sorted(maps.Keys(p)) {
		switch shape, wanted := p[name].shape(), defaults[name].shape(); {
		case !identifierForm.MatchString(name):
			errs = append(errs, field.Invalid(at.Key(name), name, identifierRule))
		case shape == "":
			errs = append(errs, field.Required(at.Key(name), "must be text, a 64-bit number, true or false, or a list or mapping of those, with text for keys"))
		case wanted != "" && shape != wanted:
			errs = append(errs, field.Forbidden(at.Key(name), "is "+shape+", but the value that it replaces is "+wanted))
		}
	}
	return errs
}

// ValidateVariables finds the mistakes in variables, other than in their CEL.
func ValidateVariables(at *field.Path, variables []Variable) field.ErrorList {
	var errs field.ErrorList
	taken := map[string]bool{}
	for i, v := range variables {
		switch at := at.Index(i); {
		case !identifierForm.MatchString(v.Name):
			errs = append(errs, field.Invalid(at.Child("name"), v.Name, identifierRule))
		case v.Name == NameVariable:
			errs = append(errs, field.Invalid(at.Child("name"), v.Name, "is taken: variables.name is the object's name"))
		case taken[v.Name]:
			errs = append(errs, field.Duplicate(at.Child("name"), v.Name))
		case v.Expression == "":
			errs = append(errs, field.Required(at.Child("expression"), "write the CEL that the variable stands for"))
		}
		taken[v.Name] = true
	}
	return errs
}
