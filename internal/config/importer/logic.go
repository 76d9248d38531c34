package importer

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	admissionregistrationv1 "k8s.io/api/admissionregistration/v1"

	"github.com/guardbee/guardbee/pkg/guardrail"
)

// logic is a policy's CEL. All three engines borrow these types from Kubernetes.
type logic struct {
	MatchConditions  []admissionregistrationv1.MatchCondition  `json:"matchConditions"`
	Variables        []admissionregistrationv1.Variable        `json:"variables"`
	Validations      []admissionregistrationv1.Validation      `json:"validations"`
	AuditAnnotations []admissionregistrationv1.AuditAnnotation `json:"auditAnnotations"`
}

// replacing returns the logic with a pattern replaced in every expression.
func (l logic) replacing(pattern *regexp.Regexp, with string) logic {
	edit := func(expression string) string { return replace(expression, pattern, with) }
	l.MatchConditions, l.Variables, l.Validations = slices.Clone(l.MatchConditions), slices.Clone(l.Variables), slices.Clone(l.Validations)
	for i, c := range l.MatchConditions {
		l.MatchConditions[i].Expression = edit(c.Expression)
	}
	for i, v := range l.Variables {
		l.Variables[i].Expression = edit(v.Expression)
	}
	for i, v := range l.Validations {
		l.Validations[i].Expression, l.Validations[i].MessageExpression = edit(v.Expression), edit(v.MessageExpression)
	}
	return l
}

// defining returns the logic with one more variable, and the CEL that reads it.
func (l logic) defining(name, expression string) (logic, string) {
	name = l.freeName(name)
	l.Variables = slices.Concat([]admissionregistrationv1.Variable{{Name: name, Expression: expression}}, l.Variables)
	return l, "variables." + name
}

func (l logic) freeName(name string) string {
	for slices.ContainsFunc(l.Variables, func(v admissionregistrationv1.Variable) bool { return v.Name == name }) {
		name += "_"
	}
	return name
}

var variableReference = regexp.MustCompile(`\bvariables\s*\.\s*(\w+)`)

// reach lists some expressions with those of all the variables that they read, and names those variables.
func (l logic) reach(expressions ...string) ([]string, map[string]bool) {
	used := map[string]bool{}
	for i := 0; i < len(expressions); i++ {
		for _, match := range find(expressions[i], variableReference) {
			name := expressions[i][match[2]:match[3]]
			at := slices.IndexFunc(l.Variables, func(v admissionregistrationv1.Variable) bool { return v.Name == name })
			if !used[name] && at >= 0 {
				used[name], expressions = true, append(expressions, l.Variables[at].Expression)
			}
		}
	}
	return expressions, used
}

// roots are the expressions that a request evaluates directly.
func (l logic) roots() []string {
	all := l.conditions()
	for _, v := range l.Validations {
		all = append(all, v.Expression, v.MessageExpression)
	}
	return all
}

func (l logic) conditions() []string {
	var all []string
	for _, c := range l.MatchConditions {
		all = append(all, c.Expression)
	}
	return all
}

// reads reports whether the pattern is in any of the expressions, or in a variable that they read.
func (l logic) reads(pattern *regexp.Regexp, expressions ...string) bool {
	all, _ := l.reach(expressions...)
	return slices.ContainsFunc(all, func(expression string) bool { return len(find(expression, pattern)) > 0 })
}

var (
	objectReference    = reference("object")
	oldObjectReference = reference("oldObject")
	nameVariable       = reference("variables." + guardrail.NameVariable)
	namespaceName      = reference("namespaceObject.metadata.name")
	variableIsSet      = regexp.MustCompile(`\bhas\(\s*variables\s*\.\s*\w+\s*\)`)
)

// inGuardbeeTerms replaces what guardbee's CEL lacks, or uses for something else.
func (l logic) inGuardbeeTerms(alwaysHasObject bool) logic {
	namespace := "request.namespace"
	if alwaysHasObject {
		namespace = "object.metadata.namespace" // guardbee judges a pod template only by what reads the object.
	}
	own := l.freeName("ownName")
	l = l.replacing(namespaceName, namespace).replacing(variableIsSet, "true").replacing(nameVariable, "variables."+own)
	for i, v := range l.Variables {
		if v.Name == guardrail.NameVariable {
			l.Variables[i].Name = own
		}
	}
	return l
}

// onlyReadsObject is true of expressions that read object and not oldObject. guardbee skips those for a delete.
func (l logic) onlyReadsObject(expressions ...string) bool {
	return l.reads(objectReference, expressions...) && !l.reads(oldObjectReference, expressions...)
}

// guarded folds the match conditions, and any more, into each validation.
func (l logic) guarded(more []string) logic {
	conditions := slices.Concat(more, l.conditions())
	if len(conditions) == 0 {
		return l
	}
	l, applies := l.defining("applies", allOf(conditions))
	l.MatchConditions, l.Validations = nil, slices.Clone(l.Validations)
	for i, v := range l.Validations {
		// Not ||, which would hide an error in a condition. The engines refuse the request then.
		l.Validations[i].Expression = fmt.Sprintf("!%s ? true :\n%s", applies, strings.TrimSpace(v.Expression))
	}
	return l
}

// usedVariables leaves out those that nothing reads, as they are never evaluated.
func (l logic) usedVariables() []guardrail.Variable {
	_, used := l.reach(l.roots()...)
	var variables []guardrail.Variable
	for _, v := range l.Variables {
		if used[v.Name] {
			variables = append(variables, guardrail.Variable{Name: v.Name, Expression: guardrail.CEL(tidy(v.Expression))})
		}
	}
	return variables
}

// unavailable are the things that other engines give their CEL, with what a user should know.
var unavailable = []struct {
	pattern *regexp.Regexp
	reason  string
}{
	{regexp.MustCompile(`\b(resource\.([Gg]et|[Ll]ist|[Pp]ost)|globalContext\.[Gg]et)\(`), "it reads other objects with Kyverno's functions; write that as the guardrail's reads"},
	{regexp.MustCompile(`\bimage\.[Gg]etMetadata\(`), "it asks a registry about an image, and a guardrail sees only the request"},
	{regexp.MustCompile(`\bhttp\.([Gg]et|[Pp]ost|[Cc]lient)\(`), "it makes HTTP calls, and a guardrail sees only the request"},
	{reference("authorizer"), "it calls the authorizer; a guardrail can exempt users, groups and clusterRoles instead"},
}

// whyUnavailable is the plain reason why the logic does not compile, if it has one.
func (l logic) whyUnavailable() string {
	for _, thing := range unavailable {
		if l.reads(thing.pattern, l.roots()...) {
			return thing.reason
		}
	}
	return ""
}
