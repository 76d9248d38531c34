package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/apimachinery/pkg/watch"

	"github.com/guardbee/guardbee/internal/kube"
)

const (
	// A quiet watch looks the same as one whose connection has silently broken. So the API server is
	// asked to end each watch after watchLength, and one that lasts watchGrace longer counts as broken.
	watchLength = 5 * time.Second
	watchGrace  = 3 * time.Second
	// retryDelay is short, because administrators lack their exemption until the watch is back.
	retryDelay = time.Second
	// listTimeout bounds each page of a listing, and how long a starting server waits for all of them.
	listTimeout = 15 * time.Second
)

var errBindingsUnreadable = errors.New("role bindings cannot be read")

type bindings struct {
	start sync.Once
	// current has an index for each kind of binding. It is nil while that kind is not being watched.
	current [len(kube.BindingResources)]atomic.Pointer[kube.Grants]
}

// WatchBindings starts to follow the cluster's bindings, until the context ends. It returns once they
// have been listed, or the first attempt has failed, or listTimeout has passed. Later calls do nothing.
func (l *Live) WatchBindings(ctx context.Context) {
	l.bindings.start.Do(func() {
		var failed atomic.Bool
		for i, resource := range kube.BindingResources {
			f := &follower{resource: resource, published: &l.bindings.current[i]}
			go wait.JitterUntilWithContext(ctx, func(ctx context.Context) {
				err := l.call(func(client *kube.Client) error { return f.follow(ctx, client) })
				f.published.Store(nil)
				if failed.Store(true); ctx.Err() == nil {
					slog.Error("cannot watch "+resource, "error", err.Error())
				}
			}, retryDelay, 0.5, true)
		}
		// If the bindings do not come, serve anyway: denials and a metric say what is missing.
		_ = wait.PollUntilContextTimeout(ctx, 20*time.Millisecond, listTimeout, true, func(context.Context) (bool, error) {
			return l.BindingsReadable() || failed.Load(), nil
		})
	})
}

// follower keeps an index of one kind of binding up to date.
type follower struct {
	resource  string
	published *atomic.Pointer[kube.Grants]
	grants    *kube.Grants
	// version is where the next watch starts. It is empty if the bindings must be listed first.
	version string
}

// follow runs until something fails.
func (f *follower) follow(ctx context.Context, client *kube.Client) error {
	if f.version == "" {
		f.grants = &kube.Grants{}
		version, err := f.grants.Load(ctx, client, f.resource)
		if err != nil {
			return err
		}
		f.version = version
	}
	for {
		next := time.After(retryDelay) // A proxy that ends every watch at once must not cause a busy loop.
		if err := f.watch(ctx, client); err != nil {
			return err
		}
		<-next
	}
}

func (f *follower) watch(ctx context.Context, client *kube.Client) error {
	ctx, cancel := context.WithTimeout(ctx, watchLength+watchGrace)
	defer cancel()
	stream, err := client.REST.Get().AbsPath(kube.BindingPath(f.resource)).Param("watch", "true").Param("resourceVersion", f.version).
		Param("allowWatchBookmarks", "true").Param("timeoutSeconds", fmt.Sprint(watchLength.Seconds())).Stream(ctx)
	if apierrors.IsResourceExpired(err) || apierrors.IsGone(err) {
		f.version = ""
	}
	if err != nil {
		return err
	}
	defer stream.Close()
	f.published.Store(f.grants)
	for events := json.NewDecoder(stream); ; {
		var event struct {
			Type   watch.EventType
			Object struct {
				kube.Binding
				Message string
			}
		}
		if err := events.Decode(&event); errors.Is(err, io.EOF) {
			return ctx.Err()
		} else if err != nil {
			return err
		}
		switch event.Type {
		case watch.Error:
			f.version = ""
			return errors.New(event.Object.Message)
		case watch.Deleted:
			event.Object.Subjects = nil
		}
		if f.version = event.Object.Metadata.ResourceVersion; event.Type != watch.Bookmark {
			f.grants.Put(&event.Object.Binding)
		}
	}
}

// BindingsReadable reports whether the bindings have been listed, and are being watched.
func (l *Live) BindingsReadable() bool {
	_, err := l.ClusterRoles("", nil, "")
	return err == nil
}

// ClusterRoles implements engine.Cluster. Bindings that are not being watched grant nothing.
func (l *Live) ClusterRoles(user string, groups []string, namespace string) ([]string, error) {
	var roles []string
	for i := range l.bindings.current {
		grants := l.bindings.current[i].Load()
		if grants == nil {
			return nil, errBindingsUnreadable
		}
		roles = append(roles, grants.Roles(user, groups, namespace)...)
	}
	return roles, nil
}
