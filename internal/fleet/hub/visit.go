package hub

import (
	"context"
	"net/http"
	"time"

	"golang.org/x/sync/errgroup"
	"k8s.io/client-go/rest"

	"github.com/guardbee/guardbee/internal/fleet/inventory"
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

// Visit calls work with a cluster's admin credentials, and then hangs up. The configuration's Transport is an
// *http.Transport of its own, because client-go's shared ones would keep a connection open to every cluster.
func (h *Hub) Visit(ctx context.Context, cluster inventory.Cluster, work func(*rest.Config) error) error {
	access, err := h.AdminConfig(ctx, cluster)
	if err != nil {
		return err
	}
	transport := &http.Transport{Proxy: access.Proxy, ForceAttemptHTTP2: true, TLSHandshakeTimeout: 10 * time.Second, IdleConnTimeout: 10 * time.Second}
	if transport.Proxy == nil {
		transport.Proxy = http.ProxyFromEnvironment
	}
	if transport.TLSClientConfig, err = rest.TLSConfigFor(access); err != nil {
		return err
	}
	defer transport.CloseIdleConnections()
	access.Transport, access.TLSClientConfig = transport, rest.TLSClientConfig{}
	return work(access)
}
