package lookup

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"sync"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/util/cache"
	"k8s.io/client-go/rest"

	"github.com/guardbee/guardbee/internal/judge/engine"
	"github.com/guardbee/guardbee/internal/kube"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// MaxBytes bounds what is kept of one source, so that customers cannot fill the server's memory by creating objects.
const MaxBytes = 16 << 20

// ErrTooLarge is the error past MaxBytes.
var ErrTooLarge = fmt.Errorf("the fields that are kept of its objects take more than %d MiB", MaxBytes>>20)

// Get asks an API server for one object. There is none if the cluster does not serve the resource.
func Get(ctx context.Context, client *kube.Client, source guardrail.Source, namespace, name string) ([]engine.Found, error) {
	var object json.RawMessage
	if err := client.Get(ctx, source.Resource, namespace, name, &object); apierrors.IsNotFound(err) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	found, err := Cut(object, source.Fields())
	return []engine.Found{found}, err
}

// Request begins a request to list or watch a source. RBAC allows those by name only with this selector.
func Request(client *kube.Client, source guardrail.Source) *rest.Request {
	request := client.Request(http.MethodGet, source.Resource, source.Namespace, "")
	if source.Name != "" {
		request.Param("fieldSelector", fields.OneTermEqualSelector("metadata.name", source.Name).String())
	}
	return request
}

// List reads a source from the API server's cache, with one whole object in memory at a time. It gives the resourceVersion
// to watch from, which is empty if the cluster does not serve the resource.
func List(ctx context.Context, client *kube.Client, source guardrail.Source, kept guardrail.Fields) (set *Set, version string, err error) {
	body, err := Request(client, source).Param("resourceVersion", "0").Stream(ctx)
	if apierrors.IsNotFound(err) {
		return &Set{}, "", nil
	} else if err != nil {
		return nil, "", err
	}
	defer body.Close()
	var metadata metav1.ListMeta
	var objects []engine.Found
	list, bytes := json.NewDecoder(body), 0
	readItem := func() error {
		var object json.RawMessage
		if err := list.Decode(&object); err != nil {
			return err
		}
		found, err := Cut(object, kept)
		if objects, bytes = append(objects, found), bytes+size(found); bytes > MaxBytes {
			return ErrTooLarge
		}
		return err
	}
	err = eachPart(list, func() error {
		switch key, err := list.Token(); {
		case err != nil:
			return err
		case key == "metadata":
			return list.Decode(&metadata)
		case key == "items":
			return eachPart(list, readItem)
		}
		return list.Decode(new(json.RawMessage))
	})
	return NewSet(objects), metadata.ResourceVersion, err
}

// eachPart reads the JSON object or array that comes next. Unlike More, it tells the end from a broken connection.
func eachPart(decoder *json.Decoder, read func() error) error {
	opening, err := decoder.Token()
	if opening == nil {
		return err
	}
	for err == nil && decoder.More() {
		err = read()
	}
	if err == nil {
		_, err = decoder.Token()
	}
	return err
}

// Inspector is the engine.Cluster of the commands that inspect a cluster. It lists each source once.
type Inspector struct {
	*kube.Inspector
	lists   sync.Map
	objects *cache.LRUExpireCache
}

const cachedObjects = 256

// Through makes an Inspector that reads with a client.
func Through(client *kube.Inspector) *Inspector {
	return &Inspector{Inspector: client, objects: cache.NewLRUExpireCache(cachedObjects)}
}

// Read implements engine.Cluster.
func (c *Inspector) Read(ctx context.Context, source guardrail.Source, namespace, name string) ([]engine.Found, error) {
	if source.Access == guardrail.Listed {
		list, _ := c.lists.LoadOrStore(source, sync.OnceValues(func() (*Set, error) {
			set, _, err := List(ctx, c.Client, source, source.Fields())
			return set, err
		}))
		set, err := list.(func() (*Set, error))()
		if err != nil {
			return nil, err
		}
		return set.Find(namespace, ""), nil
	}
	key := source
	key.Namespace, key.Name = namespace, name
	get, cached := c.objects.Get(key)
	if !cached {
		get = sync.OnceValues(func() ([]engine.Found, error) { return Get(ctx, c.Client, source, namespace, name) })
		c.objects.Add(key, get, time.Minute)
	}
	return get.(func() ([]engine.Found, error))()
}
