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
	// Members are the clusters' IDs.
	Members []string
	// Sets are those that select the class, from each list that was given to Classify.
	Sets []Sets
}

// Tally counts the members.
func (c *Class) Tally() Tally { return TallyOf(c.Members...) }

// Tally counts clusters, and names the first few.
type Tally struct {
	Clusters int      `json:"clusters"`
	Examples []string `json:"examples,omitempty"`
}

const maxExamples = 3

// TallyOf counts the clusters with these IDs.
func TallyOf(ids ...string) (t Tally) {
	t.Add(Tally{len(ids), ids})
	return t
}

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

// Classify sorts clusters into classes, by which of the sets in each list select them.
func Classify(clusters []inventory.Cluster, lists ...Sets) []*Class {
	all := slices.Concat(lists...)
	readers := all.labelReaders()
	var classes []*Class
	byValues, bySelection := map[string]*Class{}, map[string]*Class{}
	var values []byte
	for _, cluster := range clusters {
		values = values[:0]
		for _, reader := range readers {
			values = append(append(values, reader.valueOf(cluster.Labels)...), 0)
		}
		class := byValues[string(values)]
		if class == nil {
			rejected := make([]byte, len(all))
			for _, reader := range readers {
				reader.reject(cluster.Labels, rejected)
			}
			if class = bySelection[string(rejected)]; class == nil {
				class = newClass(cluster.Labels, lists, rejected)
				classes, bySelection[string(rejected)] = append(classes, class), class
			}
			byValues[string(values)] = class
		}
		class.Members = append(class.Members, cluster.ID())
	}
	return classes
}

func newClass(set labels.Set, lists []Sets, rejected []byte) *Class {
	class := &Class{Labels: set, Sets: make([]Sets, len(lists))}
	for i, list := range lists {
		for j, set := range list {
			if _, selectable := set.selector.Requirements(); selectable && rejected[j] == 0 {
				class.Sets[i] = append(class.Sets[i], set)
			}
		}
		rejected = rejected[len(list):]
	}
	return class
}

// labelReader evaluates all that some sets' selectors require of one label, once for each value that they tell apart.
type labelReader struct {
	key          string
	named        map[string]bool
	requirements []setRequirement
	// rejecting has the indexes of the sets that reject each value.
	rejecting map[string][]int
}

type setRequirement struct {
	labels.Requirement
	set int
}

// labelReaders returns a reader for each label that the selectors read, in order of key.
func (s Sets) labelReaders() []*labelReader {
	byKey := map[string]*labelReader{}
	for i, set := range s {
		for _, r := range set.requirements() {
			if byKey[r.Key()] == nil {
				byKey[r.Key()] = &labelReader{key: r.Key(), named: map[string]bool{}, rejecting: map[string][]int{}}
			}
			reader := byKey[r.Key()]
			reader.requirements = append(reader.requirements, setRequirement{r, i})
			for _, value := range r.ValuesUnsorted() {
				reader.named[value] = true
			}
		}
	}
	return slices.SortedFunc(maps.Values(byKey), func(a, b *labelReader) int { return strings.Compare(a.key, b.key) })
}

// valueOf is the same for all values that no selector names. Its two stand-ins are not valid label values.
func (r *labelReader) valueOf(cluster labels.Set) string {
	switch value, present := cluster[r.key]; {
	case !present:
		return "(absent)"
	case r.named[value]:
		return value
	}
	return "(other)"
}

// reject marks the sets that do not select a cluster because of this label.
func (r *labelReader) reject(cluster labels.Set, rejected []byte) {
	value := r.valueOf(cluster)
	sets, known := r.rejecting[value]
	if !known {
		for _, requirement := range r.requirements {
			if !requirement.Matches(cluster) {
				sets = append(sets, requirement.set)
			}
		}
		r.rejecting[value] = sets
	}
	for _, i := range sets {
		rejected[i] = 1
	}
}
