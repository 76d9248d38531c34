package uninstall

import (
	"context"
	"fmt"
	"slices"
	"strings"

	registration "k8s.io/api/admissionregistration/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/rest"

	"github.com/guardbee/guardbee/internal/fleet/hub"
	"github.com/guardbee/guardbee/internal/fleet/inventory"
	"github.com/guardbee/guardbee/internal/fleet/predict"
	"github.com/guardbee/guardbee/internal/fleet/serving"
	"github.com/guardbee/guardbee/internal/fleet/status"
	"github.com/guardbee/guardbee/internal/fleet/transition"
	"github.com/guardbee/guardbee/internal/kube"
	"github.com/guardbee/guardbee/pkg/syncset"
)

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
	return left, r.lock.MarkUninstalled(ctx, ready, true)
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
	if err := serving.Check(ctx, access, sets); err != nil {
		return err
	}
	client, err := kube.New(access)
	if err != nil {
		return err
	}
	for _, set := range sets {
		for _, object := range set.Objects {
			if !object.IsWebhooks() {
				continue
			}
			var live registration.ValidatingWebhookConfiguration
			if err := client.Get(ctx, registration.SchemeGroupVersion.WithResource(strings.ToLower(object.Kind)+"s"), "", object.Name, &live); err != nil {
				return err
			}
			if slices.ContainsFunc(live.Webhooks, func(w registration.ValidatingWebhook) bool { return len(w.ClientConfig.CABundle) == 0 }) {
				return fmt.Errorf("the %s has no CA bundle", object.Ref)
			}
		}
	}
	return nil
}
