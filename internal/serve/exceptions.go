package serve

import (
	"log/slog"
	"sync"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/judge/engine"
	"github.com/guardbee/guardbee/internal/judge/review"
)

// exceptionsTTL is how long a reading of the cluster's exceptions is used.
const exceptionsTTL = time.Second

// exceptions are those on the cluster. They are read from the API server, because a kubelet takes a minute to
// deliver a file, and only when a guardrail has objected, so that an admitted request pays nothing.
type exceptions struct {
	list func(label string) ([]metav1.ObjectMeta, error)
	log  *slog.Logger

	mutex sync.Mutex
	// known is by name and version. It is replaced, never changed.
	known   map[[2]string]*config.Relaxation
	fleet   *config.Fleet
	readAt  time.Time
	failing bool
	// reading is closed when the read that is under way ends.
	reading chan struct{}
}

// current may wait for a fresh reading, but not past a deadline, and not while reads are failing. It then gives the last one.
func (x *exceptions) current(fleet *config.Fleet, deadline time.Time) map[[2]string]*config.Relaxation {
	x.mutex.Lock()
	defer x.mutex.Unlock()
	if x.reading == nil && (time.Since(x.readAt) > exceptionsTTL || x.fleet != fleet) {
		x.reading = make(chan struct{})
		go x.read(fleet)
	}
	if reading := x.reading; reading != nil && !x.failing {
		x.mutex.Unlock()
		select {
		case <-reading:
		case <-time.After(time.Until(deadline)):
		}
		x.mutex.Lock()
	}
	return x.known
}

func (x *exceptions) read(fleet *config.Fleet) {
	configurations, err := x.list(config.ExceptionKey)
	known := x.known // Only one read runs at a time, and nothing else writes these fields.
	if err == nil {
		known = map[[2]string]*config.Relaxation{}
	} else if len(known) > 0 && !x.failing {
		x.log.Warn("cannot read the exceptions; the known ones stay until their ends", "error", err.Error())
	}
	for _, configuration := range configurations {
		key := [2]string{configuration.Name, configuration.ResourceVersion}
		held, seen := x.known[key]
		if !seen || x.fleet != fleet {
			held = x.compile(fleet, &configuration)
		}
		known[key] = held
	}
	x.mutex.Lock()
	defer x.mutex.Unlock()
	close(x.reading)
	x.known, x.fleet, x.readAt, x.failing, x.reading = known, fleet, time.Now(), err != nil, nil
}

// compile gives nil for an exception that the server cannot honour.
func (x *exceptions) compile(fleet *config.Fleet, configuration *metav1.ObjectMeta) *config.Relaxation {
	e, readable := config.ReadException(configuration)
	if err := fleet.CheckException(e); !readable || err != nil {
		x.log.Warn("exception ignored: it is not valid with this server's configuration", "configuration", configuration.Name)
		return nil
	}
	g, _ := fleet.Guardrail(e.Guardrail) // The exception is valid.
	return &config.Relaxation{Exception: e, ID: configuration.Labels[config.ExceptionKey], Program: g.Under(e)}
}

// relax gives the mildest verdict that an exception allows, and that exception's ID.
func (x *exceptions) relax(fleet *config.Fleet, allowed *allowance, g *engine.Program, verdict engine.Verdict, judge func(*engine.Program) engine.Verdict) (_ engine.Verdict, id string) {
	again := func(p *engine.Program) engine.Verdict {
		allowed.extend()
		return judge(p)
	}
	for _, e := range x.current(fleet, allowed.waitUntil) {
		if milder, relaxed := e.Relax(g, verdict, again); relaxed {
			verdict, id = milder, e.ID
		}
	}
	return verdict, id
}

// confirm gives the warning by which `fleet except` learns that the server has an exception.
func (x *exceptions) confirm(fleet *config.Fleet, deadline time.Time, id string) []string {
	for _, e := range x.current(fleet, deadline) {
		if e != nil && e.ID == id && !e.Expired() {
			return []string{review.Confirmation(id, e.Until)}
		}
	}
	return nil
}
