package transition

import (
	"reflect"
	"slices"

	registration "k8s.io/api/admissionregistration/v1"

	"github.com/guardbee/guardbee/internal/render/region"
	"github.com/guardbee/guardbee/pkg/syncset"
)

// Overlap gives the sets that a hub should have for a moment on its way to Step's, or nil if it can go straight there.
//
// A new webhook cannot be called until its CA bundle has been injected. So at first it fails open, and a webhook that
// hands a guardrail to another goes on judging it. Other rings keep their sets. Once the hub has these, Overlap gives nil.
func Overlap(current, next []syncset.Set, ring string) []syncset.Set {
	t, err := newTurn(current, next, ring)
	if err != nil && ring == AllRings {
		// A rollback's sets may be no complete release, and then go back as they were.
		t.unchanged, t.was, t.will = changes(current, syncset.Filter(next, func(set syncset.Set) bool { return set.Labels[syncset.PurposeLabel] != Withdrawn }))
		t.applied, err = syncset.Labelled(t.will, syncset.RoleLabel, syncset.Apply), nil
	}
	if err != nil || mixesLayouts(current, next) {
		return nil // Step reports the one, and sees to the other.
	}
	// With the old prune sets, a configuration that the step would delete has a stub, in whose place it can stay.
	step, err := t.stage()
	if err != nil {
		return nil // The fleet's selector moves sideways, which only a step of all rings can do.
	}
	current = syncset.Labelled(current, syncset.RoleLabel, syncset.Apply)
	m := movesBetween(current, step)
	var sets []syncset.Set
	for _, set := range step {
		sets = append(sets, m.split(set, current)...)
	}
	if !m.needed {
		return nil
	}
	// Conditions that are the same in both releases let the old guardrails' requests through already.
	unchanged := syncset.IndexByName(t.unchanged)
	for i, set := range sets {
		for key, clusters := range m.widened {
			if _, same := unchanged[set.Name]; !same && clusters.Overlaps(syncset.ClustersOf(set)) {
				sets[i] = syncset.WithoutNarrowing(sets[i], key.configuration, key.name)
			}
		}
	}
	syncset.SortByName(sets)
	return sets
}

// hook identifies a webhook, and with a guardrail, that guardrail's place in it.
type hook struct {
	configuration   syncset.Ref
	name, guardrail string
}

// hooksIn gives the clusters that have each webhook, and each place.
func hooksIn(sets []syncset.Set) map[hook]region.Region {
	found := map[hook]region.Region{}
	for _, set := range sets {
		for _, resource := range set.Spec.Resources {
			for _, w := range enforcing(resource) {
				for _, name := range append([]string{""}, w.Guardrails()...) {
					key := hook{syncset.RefOf(resource), w.Name, name}
					found[key] = append(found[key], syncset.ClustersOf(set)...)
				}
			}
		}
	}
	return found
}

func enforcing(resource syncset.Resource) []syncset.Webhook {
	if !enforces(syncset.RefOf(resource)) {
		return nil
	}
	return syncset.WebhooksOf(resource)
}

type moves struct {
	// added has the clusters on which a webhook is new, and arriving those on which a guardrail is new to some webhook.
	added    map[hook]region.Region
	arriving map[string]region.Region
	// widened has the clusters on which a webhook judges both its old guardrails and its new ones.
	widened map[hook]region.Region
	needed  bool
}

func movesBetween(current, step []syncset.Set) *moves {
	var served region.Region
	for _, set := range syncset.Filter(current, syncset.HoldsServer) {
		served = append(served, syncset.ClustersOf(set)...)
	}
	m, before := &moves{added: map[hook]region.Region{}, arriving: map[string]region.Region{}, widened: map[hook]region.Region{}}, hooksIn(current)
	for key, clusters := range hooksIn(step) {
		if fresh := clusters.Without(before[key]).And(served); key.guardrail == "" {
			m.added[key] = fresh
		} else {
			m.arriving[key.guardrail] = append(m.arriving[key.guardrail], fresh...)
		}
	}
	return m
}

// split gives a set of the step as it must be at first. Its clusters may come from several versions of it.
func (m *moves) split(set syncset.Set, current []syncset.Set) (pieces []syncset.Set) {
	if !isRole(set, syncset.Apply) || !slices.ContainsFunc(set.Spec.Resources, func(r syncset.Resource) bool { return enforces(syncset.RefOf(r)) }) {
		return []syncset.Set{set}
	}
	left, refs := syncset.ClustersOf(set), syncset.RefsOf(set)
	add := func(piece syncset.Set, clusters region.Region) {
		for _, selector := range clusters {
			if piece.Spec.ClusterDeploymentSelector = *selector.LabelSelector(); len(pieces) > 0 {
				piece.Name = nameOfPiece(set, selector)
			}
			pieces = append(pieces, piece)
		}
	}
	for _, old := range current {
		if !slices.ContainsFunc(old.Spec.Resources, func(r syncset.Resource) bool { return refs[syncset.RefOf(r)] }) {
			continue
		}
		if piece, changed := m.atFirst(set, old, left.And(syncset.ClustersOf(old))); changed {
			add(piece, left.And(syncset.ClustersOf(old)))
			left = left.Without(syncset.ClustersOf(old))
		}
	}
	piece, changed := m.atFirst(set, syncset.Set{}, left)
	if !changed && len(pieces) == 0 {
		return []syncset.Set{set}
	}
	add(piece, left)
	return pieces
}

// atFirst is a set for some clusters that had the old one.
func (m *moves) atFirst(set, old syncset.Set, clusters region.Region) (_ syncset.Set, changed bool) {
	set.Spec.Resources = slices.Clone(set.Spec.Resources)
	for i, resource := range set.Spec.Resources {
		ref, webhooks, edited := syncset.RefOf(resource), enforcing(resource), false
		for j, w := range webhooks {
			if w.FailsClosed() && m.added[hook{ref, w.Name, ""}].Overlaps(clusters) {
				webhooks[j].FailurePolicy, edited = new(registration.Ignore), true
			}
		}
		if j := slices.IndexFunc(old.Spec.Resources, func(r syncset.Resource) bool { return syncset.RefOf(r) == ref }); j >= 0 {
			for _, was := range enforcing(old.Spec.Resources[j]) {
				if kept := m.keepJudging(ref, was, webhooks, clusters); kept != nil {
					webhooks, edited = kept, true
				}
			}
			if syncset.IsInert(resource) {
				resource = old.Spec.Resources[j]
			}
		}
		if edited {
			set.Spec.Resources[i], changed, m.needed = syncset.WithWebhooks(resource, webhooks), true, true
		}
	}
	return set, changed
}

// keepJudging gives a configuration's webhooks such that an old one still judges what it hands over. It is nil if that is nothing.
func (m *moves) keepJudging(configuration syncset.Ref, was syncset.Webhook, webhooks []syncset.Webhook, clusters region.Region) []syncset.Webhook {
	i := slices.IndexFunc(webhooks, func(w syncset.Webhook) bool { return w.Name == was.Name })
	leaving := slices.DeleteFunc(was.Guardrails(), func(name string) bool {
		// With other rules, a guardrail that stays may still hand some of its requests over.
		stays := i >= 0 && slices.Contains(webhooks[i].Guardrails(), name) && reflect.DeepEqual(webhooks[i].Rules, was.Rules)
		return stays || !m.arriving[name].Overlaps(clusters)
	})
	if len(leaving) == 0 {
		return nil
	}
	if i < 0 {
		return append(webhooks, was)
	}
	key := hook{configuration, was.Name, ""}
	m.widened[key] = append(m.widened[key], clusters...)
	webhooks[i] = webhooks[i].StillJudging(leaving, was)
	return webhooks
}
