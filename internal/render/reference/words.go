package reference

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/guardbee/guardbee/internal/report"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// style puts parts of the model into words. Text that a fleet wrote is always escaped, by the method text or code.
type style int

const (
	plain style = iota
	markdown
)

// markup matches what Markdown could read as syntax: special characters, bare links and list markers.
var markup = regexp.MustCompile("[\\\\`*_\\[\\]<>|&~#$@{}]|://|(?i:www\\.)|^[-+=]|^\\d+[.)]")

func (s style) text(text string) string {
	text = report.Line(strings.Join(strings.Fields(text), " "))
	if s == plain {
		return text
	}
	return markup.ReplaceAllStringFunc(text, func(found string) string {
		return found[:len(found)-1] + `\` + found[len(found)-1:]
	})
}

func (s style) code(text string) string {
	text = report.Line(text)
	switch {
	case s == plain:
		return text
	case !strings.Contains(text, "`"):
		return "`" + text + "`"
	}
	fence := strings.Repeat("`", strings.Count(text, "`")+1)
	return fence + " " + text + " " + fence
}

func (s style) codes(texts []string) string {
	var spans []string
	for _, text := range texts {
		if guardrail.StandsForList(text) {
			spans = append(spans, "the "+strings.TrimPrefix(text, "$")+" namespaces")
		} else {
			spans = append(spans, s.code(text))
		}
	}
	return strings.Join(spans, ", ")
}

func (s style) resources(rules []guardrail.Rule) string {
	var names []string
	for _, rule := range rules {
		for _, resource := range rule.Each() {
			names = append(names, resource.String())
		}
	}
	return s.codes(names)
}

// phrase joins the parts that are not empty.
func phrase(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), separator)
}

// labelled is empty if the text is.
func labelled(label, text string) string {
	if text == "" {
		return ""
	}
	return label + " " + text
}

func (s style) patterns(noun string, listed, excepted []string) string {
	if len(excepted) == 0 {
		return labelled(noun, s.codes(listed))
	}
	if len(listed) > 0 && !slices.Contains(listed, "*") {
		return noun + " " + s.codes(listed) + " except " + s.codes(excepted)
	}
	inFull := slices.DeleteFunc(slices.Clone(listed), func(p string) bool { return strings.Contains(p, "*") || guardrail.StandsForList(p) })
	return phrase(" ", noun+" other than "+s.codes(excepted), labelled("but including", s.codes(inFull)))
}

func (s style) scope(scope guardrail.Scope) string {
	var operations []string
	for _, operation := range scope.Operations {
		operations = append(operations, strings.ToLower(string(operation)))
	}
	return phrase("; ", phrase(" of ", strings.Join(operations, ", "), s.resources(scope.Rules)),
		s.patterns("names:", scope.Names, scope.ExceptNames),
		s.patterns("namespaces:", scope.Namespaces, scope.ExceptNamespaces))
}

func (s style) selector(selector *guardrail.Selector) string {
	if len(selector.Requirements()) == 0 {
		return ""
	}
	return s.code(selector.String())
}

func (s style) callers(c guardrail.Callers) string {
	return phrase("; ", labelled("classes:", s.codes(c.Classes)),
		s.patterns("users:", c.Users, c.ExceptUsers), s.patterns("groups:", c.Groups, c.ExceptGroups),
		labelled("service accounts:", s.codes(c.ServiceAccounts)),
		labelled("anyone bound to the ClusterRoles:", s.codes(c.ClusterRoles)))
}

// exemption describes an exemption in one line. Only terminal output says that it has ended, because
// the generated reference must not depend on the date.
func (s style) exemption(e guardrail.Exemption) string {
	until := labelled("Until", s.text(e.Until))
	if end, err := e.End(); s == plain && err == nil && time.Now().After(end) {
		until = "Ended " + e.Until
	}
	condition := ""
	if e.When != "" {
		condition = "Only if a condition holds"
	}
	return phrase(" ", phrase(". ", capital(s.callers(e.Callers)), labelled("Only for", s.scope(e.Scope)), condition, until)+".", s.text(e.Reason))
}

// capital is for lines that begin with the package's own words.
func capital(line string) string {
	if line == "" {
		return ""
	}
	return strings.ToUpper(line[:1]) + line[1:]
}

func (s style) placement(p guardrail.Placement) string {
	var topologies []string
	for _, topology := range []guardrail.Topology{guardrail.Classic, guardrail.Hosted} {
		if p.Includes(topology) {
			topologies = append(topologies, string(topology))
		}
	}
	return phrase(" ", strings.Join(topologies, " and "), labelled("from", string(p.MinVersion)),
		labelled("up to", string(p.MaxVersion)), labelled("where", s.selector(p.Selector)))
}

func (s style) params(params guardrail.Params) []item {
	var items []item
	for _, name := range slices.Sorted(maps.Keys(params)) {
		value, _ := guardrail.FlowYAML(params[name]) // It was decoded from YAML.
		items = append(items, item{line: s.code(name) + ": " + s.code(strings.TrimSpace(string(value)))})
	}
	return items
}
