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
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/test/rig/controlplane"
	"github.com/guardbee/guardbee/test/rig/load"
)

// target is a server under measurement.
type target struct {
	url    string
	pid    int
	client *http.Client
}

func newTarget(url string, pid int) *target {
	// Both targets are this program's own children, on loopback.
	return &target{url, pid, load.NewClient(&tls.Config{InsecureSkipVerify: true})}
}

func (t *target) send(ctx context.Context, connections int, reviews ...load.Review) *load.Result {
	return load.Send(ctx, t.client, func() string { return t.url }, connections, reviews...)
}

// servers are guardbee and the floor, which is a TLS server that does nothing.
type servers struct {
	floor, guardbee *target
	server          *controlplane.Server
	fleet           *config.Fleet
	floorProcess    *exec.Cmd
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
	s.guardbee = newTarget(s.server.URL, s.server.PID())
	if err := s.startFloor(); err != nil {
		return nil, errors.Join(err, s.server.Close())
	}
	return s, nil
}

func (s *servers) startFloor() error {
	child := exec.Command("/proc/self/exe", "-floor", s.server.Certificate.CertFile, s.server.Certificate.KeyFile)
	child.Stderr = os.Stderr
	_, inErr := child.StdinPipe()
	out, outErr := child.StdoutPipe()
	if err := errors.Join(inErr, outErr, child.Start()); err != nil {
		return err
	}
	address, err := bufio.NewReader(out).ReadString('\n')
	s.floorProcess, s.floor = child, newTarget("https://"+strings.TrimSpace(address), child.Process.Pid)
	return err
}

func (s *servers) stop() error { return errors.Join(s.server.Close(), s.floorProcess.Process.Kill()) }

// serveFloor prints its address, and serves until its standard input is closed.
func serveFloor(certFile, keyFile string) error {
	answer := []byte(`{"kind":"AdmissionReview","apiVersion":"admission.k8s.io/v1","response":{"uid":"00000000-0000-4000-8000-000000000000","allowed":true}}`)
	handler := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		w.Header().Set("Content-Type", "application/json")
		_, _ = w.Write(answer)
	})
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
