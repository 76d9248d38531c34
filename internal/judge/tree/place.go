package tree

import (
	"maps"
	"slices"
	"strings"
)

// Place is a part of an expression's input, such as each entry of an object's spec.containers.
type Place struct {
	Parent *Place
	// Step leads here from the parent: a field, a key, or one of the special steps.
	Step     string
	Reads    Reads
	children map[string]*Place
	// like is set for Flow.Item. It is what the entries are that the item stands for.
	like *Value
}

// Reads is what an expression depends on at a place.
type Reads int

// What can be read.
const (
	// Presence is whether the value is there, and Nullness also whether it is null.
	Presence Reads = 1
	Nullness       = 2 | Presence
	// Count is how many entries there are, as a loop needs. Size is also asking for that number.
	Count Reads = 4
	Size        = 8 | Count
	Whole Reads = 16
)

// The special steps.
const (
	special = "\x00"
	// Each is each entry of a list, or each key of a map, and EachValue each value of a map in turn.
	Each      = special + "each"
	EachValue = special + "each value"
	// AnyValue is under a key or an index that is not known, and ByItem under the one that Flow.Item is.
	AnyValue = special + "any value"
	ByItem   = special + "by item"
)

func (p *Place) child(step string) *Place {
	if p.children == nil {
		p.children = map[string]*Place{}
	}
	if p.children[step] == nil {
		p.children[step] = &Place{Parent: p, Step: step}
		if p.like != nil {
			p.children[step].like = new(p.like.step(step))
		}
	}
	return p.children[step]
}

// IsField reports whether a named field or key leads here.
func (p *Place) IsField() bool { return p.Parent != nil && !strings.HasPrefix(p.Step, special) }

// IsRead reports whether anything at the place or below it is. It is false of nil.
func (p *Place) IsRead() bool { return p != nil && (p.Reads != 0 || len(p.Children()) > 0) }

// IsWhole reports whether all that is at the place is read. It is false of nil.
func (p *Place) IsWhole() bool { return p != nil && (p.Reads&Whole != 0 || p.Parent.IsWhole()) }

// Children are the places just below that are read, in order.
func (p *Place) Children() (children []*Place) {
	for _, step := range slices.Sorted(maps.Keys(p.children)) {
		if p.children[step].IsRead() {
			children = append(children, p.children[step])
		}
	}
	return children
}

// Named is the place at the end of a path, if the expression spells that path out. Otherwise it is nil.
func (p *Place) Named(path ...string) *Place {
	for _, step := range path {
		if p == nil {
			break
		}
		p = p.children[step]
	}
	return p
}

// At is the place at the end of a path if it is read, also as part of a whole. Otherwise it is nil.
func (p *Place) At(path ...string) *Place {
	if found := p.Named(path...); found.IsRead() || found.IsWhole() {
		return found
	}
	for i := range path {
		if p.Named(path[:i]...).IsWhole() {
			return &Place{Reads: Whole}
		}
	}
	return nil
}

// MarkVisited has every place below count as read that an expression goes to, even if it drops the value.
func (p *Place) MarkVisited() {
	for _, child := range p.children {
		if child.MarkVisited(); !child.IsRead() {
			child.Reads |= Presence
		}
	}
}

// isMap is true of the places that hold a mapping in every kind that has them.
func (p *Place) isMap() bool {
	switch {
	case p.like != nil:
		return p.like.isMap()
	case p.Parent == nil:
		return true
	case p.Step == Each:
		return strings.HasSuffix(strings.ToLower(p.Parent.Step), "containers")
	}
	return slices.Contains([]string{"metadata", "spec", "securityContext", "nodeSelector"}, p.Step) ||
		slices.Contains([]string{"metadata.labels", "metadata.annotations", ".data", ".binaryData", "resources.limits", "resources.requests"}, p.Parent.Step+"."+p.Step)
}

// ReadsOnly reports whether nothing is read but what lies at or under the paths, which are written with dots.
func (p *Place) ReadsOnly(paths ...string) bool {
	if slices.Contains(paths, "") {
		return true
	}
	return p.Reads&^Nullness == 0 && !slices.ContainsFunc(p.Children(), func(child *Place) bool {
		var below []string
		for _, path := range paths {
			if first, rest, _ := strings.Cut(path, "."); first == child.Step {
				below = append(below, rest)
			}
		}
		return below == nil || !child.ReadsOnly(below...)
	})
}
