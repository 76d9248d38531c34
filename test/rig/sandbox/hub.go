package sandbox

import (
	"context"
	"errors"

	hivev1 "github.com/openshift/hive/apis/hive/v1"
	hiveinternal "github.com/openshift/hive/apis/hiveinternal/v1alpha1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/guardbee/guardbee/test/rig/controlplane"
	"github.com/guardbee/guardbee/test/rig/fleettest"
	"github.com/guardbee/guardbee/test/rig/hivesim"
)

// Register gives a hub the ClusterDeployment, admin kubeconfig and ClusterSync of a cluster, in the namespace default.
func Register(ctx context.Context, hub *controlplane.Cluster, name string, set labels.Set, kubeconfig []byte, synced hiveinternal.ClusterSyncStatus) error {
	deployment := fleettest.Deployment(metav1.NamespaceDefault, name, set)
	sync := &hiveinternal.ClusterSync{ObjectMeta: metav1.ObjectMeta{Namespace: deployment.Namespace, Name: name}}
	secret := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: deployment.Namespace, Name: name + "-admin"}, Data: map[string][]byte{"kubeconfig": kubeconfig}}
	reachable := deployment.Status
	if err := errors.Join(hub.Client.Create(ctx, secret), hub.Client.Create(ctx, deployment), hub.Client.Create(ctx, sync)); err != nil {
		return err
	}
	deployment.Status, sync.Status = reachable, synced
	return errors.Join(hub.Client.Status().Update(ctx, deployment), hub.Client.Status().Update(ctx, sync))
}

// Pass makes one of Hive's passes over a registered cluster, with the hub's sets and labels as they are now, and
// records the result on the hub.
func Pass(ctx context.Context, hub *controlplane.Cluster, name string, hive *hivesim.Syncer) (hivesim.Result, error) {
	var sets hivev1.SelectorSyncSetList
	var deployment hivev1.ClusterDeployment
	var sync hiveinternal.ClusterSync
	key := client.ObjectKey{Namespace: metav1.NamespaceDefault, Name: name}
	if err := errors.Join(hub.Client.List(ctx, &sets), hub.Client.Get(ctx, key, &deployment), hub.Client.Get(ctx, key, &sync)); err != nil {
		return hivesim.Result{}, err
	}
	result := hive.Sync(ctx, sets.Items, deployment.Labels)
	sync.Status = result.Status
	return result, errors.Join(result.Err(), hub.Client.Status().Update(ctx, &sync))
}
