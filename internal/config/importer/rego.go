package importer

import (
	"fmt"
	"regexp"
	"strings"

	admissionregistrationv1 "k8s.io/api/admissionregistration/v1"

	"github.com/guardbee/guardbee/pkg/guardrail"
)

// unwritten stands where a draft's check belongs. It is no name in CEL, so the draft does not load.
const unwritten = "WRITE_THIS_CHECK"

// standInForRego reads the parameters, so that a draft keeps them.
var standInForRego = logic{Validations: []admissionregistrationv1.Validation{{
	Expression: "has(object.metadata) || variables.params == null", Message: "say here what is wrong, and what to do instead."}}}

// reportRego gives a constraint of a Rego template its line in the report and, on request, its drafts.
func (im *importer) reportRego(p *Policy, r rule) {
	var resources, names []string
	for _, s := range r.selections {
		for _, rule := range s.Rules {
			for _, resource := range rule.Each() {
				resources = appendOnce(resources, "%s", resource)
			}
		}
		if !im.Drafts {
			continue
		}
		d, err := im.draftOf(r, s)
		if err == nil {
			err = d.fit()
		}
		if err != nil {
			p.lose("%sa draft: %v", r.label, err)
			continue
		}
		d.unwrite()
		names = append(names, im.keep(d).Name)
	}
	outcome := "--drafts writes a guardrail with its match and parameters"
	if len(names) > 0 {
		outcome, p.Drafts = "write the check of the draft "+strings.Join(names, " and "), append(p.Drafts, names...)
	}
	p.lose("the constraint %s (%s, on %s); %s", r.name, r.mode, strings.Join(resources, ", "), outcome)
}

var standInCheck = regexp.MustCompile(`has\(object\.metadata\) \|\|\s+variables\.params == null`)

func (d *draft) unwrite() {
	check := &d.Checks[0]
	check.Expression, d.isDraft = guardrail.CEL(standInCheck.ReplaceAllString(string(check.Expression), unwritten)), true
	d.notes = append([]string{fmt.Sprintf("this is a draft, and does not load. Replace %s with CEL that is true of what the template's Rego admits. "+
		"The constraint's parameters are variables.params", unwritten)}, d.notes...)
}
