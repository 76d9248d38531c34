package hosted

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/guardbee/guardbee/internal/fleet/inventory"
	"github.com/guardbee/guardbee/internal/fleet/predict"
	"github.com/guardbee/guardbee/pkg/guardrail"
	"github.com/guardbee/guardbee/pkg/syncset"
)

// AddDiff adds to a diff of a fleet's sets what they do to hosted clusters: to those of the inventory or, if it has
// none, to each kind.
func AddDiff(diff *predict.Diff, old, next []syncset.Set, found inventory.Inventory) {
	if len(next) == 0 {
		return
	}
	fleet := next[0].Labels[syncset.FleetLabel]
	was, will := ReleasesOf(old, fleet), ReleasesOf(next, fleet)
	clusters := slices.DeleteFunc(slices.Clone(found.Guests), inventory.Cluster.IsStandIn)
	derived := len(clusters) == 0
	managers := found.Clusters
	if len(managers) == 0 && len(was.sets)+len(will.sets) > 0 {
		managers = predict.Representatives(slices.Concat(was.sets, will.sets))
	}
	var left predict.Tally
	for _, management := range managers {
		if was.Of(management) != nil && will.Of(management) == nil {
			left.Add(predict.TallyOf(management.ID()))
			diff.Leaving = append(diff.Leaving, management.ID())
		}
	}
	if diff.Leaving = slices.Compact(slices.Sorted(slices.Values(diff.Leaving))); left.Clusters > 0 {
		diff.Notes = append(diff.Notes, fmt.Sprintf("Management clusters whose hosted clusters leave the fleet: %s. Those keep the package that they have, "+
			"and new ones get none; `guardbee fleet uninstall` removes it, if you run that first.", left))
	}
	if derived {
		clusters = managers
	}
	var changes [][2]*Release
	members := map[[2]*Release][]inventory.Cluster{}
	for _, cluster := range clusters {
		change := [2]*Release{was.Of(cluster), will.Of(cluster)}
		if change[1] != nil && !slices.Contains(changes, change) {
			changes = append(changes, change)
		}
		if !derived {
			members[change] = append(members[change], cluster)
		}
	}
	var diffs []predict.Diff
	for _, change := range changes {
		one := predict.Compare(change[0].withPackage(), change[1].withPackage(), members[change])
		// The rest is about Hive. package-operator removes nothing until the new revision works.
		diffs = append(diffs, predict.Diff{Clusters: one.Clusters, Affected: one.Affected, Guardrails: one.Guardrails, Objects: one.Objects, Hazards: []predict.Hazard{}})
	}
	if len(diffs) > 0 {
		diff.Hosted = new(predict.Sum(diffs...))
		diff.Hosted.Derived = derived
	}
}

// withPackage adds the Package itself to the release's Sets, so that a new image is a change.
func (r *Release) withPackage() predict.Sets {
	if r == nil {
		return nil
	}
	type record = map[string]any
	text, _ := json.Marshal(record{"apiVersion": "package-operator.run/v1alpha1", "kind": "Package", "metadata": record{"name": r.Name},
		"spec": record{"image": r.Package, "config": record{"image": r.Server, "contents": r.Digest}}}) // Text always encodes.
	set := syncset.NewSet(r.Set.Fleet, syncset.Apply, "package", guardrail.Where())
	set.Spec.Resources = []syncset.Resource{{Raw: text}}
	return r.Sets().With(predict.Parse([]syncset.Set{set}))
}
