package replay

import (
	"context"
	"errors"
	"reflect"
	"slices"

	jsonpatch "github.com/evanphx/json-patch/v5"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/judge/engine"
	"github.com/guardbee/guardbee/internal/judge/lazyjson"
	"github.com/guardbee/guardbee/internal/judge/review"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// Outcome is what would become of a request. They are in order of severity.
type Outcome int

// The outcomes.
const (
	Admitted Outcome = iota
	Undecided
	Patched
	Audited
	Warned
	Denied
)

var outcomeNames = []string{"admitted", "undecided", "patched", "audited", "warned", "denied"}

func (o Outcome) String() string { return outcomeNames[o] }

// MarshalText writes the outcome's name.
func (o Outcome) MarshalText() ([]byte, error) { return []byte(o.String()), nil }

var outcomes = map[engine.Outcome]Outcome{engine.Audited: Audited, engine.Warned: Warned, engine.Denied: Denied}

// judge is a guardrail that has only a log to go by. A nil one admits everything.
type judge struct {
	*engine.Program
	// anyVersion is the guardrail's match, whatever the API version.
	anyVersion guardrail.Match
}

func newJudge(g *config.Guardrail) *judge {
	j := &judge{Program: g.Program, anyVersion: g.Match}
	j.anyVersion.Rules = slices.Clone(g.Match.Rules)
	for i := range j.anyVersion.Rules {
		j.anyVersion.Rules[i].APIVersions = nil
	}
	return j
}

func (j *judge) matches(e *event) bool {
	return j != nil && (j.anyVersion.Covers(e.operation, e.resource) || j.PartFor(e.operation, e.resource) != nil)
}

// sameAs is true if two guardrails give every request the same outcome.
func (j *judge) sameAs(other *judge) bool {
	return j != nil && other != nil && j.Mode == other.Mode && j.PodTemplates == other.PodTemplates && reflect.DeepEqual(j.Match, other.Match) && j.SameLogic(other.Program) &&
		(j.Mutator() == other.Mutator() || j.Mutator() != nil && other.Mutator() != nil && j.Mutator().SameLogic(other.Mutator()))
}

// decision is what one guardrail would do with one request.
type decision struct {
	Outcome
	// message is the refusal, the evaluation error, or the reason why the request is undecided.
	message string
	// unevaluated is true if the outcome is due to an evaluation error.
	unevaluated bool
}

func (j *judge) decide(ctx context.Context, session *engine.Session, e *event) decision {
	undecided := func(why string) decision { return decision{Outcome: Undecided, message: why} }
	switch {
	case j == nil:
		return decision{}
	case j.PartFor(e.operation, e.resource) != nil:
	case j.matches(e):
		return undecided("the API server would convert the request from another version")
	default:
		return decision{}
	}
	e.request.WithheldReads, e.cluster.selector = 0, j.Match.NamespaceSelector
	verdict := session.Judge(ctx, j.Program)
	if mutator := j.Mutator(); verdict.Refused() && mutator != nil && mutator != j.Program {
		verdict = j.afterMutations(ctx, session.Judge(ctx, mutator), verdict, e)
	}
	switch {
	case verdict.Outcome == engine.Patched:
		return decision{Outcome: Patched}
	case !verdict.Refused():
		return decision{}
	case verdict.RolesUnreadable:
		return undecided("a log does not show the caller's roles")
	case verdict.Refusal != "":
		// Outside deny mode, one check may have refused though another could not be evaluated.
		return decision{Outcome: outcomes[verdict.Outcome], message: verdict.Refusal}
	case errors.Is(verdict.Err, errNoObjects):
		return undecided("a log does not show the namespace or the other objects that the guardrail reads")
	case errors.Is(verdict.Err, errNoCluster):
		return undecided("a log does not show the namespace's labels")
	case errors.Is(verdict.Err, review.ErrUnknownObject) || e.request.WithheldReads > 0:
		return undecided("the log lacks the object, the stored object or a field of the request")
	default:
		// The log holds all that the guardrail read, so a cluster would meet the same error.
		return decision{outcomes[verdict.Outcome], verdict.Messages[0], true}
	}
}

// afterMutations is the verdict of a guardrail's checks on the object as its own mutations leave it.
func (j *judge) afterMutations(ctx context.Context, mutation, unmutated engine.Verdict, e *event) engine.Verdict {
	submitted, isKnown := e.request.Object.(*lazyjson.Object)
	if mutation.Err != nil {
		return mutation
	} else if !isKnown || mutation.Outcome != engine.Patched {
		return unmutated
	}
	patch, _ := jsonpatch.DecodePatch(mutation.Patch()) // The engine wrote it.
	text, err := patch.Apply([]byte(submitted.Raw()))
	if err != nil {
		return j.Undecided(err)
	}
	mutated := e.request
	mutated.Object = lazyjson.New(string(text)).Root()
	return j.Judge(ctx, &mutated, &e.cluster)
}

var (
	errNoCluster = errors.New("a log does not show the cluster")
	errNoObjects = errors.New("a log does not show other objects")
)

// noCluster answers only what follows from the request. Unlike an offline.Cluster, it assumes nothing.
type noCluster struct {
	guardrail.Reader
	// selector is that of the guardrail which is being evaluated.
	selector *guardrail.Selector
}

func (noCluster) ClusterRoles(string, []string, string) ([]string, error) { return nil, errNoCluster }

func (noCluster) Read(context.Context, guardrail.Source, string, string) ([]engine.Found, error) {
	return nil, errNoObjects
}

func (c noCluster) NamespaceLabels(_ context.Context, name string) (labels.Set, error) {
	set := labels.Set{corev1.LabelMetadataName: name}
	var err error
	for _, requirement := range c.selector.Requirements() {
		if requirement.Key != corev1.LabelMetadataName {
			err = errNoCluster
		} else if !requirement.Matches(set) {
			return set, nil
		}
	}
	return set, err
}
