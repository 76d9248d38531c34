package uninstall

import (
	"context"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/rest"

	"github.com/guardbee/guardbee/internal/fleet/hub"
	"github.com/guardbee/guardbee/internal/fleet/inventory"
	"github.com/guardbee/guardbee/internal/fleet/predict"
	"github.com/guardbee/guardbee/internal/fleet/serving"
	"github.com/guardbee/guardbee/internal/fleet/status"
	"github.com/guardbee/guardbee/internal/fleet/transition"
	"github.com/guardbee/guardbee/pkg/syncset"
)

// prepare gives the successor's webhooks that fail closed their CA bundles, on the clusters that Hive can reach.
func (r *runner) prepare(ctx context.Context, snapshot hub.Snapshot) (_ hub.Snapshot, err error) {
	early := transition.Prepare(snapshot.Sets, r.Successor, r.Place.Fleet)
	if err := r.lock.Write(ctx, snapshot, early); err != nil || len(early) == 0 {
		return snapshot, err
	}
	r.Progress("waiting for the CA bundles of the webhooks that fail closed")
	deadline := time.Now().Add(r.Timeout)
	err = status.Poll(ctx, status.DefaultInterval, func() (done bool, err error) {
		snapshot, err = r.hub.Snapshot(ctx)
		return status.Summarize(status.Of(snapshot, r.Place.Fleet)).Pending == 0 || time.Now().After(deadline), err
	})
	if err != nil {
		return snapshot, err
	}
	// Hive's status does not show the injection.
	select {
	case <-ctx.Done():
	case <-time.After(min(r.Timeout, status.DefaultInterval)):
	}
	return snapshot, ctx.Err()
}

// handOver marks each cluster that the successor now protects, which has Hive delete what is left of guardbee
// there. It returns the clusters on which that has yet to happen.
func (r *runner) handOver(ctx context.Context, snapshot hub.Snapshot) ([]status.Cluster, error) {
	var left, applied []status.Cluster
	for _, cluster := range status.Of(r.withSuccessor(snapshot), r.Place.Fleet) {
		switch {
		case !r.hasGuardbee(cluster, snapshot.Syncs[cluster.ID()]):
		case cluster.State == status.Current && !isMarked(cluster.Cluster):
			applied = append(applied, cluster)
		default:
			left = append(left, cluster)
		}
	}
	obstacles := make([]error, len(applied))
	if !r.SkipServingCheck {
		hub.Each(ctx, len(applied), hub.DefaultLimits, func(ctx context.Context, i int) {
			obstacles[i] = r.hub.Visit(ctx, applied[i].Cluster, func(access *rest.Config) error { return protects(ctx, access, applied[i].Sets) })
		})
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	var ready []inventory.Cluster
	for i, cluster := range applied {
		cluster.State = status.Pending
		if obstacles[i] == nil {
			ready = append(ready, cluster.Cluster)
		} else {
			cluster.Awaiting = "not yet seen to be protected by managed-cluster-validating-webhooks: " + status.Generalize(obstacles[i].Error(), cluster.Cluster)
		}
		left = append(left, cluster)
	}
	return left, r.lock.Mark(ctx, ready, transition.UninstalledLabel, "true")
}

// withSuccessor counts the successor's sets as the fleet's, so that a cluster is current only once it has both.
func (r *runner) withSuccessor(snapshot hub.Snapshot) hub.Snapshot {
	snapshot.Sets = slices.Clone(snapshot.Sets)
	for i, set := range snapshot.Sets {
		if transition.IsLegacy(set) {
			snapshot.Sets[i].Labels = labels.Merge(set.Labels, labels.Set{syncset.FleetLabel: r.Place.Fleet})
		}
	}
	return snapshot
}

// hasGuardbee reports whether Hive has, or is about to have, one of guardbee's objects on record for a cluster.
func (r *runner) hasGuardbee(cluster status.Cluster, entries []hub.SyncEntry) bool {
	isPrune := func(name string) bool { return strings.HasPrefix(name, r.Place.Fleet+"-"+syncset.Prune+"-") }
	return slices.ContainsFunc(entries, func(e hub.SyncEntry) bool { return isPrune(e.Name) && len(e.ResourcesToDelete) > 0 }) ||
		cluster.Skipped == "" && slices.ContainsFunc(cluster.Sets, func(set *predict.Set) bool { return isPrune(set.Name) && len(set.Objects) > 0 })
}

// protects returns nil once the successor's pods run and each of its webhooks has a CA bundle, or if it has no
// server for this cluster.
func protects(ctx context.Context, access *rest.Config, sets predict.Sets) error {
	sets = slices.DeleteFunc(slices.Clone(sets), func(set *predict.Set) bool { return !transition.IsLegacyName(set.Name) })
	if _, server := sets.Server(); server == nil {
		return nil
	}
	return serving.Protects(ctx, access, sets)
}
