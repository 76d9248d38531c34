package syncset

import (
	"strings"

	hivev1 "github.com/openshift/hive/apis/hive/v1"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/render/manifests"
	"github.com/guardbee/guardbee/internal/render/region"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// Exception is the role of a set that `fleet except` has made. It has no FleetLabel, so it is in no release.
const Exception = "exception"

// ExceptionSet delivers one exception. Deleting the set removes the exception from its clusters.
func ExceptionSet(fleet *config.Fleet, id string, e config.Exception, clusters *guardrail.Selector) Set {
	set := NewSet(fleet.Names.Sets, Exception, id, clusters)
	set.Labels = map[string]string{RoleLabel: Exception, config.ExceptionKey: id}
	set.Spec.ResourceApplyMode, set.Spec.Resources = hivev1.SyncResourceApplyMode, embed(manifests.Exception(fleet, id, e)...)
	return set
}

// exceptions adds the sets of each exception in the configuration. Those of an expired one stay, empty, so that
// its objects go even where a pipeline never deletes a set.
func (r *renderer) exceptions() error {
	for _, e := range r.fleet.Exceptions {
		if err := r.hostedException(e); err != nil {
			return err
		}
		var resources []Resource
		if g, _ := r.fleet.Guardrail(e.Guardrail); !e.Expired() && g.Placement.Includes(guardrail.Classic) {
			resources = embed(manifests.Exception(r.fleet, e.ID(), e)...)
		}
		part, clusters := Exception+"-"+e.ID(), region.Where(e.Clusters)
		r.applyAlike(part, clusters, resources)
		r.prune(part, clusters, Stubs(resources))
	}
	return nil
}

// ExceptionOf gives the ID of the fleet's exception that a set is for, or "".
func ExceptionOf(set Set, fleet string) string {
	prefix := fleet + "-" + set.Labels[RoleLabel] + "-"
	if set.Labels[RoleLabel] != Exception {
		prefix += Exception + "-"
	}
	rest, found := strings.CutPrefix(set.Name, prefix)
	if !found {
		return ""
	}
	id, _, _ := strings.Cut(rest, ".")
	return id
}
