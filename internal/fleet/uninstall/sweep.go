package uninstall

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/rest"

	"github.com/guardbee/guardbee/internal/fleet/drift"
	"github.com/guardbee/guardbee/internal/fleet/hub"
	"github.com/guardbee/guardbee/internal/fleet/inventory"
	"github.com/guardbee/guardbee/internal/fleet/predict"
	"github.com/guardbee/guardbee/internal/fleet/status"
	"github.com/guardbee/guardbee/internal/kube"
)

// Hive deletes only what it has on record. An orphan is an object of guardbee's that Hive wrote and has since lost track of.

// visitOrphans calls work for each of some clusters that has orphans, and returns the error of each that it cannot read.
func (r *runner) visitOrphans(ctx context.Context, snapshot hub.Snapshot, clusters []inventory.Cluster, work func(ctx context.Context, i int, access *rest.Config, orphans []drift.Change)) []error {
	onHub, errs := predict.Parse(snapshot.Sets), make([]error, len(clusters))
	hub.Each(ctx, len(clusters), hub.DefaultLimits, func(ctx context.Context, i int) {
		errs[i] = r.hub.Visit(ctx, clusters[i], func(access *rest.Config) error {
			client, err := kube.New(access)
			if err != nil {
				return err
			}
			orphans, err := drift.Find(ctx, client, drift.Wanted{}, onHub.For(clusters[i].Labels))
			if len(orphans) > 0 {
				work(ctx, i, access, orphans)
			}
			return err
		})
	})
	return errs
}

// findOrphans looks at the chosen clusters that Hive has finished with, as after an earlier run. One that cannot be
// read may never have been in the fleet, so it is only mentioned.
func (r *runner) findOrphans(ctx context.Context, snapshot hub.Snapshot) (ids []string) {
	clusters, affected := snapshot.Clusters, sets.New(r.plan.Clusters...)
	if r.Choose != nil {
		clusters = r.plan.chosen
	}
	clusters = slices.DeleteFunc(slices.Clone(clusters), func(c inventory.Cluster) bool { return c.Skipped != "" || affected.Has(c.ID()) })
	ids = make([]string, len(clusters))
	errs := r.visitOrphans(ctx, snapshot, clusters, func(_ context.Context, i int, _ *rest.Config, _ []drift.Change) { ids[i] = clusters[i].ID() })
	if errs = slices.DeleteFunc(errs, func(err error) bool { return err == nil }); len(errs) > 0 {
		r.Progress(fmt.Sprintf("NOT CHECKED on %d clusters: whether objects that no set delivers are left. For one: %v", len(errs), errs[0]))
	}
	return slices.DeleteFunc(ids, func(id string) bool { return id == "" })
}

// sweep deletes the orphans on the clusters with these IDs, apart from the stragglers. It returns those on which it failed.
func (r *runner) sweep(ctx context.Context, ids []string, stragglers []status.Cluster) (failed []status.Cluster, _ error) {
	snapshot, err := r.hub.Snapshot(ctx)
	if err != nil {
		return nil, err
	}
	due := sets.New(ids...)
	for _, c := range stragglers {
		due.Delete(c.ID())
	}
	clusters := slices.DeleteFunc(snapshot.Clusters, func(c inventory.Cluster) bool { return c.Skipped != "" || !due.Has(c.ID()) })
	refusals := make([]error, len(clusters))
	unread := r.visitOrphans(ctx, snapshot, clusters, func(ctx context.Context, i int, access *rest.Config, orphans []drift.Change) {
		r.Progress(fmt.Sprintf("%s: deleting %d objects that no set delivers", clusters[i].ID(), len(orphans)))
		writer, err := kube.NewWriter(access)
		for j := 0; err == nil && j < len(orphans); j++ {
			refusals[i] = errors.Join(refusals[i], orphans[j].Undo(ctx, writer))
		}
		refusals[i] = errors.Join(refusals[i], err)
	})
	var unchecked predict.Tally
	var why error
	for i, c := range clusters {
		if refusals[i] != nil {
			failed = append(failed, status.Cluster{Cluster: c, State: status.Failed, Failures: []status.Failure{{Message: status.Generalize(refusals[i].Error(), c)}}})
		} else if unread[i] != nil {
			unchecked.Add(predict.TallyOf(c.ID()))
			why = unread[i]
		}
	}
	if why != nil {
		r.Progress(fmt.Sprintf("NOT CHECKED on %s: whether objects that no set delivers are left. For one: %v", unchecked, why))
	}
	return failed, ctx.Err()
}
