package importer

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/google/cel-go/common/operators"
	admissionregistrationv1 "k8s.io/api/admissionregistration/v1"

	"github.com/guardbee/guardbee/internal/judge/tree"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// celPatcher finds the paths and values in CEL that builds a patch.
type celPatcher struct {
	mutations []guardrail.Mutation
	notes     []string
	// merged are the paths at which an apply configuration has a value that is computed.
	merged []guardrail.Path
	// absent is a place that the branch at hand knows to be absent.
	absent string
}

var errNotPathsAndValues = errors.New("its patch is computed, and is not a fixed set of paths with their values")

func (c *celPatcher) expressions(conditions []string) (all []admissionregistrationv1.Validation) {
	for _, m := range c.mutations {
		conditions = append(slices.Clone(conditions), string(m.When), string(m.ValueExpression))
	}
	for _, expression := range conditions {
		all = append(all, admissionregistrationv1.Validation{Expression: expression})
	}
	return all
}

func (c *celPatcher) add(path guardrail.Path, n, when *tree.Node, isJSONPatch bool) error {
	var errs []error
	switch {
	case n.Is(tree.OperatorForm, operators.Conditional) && isJSONPatch && c.addEitherWay(n, when):
	case n.Is(tree.OperatorForm, operators.Conditional) && (path == "" || buildsObject(n)):
		errs = append(errs, c.add(path, n.Args[1], tree.And(when, n.Args[0]), isJSONPatch), c.add(path, n.Args[2], tree.And(when, tree.Not(n.Args[0])), isJSONPatch))
	case isJSONPatch && (n.Form == tree.ListForm || n.Is(tree.OperatorForm, operators.Add)):
		for _, part := range n.Args {
			errs = append(errs, c.add(path, part, when, true))
		}
	case isJSONPatch && n.Is(tree.MapForm, "JSONPatch"):
		return c.addOperation(n, when)
	case isJSONPatch:
		return errNotPathsAndValues
	case n.Form == tree.MapForm:
		for pair := range slices.Chunk(n.Args, 2) {
			key, isText := pair[0].AsText()
			if n.Text != "" {
				key, isText = pair[0].Text, pair[0].Text[0] != '?'
			}
			if !isText {
				return errNotPathsAndValues
			}
			errs = append(errs, c.add(path.Field(key), pair[1], when, false))
		}
	case n.IsLoop("map") && len(n.Args) == 2:
		return c.addEach(path, n, when)
	case path == "" || buildsObject(n) || n.Form == tree.ListForm:
		return errNotPathsAndValues
	default:
		if c.write(guardrail.Mutation{Set: path}, n, when); n.Form != tree.ConstantForm {
			c.merged = append(c.merged, path)
		}
	}
	return cmp.Or(errs...)
}

// addEitherWay takes has(PARENT) ? A : B, where B differs only in making the parent. A mutation does that by itself.
func (c *celPatcher) addEitherWay(choice, when *tree.Node) bool {
	test, present, absent := choice.Args[0], choice.Args[1], choice.Args[2]
	if test.Is(tree.OperatorForm, operators.LogicalNot) {
		test, present, absent = test.Args[0], absent, present
	}
	if !test.Is(tree.FunctionForm, "has") {
		return false
	}
	with, without := celPatcher{}, celPatcher{absent: test.Args[0].String()}
	if with.add("", present, when, true) != nil || without.add("", absent, when, true) != nil || !reflect.DeepEqual(with.mutations, without.mutations) {
		return false
	}
	c.mutations, c.notes = append(c.mutations, with.mutations...), append(c.notes, with.notes...)
	return true
}

func buildsObject(n *tree.Node) bool {
	return n.Find(func(inner *tree.Node) bool { return inner.Form == tree.MapForm && inner.Text != "" }) != nil
}

// addEach takes LIST.map(c, Object.LIST{name: c.name, ...}), which changes each entry of that list.
func (c *celPatcher) addEach(path guardrail.Path, loop, when *tree.Node) error {
	entry := loop.Args[1].Replace(tree.NameForm, func(n *tree.Node) *tree.Node {
		if n.Text == loop.Locals[0] {
			return tree.Name("item")
		}
		return n
	})
	if loop.Args[0].String() != "object."+string(path) || entry.Form != tree.MapForm || len(entry.Args) < 2 ||
		entry.Args[0].Text != "name" || entry.Args[1].String() != "item.name" {
		return errNotPathsAndValues
	}
	return c.add(path+guardrail.EachEntry, entry.With(entry.Args[2:]...), when, false)
}

func (c *celPatcher) write(m guardrail.Mutation, value, when *tree.Node) {
	if text, isText := value.AsText(); isText {
		m.Value = &guardrail.Param{Value: text}
	} else if m.Remove == "" {
		m.ValueExpression = guardrail.CEL(value.String())
	}
	if when != tree.True {
		m.When = guardrail.CEL(when.String())
	}
	c.mutations = append(c.mutations, m)
}

// fixedText works out text that is joined from constants and escaped keys.
func fixedText(n *tree.Node) (string, bool) {
	switch {
	case n.Is(tree.OperatorForm, operators.Add):
		first, isFixed := fixedText(n.Args[0])
		second, alsoFixed := fixedText(n.Args[1])
		return first + second, isFixed && alsoFixed
	case n.Is(tree.MethodForm, "escapeKey") && len(n.Args) == 2, n.Is(tree.FunctionForm, "jsonpatch.escapeKey") && len(n.Args) == 1:
		key, isFixed := fixedText(n.Args[len(n.Args)-1])
		return strings.NewReplacer("~", "~0", "/", "~1").Replace(key), isFixed
	}
	return n.AsText()
}

func (c *celPatcher) addOperation(n, when *tree.Node) error {
	fields := map[string]*tree.Node{"op": tree.False, "path": tree.False, "value": tree.Constant("null")}
	for pair := range slices.Chunk(n.Args, 2) {
		fields[pair[0].Text] = pair[1]
	}
	operation, _ := fixedText(fields["op"])
	pointer, isFixed := fixedText(fields["path"])
	if !isFixed || buildsObject(fields["value"]) {
		return errNotPathsAndValues
	}
	pointer, appends := strings.CutSuffix(pointer, "/-")
	var path guardrail.Path
	for name := range strings.SplitSeq(strings.TrimPrefix(pointer, "/"), "/") {
		if strings.Trim(name, "0123456789") == "" {
			return fmt.Errorf("its JSON patch of %s picks an entry of a list by its position", pointer)
		}
		path = path.Field(strings.NewReplacer("~1", "/", "~0", "~").Replace(name))
	}
	switch makesParent := operation == "add" && "object."+string(path) == c.absent; {
	case makesParent && fields["value"].Form == tree.MapForm:
		return c.add(path, fields["value"], when, false)
	case makesParent && fields["value"].Form == tree.ListForm:
		c.write(guardrail.Mutation{Add: path}, fields["value"], when)
	case operation == "add" && appends:
		c.notes = appendOnce(c.notes, "it appends only what the list lacks, where a JSON patch would repeat it")
		c.write(guardrail.Mutation{Add: path}, tree.List(fields["value"]), when)
	case operation == "add" || operation == "replace":
		c.write(guardrail.Mutation{Set: path}, fields["value"], when)
	case operation == "remove":
		c.write(guardrail.Mutation{Remove: path}, fields["value"], when)
	default:
		return fmt.Errorf("its JSON patch has %q, which no mutation does", operation)
	}
	return nil
}
