package check

import (
	"encoding/xml"
	"fmt"
)

type junitCounts struct {
	Tests    int `xml:"tests,attr"`
	Failures int `xml:"failures,attr"`
	Errors   int `xml:"errors,attr,omitempty"`
	Skipped  int `xml:"skipped,attr"`
}

type junitSuites struct {
	XMLName xml.Name `xml:"testsuites"`
	junitCounts
	Suites []junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	Name string `xml:"name,attr"`
	junitCounts
	Cases []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	File    string        `xml:"file,attr,omitempty"`
	Line    int           `xml:"line,attr,omitempty"`
	Failure *junitMessage `xml:"failure"`
	Error   *junitMessage `xml:"error"`
	Skipped *junitMessage `xml:"skipped"`
	Output  string        `xml:"system-out,omitempty"`
}

type junitMessage struct {
	Message string `xml:"message,attr"`
}

func (c *junitCounts) count(entry junitCase) {
	switch c.Tests++; {
	case entry.Failure != nil:
		c.Failures++
	case entry.Error != nil:
		c.Errors++
	case entry.Skipped != nil:
		c.Skipped++
	}
}

// marshal fills in the counts.
func (all junitSuites) marshal() ([]byte, error) {
	for i, suite := range all.Suites {
		for _, entry := range suite.Cases {
			all.count(entry)
			all.Suites[i].count(entry)
		}
	}
	text, err := xml.MarshalIndent(all, "", "  ")
	return fmt.Appendf(nil, "%s%s\n", xml.Header, text), err
}
