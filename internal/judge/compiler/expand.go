package compiler

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/google/cel-go/common/operators"
	"k8s.io/apimachinery/pkg/util/validation/field"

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

// expander fills variables and parameters in. Everything after it sees an expression that stands
// alone, so the ratchet knows all that a rule reads, and a match condition can hold the rule.
type expander struct {
	own, shared []guardrail.Variable
	params      guardrail.Params
	// expanded has a nil entry for a variable that is being expanded.
	expanded map[string]*expansion
	problems []Problem
}

type expansion struct {
	*node
	// bytes is about the length of the text, which can double with each variable.
	bytes int
}

// expand stands a constant in for an expression that has a problem.
func (x *expander) expand(at *field.Path, text guardrail.CEL) *expansion {
	result := &expansion{bytes: len(text)}
	broken := &node{form: constantForm, text: "dyn(null)"}
	fail := func(format string, args ...any) *node {
		x.problems = append(x.problems, Problem{Field: at, Detail: fmt.Sprintf(format, args...)})
		return broken
	}
	if len(text) > MaxExpression {
		return &expansion{node: fail("is longer than %d bytes", MaxExpression)}
	}
	parsed, err := parse(string(text))
	if err != nil {
		return &expansion{node: fail("%v", err)}
	}
	result.node = parsed.rewrite(func(n *node) *node {
		switch {
		case n.is(nameForm, "variables", "oldVariables", "params"):
			return fail("does not compile: write %s.NAME", n.text)
		case n.is(nameForm, "guardbee"):
			return fail("does not compile: undeclared reference to 'guardbee'")
		case n.form != fieldForm || !n.args[0].is(nameForm, "variables", "oldVariables", "params"):
			return nil
		case n.text == guardrail.NameVariable && n.args[0].text != "params":
			return objectName
		}
		found, err := x.lookUp(at, n.args[0].text, n.text)
		if err != nil {
			return fail("%v", err)
		}
		if result.bytes += found.bytes; result.bytes > maxExpanded {
			return broken
		} else if n.args[0].text == "oldVariables" {
			return found.stored()
		}
		return found.node
	})
	if result.bytes > maxExpanded {
		return &expansion{node: fail("is longer than %d bytes with its variables and parameters filled in", maxExpanded)}
	}
	if parsed.contains(func(n *node) bool { return n.is(methodForm, "orValue", "or") }) {
		result.node = withOptionalSubjects(result.node)
	}
	return result
}

// withOptionalSubjects adds the ? that object.spec.volumes.orValue([]) lacks. Without it, older API servers give
// the field's value, and newer ones and the engine fail.
func withOptionalSubjects(expression *node) *node {
	return expression.rewrite(func(n *node) *node {
		if !n.is(methodForm, "orValue", "or") || len(n.args) != 2 {
			return nil
		}
		return &node{form: methodForm, text: n.text, args: []*node{asOptional(withOptionalSubjects(n.args[0])), withOptionalSubjects(n.args[1])}}
	})
}

// asOptional makes the last step of a path optional, unless an earlier one is.
func asOptional(n *node) *node {
	if n.is(operatorForm, operators.Conditional) {
		return &node{form: n.form, text: n.text, args: []*node{n.args[0], asOptional(n.args[1]), asOptional(n.args[2])}}
	}
	root := n
	for root.form == fieldForm && !strings.HasPrefix(root.text, "?") || root.is(operatorForm, operators.Index) {
		root = root.args[0]
	}
	switch {
	case root == n || root.form == fieldForm || root.is(operatorForm, operators.OptIndex):
		return n
	case root.form == listForm || root.form == mapForm || root.isLoop("map"):
		return n // Its entries may be optional themselves.
	case n.form == fieldForm:
		return &node{form: fieldForm, text: "?" + n.text, args: n.args}
	}
	return &node{form: operatorForm, text: operators.OptIndex, args: n.args}
}

// objectName stands for variables.name until the builder knows what to call it. The conversion gives it its type.
var objectName = &node{text: "string(variables." + guardrail.NameVariable + ")"}

func (x *expander) lookUp(usedAt *field.Path, namespace, name string) (*expansion, error) {
	if namespace == "params" {
		param, found := x.params[name]
		if !found {
			return nil, unknown("parameter", name, slices.Sorted(maps.Keys(x.params)))
		}
		text := constant(param.Value)
		return &expansion{&node{form: constantForm, text: text}, len(text)}, nil
	}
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

// constant writes a parameter's value as CEL.
func constant(value any) string {
	switch value := value.(type) {
	case nil:
		return "dyn(null)"
	case string:
		return Quote(value)
	case float64:
		return guardrail.FormatFraction(value)
	case int:
		return strconv.Itoa(value)
	case []any:
		return "[" + strings.Join(entries(value), ", ") + "]"
	case map[string]any:
		keys := slices.Sorted(maps.Keys(value))
		var values []any
		for _, key := range keys {
			values = append(values, value[key])
		}
		pairs := entries(values)
		for i, key := range keys {
			pairs[i] = Quote(key) + ": " + pairs[i]
		}
		return "{" + strings.Join(pairs, ", ") + "}"
	}
	return fmt.Sprint(value)
}

// entries wraps values in dyn() unless they have one simple type, as Kubernetes' CEL demands.
func entries(values []any) []string {
	mixed := slices.ContainsFunc(values, func(value any) bool {
		return value == nil || reflect.TypeOf(value) != reflect.TypeOf(values[0]) || !reflect.TypeOf(value).Comparable()
	})
	texts := make([]string, len(values))
	for i, value := range values {
		if texts[i] = constant(value); mixed {
			texts[i] = "dyn(" + texts[i] + ")"
		}
	}
	return texts
}
