package tree

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/checker"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"
	"k8s.io/apiserver/pkg/cel/library"
)

// The sizes at which costs are estimated. docs/enforcement.md states them to users.
var (
	// entriesByField and entriesByDepth are how many entries a list or a map has. The depth is the number of lists around it.
	entriesByField = map[string]int{"containers": 30, "initContainers": 10, "ephemeralContainers": 10, "env": 200,
		"groups": 1000, "subjects": 500, "data": 1000, "binaryData": 1000}
	entriesByDepth = []int{100, 20, 10}
	// textByField is the length of all the values of a map together, and textByDepth that of other text, on average.
	textByField = map[string]int{"data": 1 << 20, "binaryData": 1 << 20, "annotations": 256 << 10}
	textByDepth = []int{1024, 128, 64}
)

const (
	// computedSize is assumed of text or a list that an expression computes, where cel-go cannot tell.
	computedSize = 64
	// pieceSize is the average length of the pieces into which a long text is split.
	pieceSize = 64
)

// Cost is an estimate of the most that an API server charges for expressions, in its own units.
// A named part counts once however often it is added, as it does among a policy's variables.
type Cost struct {
	Units int
	named map[ID]bool
}

// Add counts an expression.
func (c *Cost) Add(n *Node) {
	switch {
	case n.Form == NamedForm && c.named[n.id]:
		c.Units++
		return
	case n.Form == NamedForm:
		if c.named == nil {
			c.named = map[ID]bool{}
		}
		c.named[n.id] = true
	case n.Form == AuthoredForm || len(n.Locals) > 0 && !n.bindsInput():
		c.Units += estimate(n)
		n.Replace(NamedForm, func(part *Node) *Node {
			c.Add(part)
			return part
		})
		return
	}
	// The program's own steps outside loops are few, and only their order of magnitude matters.
	c.Units += len(n.Args)
	for _, arg := range n.Args {
		c.Add(arg)
	}
}

var estimates sync.Map

func estimate(n *Node) int {
	known, _ := estimates.LoadOrStore(n.id, sync.OnceValue(func() int {
		checked, issues := sizedEnv().Compile(withSizes(n, Follow(n)).String())
		if issues.Err() != nil {
			return math.MaxInt32
		}
		e := &estimator{}
		e.SizeEstimator = e
		cost, _ := sizedEnv().EstimateCost(checked, e) // It fails only on a bad option.
		return int(min(cost.Max, math.MaxInt32))
	}))
	return known.(func() int)()
}

// cel-go's estimator loses track of a field behind an optional, a sum or a loop. So each value that comes from the
// input is wrapped as sized(VALUE, SIZE, STEPS), where the steps are the fields that were read to reach it.
var sizedEnv = sync.OnceValue(func() *cel.Env {
	value := cel.TypeParamType("T")
	return must(DialectOf(Newest).Everything.Extend(cel.Function("sized", cel.Overload("sized", []*cel.Type{value, cel.IntType, cel.IntType}, value))))
})

func withSizes(whole *Node, flow *Flow) *Node {
	isStep := func(n *Node) bool {
		return n.Form == FieldForm || n.Is(OperatorForm, operators.Index, operators.OptIndex)
	}
	var below func(n *Node) *Node
	sized := func(n *Node) *Node {
		// An API server builds a constant list or mapping only once.
		if entry := cmp.Or(constantField(n), undyn(n)); entry.Form != ConstantForm && isConstant(entry) || entry != undyn(n) {
			return Of("sized(dyn(null), _0, 0)", Int(max(len(entry.Args), len(entry.Text))))
		} else if n.Is(FunctionForm, "has") && constantField(n.Args[0]) != nil {
			return True
		}
		size, steps := 0, 0
		for _, p := range flow.Values[n].Places {
			size = max(size, p.size())
		}
		for step := n; isStep(step); step = step.Args[0] {
			steps++
		}
		if n.Is(MethodForm, "join") { // cel-go has lost the length of the entries.
			list := flow.Values[n.Args[0]]
			for _, p := range list.Entry().Places {
				size = max(size, p.size()*list.entries())
			}
			steps = size / 5
		}
		if n.Form == NamedForm { // It is counted apart.
			return Of("sized(dyn(null), _0, 1)", Int(max(size, flow.Values[n].entries())))
		} else if size == 0 || n.Is(OperatorForm, operators.Add) || n.Form == OptionalForm || n.Form > OptionalForm && n.Form != BindForm {
			return below(n)
		}
		return New(FunctionForm, "sized", below(n), Int(size), Int(steps))
	}
	below = func(n *Node) *Node {
		args := slices.Clone(n.Args)
		for i, arg := range args {
			if i == 0 && (isStep(n) && (isStep(arg) || arg.Form == NameForm) || n.Is(FunctionForm, "has")) {
				args[i] = below(arg)
			} else {
				args[i] = sized(arg)
			}
			// The entries of a list or a mapping must have one type, and a stand-in has none.
			if (n.Form == ListForm || n.Form == MapForm && i%2 == 1) && !n.Has(OptionalForm) {
				args[i] = New(FunctionForm, "dyn", args[i])
			}
		}
		return n.With(args...)
	}
	return sized(whole)
}

// entries is how long a list is that is built from the entries of others.
func (v Value) entries() (count int) {
	for _, p := range v.Entry().Places {
		for p.Step != Each && p.Step != EachValue && p.Parent != nil {
			p = p.Parent
		}
		if p.Parent != nil {
			count += p.Parent.size()
		}
	}
	return max(count, computedSize)
}

// constantField looks a field up in a mapping that is written out, such as a parameter. An absent one is an empty list.
func constantField(n *Node) *Node {
	if n.Form != FieldForm || n.Text[0] == '?' {
		return nil
	}
	from := cmp.Or(constantField(undyn(n.Args[0])), undyn(n.Args[0]))
	if from.Form != MapForm && !from.Is(ConstantForm, "null") {
		return nil
	}
	for pair := range slices.Chunk(from.Args, 2) {
		if key, _ := pair[0].AsText(); key == n.Text {
			return undyn(pair[1])
		}
	}
	return List()
}

func isConstant(n *Node) bool {
	n = undyn(n)
	return n.Form == ConstantForm || (n.Form == ListForm || n.Form == MapForm) && !slices.ContainsFunc(n.Args, func(arg *Node) bool { return !isConstant(arg) })
}

func undyn(n *Node) *Node {
	for n.Form == VariableForm || n.Is(FunctionForm, "dyn") && len(n.Args) == 1 {
		n = n.Args[0]
	}
	return n
}

// size is in entries if the expression loops over the place or names it as a list, and otherwise in characters.
func (p *Place) size() int {
	depth := 0
	for outer := p.Parent; outer != nil; outer = outer.Parent {
		if outer.Step == Each || outer.Step == EachValue {
			depth = min(depth+1, len(textByDepth)-1)
		}
	}
	switch {
	case entriesByField[p.Step] > 0 && p.IsField():
		return entriesByField[p.Step]
	case p.children[Each] != nil || p.children[EachValue] != nil:
		return entriesByDepth[depth]
	case p.Parent == nil:
		return computedSize
	case p.Step == Each || strings.HasSuffix(strings.ToLower(p.Step), "name") || p.Parent.Step == "labels":
		return textByDepth[min(depth+1, len(textByDepth)-1)]
	case textByField[p.Parent.Step] > 0 && p.Step == EachValue:
		return textByField[p.Parent.Step]/p.Parent.size() + 1
	case textByField[p.Parent.Step] > 0:
		return textByField[p.Parent.Step]
	}
	return textByDepth[depth]
}

// estimator is Kubernetes' own, with the sizes.
type estimator struct{ library.CostEstimator }

func (*estimator) EstimateSize(n checker.AstNode) *checker.SizeEstimate {
	if kind := n.Type().Kind(); kind == types.BoolKind || kind == types.IntKind || kind == types.DoubleKind {
		return nil
	}
	return &checker.SizeEstimate{Max: computedSize}
}

func (e *estimator) EstimateCallCost(function, overload string, target *checker.AstNode, args []checker.AstNode) *checker.CallEstimate {
	switch function {
	case "sized":
		number := func(i int) uint64 { return uint64(args[i].Expr().AsLiteral().(types.Int)) }
		return &checker.CallEstimate{CostEstimate: checker.FixedCostEstimate(number(2)), ResultSize: &checker.SizeEstimate{Max: number(1)}}
	case "startsWith", "endsWith":
		// Older API servers charge by the length of the text, as they do for lowerAscii.
		return &checker.CallEstimate{CostEstimate: e.CostEstimator.EstimateCallCost("lowerAscii", "", target, nil).CostEstimate}
	}
	estimate := e.CostEstimator.EstimateCallCost(function, overload, target, args)
	if (function == "split" || function == "findAll") && estimate != nil {
		estimate.ResultSize.Max = max(estimate.ResultSize.Max/pieceSize, 16) // Kubernetes expects a piece for each character.
	}
	return estimate
}
