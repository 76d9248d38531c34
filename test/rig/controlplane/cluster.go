// Package controlplane runs a real etcd, kube-apiserver and kube-controller-manager on loopback, and
// the guardbee binary beside them, for tests, benchmarks and the demo.
//
// It starts the programs itself, because envtest neither reveals their PIDs nor ends them when a test dies.
package controlplane

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"

	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/util/keyutil"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"
)

// Options choose what a cluster has. The zero value is a plain API server with RBAC.
type Options struct {
	// Version is a Kubernetes release, DefaultVersion if empty. KUBEBUILDER_ASSETS stands in for that one only.
	Version string

	// OpenShift installs OpenShiftCRDs, and WithoutMonitoring leaves out those of monitoring.coreos.com.
	OpenShift, WithoutMonitoring bool
	// Hive installs HiveCRDs.
	Hive bool
	CRDs []*CRD

	// ControllerManager runs kube-controller-manager, with each controller under its own service account.
	ControllerManager bool

	// AuditPolicy is the YAML of an audit.k8s.io Policy. Events go to AuditLog, by default a file that Stop removes.
	AuditPolicy, AuditLog string

	// DirectWebhooks leaves out the proxy behind Route, so that benchmarks do not measure it. Use PointAt instead.
	DirectWebhooks bool

	// NodeAddress is for a cluster that runs pods, in a network namespace of its own. They reach the API server there.
	NodeAddress string

	// APIServerFlags, each as --name=value, come last and so override the defaults.
	APIServerFlags []string
	// APIServerEnv, as NAME=value, is all the environment that the API server gets.
	APIServerEnv []string
}

// Cluster is a running control plane.
type Cluster struct {
	// Config and Client act as Hive does: system:admin in system:masters, with no rate limit.
	Config *rest.Config
	Client client.WithWatch
	// Kubectl is the path of a kubectl of the cluster's version.
	Kubectl string
	// AuditLog is the path of the audit log, if there is a policy.
	AuditLog string
	// Dir is a scratch directory that Stop removes. It holds each program's log.
	Dir string

	version                            string
	authority                          *authority
	proxy                              *egressProxy
	etcd, apiServer, controllerManager *process
}

// Start returns a cluster that is ready, with its CRDs served. It installs missing programs in the user's cache.
func Start(options Options) (*Cluster, error) {
	// controller-runtime prints a stack trace if it is used with no logger. The first one set wins.
	log.SetLogger(logr.Discard())

	options.Version = cmp.Or(options.Version, DefaultVersion)
	assets, err := AssetsDir(options.Version)
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp("", "guardbee-")
	if err != nil {
		return nil, err
	}
	c := &Cluster{Dir: dir, version: options.Version, Kubectl: filepath.Join(assets, "kubectl")}
	if err := c.start(assets, options); err != nil {
		return nil, errors.Join(err, c.Stop())
	}
	return c, nil
}

func (c *Cluster) start(assets string, options Options) error {
	crds, err := options.crds()
	if err != nil {
		return err
	}
	addresses, err := freeAddresses(3)
	if err != nil {
		return err
	}
	apiAddress, etcdURL, peerURL := addresses[0], "http://"+addresses[1], "http://"+addresses[2]

	if err := c.createAdmin("https://" + apiAddress); err != nil {
		return err
	}
	if err := c.startEtcd(assets, etcdURL, peerURL); err != nil {
		return err
	}
	if err := c.startAPIServer(assets, apiAddress, etcdURL, options); err != nil {
		return err
	}
	if err := c.InstallCRDs(crds...); err != nil {
		return err
	}
	if options.ControllerManager {
		return c.startControllerManager(assets)
	}
	return nil
}

func (c *Cluster) startEtcd(assets, clientURL, peerURL string) error {
	c.etcd = c.newProcess(filepath.Join(assets, "etcd"), answersOK(http.DefaultClient, clientURL+"/health"),
		"--data-dir="+c.path("etcd"),
		"--listen-client-urls="+clientURL, "--advertise-client-urls="+clientURL,
		"--listen-peer-urls="+peerURL, "--initial-advertise-peer-urls="+peerURL, "--initial-cluster=default="+peerURL,
		"--heartbeat-interval=20", "--election-timeout=200",
		"--unsafe-no-fsync=true",
	)
	return c.etcd.start()
}

// ServiceRange holds the addresses of Services. The first is the API server's own.
const (
	ServiceRange      = "10.0.0.0/16"
	kubernetesService = "10.0.0.1"
)

const (
	caFile         = "ca.crt"
	signingKeyFile = "service-accounts.key"
)

func (c *Cluster) startAPIServer(assets, address, etcdURL string, options Options) error {
	serving, err := c.authority.writeServing(c.Dir, []string{loopback, "localhost", kubernetesService})
	if err != nil {
		return err
	}
	signingKey, err := keyutil.MakeEllipticPrivateKeyPEM()
	if err != nil {
		return err
	}
	files := map[string][]byte{caFile: serving.CA, signingKeyFile: signingKey}
	_, port, _ := net.SplitHostPort(address)
	flags := []string{
		"--etcd-servers=" + etcdURL,
		"--secure-port=" + port,
		"--tls-cert-file=" + serving.CertFile, "--tls-private-key-file=" + serving.KeyFile,
		"--client-ca-file=" + c.path(caFile),
		"--service-account-issuer=https://kubernetes.default.svc",
		"--service-account-key-file=" + c.path(signingKeyFile),
		"--service-account-signing-key-file=" + c.path(signingKeyFile),
		"--service-cluster-ip-range=" + ServiceRange,
		"--allow-privileged=true",
	}
	if options.NodeAddress == "" {
		flags = append(flags, "--bind-address="+loopback, "--advertise-address="+loopback, "--endpoint-reconciler-type=none",
			"--authorization-mode=RBAC", "--disable-admission-plugins=ServiceAccount")
	} else {
		flags = append(flags, "--advertise-address="+options.NodeAddress, "--authorization-mode=Node,RBAC")
	}
	if options.AuditPolicy != "" {
		c.AuditLog = cmp.Or(options.AuditLog, c.path("audit.log"))
		files["audit-policy.yaml"] = []byte(options.AuditPolicy)
		flags = append(flags, "--audit-policy-file="+c.path("audit-policy.yaml"), "--audit-log-path="+c.AuditLog)
	}
	if !options.DirectWebhooks {
		if c.proxy, err = startEgressProxy(c.path("egress.sock")); err != nil {
			return err
		}
		files["egress.yaml"] = c.proxy.configuration()
		flags = append(flags, "--egress-selector-config-file="+c.path("egress.yaml"))
	}
	for name, content := range files {
		if err := os.WriteFile(c.path(name), content, 0o600); err != nil {
			return err
		}
	}

	httpClient, err := rest.HTTPClientFor(c.Config)
	if err != nil {
		return err
	}
	ready := func(ctx context.Context) error {
		if err := answersOK(httpClient, c.Config.Host+"/readyz")(ctx); err != nil {
			return err
		}
		return c.Client.Get(ctx, client.ObjectKey{Name: corev1.NamespaceDefault}, &corev1.Namespace{})
	}
	c.apiServer = c.newProcess(filepath.Join(assets, "kube-apiserver"), ready, append(flags, options.APIServerFlags...)...)
	c.apiServer.env = options.APIServerEnv
	return c.apiServer.start()
}

func (c *Cluster) startControllerManager(assets string) error {
	path, err := controllerManagerPath(assets, c.version)
	if err != nil {
		return err
	}
	kubeconfig, err := c.KubeconfigFile("system:kube-controller-manager")
	if err != nil {
		return err
	}
	c.controllerManager = c.newProcess(path, c.controllersWork,
		"--kubeconfig="+kubeconfig,
		"--use-service-account-credentials=true",
		"--service-account-private-key-file="+c.path(signingKeyFile),
		"--root-ca-file="+c.path(caFile),
		// With no kubelets, the node lifecycle controller would taint every Node and evict its pods.
		"--controllers=*,-nodelifecycle",
		"--flex-volume-plugin-dir="+c.path("volume-plugins"),
		"--leader-elect=false", "--secure-port=0",
		"--kube-api-qps=500", "--kube-api-burst=1000",
	)
	return c.controllerManager.start()
}

// controllersWork looks for what two controllers do first. All share informers, which start last.
func (c *Cluster) controllersWork(ctx context.Context) error {
	var admin rbacv1.ClusterRole
	if err := c.Client.Get(ctx, client.ObjectKey{Name: "admin"}, &admin); err != nil {
		return err
	}
	if len(admin.Rules) == 0 {
		return errors.New("the ClusterRole admin has not been aggregated")
	}
	return c.Client.Get(ctx, client.ObjectKey{Namespace: corev1.NamespaceDefault, Name: "default"}, &corev1.ServiceAccount{})
}

func (c *Cluster) newProcess(path string, ready func(context.Context) error, args ...string) *process {
	return &process{path: path, args: args, ready: ready, logFile: c.path(filepath.Base(path) + ".log")}
}

func (c *Cluster) path(name string) string { return filepath.Join(c.Dir, name) }

// RunTests is a TestMain for a package whose tests share one cluster.
func RunTests(m interface{ Run() int }, shared **Cluster, options Options) {
	cluster, err := Start(options)
	if err == nil {
		*shared = cluster
		m.Run()
		err = cluster.Stop()
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// Stop ends every program and removes Dir.
func (c *Cluster) Stop() error {
	crash := c.apiServer.crash()
	c.controllerManager.kill()
	c.apiServer.kill()
	c.etcd.kill()
	if c.proxy != nil {
		c.proxy.close()
	}
	return errors.Join(crash, os.RemoveAll(c.Dir))
}

// StopAPIServer kills the API server and leaves etcd running.
func (c *Cluster) StopAPIServer() { c.apiServer.kill() }

// StartAPIServer starts a stopped API server on its old port, and waits until it is ready.
func (c *Cluster) StartAPIServer() error { return c.apiServer.start() }

// RestartAPIServer is StopAPIServer and then StartAPIServer.
func (c *Cluster) RestartAPIServer() error {
	c.StopAPIServer()
	return c.StartAPIServer()
}

// APIServerPID changes with each restart.
func (c *Cluster) APIServerPID() int { return c.apiServer.cmd.Process.Pid }

// StartProgram runs a controller beside the cluster, with only this environment. Its log is in Dir.
func (c *Cluster) StartProgram(path string, env []string, args ...string) (stop func() error, _ error) {
	p := c.newProcess(path, func(context.Context) error { return nil }, args...)
	p.env = env
	return func() error { p.kill(); return nil }, p.start()
}
