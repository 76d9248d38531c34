// Package kyvernocel says in CEL what a classic Kyverno rule says with patterns, conditions and JMESPath.
//
// A rule is translated for one operation and one schema, so whatever those decide is folded away. What has no
// exact equivalent is an error that names it.
package kyvernocel

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/guardbee/guardbee/internal/judge/apischema"
	"github.com/guardbee/guardbee/internal/judge/tree"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// Request is the kind of request for which a rule is translated.
type Request struct {
	Operation guardrail.Operation
	// Types are those of the objects that the rule matches. One is nil if its kind has no schema.
	Types   []*apischema.Type
	Schemas *apischema.Catalog
	// Applies must be true of a request for the rule to do anything.
	Applies *tree.Node
	// Known are the reads that the guardrail already has.
	Known map[string]guardrail.Read
	// ErrorsAdmit is true under the failurePolicy Ignore.
	ErrorsAdmit bool
}

// Needs is what a translation asks of its guardrail.
type Needs struct {
	Reads map[string]guardrail.Read
	// Notes say how the CEL differs from the rule.
	Notes []string
}

// translator keeps its first error, and goes on with a null, so that its steps need not return one.
type translator struct {
	Request
	Needs
	object *apischema.Type
	err    error
	steps  int
	loops  int
	// patternFails is true where a variable in the pattern at hand is an error.
	patternFails *tree.Node
	// labels has, for a loop's variable, the text by which a denial can name its entry.
	labels map[string]*tree.Node
}

// Limits far above any real rule. Each use of a variable is written out, so a few lines could ask for any amount of CEL.
const (
	maxSteps = 20_000
	maxWidth = 64 << 10
	maxDepth = 40
)

func newTranslator(request Request) *translator {
	t := &translator{Request: request, object: mergedType(request.Types...), labels: map[string]*tree.Node{}, patternFails: tree.False}
	if t.object == nil {
		t.object = anyObjectType
	}
	return t
}

func (t *translator) refuse(format string, args ...any) value {
	if t.err == nil {
		t.err = fmt.Errorf(format, args...)
	}
	return constant(nil)
}

// goesOn counts a step, and is false once there is an error or too much CEL.
func (t *translator) goesOn(built ...*tree.Node) bool {
	t.steps++
	for _, n := range built {
		if n != nil && n.Width() > maxWidth {
			t.steps = maxSteps
		}
	}
	if t.steps >= maxSteps {
		t.refuse("its CEL would be too long")
	}
	return t.err == nil
}

func (t *translator) note(text string) {
	if !slices.Contains(t.Notes, text) {
		t.Notes = append(t.Notes, text)
	}
}

var letter = regexp.MustCompile(`^[a-z]`)

// loopName is unique until withShortNames shortens it. It begins as the list's name does.
func (t *translator) loopName(list string) string {
	if t.loops++; isContainers(list) {
		list = "c"
	}
	return fmt.Sprintf("%s#%d", letter.FindString(letter.FindString(list)+"x"), t.loops)
}

func isContainers(field string) bool {
	return field == "containers" || field == "initContainers" || field == "ephemeralContainers"
}
