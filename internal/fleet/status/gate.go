package status

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/client-go/rest"

	"github.com/guardbee/guardbee/internal/fleet/hosted"
	"github.com/guardbee/guardbee/internal/fleet/hub"
	"github.com/guardbee/guardbee/internal/fleet/inventory"
	"github.com/guardbee/guardbee/internal/fleet/predict"
	"github.com/guardbee/guardbee/internal/fleet/serving"
	"github.com/guardbee/guardbee/internal/fleet/transition"
	"github.com/guardbee/guardbee/pkg/syncset"
)

// runningServers has, for each cluster that was seen to run its server, the DaemonSet that it was compared with.
type runningServers map[string]string

// check turns a current cluster into a pending one unless it is seen to run the server that its sets give it.
func (r runningServers) check(ctx context.Context, hubs hub.Hubs, clusters []Cluster) {
	var due []*Cluster
	wanted := map[*predict.Object]string{nil: ""}
	serverOf := func(c *Cluster) string {
		_, server := c.Sets.Server()
		if _, known := wanted[server]; !known {
			wanted[server] = string(server.JSON)
		}
		return wanted[server]
	}
	for i := range clusters {
		if c := &clusters[i]; c.State == Current && c.Hosted == nil && r[c.ID()] != serverOf(c) {
			due, c.State, c.Awaiting = append(due, c), Pending, "its server has not been checked"
		}
	}
	hub.Each(ctx, len(due), hub.DefaultLimits, func(ctx context.Context, i int) {
		c := due[i]
		switch err := hubs.Visit(ctx, c.Cluster, func(access *rest.Config) error { return serving.Check(ctx, access, c.Sets) }); {
		case err == nil || errors.Is(err, serving.ErrNoNodes):
			c.State, c.Awaiting = Current, ""
		case errors.Is(err, serving.ErrNotServing):
			c.Awaiting = err.Error()
		default:
			c.Awaiting = "cannot tell whether its server runs, so give --skip-serving-check to trust Hive: " + Generalize(err.Error(), c.Cluster)
		}
	})
	for _, c := range due {
		if c.State == Current {
			r[c.ID()] = serverOf(c)
		}
	}
}

// problems are what is wrong with a fleet as a whole, each with what to do about it.
func problems(reading hub.Reading, clusters []Cluster, o Options) (found []string) {
	var onHubs, takingOver []string
	var rings []syncset.Set
	first := reading.Parts[0]
	for _, part := range reading.Parts {
		own := o.own(part)
		if len(syncset.Labelled(own, syncset.PurposeLabel, transition.Leaving)) > 0 {
			return []string{part.Hub.About("a hand-back is unfinished; finish it with `guardbee fleet uninstall --all --hand-back TEMPLATE`")}
		}
		if len(rings) == 0 {
			first, rings = part, own
		}
		switch {
		case len(own) == 0 && o.Expected == nil:
			onHubs = append(onHubs, part.Hub.About(o.noSets()))
		case len(own) > 0 && part.Hub != first.Hub && !predict.SameRelease(own, o.own(first)):
			onHubs = append(onHubs, part.Hub.About("it has another release than the hub "+first.Hub.Name+"; roll one release out to all hubs"))
		}
		onHubs = append(onHubs, problemsOn(part, o)...)
	}
	var awake []inventory.Cluster
	for _, c := range clusters {
		if c.Skipped == "" && c.Sets.InFleet() {
			if awake = append(awake, c.Cluster); c.Sets.TakingOver() {
				takingOver = append(takingOver, c.ID())
			}
		}
	}
	// A hub that did not answer may have the clusters that the others lack.
	switch empty, asleep := Without(EmptyRings(rings, reading.Members()), o.AllowEmptyRings), Without(EmptyRings(rings, awake), o.AllowEmptyRings); {
	case len(reading.Unread) > 0:
	case len(awake) == 0:
		found = append(found, "no cluster that Hive can reach is in the fleet; check clusterSelector")
	case len(empty) > 0:
		found = append(found, EmptyRingAdvice(empty))
	case len(asleep) > 0:
		found = append(found, fmt.Sprintf("every cluster of the ring %s is paused or unreachable, so nothing shows that its release works; "+
			"bring one back, or give --allow-empty-ring %s", strings.Join(asleep, " and "), strings.Join(asleep, ",")))
	}
	if found = append(found, onHubs...); len(takingOver) > 0 {
		found = append(found, fmt.Sprintf("clusters that keep their old objects in an unfinished takeover: %s; once every ring is current, run `guardbee fleet adopt`", predict.TallyOf(takingOver...)))
	}
	return found
}

// problemsOn are those of one hub's sets.
func problemsOn(part hub.Part, o Options) (found []string) {
	add := func(names []string, format string) {
		if len(names) > 0 {
			found = append(found, part.Hub.About(fmt.Sprintf(format, predict.TallyOf(names...))))
		}
	}
	own := o.own(part)
	strays, onHub := straysAmong(own), syncset.IndexByName(own)
	add(strays.Stale, "stale sets, which can bring back old objects: %s; delete them, or apply what `render syncset --previous` makes of the hub's sets")
	add(strays.Unapplied, "sets that are missing, or are not as they were rendered: %s; apply the release again")
	add(names(o.Expected, func(set syncset.Set) bool { return !syncset.IsEmpty(set) && !transition.Has(onHub[set.Name], set) }),
		"sets of the given release that the hub does not have yet: %s")
	add(names(own, transition.IsHalfDone), "sets from a change that an earlier guardbee left half done: %s; roll the release out again")
	add(names(part.Sets, func(set syncset.Set) bool { return transition.IsLegacy(set) && !transition.IsTombstone(set) }),
		"sets of managed-cluster-validating-webhooks, which overwrite guardbee's objects: %s; stop their pipeline, and run `guardbee fleet adopt`")
	add(names(hosted.Rivals(part.Sets, own, o.Place.Fleet), func(syncset.Set) bool { return true }),
		"sets whose ACM Policy overwrites the package of every hosted cluster: %s; stop their pipeline, and run `guardbee fleet adopt`")
	return found
}

// straysAmong does not count a takeover's sets as stale, since a pipeline may run beside one that waits for a cluster.
func straysAmong(own []syncset.Set) syncset.Strays {
	strays := syncset.FindStrays(own)
	strays.Stale = Without(strays.Stale, slices.Collect(maps.Keys(syncset.IndexByName(transition.TakingOver(own)))))
	return strays
}

func names(sets []syncset.Set, keep func(syncset.Set) bool) (names []string) {
	for _, set := range syncset.Filter(sets, keep) {
		names = append(names, set.Name)
	}
	return names
}

// Without leaves out the names that are allowed.
func Without(names, allowed []string) []string {
	allowed = slices.Sorted(slices.Values(allowed))
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		_, found := slices.BinarySearch(allowed, name)
		return found
	})
}
