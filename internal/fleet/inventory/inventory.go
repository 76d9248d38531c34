// Package inventory reads what guardbee needs to know about a hub's ClusterDeployments.
package inventory

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strconv"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/guardbee/guardbee/internal/input"
	"github.com/guardbee/guardbee/pkg/syncset"
)

// MaxFileBytes bounds an inventory file.
const MaxFileBytes = 2 << 30

// Cluster is one ClusterDeployment or, if Hosted is set, one HostedCluster.
type Cluster struct {
	// Hub is the name of its hub, where a fleet has several.
	Hub             string
	Namespace, Name string
	Labels          labels.Set
	// Skipped is why Hive does not sync the cluster, if it does not.
	Skipped Skip
	// KubeconfigSecret is the Secret, in Namespace, that Hive reaches the cluster with.
	KubeconfigSecret string
	Route            Route
	Hosted           *Hosted
}

// Route is how Hive reaches a cluster whose API is private. Either field may be empty.
type Route struct {
	// URL replaces the kubeconfig's server.
	URL string
	// Address is dialled in place of the server's host, on the server's port.
	Address string
}

// ID is NAMESPACE/NAME or, where a fleet has several hubs, HUB/NAMESPACE/NAME.
func (c Cluster) ID() string {
	if c.Hub == "" {
		return c.Key()
	}
	return c.Hub + "/" + c.Key()
}

// Key is NAMESPACE/NAME, after its management cluster's name if it is hosted. A hub stores that, since the next command may know the hub by another name.
func (c Cluster) Key() string {
	if c.Hosted != nil {
		return path.Join(c.Hosted.Management.Name, c.Namespace, c.Name)
	}
	return path.Join(c.Namespace, c.Name)
}

// HubLabelPrefix begins a label that is on no real ClusterDeployment, and that tells the hubs of one inventory apart.
const HubLabelPrefix = "hub.guardbee.managed.openshift.io/"

// HubLabel is that label for one hub, whose name may be any text.
func HubLabel(hub string) string {
	return fmt.Sprintf("%s%.8x", HubLabelPrefix, sha256.Sum256([]byte(hub)))
}

// Find finds a cluster by its name, its Key, its ID or its IDLabel.
func Find(clusters []Cluster, name string) (Cluster, error) {
	found := slices.DeleteFunc(slices.Clone(clusters), func(c Cluster) bool {
		return c.IsStandIn() || name == "" || !slices.Contains([]string{c.Name, path.Join(c.Namespace, c.Name), c.Key(), c.ID(), c.Labels[IDLabel]}, name)
	})
	if i := slices.IndexFunc(clusters, Cluster.IsStandIn); i >= 0 && len(found) == 0 {
		return Cluster{}, fmt.Errorf("found no cluster %q, and cannot list the hosted clusters of %s: %w", name, clusters[i].Hosted.Management.ID(), clusters[i].Hosted.Unlisted)
	}
	switch len(found) {
	case 0:
		return Cluster{}, fmt.Errorf("there is no ClusterDeployment %q, and no such hosted cluster", name)
	case 1:
		return found[0], nil
	}
	return Cluster{}, fmt.Errorf("%d clusters have the name %q; give one in full, such as %s", len(found), name, found[0].ID())
}

// Skip is a reason for which Hive leaves a cluster alone.
type Skip string

// The reasons.
const (
	Paused       Skip = "paused by annotation"
	Relocating   Skip = "relocating"
	Deleting     Skip = "being deleted"
	NotInstalled Skip = "not installed"
	Hibernating  Skip = "hibernating"
	Unreachable  Skip = "not answering"
)

// Deployment is the few fields of a ClusterDeployment that matter here. Hive's own type takes several
// times the memory.
type Deployment struct {
	Metadata struct {
		Namespace, Name, DeletionTimestamp string
		Labels                             labels.Set
		Annotations                        struct {
			SyncPause      string  `json:"hive.openshift.io/syncset-pause"`
			ReconcilePause string  `json:"hive.openshift.io/reconcile-pause"`
			Relocate       *string `json:"hive.openshift.io/relocate"`
		}
	}
	Spec struct {
		Installed       bool
		PowerState      string
		ClusterMetadata struct{ AdminKubeconfigSecretRef struct{ Name string } }

		ControlPlaneConfig struct{ APIURLOverride, APIServerIPOverride string }
	}
	Status struct{ Conditions []condition }
}

type condition struct{ Type, Status string }

// Cluster reads a Deployment as Hive's clustersync controller does.
func (d *Deployment) Cluster() Cluster {
	route := Route{Address: d.Spec.ControlPlaneConfig.APIServerIPOverride}
	if slices.Contains(d.Status.Conditions, condition{"ActiveAPIURLOverride", "True"}) {
		route.URL = d.Spec.ControlPlaneConfig.APIURLOverride
	}
	return Cluster{Namespace: d.Metadata.Namespace, Name: d.Metadata.Name, Labels: d.Metadata.Labels, Skipped: d.skipped(),
		KubeconfigSecret: d.Spec.ClusterMetadata.AdminKubeconfigSecretRef.Name, Route: route}
}

func (d *Deployment) skipped() Skip {
	isTrue := func(text string) bool {
		value, err := strconv.ParseBool(text)
		return err == nil && value
	}
	switch annotations := d.Metadata.Annotations; {
	case isTrue(annotations.SyncPause) || isTrue(annotations.ReconcilePause):
		return Paused
	case annotations.Relocate != nil:
		return Relocating
	case d.Metadata.DeletionTimestamp != "":
		return Deleting
	case !d.Spec.Installed:
		return NotInstalled
	case slices.Contains(d.Status.Conditions, condition{"Unreachable", "False"}):
		return ""
	case d.Spec.PowerState == "Hibernating":
		return Hibernating
	}
	return Unreachable
}

// Inventory is a hub's clusters and, where they are known, its sets.
type Inventory struct {
	Clusters []Cluster
	// Guests are the hosted clusters, once hosted.List has asked the management clusters for them.
	Guests []Cluster
	Sets   []syncset.Set
}

// Read reads what `oc get clusterdeployments -A` writes as YAML or JSON. The files may also hold SelectorSyncSets,
// and Templates of them.
func Read(paths []string, stdin io.Reader) (Inventory, error) {
	var found Inventory
	listed, sets := map[string]bool{}, syncset.Reader{KeepMissing: true}
	add := func(object input.Object) error {
		switch object.Kind {
		case "SelectorSyncSet", "Template":
			more, err := sets.Sets(object)
			found.Sets = append(found.Sets, more...)
			return err
		case "ClusterDeployment":
			var deployment Deployment
			if err := json.Unmarshal(object.JSON, &deployment); err != nil {
				return explain(err)
			}
			cluster := deployment.Cluster()
			id := cluster.ID()
			if cluster.Name == "" || listed[id] {
				return fmt.Errorf("the ClusterDeployment %q has no name, or is listed twice", id)
			}
			listed[id], found.Clusters = true, append(found.Clusters, cluster)
			return nil
		}
		return fmt.Errorf("a %s, where a ClusterDeployment was expected", object.Kind)
	}
	for _, path := range paths {
		if err := input.Each(path, stdin, MaxFileBytes, add); err != nil {
			return found, err
		}
	}
	if len(found.Clusters) == 0 {
		// With no clusters, every change would seem safe.
		return found, fmt.Errorf("%s: holds no ClusterDeployment; write them with `oc get clusterdeployments -A -o json`, and give that file as an --inventory", input.Name(paths[0]))
	}
	return found, nil
}

func explain(err error) error {
	if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%s holds a %s, where a %s was expected; a label's value such as true or 4.20 needs quotes",
			mistyped.Field, mistyped.Value, mistyped.Type.Kind())
	}
	return err
}
