package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/rest"
)

const (
	// A quiet watch looks the same as one whose connection has silently broken. So the API server is
	// asked to end each watch after watchLength, and one that lasts watchGrace longer counts as broken.
	watchLength = 5 * time.Second
	watchGrace  = 3 * time.Second
	// retryDelay is short, because administrators lack their exemption until the watch is back.
	retryDelay = time.Second
	// listTimeout bounds each request of a listing, and how long a starting server waits for all of them.
	listTimeout = 15 * time.Second
)

// watcher passes on the changes to some objects.
type watcher struct {
	// version is where the next watch starts. It is empty if the objects must be listed first.
	version string
	// opened is called whenever the API server has accepted a watch.
	opened  func()
	changed func(object json.RawMessage, deleted bool) error
}

// run makes one watch after another, until something fails.
func (w *watcher) run(ctx context.Context, request func() *rest.Request) error {
	for {
		next := time.After(retryDelay) // A proxy that ends every watch at once must not cause a busy loop.
		if err := w.watch(ctx, request()); err != nil {
			return err
		}
		<-next
	}
}

func (w *watcher) watch(ctx context.Context, request *rest.Request) error {
	ctx, cancel := context.WithTimeout(ctx, watchLength+watchGrace)
	defer cancel()
	stream, err := request.Param("watch", "true").Param("resourceVersion", w.version).
		Param("allowWatchBookmarks", "true").Param("timeoutSeconds", fmt.Sprint(watchLength.Seconds())).Stream(ctx)
	if apierrors.IsResourceExpired(err) || apierrors.IsGone(err) || apierrors.IsNotFound(err) || apierrors.IsMethodNotSupported(err) {
		w.version = ""
	}
	if err != nil {
		return err
	}
	defer stream.Close()
	w.opened()
	for events := json.NewDecoder(stream); ; {
		var event struct {
			Type   watch.EventType
			Object json.RawMessage
		}
		var object struct {
			Metadata struct{ ResourceVersion string }
		}
		if err := events.Decode(&event); errors.Is(err, io.EOF) {
			return ctx.Err()
		} else if err != nil {
			return err
		}
		switch event.Type {
		case watch.Error:
			var status struct{ Message string }
			err = json.Unmarshal(event.Object, &status)
			err = errors.Join(errors.New(status.Message), err)
		case watch.Added, watch.Modified, watch.Deleted:
			err = w.changed(event.Object, event.Type == watch.Deleted)
		}
		if err == nil {
			err = json.Unmarshal(event.Object, &object)
		}
		if w.version = object.Metadata.ResourceVersion; err != nil {
			return err
		}
	}
}
