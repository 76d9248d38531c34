package evidence

import (
	"bytes"
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/guardbee/guardbee/internal/fleet/hub"
	"github.com/guardbee/guardbee/internal/fleet/inventory"
	"github.com/guardbee/guardbee/internal/report"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

func written(t testing.TB, r *Report, format string) string {
	var out bytes.Buffer
	if format == "html" {
		require.NoError(t, r.WriteHTML(&out))
	} else {
		require.NoError(t, report.Write(&out, format, r, r.WriteTable))
	}
	return out.String()
}

func changesOf(r *Report) (lines []string) {
	for _, c := range r.Changes.List {
		lines = append(lines, fmt.Sprintf("%s|%s|%s|%d", c.Trend, c.Guardrail, c.What, len(c.Clusters)))
	}
	return lines
}

func TestAReportIsReadBackHoweverItWasSaved(t *testing.T) {
	fleet := madeUp{count: 30, suffix: markup}
	for _, format := range []string{"html", "json", "yaml"} {
		text := written(t, fleet.report(t), format)
		wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
		require.NoError(t, err)
		for _, saved := range []string{text, "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"), wide} {
			fleet.earlier, err = ReadReport(strings.NewReader(saved), "guardbee")
			require.NoError(t, err, format)
			assert.Len(t, fleet.earlier.Clusters, 30)
			assert.Empty(t, changesOf(fleet.report(t)), format)
		}
	}
}

func TestWhatIsNoReportOfTheFleetIsRefused(t *testing.T) {
	cutShort, _, _ := strings.Cut(written(t, madeUp{count: 3}.report(t), "html"), `"clusters":`)
	for text, message := range map[string]string{
		"":                                       "it is not a report of",
		"<!doctype html><h1>Fleet":               "holds no data",
		`{"fleet": "guardbee", "audit":{}}`:      "it is not a report of",
		"guardbee_fleet_clusters 3":              "not a whole report",
		`{"fleet": "other", "verification": {}}`: `about the fleet "other"`,
		`{"fleet": "guardbee", "verification": {}, "clusters": [{"profile": 0}]}`: "it is not a report of",
		cutShort: "not a whole report",
	} {
		_, err := ReadReport(strings.NewReader(text), "guardbee")
		assert.ErrorContains(t, err, message)
	}
}

func TestChangesAreGroupedAndTheUnknownIsNoChange(t *testing.T) {
	earlier := madeUp{count: 40}.report(t)
	now := madeUp{count: 41, earlier: earlier, edit: func(i int, c *Cluster) {
		switch i {
		case 0:
			c.Findings = nil
		case 1, 4:
			c.setProtection(Unprotected, Problem{Guardrail: "scc-validation", Detail: "altered"})
		case 5:
			c.setProtection(Protected)
		case 6:
			c.group = &Profile{Guardrails: maps.Clone(c.group.Guardrails)}
			c.group.Guardrails["needs-owner"], c.Findings[1].Objects = guardrail.Deny, 2
		case 9:
			c.Findings[0].Objects++
		case 18:
			c.Findings = nil
			c.setAudit(Unreachable, Problem{Detail: "timed out"})
		case 27:
			c.Findings = nil
			c.setAudit(Incomplete, Problem{Guardrail: "needs-owner", Detail: "cannot list configmaps"})
		}
	}}
	earlier.Exceptions[0].Expired, earlier.Exceptions = false, earlier.Exceptions[:1]
	assert.Equal(t, []string{
		"worse||was protected, is now unprotected|2",
		"worse|needs-owner|more objects break it|1",
		"worse|pod-validation|objects have begun to break it|1",
		"worse|scc-validation|fails verification|2",
		"neutral||new in the report, and protected|1",
		"neutral|namespace-validation|has the new exception 1f0c9a2e (switched off)|1",
		"neutral|needs-owner|its mode was warn, is now deny|1",
		"neutral|scc-validation|the exception 07b1d4e3 has ended|1",
		"better||was unprotected, is now protected|1",
		"better|needs-owner|no object breaks it any more|1",
	}, changesOf(now.report(t)))
	assert.Regexp(t, `Changes since 2030-01-28T09:00:00Z:\n +worse +- +was protected, is now unprotected +on 2 `, written(t, now.report(t), "table"))
}

func TestAClusterThatWasNotChosenHasNotLeft(t *testing.T) {
	whole, part := madeUp{count: 4}, madeUp{count: 2, choice: inventory.Choice{Selector: "a=b"}}
	part.earlier = whole.report(t)
	whole.earlier = part.report(t)
	assert.Empty(t, changesOf(whole.earlier))
	assert.Empty(t, changesOf(whole.report(t)))
	assert.Equal(t, []string{"neutral||no longer in the report|2"}, changesOf(madeUp{count: 2, earlier: part.earlier}.report(t)))
}

func TestTheClustersOfAHubThatDidNotAnswerHaveNotLeft(t *testing.T) {
	earlier := madeUp{count: 4, edit: func(i int, c *Cluster) { c.Hub = []string{"east", "east", "east", "west"}[i] }}.report(t)
	now := madeUp{count: 2, earlier: earlier, unread: []hub.Unread{{Hub: "west"}}}.report(t)
	assert.Equal(t, []string{"neutral||no longer in the report|1"}, changesOf(now))
}

func FuzzAnyReportThatIsReadCanBeCompared(f *testing.F) {
	now := madeUp{count: 8}.report(f)
	f.Add(written(f, now, "json"))
	f.Add(`<script type="application/json" id="report">{"fleet": "guardbee", "verification": {"groups": [{"problems": [{}], "clusters": ["a"]}]}, "clusters": [null]}`)
	f.Fuzz(func(t *testing.T, text string) {
		if earlier, err := ReadReport(strings.NewReader(text), "guardbee"); err == nil {
			now.compare(earlier)
			for _, change := range now.Changes.List {
				assert.NotEmpty(t, change.Clusters)
			}
		}
	})
}
