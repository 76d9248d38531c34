package importer

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/guardbee/guardbee/internal/config/importer/kyvernocel"
	"github.com/guardbee/guardbee/internal/judge/tree"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

const mutatorsGroup = "mutations.gatekeeper.sh"

type mutatorSpec struct {
	ApplyTo []struct {
		Groups     []string `json:"groups"`
		Versions   []string `json:"versions"`
		Kinds      []string `json:"kinds"`
		Operations []string `json:"operations"`
	} `json:"applyTo"`
	Match      constraintMatch `json:"match"`
	Location   string          `json:"location"`
	Parameters struct {
		PathTests []pathTest `json:"pathTests"`
		Assign    struct {
			Value        any `json:"value"`
			FromMetadata *struct {
				Field string `json:"field"`
			} `json:"fromMetadata"`
			ExternalData any `json:"externalData"`
		} `json:"assign"`
		Operation string `json:"operation"`
		Values    struct {
			FromList []any `json:"fromList"`
		} `json:"values"`
		AssignDomain string `json:"assignDomain"`
		AssignPath   string `json:"assignPath"`
		AssignTag    string `json:"assignTag"`
	} `json:"parameters"`
}

type pathTest struct {
	SubPath   string `json:"subPath"`
	Condition string `json:"condition"`
}

func (im *importer) mutator(d *document) ([]rule, error) {
	var spec mutatorSpec
	if err := decodeStrictly(d.Spec, &spec); err != nil {
		return nil, err
	}
	mutation, err := spec.mutation(d.Kind)
	if err != nil {
		return nil, err
	}
	r := rule{name: d.Metadata.Name, sources: []*document{d}, mode: guardrail.Deny, ignoresErrors: true, translate: im.fixedMutations([]guardrail.Mutation{mutation})}
	var applied []selection
	// applyTo narrows a match that names no kinds.
	namesNoKinds := len(spec.Match.Kinds) == 0 || slices.ContainsFunc(spec.Match.Kinds, matchedKinds.isEvery)
	if namesNoKinds {
		spec.Match.Kinds = nil
	}
	for _, to := range spec.ApplyTo {
		for _, group := range to.Groups {
			for _, name := range to.Kinds {
				if len(to.Groups) > 1 && im.kinds.belongsElsewhere(group, name, to.Groups) {
					continue
				}
				found, err := im.kinds.resolve(&r, group, name)
				if err != nil {
					return nil, err
				}
				resources := im.madeAs(guardrail.Rule{APIGroups: []string{group}, APIVersions: to.Versions, Resources: []string{found[0].resource}})
				applied = append(applied, narrowed([]selection{resources}, onOperations(to.Operations))...)
			}
		}
		if namesNoKinds {
			spec.Match.Kinds = append(spec.Match.Kinds, matchedKinds{to.Groups, to.Kinds})
		}
	}
	if d.Kind == "AssignMetadata" {
		applied = []selection{{}}
	}
	if err := im.applyMatch(&r, spec.Match); err != nil {
		return nil, err
	}
	// A mutator's labelSelector reads only the submitted object.
	r.selections = narrowed(intersect(r.selections, applied), onOperations(guardrail.On(guardrail.Create, guardrail.Update)),
		selection{conditions: labelConditions(selectorOf(spec.Match.LabelSelector))})
	return []rule{r}, nil
}

// locationStep is a field, or the entries of a list whose key has a value. The value * stands for all.
type locationStep struct{ field, key, value string }

const locationWord = `([\w-]+|"[^"\\]*"|'[^'\\]*')`

var locationForm = regexp.MustCompile(`^(?:\.\s*` + locationWord + `|\[\s*` + locationWord + `\s*:\s*(?:(\*)|` + locationWord + `)\s*\])\s*`)

func parseLocation(location string) (steps []locationStep, _ error) {
	unquoted := func(word string) string {
		if strings.HasPrefix(word, `"`) || strings.HasPrefix(word, `'`) {
			return word[1 : len(word)-1]
		}
		return word
	}
	for rest := "." + location; rest != ""; {
		found := locationForm.FindStringSubmatch(rest)
		if found == nil || found[1]+found[2] == `""` || found[1]+found[2] == "''" {
			return nil, fmt.Errorf("import cannot read its location %q", location)
		}
		step := locationStep{field: unquoted(found[1]), key: unquoted(found[2]), value: found[3]}
		if word := found[4]; word != "" && len(word) < 10 && strings.Trim(word, "0123456789") == "" {
			step.value = cmp.Or(strings.TrimLeft(word, "0"), "0")
		} else if word != "" {
			step.value = tree.Quote(unquoted(word))
		}
		steps, rest = append(steps, step), rest[len(found[0]):]
	}
	return steps, nil
}

// target walks the location. It gives the path, what must be true of the object, and whether the last field must be absent.
func (s mutatorSpec) target() (path guardrail.Path, when *tree.Node, onlyIfAbsent bool, _ error) {
	steps, err := parseLocation(s.Location)
	if err != nil {
		return "", nil, false, err
	}
	existsTo, absentFrom := 0, len(steps)+1
	for _, test := range s.Parameters.PathTests {
		tested, err := parseLocation(test.SubPath)
		switch {
		case err != nil || len(tested) > len(steps) || !slices.Equal(tested, steps[:len(tested)]):
			return "", nil, false, fmt.Errorf("its pathTest of %q is not on its location", test.SubPath)
		case test.Condition == "MustExist":
			existsTo = max(existsTo, len(tested))
		case test.Condition == "MustNotExist":
			absentFrom = min(absentFrom, len(tested))
		default:
			return "", nil, false, fmt.Errorf("its pathTest has the condition %q", test.Condition)
		}
	}
	at, when := tree.Name("object"), tree.True
	for i, step := range steps {
		if step.key == "" {
			path, at = path.Field(step.field), tree.Maybe(at, step.field)
			if beforeList := i+1 < len(steps) && steps[i+1].key != ""; i+1 == existsTo && !beforeList {
				when = tree.And(when, tree.Of("_0.hasValue()", at))
			} else if i+1 == absentFrom && absentFrom < len(steps) {
				when = tree.And(when, tree.Of("!_0.hasValue()", at))
			}
			continue
		}
		switch {
		case when.Mentions("item"):
			return "", nil, false, errors.New("it picks entries in two lists inside each other")
		case i+1 == len(steps) || i+1 >= absentFrom || step.value != "*" && existsTo <= i:
			return "", nil, false, fmt.Errorf("it makes or replaces an entry of %s; write that with `add`, or give it a MustExist test", path)
		}
		if path, at = path+guardrail.EachEntry, tree.Name("item"); step.value != "*" {
			when = tree.And(when, tree.Of("_0 == optional.of(_1)", tree.Maybe(at, step.key), tree.Constant(step.value)))
		}
	}
	return path, when, absentFrom == len(steps), nil
}

// The parts of an image's name in CEL, as Gatekeeper cuts it.
const (
	imageDomain = "current.find('^([^/]*[.:][^/]*|localhost)/')"
	imageRest   = "current.substring(size(" + imageDomain + "))"
)

func (s mutatorSpec) mutation(kind string) (m guardrail.Mutation, _ error) {
	path, when, onlyIfAbsent, err := s.target()
	if err != nil {
		return m, err
	}
	switch given := s.Parameters; {
	case given.Assign.ExternalData != nil:
		return m, errors.New("it asks an external data provider, which a guardrail cannot do")
	case kind == "AssignImage":
		part := func(assigned, suffix, kept string) string {
			if assigned == "" {
				return kept
			}
			return tree.Quote(assigned + suffix)
		}
		m.ValueExpression = guardrail.CEL(strings.Join([]string{part(given.AssignDomain, "/", imageDomain),
			part(given.AssignPath, "", imageRest+".find('^[^:@]*')"), part(given.AssignTag, "", imageRest+".find('[:@].*$')")}, " +\n"))
	case kind == "ModifySet" && given.Operation == "prune":
		if when.Mentions("item") || onlyIfAbsent {
			return m, errors.New("it prunes a list in only some entries of another")
		}
		m.Remove, when = path+guardrail.EachEntry, tree.And(when, tree.Of("item in _0", kyvernocel.Literal(given.Values.FromList)))
	case kind == "ModifySet":
		m.Value = &guardrail.Param{Value: given.Values.FromList}
	case given.Assign.FromMetadata != nil:
		field := given.Assign.FromMetadata.Field
		m.ValueExpression = guardrail.CEL(tree.Of("_0.orValue('')", tree.Maybe(tree.Of("object.metadata"), field)).String())
	default:
		m.Value = &guardrail.Param{Value: given.Assign.Value}
	}
	switch {
	case m.Remove != "":
	case onlyIfAbsent || kind == "AssignMetadata":
		m.Default = path
	case kind == "ModifySet":
		m.Add = path
	default:
		m.Set = path
	}
	if when != tree.True {
		m.When = guardrail.CEL(when.String())
	}
	return m, nil
}
