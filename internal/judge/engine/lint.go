package engine

import (
	"fmt"
	"slices"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/types"

	"github.com/guardbee/guardbee/internal/judge/apischema"
	"github.com/guardbee/guardbee/internal/judge/compiler"
	"github.com/guardbee/guardbee/internal/judge/tree"
)

// Lint checks that the author's CEL compiles on the oldest Kubernetes release that can get it in a policy.
func (p *Program) Lint(oldestWithPolicy tree.Kubernetes) []compiler.Problem {
	logic := p.Logic()
	if len(logic.Problems) > 0 {
		return logic.Problems
	}
	if logic.NeedsWebhook() != "" {
		oldestWithPolicy = tree.Newest
	}
	var problems []compiler.Problem
	for _, authored := range logic.Authored {
		release := oldestWithPolicy
		// The server runs a mutation wherever an API server cannot.
		if authored.OfMutation {
			release = tree.Newest
		}
		if detail := lint(authored, release); detail != "" {
			problems = append(problems, compiler.Problem{Field: authored.Field, Detail: detail, TooNew: lint(authored, tree.Newest) == ""})
			if authored.Gives == compiler.Anything {
				break // Whatever uses the variable would repeat its mistake.
			}
		}
	}
	return problems
}

func lint(authored compiler.Authored, release tree.Kubernetes) string {
	checked, issues := tree.DialectOf(release).Everything.Compile(authored.Tree.String())
	if issues.Err() != nil {
		if _, newest := tree.DialectOf(tree.Newest).Everything.Compile(authored.Tree.String()); newest.Err() != nil {
			return "does not compile: " + describe(authored, newest, tree.Newest)
		}
		return fmt.Sprintf("does not compile on Kubernetes 1.%d, the oldest to get this policy: %s. Raise the guardrail's placement.minVersion, or set its webhook.only",
			release, describe(authored, issues, release))
	}
	gives := func(wanted ...*cel.Type) bool { return slices.ContainsFunc(wanted, checked.OutputType().IsExactType) }
	switch {
	case authored.Gives == compiler.Truth && !gives(cel.BoolType, cel.DynType):
		return fmt.Sprintf("must be true or false, but is %s", checked.OutputType())
	case authored.Gives == compiler.Text && !gives(cel.StringType, cel.DynType):
		return fmt.Sprintf("must be text, but is %s", checked.OutputType())
	case authored.Gives == compiler.Texts && !gives(cel.ListType(cel.StringType), cel.ListType(cel.DynType), cel.DynType):
		return fmt.Sprintf("must be a list of strings, but is %s; for example: CONDITION ? ['what is wrong'] : []", checked.OutputType())
	case authored.Wants != nil && !mayGive(checked.OutputType(), authored.Wants):
		return fmt.Sprintf("gives %s, but the field holds %s", checked.OutputType(), authored.Wants.Kind())
	}
	// Constants are worked out at this step, and a wrong one fails it.
	if _, err := programFor(checked, true); err != nil {
		return "does not compile: " + err.Error()
	}
	return ""
}

// describe gives the first error, as later ones mostly follow from it. It has a line and column if it
// shows in the text as it was written.
func describe(authored compiler.Authored, issues *cel.Issues, release tree.Kubernetes) string {
	env := tree.DialectOf(release).Everything
	if authored.OfMutation {
		env, _ = env.Extend(cel.Variable("current", cel.DynType), cel.Variable("item", cel.DynType)) // Neither name is taken.
	}
	if _, asWritten := env.Compile(string(authored.Written)); asWritten.Err() != nil {
		return tree.Describe(asWritten.Errors()[0])
	}
	return issues.Errors()[0].Message + ", once its variables and parameters are filled in"
}

// mayGive is false if CEL already knows that a value cannot be of a field's type.
func mayGive(given *cel.Type, wanted *apischema.Type) bool {
	sample, known := map[types.Kind]any{types.StringKind: "1", types.IntKind: int64(1), types.DoubleKind: 1.0, types.BoolKind: true,
		types.ListKind: []any{}, types.MapKind: map[string]any{}}[given.Kind()]
	if !known {
		return given.Kind() == types.DynKind || given.Kind() == types.NullTypeKind
	}
	_, err := wanted.Accept(sample)
	return err == nil
}
