package hub

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/rest"

	"github.com/guardbee/guardbee/internal/fleet/inventory"
)

// Hubs are those of one fleet. There is at least one, and they have names only if there are several.
type Hubs []*Hub

// Of finds the hub that a cluster was read from.
func (hubs Hubs) Of(cluster inventory.Cluster) *Hub {
	return hubs[slices.IndexFunc(hubs, func(h *Hub) bool { return h.Name == cluster.Hub })]
}

// Only is a cluster's hub, as a fleet of its own.
func (hubs Hubs) Only(cluster inventory.Cluster) Hubs { return Hubs{hubs.Of(cluster)} }

// Visit is Hub.Visit on a cluster's own hub.
func (hubs Hubs) Visit(ctx context.Context, cluster inventory.Cluster, work func(*rest.Config) error) error {
	return hubs.Of(cluster).Visit(ctx, cluster, work)
}

// Follow has each hub's later reads come from watches, until stop is called.
func (hubs Hubs) Follow(ctx context.Context) (stop func()) {
	ctx, stop = context.WithCancel(ctx)
	for _, h := range hubs {
		h.sets.Follow(ctx)
		h.deployments.Follow(ctx)
		h.syncs.Follow(ctx)
	}
	return stop
}

// About puts the hub's name, if it has one, before a message.
func (h *Hub) About(message string) string {
	if h.Name == "" {
		return message
	}
	return "hub " + h.Name + ": " + message
}

// Blame puts the hub's name, if it has one, before an error, if there is one.
func (h *Hub) Blame(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s%w", h.About(""), err)
}

// Together does some work for each of a fleet's hubs at once, and joins the errors.
func Together[Part any](parts []Part, work func(i int, part Part) error) error {
	errs := make([]error, len(parts))
	var group sync.WaitGroup
	for i, part := range parts {
		group.Go(func() { errs[i] = work(i, part) })
	}
	group.Wait()
	return errors.Join(errs...)
}

// Reading is what a fleet's hubs hold.
type Reading struct {
	// Parts are from the hubs that answered, in the order of the hubs.
	Parts  []Part
	Unread []Unread
}

// Part is what one hub holds.
type Part struct {
	Hub *Hub
	Snapshot
}

// Unread is a hub that did not answer.
type Unread struct {
	Hub   string `json:"hub"`
	Error string `json:"error"`

	cause error
}

// Read takes a Snapshot of each hub.
func (hubs Hubs) Read(ctx context.Context) Reading {
	return hubs.read(ctx, func(h *Hub) (Snapshot, error) { return h.Snapshot(ctx) })
}

// ReadInventories is Read without the ClusterSyncs.
func (hubs Hubs) ReadInventories(ctx context.Context) Reading {
	return hubs.read(ctx, func(h *Hub) (snapshot Snapshot, err error) {
		snapshot.Inventory, err = h.Inventory(ctx)
		return snapshot, err
	})
}

func (hubs Hubs) read(ctx context.Context, read func(*Hub) (Snapshot, error)) (r Reading) {
	snapshots, errs := make([]Snapshot, len(hubs)), make([]error, len(hubs))
	_ = Together(hubs, func(i int, h *Hub) error { // The errors are in errs.
		if len(hubs) > 1 {
			errs[i] = h.greet(ctx)
		}
		if errs[i] == nil {
			snapshots[i], errs[i] = read(h)
		}
		return nil
	})
	for i, h := range hubs {
		if errs[i] == nil {
			r.Parts = append(r.Parts, Part{h, snapshots[i]})
		} else {
			r.Unread = append(r.Unread, Unread{h.Name, errs[i].Error(), h.Blame(errs[i])})
		}
	}
	return r
}

// greetingTimeout is how long a silent hub can hold up the others.
const greetingTimeout = 10 * time.Second

// greet makes one small request, unless the hub has answered it before.
func (h *Hub) greet(ctx context.Context) error {
	if h.greeted.Load() {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, greetingTimeout)
	defer cancel()
	err := h.client.REST.Get().AbsPath(deploymentsPath).Param("limit", "1").Do(ctx).Error()
	h.greeted.Store(err == nil)
	return h.explain(deploymentsPath, err)
}

// Err names the hubs that did not answer. It is nil if all did.
func (r Reading) Err() error { return Failure(r.Unread) }

// Failure is the error of a command that could not read some hubs.
func Failure(unread []Unread) error {
	var errs []error
	for _, u := range unread {
		errs = append(errs, u.cause)
	}
	return errors.Join(errs...)
}

// Clusters are those of all the hubs that answered.
func (r Reading) Clusters() (clusters []inventory.Cluster) {
	for _, part := range r.Parts {
		clusters = append(clusters, part.Clusters...)
	}
	return clusters
}

// Members are Clusters with the hosted clusters that have been listed.
func (r Reading) Members() (clusters []inventory.Cluster) {
	for _, part := range r.Parts {
		clusters = append(clusters, part.Members()...)
	}
	return clusters
}

// Inventory is that of one imaginary hub, on which each set selects only the clusters of the hub that it is from.
func (r Reading) Inventory() (all inventory.Inventory) {
	if len(r.Parts) == 1 {
		return r.Parts[0].Inventory
	}
	for _, part := range r.Parts {
		for _, cluster := range part.Clusters {
			cluster.Labels = labels.Merge(cluster.Labels, labels.Set{inventory.HubLabel(part.Hub.Name): ""})
			all.Clusters = append(all.Clusters, cluster)
		}
		for _, guest := range part.Guests {
			guest.Hosted = new(*guest.Hosted)
			guest.Hosted.Management.Labels = labels.Merge(guest.Hosted.Management.Labels, labels.Set{inventory.HubLabel(part.Hub.Name): ""})
			all.Guests = append(all.Guests, guest)
		}
		for _, set := range part.Sets {
			selector := &set.Spec.ClusterDeploymentSelector
			selector.MatchExpressions = append(slices.Clone(selector.MatchExpressions),
				metav1.LabelSelectorRequirement{Key: inventory.HubLabel(part.Hub.Name), Operator: metav1.LabelSelectorOpExists})
			all.Sets = append(all.Sets, set)
		}
	}
	return all
}
