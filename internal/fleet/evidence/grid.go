package evidence

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/guardbee/guardbee/internal/fleet/predict"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// group is what clusters of one ring share if they have the same guardrails, in the same modes and forms.
type group struct {
	Ring       string
	Policies   bool
	Guardrails map[string]guardrail.Mode
}

func (g *group) identity() string { return fmt.Sprint(*g) }

// grouper works a group out once for each class.
type grouper map[string]*group

func (known grouper) of(m member) *group {
	if known[m.class] == nil {
		g := &group{Ring: m.Ring, Guardrails: map[string]guardrail.Mode{}}
		for name, enforced := range m.Sets.Guardrails() {
			g.Guardrails[name], g.Policies = enforced.Mode, g.Policies || enforced.Form != predict.Webhook
		}
		known[m.class] = g
	}
	return known[m.class]
}

// maxColumns fits a laptop's screen. The smallest groups share the last.
const maxColumns = 10

// grid has a row for each guardrail, and a column for each group of clusters.
type grid struct {
	Columns []*column
	Rows    []row
}

type column struct {
	Title, Subtitle string
	clusters        []*Cluster
}

func (c *column) Tally() predict.Tally {
	var tally predict.Tally
	for _, cluster := range c.clusters {
		tally.Add(predict.TallyOf(cluster.ID))
	}
	return tally
}

// Unverified counts the clusters of which the cells cannot say whether a guardrail works.
func (c *column) Unverified() (count int) {
	for _, cluster := range c.clusters {
		if cluster.Protection != Protected && cluster.Protection != Unprotected {
			count++
		}
	}
	return count
}

type row struct {
	Guardrail string
	Cells     []cell
}

// cell counts clusters.
type cell struct {
	Modes              string
	Failing, Violating int
}

func gridOf(clusters []*Cluster) grid {
	var g grid
	byGroup, byIdentity, names := map[*group]*column{}, map[string]*column{}, sets.New[string]()
	for _, c := range clusters {
		if byGroup[c.group] == nil {
			identity := c.group.identity()
			if byIdentity[identity] == nil {
				byIdentity[identity] = &column{Title: cmp.Or(c.Ring, "no ring"), Subtitle: map[bool]string{true: "policies", false: "webhooks"}[c.group.Policies]}
				g.Columns = append(g.Columns, byIdentity[identity])
			}
			byGroup[c.group] = byIdentity[identity]
			names.Insert(slices.Collect(maps.Keys(c.group.Guardrails))...)
		}
		byGroup[c.group].clusters = append(byGroup[c.group].clusters, c)
	}
	slices.SortStableFunc(g.Columns, func(a, b *column) int { return len(b.clusters) - len(a.clusters) })
	if len(g.Columns) > maxColumns {
		small := g.Columns[maxColumns-1:]
		rest := &column{Title: "others", Subtitle: fmt.Sprint(len(small), " groups")}
		for _, c := range small {
			rest.clusters = append(rest.clusters, c.clusters...)
		}
		g.Columns = append(g.Columns[:maxColumns-1], rest)
	}
	for _, name := range sets.List(names) {
		r := row{Guardrail: name}
		for _, c := range g.Columns {
			r.Cells = append(r.Cells, cellOf(name, c.clusters))
		}
		g.Rows = append(g.Rows, r)
	}
	return g
}

func cellOf(name string, clusters []*Cluster) (c cell) {
	modes := sets.New[string]()
	for _, cluster := range clusters {
		modes.Insert(cmp.Or(string(cluster.group.Guardrails[name]), "off"))
		if slices.Contains(cluster.failing(), name) {
			c.Failing++
		}
		if slices.ContainsFunc(cluster.Findings, func(f Finding) bool { return f.Guardrail == name && f.affects() }) {
			c.Violating++
		}
	}
	c.Modes = strings.Join(sets.List(modes), ", ")
	return c
}

// failing names the guardrails that failed a check.
func (c *Cluster) failing() (names []string) {
	for _, failure := range c.failures {
		if name := failure.Value().Guardrail; name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}
