// Package kube is the connection of the commands that inspect a cluster. It cannot change one: its
// transport makes a dry run of every write. client-go's discovery package is too heavy for the binary.
package kube

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/cache"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"

	"github.com/guardbee/guardbee/internal/serve/cluster"
)

const requestTimeout = time.Minute

// Client reads a cluster and sends it dry runs. It is safe for concurrent use.
type Client struct {
	REST *rest.RESTClient

	namespaces *cache.LRUExpireCache
	grants     func() ([]*cluster.Grants, error)
}

// New makes a client. The context bounds the reads that the engine asks for without one.
func New(ctx context.Context, config *rest.Config) (*Client, error) {
	config = dynamic.ConfigFor(config)
	config.QPS, config.Timeout = -1, requestTimeout
	config.ContentType, config.AcceptContentTypes = "application/json", "application/json"
	config.WarningHandler, config.WarningHandlerWithContext = nil, rest.NoWarnings{}
	config.Wrap(func(next http.RoundTripper) http.RoundTripper { return dryRunOnly{next} })
	client, err := rest.UnversionedRESTClientFor(config)
	if err != nil {
		return nil, err
	}
	c := &Client{REST: client, namespaces: cache.NewLRUExpireCache(cachedNamespaces)}
	c.grants = sync.OnceValues(func() ([]*cluster.Grants, error) { return c.listGrants(ctx) })
	return c, nil
}

// dryRunOnly is under every request that a Client sends.
type dryRunOnly struct{ next http.RoundTripper }

func (d dryRunOnly) RoundTrip(request *http.Request) (*http.Response, error) {
	if request.Method == http.MethodGet {
		return d.next.RoundTrip(request)
	}
	if request.Method == http.MethodDelete && request.Body != nil && request.Body != http.NoBody {
		// The API server would take its options from the body, and ignore the query.
		return nil, errors.New("a delete with a body may be no dry run")
	}
	request = request.Clone(request.Context())
	query := request.URL.Query()
	query.Set("dryRun", metav1.DryRunAll)
	request.URL.RawQuery = query.Encode()
	return d.next.RoundTrip(request)
}

// Request begins a request for a resource. The namespace and the name may be empty.
func (c *Client) Request(method string, resource schema.GroupVersionResource, namespace, name string) *rest.Request {
	request := c.REST.Verb(method).AbsPath(pathOf(resource.GroupVersion())).NamespaceIfScoped(namespace, namespace != "").Resource(resource.Resource)
	if name != "" {
		request = request.Name(name)
	}
	return request
}

func pathOf(version schema.GroupVersion) string {
	if version.Group == "" {
		return "/api/" + version.Version
	}
	return "/apis/" + version.String()
}

// Get implements guardrail.Reader.
func (c *Client) Get(ctx context.Context, resource schema.GroupVersionResource, namespace, name string, into any) error {
	return decode(ctx, c.Request(http.MethodGet, resource, namespace, name), into)
}

func decode(ctx context.Context, request *rest.Request, into any) error {
	result := request.Do(ctx)
	if err := result.Error(); err != nil {
		return err
	}
	body, _ := result.Raw()
	return json.Unmarshal(body, into)
}

// Versions lists, for each API group, its versions with the preferred one first.
func (c *Client) Versions(ctx context.Context) (map[string][]string, error) {
	var list metav1.APIGroupList
	if err := decode(ctx, c.REST.Get().AbsPath("/apis"), &list); err != nil {
		return nil, fmt.Errorf("cannot list the cluster's API groups: %w", err)
	}
	versions := map[string][]string{"": {"v1"}}
	for _, group := range list.Groups {
		for _, version := range group.Versions {
			versions[group.Name] = append(versions[group.Name], version.Version)
		}
	}
	return versions, nil
}

// Resources lists what one version of a group serves, without subresources.
func (c *Client) Resources(ctx context.Context, version schema.GroupVersion) ([]metav1.APIResource, error) {
	var list metav1.APIResourceList
	err := decode(ctx, c.REST.Get().AbsPath(pathOf(version)), &list)
	var resources []metav1.APIResource
	for _, resource := range list.APIResources {
		if !strings.Contains(resource.Name, "/") {
			resources = append(resources, resource)
		}
	}
	return resources, err
}
