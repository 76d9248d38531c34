package inventory

import (
	"errors"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/sets"
)

// Choice is the clusters that a command line names. The zero value is all of them.
type Choice struct {
	// Names are as Find takes them.
	Names []string
	// Selector is a label selector as kubectl takes it.
	Selector string
}

// IsEmpty reports whether the choice narrows nothing.
func (c *Choice) IsEmpty() bool {
	selector, err := labels.Parse(c.Selector)
	return len(c.Names) == 0 && err == nil && selector.Empty()
}

// Of picks the chosen clusters. It is an error if one that is named is not there, or if none is left.
func (c *Choice) Of(clusters []Cluster) ([]Cluster, error) {
	selector, err := labels.Parse(c.Selector)
	if err != nil {
		return nil, fmt.Errorf("--selector: %w", err)
	}
	named, ids := sets.New[string](), sets.New[string]()
	for _, cluster := range clusters {
		ids.Insert(cluster.ID())
	}
	for _, name := range c.Names {
		if ids.Has(name) {
			named.Insert(name)
			continue
		}
		cluster, err := Find(clusters, name)
		if err != nil {
			return nil, fmt.Errorf("--cluster: %w", err)
		}
		named.Insert(cluster.ID())
	}
	chosen := slices.DeleteFunc(slices.Clone(clusters), func(cluster Cluster) bool {
		return len(named) > 0 && !named.Has(cluster.ID()) || !cluster.IsStandIn() && !selector.Matches(cluster.Labels)
	})
	if len(chosen) == 0 && !c.IsEmpty() {
		return nil, errors.New("--selector: no ClusterDeployment on the hub has such labels")
	}
	return chosen, nil
}
