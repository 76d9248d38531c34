package check

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/guardbee/guardbee/internal/input"
	"github.com/guardbee/guardbee/internal/judge/engine"
	"github.com/guardbee/guardbee/internal/report"
)

// annotation is a finding or a problem, as CI systems take it.
type annotation struct {
	// path is relative to the working folder if it can be, and empty for standard input.
	path          string
	line          int
	rule, message string
	// level is error, warning or note.
	level string
}

// unreadable stands for a guardrail's name in the annotation of a Problem.
const unreadable = "unreadable-manifest"

func (r *Report) annotations() (all []annotation) {
	here, _ := os.Getwd() // Without it, paths stay as they were given.
	relative := func(path string) string {
		if inside, err := filepath.Rel(here, path); err == nil && filepath.IsLocal(inside) {
			return inside
		} else if path == input.Stdin || path == "" {
			return ""
		}
		return filepath.Clean(path)
	}
	for result, d := range r.findings() {
		level := "note"
		if r.fails(d) {
			level = "error"
		} else if d.Outcome == engine.Warned {
			level = "warning"
		}
		all = append(all, annotation{relative(result.File), result.Line, d.Guardrail, result.subject() + ": " + strings.Join(d.lines(), " "), level})
	}
	for _, problem := range r.Problems {
		all = append(all, annotation{relative(problem.File), max(problem.Line, 1), unreadable, problem.Message, "error"})
	}
	return all
}

var (
	githubText     = strings.NewReplacer("%", "%25")
	githubProperty = strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
)

// WriteGitHub writes the workflow commands with which GitHub Actions annotates a pull request.
func (r *Report) WriteGitHub(to io.Writer) error {
	out := bufio.NewWriter(to)
	for _, a := range r.annotations() {
		place := ""
		if a.path != "" {
			place = fmt.Sprintf("file=%s,line=%d,", githubProperty.Replace(report.Line(a.path)), a.line)
		}
		fmt.Fprintf(out, "::%s %stitle=%s::%s\n", strings.Replace(a.level, "note", "notice", 1), place, a.rule, githubText.Replace(report.Line(a.message)))
	}
	for _, note := range r.Notes {
		fmt.Fprintf(out, "::notice title=guardbee::%s\n", githubText.Replace(report.Line(note)))
	}
	fmt.Fprintln(out, r.totals())
	return out.Flush()
}

// WriteSARIF writes SARIF 2.1.0. Describe gives a guardrail's description.
func (r *Report) WriteSARIF(out io.Writer, version string, describe func(guardrail string) string) error {
	type object = map[string]any
	rules, results, notifications := []object{}, []object{}, []object{}
	indexes := map[string]int{}
	for _, a := range r.annotations() {
		if _, listed := indexes[a.rule]; !listed {
			indexes[a.rule] = len(rules)
			rules = append(rules, object{"id": a.rule, "shortDescription": object{"text": cmp.Or(describe(a.rule), a.rule)}})
		}
		// GitHub refuses a result with no location.
		location := object{"artifactLocation": object{"uri": (&url.URL{Path: cmp.Or(a.path, "stdin")}).String()}, "region": object{"startLine": a.line}}
		results = append(results, object{"ruleId": a.rule, "ruleIndex": indexes[a.rule], "level": a.level, "message": object{"text": a.message},
			"locations": []object{{"physicalLocation": location}}})
	}
	for _, note := range r.Notes {
		notifications = append(notifications, object{"level": "note", "message": object{"text": note}})
	}
	return report.Write(out, "json", object{"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": []object{{
		"tool":        object{"driver": object{"name": "guardbee", "version": version, "rules": rules}},
		"invocations": []object{{"executionSuccessful": len(r.Problems) == 0, "toolExecutionNotifications": notifications}},
		"results":     results,
	}}}, nil)
}

// JUnit has a suite for each file, and a test for each object. A finding that does not fail the run is the test's output.
func (r *Report) JUnit() ([]byte, error) {
	var all junitSuites
	indexes := map[string]int{}
	add := func(entry junitCase) {
		if _, listed := indexes[entry.Class]; !listed {
			indexes[entry.Class], all.Suites = len(all.Suites), append(all.Suites, junitSuite{Name: entry.Class})
		}
		suite := &all.Suites[indexes[entry.Class]]
		suite.Cases = append(suite.Cases, entry)
	}
	for _, result := range r.Results {
		entry := junitCase{Name: result.subject(), Class: input.Name(result.File), File: result.File, Line: result.Line}
		var violations, errs, others []string
		for _, d := range result.Decisions {
			switch {
			case d.Finding == Nothing:
			case !r.fails(d):
				others = append(others, d.lines()...)
			case d.Finding == NotEvaluated:
				errs = append(errs, d.lines()...)
			default:
				violations = append(violations, d.lines()...)
			}
		}
		if entry.Output = strings.Join(others, "\n"); len(violations) > 0 {
			entry.Failure = &junitMessage{strings.Join(append(violations, errs...), "\n")}
		} else if len(errs) > 0 {
			entry.Error = &junitMessage{strings.Join(errs, "\n")}
		}
		add(entry)
	}
	for _, problem := range r.Problems {
		add(junitCase{Name: fmt.Sprint(unreadable, ", line ", problem.Line), Class: cmp.Or(input.Name(problem.File), unreadable), File: problem.File, Line: problem.Line,
			Error: &junitMessage{problem.Message}})
	}
	return all.marshal()
}
