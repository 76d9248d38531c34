package exception

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/guardbee/guardbee/internal/fleet/hosted"
	"github.com/guardbee/guardbee/internal/fleet/inventory"
	"github.com/guardbee/guardbee/pkg/guardrail"
	"github.com/guardbee/guardbee/pkg/syncset"
)

// hostedLabel is on a management cluster some of whose hosted clusters were named for an exception. Its value tells
// management clusters apart, since two may have control planes of one name.
func hostedLabel(id string, management inventory.Cluster) (key, value string) {
	return namedLabel + id + "." + syncset.HostedPart, fmt.Sprintf("%.4x", sha256.Sum256([]byte(management.Key())))
}

// addNamedGuests makes a set for each management cluster of the named clusters.
func (g *Grant) addNamedGuests(id string, inFleet *guardrail.Selector) error {
	var managers []inventory.Cluster
	controlPlanes := map[string][]string{}
	for _, cluster := range g.clusters {
		if cluster.Hosted == nil {
			continue
		}
		management := cluster.Hosted.Management
		if controlPlanes[management.Key()] == nil {
			managers = append(managers, management)
		}
		controlPlanes[management.Key()] = append(controlPlanes[management.Key()], cluster.Hosted.ControlPlane)
	}
	for _, management := range managers {
		key, value := hostedLabel(id, management)
		selector := guardrail.Where(append(inFleet.Requirements(), guardrail.In(key, value))...)
		if err := g.addHostedSet(id, "-"+value, selector, controlPlanes[management.Key()]); err != nil {
			return err
		}
	}
	return nil
}

// addSelectedGuests makes one set for all management clusters, if the hub gives the guardrail to hosted clusters.
func (g *Grant) addSelectedGuests(id string, inFleet *guardrail.Selector, found inventory.Inventory, own []syncset.Set) error {
	releases := hosted.ReleasesOf(own, g.fleet.Names.Sets)
	if !slices.ContainsFunc(found.Clusters, func(c inventory.Cluster) bool {
		release := releases.Of(c)
		return release != nil && release.Sets().ByGuardrail()[g.exception.Guardrail] != nil
	}) {
		return nil
	}
	for _, set := range syncset.Filter(own, syncset.IsHostedPrune) {
		if err := g.addHostedSet(id, "", guardrail.Where(append(inFleet.Requirements(), selectorOf(set).Requirements()...)...), nil); err != nil {
			return err
		}
		g.clusters = append(g.clusters, covered(found, g.Sets[len(g.Sets)-1])...)
	}
	return nil
}

func (g *Grant) addHostedSet(id, suffix string, managers *guardrail.Selector, controlPlanes []string) (err error) {
	set := syncset.ExceptionSet(g.fleet, id, g.exception, managers)
	set.Name += "." + syncset.HostedPart + suffix
	set.Spec.Resources, err = syncset.HostedException(g.fleet, id, g.exception, controlPlanes)
	g.Sets = append(g.Sets, set)
	return err
}

// ForGuests reports whether one of an exception's sets is for management clusters, on behalf of their hosted clusters.
func ForGuests(set syncset.Set) bool { return strings.Contains(set.Name, "."+syncset.HostedPart) }

// covered are the clusters to which a set gives its exception.
func covered(found inventory.Inventory, set syncset.Set) []inventory.Cluster {
	if !ForGuests(set) {
		return selected(found.Clusters, set)
	}
	annotations := syncset.Header(set.Spec.Resources[0]).Annotations
	var selector metav1.LabelSelector
	_ = json.Unmarshal([]byte(annotations[syncset.GuestsAnnotation]), &selector) // Without one, it is listed for all.
	guests, controlPlanes := guardrail.SelectorFrom(selector), annotations[syncset.ControlPlanesAnnotation]
	return slices.DeleteFunc(selected(found.Guests, set), func(guest inventory.Cluster) bool {
		named := controlPlanes == "" || slices.Contains(strings.Split(controlPlanes, ","), guest.Hosted.ControlPlane)
		return !guest.IsStandIn() && (!named || !guests.Matches(guest.Labels))
	})
}
