package check

import (
	"cmp"
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"slices"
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

type annotationFormat interface {
	annotate(annotation) error
	end(*Report) error
}

// annotator is the Writer for a format that lists annotations.
type annotator struct {
	annotationFormat
	here string
}

func annotating(format annotationFormat) annotator {
	here, _ := os.Getwd() // Without it, paths stay as they were given.
	return annotator{format, here}
}

func (a annotator) relative(path string) string {
	if inside, err := filepath.Rel(a.here, path); err == nil && filepath.IsLocal(inside) {
		return inside
	} else if path == input.Stdin || path == "" {
		return ""
	}
	return filepath.Clean(path)
}

func (a annotator) Add(result *Result) error {
	for _, d := range result.Decisions {
		level := "note"
		switch {
		case d.Finding == Nothing:
			continue
		case result.fails(d):
			level = "error"
		case d.Outcome == engine.Warned:
			level = "warning"
		}
		if err := a.annotate(annotation{a.relative(result.File), result.Line, d.Guardrail, result.subject() + ": " + strings.Join(d.lines(), " "), level}); err != nil {
			return err
		}
	}
	return nil
}

func (a annotator) Close(r *Report) error {
	for _, problem := range r.Problems {
		if err := a.annotate(annotation{a.relative(problem.File), max(problem.Line, 1), unreadable, problem.Message, "error"}); err != nil {
			return err
		}
	}
	return a.end(r)
}

// github writes the workflow commands with which GitHub Actions annotates a pull request.
type github struct{ out io.Writer }

var (
	githubText     = strings.NewReplacer("%", "%25")
	githubProperty = strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
)

func (g github) annotate(a annotation) error {
	place := ""
	if a.path != "" {
		place = fmt.Sprintf("file=%s,line=%d,", githubProperty.Replace(report.Line(a.path)), a.line)
	}
	_, err := fmt.Fprintf(g.out, "::%s %stitle=%s::%s\n", strings.Replace(a.level, "note", "notice", 1), place, a.rule, githubText.Replace(report.Line(a.message)))
	return err
}

func (g github) end(r *Report) error {
	for _, note := range r.Notes {
		fmt.Fprintf(g.out, "::notice title=guardbee::%s\n", githubText.Replace(report.Line(note)))
	}
	_, err := fmt.Fprintln(g.out, r.totals())
	return err
}

type jsonObject = map[string]any

// sarif writes SARIF 2.1.0, with one run.
type sarif struct {
	Output
	run     report.Stream[jsonObject, jsonObject]
	rules   []jsonObject
	indexes map[string]int
}

const (
	sarifOpening = "{\n  \"$schema\": \"https://json.schemastore.org/sarif-2.1.0.json\",\n  \"version\": \"2.1.0\",\n  \"runs\": [\n    "
	sarifClosing = "  ]\n}\n"
)

func newSARIF(out io.Writer, o Output) *sarif {
	fmt.Fprint(out, sarifOpening)
	return &sarif{o, report.Stream[jsonObject, jsonObject]{Out: out, Format: "json", Key: "results", Margin: "    "}, []jsonObject{}, map[string]int{}}
}

func (s *sarif) annotate(a annotation) error {
	if _, listed := s.indexes[a.rule]; !listed {
		s.indexes[a.rule] = len(s.rules)
		s.rules = append(s.rules, jsonObject{"id": a.rule, "shortDescription": jsonObject{"text": cmp.Or(s.Describe(a.rule), a.rule)}})
	}
	// GitHub refuses a result with no location.
	location := jsonObject{"artifactLocation": jsonObject{"uri": (&url.URL{Path: cmp.Or(a.path, "stdin")}).String()}, "region": jsonObject{"startLine": a.line}}
	return s.run.Add(jsonObject{"ruleId": a.rule, "ruleIndex": s.indexes[a.rule], "level": a.level, "message": jsonObject{"text": a.message},
		"locations": []jsonObject{{"physicalLocation": location}}})
}

func (s *sarif) end(r *Report) error {
	notifications := []jsonObject{}
	for _, note := range r.Notes {
		notifications = append(notifications, jsonObject{"level": "note", "message": jsonObject{"text": note}})
	}
	// GitHub drops the upload of a run that was not successful, and keeps its old alerts. That is right only if
	// the input was missing, where it would otherwise close them all.
	missing := len(r.Summary) == 0 && len(r.Problems) > 0 && !slices.ContainsFunc(r.Problems, func(p Problem) bool { return p.Line > 0 })
	err := s.run.Close(jsonObject{
		"tool":        jsonObject{"driver": jsonObject{"name": "guardbee", "version": s.Version, "rules": s.rules}},
		"invocations": []jsonObject{{"executionSuccessful": !missing, "toolExecutionNotifications": notifications}},
	})
	if err == nil {
		_, err = fmt.Fprint(s.run.Out, sarifClosing)
	}
	return err
}
