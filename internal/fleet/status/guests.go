package status

import (
	"context"
	"fmt"
	"slices"

	"k8s.io/client-go/rest"

	"github.com/guardbee/guardbee/internal/fleet/hosted"
	"github.com/guardbee/guardbee/internal/fleet/inventory"
	"github.com/guardbee/guardbee/internal/fleet/predict"
	"github.com/guardbee/guardbee/internal/fleet/serving"
	"github.com/guardbee/guardbee/internal/render/manifests"
)

// ofGuests judges each hosted cluster by its Package, and not by Hive: a Success there means only that the management
// cluster has stored the policy.
func ofGuests(guests []inventory.Cluster, own predict.Sets) (clusters []Cluster) {
	releases, rings := hosted.ReleasesIn(own), map[string]string{}
	for _, guest := range guests {
		release, management := releases.Of(guest), guest.Hosted.Management
		if release == nil {
			continue
		}
		if _, known := rings[management.ID()]; !known {
			rings[management.ID()] = own.For(management.Labels).Ring()
		}
		status := Cluster{Cluster: guest, Ring: rings[management.ID()], State: Current, Release: release, Sets: release.Sets().For(guest.Labels)}
		switch obstacle, failed := release.Lacks(guest); {
		case guest.Skipped != "":
			status.State = stateWhen(guest.Skipped)
		case failed:
			message := Generalize(obstacle, guest)
			status.State, status.Failures = Failed, []Failure{{Message: message, Cause: message}}
		case obstacle != "":
			status.State, status.Awaiting = Pending, Generalize(obstacle, management)
		}
		clusters = append(clusters, status)
	}
	return clusters
}

func stateWhen(skipped inventory.Skip) State {
	if slices.Contains([]inventory.Skip{inventory.Paused, inventory.Relocating}, skipped) {
		return Paused
	}
	return Unreachable
}

// HostedRing stands among the empty rings where no hosted cluster is in a ring before the last.
const HostedRing = "hosted"

// hostedUntried reports whether every hosted cluster is in the last of several rings. Where none is listed, it goes by
// the management clusters.
func hostedUntried(releases hosted.Releases, inLastRing func(inventory.Cluster) bool, clusters []inventory.Cluster) bool {
	listed := slices.ContainsFunc(clusters, func(c inventory.Cluster) bool { return c.Hosted != nil })
	clusters = slices.DeleteFunc(slices.Clone(clusters), func(c inventory.Cluster) bool { return listed != (c.Hosted != nil) || releases.Of(c) == nil })
	return len(clusters) > 0 && !slices.ContainsFunc(clusters, func(c inventory.Cluster) bool { return !inLastRing(c) })
}

// CheckServer is serving.Check for either kind of cluster. A hosted one's Package has told already.
func (c Cluster) CheckServer(ctx context.Context, access *rest.Config) error {
	if c.Hosted == nil {
		return serving.Check(ctx, access, c.Sets)
	}
	if obstacle, _ := c.Release.Lacks(c.Cluster); obstacle != "" {
		return fmt.Errorf("%w: %s", serving.ErrNotServing, obstacle)
	}
	return nil
}

// Localize gives objects from the cluster's Sets as the cluster should have them.
func (c Cluster) Localize(objects []manifests.Object) []manifests.Object {
	if c.Hosted == nil {
		return objects
	}
	return c.Release.Localize(c.Cluster, objects)
}

// Awaiting is the status of a cluster that is pending for a reason, unless it is paused or unreachable.
func Awaiting(cluster inventory.Cluster, reason string) Cluster {
	if cluster.Skipped != "" {
		return Cluster{Cluster: cluster, State: stateWhen(cluster.Skipped)}
	}
	return Cluster{Cluster: cluster, State: Pending, Awaiting: reason}
}
