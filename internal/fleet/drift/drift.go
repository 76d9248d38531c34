// Package drift compares the whole of what a cluster has of guardbee's with what the hub gives it, and undoes the differences.
package drift

import (
	"context"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/fleet/predict"
	"github.com/guardbee/guardbee/internal/kube"
	"github.com/guardbee/guardbee/internal/render/manifests"
	"github.com/guardbee/guardbee/pkg/syncset"
)

// hiveLabel is on each object that Hive has written.
const hiveLabel = "hive.openshift.io/managed"

// Wanted is what a cluster should have. The zero value is nothing, as after an uninstall.
type Wanted struct {
	// Objects are in the order in which to write them.
	Objects []manifests.Object
	// Sets hold those objects, and the stubs and old objects that the cluster may have beside them.
	Sets predict.Sets
	// Prefix, if not empty, begins the names of the fleet's objects. One with guardbee's label is then taken for the
	// fleet's even if Hive did not write it.
	Prefix string
	// ByHive is true if Hive writes the objects, and so must recognise those that are restored.
	ByHive bool
	// ByOperator is true if package-operator writes them. It creates those that are missing, and would refuse to adopt ours.
	ByOperator bool
}

// Kind is how an object differs.
type Kind string

// The kinds.
const (
	Missing Kind = "missing"
	Altered Kind = "altered"
	// Orphaned is an object of guardbee's that no set gives the cluster.
	Orphaned Kind = "orphaned"
)

// Change is one object that is not as the hub says.
type Change struct {
	Kind   Kind   `json:"kind"`
	Object string `json:"object"`
	// Fields are the paths of those that are altered.
	Fields []string `json:"fields,omitempty"`
	// Harmless is true of an orphan that does nothing.
	Harmless bool `json:"harmless,omitempty"`
	// Exception is the ID of the exception that the object is part of, if any.
	Exception string `json:"exception,omitempty"`

	ref syncset.Ref
	// comesBack is true of a missing object that something else creates.
	comesBack bool
	// subject is the object to write or, for an orphan, to delete.
	subject *unstructured.Unstructured
}

// Ref identifies the object.
func (c Change) Ref() syncset.Ref { return c.ref }

// Summary leaves the object itself out, so that it can be kept for many clusters.
func (c Change) Summary() Change {
	c.subject = nil
	return c
}

func (c Change) String() string {
	switch c.Kind {
	case Missing:
		return "the " + c.Object + " is missing"
	case Altered:
		return "the " + c.Object + " is altered in " + strings.Join(c.Fields, ", ")
	}
	return "the " + c.Object + " is left over: no set delivers it"
}

func newChange(kind Kind, subject *unstructured.Unstructured) Change {
	ref := refOf(subject)
	return Change{Kind: kind, Object: ref.String(), Exception: subject.GetLabels()[config.ExceptionKey], ref: ref, subject: subject}
}

func refOf(object manifests.Object) syncset.Ref {
	kind := object.GetObjectKind().GroupVersionKind()
	return syncset.Ref{Group: kind.Group, Kind: kind.Kind, Namespace: object.GetNamespace(), Name: object.GetName()}
}

// Find reads a cluster, and gives its changes: the missing and altered objects in the order of wanted, and then the
// orphans. others are the hub's other sets that select the cluster. Whatever they hold is theirs.
// The client must be one whose writes are dry runs.
func Find(ctx context.Context, client *kube.Client, wanted Wanted, others predict.Sets) (changes []Change, _ error) {
	live, err := listLabelled(ctx, client)
	if err != nil {
		return nil, err
	}
	expected, fallbackCA := map[syncset.Ref]bool{}, injectedCA(live)
	for _, object := range wanted.Objects {
		ref := refOf(object)
		expected[ref] = true
		var stored *unstructured.Unstructured
		if i := slices.IndexFunc(live, func(o *unstructured.Unstructured) bool { return refOf(o) == ref }); i >= 0 {
			stored = live[i]
		}
		change, err := compare(ctx, client, object, stored, fallbackCA)
		if err != nil {
			return nil, fmt.Errorf("cannot read the %s: %w", ref, err)
		}
		if change.Kind != "" {
			wanted.stamp(change)
			change.comesBack = wanted.ByOperator && change.Kind == Missing
			changes = append(changes, change)
		}
	}
	for _, object := range live {
		ref, harmless := refOf(object), doesNothing(object)
		if !expected[ref] && wanted.owns(object) && !wanted.Sets.Accounts(ref, harmless) && !others.Accounts(ref, harmless) {
			orphan := newChange(Orphaned, object)
			orphan.Harmless = harmless
			changes = append(changes, orphan)
		}
	}
	return changes, nil
}

// owns tells the fleet's objects from those of a guardbee that the cluster's owner has installed. Any exception is
// the fleet's concern, because its server honours it.
func (w Wanted) owns(object *unstructured.Unstructured) bool {
	set := labels.Set(object.GetLabels())
	return set.Has(hiveLabel) || w.Prefix != "" && (strings.HasPrefix(object.GetName(), w.Prefix) || set.Has(config.ExceptionKey))
}

// stamp adds what Hive would have. Without the annotation, a later release could not remove a field from the object.
func (w Wanted) stamp(c Change) {
	if !w.ByHive {
		return
	}
	c.subject.SetLabels(labels.Merge(c.subject.GetLabels(), labels.Set{hiveLabel: "true"}))
	if held := w.Sets.Wanted()[c.ref]; held != nil && syncset.Header(syncset.Resource{Raw: held.JSON}).Annotations[corev1.LastAppliedConfigAnnotation] == "" {
		c.subject.SetAnnotations(labels.Merge(c.subject.GetAnnotations(), labels.Set{corev1.LastAppliedConfigAnnotation: string(held.JSON)}))
	}
}
