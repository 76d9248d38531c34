package syncset

import (
	"slices"

	hivev1 "github.com/openshift/hive/apis/hive/v1"
	registration "k8s.io/api/admissionregistration/v1"

	"github.com/guardbee/guardbee/internal/render/region"
)

// Else is the purpose of the apply sets that switch an object off where it is on record and not wanted: in a ring
// that lacks it, whether by an override or by its release, or outside a built-in guardrail's placement. Their names
// come before those of the webhooks and the policies, so one that is left on a hub overwrites neither.
const Else = "else"

// Holders gives, for each object, the clusters on which some set has it.
type Holders map[Ref]region.Region

// HoldersIn does not depend on the order of the sets.
func HoldersIn(sets []Set) Holders {
	held := Holders{}
	for _, set := range Sorted(IndexByName(sets)) {
		held.Add(set, RefsOf(set))
	}
	return held
}

// Add makes a set a holder of some objects.
func (h Holders) Add(set Set, refs map[Ref]bool) {
	clusters := ClustersOf(set)
	for ref := range refs {
		h[ref] = append(h[ref], clusters...)
	}
}

// Overlap reports whether some cluster could get one of these objects from both a holder and the set.
func (h Holders) Overlap(set Set, refs map[Ref]bool) bool {
	var others region.Region
	for ref := range refs {
		for _, selector := range h[ref] {
			if !slices.Contains(others, selector) {
				others = append(others, selector)
			}
		}
	}
	return len(others) > 0 && ClustersOf(set).Overlaps(others)
}

// Uncovered delivers each resource to those of the clusters that no holder delivers it to.
func (h Holders) Uncovered(clusters region.Region, resources []Resource, into *Derived) {
	var lastHeld, left region.Region
	for i, resource := range resources {
		// Neighbours nearly always have the same holders.
		if held := h[RefOf(resource)]; i == 0 || !slices.Equal(held, lastHeld) {
			lastHeld, left = held, clusters.Without(held)
		}
		into.add(left, resource)
	}
}

// Else makes the Else sets of a prune set.
func (h Holders) Else(pruned Set) []Set {
	off := NewDerived(pruned.Labels[FleetLabel], Apply, Else, "-"+PartOf(pruned))
	h.Uncovered(ClustersOf(pruned), pruned.Spec.Resources, off)
	return off.Sets()
}

// Derived collects resources into sets, by the clusters that get them.
type Derived struct {
	fleet, role, purpose, part string
	sets                       map[string]Set
}

// NewDerived is for sets whose names have the purpose, and then the part.
func NewDerived(fleet, role, purpose, part string) *Derived {
	return &Derived{fleet, role, purpose, part, map[string]Set{}}
}

func (d *Derived) add(clusters region.Region, resource Resource) {
	// Hive's Apply deletes an object whose update is refused as invalid. Admission objects are the ones
	// that hardly any rule applies to. The rest are few, so they can have the slow behaviour that never deletes.
	mayBeRefused := d.role == Apply && RefOf(resource).Group != registration.GroupName
	for _, selector := range clusters {
		identity := selector.String()
		set := NewSet(d.fleet, d.role, d.purpose+d.part, selector)
		if set.Labels[PurposeLabel] = d.purpose; mayBeRefused {
			set.Spec.ApplyBehavior, identity = hivev1.CreateOrUpdateSyncSetApplyBehavior, identity+" without force"
		}
		set.Name += PieceSuffix(identity)
		set.Spec.Resources = d.sets[set.Name].Spec.Resources
		set.Spec.Resources = append(set.Spec.Resources, resource)
		d.sets[set.Name] = set
	}
}

// Sets are in order of name.
func (d *Derived) Sets() []Set { return Sorted(d.sets) }
