package kube

import (
	"context"
	"fmt"
	"sync"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/cache"
	"k8s.io/client-go/rest"
)

// Namespaces is the resource of that name.
var Namespaces = schema.GroupVersionResource{Version: "v1", Resource: "namespaces"}

const cachedNamespaces = 256

// Inspector is the client of the commands that inspect a cluster, and their engine.Cluster. Every
// write that it sends is a dry run.
type Inspector struct {
	*Client
	namespaces *cache.LRUExpireCache
	grants     func() (*Grants, error)
}

// NewInspector makes no request. The context bounds the listing that ClusterRoles makes.
func NewInspector(ctx context.Context, config *rest.Config) (*Inspector, error) {
	client, err := New(config)
	return &Inspector{client, cache.NewLRUExpireCache(cachedNamespaces), sync.OnceValues(func() (*Grants, error) {
		grants := &Grants{}
		for _, resource := range BindingResources {
			if _, err := grants.Load(ctx, client, resource); err != nil {
				return &Grants{}, fmt.Errorf("listing %s: %w", resource, err)
			}
		}
		return grants, nil
	})}, err
}

type namespaceRead struct {
	labels labels.Set
	err    error
}

// NamespaceLabels implements engine.Cluster.
func (c *Inspector) NamespaceLabels(ctx context.Context, name string) (labels.Set, error) {
	read, cached := c.namespaces.Get(name)
	if !cached {
		var namespace metav1.PartialObjectMetadata
		err := c.Get(ctx, Namespaces, "", name, &namespace)
		read = namespaceRead{namespace.Labels, err}
		c.namespaces.Add(name, read, time.Minute)
	}
	return read.(namespaceRead).labels, read.(namespaceRead).err
}

// ClusterRoles implements engine.Cluster. It lists the bindings once, when first asked.
func (c *Inspector) ClusterRoles(user string, groups []string, namespace string) ([]string, error) {
	grants, err := c.grants()
	return grants.Roles(user, groups, namespace), err
}
