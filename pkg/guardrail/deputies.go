package guardrail

import "slices"

// Deputy is a part of the platform that writes what a customer describes, as the Ingress controller writes a Route.
// Such a request is the customer's, so no class or role exempts it.
type Deputy struct {
	Callers `yaml:",inline"`
	Scope   `yaml:",inline"`
	// Anywhere is true if customers can direct it outside their own namespaces.
	Anywhere bool `yaml:"anywhere"`
	// Unclassed is true if no built-in class holds it, so that only a role could exempt it.
	Unclassed bool `yaml:"unclassed"`
}

// DeputiesUnder lists the requests within a match that an exemption's classes and roles do not cover, unless the
// caller is SRE. Its users, groups and service accounts do cover them.
func (v Vocabulary) DeputiesUnder(match Match, e Exemption) (deputies []Deputy) {
	byRole := slices.ContainsFunc(v.Flatten(e.Callers), func(c Callers) bool { return len(c.ClusterRoles) > 0 })
	if !byRole && !slices.Contains(v.ClassesIn([]Exemption{e}), ClassOperators) {
		return nil
	}
	// An exemption that names its namespaces is meant for them.
	amongCustomers := len(e.Namespaces) == 0 && !slices.Equal(match.Namespaces, []string{Managed})
	for _, d := range v.Deputies {
		if d.Unclassed && !byRole || !d.Anywhere && !amongCustomers || !d.meets(match.Scope) || !d.meets(e.Scope) {
			continue
		}
		if !d.Anywhere {
			d.Namespaces, d.ExceptNamespaces = []string{"*", "default"}, v.platformNamespaces()
		}
		deputies = append(deputies, d)
	}
	return deputies
}

// platformNamespaces has the empty name too, which is that of objects outside namespaces.
func (v Vocabulary) platformNamespaces() []string {
	return widest(v.Expand([]string{"", Managed, Trusted, "openshift-*"}))
}

// meets is false if the operations or the rules of two scopes keep them apart.
func (s Scope) meets(other Scope) bool {
	if len(s.Operations) > 0 && len(other.Operations) > 0 &&
		!slices.ContainsFunc(s.Operations, func(o Operation) bool { return slices.Contains(other.Operations, o) }) {
		return false
	}
	return len(s.Rules) == 0 || len(other.Rules) == 0 || slices.ContainsFunc(s.Rules, func(rule Rule) bool {
		return slices.ContainsFunc(rule.Each(), func(resource Resource) bool { return AnyCovers(other.Rules, resource) })
	})
}
