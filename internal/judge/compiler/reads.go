package compiler

import (
	"maps"
	"slices"
	"strings"

	"github.com/google/cel-go/common/operators"
)

// reads is the part of a value that an expression depends on.
type reads struct {
	everything bool
	// fields is keyed by the optional step that leads to each, such as .?spec.
	fields map[string]*reads
}

var everything = &reads{everything: true}

// readsOf finds what some expressions read of `object`.
func readsOf(expressions ...*node) *reads {
	found := &reads{}
	for _, expression := range expressions {
		found.follow(expression, everything)
	}
	return found
}

// follow records what the object must supply for the wanted part of a node's value.
func (r *reads) follow(n *node, wanted *reads) {
	if n.is(nameForm, "object") {
		r.add(wanted)
	} else if step := stepOf(n); step != "" {
		r.follow(n.args[0], &reads{fields: map[string]*reads{step: wanted}})
	} else {
		for _, arg := range n.args {
			r.follow(arg, everything)
		}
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
	r.everything = r.everything || more.everything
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

// unchanged is true if the stored and the submitted object agree in all of it.
func (r *reads) unchanged() string { return r.sameAt("") }

func (r *reads) sameAt(path string) string {
	if r.everything {
		return "object" + path + " == oldObject" + path
	}
	var terms []string
	for _, step := range slices.Sorted(maps.Keys(r.fields)) {
		terms = append(terms, r.fields[step].sameAt(path+step))
	}
	return and(terms...)
}
