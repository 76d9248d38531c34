package check

import (
	"errors"
	"slices"

	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/guardbee/guardbee/internal/input"
	"github.com/guardbee/guardbee/internal/judge/offline"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// describesCluster reports whether other objects' verdicts can depend on an object of this kind. Only those are kept decoded.
func (j *judge) describesCluster(s source) bool {
	kind := s.kind().GroupKind()
	if kind == offline.NamespaceKind || kind == ingressConfigKind ||
		kind.Group == rbacv1.GroupName && (kind.Kind == "RoleBinding" || kind.Kind == "ClusterRoleBinding") {
		return true
	}
	if len(j.lookedUp) > 0 && guardrail.AnyCovers(j.lookedUp, offline.ResourceIn(j.kinds.Catalog, s.kind(), j.lookedUp)) {
		return true
	}
	return slices.ContainsFunc(j.reads, func(rule rbacv1.PolicyRule) bool { return slices.Contains(rule.APIGroups, kind.Group) })
}

func (s source) kind() schema.GroupVersionKind {
	return schema.FromAPIVersionAndKind(s.APIVersion, s.Kind)
}

// storeOld keeps what the cluster is said to have already. It moves what an API server would not take to the reader's problems.
func (j *judge) storeOld(old *reader) {
	for s := range old.sources.all() {
		d := j.open(s)
		if d.failure == nil {
			d.failure = j.store(d)
		}
		if d.failure != nil {
			old.problems = append(old.problems, d.problem())
		}
	}
}

func (j *judge) store(d *document) error {
	if d.manifest == nil {
		return errors.New("an AdmissionReview cannot be an old object")
	}
	object, err := d.completed()
	if err != nil {
		return err
	}
	if j.stored[offline.Identify(d.resource, object)], err = input.JSON.MarshalToString(object.Object); err != nil || !j.describesCluster(d.source) {
		return err
	}
	return j.cluster.Add(d.resource, object)
}

// storedAs is the old object that a manifest replaces, or nil.
func (j *judge) storedAs(resource guardrail.Resource, manifest *unstructured.Unstructured) (*unstructured.Unstructured, error) {
	text, found := j.stored[offline.Identify(resource, manifest)]
	if !found {
		return nil, nil
	}
	object := &unstructured.Unstructured{}
	return object, input.JSON.UnmarshalFromString(text, &object.Object)
}

// describeCluster tells the stand-in for the cluster about the submitted objects that it needs.
func (j *judge) describeCluster(submitted *reader) {
	for s := range submitted.sources.all() {
		if !j.describesCluster(s) {
			continue
		}
		if d := j.open(s); d.failure == nil && d.manifest != nil {
			if err := j.cluster.Add(d.resource, d.manifest); err != nil {
				j.unstorable[s.Place] = err
			}
		}
	}
}
