// Package kube is guardbee's one Kubernetes client. A client from New cannot change a cluster, because
// its transport turns every write into a dry run.
package kube

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"
)

const requestTimeout = 2 * time.Minute

// Client decodes responses straight into the few fields that its caller reads, which client-go's
// dynamic client cannot do. It is safe for concurrent use.
type Client struct {
	REST *rest.RESTClient
	// PageSize is how many objects each call of a List asks for.
	PageSize int
}

// New makes a client that reads a cluster and sends it dry runs.
func New(config *rest.Config) (*Client, error) {
	config = rest.CopyConfig(config)
	config.WarningHandler, config.WarningHandlerWithContext = nil, rest.NoWarnings{}
	config.Wrap(func(next http.RoundTripper) http.RoundTripper { return dryRunOnly{next} })
	return NewWriter(config)
}

// NewWriter makes a client whose writes take effect. Only a hub, a repair and an uninstall need one.
func NewWriter(config *rest.Config) (*Client, error) {
	config = dynamic.ConfigFor(config)
	config.QPS, config.Timeout = cmp.Or(config.QPS, -1), cmp.Or(config.Timeout, requestTimeout)
	config.ContentType, config.AcceptContentTypes = "application/json", "application/json"
	client, err := rest.UnversionedRESTClientFor(config)
	return &Client{REST: client, PageSize: 500}, err
}

// dryRunOnly adds dryRun=All to every request but a GET.
type dryRunOnly struct{ next http.RoundTripper }

func (d dryRunOnly) RoundTrip(request *http.Request) (*http.Response, error) {
	if request.Method == http.MethodGet {
		return d.next.RoundTrip(request)
	}
	if request.Method == http.MethodDelete && request.Body != nil && request.Body != http.NoBody {
		// The API server would take its options from the body, and ignore the query.
		return nil, errors.New("a delete with a body might not be a dry run")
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

// Path is the URL path that lists a resource in every namespace.
func Path(resource schema.GroupVersionResource) string {
	return pathOf(resource.GroupVersion()) + "/" + resource.Resource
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

// Receive sends a request and decodes its response.
func Receive[Object any](ctx context.Context, request *rest.Request) (object Object, err error) {
	err = decode(ctx, request, &object)
	return object, err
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
