package budget

import (
	"fmt"
	"math"
	"strings"

	"github.com/google/cel-go/common/operators"
)

// namespaces are the first parts of function names such as sets.contains.
var namespaces = []string{"format", "ip", "lists", "optional", "sets", "strings"}

const (
	// perCharacter is the charge for reading a string, and perPatternCharacter that for a regular expression.
	perCharacter        = 0.1
	perPatternCharacter = 0.25
	// bytesPerCharacter converts a string's size() for the functions that are charged by the byte.
	bytesPerCharacter = 4
	// longestScalar bounds string() of a number, a time or an address.
	longestScalar = 64
	// longestFormat bounds the regular expressions of the format library.
	longestFormat = 1200
)

// rounded bounds size times rate as the tracker computes it: rounded up, with 1 as the size of a scalar.
func rounded(size polynomial, rate float64) polynomial {
	if size.isConstant() {
		return constant(math.Ceil(max(1, size[constantTerm]) * rate))
	}
	return size.scaled(rate).add(constant(1), 1)
}

func reading(size polynomial) polynomial { return rounded(size, perCharacter) }

func matching(subject, pattern polynomial) polynomial {
	return reading(subject.plus(constant(1))).times(rounded(pattern, perPatternCharacter))
}

// apply charges for a call and describes its result. Where releases differ, it charges the higher price.
func (a *analysis) apply(function string, arguments []value) value {
	// Missing arguments are a type error, which compiling reports.
	arguments = append(arguments, value{}, value{}, value{})
	x, y := arguments[0], arguments[1]
	cost, result := constant(1), scalar
	switch function {
	case operators.LogicalAnd, operators.LogicalOr:
		return scalar
	case "or", "orValue":
		return a.either(x, y)

	case operators.LogicalNot, operators.Negate, operators.NotStrictlyFalse, operators.Subtract, operators.Multiply, operators.Divide, operators.Modulo,
		"size", "type", "bool", "int", "uint", "double", "duration", "timestamp", "hasValue",
		"getDate", "getDayOfMonth", "getDayOfWeek", "getDayOfYear", "getFullYear", "getHours", "getMilliseconds", "getMinutes", "getMonth", "getSeconds",
		"sign", "asInteger", "isInteger", "asApproximateFloat", "isGreaterThan", "isLessThan", "compareTo", "add", "sub", "major", "minor", "patch",
		"masked", "prefixLength", "family", "isUnspecified", "isLoopback", "isLinkLocalMulticast", "isLinkLocalUnicast", "isGlobalUnicast":
	case "dyn", "value", "optional.of", "optional.ofNonZeroValue":
		result = x
	case "optional.none":
		result = value{}
	case "first", "last":
		result = a.item(x, "")

	case operators.Equals, operators.NotEquals, operators.Less, operators.LessEquals, operators.Greater, operators.GreaterEquals:
		cost = reading(smaller(x.length(), y.length()))
	case operators.Add:
		if x.kinds != 0 && y.kinds != 0 {
			result = a.both(x, y)
		}
		if x.kinds&y.kinds&(stringKind|bytesKind) != 0 {
			cost = reading(result.length())
			// The result may be a new string, so it is no longer a map's own key.
			result.size = result.size.or(constant(1))
		}
	case operators.In:
		cost = rounded(y.length(), 1)
	case "sets.contains", "sets.intersects", "sets.equivalent":
		cost.add(rounded(x.length(), 1).times(rounded(y.length(), 1)), 2)

	case "startsWith", "endsWith":
		// Older releases charge for the string, and newer ones for the prefix.
		cost = reading(x.length().or(y.length()))
	case "contains":
		cost = reading(x.length()).times(reading(y.length()))
	case "matches":
		cost = matching(x.length(), y.length())
	case "find":
		cost, result = matching(x.length(), y.length()), text(x.length())
	case "findAll":
		cost, result = matching(x.length(), y.length()), a.pieces(x.length())
	case "split":
		cost, result = rounded(x.length(), 2*perCharacter), a.pieces(x.length())
	case "lowerAscii", "upperAscii", "substring", "trim", "charAt":
		cost, result = reading(x.length()), text(x.length())
	case "replace":
		cost = rounded(x.length(), 2*perCharacter)
		result = text(x.length().plus(constant(1)).times(arguments[2].length()).add(x.length(), 1))
	case "join":
		loop := a.newMark()
		result = text(a.item(x, loop).length().plus(y.length()).summed(loop, x.count()))
		cost = rounded(result.size, 2*perCharacter)
	case "format":
		cost, result = reading(x.length()), text(unknown("what format() returns"))
	case "strings.quote":
		cost, result = reading(x.length()), text(x.length().scaled(2).plus(constant(2)))
	case "string":
		result = text(x.length().or(constant(longestScalar)))
		if x.kinds&bytesKind != 0 {
			cost = reading(x.length())
		}
	case "bytes":
		cost, result = reading(x.length()), value{kinds: bytesKind, size: x.length().scaled(bytesPerCharacter).plus(constant(1))}

	case "isSorted", "sum", "indexOf", "lastIndexOf", "includes":
		cost = a.traversal(x)
	case "min", "max":
		cost, result = a.traversal(x), a.item(x, "")
	case "sort", "distinct":
		count := rounded(x.length(), 1)
		cost, result = count.times(count).scaled(2+perCharacter).add(constant(1+listCost), 1), x

	case "quantity", "isQuantity", "semver", "isSemver", "ip", "isIP", "cidr", "isCIDR", "isURL":
		cost = reading(x.length())
	case "ip.isCanonical":
		cost = rounded(x.length(), 2*perCharacter)
	case "containsIP", "containsCIDR":
		cost = reading(y.length()).add(constant(8), 1)
	case "url":
		// Escaping makes three characters of a byte.
		cost, result = reading(x.length()), text(x.length().scaled(3*bytesPerCharacter))
	case "getScheme", "getHost", "getHostname", "getPort", "getEscapedPath":
		result = x
	case "getQuery":
		result = a.pieces(x.length())
		result.entry = new(a.pieces(x.length()))
	case "validate":
		cost, result = matching(y.length(), constant(longestFormat)), list(unknown("what validate() returns"), "", text(unknown("what validate() returns")))
	default:
		if !strings.HasPrefix(function, "format.") {
			return a.fail(fmt.Errorf("the cost of %s() is not known", function))
		}
	}
	a.cost.add(cost, 1)
	return result
}

// pieces is a list of strings that are cut from one string.
func (a *analysis) pieces(length polynomial) value {
	loop := a.newMark()
	return list(length.plus(constant(2)), loop, text(length.times(polynomial{string(loop): 1})))
}

// traversal is the cost of reading all of a string, or of a list of strings and scalars. A map, or a
// list of collections, never fits: the tracker would descend into it to any depth.
func (a *analysis) traversal(v value) polynomial {
	const rate = bytesPerCharacter * perCharacter
	loop := a.newMark()
	item := a.item(v, loop)
	if v.entry != nil || item.item != nil {
		return unknown("a list of lists or maps that it searches")
	}
	cost := rounded(item.length(), rate).add(value{paths: item.paths}.count(), tooMuch).summed(loop, v.count())
	if v.kinds&(stringKind|bytesKind) != 0 {
		cost.add(rounded(v.length(), rate), 1)
	}
	return cost.add(value{paths: v.paths}.measure(ofMaps), tooMuch).add(constant(1), 1)
}

// smaller picks a bound for a comparison, which is charged for the smaller operand. Either would do,
// so it picks the one that is less work to measure. A create has no oldObject to measure.
func smaller(p, q polynomial) polynomial {
	work := func(p polynomial) (total float64) {
		for term, weight := range p {
			if term == constantTerm {
				total += min(weight/tooMuch, 0.5)
			}
			for _, measure := range factors(term) {
				switch {
				case strings.HasPrefix(measure, ofUnknown):
					total += tooMuch
				case strings.HasPrefix(measure[1:], "oldObject"):
					total++
				default:
					total += 2
				}
			}
		}
		return total
	}
	if work(p) < work(q) {
		return p
	}
	return q
}
