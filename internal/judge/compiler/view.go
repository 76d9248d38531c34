package compiler

import (
	"maps"
	"slices"

	"github.com/guardbee/guardbee/internal/judge/apischema"
	"github.com/guardbee/guardbee/internal/judge/tree"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// view is what an author's CEL is given as object, oldObject and request. Where a request carries something else than the
// author expects, such as a Scale or a workload, the expected object is built from it, and the CEL stays as it was written.
type view struct {
	object, old, request *tree.Node
	// while is true of the requests for which anything is built. It is nil if that is so of all, or of none.
	while *tree.Node
	// also, if set, is another object in which the check must find something, for those requests.
	also *tree.Node
}

var asSent = view{object: tree.Name("object"), old: tree.Name("oldObject"), request: tree.Name("request")}

// value is an expression as it sees the view, and test is the same for one that is true or false.
func (v view) value(expression *tree.Node) *tree.Node { return v.bind(tree.Let, expression) }
func (v view) test(expression *tree.Node) *tree.Node  { return v.bind(tree.LetTest, expression) }

func (v view) bind(let func(name string, value, body *tree.Node) *tree.Node, expression *tree.Node) *tree.Node {
	return let("object", v.object, let("oldObject", v.old, let("request", v.request, expression)))
}

// stored shows the stored object as object.
func (v view) stored() view {
	v.object = v.old
	return v
}

// created shows the request as a create.
func (v view) created(read *tree.Place) view {
	v.request = rebuilt(dyn(v.request), read, requestFields, changes{"operation": tree.Text(guardrail.Create)})
	return v
}

// onUpdate is a view for some updates, in which each object is built anew by an expression of object.
func onUpdate(name string, while, object, request *tree.Node) view {
	v := asSent
	if v.while = while; object != asSent.object {
		both := tree.Named(name+"Both", tree.Of("[object, oldObject].map(object, _0)", dyn(object)))
		v.object = tree.Named(name, tree.StandIn(tree.Of("_0[0]", both), while, v.object))
		v.old = tree.Named(name+"Stored", tree.StandIn(tree.Of("_0[1]", both), while, v.old))
	}
	if request != asSent.request {
		v.request = tree.Named(name+"Request", tree.StandIn(request, while, dyn(v.request)))
	}
	return v
}

// changes are the fields in which a rebuilt mapping differs. A value is nil to drop the field, and may be made optional.
type changes map[string]*tree.Node

func optional(value *tree.Node) *tree.Node { return tree.New(tree.OptionalForm, "", value) }

// rebuilt is a mapping with some fields changed. CEL cannot copy a mapping, so it lists the fields that are read, or all
// that it may have if it is read whole. It is the mapping itself if no changed field is read.
func rebuilt(from *tree.Node, read *tree.Place, all func() []string, changed changes) *tree.Node {
	names := slices.Collect(maps.Keys(changed))
	if read.IsWhole() || read != nil && read.Reads&tree.Count != 0 {
		names = append(names, all()...)
	} else if names = slices.DeleteFunc(names, func(name string) bool { return read.At(name) == nil }); len(names) == 0 {
		return from
	}
	if len(changed) == 0 {
		return from
	}
	for _, child := range read.Children() {
		if child.IsField() {
			names = append(names, child.Step)
		}
	}
	if all != nil && slices.Contains(all(), "name") {
		names = append(names, "name") // The ratchet tells items apart by it.
	}
	slices.Sort(names)
	var pairs []*tree.Node
	for _, name := range slices.Compact(names) {
		switch value, isChanged := changed[name]; {
		case !isChanged:
			pairs = append(pairs, optional(tree.Text(name)), tree.Maybe(from, name))
		case value == nil:
		case value.Form == tree.OptionalForm:
			pairs = append(pairs, optional(tree.Text(name)), value.Args[0])
		default:
			pairs = append(pairs, tree.Text(name), dyn(value))
		}
	}
	return dyn(tree.New(tree.MapForm, "", pairs...))
}

func fieldsOf(typeName string) func() []string {
	return func() []string { return slices.Collect(maps.Keys(apischema.Named(typeName).Struct().Fields)) }
}

func requestFields() []string {
	return []string{"kind", "resource", "subResource", "requestKind", "requestResource", "requestSubResource", "name", "namespace", "operation", "dryRun", "options", "userInfo"}
}

// requestFor is the request with changes, as if it were for a kind itself and no subresource. It is asSent's if that changes nothing that is read.
func requestFor(read *tree.Place, kind *tree.Node, changed changes) *tree.Node {
	maps.Copy(changed, changes{"kind": kind, "requestKind": kind, "subResource": nil, "requestSubResource": nil})
	from := dyn(asSent.request)
	if request := rebuilt(from, read, requestFields, changed); request != from {
		return request
	}
	return asSent.request
}
