package cluster

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/rest"

	"github.com/guardbee/guardbee/internal/judge/engine"
	"github.com/guardbee/guardbee/internal/judge/lookup"
	"github.com/guardbee/guardbee/internal/kube"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

const (
	// staleAfter is how long a copy is believed without a watch. It outlasts a move to another API server.
	staleAfter = 30 * time.Second
	// Listing costs an API server much more than watching, so a source that needs it again waits longer.
	relistDelay   = 3 * time.Second
	tooLargeDelay = time.Minute
	largeCopy     = 64 << 10
)

// View is the engine.Cluster of one configuration. It keeps a copy of each source that can be watched.
// A named object comes from the copy, or else from the API server, so a new namespace is seen. A list comes only from the copy.
type View struct {
	*Live
	// Close ends the watches. Reviews that are under way can still read.
	Close  context.CancelFunc
	copies map[guardrail.Source]*copyOf
}

// View watches the lists among the sources at once, and waits until each has come or failed, or listTimeout has passed.
// It watches the others only from their first use, so a cluster does not pay for a guardrail that it never calls.
func (l *Live) View(ctx context.Context, sources map[guardrail.Source]guardrail.Fields) *View {
	v := &View{Live: l, copies: map[guardrail.Source]*copyOf{}}
	ctx, v.Close = context.WithCancel(ctx)
	var listing sync.WaitGroup
	for source, kept := range sources {
		if source.Access == guardrail.Fetched {
			continue
		}
		c := &copyOf{source: source, kept: kept, tried: func() {}}
		v.copies[source], c.start = c, sync.OnceFunc(func() { go c.follow(ctx, l) })
		if source.Access == guardrail.Listed {
			listing.Add(1)
			c.tried = sync.OnceFunc(listing.Done) // The client's timeout ends the first attempt.
			c.start()
		}
	}
	listing.Wait()
	return v
}

// Read implements engine.Cluster.
func (v *View) Read(ctx context.Context, source guardrail.Source, namespace, name string) (found []engine.Found, err error) {
	if c := v.copies[source]; c != nil {
		c.start()
		if found, err = c.find(namespace, name); len(found) > 0 || source.Access == guardrail.Listed {
			return found, err
		}
	}
	err = v.call(func(client *kube.Client) (err error) {
		found, err = lookup.Get(ctx, client, source, namespace, name)
		return err
	})
	return found, err
}

// Stale counts the copies that are in use and can no longer be believed.
func (v *View) Stale() (count int) {
	for _, c := range v.copies {
		c.mutex.RLock()
		if c.failure != nil && c.isStale() {
			count++
		}
		c.mutex.RUnlock()
	}
	return count
}

// copyOf is what the server has of one source.
type copyOf struct {
	source       guardrail.Source
	kept         guardrail.Fields
	start, tried func()

	mutex sync.RWMutex
	set   *lookup.Set
	// confirmed is when the API server last sent a list or accepted a watch, and failure is what has gone wrong since.
	confirmed time.Time
	failure   error
}

func (c *copyOf) isStale() bool { return c.set == nil || time.Since(c.confirmed) > staleAfter }

func (c *copyOf) find(namespace, name string) ([]engine.Found, error) {
	c.mutex.RLock()
	defer c.mutex.RUnlock()
	if c.isStale() {
		return nil, fmt.Errorf("the server has no recent copy: %w", cmp.Or(c.failure, context.DeadlineExceeded))
	}
	return c.set.Find(namespace, name), nil
}

func (c *copyOf) follow(ctx context.Context, live *Live) {
	w := &watcher{opened: func() { c.confirm(c.set) }, changed: c.change}
	for logged := ""; ctx.Err() == nil; {
		err := live.call(func(client *kube.Client) error { return c.listAndWatch(ctx, client, w) })
		delay := retryDelay
		c.mutex.Lock()
		if c.failure = err; errors.Is(err, lookup.ErrTooLarge) {
			c.set, delay = nil, tooLargeDelay
		} else if w.version == "" {
			delay = relistDelay
		}
		c.mutex.Unlock()
		c.tried()
		if problem := fmt.Sprint(err); problem != logged && ctx.Err() == nil {
			logged = problem
			if err == nil {
				slog.Warn("the cluster does not serve this resource, so guardrails see no objects", "resource", c.source.Resource.String())
			} else {
				slog.Error("cannot watch "+c.source.Describe(c.source.Namespace, c.source.Name), "error", problem)
			}
		}
		select {
		case <-ctx.Done():
		case <-time.After(wait.Jitter(delay, 0.5)):
		}
	}
	c.tried()
}

// listAndWatch runs until something fails. It returns nil if the cluster does not serve the resource.
func (c *copyOf) listAndWatch(ctx context.Context, client *kube.Client, w *watcher) error {
	if w.version == "" {
		set, version, err := lookup.List(ctx, client, c.source, c.kept)
		if err != nil {
			return err
		}
		if c.confirm(set); set.Bytes > largeCopy {
			debug.FreeOSMemory() // An idle server would never collect the whole objects.
		}
		c.tried()
		if w.version = version; version == "" {
			return nil
		}
	}
	return w.run(ctx, func() *rest.Request { return lookup.Request(client, c.source) })
}

func (c *copyOf) confirm(set *lookup.Set) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.set, c.confirmed, c.failure = set, time.Now(), nil
}

func (c *copyOf) change(object json.RawMessage, deleted bool) error {
	found, err := lookup.Cut(object, c.kept)
	if err != nil {
		return err
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if deleted {
		c.set.Remove(found)
	} else if c.set.Put(found); c.set.Bytes > lookup.MaxBytes {
		return lookup.ErrTooLarge
	}
	return nil
}
