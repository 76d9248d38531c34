// Package hub reads and writes a Hive hub: its clusters, their sync status, its sets, and a rollout's
// lock and state.
package hub

import (
	"context"
	"encoding/json"
	"fmt"
	"path"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"

	"github.com/guardbee/guardbee/internal/fleet/inventory"
	"github.com/guardbee/guardbee/internal/fleet/transition"
	"github.com/guardbee/guardbee/internal/kube"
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
type Hub struct{ client *kube.Client }

// New makes no request.
func New(config *rest.Config) (*Hub, error) {
	client, err := kube.NewWriter(config)
	if err == nil {
		client.PageSize = pageSize
	}
	return &Hub{client}, err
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

func list[Item any](ctx context.Context, h *Hub, collection string, visit func(*Item)) error {
	_, err := kube.List(ctx, h.client, collection, func(item *Item) error { visit(item); return nil })
	if err != nil {
		return fmt.Errorf("cannot list %s on %s, which must be a Hive hub: %w", path.Base(collection), h.client.REST.Get().URL().Host, err)
	}
	return nil
}

// Sets lists every SelectorSyncSet.
func (h *Hub) Sets(ctx context.Context) (sets []syncset.Set, err error) {
	err = list(ctx, h, setsPath, func(set *syncset.Set) {
		// The hub has already validated the resources, and a fault in another team's set must not stop us.
		_ = syncset.Normalize(set)
		sets = append(sets, *set)
	})
	return sets, err
}

// Inventory lists the sets and the clusters.
func (h *Hub) Inventory(ctx context.Context) (found inventory.Inventory, err error) {
	if found.Sets, err = h.Sets(ctx); err != nil {
		return found, err
	}
	err = list(ctx, h, deploymentsPath, func(d *inventory.Deployment) { found.Clusters = append(found.Clusters, d.Cluster()) })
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

// HasLegacyRecords reports whether Hive would delete a cluster's objects if the sets of managed-cluster-validating-webhooks went.
func (s Snapshot) HasLegacyRecords(cluster inventory.Cluster) bool {
	return slices.ContainsFunc(s.Syncs[cluster.ID()], func(e SyncEntry) bool { return transition.IsLegacyName(e.Name) && len(e.ResourcesToDelete) > 0 })
}

// Snapshot makes three paged list calls, however many clusters there are.
func (h *Hub) Snapshot(ctx context.Context) (snapshot Snapshot, err error) {
	if snapshot.Inventory, err = h.Inventory(ctx); err != nil {
		return snapshot, err
	}
	type clusterSync struct {
		Metadata struct{ Namespace, Name string }
		Status   struct{ SelectorSyncSets []SyncEntry }
	}
	snapshot.Syncs = map[string][]SyncEntry{}
	err = list(ctx, h, syncsPath, func(sync *clusterSync) {
		snapshot.Syncs[path.Join(sync.Metadata.Namespace, sync.Metadata.Name)] = sync.Status.SelectorSyncSets
	})
	return snapshot, err
}

// AdminConfig returns the credentials that Hive uses for a cluster.
func (h *Hub) AdminConfig(ctx context.Context, cluster inventory.Cluster) (*rest.Config, error) {
	secret, err := get[corev1.Secret](ctx, h, "/api/v1/namespaces/"+cluster.Namespace+"/secrets", cluster.KubeconfigSecret)
	if err != nil {
		return nil, fmt.Errorf("cannot read its admin kubeconfig: %w", err)
	}
	kubeconfig, err := clientcmd.Load(secret.Data["kubeconfig"])
	if err != nil || !selfContained(kubeconfig) {
		// The parser's error could quote the credentials.
		return nil, fmt.Errorf("the Secret %s holds no kubeconfig, or one that runs programs or reads files", cluster.KubeconfigSecret)
	}
	return clientcmd.NewDefaultClientConfig(*kubeconfig, nil).ClientConfig()
}

// selfContained reports whether a kubeconfig runs no program and reads no file. Otherwise anyone who can
// write a cluster's Secret could act on the machine that runs the rollout.
func selfContained(kubeconfig *clientcmdapi.Config) bool {
	for _, user := range kubeconfig.AuthInfos {
		if user.Exec != nil || user.AuthProvider != nil || user.TokenFile+user.ClientCertificate+user.ClientKey != "" {
			return false
		}
	}
	for _, cluster := range kubeconfig.Clusters {
		if cluster.CertificateAuthority != "" {
			return false
		}
	}
	return len(kubeconfig.Clusters) > 0
}
