package apischema

import (
	"strings"
	"sync"
)

// The names of the types that have no parts.
const (
	Text     = "string"
	Integer  = "integer"
	Number   = "number"
	Boolean  = "boolean"
	Quantity = "quantity"
	// Any accepts every value, and keeps it as it is.
	Any = "any"
)

// Type is a list, a map, a struct, or one of the types that have no parts.
type Type struct {
	Name          string
	Items, Values *Type
	// Struct is nil for the other types. It decodes the struct when first called.
	Struct func() *Struct
}

// Struct is a mapping whose keys are known.
type Struct struct {
	Fields map[string]*Type `json:"fields,omitempty"`
	// Open is true if it keeps other keys too.
	Open bool `json:"open,omitempty"`
	// Plain fields count as absent when they are false, zero or empty.
	Plain []string `json:"plain,omitempty"`
	// Nullable fields keep a null. In the others it counts as absent.
	Nullable []string  `json:"nullable,omitempty"`
	Defaults []Default `json:"defaults,omitempty"`
	// Zero has what stands in for each absent field that an API server never leaves out.
	Zero map[string]any `json:"zero,omitempty"`
}

// Default is what an API server gives a field that is absent.
type Default struct {
	Field string `json:"field"`
	// Kinds, if set, are the only ones that get it. A Pod has defaults that a pod template lacks.
	Kinds []string `json:"kinds,omitempty"`
	// Copy names the field whose value it takes.
	Copy string `json:"copy,omitempty"`
	// Values is keyed by what was written in the field that By names, or by "" if nothing was.
	By     string         `json:"by,omitempty"`
	Values map[string]any `json:"values,omitempty"`
}

// MarshalText writes a list as []ITEMS, a map as {}VALUES, and any other type as its name.
func (t *Type) MarshalText() ([]byte, error) { return []byte(t.String()), nil }

func (t *Type) String() string {
	switch {
	case t.Items != nil:
		return "[]" + t.Items.String()
	case t.Values != nil:
		return "{}" + t.Values.String()
	}
	return t.Name
}

// UnmarshalText is the reverse of MarshalText.
func (t *Type) UnmarshalText(text []byte) error {
	*t = *Named(string(text))
	return nil
}

// objectMeta is the type of every object's metadata.
const objectMeta = "meta/v1.ObjectMeta"

var namedTypes sync.Map

// Named is the type that has a name, such as core/v1.Pod or []string.
func Named(name string) *Type {
	if known, found := namedTypes.Load(name); found {
		return known.(*Type)
	}
	t := &Type{}
	switch {
	case strings.HasPrefix(name, "[]"):
		t.Items = Named(name[2:])
	case strings.HasPrefix(name, "{}"):
		t.Values = Named(name[2:])
	case strings.Contains(name, "."):
		t.Name, t.Struct = name, sync.OnceValue(func() *Struct {
			for text := range lookUp(typeLines, name) {
				return decode[Struct](text)
			}
			return &Struct{Open: true}
		})
	default:
		t.Name = name
	}
	known, _ := namedTypes.LoadOrStore(name, t)
	return known.(*Type)
}
