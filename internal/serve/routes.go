package serve

import (
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/judge/engine"
	"github.com/guardbee/guardbee/internal/judge/review"
	"github.com/guardbee/guardbee/internal/serve/cluster"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// routes is one loaded configuration.
type routes struct {
	// byName has guardrails' checks, and mutating their mutations.
	byPath, byName, mutating map[string]*route
	fleet                    *config.Fleet
	needsBindings            bool
	cluster                  *cluster.View
}

type route struct {
	*config.Guardrail
	metrics guardrailMetrics
}

func (h *handler) serve(fleet *config.Fleet, needsBindings bool, view *cluster.View) {
	next := &routes{byPath: map[string]*route{}, byName: map[string]*route{}, mutating: map[string]*route{}, fleet: fleet, needsBindings: needsBindings, cluster: view}
	for _, g := range config.Phases(fleet.Guardrails) {
		next.byPath[g.Webhook.Path] = &route{g, h.metrics.of(g.Name)}
		if g.Kind == guardrail.Validating {
			next.byName[g.Name] = next.byPath[g.Webhook.Path]
		} else {
			next.mutating[g.Name] = next.byPath[g.Webhook.Path]
		}
	}
	if previous := h.routes.Swap(next); previous != nil {
		previous.cluster.Close()
	}
}

// call is the guardrails that one URL path asks for.
type call struct {
	routes  []*route
	timeout time.Duration
	// counting is true where policies have answered already.
	counting bool
	// exception is the ID of one that the server is asked to confirm.
	exception string
	// changes are those of the mutations so far.
	changes []guardrail.Change
}

// resolve reports whether the path is served. In a list of guardrails it skips those that it does not
// know: while a release rolls out or back, webhooks and servers are of different revisions.
func (r *routes) resolve(path string) (c call, served bool) {
	c.timeout = time.Second
	names, listed := strings.CutPrefix(path, review.GroupPath)
	byName := r.byName
	if mutators, mutates := strings.CutPrefix(path, review.MutatePath); mutates {
		names, listed, byName = mutators, true, r.mutating
	} else if !listed {
		names, c.counting = strings.CutPrefix(path, review.CountPath)
	}
	if listed || c.counting {
		for name := range strings.SplitSeq(names, "/") {
			if route := byName[name]; route != nil && len(c.routes) < config.MaxGuardrails {
				c.routes = append(c.routes, route)
			}
		}
	} else if route := r.byPath[path]; route != nil {
		c.routes = append(c.routes, route)
	} else if id, asked := strings.CutPrefix(path, review.ExceptionPath); asked {
		c.exception = id
	} else {
		return c, false
	}
	for _, route := range c.routes {
		c.timeout = max(c.timeout, route.Timeout())
	}
	// Those that deny go first, so that a slow warning cannot use up their time.
	slices.SortStableFunc(c.routes, func(a, b *route) int {
		return slices.Index(guardrail.Modes, a.Mode) - slices.Index(guardrail.Modes, b.Mode)
	})
	return c, true
}

// add puts one guardrail's verdict in the response. The first denial is the one that is reported.
func (c *call) add(response *review.Response, verdict *engine.Verdict) {
	if verdict.Outcome == engine.Admitted {
		return
	}
	own := verdict.Response("")
	if own.Violation != "" {
		response.Violation = strings.TrimPrefix(response.Violation+"; "+own.Violation, "; ")
	}
	if c.counting {
		return
	}
	if unread, isUnread := errors.AsType[unreadable](verdict.Err); isUnread && own.Code != 0 {
		own.Code = unread.code
	}
	if response.Code == 0 {
		response.Code, response.Message = own.Code, own.Message
	}
	if response.Warnings = append(response.Warnings, own.Warnings...); verdict.Outcome == engine.Patched {
		c.changes = append(c.changes, verdict.Changes...)
	}
}
