package guardrail

import (
	"slices"
	"strings"
)

// Match is the requests that a guardrail judges.
type Match struct {
	// Scope's operations default to CREATE and UPDATE, with CONNECT for pods/exec and the like, and its rules to those of the checks.
	Scope `yaml:",inline"`
	// NamespaceSelector selects by the labels of the object's namespace.
	NamespaceSelector *Selector `yaml:"namespaceSelector,omitempty"`
	// ObjectSelector selects by the labels of the stored or the submitted object.
	ObjectSelector *Selector `yaml:"objectSelector,omitempty"`
}

// Scope selects requests without reading their objects. An empty field selects all.
//
// Names and namespaces are patterns: text with at most one *, $managed for the managed namespaces,
// or $trusted for those whose service accounts are trusted. An exception wins, except over a name that is written out in full.
type Scope struct {
	Operations       []Operation `yaml:"operations,omitempty,flow" jsonschema:"enum=CREATE,enum=UPDATE,enum=DELETE,enum=CONNECT"`
	Rules            []Rule      `yaml:"rules,omitempty"`
	Names            []string    `yaml:"names,omitempty,flow"`
	ExceptNames      []string    `yaml:"exceptNames,omitempty,flow"`
	Namespaces       []string    `yaml:"namespaces,omitempty,flow"`
	ExceptNamespaces []string    `yaml:"exceptNamespaces,omitempty,flow"`
}

// In a list of patterns, Managed stands for the fleet's managed namespaces, and Trusted for the
// namespaces whose service accounts it trusts.
const (
	Managed = "$managed"
	Trusted = "$trusted"
)

// StandsForList reports whether a pattern is Managed or Trusted.
func StandsForList(pattern string) bool { return pattern == Managed || pattern == Trusted }

// Operation is what a request does.
type Operation string

// The operations.
const (
	Create  Operation = "CREATE"
	Update  Operation = "UPDATE"
	Delete  Operation = "DELETE"
	Connect Operation = "CONNECT"
)

// Operations lists every operation.
var Operations = []Operation{Create, Update, Delete, Connect}

// connects counts the entries of some rules that take only CONNECT, such as pods/exec, and the others.
func connects(rules []Rule) (connecting, others int) {
	for _, rule := range rules {
		for _, resource := range rule.Each() {
			if resource.Group == "" && slices.Contains([]string{"exec", "attach", "portforward", "proxy"}, resource.Subresource) {
				connecting++
			} else {
				others++
			}
		}
	}
	return connecting, others
}

// OnlyConnects reports whether every request that some rules take in is a CONNECT.
func OnlyConnects(rules []Rule) bool {
	connecting, others := connects(rules)
	return connecting > 0 && others == 0
}

func usualOperations(rules []Rule) []Operation {
	if connecting, _ := connects(rules); connecting > 0 {
		return On(Create, Update, Connect)
	}
	return On(Create, Update)
}

// On is shorthand for a list of operations.
func On(operations ...Operation) []Operation { return operations }

// Rule names resources as a webhook configuration does.
type Rule struct {
	// APIGroups holds "" for the core group.
	APIGroups []string `yaml:"apiGroups,flow" jsonschema:"required"`
	// APIVersions defaults to every version.
	APIVersions []string `yaml:"apiVersions,omitempty,flow"`
	// Resources are plural and lower case, with /SUBRESOURCE or /* for subresources.
	Resources []string `yaml:"resources,flow" jsonschema:"required"`
}

// Resources is shorthand for the rule that names resources of one API group.
func Resources(group string, resources ...string) []Rule {
	return []Rule{{APIGroups: []string{group}, Resources: resources}}
}

// Versions is APIVersions with its default.
func (r Rule) Versions() []string {
	if len(r.APIVersions) == 0 {
		return []string{"*"}
	}
	return r.APIVersions
}

// NamesVersion reports whether the API server converts objects for the rule.
func (r Rule) NamesVersion() bool { return r.Versions()[0] != "*" }

// Equal reports whether two rules are written alike.
func (r Rule) Equal(other Rule) bool {
	return slices.Equal(r.APIGroups, other.APIGroups) && slices.Equal(r.APIVersions, other.APIVersions) &&
		slices.Equal(r.Resources, other.Resources)
}

// Resource is what a request addresses.
type Resource struct {
	Group, Version, Resource, Subresource string
}

// String gives the resource as kubectl spells it, such as machinesets.machine.openshift.io/scale.
func (r Resource) String() string {
	name := strings.TrimSuffix(r.Resource+"."+r.Group, ".")
	return strings.TrimSuffix(name+"/"+r.Subresource, "/")
}

// Covers reports whether the API server would match the rule to the resource.
func (r Rule) Covers(resource Resource) bool {
	if !slices.Contains(r.APIGroups, resource.Group) {
		return false
	}
	if v := r.APIVersions; len(v) > 0 && v[0] != "*" && !slices.Contains(v, resource.Version) {
		return false
	}
	return slices.ContainsFunc(r.Resources, func(entry string) bool {
		name, sub, _ := strings.Cut(entry, "/")
		return (name == "*" || name == resource.Resource) && (sub == "*" || sub == resource.Subresource)
	})
}

// AnyCovers reports whether some rule takes in the resource, in whichever version.
func AnyCovers(rules []Rule, resource Resource) bool {
	return slices.ContainsFunc(rules, func(rule Rule) bool {
		rule.APIVersions = nil
		return rule.Covers(resource)
	})
}

// Each lists the rule's entries one by one, wildcards included, without versions.
func (r Rule) Each() []Resource {
	var all []Resource
	for _, group := range r.APIGroups {
		for _, entry := range r.Resources {
			name, sub, _ := strings.Cut(entry, "/")
			all = append(all, Resource{Group: group, Resource: name, Subresource: sub})
		}
	}
	return all
}

// Covers reports whether the match's operations and rules take in a request.
func (m Match) Covers(operation Operation, resource Resource) bool {
	return slices.Contains(m.Operations, operation) &&
		slices.ContainsFunc(m.Rules, func(r Rule) bool { return r.Covers(resource) })
}
