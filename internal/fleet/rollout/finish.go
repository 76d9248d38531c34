package rollout

import (
	"context"

	"github.com/guardbee/guardbee/internal/fleet/predict"
	"github.com/guardbee/guardbee/internal/fleet/status"
	"github.com/guardbee/guardbee/internal/fleet/transition"
	"github.com/guardbee/guardbee/pkg/syncset"
)

// finishWith plans the writes that take a hub from the sets of the last step to the release itself.
func (p *Plan) finishWith(last, release []syncset.Set) {
	if len(transition.Writes(last, release)) > 0 {
		p.finishing = release
		p.Notes = append(p.Notes, "The release replaces some webhook configurations. The old ones stay, and the new ones may fail open, "+
			"until every cluster has the release and runs its server.")
	}
}

// finish writes the release itself, which removes the superseded objects. A cluster that has yet to take the
// release will need those while its pods are replaced, so they then stay for a later run to remove.
func (r *runner) finish(ctx context.Context, release []syncset.Set) error {
	if release == nil {
		return nil
	}
	snapshot, err := r.hub.Snapshot(ctx)
	if err != nil {
		return err
	}
	var behind []string
	var reachable []status.Cluster
	for _, c := range status.Of(snapshot, r.Place.Fleet) {
		switch {
		case len(c.Behind) > 0 && len(snapshot.Syncs[c.ID()]) > 0:
			behind = append(behind, c.ID())
		case c.Skipped == "" && len(c.Behind) == 0:
			reachable = append(reachable, c)
		}
	}
	const later = "finishing: the old webhook configurations stay for now; run the same command again %s"
	if len(behind) > 0 {
		r.say(later, "once Hive has synced "+predict.TallyOf(behind...).String())
		return nil
	}
	if err := r.awaitServers(ctx, reachable); err != nil {
		r.say(later, "later: "+err.Error())
		return ctx.Err()
	}
	step := Step{sets: release, finishes: true}
	if err := r.pauseForCABundles(ctx, step); err != nil {
		return err
	}
	if err := r.write(ctx, step); err != nil {
		return err
	}
	if err := r.watch(ctx, step); err != nil {
		return err
	}
	r.state.Unfinished = false
	return r.lock.Save(ctx, &r.state)
}
