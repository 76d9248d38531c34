package evidence

import (
	"cmp"
	"crypto/sha256"
	"encoding/base64"
	"html/template"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/guardbee/guardbee/internal/fleet/predict"
	"github.com/guardbee/guardbee/internal/fleet/status"
	"github.com/guardbee/guardbee/templates"
)

// filterScript is the page's only script. It hides the rows of the last table that lack some word of the query.
const filterScript = `const query = document.getElementById("query"), shown = document.getElementById("shown");
const rows = [...document.querySelectorAll("#clusters tbody tr")].map(row => [row, [...row.cells].map(cell => cell.textContent).join(" ").toLowerCase()]);
query.oninput = () => {
  const words = query.value.toLowerCase().split(/\s+/);
  for (const [row, text] of rows) row.hidden = !words.every(word => text.includes(word));
  shown.textContent = rows.filter(([row]) => !row.hidden).length;
};`

// The page shows so many of each before its last table, which has every cluster.
const (
	maxWorst  = 10
	maxGroups = 50
)

// page is a Report as its template reads it.
type page struct {
	*Report
	Tiles                      []tile
	Rings                      []ringRow
	Grid                       grid
	Failures, Gaps             []Alike
	WorstClusters, WorstOwners []*Total
	// Rows have the clusters that need attention first.
	Rows       []clusterRow
	Script     template.JS
	ScriptHash string
}

type tile struct {
	State State
	Count int
}

type ringRow struct {
	status.RingCounts
	Protected, Verified int
}

type clusterRow struct {
	*Cluster
	Failing string
	Total   *Total
}

// WriteHTML writes a report that has all its parts as one page, which loads nothing else.
func (r *Report) WriteHTML(out io.Writer) error {
	hash := sha256.Sum256([]byte(filterScript))
	p := page{Report: r, Grid: gridOf(r.Clusters), Failures: first(r.Verification.Groups, maxGroups), Gaps: first(r.Audit.Groups, maxGroups),
		WorstClusters: first(r.Audit.clusters, maxWorst), WorstOwners: first(r.Audit.Organisations, maxWorst),
		Script: filterScript, ScriptHash: base64.StdEncoding.EncodeToString(hash[:])}
	for _, state := range protectionStates {
		p.Tiles = append(p.Tiles, tile{state, r.Verification.Counts[state]})
	}
	for _, ring := range r.Status.Rings {
		row := ringRow{RingCounts: ring}
		for _, c := range r.Clusters {
			if c.Ring == ring.Ring {
				row.Verified++
				row.Protected += map[bool]int{true: 1}[c.Protection == Protected]
			}
		}
		p.Rings = append(p.Rings, row)
	}
	totals := newTotals()
	for _, c := range r.Clusters {
		totals.add(c.ID, c, c.Findings...)
		p.Rows = append(p.Rows, clusterRow{c, strings.Join(c.failing(), ", "), totals.byName[c.ID]})
	}
	urgency := func(row clusterRow) int {
		return cmp.Or(slices.Index(protectionStates, row.Protection), len(protectionStates))
	}
	slices.SortStableFunc(p.Rows, func(a, b clusterRow) int { return urgency(a) - urgency(b) })
	return templates.WritePage(out, "fleet-report.html.tmpl", p, template.FuncMap{
		"tally": func(ids []string) predict.Tally { return predict.TallyOf(ids...) },
		"join":  strings.Join,
		"when":  func(t time.Time) string { return t.UTC().Format("2006-01-02 15:04 UTC") },
	})
}
