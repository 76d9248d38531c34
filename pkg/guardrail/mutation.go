package guardrail

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"

	registration "k8s.io/api/admissionregistration/v1"
	"k8s.io/apimachinery/pkg/api/validate/content"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// Kind is what a guardrail does with a request.
type Kind int

// The kinds.
const (
	// Validating guardrails admit or refuse. They may have mutations too.
	Validating Kind = iota
	// Mutating guardrails only patch the object.
	Mutating
)

// Mutation is one change to a submitted object. It has one of Default, Set, Add and Remove. All mutations see the object
// as it was submitted. Their CEL also sees `current`, the value at the path, and `item`, the entry of the path's last [*].
type Mutation struct {
	// Default is a path that gets the value only if it has none.
	Default Path `yaml:"default,omitempty"`
	// Set is a path that gets the value. If the CEL reads `current`, a path that has no value is left alone.
	Set Path `yaml:"set,omitempty"`
	// Add is the path of a list that gets the value, or each entry of a list of values, unless it has it.
	Add Path `yaml:"add,omitempty"`
	// Remove is a path that loses its value. One that ends in [*] removes the entries of which When is true.
	Remove Path `yaml:"remove,omitempty"`
	// Value is what to write.
	Value *Param `yaml:"value,omitempty"`
	// ValueExpression gives what to write, or null to change nothing.
	ValueExpression CEL `yaml:"valueExpression,omitempty"`
	// By is the field that makes two entries the same, for Add. The default is mountPath or name where entries have one, and else all fields.
	By string `yaml:"by,omitempty"`
	// When must be true for anything to change.
	When CEL `yaml:"when,omitempty"`
}

// Path is whichever of Default, Set, Add and Remove the mutation has.
func (m Mutation) Path() Path { return cmp.Or(m.Default, m.Set, m.Add, m.Remove) }

// Key is the key under which the path is written.
func (m Mutation) Key() string {
	switch {
	case m.Default != "":
		return "default"
	case m.Set != "":
		return "set"
	case m.Add != "":
		return "add"
	}
	return "remove"
}

// InWords reads like "add to spec.tolerations".
func (m Mutation) InWords() string {
	return strings.Replace(m.Key(), "add", "add to", 1) + " " + string(m.Path())
}

// Mutates reports whether the guardrail changes objects.
func (g Guardrail) Mutates() bool { return len(g.Mutations) > 0 || g.Coded.Patch != nil }

// Change is one operation of a JSON patch, whose parents may be missing.
type Change struct {
	Op    string `json:"op"`
	Path  string `json:"path"`
	Value any    `json:"value,omitempty"`
	// Missing counts the parents that must be made first, from the nearest.
	Missing int `json:"-"`
}

// Path is a place in an object, such as metadata.labels['example.com/team'] or spec.volumes[*].name.
// It may begin with allContainers[*], for a pod's containers, init containers and new debug containers.
type Path string

// EachEntry is the step that [*] stands for. No key can be written so.
const EachEntry = "[*]"

// AllContainers begins a path through each of a pod's lists of containers.
const AllContainers = "allContainers"

var stepForm = regexp.MustCompile(`^(?:\.([a-zA-Z_$][-\w$]*)|\['([^'\\\[\pC]+)'\]|\["([^"\\\[\pC]+)"\]|(\[\*\]))`)

// Field is the path to a field or a key of what is at this path, which may be empty.
func (p Path) Field(name string) Path {
	if found := stepForm.FindStringSubmatch("." + name); found == nil || found[1] != name {
		return p + Path("['"+strings.ReplaceAll(name, "'", `\'`)+"']") // A key with a quote gives a path that is not valid.
	}
	return Path(strings.TrimPrefix(string(p)+"."+name, "."))
}

// maxSteps is far deeper than any kind goes.
const maxSteps = 20

// Steps are the path's fields, keys and EachEntry.
func (p Path) Steps() (steps []string, _ error) {
	for rest := "." + string(p); rest != ""; {
		found := stepForm.FindStringSubmatch(rest)
		if found == nil {
			return nil, fmt.Errorf("cannot be read from %q on; write .field, ['key'], or [*] for each entry of a list, and pick entries with when", rest)
		}
		steps, rest = append(steps, cmp.Or(found[1:]...)), rest[len(found[0]):]
	}
	if len(steps) > maxSteps {
		return nil, fmt.Errorf("has more than %d steps", maxSteps)
	} else if slices.Contains(steps, "-") {
		return nil, errors.New("has the key -, which a JSON patch takes for the end of a list")
	}
	return steps, nil
}

// Places are the steps of each place that a valid path stands for.
func (p Path) Places() (places [][]string) {
	steps, _ := p.Steps()
	if steps[0] != AllContainers {
		return [][]string{steps}
	}
	for _, list := range []string{"containers", "initContainers", "ephemeralContainers"} {
		places = append(places, slices.Concat([]string{"spec", list}, steps[1:]))
	}
	return places
}

// maxMutations bounds one guardrail's, each of which is compared with all others.
const maxMutations = 100

func (g Guardrail) validateMutations(at *field.Path) (errs field.ErrorList) {
	if len(g.Mutations) > maxMutations {
		return field.ErrorList{field.TooMany(at.Child("mutations"), len(g.Mutations), maxMutations)}
	}
	for i, m := range g.Mutations {
		errs = append(errs, m.validate(at.Child("mutations").Index(i))...)
	}
	if len(g.Mutations) > 0 && len(g.Checks) == 0 && g.RefuseAnonymous {
		errs = append(errs, field.Forbidden(at.Child("refuseAnonymous"), "needs a check; a mutation refuses nobody"))
	}
	if len(g.Mutations) > 0 && len(g.Checks) == 0 && g.Webhook.FailurePolicy == registration.Fail {
		errs = append(errs, field.Forbidden(at.Child("webhook", "failurePolicy"), "is for checks; to refuse what is not mutated while the server is down, add one"))
	}
	for i, example := range g.Examples {
		if example.Result != "" && !g.Mutates() {
			errs = append(errs, field.Forbidden(at.Child("examples").Index(i).Child("result"), "is for a guardrail with mutations"))
		}
	}
	return errs
}

func (m Mutation) validate(at *field.Path) (errs field.ErrorList) {
	if m.Path() == "" || m.Default+m.Set+m.Add+m.Remove != m.Path() {
		return field.ErrorList{field.Forbidden(at, "a mutation has exactly one of default, set, add and remove")}
	}
	steps, err := m.Path().Steps()
	if err != nil {
		return field.ErrorList{field.Invalid(at.Child(m.Key()), m.Path(), err.Error())}
	}
	forbid := func(wrong bool, key, why string) {
		if wrong {
			errs = append(errs, field.Forbidden(at.Child(key), why))
		}
	}
	endsInEntry, givesValue := steps[len(steps)-1] == EachEntry, m.Value != nil || m.ValueExpression != ""
	forbid(steps[0] == "object", m.Key(), "a path begins inside the object; leave out object.")
	forbid(slices.Contains([]string{"apiVersion", "kind", "status"}, steps[0]), m.Key(), "an API server takes no change to "+steps[0]+" from a mutation")
	forbid(steps[0] == "metadata" && (len(steps) != 3 || endsInEntry || steps[1] != "labels" && steps[1] != "annotations"), m.Key(),
		"of metadata, a mutation can change one label or one annotation, as in metadata.labels['team']")
	forbid(steps[0] == AllContainers && (len(steps) < 3 || steps[1] != EachEntry), m.Key(), "name a field of each container, as in allContainers[*].image")
	forbid(endsInEntry && m.Default+m.Add != "", m.Key(), "leave out the last [*]")
	forbid(m.Remove != "" && givesValue, "remove", "takes no value; pick what to remove with when")
	forbid(m.Remove == "" && !givesValue, m.Key(), "needs a value or a valueExpression")
	forbid(m.Value != nil && m.ValueExpression != "", "valueExpression", "goes in place of value")
	forbid(m.Value != nil && m.Value.shape() == "", "value", "must be text, a 64-bit number, true or false, or a list or mapping of those, with text for keys")
	forbid(m.Add != "" && m.Value != nil && reflect.DeepEqual(m.Value.Value, []any{}), "value", "has no entry to add")
	forbid(m.By != "" && m.Add == "", "by", "has a meaning only with add")
	return append(errs, m.validateLabel(at, steps)...)
}

// IsLabel reports whether a path's steps end at one label, of an object, a template or a nodeSelector.
func IsLabel(steps []string) bool {
	return isKeyOf(steps, "metadata", "labels") || isKeyOf(steps, "spec", "nodeSelector")
}

func isKeyOf(steps []string, parents ...string) bool {
	last := len(steps) - 1
	return last >= len(parents) && steps[last] != EachEntry && slices.Equal(steps[last-len(parents):last], parents)
}

// validateLabel refuses a label or an annotation for which an API server would refuse every object that got it.
func (m Mutation) validateLabel(at *field.Path, steps []string) (errs field.ErrorList) {
	key := steps[len(steps)-1]
	switch {
	case isKeyOf(steps, "metadata", "annotations"):
		key = strings.ToLower(key)
	case !IsLabel(steps):
		return nil
	case m.Value != nil:
		text, _ := m.Value.Value.(string) // The schema judges any other type.
		errs = Complaints(at.Child("value"), text, content.IsLabelValue(text))
	}
	if m.Remove != "" {
		return errs
	}
	return append(errs, Complaints(at.Child(m.Key()), key, content.IsLabelKey(key))...)
}
