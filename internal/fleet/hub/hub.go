// Package hub reads and writes a Hive hub: its clusters, their sync status, its sets, and a rollout's
// lock and state.
package hub

import (
	"context"
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"sync/atomic"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"

	"github.com/guardbee/guardbee/internal/fleet/inventory"
	"github.com/guardbee/guardbee/internal/fleet/transition"
	"github.com/guardbee/guardbee/internal/kube"
	"github.com/guardbee/guardbee/pkg/guardrail"
	"github.com/guardbee/guardbee/pkg/syncset"
)

const (
	deploymentsPath = "/apis/hive.openshift.io/v1/clusterdeployments"
	setsPath        = "/apis/hive.openshift.io/v1/selectorsyncsets"
	syncsPath       = "/apis/hiveinternal.openshift.io/v1alpha1/clustersyncs"

	// pageSize is the most clusters that Hive advises for a hub, so such a hub takes one call for each kind.
	pageSize = 1000
)

// Hub is a client for one hub.
type Hub struct {
	// Name is empty unless a fleet has several hubs.
	Name string

	client      *kube.Client
	sets        *kube.Follower[syncset.Set]
	deployments *kube.Follower[inventory.Deployment]
	syncs       *kube.Follower[clusterSync]
	greeted     atomic.Bool
}

type clusterSync struct {
	Metadata struct{ Namespace, Name string }
	Status   struct{ SelectorSyncSets []SyncEntry }
}

// New makes no request.
func New(config *rest.Config) (*Hub, error) {
	client, err := kube.NewWriter(config)
	if err != nil {
		return nil, err
	}
	client.PageSize = pageSize
	return &Hub{
		client: client,
		sets: &kube.Follower[syncset.Set]{Client: client, Path: setsPath, Key: func(set *syncset.Set) string {
			// The hub has already validated the resources, and a fault in another team's set must not stop us.
			_ = syncset.Normalize(set)
			return set.Name
		}},
		deployments: &kube.Follower[inventory.Deployment]{Client: client, Path: deploymentsPath,
			Key: func(d *inventory.Deployment) string { return path.Join(d.Metadata.Namespace, d.Metadata.Name) }},
		syncs: &kube.Follower[clusterSync]{Client: client, Path: syncsPath,
			Key: func(s *clusterSync) string { return path.Join(s.Metadata.Namespace, s.Metadata.Name) }},
	}, nil
}

func get[Object any](ctx context.Context, h *Hub, collection, name string) (Object, error) {
	return kube.Receive[Object](ctx, h.client.REST.Get().AbsPath(collection, name))
}

// put creates an object that has no resourceVersion. Otherwise it replaces exactly that version.
func put[Object metav1.Object](ctx context.Context, h *Hub, collection string, object Object) (Object, error) {
	request := h.client.REST.Post().AbsPath(collection)
	if object.GetResourceVersion() != "" {
		request = h.client.REST.Put().AbsPath(collection, object.GetName())
	}
	body, err := json.Marshal(object)
	if err != nil {
		return object, err
	}
	return kube.Receive[Object](ctx, request.Param("fieldManager", "guardbee").SetHeader("Content-Type", "application/json").Body(body))
}

// remove deletes exactly this version of an object.
func (h *Hub) remove(ctx context.Context, collection string, object metav1.Object) error {
	body, err := json.Marshal(metav1.NewRVDeletionPrecondition(object.GetResourceVersion()))
	if err != nil {
		return err
	}
	return h.client.REST.Delete().AbsPath(collection, object.GetName()).SetHeader("Content-Type", "application/json").Body(body).Do(ctx).Error()
}

func list[Item any](ctx context.Context, h *Hub, collection *kube.Follower[Item], visit func(*Item)) error {
	items, err := collection.Items(ctx)
	for _, item := range items {
		visit(item)
	}
	return h.explain(collection.Path, err)
}

func (h *Hub) explain(collection string, err error) error {
	if err != nil {
		return fmt.Errorf("cannot list %s on %s, which must be a Hive hub: %w", path.Base(collection), h.client.REST.Get().URL().Host, err)
	}
	return nil
}

// Sets lists every SelectorSyncSet.
func (h *Hub) Sets(ctx context.Context) (sets []syncset.Set, err error) {
	err = list(ctx, h, h.sets, func(set *syncset.Set) { sets = append(sets, *set) })
	return sets, err
}

// Inventory lists the sets and the clusters.
func (h *Hub) Inventory(ctx context.Context) (found inventory.Inventory, err error) {
	if found.Sets, err = h.Sets(ctx); err != nil {
		return found, err
	}
	err = list(ctx, h, h.deployments, func(d *inventory.Deployment) {
		cluster := d.Cluster()
		cluster.Hub = h.Name
		found.Clusters = append(found.Clusters, cluster)
	})
	return found, err
}

// SyncEntry is what a ClusterSync says about one set.
type SyncEntry struct {
	Name, Result, FailureMessage string
	ObservedGeneration           int64
	ResourcesToDelete            []struct{ APIVersion, Kind, Namespace, Name string }
}

// Snapshot is an Inventory with the ClusterSyncs, by the cluster's ID.
type Snapshot struct {
	inventory.Inventory
	Syncs map[string][]SyncEntry
}

// Lacking lists the clusters that a set selects, and to which Hive has yet to apply it as it is now.
func (s Snapshot) Lacking(name string) (ids []string) {
	set := syncset.IndexByName(s.Sets)[name]
	selector := guardrail.SelectorFrom(set.Spec.ClusterDeploymentSelector)
	applied := func(e SyncEntry) bool {
		return e.Name == name && e.ObservedGeneration == set.Generation && e.Result == "Success"
	}
	for _, cluster := range s.Clusters {
		if selector.Matches(cluster.Labels) && !slices.ContainsFunc(s.Syncs[cluster.ID()], applied) {
			ids = append(ids, cluster.ID())
		}
	}
	return ids
}

// HasLegacyRecords reports whether Hive would delete a cluster's objects if the sets of managed-cluster-validating-webhooks went.
func (s Snapshot) HasLegacyRecords(cluster inventory.Cluster) bool {
	return slices.ContainsFunc(s.Syncs[cluster.ID()], func(e SyncEntry) bool { return transition.IsLegacyName(e.Name) && len(e.ResourcesToDelete) > 0 })
}

// Snapshot makes three paged list calls, however many clusters there are. While the hub is followed, it makes none.
func (h *Hub) Snapshot(ctx context.Context) (snapshot Snapshot, err error) {
	if snapshot.Inventory, err = h.Inventory(ctx); err != nil {
		return snapshot, err
	}
	snapshot.Syncs = map[string][]SyncEntry{}
	err = list(ctx, h, h.syncs, func(sync *clusterSync) {
		snapshot.Syncs[inventory.Cluster{Hub: h.Name, Namespace: sync.Metadata.Namespace, Name: sync.Metadata.Name}.ID()] = sync.Status.SelectorSyncSets
	})
	return snapshot, err
}
