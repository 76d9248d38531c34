package predict

import (
	"fmt"
	"maps"
	"slices"

	"github.com/guardbee/guardbee/internal/fleet/inventory"
	"github.com/guardbee/guardbee/internal/fleet/transition"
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
	// Objects are those that belong to no guardrail, such as the server's.
	Objects []Change `json:"objects"`
	Hazards []Hazard `json:"hazards"`
	Notes   []string `json:"notes,omitempty"`
}

// Change counts the clusters that gain, lose or change one guardrail or object.
type Change struct {
	Name   string `json:"name"`
	Gain   int    `json:"gain"`
	Lose   int    `json:"lose"`
	Change int    `json:"change"`
	// Details are the changes of mode and form, such as "warn to deny".
	Details []string `json:"details,omitempty"`
}

// Safe reports whether Hive would harm nothing that should stay.
func (d Diff) Safe() bool { return len(d.Hazards) == 0 }

// Compare predicts a change for some clusters or, given none, for every kind that the selectors tell apart.
func Compare(old, next Sets, clusters []inventory.Cluster) Diff {
	both := slices.Concat(old, next)
	c := comparison{guardrails: changes{}, objects: changes{}, hazards: Hazards{}, leftBehind: map[string]int{}}
	diff := Diff{Clusters: len(clusters), Derived: len(clusters) == 0}
	if diff.Derived {
		clusters = Representatives(both)
	}
	for _, class := range Classify(both, clusters) {
		if diff.Derived {
			class.Tally = Tally{1, class.Examples[:1]}
			diff.Clusters++
		}
		was, will := old.For(class.Labels), next.For(class.Labels)
		t := passage{was, will, was.Wanted(), will.Wanted()}
		if c.count(class, t.before, t.wanted) {
			diff.Affected += class.Clusters
		}
		c.simulate(class, t, next)
	}
	known := old.inherentHazards()
	for key, hazard := range next.inherentHazards() {
		if _, already := known[key]; already {
			diff.Notes = append(diff.Notes, fmt.Sprintf("As before, %s is %s: %s.", hazard.Object, hazard.Outcome, hazard.Cause))
		} else {
			c.hazards[key] = hazard
		}
	}
	for object, count := range c.leftBehind {
		diff.Notes = append(diff.Notes, fmt.Sprintf("%s stays on %d, because no Sync set has it on record.", object, count))
	}
	slices.Sort(diff.Notes)
	diff.Guardrails, diff.Objects, diff.Hazards = c.guardrails.list(), c.objects.list(), c.hazards.List()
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
	hazards             Hazards
	leftBehind          map[string]int
}

func (c *comparison) count(class *Class, was, will Objects) (affected bool) {
	before, after := was.Guardrails(), will.Guardrails()
	for name, old := range before {
		if next, stays := after[name]; stays {
			c.guardrails.detail(name, string(old.Mode), string(next.Mode))
			c.guardrails.detail(name, string(old.Form), string(next.Form))
		}
	}
	affected = tally(c.guardrails, class.Clusters, before, after)
	return tally(c.objects, class.Clusters, was.others(), will.others()) || affected
}

func (o Objects) others() map[string]digest {
	others := map[string]digest{}
	for ref, object := range o {
		if object.Guardrail == "" {
			others[ref.String()] = object.content
		}
	}
	return others
}

func (c *comparison) simulate(class *Class, t passage, everyNext Sets) {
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
	c.hazards.Add(class.Tally, slices.Collect(maps.Values(harmed))...)
	c.hazards.Add(class.Tally, t.next.Conflicts()...)

	for ref, object := range cluster.Objects {
		if !object.Inert && t.wanted[ref] == nil {
			c.leftBehind[ref.String()] += class.Clusters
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

func tally[Version comparable](c changes, clusters int, before, after map[string]Version) (changed bool) {
	for name, old := range before {
		if next, stays := after[name]; !stays {
			c.of(name).Lose += clusters
		} else if next != old {
			c.of(name).Change += clusters
		}
	}
	for name := range after {
		if _, had := before[name]; !had {
			c.of(name).Gain += clusters
		}
	}
	return !maps.Equal(before, after)
}

func (c changes) list() []Change {
	list := []Change{}
	for _, name := range slices.Sorted(maps.Keys(c)) {
		slices.Sort(c[name].Details)
		list = append(list, *c[name])
	}
	return list
}

// Split divides a hub's sets into those that a release takes the place of, and the others. A release
// of guardbee's takes the place of managed-cluster-validating-webhooks too.
func Split(hub, release []syncset.Set) (replaced, others []syncset.Set) {
	names, fleets := map[string]bool{}, map[string]bool{}
	for _, set := range release {
		names[set.Name], fleets[set.Labels[syncset.FleetLabel]] = true, true
	}
	for _, set := range hub {
		fleet := set.Labels[syncset.FleetLabel]
		if names[set.Name] || fleet != "" && fleets[fleet] || transition.IsLegacy(set) && !transition.IsTombstone(set) {
			replaced = append(replaced, set)
		} else {
			others = append(others, set)
		}
	}
	return replaced, others
}

// CompareOnHub is Compare with a hub's other sets on both sides, since they may hold the same objects.
func CompareOnHub(old, next, others []syncset.Set, clusters []inventory.Cluster) Diff {
	was, will, rest := Parse(old), Parse(next), Parse(others)
	shared := slices.Concat(was, will).Sharing(rest)
	return Compare(was.With(shared), will.With(shared), clusters)
}
