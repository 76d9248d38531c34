package rollout

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"
	"k8s.io/client-go/rest"

	"github.com/guardbee/guardbee/internal/fleet/hosted"
	"github.com/guardbee/guardbee/internal/fleet/hub"
	"github.com/guardbee/guardbee/internal/fleet/inventory"
	"github.com/guardbee/guardbee/internal/fleet/serving"
	"github.com/guardbee/guardbee/internal/fleet/status"
)

const (
	clustersAtOnce = 32
	clusterTimeout = 10 * time.Second
	// checkAttempts keeps one lost connection from leaving a cluster unchecked.
	checkAttempts = 2
)

// servers has the latest result of serving.Check for each cluster that has been checked.
type servers map[string]error

func (s servers) notServing(c status.Cluster) bool {
	return errors.Is(s[c.ID()], serving.ErrNotServing)
}

// unknown is why a cluster could not be checked, or nil.
func (s servers) unknown(c status.Cluster) error {
	if s.notServing(c) {
		return nil
	}
	return s[c.ID()]
}

// expire drops the results that can go out of date. Clusters that could not be checked are not tried again, since
// each try can take until the timeout.
func (s servers) expire() {
	maps.DeleteFunc(s, func(_ string, err error) bool { return err == nil || errors.Is(err, serving.ErrNotServing) })
}

// expire has servers and hosted clusters checked again.
func (r *runner) expire() {
	r.servers.expire()
	clear(r.census)
}

// withGuests lists the hosted clusters of the rings that a step reaches.
func (r *runner) withGuests(ctx context.Context, snapshot hub.Snapshot, step Step) hub.Snapshot {
	if !r.SkipServingCheck {
		reached := slices.DeleteFunc(slices.Clone(snapshot.Clusters), func(c inventory.Cluster) bool { return !step.reaches(c) })
		snapshot.Guests = r.census.Guests(ctx, r.hub, reached, hosted.ReleasesOf(snapshot.Sets, r.Place.Fleet))
	}
	return snapshot
}

// hasServerSet reports whether Hive has applied the set that holds the cluster's server, as that set is now.
func hasServerSet(c status.Cluster) bool {
	set, _ := c.Sets.Server()
	return c.Skipped == "" && set != nil && !slices.Contains(c.Behind, set.Name)
}

// checkServers checks the clusters that have their server's set, and have no result yet or were not serving.
func (r *runner) checkServers(ctx context.Context, clusters []status.Cluster) {
	due := slices.DeleteFunc(slices.Clone(clusters), func(c status.Cluster) bool {
		_, checked := r.servers[c.ID()]
		return r.SkipServingCheck || !hasServerSet(c) || checked && !r.servers.notServing(c)
	})
	results := make([]error, len(due))
	var group errgroup.Group
	group.SetLimit(clustersAtOnce)
	for i, c := range due {
		group.Go(func() error {
			for range checkAttempts {
				if results[i] = r.checkServer(ctx, c); results[i] == nil || errors.Is(results[i], serving.ErrNotServing) {
					break
				}
			}
			return nil
		})
	}
	_ = group.Wait() // The errors are in results.
	for i, c := range due {
		// A cluster that was not serving does not pass by ceasing to answer.
		if err := results[i]; err == nil || errors.Is(err, serving.ErrNotServing) || !r.servers.notServing(c) {
			r.servers[c.ID()] = err
		}
	}
}

func (r *runner) checkServer(ctx context.Context, c status.Cluster) error {
	ctx, cancel := context.WithTimeout(ctx, clusterTimeout)
	defer cancel()
	return r.hub.Visit(ctx, c.Cluster, func(access *rest.Config) error { return serving.Check(ctx, access, c.Sets) })
}
