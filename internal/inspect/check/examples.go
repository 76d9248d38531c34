package check

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/judge/offline"
	"github.com/guardbee/guardbee/internal/report"
)

// Tests is the result of running guardrails' examples.
type Tests struct {
	Suites []Suite `json:"guardrails"`
	Passed int     `json:"passed"`
	Failed int     `json:"failed"`
	// Untested names the guardrails that have no examples.
	Untested []string `json:"untested,omitempty"`
}

// Suite is one guardrail's examples.
type Suite struct {
	Name   string           `json:"name"`
	File   string           `json:"file,omitempty"`
	Cases  []offline.Result `json:"examples,omitempty"`
	Failed int              `json:"failed"`
}

// Examples runs every example of each guardrail.
func Examples(ctx context.Context, guardrails []*config.Guardrail, trace bool) *Tests {
	tests := &Tests{}
	for _, g := range guardrails {
		suite := Suite{Name: g.Name, File: g.File()}
		for _, example := range g.Examples {
			result := offline.Try(ctx, g.Program, example)
			if trace {
				result.Trace = offline.Trace(ctx, g.Program, example)
			}
			if result.Failure != "" {
				suite.Failed++
			}
			suite.Cases = append(suite.Cases, result)
		}
		if len(g.Examples) == 0 {
			tests.Untested = append(tests.Untested, g.Name)
		}
		tests.Suites = append(tests.Suites, suite)
		tests.Failed += suite.Failed
		tests.Passed += len(suite.Cases) - suite.Failed
	}
	return tests
}

// WriteText writes a line for each guardrail and each failure, and if verbose for each example.
func (t *Tests) WriteText(out io.Writer, verbose bool) {
	for _, suite := range t.Suites {
		switch total := len(suite.Cases); {
		case total == 0:
			report.Entry(out, "untested", suite.Name+" has no examples")
		case suite.Failed > 0:
			report.Entry(out, "FAIL", fmt.Sprintf("%s: %d of %d failed", suite.Name, suite.Failed, total))
		default:
			report.Entry(out, "ok", fmt.Sprintf("%s: %d passed", suite.Name, total))
		}
		for _, example := range suite.Cases {
			if example.Failure != "" || verbose {
				report.Entry(out, "", example.Name+": "+cmp.Or(example.Failure, example.Verdict))
			}
			writeTrace(out, example.Trace)
		}
	}
	fmt.Fprintf(out, "\n%d passed, %d failed, %d without examples\n", t.Passed, t.Failed, len(t.Untested))
}

// JUnit is the result as JUnit XML. A guardrail with no examples is one skipped test.
func (t *Tests) JUnit() ([]byte, error) {
	var file junitFile
	for _, suite := range t.Suites {
		for _, example := range suite.Cases {
			entry := junitCase{Name: example.Name, Class: suite.Name, File: suite.File}
			if example.Failure != "" {
				entry.Failure = junitMessageOf(example.Failure)
			}
			file.add(entry)
		}
		if len(suite.Cases) == 0 {
			file.add(junitCase{Name: "examples", Class: suite.Name, File: suite.File, Skipped: junitMessageOf("the guardrail has no examples")})
		}
	}
	var text bytes.Buffer
	err := file.write(&text)
	return text.Bytes(), err
}
