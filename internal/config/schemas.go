package config

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/guardbee/guardbee/internal/input"
	"github.com/guardbee/guardbee/internal/judge/apischema"
	"github.com/guardbee/guardbee/internal/judge/compiler"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// Schemas adds to what guardbee knows of Kubernetes' and OpenShift's kinds. Only the scales reach a cluster.
type Schemas struct {
	// CRDFiles are paths or globs, relative to this file. Objects in them that are not CRDs are passed over.
	CRDFiles []string `yaml:"crdFiles,omitempty"`
	// Scales say which field the scale subresource of a custom resource changes. The CRD files add to them.
	Scales []guardrail.Scale `yaml:"scales,omitempty"`
	// Allow lists fields and resources that are right, although guardbee takes them for mistakes. A guardrail's
	// name here silences what guardbee says of its limits on OpenShift.
	Allow []string `yaml:"allow,omitempty,flow"`
}

// maxCRDFileBytes leaves room for an operator's complete set of CRDs.
const maxCRDFileBytes = 64 << 20

// Kinds is the catalog of Kubernetes' and OpenShift's kinds, with the fleet's CRDs.
func (f *Fleet) Kinds() *apischema.Catalog { return f.file.kinds }

var replicasPath = regexp.MustCompile(`^\.spec(\.[^.]+)+$`)

// read also adds the CRDs' scales.
func (s *Schemas) read(from source) (catalog *apischema.Catalog, _ error) {
	for i, scale := range s.Scales {
		if !replicasPath.MatchString(scale.ReplicasPath) {
			at := field.NewPath("schemas", "scales").Index(i).Child("replicasPath")
			return nil, mistakes(from.explain(field.ErrorList{field.Invalid(at, scale.ReplicasPath, "must be a path under .spec, such as .spec.size")}))
		}
	}
	for i, pattern := range s.CRDFiles {
		var kinds []*apischema.Kind
		paths, err := glob(filepath.Dir(from.file), pattern)
		for _, path := range paths {
			err = errors.Join(err, input.Each(absolute(path), nil, maxCRDFileBytes, func(object input.Object) error {
				if object.Kind != apischema.DefinitionKind.Kind || object.APIVersion != apischema.DefinitionKind.GroupVersion().String() {
					return nil
				}
				versions, err := apischema.FromCRD(object.JSON)
				kinds = append(kinds, versions...)
				return err
			}))
		}
		if err == nil && len(kinds) == 0 {
			err = errors.New("holds no CustomResourceDefinition of apiextensions.k8s.io/v1")
		}
		if err != nil {
			return nil, mistakes(from.explain(field.ErrorList{field.Invalid(field.NewPath("schemas", "crdFiles").Index(i), pattern, err.Error())}))
		}
		catalog = catalog.With(kinds)
		for _, kind := range kinds {
			known := func(scale guardrail.Scale) bool {
				return scale.APIGroup == kind.Group && scale.Resource == kind.Resource
			}
			if replicasPath.MatchString(kind.ReplicasPath) && !slices.ContainsFunc(s.Scales, known) {
				s.Scales = append(s.Scales, guardrail.Scale{APIGroup: kind.Group, Resource: kind.Resource, Kind: kind.Kind, ReplicasPath: kind.ReplicasPath})
			}
		}
	}
	return catalog, nil
}

// CheckSchemas finds what the fleet's own guardrails misspell, or can never see. A test does the same for the built-in ones.
func (f *Fleet) CheckSchemas() error {
	errs := slices.Clone(f.file.misspelt)
	for _, g := range f.Guardrails {
		if !g.BuiltIn {
			unjudged, _ := f.unjudged(g)
			errs = append(errs, g.definition.source.explain(append(f.misspellings(g), unjudged...))...)
		}
	}
	return mistakes(errs)
}

func (f *Fleet) misspellings(g *Guardrail) field.ErrorList {
	s := spelling{kinds: f.Kinds(), g: g, match: g.Definition().WithDefaults().Match, settled: slices.Clone(f.file.Schemas.Allow)}
	s.checkResources()
	s.checkReads()
	s.checkFields()
	s.checkVersions()
	s.checkTypes()
	s.checkMutations()
	return s.errs
}

// spelling checks one guardrail.
type spelling struct {
	kinds *apischema.Catalog
	g     *Guardrail
	// match is as it was written, without the subresources that the compiler adds.
	match guardrail.Match
	// settled has the names that are allowed, or that have an error already.
	settled []string
	errs    field.ErrorList
}

func (s *spelling) refuse(at *field.Path, name, format string, args ...any) {
	if !slices.Contains(s.settled, name) {
		s.settled = append(s.settled, name)
		detail := fmt.Sprintf(format, args...) + " If it is right as it stands, list it under schemas.allow."
		s.errs = append(s.errs, field.Invalid(s.g.definition.at.Child(at.String()), name, detail))
	}
}

// rulesFor gives the rules of the check that holds an expression, or else the guardrail's. It is nil for an
// exemption that an override or guardbee added.
func (s *spelling) rulesFor(authored compiler.Authored) []guardrail.Rule {
	var index int
	if n, _ := fmt.Sscanf(authored.Field.String(), "checks[%d]", &index); n == 1 && len(s.g.definition.Checks[index].Rules) > 0 {
		return s.g.definition.Checks[index].Rules
	} else if n, _ := fmt.Sscanf(authored.Field.String(), "exempt[%d]", &index); n == 1 && index >= len(s.g.definition.Exempt) {
		return nil
	}
	return s.match.Rules
}

// placeOf is the expression, or the guardrail's variable, in which a name was written.
func (s *spelling) placeOf(name string, authored compiler.Authored) *field.Path {
	for _, candidate := range append([]compiler.Authored{authored}, s.g.Logic().Authored...) {
		if strings.Contains(string(candidate.Written), name) {
			return candidate.Field
		}
	}
	return authored.Field
}

// objectTypes lists what object can be under some rules. It is nil if no schema says.
func (s *spelling) objectTypes(rules []guardrail.Rule) (types []*apischema.Type) {
	for _, rule := range rules {
		for _, entry := range rule.Resources {
			name, subresource, _ := strings.Cut(entry, "/")
			before := len(types)
			for _, group := range rule.APIGroups {
				if len(s.kinds.InGroup(group)) == 0 && !apischema.Closed(group) {
					return nil
				}
				for _, kind := range s.kinds.Serving(group, name) {
					if subresource == "" || subresource == "*" || kind.Subresources == nil {
						types = append(types, kind.Type)
					}
					for sub, objectType := range kind.Subresources {
						if subresource == sub || subresource == "*" {
							types = append(types, objectType)
						}
					}
				}
			}
			if len(types) == before {
				return nil
			}
		}
	}
	return types
}

// checkFields refuses only near misses and fields at the wrong level, since any other may be of another release, or in
// a branch for another kind.
func (s *spelling) checkFields() {
	logic := s.g.Logic()
	uses, found := make([][]compiler.FieldUse, len(logic.Authored)), map[string]bool{}
	for i, authored := range logic.Authored {
		uses[i] = logic.FieldUses(authored, s.objectTypes(s.rulesFor(authored))...)
		for _, use := range uses[i] {
			found[use.Name] = found[use.Name] || use.Found
		}
	}
	for i, authored := range logic.Authored {
		for _, use := range uses[i] {
			var known []string
			for _, fields := range use.Lacking {
				known = slices.AppendSeq(known, maps.Keys(fields.Fields))
			}
			meant := apischema.Nearest(use.Name, known)
			// A rule that asks for the kind, or also reads the field where it is, has branches for other kinds.
			if meant == "" && !found["kind"] && !found[use.Name] {
				meant = apischema.Below(use.Lacking, use.Name)
			}
			if meant != "" {
				s.refuse(s.placeOf(use.Name, authored), use.Name, "no object that this rule matches has such a field; did you mean %s?", meant)
			}
		}
	}
}

func (s *spelling) checkTypes() {
	logic := s.g.Logic()
	for _, authored := range logic.Authored {
		for _, mistake := range logic.TypeMistakes(authored, s.objectTypes(s.rulesFor(authored))...) {
			s.refuse(s.placeOf(mistake.Field, authored), mistake.Field, "%s", mistake.Detail)
		}
	}
}

// checkVersions refuses a rule for every version that is written for only one. It would pass over objects that are
// sent in another.
func (s *spelling) checkVersions() {
	for _, rule := range s.match.Rules {
		for _, resource := range rule.Each() {
			if rule.NamesVersion() || resource.Subresource != "" {
				continue
			}
			served := slices.DeleteFunc(s.kinds.Serving(resource.Group, resource.Resource), func(k *apischema.Kind) bool { return k.Optional })
			for _, has := range served {
				for _, lacks := range served {
					if has == lacks {
						continue
					}
					// A rule that reads the fields of both, or asks which it has, allows for the difference.
					name, at := s.readOnlyIn(has, lacks)
					if other, _ := s.readOnlyIn(lacks, has); name != "" && other == "" {
						s.refuse(at, name, "%s has this field in %s and not in %s, so an object sent as %[3]s would escape the rule; add apiVersions: [%[4]s] to the rule, and the API server will convert.",
							resource.Resource, has.APIVersion(), lacks.APIVersion(), has.Version)
					}
				}
			}
		}
	}
}

// readOnlyIn finds a field that is read of both versions, and that only the first has. A read of the version counts as one.
func (s *spelling) readOnlyIn(has, lacks *apischema.Kind) (string, *field.Path) {
	logic := s.g.Logic()
	for _, authored := range logic.Authored {
		covers := func(k *apischema.Kind) bool {
			return slices.ContainsFunc(s.rulesFor(authored), func(rule guardrail.Rule) bool {
				return rule.Covers(guardrail.Resource{Group: k.Group, Version: k.Version, Resource: k.Resource})
			})
		}
		if !covers(has) || !covers(lacks) {
			continue
		}
		without := logic.FieldUses(authored, lacks.Type)
		for i, use := range logic.FieldUses(authored, has.Type) {
			asksVersion := use.Name == "version" && !use.Found || use.Name == "apiVersion" && strings.Contains(authored.Tree.String(), "bject.apiVersion")
			if use.Found && without[i].Lacking != nil || asksVersion {
				return use.Name, s.placeOf(use.Name, authored)
			}
		}
	}
	return "", nil
}
