// Package node runs a real one-node cluster: a control plane, a scheduler, a kubelet, containerd,
// kube-proxy and a registry. It lives in namespaces of its own, so it changes nothing on the machine
// and its traffic cannot leave. Only its API server and its registry can be reached, from loopback.
package node

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"

	"k8s.io/client-go/tools/clientcmd"

	"github.com/guardbee/guardbee/test/rig/controlplane"
)

const (
	// Name is that of the Node.
	Name = "node"
	// Registry is the registry's address as pods name it.
	Registry = "127.0.0.1:5000"

	address = "192.0.2.1"
	// The node's user and group IDs are these on the machine.
	firstID, idCount = 1000000, 70000
)

var (
	//go:embed setup.sh
	setupScript string
	//go:embed clean.sh
	cleanScript string
)

// Options choose what runs beside Kubernetes itself.
type Options struct {
	// OpenShift adds a stand-in for service-ca, and has the API server call pods directly, as OpenShift's does.
	OpenShift bool
	// OLM and CertManager run the real controllers.
	OLM, CertManager bool
}

// Node is a running cluster.
type Node struct {
	// Kubeconfig is the path of the administrator's.
	Kubeconfig string
	// PushTo is Registry's address from outside.
	PushTo string

	dir           string
	init, cleaner *exec.Cmd
	// lifeline is the pipe that init and cleaner wait on.
	lifeline  *os.File
	listeners []net.Listener
}

// Start returns a cluster that can run pods. The program must have called RunIfInside first.
func Start(options Options) (*Node, error) {
	if err := Check(); err != nil {
		return nil, err
	}
	n := &Node{}
	if err := n.start(options); err != nil {
		return nil, errors.Join(fmt.Errorf("starting a node: %w\n%s", err, n.Logs()), n.Stop())
	}
	return n, nil
}

func (n *Node) start(options Options) (err error) {
	if n.dir, err = os.MkdirTemp("", "guardbee-node-"); err != nil {
		return err
	}
	cgroups, err := ownCgroups()
	if err != nil {
		return err
	}
	for i := range cgroups {
		cgroups[i] = filepath.Join(cgroups[i], filepath.Base(n.dir))
	}
	waiting, lifeline, err := os.Pipe()
	if err != nil {
		return err
	}
	defer waiting.Close()
	n.lifeline, n.cleaner = lifeline, exec.Command("sh", append([]string{"-euc", cleanScript, "clean.sh", n.dir}, cgroups...)...)
	// In a process group of its own, Ctrl-C does not reach it.
	n.cleaner.Stdin, n.cleaner.Stderr, n.cleaner.SysProcAttr = waiting, os.Stderr, &syscall.SysProcAttr{Setpgid: true}
	if err := n.cleaner.Start(); err != nil {
		return err
	}
	if err := n.furnish(options); err != nil {
		return err
	}
	kubeconfig, err := n.boot(cgroups, waiting)
	if err != nil {
		return err
	}
	if err := n.connect(kubeconfig); err != nil {
		return err
	}
	return n.pushHelpers(options)
}

// furnish puts in the state folder all that the node reads.
func (n *Node) furnish(options Options) error {
	programs := map[string]func() (string, error){"debian": Debian, "kubernetes": Kubernetes, "self": os.Executable}
	if options.OLM || options.CertManager {
		programs["controllers"] = Controllers
	}
	for name, find := range programs {
		path, err := find()
		if err != nil {
			return err
		}
		if err := share(path, n.path(name)); err != nil {
			return err
		}
	}
	crds, err := options.crds()
	if err != nil {
		return err
	}
	text, err := json.Marshal(instructions{options, crds})
	return errors.Join(err, os.WriteFile(n.path(instructionsFile), text, 0o644), os.Chown(n.dir, firstID, firstID))
}

// boot starts the node's init, and returns the kubeconfig that the node prints once it is up.
func (n *Node) boot(cgroups []string, lifeline *os.File) ([]byte, error) {
	log, err := os.Create(n.path("node.log"))
	if err != nil {
		return nil, err
	}
	defer log.Close()
	n.init = exec.Command("/bin/sh", "-euc", `read -r _; exec unshare --cgroup tini -- sh -euc "$0" setup.sh ./self <&3`, setupScript)
	n.init.Dir, n.init.Env, n.init.SysProcAttr = n.dir, n.environment(), newNamespaces()
	n.init.Stderr, n.init.ExtraFiles = log, []*os.File{lifeline}
	proceed, err := n.init.StdinPipe()
	if err != nil {
		return nil, err
	}
	stdout, err := n.init.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := n.init.Start(); err != nil {
		return nil, fmt.Errorf("making its namespaces: %w", err)
	}
	for _, cgroup := range cgroups {
		if err := enterCgroup(cgroup, n.init.Process.Pid); err != nil {
			return nil, err
		}
	}
	if _, err := fmt.Fprintln(proceed); err != nil {
		return nil, err
	}
	var kubeconfig []byte
	if err := json.NewDecoder(stdout).Decode(&kubeconfig); err != nil {
		return nil, errors.New("it ended before it was up")
	}
	return kubeconfig, nil
}

func (n *Node) environment() []string {
	debian := func(patterns ...string) string {
		var found []string
		for _, pattern := range patterns {
			matches, _ := filepath.Glob(n.path("debian/" + pattern))
			found = append(found, matches...)
		}
		return strings.Join(found, ":")
	}
	return []string{
		insideVariable + "=1", "HOME=" + n.dir, "TMPDIR=" + n.dir, "KUBEBUILDER_ASSETS=" + n.path("kubernetes"),
		"PATH=" + debian("usr/sbin", "usr/bin", "sbin", "bin") + ":" + n.path("kubernetes") + ":" + n.path("controllers") + ":/usr/sbin:/usr/bin:/sbin:/bin",
		"LD_LIBRARY_PATH=" + debian("usr/lib/*-linux-gnu", "lib/*-linux-gnu"), "XTABLES_LIBDIR=" + debian("usr/lib/*/xtables"),
		"NODE_NAME=" + Name, "NODE_ADDRESS=" + address, "SERVICE_RANGE=" + controlplane.ServiceRange,
	}
}

// connect makes the API server and the registry reachable from outside.
func (n *Node) connect(kubeconfig []byte) (err error) {
	if n.PushTo, err = n.forward(Registry); err != nil {
		return err
	}
	config, err := clientcmd.Load(kubeconfig)
	if err != nil {
		return err
	}
	for _, cluster := range config.Clusters {
		outside, err := n.forward(strings.TrimPrefix(cluster.Server, "https://"))
		if err != nil {
			return err
		}
		cluster.Server = "https://" + outside
	}
	n.Kubeconfig = n.path("kubeconfig")
	return clientcmd.WriteToFile(*config, n.Kubeconfig)
}

// forward returns a loopback address that leads to one inside the node.
func (n *Node) forward(inside string) (string, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	n.listeners = append(n.listeners, listener)
	relay := func(caller net.Conn) {
		defer caller.Close()
		server, err := dialInside(n.init.Process.Pid, inside)
		if err != nil {
			return
		}
		go func() {
			defer server.Close()
			_, _ = io.Copy(server, caller)
		}()
		_, _ = io.Copy(caller, server)
	}
	go func() {
		for caller, err := listener.Accept(); err == nil; caller, err = listener.Accept() {
			go relay(caller)
		}
	}()
	return listener.Addr().String(), nil
}

// Logs returns the last lines that each program and each container printed.
func (n *Node) Logs() string {
	const lines = 12
	var out strings.Builder
	for _, pattern := range []string{"*.log", "guardbee-*/*.log", "log/*.log", "log/pods/*/*/*.log"} {
		files, _ := filepath.Glob(n.path(pattern))
		for _, file := range files {
			text, _ := os.ReadFile(file)
			all := bytes.SplitAfter(text, []byte("\n"))
			fmt.Fprintf(&out, "==> %s\n", strings.TrimPrefix(file, n.dir))
			for _, line := range all[max(0, len(all)-lines):] {
				fmt.Fprintf(&out, "%.400s\n", bytes.TrimSpace(line))
			}
		}
	}
	return out.String()
}

func (n *Node) path(name string) string { return filepath.Join(n.dir, name) }

// Stop ends every process of the node, and removes its files and cgroups.
func (n *Node) Stop() error {
	for _, listener := range n.listeners {
		_ = listener.Close()
	}
	if n.init != nil && n.init.Process != nil {
		_ = n.init.Process.Kill()
		_ = n.init.Wait()
	}
	if n.cleaner == nil {
		return os.RemoveAll(n.dir)
	}
	return errors.Join(n.lifeline.Close(), n.cleaner.Wait())
}
