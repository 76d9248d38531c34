package compiler

import (
	"fmt"
	"slices"
	"strings"

	"github.com/guardbee/guardbee/internal/judge/tree"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// Marker is how policies learn of a cluster's exceptions without being changed. Each exception's ClusterRole grants
// made-up URL paths, with the guardrail's name as the verb, and a policy asks the authorizer about them. It asks
// what the server's account may do, because a caller who is a cluster-admin may do everything.
type Marker struct {
	// Namespace and Account are the server's.
	Namespace, Account string
	// RolePrefix begins the name of every exception's ClusterRole.
	RolePrefix string
}

// The marker's paths. RBAC matches a path by its beginning, which it does not do for a resource's name.
const (
	// UsersPath is followed by the caller's name.
	UsersPath = "/guardbee/exceptions/users/"
	// GroupsPath is granted if some groups are excepted, and MemberPath to those groups themselves.
	GroupsPath = "/guardbee/exceptions/groups"
	MemberPath = "/guardbee/exceptions/member"
)

// The verbs that are no guardrail's name, since none has a dot.
const (
	// AnyGuardrail is granted by every exception, and OwnGuardrail by those from a fleet's own guardrails.
	AnyGuardrail = "any.guardrail"
	OwnGuardrail = "own.guardrail"
	// NoGuardrail is never granted. An authorizer that allows it allows everything, and is not believed.
	NoGuardrail = "no.guardrail"
)

var isMember = "authorizer.path(" + tree.Quote(MemberPath) + ").check(" + tree.Quote(AnyGuardrail) + ").allowed()"

func (m Marker) at(path string) string {
	return fmt.Sprintf("authorizer.serviceAccount(%s, %s).path(%s)", tree.Quote(m.Namespace), tree.Quote(m.Account), path)
}

func (m Marker) forCaller() string {
	return m.at(tree.Quote(UsersPath) + " + request.userInfo.?username.orValue('')")
}

// Variables are those that Excepted reads. They are two because an expression can afford two checks. A
// message may not read them, since it has no authorizer.
func (m Marker) Variables() []Variable {
	caller, groups := m.forCaller(), m.at(tree.Quote(GroupsPath))
	return []Variable{
		{Name: "hasException", Expression: fmt.Sprintf("[%s].all(e, e.check('%s').allowed() && !e.check('%s').allowed())", caller, AnyGuardrail, NoGuardrail)},
		{Name: "exceptions", Expression: fmt.Sprintf("variables.hasException ? [%s] + [%s].filter(e, e.check('%s').allowed() && %s) : []", caller, groups, AnyGuardrail, isMember)},
	}
}

// Excepted is true if a policy must leave the caller to the server. It follows a check that has refused.
func Excepted(name string) string {
	return "variables.exceptions.exists(e, e.check(" + tree.Quote(name) + ").allowed())"
}

// Grants is true if an exception grants a verb for the caller's name. A match condition can afford only one
// check, so it reads which role allowed it, and does not try NoGuardrail.
func (m Marker) Grants(verb string) *tree.Node {
	return tree.Of(m.forCaller()+".check(_0).reason().contains(_1)", tree.Text(verb), tree.Text(`of ClusterRole "`+m.RolePrefix))
}

// Marked is some callers as nearly as RBAC can tell them. It may take in more, since the server judges them all.
type Marked struct {
	// Users are names, or beginnings followed by *. Groups are names.
	Users, Groups []string
}

// Mark finds the Marked that takes in some callers.
func Mark(words guardrail.Vocabulary, callers guardrail.Callers) (m Marked) {
	for _, entry := range words.Flatten(callers) {
		m.Users, m.Groups = append(m.Users, entry.Users...), append(m.Groups, entry.Groups...)
		for _, account := range entry.ServiceAccounts {
			user, _ := guardrail.ServiceAccountUser(account) // Validation has refused bad ones.
			m.Users = append(m.Users, user)
		}
	}
	for i, user := range m.Users {
		if beginning, _, isPattern := strings.Cut(user, "*"); isPattern {
			m.Users[i] = beginning + "*"
		}
	}
	if slices.Contains(m.Users, "*") || len(exactNames(m.Groups)) < len(m.Groups) {
		return Marked{Users: []string{"*"}}
	}
	return m
}

// Paths are those on which the guardrail's name is granted.
func (m Marked) Paths() (paths []string) {
	for _, user := range m.Users {
		paths = append(paths, UsersPath+user)
	}
	if len(m.Groups) > 0 {
		paths = append(paths, GroupsPath)
	}
	return paths
}

// Condition is true of every caller whom a policy lets pass for these callers' sake.
func (m Marked) Condition() string {
	test := closed(matchesAny(userName(), m.Users))
	if len(m.Groups) > 0 {
		test = tree.Or(test, tree.Of(isMember))
	}
	return test.String()
}
