package rollout

import (
	"errors"
	"slices"

	"github.com/guardbee/guardbee/internal/fleet/inventory"
	"github.com/guardbee/guardbee/internal/fleet/predict"
	"github.com/guardbee/guardbee/internal/fleet/status"
	"github.com/guardbee/guardbee/internal/fleet/transition"
	"github.com/guardbee/guardbee/pkg/syncset"
)

// makePlans gives each hub its plan, and returns their sum.
func (f *run) makePlans(situations []Situation, job Job) (sum Plan, err error) {
	var diffs []predict.Diff
	for i, r := range f.runners {
		if len(syncset.Labelled(own(situations[i].Snapshot, f.Place.Fleet), syncset.PurposeLabel, transition.Leaving)) > 0 {
			return sum, r.hub.Blame(errors.New("a hand-back is unfinished; finish it with `guardbee fleet uninstall --all --hand-back TEMPLATE`"))
		}
		if r.plan, err = job(situations[i]); err != nil {
			return sum, r.hub.Blame(err)
		}
		// Each hub's steps are for the same rings.
		if diffs = append(diffs, r.plan.Diff); len(sum.Steps) == 0 {
			sum.Steps = slices.Clone(r.plan.Steps)
		}
		if sum.ending == nil {
			sum.ending = r.plan.ending
		}
		sum.Notes = append(sum.Notes, status.Without(r.plan.Notes, sum.Notes)...)
		sum.adopts, sum.goesBack = r.plan.adopts, sum.goesBack || r.plan.goesBack
	}
	sum.Diff = predict.Sum(diffs...)
	for i, r := range f.runners {
		if len(r.plan.Steps) < len(sum.Steps) {
			r.plan.standBy(situations[i], sum.Steps)
		}
	}
	for i := range sum.Steps {
		step := &sum.Steps[i]
		step.Clusters, step.Passed, step.Writes = 0, true, []string{}
		for _, r := range f.runners {
			step.Clusters, step.Passed = step.Clusters+r.plan.Steps[i].Clusters, step.Passed && r.plan.Steps[i].Passed
			for _, write := range r.plan.Steps[i].Writes {
				step.Writes = append(step.Writes, r.hub.About(write))
			}
		}
	}
	return sum, nil
}

// standBy gives a hub that needs no change the steps of the others, with nothing to write. Its canaries then count for them too.
func (p *Plan) standBy(s Situation, steps []Step) {
	p.idle = true
	for _, like := range steps {
		step := Step{Ring: like.Ring, Passed: true, sets: own(s.Snapshot, s.fleet), later: like.later, ring: like.ring}
		step.count(s)
		p.Steps = append(p.Steps, step)
	}
}

// everyCluster is those of all the fleet's hubs.
func (s Situation) everyCluster() []inventory.Cluster {
	if len(s.all) == 0 {
		return s.Members()
	}
	var clusters []inventory.Cluster
	for _, other := range s.all {
		clusters = append(clusters, other.Members()...)
	}
	return clusters
}

// staysInRollback reports whether a hub is to keep its sets. The others go back to one release: that of a hub with an
// unfinished run, or else the first hub's. So a hub that a killed run never reached does not go back too far.
func (s Situation) staysInRollback() (bool, error) {
	if len(s.all) < 2 || s.spared {
		return s.spared, nil
	}
	target := s.all[max(0, slices.IndexFunc(s.all, func(other Situation) bool { return other.state.Unfinished }))].state.Previous
	switch {
	case predict.SameRelease(s.state.Previous, target):
		return false, nil
	case !s.state.Unfinished && predict.SameRelease(own(s.Snapshot, s.fleet), target):
		return true, nil
	}
	return false, errors.New("it would go back to another release than the other hubs; roll each hub back alone, or roll out the release that you want")
}
