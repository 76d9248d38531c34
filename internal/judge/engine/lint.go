package engine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/ast"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/guardbee/guardbee/internal/judge/compiler"
)

// MaxExpression bounds the length of one of an author's expressions, in bytes.
const MaxExpression = 16 << 10

// Problem is a mistake in a guardrail's CEL.
type Problem struct {
	// Field is relative to the guardrail. It is nil if no one field is to blame.
	Field  *field.Path
	Detail string
}

// Lint checks that the guardrail's CEL compiles on the oldest API servers that will receive it:
// conditions on any that has them, and the policy, if there can be one, on the given release.
func (p *Program) Lint(oldestWithPolicy Kubernetes) []Problem {
	logic := p.Logic()
	if logic.NotNative != "" {
		oldestWithPolicy = Newest
	}
	var problems []Problem
	for _, variable := range logic.Variables {
		if variable.Source != nil && !variable.OfStored {
			if detail := lintAuthored(variable, oldestWithPolicy); detail != "" {
				problems = append(problems, Problem{variable.Source.Field, detail})
			}
		}
	}
	if len(problems) > 0 {
		return problems
	}
	check := func(env *cel.Env, text string) {
		if _, issues := env.Compile(text); issues.Err() != nil {
			problems = append(problems, Problem{Detail: "the generated CEL does not compile: " + describe(issues)})
		}
	}
	check(dialectOf(OldestWithConditions).author, logic.Condition)
	for _, variable := range logic.Variables {
		if variable.OfStored {
			check(dialectOf(oldestWithPolicy).generated, variable.Standalone())
		}
	}
	if err := p.Warm(); err != nil && len(problems) == 0 {
		problems = append(problems, Problem{Detail: err.Error()})
	}
	return problems
}

func lintAuthored(variable compiler.Variable, release Kubernetes) string {
	if len(variable.Expression) > MaxExpression {
		return fmt.Sprintf("is longer than %d bytes", MaxExpression)
	}
	checked, issues := dialectOf(release).author.Compile(variable.Expression)
	if issues.Err() != nil {
		if _, newest := dialectOf(Newest).author.Compile(variable.Expression); newest.Err() != nil {
			return "does not compile: " + describe(newest)
		}
		return fmt.Sprintf("does not compile on Kubernetes 1.%d, the oldest to get this policy: %s. Raise the guardrail's placement.minVersion, or set its webhook.only",
			release, describe(issues))
	}
	readsOld := func(node ast.NavigableExpr) bool { return node.AsIdent() == "oldObject" }
	if variable.Source.OneObject && len(ast.MatchDescendants(ast.NavigateAST(checked.NativeRep()), readsOld)) > 0 {
		return "may not read oldObject, because it runs on each object in turn; use changes to compare the two"
	}
	wanted, hint := []*cel.Type{cel.BoolType, cel.DynType}, "must be true or false, but is %s"
	if variable.Source.List {
		wanted = []*cel.Type{cel.ListType(cel.StringType), cel.ListType(cel.DynType), cel.DynType}
		hint = "must be a list of strings, but is %s; for example: CONDITION ? ['what is wrong'] : []"
	}
	if !slices.ContainsFunc(wanted, checked.OutputType().IsExactType) {
		return fmt.Sprintf(hint, checked.OutputType())
	}
	return ""
}

// describe gives the first error, as later ones mostly follow from it.
func describe(issues *cel.Issues) string {
	first := issues.Errors()[0]
	message := strings.TrimSuffix(first.Message, " (in container '')")
	if first.Location.Line() < 1 {
		return message
	}
	return fmt.Sprintf("%s (line %d, column %d of the expression)", message, first.Location.Line(), first.Location.Column()+1)
}
