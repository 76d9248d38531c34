// Package serve serves guardrails as admission webhooks.
package serve

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus/promhttp"
	"golang.org/x/sync/errgroup"
	"sigs.k8s.io/controller-runtime/pkg/certwatcher"
	"sigs.k8s.io/controller-runtime/pkg/webhook"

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
	Log           *slog.Logger
}

// Run serves until the context ends. Then it turns unready, waits for the delay, and drains.
func Run(ctx context.Context, options Options) error {
	host, port, err := splitAddress(options.Listen)
	if err != nil {
		return err
	}
	serving, stopServing := context.WithCancel(context.WithoutCancel(ctx))
	defer stopServing()
	group, serving := errgroup.WithContext(serving)

	h := newHandler(options.Cluster, options.Log)
	settings := &reloader{path: options.ConfigFile, handler: h, log: options.Log}
	if err := settings.load(serving); err != nil {
		return err
	}
	certificates, err := certwatcher.New(options.CertFile, options.KeyFile)
	if err != nil {
		return fmt.Errorf("loading the certificate %s and its key %s: %w", options.CertFile, options.KeyFile, err)
	}
	certificates.WithWatchInterval(pollInterval).RegisterCallback(h.metrics.sawCertificate)
	probes, err := net.Listen("tcp", options.MetricsListen)
	if err != nil {
		return err
	}

	// Registering on the mux itself leaves out controller-runtime's metrics, which cost a review's worth.
	mux := http.NewServeMux()
	mux.Handle("/", h)
	webhooks := webhook.NewServer(webhook.Options{Host: host, Port: port, WebhookMux: mux, TLSOpts: []func(*tls.Config){func(c *tls.Config) {
		// API servers speak HTTP/1.1 to webhooks, and without HTTP/2 there is no stream flood to bound.
		c.NextProtos, c.GetCertificate = []string{"http/1.1"}, certificates.GetCertificate
		base := c.Clone()
		c.GetConfigForClient = func(*tls.ClientHelloInfo) (*tls.Config, error) {
			current := base.Clone()
			h.routes.Load().tls.Apply(current)
			return current, nil
		}
	}}})
	observer := &http.Server{Handler: observation(h, webhooks.StartedChecker()), ReadTimeout: 10 * time.Second, WriteTimeout: 30 * time.Second}

	group.Go(func() error { return certificates.Start(serving) })
	group.Go(func() error { settings.watch(serving); return nil })
	group.Go(func() error {
		if err := observer.Serve(probes); !errors.Is(err, http.ErrServerClosed) {
			return err
		}
		return nil
	})
	group.Go(func() error {
		defer observer.Close()
		return webhooks.Start(serving)
	})
	select {
	case <-ctx.Done():
		// Endpoints take seconds to drop an unready pod, and until then a refused connection is an admit.
		h.draining.Store(true)
		options.Log.Info("shutting down", "delay", options.ShutdownDelay.String())
		time.Sleep(options.ShutdownDelay)
		stopServing()
	case <-serving.Done():
	}
	return group.Wait()
}

func splitAddress(address string) (host string, port int, err error) {
	host, portText, err := net.SplitHostPort(address)
	if err == nil {
		port, err = strconv.Atoi(portText)
	}
	if err != nil || port < 1 {
		return "", 0, fmt.Errorf("the address to listen on must be [HOST]:PORT, with a port above 0, not %q", address)
	}
	return host, port, nil
}

// observation is what the second listener serves.
func observation(h *handler, listening func(*http.Request) error) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(h.metrics.registry, promhttp.HandlerOpts{DisableCompression: true}))
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintln(w, "ok") })
	mux.HandleFunc("GET /readyz", func(w http.ResponseWriter, r *http.Request) {
		switch {
		case h.draining.Load():
			http.Error(w, "shutting down", http.StatusServiceUnavailable)
		case listening(r) != nil:
			http.Error(w, "not accepting TLS connections", http.StatusServiceUnavailable)
		default:
			fmt.Fprintln(w, "ok")
		}
	})
	return mux
}
