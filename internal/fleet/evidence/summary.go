package evidence

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unique"

	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/ptr"

	"github.com/guardbee/guardbee/pkg/guardrail"
)

func (s *survey) summarize(report *Report, clusters []*Cluster) {
	slices.SortFunc(clusters, func(a, b *Cluster) int { return strings.Compare(a.ID, b.ID) })
	report.Clusters, report.Notes = clusters, slices.Sorted(slices.Values(s.notes))
	if !s.Choice.IsEmpty() {
		report.Scope = scopeOf(s.Choice)
	}
	if report.Status != nil {
		report.describe(s.Local)
	}
	if s.Verify {
		report.Verification = summarizeVerification(clusters, s.rings)
	}
	if s.Audit {
		report.Audit = summarizeAudit(clusters, s.Guardrail)
		report.Audit.NotAuditable = s.notAuditable
	}
	if s.Earlier != nil && report.Status != nil {
		report.compare(s.Earlier)
	}
}

func zeroes(states []State) map[State]int {
	counts := map[State]int{}
	for _, state := range states {
		counts[state] = 0
	}
	return counts
}

func summarizeVerification(clusters []*Cluster, rings []string) *Verification {
	v := &Verification{Counts: zeroes(protectionStates)}
	for _, ring := range rings {
		v.Rings = append(v.Rings, RingCounts{ring, zeroes(protectionStates)})
	}
	for _, c := range clusters {
		i := slices.IndexFunc(v.Rings, func(r RingCounts) bool { return r.Ring == c.Ring })
		if i < 0 {
			i, v.Rings = len(v.Rings), append(v.Rings, RingCounts{c.Ring, zeroes(protectionStates)})
		}
		v.Counts[c.Protection]++
		v.Rings[i].Counts[c.Protection]++
	}
	v.Groups = groupAlike(clusters, protectionStates, func(c *Cluster) (State, []unique.Handle[Problem]) { return c.Protection, c.failures })
	return v
}

// groupAlike finds the clusters of each problem, and joins the problems that have the same clusters.
func groupAlike(clusters []*Cluster, order []State, problemsOf func(*Cluster) (State, []unique.Handle[Problem])) []Alike {
	type cause struct {
		state   State
		problem unique.Handle[Problem]
	}
	var causes []cause
	affected := map[cause][]string{}
	for _, c := range clusters {
		state, problems := problemsOf(c)
		for _, problem := range problems {
			key := cause{state, problem}
			if ids := affected[key]; len(ids) == 0 {
				causes = append(causes, key)
			} else if ids[len(ids)-1] == c.ID {
				continue
			}
			affected[key] = append(affected[key], c.ID)
		}
	}
	groups, indexes := []Alike{}, map[string]int{}
	for _, key := range causes {
		members := strings.Join(affected[key], " ")
		if _, known := indexes[members]; !known {
			indexes[members], groups = len(groups), append(groups, Alike{State: key.state, Clusters: affected[key]})
		}
		groups[indexes[members]].Problems = append(groups[indexes[members]].Problems, key.problem.Value())
	}
	slices.SortStableFunc(groups, func(a, b Alike) int {
		return cmp.Or(slices.Index(order, a.State)-slices.Index(order, b.State), len(b.Clusters)-len(a.Clusters))
	})
	return groups
}

func (f Finding) affects() bool {
	return f.Objects > 0 || f.Warnings != nil && ptr.Deref(f.Warnings.Count, 0) > 0
}

// totals adds findings up by name.
type totals struct {
	byName map[string]*Total
	owners map[string]sets.Set[string]
}

func newTotals() totals { return totals{map[string]*Total{}, map[string]sets.Set[string]{}} }

// add takes all of one cluster's findings for a name.
func (all totals) add(name string, c *Cluster, findings ...Finding) {
	t := all.byName[name]
	if t == nil {
		t = &Total{Name: name, cluster: c}
		all.byName[name], all.owners[name] = t, sets.New[string]()
	}
	if slices.ContainsFunc(findings, Finding.affects) {
		t.Clusters++
		t.Organisations = all.owners[name].Insert(c.Organisation).Delete("").Len()
	}
	if slices.ContainsFunc(findings, func(f Finding) bool { return f.Warnings != nil && f.Warnings.Missing != "" }) {
		t.WarningsMissing++
	}
	for _, f := range findings {
		if t.Objects += f.Objects; f.Warnings != nil && f.Warnings.Count != nil {
			t.Warnings = new(ptr.Deref(t.Warnings, 0) + *f.Warnings.Count)
			if f.Warnings.Since.After(t.Since) {
				t.Since = f.Warnings.Since
			}
		}
	}
}

func (all totals) worstFirst() []*Total {
	list := slices.AppendSeq([]*Total{}, maps.Values(all.byName))
	for _, t := range list {
		if t.WarningsMissing > 0 && ptr.Deref(t.Warnings, 0) == 0 {
			t.Warnings = nil
		}
	}
	slices.SortFunc(list, func(a, b *Total) int {
		return cmp.Or(b.Objects-a.Objects, ptr.Deref(b.Warnings, 0)-ptr.Deref(a.Warnings, 0), strings.Compare(a.Name, b.Name))
	})
	return list
}

func summarizeAudit(clusters []*Cluster, only string) *Audit {
	a := &Audit{Counts: zeroes(auditStates)}
	guardrails, organisations, violators := newTotals(), newTotals(), newTotals()
	for _, c := range clusters {
		a.Counts[c.Audit]++
		for _, f := range c.Findings {
			guardrails.add(f.Guardrail, c, f)
		}
		for name, mode := range c.group.Guardrails {
			// A cluster that was not read may have warned too.
			if c.Audit != Audited && c.Audit != Incomplete && mode != guardrail.Deny && (only == "" || only == name) {
				guardrails.add(name, c, Finding{Warnings: &Warnings{Missing: string(c.Audit)}})
			}
		}
		if slices.ContainsFunc(c.Findings, Finding.affects) {
			organisations.add(c.Organisation, c, c.Findings...)
			violators.add(c.ID, c, c.Findings...)
		}
	}
	a.Guardrails, a.Organisations, a.clusters = guardrails.worstFirst(), organisations.worstFirst(), violators.worstFirst()
	a.Groups = groupAlike(clusters, auditStates, func(c *Cluster) (State, []unique.Handle[Problem]) { return c.Audit, c.gaps })
	return a
}

// Warned reads like "12", "12 or more" or "unknown". It is "-" for guardrails that deny.
func (t *Total) Warned() string {
	switch {
	case ptr.Deref(t.Warnings, 0) == 0 && t.WarningsMissing > 0:
		return "unknown"
	case t.Warnings == nil:
		return "-"
	case t.WarningsMissing > 0:
		return fmt.Sprint(*t.Warnings, " or more")
	}
	return fmt.Sprint(*t.Warnings)
}

// Owner is the organisation of a cluster's Total.
func (t *Total) Owner() string { return cmp.Or(t.cluster.Organisation, "-") }

// Worst names the guardrail that the most objects of a cluster's Total break, with one of them.
func (t *Total) Worst() string {
	affecting := slices.DeleteFunc(slices.Clone(t.cluster.Findings), func(f Finding) bool { return !f.affects() })
	worst := slices.MaxFunc(affecting, func(a, b Finding) int { return a.Objects - b.Objects })
	if len(worst.Examples) == 0 {
		return worst.Guardrail
	}
	return worst.Guardrail + ": " + worst.Examples[0]
}
