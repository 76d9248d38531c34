package serve

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/judge/engine"
	"github.com/guardbee/guardbee/internal/judge/review"
	"github.com/guardbee/guardbee/internal/serve/cluster"
)

// handler answers reviews. With failurePolicy Ignore the API server admits a request whose call
// fails, so every review with a readable uid gets a verdict.
type handler struct {
	routes    atomic.Pointer[routes]
	draining  atomic.Bool
	inFlight  *semaphore.Weighted
	heavyLane chan struct{}
	cluster   *cluster.Live
	metrics   *metrics
	log       *slog.Logger
}

// routes is one loaded configuration.
type routes struct {
	byPath        map[string]*route
	tls           config.TLS
	needsBindings bool
}

type route struct {
	*config.Guardrail
	metrics guardrailMetrics
}

func newHandler(live *cluster.Live, log *slog.Logger) *handler {
	h := &handler{inFlight: semaphore.NewWeighted(maxBytesInFlight), heavyLane: make(chan struct{}, 1), cluster: live}
	h.metrics = newMetrics(func() bool { return h.routes.Load().needsBindings && !live.BindingsReadable() })
	h.log = slog.New(Limited(log.Handler(), h.metrics.droppedLogs.Inc))
	return h
}

func (h *handler) serve(fleet *config.Fleet, needsBindings bool) {
	next := &routes{byPath: map[string]*route{}, tls: fleet.TLS, needsBindings: needsBindings}
	for _, g := range fleet.Guardrails {
		next.byPath[g.Webhook.Path] = &route{g, h.metrics.of(g.Name)}
	}
	h.routes.Store(next)
}

// exchange is the memory that one review needs besides its body. It is reused.
type exchange struct {
	request   review.Request
	allowance allowance
	reply     []byte
}

var (
	exchanges       = sync.Pool{New: func() any { return new(exchange) }}
	jsonContentType = []string{"application/json"}
)

func (h *handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	started := time.Now()
	if h.draining.Load() {
		// This moves the API server's connections to other pods before they are closed under it.
		w.Header().Set("Connection", "close")
	}
	route := h.routes.Load().byPath[r.URL.Path]
	switch {
	case route == nil:
		h.reject(w, http.StatusNotFound, "no guardrail is served at this path")
		return
	case r.Method != http.MethodPost:
		h.reject(w, http.StatusBadRequest, "not an AdmissionReview: it must be sent by POST")
		return
	}

	x := exchanges.Get().(*exchange)
	defer exchanges.Put(x)
	x.allowance = h.allow(started, route.Timeout())
	defer x.allowance.release()
	body := h.readBody(w, r, started, x.allowance.waitUntil)
	defer body.release()
	defer x.request.Reset()
	parseErr := x.request.Parse(body.text)
	if x.request.UID == "" {
		h.reject(w, http.StatusBadRequest, fmt.Sprint("not an AdmissionReview: ", errors.Join(body.missing, parseErr)))
		return
	}

	x.request.Limit(&x.allowance)
	verdict := h.judge(r.Context(), route, &x.request, body.missing, parseErr)
	response := verdict.Response(x.request.UID)
	if unread, isUnread := errors.AsType[unreadable](verdict.Err); isUnread && response.Code != 0 {
		response.Code = unread.code
	}
	x.reply = response.Append(x.reply[:0])
	w.Header()["Content-Type"] = jsonContentType
	_, _ = w.Write(x.reply) // If this fails the client has gone, and there is nobody to tell.

	route.metrics.count(&verdict, &x.request, time.Since(started))
	if verdict.Refused() {
		logRefusal(r.Context(), h.log, route.Name, &verdict, &x.request)
	}
}

func (h *handler) judge(ctx context.Context, route *route, request *review.Request, missing, parseErr error) engine.Verdict {
	switch {
	case !route.Enabled:
		return engine.Verdict{Reason: engine.NotMatched}
	case errors.Is(missing, errBusy) && parseErr == nil:
		// Most verdicts need no object. Those that do fail closed, so overloading the server bypasses nothing.
		request.ForgetObjects()
		if verdict := route.Judge(ctx, request, h.cluster); verdict.Err == nil {
			return verdict
		}
		return route.Undecided(missing)
	case missing != nil:
		return route.Undecided(missing)
	case parseErr != nil:
		return route.Undecided(unreadable{http.StatusBadRequest, parseErr.Error()})
	}
	return route.Judge(ctx, request, h.cluster)
}

func (h *handler) reject(w http.ResponseWriter, code int, why string) {
	h.metrics.badRequests.Inc()
	http.Error(w, why, code)
}
