package kyvernocel

import (
	"fmt"
	"strings"

	"github.com/kyverno/go-jmespath"

	"github.com/guardbee/guardbee/internal/judge/tree"
)

// query is some JMESPath on its way to CEL.
type query struct {
	*translator
	scope scope
	// inner are the {{ variables }} inside its strings.
	inner []value
}

const maxQuery = 4096

// search evaluates JMESPath on a value or, if that is nil, on the scope's variables.
func (q query) search(source string, on *value) value {
	if len(source) > maxQuery {
		return q.refuse("it has JMESPath of more than %d characters", maxQuery)
	}
	parsed, err := parseJMESPath(source)
	if err != nil {
		return q.refuse("import cannot read the JMESPath %q: %w", placeholder.ReplaceAllString(source, "{{...}}"), err)
	}
	return q.evaluate(parsed, on)
}

func parseJMESPath(source string) (parsed jmespath.ASTNode, err error) {
	defer func() {
		if recovered := recover(); recovered != nil { // The library indexes past the end of some unfinished expressions.
			err = fmt.Errorf("%v", recovered)
		}
	}()
	return jmespath.NewParser().Parse(strings.TrimSpace(source))
}

func (q query) evaluate(n jmespath.ASTNode, on *value) value {
	if !q.goesOn() {
		return constant(nil)
	}
	var result value
	if on != nil && on.choice != nil {
		result = on.then(func(side value) value { return q.evaluate(n, &side) })
	} else {
		result = q.step(n, on)
	}
	if !q.goesOn(result.node, result.present, result.missing, result.fails) {
		return constant(nil)
	}
	return result
}

func (q query) step(n jmespath.ASTNode, on *value) value {
	child := func(i int) value { return q.evaluate(n.Children[i], on) }
	switch n.NodeType {
	case jmespath.ASTLiteral:
		if written, isText := n.Value.(string); isText {
			return q.interpolated(written)
		}
		return constant(n.Value)
	case jmespath.ASTField:
		return q.field(fmt.Sprint(n.Value), on)
	case jmespath.ASTSubexpression, jmespath.ASTIndexExpression:
		if name, inRequest := requestField(n); inRequest && on == nil {
			return q.request(name, q.scope.inVariable)
		}
		return child(0).then(func(left value) value { return q.after(left, n.Children[1]) })
	case jmespath.ASTPipe:
		left := child(0).forgiven()
		return q.evaluate(n.Children[1], &left).forgiven().failing(left.fails)
	case jmespath.ASTOrExpression:
		return q.orElse(child(0).forgiven(), child(1).forgiven())
	case jmespath.ASTAndExpression:
		left, right := child(0).forgiven(), child(1)
		return either(q.truthy(left), right, left).failing(left.fails)
	case jmespath.ASTNotExpression:
		inner := child(0)
		return computed(not(q.truthy(inner)), booleanType).failing(inner.fails)
	case jmespath.ASTComparator:
		return q.compared(fmt.Sprint(n.Value), child(0), child(1))
	case jmespath.ASTFunctionExpression:
		return q.call(fmt.Sprint(n.Value), each(n.Children, func(arg jmespath.ASTNode) value { return q.evaluate(arg, on).forgiven() }), nil)
	case jmespath.ASTFlatten:
		return child(0).nullOnError().then(q.flattened)
	case jmespath.ASTProjection:
		return child(0).then(func(left value) value { return q.projected(left, n) })
	case jmespath.ASTFilterProjection:
		return child(0).nullOnError().then(func(left value) value { return q.projected(left, n) })
	case jmespath.ASTValueProjection:
		return child(0).nullOnError().then(func(left value) value { return q.projected(q.valuesOf(left), n) })
	}
	if on != nil {
		switch n.NodeType {
		case jmespath.ASTIdentity, jmespath.ASTCurrentNode:
			return *on
		case jmespath.ASTIndex:
			index, _ := n.Value.(int)
			return q.indexed(*on, index)
		case jmespath.ASTMultiSelectList:
			selected := computed(nil, listType)
			for i := range n.Children {
				selected.entries = append(selected.entries, child(i).forgiven())
				selected.fails = or(selected.fails, selected.entries[i].fails)
			}
			selected.present = on.present
			return selected
		}
	}
	return q.refuse("its JMESPath has a %s, which has no plain equivalent in CEL", strings.TrimPrefix(n.NodeType.String(), "AST"))
}

func requestField(n jmespath.ASTNode) (string, bool) {
	left, right := n.Children[0], n.Children[1]
	return fmt.Sprint(right.Value), left.NodeType == jmespath.ASTField && left.Value == "request" && right.NodeType == jmespath.ASTField
}

func (q query) field(name string, on *value) value {
	switch {
	case placeholder.MatchString(name):
		return q.refuse("its JMESPath has a variable for a field's name")
	case on == nil:
		return q.variable(name, q.scope)
	}
	return on.field(name)
}

// after evaluates the right side of a dot, which an unknown key on the left skips.
func (q query) after(left value, right jmespath.ASTNode) value {
	if right.NodeType == jmespath.ASTField {
		return q.evaluate(right, &left)
	}
	on := left.forgiven()
	if same(left.missing, not(left.present)) && right.NodeType == jmespath.ASTFunctionExpression {
		on = left.sure()
	}
	result := q.evaluate(right, &on)
	if result.items != nil && same(on.present, tree.True) && !same(left.present, tree.True) {
		result.items = result.items.emptyUnless(left)
	}
	result.present, result.missing = and(not(left.missing), result.present), or(left.missing, result.missing)
	result.fails = or(left.fails, and(not(left.missing), result.fails))
	return result
}

func (q query) indexed(of value, index int) value {
	if of.isNull() || of.kind() != list && of.kind() != unknown {
		return constant(nil)
	} else if index < 0 {
		return q.refuse("its JMESPath counts from the end of a list")
	}
	all := q.nodeOf(of.sure())
	entry := computed(tree.Of("_0[_1]", all, tree.Int(index)), nil)
	if of.typ != nil {
		entry.typ = of.typ.Items
	}
	entry.present = and(of.present, tree.Of("size(_0) > _1", all, tree.Int(index)))
	return entry
}

// projected evaluates the rest of a path for each entry of a list, and drops the nulls.
func (q query) projected(left value, n jmespath.ASTNode) value {
	if left.kind() != list && left.kind() != unknown {
		return constant(nil)
	}
	source := q.itemsOf(left)
	if n.NodeType == jmespath.ASTFilterProjection {
		wanted := q.evaluate(n.Children[2], &source.item)
		left.fails = source.exists(func(value) *tree.Node { return wanted.fails })
		source = source.where(q.truthy(wanted))
	}
	item := q.evaluate(n.Children[1], &source.item)
	left.fails = or(left.fails, source.exists(func(value) *tree.Node { return item.fails }))
	source = source.where(item.present)
	source.item = item.sure()
	return listValue(source, left)
}

// truthy is false of null, false, and whatever is empty.
func (t *translator) truthy(v value) *tree.Node {
	return v.test(func(v value) *tree.Node {
		switch kind := v.kind(); {
		case kind == boolean:
			return v.node
		case kind == number:
			return tree.True
		case v.known:
			return truth(v.node.Width() > 2 || len(v.node.Args) > 0)
		case kind == text:
			return tree.Of("_0 != ''", v.node)
		case kind == list:
			return t.anyEntry(v, func(value) *tree.Node { return tree.True })
		case kind == mapping:
			return tree.Of("size(_0) > 0", v.node)
		}
		return tree.Of("!(_0 in [dyn(''), dyn(false), dyn([]), dyn({})])", v.node)
	}, tree.False)
}

// orElse is JMESPath's ||.
func (t *translator) orElse(left, right value) value {
	isEmpty := right.known && right.kind() != boolean && same(t.truthy(right), tree.False)
	switch sameKind := left.choice == nil && !left.known && left.kind() == right.kind(); {
	case sameKind && isEmpty && left.kind() == list:
		return listValue(t.itemsOf(left), computed(nil, nil).failing(left.fails))
	case sameKind && left.node != nil && (isEmpty || left.kind() == number && right.known):
		filled := computed(left.orValue(right.node), left.typ).failing(left.fails)
		filled.plain = left.plain
		return filled
	}
	return either(t.truthy(left), left.sure(), right).failing(left.fails)
}

var comparators = map[string]string{"tLT": "<", "tLTE": "<=", "tGT": ">", "tGTE": ">="}

func (q query) compared(operator string, left, right value) value {
	result := left.test(func(a value) *tree.Node {
		return right.test(func(b value) *tree.Node {
			switch {
			case comparators[operator] != "" && (a.kind() != number || b.kind() != number):
				return q.refuse("its JMESPath orders what may not be numbers").present
			case comparators[operator] != "":
				return tree.Of("_0 "+comparators[operator]+" _1", a.node, b.node)
			}
			return q.identical(a, b)
		}, tree.False)
	}, and(truth(comparators[operator] == ""), not(right.present)))
	if operator == "tNE" {
		result = not(result)
	}
	compared := computed(result, booleanType).failing(left.fails, right.fails)
	if comparators[operator] != "" {
		compared.present = and(left.present, right.present)
	}
	return compared
}

// identical compares two values that are present, with no conversion.
func (t *translator) identical(a, b value) *tree.Node {
	switch {
	case a.kind() != unknown && b.kind() != unknown && a.kind() != b.kind():
		return tree.False
	case a.known && b.known:
		return truth(same(a.node, b.node))
	case a.known:
		return t.identical(b, a)
	case a.kind() == boolean && b.known:
		return choose(b.node, a.node, not(a.node))
	}
	return tree.Of("_0 == _1", t.nodeOf(a), t.nodeOf(b))
}
