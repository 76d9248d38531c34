package transition

import (
	"slices"

	hivev1 "github.com/openshift/hive/apis/hive/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/render/manifests"
	"github.com/guardbee/guardbee/pkg/guardrail"
	"github.com/guardbee/guardbee/pkg/syncset"
)

// UninstalledLabel is on the ClusterDeployment of a cluster that guardbee has been removed from.
const UninstalledLabel = "guardbee.managed.openshift.io/uninstalled"

// Leaving is the purpose of the sets that a fleet has while it is handed back to another system.
const Leaving = "leaving"

// WithoutUninstalled narrows sets to the clusters that lack UninstalledLabel.
func WithoutUninstalled(sets []syncset.Set) []syncset.Set {
	return narrowed(sets, guardrail.Requirement{Key: UninstalledLabel, Operator: metav1.LabelSelectorOpDoesNotExist})
}

// inRemovalOrder puts the prune sets last, because another set could write an object again after Hive had deleted
// it. The server's comes last of all, so that no webhook outlives it.
func inRemovalOrder(sets []syncset.Set) []syncset.Set {
	rank := func(set syncset.Set) int {
		switch {
		case !isRole(set, syncset.Prune):
			return 0
		case !syncset.HoldsServer(set):
			return 1
		}
		return 2
	}
	return slices.SortedStableFunc(slices.Values(sets), func(a, b syncset.Set) int { return rank(a) - rank(b) })
}

// Remove deletes a fleet's sets, and so has Hive delete their objects.
func Remove(live []syncset.Set) (writes []Write) {
	for _, set := range inRemovalOrder(live) {
		writes = append(writes, Write{Delete, set})
	}
	return writes
}

// Narrow makes a fleet's sets let go of each cluster that has UninstalledLabel, or gets it later.
func Narrow(live []syncset.Set) []Write {
	w := &writer{hub: syncset.IndexByName(live)}
	for _, set := range WithoutUninstalled(inRemovalOrder(live)) {
		w.put(Update, set)
	}
	return w.writes
}

// Prepare makes the sets that create, failing open, those of the successor's webhook configurations that fail closed.
// They then have their CA bundles when the successor's sets arrive, and refuse nothing for want of one.
func Prepare(hub, successor []syncset.Set, fleet string) []Write {
	w := &writer{hub: syncset.IndexByName(hub)}
	live := syncset.Labelled(syncset.Labelled(hub, syncset.FleetLabel, fleet), syncset.PurposeLabel, "")
	for _, from := range successor {
		set := syncset.NewSet(fleet, syncset.Apply, Leaving+"-early-"+from.Name, guardrail.SelectorFrom(from.Spec.ClusterDeploymentSelector))
		set.Labels[syncset.PurposeLabel], set.Spec.ApplyBehavior = Leaving, hivev1.CreateOnlySyncSetApplyBehavior
		for _, resource := range from.Spec.Resources {
			if open, closed := syncset.FailOpen(resource); closed {
				set.Spec.Resources = append(set.Spec.Resources, open)
			}
		}
		if len(set.Spec.Resources) > 0 && len(live) > 0 {
			set.Spec.Resources = syncset.WithLastApplied(set.Spec.Resources)
			w.put(Create, WithoutUninstalled([]syncset.Set{set})[0])
		}
	}
	return w.writes
}

// HandBack gives a fleet to another system's sets, and deletes nothing from a cluster. Objects that the two share are
// patched in place. guardbee's others stay at work, on record in Leaving sets, until the cluster gets UninstalledLabel.
// After an interruption, it gives the writes that are left.
func HandBack(hub, successor []syncset.Set, fleet string) []Write {
	w := &writer{hub: syncset.IndexByName(hub)}
	live := syncset.Filter(syncset.Labelled(hub, syncset.FleetLabel, fleet), func(set syncset.Set) bool { return set.Labels[syncset.PurposeLabel] != Leaving })
	pruned := syncset.Labelled(live, syncset.RoleLabel, syncset.Prune)
	taken, blocking := syncset.HoldersIn(successor), failingClosed(live)
	temporaries := unnarrowing(successor, syncset.HoldersIn(pruned), fleet)
	for _, set := range pruned {
		part := "-" + syncset.PartOf(set)
		recorded, switchedOff := syncset.NewDerived(fleet, syncset.Prune, Leaving, part), syncset.NewDerived(fleet, syncset.Apply, Leaving, part)
		stubs := syncset.Stubs(set.Spec.Resources)
		taken.Uncovered(syncset.ClustersOf(set), stubs, recorded)
		taken.Uncovered(syncset.ClustersOf(set), slices.DeleteFunc(stubs, func(r syncset.Resource) bool { return !blocking[syncset.RefOf(r)] }), switchedOff)
		temporaries = slices.Concat(temporaries, recorded.Sets(), switchedOff.Sets())
	}
	for _, set := range WithoutUninstalled(temporaries) {
		if _, found := w.hub[set.Name]; !found {
			w.put(Create, set)
		}
	}
	w.writes = append(w.writes, Remove(syncset.Filter(live, func(set syncset.Set) bool { return !isRole(set, syncset.Prune) }))...)
	for _, set := range pruned {
		set = Tombstone(set)
		set.Labels = labels.Set{syncset.FleetLabel: fleet, syncset.RoleLabel: syncset.Prune, syncset.PurposeLabel: Leaving}
		w.put(Forget, WithoutUninstalled([]syncset.Set{set})[0])
	}
	for _, set := range successor {
		// The other system's pipeline may have written a newer version already.
		if old, found := w.hub[set.Name]; !found || IsTombstone(old) {
			w.put(Update, set)
		}
	}
	return w.writes
}

// unnarrowing makes the sets that take guardbee's match conditions and selectors off the webhook configurations that
// the successor shares. Applying the successor's version would leave them there.
func unnarrowing(successor []syncset.Set, ours syncset.Holders, fleet string) (sets []syncset.Set) {
	for _, from := range successor {
		set := syncset.NewSet(fleet, syncset.Apply, Leaving+"-"+from.Name, guardrail.SelectorFrom(from.Spec.ClusterDeploymentSelector))
		set.Labels[syncset.PurposeLabel] = Leaving
		set.Spec.Resources = slices.DeleteFunc(slices.Clone(from.Spec.Resources), func(r syncset.Resource) bool { return ours[syncset.RefOf(r)] == nil })
		set = syncset.Unnarrow(set)
		if set.Spec.Resources = nil; len(set.Spec.Patches) > 0 {
			sets = append(sets, set)
		}
	}
	return sets
}

// failingClosed finds the webhook configurations that would refuse requests once another system's server answered
// them with a 404. That server has the paths of the built-in guardrails that fail closed.
func failingClosed(sets []syncset.Set) map[syncset.Ref]bool {
	refs := map[syncset.Ref]bool{}
	for _, set := range sets {
		for _, resource := range set.Spec.Resources {
			if _, closed := syncset.FailOpen(resource); closed && syncset.Label(resource, config.GuardrailLabel) != manifests.BuiltInBundle {
				refs[syncset.RefOf(resource)] = true
			}
		}
	}
	return refs
}
