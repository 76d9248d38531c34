package status

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/guardbee/guardbee/internal/fleet/exception"
	"github.com/guardbee/guardbee/internal/fleet/hub"
	"github.com/guardbee/guardbee/internal/fleet/predict"
	"github.com/guardbee/guardbee/pkg/syncset"
)

// Counts are clusters by state.
type Counts struct {
	Current     int `json:"current"`
	Pending     int `json:"pending"`
	Failed      int `json:"failed"`
	Paused      int `json:"paused"`
	Unreachable int `json:"unreachable"`
}

func (c *Counts) add(state State) {
	switch state {
	case Current:
		c.Current++
	case Pending:
		c.Pending++
	case Failed:
		c.Failed++
	case Paused:
		c.Paused++
	case Unreachable:
		c.Unreachable++
	}
}

func (c Counts) String() string {
	return fmt.Sprintf("%d current, %d pending, %d failed, %d paused, %d unreachable", c.Current, c.Pending, c.Failed, c.Paused, c.Unreachable)
}

// Report is a fleet's status, with similar clusters grouped.
type Report struct {
	Counts
	// Hosted are the Counts of the hosted clusters alone.
	Hosted Counts `json:"hosted,omitzero"`
	syncset.Strays
	// Problems are what is wrong with the fleet as a whole.
	Problems []string `json:"problems,omitempty"`
	Rollout  Rollout  `json:"rollout"`
	// Hubs is empty unless there are several. Rollout is then that of the first with an unfinished run, or else of the first.
	Hubs []HubRollout `json:"hubs,omitempty"`
	// Unread are the hubs that did not answer. Their clusters are in no count.
	Unread []hub.Unread `json:"unread,omitempty"`
	Rings  []RingCounts `json:"rings"`
	// Groups are the clusters that are not current, the failed ones first.
	Groups     []Group            `json:"groups"`
	Exceptions []exception.Listed `json:"exceptions,omitempty"`
}

// RingCounts are the Counts of one ring.
type RingCounts struct {
	Ring string `json:"ring"`
	// Release is what the ring's sets deliver.
	Release predict.Release `json:"release,omitzero"`
	Counts
}

// Group is the clusters that are in one state for one reason. A cluster with several failures is in several groups.
type Group struct {
	State    State    `json:"state"`
	Set      string   `json:"set,omitempty"`
	Resource string   `json:"resource,omitempty"`
	Reason   string   `json:"reason"`
	Clusters []string `json:"clusters"`
}

// Summarize counts and groups clusters. Rings come in the given order, and then as they are met.
func Summarize(clusters []Cluster, rings ...string) Report {
	report := Report{Rings: []RingCounts{}, Groups: []Group{}}
	for _, ring := range rings {
		report.Rings = append(report.Rings, RingCounts{Ring: ring})
	}
	indexes := map[Failure]int{}
	note := func(cluster Cluster, why Failure) {
		i, known := indexes[why]
		if !known {
			i, indexes[why] = len(report.Groups), len(report.Groups)
			report.Groups = append(report.Groups, Group{State: cluster.State, Set: why.Set, Resource: why.Resource, Reason: why.Message})
		}
		report.Groups[i].Clusters = append(report.Groups[i].Clusters, cluster.ID())
	}
	for _, cluster := range clusters {
		i := slices.IndexFunc(report.Rings, func(r RingCounts) bool { return r.Ring == cluster.Ring })
		if i < 0 {
			i, report.Rings = len(report.Rings), append(report.Rings, RingCounts{Ring: cluster.Ring})
		}
		report.add(cluster.State)
		if cluster.Hosted != nil {
			report.Hosted.add(cluster.State)
		}
		report.Rings[i].add(cluster.State)
		switch cluster.State {
		case Failed:
			for _, failure := range cluster.Failures {
				note(cluster, failure)
			}
		case Pending:
			note(cluster, Failure{Message: cmp.Or(cluster.Awaiting, "Hive has not yet acted on the sets as they are now")})
		case Paused, Unreachable:
			note(cluster, Failure{Message: string(cluster.Skipped)})
		}
	}
	order := []State{Failed, Pending, Paused, Unreachable}
	slices.SortStableFunc(report.Groups, func(a, b Group) int {
		return cmp.Or(slices.Index(order, a.State)-slices.Index(order, b.State), len(b.Clusters)-len(a.Clusters))
	})
	return report
}
