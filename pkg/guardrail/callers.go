package guardrail

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
)

// Callers selects whoever any of its fields selects. Users, groups and service accounts are
// patterns: text with at most one *.
type Callers struct {
	// Classes names classes of caller, such as sre or platform.
	Classes []string `yaml:"classes,omitempty,flow"`
	Users   []string `yaml:"users,omitempty,flow"`
	// ExceptUsers are taken out of Users.
	ExceptUsers []string `yaml:"exceptUsers,omitempty,flow"`
	Groups      []string `yaml:"groups,omitempty,flow"`
	// ExceptGroups are taken out of Groups.
	ExceptGroups []string `yaml:"exceptGroups,omitempty,flow"`
	// ServiceAccounts are written NAMESPACE:NAME.
	ServiceAccounts []string `yaml:"serviceAccounts,omitempty,flow"`
	// ClusterRoles selects whoever is bound to one of these, by a ClusterRoleBinding or by a
	// RoleBinding in the request's namespace. It keeps the guardrail a webhook.
	ClusterRoles []string `yaml:"clusterRoles,omitempty,flow"`
}

// Exemption lets callers pass, everywhere or within a scope.
type Exemption struct {
	Callers `yaml:",inline"`
	Scope   `yaml:",inline"`
	// When must also be true. Read `oldObject` here: a caller can write anything into `object`.
	When CEL `yaml:"when,omitempty"`
	// Reason says why, for whoever reads the configuration or the docs.
	Reason string `yaml:"reason,omitempty"`
	// Until is when the exemption stops applying: an RFC 3339 time, or a date, meaning the start of
	// that day in UTC. Policies have no clock, so they leave its callers to the server.
	Until string `yaml:"until,omitempty"`
}

// End parses Until.
func (e Exemption) End() (time.Time, error) {
	if len(e.Until) == len(time.DateOnly) {
		return time.Parse(time.DateOnly, e.Until)
	}
	return time.Parse(time.RFC3339, e.Until)
}

// The classes that the compiler itself relies on.
const (
	ClassSRE       = "sre"
	ClassPlatform  = "platform"
	ClassOperators = "operators"
	ClassCleanup   = "cleanup"
	ClassAnonymous = "anonymous"
)

// Vocabulary is the data that guardrails refer to by name. A fleet can change all but the deputies.
type Vocabulary struct {
	Classes           map[string][]Callers `yaml:"classes"`
	ManagedNamespaces []string             `yaml:"managedNamespaces"`
	// TrustedNamespaces are derived from the classes and exemptions, by NamespacesOf.
	TrustedNamespaces []string `yaml:"-"`
	// Scales are those of the custom resources that the fleet has described.
	Scales []Scale `yaml:"-"`
	// Params and Variables are there for every guardrail that has none of its own with the same name.
	Params    Params     `yaml:"params"`
	Variables []Variable `yaml:"variables"`
	Deputies  []Deputy   `yaml:"deputies"`
}

// Flatten replaces classes by their members. Classes that contain each other are read once.
func (v Vocabulary) Flatten(callers Callers) []Callers {
	var flat []Callers
	seen := map[string]bool{}
	var visit func(Callers)
	visit = func(c Callers) {
		for _, class := range c.Classes {
			if !seen[class] {
				seen[class] = true
				for _, member := range v.Classes[class] {
					visit(member)
				}
			}
		}
		c.Classes = nil
		flat = append(flat, c)
	}
	visit(callers)
	return flat
}

// ClassesIn lists, in order of name, the classes that exemptions name and those inside them.
func (v Vocabulary) ClassesIn(exemptions []Exemption) []string {
	var classes []string
	for _, e := range exemptions {
		classes = append(classes, e.Classes...)
	}
	found := map[string]bool{}
	for i := 0; i < len(classes); i++ {
		if class := classes[i]; !found[class] {
			found[class] = true
			for _, member := range v.Classes[class] {
				classes = append(classes, member.Classes...)
			}
		}
	}
	return slices.Sorted(maps.Keys(found))
}

// NamespacesOf lists, as patterns, the namespaces whose service accounts some callers select by
// name. Whoever can create such a namespace can become one of those callers.
func (v Vocabulary) NamespacesOf(callers []Callers) []string {
	var found []string
	add := func(prefix string, patterns []string) {
		for _, pattern := range patterns {
			account, isAccount := strings.CutPrefix(pattern, prefix)
			// Callers who are trusted in every namespace reserve none.
			if namespace, _, _ := strings.Cut(account, ":"); isAccount && namespace != "*" && namespaceForm.MatchString(namespace) {
				found = append(found, namespace)
			}
		}
	}
	for _, c := range callers {
		for _, member := range v.Flatten(c) {
			add("", member.ServiceAccounts)
			add(ServiceAccountPrefix, member.Users)
			add("system:serviceaccounts:", member.Groups)
		}
	}
	return widest(found)
}

// widest sorts patterns, and leaves out those that another takes in.
func widest(patterns []string) []string {
	found := slices.Compact(slices.Sorted(slices.Values(patterns)))
	return slices.DeleteFunc(slices.Clone(found), func(namespace string) bool {
		return slices.ContainsFunc(found, func(wider string) bool {
			prefix, isPrefix := strings.CutSuffix(wider, "*")
			return isPrefix && wider != namespace && strings.HasPrefix(namespace, prefix)
		})
	})
}

// Expand replaces $managed and $trusted by the namespaces that they stand for.
func (v Vocabulary) Expand(patterns []string) []string {
	var expanded []string
	for _, pattern := range patterns {
		switch pattern {
		case Managed:
			expanded = append(expanded, v.ManagedNamespaces...)
		case Trusted:
			expanded = append(expanded, v.TrustedNamespaces...)
		default:
			expanded = append(expanded, pattern)
		}
	}
	return expanded
}

// ServiceAccountPrefix begins the user name of every service account.
const ServiceAccountPrefix = "system:serviceaccount:"

// ServiceAccountUser turns a NAMESPACE:NAME pattern into a pattern of user names.
func ServiceAccountUser(pattern string) (string, error) {
	namespace, name, _ := strings.Cut(pattern, ":")
	if namespace == "" || name == "" || strings.Contains(name, ":") {
		return "", fmt.Errorf("write a service account as NAMESPACE:NAME")
	}
	if name == "*" && strings.HasSuffix(namespace, "*") {
		pattern = namespace
	}
	if strings.Count(pattern, "*") > 1 {
		return "", fmt.Errorf("use at most one *, or the form PREFIX*:*")
	}
	return ServiceAccountPrefix + pattern, nil
}
