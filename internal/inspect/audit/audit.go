// Package audit lists the objects of a cluster that break a guardrail about content. Ratcheting
// lets such objects stay, so nothing else shows them.
package audit

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/rest"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/judge/engine"
	"github.com/guardbee/guardbee/internal/judge/lazyjson"
	"github.com/guardbee/guardbee/internal/judge/lookup"
	"github.com/guardbee/guardbee/internal/judge/offline"
	"github.com/guardbee/guardbee/internal/judge/review"
	"github.com/guardbee/guardbee/internal/kube"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// Finding is an object that breaks a guardrail, or that the guardrail could not evaluate.
type Finding struct {
	Guardrail string         `json:"guardrail"`
	Mode      guardrail.Mode `json:"mode"`
	Object    Reference      `json:"object"`
	Message   string         `json:"message"`
	// Unevaluated is true if it is not known whether the object breaks the guardrail.
	Unevaluated bool `json:"unevaluated,omitempty"`
}

// Reference names an object.
type Reference struct {
	APIVersion string `json:"apiVersion"`
	Kind       string `json:"kind"`
	Namespace  string `json:"namespace,omitempty"`
	Name       string `json:"name"`
	UID        string `json:"uid,omitempty"`
}

// Summary is what a run covered. Passed, Broken and Unevaluated count pairs of object and guardrail.
type Summary struct {
	Objects     int `json:"objects"`
	Passed      int `json:"passed"`
	Broken      int `json:"broken"`
	Unevaluated int `json:"unevaluated"`
	// NotAuditable are the guardrails that no stored object can break.
	NotAuditable []Gap `json:"notAuditable,omitempty"`
	// NotServed are the resources that the cluster does not have.
	NotServed []Gap `json:"notServed,omitempty"`
	// NotListed are the resources that could not be read to the end.
	NotListed []Gap `json:"notListed,omitempty"`
}

// Gap is something that was not audited.
type Gap struct {
	Guardrail string `json:"guardrail"`
	Resource  string `json:"resource,omitempty"`
	Reason    string `json:"reason"`
}

// Run passes each finding to emit at once, and keeps none. An error from emit ends the run.
func Run(ctx context.Context, restConfig *rest.Config, words guardrail.Vocabulary, guardrails []*config.Guardrail, emit func(Finding) error) (Summary, error) {
	client, err := kube.NewInspector(ctx, restConfig)
	if err != nil {
		return Summary{}, err
	}
	s := &scan{client: lookup.Through(client), emit: emit}
	var auditors []*auditor
	for _, g := range config.Phases(guardrails) {
		if a, whyNot := newAuditor(g.Guardrail, words); a != nil {
			auditors = append(auditors, a)
		} else {
			s.NotAuditable = append(s.NotAuditable, Gap{Guardrail: g.Name, Reason: whyNot})
		}
	}
	targets, err := s.discover(ctx, auditors)
	if err != nil {
		return Summary{}, err
	}
	for _, t := range targets {
		_, err := kube.List(ctx, client.Client, kube.Path(t.resource), func(object *json.RawMessage) error { return s.judge(ctx, t, *object) })
		if stop := errors.Join(s.emitErr, ctx.Err()); stop != nil {
			return s.Summary, stop
		}
		if err != nil {
			for _, a := range t.auditors {
				s.NotListed = append(s.NotListed, Gap{a.Name, t.resource.GroupResource().String(), err.Error()})
			}
		}
	}
	return s.Summary, nil
}

type scan struct {
	Summary
	client  *lookup.Inspector
	emit    func(Finding) error
	emitErr error
}

// withoutRoles is the cluster as it is for a customer who has no role bindings.
type withoutRoles struct{ *lookup.Inspector }

func (withoutRoles) ClusterRoles(string, []string, string) ([]string, error) { return nil, nil }

func (s *scan) judge(ctx context.Context, t *target, object []byte) error {
	reference, request, err := s.asCreate(t, object)
	if err != nil {
		return err
	}
	s.Objects++
	session := engine.Begin(request, withoutRoles{s.client})
	defer session.End()
	for _, a := range t.auditors {
		verdict := session.Judge(ctx, a.Program)
		switch {
		case verdict.Err != nil:
			s.Unevaluated++
		case verdict.Refused():
			s.Broken++
		default:
			s.Passed++
			continue
		}
		finding := Finding{Guardrail: a.Name, Mode: a.mode, Object: reference, Unevaluated: verdict.Err != nil,
			Message: strings.Join(verdict.Messages, " ")}
		if s.emitErr = s.emit(finding); s.emitErr != nil {
			return s.emitErr
		}
	}
	return nil
}

// asCreate is the request of a customer who creates the object as it is stored.
func (s *scan) asCreate(t *target, object []byte) (Reference, *review.Request, error) {
	root, _ := lazyjson.New(string(object)).Root().(*lazyjson.Object)
	metadata := root.Child("metadata")
	if metadata == nil {
		return Reference{}, nil, errors.New("the server listed an object with no metadata")
	}
	reference := Reference{t.resource.GroupVersion().String(), t.kind, metadata.Text("namespace"), metadata.Text("name"), metadata.Text("uid")}
	if root.Text("kind") == "" {
		head, err := json.Marshal(runtime.TypeMeta{APIVersion: reference.APIVersion, Kind: reference.Kind})
		if err != nil {
			return reference, nil, err
		}
		object = fmt.Appendf(nil, "%s,%s", head[:len(head)-1], root.Raw()[1:])
	}

	admission := offline.Attributes{Caller: offline.Caller(offline.Customer), Operation: guardrail.Create, Resource: resourceOf(t.resource),
		Kind: t.resource.GroupVersion().WithKind(t.kind), Namespace: reference.Namespace, Name: reference.Name}.Admission()
	admission.Object = runtime.RawExtension{Raw: object}
	request, err := review.FromAdmission(admission)
	if err != nil {
		return reference, nil, err
	}
	// An exemption's condition reads the stored object. Ratcheting goes by the operation.
	request.OldObject = request.Object
	return reference, request, nil
}
