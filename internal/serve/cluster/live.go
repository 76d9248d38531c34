// Package cluster answers the questions that guardrails ask of a live cluster.
package cluster

import (
	"context"
	"fmt"
	"reflect"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/singleflight"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/cache"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"

	"github.com/guardbee/guardbee/internal/judge/engine"
)

const (
	cachedObjects = 256
	objectTTL     = 10 * time.Second
	errorTTL      = time.Second
	readTimeout   = 900 * time.Millisecond
)

// Live is an engine.Cluster. It connects when first asked, so a server starts with no cluster in reach.
type Live struct {
	// MatchNamespaces is for where no API server applies a guardrail's namespaceSelector first.
	MatchNamespaces bool

	load     func() (*rest.Config, error)
	mutex    sync.Mutex
	client   dynamic.Interface
	objects  *cache.LRUExpireCache
	reads    singleflight.Group
	bindings bindings
}

// New makes a Live that gets its connection from load.
func New(load func() (*rest.Config, error)) *Live {
	return &Live{load: load, objects: cache.NewLRUExpireCache(cachedObjects)}
}

// call runs a request. When credentials are refused, the next one loads them afresh, as a mounted
// kubeconfig is rotated in place.
func call[T any](l *Live, request func(dynamic.Interface) (T, error)) (result T, err error) {
	client, err := l.connect()
	if err != nil {
		return result, fmt.Errorf("no cluster is in reach: %w", err)
	}
	if result, err = request(client); apierrors.IsUnauthorized(err) {
		l.mutex.Lock()
		defer l.mutex.Unlock()
		l.client = nil
	}
	return result, err
}

func (l *Live) connect() (dynamic.Interface, error) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.client == nil {
		config, err := l.load()
		if err != nil {
			return nil, err
		}
		config.QPS, config.Burst = 200, 400
		client, err := dynamic.NewForConfig(config)
		if err != nil {
			return nil, err
		}
		l.client = client
	}
	return l.client, nil
}

func (l *Live) get(ctx context.Context, resource schema.GroupVersionResource, namespace, name string) (*unstructured.Unstructured, error) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), readTimeout)
	defer cancel()
	return call(l, func(client dynamic.Interface) (*unstructured.Unstructured, error) {
		return client.Resource(resource).Namespace(namespace).Get(ctx, name, metav1.GetOptions{})
	})
}

type read struct {
	object reflect.Value
	err    error
}

// Get implements guardrail.Reader. The result is shared with other callers, and may be ten seconds old.
func (l *Live) Get(ctx context.Context, resource schema.GroupVersionResource, namespace, name string, into any) error {
	target := reflect.ValueOf(into).Elem()
	key := resource.Group + "/" + resource.Resource + "/" + namespace + "/" + name
	result, cached := l.objects.Get(key)
	if !cached {
		namespace, name := strings.Clone(namespace), strings.Clone(name)
		done := l.reads.DoChan(key, func() (any, error) {
			fresh, ttl := read{object: reflect.New(target.Type())}, objectTTL
			object, err := l.get(ctx, resource, namespace, name)
			if err == nil {
				err = runtime.DefaultUnstructuredConverter.FromUnstructured(object.Object, fresh.object.Interface())
			}
			if err != nil {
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
	namespace, err := l.get(ctx, schema.GroupVersionResource{Version: "v1", Resource: "namespaces"}, "", strings.Clone(name))
	if err != nil {
		return nil, err
	}
	return namespace.GetLabels(), nil
}
