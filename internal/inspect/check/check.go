// Package check judges files with no cluster: manifests and AdmissionReviews, and guardrails' own
// examples.
package check

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/input"
	"github.com/guardbee/guardbee/internal/judge/apischema"
	"github.com/guardbee/guardbee/internal/judge/engine"
	"github.com/guardbee/guardbee/internal/judge/offline"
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
	// Namespace is for manifests that name none. If it is empty, they must pass both in default and in a customer's namespace.
	Namespace string
	// Ignore has patterns for the files and folders to leave out.
	Ignore []string
	// Parameters are values for those of OpenShift Templates.
	Parameters map[string]string
	// FailOn is the mildest outcome that fails the run. The default is a denial.
	FailOn engine.Outcome
	// ConfigFile is the file that Fleet came from, if any.
	ConfigFile string
	// Guardrails are those of Fleet that apply.
	Fleet      *config.Fleet
	Guardrails []*config.Guardrail
}

// Run judges every object. One that cannot be read is among the report's Problems, but an old one is an error,
// since any verdict could depend on it.
func Run(ctx context.Context, options Options) (*Report, error) {
	if all := slices.Concat(options.Paths, options.OldPaths); slices.Contains(all[slices.Index(all, input.Stdin)+1:], input.Stdin) {
		return nil, errors.New("standard input can be read only once")
	}
	remarks := &notes{}
	if options.ConfigFile == "" && exists(usualConfigFile) {
		remarks.add(unusedConfiguration, usualConfigFile)
	}
	files := reader{stdin: options.Stdin, settings: settingsOf(options), ignore: ignorePatterns(options.Ignore), parameters: options.Parameters, notes: remarks}
	old, submitted := files.read(options.OldPaths), files.read(options.Paths)
	j := newJudge(options, old, submitted)
	if err := joinProblems(old.problems); err != nil {
		return nil, err
	}
	results, err := j.judgeAll(ctx, submitted.documents)
	if err != nil {
		return nil, errors.Join(joinProblems(submitted.problems), err)
	}
	for _, d := range submitted.documents {
		if d.undecodable != nil {
			submitted.problems = append(submitted.problems, d.problem(d.undecodable))
		}
	}
	results = slices.DeleteFunc(results, func(result Result) bool { return result.Place == "" })
	report := &Report{Results: results, Problems: submitted.problems, Skipped: submitted.skipped, Ignored: submitted.ignored, Notes: remarks.list,
		Summary: map[engine.Outcome]int{}, Findings: map[Finding]int{}, failOn: cmp.Or(options.FailOn, engine.Denied)}
	for _, result := range results {
		if report.Summary[result.Outcome]++; result.Finding != Nothing {
			report.Findings[result.Finding]++
		}
	}
	return report, nil
}

const usualConfigFile = "guardbee.yaml"

func settingsOf(options Options) (files []os.FileInfo) {
	paths := []string{options.ConfigFile}
	for _, g := range options.Fleet.Guardrails {
		paths = append(paths, g.File())
	}
	for _, path := range slices.Compact(paths) {
		if info, err := os.Stat(path); err == nil {
			files = append(files, info)
		}
	}
	return files
}

type judge struct {
	Options
	// inOrder has the mutations first, as in the API server.
	inOrder  []*config.Guardrail
	byTarget map[target][]turn
	cluster  offline.Cluster
	catalog  *apischema.Catalog
	notes    *notes
	stored   map[offline.Identity]*unstructured.Unstructured
}

// newJudge moves each document that an API server would not take to its reader's problems.
func newJudge(options Options, old, submitted *reader) *judge {
	j := &judge{Options: options, notes: submitted.notes, stored: map[offline.Identity]*unstructured.Unstructured{}}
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
	kinds := newKinds(options.Fleet, slices.Concat(old.documents, submitted.documents), rules, j.notes)
	j.catalog = kinds.Catalog
	for _, r := range []*reader{old, submitted} {
		r.documents = slices.DeleteFunc(r.documents, func(d *document) bool {
			err := j.store(kinds, d, r == old)
			if err != nil {
				r.problems = append(r.problems, d.problem(err))
			}
			return err != nil
		})
	}
	return j
}

// store tells the stand-in for the cluster about a document.
func (j *judge) store(kinds *kinds, d *document, isOld bool) error {
	switch {
	case d.manifest == nil && isOld:
		return errors.New("an AdmissionReview cannot be an old object")
	case d.manifest == nil:
		return nil
	}
	if err := kinds.place(d, j.Namespace); err != nil {
		return err
	}
	object := d.manifest
	if isOld {
		var err error
		if object, err = d.completed(); err != nil {
			return err
		}
		j.stored[offline.Identify(d.resource, object)] = object
	} else if d.body != nil && object.GetKind() != offline.NamespaceKind.Kind {
		return nil
	}
	return j.cluster.Add(d.resource, object)
}
