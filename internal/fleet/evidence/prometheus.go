package evidence

import (
	"io"
	"slices"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/common/expfmt"
	"k8s.io/apimachinery/pkg/util/sets"
)

// gauges makes metrics that each have the fleet's name as a label.
type gauges struct{ factory promauto.Factory }

func (g gauges) new(name, help string, labels ...string) func(value int, labels ...string) {
	vector := g.factory.NewGaugeVec(prometheus.GaugeOpts{Name: "guardbee_fleet_" + name, Help: help}, labels)
	return func(value int, labels ...string) { vector.WithLabelValues(labels...).Set(float64(value)) }
}

// WritePrometheus writes the report in Prometheus' text format. A count that is unknown has no series.
func (r *Report) WritePrometheus(out io.Writer) error {
	registry := prometheus.NewRegistry()
	g := gauges{promauto.With(prometheus.WrapRegistererWith(prometheus.Labels{"fleet": r.Fleet}, registry))}
	g.new("report_timestamp_seconds", "When the run began.")(int(r.Time.Unix()))
	up := g.new("hub_up", "1 if the hub could be read, and otherwise 0. The label is empty unless there are several hubs.", "hub")
	for _, name := range r.hubs {
		up(1, name)
	}
	for _, unread := range r.Unread {
		up(0, unread.Hub)
	}
	g.new("chosen_clusters", "Clusters of the fleet that the run found.")(len(r.Clusters))
	ends := g.new("exception_end_timestamp_seconds", "When an exception ends.", "exception", "guardrail")
	for _, e := range r.Exceptions {
		ends(int(e.Until.Unix()), e.ID, e.Guardrail)
	}
	relaxed, counts := g.new("relaxed_clusters", "Clusters on which an exception switches the guardrail off, or sets it to warn.", "guardrail", "mode"), map[Relaxation]sets.Set[string]{}
	for _, c := range r.Clusters {
		for _, how := range c.Relaxed {
			if how.Exception = ""; counts[how] == nil {
				counts[how] = sets.New[string]()
			}
			relaxed(counts[how].Insert(c.ID).Len(), how.Guardrail, string(how.Mode))
		}
	}
	if r.Status != nil {
		synced := g.new("sync_clusters", "Clusters by their state in Hive.", "ring", "state")
		for _, ring := range r.Status.Rings {
			for state, count := range map[string]int{"current": ring.Current, "pending": ring.Pending, "failed": ring.Failed, "paused": ring.Paused, "unreachable": ring.Unreachable} {
				synced(count, ring.Ring, state)
			}
		}
	}
	if r.Verification != nil {
		r.addVerification(g)
	}
	if r.Audit != nil {
		r.addAudit(g)
	}
	families, err := registry.Gather()
	for i := 0; err == nil && i < len(families); i++ {
		_, err = expfmt.MetricFamilyToText(out, families[i])
	}
	return err
}

func (r *Report) addVerification(g gauges) {
	counts := g.new("clusters", "Clusters by how their verification ended.", "ring", "state")
	for _, ring := range r.Verification.Rings {
		for state, count := range ring.Counts {
			counts(count, ring.Ring, string(state))
		}
	}
	protected := g.new("cluster_protected", "1 if the cluster was shown to be protected, and otherwise 0.", "cluster", "ring", "organisation", "state")
	for _, c := range r.Clusters {
		protected(map[bool]int{true: 1}[c.Protection == Protected], c.ID, c.Ring, c.Organisation, string(c.Protection))
	}
}

func (r *Report) addAudit(g gauges) {
	counts := g.new("audit_clusters", "Clusters by how their audit ended.", "state")
	for state, count := range r.Audit.Counts {
		counts(count, string(state))
	}
	affected := g.new("affected_clusters", "Clusters on which an object breaks the guardrail, or it has warned.", "guardrail")
	missing := g.new("warnings_missing_clusters", "Clusters on which some of the guardrail's warnings could not be counted.", "guardrail")
	for _, t := range r.Audit.Guardrails {
		affected(t.Clusters, t.Name)
		missing(t.WarningsMissing, t.Name)
	}
	labels := []string{"cluster", "organisation", "guardrail"}
	objects := g.new("violating_objects", "Stored objects that break the guardrail.", labels...)
	warnings := g.new("warnings", "Requests that the guardrail warned of or audited, since the processes that count them started.", labels...)
	for _, c := range r.Clusters {
		for _, f := range slices.DeleteFunc(slices.Clone(c.Findings), func(f Finding) bool { return !f.affects() }) {
			if objects(f.Objects, c.ID, c.Organisation, f.Guardrail); f.Warnings != nil && f.Warnings.Count != nil {
				warnings(*f.Warnings.Count, c.ID, c.Organisation, f.Guardrail)
			}
		}
	}
}
