package evidence

import (
	"bytes"
	"encoding/csv"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/guardbee/guardbee/internal/fleet/hub"
	"github.com/guardbee/guardbee/internal/fleet/inventory"
	"github.com/guardbee/guardbee/internal/fleet/status"
	"github.com/guardbee/guardbee/pkg/guardrail"
	"github.com/guardbee/guardbee/test/rig/browser"
)

var pictures = flag.String("pictures", "", "write the page of a made-up fleet, and pictures of it, into this `DIR`")

const markup = `"'></td></script><!--<img src=/loaded onerror=alert(1)>{{.}}&amp;#a=b%41+`

var views = []string{"overview", "problems", "guardrails", "clusters", "organisations", "violations", "exceptions", "changes"}

// reader uses a page as a person would.
type reader struct {
	testing.TB
	tab *browser.Tab
	url string
}

func (r *reader) open(report *Report) {
	path := filepath.Join(r.TempDir(), "fleet.html")
	require.NoError(r, os.WriteFile(path, []byte(written(r, report, "html")), 0o600))
	r.url = "file://" + path
	r.tab.Open(r.TB, r.url)
}

// do runs a statement that changes the address, and waits until the page has followed.
func (r *reader) do(statement string, args ...any) {
	r.Helper()
	browser.Eval[any](r.TB, r.tab, `new Promise(done => { addEventListener("hashchange", () => done()); `+fmt.Sprintf(statement, args...)+`})`)
}

// visit goes to an address. The counter makes it differ from the present one.
func (r *reader) visit(address string) {
	r.do(`location.hash = %q + "&visit.=" + performance.now()`, address)
}

func (r *reader) click(selector, text string) {
	r.Helper()
	r.do(`[...document.querySelectorAll(%q)].find(a => a.textContent.includes(%q)).click()`, selector, text)
}

func (r *reader) enter(filter, value string) {
	r.do(`Object.assign(document.querySelector("[name=%s]"), {value: %q}).dispatchEvent(new Event("change"))`, filter, value)
}

func (r *reader) texts(selector string) []string {
	return browser.Eval[[]string](r.TB, r.tab, fmt.Sprintf(`[...document.querySelectorAll(%q)].map(e => e.textContent)`, selector))
}

func (r *reader) text(selector string) string { return strings.Join(r.texts(selector), "\n") }

func (r *reader) column(table, title string) []string {
	return r.texts(fmt.Sprintf(`#%s td[data-title="%s"]`, table, title))
}

func (r *reader) download(table string) [][]string {
	browser.Eval[any](r.TB, r.tab, fmt.Sprintf(`document.querySelector("#%s button").click()`, table))
	content := r.tab.Downloaded(r.TB, "guardbee-"+table+"-2030-01-28.csv")
	rows, err := csv.NewReader(bytes.NewReader(bytes.TrimPrefix(content, []byte("\ufeff")))).ReadAll()
	require.NoError(r, err)
	return rows
}

func (r *reader) save(name, method string, params browser.Params) {
	if *pictures != "" {
		require.NoError(r, os.WriteFile(filepath.Join(*pictures, name), browser.Call[struct{ Data []byte }](r.TB, r.tab, method, params).Data, 0o600))
	}
}

func TestThePageInABrowser(t *testing.T) {
	tab, report := browser.Start(t), madeUp{count: 5000}.withYesterday(t)
	for _, test := range []struct {
		name string
		run  func(*reader, *Report)
	}{
		{"totals", testTotals}, {"promotion", testPromotion}, {"partial promotion", testPartialPromotion}, {"filters", testFilters}, {"exceptions", testExceptions},
		{"layout", testLayout}, {"long names", testLongNames}, {"part of a fleet", testScope}, {"hubs", testHubs}, {"users' text", testUsersText},
	} {
		t.Run(test.name, func(t *testing.T) {
			tab.Requests, tab.Errors = nil, nil
			tab.Resize(t, 1280, 900)
			tab.Emulate(t, "screen", "light")
			test.run(&reader{TB: t, tab: tab}, report)
			assert.Empty(t, tab.Errors)
			for _, url := range tab.Requests {
				assert.Regexp(t, `^(file:.*/fleet.html|data:|blob:)`, url, "the page loads nothing")
			}
		})
	}
}

func testTotals(r *reader, report *Report) {
	r.open(report)
	for state, count := range report.Verification.Counts {
		assert.Contains(r, strings.Fields(strings.ReplaceAll(r.text(".tile"), ",", "")), fmt.Sprint(count, state))
	}
	unreachable := 0
	for _, count := range r.column("rings", "Unreachable") {
		n, err := strconv.Atoi(count)
		require.NoError(r, err)
		unreachable += n
	}
	assert.Equal(r, report.Verification.Counts[Unreachable], unreachable, "Hive's own count is lower")
	assert.Equal(r, []string{"unprotected", "unreachable", "unreachable"}, r.column("problems", "State"))
	assert.Equal(r, report.Verification.Groups[0].Problems[0].String(), r.column("problems", "Cause")[0])

	r.click("#changes a", "cluster-406")
	assert.Equal(r, []string{"was protected, is now unprotected", "fails verification"}, r.column("changes", "What changed"))
	assert.Equal(r, []string{"Run guardbee fleet repair --cluster uhc-production-406/cluster-406."}, r.column("problems", "Remedy"))
}

func testPromotion(r *reader, report *Report) {
	r.open(report)
	want := report.Audit.Guardrails[0]
	r.click("#guardrails a", "needs-owner")
	assert.Contains(r, r.text(".card"), "Each ConfigMap names the team that owns it.")
	assert.Contains(r, r.text(".card"), "Add the label owner.")
	assert.Equal(r, fmt.Sprintf("Promoting it to deny on 5000 clusters would affect %d clusters of %d organisations with %d objects. "+
		"Warnings: %s counted since 2030-01-26 07:00 UTC or earlier. It may affect more: %d clusters could not be read in full.",
		want.Clusters, want.Organisations, want.Objects, want.Warned(), want.WarningsMissing), strings.ReplaceAll(r.text(".promotion"), ",", ""))

	r.click(".promotion a", "organisations")
	assert.Contains(r, r.text(".more"), fmt.Sprint("the first 100 of ", want.Organisations))
	assert.Len(r, r.download("organisations"), 1+want.Organisations)
	r.click(".more a", "Show all")
	assert.Len(r, r.column("organisations", "Organisation"), want.Organisations)

	r.enter("guardrail", "pod-validation")
	assert.Len(r, r.column("organisations", "Organisation"), report.Audit.Guardrails[1].Organisations)
	r.click("nav a", "violations")
	assert.Equal(r, []string{"Pod openshift-operators/ingest-0"}, slices.Compact(r.column("violations", "Which objects")))
}

func testPartialPromotion(r *reader, _ *Report) {
	r.open(madeUp{count: 10, edit: func(i int, c *Cluster) {
		if i < 5 {
			c.group = &Profile{Guardrails: map[string]guardrail.Mode{"needs-owner": guardrail.Deny, "service-mutation": guardrail.Deny}}
		}
	}}.report(r))
	r.enter("guardrail", "needs-owner")
	assert.Contains(r, r.text(".promotion"), "on 5 clusters would affect 1 cluster of 1 organisation")
	r.click(".promotion a", "1 cluster")
	assert.Equal(r, []string{"uhc-production-9/cluster-9"}, r.column("clusters", "Cluster"), "cluster-0 breaks it too, but denies already")
	r.visit("view=guardrails&guardrail=service-mutation")
	assert.Regexp(r, `^mutate \d+$`, r.column("guardrails", "Mode")[0])
}

func testFilters(r *reader, report *Report) {
	r.open(report)
	r.click("nav a", "clusters")
	r.enter("org", "org-5")
	assert.Equal(r, []string{"org-5"}, slices.Compact(r.column("clusters", "Organisation")))
	all := r.column("clusters", "Cluster")
	r.enter("state", "protected")
	assert.Equal(r, []string{"protected"}, slices.Compact(r.column("clusters", "State")))

	r.do("history.back()")
	assert.Equal(r, all, r.column("clusters", "Cluster"))
	assert.Equal(r, []string{"", "org-5"}, browser.Eval[[]string](r.TB, r.tab, `[...document.querySelectorAll("[name=state], [name=org]")].map(e => e.value)`))

	r.click("th a", "Cluster")
	r.click("th a", "Cluster")
	sorted := r.column("clusters", "Cluster")
	assert.Equal(r, "uhc-production-4760/cluster-4760", sorted[0])
	r.tab.Open(r.TB, browser.Eval[string](r.TB, r.tab, "location.href"))
	assert.Equal(r, sorted, r.column("clusters", "Cluster"), "a link keeps the filters and the order")

	r.visit("view=clusters&cluster=cluster-43")
	assert.Equal(r, []string{"uhc-production-43/cluster-43"}, r.column("clusters", "Cluster"))
	r.visit("view=constructor&guardrail=__proto__&result=toString&org=%zz")
	assert.Contains(r, r.text(".chips"), "0 of 5,000 clusters")
}

func testExceptions(r *reader, report *Report) {
	r.open(report)
	off := report.Exceptions[1]
	assert.Contains(r, r.text("header"), fmt.Sprintf("namespace-validation on %d clusters", len(off.Clusters)))
	r.click("nav a", "exceptions")
	assert.Equal(r, []string{off.ID, report.Exceptions[0].ID}, r.column("exceptions", "ID"), "ended ones come last")
	assert.Contains(r, r.column("exceptions", "Reason")[0], "Granted by sre-on-call")
	r.click("#exceptions a", off.ID)
	assert.ElementsMatch(r, off.Clusters, r.column("clusters", "Cluster"))
	r.enter("guardrail", off.Guardrail)
	r.click("nav a", "guardrails")
	assert.Equal(r, []string{fmt.Sprint("off by exception ", len(off.Clusters))}, r.column("guardrails", "Mode"))
	assert.NotContains(r, r.text("#modes"), "deny")
	assert.Empty(r, r.texts(".promotion"), "nothing counts warnings under an exception")
}

// misfits lists what is cut off at the right, and the names that are broken over lines.
const misfits = `[...[document.documentElement, ...document.querySelectorAll(".scroll")].filter(e => e.scrollWidth > e.clientWidth),
  ...[...document.querySelectorAll(".name")].filter(e => e.offsetHeight > 1.9 * parseFloat(getComputedStyle(e).lineHeight))].map(e => e.textContent.slice(0, 80))`

func testLayout(r *reader, report *Report) {
	r.open(report)
	if *pictures != "" {
		require.NoError(r, os.WriteFile(filepath.Join(*pictures, "fleet.html"), []byte(written(r, report, "html")), 0o600))
	}
	for _, look := range []struct {
		name, medium, theme string
		width, height       int
		dark                bool
	}{{"wide", "screen", "light", 1280, 1240, false}, {"narrow", "screen", "dark", 390, 1500, true}, {"print", "print", "dark", 960, 700, false}} {
		r.tab.Resize(r.TB, look.width, look.height)
		r.tab.Emulate(r.TB, look.medium, look.theme)
		r.tab.Open(r.TB, r.url)
		assert.Equal(r, look.dark, browser.Eval[bool](r.TB, r.tab, `getComputedStyle(document.body).color.match(/\d+/)[0] > 128`), look.name)
		for _, view := range append(views, "overview&guardrail=needs-owner", "overview&cluster=cluster-406") {
			r.visit("view=" + view)
			assert.Empty(r, browser.Eval[[]string](r.TB, r.tab, misfits), "%s %s", look.name, view)
			if name := look.name + "-" + strings.NewReplacer("&", "-", "=", "-").Replace(view); look.medium == "print" {
				r.save(name+".pdf", "Page.printToPDF", browser.Params{"preferCSSPageSize": true})
			} else {
				r.save(name+".png", "Page.captureScreenshot", browser.Params{})
			}
		}
	}
}

// testLongNames has names like OpenShift Dedicated's.
func testLongNames(r *reader, _ *Report) {
	r.open(madeUp{count: 12, edit: func(i int, c *Cluster) {
		c.ID, c.Organisation = fmt.Sprintf("hive-east-1/uhc-production-2a9bq7mkd3v5hn8c1tgs4lo6ejr0pf%02d/payments-production", i), "1MK6ieFXd0eu1hERdENAPvpbi7x"
		if i == 5 {
			c.setProtection(Unprotected, Problem{Guardrail: "customresourcedefinitions-validation", Detail: strings.Repeat("failed calling webhook, ", 40) + "the end"})
		}
	}}.withYesterday(r))
	assert.Contains(r, r.column("problems", "Cause")[0], "the end")
	for width, medium := range map[int]string{1280: "screen", 390: "screen", 960: "print"} {
		r.tab.Resize(r.TB, width, 900)
		r.tab.Emulate(r.TB, medium, "light")
		for _, view := range views {
			r.visit("view=" + view)
			assert.Empty(r, browser.Eval[[]string](r.TB, r.tab, misfits), "%d %s", width, view)
			r.save(fmt.Sprintf("long-%d-%s.png", width, view), "Page.captureScreenshot", browser.Params{})
		}
	}
}

func testScope(r *reader, _ *Report) {
	r.open(madeUp{count: 3, choice: inventory.Choice{Selector: "ring=canary"}}.report(r))
	assert.Equal(r, "3 of 3 chosen clusters are protected", r.text("h1"))
	assert.Contains(r, r.text("header"), "This is not the whole fleet. Only the clusters chosen by --selector ring=canary were asked.")
	assert.Contains(r, r.text("title"), "Part of fleet")
}

func testHubs(r *reader, _ *Report) {
	report := madeUp{count: 3, unread: []hub.Unread{{Hub: "north", Error: "timed out"}}, edit: func(i int, c *Cluster) {
		c.Hub, c.Hosted = []string{"east", "east", "west"}[i], i == 1
	}}.report(r)
	report.Status.Hubs = []status.HubRollout{{Hub: "east"}, {Hub: "west", Rollout: status.Rollout{Halted: "canary failed"}}}
	report.Status.Problems = []string{"the ring canary has no cluster"}
	report.Status.Groups = []status.Group{{State: status.Failed, Set: "guardbee-apply-a", Reason: "forbidden", Clusters: []string{report.Clusters[2].ID}}}
	r.open(report)
	assert.Equal(r, "3 of 3 clusters are protected, on the hubs that answered", r.text("h1"))
	assert.Equal(r, []string{"The hub north could not be read, so its clusters are missing here: timed out", "west: The last rollout: canary failed",
		"guardbee fleet status finds a problem: the ring canary has no cluster."}, r.texts("header .alert"))
	r.enter("hub", "west")
	assert.Contains(r, r.text(".card"), report.Clusters[2].ID)
	assert.Equal(r, []string{"guardbee-apply-a: forbidden"}, r.column("problems", "Cause"))
	r.visit("view=clusters")
	r.enter("kind", "hosted")
	assert.Equal(r, []string{report.Clusters[1].ID + " hosted"}, r.column("clusters", "Cluster"))
}

func testUsersText(r *reader, _ *Report) {
	owners := []string{markup, "=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t=1", "a,\"b\"\nc", "__proto__"}
	r.open(madeUp{count: len(owners), suffix: markup, choice: inventory.Choice{Selector: markup}, edit: func(i int, c *Cluster) { c.Organisation = owners[i] }}.withYesterday(r))
	var seen string
	for _, view := range append(views, "overview&guardrail=needs-owner") {
		r.visit("view=" + view)
		seen += r.text("header, main")
		assert.Empty(r, r.texts(`img, [onerror], a:not([href^="#"])`), view)
	}
	for _, text := range []string{"--selector ", "securitycontextconstraints", "A restore.", "settings-0", "Add the label owner.", "sre-on-call", "5d6e7f8", "cluster-0"} {
		assert.Contains(r, seen, text+markup)
	}
	assert.NotContains(r, seen, "repair --cluster", "a shell would not take such a name as it is")

	r.visit("view=organisations")
	var exported []string
	for _, row := range r.download("organisations")[1:] {
		exported = append(exported, row[0])
	}
	assert.ElementsMatch(r, []string{markup, "'=1+1", "'+1", "'-1", "'@SUM(A1)", "' =1", "'\t=1", "a,\"b\"\nc", "__proto__"}, exported)
	r.click("#organisations a", markup)
	assert.Equal(r, []string{"uhc-production-0/cluster-0" + markup}, r.column("clusters", "Cluster"))
}

func TestThePageHasASummaryForAViewerThatRunsNoScript(t *testing.T) {
	page := written(t, madeUp{count: 8, suffix: markup}.report(t), "html")
	assert.Regexp(t, `(?s)<pre>RING.*the binding sre-scc-validation is missing.*</pre>`, page)
	assert.NotContains(t, page, "<img")
}

// BenchmarkThePage gives the CPU time of the page's main thread, from a step until its result is laid out.
func BenchmarkThePage(b *testing.B) {
	for _, count := range []int{5000, 50000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			r, report := &reader{TB: b, tab: browser.Start(b)}, madeUp{count: count}.report(b)
			r.tab.Resize(b, 1280, 900)
			browser.Call[any](b, r.tab, "Performance.enable", browser.Params{})
			r.open(report)
			used := func() float64 {
				browser.Eval[int](b, r.tab, "document.body.offsetHeight")
				type metric struct {
					Name  string
					Value float64
				}
				all := browser.Call[struct{ Metrics []metric }](b, r.tab, "Performance.getMetrics", browser.Params{}).Metrics
				return 1000 * all[slices.IndexFunc(all, func(m metric) bool { return m.Name == "ThreadTime" })].Value
			}
			b.ReportMetric(used(), "ms/open")
			for _, view := range []string{"guardrails", "clusters", "clusters&clusters.sort=Cluster", "overview&guardrail=needs-owner", "clusters&ring=rest&clusters.all"} {
				before := used()
				r.visit("view=" + view)
				b.ReportMetric(used()-before, "ms/"+view)
			}
			b.ReportMetric(float64(len(written(b, report, "html")))/(1<<20), "MiB")
		})
	}
}
