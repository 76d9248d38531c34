// Package hivesim simulates Hive's clustersync controller against a real API server, for tests and the demo.
//
// It covers the resources and patches of SelectorSyncSets. A set with secrets or templates fails.
package hivesim

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	hivev1 "github.com/openshift/hive/apis/hive/v1"
	hiveinternal "github.com/openshift/hive/apis/hiveinternal/v1alpha1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"
)

// Syncer holds what Hive remembers about one cluster. It is not safe for concurrent use.
type Syncer struct {
	client client.Client
	status hiveinternal.ClusterSyncStatus
	// seen stands in for the hub, which numbers the generations of sets.
	seen map[string]*hivev1.SelectorSyncSet
}

// New returns a Syncer for a cluster that Hive has not visited. Hive acts as system:admin.
func New(cluster client.Client) *Syncer {
	return &Syncer{client: cluster, seen: map[string]*hivev1.SelectorSyncSet{}}
}

// Sync makes one pass, given all the hub's sets and the ClusterDeployment's labels. It skips sets that
// succeeded at their present generation. A set with no generation gets a new one whenever its spec changes.
func (s *Syncer) Sync(ctx context.Context, sets []hivev1.SelectorSyncSet, clusterLabels map[string]string) Result {
	return s.pass(ctx, sets, clusterLabels, false)
}

// Reapply is the pass that Hive makes every two hours, which skips nothing.
func (s *Syncer) Reapply(ctx context.Context, sets []hivev1.SelectorSyncSet, clusterLabels map[string]string) Result {
	return s.pass(ctx, sets, clusterLabels, true)
}

func (s *Syncer) pass(ctx context.Context, sets []hivev1.SelectorSyncSet, clusterLabels labels.Set, reapply bool) Result {
	matching := s.matching(sets, clusterLabels)
	w := &writer{client: s.client}
	previous := map[string]hiveinternal.SyncStatus{}
	var statuses []hiveinternal.SyncStatus

	for _, old := range s.status.SelectorSyncSets {
		previous[old.Name] = old
		if slices.ContainsFunc(matching, func(set *hivev1.SelectorSyncSet) bool { return set.Name == old.Name }) {
			continue
		}
		w.set = old.Name
		if left, err := w.deleteAllBut(ctx, old.ResourcesToDelete, nil); err != nil {
			statuses = append(statuses, conclude(hiveinternal.SyncStatus{Name: old.Name, ResourcesToDelete: left}, old, err))
		}
	}
	for _, set := range matching {
		status := previous[set.Name]
		if reapply || status.Result != hiveinternal.SuccessSyncSetResult || status.ObservedGeneration != set.Generation {
			status = syncSet(ctx, w, set, status)
		}
		statuses = append(statuses, status)
	}

	s.status.SelectorSyncSets = statuses
	s.summarize()
	return Result{Status: *s.status.DeepCopy(), Writes: w.writes}
}

// matching returns copies of the sets that select the cluster, with generations, in Hive's order.
func (s *Syncer) matching(sets []hivev1.SelectorSyncSet, clusterLabels labels.Set) []*hivev1.SelectorSyncSet {
	var matching []*hivev1.SelectorSyncSet
	for i := range sets {
		set := sets[i].DeepCopy()
		if set.Generation == 0 {
			set.Generation = 1
			if last := s.seen[set.Name]; last != nil {
				set.Generation = last.Generation
				if !equality.Semantic.DeepEqual(last.Spec, set.Spec) {
					set.Generation++
				}
			}
		}
		s.seen[set.Name] = set
		// A selector that does not parse matches nothing.
		if selector, err := metav1.LabelSelectorAsSelector(&set.Spec.ClusterDeploymentSelector); err == nil && selector.Matches(clusterLabels) {
			matching = append(matching, set)
		}
	}
	slices.SortFunc(matching, func(a, b *hivev1.SelectorSyncSet) int { return strings.Compare(a.Name, b.Name) })
	return matching
}

func syncSet(ctx context.Context, w *writer, set *hivev1.SelectorSyncSet, old hiveinternal.SyncStatus) hiveinternal.SyncStatus {
	w.set = set.Name
	objects, err := decodeResources(set)
	var wanted []Reference
	for _, object := range objects {
		wanted = append(wanted, referenceTo(object))
	}
	applied := 0
	for err == nil && applied < len(objects) {
		if err = w.apply(ctx, objects[applied], set.Spec.ApplyBehavior); err != nil {
			err = fmt.Errorf("failed to apply resource %d: %w", applied, err)
		} else {
			applied++
		}
	}
	for i := 0; err == nil && i < len(set.Spec.Patches); i++ {
		if err = w.sendPatch(ctx, set.Spec.Patches[i]); err != nil {
			err = fmt.Errorf("failed to apply patch %d: %w", i, err)
		}
	}

	status := hiveinternal.SyncStatus{Name: set.Name, ObservedGeneration: set.Generation}
	if set.Spec.ResourceApplyMode == hivev1.SyncResourceApplyMode {
		// What the set dropped is deleted even if applying failed.
		record, deleteErr := w.deleteAllBut(ctx, old.ResourcesToDelete, wanted)
		err = errors.Join(err, deleteErr)
		record = slices.DeleteFunc(record, func(r Reference) bool { return contains(wanted[:applied], r) })
		record = append(record, wanted[:applied]...)
		slices.SortFunc(record, func(a, b Reference) int {
			return cmp.Or(cmp.Compare(a.APIVersion, b.APIVersion), cmp.Compare(a.Kind, b.Kind),
				cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name))
		})
		status.ResourcesToDelete = record
	}
	return conclude(status, old, err)
}

// decodeResources returns the resources that can be read, and an error if the set cannot be applied.
func decodeResources(set *hivev1.SelectorSyncSet) ([]*unstructured.Unstructured, error) {
	var objects []*unstructured.Unstructured
	var errs []error
	if spec := set.Spec; len(spec.Secrets) > 0 || spec.EnableResourceTemplates || spec.EnablePatchTemplates {
		errs = append(errs, errors.New("secrets and templates are not simulated"))
	}
	for i, resource := range set.Spec.Resources {
		object := &unstructured.Unstructured{}
		data, err := resource.MarshalJSON()
		if err == nil {
			err = yaml.Unmarshal(data, object)
		}
		if err != nil {
			errs = append(errs, fmt.Errorf("failed to decode resource %d: %w", i, err))
			continue
		}
		objects = append(objects, object)
	}
	return objects, errors.Join(errs...)
}

// conclude fills in a set's result and times.
func conclude(status, old hiveinternal.SyncStatus, err error) hiveinternal.SyncStatus {
	now := metav1.Now()
	status.Result, status.LastTransitionTime, status.FirstSuccessTime = hiveinternal.SuccessSyncSetResult, old.LastTransitionTime, old.FirstSuccessTime
	if err != nil {
		status.Result, status.FailureMessage = hiveinternal.FailureSyncSetResult, err.Error()
	} else if status.FirstSuccessTime == nil {
		status.FirstSuccessTime = &now
	}
	if !equality.Semantic.DeepEqual(status, old) {
		status.LastTransitionTime = now
	}
	return status
}

// summarize sets the Failed condition and the time of the first complete success.
func (s *Syncer) summarize() {
	now := metav1.Now()
	condition := hiveinternal.ClusterSyncCondition{
		Type: hiveinternal.ClusterSyncFailed, Status: corev1.ConditionFalse, Reason: "Success",
		Message: "every set has been applied", LastProbeTime: now, LastTransitionTime: now,
	}
	if err := (Result{Status: s.status}).Err(); err != nil {
		condition.Status, condition.Reason, condition.Message = corev1.ConditionTrue, "Failure", err.Error()
	} else if s.status.FirstSuccessTime == nil {
		s.status.FirstSuccessTime = &now
	}
	if len(s.status.Conditions) == 0 || s.status.Conditions[0].Message != condition.Message {
		s.status.Conditions = []hiveinternal.ClusterSyncCondition{condition}
	}
}

func referenceTo(object *unstructured.Unstructured) Reference {
	return Reference{APIVersion: object.GetAPIVersion(), Kind: object.GetKind(), Namespace: object.GetNamespace(), Name: object.GetName()}
}

// contains ignores API versions, as Hive's record does.
func contains(references []Reference, target Reference) bool {
	groupKind := func(r Reference) schema.GroupKind {
		return schema.FromAPIVersionAndKind(r.APIVersion, r.Kind).GroupKind()
	}
	return slices.ContainsFunc(references, func(r Reference) bool {
		return r.Name == target.Name && r.Namespace == target.Namespace && groupKind(r) == groupKind(target)
	})
}
