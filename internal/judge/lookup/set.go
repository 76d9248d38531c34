// Package lookup gets and holds the objects that guardrails read. The server, the commands that inspect a
// cluster and those that have only files all use it, so a rule sees the same in each.
package lookup

import (
	"cmp"
	"encoding/json"
	"errors"
	"slices"
	"sort"
	"strings"

	"github.com/guardbee/guardbee/internal/judge/engine"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// Cut takes the fields that are kept from an object's JSON. Even a whole object loses its managedFields, and
// its apiVersion and kind, which an API server leaves out of lists.
func Cut(object []byte, kept guardrail.Fields) (engine.Found, error) {
	var top, metadata map[string]json.RawMessage
	var found engine.Found
	if json.Unmarshal(object, &top) != nil || json.Unmarshal(top["metadata"], &metadata) != nil || json.Unmarshal(metadata["name"], &found.Name) != nil {
		return found, errors.New("an object has no metadata.name")
	}
	_ = json.Unmarshal(metadata["namespace"], &found.Namespace) // It may have none.
	delete(top, "apiVersion")
	delete(top, "kind")
	delete(metadata, "managedFields")
	top["metadata"] = encoded(metadata)
	found.JSON = string(cutFields(top, kept))
	return found, nil
}

func cut(value json.RawMessage, kept guardrail.Fields) json.RawMessage {
	var fields map[string]json.RawMessage
	var entries []json.RawMessage
	switch {
	case kept == nil:
	case value[0] == '{' && json.Unmarshal(value, &fields) == nil:
		return cutFields(fields, kept)
	case value[0] == '[' && json.Unmarshal(value, &entries) == nil:
		for i, entry := range entries {
			entries[i] = cut(entry, kept)
		}
		return encoded(entries)
	}
	return value
}

func cutFields(fields map[string]json.RawMessage, kept guardrail.Fields) json.RawMessage {
	for key, value := range fields {
		if kept.Touches(key) {
			fields[key] = cut(value, kept[key])
		} else {
			delete(fields, key)
		}
	}
	return encoded(fields)
}

func encoded[T map[string]json.RawMessage | []json.RawMessage](value T) json.RawMessage {
	text, _ := json.Marshal(value) // Its parts have just been decoded.
	return text
}

// Set is objects in order of namespace and name. They stay JSON, which takes a fraction of the memory of maps.
type Set struct {
	objects []engine.Found
	// Bytes is about the memory that they take.
	Bytes int
}

func compare(a, b engine.Found) int {
	return cmp.Or(strings.Compare(a.Namespace, b.Namespace), strings.Compare(a.Name, b.Name))
}

func size(object engine.Found) int {
	const headers = 48
	return headers + len(object.Namespace) + len(object.Name) + len(object.JSON)
}

// NewSet takes objects whose names differ, in any order.
func NewSet(objects []engine.Found) *Set {
	s := &Set{objects: objects}
	slices.SortFunc(objects, compare)
	for _, object := range objects {
		s.Bytes += size(object)
	}
	return s
}

// Put adds or replaces an object.
func (s *Set) Put(object engine.Found) {
	i, found := slices.BinarySearchFunc(s.objects, object, compare)
	if s.Bytes += size(object); found {
		s.Bytes -= size(s.objects[i])
		s.objects[i] = object
	} else {
		s.objects = slices.Insert(s.objects, i, object)
	}
}

// Remove takes out the object with the same namespace and name.
func (s *Set) Remove(object engine.Found) {
	if i, found := slices.BinarySearchFunc(s.objects, object, compare); found {
		s.Bytes -= size(s.objects[i])
		s.objects = slices.Delete(s.objects, i, i+1)
	}
}

// Find gives one object or none. With no name it gives those of a namespace, and with neither, all.
func (s *Set) Find(namespace, name string) []engine.Found {
	first, found := slices.BinarySearchFunc(s.objects, engine.Found{Namespace: namespace, Name: name}, compare)
	rest := s.objects[first:]
	switch {
	case found:
		rest = rest[:1]
	case name != "":
		return nil
	case namespace != "":
		rest = rest[:sort.Search(len(rest), func(i int) bool { return rest[i].Namespace != namespace })]
	}
	return slices.Clone(rest)
}
