package evidence

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"html"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/fleet/exception"
	"github.com/guardbee/guardbee/internal/fleet/inventory"
	"github.com/guardbee/guardbee/internal/fleet/predict"
	"github.com/guardbee/guardbee/internal/fleet/status"
	"github.com/guardbee/guardbee/internal/inspect/verify"
	"github.com/guardbee/guardbee/pkg/guardrail"
	"github.com/guardbee/guardbee/pkg/webhooks"
	"github.com/guardbee/guardbee/test/rig/browser"
)

var pageFile = flag.String("page", "", "write the page of a made-up fleet to this `FILE`")

// madeUp is the report of a varied fleet. The suffix ends each text that a cluster or a user supplies.
func madeUp(count int, suffix string) *Report {
	random, start := rand.New(rand.NewPCG(1, 2)), time.Date(2030, 1, 28, 9, 0, 0, 0, time.UTC)
	var groups []*group
	for i := range 12 {
		g := &group{Ring: []string{"rest", "early", "canary"}[i%3], Policies: i%6 < 3, Guardrails: map[string]guardrail.Mode{"needs-owner": guardrail.Warn}}
		for _, builtIn := range webhooks.All() {
			if builtIn.Placement.Gate() == nil || i >= 6 {
				g.Guardrails[builtIn.Name] = builtIn.WithDefaults().Mode
			}
		}
		groups = append(groups, g)
	}
	var clusters []*Cluster
	var synced []status.Cluster
	for i := range count {
		g := groups[min(random.IntN(12), random.IntN(12), random.IntN(12))]
		c := &Cluster{ID: fmt.Sprintf("uhc-%d/cluster-%d%s", i, i, suffix), Ring: g.Ring, Organisation: fmt.Sprint("org-", i%317, suffix), Hive: status.Current, group: g}
		c.setProtection(Protected)
		c.setAudit(Audited)
		switch {
		case i%97 == 3:
			c.Hive = status.Unreachable
			c.setProtection(Unreachable, Problem{Detail: "hibernating"})
			c.setAudit(Unreachable, Problem{Detail: "hibernating"})
		case i%401 == 5:
			c.setProtection(Unprotected, Problem{"scc-validation", verify.Policy, "the binding sre-scc-validation is missing" + suffix})
		case i%9 == 0:
			c.Findings = []Finding{{Guardrail: "needs-owner", Objects: 1 + random.IntN(90), Examples: []string{"ConfigMap shop/settings" + suffix},
				Warnings: &Warnings{Count: new(random.IntN(500)), Since: start.Add(-50 * time.Hour)}}}
		case i%12 == 1 && g.Ring == "early":
			c.Hive = status.Pending
		}
		clusters, synced = append(clusters, c), append(synced, status.Cluster{Cluster: inventory.Cluster{Name: c.ID}, Ring: c.Ring, State: c.Hive})
	}
	hive := status.Summarize(synced, "canary", "early", "rest")
	for i := range hive.Rings {
		hive.Rings[i].Release.Tags = []string{[]string{"5d6e7f8", "5d6e7f8", "1a2b3c4"}[i] + suffix}
	}
	hive.Rollout = status.Rollout{Unfinished: true, Target: "5d6e7f8" + suffix, Passed: []string{"canary"},
		Release: predict.Release{ID: "9f3c07d2", Tags: []string{"1a2b3c4", "5d6e7f8"}, Images: []string{"quay.io/acme/guardbee" + suffix}}}
	report := &Report{Fleet: "guardbee", Time: start, Status: &hive, Exceptions: []exception.Listed{{Clusters: []string{clusters[0].ID}, ExceptionSummary: config.ExceptionSummary{
		ID: "1f0c9a2e" + suffix, Guardrail: "namespace-validation", Effect: "exempts backup:operator" + suffix, Until: start.Add(4 * time.Hour), Reason: "The restore relabels namespaces." + suffix}}}}
	(&survey{Options: Options{Verify: true, Audit: true}}).summarize(report, clusters)
	return report
}

func TestTheGridAccountsForEveryCluster(t *testing.T) {
	report := madeUp(5000, "")
	grid, clusters, failing := gridOf(report.Clusters), 0, 0
	require.Len(t, grid.Columns, maxColumns)
	for i, column := range grid.Columns {
		clusters += column.Tally().Clusters
		for _, row := range grid.Rows {
			failing += row.Cells[i].Failing
		}
	}
	assert.Equal(t, 5000, clusters)
	assert.Equal(t, report.Verification.Counts[Unprotected], failing)

	var page bytes.Buffer
	require.NoError(t, report.WriteHTML(&page))
	assert.Less(t, page.Len(), 1<<20)
	if *pageFile != "" {
		require.NoError(t, os.WriteFile(*pageFile, page.Bytes(), 0o600))
	}
}

// reader is a page that opens the report in a frame, uses it as a person would, and writes down what it saw.
const reader = `<iframe src="/report" width="1280" height="800"></iframe><pre></pre><script>
onload = () => {
  const page = frames[0].document, query = page.getElementById("query");
  const find = text => {
    query.value = text;
    query.dispatchEvent(new Event("input"));
    return [...page.querySelectorAll("#clusters tbody tr")].filter(row => row.offsetHeight > 0).map(row => row.cells[0].textContent);
  };
  document.querySelector("pre").textContent = JSON.stringify({
    All: find("").length, One: find("CLUSTER-4321"), Unprotected: find("unprotected scc").length,
    Foreign: page.querySelectorAll("img, [onerror], [onclick]").length, Scripts: page.scripts.length,
    TooWide: page.documentElement.scrollWidth > page.documentElement.clientWidth, Text: page.body.textContent.slice(0, 20000)});
};
</script>`

func TestThePageWorksInABrowser(t *testing.T) {
	const markup = `"'></td></script><img src=/loaded onerror=alert(1)>{{.}}&amp;`
	report := madeUp(5000, markup)
	site := httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, r *http.Request) {
		out.Header().Set("Content-Type", "text/html")
		switch r.URL.Path {
		case "/":
			fmt.Fprint(out, reader)
		case "/report":
			assert.NoError(t, report.WriteHTML(out))
		case "/favicon.ico":
		default:
			t.Errorf("the page loaded %s", r.URL)
		}
	}))
	defer site.Close()
	document, err := browser.Open(t.Context(), t.TempDir(), site.URL)
	require.NoError(t, err)
	written := regexp.MustCompile(`<pre>(.+)</pre>`).FindStringSubmatch(document)
	require.NotNil(t, written, document)
	var seen struct {
		All, Unprotected, Foreign, Scripts int
		One                                []string
		TooWide                            bool
		Text                               string
	}
	require.NoError(t, json.Unmarshal([]byte(html.UnescapeString(written[1])), &seen))
	assert.Equal(t, 5000, seen.All)
	assert.Equal(t, []string{"uhc-4321/cluster-4321" + markup}, seen.One)
	assert.Equal(t, report.Verification.Counts[Unprotected], seen.Unprotected)
	assert.Zero(t, seen.Foreign)
	assert.Equal(t, 1, seen.Scripts)
	assert.False(t, seen.TooWide)
	for _, text := range []string{"is missing", "The restore relabels namespaces.", "ConfigMap shop/settings"} {
		assert.Contains(t, seen.Text, text+markup)
	}
}
