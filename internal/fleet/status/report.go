package status

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/guardbee/guardbee/internal/fleet/hub"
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
	Rings []RingCounts `json:"rings"`
	// Groups are the clusters that are not current, the failed ones first.
	Groups []Group `json:"groups"`
}

// RingCounts are the Counts of one ring.
type RingCounts struct {
	Ring string `json:"ring"`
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
		report.Rings[i].add(cluster.State)
		switch cluster.State {
		case Failed:
			for _, failure := range cluster.Failures {
				note(cluster, failure)
			}
		case Pending:
			note(cluster, Failure{Message: "Hive has not yet acted on the sets as they are now"})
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

// Read reports on a fleet. While a cluster is pending or failed it keeps polling, up to the timeout,
// because Hive retries.
func Read(ctx context.Context, h *hub.Hub, fleet string, timeout time.Duration, progress func(Counts)) (report Report, err error) {
	deadline := time.Now().Add(timeout)
	err = Poll(ctx, DefaultInterval, func() (bool, error) {
		snapshot, err := h.Snapshot(ctx)
		if err != nil {
			return false, err
		}
		own := syncset.Labelled(snapshot.Sets, syncset.FleetLabel, fleet)
		if len(own) == 0 {
			return false, fmt.Errorf("the hub has no set labelled %s=%s; `guardbee fleet rollout` or `guardbee fleet adopt` puts them there", syncset.FleetLabel, fleet)
		}
		report = Summarize(Of(snapshot, fleet), strings.FieldsFunc(own[0].Annotations[syncset.RingsAnnotation], func(r rune) bool { return r == ',' })...)
		done := report.Pending+report.Failed == 0 || !time.Now().Before(deadline)
		if !done {
			progress(report.Counts)
		}
		return done, nil
	})
	return report, err
}

// DefaultInterval is the longest pause between two polls of a hub.
const DefaultInterval = 5 * time.Second

// Poll calls check until it is done: soon at first, and then every interval.
func Poll(ctx context.Context, interval time.Duration, check func() (done bool, err error)) error {
	backoff := wait.Backoff{Duration: interval / 16, Factor: 2, Steps: 5, Cap: interval}
	return backoff.DelayFunc().Until(ctx, true, true, func(context.Context) (bool, error) { return check() })
}
