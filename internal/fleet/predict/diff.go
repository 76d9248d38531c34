package predict

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/guardbee/guardbee/internal/fleet/inventory"
	"github.com/guardbee/guardbee/pkg/syncset"
)

// Diff is what replacing some sets with others does to a fleet.
type Diff struct {
	Clusters int `json:"clusters"`
	// Derived is true if the clusters were made up from the selectors, so that counts are of kinds of cluster.
	Derived bool `json:"derived,omitempty"`
	// Affected counts the clusters on which anything changes.
	Affected   int      `json:"affected"`
	Guardrails []Change `json:"guardrails"`
	Objects    []Change `json:"objects"`
	Hazards    []Hazard `json:"hazards"`
	Gaps       []Gap    `json:"gaps,omitempty"`
	// Mistakes are reasons against the change that no flag overrides.
	Mistakes []string `json:"mistakes,omitempty"`
	// Leaving are the IDs of the clusters that have guardbee now and would lose all of it.
	Leaving []string `json:"leaving,omitempty"`
	// EmptyRings are the rings of the new sets that should have clusters and have none. Compare leaves it to its caller.
	EmptyRings []string `json:"emptyRings,omitempty"`
	Notes      []string `json:"notes,omitempty"`
	// Hosted is what happens to hosted clusters, which are in none of the other counts. Compare leaves it to its caller.
	Hosted *Diff `json:"hosted,omitempty"`
}

// Change counts the clusters that gain, lose or change one guardrail or object.
type Change struct {
	Name   string `json:"name"`
	Gain   int    `json:"gain"`
	Lose   int    `json:"lose"`
	Change int    `json:"change"`
	// Details are the changes of mode and form, such as "warn to deny", or an object's changed fields.
	Details []string `json:"details,omitempty"`
	// Lines has a unified diff for each way in which an object changes. See AddLines.
	Lines []string `json:"lines,omitempty"`

	edits []*edit
}

// Safe reports whether Hive would harm nothing that should stay.
func (d Diff) Safe() bool { return len(d.Hazards) == 0 }

// Compare predicts a change for some clusters or, given none, for every kind that the selectors tell apart.
func Compare(old, next Sets, clusters []inventory.Cluster) Diff {
	c := comparison{guardrails: changes{}, objects: changes{}, hazards: Hazards{}, existing: Hazards{}, leftBehind: map[string]int{},
		editor: editor{map[digest]*resolved{}, map[[2]digest]*edit{}}, gaps: map[[2]string]*Gap{}}
	diff := Diff{Derived: len(clusters) == 0, Mistakes: unfitImages(old, next)}
	if diff.Derived {
		clusters = Representatives(slices.Concat(old, next))
	}
	for _, class := range Classify(clusters, old, next) {
		if diff.Derived {
			class.Members = class.Members[:1]
		}
		diff.Clusters += len(class.Members)
		was, will := class.Sets[0], class.Sets[1]
		if was.InFleet() && !will.InFleet() {
			diff.Leaving = append(diff.Leaving, class.Members...)
		}
		if c.compare(class.Tally(), was, will, next) {
			diff.Affected += len(class.Members)
		}
	}
	known := old.inherentHazards()
	for key, hazard := range next.inherentHazards() {
		if _, already := known[key]; already {
			c.existing[key] = hazard
		} else {
			c.hazards[key] = hazard
		}
	}
	slices.Sort(diff.Leaving)
	diff.Guardrails, diff.Objects, diff.Hazards, diff.Notes = c.guardrails.list(), c.objects.list(), c.hazards.List(), c.notes()
	for _, gap := range c.gaps {
		if diff.Derived {
			gap.Examples = gap.Examples[:1]
		}
		diff.Gaps = append(diff.Gaps, *gap)
	}
	slices.SortFunc(diff.Gaps, func(a, b Gap) int { return strings.Compare(a.Cause+a.Remedy, b.Cause+b.Remedy) })
	for i, hazard := range diff.Hazards {
		if diff.Derived && hazard.Clusters > 0 {
			// A made-up cluster is named by all its labels, which is long.
			diff.Hazards[i].Examples = hazard.Examples[:1]
		}
	}
	return diff
}

type comparison struct {
	guardrails, objects changes
	// existing are the hazards that the change neither causes nor touches.
	hazards, existing Hazards
	leftBehind        map[string]int
	editor            editor
	gaps              map[[2]string]*Gap
}

const maxExistingShown = 5

func (c *comparison) notes() (notes []string) {
	existing := c.existing.List()
	for _, hazard := range existing[:min(len(existing), maxExistingShown)] {
		notes = append(notes, fmt.Sprintf("As before, %s is %s: %s.", hazard.Object, hazard.Outcome, hazard.Cause))
	}
	if more := len(existing) - maxExistingShown; more > 0 {
		notes = append(notes, fmt.Sprintf("As before, there are %d more such hazards, which this change does not touch.", more))
	}
	for _, object := range slices.Sorted(maps.Keys(c.leftBehind)) {
		notes = append(notes, fmt.Sprintf("%s stays on %d, because no Sync set has it on record.", object, c.leftBehind[object]))
	}
	return notes
}

// compare adds what happens to one class of clusters, and reports whether anything does.
func (c *comparison) compare(clusters Tally, was, will, everyNext Sets) (affected bool) {
	for _, conflict := range will.Conflicts() {
		if was.HasLike(will.Named(conflict.sets[0])) && was.HasLike(will.Named(conflict.sets[1])) {
			c.existing.Add(clusters, conflict)
		} else {
			c.hazards.Add(clusters, conflict)
		}
	}
	if slices.EqualFunc(was, will, func(a, b *Set) bool { return a.Name == b.Name && a.version == b.version }) {
		return false
	}
	t := passage{was, will, was.Wanted(), will.Wanted()}
	c.simulate(clusters, t, everyNext)

	before, after := t.before.Guardrails(), t.wanted.Guardrails()
	for name, old := range before {
		if next, stays := after[name]; stays {
			c.guardrails.detail(name, string(old.Mode), string(next.Mode))
			c.guardrails.detail(name, string(old.Form), string(next.Form))
		}
	}
	if was.InFleet() && will.InFleet() {
		c.addGaps(clusters, c.editor.gaps(was, will, before, after))
	}
	affected = c.compareObjects(clusters.Clusters, was.versions(), will.versions(), after)
	tally(c.guardrails, clusters.Clusters, before, after, strings.Clone)
	return tally(c.objects, clusters.Clusters, was.foreignPatches(), will.foreignPatches(), func(ref syncset.Ref) string { return "patch of " + ref.String() }) || affected
}

func (c *comparison) addGaps(clusters Tally, found map[[2]string][]string) {
	for key, names := range found {
		c.gaps[key] = cmp.Or(c.gaps[key], &Gap{Cause: key[0], Remedy: key[1]})
		gap := c.gaps[key]
		gap.Add(clusters)
		gap.Guardrails = slices.Compact(slices.Sorted(slices.Values(append(gap.Guardrails, names...))))
	}
}

// compareObjects goes field by field. Where an object changes although it lists the same guardrails with the same
// digests, it marks those guardrails as changed too.
func (c *comparison) compareObjects(clusters int, before, after map[syncset.Ref]version, guardrails map[string]Enforced) (changed bool) {
	was, will := map[syncset.Ref]*edit{}, map[syncset.Ref]*edit{}
	for ref := range before {
		was[ref] = nil
	}
	for ref, next := range after {
		old, stays := before[ref]
		if will[ref] = nil; !stays {
			continue
		}
		e := c.editor.between(old, next)
		if e == nil {
			continue
		}
		will[ref] = e
		if change := c.objects.of(ref.String()); !slices.Contains(change.edits, e) {
			change.edits, change.Details = append(change.edits, e), append(change.Details, e.fields...)
		}
		for _, g := range next.guardrails {
			if slices.Equal(old.guardrails, next.guardrails) && e.touches(g.name) {
				enforced := guardrails[g.name]
				enforced.content++
				guardrails[g.name] = enforced
			}
		}
	}
	return tally(c.objects, clusters, was, will, syncset.Ref.String)
}

// foreignPatches are other systems' patches of objects that the patching set does not hold.
func (s Sets) foreignPatches() map[syncset.Ref]digest {
	patches := map[syncset.Ref]digest{}
	for _, set := range s {
		for ref, content := range set.patches {
			if set.Fleet == "" && !set.holds(ref) {
				patches[ref] += content
			}
		}
	}
	return patches
}

func (c *comparison) simulate(clusters Tally, t passage, everyNext Sets) {
	cluster, harmed, touched := t.simulate(nil)
	var stepwise map[syncset.Ref]Hazard
	if touched {
		_, stepwise, _ = t.simulate(setBySet(t.old, t.next, everyNext))
	}
	for ref, hazard := range stepwise {
		if inOnePass, found := harmed[ref]; !found {
			harmed[ref] = hazard
		} else if inOnePass.Outcome != hazard.Outcome {
			inOnePass.SetBySet = hazard.Outcome
			harmed[ref] = inOnePass
		}
	}
	c.hazards.Add(clusters, slices.Collect(maps.Values(harmed))...)

	for ref, object := range cluster.Objects {
		if !object.Inert && t.wanted[ref] == nil && !slices.Contains(t.next.kept(), object) {
			c.leftBehind[ref.String()] += clusters.Clusters
		}
	}
}

type changes map[string]*Change

func (c changes) of(name string) *Change {
	if c[name] == nil {
		c[name] = &Change{Name: name}
	}
	return c[name]
}

func (c changes) detail(name, from, to string) {
	if text := from + " to " + to; from != to && !slices.Contains(c.of(name).Details, text) {
		c[name].Details = append(c[name].Details, text)
	}
}

func tally[Key, Version comparable](c changes, clusters int, before, after map[Key]Version, name func(Key) string) (changed bool) {
	for key, old := range before {
		if next, stays := after[key]; !stays {
			c.of(name(key)).Lose += clusters
		} else if next != old {
			c.of(name(key)).Change += clusters
		}
	}
	for key := range after {
		if _, had := before[key]; !had {
			c.of(name(key)).Gain += clusters
		}
	}
	return !maps.Equal(before, after)
}

func (c changes) list() []Change {
	list := []Change{}
	for _, name := range slices.Sorted(maps.Keys(c)) {
		c[name].Details = slices.Compact(slices.Sorted(slices.Values(c[name].Details)))
		list = append(list, *c[name])
	}
	return list
}
