package syncset

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"

	hivev1 "github.com/openshift/hive/apis/hive/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/guardbee/guardbee/internal/render/region"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// KeyPrefix begins each of guardbee's own labels and annotations.
const KeyPrefix = "guardbee.managed.openshift.io/"

// The labels that tell guardbee's sets apart on a hub.
const (
	// FleetLabel is the configured prefix of the sets' names.
	FleetLabel = "guardbee.managed.openshift.io/fleet"
	// RoleLabel is Apply or Prune on the sets of a release. A release leaves sets of other roles alone.
	RoleLabel = "guardbee.managed.openshift.io/role"
	// RingLabel is on a ring's apply sets.
	RingLabel = "guardbee.managed.openshift.io/ring"
	// PurposeLabel is on the sets that follow from others, such as Else sets and those of a takeover.
	PurposeLabel = "guardbee.managed.openshift.io/purpose"
)

// RingsAnnotation lists the release's rings in order, so that a rollout needs no configuration.
const RingsAnnotation = "guardbee.managed.openshift.io/rings"

// Set is short for Hive's type.
type Set = hivev1.SelectorSyncSet

// The roles of a set. They are part of its name, and Hive takes sets in order of name, so on each
// pass the real objects are there before their stubs are looked for.
const (
	// Apply sets write objects, and Hive deletes nothing when one changes or goes.
	Apply = "apply"
	// Prune sets hold stubs, which put objects on record. Hive deletes what leaves them.
	Prune = "prune"
)

var setKind = metav1.TypeMeta{APIVersion: hivev1.SchemeGroupVersion.String(), Kind: "SelectorSyncSet"}

// NewSet is an empty set. An apply set has Hive's Apply behaviour, and a prune set CreateOnly.
func NewSet(fleet, role, part string, selector *guardrail.Selector) Set {
	set := Set{
		TypeMeta: setKind,
		ObjectMeta: metav1.ObjectMeta{Name: fleet + "-" + role + "-" + part,
			Labels: map[string]string{"managed.openshift.io/osd": "true", FleetLabel: fleet, RoleLabel: role}},
		Spec: hivev1.SelectorSyncSetSpec{ClusterDeploymentSelector: *selector.LabelSelector()},
	}
	set.Spec.ResourceApplyMode, set.Spec.ApplyBehavior = hivev1.UpsertResourceApplyMode, hivev1.ApplySyncSetApplyBehavior
	if role == Prune {
		set.Spec.ResourceApplyMode, set.Spec.ApplyBehavior = hivev1.SyncResourceApplyMode, hivev1.CreateOnlySyncSetApplyBehavior
	}
	return set
}

// PartOf is a set's name without the fleet and the role.
func PartOf(set Set) string {
	return strings.TrimPrefix(set.Name, set.Labels[FleetLabel]+"-"+set.Labels[RoleLabel]+"-")
}

// IsEmpty reports whether a set holds no object and sends no patch.
func IsEmpty(set Set) bool { return len(set.Spec.Resources)+len(set.Spec.Patches) == 0 }

// PieceSuffix tells apart the sets of one region.
func PieceSuffix(identity string) string {
	return fmt.Sprintf(".x%.4x", sha256.Sum256([]byte(identity)))
}

// Spread copies a set for each selector of a region. A ring that is not the last is added to the names,
// so a fleet that takes up rings edits the last ring's sets in place.
func Spread(set Set, clusters region.Region, ring string, last bool) []Set {
	var pieces []Set
	for i, selector := range clusters {
		piece := set
		piece.Spec.ClusterDeploymentSelector = *selector.LabelSelector()
		if ring != "" {
			piece.Labels = labels.Merge(set.Labels, labels.Set{RingLabel: ring})
		}
		if ring != "" && !last {
			piece.Name += ".ring-" + ring
		}
		if i > 0 {
			piece.Name += PieceSuffix(selector.String())
		}
		pieces = append(pieces, piece)
	}
	return pieces
}

// ClustersOf is the clusters that a set selects.
func ClustersOf(set Set) region.Region { return region.Of(set.Spec.ClusterDeploymentSelector) }

// SameSpec reports whether Hive would do the same with two sets.
func SameSpec(a, b Set) bool {
	if !sameResources(a.Spec.Resources, b.Spec.Resources) {
		return false
	}
	a.Spec.Resources, b.Spec.Resources = nil, nil
	return equality.Semantic.DeepEqual(a.Spec, b.Spec)
}

// SortByName puts sets in the order in which Hive applies them.
func SortByName(sets []Set) {
	slices.SortFunc(sets, func(a, b Set) int { return strings.Compare(a.Name, b.Name) })
}

// IndexByName makes a map of sets. Of two with one name, it keeps the later.
func IndexByName(sets []Set) map[string]Set {
	index := make(map[string]Set, len(sets))
	for _, set := range sets {
		index[set.Name] = set
	}
	return index
}

// Sorted lists a map's sets in order of name.
func Sorted(index map[string]Set) []Set {
	sets := slices.Collect(maps.Values(index))
	SortByName(sets)
	return sets
}

// Filter returns the sets that pass a test, in a new slice.
func Filter(sets []Set, keep func(Set) bool) []Set {
	return slices.DeleteFunc(slices.Clone(sets), func(set Set) bool { return !keep(set) })
}

// Labelled returns the sets that have a label with this value. An empty value stands for no label.
func Labelled(sets []Set, key, value string) []Set {
	return Filter(sets, func(set Set) bool { return set.Labels[key] == value })
}

// Bare is a set without what a hub or a pipeline has added to its metadata.
func Bare(set Set) Set {
	annotations := maps.Clone(set.Annotations)
	maps.DeleteFunc(annotations, func(key, _ string) bool { return key != RingsAnnotation && key != ContentsAnnotation })
	set.ObjectMeta = metav1.ObjectMeta{Name: set.Name, Labels: set.Labels}
	if len(annotations) > 0 {
		set.Annotations = annotations
	}
	return set
}
