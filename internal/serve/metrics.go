package serve

import (
	"crypto/tls"
	"errors"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/guardbee/guardbee/internal/judge/engine"
	"github.com/guardbee/guardbee/internal/judge/review"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// nodeGuardrail is the one whose denials fleets already count under a name of its own.
const nodeGuardrail = "node-validation-osd"

// metrics has no label whose values come from a request, so their number is bounded.
type metrics struct {
	registry           *prometheus.Registry
	reviews, errors    *prometheus.CounterVec
	nodeBlocked        *prometheus.CounterVec
	duration           *prometheus.HistogramVec
	badRequests        prometheus.Counter
	droppedLogs        prometheus.Counter
	certificateExpiry  prometheus.Gauge
	configurationValid prometheus.Gauge
}

func newMetrics(bindingsUnreadable func() bool, staleReads func() int) *metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	add := promauto.With(registry)
	add.NewGaugeFunc(prometheus.GaugeOpts{Name: "guardbee_role_bindings_unreadable",
		Help: "1 while role exemptions are withheld because bindings cannot be read."}, func() float64 {
		return map[bool]float64{true: 1}[bindingsUnreadable()]
	})
	add.NewGaugeFunc(prometheus.GaugeOpts{Name: "guardbee_stale_reads",
		Help: "Watches for namespaceObject and reads that have failed, so that the server has no recent copy."}, func() float64 { return float64(staleReads()) })
	m := &metrics{
		registry: registry,
		reviews: add.NewCounterVec(prometheus.CounterOpts{Name: "guardbee_reviews_total",
			Help: "Reviews answered."}, []string{"guardrail", "verdict", "dry_run"}),
		errors: add.NewCounterVec(prometheus.CounterOpts{Name: "guardbee_errors_total",
			Help: "Reviews that could not be evaluated."}, []string{"guardrail", "cause"}),
		duration: add.NewHistogramVec(prometheus.HistogramOpts{Name: "guardbee_review_duration_seconds",
			Help: "Time from a review's headers to its answer.", Buckets: prometheus.ExponentialBuckets(0.0001, 4, 8)}, []string{"guardrail"}),
		nodeBlocked: add.NewCounterVec(prometheus.CounterOpts{Name: "managed_webhook_node_blocked_request",
			Help: "Requests that the node guardrail denied, by kind of caller."}, []string{"user"}),
		badRequests: add.NewCounter(prometheus.CounterOpts{Name: "guardbee_bad_requests_total",
			Help: "Requests that were not an AdmissionReview, or were for an unknown path."}),
		droppedLogs: add.NewCounter(prometheus.CounterOpts{Name: "guardbee_dropped_log_lines_total",
			Help: "Log lines that were dropped, by the rate limit or because standard error could not take them."}),
		certificateExpiry: add.NewGauge(prometheus.GaugeOpts{Name: "guardbee_certificate_expiry_timestamp_seconds",
			Help: "When the serving certificate expires."}),
		configurationValid: add.NewGauge(prometheus.GaugeOpts{Name: "guardbee_configuration_valid",
			Help: "0 while the configuration on disk is refused and the last good one is in force."}),
	}
	for _, caller := range []string{"user", "serviceaccount"} {
		m.nodeBlocked.WithLabelValues(caller)
	}
	return m
}

func (m *metrics) sawCertificate(certificate tls.Certificate) {
	m.certificateExpiry.Set(float64(certificate.Leaf.NotAfter.Unix()))
}

// guardrailMetrics holds one guardrail's series. Creating them in advance saves a lookup for each
// review, and starts them at zero, so that Prometheus sees the first increase.
type guardrailMetrics struct {
	reviews     [engine.Denied + 1][2]prometheus.Counter
	errors      map[int]prometheus.Counter
	duration    prometheus.Observer
	nodeBlocked *prometheus.CounterVec
}

var causes = map[int]string{
	0:                                "evaluation",
	http.StatusBadRequest:            "malformed",
	http.StatusRequestEntityTooLarge: "too_large",
	http.StatusTooManyRequests:       "overload",
}

func (m *metrics) of(name string) guardrailMetrics {
	g := guardrailMetrics{duration: m.duration.WithLabelValues(name), errors: map[int]prometheus.Counter{}}
	for _, outcome := range engine.Outcomes {
		for dryRun := range 2 {
			g.reviews[outcome][dryRun] = m.reviews.WithLabelValues(name, outcome.String(), strconv.FormatBool(dryRun == 1))
		}
	}
	for code, cause := range causes {
		g.errors[code] = m.errors.WithLabelValues(name, cause)
	}
	if name == nodeGuardrail {
		g.nodeBlocked = m.nodeBlocked
	}
	return g
}

func (g *guardrailMetrics) count(verdict *engine.Verdict, request *review.Request, took time.Duration) {
	dryRun := 0
	if request.DryRun {
		dryRun = 1
	}
	g.reviews[verdict.Outcome][dryRun].Inc()
	g.duration.Observe(took.Seconds())
	if verdict.Err != nil {
		unread, _ := errors.AsType[unreadable](verdict.Err)
		g.errors[unread.code].Inc()
	}
	if g.nodeBlocked != nil && verdict.Outcome == engine.Denied && !request.DryRun {
		caller := "user"
		if strings.HasPrefix(request.User(), guardrail.ServiceAccountPrefix) {
			caller = "serviceaccount"
		}
		g.nodeBlocked.WithLabelValues(caller).Inc()
	}
}
