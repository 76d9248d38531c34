package exception

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/fleet/hosted"
	"github.com/guardbee/guardbee/internal/fleet/hub"
	"github.com/guardbee/guardbee/internal/fleet/inventory"
)

// ListAll is List for the hubs that answered.
func ListAll(r hub.Reading, fleet string) []Listed {
	var all []Listed
	for _, part := range r.Parts {
		all = append(all, List(part.Inventory, fleet)...)
	}
	return Join(all)
}

// Join makes one of the exceptions that are the same on several hubs.
func Join(all []Listed) []Listed {
	joined := []Listed{}
	for _, e := range all {
		if i := slices.IndexFunc(joined, func(j Listed) bool { return j.ExceptionSummary == e.ExceptionSummary }); i >= 0 {
			joined[i].Clusters = slices.Concat(joined[i].Clusters, e.Clusters)
		} else {
			joined = append(joined, e)
		}
	}
	slices.SortStableFunc(joined, endsFirst)
	return joined
}

// Grants are one exception, ready for each hub that needs it.
type Grants struct {
	grants []*Grant
	parts  []hub.Part
	// Missed names the hubs and clusters that will not get the exception, or did not. They hold up no other.
	Missed error
}

// Read reads the hubs for PrepareAll. It asks no management cluster if all the named clusters are classic, and named in full.
func Read(ctx context.Context, hubs hub.Hubs, fleet string, names []string) hub.Reading {
	r := hubs.Read(ctx)
	if len(names) > 0 && !slices.ContainsFunc(names, func(name string) bool {
		cluster, err := inventory.Find(r.Clusters(), name)
		return err != nil || name == cluster.Name // A hosted cluster may have that name too.
	}) {
		return r
	}
	return hosted.List(ctx, r, fleet)
}

// PrepareAll is Prepare for a fleet's hubs. It fails only if none of them can take the exception.
func PrepareAll(fleet *config.Fleet, r hub.Reading, e config.Exception, names []string) (*Grants, error) {
	all, named := &Grants{Missed: r.Err()}, map[string][]string{}
	for _, name := range names {
		switch cluster, err := inventory.Find(r.Members(), name); {
		case err == nil && name == cluster.Name && (len(r.Unread) > 0 || slices.ContainsFunc(r.Members(), inventory.Cluster.IsStandIn)):
			return nil, errors.Join(r.Err(), fmt.Errorf("some clusters cannot be listed, and one may be called %q too; if you mean %s, give that", name, cluster.ID()))
		case err == nil:
			named[cluster.Hub] = append(named[cluster.Hub], cluster.ID())
		case len(r.Unread) == 0:
			return nil, err
		default:
			all.Missed = errors.Join(all.Missed, err)
		}
	}
	var selectsNone error
	for _, part := range r.Parts {
		if len(names) > 0 && named[part.Hub.Name] == nil {
			continue
		}
		switch grant, err := Prepare(fleet, part.Inventory, e, named[part.Hub.Name]); {
		case err == nil || errors.Is(err, errNoCluster):
			// A hub with no such cluster gets the set too, for those that it comes to have.
			all.grants, all.parts, selectsNone = append(all.grants, grant), append(all.parts, part), cmp.Or(err, selectsNone)
		default:
			all.Missed = errors.Join(all.Missed, part.Hub.Blame(err))
		}
	}
	if !slices.ContainsFunc(all.grants, func(g *Grant) bool { return len(g.clusters) > 0 }) {
		return nil, errors.Join(all.Missed, selectsNone)
	}
	return all, nil
}

// Listed has one entry, unless the named clusters are on several hubs.
func (all *Grants) Listed() []Listed {
	var listed []Listed
	for _, g := range all.grants {
		listed = append(listed, g.Listed)
	}
	return Join(listed)
}

// Write puts the exception on each hub, and leaves out of later steps those that refuse. It fails only if all do.
func (all *Grants) Write(ctx context.Context) error {
	failed := hub.Together(all.parts, func(i int, part hub.Part) error {
		err := all.grants[i].Write(ctx, part.Hub, part.Snapshot)
		if err != nil {
			all.grants[i] = nil
		}
		return part.Hub.Blame(err)
	})
	for i, g := range slices.Backward(slices.Clone(all.grants)) {
		if g == nil {
			all.grants, all.parts = slices.Delete(all.grants, i, i+1), slices.Delete(all.parts, i, i+1)
		}
	}
	if all.Missed = errors.Join(all.Missed, failed); len(all.grants) == 0 {
		return all.Missed
	}
	return nil
}

// Confirm is Grant.Confirm on every hub at once.
func (all *Grants) Confirm(ctx context.Context, timeout time.Duration) []Outcome {
	return outcomesOf(all.parts, func(i int, part hub.Part) []Outcome { return all.grants[i].Confirm(ctx, part.Hub, timeout) })
}

// RevokeAll is Revoke on each hub that answered. With a timeout, it also confirms that on the clusters.
func RevokeAll(ctx context.Context, r hub.Reading, fleet string, timeout time.Duration, exceptions ...Listed) ([]Outcome, error) {
	errs := make([]error, len(r.Parts))
	outcomes := outcomesOf(r.Parts, func(i int, part hub.Part) []Outcome {
		if errs[i] = part.Hub.Blame(Revoke(ctx, part.Hub, part.Inventory, fleet, exceptions...)); errs[i] != nil || timeout <= 0 {
			return nil
		}
		return ConfirmRemoved(ctx, part.Hub, part.Inventory, timeout, exceptions...)
	})
	return outcomes, errors.Join(errs...)
}

func outcomesOf(parts []hub.Part, ask func(int, hub.Part) []Outcome) (joined []Outcome) {
	each := make([][]Outcome, len(parts))
	_ = hub.Together(parts, func(i int, part hub.Part) error { each[i] = ask(i, part); return nil }) // None fails.
	for _, o := range slices.Concat(each...) {
		joined = withOutcome(joined, o.State, o.Detail, o.Clusters...)
	}
	return joined
}
