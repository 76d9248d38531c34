package controlplane

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"sync"
	"syscall"
	"time"
)

const (
	loopback = "127.0.0.1"
	// patience bounds every wait. It is long because tests share busy machines.
	patience     = 3 * time.Minute
	pollInterval = 50 * time.Millisecond
	logTailBytes = 4096
)

// process is a child program that can be stopped and started again. Its output is appended to logFile.
type process struct {
	path      string
	args, env []string
	logFile   string
	// stderr, if set, takes the place of logFile for standard error.
	stderr *os.File
	ready  func(context.Context) error

	cmd     *exec.Cmd
	exited  chan struct{}
	exitErr error
	killed  bool
}

// start returns once the program is ready.
func (p *process) start() error {
	name := filepath.Base(p.path)
	if p.running() {
		return fmt.Errorf("%s is already running", name)
	}
	if err := p.spawn(); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	for {
		err := p.ready(ctx)
		if err == nil {
			return nil
		}
		select {
		case <-time.After(pollInterval):
			continue
		case <-p.exited:
			err = errors.New(p.cmd.ProcessState.String())
		case <-ctx.Done():
			p.kill()
		}
		logs := p.logs()
		return fmt.Errorf("%s did not become ready: %w\n%s", name, err, logs[max(0, len(logs)-logTailBytes):])
	}
}

func (p *process) spawn() error {
	log, err := os.OpenFile(p.logFile, os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	defer log.Close()

	cmd := exec.Command(p.path, p.args...)
	// Never nil: a child must not inherit the user's proxies or kubeconfig.
	cmd.Env = append([]string{}, p.env...)
	cmd.Stdout, cmd.Stderr = log, log
	if p.stderr != nil {
		cmd.Stderr = p.stderr
	}
	cmd.SysProcAttr = childAttributes()

	started, exited := make(chan error), make(chan struct{})
	go func() {
		// Linux sends the parent-death signal when the starting thread ends, so keep that thread.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		defer close(exited)
		err := cmd.Start()
		started <- err
		if err == nil {
			p.exitErr = cmd.Wait()
		}
	}()
	if err := <-started; err != nil {
		return err
	}
	p.cmd, p.exited, p.killed = cmd, exited, false
	return nil
}

func (p *process) running() bool {
	if p == nil || p.cmd == nil {
		return false
	}
	select {
	case <-p.exited:
		return false
	default:
		return true
	}
}

// terminate sends SIGTERM, waits, and reports how the program ended.
func (p *process) terminate() error {
	if !p.running() {
		return nil
	}
	_ = p.cmd.Process.Signal(syscall.SIGTERM) // It fails only if the program has just ended.
	select {
	case <-p.exited:
		return p.exitErr
	case <-time.After(patience):
		p.kill()
		return fmt.Errorf("%s ignored SIGTERM for %s", filepath.Base(p.path), patience)
	}
}

func (p *process) kill() {
	if p.running() {
		p.killed = true
		_ = p.cmd.Process.Kill()
		<-p.exited
	}
}

// crash says why the program ended, if it did so by itself.
func (p *process) crash() error {
	if p == nil || p.cmd == nil || p.running() || p.killed {
		return nil
	}
	logs := p.logs()
	from := max(0, len(logs)-logTailBytes)
	if cause := fatalLine.FindStringIndex(logs); cause != nil {
		from = cause[0]
	}
	return fmt.Errorf("%s ended by itself: %s\n%s", filepath.Base(p.path), p.cmd.ProcessState, logs[from:min(len(logs), from+logTailBytes)])
}

var fatalLine = regexp.MustCompile(`(?m)^(fatal error:|panic:|F\d{4} )`)

func (p *process) logs() string {
	data, err := os.ReadFile(p.logFile)
	if err != nil {
		return err.Error()
	}
	return string(data)
}

// answersOK is a readiness check.
func answersOK(client *http.Client, url string) func(context.Context) error {
	return func(ctx context.Context) error {
		request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
		if err != nil {
			return err
		}
		response, err := client.Do(request)
		if err != nil {
			return err
		}
		defer response.Body.Close()
		if response.StatusCode != http.StatusOK {
			return fmt.Errorf("%s: %s", url, response.Status)
		}
		return nil
	}
}

var handedOutPorts sync.Map

// freeAddresses returns n unused loopback addresses. Their ports lie below the kernel's ephemeral
// range, so no outgoing connection takes one while its server restarts.
func freeAddresses(n int) ([]string, error) {
	const firstPort, ports, attempts = 12000, 20000, 100
	var addresses []string
	var lastErr error
	for range attempts {
		address := net.JoinHostPort(loopback, strconv.Itoa(firstPort+rand.IntN(ports)))
		if _, taken := handedOutPorts.LoadOrStore(address, true); taken {
			continue
		}
		listener, err := net.Listen("tcp", address)
		if err != nil {
			lastErr = err
			continue
		}
		_ = listener.Close()
		if addresses = append(addresses, address); len(addresses) == n {
			return addresses, nil
		}
	}
	return nil, fmt.Errorf("finding a free port: %w", lastErr)
}
