// Package budget predicts what an API server will charge for a CEL expression, and writes the CEL that
// tests whether a request is small enough for it. An API server cancels an expression that costs more
// than Limit, and a policy then refuses the request however harmless it is.
//
// For example, `object.spec.containers.all(c, c.env.all(e, e.name.matches('^[A-Z_]+$')))` costs at most
// a constant, plus so much for each container, for each variable, and for each character of the
// variables' names. Of works out those weights, and Fits writes the CEL that measures the request.
package budget

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"sync"

	"github.com/google/cel-go/common"
	"github.com/google/cel-go/parser"
)

// Limit is what an API server allows one expression to cost.
const Limit = 1_000_000

// Cost is an upper bound on an expression's cost, in terms of the request's size. The zero Cost is nothing.
type Cost struct{ bound polynomial }

// The parser expands only the macros that every release expands in the same way.
var newParser = sync.OnceValues(func() (*parser.Parser, error) {
	return parser.NewParser(parser.EnableOptionalSyntax(true), parser.EnableIdentEscapeSyntax(true), parser.Macros(parser.AllMacros...))
})

// Of bounds the cost of an expression over object, oldObject and request, on Kubernetes 1.30 and later.
// The error says why there is no bound.
func Of(expression string) (Cost, error) {
	reader, err := newParser()
	if err != nil {
		return Cost{}, err
	}
	parsed, problems := reader.Parse(common.NewTextSource(expression))
	if found := problems.GetErrors(); len(found) > 0 {
		return Cost{}, fmt.Errorf("it does not parse: %s", found[0].Message)
	}
	a := &analysis{cost: polynomial{}}
	a.evaluate(parsed.Expr(), nil)
	if a.err != nil {
		return Cost{}, a.err
	}
	if what := a.cost.unknown(); what != "" {
		return Cost{}, errors.New("its cost depends on the size of " + what + ", which cannot be predicted")
	}
	return Cost{a.cost}, nil
}

// Plus is the cost of evaluating both expressions as parts of one.
func (c Cost) Plus(other Cost) Cost { return Cost{c.bound.plus(other.bound)} }

// Least is the cost for the smallest request, and whether it is the same for every request.
func (c Cost) Least() (cost int, constant bool) {
	return int(min(c.bound[constantTerm], 2*Limit)), c.bound.isConstant()
}

// Measures counts the sizes and products of sizes that the cost depends on.
func (c Cost) Measures() int { return len(c.bound) }

var (
	weights = regexp.MustCompile(`([ (])\d+( \* |\.\d)`)
	// measurings remembers the cost of tests that differ only in their weights. Parsing one takes far longer than writing it.
	measurings sync.Map
)

func ofMeasuring(test string) (Cost, error) {
	test = weights.ReplaceAllString(test, "${1}2${2}")
	known, _ := measurings.LoadOrStore(test, sync.OnceValues(func() (Cost, error) { return Of(test) }))
	return known.(func() (Cost, error))()
}

// stageCost covers the CEL that joins one stage of Fits to the next.
const stageCost = 50

// Fits writes a CEL test that is true only if the cost, together with the test's own, is at most limit.
// The test cannot fail, and never costs more than limit itself. It is "true" or "false" if the request's
// size does not matter. The error is for a test that would be too long for an API server to compile.
func (c Cost) Fits(limit int) (string, error) {
	// Measuring loops over lists, which costs something too. So an earlier stage bounds that cost first,
	// from the lengths of those lists. Each earlier stage has one level of loops fewer, and the first has none.
	var stages []string
	bound, room := c.bound, float64(limit)
	for {
		room -= bound[constantTerm]
		if bound.isConstant() {
			break
		}
		stage := measuring(bound)
		own, err := ofMeasuring(stage)
		if err != nil {
			return "", fmt.Errorf("it reads too many fields for a policy to measure: %w", err)
		}
		stages, bound, room = append(stages, stage), own.bound, room-stageCost
	}
	if room < 0 || len(stages) == 0 {
		return strconv.FormatBool(room >= 0), nil
	}
	test := ""
	for i, stage := range stages {
		if i < len(stages)-1 {
			stage = "used + " + stage
		}
		if test != "" {
			test = " && " + test
		}
		test = fmt.Sprintf("[%s].all(used, used <= %.1f%s)", stage, room*scale, test)
	}
	if _, err := ofMeasuring(test); err != nil {
		return "", fmt.Errorf("it reads too many fields for a policy to measure: %w", err)
	}
	return test, nil
}
