package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/rest"

	"github.com/guardbee/guardbee/internal/kube"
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
	watcher
}

// follow runs until something fails.
func (f *follower) follow(ctx context.Context, client *kube.Client) error {
	if f.version == "" {
		grants := &kube.Grants{}
		version, err := grants.Load(ctx, client, f.resource)
		if err != nil {
			return err
		}
		f.watcher = watcher{version, func() { f.published.Store(grants) }, func(object json.RawMessage, deleted bool) error {
			var binding kube.Binding
			if err := json.Unmarshal(object, &binding); err != nil {
				return err
			} else if deleted {
				binding.Subjects = nil
			}
			grants.Put(&binding)
			return nil
		}}
	}
	return f.run(ctx, func() *rest.Request { return client.REST.Get().AbsPath(kube.BindingPath(f.resource)) })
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
