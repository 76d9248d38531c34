package main

import (
	"bufio"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/go-logr/logr"
	controllerlog "sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/test/rig/controlplane"
	"github.com/guardbee/guardbee/test/rig/load"
)

// target is a server under measurement.
type target struct {
	name, url string
	pid       int
	client    *http.Client
	// judges is false for the servers that admit everything.
	judges bool
}

func newTarget(name, url string, pid int, judges bool) *target {
	// Every target is on loopback, and peers bring certificates of their own.
	return &target{name, url, pid, load.NewClient(&tls.Config{InsecureSkipVerify: true}), judges}
}

func (t *target) send(ctx context.Context, connections int, reviews ...load.Review) *load.Result {
	return load.Send(ctx, t.client, func() string { return t.url }, connections, reviews...)
}

func parsePeer(text string) (*target, error) {
	parts := strings.SplitN(text, ",", 3)
	if len(parts) != 3 {
		return nil, errors.New("write a peer as NAME,PID,URL")
	}
	pid, err := strconv.Atoi(parts[1])
	if address, _ := url.Parse(parts[2]); err == nil && (address == nil || address.Hostname() != "localhost" && !net.ParseIP(address.Hostname()).IsLoopback()) {
		err = errors.New("a peer must be on loopback, since its process is measured")
	}
	return newTarget(parts[0], parts[2], pid, true), err
}

type servers struct {
	floor, stock, guardbee *target
	server                 *controlplane.Server
	fleet                  *config.Fleet
	children               []*exec.Cmd
}

// startServers gives guardbee every built-in guardrail and one of a fleet's own.
func startServers() (s *servers, err error) {
	s = &servers{}
	configuration := filepath.Join(controlplane.ModuleRoot(), "examples", "host-paths", "guardbee.yaml")
	if s.fleet, err = config.Load(configuration); err != nil {
		return nil, err
	}
	if s.server, err = controlplane.StartServer(controlplane.ServerOptions{Config: configuration}); err != nil {
		return nil, err
	}
	s.guardbee = newTarget("guardbee", s.server.URL, s.server.PID(), true)
	if s.floor, err = s.startBaseline("floor"); err == nil {
		s.stock, err = s.startBaseline("stock")
	}
	if err != nil {
		return nil, errors.Join(err, s.stop())
	}
	return s, nil
}

func (s *servers) startBaseline(name string) (*target, error) {
	child := exec.Command("/proc/self/exe", "-serve", name, s.server.Certificate.CertFile, s.server.Certificate.KeyFile)
	child.Stderr = os.Stderr
	_, inErr := child.StdinPipe()
	out, outErr := child.StdoutPipe()
	if err := errors.Join(inErr, outErr, child.Start()); err != nil {
		return nil, err
	}
	s.children = append(s.children, child)
	address, err := bufio.NewReader(out).ReadString('\n')
	return newTarget(name, "https://"+strings.TrimSpace(address), child.Process.Pid, false), err
}

func (s *servers) stop() error {
	err := s.server.Close()
	for _, child := range s.children {
		err = errors.Join(err, child.Process.Kill())
	}
	return err
}

// serveBaseline prints its address, and serves until its standard input is closed.
func serveBaseline(name, certFile, keyFile string) error {
	controllerlog.SetLogger(logr.Discard())
	var handler http.Handler = &admission.Webhook{Handler: admission.HandlerFunc(func(context.Context, admission.Request) admission.Response {
		return admission.Allowed("")
	})}
	if name == "floor" {
		answer := []byte(`{"kind":"AdmissionReview","apiVersion":"admission.k8s.io/v1","response":{"uid":"00000000-0000-4000-8000-000000000000","allowed":true}}`)
		handler = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			_, _ = io.Copy(io.Discard, r.Body)
			w.Header().Set("Content-Type", "application/json")
			_, _ = w.Write(answer)
		})
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	fmt.Println(listener.Addr())
	go func() {
		_, _ = io.Copy(io.Discard, os.Stdin)
		os.Exit(0)
	}()
	return (&http.Server{Handler: handler, ErrorLog: log.New(io.Discard, "", 0)}).ServeTLS(listener, certFile, keyFile)
}
