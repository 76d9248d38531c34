package compiler

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/guardbee/guardbee/internal/judge/tree"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// Group is guardrails that share a policy or a webhook. Its match conditions are what every matching request pays for.
// Each is the group's clauses with terms dropped, so it is true of at least the requests that they refuse.
type Group []*Logic

// MaxCondition is below the 100,000 characters that an API server compiles in one expression.
const MaxCondition = 90_000

// maxPolicyText leaves room, within what one set holds, for JSON's escapes and the rest of the policy.
const maxPolicyText = 170_000

// What a clean object may cost, in an API server's units. An expression gets 1,000,000, and in a policy's condition asking about an
// exception takes 350,000 of them. All validations get 10,000,000, their messages repeat them, and the ratchet needs room too.
const (
	maxCost            = 600_000
	maxCostOfCostly    = 950_000
	maxCostOfAllCostly = 3_000_000
)

// Past these sizes a request is sent on unexamined. Under failurePolicy Ignore, a condition that
// ran out of the API server's cost budget would let the request through.
const (
	maxGroupsInCondition = 256
	maxTextInCondition   = 512
)

// clauses leaves out the resources and operations that all have in common, since the policy or the webhook takes no others.
func (g Group) clauses() (clauses []Clause) {
	for _, l := range g {
		clauses = append(clauses, l.Clauses()...)
	}
	uses := countTerms(clauses)
	for i, c := range clauses {
		clauses[i] = c.keeping(func(t Term) bool { return t.Part != Rules || uses[t.ID()] < len(clauses) })
	}
	return clauses
}

func (c Clause) keeping(keep func(Term) bool) Clause {
	c.Terms = slices.DeleteFunc(slices.Clone(c.Terms), func(t Term) bool { return !keep(t) })
	return c
}

// MightRefuse is false only for requests that every guardrail certainly admits. It cannot fail, because
// it holds none of the authors' CEL and reads nothing that may be absent.
func (g Group) MightRefuse() *tree.Node {
	if g[0].guardrail.Kind == guardrail.Mutating {
		return g.MightChange(tree.OldestWithConditions)
	}
	unusual, judged := g.mightRefuse()
	return tree.Or(unusual, closed(judged))
}

func (g Group) mightRefuse() (unusual, judged *tree.Node) {
	clauses := g.clauses()
	uses := countTerms(clauses)
	for i, c := range clauses {
		// Tests that few of many guardrails make would add up past the budget, and save few calls.
		clauses[i] = c.keeping(func(t Term) bool { return t.Part <= Caller && (len(g) == 1 || uses[t.ID()]*8 >= len(clauses)) })
	}
	judged = anyOf(clauses)
	unusual = tree.Of(`!has(request.userInfo.username) || !has(request.userInfo.groups) || size(request.userInfo.groups) > _0 ||
		size(request.userInfo.username) > _1 || request.userInfo.groups.exists(group, size(group) > _1)`, tree.Int(maxGroupsInCondition), tree.Int(maxTextInCondition))
	if judged.Find(func(n *tree.Node) bool { return n == objectName() }) != nil {
		unusual = tree.Or(unusual, tree.Of("size(_0) > _1", objectName(), tree.Int(maxTextInCondition)))
	}
	return tree.Comment("too large to examine here", unusual), judged
}

// MightFind is WouldRefuse without the terms that need optional fields, which the oldest API servers lack.
func (g Group) MightFind() *tree.Node {
	clauses := quick(g.clauses())
	for i, c := range clauses {
		clauses[i] = c.keeping(func(t Term) bool { return t.Part <= Caller || t.Part == Check })
	}
	return closed(anyOf(clauses))
}

// WouldRefuse is false unless a guardrail finds something wrong that may be new.
func (g Group) WouldRefuse() *tree.Node { return closed(anyOf(quick(g.clauses()))) }

// Backstop is the condition of the webhook behind the group's policies: they would deny the request, or leave it to the server.
// It has room for more than one policy's cost, since running out only leaves the request to the policies, unless the webhook fails closed.
func (g Group) Backstop(failsClosed bool) *tree.Node {
	clauses := slices.DeleteFunc(g.clauses(), func(c Clause) bool { return c.of.guardrail.Mode != guardrail.Deny })
	condition := closed(tree.Or(g.leftToServer(), anyOf(quick(clauses))))
	if len(condition.String()) > MaxCondition || failsClosed && g.cost(false) > maxCost {
		return g.MightRefuse()
	}
	return condition
}

// LeftToServer is true of the requests that the group's policies cannot judge, other than for DeploymentConfigs.
func (g Group) LeftToServer() *tree.Node { return closed(g.leftToServer()) }

func (g Group) leftToServer() *tree.Node {
	var left []*tree.Node
	for _, l := range g {
		if _, aggregated := SplitAggregated(l.guardrail.Match.Rules); len(aggregated) > 0 && !l.OfTemplates {
			left = append(left, matchesRules(aggregated))
		}
		for _, e := range l.guardrail.Exemptions() {
			if e.Until != "" {
				left = append(left, tree.And(matchesRules(l.guardrail.Match.Rules), tree.And(l.scope(e.Scope)...), l.sender().is(e.Callers)))
			}
		}
	}
	some := tree.Or(left...)
	if some == tree.False {
		return some
	} else if some.Width() > MaxCondition/4 {
		some = tree.True
	}
	return tree.Comment("left to the server", tree.And(some, tree.Or(g.mightRefuse())))
}

// cost is the most that the checks cost on a clean object of the stated sizes, in a condition or in validations.
func (g Group) cost(inValidations bool) int {
	var cost tree.Cost
	for _, l := range g {
		for _, c := range l.Clauses() {
			for _, t := range c.Terms {
				if t.Part <= Check && inValidations {
					cost.Add(tree.Hoist(t.Node))
				} else if t.Part <= Check {
					cost.Add(t.Node)
				}
			}
		}
	}
	return cost.Units
}

// Load is how much of one policy's cost budget and match condition the group needs, in thousandths. Either all its
// guardrails are Costly, or none is.
func (g Group) Load() int {
	load := g.cost(false) * 1000 / maxCost
	if g[0].Costly() {
		load = g.cost(true) * 1000 / maxCostOfAllCostly
	}
	if load > 1000 {
		return load
	}
	return max(load, len(g.WouldRefuse().String())*1000/MaxCondition)
}

func (l *Logic) isTooLong() bool {
	policy := Group{l}.SharedPolicy(tree.False)
	texts, total := []string{policy.Condition.String()}, 0
	for _, variable := range policy.Variables {
		texts = append(texts, variable.Expression)
	}
	for _, refusal := range policy.Refusals {
		texts = append(texts, refusal.Message)
	}
	return slices.ContainsFunc(texts, func(text string) bool {
		total += len(text)
		return len(text) > MaxCondition || total > maxPolicyText
	})
}

func (l *Logic) whyNotNative() string {
	if why := l.NeedsWebhook(); why != "" {
		return why
	} else if l.Costly() {
		if cost := (Group{l}).cost(true); cost > maxCostOfCostly {
			return fmt.Sprintf("on a large object its CEL can cost %d of the API server's units, and an expression may cost %d", cost, maxCostOfCostly)
		}
	}
	// Writing a condition takes a while, and most are far from the limit.
	width := 0
	for _, c := range l.Clauses() {
		for _, t := range c.Terms {
			width += t.Width()
		}
		width += cmp.Or(c.Message, tree.True).Width()
	}
	if width > MaxCondition/4 && l.isTooLong() {
		return "its rules are too long for a policy"
	}
	return ""
}
