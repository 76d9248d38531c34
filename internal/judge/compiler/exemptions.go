package compiler

import (
	"reflect"
	"slices"
	"time"

	"github.com/guardbee/guardbee/internal/judge/apischema"
	"github.com/guardbee/guardbee/internal/judge/tree"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// StandingExemptions are those that a validating guardrail has without asking.
func StandingExemptions(g guardrail.Guardrail) []guardrail.Exemption {
	if g.ExemptOnlyListed || g.Kind == guardrail.Mutating {
		return nil
	}
	return []guardrail.Exemption{
		{Callers: guardrail.Callers{Classes: []string{guardrail.ClassSRE}}},
		{Callers: guardrail.Callers{Classes: []string{guardrail.ClassCleanup}}, Scope: guardrail.Scope{Operations: guardrail.On(guardrail.Delete)}},
	}
}

// caller is whoever sends the request or, for a workload, the controller that will create its pods.
type caller struct {
	*Logic
	// role begins the names of the variables about this caller.
	role         string
	user, groups *tree.Node
	// match holds all the requests that are asked about.
	match guardrail.Match
}

func (l *Logic) sender() caller {
	return caller{l, "caller", userName(), userGroups(), l.guardrail.Match}
}

// is tests the callers who can be told by name and groups alone.
func (c caller) is(callers guardrail.Callers) *tree.Node {
	byClass := c.named(guardrail.Callers{Classes: callers.Classes})
	name := nameOf(append([]string{c.role + "Is"}, callers.Classes...)...)
	callers.Classes = nil
	return tree.Or(tree.Named(name, byClass), tree.Named(c.role+"IsListed", c.named(callers)))
}

func (c caller) inClass(classes ...string) *tree.Node {
	return c.is(guardrail.Callers{Classes: classes})
}

func (c caller) named(callers guardrail.Callers) *tree.Node {
	var users, groupPatterns []string
	var tests, groupTests []*tree.Node
	group := tree.Name("group")
	for _, entry := range c.words.Flatten(callers) {
		for _, account := range entry.ServiceAccounts {
			user, _ := guardrail.ServiceAccountUser(account) // Validation has refused bad ones.
			users = append(users, user)
		}
		if len(entry.ExceptUsers) == 0 {
			users = append(users, entry.Users...)
		} else if len(entry.Users) > 0 {
			tests = append(tests, tree.And(c.listed(c.user, entry.Users, entry.ExceptUsers)...))
		}
		// Looking for one group costs an API server next to nothing, however many the caller has. A name in full beats an exception.
		for _, name := range exactNames(entry.Groups) {
			tests = append(tests, tree.Of("_0 in _1", tree.Text(name), c.groups))
		}
		if patterns := slices.DeleteFunc(slices.Clone(entry.Groups), func(g string) bool { return !isPattern(g) }); len(entry.ExceptGroups) == 0 {
			groupPatterns = append(groupPatterns, patterns...)
		} else if len(patterns) > 0 {
			groupTests = append(groupTests, tree.And(c.listed(group, patterns, entry.ExceptGroups)...))
		}
	}
	if test := tree.Or(append(groupTests, matchesAny(group, groupPatterns))...); test != tree.False {
		tests = append(tests, tree.Loop(c.groups, "exists", group.Text, test))
	}
	return tree.Or(matchesAny(c.user, users), tree.Or(tests...))
}

// isAmong tests an exemption's callers, other than those who have its roles.
func (c caller) isAmong(e guardrail.Exemption) *tree.Node {
	byName := e.Callers
	byName.Classes = nil
	return tree.Or(tree.And(c.inClass(e.Classes...), tree.Not(c.actsForCustomer(e))), c.is(byName))
}

// actsForCustomer is true of the deputies' requests, which the exemption's classes and roles do not cover.
func (c caller) actsForCustomer(e guardrail.Exemption) *tree.Node {
	// Most deputies act in customers' namespaces, so that test is written once.
	var anywhere, amongCustomers []*tree.Node
	customers := tree.False
	for _, d := range c.words.DeputiesUnder(c.match, e) {
		if c.role == controllerRole {
			d.Operations, d.Rules = nil, nil // It is going to create a pod, whatever this request is.
		}
		if d.Anywhere {
			anywhere = append(anywhere, tree.And(c.is(d.Callers), tree.And(c.scope(d.Scope)...)))
			continue
		} else if !mayBeNamespaced(c.match.Rules) {
			continue
		}
		customers = tree.Named("nsIsCustomers", tree.And(c.listed(namespace(), d.Namespaces, d.ExceptNamespaces)...))
		d.Namespaces, d.ExceptNamespaces = nil, nil
		amongCustomers = append(amongCustomers, tree.And(c.is(d.Callers), tree.And(c.scope(d.Scope)...)))
	}
	isDeputy := tree.Or(tree.Or(anywhere...), tree.And(tree.Or(amongCustomers...), customers))
	return tree.Named(c.role+"ActsForCustomer", tree.And(isDeputy, tree.Not(c.inClass(guardrail.ClassSRE))))
}

// mayBeNamespaced is false if the schemas say that every resource of the rules is outside namespaces.
func mayBeNamespaced(rules []guardrail.Rule) bool {
	return slices.ContainsFunc(rules, func(rule guardrail.Rule) bool {
		return slices.ContainsFunc(rule.Each(), func(resource guardrail.Resource) bool {
			kinds := (*apischema.Catalog)(nil).Serving(resource.Group, resource.Resource)
			return len(kinds) == 0 || kinds[0].Namespaced
		})
	})
}

// exempt tests some exemptions. The certain ones need no object, clock or binding. The others cost more, so they
// are consulted only when a check has found something.
func (c caller) exempt(exemptions []guardrail.Exemption, v view) (certain []*tree.Node, conditional *tree.Node) {
	// Classes are tested together, since many guardrails name the same ones.
	var classes []string
	var others []*tree.Node
	for _, e := range exemptions {
		if len(e.Operations) > 0 && !slices.ContainsFunc(e.Operations, func(o guardrail.Operation) bool { return slices.Contains(c.guardrail.Match.Operations, o) }) {
			continue
		}
		isConditional := e.When != "" || e.Until != ""
		if isConditional || len(clusterRoles(c.words, e.Callers)) > 0 {
			others = append(others, c.exemptBy(e, v))
		}
		switch {
		case isConditional:
		case !reflect.ValueOf(e.Scope).IsZero():
			certain = append(certain, tree.And(tree.And(c.scope(e.Scope)...), c.isAmong(e)))
		default:
			classes, e.Classes = append(classes, e.Classes...), nil
			certain = append(certain, c.is(e.Callers))
		}
	}
	return append([]*tree.Node{c.isAmong(guardrail.Exemption{Callers: guardrail.Callers{Classes: classes}})}, certain...), tree.Or(others...)
}

// clockName is that of the test that an exemption has not ended. An API server has no clock, so a policy lets
// the exemption's callers pass, and the webhook behind it judges them.
const clockName = "notEnded"

// exemptBy is the whole test of one exemption.
func (c caller) exemptBy(e guardrail.Exemption, v view) *tree.Node {
	who := c.isAmong(e)
	if roles := clusterRoles(c.words, e.Callers); len(roles) > 0 && c.role != controllerRole {
		who = tree.Or(who, tree.And(tree.Not(c.actsForCustomer(e)), tree.Loop(tree.Name(tree.RolesName), "exists", "role", among(tree.Name("role"), roles...))))
	}
	tests := append(c.scope(e.Scope), who)
	if end, err := e.End(); err == nil {
		tests = append(tests, tree.Named(clockName, tree.Of("_0 < timestamp(_1)", tree.Name(tree.NowName), tree.Text(end.UTC().Format(time.RFC3339)))))
	}
	if e.When != "" {
		tests = append(tests, v.test(c.parsed[e.When]))
	}
	return tree.And(tests...)
}

func clusterRoles(words guardrail.Vocabulary, callers guardrail.Callers) []string {
	var roles []string
	for _, entry := range words.Flatten(callers) {
		roles = append(roles, entry.ClusterRoles...)
	}
	return roles
}
