// Package compiler turns a guardrail into CEL. It adds exemptions, scope, the ratchet and the message,
// once. The result has the shape of a ValidatingAdmissionPolicy, and the server evaluates the same
// text, so the two cannot disagree.
package compiler

import (
	"fmt"
	"slices"
	"sync"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/guardbee/guardbee/internal/judge/budget"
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
	NotNative func() string

	// OfTemplates is true of what ForTemplates gives.
	OfTemplates bool
	// Notes say where the guardrail does not hold as its author may think.
	Notes []string

	// guardrail is what was written, widened to subresources.
	guardrail, written       guardrail.Guardrail
	words                    guardrail.Vocabulary
	parsed                   map[guardrail.CEL]*node
	knownClauses, knownReads sync.Map
	costs                    func() ([]budget.Cost, error)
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
	Text
	Texts
)

// The names that only the server binds. A guardrail that reads one stays a webhook.
const (
	NowName   = "guardbee.now"
	RolesName = "guardbee.clusterRoles"
)

// Compile reads a valid guardrail that has its defaults.
func Compile(g guardrail.Guardrail, words guardrail.Vocabulary) *Logic {
	l := &Logic{guardrail: g, written: g, words: words, parsed: map[guardrail.CEL]*node{}}
	x := &expander{own: g.Variables, shared: words.Variables, params: words.Params.With(g.Params), expanded: map[string]*expansion{}}
	for i, variable := range g.Variables {
		found, _ := x.lookUp(nil, "variables", variable.Name) // It is there, and nothing else is being expanded.
		l.Authored = append(l.Authored, Authored{Field: variablePath(i), Written: variable.Expression, Expanded: found.String()})
	}
	read := func(at *field.Path, key string, text guardrail.CEL, gives Result) {
		if text == "" {
			return
		}
		at = at.Child(key)
		l.parsed[text] = x.expand(at, text).node
		l.Authored = append(l.Authored, Authored{at, text, l.parsed[text].String(), gives})
		if slices.Contains([]string{"protects", "offenders", "keeps"}, key) && l.parsed[text].mentions("oldObject") {
			x.problems = append(x.problems, Problem{Field: at, Detail: "may not read oldObject, because it runs on each object in turn; use changes to compare the two"})
		}
	}
	readExemptions := func(at *field.Path, exemptions []guardrail.Exemption) {
		for i, e := range exemptions {
			read(at.Index(i), "when", e.When, Truth)
			l.ClusterRoles = append(l.ClusterRoles, clusterRoles(words, e.Callers)...)
		}
	}
	readExemptions(field.NewPath("exempt"), g.Exempt)
	for i, check := range g.Checks {
		at := field.NewPath("checks").Index(i)
		read(at, "protects", check.Protects, Truth)
		read(at, "offenders", check.Offenders, Texts)
		read(at, "keeps", check.Keeps, Texts)
		read(at, "changes", check.Changes, Texts)
		read(at, "expression", check.Expression, Truth)
		read(at, "messageExpression", check.MessageExpression, Text)
		if operations := check.OperationsUnder(g.Match); check.Expression != "" && appliesTo(l.parsed[check.Expression]) != always && slices.Equal(operations, guardrail.On(guardrail.Delete)) {
			x.problems = append(x.problems, Problem{Field: at.Child("expression"), Detail: "reads object, which a DELETE does not have; read oldObject"})
		}
		readExemptions(at.Child("exempt"), check.Exempt)
	}
	if l.Problems = x.problems; len(l.Problems) == 0 && MayWiden(g, words) {
		l.widen()
	}
	l.finish(l.guardrail)
	return l
}

func (l *Logic) finish(g guardrail.Guardrail) {
	l.guardrail, l.Opening, l.costs, l.NotNative = g, g.Name+" would refuse ", sync.OnceValues(l.findCosts), sync.OnceValue(l.whyNotNative)
	if g.Mode == guardrail.Deny {
		l.Opening = g.Name + " refuses "
	}
}

// Guardrail is the guardrail as it is enforced: with the subresources through which its checks must hold.
func (l *Logic) Guardrail() guardrail.Guardrail { return l.guardrail }

// AboutContent reports whether a check judges what an object holds, so that stored objects can be audited by it.
func (l *Logic) AboutContent(check guardrail.Check) bool {
	return check.Offenders != "" || check.Expression != "" && aboutContent(l.parsed[check.Expression])
}

// NeedsWebhook is the part of NotNative that is quick to find out.
func (l *Logic) NeedsWebhook() string {
	native, _ := SplitAggregated(l.guardrail.Match.Rules)
	switch {
	case l.guardrail.Kind == guardrail.Mutating:
		return "it mutates"
	case len(l.ClusterRoles) > 0:
		return "a role exemption needs the cluster's bindings"
	case l.guardrail.Webhook.Only:
		return "webhook.only is set"
	case len(native) == 0 && l.guardrail.Mode != guardrail.Deny:
		return "an aggregated API server serves its resources"
	}
	return ""
}

func (l *Logic) whyNotNative() string {
	if why := l.NeedsWebhook(); why != "" {
		return why
	}
	costs, err := l.costs()
	if err != nil {
		return "the API server could run out of cost budget on a clean object: " + err.Error()
	}
	var total budget.Cost
	for _, cost := range costs {
		total = total.Plus(cost)
	}
	// Writing a condition takes a while, and most are far from any limit.
	length := len(fmt.Sprint(l.guardrail.Match, l.guardrail.Exempt, l.guardrail.Checks, l.words.Classes))
	for _, authored := range l.Authored {
		length += len(authored.Expanded)
	}
	if least, _ := total.Least(); length < MaxCondition/20 && total.Measures() < 20 && least < authorsBudget/2 && len(l.words.ManagedNamespaces) < 300 {
		return ""
	}
	return l.whyTooLarge(total)
}

func (l *Logic) whyTooLarge(total budget.Cost) string {
	condition, err := Group{l}.WouldRefuseOr(Marker{}.Grants(OwnGuardrail))
	if err != nil || len(condition) > MaxCondition {
		return "its rules are too long for one match condition"
	} else if fits, _ := total.Fits(authorsBudget); fits == never {
		return "its rules cost more than the API server's budget on any object"
	}
	return ""
}

// Source is what the logic was compiled from.
func (l *Logic) Source() (guardrail.Guardrail, guardrail.Vocabulary) { return l.written, l.words }
