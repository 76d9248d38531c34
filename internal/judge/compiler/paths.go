package compiler

import (
	"strings"

	"github.com/google/cel-go/common/operators"
)

// pathOf writes the constant steps that lead to a node as optional ones, such as .?spec.?containers. The node's
// own value is optional if any of those steps was.
func pathOf(n *node) (path string, optional bool) {
	for ; stepOf(n) != ""; n = n.args[0] {
		path, optional = stepOf(n)+path, optional || n.text == operators.OptIndex || strings.HasPrefix(n.text, "?")
	}
	return path, optional
}

func rootOf(n *node) *node {
	for stepOf(n) != "" {
		n = n.args[0]
	}
	return n
}

// rewritePath replaces each read of one field of the submitted or the stored object. A test with has() becomes one
// with hasValue(), since has() takes nothing but a field.
func rewritePath(expression *node, wanted string, replace func(path *node, optional bool) *node) *node {
	isWanted := func(n *node) bool {
		path, _ := pathOf(n)
		return path == wanted && rootOf(n).is(nameForm, "object", "oldObject")
	}
	return expression.rewrite(func(n *node) *node {
		if n.is(functionForm, "has") && len(n.args) == 1 && isWanted(n.args[0]) {
			return &node{form: methodForm, text: "hasValue", args: []*node{replace(mustParse(rootOf(n.args[0]).text+wanted), true)}}
		} else if isWanted(n) {
			_, optional := pathOf(n)
			return replace(n, optional)
		}
		return nil
	})
}

// mustParse is for text that the compiler wrote.
func mustParse(text string) *node {
	parsed, err := parse(text)
	if err != nil {
		panic(err)
	}
	return parsed
}

// at is what is read at a path. It is nil if nothing is.
func (r *reads) at(steps ...string) *reads {
	for _, step := range steps {
		if r == nil || r.everything {
			return r
		}
		r = r.fields[step]
	}
	return r
}

// eachReads reports whether a field of a list's entries is read.
func (r *reads) eachReads(step string) bool {
	return r != nil && (r.everything || r.items.at(step) != nil)
}

func orNothing(r *reads) *reads {
	if r == nil {
		return &reads{}
	}
	return r
}

// readsOfBoth finds what an expression reads of either object.
func readsOfBoth(expression *node) *reads {
	found := &reads{}
	follow(expression, everything, map[string]*reads{"object": found, "oldObject": found})
	return found
}
