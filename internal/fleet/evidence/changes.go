package evidence

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/yaml"

	"github.com/guardbee/guardbee/internal/fleet/exception"
	"github.com/guardbee/guardbee/internal/fleet/hub"
	"github.com/guardbee/guardbee/internal/fleet/predict"
	"github.com/guardbee/guardbee/internal/input"
	"github.com/guardbee/guardbee/internal/report"
)

// Changes are the differences from an earlier report.
type Changes struct {
	// Since and Scope are the Time and the Scope of that report.
	Since time.Time `json:"since"`
	Scope string    `json:"scope,omitempty"`
	// List has the worst first.
	List []Change `json:"list"`
}

// Change is an event, and all the clusters to which it happened.
type Change struct {
	event
	Clusters []string `json:"clusters"`
}

type event struct {
	Trend     trend  `json:"trend"`
	Guardrail string `json:"guardrail,omitempty"`
	What      string `json:"what"`
}

type trend string

const (
	worse   trend = "worse"
	neutral trend = "neutral"
	better  trend = "better"
)

// maxReportBytes is many times the page of 5,000 clusters.
const maxReportBytes = 256 << 20

// ReadReport reads what `fleet report` or `fleet verify` wrote about a fleet: a page, JSON or YAML.
func ReadReport(from io.Reader, fleet string) (*Report, error) {
	text, err := io.ReadAll(io.LimitReader(input.Text(from), maxReportBytes+1))
	if err != nil {
		return nil, err
	}
	if len(text) > maxReportBytes {
		return nil, fmt.Errorf("it is larger than %d MiB", maxReportBytes>>20)
	}
	if bytes.HasPrefix(bytes.TrimSpace(text), []byte("<")) {
		_, data, found := bytes.Cut(text, []byte(`<script type="application/json" id="report">`))
		if !found {
			return nil, errors.New("this page holds no data, as those of older releases do not; give a report made with -o json")
		}
		text, _, _ = bytes.Cut(data, []byte("</script>"))
	}
	var r Report
	if text, err = yaml.ToJSON(text); err == nil {
		err = json.Unmarshal(text, &r)
	}
	damaged := func(c *Cluster) bool {
		return c == nil || c.Profile != nil && (*c.Profile < 0 || *c.Profile >= len(r.Profiles) || r.Profiles[*c.Profile] == nil)
	}
	switch {
	case err != nil:
		return nil, fmt.Errorf("it is not a whole report: %w", err)
	case r.Verification == nil || slices.ContainsFunc(r.Clusters, damaged):
		return nil, errors.New("it is not a report of `fleet report` or `fleet verify`")
	case r.Fleet != fleet:
		return nil, fmt.Errorf("it is about the fleet %q, not %q", r.Fleet, fleet)
	}
	return &r, nil
}

// compare sets the report's Changes. What either report does not know is no change.
func (r *Report) compare(earlier *Report) {
	was, now, happened := factsOf(earlier), factsOf(r), map[event][]string{}
	for _, id := range sets.List(sets.KeySet(was).Union(sets.KeySet(now))) {
		note := func(t trend, guardrail, what string) {
			happened[event{t, guardrail, what}] = append(happened[event{t, guardrail, what}], id)
		}
		switch {
		case was[id] != nil && now[id] != nil:
			now[id].compare(was[id], note)
		case now[id] == nil && r.covers(was[id].Hub):
			note(neutral, "", "no longer in the report")
		case was[id] == nil && earlier.covers(now[id].Hub):
			note(trendOf(now[id].Protection != Protected, false), "", "new in the report, and "+string(now[id].Protection))
		}
	}
	r.Changes = &Changes{Since: earlier.Time, Scope: earlier.Scope, List: []Change{}}
	for e, clusters := range happened {
		r.Changes.List = append(r.Changes.List, Change{e, clusters})
	}
	order := []trend{worse, neutral, better}
	slices.SortFunc(r.Changes.List, func(a, b Change) int {
		return cmp.Or(slices.Index(order, a.Trend)-slices.Index(order, b.Trend), strings.Compare(a.Guardrail, b.Guardrail), strings.Compare(a.What, b.What))
	})
}

// covers reports whether the report has every cluster of a hub.
func (r *Report) covers(name string) bool {
	return r.Scope == "" && !slices.ContainsFunc(r.Unread, func(u hub.Unread) bool { return u.Hub == name })
}

func trendOf(isWorse, isBetter bool) trend {
	switch {
	case isWorse:
		return worse
	case isBetter:
		return better
	}
	return neutral
}

// facts are what a report says about one cluster, taken only from what its JSON has.
type facts struct {
	*Cluster
	profile *Profile
	// failing and unaudited hold guardrails.
	failing, unaudited sets.Set[string]
	exceptions         map[string]*exception.Listed
}

func factsOf(r *Report) map[string]*facts {
	all := map[string]*facts{}
	for _, c := range r.Clusters {
		all[c.ID] = &facts{c, nil, sets.New[string](), sets.New[string](), map[string]*exception.Listed{}}
		if c.Profile != nil {
			all[c.ID].profile = r.Profiles[*c.Profile]
		}
	}
	each := func(ids []string, visit func(*facts)) {
		for _, id := range ids {
			if all[id] != nil {
				visit(all[id])
			}
		}
	}
	for _, group := range r.Verification.Groups {
		for _, problem := range group.Problems {
			if problem.Guardrail != "" && group.State == Unprotected {
				each(group.Clusters, func(f *facts) { f.failing.Insert(problem.Guardrail) })
			}
		}
	}
	for _, group := range cmp.Or(r.Audit, &Audit{}).Groups {
		for _, problem := range group.Problems {
			each(group.Clusters, func(f *facts) { f.unaudited.Insert(problem.Guardrail) })
		}
	}
	for _, e := range r.Exceptions {
		if !e.Expired {
			each(e.Clusters, func(f *facts) { f.exceptions[e.ID] = &e })
		}
	}
	return all
}

func (f *facts) compare(was *facts, note func(t trend, guardrail, what string)) {
	if f.Protection != was.Protection {
		note(trendOf(f.Protection == Unprotected || was.Protection == Protected, f.Protection == Protected), "", fmt.Sprintf("was %s, is now %s", was.Protection, f.Protection))
	}
	for name := range f.failing.Difference(was.failing) {
		note(worse, name, "fails verification")
	}
	if f.Ring != was.Ring {
		note(neutral, "", fmt.Sprintf("moved from the ring %s to %s", cmp.Or(was.Ring, "(none)"), cmp.Or(f.Ring, "(none)")))
	}
	for id, e := range f.exceptions {
		if old := was.exceptions[id]; old == nil {
			note(neutral, e.Guardrail, fmt.Sprintf("has the new exception %s (%s)", id, e.Effect))
		} else if !old.Until.Equal(e.Until) {
			note(neutral, e.Guardrail, fmt.Sprintf("the exception %s now lasts %s", id, e.Ending()))
		}
	}
	for id, e := range was.exceptions {
		if f.exceptions[id] == nil {
			note(neutral, e.Guardrail, fmt.Sprintf("the exception %s has ended", id))
		}
	}
	if f.profile != nil && was.profile != nil && !maps.Equal(f.profile.Guardrails, was.profile.Guardrails) {
		for name := range sets.KeySet(f.profile.Guardrails).Union(sets.KeySet(was.profile.Guardrails)) {
			if before, after := was.profile.Guardrails[name], f.profile.Guardrails[name]; before != after {
				note(neutral, name, fmt.Sprintf("its mode was %s, is now %s", cmp.Or(before, "absent"), cmp.Or(after, "absent")))
			}
		}
	}
	names := sets.New[string]()
	for _, finding := range slices.Concat(f.Findings, was.Findings) {
		names.Insert(finding.Guardrail)
	}
	for name := range names {
		before, knownBefore := was.objects(name)
		switch after, known := f.objects(name); {
		case !known || !knownBefore || before == after:
		case before == 0:
			note(worse, name, "objects have begun to break it")
		case after == 0:
			note(better, name, "no object breaks it any more")
		case after > before:
			note(worse, name, "more objects break it")
		default:
			note(better, name, "fewer objects break it")
		}
	}
}

// objects counts those that break a guardrail.
func (f *facts) objects(guardrail string) (count int, known bool) {
	for _, finding := range f.Findings {
		if finding.Guardrail == guardrail {
			count = finding.Objects
		}
	}
	given := count > 0 || f.profile == nil || f.profile.Guardrails[guardrail] != ""
	return count, given && (f.Audit == Audited || f.Audit == Incomplete) && !f.unaudited.Has(guardrail)
}

func (c *Changes) writeTable(out io.Writer) {
	var rows [][]string
	for _, change := range first(c.List, maxRows) {
		rows = append(rows, []string{string(change.Trend), cmp.Or(change.Guardrail, "-"), change.What, "on " + predict.TallyOf(change.Clusters...).String()})
	}
	if len(rows) == 0 {
		rows = [][]string{{"none"}}
	}
	report.Section(out, "Changes since "+c.Since.Format(time.RFC3339), rows...)
	writeMore(out, len(c.List), maxRows, "changes")
}
