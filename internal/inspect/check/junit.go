package check

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/guardbee/guardbee/internal/input"
	"github.com/guardbee/guardbee/internal/report"
)

type junitCase struct {
	XMLName xml.Name      `xml:"testcase"`
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	File    string        `xml:"file,attr,omitempty"`
	Line    int           `xml:"line,attr,omitempty"`
	Failure *junitMessage `xml:"failure"`
	Error   *junitMessage `xml:"error"`
	Skipped *junitMessage `xml:"skipped"`
	Output  string        `xml:"system-out,omitempty"`
}

// junitMessage has its text twice: Jenkins shows the attribute first, and GitLab shows only the body.
type junitMessage struct {
	Message string `xml:"message,attr"`
	Body    string `xml:",chardata"`
}

func junitMessageOf(lines ...string) *junitMessage {
	text := junitText(lines)
	return &junitMessage{text, text}
}

// junitText writes out the characters that XML cannot hold.
func junitText(lines []string) string {
	safe := make([]string, len(lines))
	for i, line := range lines {
		safe[i] = report.Line(line)
	}
	return strings.Join(safe, "\n")
}

type junitCounts struct{ tests, failures, errors, skipped int }

func (c *junitCounts) count(entry junitCase) {
	switch c.tests++; {
	case entry.Failure != nil:
		c.failures++
	case entry.Error != nil:
		c.errors++
	case entry.Skipped != nil:
		c.skipped++
	}
}

func (c *junitCounts) element(name string, attributes ...xml.Attr) xml.StartElement {
	add := func(name string, count int) { attributes = append(attributes, xmlAttribute(name, strconv.Itoa(count))) }
	add("tests", c.tests)
	if add("failures", c.failures); c.errors > 0 {
		add("errors", c.errors)
	}
	add("skipped", c.skipped)
	return xml.StartElement{Name: xml.Name{Local: name}, Attr: attributes}
}

func xmlAttribute(name, value string) xml.Attr {
	return xml.Attr{Name: xml.Name{Local: name}, Value: value}
}

// junitFile has a suite for each run of cases of one class. Counts come before cases, so those wait in a spool.
type junitFile struct {
	junitCounts
	suites []junitSuite
	cases  spool[junitCase]
}

type junitSuite struct {
	junitCounts
	name string
}

func (f *junitFile) add(entry junitCase) {
	entry.Name, entry.Class = report.Line(entry.Name), report.Line(entry.Class)
	if len(f.suites) == 0 || f.suites[len(f.suites)-1].name != entry.Class {
		f.suites = append(f.suites, junitSuite{name: entry.Class})
	}
	f.suites[len(f.suites)-1].count(entry)
	f.count(entry)
	f.cases.add(entry)
}

func (f *junitFile) write(out io.Writer) error {
	fmt.Fprint(out, xml.Header)
	encoder := xml.NewEncoder(out)
	encoder.Indent("", "  ")
	all := f.element("testsuites")
	err := encoder.EncodeToken(all)
	suites, written := f.suites, 0
	for entry := range f.cases.all() {
		suite := suites[0].element("testsuite", xmlAttribute("name", suites[0].name))
		if written == 0 {
			err = cmp.Or(err, encoder.EncodeToken(suite))
		}
		err = cmp.Or(err, encoder.Encode(entry))
		if written++; written == suites[0].tests {
			suites, written, err = suites[1:], 0, cmp.Or(err, encoder.EncodeToken(suite.End()))
		}
	}
	err = cmp.Or(err, encoder.EncodeToken(all.End()), encoder.Close())
	_, lastErr := fmt.Fprintln(out)
	return errors.Join(err, lastErr)
}

// junitWriter has a suite for each file, and a test for each object. A finding that does not fail the run is the test's output.
type junitWriter struct {
	out  io.Writer
	file junitFile
}

func (w *junitWriter) Add(result *Result) error {
	var violations, errs, others []string
	for _, d := range result.Decisions {
		switch {
		case d.Finding == Nothing:
		case !result.fails(d):
			others = append(others, d.lines()...)
		case d.Finding == NotEvaluated:
			errs = append(errs, d.lines()...)
		default:
			violations = append(violations, d.lines()...)
		}
	}
	entry := junitCase{Name: result.subject(), Class: input.Name(result.File), File: result.File, Line: result.Line, Output: junitText(others)}
	if len(violations) > 0 {
		entry.Failure = junitMessageOf(append(violations, errs...)...)
	} else if len(errs) > 0 {
		entry.Error = junitMessageOf(errs...)
	}
	w.file.add(entry)
	return nil
}

func (w *junitWriter) Close(r *Report) error {
	for _, problem := range r.Problems {
		w.file.add(junitCase{Name: fmt.Sprint(unreadable, ", line ", problem.Line), Class: cmp.Or(input.Name(problem.File), unreadable), File: problem.File, Line: problem.Line,
			Error: junitMessageOf(problem.Message)})
	}
	return w.file.write(w.out)
}
