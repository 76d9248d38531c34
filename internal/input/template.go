package input

import (
	"encoding/json"
	"fmt"
	"iter"
	"regexp"
	"slices"

	kjson "sigs.k8s.io/json"
)

// reference is ${NAME} anywhere in a string, or ${{NAME}} as a whole string, which gives any JSON value.
var reference = regexp.MustCompile(`\$\{(\w+)\}|[:,\[]\s*"\$\{\{(\w+)\}\}"`)

// Substitute fills the parameters of an OpenShift Template into JSON.
func Substitute(text []byte, values map[string]string) []byte {
	return reference.ReplaceAllFunc(text, func(match []byte) []byte {
		parts := reference.FindSubmatch(match)
		value, declared := values[string(parts[1])+string(parts[2])]
		quoted, _ := json.Marshal(value) // A string always encodes.
		switch {
		case !declared:
			return match
		case len(parts[1]) > 0:
			return quoted[1 : len(quoted)-1]
		case json.Valid([]byte(value)):
			return slices.Concat(match[:1], []byte(value))
		}
		return slices.Concat(match[:1], quoted)
	})
}

// Processed yields the objects of a Template, with these values for its parameters. As oc process does, it
// takes out each namespace that is not given by a parameter.
func (o Object) Processed(values map[string]string) iter.Seq2[Object, error] {
	return func(yield func(Object, error) bool) {
		var template struct {
			Objects []part `json:"objects"`
		}
		added := 0
		for _, parts := range reference.FindAllSubmatch(o.JSON, -1) {
			added += len(values[string(parts[1])+string(parts[2])])
		}
		if kjson.UnmarshalCaseSensitivePreserveInts(o.JSON, &template) != nil || added > aliasFactor*len(o.JSON)+aliasSlack {
			yield(Object{}, &Error{Place: o.Place, Line: o.Line, Err: fmt.Errorf("objects must be a list, which parameters may enlarge at most %d times", aliasFactor)})
			return
		}
		for _, object := range o.parts("objects", template.Objects) {
			if object.JSON, object.source = Substitute(withoutFixedNamespace(object.JSON), values), nil; !unpack(object, 1, yield) {
				return
			}
		}
	}
}

func withoutFixedNamespace(text []byte) []byte {
	var object map[string]any
	if JSON.Unmarshal(text, &object) != nil {
		return text
	}
	metadata, _ := object["metadata"].(map[string]any)
	if namespace, _ := metadata["namespace"].(string); namespace == "" || reference.MatchString(namespace) {
		return text
	}
	delete(metadata, "namespace")
	text, _ = JSON.Marshal(object) // It has just been decoded.
	return text
}
