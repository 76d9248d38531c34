package compiler

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/google/cel-go/common/operators"
)

// reads is the part of a value that an expression depends on.
type reads struct {
	everything bool
	// presence is true if it matters whether the value is there.
	presence bool
	// fields is keyed by the optional step that leads to each, such as .?spec.
	fields map[string]*reads
	// items is what matters of each entry of a list.
	items *reads
}

var everything = &reads{everything: true}

// readsOf finds what some expressions read of `object`.
func readsOf(expressions ...*node) *reads {
	found := &reads{}
	for _, expression := range expressions {
		follow(expression, everything, map[string]*reads{"object": found})
	}
	return found
}

func (l *Logic) readsOf(expression *node) *reads {
	known, found := l.knownReads.Load(expression)
	if !found {
		known, _ = l.knownReads.LoadOrStore(expression, readsOf(expression))
	}
	return known.(*reads)
}

// follow records what the names must supply for the wanted part of a node's value.
func follow(n *node, wanted *reads, names map[string]*reads) {
	each := func(args []*node, wanted *reads) {
		for _, arg := range args {
			follow(arg, wanted, names)
		}
	}
	switch step := stepOf(n); {
	case n.form == nameForm && names[n.text] != nil:
		names[n.text].add(wanted)
	case step != "":
		follow(n.args[0], &reads{fields: map[string]*reads{step: wanted}}, names)
	case n.is(functionForm, "has") || n.is(methodForm, "hasValue"):
		each(n.args, &reads{presence: true})
	case n.is(methodForm, "orValue", "or", "value", "of") || n.is(functionForm, "dyn") || n.is(operatorForm, operators.Add):
		each(n.args, wanted)
		each(n.args, &reads{presence: true})
	case n.is(operatorForm, operators.Conditional):
		each(n.args[:1], everything)
		each(n.args[1:], wanted)
	case n.is(functionForm, "size") && len(n.args) == 1 && n.args[0].isLoop("filter", "map"):
		each(n.args, &reads{items: &reads{}})
	case n.isLoop("all", "exists", "exists_one", "filter", "map"):
		item := &reads{}
		inside := maps.Clone(names)
		inside[n.locals[0]] = item
		for _, arg := range n.args[1:] {
			follow(arg, everything, inside)
		}
		if n.text == "filter" && wanted.everything {
			item.add(everything)
		} else if n.text == "filter" && wanted.items != nil {
			item.add(wanted.items)
		}
		follow(n.args[0], &reads{items: item, everything: item.everything}, names)
	default:
		if len(n.locals) > 0 {
			names = maps.Clone(names)
		}
		each(n.args[:min(1, len(n.args))], everything)
		for _, name := range n.locals {
			delete(names, name)
		}
		each(n.args[min(1, len(n.args)):], everything)
	}
}

// stepOf writes a.b, a.?b, a['b'] and a[?'b'] as an optional step from a. It is empty for other nodes.
func stepOf(n *node) string {
	switch {
	case n.form == fieldForm:
		return ".?" + strings.TrimPrefix(n.text, "?")
	case n.is(operatorForm, operators.Index, operators.OptIndex) && n.args[1].form == constantForm && strings.ContainsAny(n.args[1].text[:1], `'"`):
		return "[?" + n.args[1].text + "]"
	}
	return ""
}

func (r *reads) add(more *reads) {
	r.everything, r.presence = r.everything || more.everything, r.presence || more.presence
	if more.items != nil {
		if r.items == nil {
			r.items = &reads{}
		}
		r.items.add(more.items)
	}
	for step, inner := range more.fields {
		if r.fields == nil {
			r.fields = map[string]*reads{}
		}
		if r.fields[step] == nil {
			r.fields[step] = &reads{}
		}
		r.fields[step].add(inner)
	}
}

// unchanged is true if the stored and the submitted object agree in all that is read. It compares lists
// as they stand, so it is quick and cannot fail.
func (r *reads) unchanged() string { return r.agree(false) }

// unchangedInDetail is also true if lists differ only in fields of their entries that are not read.
func (r *reads) unchangedInDetail() string { return r.agree(true) }

func (r *reads) agree(inDetail bool) string {
	var terms []string
	r.visit("", func(path string, part *reads) {
		submitted, stored := "object"+path, "oldObject"+path
		switch same := submitted + " == " + stored; {
		case part.everything || part.items != nil && (!inDetail || path == ""):
			terms = append(terms, same)
		case part.items != nil:
			terms = append(terms, or(same, part.projection(submitted, 0)+" == "+part.projection(stored, 0)))
		case path != "":
			terms = append(terms, submitted+".hasValue() == "+stored+".hasValue()")
		}
	})
	return and(terms...)
}

// visit calls the function for each part that must be compared.
func (r *reads) visit(path string, compare func(path string, part *reads)) {
	if r.everything || r.items != nil && r.fields != nil {
		compare(path, everything)
		return
	}
	if r.presence || r.items != nil {
		compare(path, r)
	}
	for _, step := range slices.Sorted(maps.Keys(r.fields)) {
		r.fields[step].visit(path+step, compare)
	}
}

// projection lists what is read of each entry of an optional list.
func (r *reads) projection(list string, depth int) string {
	item := fmt.Sprint("i", depth)
	var parts []string
	r.items.visit(item, func(path string, part *reads) {
		switch {
		case part.everything || path == item:
			parts = append(parts, "dyn("+path+")")
		case part.items != nil:
			parts = append(parts, "dyn("+part.projection(path, depth+1)+")")
		default:
			parts = append(parts, "dyn("+path+".hasValue())")
		}
	})
	return fmt.Sprintf("%s.optMap(l, l.map(%s, [%s]))", list, item, strings.Join(parts, ", "))
}
