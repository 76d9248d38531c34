// Package check judges files with no cluster: manifests and AdmissionReviews, and guardrails' own
// examples.
package check

import (
	"cmp"
	"context"
	"errors"
	"io"
	"iter"
	"os"
	"slices"

	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/input"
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
	// Kubernetes is true for a cluster that is not OpenShift, where no SCC completes a pod.
	Kubernetes bool
	// AssumeAbsent is true if an object that a guardrail reads, and that the input lacks, does not exist.
	AssumeAbsent bool
	// ConfigFile is the file that Fleet came from, if any.
	ConfigFile string
	// Guardrails are those of Fleet that apply.
	Fleet      *config.Fleet
	Guardrails []*config.Guardrail
	// Exceptions are those that the cluster has.
	Exceptions []config.Exception
	// Trace adds to each result how each guardrail came to its verdict.
	Trace bool
	// Mutated keeps with each result its manifest, with the mutations' changes.
	Mutated bool
}

// Run judges every object, and gives the results to the writer in the order of the input. An object that cannot be judged
// is among the report's Problems, but an old one that cannot be read is an error, since any verdict could depend on it.
//
// A verdict can also depend on a later Namespace, binding or CRD, so all the input is read into a spool first.
func Run(ctx context.Context, options Options, to Writer) (*Report, error) {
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
	if j.storeOld(old); len(old.problems) > 0 {
		return nil, joinProblems(old.problems)
	}
	j.describeCluster(submitted)

	report := &Report{Problems: submitted.problems, Skipped: submitted.skipped, Ignored: submitted.ignored,
		Summary: map[engine.Outcome]int{}, Findings: map[Finding]int{}}
	for window := range windows(j.documents(submitted)) {
		if j.judgeWindow(ctx, window); ctx.Err() != nil {
			return nil, ctx.Err()
		}
		for _, d := range window {
			if d.failure != nil {
				report.Problems = append(report.Problems, d.problem())
				continue
			}
			report.count(&d.result)
			if err := to.Add(&d.result); err != nil {
				return nil, err
			}
		}
	}
	report.Notes = remarks.list
	return report, to.Close(report)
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
	inOrder     []*config.Guardrail
	byTarget    map[target]course
	relaxations []*config.Relaxation
	cluster     offline.Cluster
	kinds       *kinds
	notes       *notes
	// reads is the access that the guardrails need.
	reads []rbacv1.PolicyRule
	// lookedUp names the resources of their reads.
	lookedUp []guardrail.Rule
	// stored has the old objects as JSON, which takes a tenth of the memory of maps.
	stored map[offline.Identity]string
	// unstorable says, by place, why the cluster would not take a submitted object.
	unstorable map[string]error
}

func newJudge(options Options, old, submitted *reader) *judge {
	j := &judge{Options: options, notes: submitted.notes, stored: map[offline.Identity]string{}, unstorable: map[string]error{}}
	var rules []guardrail.Rule
	for _, g := range options.Guardrails {
		rules, j.reads = append(rules, g.Match.Rules...), append(j.reads, g.Coded.Reads...)
		j.lookedUp = append(j.lookedUp, offline.RulesOfReads(g.Guardrail)...)
		for _, e := range options.Exceptions {
			if e.Guardrail == g.Name {
				j.relaxations = append(j.relaxations, &config.Relaxation{Exception: e, ID: e.ID(), Program: g.Under(e)})
			}
		}
	}
	j.inOrder = config.Phases(options.Guardrails)
	j.cluster.Missing, j.cluster.Complete = errors.New("it is not in the input; give it with --old"), options.AssumeAbsent
	j.kinds = newKinds(options.Fleet, append(rules, j.lookedUp...), j.notes, old, submitted)
	return j
}

// open decodes a source, and gives a manifest its kind and its namespace.
func (j *judge) open(s source) *document {
	d, err := s.decode()
	if err == nil && d.manifest != nil {
		err = j.kinds.place(d, j.Namespace)
	}
	d.failure = cmp.Or(err, j.unstorable[s.Place])
	return d
}

func (j *judge) documents(submitted *reader) iter.Seq[*document] {
	return func(yield func(*document) bool) {
		for s := range submitted.sources.all() {
			if !yield(j.open(s)) {
				return
			}
		}
	}
}
