package replay

import (
	"context"
	"errors"
	"reflect"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/judge/engine"
	"github.com/guardbee/guardbee/internal/judge/review"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// Outcome is what would become of a request. They are in order of severity.
type Outcome int

// The outcomes.
const (
	Admitted Outcome = iota
	Undecided
	Audited
	Warned
	Denied
)

var outcomeNames = []string{"admitted", "undecided", "audited", "warned", "denied"}

func (o Outcome) String() string { return outcomeNames[o] }

// MarshalText writes the outcome's name.
func (o Outcome) MarshalText() ([]byte, error) { return []byte(o.String()), nil }

var outcomes = map[engine.Outcome]Outcome{engine.Audited: Audited, engine.Warned: Warned, engine.Denied: Denied}

// judge is a guardrail that has only a log to go by. A nil one admits everything.
type judge struct {
	*engine.Program
	// anyVersion is the guardrail's match, whatever the API version.
	anyVersion guardrail.Match
	cluster    engine.Cluster
}

func newJudge(g *config.Guardrail) *judge {
	j := &judge{Program: g.Program, anyVersion: g.Match, cluster: noCluster{selector: g.Match.NamespaceSelector}}
	j.anyVersion.Rules = slices.Clone(g.Match.Rules)
	for i := range j.anyVersion.Rules {
		j.anyVersion.Rules[i].APIVersions = nil
	}
	return j
}

func (j *judge) matches(e *event) bool {
	return j != nil && j.anyVersion.Covers(e.operation, e.resource)
}

// sameAs is true if two guardrails give every request the same outcome.
func (j *judge) sameAs(other *judge) bool {
	return j != nil && other != nil && j.Mode == other.Mode && reflect.DeepEqual(j.Match, other.Match) && j.SameLogic(other.Program)
}

// decide gives the outcome, with the refusal's message or the reason why it is undecided.
func (j *judge) decide(ctx context.Context, e *event) (Outcome, string) {
	if !j.matches(e) {
		return Admitted, ""
	}
	if !j.Match.Covers(e.operation, e.resource) {
		return Undecided, "the API server would convert the request from another version"
	}
	verdict := j.Judge(ctx, &e.request, j.cluster)
	switch {
	case !verdict.Refused():
		return Admitted, ""
	case verdict.RolesUnreadable:
		return Undecided, "a log does not show the caller's roles"
	case verdict.Refusal != "":
		// Outside deny mode, one check may have refused though another could not be evaluated.
		return outcomes[verdict.Outcome], verdict.Refusal
	case errors.Is(verdict.Err, review.ErrUnknownObject):
		return Undecided, "the log lacks the object, the stored object or its name"
	case errors.Is(verdict.Err, errNoCluster):
		return Undecided, "a log does not show the namespace's labels"
	}
	return Undecided, "the guardrail could not be evaluated on what the log holds"
}

var errNoCluster = errors.New("a log does not show the cluster")

// noCluster answers only what follows from the request. Unlike an offline.Cluster, it assumes nothing.
// Only mutations read objects, and they are not replayed.
type noCluster struct {
	guardrail.Reader
	selector *guardrail.Selector
}

func (noCluster) ClusterRoles(string, []string, string) ([]string, error) { return nil, errNoCluster }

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
