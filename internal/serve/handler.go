package serve

import (
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/guardbee/guardbee/internal/judge/engine"
	"github.com/guardbee/guardbee/internal/judge/review"
	"github.com/guardbee/guardbee/internal/serve/cluster"
)

// handler answers reviews. With failurePolicy Ignore the API server admits a request whose call
// fails, so every review with a readable uid gets a verdict.
type handler struct {
	routes     atomic.Pointer[routes]
	draining   atomic.Bool
	inFlight   *semaphore.Weighted
	heavyLane  chan struct{}
	cluster    *cluster.Live
	exceptions exceptions
	metrics    *metrics
	log        *slog.Logger
}

func newHandler(live *cluster.Live, log *slog.Logger) *handler {
	h := &handler{inFlight: semaphore.NewWeighted(maxBytesInFlight), heavyLane: make(chan struct{}, 1), cluster: live}
	h.metrics = newMetrics(func() bool { return h.routes.Load().needsBindings && !live.BindingsReadable() },
		func() int { return h.routes.Load().cluster.Stale() })
	h.log = slog.New(Limited(log.Handler(), h.metrics.droppedLogs.Inc))
	h.exceptions.list, h.exceptions.log = live.WebhookConfigurations, h.log
	return h
}

// usualReply is enough for most answers, in bytes.
const usualReply = 512

var jsonContentType = []string{"application/json"}

func (h *handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	started := time.Now()
	if h.draining.Load() {
		// This moves the API server's connections to other pods before they are closed under it.
		w.Header().Set("Connection", "close")
	}
	served := h.routes.Load()
	call, known := served.resolve(r.URL.Path)
	switch {
	case !known:
		h.reject(w, http.StatusNotFound, "no guardrail is served at this path")
		return
	case r.Method != http.MethodPost:
		h.reject(w, http.StatusBadRequest, "not an AdmissionReview: it must be sent by POST")
		return
	}
	allowance := h.allow(started, call.timeout)
	defer allowance.release()
	body := h.readBody(w, r, started, allowance.waitUntil)
	defer body.release()
	var request review.Request
	parseErr := request.ParseText(body.text)
	if request.UID == "" {
		h.reject(w, http.StatusBadRequest, fmt.Sprint("not an AdmissionReview: ", errors.Join(body.missing, parseErr)))
		return
	}

	request.Limit(&allowance)
	// Most verdicts need no object. Those that do fail closed, so overloading the server bypasses nothing.
	withoutObjects := errors.Is(body.missing, errBusy) && parseErr == nil
	if withoutObjects {
		request.ForgetObjects()
	}
	unread := body.missing
	if unread == nil && parseErr != nil {
		unread = unreadable{http.StatusBadRequest, parseErr.Error()}
	}
	session := engine.Begin(&request, served.cluster)
	defer session.End()
	response := review.Response{UID: request.UID}
	judge := func(program *engine.Program) (verdict engine.Verdict) {
		if unread == nil || withoutObjects {
			verdict = session.Judge(r.Context(), program)
		}
		if unread != nil && (!withoutObjects || verdict.Err != nil) {
			verdict = program.Undecided(unread)
		}
		return verdict
	}
	if call.exception != "" {
		response.Warnings = h.exceptions.confirm(served.fleet, allowance.waitUntil, call.exception)
	}
	for _, route := range call.routes {
		verdict, exception := engine.Verdict{Reason: engine.NotMatched}, ""
		if route.Enabled {
			verdict = judge(route.Program)
		}
		if verdict.Outcome != engine.Admitted {
			verdict, exception = h.exceptions.relax(served.fleet, &allowance, route.Program, verdict, judge)
		}
		if verdict.Reason == engine.NotMatched && len(call.routes) > 1 {
			continue
		}
		call.add(&response, &verdict)
		route.metrics.count(&verdict, &request, time.Since(started))
		if verdict.Refused() || exception != "" {
			logRefusal(r.Context(), h.log, route.Name, exception, &verdict, &request)
		}
	}
	response.Patch = engine.PatchOf(call.changes)
	w.Header()["Content-Type"] = jsonContentType
	_, _ = w.Write(response.Append(make([]byte, 0, usualReply))) // If this fails the client has gone, and there is nobody to tell.
}

func (h *handler) reject(w http.ResponseWriter, code int, why string) {
	h.metrics.badRequests.Inc()
	http.Error(w, why, code)
}
