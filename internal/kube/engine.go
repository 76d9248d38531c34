package kube

import (
	"context"
	"fmt"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/json"

	"github.com/guardbee/guardbee/internal/serve/cluster"
)

const cachedNamespaces = 256

type namespaceRead struct {
	labels labels.Set
	err    error
}

// NamespaceLabels implements engine.Cluster.
func (c *Client) NamespaceLabels(ctx context.Context, name string) (labels.Set, error) {
	read, cached := c.namespaces.Get(name)
	if !cached {
		var namespace metav1.PartialObjectMetadata
		name = strings.Clone(name)
		err := c.Get(ctx, corev1.SchemeGroupVersion.WithResource("namespaces"), "", name, &namespace)
		read = namespaceRead{namespace.Labels, err}
		c.namespaces.Add(name, read, time.Minute)
	}
	return read.(namespaceRead).labels, read.(namespaceRead).err
}

// ClusterRoles implements engine.Cluster. It lists the bindings once, when first asked.
func (c *Client) ClusterRoles(user string, groups []string, namespace string) ([]string, error) {
	all, err := c.grants()
	var roles []string
	for _, grants := range all {
		roles = append(roles, grants.Roles(user, groups, namespace)...)
	}
	return roles, err
}

func (c *Client) listGrants(ctx context.Context) ([]*cluster.Grants, error) {
	var all []*cluster.Grants
	for _, resource := range cluster.BindingResources {
		grants := cluster.NewGrants()
		err := c.Each(ctx, rbacv1.SchemeGroupVersion.WithResource(resource), func(text []byte) error {
			var binding unstructured.Unstructured
			if err := json.Unmarshal(text, &binding.Object); err != nil {
				return err
			}
			return grants.Put(&binding)
		})
		if err != nil {
			return nil, fmt.Errorf("listing %s: %w", resource, err)
		}
		all = append(all, grants)
	}
	return all, nil
}
