package rollout

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/guardbee/guardbee/internal/fleet/hub"
	"github.com/guardbee/guardbee/internal/fleet/predict"
	"github.com/guardbee/guardbee/internal/fleet/status"
	"github.com/guardbee/guardbee/internal/fleet/transition"
	"github.com/guardbee/guardbee/pkg/syncset"
)

// Adopt takes a fleet over from managed-cluster-validating-webhooks: it makes Hive forget the old sets,
// rolls the release out, and cleans up. Once the release is out it only cleans up, and reads no release.
func Adopt(read Source) Job {
	return func(s Situation) (Plan, error) {
		legacy, current := s.legacy(), s.current()
		carried := syncset.Labelled(current, syncset.PurposeLabel, transition.Carried)
		if len(legacy)+len(carried) == 0 && (!s.state.Unfinished || len(s.state.Adopted) == 0) {
			return s.planCleanUp()
		}
		release, err := read()
		if err != nil {
			return Plan{}, err
		}
		if _, err := transition.Rings(release); err != nil {
			return Plan{}, err
		}
		var first []transition.Write
		if len(current) == 0 {
			if current, err = transition.Carry(legacy, release); err != nil {
				return Plan{}, err
			}
		} else if len(legacy) > 0 {
			first = refresh(own(s.Snapshot, s.fleet))
		}
		for _, set := range legacy {
			first = append(first, transition.Write{Verb: transition.Empty, Set: transition.Tombstone(syncset.Bare(set))})
		}
		plan, err := s.planRings(current, release, first)
		if err != nil {
			return Plan{}, err
		}
		plan.cleansUp, plan.Diff.Notes = true, nil
		if err := s.remember(&plan.state, slices.Concat(legacy, carried), release); err != nil {
			return Plan{}, err
		}
		plan.Notes, err = cleanUpNotes(plan.state.Adopted, release)
		return plan, err
	}
}

// refresh empties the apply sets, so that Hive applies them again over what the old sets last wrote.
func refresh(live []syncset.Set) (writes []transition.Write) {
	for _, set := range syncset.Labelled(live, syncset.RoleLabel, syncset.Apply) {
		set.Spec.Resources, set.Spec.Patches = nil, nil
		writes = append(writes, transition.Write{Verb: transition.Empty, Set: syncset.Bare(set)})
	}
	return writes
}

// remember keeps the old objects and the clusters that have them, since the old sets are about to be emptied.
func (s Situation) remember(state *hub.State, old, release []syncset.Set) error {
	for _, set := range old {
		state.Adopted = append(syncset.Filter(state.Adopted, func(known syncset.Set) bool { return known.Name != set.Name }), set)
	}
	was, will := predict.Parse(state.Adopted), predict.Parse(release)
	var abandoned predict.Tally
	for _, class := range predict.Classify(s.Clusters, was, will) {
		if len(class.Sets[0]) > 0 && !class.Sets[1].InFleet() {
			abandoned.Add(class.Tally())
		}
	}
	if abandoned.Clusters > 0 {
		return fmt.Errorf("clusters that have the old guardrails are outside the release's clusterSelector: %s; adopt them too, and narrow the selector afterwards", abandoned)
	}
	state.Unretired = nil
	for _, cluster := range s.Clusters {
		state.Unretired = append(state.Unretired, cluster.ID())
	}
	return nil
}

func (s Situation) planCleanUp() (plan Plan, err error) {
	plan = Plan{Steps: []Step{}, state: s.state, cleansUp: len(s.state.Adopted) > 0 || slices.ContainsFunc(s.Sets, transition.IsLegacy)}
	switch {
	case len(s.current()) == 0:
		return plan, errors.New("the hub has no set of managed-cluster-validating-webhooks to take over; install with `guardbee fleet rollout`")
	case s.state.Unfinished:
		return plan, errors.New("a rollout is unfinished; finish it or roll it back first")
	}
	plan.Diff = predict.Compare(nil, nil, s.Clusters)
	if plan.cleansUp {
		plan.Notes, err = cleanUpNotes(s.state.Adopted, s.current())
	}
	return plan, err
}

func cleanUpNotes(old, release []syncset.Set) ([]string, error) {
	retiring, err := transition.Retire(old, release)
	leftovers := map[string]bool{}
	for _, set := range retiring {
		for _, resource := range set.Spec.Resources {
			leftovers[syncset.RefOf(resource).String()] = true
		}
	}
	var notes []string
	for _, name := range slices.Sorted(maps.Keys(leftovers)) {
		notes = append(notes, "Then retire "+name+", wherever the release has no such object.")
	}
	return append(notes, "Then delete the emptied old sets, once no ClusterSync has anything on record under their names."), err
}

// cleanUp retires the old objects, and deletes the old sets if that is safe. It halts with the names of
// the clusters that a later run must finish.
func (r *runner) cleanUp(ctx context.Context) error {
	snapshot, err := r.hub.Snapshot(ctx)
	if err != nil {
		return err
	}
	snapshot, obstacle, err := r.retire(ctx, own(snapshot, r.Place.Fleet))
	if err != nil {
		return err
	}
	recorded := clustersWithOldRecords(snapshot)
	if len(recorded) == 0 {
		var deletions []transition.Write
		for _, set := range syncset.Filter(snapshot.Sets, transition.IsLegacy) {
			if !transition.IsTombstone(set) {
				return fmt.Errorf("something has applied the old set %s again; stop it, and run the command again", set.Name)
			}
			deletions = append(deletions, transition.Write{Verb: transition.Delete, Set: set})
		}
		if err := r.apply(ctx, "old sets", snapshot, deletions); err != nil {
			return err
		}
	}
	waiting := slices.Compact(slices.Sorted(slices.Values(slices.Concat(recorded, r.state.Unretired))))
	if len(waiting) == 0 {
		r.state.Adopted = nil
		return r.lock.Save(ctx, &r.state)
	}
	again := "; run `guardbee fleet adopt` again once Hive has synced " + strings.Join(waiting, ", ")
	reason := "the old objects are not yet retired everywhere" + again
	if obstacle != nil {
		reason = fmt.Sprintf("the old objects stay until every reachable cluster is seen to run the new server; %v; "+
			"run `guardbee fleet adopt` again, with --skip-serving-check if you have checked that yourself", obstacle)
	} else if len(recorded) > 0 {
		reason = "the emptied old sets must stay on the hub" + again
	}
	return &Halt{
		Reason: "the release is out, but " + reason,
		Status: status.Summarize(status.Of(snapshot, r.Place.Fleet)).Groups,
	}
}

// retire keeps its sets only for as long as the reachable clusters need, so that they cannot delete objects of a
// later release. The obstacle is why it did not begin, if it did not.
func (r *runner) retire(ctx context.Context, live []syncset.Set) (snapshot hub.Snapshot, obstacle, err error) {
	release := withoutRetired(live)
	snapshot, clusters, err := r.settle(ctx, live)
	if err != nil {
		return snapshot, nil, err
	}
	unretired := sets.New(r.state.Unretired...)
	due := slices.DeleteFunc(slices.Clone(clusters), func(c status.Cluster) bool { return !unretired.Has(c.ID()) || c.Skipped != "" || !c.Sets.InFleet() })
	// The old server's pods cannot restart without the old objects.
	if obstacle = r.awaitServers(ctx, due); len(due) > 0 && obstacle == nil {
		retiring, err := transition.Retire(r.state.Adopted, release)
		if err != nil {
			return snapshot, nil, err
		}
		if snapshot, clusters, err = r.settle(ctx, slices.Concat(release, retiring)); err != nil {
			return snapshot, nil, err
		}
		for _, c := range clusters {
			if !slices.ContainsFunc(retiring, func(set syncset.Set) bool { return slices.Contains(c.Behind, set.Name) }) {
				unretired.Delete(c.ID())
			}
		}
	}
	r.state.Unretired = nil
	for _, c := range clusters {
		if unretired.Has(c.ID()) {
			r.state.Unretired = append(r.state.Unretired, c.ID())
		}
	}
	if err := r.lock.Save(ctx, &r.state); err != nil {
		return snapshot, nil, err
	}
	snapshot, _, err = r.settle(ctx, release)
	return snapshot, obstacle, err
}

// awaitServers returns nil once each cluster has been seen to run the new server. One that cannot be checked has not.
func (r *runner) awaitServers(ctx context.Context, clusters []status.Cluster) error {
	deadline := time.Now().Add(r.Timeout)
	r.servers.expire()
	err := status.Poll(ctx, r.Interval, func() (bool, error) {
		r.checkServers(ctx, clusters)
		return !slices.ContainsFunc(clusters, r.servers.notServing) || time.Now().After(deadline), nil
	})
	for _, c := range clusters {
		if !hasServerSet(c) {
			return fmt.Errorf("%s: Hive has not applied the server's objects", c.ID())
		} else if err := r.servers[c.ID()]; err != nil {
			return fmt.Errorf("%s: %w", c.ID(), err)
		}
	}
	return err
}

// settle writes sets, and waits until Hive has been through every cluster that it can reach, or time is up.
func (r *runner) settle(ctx context.Context, wanted []syncset.Set) (snapshot hub.Snapshot, clusters []status.Cluster, err error) {
	if snapshot, err = r.hub.Snapshot(ctx); err != nil {
		return snapshot, nil, err
	}
	if err := r.apply(ctx, "old objects", snapshot, transition.Writes(own(snapshot, r.Place.Fleet), wanted)); err != nil {
		return snapshot, nil, err
	}
	deadline := time.Now().Add(r.Timeout)
	err = r.poll(ctx, wanted, func(now hub.Snapshot) (bool, error) {
		snapshot, clusters = now, status.Of(now, r.Place.Fleet)
		r.say("old objects: %s", status.Summarize(clusters).Counts)
		// A cluster that fails one set may still be on its way through another.
		busy := slices.ContainsFunc(clusters, func(c status.Cluster) bool { return c.Skipped == "" && len(c.Behind) > len(c.Failures) })
		return !busy || time.Now().After(deadline), nil
	})
	return snapshot, clusters, err
}

// clustersWithOldRecords lists the clusters from which Hive would delete objects if the old sets went.
func clustersWithOldRecords(snapshot hub.Snapshot) (ids []string) {
	for id, entries := range snapshot.Syncs {
		if slices.ContainsFunc(entries, func(e hub.SyncEntry) bool { return transition.IsLegacyName(e.Name) && len(e.ResourcesToDelete) > 0 }) {
			ids = append(ids, id)
		}
	}
	return ids
}
