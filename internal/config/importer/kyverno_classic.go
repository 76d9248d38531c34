package importer

import (
	"errors"
	"maps"
	"reflect"
	"slices"

	admissionregistrationv1 "k8s.io/api/admissionregistration/v1"

	"github.com/guardbee/guardbee/internal/config/importer/kyvernocel"
	"github.com/guardbee/guardbee/internal/judge/apischema"
	"github.com/guardbee/guardbee/internal/judge/tree"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// translation fills in a draft from a policy that is not written as CEL validations. It is given the conditions of its selection.
type translation func(d *draft, conditions []string) error

// typesOf lists the schemas of the objects that some rules match, with nil for each that is not known.
func (im *importer) typesOf(rules []guardrail.Rule) (types []*apischema.Type) {
	for _, rule := range rules {
		for _, resource := range rule.Each() {
			before := len(types)
			for _, served := range im.schemas.Serving(resource.Group, resource.Resource) {
				if resource.Version = served.Version; rule.Covers(resource) && resource.Subresource == "" {
					types = append(types, served.Type)
				} else if rule.Covers(resource) {
					types = append(types, served.Subresources[resource.Subresource])
				}
			}
			if len(types) == before {
				types = append(types, nil)
			}
		}
	}
	return types
}

// requestOf describes the requests of one operation that meet some conditions.
func (im *importer) requestOf(d *draft, operation guardrail.Operation, conditions []string) (kyvernocel.Request, error) {
	request := kyvernocel.Request{Operation: operation, Types: im.typesOf(d.Match.Rules), Schemas: im.schemas, Applies: tree.True, Known: d.Reads, ErrorsAdmit: !d.failsClosed}
	object := "object"
	if operation == guardrail.Delete {
		object = "oldObject"
	}
	for _, condition := range conditions {
		parsed, err := tree.Parse(replace(condition, subjectReference, object))
		if err != nil {
			return request, err
		}
		request.Applies = tree.And(request.Applies, parsed)
	}
	return request, nil
}

func (d *draft) provide(needs kyvernocel.Needs) {
	for _, note := range needs.Notes {
		d.note("%s", note)
	}
	if len(needs.Reads) > 0 && d.Reads == nil {
		d.Reads = map[string]guardrail.Read{}
	}
	maps.Copy(d.Reads, needs.Reads)
}

// classicChecks translates a rule for each operation, and joins the checks that come out alike.
func (im *importer) classicChecks(from kyvernoRule) translation {
	return func(d *draft, conditions []string) error {
		var judged []guardrail.Operation
		for _, operation := range d.Match.Operations {
			if guardrail.OnlyConnects(d.Match.Rules) && operation != guardrail.Connect {
				continue
			}
			request, err := im.requestOf(d, operation, conditions)
			if err != nil {
				return err
			}
			checks, needs, err := kyvernocel.Checks(from.Gate, from.Validate.Validation, request)
			if err != nil {
				return err
			} else if len(checks) == 0 {
				continue
			}
			d.provide(needs)
			judged = append(judged, operation)
			message, expression := kyvernocel.Message(from.Validate.Message, from.Gate, request)
			for _, check := range checks {
				if check.Message == "" {
					check.Message, check.MessageExpression = d.message(admissionregistrationv1.Validation{Message: message}), expression
				}
				d.addFor(operation, check)
			}
		}
		if len(judged) == 0 {
			return errors.New("it refuses no request")
		}
		d.Match.Operations = judged
		d.settleOperations(from.Validate.refusesExisting())
		return nil
	}
}

func (d *draft) addFor(operation guardrail.Operation, check guardrail.Check) {
	i := slices.IndexFunc(d.Checks, func(known guardrail.Check) bool { known.Operations = nil; return reflect.DeepEqual(known, check) })
	if i < 0 {
		d.Checks, i = append(d.Checks, check), len(d.Checks)
	}
	if !slices.Contains(d.Checks[i].Operations, operation) {
		d.Checks[i].Operations = append(d.Checks[i].Operations, operation)
	}
}

func (d *draft) settleOperations(refusesExisting bool) {
	for i := range d.Checks {
		check := &d.Checks[i]
		on := func(operation guardrail.Operation) bool { return slices.Contains(check.Operations, operation) }
		readsOnlyObject := check.Offenders != "" || logic{}.onlyReadsObject(string(check.Expression))
		check.RefuseExisting = readsOnlyObject && on(guardrail.Update) && (refusesExisting || !on(guardrail.Create))
		if on(guardrail.Delete) && !on(guardrail.Create) && slices.Contains(d.Match.Operations, guardrail.Create) {
			d.note("like Kyverno, it refuses to delete an object that breaks the rule; if that is not meant, remove the check for DELETE")
		}
		if slices.Equal(check.Operations, d.Match.Operations) {
			check.Operations = nil
		}
	}
}
