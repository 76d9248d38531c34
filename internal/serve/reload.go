package serve

import (
	"context"
	"log/slog"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/guardbee/guardbee/internal/config"
)

const (
	pollInterval = time.Second
	// settleTime tells a file that is being overwritten from a finished one: half of it may well be valid.
	settleTime = 250 * time.Millisecond
)

// reloader keeps the handler's routes in step with the configuration's files.
type reloader struct {
	path    string
	handler *handler
	log     *slog.Logger
	// seen is the fingerprint of the files as they were last loaded or refused.
	seen string
}

func (r *reloader) load(ctx context.Context) error {
	r.seen = config.Fingerprint(r.path)
	fleet, err := config.LoadAsWritten(r.path)
	if err != nil {
		return err
	}
	needsBindings := false
	for _, g := range fleet.Active() {
		g.Locate = nil // A line of the delivered file would mean nothing to a customer.
		for _, part := range g.Parts() {
			if err := part.Warm(); err != nil {
				return err
			}
		}
		needsBindings = needsBindings || len(g.Logic().ClusterRoles) > 0
	}
	if needsBindings {
		r.handler.cluster.WatchBindings(ctx)
	}
	r.handler.serve(fleet, needsBindings, r.handler.cluster.View(ctx, fleet.Sources()))
	r.handler.metrics.configurationValid.Set(1)
	r.log.Info("configuration loaded", "guardrails", len(fleet.Active()))
	tuneCollector()
	return nil
}

func (r *reloader) watch(ctx context.Context) {
	if r.path == "" {
		return
	}
	wait.UntilWithContext(ctx, func(ctx context.Context) {
		fingerprint := config.Fingerprint(r.path)
		if fingerprint == r.seen {
			return
		}
		if time.Sleep(settleTime); config.Fingerprint(r.path) != fingerprint {
			return
		}
		if err := r.load(ctx); err != nil {
			r.handler.metrics.configurationValid.Set(0)
			r.log.Error("configuration refused; the last good one stays in force", "error", err.Error())
		}
	}, pollInterval)
}
