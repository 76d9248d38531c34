package syncset

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"

	templatev1 "github.com/openshift/api/template/v1"
	"k8s.io/apimachinery/pkg/labels"
	kjson "sigs.k8s.io/json"

	"github.com/guardbee/guardbee/internal/input"
)

// MaxFileBytes bounds a file of sets.
const MaxFileBytes = 256 << 20

// Reader reads sets from Templates, and from files of sets that have been processed already.
type Reader struct {
	Stdin io.Reader
	// Values are those of the Templates' parameters.
	Values map[string]string
	// KeepMissing leaves a required parameter with no value as it stands, where it would be an error.
	KeepMissing bool

	declared []string
}

// Read returns a file's sets in order of name.
func (r *Reader) Read(path string) ([]Set, error) {
	var sets []Set
	err := input.Each(path, r.Stdin, MaxFileBytes, func(object input.Object) error {
		more, err := r.Sets(object)
		sets = append(sets, more...)
		return err
	})
	if err != nil {
		return nil, err
	}
	if len(sets) == 0 {
		return nil, fmt.Errorf("%s: holds no SelectorSyncSet", input.Name(path))
	}
	SortByName(sets)
	for i := range sets[1:] {
		if sets[i].Name == sets[i+1].Name {
			return nil, fmt.Errorf("%s: two sets have the name %s", input.Name(path), sets[i].Name)
		}
	}
	return sets, nil
}

// Sets returns the sets in one object of a file, which is a Template or a set.
func (r *Reader) Sets(object input.Object) ([]Set, error) {
	switch object.Kind {
	case setKind.Kind:
		set, err := Decode(object.JSON)
		return []Set{set}, err
	case "Template":
		var template templatev1.Template
		if err := json.Unmarshal(object.JSON, &template); err != nil {
			return nil, err
		}
		var objects [][]byte
		for _, object := range template.Objects {
			objects = append(objects, object.Raw)
		}
		return r.process(template.Parameters, template.ObjectLabels, objects)
	}
	return nil, fmt.Errorf("a %s, where a Template or a SelectorSyncSet was expected", object.Kind)
}

// Process fills in the parameters of sets that Render has just made. It needs only those that a cluster
// would get, so none if the configuration names the images.
func (r *Reader) Process(sets []Set) ([]Set, error) {
	objects := make([][]byte, len(sets))
	for i := range sets {
		objects[i] = compactJSON(sets[i])
	}
	parameters := append(slices.Clone(Parameters), packageParameter)
	for i, parameter := range parameters {
		parameters[i].Required = slices.ContainsFunc(sets, func(set Set) bool { return mentions(set, "${"+parameter.Name+"}") })
	}
	return r.process(parameters, nil, objects)
}

// Unused is an error if a value has been for no parameter so far, which is usually a typing mistake.
func (r *Reader) Unused() error {
	for _, name := range slices.Sorted(maps.Keys(r.Values)) {
		if !slices.Contains(r.declared, name) {
			return fmt.Errorf("no Template here has a parameter %s", name)
		}
	}
	return nil
}

func (r *Reader) process(parameters []templatev1.Parameter, objectLabels labels.Set, objects [][]byte) ([]Set, error) {
	values := map[string]string{}
	var missing []error
	for _, parameter := range parameters {
		r.declared = append(r.declared, parameter.Name)
		switch value := cmp.Or(r.Values[parameter.Name], parameter.Value); {
		case value != "" || !parameter.Required && parameter.Generate == "":
			values[parameter.Name] = value
		case !r.KeepMissing:
			missing = append(missing, fmt.Errorf("the parameter %[1]s needs a value: add -p %[1]s=VALUE", parameter.Name))
		}
	}
	if len(missing) > 0 {
		return nil, errors.Join(missing...)
	}
	var sets []Set
	for i, object := range objects {
		if object = input.Substitute(object, values); r.KeepMissing {
			object = openValues.ReplaceAll(object, []byte(`$1["$2"]`))
		}
		set, err := Decode(object)
		if err != nil {
			return nil, fmt.Errorf("object %d: %w", i+1, err)
		}
		for key, value := range objectLabels {
			set.Labels = labels.Merge(set.Labels, labels.Set{key: string(input.Substitute([]byte(value), values))})
		}
		sets = append(sets, set)
	}
	return sets, nil
}

// openValues is a selector's list of values that is a parameter with no value. It decodes only as a list.
var openValues = regexp.MustCompile(`("values":\s*)"\$\{\{(\w+)\}\}"`)

// droppedField is one that Hive's types no longer have. Real fleets' sets still carry it, and hubs ignore it.
var droppedField = regexp.MustCompile(`^unknown field "spec\.patches\[\d+\]\.applyMode"$`)

// Decode reads one set strictly, since a misspelt selector would select every cluster.
func Decode(text []byte) (Set, error) {
	var set Set
	unknown, err := kjson.UnmarshalStrict(text, &set, kjson.DisallowUnknownFields)
	// The decoder reports at most 100 fields, so a longer list could hide a misspelt one.
	if len(unknown) < 100 {
		unknown = slices.DeleteFunc(unknown, func(field error) bool { return droppedField.MatchString(field.Error()) })
	}
	switch {
	case set.Kind != "" && set.Kind != setKind.Kind:
		return set, fmt.Errorf("a %s, where a SelectorSyncSet was expected", set.Kind)
	case err != nil || len(unknown) > 0:
		return set, fmt.Errorf("the set %s: %w", set.Name, errors.Join(append(unknown, err)...))
	case set.Name == "":
		return set, errors.New("a set has no name")
	}
	err = Normalize(&set)
	return set, err
}
