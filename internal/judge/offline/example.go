package offline

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	jsonpatch "github.com/evanphx/json-patch/v5"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/yaml"

	"github.com/guardbee/guardbee/internal/judge/apischema"
	"github.com/guardbee/guardbee/internal/judge/engine"
	"github.com/guardbee/guardbee/internal/judge/review"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// Scenario is an example with its objects decoded.
type Scenario struct {
	guardrail.Example
	Change  Change
	Cluster *Cluster
	// Result is the object once any mutation has run.
	Result *unstructured.Unstructured
}

// NewScenario decodes one of a guardrail's examples.
func NewScenario(g *engine.Program, example guardrail.Example) (*Scenario, error) {
	var errs []error
	decode := func(field string, base, patch guardrail.Manifest) *unstructured.Unstructured {
		object, err := decodeManifest(g.Kinds, base, patch)
		if err != nil {
			errs = append(errs, fmt.Errorf("%s: %w", field, err))
		}
		return object
	}
	s := &Scenario{Example: example, Cluster: &Cluster{Roles: example.ClusterRoles, Complete: example.Cluster != nil}}
	s.Change = Change{Caller: Caller(example.User, example.Groups...),
		Object: decode("object", example.Object, ""), OldObject: decode("oldObject", example.OldObject, "")}
	if example.Patch != "" {
		s.Change.Object = decode("patch", example.OldObject, example.Patch)
	}
	if s.Result = s.Change.Object; example.Result != "" && s.Result != nil {
		submitted, _ := s.Result.MarshalJSON() // It was decoded from JSON.
		s.Result = decode("result", guardrail.Manifest(submitted), example.Result)
	}
	for _, manifest := range example.Cluster {
		if object := decode("cluster", manifest, ""); object != nil {
			errs = append(errs, s.Cluster.Add(ResourceIn(g.Kinds, object.GroupVersionKind(), RulesOfReads(g.Guardrail)), object))
		}
	}
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	s.Change.Resource = ResourceIn(g.Kinds, s.Change.Subject().GroupVersionKind(), g.Match.Rules)
	if example.Resource != "" {
		s.Change.Resource.Resource, s.Change.Resource.Subresource, _ = strings.Cut(example.Resource, "/")
		// An Eviction or a Scale is of another group than the resource that it is sent to.
		for _, rule := range g.Match.Rules {
			if slices.Contains(rule.Resources, example.Resource) && !guardrail.AnyCovers(g.Match.Rules, s.Change.Resource) {
				s.Change.Resource.Group = rule.APIGroups[0]
			}
		}
	}
	if example.NamespaceLabels != nil {
		if s.Change.Subject().GetNamespace() == "" {
			return nil, errors.New("namespaceLabels needs an object with a metadata.namespace")
		}
		namespace := s.Change.Subject().GetNamespace()
		s.Cluster.Namespaces = map[string]labels.Set{namespace: labels.Merge(s.Cluster.Namespaces[namespace], example.NamespaceLabels)}
	}
	return s, nil
}

func decodeManifest(kinds *apischema.Catalog, base, patch guardrail.Manifest) (*unstructured.Unstructured, error) {
	if base == "" {
		return nil, nil
	}
	text, err := yaml.YAMLToJSON([]byte(base))
	if err == nil && patch != "" {
		var merge []byte
		if merge, err = yaml.YAMLToJSON([]byte(patch)); err == nil {
			text, err = jsonpatch.MergePatch(text, merge)
		}
	}
	if err != nil {
		return nil, err
	}
	object := &unstructured.Unstructured{}
	if err := object.UnmarshalJSON(text); err != nil || object.GetAPIVersion() == "" {
		return nil, errors.New("needs an apiVersion and a kind")
	}
	if err := Normalize(object); err != nil {
		return nil, err
	}
	if scope := ScopeIn(kinds, object.GroupVersionKind().GroupKind()); scope != UnknownScope {
		scope.Place(object, metav1.NamespaceDefault)
	}
	return object, nil
}

func (c Change) received(g *engine.Program) (Change, *review.Request, error) {
	change, err := c.AsReceived(g)
	if err != nil {
		return change, nil, err
	}
	request, err := change.Request()
	return change, request, err
}

// Run judges the scenario, and returns an error that says how the verdict is not the expected one.
func (s *Scenario) Run(ctx context.Context, g *engine.Program) (engine.Verdict, error) {
	change, mutation := s.Change, engine.Verdict{}
	if mutator := g.Mutator(); mutator != nil {
		var err error
		if mutation, change, err = s.mutate(ctx, mutator); err != nil || g == mutator && s.Expect == guardrail.Admitted {
			return mutation, err
		} else if g == mutator {
			return mutation, errors.New("expected it to be refused, but the guardrail has no checks")
		}
	}
	_, request, err := change.received(g)
	if err != nil {
		return engine.Verdict{}, err
	}
	verdict := g.Judge(ctx, request, s.Cluster)
	switch {
	// In deny mode no check runs after one that refuses, so a later one's error must not count in the other modes.
	case verdict.Err != nil && verdict.Messages[0] != verdict.Refusal:
		return verdict, errors.New(verdict.Messages[0])
	case verdict.Refused() && s.Expect == guardrail.Admitted:
		return verdict, fmt.Errorf("expected it to be admitted, but %s", verdict.Messages[0])
	case !verdict.Refused() && s.Expect == guardrail.Refused:
		return verdict, fmt.Errorf("expected it to be refused, but %s of %s was admitted: %s", request.Operation, request.Resource, verdict.Reason)
	case s.Message != "" && !strings.Contains(strings.Join(verdict.Messages, "\n"), strings.Join(strings.Fields(s.Message), " ")):
		return verdict, fmt.Errorf("expected the denial to contain %q, but %s", s.Message, verdict.Messages[0])
	case len(s.Offenders) > 0:
		found, wanted := slices.Sorted(slices.Values(g.Offenders(request, s.Cluster))), slices.Sorted(slices.Values(s.Offenders))
		if found = slices.Compact(found); !slices.Equal(found, slices.Compact(wanted)) {
			return verdict, fmt.Errorf("expected the offenders %q, but found %q", s.Offenders, found)
		}
	case !verdict.Refused() && len(mutation.Changes) > 0:
		return mutation, nil
	}
	return verdict, nil
}

// Result is what came of one example.
type Result struct {
	Name string `json:"name"`
	// Verdict is the guardrail's message, its patch, or why it admitted the request.
	Verdict string `json:"verdict,omitempty"`
	// Failure is empty if the example holds.
	Failure string        `json:"failure,omitempty"`
	Trace   *engine.Trace `json:"trace,omitempty"`
}

// Try runs one example.
func Try(ctx context.Context, g *engine.Program, example guardrail.Example) Result {
	scenario, err := NewScenario(g, example)
	if err != nil {
		return Result{Name: example.Name, Failure: err.Error()}
	}
	verdict, err := scenario.Run(ctx, g)
	result := Result{Name: example.Name, Verdict: strings.Join(verdict.Messages, " ") + string(verdict.Patch()) + string(verdict.Reason)}
	if err != nil {
		result.Failure = err.Error()
	}
	return result
}

// Trace says how an example gets its verdict. It is nil for one that makes no request, which Try reports.
func Trace(ctx context.Context, g *engine.Program, example guardrail.Example) *engine.Trace {
	scenario, err := NewScenario(g, example)
	if err != nil {
		return nil
	}
	whole, change := &engine.Trace{Guardrail: g.Name}, scenario.Change
	for _, phase := range g.Phases() {
		_, request, err := change.received(phase)
		if err != nil {
			return nil
		}
		session := engine.Begin(request, scenario.Cluster)
		trace := session.Trace(ctx, phase)
		session.End()
		whole.Matched, whole.Checks = whole.Matched || trace.Matched, append(whole.Checks, trace.Checks...)
		if phase != g {
			_, change, _ = scenario.mutate(ctx, phase) // Try reports what fails.
		}
	}
	return whole
}
