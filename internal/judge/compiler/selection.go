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

// boundFacts are for a match condition where there are policies. It has no variables, so `bound` wraps it.
var boundFacts = func() facts {
	f := requestFacts
	f.user, f.groups = "request.userInfo.?username.orValue('')", "request.userInfo.?groups.orValue([])"
	f.subresource, f.namespace, f.name = "request.?subResource.orValue('')", "request.?namespace.orValue('')", "objectName"
	return f
}()

// bound gives a condition the object's name, if it reads that.
func bound(condition string) string {
	if !strings.Contains(condition, boundFacts.name) {
		return condition
	}
	return anyOf("["+requestFacts.name+"]", boundFacts.name, condition)
}

func nameOf(object string) string {
	return strings.ReplaceAll("@ != null && has(@.metadata) && has(@.metadata.name) ? string(@.metadata.name) : ", "@", object)
}

// matched is true of the requests that the guardrail's rules and operations take in.
func (b *builder) matched() string { return and(b.matches()...) }

func (b *builder) matches() []string {
	return b.scopes(guardrail.Scope{Operations: b.guardrail.Match.Operations, Rules: b.guardrail.Match.Rules})
}

func (b *builder) scope(scope guardrail.Scope) string { return and(b.scopes(scope)...) }
func (b *builder) place(scope guardrail.Scope) string { return and(b.places(scope)...) }

// scopes are the tests that a scope is made of. They are kept apart so that guardrails can share them.
func (b *builder) scopes(scope guardrail.Scope) []string {
	terms := []string{b.rules(scope.Rules)}
	if len(scope.Operations) > 0 {
		terms = append(terms, among(b.operation, scope.Operations))
	}
	return append(terms, b.places(scope)...)
}

// places are the tests of a scope that the API server's own rules cannot express.
func (b *builder) places(scope guardrail.Scope) []string {
	var terms []string
	for _, part := range []struct {
		subject          string
		listed, excepted []string
	}{{b.namespace, scope.Namespaces, scope.ExceptNamespaces}, {b.name, scope.Names, scope.ExceptNames}} {
		for _, test := range b.patterns(part.listed, part.excepted) {
			terms = append(terms, b.define("within", with(part.subject, test)))
		}
	}
	return terms
}

// patterns gives the tests that a name must all pass. An exception wins, except over a name written out in full.
func (b *builder) patterns(listed, excepted []string) (tests []func(subject string) string) {
	if len(listed) > 0 {
		tests = append(tests, func(subject string) string { return matchesAny(subject, b.words.Expand(listed)) })
	}
	isManaged := func(pattern string) bool { return pattern == guardrail.Managed }
	inFull := slices.DeleteFunc(exactNames(listed), guardrail.StandsForList)
	except := func(patterns []string) {
		if len(patterns) > 0 {
			tests = append(tests, func(subject string) string { return or(among(subject, inFull), not(matchesAny(subject, patterns))) })
		}
	}
	if slices.ContainsFunc(excepted, isManaged) {
		except(b.words.ManagedNamespaces)
	}
	except(b.words.Expand(slices.DeleteFunc(slices.Clone(excepted), isManaged)))
	return tests
}

func (b *builder) listed(subject string, listed, excepted []string) string {
	if len(listed) == 0 {
		return never
	}
	var terms []string
	for _, test := range b.patterns(listed, excepted) {
		terms = append(terms, test(subject))
	}
	return and(terms...)
}

func (b *builder) rules(rules []guardrail.Rule) string {
	if len(rules) == 0 {
		return always
	}
	var terms []string
	for _, rule := range rules {
		version := always
		if rule.Versions()[0] != "*" {
			version = among(b.version, rule.APIVersions)
		}
		terms = append(terms, and(among(b.group, rule.APIGroups), version, b.resources(rule.Resources)))
	}
	return or(terms...)
}

func (b *builder) resources(entries []string) string {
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
		terms = append(terms, and(matchesAny(b.resource, resourcesOf[subresource]), matchesAny(b.subresource, []string{subresource})))
	}
	return or(terms...)
}

// identity is true for the callers who can be told by name and groups alone.
func (b *builder) identity(callers guardrail.Callers) string {
	var users, groups []string
	var usersWithExceptions, groupsWithExceptions []guardrail.Callers
	for _, entry := range b.words.Flatten(callers) {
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
	byName := with(b.user, func(user string) string {
		terms := []string{matchesAny(user, users)}
		for _, entry := range usersWithExceptions {
			terms = append(terms, b.listed(user, entry.Users, entry.ExceptUsers))
		}
		return or(terms...)
	})
	terms := []string{matchesAny("g", groups)}
	for _, entry := range groupsWithExceptions {
		terms = append(terms, b.listed("g", entry.Groups, entry.ExceptGroups))
	}
	return b.define("caller", or(byName, anyOf(b.groups, "g", or(terms...))))
}

func clusterRoles(words guardrail.Vocabulary, callers guardrail.Callers) []string {
	var roles []string
	for _, entry := range words.Flatten(callers) {
		roles = append(roles, entry.ClusterRoles...)
	}
	return roles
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
