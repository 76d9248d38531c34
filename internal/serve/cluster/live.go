// Package cluster answers the questions that guardrails ask of a live cluster.
package cluster

import (
	"context"
	"fmt"
	"reflect"
	"sync"
	"time"

	"golang.org/x/sync/singleflight"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/cache"
	"k8s.io/client-go/rest"

	"github.com/guardbee/guardbee/internal/judge/engine"
	"github.com/guardbee/guardbee/internal/kube"
)

const (
	cachedObjects = 256
	objectTTL     = 10 * time.Second
	errorTTL      = time.Second
	readTimeout   = 900 * time.Millisecond
)

// Live is the server's connection to its cluster. It connects when first asked, so the server can start without a cluster.
type Live struct {
	// MatchNamespaces is for installations where the API server does not apply a guardrail's namespaceSelector first.
	MatchNamespaces bool

	load     func() (*rest.Config, error)
	mutex    sync.Mutex
	client   *kube.Client
	objects  *cache.LRUExpireCache
	reads    singleflight.Group
	bindings bindings
}

// New makes a Live that gets its connection from load.
func New(load func() (*rest.Config, error)) *Live {
	return &Live{load: load, objects: cache.NewLRUExpireCache(cachedObjects)}
}

// call runs a request. If the credentials are refused, the next call loads them again, because a
// mounted kubeconfig is rotated in place.
func (l *Live) call(request func(*kube.Client) error) error {
	client, err := l.connect()
	if err != nil {
		return fmt.Errorf("cannot connect to a cluster: %w", err)
	}
	if err = request(client); apierrors.IsUnauthorized(err) {
		l.mutex.Lock()
		defer l.mutex.Unlock()
		l.client = nil
	}
	return err
}

func (l *Live) connect() (*kube.Client, error) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.client == nil {
		config, err := l.load()
		if err != nil {
			return nil, err
		}
		// With HTTP/1.1 a request that times out closes its connection. HTTP/2 would reuse a dead one for 45 s.
		config.NextProtos = []string{"http/1.1"}
		config.QPS, config.Burst, config.Timeout = 200, 400, listTimeout
		client, err := kube.New(config)
		if err != nil {
			return nil, err
		}
		l.client = client
	}
	return l.client, nil
}

func (l *Live) get(ctx context.Context, resource schema.GroupVersionResource, namespace, name string, into any) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), readTimeout)
	defer cancel()
	return l.call(func(client *kube.Client) error { return client.Get(ctx, resource, namespace, name, into) })
}

type read struct {
	object reflect.Value
	err    error
}

// Get implements guardrail.Reader. The result is shared with other callers, and may be ten seconds old.
func (l *Live) Get(ctx context.Context, resource schema.GroupVersionResource, namespace, name string, into any) error {
	target := reflect.ValueOf(into).Elem()
	key := fmt.Sprint(resource, "/", namespace, "/", name, " as ", target.Type())
	result, cached := l.objects.Get(key)
	if !cached {
		done := l.reads.DoChan(key, func() (any, error) {
			fresh, ttl := read{object: reflect.New(target.Type())}, objectTTL
			if err := l.get(ctx, resource, namespace, name, fresh.object.Interface()); err != nil {
				fresh.err, ttl = err, errorTTL
			}
			l.objects.Add(key, fresh, ttl)
			return fresh, nil
		})
		select {
		case shared := <-done:
			result = shared.Val
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	target.Set(result.(read).object.Elem())
	return result.(read).err
}

// NamespaceLabels implements engine.Cluster. It does not cache, so a new label counts at once.
func (l *Live) NamespaceLabels(ctx context.Context, name string) (labels.Set, error) {
	if !l.MatchNamespaces {
		return nil, engine.ErrAlreadySelected
	}
	var namespace metav1.PartialObjectMetadata
	err := l.get(ctx, kube.Namespaces, "", name, &namespace)
	return namespace.Labels, err
}
