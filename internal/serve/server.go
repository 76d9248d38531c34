// Package serve serves guardrails as admission webhooks.
package serve

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"
	"golang.org/x/sync/errgroup"
	"sigs.k8s.io/controller-runtime/pkg/certwatcher"

	"github.com/guardbee/guardbee/internal/serve/cluster"
)

// Options are a server's settings.
type Options struct {
	Listen, MetricsListen string
	CertFile, KeyFile     string
	// ConfigFile may be empty. It is read again whenever it changes.
	ConfigFile string
	// ShutdownDelay is how long the server keeps accepting connections after it turns unready.
	ShutdownDelay time.Duration
	Cluster       *cluster.Live
	// Log gets JSON lines. The server keeps answering if it blocks or breaks.
	Log io.Writer
}

const (
	// The webhook listener's headers have room for a path of 40 KB, which names a group's guardrails.
	maxReviewHeader, reviewBudget = 48 << 10, 64 << 20
	maxProbeHeader, probeBudget   = 8 << 10, 12 << 20
	// scrapeCost is about what gathering the metrics takes.
	scrapeCost = 1 << 20
)

// Run serves until the context ends. Then it turns unready, waits for the delay, and drains.
func Run(ctx context.Context, options Options) error {
	if _, port, err := net.SplitHostPort(options.Listen); err != nil || strings.TrimLeft(port, "0") == "" {
		return fmt.Errorf("the address to listen on must be [HOST]:PORT, with a port above 0, not %q", options.Listen)
	}
	serving, stopServing := context.WithCancel(context.WithoutCancel(ctx))
	defer stopServing()
	group, serving := errgroup.WithContext(serving)

	queue := newLogQueue(options.Log)
	defer queue.flush()
	log := slog.New(slog.NewJSONHandler(queue, nil))
	h := newHandler(options.Cluster, log)
	queue.start(h.metrics.droppedLogs.Inc)
	captureLibraryLogs(log.Handler())

	settings := &reloader{path: options.ConfigFile, handler: h, log: log}
	if err := settings.load(serving); err != nil {
		return err
	}
	certificates, err := certwatcher.New(options.CertFile, options.KeyFile)
	if err != nil {
		return fmt.Errorf("loading the certificate %s and its key %s: %w", options.CertFile, options.KeyFile, err)
	}
	certificates.WithWatchInterval(pollInterval).RegisterCallback(h.metrics.sawCertificate)

	evictions := promauto.With(h.metrics.registry).NewCounterVec(prometheus.CounterOpts{Name: "guardbee_evicted_connections_total",
		Help: "Connections that were closed to keep a listener within its memory budget."}, []string{"listener"})
	reviews := &connections{budget: reviewBudget, requestCost: reviewCost, evicted: evictions.WithLabelValues("webhook").Inc,
		tls: &tls.Config{GetConfigForClient: func(*tls.ClientHelloInfo) (*tls.Config, error) {
			// API servers speak HTTP/1.1 to webhooks, and without HTTP/2 there is no stream flood to bound.
			current := &tls.Config{NextProtos: []string{"http/1.1"}, GetCertificate: certificates.GetCertificate}
			h.routes.Load().fleet.TLS.Apply(current)
			return current, nil
		}}}
	probes := &connections{budget: probeBudget, requestCost: func(*http.Request) int { return scrapeCost }, evicted: evictions.WithLabelValues("metrics").Inc}
	// Reviews are accepted before any probe is, so a ready server always takes them.
	if reviews.Listener, err = net.Listen("tcp", options.Listen); err != nil {
		return err
	}
	defer reviews.Close()
	if probes.Listener, err = net.Listen("tcp", options.MetricsListen); err != nil {
		return err
	}
	webhooks, observer := reviews.server(h, maxReviewHeader), probes.server(observation(h), maxProbeHeader)

	group.Go(func() error { return certificates.Start(serving) })
	group.Go(func() error { settings.watch(serving); return nil })
	group.Go(func() error { return untilClosed(webhooks.Serve(reviews)) })
	group.Go(func() error { return untilClosed(observer.Serve(probes)) })
	select {
	case <-ctx.Done():
		// Endpoints take seconds to drop an unready pod. Until then, a refused connection would admit a request.
		h.draining.Store(true)
		log.Info("shutting down", "delay", options.ShutdownDelay.String())
		time.Sleep(options.ShutdownDelay)
	case <-serving.Done():
	}
	draining, stopDraining := context.WithTimeout(context.WithoutCancel(ctx), bodyTimeout)
	defer stopDraining()
	_ = webhooks.Shutdown(draining) // No API server is still waiting for a review that outlasts this.
	stopServing()
	return errors.Join(observer.Close(), group.Wait())
}

func untilClosed(err error) error {
	if errors.Is(err, http.ErrServerClosed) {
		return nil
	}
	return err
}

// reviewCost is the memory that a body takes outside maxBytesInFlight: a small body's buffer, or what
// skimming keeps of a large one.
func reviewCost(r *http.Request) int {
	if r.ContentLength < 0 {
		return copyBytes + smallBody
	}
	return copyBytes + int(min(r.ContentLength, smallBody))
}

// observation is what the second listener serves.
func observation(h *handler) http.Handler {
	mux := http.NewServeMux()
	// The listener's budget has room for fewer scrapes than this, so stalled ones are closed before they can use up the limit.
	mux.Handle("GET /metrics", promhttp.HandlerFor(h.metrics.registry, promhttp.HandlerOpts{DisableCompression: true, MaxRequestsInFlight: 2 * probeBudget / scrapeCost}))
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintln(w, "ok") })
	mux.HandleFunc("GET /readyz", func(w http.ResponseWriter, _ *http.Request) {
		if h.draining.Load() {
			http.Error(w, "shutting down", http.StatusServiceUnavailable)
		} else {
			fmt.Fprintln(w, "ok")
		}
	})
	return mux
}
