package node

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/guardbee/guardbee/test/rig/controlplane"
	"github.com/guardbee/guardbee/test/rig/sandbox"
)

const (
	insideVariable   = "GUARDBEE_INSIDE_NODE"
	instructionsFile = "instructions.json"
	olmNamespace     = "openshift-operator-lifecycle-manager"
)

// instructions are what Start tells the node, which cannot read the checkout or the Go module cache.
type instructions struct {
	Options
	CRDs []*controlplane.CRD
}

//go:embed config
var configFiles embed.FS

// RunIfInside does not return if this process is the copy of the program that Start runs inside a node.
func RunIfInside() {
	if os.Getenv(insideVariable) == "" {
		return
	}
	go func() {
		if err := runInside(context.Background()); err != nil {
			log.Fatal(err)
		}
	}()
	_, _ = io.Copy(io.Discard, os.Stdin)
	os.Exit(0)
}

// runInside starts every program, and then prints the administrator's kubeconfig.
func runInside(ctx context.Context) error {
	text, err := os.ReadFile(instructionsFile)
	if err != nil {
		return err
	}
	var todo instructions
	if err := errors.Join(json.Unmarshal(text, &todo), writeConfigFiles()); err != nil {
		return err
	}
	keep("docker-registry", "serve", "config/registry.yaml")
	keep("containerd", "--config", "config/containerd.toml")
	cluster, err := controlplane.Start(controlplane.Options{
		NodeAddress: address, ControllerManager: true, DirectWebhooks: true, CRDs: todo.CRDs,
		APIServerFlags: []string{"--kubelet-preferred-address-types=InternalIP", fmt.Sprint("--enable-aggregator-routing=", todo.OpenShift)},
	})
	if err != nil {
		return err
	}
	for file, caller := range map[string][]string{
		"kubelet": {"system:node:" + Name, "system:nodes"}, "kube-proxy": {"system:kube-proxy"}, "kube-scheduler": {"system:kube-scheduler"},
		// Guardrails see these two under their real names. Only RBAC is skipped.
		"olm":          {"system:serviceaccount:" + olmNamespace + ":olm-operator-serviceaccount", "system:serviceaccounts:" + olmNamespace, controlplane.AdminGroup},
		"cert-manager": {"system:serviceaccount:cert-manager:cert-manager", controlplane.AdminGroup},
	} {
		kubeconfig, err := cluster.Kubeconfig(caller[0], caller[1:]...)
		if err := errors.Join(err, os.WriteFile(file+".kubeconfig", kubeconfig, 0o600)); err != nil {
			return err
		}
	}
	if err := awaitListening(ctx, "unix", "/run/containerd/containerd.sock"); err != nil {
		return err
	}
	keep("kubelet", "--config=config/kubelet.yaml", "--kubeconfig=kubelet.kubeconfig", "--node-ip="+address)
	keep("kube-scheduler", "--kubeconfig=kube-scheduler.kubeconfig", "--leader-elect=false", "--secure-port=0")
	if err := awaitNode(ctx, cluster); err != nil {
		return err
	}
	keep("kube-proxy", "--config=config/kube-proxy.yaml")
	if err := errors.Join(startControllers(ctx, cluster, todo.Options), awaitListening(ctx, "tcp", Registry)); err != nil {
		return err
	}
	kubeconfig, err := cluster.Kubeconfig(controlplane.AdminUser, controlplane.AdminGroup)
	return errors.Join(err, json.NewEncoder(os.Stdout).Encode(kubeconfig))
}

func startControllers(ctx context.Context, cluster *controlplane.Cluster, options Options) error {
	if options.CertManager {
		keep("cert-manager")
	}
	if options.OLM {
		if err := errors.Join(cluster.EnsureNamespaces(ctx, olmNamespace), serveNames(ctx, cluster)); err != nil {
			return err
		}
		helpers := Registry + "/" + OPMRepository
		keep("olm", "--namespace="+olmNamespace, "--writeStatusName=", "--writePackageServerStatusName=")
		keep("catalog", "--kubeconfig=olm.kubeconfig", "--namespace="+olmNamespace, "--writeStatusName=",
			"--opmImage="+helpers, "--util-image="+helpers, "--set-workload-user-id")
	}
	if options.OpenShift {
		return playServiceCA(ctx, cluster)
	}
	return nil
}

// writeConfigFiles fills in their $VARIABLES.
func writeConfigFiles() error {
	err := errors.Join(os.Setenv("REGISTRY", Registry), os.Mkdir("config", 0o755))
	names, _ := fs.Glob(configFiles, "config/*")
	for _, name := range names {
		text, readErr := configFiles.ReadFile(name)
		err = errors.Join(err, readErr, os.WriteFile(name, []byte(os.ExpandEnv(string(text))), 0o644))
	}
	return err
}

// keep runs a program for as long as the node lasts, as a pod or a systemd unit would. OLM, for one, exits
// in order to be restarted. A program that keeps exiting ends the node.
func keep(program string, args ...string) {
	const restarts = 5
	go func() {
		output, err := os.Create(filepath.Join("/var/log", program+".log"))
		if err != nil {
			log.Fatal(err)
		}
		for range restarts {
			cmd := exec.Command(program, args...)
			cmd.Stdout, cmd.Stderr, cmd.Env = output, output, append(cmd.Environ(), "KUBECONFIG="+program+".kubeconfig")
			log.Printf("%s exited: %v", program, cmd.Run())
		}
		os.Exit(1)
	}()
}

func awaitListening(ctx context.Context, network, address string) error {
	return sandbox.Await(ctx, func() error {
		connection, err := net.Dial(network, address)
		if err != nil {
			return err
		}
		return connection.Close()
	})
}

// awaitNode makes the Node a control plane node once it is ready. It also does the work of the node
// lifecycle controller, which does not run, by taking off the taint that every new Node has.
func awaitNode(ctx context.Context, cluster *controlplane.Cluster) error {
	return sandbox.Await(ctx, func() error {
		var node corev1.Node
		if err := cluster.Client.Get(ctx, client.ObjectKey{Name: Name}, &node); err != nil {
			return err
		}
		if !slices.ContainsFunc(node.Status.Conditions, func(c corev1.NodeCondition) bool {
			return c.Type == corev1.NodeReady && c.Status == corev1.ConditionTrue
		}) {
			return fmt.Errorf("the Node is not ready: %v", node.Status.Conditions)
		}
		node.Spec.Taints = nil
		node.Labels["node-role.kubernetes.io/control-plane"], node.Labels["node-role.kubernetes.io/master"] = "", ""
		return cluster.Client.Update(ctx, &node)
	})
}
