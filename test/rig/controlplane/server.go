package controlplane

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"sync"
)

// Binary returns the path of guardbee: $GUARDBEE_BINARY, or else a build of this checkout, made once per process.
var Binary = sync.OnceValues(func() (string, error) {
	if path := os.Getenv("GUARDBEE_BINARY"); path != "" {
		return filepath.Abs(path)
	}
	// One lasting path for each checkout lets go build skip the link when nothing has changed.
	dir, unlock, err := lockCache(fmt.Sprintf("build-%.6x", sha256.Sum256([]byte(ModuleRoot()))))
	if err != nil {
		return "", err
	}
	defer unlock()
	path := filepath.Join(dir, "guardbee")
	_, err = inCheckout("go", "build", "-o", path, "./cmd/guardbee")
	return path, err
})

// ServerOptions configure `guardbee serve`. The zero value serves the defaults with no cluster in reach.
type ServerOptions struct {
	// Config and Kubeconfig are paths.
	Config, Kubeconfig string
	// Certificate is a new one if nil.
	Certificate *Certificate
	// Args come last, and so override the defaults.
	Args []string
	// Env, as NAME=value, is all the environment that the server gets, beside its own HOME and KUBECONFIG.
	Env []string
	// Stderr, if set, gets the log in place of Logs.
	Stderr *os.File
}

// Server is a running `guardbee serve`.
type Server struct {
	// Address is the webhook listener's host and port, and URL is https://Address.
	Address, URL string
	// MetricsURL is the base of /metrics, /healthz and /readyz.
	MetricsURL  string
	Certificate *Certificate
	// CA is Certificate.CA, and Client trusts it.
	CA     []byte
	Client *http.Client

	dir     string
	process *process
}

// StartServer returns once the server is ready. Call Close when done.
func StartServer(options ServerOptions) (*Server, error) {
	binary, err := Binary()
	if err != nil {
		return nil, err
	}
	addresses, err := freeAddresses(2)
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp("", "guardbee-serve-")
	if err != nil {
		return nil, err
	}
	s := &Server{Address: addresses[0], URL: "https://" + addresses[0], MetricsURL: "http://" + addresses[1], Certificate: options.Certificate, dir: dir}
	if s.Certificate == nil {
		if s.Certificate, err = NewCertificate(dir); err != nil {
			return nil, errors.Join(err, s.Close())
		}
	}
	s.CA, s.Client = s.Certificate.CA, s.Certificate.Client()

	args := []string{
		"serve", "--listen", addresses[0], "--metrics-listen", addresses[1],
		"--tls-cert", s.Certificate.CertFile, "--tls-key", s.Certificate.KeyFile, "--shutdown-delay", "0s",
	}
	if options.Config != "" {
		args = append(args, "--config", options.Config)
	}
	if options.Kubeconfig != "" {
		args = append(args, "--kubeconfig", options.Kubeconfig)
	}
	s.process = &process{
		path:    binary,
		args:    append(args, options.Args...),
		env:     append([]string{"HOME=" + dir, "KUBECONFIG=" + cmp.Or(options.Kubeconfig, filepath.Join(dir, "no-kubeconfig"))}, options.Env...),
		logFile: filepath.Join(dir, "guardbee.log"),
		stderr:  options.Stderr,
		ready:   answersOK(http.DefaultClient, s.MetricsURL+"/readyz"),
	}
	if err := s.Start(); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// Start starts a stopped or killed server on its old ports, and waits until it is ready.
func (s *Server) Start() error { return s.process.start() }

// Stop sends SIGTERM and waits. It returns an error unless the server exits with status 0.
func (s *Server) Stop() error { return s.process.terminate() }

// Kill sends SIGKILL and waits.
func (s *Server) Kill() { s.process.kill() }

// Restart is Stop and then Start.
func (s *Server) Restart() error {
	if err := s.Stop(); err != nil {
		return err
	}
	return s.Start()
}

// Close kills the server and removes its files, logs included.
func (s *Server) Close() error {
	s.Kill()
	return os.RemoveAll(s.dir)
}

// PID changes with each restart.
func (s *Server) PID() int { return s.process.cmd.Process.Pid }

// Logs returns all that the server has printed, across restarts.
func (s *Server) Logs() string { return s.process.logs() }
