package predict

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/guardbee/guardbee/internal/fleet/inventory"
)

// Class is the clusters that the same sets select, and that Hive therefore treats alike.
type Class struct {
	// Labels are those of the first cluster.
	Labels labels.Set
	Tally
}

// Tally counts clusters, and names the first few.
type Tally struct {
	Clusters int      `json:"clusters"`
	Examples []string `json:"examples,omitempty"`
}

const maxExamples = 3

// Add counts more clusters.
func (t *Tally) Add(more Tally) {
	t.Clusters += more.Clusters
	t.Examples = append(t.Examples, more.Examples[:min(len(more.Examples), maxExamples-len(t.Examples))]...)
}

// String reads like "12 (a, b, c, ...)".
func (t Tally) String() string {
	names := strings.Join(t.Examples, ", ")
	if t.Clusters > len(t.Examples) {
		names += ", ..."
	}
	return fmt.Sprintf("%d (%s)", t.Clusters, names)
}

// namedValues returns each label that the selectors read, with the values that they name for it.
func (s Sets) namedValues() map[string]map[string]bool {
	named := map[string]map[string]bool{}
	for _, set := range s {
		requirements, _ := set.selector.Requirements()
		for _, r := range requirements {
			if named[r.Key()] == nil {
				named[r.Key()] = map[string]bool{}
			}
			for _, value := range r.ValuesUnsorted() {
				named[r.Key()][value] = true
			}
		}
	}
	return named
}

func (s Sets) signature(selects func(*Set) bool) string {
	signature := make([]byte, len(s))
	for i, set := range s {
		if selects(set) {
			signature[i] = 1
		}
	}
	return string(signature)
}

// Classify sorts clusters into classes. The selectors are evaluated once for each combination of the
// label values that they name, however many clusters have it.
func Classify(sets Sets, clusters []inventory.Cluster) []*Class {
	named := sets.namedValues()
	keys := slices.Sorted(maps.Keys(named))
	var classes []*Class
	byValues, bySignature := map[string]*Class{}, map[string]*Class{}
	var values []byte
	for _, cluster := range clusters {
		values = values[:0]
		for _, key := range keys {
			if value, present := cluster.Labels[key]; present && named[key][value] {
				values = append(append(values, '='), value...)
			} else if present {
				values = append(values, '*')
			}
			values = append(values, 0)
		}
		class := byValues[string(values)]
		if class == nil {
			signature := sets.signature(func(set *Set) bool { return set.Selects(cluster.Labels) })
			if class = bySignature[signature]; class == nil {
				class = &Class{Labels: cluster.Labels}
				classes, bySignature[signature] = append(classes, class), class
			}
			byValues[string(values)] = class
		}
		if class.Clusters++; len(class.Examples) < maxExamples {
			class.Examples = append(class.Examples, cluster.ID())
		}
	}
	return classes
}

// Representatives makes up clusters, named by their labels, that cover every combination of the sets that
// hold each object. Combining sets that share no object would add many clusters and no information.
func Representatives(sets Sets) []inventory.Cluster {
	byName, done := map[string]inventory.Cluster{}, map[string]bool{}
	for _, holders := range sets.holders() {
		group := sets.signature(func(set *Set) bool { return slices.Contains(holders, set) })
		if done[group] {
			continue
		}
		done[group] = true
		for _, made := range holders.combinations() {
			if name := "{" + made.String() + "}"; len(holders.For(made)) > 0 {
				byName[name] = inventory.Cluster{Name: name, Labels: made}
			}
		}
	}
	var clusters []inventory.Cluster
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		clusters = append(clusters, byName[name])
	}
	return clusters
}

// combinations decides one label after another, and keeps one cluster for each choice of sets still open.
func (s Sets) combinations() []labels.Set {
	named := s.namedValues()
	made := []labels.Set{{}}
	for _, key := range slices.Sorted(maps.Keys(named)) {
		other := "other"
		for named[key][other] {
			other += "0"
		}
		var extended []labels.Set
		seen := map[string]bool{}
		for _, partial := range made {
			options := []labels.Set{partial}
			for _, value := range append(slices.Sorted(maps.Keys(named[key])), other) {
				options = append(options, labels.Merge(partial, labels.Set{key: value}))
			}
			for _, option := range options {
				signature := s.signature(func(set *Set) bool {
					requirements, _ := set.selector.Requirements()
					return !slices.ContainsFunc(requirements, func(r labels.Requirement) bool { return r.Key() <= key && !r.Matches(option) })
				})
				if !seen[signature] {
					seen[signature], extended = true, append(extended, option)
				}
			}
		}
		made = extended
	}
	return made
}
