package importer

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
	admissionregistrationv1 "k8s.io/api/admissionregistration/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/input"
	"github.com/guardbee/guardbee/internal/judge/engine"
	"github.com/guardbee/guardbee/internal/report"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// draft is a guardrail on its way to a file.
type draft struct {
	guardrail.Guardrail
	sources []*document
	// notes say how it differs from its policy, and lost what of the policy it lacks.
	notes, lost []string
	failsClosed bool
	// isDraft is true if its check is left for the user to write.
	isDraft bool

	// These are set once it has loaded.
	program *engine.Program
	content string
}

func (d *draft) note(format string, args ...any) { d.notes = appendOnce(d.notes, format, args...) }

func appendOnce(lines []string, format string, args ...any) []string {
	if line := fmt.Sprintf(format, args...); !slices.Contains(lines, line) {
		return append(lines, line)
	}
	return lines
}

// mistake is the first thing for which the loader refuses a guardrail. Its Field is relative to the guardrail.
type mistake field.Error

func (m *mistake) Error() string { return strings.TrimPrefix(m.Field+": "+m.cause(), ": ") }

func (m *mistake) cause() string {
	if value, isText := m.BadValue.(string); isText && value != "" {
		return strings.TrimSuffix(strconv.Quote(value)+": "+m.Detail, ": ")
	}
	return cmp.Or(m.Detail, m.Type.String())
}

// load puts a guardrail through all that a user's file goes through.
func load(g guardrail.Guardrail, beside ...guardrail.Guardrail) (*engine.Program, error) {
	if g.Name == "" || builtInNames()[g.Name] {
		g.Name = "imported" // It gets a name of its own later.
	}
	text, err := config.Marshal(config.File{APIVersion: config.APIVersion, Kind: config.Kind, Guardrails: append([]guardrail.Guardrail{g}, beside...)})
	if err != nil {
		return nil, err
	}
	fleet, err := config.Parse("import", text)
	if err == nil {
		err = fleet.CheckSchemas()
	}
	if first, found := errors.AsType[*field.Error](err); found {
		first.Field = strings.TrimPrefix(strings.TrimPrefix(first.Field, "guardrails[0]"), ".")
		return nil, (*mistake)(first)
	} else if err != nil {
		return nil, err
	}
	loaded, err := fleet.Guardrail(g.Name)
	if err != nil {
		return nil, err
	}
	return loaded.Program, nil
}

// fit loads the draft, and leaves out or changes what guardbee refuses where the rest is still of use.
func (d *draft) fit() (err error) {
	for {
		if d.program, err = load(d.Guardrail); err == nil {
			break
		}
		m, found := errors.AsType[*mistake](err)
		if !found || !d.leaveOutResources(m) && !d.leaveOutMessage(m) && !d.allowNewerCEL(m) && !d.exemptPlatform(m) {
			return fmt.Errorf("the guardrail would not load: %w", err)
		}
	}
	for _, note := range d.program.Logic().Notes {
		d.note("%s", strings.TrimSuffix(note, "."))
	}
	if templates := d.program.Templates(); d.PodTemplates == guardrail.DenyTemplates && (templates == nil || len(templates.Checks) < len(d.checksOn(guardrail.Create))) {
		d.note("a check that reads the caller, the stored object or what only a pod has judges the pods, and not their templates")
	}
	for _, scope := range d.program.Logic().Reach() {
		for _, rule := range scope.Rules {
			for _, resource := range rule.Each() {
				if resource.Subresource == "scale" && !guardrail.AnyCovers(d.Match.Rules, resource) {
					d.note("it also judges oc scale and autoscalers, which the policy does not: they change the replicas that it reads")
				}
			}
		}
	}
	if d.failsClosed && d.Mode == guardrail.Deny && d.program.Logic().NotNative() != "" {
		if resource, vital := guardrail.Vital(d.Match.Rules); vital {
			d.note("it admits requests while guardbee's server is down: it has no native policy, and failurePolicy Fail on %s could lock the cluster out", resource)
		} else {
			d.Webhook.FailurePolicy = admissionregistrationv1.Fail
		}
	}
	content, err := config.Marshal(d.Guardrail)
	d.content = string(content)
	return err
}

func (d *draft) checksOn(operation guardrail.Operation) []guardrail.Check {
	return slices.DeleteFunc(slices.Clone(d.Checks), func(c guardrail.Check) bool { return !slices.Contains(c.OperationsUnder(d.Match), operation) })
}

func (d *draft) allowNewerCEL(problem *mistake) bool {
	if d.Webhook.Only || problem.Origin != config.TooNew {
		return false
	}
	d.Webhook.Only = true
	d.note("its CEL is too new for some clusters, so it has webhook.only and gets no native policy; placement.minVersion is the alternative")
	return true
}

func (d *draft) exemptPlatform(problem *mistake) bool {
	const reason = "Holding the platform to this could lock the cluster out."
	if problem.Origin != config.LocksOut || slices.ContainsFunc(d.Exempt, func(e guardrail.Exemption) bool { return e.Reason == reason }) {
		return false
	}
	d.Exempt = append(d.Exempt, guardrail.Exemption{Callers: guardrail.Callers{Classes: []string{guardrail.ClassPlatform}}, Reason: reason})
	what := "its refusal of the platform's own requests, which would"
	if len(d.Mutations) > 0 {
		what = "its changes to the platform's own requests, which could"
	}
	d.lost = append(d.lost, what+" lock the cluster out; the class platform is now exempt")
	return true
}

func (d *draft) leaveOutMessage(problem *mistake) bool {
	var i int
	if _, err := fmt.Sscanf(problem.Field, "checks[%d].messageExpression", &i); err != nil || d.Checks[i].MessageExpression == "" {
		return false
	}
	d.Checks[i].MessageExpression = ""
	d.note("a messageExpression is left out, and its check gives a fixed message: %v", problem)
	return true
}

// leaveOutResources takes out the resources that no guardrail may match, unless that is all of them.
func (d *draft) leaveOutResources(problem *mistake) bool {
	if !strings.HasPrefix(problem.Field, "match.rules") {
		return false
	}
	var kept []guardrail.Rule
	before := len(d.lost)
	for _, rule := range d.Match.Rules {
		for _, resource := range rule.Each() {
			one := ruleOf(resource, rule.APIVersions)
			probe := guardrail.Guardrail{Match: onRules(one).Match, Checks: []guardrail.Check{{Changes: "[]", Message: "none"}}}
			_, err := load(probe)
			if refused, found := errors.AsType[*mistake](err); found {
				d.lost = append(d.lost, fmt.Sprintf("its rule on %s: %s", resource, strings.TrimPrefix(refused.cause(), resource.String()+" ")))
			} else {
				kept = append(kept, one)
			}
		}
	}
	d.Match.Rules = compact(kept)
	return len(kept) > 0 && len(d.lost) > before
}

func (im *importer) write() ([]File, error) {
	var files []File
	for _, d := range im.drafts {
		text, err := d.text()
		if err != nil {
			return nil, fmt.Errorf("cannot write the guardrail %s: %w", d.Name, err)
		}
		files = append(files, File{d.Name + ".yaml", text})
	}
	return files, nil
}

func (d *draft) text() ([]byte, error) {
	g := d.Guardrail
	if slices.Equal(g.Match.Operations, guardrail.On(guardrail.Create, guardrail.Update)) {
		g.Match.Operations = nil
	}
	plain, err := config.Marshal(g)
	if err != nil {
		return nil, err
	}
	var root yaml.Node
	if err := yaml.Unmarshal(plain, &root); err != nil {
		return nil, err
	}
	unquote(&root)
	var out bytes.Buffer
	for i, source := range d.sources {
		opening := "Imported from"
		if i > 0 {
			opening = "with"
		}
		// The file's own name only, so that the result is the same wherever the library lies.
		comment(&out, "%s the %s %s (%s)", opening, source.Kind, source.Metadata.Name, input.Name(filepath.Base(source.path)))
	}
	for _, note := range d.notes {
		comment(&out, "Note: %s.", note)
	}
	for _, loss := range d.lost {
		comment(&out, "Not carried over: %s.", loss)
	}
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	err = encoder.Encode(&root)
	return out.Bytes(), err
}

func comment(out *bytes.Buffer, format string, args ...any) {
	fmt.Fprintf(out, "# %s\n", strings.Map(func(r rune) rune {
		if !strconv.IsPrint(r) {
			return '?' // YAML refuses some of these even in a comment.
		}
		return r
	}, report.Line(fmt.Sprintf(format, args...))))
}

// blockText is text that a block scalar keeps exactly.
var blockText = regexp.MustCompile(`^[!-~][ -~\n]*$`)

// unquote writes CEL and prose without YAML's escapes.
func unquote(node *yaml.Node) {
	for i, child := range node.Content {
		key := ""
		if node.Kind == yaml.MappingNode && i%2 == 1 {
			key = node.Content[i-1].Value
		}
		switch {
		case key == "examples" || key == "params" || key == "value":
		case child.Kind != yaml.ScalarNode:
			unquote(child)
		case !blockText.MatchString(child.Value):
		case slices.Contains([]string{"expression", "offenders", "messageExpression", "valueExpression", "when"}, key) && child.Style != 0 && strings.Contains(child.Value, " "):
			child.Style = yaml.LiteralStyle
		case key == "message" || key == "description":
			child.Style = 0
		}
	}
}
