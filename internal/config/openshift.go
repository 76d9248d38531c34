package config

import (
	"context"
	"fmt"
	"slices"
	"strings"

	authenticationv1 "k8s.io/api/authentication/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/guardbee/guardbee/internal/judge/compiler"
	"github.com/guardbee/guardbee/internal/judge/engine"
	"github.com/guardbee/guardbee/internal/judge/offline"
	"github.com/guardbee/guardbee/internal/judge/platform"
	"github.com/guardbee/guardbee/internal/judge/review"
	"github.com/guardbee/guardbee/internal/judge/tree"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// This file finds where a fleet's own guardrail cannot work on OpenShift as it is written.

// tooNewForOpenShift is true of a guardrail on none but OpenShift's own resources, whose CEL their API server may lack.
// It stays a webhook, whatever its placement.
func tooNewForOpenShift(g guardrail.Guardrail, words guardrail.Vocabulary) bool {
	native, _ := compiler.SplitAggregated(g.WithDefaults().Match.Rules)
	return len(native) == 0 && slices.ContainsFunc(engine.New(g, words).Lint(tree.OldestWithPolicies), func(p compiler.Problem) bool { return p.TooNew })
}

// judges reports whether some check takes in one of the operations on a resource.
func (g *Guardrail) judges(resource guardrail.Resource, operations ...guardrail.Operation) bool {
	return guardrail.AnyCovers(g.Match.Rules, resource) && slices.ContainsFunc(g.Checks, func(check guardrail.Check) bool {
		return (len(check.Rules) == 0 || guardrail.AnyCovers(check.Rules, resource)) &&
			slices.ContainsFunc(check.OperationsUnder(g.Match), func(o guardrail.Operation) bool {
				return slices.Contains(operations, o) && (o != guardrail.Delete || check.Offenders == "")
			})
	})
}

// Reading lists those of some field names that one of the fleet's own guardrails mentions in its CEL.
func (g *Guardrail) Reading(names ...string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return g.BuiltIn || !g.fields()[name] })
}

func fieldsOf(program *engine.Program) map[string]bool {
	fields := map[string]bool{}
	for _, authored := range program.Logic().Authored {
		for _, use := range program.Logic().FieldUses(authored) {
			fields[use.Name] = true
		}
	}
	return fields
}

// unjudged finds the requests that a guardrail is meant for and that OpenShift never shows it. It is a mistake to name
// a resource for which another must be used, or of which nothing is seen. The rest is worth a note.
func (f *Fleet) unjudged(g *Guardrail) (errs field.ErrorList, notes []string) {
	var unseen []string
	for _, d := range platform.Detours {
		var missed []string
		seesSome := false
		for _, operation := range guardrail.Operations {
			switch {
			case !g.judges(d.Resource, operation):
			case !slices.Contains(d.Unjudged, operation):
				seesSome = true
			case !g.judges(d.Via, operation):
				missed = append(missed, string(operation))
			}
		}
		if len(missed) == 0 || f.allows(g) {
			continue
		}
		what := strings.Join(missed, "/") + " of " + d.String()
		named := slices.ContainsFunc(g.Match.Rules, func(rule guardrail.Rule) bool { return slices.Contains(rule.Each(), d.Resource) })
		if !named || seesSome && d.Via.Resource == "" {
			unseen = append(unseen, what)
			continue
		}
		remedy := "No resource shows it, so leave it to RBAC"
		if d.Via.Resource != "" {
			remedy = fmt.Sprintf("Use the resource %s, in the API group %q", d.Via.Resource, d.Via.Group)
		}
		at := g.definition.at.Child("match", "rules")
		if len(g.definition.Match.Rules) == 0 {
			at = g.definition.at.Child("checks")
		}
		errs = append(errs, field.Forbidden(at, fmt.Sprintf("OpenShift calls no guardrail for %s. %s. To keep the rule as it stands, list %s under schemas.allow.", what, remedy, g.Name)))
	}
	if len(unseen) > 0 {
		notes = append(notes, "never sees "+strings.Join(unseen, ", ")+", for which OpenShift calls no guardrail")
	}
	return errs, notes
}

func (f *Fleet) allows(g *Guardrail) bool { return slices.Contains(f.file.Schemas.Allow, g.Name) }

// openShiftNotes are about what no rewording can mend, so the author can silence them.
func (f *Fleet) openShiftNotes(g *Guardrail) []string {
	if f.allows(g) {
		return nil
	}
	_, notes := f.unjudged(g)
	notes = slices.Concat(notes, f.projectNotes(g), tagNotes(g))
	for _, filler := range []platform.Filler{platform.SCC, platform.Router} {
		if !g.judges(filler.Resource, guardrail.Create) {
			continue
		}
		if read := g.Reading(filler.Fields...); len(read) > 0 {
			note := fmt.Sprintf("reads %s, which %s fills in before any guardrail runs, so it cannot tell what the customer left out", strings.Join(read, ", "), filler.Name)
			if g.Templates() != nil {
				note += ". Its examples and workloads' pod templates are judged as they are written"
			}
			notes = append(notes, note)
		}
	}
	for i := range notes {
		notes[i] += ". To silence this, list " + g.Name + " under schemas.allow"
	}
	return notes
}

func (f *Fleet) projectNotes(g *Guardrail) []string {
	namespaces := guardrail.Resource{Resource: "namespaces"}
	var commands []string
	if g.judges(namespaces, guardrail.Create) || g.judges(guardrail.Resource{Group: "project.openshift.io", Resource: "projects"}, guardrail.Create) {
		commands = append(commands, "oc new-project")
	}
	if g.judges(namespaces, guardrail.Update) {
		commands = append(commands, "oc edit project")
	}
	if g.judges(namespaces, guardrail.Delete) {
		commands = append(commands, "oc delete project")
	}
	if len(commands) == 0 {
		return nil
	}
	which := strings.Join(commands, " or ")
	if f.exempts(g, offline.Caller(platform.ProjectWriter)) {
		return []string{fmt.Sprintf("lets anyone through by %s wherever it exempts %s, which writes the Namespace for every caller", which, platform.ProjectWriter)}
	}
	note := "cannot see who runs " + which + ", and judges that as a customer's request: SRE and other exempt callers must write the namespace instead"
	if commands[0] == "oc new-project" && len(g.Reading("labels", "annotations")) > 0 {
		note += ". A new project has only the labels and annotations of the project request template"
	}
	if g.Placement.Includes(guardrail.Hosted) && f.exempts(g, offline.Caller(platform.HostedProjectWriter, "system:masters")) {
		note += ". On a hosted cluster it lets anyone through that way, because it exempts " + platform.HostedProjectWriter + ", which writes projects there"
	}
	return []string{note}
}

// exempts asks the engine about a Namespace, under a guardrail that has nothing but this one's exempt callers.
func (f *Fleet) exempts(g *Guardrail, admin authenticationv1.UserInfo) bool {
	bare := guardrail.Guardrail{Name: g.Name, Checks: []guardrail.Check{{Message: "-"}}}
	bare.Match.Rules = guardrail.Resources("", "namespaces")
	for _, e := range g.Exemptions() {
		// An exemption for all callers is about its scope or its condition.
		if !slices.Contains(e.Users, "*") && !slices.Equal(e.Namespaces, []string{f.Names.Namespace}) {
			bare.Exempt = append(bare.Exempt, guardrail.Exemption{Callers: e.Callers})
		}
	}
	request, err := review.FromAdmission(offline.Attributes{Caller: admin, Operation: guardrail.Create,
		Resource: guardrail.Resource{Version: "v1", Resource: "namespaces"}, Name: "project"}.Admission())
	return err == nil && engine.New(bare, f.Vocabulary).Judge(context.Background(), request, &offline.Cluster{Roles: []string{"cluster-admin"}}).Outcome == engine.Admitted
}

func tagNotes(g *Guardrail) []string {
	if !g.judges(guardrail.Resource{Group: "image.openshift.io", Resource: "imagestreams"}, guardrail.Create, guardrail.Update) {
		return nil
	}
	// A check that reads nothing is meant to stop every change.
	if len(g.Reading("tags")) == 0 && !slices.ContainsFunc(g.Checks, func(check guardrail.Check) bool { return check.Rule() == "" }) {
		return nil
	}
	note := "does not hold for oc tag -d, for which OpenShift calls no guardrail"
	var open []string
	for _, resource := range platform.TagWriters.Each() {
		if !g.judges(resource, guardrail.Create, guardrail.Update) {
			open = append(open, resource.Resource)
		}
	}
	if len(open) > 0 {
		note = "does not hold for oc tag or oc import-image, which change an ImageStream's tags through " + strings.Join(open, ", ") +
			": give those checks of their own. No guardrail sees oc tag -d"
	}
	return []string{note}
}
