package budget

import (
	"maps"
	"slices"
	"strconv"
	"strings"
)

// A path leads to values in a request. It is a root, such as "object", and then steps: a quoted field
// name, eachStep or valueStep. Those two lead to many values, unless a loop's mark follows them.
const (
	stepSeparator = "\x01"
	// eachStep leads to what a loop gives its variable: a list's items, or a map's keys.
	eachStep = stepSeparator + "e"
	// valueStep leads to a map's values.
	valueStep = stepSeparator + "v"
)

func fieldStep(name string) string { return stepSeparator + strconv.Quote(name) }

// mark stands for a loop. After a step it narrows the path to the loop's current item. As a measure of
// its own it is the current item's share of something that the loop divides up, such as a split string.
type mark string

func newMark(number int) mark { return mark("\x02" + strconv.Itoa(number) + "\x03") }

// A measure is one of these letters and then a path. It is the total size() of the values at the path.
const (
	// ofAny counts strings, lists and maps.
	ofAny = "s"
	// ofCollections counts only lists and maps.
	ofCollections = "c"
	// ofMaps counts only maps.
	ofMaps = "m"
	// ofUnknown is followed by a description in place of a path. A cost that has one is no bound.
	ofUnknown = "?"
)

// polynomial gives the weight of each term. A term is a product of measures, sorted and joined by
// factorSeparator. Methods return a new polynomial, except for add.
type polynomial map[string]float64

const (
	factorSeparator = "\x00"
	constantTerm    = ""
	// tooMuch is a weight that never fits. Weights stop there, so that measuring cannot overflow.
	tooMuch = 10 * Limit
)

func constant(n float64) polynomial { return polynomial{constantTerm: n} }

func unknown(what string) polynomial { return polynomial{ofUnknown + what: 1} }

func factors(term string) []string {
	return strings.FieldsFunc(term, func(r rune) bool { return r == rune(factorSeparator[0]) })
}

func product(measures []string) string {
	slices.Sort(measures)
	return strings.Join(measures, factorSeparator)
}

// add adds q times a weight to p, and returns p.
func (p polynomial) add(q polynomial, weight float64) polynomial {
	for term, w := range q {
		if w*weight > 0 {
			p[term] = min(p[term]+w*weight, 1e30)
		}
	}
	return p
}

func (p polynomial) plus(q polynomial) polynomial { return p.scaled(1).add(q, 1) }

func (p polynomial) scaled(weight float64) polynomial { return make(polynomial, len(p)).add(p, weight) }

// or bounds both p and q.
func (p polynomial) or(q polynomial) polynomial {
	result := p.scaled(1)
	for term, w := range q {
		result[term] = max(result[term], w)
	}
	return result
}

// These limits keep the analysis quick whatever the expression.
const (
	maxTerms  = 2000
	maxDegree = 8
)

func (p polynomial) times(q polynomial) polynomial {
	const tooComplex = "too many nested lists"
	if len(p)*len(q) > maxTerms {
		return unknown(tooComplex)
	}
	result := polynomial{}
	for a, weight := range p {
		for b, w := range q {
			measures := append(factors(a), factors(b)...)
			if len(measures) > maxDegree {
				return unknown(tooComplex)
			}
			result.add(polynomial{product(measures): w}, weight)
		}
	}
	return result
}

// renamed replaces a mark. With no new one, each measure of the current item becomes the total for all.
func (p polynomial) renamed(from, to mark) polynomial {
	if from == "" {
		return p
	}
	result := make(polynomial, len(p))
	for term, w := range p {
		if strings.Contains(term, string(from)) {
			term = product(factors(strings.ReplaceAll(term, string(from), string(to))))
		}
		result[term] += w
	}
	return result
}

// summed bounds the sum of p over the items of a loop. A term that measures the current item adds up to
// at most the same term in totals. Any other term is paid once for each item.
func (p polynomial) summed(loop mark, count polynomial) polynomial {
	ofItem, repeated := polynomial{}, polynomial{}
	for term, w := range p {
		if !strings.Contains(term, string(loop)) {
			repeated[term] = w
		} else if fromOneList(term, loop) {
			ofItem[term] = w
		}
	}
	return repeated.times(count).add(ofItem.renamed(loop, ""), 1)
}

// fromOneList is false of a term that is always zero. In a loop over containers + initContainers, the
// current item is from one list or the other, so a product of measures of both has a factor of zero.
func fromOneList(term string, loop mark) bool {
	var lists []string
	for _, measure := range factors(term) {
		if path, _, found := strings.Cut(measure, string(loop)); found && path != "" {
			lists = append(lists, path[1:len(path)-len(eachStep)])
		}
	}
	return len(slices.Compact(lists)) <= 1
}

func (p polynomial) isConstant() bool {
	_, has := p[constantTerm]
	return len(p) == 0 || len(p) == 1 && has
}

// unknown describes a size in p that cannot be predicted, or is empty.
func (p polynomial) unknown() string {
	for _, term := range slices.Sorted(maps.Keys(p)) {
		for _, measure := range factors(term) {
			if what, found := strings.CutPrefix(measure, ofUnknown); found {
				return what
			}
		}
	}
	return ""
}
