package predict

import (
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/guardbee/guardbee/pkg/syncset"
)

// Sum adds up the diffs of a fleet's hubs. A hub with no cluster adds only its mistakes, unless no hub has one.
func Sum(diffs ...Diff) Diff {
	if len(diffs) == 1 || !slices.ContainsFunc(diffs, func(d Diff) bool { return !d.Derived }) {
		return diffs[0]
	}
	var sum Diff
	var hosted []Diff
	c := comparison{guardrails: changes{}, objects: changes{}, hazards: Hazards{}, gaps: map[[2]string]*Gap{}}
	for _, d := range diffs {
		if sum.Mistakes = union(sum.Mistakes, d.Mistakes); d.Derived {
			continue
		}
		if d.Hosted != nil {
			hosted = append(hosted, *d.Hosted)
		}
		sum.Clusters, sum.Affected = sum.Clusters+d.Clusters, sum.Affected+d.Affected
		sum.Leaving, sum.EmptyRings, sum.Notes = append(sum.Leaving, d.Leaving...), union(sum.EmptyRings, d.EmptyRings), union(sum.Notes, d.Notes)
		c.guardrails.add(d.Guardrails)
		c.objects.add(d.Objects)
		for _, hazard := range d.Hazards {
			c.hazards.Add(hazard.Tally, hazard)
		}
		for _, gap := range d.Gaps {
			c.addGaps(gap.Tally, map[[2]string][]string{{gap.Cause, gap.Remedy}: gap.Guardrails})
		}
	}
	if len(hosted) > 0 {
		sum.Hosted = new(Sum(hosted...))
	}
	sum.Guardrails, sum.Objects, sum.Hazards = c.guardrails.list(), c.objects.list(), c.hazards.List()
	for _, key := range slices.SortedFunc(maps.Keys(c.gaps), func(a, b [2]string) int { return slices.Compare(a[:], b[:]) }) {
		sum.Gaps = append(sum.Gaps, *c.gaps[key])
	}
	return sum
}

func (c changes) add(more []Change) {
	for _, next := range more {
		sum := c.of(next.Name)
		sum.Gain, sum.Lose, sum.Change = sum.Gain+next.Gain, sum.Lose+next.Lose, sum.Change+next.Change
		sum.Details, sum.Lines = union(sum.Details, next.Details), union(sum.Lines, next.Lines)
	}
}

func union(texts, more []string) []string {
	for _, text := range more {
		if !slices.Contains(texts, text) {
			texts = append(texts, text)
		}
	}
	return texts
}

// SameRelease reports whether the sets of two hubs give each ring the same objects. Their selectors, stubs and
// takeovers may differ, since those depend on each hub's history.
func SameRelease(a, b []syncset.Set) bool { return delivered(a).Equal(delivered(b)) }

func delivered(from []syncset.Set) sets.Set[[2]string] {
	found := sets.New[[2]string]()
	for _, set := range syncset.Labelled(from, syncset.RoleLabel, syncset.Apply) {
		for _, resource := range set.Spec.Resources {
			if set.Labels[syncset.PurposeLabel] == "" && !syncset.IsInert(resource) {
				found.Insert([2]string{set.Labels[syncset.RingLabel], string(resource.Raw)})
			}
		}
	}
	return found
}
