package guardrail

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	metav1validation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

var (
	resourceForm   = regexp.MustCompile(`^(\*|[a-z][-a-z0-9]*)(/(\*|[a-z][-a-zA-Z0-9]*))?$`)
	apiVersionForm = regexp.MustCompile(`^v[0-9]+((alpha|beta)[0-9]+)?$`)
	namespaceForm  = regexp.MustCompile(`^[-a-z0-9*]+$`)
)

func (m Match) validate(at *field.Path) field.ErrorList {
	return slices.Concat(m.Scope.validate(at),
		m.NamespaceSelector.Validate(at.Child("namespaceSelector")),
		m.ObjectSelector.Validate(at.Child("objectSelector")))
}

func (s Scope) validate(at *field.Path) field.ErrorList {
	var errs field.ErrorList
	for i, operation := range s.Operations {
		errs = append(errs, oneOf(at.Child("operations").Index(i), operation, Operations...)...)
	}
	for i, rule := range s.Rules {
		errs = append(errs, rule.validate(at.Child("rules").Index(i))...)
	}
	return slices.Concat(errs,
		validatePatterns(at.Child("names"), s.Names),
		validatePatterns(at.Child("exceptNames"), s.ExceptNames),
		validateDisjoint(at.Child("exceptNames"), s.Names, s.ExceptNames),
		ValidateNamespaces(at.Child("namespaces"), s.Namespaces),
		ValidateNamespaces(at.Child("exceptNamespaces"), s.ExceptNamespaces),
		validateDisjoint(at.Child("exceptNamespaces"), s.Namespaces, s.ExceptNamespaces))
}

func (r Rule) validate(at *field.Path) field.ErrorList {
	var errs field.ErrorList
	if len(r.APIGroups) == 0 {
		errs = append(errs, field.Required(at.Child("apiGroups"), `the core group is written ""`))
	}
	for i, group := range r.APIGroups {
		switch where := at.Child("apiGroups").Index(i); {
		case group == "*":
			errs = append(errs, field.Forbidden(where, "every API group includes leases and token reviews, which could lock the cluster out; name the groups"))
		case group == "core" || apiVersionForm.MatchString(group):
			errs = append(errs, field.Invalid(where, group, `is no API group and would match nothing; the core group is written ""`))
		case group != "":
			errs = append(errs, Complaints(where, group, validation.IsDNS1123Subdomain(group))...)
		}
	}
	for i, version := range r.APIVersions {
		if version != "*" || len(r.APIVersions) > 1 {
			errs = append(errs, Complaints(at.Child("apiVersions").Index(i), version, validation.IsDNS1035Label(version))...)
		}
	}
	if len(r.Resources) == 0 {
		errs = append(errs, field.Required(at.Child("resources"), "name at least one resource"))
	}
	for i, resource := range r.Resources {
		if !resourceForm.MatchString(resource) {
			errs = append(errs, field.Invalid(at.Child("resources").Index(i), resource, "must be a lower-case plural, such as pods or pods/status"))
		}
	}
	return errs
}

// ValidateNamespaces checks a list of namespace patterns.
func ValidateNamespaces(at *field.Path, patterns []string) field.ErrorList {
	errs := validatePatterns(at, patterns)
	for i, pattern := range patterns {
		if !StandsForList(pattern) && len(errs) == 0 && !namespaceForm.MatchString(pattern) {
			errs = append(errs, field.Invalid(at.Index(i), pattern, "can match no namespace; a pattern is a name with at most one *, or "+Managed))
		}
	}
	return errs
}

func validatePatterns(at *field.Path, patterns []string) field.ErrorList {
	var errs field.ErrorList
	for i, pattern := range patterns {
		if pattern == "" || strings.Count(pattern, "*") > 1 {
			errs = append(errs, field.Invalid(at.Index(i), pattern, "a pattern is text with at most one *"))
		}
	}
	return errs
}

func validateDisjoint(at *field.Path, patterns, exceptions []string) field.ErrorList {
	var errs field.ErrorList
	for i, exception := range exceptions {
		if slices.Contains(patterns, exception) {
			errs = append(errs, field.Invalid(at.Index(i), exception, "is both listed and excepted"))
		}
	}
	return errs
}

// ValidateExemptions finds the mistakes in a list of exemptions.
func ValidateExemptions(at *field.Path, exemptions []Exemption, words Vocabulary) field.ErrorList {
	var errs field.ErrorList
	for i, e := range exemptions {
		errs = append(errs, e.Check(at.Index(i), words)...)
	}
	return errs
}

// Check finds the mistakes in one exemption.
func (e Exemption) Check(at *field.Path, words Vocabulary) field.ErrorList {
	errs := append(e.Validate(at, words), e.validate(at)...)
	if _, err := e.End(); e.Until != "" && err != nil {
		errs = append(errs, field.Invalid(at.Child("until"), e.Until, "must be a date, such as 2030-01-31, or an RFC 3339 time"))
	}
	return errs
}

// Validate finds the mistakes in a selection of callers.
func (c Callers) Validate(at *field.Path, words Vocabulary) field.ErrorList {
	errs := slices.Concat(
		validatePatterns(at.Child("users"), c.Users), validatePatterns(at.Child("exceptUsers"), c.ExceptUsers),
		validatePatterns(at.Child("groups"), c.Groups), validatePatterns(at.Child("exceptGroups"), c.ExceptGroups),
		validateDisjoint(at.Child("exceptUsers"), c.Users, c.ExceptUsers),
		validateDisjoint(at.Child("exceptGroups"), c.Groups, c.ExceptGroups))
	if len(c.Classes)+len(c.Users)+len(c.Groups)+len(c.ServiceAccounts)+len(c.ClusterRoles) == 0 {
		errs = append(errs, field.Required(at, `name classes, users, groups, serviceAccounts or clusterRoles; users: ["*"] is everyone`))
	}
	if len(c.ExceptUsers) > 0 && len(c.Users) == 0 {
		errs = append(errs, field.Forbidden(at.Child("exceptUsers"), "takes only from users in the same entry"))
	}
	if len(c.ExceptGroups) > 0 && len(c.Groups) == 0 {
		errs = append(errs, field.Forbidden(at.Child("exceptGroups"), "takes only from groups in the same entry"))
	}
	for i, class := range c.Classes {
		errs = append(errs, oneOf(at.Child("classes").Index(i), class, slices.Sorted(maps.Keys(words.Classes))...)...)
	}
	for i, account := range c.ServiceAccounts {
		if _, err := ServiceAccountUser(account); err != nil {
			errs = append(errs, field.Invalid(at.Child("serviceAccounts").Index(i), account, err.Error()))
		}
	}
	for i, role := range c.ClusterRoles {
		if role == "" || strings.Contains(role, "*") {
			errs = append(errs, field.Invalid(at.Child("clusterRoles").Index(i), role, "must be the exact name of a ClusterRole"))
		}
	}
	return errs
}

// maxPlacementName leaves room for the rest of a 63-character part of a webhook's name.
const maxPlacementName = 40

// Validate finds the mistakes in a placement.
func (p Placement) Validate(at *field.Path) field.ErrorList {
	errs := slices.Concat(p.Selector.Validate(at.Child("selector")),
		p.MinVersion.Validate(at.Child("minVersion")), p.MaxVersion.Validate(at.Child("maxVersion")))
	if p.Name != "" {
		errs = append(errs, Complaints(at.Child("name"), p.Name, validation.IsDNS1123Label(p.Name))...)
		if len(p.Name) > maxPlacementName {
			errs = append(errs, field.TooLong(at.Child("name"), p.Name, maxPlacementName))
		}
	}
	for i, topology := range p.Clusters {
		errs = append(errs, oneOf(at.Child("clusters").Index(i), topology, Classic, Hosted)...)
	}
	if len(errs) == 0 && p.MaxVersion != "" && p.MaxVersion.Ordinal() < p.MinVersion.Ordinal() {
		errs = append(errs, field.Invalid(at.Child("maxVersion"), p.MaxVersion, "is older than minVersion"))
	}
	return errs
}

// Validate refuses text that is neither empty nor an OpenShift release.
func (v Version) Validate(at *field.Path) field.ErrorList {
	if v != "" && v.Ordinal() < 0 {
		return field.ErrorList{field.Invalid(at, v, `must be an OpenShift release, MAJOR.MINOR, such as "4.17"`)}
	}
	return nil
}

// Validate refuses a selector that does not parse: Hive would take it to match no cluster.
func (s *Selector) Validate(at *field.Path) field.ErrorList {
	if s == nil {
		return nil
	}
	asWritten := &metav1.LabelSelector{MatchLabels: s.MatchLabels}
	for _, r := range s.MatchExpressions {
		asWritten.MatchExpressions = append(asWritten.MatchExpressions, metav1.LabelSelectorRequirement(r))
	}
	return metav1validation.ValidateLabelSelector(asWritten, metav1validation.LabelSelectorValidationOptions{}, at)
}
