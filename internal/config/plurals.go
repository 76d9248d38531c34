package config

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/guardbee/guardbee/internal/judge/apischema"
	"github.com/guardbee/guardbee/internal/judge/offline"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// checkResources refuses the entries of rules that plainly mean some other resource.
func (s *spelling) checkResources() {
	checkRules := func(at *field.Path, rules []guardrail.Rule) {
		for i, rule := range rules {
			for j, entry := range rule.Resources {
				fix := s.correction(rule.APIGroups, entry)
				// An entry in the wrong group does no harm if another rule has it in the right one, or if it only exempts what is not judged.
				if meant := s.inAnotherGroup(rule.APIGroups, entry); fix == "" && meant != nil && !namesKind(rules, meant) &&
					(!strings.Contains(at.String(), "exempt") || namesKind(s.match.Rules, meant)) {
					fix = meant.Resource + ` are in the API group "` + meant.Group + `"`
				}
				if version := s.servedInstead(rules, rule, entry); fix == "" && version != "" {
					s.refuse(at.Child("rules").Index(i).Child("apiVersions"), rule.APIVersions[0], "would match nothing; clusters serve %s as %s.", entry, version)
				} else if fix != "" {
					s.refuse(at.Child("rules").Index(i).Child("resources").Index(j), entry, "would match nothing; %s.", fix)
				}
			}
		}
	}
	checkExemptions := func(at *field.Path, exemptions []guardrail.Exemption) {
		for i, e := range exemptions {
			checkRules(at.Index(i), e.Rules)
		}
	}
	written := s.g.Definition()
	checkRules(field.NewPath("match"), written.Match.Rules)
	checkExemptions(field.NewPath("exempt"), written.Exempt)
	for i, check := range written.Checks {
		at := field.NewPath("checks").Index(i)
		checkRules(at, check.Rules)
		checkExemptions(at.Child("exempt"), check.Exempt)
	}
}

// correction is empty if one of the groups has the resource, or may have it on some cluster.
func (s *spelling) correction(groups []string, entry string) string {
	name, subresource, _ := strings.Cut(entry, "/")
	var kinds, serving []*apischema.Kind
	unknown := false
	for _, group := range groups {
		unknown = unknown || len(s.kinds.InGroup(group)) == 0 && !apischema.Closed(group)
		kinds, serving = append(kinds, s.kinds.InGroup(group)...), append(serving, s.kinds.Serving(group, name)...)
	}
	switch {
	case name == "*":
		return ""
	case len(serving) > 0:
		var known []string
		for _, kind := range serving {
			known = slices.AppendSeq(known, maps.Keys(kind.Subresources))
		}
		if nearest := apischema.Nearest(subresource, known); nearest != "" && nearest != subresource {
			return "write " + name + "/" + nearest
		}
		return ""
	case unknown:
		return s.correctionByExamples(name)
	}
	var plurals []string
	for _, kind := range kinds {
		if plurals = append(plurals, kind.Resource); strings.ToLower(kind.Kind) == name {
			return "write " + kind.Resource
		}
	}
	if nearest := apischema.Nearest(name, plurals); nearest != "" {
		return "write " + nearest
	}
	if slices.Equal(groups, []string{""}) && s.kinds.Search(func(k *apischema.Kind) bool { return k.Resource == name }) == nil {
		return "the core group has no such resource. Give the name and the API group that oc api-resources shows"
	}
	return ""
}

// servedInstead is the version to name, if the rules have a resource only in versions that have been removed.
func (s *spelling) servedInstead(rules []guardrail.Rule, rule guardrail.Rule, entry string) (version string) {
	name, _, _ := strings.Cut(entry, "/")
	if !rule.NamesVersion() {
		return ""
	}
	for _, group := range rule.APIGroups {
		served := s.kinds.Serving(group, name)
		if len(served) == 0 {
			continue
		}
		mayBeServed := func(version string) bool {
			kind := schema.GroupVersionKind{Group: group, Version: version, Kind: served[0].Kind}
			return s.kinds.Find(kind) != nil || s.kinds.Unserved(kind) == nil
		}
		if slices.ContainsFunc(rules, func(r guardrail.Rule) bool {
			return namesKind([]guardrail.Rule{r}, served[0]) && (!r.NamesVersion() || slices.ContainsFunc(r.APIVersions, mayBeServed))
		}) {
			return ""
		}
		version = served[0].Version
	}
	return version
}

// inAnotherGroup finds the kind that an entry means, if the groups plainly cannot have it.
func (s *spelling) inAnotherGroup(groups []string, entry string) *apischema.Kind {
	name, _, _ := strings.Cut(entry, "/")
	var meant *apischema.Kind
	for _, group := range groups {
		known := len(s.kinds.InGroup(group)) > 0
		switch {
		case name == "*" || len(s.kinds.Serving(group, name)) > 0:
			return nil
		case apischema.Closed(group) || known && strings.HasSuffix(group, ".k8s.io"):
		case known || strings.HasSuffix(group, "x-k8s.io"):
			// Operators add to OpenShift's groups, and those of SIGs resemble Kubernetes' on purpose.
			return nil
		default:
			nearest := apischema.Nearest(group, s.kinds.Groups())
			versions := s.kinds.Serving(nearest, name)
			if nearest == "" || len(versions) == 0 {
				return nil
			}
			meant = versions[0]
		}
	}
	if meant != nil {
		return meant
	}
	// Any operator may add a resource to a group that is not closed, under a name that one of OpenShift's has too.
	closed := !slices.ContainsFunc(groups, func(group string) bool { return !apischema.Closed(group) })
	return s.kinds.Search(func(k *apischema.Kind) bool { return k.Resource == name && (closed || !k.Custom) })
}

func namesKind(rules []guardrail.Rule, kind *apischema.Kind) bool {
	return slices.ContainsFunc(rules, func(rule guardrail.Rule) bool {
		return slices.ContainsFunc(rule.Each(), func(r guardrail.Resource) bool {
			return r.Group == kind.Group && (r.Resource == kind.Resource || r.Resource == "*")
		})
	})
}

// kindInExample finds kinds in an example's text, which spares parsing it.
var kindInExample = regexp.MustCompile(`\bkind"?: "?(\w+)`)

// correctionByExamples is for API groups that the catalog lacks. Only the examples say what kinds those have.
func (s *spelling) correctionByExamples(name string) string {
	for _, example := range s.g.Examples {
		for _, found := range kindInExample.FindAllStringSubmatch(string(example.Object+example.OldObject), -1) {
			// Some CRDs of kinds such as Redis do use the singular.
			if kind := found[1]; example.Resource == "" && !strings.HasSuffix(kind, "s") && strings.HasPrefix(name, strings.ToLower(kind)) {
				if likely, unlikely := offline.Plurals(kind); slices.Contains(unlikely, name) && !slices.Contains(likely, name) {
					return "the plural of " + kind + " is " + likely[len(likely)-1] + ", unless its CRD in schemas.crdFiles says otherwise"
				}
			}
		}
	}
	return ""
}
