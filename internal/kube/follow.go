package kube

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/tools/cache"
	watchtools "k8s.io/client-go/tools/watch"
	"k8s.io/klog/v2"
)

// watchSeconds is how long each watch lasts, and so about how long a connection that has silently broken can hide a change.
const watchSeconds = "30"

// Follower reads a collection once and then follows its changes. Whenever it cannot, for example because the caller
// may not watch, the next read is a list. It is safe for concurrent use.
type Follower[Item any] struct {
	Client *Client
	Path   string
	// Key names an item. It sees each item once, before any reader does, and may change it.
	Key func(*Item) string

	mu sync.Mutex
	// lifetime ends the watches. While it is nil, every read is a list.
	lifetime context.Context //nolint:containedctx // Watches outlive the read that starts them.
	// watching is nil unless the items are being kept up to date.
	watching context.Context //nolint:containedctx // See lifetime.
	stop     context.CancelFunc
	items    map[string]*Item
}

// Follow has later reads use a watch, until the context ends.
func (f *Follower[Item]) Follow(ctx context.Context) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.lifetime = klog.NewContext(ctx, klog.Logger{})
}

// Expire makes the next read a list, so that it shows the caller's own writes.
func (f *Follower[Item]) Expire() {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.stop != nil {
		f.stop()
	}
}

// Items gives the collection in order of key. The caller must not change the items.
func (f *Follower[Item]) Items(ctx context.Context) ([]*Item, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.watching == nil || f.watching.Err() != nil {
		items := map[string]*Item{}
		version, err := List(ctx, f.Client, f.Path, func(item *Item) error { items[f.Key(item)] = item; return nil })
		if err != nil {
			return nil, err
		}
		if f.items = items; f.lifetime != nil {
			watching, stop := context.WithCancel(f.lifetime)
			f.watching, f.stop = watching, stop
			go f.watch(watching, stop, version, items)
		}
	}
	sorted := make([]*Item, 0, len(f.items))
	for _, key := range slices.Sorted(maps.Keys(f.items)) {
		sorted = append(sorted, f.items[key])
	}
	return sorted, nil
}

// watch keeps some items up to date, and calls stop once it no longer can.
func (f *Follower[Item]) watch(ctx context.Context, stop func(), version string, items map[string]*Item) {
	defer stop()
	watcher, err := watchtools.NewRetryWatcherWithContext(ctx, version, &cache.ListWatch{
		WatchFuncWithContext: func(ctx context.Context, from metav1.ListOptions) (watch.Interface, error) {
			changes, err := f.Client.REST.Get().AbsPath(f.Path).Param("watch", "true").Param("resourceVersion", from.ResourceVersion).
				Param("allowWatchBookmarks", "true").Param("timeoutSeconds", watchSeconds).Watch(ctx)
			if err != nil {
				stop() // While the watcher tried again, readers would get old items.
			}
			return changes, err
		}})
	if err != nil {
		return
	}
	for event := range watcher.ResultChan() {
		item := new(Item)
		text, err := json.Marshal(event.Object)
		if err != nil || event.Type == watch.Error || json.Unmarshal(text, item) != nil {
			return
		}
		key := f.Key(item)
		f.mu.Lock()
		if items[key] = item; event.Type == watch.Deleted {
			delete(items, key)
		}
		f.mu.Unlock()
	}
}
