package cluster

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/tools/cache"
)

// BindingResources are what WatchBindings lists and watches.
var BindingResources = [...]string{"clusterrolebindings", "rolebindings"}

var errBindingsUnreadable = errors.New("role bindings cannot be read")

type bindings struct {
	start  sync.Once
	stores [len(BindingResources)]atomic.Pointer[watchedGrants]
}

// watchedGrants follows one kind of binding.
type watchedGrants struct {
	*Grants
	listed, failing atomic.Bool
}

func (w *watchedGrants) Add(object any) error    { return w.Put(object.(*unstructured.Unstructured)) }
func (w *watchedGrants) Update(object any) error { return w.Add(object) }
func (w *watchedGrants) Resync() error           { return nil }

func (w *watchedGrants) Delete(object any) error {
	w.Remove(object.(*unstructured.Unstructured))
	return nil
}

func (w *watchedGrants) Replace(objects []any, _ string) error {
	fresh := NewGrants()
	for _, object := range objects {
		if err := fresh.Put(object.(*unstructured.Unstructured)); err != nil {
			return err
		}
	}
	w.become(fresh)
	w.listed.Store(true)
	return nil
}

// WatchBindings follows the cluster's bindings until the context ends. Later calls do nothing.
func (l *Live) WatchBindings(ctx context.Context) {
	l.bindings.start.Do(func() {
		for i, resource := range BindingResources {
			store := &watchedGrants{Grants: NewGrants()}
			l.bindings.stores[i].Store(store)
			// Administrators lack their exemption until the watch is back, so retry often.
			backoff := wait.Backoff{Duration: 200 * time.Millisecond, Factor: 2, Jitter: 0.5, Steps: 4, Cap: 2 * time.Second}
			reflector := cache.NewReflectorWithOptions(l.listWatch(resource, store), &unstructured.Unstructured{}, store,
				cache.ReflectorOptions{Name: resource, Backoff: &backoff})
			go reflector.RunWithContext(ctx)
		}
	})
}

func (l *Live) listWatch(name string, store *watchedGrants) cache.ListerWatcher {
	resource := rbacv1.SchemeGroupVersion.WithResource(name)
	return &cache.ListWatch{
		ListWithContextFunc: func(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
			list, err := call(l, func(c dynamic.Interface) (runtime.Object, error) { return c.Resource(resource).List(ctx, options) })
			store.failing.Store(err != nil)
			return list, err
		},
		WatchFuncWithContext: func(ctx context.Context, options metav1.ListOptions) (watch.Interface, error) {
			if options.SendInitialEvents != nil {
				store.listed.Store(false) // What is held may be stale until these events end.
			}
			events, err := call(l, func(c dynamic.Interface) (watch.Interface, error) { return c.Resource(resource).Watch(ctx, options) })
			store.failing.Store(err != nil)
			return events, err
		},
	}
}

// BindingsReadable reports whether the bindings have been listed, and are being watched.
func (l *Live) BindingsReadable() bool {
	for i := range l.bindings.stores {
		if store := l.bindings.stores[i].Load(); store == nil || !store.listed.Load() || store.failing.Load() {
			return false
		}
	}
	return true
}

// ClusterRoles implements engine.Cluster. A binding that can no longer be watched grants nothing.
func (l *Live) ClusterRoles(user string, groups []string, namespace string) ([]string, error) {
	if !l.BindingsReadable() {
		return nil, errBindingsUnreadable
	}
	var roles []string
	for i := range l.bindings.stores {
		roles = append(roles, l.bindings.stores[i].Load().Roles(user, groups, namespace)...)
	}
	return roles, nil
}
