package inventory

import "slices"

// Hosted is what is particular to a hosted cluster. Its Cluster has the HostedCluster's namespace, name and labels.
type Hosted struct {
	// Management is the cluster that runs its control plane, in the namespace ControlPlane.
	Management   Cluster
	ControlPlane string
	Installed    Installed
	// Unlisted is set on a stand-in for all the hosted clusters of a management cluster that could not be asked.
	Unlisted error
}

// Installed is a control plane's Package. It is empty if there is none.
type Installed struct {
	Package, Server, Contents, ServiceCA string
	// Obstacle is why the Package is not at work as it is now, and Failed is true if waiting will not help.
	Obstacle string
	Failed   bool
	// Unpacked is true once package-operator has a valid package for the Package as it is now.
	Unpacked bool
}

// IDLabel is on ClusterDeployments and HostedClusters alike.
const IDLabel = "api.openshift.com/id"

// Synced is the cluster to which Hive applies a cluster's sets, and whose labels give it its ring.
func (c Cluster) Synced() Cluster {
	if c.Hosted != nil {
		return c.Hosted.Management
	}
	return c
}

// IsStandIn reports whether a cluster stands for hosted ones that could not be listed. They may have any labels.
func (c Cluster) IsStandIn() bool { return c.Hosted != nil && c.Hosted.Unlisted != nil }

// Members are the classic clusters, and then the hosted ones.
func (i Inventory) Members() []Cluster { return slices.Concat(i.Clusters, i.Guests) }
