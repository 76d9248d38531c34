package offline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/guardbee/guardbee/internal/input"
	"github.com/guardbee/guardbee/internal/judge/engine"
	"github.com/guardbee/guardbee/internal/judge/lookup"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

var errNotInExample = errors.New("the example lacks it; list it under cluster, or write cluster: [] if it does not exist")

// Read implements engine.Cluster. Unless the cluster is Complete, finding nothing is an error.
func (c *Cluster) Read(_ context.Context, source guardrail.Source, namespace, name string) ([]engine.Found, error) {
	if source.Access == guardrail.OwnNamespace {
		return c.namespace(name)
	}
	build, _ := cmp.Or(c.sets, new(sync.Map)).LoadOrStore(source, sync.OnceValues(func() (*lookup.Set, error) { return c.setOf(source) }))
	set, err := build.(func() (*lookup.Set, error))()
	if err != nil {
		return nil, err
	}
	found := set.Find(namespace, name)
	switch {
	case c.Complete:
	case len(found) == 0 && (name != "" || set.Bytes == 0):
		return nil, cmp.Or(c.Missing, errNotInExample)
	case name == "" && c.Note != nil:
		c.Note("Assumed that the cluster has no %s but those in the input. To compare with the cluster's, give them with --old.", source.Resource.GroupResource())
	}
	return found, nil
}

func (c *Cluster) setOf(source guardrail.Source) (*lookup.Set, error) {
	var objects []engine.Found
	kept := source.Fields()
	for _, object := range c.Objects {
		id := Identity{source.Resource.GroupResource(), object.GetNamespace(), object.GetName()}
		if c.stored[id] != object || id.name == "" || source.Name != "" && source.Name != id.name {
			continue
		}
		if version := object.GroupVersionKind().Version; version != source.Resource.Version {
			return nil, fmt.Errorf("%s is given in %s, and the guardrail reads %s", id.name, version, source.Resource.Version)
		}
		found, err := cut(object, kept)
		if err != nil {
			return nil, err
		}
		objects = append(objects, found)
	}
	return lookup.NewSet(objects), nil
}

// namespace has what an API server gives every namespace. A request's namespace exists, even in a Complete cluster.
func (c *Cluster) namespace(name string) ([]engine.Found, error) {
	set, known := c.Namespaces[name]
	if !known {
		return nil, cmp.Or(c.Missing, errors.New("the example lacks it; list the Namespace under cluster, or give namespaceLabels"))
	}
	object := &unstructured.Unstructured{Object: map[string]any{}}
	if stored := c.stored[Identity{guardrail.NamespaceSource.Resource.GroupResource(), "", name}]; stored != nil {
		object = stored.DeepCopy()
	}
	object.SetName(name)
	object.SetLabels(labels.Merge(set, labels.Set{corev1.LabelMetadataName: name}))
	object.Object["spec"] = map[string]any{"finalizers": []any{string(corev1.FinalizerKubernetes)}}
	if phase, _, _ := unstructured.NestedString(object.Object, "status", "phase"); phase == "" {
		object.Object["status"] = map[string]any{"phase": string(corev1.NamespaceActive)}
	}
	found, err := cut(object, nil)
	return []engine.Found{found}, err
}

func cut(object *unstructured.Unstructured, kept guardrail.Fields) (engine.Found, error) {
	text, err := input.JSON.Marshal(object.Object)
	if err != nil {
		return engine.Found{}, err
	}
	return lookup.Cut(text, kept)
}

// RulesOfReads names the resources that a guardrail reads, so that ResourceIn can find their plurals.
func RulesOfReads(g guardrail.Guardrail) (rules []guardrail.Rule) {
	for _, read := range g.Reads {
		rules = append(rules, guardrail.Resources(read.APIGroup, read.Resource)...)
	}
	return rules
}
