package uninstall

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/guardbee/guardbee/internal/fleet/hosted"
	"github.com/guardbee/guardbee/internal/fleet/hub"
	"github.com/guardbee/guardbee/internal/fleet/inventory"
	"github.com/guardbee/guardbee/internal/fleet/predict"
	"github.com/guardbee/guardbee/internal/fleet/status"
	"github.com/guardbee/guardbee/internal/fleet/transition"
	"github.com/guardbee/guardbee/pkg/syncset"
)

// Deleting the fleet's sets leaves hosted clusters their package. So a hand-back only has to write the successor's set,
// and an uninstall labels the management clusters, and gives those a policy that removes the package.

// splitSuccessor takes the set for hosted clusters out of a successor's.
func splitSuccessor(o Options) Options {
	isHosted := func(set syncset.Set) bool { return hosted.IsRival(set, "") }
	o.hostedSuccessor = syncset.Filter(o.Successor, isHosted)
	if o.Successor != nil {
		o.Successor = slices.DeleteFunc(slices.Clone(o.Successor), isHosted)
	}
	return o
}

func isRemoving(cluster inventory.Cluster) bool { return cluster.Labels.Has(hosted.RemovingLabel) }

// planHosted adds what the plan does to hosted clusters. In a hand-back, it returns the hub's sets that are left for the rest of the plan.
func (p *Plan) planHosted(snapshot hub.Snapshot, o Options) (rest []syncset.Set, err error) {
	releases := hosted.ReleasesOf(snapshot.Sets, o.Place.Fleet)
	if o.Successor == nil {
		clusters := snapshot.Clusters
		if o.Choose != nil {
			clusters = p.chosen
		}
		p.packageName = releases.Name()
		p.managers = slices.DeleteFunc(slices.Clone(clusters), func(c inventory.Cluster) bool { return releases.Of(c) == nil && !isRemoving(c) })
		return snapshot.Sets, nil
	}
	if len(o.hostedSuccessor) == 0 && releases.Name() != "" {
		return nil, errors.New("the fleet has hosted clusters; give --hand-back once more, with the processed Template of their package")
	}
	isOurs := func(set syncset.Set) bool {
		return set.Labels[syncset.FleetLabel] == o.Place.Fleet && strings.HasPrefix(strings.TrimPrefix(syncset.PartOf(set), syncset.Else+"-"), syncset.HostedPart)
	}
	p.writes = transition.Remove(syncset.Filter(snapshot.Sets, isOurs))
	onHub := syncset.IndexByName(snapshot.Sets)
	for _, set := range o.hostedSuccessor {
		// The other system's pipeline may have written a newer version already.
		if old := onHub[set.Name]; !hosted.IsRival(old, "") || hosted.IsOwnTemplate(old) {
			p.writes = append(p.writes, transition.Write{Verb: transition.Update, Set: set})
		}
	}
	return slices.DeleteFunc(slices.Clone(snapshot.Sets), isOurs), nil
}

// retireOwnTemplate empties the ACM Policy of `guardbee render package`, and waits for Hive to deliver that. The
// successor's set would replace that one, and leave its Policy at work.
func (r *runner) retireOwnTemplate(ctx context.Context, snapshot hub.Snapshot) (_ hub.Snapshot, err error) {
	for _, successor := range r.hostedSuccessor {
		old, found := syncset.IndexByName(snapshot.Sets)[successor.Name]
		if !found || hosted.IsRival(old, "") && !hosted.IsOwnTemplate(old) {
			continue
		}
		if retired, installers := syncset.Retire(old, ""); len(installers) > 0 {
			if err := r.lock.Write(ctx, snapshot, []transition.Write{{Verb: transition.Update, Set: syncset.Bare(retired)}}); err != nil {
				return snapshot, err
			}
		}
		deadline := time.Now().Add(r.Timeout)
		err = status.Poll(ctx, status.DefaultInterval, func() (done bool, err error) {
			if snapshot, err = r.hub.Snapshot(ctx); err != nil {
				return false, err
			}
			behind := snapshot.Lacking(successor.Name)
			if len(behind) > 0 && time.Now().After(deadline) {
				return false, errors.New("the ACM Policy of guardbee is not yet empty on the service clusters " + predict.TallyOf(behind...).String() + "; run the command again once Hive has synced them")
			}
			return len(behind) == 0, nil
		})
		if err != nil {
			break
		}
	}
	return snapshot, err
}

// hostedLeft lists the hosted clusters that still have guardbee's package.
func (r *runner) hostedLeft(ctx context.Context, snapshot hub.Snapshot) ([]status.Cluster, error) {
	if r.Successor != nil {
		return r.notHandedOver(ctx, snapshot), nil
	}
	managers := slices.DeleteFunc(slices.Clone(snapshot.Clusters), func(c inventory.Cluster) bool { return !isRemoving(c) })
	removal, found := syncset.IndexByName(snapshot.Sets)[syncset.RemovalName(r.Place.Fleet)]
	switch {
	case len(managers) == 0 && found:
		return nil, r.lock.Write(ctx, snapshot, transition.Remove([]syncset.Set{removal}))
	case len(managers) == 0:
		return nil, nil
	case !found:
		set := syncset.Removal(r.Place.Fleet, managers[0].Labels[hosted.RemovingLabel], hosted.RemovingLabel)
		if err := r.lock.Write(ctx, snapshot, []transition.Write{{Verb: transition.Create, Set: set}}); err != nil {
			return nil, err
		}
	}
	each := make([][]inventory.Cluster, len(managers))
	hub.Each(ctx, len(managers), hub.DefaultLimits, func(ctx context.Context, i int) {
		each[i] = slices.DeleteFunc(hosted.GuestsOf(ctx, r.hub, managers[i], managers[i].Labels[hosted.RemovingLabel]),
			func(guest inventory.Cluster) bool { return !guest.IsStandIn() && guest.Hosted.Installed.Package == "" })
	})
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	var left []status.Cluster
	var done []inventory.Cluster
	for i, management := range managers {
		// The last poll is to find no label, and delete the set.
		if left = append(left, status.Awaiting(management, "its hosted clusters are losing the package")); len(each[i]) == 0 {
			done = append(done, management)
		}
		for _, guest := range each[i] {
			guest.Skipped = management.Skipped
			left = append(left, status.Awaiting(guest, "it still has its Package, or cannot be listed"))
		}
	}
	return left, r.lock.Mark(ctx, done, hosted.RemovingLabel, "")
}

func (r *runner) notHandedOver(ctx context.Context, snapshot hub.Snapshot) (left []status.Cluster) {
	if len(r.hostedSuccessor) == 0 || r.SkipServingCheck {
		return nil
	}
	theirs := hosted.ReleasesOfRival(syncset.IndexByName(snapshot.Sets)[r.hostedSuccessor[0].Name])
	for _, guest := range (hosted.Census{}).Guests(ctx, r.hub, snapshot.Clusters, theirs) {
		if obstacle, _ := theirs.Of(guest).Lacks(guest); obstacle != "" {
			left = append(left, status.Awaiting(guest, "not yet seen to have the other system's package: "+status.Generalize(obstacle, guest)))
		}
	}
	return left
}
