package transition

import (
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/guardbee/guardbee/internal/render/manifests"
	"github.com/guardbee/guardbee/internal/render/region"
	"github.com/guardbee/guardbee/pkg/guardrail"
	"github.com/guardbee/guardbee/pkg/syncset"
)

// The older layout is that of managed-cluster-validating-webhooks and of the first release. It has a webhook
// configuration for each guardrail, and its server does not know the paths of shared webhooks. So a cluster that goes
// from one layout to the other keeps its old objects until it runs the new server and has the new CA bundles.

const (
	// Takeover is the purpose of the sets that keep those objects.
	Takeover = "takeover"
	// FailOpen is the purpose of the sets by which new webhooks fail open meanwhile.
	FailOpen = "fail-open"
)

// TakeoverLabel has the value Pending on the ClusterDeployments that a narrowed takeover still waits for.
const (
	TakeoverLabel = syncset.KeyPrefix + Takeover
	Pending       = "pending"
)

// A takeover begins on every cluster, and is narrowed to those that are not ready when the others are.
var unlessDone, ifPending = guardrail.NotIn(TakeoverLabel, "done"), guardrail.In(TakeoverLabel, Pending)

// TakingOver picks the sets that keep a cluster's old objects, or have them on record.
func TakingOver(sets []syncset.Set) []syncset.Set {
	return syncset.Labelled(sets, syncset.PurposeLabel, Takeover)
}

// Unreached reports whether some ring has yet to take the release in a takeover.
func Unreached(sets []syncset.Set) bool {
	l := open(sets)
	return l.mixesWith(layout{})
}

// IsOlder reports whether a fleet's webhooks are all of the older layout.
func IsOlder(sets []syncset.Set) bool { return open(sets).isOlder() }

// NarrowTakeover ends a takeover on the clusters that lack TakeoverLabel.
func NarrowTakeover(current []syncset.Set) ([]syncset.Set, error) {
	l := open(current)
	l.inTakeover = ifPending
	return l.sets()
}

// EndTakeover ends a takeover on every cluster.
func EndTakeover(current []syncset.Set) ([]syncset.Set, error) { return open(current).ended().sets() }

func (l layout) ended() layout {
	kept, wanted := syncset.HoldersIn(l.kept), syncset.HoldersIn(l.applied)
	ended := layout{applied: l.applied, inTakeover: unlessDone}
	if l.carries() {
		ended.keptRecords = l.keptRecords
	}
	for _, set := range l.pruned {
		had := len(set.Spec.Resources)
		set.Spec.Resources = slices.DeleteFunc(slices.Clone(set.Spec.Resources), func(r syncset.Resource) bool {
			return kept[syncset.RefOf(r)] != nil && wanted[syncset.RefOf(r)] == nil
		})
		if had == 0 || len(set.Spec.Resources) > 0 {
			ended.pruned = append(ended.pruned, set)
		}
	}
	return ended
}

// takeOver keeps the old objects that a step's apply sets lack, if the step begins or continues a takeover.
func (l *layout) takeOver(was, will layout) error {
	old := was.kept
	if l.inTakeover = was.inTakeover; was.mixesWith(will) {
		old, l.inTakeover = slices.Concat(old, was.applied), unlessDone
	}
	core, found := will.core()
	if !found {
		return nil
	}
	fleet := core.Labels[syncset.FleetLabel]
	held, kept := syncset.HoldersIn(l.applied), syncset.NewDerived(fleet, syncset.Apply, Takeover, "")
	for _, set := range old {
		var resources []syncset.Resource
		for _, resource := range set.Spec.Resources {
			// An old policy would go on denying by itself, where an old webhook only asks the server.
			if !syncset.IsInert(resource) && !syncset.RefOf(resource).IsPolicy() && syncset.ExceptionOf(set, fleet) == "" {
				resource, _ = syncset.FailOpen(resource) // The new server may not know its path.
				resources = append(resources, resource)
			}
		}
		held.Uncovered(syncset.ClustersOf(set).And(syncset.ClustersOf(core)), resources, kept)
		held.Add(set, syncset.RefsOf(set))
	}
	l.kept, l.keptRecords = kept.Sets(), recordsFor(core, slices.Concat(was.keptRecords, will.keptRecords), slices.Concat(was.pruned, will.pruned), slices.Concat(was.applied, was.kept))
	if will.carries() {
		return nil
	}
	recorded := syncset.HoldersIn(will.pruned)
	for _, set := range l.keptRecords {
		for _, resource := range set.Spec.Resources {
			if ref := syncset.RefOf(resource); recorded[ref].Overlaps(syncset.ClustersOf(set)) {
				return fmt.Errorf("the release has the %s, and so had the system that guardbee is taking over from, so the end of the takeover "+
					"would delete it; finish the takeover first, with `guardbee fleet adopt`", ref)
			}
		}
	}
	return nil
}

// recordsFor adds to a takeover's prune sets the objects that no other prune set has: another system's, or
// those that a stale set has brought back.
func recordsFor(core syncset.Set, records, pruned, holding []syncset.Set) []syncset.Set {
	all, recorded := syncset.NewDerived(core.Labels[syncset.FleetLabel], syncset.Prune, Takeover, ""), syncset.Holders{}
	add := func(set syncset.Set, clusters region.Region) {
		// Few are left, and making a stub takes time.
		left := slices.DeleteFunc(slices.Clone(set.Spec.Resources), func(r syncset.Resource) bool {
			return len(clusters.Without(recorded[syncset.RefOf(r)])) == 0
		})
		recorded.Uncovered(clusters, syncset.Stubs(left), all)
		recorded.Add(set, syncset.RefsOf(set))
	}
	for _, set := range records {
		add(set, syncset.ClustersOf(set))
	}
	for _, set := range pruned {
		recorded.Add(set, syncset.RefsOf(set))
	}
	for _, set := range holding {
		add(set, syncset.ClustersOf(set).And(syncset.ClustersOf(core)))
	}
	return all.Sets()
}

// failingOpen is the apply sets. During a takeover, each that has new webhooks which fail closed gets a twin
// in which they do not, for the clusters that keep their old objects.
func (l layout) failingOpen() (sets []syncset.Set) {
	// The new webhooks are those of the layout that is not kept.
	old := layout{applied: l.kept}.layouts()
	for _, set := range l.applied {
		twin, differs := set, false
		twin.Spec.Resources = slices.Clone(set.Spec.Resources)
		for i, resource := range set.Spec.Resources {
			if len(old) > 0 && syncset.RefOf(resource).IsWebhooks() && (len(old) > 1 || !old[isOlder(resource)]) {
				open, changed := syncset.FailOpen(resource)
				twin.Spec.Resources[i], differs = open, differs || changed
			}
		}
		if !differs {
			sets = append(sets, set)
			continue
		}
		twin.Name, twin.Labels = set.Name+"."+FailOpen, labels.Merge(set.Labels, labels.Set{syncset.PurposeLabel: FailOpen})
		sets = slices.Concat(sets, narrowed([]syncset.Set{set}, l.inTakeover.Not()), narrowed([]syncset.Set{twin}, l.inTakeover))
	}
	return sets
}

func isOlder(configuration syncset.Resource) bool {
	return !metav1.HasAnnotation(syncset.Header(configuration).ObjectMeta, manifests.GuardrailsAnnotation)
}

// layouts has the key true if some of the apply sets' webhooks are of the older layout, and false if some are not.
func (l layout) layouts() map[bool]bool {
	found := map[bool]bool{}
	for _, set := range l.applied {
		for _, resource := range set.Spec.Resources {
			if syncset.RefOf(resource).IsWebhooks() && !syncset.IsInert(resource) {
				found[isOlder(resource)] = true
			}
		}
	}
	return found
}

func (l layout) isOlder() bool {
	found := l.layouts()
	return found[true] && !found[false]
}

func (l layout) mixesWith(other layout) bool {
	return len(layout{applied: slices.Concat(l.applied, other.applied)}.layouts()) > 1
}

// narrowed adds a requirement to the sets' selectors, unless they have it.
func narrowed(sets []syncset.Set, requirement guardrail.Requirement) []syncset.Set {
	sets = slices.Clone(sets)
	for i := range sets {
		required := &sets[i].Spec.ClusterDeploymentSelector.MatchExpressions
		if !slices.ContainsFunc(*required, func(r metav1.LabelSelectorRequirement) bool {
			return r.Key == requirement.Key && r.Operator == requirement.Operator
		}) {
			*required = append(slices.Clone(*required), metav1.LabelSelectorRequirement(requirement))
		}
	}
	return sets
}

func withoutTakeoverLabel(set syncset.Set) (_ syncset.Set, removed guardrail.Requirement) {
	required := &set.Spec.ClusterDeploymentSelector.MatchExpressions
	i := slices.IndexFunc(*required, func(r metav1.LabelSelectorRequirement) bool { return r.Key == TakeoverLabel })
	if i < 0 {
		return set, unlessDone
	}
	removed, *required = guardrail.Requirement((*required)[i]), slices.Concat((*required)[:i], (*required)[i+1:])
	return set, removed
}
