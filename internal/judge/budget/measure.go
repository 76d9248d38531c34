package budget

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// scale makes whole numbers of weights: the CEL counts in tenths of a unit of cost.
const scale = 10

// measuring writes the CEL for a polynomial without its constant. The result is a double, so that a
// product cannot overflow.
func measuring(p polynomial) string {
	linear, rests := polynomial{}, map[string]polynomial{}
	for term, weight := range p {
		if first, rest, isProduct := strings.Cut(term, factorSeparator); isProduct {
			rests[first] = rests[first].plus(polynomial{rest: weight})
		} else if term != constantTerm {
			linear[term] = weight
		}
	}
	// a*c + b*c becomes (a + b)*c, which measures c once.
	firsts := map[string]polynomial{}
	for first, rest := range rests {
		written := measuring(rest)
		firsts[written] = firsts[written].plus(polynomial{first: 1})
	}
	var terms []string
	if len(linear) > 0 {
		terms = append(terms, weighing(linear.scaled(scale)))
	}
	for _, rest := range slices.Sorted(maps.Keys(firsts)) {
		terms = append(terms, weighing(firsts[rest])+" * ("+rest+")")
	}
	return sum(terms)
}

// weighing writes the CEL for a weighted sum of measures. It visits each part of the request once.
func weighing(linear polynomial) string {
	roots := &node{}
	for measure, weight := range linear {
		at := roots
		for step := range strings.SplitSeq(measure[1:], stepSeparator) {
			at = at.child(step)
		}
		// Rounding to a thousandth first keeps the result the same in whatever order weights were added.
		whole := int(math.Ceil(math.Round(min(weight, scale*tooMuch)*1000) / 1000))
		at.ifMap += whole
		if measure[:1] != ofMaps {
			at.ifList += whole
		}
		if measure[:1] == ofAny {
			at.ifString += whole
		}
	}
	var terms []string
	for _, name := range slices.Sorted(maps.Keys(roots.children)) {
		terms = append(terms, roots.children[name].write(strings.Replace(name, "request", "dyn(request)", 1), 0))
	}
	return "double(" + sum(terms) + ")"
}

// node is a path in a tree of paths, with the weight of size() for each type that may be found there.
type node struct {
	ifString, ifList, ifMap int
	children                map[string]*node
}

func (n *node) child(step string) *node {
	if n.children == nil {
		n.children = map[string]*node{}
	}
	n.children[step] = cmp.Or(n.children[step], &node{})
	return n.children[step]
}

var (
	identifier = regexp.MustCompile(`^[a-zA-Z_]\w*$`)
	keywords   = []string{"as", "break", "const", "continue", "else", "false", "for", "function", "if", "import", "in", "let",
		"loop", "namespace", "null", "package", "return", "true", "var", "void", "while"}
)

// write gives the CEL that weighs the value x and what is below it. It tests the type of x before each use.
func (n *node) write(x string, depth int) string {
	variable := "v" + strconv.Itoa(depth)
	total := func(each string) string { return fmt.Sprintf("%s.map(%s, %s).sum()", x, variable, each) }
	ifString, ifList, ifMap := sized(n.ifString, x), sized(n.ifList, x), sized(n.ifMap, x)
	var eachEntry []string
	for _, step := range slices.Sorted(maps.Keys(n.children)) {
		child := n.children[step]
		switch name, _ := strconv.Unquote(step); {
		case stepSeparator+step == eachStep:
			ifList = append(ifList, total(child.write(variable, depth+1)))
			eachEntry = append(eachEntry, sized(child.ifString, variable)...)
		case stepSeparator+step == valueStep:
			// The rule may index a list with numbers from the object, and so read one item many times.
			ifList = append(ifList, sized(scale*tooMuch, x)...)
			eachEntry = append(eachEntry, child.write(x+"["+variable+"]", depth+1))
		case identifier.MatchString(name) && !slices.Contains(keywords, name):
			ifMap = append(ifMap, fmt.Sprintf("(has(%[1]s.%[2]s) ? %[3]s : 0)", x, name, child.write(x+"."+name, depth)))
		default:
			// CEL reads Go's quoting. A Template would take ${ for the start of a parameter.
			step = strings.ReplaceAll(step, "$", `\x24`)
			ifMap = append(ifMap, fmt.Sprintf("(%[1]s[?%[2]s].hasValue() ? %[3]s : 0)", x, step, child.write(x+"["+step+"]", depth)))
		}
	}
	if len(eachEntry) > 0 {
		ifMap = append(ifMap, total(sum(eachEntry)))
	}
	return byType(x, []branch{{"string", sum(ifString)}, {"list", sum(ifList)}, {"map", sum(ifMap)}})
}

type branch struct{ typeName, result string }

// byType puts the longest branch first, since that is usually the type that the field really has.
func byType(x string, branches []branch) string {
	branches = slices.DeleteFunc(branches, func(b branch) bool { return b.result == "" })
	slices.SortStableFunc(branches, func(a, b branch) int { return len(b.result) - len(a.result) })
	written := "("
	for i, b := range branches {
		written += "type(" + x + ") == " + b.typeName
		if i+1 < len(branches) && branches[i+1].result == b.result {
			written += " || "
		} else {
			written += " ? " + b.result + " : "
		}
	}
	return written + "0)"
}

func sized(weight int, x string) []string {
	switch weight {
	case 0:
		return nil
	case 1:
		return []string{"size(" + x + ")"}
	}
	return []string{fmt.Sprintf("%d * size(%s)", weight, x)}
}

// sum brackets a long sum in halves, because the parser limits how deep an expression goes.
func sum(terms []string) string {
	if half := len(terms) / 2; half > 4 {
		return sum(terms[:half]) + " + (" + sum(terms[half:]) + ")"
	}
	return strings.Join(terms, " + ")
}
