package predict

import (
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/guardbee/guardbee/internal/fleet/inventory"
	"github.com/guardbee/guardbee/internal/fleet/transition"
)

// maxCombinations bounds the clusters made up for one object. Sets that select by unrelated labels, such as one
// for each add-on, have exponentially many combinations.
const maxCombinations = 256

// Representatives makes up clusters, named by their labels, that cover the combinations of the sets that
// hold each object. Combining sets that share no object would add many clusters and no information.
func Representatives(sets Sets) []inventory.Cluster {
	byName, groups := map[string]inventory.Cluster{}, samples{}
	for _, holders := range sets.holders() {
		groups.of(holders)
	}
	for _, set := range sets {
		if len(set.patches) > 0 {
			groups.of(Sets{set})
		}
	}
	for _, made := range groups {
		for _, set := range made {
			name := "{" + set.String() + "}"
			byName[name] = inventory.Cluster{Name: name, Labels: set}
		}
	}
	return slices.SortedFunc(maps.Values(byName), func(a, b inventory.Cluster) int { return strings.Compare(a.Name, b.Name) })
}

// samples remembers the labels made up for each group of sets, since many objects have the same holders.
type samples map[string][]labels.Set

// of returns labels for every combination of the sets or, if those are too many, of every two of them.
func (known samples) of(sets Sets) []labels.Set {
	var key strings.Builder
	for _, set := range sets {
		key.WriteString(set.Name + " " + set.selector.String() + "\n")
	}
	made, found := known[key.String()]
	if !found {
		if made, found = sets.combinations(); !found {
			made = sets.pairs()
		}
		known[key.String()] = made
	}
	return made
}

// pairs keeps the old and the new version of a set together, so that a change of its selector is seen beside
// each other set.
func (s Sets) pairs() (made []labels.Set) {
	byName := map[string]Sets{}
	for _, set := range s {
		byName[set.Name] = append(byName[set.Name], set)
	}
	names := slices.Sorted(maps.Keys(byName))
	for i, one := range names {
		for _, other := range names[i+1:] {
			more, _ := slices.Concat(byName[one], byName[other]).combinations()
			made = append(made, more...)
		}
	}
	return made
}

// combinations decides one label after another, and keeps one cluster for each choice of sets that could still
// select it. It gives up beyond maxCombinations.
func (s Sets) combinations() (made []labels.Set, complete bool) {
	type partial struct {
		labels   labels.Set
		rejected string
	}
	open := []partial{{labels.Set{}, string(make([]byte, len(s)))}}
	for _, reader := range s.labelReaders() {
		other := "other"
		for reader.named[other] {
			other += "0"
		}
		options := []labels.Set{nil}
		for _, value := range append(slices.Sorted(maps.Keys(reader.named)), other) {
			options = append(options, labels.Set{reader.key: value})
		}
		if reader.key == transition.TakeoverLabel {
			options = []labels.Set{nil, {reader.key: transition.Pending}} // guardbee gives it no other value.
		}
		var extended []partial
		seen := map[string]bool{}
		for _, p := range open {
			for _, option := range options {
				rejected := []byte(p.rejected)
				if reader.reject(option, rejected); !seen[string(rejected)] {
					seen[string(rejected)], extended = true, append(extended, partial{labels.Merge(p.labels, option), string(rejected)})
				}
			}
		}
		if open = extended; len(open) > maxCombinations {
			return nil, false
		}
	}
	for _, p := range open {
		if len(s.For(p.labels)) > 0 {
			made = append(made, p.labels)
		}
	}
	return made, true
}
