// Package repair brings clusters back to what their hub says, without waiting for Hive. It writes only to clusters, and
// only guardbee's objects.
package repair

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/guardbee/guardbee/internal/fleet/drift"
	"github.com/guardbee/guardbee/internal/fleet/evidence"
	"github.com/guardbee/guardbee/internal/fleet/hub"
	"github.com/guardbee/guardbee/internal/fleet/inventory"
)

// Result is what a run found and did.
type Result struct {
	// Repairs is the plan. Each has the clusters that need the same writes.
	Repairs []Repair `json:"repairs"`
	// Left are the clusters that are not protected, and that the plan has nothing for.
	Left []evidence.Alike `json:"left"`
	// Unread are the hubs that did not answer.
	Unread []hub.Unread `json:"unread,omitempty"`
	// Clusters counts the chosen ones.
	Clusters int `json:"clusters"`
	// After is the verification of the plan's clusters. It is nil if nothing was written.
	After *evidence.Report `json:"after,omitempty"`
}

// Repair is some changes to undo, and the clusters that have them.
type Repair struct {
	Changes  []drift.Change `json:"changes"`
	Clusters []string       `json:"clusters"`
}

// Fine reports whether every chosen cluster is now shown to be as its hub says.
func (r Result) Fine() bool {
	return len(r.Left)+len(r.Unread) == 0 && (len(r.Repairs) == 0 || r.After != nil && r.After.Fine(true))
}

// Run verifies the chosen clusters, has a plan confirmed, carries it out, and verifies those clusters again. confirm is
// called only if there is something to do.
func Run(ctx context.Context, hubs hub.Hubs, options evidence.Options, confirm func(Result) (bool, error)) (Result, error) {
	defer hubs.Follow(ctx)()
	options.Verify, options.StopAtDrift = true, true
	before, err := evidence.Gather(ctx, hubs, options)
	if err != nil {
		return Result{}, err
	}
	result, planned := plan(before)
	if len(planned) == 0 {
		return result, nil
	}
	if confirmed, err := confirm(result); err != nil || !confirmed {
		return result, err
	}
	options.StopAtDrift, options.Choice = false, inventory.Choice{}
	for _, repair := range result.Repairs {
		options.Choice.Names = append(options.Choice.Names, repair.Clusters...)
	}
	options.Before = func(ctx context.Context, v evidence.Visit) error { return repair(ctx, v, planned[v.ID()]) }
	if result.After, err = evidence.Gather(ctx, hubs, options); err != nil {
		return result, fmt.Errorf("the repair did not finish: %w", err)
	}
	result.Unread = append(result.Unread, result.After.Unread...)
	return result, nil
}

// plan leaves out the clusters that Hive is still changing, since it has its own order for that.
func plan(before *evidence.Report) (Result, map[string][]drift.Change) {
	result := Result{Repairs: []Repair{}, Left: []evidence.Alike{}, Unread: before.Unread, Clusters: len(before.Clusters)}
	planned, indexes := map[string][]drift.Change{}, map[string]int{}
	for _, c := range before.Clusters {
		if len(c.Drift) == 0 || c.Behind {
			continue
		}
		var key strings.Builder
		for _, change := range c.Drift {
			fmt.Fprintln(&key, change)
		}
		i, known := indexes[key.String()]
		if !known {
			i, indexes[key.String()] = len(result.Repairs), len(result.Repairs)
			result.Repairs = append(result.Repairs, Repair{Changes: c.Drift})
		}
		planned[c.ID], result.Repairs[i].Clusters = c.Drift, append(result.Repairs[i].Clusters, c.ID)
	}
	slices.SortStableFunc(result.Repairs, func(a, b Repair) int { return cmp.Compare(len(b.Clusters), len(a.Clusters)) })
	for _, group := range before.Verification.Groups {
		if group.Clusters = slices.DeleteFunc(group.Clusters, func(id string) bool { return planned[id] != nil }); len(group.Clusters) > 0 {
			result.Left = append(result.Left, group)
		}
	}
	return result, planned
}
