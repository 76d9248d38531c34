package check

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"path/filepath"
	"slices"

	templatev1 "github.com/openshift/api/template/v1"
	admissionv1 "k8s.io/api/admission/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/json"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/input"
	"github.com/guardbee/guardbee/internal/judge/apischema"
	"github.com/guardbee/guardbee/internal/judge/offline"
	"github.com/guardbee/guardbee/internal/judge/review"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// source is an object as it waits in a spool.
type source struct {
	input.Object
	File string
	// Labels are those that a Template gives its objects.
	Labels map[string]string
}

// document is a manifest or the request of an AdmissionReview.
type document struct {
	source
	manifest *unstructured.Unstructured
	resource guardrail.Resource
	// partial is true of a manifest of which only the metadata has been decoded.
	partial bool
	// schema is nil if none describes the manifest.
	schema *apischema.Kind
	// anywhere is true of a manifest whose namespace neither it nor the user gave.
	anywhere bool
	request  *admissionv1.AdmissionRequest

	// Judging sets one of these.
	result  Result
	failure error
}

func (d *document) problem() Problem {
	return problemOf(d.File, &input.Error{Place: d.Place, Line: d.Line, Err: d.failure})
}

// addAll adds the objects that can be decoded, and gives an error for each of the others. templateLabels is nil outside a Template.
func (r *reader) addAll(path string, objects iter.Seq2[input.Object, error], templateLabels map[string]string) (errs []error) {
	for object, err := range objects {
		if err == nil {
			err = r.add(source{object, path, templateLabels})
		}
		if err != nil {
			errs = append(errs, err)
		} else if object.Kind == "Template" && object.APIVersion == templatev1.GroupVersion.String() && templateLabels == nil {
			errs = append(errs, r.addTemplate(path, object)...)
		}
	}
	return errs
}

// errNoMetadata marks the settings of another tool, such as Skaffold or kind, that have an apiVersion and a kind.
var errNoMetadata = errors.New("has no metadata.name")

func (r *reader) add(s source) error {
	if s.APIVersion == config.APIVersion {
		r.notes.add(unusedConfiguration, filepath.Clean(input.Name(s.File)))
		return nil
	}
	if _, err := s.decode(); err != nil {
		return &input.Error{Place: s.Place, Line: s.Line, Err: err, Foreign: errors.Is(err, errNoMetadata)}
	}
	r.sources.add(s)
	if r.groups[s.kind().Group] = true; s.kind() == apischema.DefinitionKind {
		r.definitions.add(s)
	}
	return nil
}

func (s source) decode() (d *document, err error) {
	if d = (&document{source: s}); s.Kind == review.Kind {
		d.request, err = decodeReview(s.Object)
	} else if err = d.decodeManifest(s.Object); err == nil && len(s.Labels) > 0 {
		d.manifest.SetLabels(labels.Merge(d.manifest.GetLabels(), s.Labels))
	}
	return d, err
}

const unusedConfiguration = "%[1]s configures guardbee, and was not used. To use it, add --config %[1]s."

// addTemplate adds what oc process would make of a Template.
func (r *reader) addTemplate(path string, object input.Object) []error {
	var template templatev1.Template
	if err := json.Unmarshal(object.JSON, &template); err != nil {
		return []error{&input.Error{Place: object.Place, Line: object.Line, Err: fmt.Errorf("cannot read the Template: %w", err)}}
	}
	values := map[string]string{}
	for _, parameter := range template.Parameters {
		switch value := cmp.Or(r.parameters[parameter.Name], parameter.Value); {
		case value == "" && parameter.Generate != "":
			values[parameter.Name] = "generated"
		case value == "" && parameter.Required:
			r.notes.add("Left the Template parameter %[1]s as it stands, since it has no value. To give it one, add -p %[1]s=VALUE.", parameter.Name)
		default:
			values[parameter.Name] = value
		}
	}
	objectLabels := map[string]string{}
	for key, value := range template.ObjectLabels {
		objectLabels[key] = string(input.Substitute([]byte(value), values))
	}
	return r.addAll(path, object.Processed(values), objectLabels)
}

// decodeManifest leaves most of a workload, a Service or the like as JSON until it is judged, which is done in parallel.
func (d *document) decodeManifest(object input.Object) (err error) {
	d.manifest = &unstructured.Unstructured{}
	group := schema.FromAPIVersionAndKind(object.APIVersion, object.Kind).Group
	if apischema.Closed(group) {
		var head struct {
			Metadata any `json:"metadata"`
		}
		err = input.JSON.Unmarshal(object.JSON, &head)
		d.manifest.Object, d.partial = map[string]any{"metadata": head.Metadata}, true
	} else {
		err = input.JSON.Unmarshal(object.JSON, &d.manifest.Object)
	}
	if err != nil {
		return err
	}
	d.manifest.SetAPIVersion(object.APIVersion)
	d.manifest.SetKind(object.Kind)
	var builtIn *apischema.Catalog
	if d.manifest.Object["metadata"] == nil && len(builtIn.InGroup(group)) == 0 {
		return fmt.Errorf("the %q %w", object.Kind, errNoMetadata)
	}
	if err := offline.Normalize(d.manifest); err != nil {
		return err
	}
	if d.manifest.GetName() == "" {
		return fmt.Errorf("the %q has no metadata.name", object.Kind)
	}
	return nil
}

func decodeReview(object input.Object) (*admissionv1.AdmissionRequest, error) {
	var typed admissionv1.AdmissionReview
	if err := json.Unmarshal(object.JSON, &typed); err != nil {
		return nil, err
	}
	request := typed.Request
	if request == nil {
		return nil, errors.New("the AdmissionReview has no request")
	}
	request.UID = cmp.Or(request.UID, "unnamed")
	switch operation := guardrail.Operation(request.Operation); {
	case !slices.Contains(guardrail.Operations, operation):
		return nil, fmt.Errorf("request.operation is %q, which is none of %v", operation, guardrail.Operations)
	case request.Resource.Resource == "":
		return nil, errors.New("request.resource names no resource")
	case request.Object.Raw == nil && (operation == guardrail.Create || operation == guardrail.Update):
		return nil, fmt.Errorf("a review of %s needs request.object", operation)
	case request.OldObject.Raw == nil && operation == guardrail.Update:
		return nil, errors.New("a review of UPDATE needs request.oldObject")
	}
	return request, nil
}
