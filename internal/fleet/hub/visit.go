package hub

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"

	"github.com/guardbee/guardbee/internal/fleet/inventory"
	"github.com/guardbee/guardbee/internal/kube"
)

// Limits bound work on many clusters.
type Limits struct {
	AtOnce int
	// Timeout is for each cluster.
	Timeout time.Duration
}

// DefaultLimits suit a few calls to each cluster.
var DefaultLimits = Limits{AtOnce: 32, Timeout: 20 * time.Second}

// Each calls work for each index below count, within the limits. It starts no more once the context has ended.
func Each(ctx context.Context, count int, limits Limits, work func(ctx context.Context, i int)) {
	var group errgroup.Group
	group.SetLimit(limits.AtOnce)
	for i := 0; i < count && ctx.Err() == nil; i++ {
		group.Go(func() error {
			ctx, cancel := context.WithTimeout(ctx, limits.Timeout)
			defer cancel()
			work(ctx, i)
			return nil
		})
	}
	_ = group.Wait() // No call returns an error.
}

// Visit calls work with the credentials and the route that Hive uses for a cluster. See Reach.
func (h *Hub) Visit(ctx context.Context, cluster inventory.Cluster, work func(*rest.Config) error) error {
	if cluster.Hosted != nil {
		return h.visitGuest(ctx, cluster, work)
	}
	secret, err := get[corev1.Secret](ctx, h, "/api/v1/namespaces/"+cluster.Namespace+"/secrets", cluster.KubeconfigSecret)
	if err != nil {
		return fmt.Errorf("cannot read its admin kubeconfig: %w", err)
	}
	return Reach(&secret, cluster.Route, work)
}

// visitGuest takes a hosted cluster's admin kubeconfig from its management cluster.
func (h *Hub) visitGuest(ctx context.Context, guest inventory.Cluster, work func(*rest.Config) error) error {
	if guest.IsStandIn() {
		return fmt.Errorf("cannot list the management cluster's hosted clusters: %w", guest.Hosted.Unlisted)
	}
	var secret corev1.Secret
	err := h.Visit(ctx, guest.Hosted.Management, func(access *rest.Config) error {
		client, err := kube.New(access)
		if err != nil {
			return err
		}
		return client.Get(ctx, corev1.SchemeGroupVersion.WithResource("secrets"), guest.Namespace, guest.KubeconfigSecret, &secret)
	})
	if err != nil {
		return fmt.Errorf("cannot read its admin kubeconfig from its management cluster: %w", err)
	}
	return Reach(&secret, inventory.Route{}, work)
}

// Reach calls work with the kubeconfig in a Secret, and then hangs up. The configuration's Transport is an
// *http.Transport of its own, because client-go's shared ones would keep a connection open to every cluster.
func Reach(secret *corev1.Secret, route inventory.Route, work func(*rest.Config) error) error {
	kubeconfig, err := clientcmd.Load(secret.Data["kubeconfig"])
	if err != nil || !selfContained(kubeconfig) {
		// The parser's error could quote the credentials.
		return fmt.Errorf("the Secret %s holds no kubeconfig, or one that runs programs or reads files", secret.Name)
	}
	access, err := clientcmd.NewDefaultClientConfig(*kubeconfig, nil).ClientConfig()
	if err != nil {
		return err
	}
	transport := &http.Transport{Proxy: access.Proxy, ForceAttemptHTTP2: true, TLSHandshakeTimeout: 10 * time.Second, IdleConnTimeout: 10 * time.Second}
	if transport.Proxy == nil {
		transport.Proxy = http.ProxyFromEnvironment
	}
	if err := follow(route, access, transport); err != nil {
		return err
	}
	if transport.TLSClientConfig, err = rest.TLSConfigFor(access); err != nil {
		return err
	}
	defer transport.CloseIdleConnections()
	access.Transport, access.TLSClientConfig = transport, rest.TLSClientConfig{}
	return work(access)
}

// follow sends a client along a route. The server's certificate is still checked against the name in its URL.
func follow(route inventory.Route, access *rest.Config, transport *http.Transport) error {
	if route.URL != "" {
		server, _, err := rest.DefaultServerURL(route.URL, "", schema.GroupVersion{}, true)
		if err != nil || server.Scheme != "https" {
			return fmt.Errorf("its apiURLOverride, %q, is neither an https URL nor HOST:PORT", route.URL)
		}
		access.Host = server.String()
	}
	if route.Address != "" {
		transport.Proxy, transport.DialContext = nil, func(ctx context.Context, network, address string) (net.Conn, error) {
			_, port, err := net.SplitHostPort(address)
			if err != nil {
				return nil, err
			}
			return new(net.Dialer).DialContext(ctx, network, net.JoinHostPort(strings.Trim(route.Address, "[]"), port))
		}
	}
	return nil
}

// selfContained reports whether a kubeconfig runs no program and reads no file. Otherwise anyone who can
// write a cluster's Secret could act on the machine that runs the rollout.
func selfContained(kubeconfig *clientcmdapi.Config) bool {
	for _, user := range kubeconfig.AuthInfos {
		if user.Exec != nil || user.AuthProvider != nil || user.TokenFile+user.ClientCertificate+user.ClientKey != "" {
			return false
		}
	}
	for _, cluster := range kubeconfig.Clusters {
		if cluster.CertificateAuthority != "" {
			return false
		}
	}
	return len(kubeconfig.Clusters) > 0
}
