// Package exception grants, lists and revokes the exceptions on a hub, and confirms them on their clusters.
package exception

import (
	"cmp"
	"slices"
	"strings"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/fleet/inventory"
	"github.com/guardbee/guardbee/internal/render/manifests"
	"github.com/guardbee/guardbee/pkg/guardrail"
	"github.com/guardbee/guardbee/pkg/syncset"
)

// Listed is an exception on a hub.
type Listed struct {
	config.ExceptionSummary
	// Selector is that of its set.
	Selector string `json:"selector"`
	// Clusters are the IDs of those that it selects now.
	Clusters []string `json:"clusters"`
	// Declared is true if it is from the configuration, and so part of a release.
	Declared bool `json:"declared"`
	// GrantedBy is the hub's name for the user who last granted it.
	GrantedBy string `json:"grantedBy"`
}

// grantedByKey is an annotation of the exception's set. Clusters do not get it.
const grantedByKey = syncset.KeyPrefix + "granted-by"

func granterOf(set syncset.Set) string {
	if set.Labels[syncset.RoleLabel] != syncset.Exception {
		return "the configuration"
	}
	return cmp.Or(set.Annotations[grantedByKey], "unknown")
}

// List finds a fleet's exceptions among a hub's sets. The one that ends first comes first.
func List(hub inventory.Inventory, fleet string) []Listed {
	listed := []Listed{}
	for _, sets := range setsByID(hub, fleet) {
		var found Listed
		// A declared exception has a set for each ring, and one of stubs, whose selector covers them all.
		for _, set := range sets {
			for _, resource := range set.Spec.Resources {
				if summary, holds := manifests.ExceptionIn(syncset.Header(resource)); holds {
					found = Listed{summary, cmp.Or(found.Selector, describeSelector(set)), append(found.Clusters, ids(covered(hub, set))...), set.Labels[syncset.RoleLabel] != syncset.Exception, granterOf(set)}
				}
			}
		}
		for _, set := range syncset.Labelled(sets, syncset.RoleLabel, syncset.Prune) {
			if !ForGuests(set) {
				found.Selector = describeSelector(set)
			}
		}
		if slices.Sort(found.Clusters); found.ID != "" {
			found.Clusters = append([]string{}, slices.Compact(found.Clusters)...)
			listed = append(listed, found)
		}
	}
	slices.SortFunc(listed, endsFirst)
	return listed
}

func endsFirst(a, b Listed) int { return cmp.Or(a.Until.Compare(b.Until), strings.Compare(a.ID, b.ID)) }

// describeSelector leaves out what tells hubs apart.
func describeSelector(set syncset.Set) string {
	return guardrail.Where(slices.DeleteFunc(selectorOf(set).Requirements(), func(r guardrail.Requirement) bool { return strings.HasPrefix(r.Key, inventory.HubLabelPrefix) })...).String()
}

// On keeps the exceptions that one cluster has.
func On(cluster string, listed []Listed) []Listed {
	return slices.DeleteFunc(slices.Clone(listed), func(e Listed) bool { return !slices.Contains(e.Clusters, cluster) })
}

func setsByID(hub inventory.Inventory, fleet string) map[string][]syncset.Set {
	byID := map[string][]syncset.Set{}
	for _, set := range hub.Sets {
		if id := syncset.ExceptionOf(set, fleet); id != "" {
			byID[id] = append(byID[id], set)
		}
	}
	return byID
}

func selected(clusters []inventory.Cluster, set syncset.Set) (found []inventory.Cluster) {
	requirements := selectorOf(set)
	for _, cluster := range clusters {
		if requirements.Matches(cluster.Synced().Labels) {
			found = append(found, cluster)
		}
	}
	return found
}

func ids(clusters []inventory.Cluster) (all []string) {
	for _, cluster := range clusters {
		all = append(all, cluster.ID())
	}
	return all
}
