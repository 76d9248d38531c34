// Package compiler turns a guardrail into CEL. It adds exemptions, scope, the ratchet and the message,
// once. The result has the shape of a ValidatingAdmissionPolicy, and the server evaluates the same
// text, so the two cannot disagree.
package compiler

import (
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/guardbee/guardbee/pkg/guardrail"
)

// Logic is a guardrail whose expressions have been read.
type Logic struct {
	// Authored are the expressions that the guardrail's author wrote.
	Authored []Authored
	// Problems are the mistakes that show without checking types.
	Problems []Problem
	// Opening is how the message of every refusal begins, such as "NAME would refuse ".
	Opening string
	// ClusterRoles are those whose bindings the logic reads.
	ClusterRoles []string
	// NotNative says why the guardrail can be no policy. It is empty if it can.
	NotNative string

	guardrail guardrail.Guardrail
	words     guardrail.Vocabulary
	parsed    map[guardrail.CEL]*node
}

// Authored is one of an author's expressions.
type Authored struct {
	// Field is relative to the guardrail.
	Field   *field.Path
	Written guardrail.CEL
	// Expanded has the variables and parameters filled in.
	Expanded string
	Gives    Result
}

// Result is what an expression must give.
type Result int

// The results.
const (
	Anything Result = iota
	Truth
	Texts
)

// The names that only the server binds. A guardrail that reads one stays a webhook.
const (
	NowName   = "guardbee.now"
	RolesName = "guardbee.clusterRoles"
)

// Compile reads a valid guardrail that has its defaults.
func Compile(g guardrail.Guardrail, words guardrail.Vocabulary) *Logic {
	l := &Logic{guardrail: g, words: words, parsed: map[guardrail.CEL]*node{}, Opening: g.Name + " would refuse "}
	if g.Mode == guardrail.Deny {
		l.Opening = g.Name + " refuses "
	}
	x := &expander{own: g.Variables, shared: words.Variables, params: words.Params.With(g.Params), expanded: map[string]*expansion{}}
	for i, variable := range g.Variables {
		found, _ := x.lookUp(nil, "variables", variable.Name) // It is there, and nothing else is being expanded.
		l.Authored = append(l.Authored, Authored{variablePath(i), variable.Expression, found.String(), Anything})
	}
	read := func(at *field.Path, text guardrail.CEL, gives Result, oneObject bool) {
		if text == "" {
			return
		}
		l.parsed[text] = x.expand(at, text).node
		l.Authored = append(l.Authored, Authored{at, text, l.parsed[text].String(), gives})
		if oneObject && l.parsed[text].mentions("oldObject") {
			x.problems = append(x.problems, Problem{at, "may not read oldObject, because it runs on each object in turn; use changes to compare the two"})
		}
	}
	readExemptions := func(at *field.Path, exemptions []guardrail.Exemption) {
		for i, e := range exemptions {
			read(at.Index(i).Child("when"), e.When, Truth, false)
			l.ClusterRoles = append(l.ClusterRoles, clusterRoles(words, e.Callers)...)
		}
	}
	readExemptions(field.NewPath("exempt"), g.Exempt)
	for i, check := range g.Checks {
		at := field.NewPath("checks").Index(i)
		read(at.Child("protects"), check.Protects, Truth, true)
		read(at.Child("offenders"), check.Offenders, Texts, true)
		read(at.Child("keeps"), check.Keeps, Texts, true)
		read(at.Child("changes"), check.Changes, Texts, false)
		readExemptions(at.Child("exempt"), check.Exempt)
	}
	l.Problems, l.NotNative = x.problems, l.whyNotNative()
	return l
}

func (l *Logic) whyNotNative() string {
	g := l.guardrail
	native, _ := SplitAggregated(g.Match.Rules)
	switch {
	case g.Kind == guardrail.Mutating:
		return "it mutates"
	case len(l.ClusterRoles) > 0:
		return "a role exemption needs the cluster's bindings"
	case slices.ContainsFunc(g.Exemptions(), func(e guardrail.Exemption) bool { return e.Until != "" }):
		return "an exemption's end date needs a clock"
	case g.Webhook.Only:
		return "webhook.only is set"
	case len(native) == 0:
		return "an aggregated API server serves its resources"
	}
	return ""
}
