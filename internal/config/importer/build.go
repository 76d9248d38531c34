package importer

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	admissionregistrationv1 "k8s.io/api/admissionregistration/v1"

	"github.com/guardbee/guardbee/pkg/guardrail"
)

// rule is a policy with one binding, constraint or Kyverno rule, and one set of parameters.
type rule struct {
	logic
	// translate takes the place of the validations, if it is set.
	translate translation
	name      string
	// label begins what the report says about this rule, if its policy can have several.
	label string
	// part is the name by which a Kyverno test knows the rule.
	part string
	// sources are the policy, then the other objects that went into the rule.
	sources []*document
	// selections are alternatives.
	selections []selection
	exclusions []exclusion
	// kindEntries are all the kinds that a Kyverno rule matches, as it writes them.
	kindEntries []string
	params      guardrail.Params
	mode        guardrail.Mode
	templates   templates

	ignoresErrors, refusesExisting bool
	notes                          []string
}

// templates is what a policy does about the pod templates of Deployments and the like.
type templates int

const (
	templatesUnsaid templates = iota
	templatesJudged
	templatesIgnored
)

func ignoresErrors(policy *admissionregistrationv1.FailurePolicyType) bool {
	return policy != nil && *policy == admissionregistrationv1.Ignore
}

// build makes a guardrail of each of a rule's selections.
func (im *importer) build(p *Policy, r rule) error {
	if len(r.AuditAnnotations) > 0 {
		p.lose("%sits auditAnnotations: a guardrail marks the audit log only in audit mode, with its message", r.label)
	}
	if len(r.Validations) == 0 && r.translate == nil {
		return errors.New("it has no validations")
	}
	r.logic = r.inGuardbeeTerms(!slices.ContainsFunc(r.selections, func(s selection) bool {
		return slices.Contains(s.Operations, guardrail.Delete) || slices.Contains(s.Operations, guardrail.Connect)
	}))
	built := false
	for _, s := range splitBy(r.selections, r.exclusions) {
		d, err := im.draftOf(r, s)
		if errors.Is(err, errMatchesNothing) {
			continue
		} else if err == nil {
			err = d.fit()
		}
		if built = true; err != nil {
			p.lose("%s%s", r.label, cmp.Or(r.whyUnavailable(), err.Error()))
			continue
		}
		for _, loss := range d.lost {
			p.lose("%s%s", r.label, loss)
		}
		p.add(r, im.keep(d))
	}
	if !built {
		return errMatchesNothing
	}
	return nil
}

func (im *importer) draftOf(r rule, s selection) (*draft, error) {
	d := &draft{sources: r.sources, notes: slices.Clone(r.notes), failsClosed: !r.ignoresErrors}
	d.Guardrail = guardrail.Guardrail{Name: dnsLabel(r.name), Description: oneLine(r.sources[0].description()), Match: s.Match, Params: r.params}
	if d.Mode = cmp.Or(im.Mode, r.mode); d.Mode != r.mode {
		d.note("its mode would be %s, but --mode sets %s", r.mode, d.Mode)
	}
	var err error
	if d.Match.Rules, err = im.kinds.withGroups(d.Match.Rules, d); err != nil {
		return nil, err
	}
	if r.translate != nil {
		err = r.translate(d, slices.Concat(s.conditions, r.conditions()))
	} else if err = d.addChecks(r, s.conditions); r.ignoresErrors {
		d.note("its failurePolicy is Ignore, but a guardrail treats an error in its CEL as a failed check")
	}
	if err != nil {
		return nil, err
	}
	for _, e := range r.exclusions {
		if err := e.apply(&d.Guardrail); err != nil {
			return nil, err
		}
	}
	if im.ExceptManaged {
		d.exceptManaged()
	}
	d.setPodTemplates(r)
	return d, nil
}

func (d *draft) addChecks(r rule, conditions []string) error {
	operations := d.Match.Operations
	deletes := slices.Contains(operations, guardrail.Delete)
	others := slices.DeleteFunc(slices.Clone(operations), func(o guardrail.Operation) bool { return o == guardrail.Delete })
	// What reads only `object`, and does not expect it to be null, can only fail for a delete.
	failsForDeletes := func(v admissionregistrationv1.Validation) bool {
		own := append(r.conditions(), v.Expression)
		return deletes && r.onlyReadsObject(own...) && !r.reads(deleteAware, own...)
	}
	if slices.ContainsFunc(r.Validations, failsForDeletes) {
		if len(others) == 0 {
			return errors.New("it matches only DELETE and reads `object`, which is null in a delete")
		}
		d.note("it matches DELETE, where reading `object` is an error, so a check that reads `object` does not judge deletes")
		if !slices.ContainsFunc(r.Validations, func(v admissionregistrationv1.Validation) bool { return !failsForDeletes(v) }) {
			d.Match.Operations, deletes = others, false
		}
	}
	l := r.guarded(conditions)
	if !deletes {
		l = l.replacing(subjectReference, "object")
	}
	for i, v := range l.Validations {
		check := guardrail.Check{Expression: guardrail.CEL(tidy(v.Expression)), MessageExpression: guardrail.CEL(tidy(v.MessageExpression)), Message: d.message(v)}
		switch {
		case strings.TrimSpace(r.Validations[i].Expression) == "":
			return errors.New("one of its validations has no expression")
		case failsForDeletes(r.Validations[i]):
			check.Operations = others
		case deletes && l.onlyReadsObject(v.Expression):
			check.Expression = evenForDeletes + check.Expression
		}
		// Forgiving what is unchanged would undo a rule that is about updates alone.
		check.RefuseExisting = l.onlyReadsObject(string(check.Expression)) && slices.Contains(operations, guardrail.Update) &&
			(r.refusesExisting || !slices.Contains(operations, guardrail.Create))
		d.Checks = append(d.Checks, check)
	}
	d.Variables = l.usedVariables()
	return nil
}

var (
	deleteAware      = regexp.MustCompile(`\brequest\s*\.\??\s*operation\b|\bobject\s*[!=]=\s*null\b`)
	subjectReference = regexp.MustCompile(regexp.QuoteMeta(subject))
)

// evenForDeletes makes an expression read oldObject, which has guardbee evaluate it for every operation.
const evenForDeletes = "// Reading oldObject has this check judge deletes too.\nobject == null && oldObject == null ? true :\n"

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

func (d *draft) message(v admissionregistrationv1.Validation) string {
	text := []rune(oneLine(v.Message))
	if len(text) == 0 {
		return "it does not meet the policy " + d.sources[0].Metadata.Name[:min(len(d.sources[0].Metadata.Name), 200)] + "."
	}
	if len(text) <= guardrail.MaxMessage {
		return string(text)
	}
	d.note("a message was cut to %d characters", guardrail.MaxMessage)
	cut := string(text[:guardrail.MaxMessage-3])
	if end := strings.LastIndex(cut, " "); end > 0 {
		cut = cut[:end]
	}
	return cut + "..."
}

var (
	pods        = guardrail.Resource{Version: "v1", Resource: "pods"}
	controllers = slices.Concat(guardrail.Resources("apps", "deployments", "statefulsets", "daemonsets"), guardrail.Resources("batch", "jobs", "cronjobs"))
)

// setPodTemplates keeps guardbee's warning about templates, unless the policy has its own way with them.
func (d *draft) setPodTemplates(r rule) {
	if len(d.Checks) == 0 || !guardrail.AnyCovers(d.Match.Rules, pods) {
		return
	}
	namesControllers := slices.ContainsFunc(r.selections, func(s selection) bool {
		_, found := common(s.Rules, controllers, commonRule)
		return found
	})
	switch {
	case r.templates == templatesJudged:
		d.PodTemplates = guardrail.DenyTemplates
	case r.templates == templatesIgnored || namesControllers:
		d.PodTemplates = guardrail.IgnoreTemplates
	}
}

var notInLabel = regexp.MustCompile(`[^a-z0-9]+`)

const maxName = 63

func dnsLabel(name string) string {
	return cmp.Or(cutName(strings.Trim(notInLabel.ReplaceAllString(strings.ToLower(name), "-"), "-"), maxName), "policy")
}

// cutName ends a long name at a hyphen.
func cutName(name string, length int) string {
	if len(name) <= length {
		return name
	}
	if end := strings.LastIndex(name[:length+1], "-"); end > 0 {
		return name[:end]
	}
	return name[:length]
}

// keep gives a draft a name of its own, or returns the earlier draft that it repeats.
func (im *importer) keep(d *draft) *draft {
	if earlier := im.byContent[d.content]; earlier != nil {
		return earlier
	}
	wanted := d.Name
	for n := 2; im.taken[d.Name]; n++ {
		suffix := fmt.Sprint("-", n)
		d.Name = cutName(wanted, maxName-len(suffix)) + suffix
	}
	im.taken[d.Name], im.byContent[d.content], im.drafts = true, d, append(im.drafts, d)
	return d
}
