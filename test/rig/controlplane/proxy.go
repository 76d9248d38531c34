package controlplane

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"sync"
)

// egressProxy stands for the cluster's network. The API server sends it every webhook connection, as
// HTTP CONNECT, and it dials nothing but loopback.
type egressProxy struct {
	socket string
	server *http.Server

	mu      sync.Mutex
	backend string
	// routed ends when the backend changes, and takes open tunnels with it.
	routed  context.Context
	unroute context.CancelFunc
}

func startEgressProxy(socket string) (*egressProxy, error) {
	listener, err := net.Listen("unix", socket)
	if err != nil {
		return nil, err
	}
	p := &egressProxy{socket: socket}
	p.routed, p.unroute = context.WithCancel(context.Background())
	p.server = &http.Server{Handler: p, ReadHeaderTimeout: patience}
	go func() { _ = p.server.Serve(listener) }()
	return p, nil
}

// configuration covers both kinds of webhook: a Service is "cluster" traffic, and a URL "controlplane".
func (p *egressProxy) configuration() []byte {
	return fmt.Appendf(nil, `apiVersion: apiserver.k8s.io/v1beta1
kind: EgressSelectorConfiguration
egressSelections:
- name: cluster
  connection: {proxyProtocol: HTTPConnect, transport: {uds: {udsName: %[1]q}}}
- name: controlplane
  connection: {proxyProtocol: HTTPConnect, transport: {uds: {udsName: %[1]q}}}
`, p.socket)
}

func (p *egressProxy) route(backend string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.unroute()
	p.backend = backend
	p.routed, p.unroute = context.WithCancel(context.Background())
}

func (p *egressProxy) close() {
	_ = p.server.Close()
	p.route("")
}

func (p *egressProxy) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	p.mu.Lock()
	address, routed := p.backend, p.routed
	p.mu.Unlock()
	if r.URL.Hostname() == loopback {
		address = r.URL.Host
	}
	if address == "" {
		http.Error(w, "no server has been routed", http.StatusBadGateway)
		return
	}
	backend, err := net.Dial("tcp", address)
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadGateway)
		return
	}
	defer backend.Close()
	caller, _, err := http.NewResponseController(w).Hijack()
	if err != nil {
		return
	}
	defer caller.Close()
	if _, err := io.WriteString(caller, "HTTP/1.1 200 OK\r\n\r\n"); err != nil {
		return
	}

	tunnel, hangUp := context.WithCancel(routed)
	defer hangUp()
	relay := func(to, from net.Conn) {
		_, _ = io.Copy(to, from)
		hangUp()
	}
	go relay(backend, caller)
	go relay(caller, backend)
	<-tunnel.Done()
}
