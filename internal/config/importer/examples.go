package importer

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/guardbee/guardbee/internal/input"
	"github.com/guardbee/guardbee/internal/judge/engine"
	"github.com/guardbee/guardbee/internal/judge/offline"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// addCase makes a test case an example of the guardrails that it is about, if they give its verdict.
// The problem is what kept the case from becoming an example, if anything did.
func (p *Policy) addCase(ctx context.Context, drafts []*draft, example guardrail.Example, problem error) {
	if len(drafts) == 0 {
		return // The report already says why the policy is not carried over.
	}
	p.Cases++
	if problem == nil {
		drafts, problem = holding(ctx, drafts, example)
	}
	if problem != nil {
		p.CasesLost = append(p.CasesLost, fmt.Sprintf("the test case %s: %v", example.Name, problem))
		return
	}
	for _, d := range drafts {
		if !slices.ContainsFunc(d.Examples, func(e guardrail.Example) bool { return reflect.DeepEqual(e, example) }) {
			d.Examples = append(d.Examples, example)
		}
	}
}

// holding picks the guardrails that get an example. Together they refuse a request if any of them does.
func holding(ctx context.Context, drafts []*draft, example guardrail.Example) ([]*draft, error) {
	var held []*draft
	var failure error
	for _, d := range drafts {
		scenario, err := offline.NewScenario(d.program, example)
		if err != nil {
			return nil, err
		}
		switch verdict, err := scenario.Run(ctx, d.program); {
		case err != nil && example.Expect == guardrail.Admitted:
			return nil, err
		case err != nil && verdict.Err != nil:
			failure = fmt.Errorf("it is refused as expected, but by an error, which an example cannot assert: %w", verdict.Err)
		case err != nil && (failure == nil || verdict.Reason != engine.NotMatched):
			failure = err
		case err == nil && (verdict.Reason != engine.NotMatched || len(held) == 0 && d == drafts[len(drafts)-1]):
			held = append(held, d)
		}
	}
	if len(held) == 0 {
		return nil, failure
	}
	return held, nil
}

// manifest takes the empty entries out of an object's lists, as a guardrail file may have none.
func manifest(text []byte) (guardrail.Manifest, error) {
	if len(text) == 0 {
		return "", nil
	}
	var fields map[string]any
	if err := input.JSON.Unmarshal(text, &fields); err != nil {
		return "", errors.New("its object is not a mapping")
	}
	flow, err := guardrail.FlowYAML(withoutEmptyEntries(fields))
	return guardrail.Manifest(flow), err
}

func withoutEmptyEntries(value any) any {
	switch value := value.(type) {
	case []any:
		value = slices.DeleteFunc(value, func(item any) bool { return item == nil })
		for i, item := range value {
			value[i] = withoutEmptyEntries(item)
		}
		return value
	case map[string]any:
		for key, item := range value {
			value[key] = withoutEmptyEntries(item)
		}
	}
	return value
}

// request sets an example's objects. An update that has no stored object gets one with only the name,
// so that all which the submitted object holds is new.
func request(example *guardrail.Example, operation guardrail.Operation, object, oldObject []byte) (err error) {
	switch {
	case operation == guardrail.Connect:
		return errors.New("an example cannot be a CONNECT request")
	case operation == guardrail.Delete && len(oldObject) == 0:
		object, oldObject = nil, object
	case operation == guardrail.Delete:
		object = nil
	case operation == guardrail.Create:
		oldObject = nil
	case operation == guardrail.Update && len(oldObject) == 0:
		submitted, stored := &unstructured.Unstructured{}, &unstructured.Unstructured{}
		if err := submitted.UnmarshalJSON(object); err != nil {
			return errors.New("its object needs an apiVersion and a kind")
		}
		stored.SetGroupVersionKind(submitted.GroupVersionKind())
		stored.SetName(submitted.GetName())
		stored.SetNamespace(submitted.GetNamespace())
		if oldObject, err = stored.MarshalJSON(); err != nil {
			return err
		}
	}
	if example.Object, err = manifest(object); err == nil {
		example.OldObject, err = manifest(oldObject)
	}
	if err == nil && example.Object+example.OldObject == "" {
		return errors.New("it has no object")
	}
	return err
}

func (d *document) labels() map[string]string {
	set := map[string]string{}
	for key, value := range d.Metadata.Labels {
		set[key], _ = value.(string)
	}
	return set
}

// namespaceLabels gives the labels that an example needs in order to show what a namespaceSelector does.
func namespaceLabels(drafts []*draft, namespace string, labels map[string]string) map[string]string {
	if namespace == "" || !slices.ContainsFunc(drafts, func(d *draft) bool { return d.Match.NamespaceSelector != nil || d.program.Logic().ReadsNamespace() }) {
		return nil
	}
	all := map[string]string{corev1.LabelMetadataName: namespace}
	maps.Copy(all, labels)
	return all
}
