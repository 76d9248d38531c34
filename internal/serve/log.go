package serve

import (
	"context"
	"log/slog"
	"time"

	"golang.org/x/time/rate"

	"github.com/guardbee/guardbee/internal/judge/engine"
	"github.com/guardbee/guardbee/internal/judge/review"
)

// Together these keep a flood under about 10 KB of log a second.
const (
	linesPerSecond = 10
	burstOfLines   = 200
	maxLoggedText  = 256
)

// Limited drops records past a steady rate, for the logs that a client can cause.
func Limited(handler slog.Handler, dropped func()) slog.Handler {
	return limited{handler, rate.NewLimiter(linesPerSecond, burstOfLines), dropped}
}

type limited struct {
	slog.Handler
	limiter *rate.Limiter
	dropped func()
}

// Enabled is where a record is dropped, before anything is spent on it.
func (l limited) Enabled(ctx context.Context, level slog.Level) bool {
	if !l.Handler.Enabled(ctx, level) {
		return false
	}
	allowed := l.limiter.Allow()
	if !allowed {
		l.dropped()
	}
	return allowed
}

// logRefusal leaves out the message and the error, which can quote the object.
func logRefusal(ctx context.Context, log *slog.Logger, name string, verdict *engine.Verdict, request *review.Request) {
	if !log.Enabled(ctx, slog.LevelInfo) {
		return
	}
	text := func(key, value string) slog.Attr { return slog.String(key, value[:min(len(value), maxLoggedText)]) }
	record := slog.NewRecord(time.Now(), slog.LevelInfo, "request "+verdict.Outcome.String(), 0)
	record.AddAttrs(text("guardrail", name), text("user", request.User()), text("operation", string(request.Operation)),
		text("resource", request.Resource.String()), text("namespace", request.Namespace), text("name", request.Name),
		text("uid", request.UID), slog.Bool("dryRun", request.DryRun), slog.Bool("evaluated", verdict.Err == nil))
	_ = log.Handler().Handle(ctx, record) // A log that cannot be written must not hold up a verdict.
}
