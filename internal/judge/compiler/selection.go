package compiler

import (
	"slices"
	"strings"

	"github.com/guardbee/guardbee/pkg/guardrail"
)

// facts are the CEL expressions for the parts of a request that scopes and exemptions read.
type facts struct {
	user, groups, operation, group, version, resource, subresource, namespace, name string
}

// requestFacts cannot fail: the API server leaves empty fields out of `request`.
var requestFacts = facts{
	user:        "(has(request.userInfo.username) ? request.userInfo.username : '')",
	groups:      "(has(request.userInfo.groups) && dyn(request.userInfo.groups) != null ? request.userInfo.groups : [])",
	operation:   "request.operation",
	group:       "request.resource.group",
	version:     "request.resource.version",
	resource:    "request.resource.resource",
	subresource: "(has(request.subResource) ? request.subResource : '')",
	namespace:   "(has(request.namespace) ? request.namespace : '')",
	// A collection delete has no request name, and nor may a create with generateName.
	name: "(has(request.name) && request.name != '' ? request.name : " + nameOf("oldObject") + nameOf("object") + "'')",
}

// named gives the facts that take several steps to read a variable each.
func (f facts) named(define func(name, expression string) string) facts {
	f.user, f.groups = define("user", f.user), define("groups", f.groups)
	f.namespace, f.name = define("ns", f.namespace), define("name", f.name)
	return f
}

func nameOf(object string) string {
	return strings.ReplaceAll("@ != null && has(@.metadata) && has(@.metadata.name) ? string(@.metadata.name) : ", "@", object)
}

// selector writes scopes and selections of callers as CEL.
type selector struct {
	facts
	words guardrail.Vocabulary
	// shared may put a variable in the place of a test that many guardrails make.
	shared func(name, test string) string
}

func inline(_, test string) string { return test }

func (s selector) scope(scope guardrail.Scope) string {
	terms := []string{s.rules(scope.Rules)}
	if len(scope.Operations) > 0 {
		terms = append(terms, among(s.operation, scope.Operations))
	}
	return and(append(terms, s.place(scope))...)
}

// place is the part of a scope that the API server's own rules cannot express.
func (s selector) place(scope guardrail.Scope) string {
	return and(s.patterns(s.namespace, scope.Namespaces, scope.ExceptNamespaces), s.patterns(s.name, scope.Names, scope.ExceptNames))
}

func (s selector) patterns(subject string, listed, excepted []string) string {
	return with(subject, func(subject string) string {
		if len(listed) == 0 {
			return not(matchesAny(subject, s.words.Expand(excepted)))
		}
		return s.listed(subject, listed, excepted)
	})
}

func (s selector) listed(subject string, listed, excepted []string) string {
	if len(excepted) == 0 {
		return matchesAny(subject, s.words.Expand(listed))
	}
	var inFull, patterns []string
	for _, entry := range listed {
		if entry == guardrail.Managed || strings.Contains(entry, "*") {
			patterns = append(patterns, entry)
		} else {
			inFull = append(inFull, entry)
		}
	}
	return or(among(subject, inFull),
		and(matchesAny(subject, s.words.Expand(patterns)), not(matchesAny(subject, s.words.Expand(excepted)))))
}

func (s selector) rules(rules []guardrail.Rule) string {
	if len(rules) == 0 {
		return always
	}
	var terms []string
	for _, rule := range rules {
		version := always
		if rule.Versions()[0] != "*" {
			version = among(s.version, rule.APIVersions)
		}
		terms = append(terms, and(among(s.group, rule.APIGroups), version, s.resources(rule.Resources)))
	}
	return or(terms...)
}

func (s selector) resources(entries []string) string {
	var subresources []string
	resourcesOf := map[string][]string{}
	for _, entry := range entries {
		resource, subresource, _ := strings.Cut(entry, "/")
		if resourcesOf[subresource] == nil {
			subresources = append(subresources, subresource)
		}
		resourcesOf[subresource] = append(resourcesOf[subresource], resource)
	}
	var terms []string
	for _, subresource := range subresources {
		terms = append(terms, and(matchesAny(s.resource, resourcesOf[subresource]), matchesAny(s.subresource, []string{subresource})))
	}
	return or(terms...)
}

// identity is true for the callers who can be told by name and groups alone.
func (s selector) identity(callers guardrail.Callers) string {
	var users, groups []string
	var usersWithExceptions, groupsWithExceptions []guardrail.Callers
	for _, entry := range s.words.Flatten(callers) {
		for _, account := range entry.ServiceAccounts {
			user, _ := guardrail.ServiceAccountUser(account) // Validation has refused bad ones.
			users = append(users, user)
		}
		if len(entry.ExceptUsers) == 0 {
			users = append(users, entry.Users...)
		} else {
			usersWithExceptions = append(usersWithExceptions, entry)
		}
		if len(entry.ExceptGroups) == 0 {
			groups = append(groups, entry.Groups...)
		} else {
			groupsWithExceptions = append(groupsWithExceptions, entry)
		}
	}
	byName := with(s.user, func(user string) string {
		terms := []string{matchesAny(user, users)}
		for _, entry := range usersWithExceptions {
			terms = append(terms, s.listed(user, entry.Users, entry.ExceptUsers))
		}
		return or(terms...)
	})
	terms := []string{matchesAny("g", groups)}
	for _, entry := range groupsWithExceptions {
		terms = append(terms, s.listed("g", entry.Groups, entry.ExceptGroups))
	}
	return s.shared("caller", or(byName, anyOf(s.groups, "g", or(terms...))))
}

func clusterRoles(words guardrail.Vocabulary, callers guardrail.Callers) []string {
	var roles []string
	for _, entry := range words.Flatten(callers) {
		roles = append(roles, entry.ClusterRoles...)
	}
	return roles
}

// certainlyExempt is the part of a list of exemptions that needs no object, clock or binding.
func (s selector) certainlyExempt(exemptions []guardrail.Exemption) string {
	var everywhere guardrail.Callers
	var terms []string
	for _, e := range exemptions {
		if e.When != "" || e.Until != "" {
			continue
		}
		// Merging the plain ones tests each group once, however many classes are named.
		if scope := s.scope(e.Scope); scope != always || len(e.ExceptUsers)+len(e.ExceptGroups) > 0 {
			terms = append(terms, and(scope, s.identity(e.Callers)))
			continue
		}
		everywhere.Classes = append(everywhere.Classes, e.Classes...)
		everywhere.Users = append(everywhere.Users, e.Users...)
		everywhere.Groups = append(everywhere.Groups, e.Groups...)
		everywhere.ServiceAccounts = append(everywhere.ServiceAccounts, e.ServiceAccounts...)
	}
	return or(slices.Insert(terms, 0, s.identity(everywhere))...)
}

// labelled is true if `object` or `oldObject` meets a label selector.
func labelled(object string, selector *guardrail.Selector) string {
	var terms []string
	for _, r := range selector.Requirements() {
		label := object + ".?metadata.?labels[?" + Quote(r.Key) + "]"
		term := label + ".hasValue()"
		if len(r.Values) > 0 {
			term = and(term, among(label+".value()", r.Values))
		}
		if r.Negative() {
			term = not(term)
		}
		terms = append(terms, term)
	}
	return and(terms...)
}
