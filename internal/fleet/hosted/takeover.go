package hosted

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/fleet/inventory"
	"github.com/guardbee/guardbee/internal/fleet/predict"
	"github.com/guardbee/guardbee/internal/fleet/transition"
	"github.com/guardbee/guardbee/pkg/syncset"
)

// IsRival reports whether a set has ACM's hubs install the package with this name, as the Templates of
// managed-cluster-validating-webhooks and of `guardbee render package` do. Given no name, it goes by those sets' own.
func IsRival(set syncset.Set, packageName string) bool {
	if packageName == "" && !strings.HasSuffix(set.Name, "-hs-policy") || set.Labels[syncset.FleetLabel] != "" {
		return false
	}
	_, installers := syncset.Retire(set, packageName)
	return len(installers) > 0
}

// IsOwnTemplate reports whether a set is a rival that `guardbee render package` wrote, with a Policy in a namespace of its own.
func IsOwnTemplate(set syncset.Set) bool { return IsRival(set, "") && syncset.HoldsServer(set) }

// ReleasesOfRival is what a rival gives the hosted clusters of every management cluster.
func ReleasesOfRival(rival syncset.Set) Releases {
	set := syncset.NewSet("rival", syncset.Apply, syncset.HostedPart, config.ManagementClusters)
	_, installers := syncset.Retire(rival, "")
	for _, policy := range installers {
		text, _ := policy.MarshalJSON() // It was decoded from JSON.
		set.Spec.Resources = append(set.Spec.Resources, syncset.Resource{Raw: text})
	}
	return ReleasesIn(predict.Parse([]syncset.Set{set}))
}

// RemovingLabel is on a management cluster until an uninstall has seen the last Package go. Its value is the Package's name.
const RemovingLabel = syncset.KeyPrefix + "removing-package"

// Rivals are the sets on a hub that would overwrite what the fleet's sets give hosted clusters.
func Rivals(onHub, fleetSets []syncset.Set, fleet string) []syncset.Set {
	name := ReleasesOf(fleetSets, fleet).Name()
	return syncset.Filter(onHub, func(set syncset.Set) bool { return name != "" && IsRival(set, name) })
}

// TakeOver gives the writes that retire a release's rivals, and the current sets with a rival's policy in them as if it were an
// earlier release. Every hosted cluster, a new one too, then has the old package until its ring's turn.
func TakeOver(found inventory.Inventory, current, release []syncset.Set, fleet string) (_ []syncset.Set, first []transition.Write, _ error) {
	rivals, will := Rivals(found.Sets, release, fleet), ReleasesOf(release, fleet)
	if len(rivals) == 0 {
		return current, nil, nil
	}
	var abandoned, away predict.Tally
	serviceClusters := predict.Parse(rivals)
	for _, cluster := range found.Clusters {
		if config.ManagementClusters.Matches(cluster.Labels) && will.Of(cluster) == nil && !cluster.Labels.Has(transition.UninstalledLabel) {
			abandoned.Add(predict.TallyOf(cluster.ID()))
		}
		if len(serviceClusters.For(cluster.Labels)) > 0 && !slices.Contains([]inventory.Skip{"", inventory.NotInstalled, inventory.Deleting}, cluster.Skipped) {
			away.Add(predict.TallyOf(cluster.ID()))
		}
	}
	if abandoned.Clusters > 0 {
		return nil, nil, fmt.Errorf("management clusters that the release leaves out, so that their new hosted clusters would get no guardrails: %s; "+
			"check clusterSelector and hosted.managementClusters", abandoned)
	}
	if away.Clusters > 0 {
		return nil, nil, fmt.Errorf("service clusters that Hive is not syncing, whose ACM Policy would go on overwriting the package: %s; adopt once they are back", away)
	}
	carried := ReleasesOf(current, fleet).Name() != ""
	for _, rival := range rivals {
		retired, installers := syncset.Retire(rival, will.Name())
		first = append(first, transition.Write{Verb: transition.Update, Set: syncset.Bare(retired)})
		if !carried {
			current, carried = carry(current, release, installers[0]), true
		}
	}
	return current, first, nil
}

func carry(current, release []syncset.Set, policy *unstructured.Unstructured) []syncset.Set {
	all := syncset.IndexByName(current)
	for _, pruned := range release {
		if syncset.IsHostedPrune(pruned) {
			applied := syncset.Carried(pruned, policy)
			all[pruned.Name], all[applied.Name] = pruned, applied
		}
	}
	return syncset.Sorted(all)
}
