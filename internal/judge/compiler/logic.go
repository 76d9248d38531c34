// Package compiler turns a guardrail into CEL. It lowers each check once, to a Clause: the tests that must all be true for
// the check to refuse. The engine evaluates those tests, a policy holds them, and a match condition holds some of them.
package compiler

import (
	"slices"
	"sync"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/guardbee/guardbee/internal/judge/apischema"
	"github.com/guardbee/guardbee/internal/judge/tree"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// Logic is a guardrail whose expressions have been read.
type Logic struct {
	// Authored are the expressions that the guardrail's author wrote.
	Authored []Authored
	// Problems are the mistakes that show without checking types. A logic that has any cannot be lowered.
	Problems []Problem
	// Notes say where the guardrail does not hold as its author may think.
	Notes []string
	// Opening is how the message of every refusal begins, such as "NAME would refuse ".
	Opening string
	// ClusterRoles are those whose bindings the logic reads.
	ClusterRoles []string
	Lookups
	// OfTemplates is true of what ForTemplates gives.
	OfTemplates bool
	// Clauses are in the order in which they are reported.
	Clauses func() []Clause
	// Costly is true if the checks stay out of match conditions: they look something up, or could cost too much on a large object.
	Costly func() bool
	// NotNative says why the guardrail can be no policy. It is empty if it can.
	NotNative func() string

	// guardrail is what was written, widened to subresources. checks has an entry for each of its checks.
	guardrail, written guardrail.Guardrail
	checks             []check
	edits              []*Edit
	// onlyExempt is true of the part for templates that tells exempt callers what a part that denies would not.
	onlyExempt bool
	words      guardrail.Vocabulary
	parsed     map[guardrail.CEL]*tree.Node
	variables  map[string]*tree.Node
}

// check is what the compiler has worked out about one check.
type check struct {
	// index is the check's place as it was written.
	index int
	view  view
}

// Authored is one of an author's expressions.
type Authored struct {
	// Field is relative to the guardrail.
	Field   *field.Path
	Written guardrail.CEL
	// Tree has the variables and parameters filled in.
	Tree  *tree.Node
	Gives Result
	// OfMutation is true if the expression also sees current and item. Tree binds them.
	OfMutation bool
	// Wants is the type of a Value, if a schema says.
	Wants *apischema.Type
}

// Result is what an expression must give.
type Result int

// The results.
const (
	Anything Result = iota
	Truth
	Text
	Texts
	// Value is for a mutation to write.
	Value
)

// Compile reads a valid guardrail that has its defaults.
func Compile(g guardrail.Guardrail, words guardrail.Vocabulary) *Logic {
	l := &Logic{guardrail: g, written: g, words: words, parsed: map[guardrail.CEL]*tree.Node{}}
	x := &expander{own: g.Variables, shared: words.Variables, params: words.Params.With(g.Params), expanded: map[string]*tree.Node{},
		reads: g.Reads, calls: map[string]*tree.Node{}}
	for i, variable := range g.Variables {
		found, _ := x.variable(nil, variable.Name) // It is there, and nothing else is being expanded.
		l.Authored = append(l.Authored, Authored{Field: variablePath(i), Written: variable.Expression, Tree: found})
	}
	read := func(at *field.Path, key string, text guardrail.CEL, gives Result) {
		if text == "" {
			return
		}
		at = at.Child(key)
		l.parsed[text] = tree.Authored(x.expand(at, text))
		l.Authored = append(l.Authored, Authored{Field: at, Written: text, Tree: l.parsed[text], Gives: gives})
		if slices.Contains([]string{"protects", "offenders", "keeps"}, key) && withoutName(l.parsed[text]).Mentions("oldObject") {
			x.fail(at, "may not read oldObject, because it runs on each object in turn; use changes to compare the two")
		}
	}
	readExemptions := func(at *field.Path, exemptions []guardrail.Exemption) {
		for i, e := range exemptions {
			read(at.Index(i), "when", e.When, Truth)
			l.ClusterRoles = append(l.ClusterRoles, clusterRoles(words, e.Callers)...)
		}
	}
	readExemptions(field.NewPath("exempt"), g.Exempt)
	for i, c := range g.Checks {
		at := field.NewPath("checks").Index(i)
		read(at, "protects", c.Protects, Truth)
		read(at, "offenders", c.Offenders, Texts)
		read(at, "keeps", c.Keeps, Texts)
		read(at, "changes", c.Changes, Texts)
		read(at, "expression", c.Expression, Truth)
		read(at, "messageExpression", c.MessageExpression, Text)
		if c.Expression != "" && needsSubmitted(l.parsed[c.Expression]) && slices.Equal(c.OperationsUnder(g.Match), guardrail.On(guardrail.Delete)) {
			x.fail(at.Child("expression"), "reads object, which a DELETE does not have; read oldObject")
		}
		readExemptions(at.Child("exempt"), c.Exempt)
		l.checks = append(l.checks, check{i, asSent})
	}
	l.readMutations(x)
	l.findLookups(x)
	if l.Problems, l.variables = x.problems, x.expanded; len(l.Problems) == 0 && MayWiden(g, words) {
		l.widen()
	}
	return l.finished()
}

func (l *Logic) finished() *Logic {
	l.Opening, l.Clauses, l.NotNative = l.guardrail.Name+" would refuse ", sync.OnceValue(l.lower), sync.OnceValue(l.whyNotNative)
	l.Costly = sync.OnceValue(func() bool {
		return l.looksUp || Group{l}.cost(false) > maxCost
	})
	if l.guardrail.Mode == guardrail.Deny {
		l.Opening = l.guardrail.Name + " refuses "
	}
	return l
}

// Guardrail is the guardrail as it is enforced: with the subresources through which its checks must hold.
func (l *Logic) Guardrail() guardrail.Guardrail { return l.guardrail }

// Source is what the logic was compiled from.
func (l *Logic) Source() (guardrail.Guardrail, guardrail.Vocabulary) { return l.written, l.words }

// AboutContent reports whether a check judges what an object holds, whoever sends it. Only such a check forgives
// old violations, judges pod templates and can audit stored objects. A rule that reads only the cluster counts if it
// judges creates: what was once let in may stay.
func (l *Logic) AboutContent(c guardrail.Check) bool {
	rule := l.parsed[c.Expression]
	judgesCreates := slices.Contains(c.OperationsUnder(l.written.Match), guardrail.Create)
	return c.Offenders != "" || rule != nil && (needsSubmitted(rule) || judgesCreates && onlyLooksUp(rule)) &&
		tree.Follow(withoutName(rule)).Request.ReadsOnly("name", "namespace", "operation", "kind", "resource", "subResource", "requestKind", "requestResource")
}

// needsSubmitted is true of an expression about the submitted object, which a delete does not have.
func needsSubmitted(rule *tree.Node) bool {
	rule = withoutName(rule)
	return rule.Mentions("object") && !rule.Mentions("oldObject")
}

// reads is what a check's verdict can depend on. A message that fails has a fallback, so it is passed apart.
func (l *Logic) reads(c guardrail.Check, more ...guardrail.CEL) *tree.Flow {
	more = append(more, c.Rule(), c.Protects)
	for _, e := range slices.Concat(c.Exempt, l.written.Exempt) {
		more = append(more, e.When)
	}
	var expressions []*tree.Node
	for _, text := range more {
		if expression := l.parsed[text]; expression != nil {
			expressions = append(expressions, withoutName(expression))
		}
	}
	flow := tree.Follow(expressions...)
	flow.Object.MarkVisited()
	flow.Request.MarkVisited()
	return flow
}

// NeedsWebhook is the part of NotNative that is quick to find out.
func (l *Logic) NeedsWebhook() string {
	native, _ := SplitAggregated(l.guardrail.Match.Rules)
	switch {
	case l.guardrail.Kind == guardrail.Mutating:
		return "it mutates"
	case len(l.ClusterRoles) > 0:
		return "a role exemption needs the cluster's bindings"
	case l.readsObjects:
		return "it reads other objects"
	case l.guardrail.Webhook.Only:
		return "webhook.only is set"
	case len(native) == 0 && l.guardrail.Mode != guardrail.Deny:
		return "an aggregated API server serves its resources"
	}
	return ""
}
