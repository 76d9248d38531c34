package serve

import (
	"bytes"
	"context"
	"io"
	"log/slog"
	"os/signal"
	"syscall"
	"time"

	"github.com/go-logr/logr"
	"golang.org/x/time/rate"
	"k8s.io/klog/v2"
	controllerlog "sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/guardbee/guardbee/internal/judge/engine"
	"github.com/guardbee/guardbee/internal/judge/review"
)

// Together these keep a flood under about 10 KB of log a second.
const (
	linesPerSecond = 10
	burstOfLines   = 200
	maxLoggedText  = 256
)

// queuedLines is how many lines may wait for a slow reader. It holds a full burst.
const queuedLines = 4 * burstOfLines

// logQueue is a writer that never blocks. If standard error is a pipe that nobody reads, a direct write
// would hang the review that is being logged, and the API server would time out and admit it.
type logQueue struct {
	out     io.Writer
	lines   chan []byte
	done    chan struct{}
	dropped func()
}

func newLogQueue(out io.Writer) *logQueue {
	return &logQueue{out: out, lines: make(chan []byte, queuedLines), done: make(chan struct{})}
}

// start must come before the first Write.
func (q *logQueue) start(dropped func()) {
	// By default, Go ends a program that writes to standard error after its reader has gone.
	signal.Ignore(syscall.SIGPIPE)
	q.dropped = dropped
	go func() {
		defer close(q.done)
		for line := <-q.lines; line != nil; line = <-q.lines {
			if _, err := q.out.Write(line); err != nil {
				dropped()
			}
		}
	}()
}

func (q *logQueue) Write(line []byte) (int, error) {
	select {
	case q.lines <- bytes.Clone(line):
	default:
		q.dropped()
	}
	return len(line), nil
}

// flush gives the queued lines a second to be written, and ends the queue.
func (q *logQueue) flush() {
	go func() { q.lines <- nil }()
	select {
	case <-q.done:
	case <-time.After(time.Second):
	}
}

// captureLibraryLogs sends the process's other logs to the handler.
func captureLibraryLogs(handler slog.Handler) {
	controllerlog.SetLogger(logr.FromSlogHandler(handler))
	klog.SetSlogLogger(slog.New(handler))
	// The default logger reports what any client can cause, such as a failed handshake.
	slog.SetDefault(slog.New(Limited(handler, func() {})))
}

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
func logRefusal(ctx context.Context, log *slog.Logger, name, exception string, verdict *engine.Verdict, request *review.Request) {
	if !log.Enabled(ctx, slog.LevelInfo) {
		return
	}
	text := func(key, value string) slog.Attr { return slog.String(key, value[:min(len(value), maxLoggedText)]) }
	record := slog.NewRecord(time.Now(), slog.LevelInfo, "request "+verdict.Outcome.String(), 0)
	record.AddAttrs(text("guardrail", name), text("user", request.User()), text("operation", string(request.Operation)),
		text("resource", request.Resource.String()), text("namespace", request.Namespace), text("name", request.Name),
		text("uid", request.UID), slog.Bool("dryRun", request.DryRun), slog.Bool("evaluated", verdict.Err == nil))
	if exception != "" {
		record.AddAttrs(text("exception", exception))
	}
	_ = log.Handler().Handle(ctx, record) // The queue counts the lines that it cannot write.
}
