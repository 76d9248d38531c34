package exception

import (
	"context"
	"errors"
	"fmt"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/fleet/hub"
	"github.com/guardbee/guardbee/internal/fleet/inventory"
	"github.com/guardbee/guardbee/internal/fleet/transition"
	"github.com/guardbee/guardbee/internal/input"
	"github.com/guardbee/guardbee/internal/render/manifests"
	"github.com/guardbee/guardbee/pkg/guardrail"
	"github.com/guardbee/guardbee/pkg/syncset"
)

// namedLabel, followed by an exception's ID, is on the ClusterDeployments that were named for it. A set cannot
// select a cluster by name.
const namedLabel = "exception.guardbee.managed.openshift.io/"

// Grant is an exception that is ready to be written.
type Grant struct {
	Listed

	// Sets has one for the classic clusters, unless only hosted ones are named, and then those for hosted ones.
	Sets []syncset.Set `json:"-"`

	fleet     *config.Fleet
	exception config.Exception
	clusters  []inventory.Cluster
	named     bool
}

// Prepare checks an exception, and finds its clusters: those that are named, or else those that it selects.
// The same exception for the same clusters has the same ID, so granting it again changes its end.
func Prepare(fleet *config.Fleet, found inventory.Inventory, e config.Exception, names []string) (*Grant, error) {
	own := syncset.Labelled(found.Sets, syncset.FleetLabel, fleet.Names.Sets)
	if len(own) == 0 {
		return nil, fmt.Errorf("the hub has no set labelled %s=%s; give the fleet's --config", syncset.FleetLabel, fleet.Names.Sets)
	}
	if transition.IsOlder(own) {
		return nil, errors.New("the hub has the first release's sets, and that release takes no exceptions; roll this one out first")
	}
	inFleet := guardrail.Where(append(fleetSelector(fleet, own).Requirements(), guardrail.Requirement{Key: transition.UninstalledLabel, Operator: metav1.LabelSelectorOpDoesNotExist})...)
	g := &Grant{fleet: knowing(e.Guardrail, fleet, own), exception: e, named: len(names) > 0}
	if err := g.fleet.CheckException(e); err != nil {
		return nil, err
	}
	if e.Expired() {
		return nil, fmt.Errorf("the exception would end at %s, which has passed", e.Until)
	}
	for _, name := range names {
		cluster, err := inventory.Find(found.Members(), name)
		if err != nil {
			return nil, err
		}
		if !inFleet.Matches(cluster.Synced().Labels) {
			return nil, fmt.Errorf("%s is not in the fleet, whose clusters have %s", cluster.ID(), inFleet)
		}
		if !slices.Contains(ids(g.clusters), cluster.ID()) {
			g.clusters = append(g.clusters, cluster)
		}
	}
	var keys []string
	for _, cluster := range g.clusters {
		keys = append(keys, cluster.Key())
	}
	// The first word keeps it apart from an equal exception in the configuration, or two sets would hold its objects.
	id, requirements := e.ID(append([]string{"granted"}, slices.Sorted(slices.Values(keys))...)...), e.Clusters.Requirements()
	if g.named {
		requirements = []guardrail.Requirement{{Key: namedLabel + id, Operator: metav1.LabelSelectorOpExists}}
	}
	classic := syncset.ExceptionSet(g.fleet, id, e, guardrail.Where(append(inFleet.Requirements(), requirements...)...))
	if !g.named || slices.ContainsFunc(g.clusters, func(c inventory.Cluster) bool { return c.Hosted == nil }) {
		g.Sets = []syncset.Set{classic}
	}
	var err error
	if g.named {
		err = g.addNamedGuests(id, inFleet)
	} else {
		g.clusters = selected(found.Clusters, classic)
		err = g.addSelectedGuests(id, inFleet, found, own)
	}
	if err != nil {
		return nil, err
	}
	g.Listed = Listed{ExceptionSummary: e.Summary(id), Selector: selectorOf(g.Sets[0]).String(), Clusters: ids(g.clusters)}
	if len(g.clusters) == 0 {
		return g, fmt.Errorf("%w %s", errNoCluster, selectorOf(classic))
	}
	return g, nil
}

// errNoCluster comes with a Grant that is otherwise whole.
var errNoCluster = errors.New("no cluster has the labels")

// fleetSelector prefers the hub's to the configuration's, which whoever is on call may not have at hand.
func fleetSelector(fleet *config.Fleet, own []syncset.Set) *guardrail.Selector {
	if core := syncset.Filter(syncset.Labelled(own, syncset.RoleLabel, syncset.Prune), syncset.HoldsServer); len(core) == 1 {
		return selectorOf(core[0])
	}
	return fleet.ClusterSelector
}

// knowing is the fleet or, if that lacks a guardrail, the configuration of a server on the hub that has it. The hub's
// also comes before the defaults, which lack the fleet's classes.
func knowing(name string, fleet *config.Fleet, own []syncset.Set) *config.Fleet {
	if _, err := fleet.Guardrail(name); err == nil && !fleet.IsDefault() {
		return fleet
	}
	for _, set := range syncset.Filter(own, syncset.HoldsServer) {
		for _, resource := range set.Spec.Resources {
			var server appsv1.DaemonSet
			if syncset.RefOf(resource).Kind != "DaemonSet" || input.JSON.Unmarshal(resource.Raw, &server) != nil {
				continue
			}
			delivered, err := config.Parse(set.Name, []byte(server.Spec.Template.Annotations[manifests.ConfigurationAnnotation]))
			if err == nil {
				_, err = delivered.Guardrail(name)
			}
			if err == nil {
				delivered.Names = fleet.Names
				return delivered
			}
		}
	}
	return fleet
}

func selectorOf(set syncset.Set) *guardrail.Selector {
	return guardrail.SelectorFrom(set.Spec.ClusterDeploymentSelector)
}

// Write puts the exception on the hub. The sets come first, so that no label is left without one to revoke.
func (g *Grant) Write(ctx context.Context, h *hub.Hub, since hub.Snapshot) error {
	// An exception may be urgent, so it does not depend on the answer.
	user, _ := h.User(ctx)
	for _, set := range g.Sets {
		set.Annotations = labels.Merge(set.Annotations, labels.Set{grantedByKey: user})
		g.GrantedBy = granterOf(set)
		if err := h.PutSet(ctx, since, set); err != nil {
			return err
		}
	}
	if !g.named {
		return nil
	}
	var errs []error
	for _, cluster := range g.clusters {
		key, value := namedLabel+g.ID, "true"
		if cluster.Hosted != nil {
			key, value = hostedLabel(g.ID, cluster.Hosted.Management)
		}
		errs = append(errs, h.Label(ctx, cluster.Synced(), key, &value))
	}
	return errors.Join(errs...)
}

// Revoke takes exceptions off the hub. Hive then deletes their objects.
func Revoke(ctx context.Context, h *hub.Hub, found inventory.Inventory, fleet string, exceptions ...Listed) error {
	var errs []error
	sets := setsByID(found, fleet)
	for _, e := range exceptions {
		for _, cluster := range found.Clusters {
			forGuests, _ := hostedLabel(e.ID, cluster)
			for _, key := range []string{namedLabel + e.ID, forGuests} {
				if cluster.Labels.Has(key) {
					errs = append(errs, h.Label(ctx, cluster, key, nil))
				}
			}
		}
		for _, set := range sets[e.ID] {
			errs = append(errs, h.DeleteSet(ctx, set))
		}
	}
	return errors.Join(errs...)
}

// Clear revokes the granted exceptions that have expired, and returns them. A declared one is part of a release, and
// the next render empties its sets. Where the hub has gone back to the first release, which takes no exceptions, all have ended.
func Clear(ctx context.Context, hubs hub.Hubs, fleet string) ([]Listed, error) {
	reading := hubs.ReadInventories(ctx)
	cleared, errs := []Listed{}, []error{reading.Err()}
	for _, part := range reading.Parts {
		older := transition.IsOlder(syncset.Labelled(part.Sets, syncset.FleetLabel, fleet))
		ended := slices.DeleteFunc(List(part.Inventory, fleet), func(e Listed) bool { return e.Declared || !e.Expired && !older })
		if err := Revoke(ctx, part.Hub, part.Inventory, fleet, ended...); err != nil {
			errs = append(errs, part.Hub.Blame(err))
		} else {
			cleared = append(cleared, ended...)
		}
	}
	return Join(cleared), errors.Join(errs...)
}
