package budget

import (
	"cmp"
	"slices"
	"strings"
)

// kinds is a set of the types that change what a call costs. Any other type is a scalar.
type kinds uint8

const (
	stringKind kinds = 1 << iota
	bytesKind
	collectionKind
)

// value is what is known of an expression's result: it is at one of some paths, or it was computed.
// An optional is treated as its content. The zero value is an error, or an empty optional.
type value struct {
	kinds kinds
	// paths says how many times each path is counted, since a list can be joined to itself.
	paths polynomial

	// The rest describes a computed value. size bounds its size(), and is 1 for a scalar.
	size polynomial
	// item is a list's item or a map's key. In it, loop marks the current one.
	item *value
	loop mark
	// entry is a map's value.
	entry *value
}

var scalar = value{size: constant(1)}

func text(size polynomial) value { return value{kinds: stringKind, size: size.or(constant(1))} }

func list(count polynomial, loop mark, item value) value {
	return value{kinds: collectionKind, size: count, item: &item, loop: loop}
}

func root(name string) value {
	return value{kinds: collectionKind, paths: polynomial{name: 1}}
}

// step follows each of the value's paths one step further.
func (v value) step(step string) value {
	next := value{paths: make(polynomial, len(v.paths))}
	for path, times := range v.paths {
		next.kinds, next.paths[path+step] = stringKind|collectionKind, times
	}
	return next
}

// measure is the value's size, where of says which types count at its paths.
func (v value) measure(of string) polynomial {
	total := v.size.scaled(1)
	for path, times := range v.paths {
		if longest := longestString(path); longest == 0 {
			total[of+path] += times
		} else if of == ofAny {
			total[constantTerm] += times * longest
		}
	}
	return total
}

func (v value) length() polynomial { return v.measure(ofAny) }

func (v value) count() polynomial { return v.measure(ofCollections) }

// longestString is the limit that Kubernetes puts on the string at a path, or 0 if it puts none.
// Names are not here: that of a Role, for example, can have any length.
func longestString(path string) float64 {
	name, steps, _ := strings.Cut(strings.ReplaceAll(path, `"`, ""), stepSeparator)
	first, rest, _ := strings.Cut(steps, stepSeparator)
	switch {
	case name == "request" && slices.Contains([]string{"operation", "namespace", "subResource", "requestSubResource"}, steps):
		return 63
	case name == "request" && slices.Contains([]string{"kind", "resource", "requestKind", "requestResource"}, first) && rest != "":
		return 253
	case name == "request" && first == "userInfo" && rest == "username":
		// Nothing limits it, but a far longer one costs only its own caller, and fails the tests of exemptions first.
		return 512
	case name == "request" || first != "metadata":
		return 0
	case rest == "namespace":
		return 63
	case !strings.HasPrefix(rest, "labels"+stepSeparator):
		return 0
	case strings.Contains(path, fieldStep("labels")+eachStep):
		return 253 + 1 + 63
	}
	return 63
}

func (v value) renamed(from, to mark) value {
	v.paths, v.size = v.paths.renamed(from, to), v.size.renamed(from, to)
	if v.item != nil {
		v.item = new(v.item.renamed(from, to))
	}
	if v.entry != nil {
		v.entry = new(v.entry.renamed(from, to))
	}
	return v
}

// weight is how much work the value is to copy.
func (v *value) weight() int {
	if v == nil {
		return 0
	}
	return 1 + len(v.paths) + len(v.size) + v.item.weight() + v.entry.weight()
}

// either covers a result that is one of two values.
func (a *analysis) either(v, w value) value { return a.merge(&v, &w, polynomial.or) }

// both covers two lists joined, or the items of both.
func (a *analysis) both(v, w value) value { return a.merge(&v, &w, polynomial.plus) }

func (a *analysis) merge(v, w *value, combine func(p, q polynomial) polynomial) value {
	v, w = cmp.Or(v, &value{}), cmp.Or(w, &value{})
	merged := value{kinds: v.kinds | w.kinds, paths: combine(v.paths, w.paths), size: combine(v.size, w.size)}
	if v.item != nil || w.item != nil {
		merged.loop = a.newMark()
		merged.item = new(a.merge(v.computedItem(merged.loop), w.computedItem(merged.loop), combine))
	}
	if v.entry != nil || w.entry != nil {
		merged.entry = new(a.merge(v.entry, w.entry, combine))
	}
	return merged
}

func (v *value) computedItem(loop mark) *value {
	if v.item == nil {
		return nil
	}
	return new(v.item.renamed(v.loop, loop))
}

// item is the item that a loop over v has reached. With no loop, it is any one item.
func (a *analysis) item(v value, loop mark) value {
	return a.merge(new(v.step(eachStep+string(loop))), v.computedItem(loop), polynomial.plus)
}

// field is v.name, or v[name] for a literal name.
func (a *analysis) field(v value, name string) value {
	return a.merge(new(v.step(fieldStep(name))), v.entry, polynomial.or)
}

// index is v[key] for any other key.
func (a *analysis) index(v, key value) value {
	found := v.step(valueStep)
	if key.kinds == 0 {
		found = v.step(eachStep)
	}
	// A loop over a map's own keys reads each of its values once.
	if len(v.paths) == 1 && len(key.paths) == 1 && len(key.size) == 0 {
		for path := range v.paths {
			for keyPath, times := range key.paths {
				if loop, own := strings.CutPrefix(keyPath, path+eachStep); own && !strings.Contains(loop, stepSeparator) {
					found.paths = polynomial{path + valueStep + loop: times}
				}
			}
		}
	}
	return a.merge(new(a.merge(&found, v.entry, polynomial.or)), v.computedItem(""), polynomial.or)
}
