package serve

import (
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"io"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"time"
)

// These estimate the memory that a connection holds, in bytes.
const (
	connectionCost = 48 << 10
	// headerByteCost covers a handshake's or a header's bytes, and the copy that parsing makes.
	headerByteCost = 2
	// headerLineCost covers a header's entry in a map. Short headers take twenty times their size.
	headerLineCost = 160
)

// connections is a listener that bounds the memory of its connections. It never makes a new one wait,
// because slow clients could then lock the API server out. When it is over its budget it closes the
// stalest connection of the address that holds the most memory.
type connections struct {
	net.Listener
	// tls is nil for plain HTTP.
	tls    *tls.Config
	budget int
	// requestCost is the memory that a request's handler needs.
	requestCost func(*http.Request) int
	evicted     func()

	mutex     sync.Mutex
	open      map[*connection]struct{}
	byAddress map[string]int
	total     int
}

// connection counts the bytes that arrive from the network. The listener's mutex guards its fields.
type connection struct {
	net.Conn
	listener *connections
	address  string
	cost     int
	// since is when its current request began, or when its last one ended.
	since    time.Time
	handling bool
}

// server makes an HTTP server for this listener.
func (l *connections) server(handler http.Handler, maxHeaderBytes int) *http.Server {
	type key struct{}
	return &http.Server{
		Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			c := r.Context().Value(key{}).(*connection)
			c.startRequest(l.requestCost(r))
			defer c.endRequest()
			handler.ServeHTTP(w, r)
		}),
		ConnContext: func(ctx context.Context, c net.Conn) context.Context {
			return context.WithValue(ctx, key{}, c.(*plaintext).connection)
		},
		MaxHeaderBytes: maxHeaderBytes, ReadTimeout: bodyTimeout, WriteTimeout: 2 * bodyTimeout,
		// An API server closes an idle connection after 90 s. If the server closed first, a call could fail.
		IdleTimeout: 2 * time.Minute,
	}
}

func (l *connections) Accept() (net.Conn, error) {
	accepted, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	address, _, _ := net.SplitHostPort(accepted.RemoteAddr().String())
	c := &connection{Conn: accepted, listener: l, address: address, since: time.Now()}
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.open == nil {
		l.open, l.byAddress = map[*connection]struct{}{}, map[string]int{}
	}
	l.open[c] = struct{}{}
	l.charge(c, connectionCost)
	if l.tls == nil {
		return &plaintext{Conn: c, connection: c}, nil
	}
	secure := tls.Server(c, l.tls)
	return &plaintext{Conn: secure, connection: c, handshake: secure.Handshake}, nil
}

// charge changes a connection's cost, and then closes connections until the total is within the budget.
func (l *connections) charge(c *connection, change int) {
	if _, open := l.open[c]; !open {
		return
	}
	c.cost, l.byAddress[c.address], l.total = c.cost+change, l.byAddress[c.address]+change, l.total+change
	for l.total > l.budget {
		var victim *connection
		var most int
		for other := range l.open {
			if held := l.byAddress[other.address]; held > most || held == most && other.since.Before(victim.since) {
				victim, most = other, held
			}
		}
		l.forget(victim)
		l.evicted()
		_ = victim.Conn.Close() // An error means that it was closed already.
	}
}

func (l *connections) forget(c *connection) {
	delete(l.open, c)
	c.cost, l.byAddress[c.address], l.total = 0, l.byAddress[c.address]-c.cost, l.total-c.cost
	if l.byAddress[c.address] == 0 {
		delete(l.byAddress, c.address)
	}
}

// chargeHeaders adds to the cost, unless a handler is reading: a body's memory has bounds of its own.
func (c *connection) chargeHeaders(cost int) {
	c.listener.mutex.Lock()
	defer c.listener.mutex.Unlock()
	if c.handling || cost == 0 {
		return
	}
	if c.cost == connectionCost {
		c.since = time.Now()
	}
	c.listener.charge(c, cost)
}

func (c *connection) startRequest(cost int) {
	c.listener.mutex.Lock()
	defer c.listener.mutex.Unlock()
	c.handling = true
	c.listener.charge(c, cost)
}

func (c *connection) endRequest() {
	c.listener.mutex.Lock()
	defer c.listener.mutex.Unlock()
	c.handling, c.since = false, time.Now()
	c.listener.charge(c, connectionCost-c.cost)
}

func (c *connection) Read(into []byte) (int, error) {
	n, err := c.Conn.Read(into)
	c.chargeHeaders(n * headerByteCost)
	return n, err
}

func (c *connection) Close() error {
	c.listener.mutex.Lock()
	defer c.listener.mutex.Unlock()
	c.listener.forget(c)
	return c.Conn.Close()
}

// plaintext is a connection above TLS, where header lines can be counted.
type plaintext struct {
	net.Conn
	connection *connection
	// handshake is nil once it has run.
	handshake func() error
}

func (p *plaintext) Read(into []byte) (int, error) {
	if p.handshake != nil {
		if err := p.handshake(); err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, net.ErrClosed) {
			slog.Info("TLS handshake failed", "from", p.connection.address, "error", err.Error())
		}
		p.handshake = nil
	}
	n, err := p.Conn.Read(into)
	p.connection.chargeHeaders(bytes.Count(into[:n], []byte("\n")) * headerLineCost)
	return n, err
}
