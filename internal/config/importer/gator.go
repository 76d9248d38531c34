package importer

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	admissionv1 "k8s.io/api/admission/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/guardbee/guardbee/pkg/guardrail"
)

const suiteGroup = "test.gatekeeper.sh"

// suite is one test of a gator Suite.
type suite struct {
	template, constraint *document
	path                 string
	cases                []gatorCase
}

type gatorCase struct {
	Name, Object string
	Inventory    []string
	Skip         bool
	Assertions   []struct {
		// Violations is a count, "yes" or "no". YAML reads those two as true and false unless they are quoted.
		Violations any
		Message    *string
	}
}

// readSuites also reads the templates and constraints that the suites name.
func (im *importer) readSuites() []suite {
	var suites []suite
	for _, d := range im.byKind[schema.GroupKind{Group: suiteGroup, Kind: "Suite"}] {
		var file struct {
			Skip  bool
			Tests []struct {
				Name, Template, Constraint string
				Skip, Invalid              bool
				Cases                      []gatorCase
			}
		}
		if err := json.Unmarshal(d.JSON, &file); err != nil {
			im.unread = append(im.unread, fmt.Sprintf("%s: %v", d.Place, err))
			continue
		}
		for _, test := range file.Tests {
			if file.Skip || test.Skip || test.Invalid {
				continue
			}
			template, templateErr := im.readOne(beside(d.path, test.Template), false)
			constraint, constraintErr := im.readOne(beside(d.path, test.Constraint), false)
			if err := cmp.Or(templateErr, constraintErr); err != nil {
				im.unread = append(im.unread, fmt.Sprintf("%s: the test %s: %v", d.Place, test.Name, err))
				continue
			}
			suites = append(suites, suite{template, constraint, d.path, test.Cases})
		}
	}
	return suites
}

func (l *library) readOne(path string, forTests bool) (*document, error) {
	documents, err := l.readRegular(path, forTests)
	if err == nil && len(documents) != 1 {
		return nil, fmt.Errorf("%s holds %d objects, and not one", path, len(documents))
	} else if err != nil {
		return nil, err
	}
	return documents[0], nil
}

func (im *importer) addSuite(ctx context.Context, s suite) {
	p := im.policy(s.template)
	drafts := p.draftsOf(func(r rule) bool { return slices.Contains(r.sources, s.constraint) })
	for _, c := range s.cases {
		if c.Skip || len(drafts) == 0 {
			continue
		}
		example := guardrail.Example{Name: cmp.Or(c.Name, c.Object)}
		err := im.gatorExample(&example, s, c, drafts)
		p.addCase(ctx, drafts, example, err)
	}
}

func (im *importer) gatorExample(example *guardrail.Example, s suite, c gatorCase, drafts []*draft) error {
	for _, assertion := range c.Assertions {
		switch none := slices.Contains([]any{false, "no", 0.0}, assertion.Violations); {
		case !none:
			example.Expect = guardrail.Refused
		case assertion.Message == nil && example.Expect == "":
			example.Expect = guardrail.Admitted
		}
	}
	if example.Expect == "" {
		return errors.New("it does not say whether the object is refused")
	}
	object, err := im.readOne(beside(s.path, c.Object), true)
	if err != nil {
		return err
	}
	namespace := object.Metadata.Namespace
	if object.is(admissionv1.GroupName, "AdmissionReview") {
		var review admissionv1.AdmissionReview
		if err := json.Unmarshal(object.JSON, &review); err != nil || review.Request == nil {
			return cmp.Or(err, errors.New("its AdmissionReview has no request"))
		}
		r := review.Request
		example.User, example.Groups, namespace = r.UserInfo.Username, r.UserInfo.Groups, r.Namespace
		if r.SubResource != "" {
			example.Resource = r.Resource.Resource + "/" + r.SubResource
		}
		err = request(example, guardrail.Operation(r.Operation), r.Object.Raw, r.OldObject.Raw)
	} else {
		err = request(example, guardrail.Create, object.JSON, nil)
		if rules := subresourcesOf(object.group, object.Kind); rules != nil {
			example.Resource = rules[0].Resources[0]
		}
	}
	for _, path := range c.Inventory {
		inventory, readErr := im.readRegular(beside(s.path, path), true)
		err = cmp.Or(err, readErr)
		for _, d := range inventory {
			if d.is("", "Namespace") && d.Metadata.Name == namespace {
				example.NamespaceLabels = namespaceLabels(drafts, namespace, d.labels())
			}
		}
	}
	return err
}
