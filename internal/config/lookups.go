package config

import (
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/guardbee/guardbee/internal/judge/apischema"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// Sources is what the active guardrails read, with the fields to keep. They share one copy of the namespaces, which has
// only what they read of namespaceObject.
func (f *Fleet) Sources() map[guardrail.Source]guardrail.Fields {
	sources := map[guardrail.Source]guardrail.Fields{}
	var paths [][]string
	for _, g := range f.Active() {
		for _, source := range g.Logic().AllSources() {
			sources[source] = source.Fields()
		}
		paths = append(paths, g.Logic().NamespacePaths...)
	}
	if len(paths) > 0 && !slices.ContainsFunc(paths, func(path []string) bool { return len(path) == 0 }) {
		sources[guardrail.NamespaceSource] = guardrail.IdentityFields()
		for _, path := range paths {
			sources[guardrail.NamespaceSource].Add(path...)
		}
	}
	return sources
}

// checkReads refuses a read that would find nothing on any cluster. The rule could not tell that from a missing object.
func (s *spelling) checkReads() {
	for _, name := range slices.Sorted(maps.Keys(s.g.Reads)) {
		at, read := field.NewPath("reads").Key(name), s.g.Reads[name]
		source, served := read.Source(), s.kinds.Serving(read.APIGroup, read.Resource)
		i := slices.IndexFunc(served, func(kind *apischema.Kind) bool { return kind.Version == source.Resource.Version })
		hasNamespace := read.Namespace != "" || read.NamespaceExpression != ""
		switch fix, meant := s.correction([]string{read.APIGroup}, read.Resource), s.inAnotherGroup([]string{read.APIGroup}, read.Resource); {
		case !slices.Contains(s.g.Logic().AllSources(), source):
			s.errs = append(s.errs, field.Forbidden(s.g.definition.at.Child(at.String()), "is not used: no check, mutation or exemption has reads."+name))
		case fix != "":
			s.refuse(at.Child("resource"), read.Resource, "would find nothing; %s.", fix)
		case meant != nil:
			s.refuse(at.Child("resource"), read.Resource, "would find nothing; add apiGroup: %q.", meant.Group)
		case len(served) == 0 && read.APIVersion == "":
			s.refuse(at.Child("resource"), read.Resource, "is not known, and would be read as v1; give its apiVersion, or list its CRD under schemas.crdFiles.")
		case len(served) == 0:
		case i < 0:
			s.refuse(at.Child("resource"), read.Resource, "is not served as %s; add apiVersion: %s.", source.Resource.Version, served[0].Version)
		case hasNamespace && !served[i].Namespaced:
			s.refuse(at.Child("resource"), read.Resource, "are in no namespace; leave the namespace out.")
		case !hasNamespace && served[i].Namespaced && source.Access != guardrail.Listed:
			s.refuse(at.Child("resource"), read.Resource, "are in namespaces; add namespace, or namespaceExpression: request.namespace.")
		default:
			s.checkKept(at.Child("fields"), source.Fields(), served[i].Type)
		}
	}
}

// checkKept refuses near misses, as checkFields does.
func (s *spelling) checkKept(at *field.Path, kept guardrail.Fields, t *apischema.Type) {
	for t != nil && t.Items != nil {
		t = t.Items
	}
	if t == nil || t.Struct == nil {
		return
	}
	known := t.Struct().Fields
	for _, name := range slices.Sorted(maps.Keys(kept)) {
		if below, found := known[name]; found {
			s.checkKept(at, kept[name], below)
		} else if meant := apischema.Nearest(name, slices.Sorted(maps.Keys(known))); meant != "" {
			s.refuse(at, name, "is no field of this resource; did you mean %s?", meant)
		}
	}
}
