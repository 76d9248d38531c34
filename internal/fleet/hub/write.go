package hub

import (
	"context"
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/guardbee/guardbee/internal/fleet/transition"
	"github.com/guardbee/guardbee/pkg/syncset"
)

// Write makes the writes in order. It stops if a set has changed since the snapshot, or the lock is lost.
func (l *Lock) Write(ctx context.Context, since Snapshot, writes []transition.Write) error {
	stored := map[string]*syncset.Set{}
	for i, set := range since.Sets {
		stored[set.Name] = &since.Sets[i]
	}
	observed := since.observedGenerations()
	for _, write := range writes {
		name, err := write.Set.Name, l.Renew(ctx)
		switch {
		case err != nil:
			return err
		case write.Verb == transition.Delete:
			err = l.hub.removeSet(ctx, stored[name])
			delete(stored, name)
		default:
			if old := stored[name]; write.Verb == transition.Forget && old != nil {
				stored[name] = old.DeepCopy()
				stored[name].Labels, stored[name].Annotations = nil, nil
			}
			stored[name], err = l.hub.putSet(ctx, stored[name], write.Set, observed[name])
		}
		if err != nil {
			return fmt.Errorf("cannot %s: %w", write, err)
		}
	}
	return nil
}

// observedGenerations has the highest generation of each set that any cluster has seen.
func (s Snapshot) observedGenerations() map[string]int64 {
	observed := map[string]int64{}
	for _, entries := range s.Syncs {
		for _, entry := range entries {
			observed[entry.Name] = max(observed[entry.Name], entry.ObservedGeneration)
		}
	}
	return observed
}

// putSet writes a set, and raises its generation above any that a cluster has seen by editing its selector
// harmlessly. Hive identifies a set by name and generation, so a cluster that missed the deletion of an
// earlier set with this name could otherwise skip the new one.
func (h *Hub) putSet(ctx context.Context, stored *syncset.Set, set syncset.Set, observed int64) (*syncset.Set, error) {
	defer h.sets.Expire()
	if stored == nil {
		stored = &syncset.Set{ObjectMeta: metav1.ObjectMeta{Name: set.Name}}
	}
	for {
		next := syncset.Set{TypeMeta: set.TypeMeta, ObjectMeta: stored.ObjectMeta, Spec: set.Spec}
		next.Labels, next.Annotations = transition.Merge(stored.Labels, set.Labels), transition.Merge(stored.Annotations, set.Annotations)
		tooLow := stored.Generation < observed
		if tooLow {
			selector := &next.Spec.ClusterDeploymentSelector
			selector.MatchExpressions = append(slices.Clone(selector.MatchExpressions), metav1.LabelSelectorRequirement{
				Key: fmt.Sprintf("guardbee.managed.openshift.io/unused-%d", stored.Generation), Operator: metav1.LabelSelectorOpDoesNotExist})
		}
		var err error
		if stored, err = put(ctx, h, setsPath, &next); err != nil || !tooLow {
			return stored, err
		}
	}
}

func (h *Hub) removeSet(ctx context.Context, set *syncset.Set) error {
	defer h.sets.Expire()
	return h.remove(ctx, setsPath, set)
}
