package compiler

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/guardbee/guardbee/internal/judge/tree"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// The limits on an author's expression: as written, and with its variables and parameters filled in.
const (
	MaxExpression = 16 << 10
	maxExpanded   = 64 << 10
)

// Problem is a mistake in a guardrail's CEL.
type Problem struct {
	// Field is relative to the guardrail.
	Field  *field.Path
	Detail string
	// TooNew is true if the CEL compiles on a later release of Kubernetes.
	TooNew bool
}

// expander fills variables and parameters in. A match condition has no variables, and binding them would evaluate
// even those that the author has guarded with a test.
type expander struct {
	own, shared []guardrail.Variable
	params      guardrail.Params
	// expanded has a nil entry for a variable that is being expanded.
	expanded map[string]*tree.Node
	problems []Problem
	// calls is like expanded, for the reads. arguments are the expressions for their names and namespaces.
	reads     map[string]guardrail.Read
	calls     map[string]*tree.Node
	arguments []Authored
}

// fail records a problem, and gives a constant to stand in for the expression.
func (x *expander) fail(at *field.Path, format string, args ...any) *tree.Node {
	x.problems = append(x.problems, Problem{Field: at, Detail: fmt.Sprintf(format, args...)})
	return null
}

func (x *expander) expand(at *field.Path, text guardrail.CEL) *tree.Node {
	if len(text) > MaxExpression {
		return x.fail(at, "is longer than %d bytes", MaxExpression)
	}
	parsed, err := tree.Parse(string(text))
	if err != nil {
		return x.fail(at, "%v", err)
	}
	isNamespace := func(n *tree.Node) bool { return n.Is(tree.NameForm, "variables", "oldVariables", "params", "reads") }
	expanded := parsed.Rewrite(func(n *tree.Node) *tree.Node {
		switch {
		case isNamespace(n):
			return x.fail(at, "does not compile: write %s.NAME", n.Text)
		case n.Is(tree.NameForm, "guardbee", "objectName"):
			return x.fail(at, "does not compile: undeclared reference to '%s'", n.Text)
		case n.Form != tree.FieldForm || !isNamespace(n.Args[0]):
			return nil
		}
		found, err := x.lookUp(at, n.Args[0].Text, n.Text)
		if err != nil {
			return x.fail(at, "%v", err)
		}
		return found
	})
	if expanded.Width() > maxExpanded {
		return x.fail(at, "is longer than %d bytes with its variables and parameters filled in", maxExpanded)
	}
	return portable(expanded)
}

func (x *expander) lookUp(usedAt *field.Path, namespace, name string) (*tree.Node, error) {
	switch param, found := x.params[name]; {
	case namespace == "params" && found:
		return constant(param.Value), nil
	case namespace == "params":
		return nil, unknown("parameter", name, slices.Sorted(maps.Keys(x.params)))
	case namespace == "reads":
		return x.read(name)
	case name == guardrail.NameVariable:
		return tree.Of("string(_0)", objectName()), nil
	}
	found, err := x.variable(usedAt, name)
	if err != nil {
		return nil, err
	} else if found = tree.New(tree.VariableForm, name, found); namespace == "oldVariables" {
		found = tree.Let("object", asSent.old, found)
	}
	return found, nil
}

func (x *expander) variable(usedAt *field.Path, name string) (*tree.Node, error) {
	if known, begun := x.expanded[name]; known != nil {
		return known, nil
	} else if begun {
		return nil, fmt.Errorf("the variable %s depends on itself", name)
	}
	names := []string{guardrail.NameVariable}
	for i, variable := range slices.Concat(x.own, x.shared) {
		if names = append(names, variable.Name); variable.Name != name {
			continue
		}
		if i < len(x.own) {
			usedAt = variablePath(i)
		}
		x.expanded[name] = nil
		x.expanded[name] = x.expand(usedAt, variable.Expression)
		return x.expanded[name], nil
	}
	return nil, unknown("variable", name, names)
}

func variablePath(index int) *field.Path {
	return field.NewPath("variables").Index(index).Child("expression")
}

func unknown(what, name string, known []string) error {
	return fmt.Errorf("does not compile: there is no %s %q; there are %s", what, name, strings.Join(known, ", "))
}

// withoutName is an author's expression in which variables.name reads nothing. The name never changes, and every
// request has it, whatever its objects are.
func withoutName(expression *tree.Node) *tree.Node {
	return expression.Replace(tree.NamedForm, func(*tree.Node) *tree.Node { return tree.Name("objectName") })
}

var null = dyn(tree.Constant("null"))

func dyn(n *tree.Node) *tree.Node {
	if n.Is(tree.FunctionForm, "dyn") {
		return n
	}
	return tree.New(tree.FunctionForm, "dyn", n)
}

// constant writes a parameter's value as CEL.
func constant(value any) *tree.Node {
	switch value := value.(type) {
	case nil:
		return null
	case string:
		return tree.Text(value)
	case float64:
		return tree.Constant(guardrail.FormatFraction(value))
	case []any:
		return tree.List(entries(value)...)
	case map[string]any:
		keys := slices.Sorted(maps.Keys(value))
		var values []any
		for _, key := range keys {
			values = append(values, value[key])
		}
		var pairs []*tree.Node
		for i, entry := range entries(values) {
			pairs = append(pairs, tree.Text(keys[i]), entry)
		}
		return tree.New(tree.MapForm, "", pairs...)
	}
	return tree.Constant(fmt.Sprint(value))
}

// entries wraps values in dyn() unless they have one simple type, as Kubernetes' CEL demands.
func entries(values []any) []*tree.Node {
	mixed := slices.ContainsFunc(values, func(value any) bool {
		return value == nil || reflect.TypeOf(value) != reflect.TypeOf(values[0]) || !reflect.TypeOf(value).Comparable()
	})
	nodes := make([]*tree.Node, len(values))
	for i, value := range values {
		if nodes[i] = constant(value); mixed {
			nodes[i] = dyn(nodes[i])
		}
	}
	return nodes
}
