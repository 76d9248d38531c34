// Package check judges files with no cluster: manifests and AdmissionReviews, and guardrails' own
// examples.
package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	admissionv1 "k8s.io/api/admission/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/input"
	"github.com/guardbee/guardbee/internal/judge/engine"
	"github.com/guardbee/guardbee/internal/judge/offline"
	"github.com/guardbee/guardbee/internal/judge/review"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// Options say what to judge, and as whom.
type Options struct {
	// Paths are files, folders, or - for Stdin.
	Paths []string
	// OldPaths hold what the cluster stores already. They are not judged.
	OldPaths []string
	Stdin    io.Reader
	// Operation is what is done with manifests. If it is empty, those with an old object are updated
	// and the rest are created.
	Operation guardrail.Operation
	// User replaces the caller: an ordinary customer for a manifest, and its own for a review.
	User string
	// Groups are added to the caller's.
	Groups []string
	// Namespace is for manifests that name none. The default is default.
	Namespace string
	// Guardrails are those of Fleet that apply.
	Fleet      *config.Fleet
	Guardrails []*config.Guardrail
}

// Run judges every object. If any input cannot be read, it judges none.
func Run(ctx context.Context, options Options) (*Report, error) {
	if all := slices.Concat(options.Paths, options.OldPaths); slices.Contains(all[slices.Index(all, input.Stdin)+1:], input.Stdin) {
		return nil, errors.New("standard input can be read only once")
	}
	files := reader{stdin: options.Stdin, settings: settingsOf(options.Fleet), notes: &notes{}}
	old, oldErr := files.read(options.OldPaths)
	documents, err := files.read(options.Paths)
	if err := errors.Join(oldErr, err); err != nil {
		return nil, err
	}
	j, err := newJudge(options, old, documents, files.notes)
	if err != nil {
		return nil, err
	}
	report := &Report{Summary: map[engine.Outcome]int{}}
	if report.Results, err = j.judgeAll(ctx, documents); err != nil {
		return nil, err
	}
	for _, result := range report.Results {
		report.Summary[result.Outcome]++
	}
	report.Notes = files.notes.list
	return report, nil
}

func settingsOf(fleet *config.Fleet) []os.FileInfo {
	var files []os.FileInfo
	for _, g := range fleet.Guardrails {
		if info, err := os.Stat(g.File()); err == nil {
			files = append(files, info)
		}
	}
	return files
}

type judge struct {
	Options
	// inOrder has the mutations first, as in the API server.
	inOrder  []*config.Guardrail
	byTarget map[target][]*config.Guardrail
	cluster  offline.Cluster
	notes    *notes
	stored   map[offline.Identity]*unstructured.Unstructured
}

func newJudge(options Options, old, documents []*document, notes *notes) (*judge, error) {
	j := &judge{Options: options, notes: notes, stored: map[offline.Identity]*unstructured.Unstructured{}}
	var rules []guardrail.Rule
	var mutations, validations []*config.Guardrail
	for _, g := range options.Guardrails {
		rules = append(rules, g.Match.Rules...)
		if g.Kind == guardrail.Mutating {
			mutations = append(mutations, g)
		} else {
			validations = append(validations, g)
		}
	}
	j.inOrder = slices.Concat(mutations, validations)
	j.cluster.Missing = errors.New("it is not in the input; give it with --old")
	all := slices.Concat(old, documents)
	kinds := newKinds(all, rules, notes)
	for _, d := range all {
		if d.manifest != nil {
			d.resource = kinds.place(d.manifest, cmp.Or(options.Namespace, metav1.NamespaceDefault))
			if err := j.cluster.Add(d.resource, d.manifest); err != nil {
				return nil, fmt.Errorf("%s: %w", d.place, err)
			}
		}
	}
	for _, d := range old {
		if d.manifest == nil {
			return nil, fmt.Errorf("%s: an AdmissionReview cannot be an old object", d.place)
		}
		j.stored[offline.Identify(d.resource, d.manifest)] = d.manifest
	}
	return j, nil
}

func (j *judge) admission(d *document) (*admissionv1.AdmissionRequest, error) {
	if request := d.request; request != nil {
		if j.User != "" || request.UserInfo.Username == "" && len(request.UserInfo.Groups) == 0 {
			request.UserInfo = offline.Caller(j.User)
		}
		request.UserInfo.Groups = append(request.UserInfo.Groups, j.Groups...)
		return request, nil
	}
	change := offline.Change{Caller: offline.Caller(j.User, j.Groups...), Resource: d.resource, Object: d.manifest}
	if len(j.stored) > 0 {
		change.OldObject = j.stored[offline.Identify(d.resource, d.manifest)]
	}
	switch {
	case j.Operation == guardrail.Create:
		change.OldObject = nil
	case j.Operation == guardrail.Delete:
		change.Object, change.OldObject = nil, cmp.Or(change.OldObject, d.manifest)
	case j.Operation == guardrail.Update && change.OldObject == nil:
		return nil, fmt.Errorf("an update needs the stored %s %q; give it with --old", d.manifest.GetKind(), d.manifest.GetName())
	}
	return change.Admission(), nil
}

// job is one object on its way through the guardrails. It is reused, which keeps its request's memory.
type job struct {
	result    *Result
	admission *admissionv1.AdmissionRequest
	left      []*config.Guardrail
	request   review.Request
	// session is nil until the request is parsed, and again after each patch.
	session *engine.Session
}

func (j *judge) begin(job *job, d *document, result *Result) error {
	admission, err := j.admission(d)
	if err != nil {
		return err
	}
	operation := guardrail.Operation(admission.Operation)
	resource := guardrail.Resource{Group: admission.Resource.Group, Version: admission.Resource.Version,
		Resource: admission.Resource.Resource, Subresource: admission.SubResource}
	*result = Result{Place: d.place, Operation: operation, Kind: admission.Kind.Kind, Resource: resource.String(),
		Name: admission.Name, User: admission.UserInfo.Username}
	if resource.Group != "" || resource.Resource != "namespaces" {
		result.Namespace = admission.Namespace
	}
	left := j.covering(target{operation, resource, admission.Namespace != "" && admission.Namespace != j.Fleet.Names.Namespace})
	result.Decisions = slices.Grow(result.Decisions, len(left))
	job.result, job.admission, job.left = result, admission, left
	return nil
}

// step runs a job's next guardrail.
func (j *judge) step(ctx context.Context, job *job) error {
	if job.session == nil {
		if err := job.request.Set(job.admission); err != nil {
			return err
		}
		job.session = engine.Begin(&job.request, &j.cluster)
	}
	g := job.left[0]
	verdict := job.session.Judge(ctx, g.Program)
	job.result.add(g.Name, verdict)
	if job.left = job.left[1:]; len(job.left) == 0 || verdict.Patch != nil {
		job.session.End()
		job.session = nil
	}
	if verdict.Patch != nil {
		if err := patch(job.admission, verdict.Patch); err != nil {
			return fmt.Errorf("applying the patch of %s: %w", g.Name, err)
		}
	}
	return nil
}

type target struct {
	operation guardrail.Operation
	resource  guardrail.Resource
	// elsewhere is true in any namespace but guardbee's, where the policy that guards guardbee is not worth listing.
	elsewhere bool
}

func (j *judge) covering(t target) []*config.Guardrail {
	found, known := j.byTarget[t]
	if !known {
		found = slices.DeleteFunc(slices.Clone(j.inOrder), func(g *config.Guardrail) bool {
			return g.PartFor(t.operation, t.resource) == nil || t.elsewhere && g.Name == config.ProtectionName
		})
		j.byTarget[t] = found
	}
	return found
}

// patch applies a mutation's patch to a request's object.
func patch(request *admissionv1.AdmissionRequest, operations []byte) error {
	object, isManifest := request.Object.Object.(*unstructured.Unstructured)
	if !isManifest {
		object = &unstructured.Unstructured{}
		if err := input.JSON.Unmarshal(request.Object.Raw, &object.Object); err != nil {
			return err
		}
	}
	patched, err := offline.Patched(object, operations)
	request.Object = runtime.RawExtension{Object: patched}
	return err
}
