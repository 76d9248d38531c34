package tree

import (
	"maps"
	"slices"
	"strings"

	"github.com/google/cel-go/common/operators"
)

// Flow follows values through expressions, and marks the places that they depend on. It is the one analysis of
// an author's CEL. Whatever it does not know counts as reading all of its arguments.
type Flow struct {
	// Object stands for both object and oldObject.
	Object, Request *Place
	// Namespace is namespaceObject, and Reads has what each ReadFunction gives, by the source's key.
	Namespace *Place
	Reads     map[string]*Place
	// Item is the name item. A key that is just the item leads to ByItem.
	Item *Place
	// Values has what each node can be.
	Values map[*Node]Value
}

// Value is what an expression can give.
type Value struct {
	// Places are the parts of the input that it can be, unchanged.
	Places    []*Place
	Constants []*Node
	// Built is what a list holds that the expression builds.
	Built *Value
	// Computed is true if it can be anything else.
	Computed bool
}

// Follow finds what the values of some expressions depend on. It passes over nil.
func Follow(expressions ...*Node) *Flow {
	f := &Flow{Object: &Place{}, Request: &Place{}, Namespace: &Place{}, Reads: map[string]*Place{}, Item: &Place{}, Values: map[*Node]Value{}}
	for _, expression := range expressions {
		if expression != nil {
			f.Use(expression)
		}
	}
	return f
}

// Use follows one more expression.
func (f *Flow) Use(expression *Node) { f.Pass(expression).use() }

// Pass follows an expression without using its value.
func (f *Flow) Pass(expression *Node) Value {
	at := func(p *Place) Value { return Value{Places: []*Place{p}} }
	return f.follow(expression, map[string]Value{"object": at(f.Object), "oldObject": at(f.Object), "request": at(f.Request), "item": at(f.Item),
		NamespaceName: at(f.Namespace)})
}

// Over says that the item stands for each entry of a list.
func (f *Flow) Over(list *Node) { f.Item.like = new(f.Pass(list).Entry()) }

func (v Value) or(other Value) Value {
	v.Places, v.Constants, v.Computed = merged(v.Places, other.Places), merged(v.Constants, other.Constants), v.Computed || other.Computed
	if v.Built != nil && other.Built != nil {
		v.Built = new(v.Built.or(*other.Built))
	} else if other.Built != nil {
		v.Built = other.Built
	}
	return v
}

func merged[T comparable](some, more []T) []T {
	some = slices.Clip(some)
	for _, item := range more {
		if !slices.Contains(some, item) {
			some = append(some, item)
		}
	}
	return some
}

func union(values []Value) (all Value) {
	for _, v := range values {
		all = all.or(v)
	}
	return all
}

func (v Value) mark(reads Reads) Value {
	for _, p := range v.Places {
		p.Reads |= reads
	}
	return v
}

func (v Value) use() {
	if v.mark(Whole); v.Built != nil {
		v.Built.use()
	}
}

func (v Value) step(step string) (next Value) {
	for _, p := range v.Places {
		next.Places = append(next.Places, p.child(step))
	}
	for _, constant := range v.Constants {
		for pair := range slices.Chunk(constant.Args, 2) {
			if key, _ := pair[0].AsText(); step == Each {
				next = next.or(constantValue(pair[0]))
			} else if key == step || strings.HasPrefix(step, special) {
				next = next.or(constantValue(pair[1]))
			}
		}
	}
	next.Computed = v.Computed
	return next
}

// Entry is what a loop over the value sees.
func (v Value) Entry() Value {
	if v.Built != nil {
		return v.step(Each).or(*v.Built)
	}
	return v.step(Each)
}

// maxPlaces keeps keys that are chosen from long lists from multiplying.
const maxPlaces = 64

func (f *Flow) index(of, key Value) (found Value) {
	key.use()
	if key.only() == f.Item {
		found = of.step(ByItem)
	} else if texts, known := key.texts(); known && len(texts)*len(of.Places) <= maxPlaces {
		for _, text := range texts {
			found = found.or(of.step(text))
		}
	} else if p := key.only(); p != nil && p.Step == Each && slices.Contains(of.Places, p.Parent) {
		found = of.mark(Whole).step(EachValue)
	} else {
		found = of.mark(Whole).step(AnyValue)
	}
	if of.Built != nil {
		found = found.or(*of.Built)
	}
	return found
}

func (v Value) only() *Place {
	if len(v.Places) == 1 && len(v.Constants) == 0 && v.Built == nil && !v.Computed {
		return v.Places[0]
	}
	return nil
}

// texts lists all that the value can be, if that is known and is text.
func (v Value) texts() (texts []string, known bool) {
	for _, p := range v.Places {
		if p.like == nil || len(p.like.Places) > 0 {
			return nil, false
		}
		v = v.or(*p.like)
	}
	for _, constant := range v.Constants {
		text, isText := constant.AsText()
		if !isText || strings.HasPrefix(text, special) {
			return nil, false
		}
		texts = append(texts, text)
	}
	return texts, len(texts) > 0 && v.Built == nil && !v.Computed
}

// isMap is true of what is certainly no list, so that `in` asks for a key.
func (v Value) isMap() bool {
	return slices.ContainsFunc(v.Constants, func(n *Node) bool { return n.Form == MapForm }) ||
		len(v.Places) > 0 && !slices.ContainsFunc(v.Places, func(p *Place) bool { return !p.isMap() })
}

// constantValue is that of a constant, or of a list or mapping of them.
func constantValue(n *Node) (v Value) {
	if n = undyn(n); n.Form != ListForm {
		return Value{Constants: []*Node{n}}
	}
	v.Built = &Value{}
	for _, entry := range n.Args {
		v.Built = new(v.Built.or(constantValue(entry)))
	}
	return v
}

// joined is a sum of two known texts, such as a prefix and a key.
func joined(left, right Value) (sum Value, known bool) {
	beginnings, known := left.texts()
	endings, alsoKnown := right.texts()
	if !known || !alsoKnown || len(beginnings)*len(endings) > maxPlaces {
		return sum, false
	}
	left.or(right).use()
	for _, beginning := range beginnings {
		for _, ending := range endings {
			sum.Constants = append(sum.Constants, Text(beginning+ending))
		}
	}
	return sum, true
}

func (f *Flow) follow(n *Node, names map[string]Value) Value {
	args := make([]Value, len(n.Args))
	for i, arg := range n.Args {
		if i == 1 && len(n.Locals) > 0 {
			names = within(n, args[0], names)
		}
		args[i] = f.follow(arg, names)
	}
	f.Values[n] = f.apply(n, args, names)
	return f.Values[n]
}

// within gives the names inside a loop.
func within(loop *Node, subject Value, names map[string]Value) map[string]Value {
	names = maps.Clone(names)
	switch {
	case loop.Form == BindForm:
		names[loop.Locals[0]] = subject
	case loop.IsLoop("optMap", "optFlatMap"):
		names[loop.Locals[0]] = subject.mark(Presence)
	case len(loop.Locals) == 1:
		names[loop.Locals[0]] = subject.mark(Count).Entry()
	default:
		subject.use()
		names[loop.Locals[0]], names[loop.Locals[1]] = Value{Computed: true}, subject.step(EachValue).or(Value{Computed: subject.Built != nil})
	}
	return names
}

func (f *Flow) apply(n *Node, args []Value, names map[string]Value) Value {
	isNull := func(i int) bool { return n.Args[i].Is(ConstantForm, "null") }
	switch last := len(args) - 1; {
	case n.Form == NameForm:
		value, bound := names[n.Text]
		value.Computed = value.Computed || !bound
		return value
	case n.Form == ConstantForm, n.Form == MapForm && isConstant(n):
		return Value{Constants: []*Node{n}}
	case n.Form == FieldForm:
		return args[0].step(strings.TrimPrefix(n.Text, "?"))
	case n.Is(OperatorForm, operators.Index, operators.OptIndex):
		return f.index(args[0], args[1])
	case n.Is(FunctionForm, ReadFunction):
		union(args).use()
		key, _ := n.Args[1].AsText()
		if f.Reads[key] == nil {
			f.Reads[key] = &Place{}
		}
		return Value{Places: []*Place{f.Reads[key]}}
	case n.Form == ListForm:
		return Value{Built: new(union(args))}
	case n.Form == OptionalForm:
		return args[0].mark(Presence)
	case n.Bare() != n, last == 0 && (n.Is(FunctionForm, "dyn") || n.Is(MethodForm, "value")):
		return args[0]
	case n.Form == BindForm, n.IsLoop("optMap", "optFlatMap"), n.Is(MethodForm, "of") && n.Args[0].Is(NameForm, "optional"):
		return args[last]
	case n.Is(MethodForm, "orValue", "or") && last == 1:
		// To whatever reads on, an empty default is the same as nothing.
		if fallback := n.Args[1]; len(fallback.Args) > 0 || fallback.Form != ListForm && fallback.Form != MapForm {
			args[0].mark(Presence)
		}
		return union(args)
	case n.Is(OperatorForm, operators.Conditional):
		args[0].use()
		return union(args[1:])
	case n.Is(OperatorForm, operators.Add):
		if sum, known := joined(args[0], args[1]); known {
			return sum
		}
		// A sum of lists has their entries. Any other sum is computed, and whatever reads it reads its parts.
		sum := union(args)
		sum.Computed, sum.Constants = sum.Computed || len(sum.Constants) > 0 || sum.Built == nil && len(sum.Places) < 2, nil
		return sum
	case n.IsLoop("filter"):
		args[1].use()
		return Value{Built: new(args[0].Entry())}
	case n.IsLoop("map"):
		union(args[1:last]).use()
		return Value{Built: &args[last]}
	case n.IsLoop("all", "exists", "exists_one"):
		args[1].use()
	case last == 0 && (n.Is(FunctionForm, "has") || n.Is(MethodForm, "hasValue")):
		args[0].mark(Presence)
	case n.Is(OperatorForm, operators.Equals, operators.NotEquals) && (isNull(0) || isNull(1)):
		union(args).mark(Nullness)
	case last == 0 && (n.Is(FunctionForm, "size") || n.Is(MethodForm, "size")):
		if args[0].mark(Size).Computed {
			args[0].use()
		}
	case n.Is(OperatorForm, operators.In) && args[1].isMap():
		f.index(args[1], args[0]).mark(Presence)
	default:
		union(args).use()
	}
	return Value{Computed: true}
}
