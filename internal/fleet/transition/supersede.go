package transition

import (
	"bytes"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/guardbee/guardbee/internal/render/manifests"
	"github.com/guardbee/guardbee/internal/render/region"
	"github.com/guardbee/guardbee/pkg/syncset"
)

// A new webhook configuration does nothing until its CA bundle has been injected and the server knows its
// paths. So when guardrails move to another configuration, their old one has to outlive the change.

// Supersedes reports whether a step keeps old objects that a later one must remove.
func Supersedes(step []syncset.Set) bool {
	return len(syncset.Labelled(step, syncset.PurposeLabel, Superseded)) > 0
}

// superseded makes the sets that keep, on some clusters, the current objects that next replaces with others:
// a webhook configuration wherever next has all of its guardrails, and the ConfigMap that old pods mount.
func superseded(current, next []syncset.Set, clusters region.Region) []syncset.Set {
	inNext, withWebhook := holdersIn(next), map[string]region.Region{}
	var fleet region.Region
	for _, set := range syncset.Labelled(next, syncset.RoleLabel, syncset.Apply) {
		selected := syncset.ClustersOf(set)
		if syncset.HoldsServer(set) {
			fleet = append(fleet, selected...)
		}
		for _, configuration := range webhookConfigurations(set) {
			for _, name := range manifests.GuardrailsOf(configuration) {
				withWebhook[name] = append(withWebhook[name], selected...)
			}
		}
	}
	mixed := mixesLayouts(current, next)
	kept := newTemporary(next[0].Labels[syncset.FleetLabel], syncset.Apply, Superseded, "")
	for _, set := range syncset.Labelled(current, syncset.RoleLabel, syncset.Apply) {
		// No prune set has a carried object, so it stays on its clusters without help.
		if set.Labels[syncset.PurposeLabel] == Carried {
			continue
		}
		for _, resource := range set.Spec.Resources {
			ref := syncset.RefOf(resource)
			if inNext[ref] != nil || syncset.IsInert(resource) {
				continue
			}
			switch where := syncset.ClustersOf(set).And(clusters); {
			case ref.Kind == "ConfigMap":
				kept.add(where.And(fleet), resource)
			case enforces(ref):
				// The first release's server is about to take over, and does not know a shared webhook's path.
				if mixed && listsGuardrails(syncset.Header(resource)) {
					resource = failOpen(resource)
				}
				kept.add(withAll(where, manifests.GuardrailsOf(syncset.Header(resource)), withWebhook), resource)
			}
		}
	}
	return kept.list()
}

// withAll narrows some clusters to those that have each of the guardrails.
func withAll(clusters region.Region, guardrails []string, placed map[string]region.Region) region.Region {
	if len(guardrails) == 0 {
		return nil
	}
	for i, name := range guardrails {
		if i == 0 || !slices.Equal(placed[name], placed[guardrails[i-1]]) {
			clusters = clusters.And(placed[name])
		}
	}
	return clusters
}

// complete is next on every cluster, with the sets that keep superseded objects, and those objects' stubs.
func complete(current, next, kept []syncset.Set) ([]syncset.Set, error) {
	if len(kept) == 0 {
		return next, nil
	}
	held, wanted := holdersIn(kept), syncset.IndexByName(next)
	var records []syncset.Set
	for _, set := range stubSets(current) {
		set.Spec.Resources = slices.DeleteFunc(slices.Clone(set.Spec.Resources), func(r syncset.Resource) bool { return held[syncset.RefOf(r)] == nil })
		if stays, found := wanted[set.Name]; found {
			stays.Spec.Resources = syncset.Including(stays.Spec.Resources, set.Spec.Resources)
			wanted[set.Name] = stays
		} else if len(set.Spec.Resources) > 0 {
			records = append(records, set)
		}
	}
	applied := syncset.Filter(next, func(set syncset.Set) bool { return isRole(set, syncset.Apply) || syncset.Merged(set) })
	return withPruneSets(slices.Concat(applied, kept), records, syncset.Sorted(wanted))
}

// enforces is true of webhook configurations, except those that only count violations.
func enforces(ref syncset.Ref) bool {
	return ref.IsWebhooks() && !strings.HasSuffix(ref.Name, manifests.CountSuffix)
}

func webhookConfigurations(set syncset.Set) (headers []*metav1.PartialObjectMetadata) {
	for _, resource := range set.Spec.Resources {
		if enforces(syncset.RefOf(resource)) && !syncset.IsInert(resource) {
			headers = append(headers, syncset.Header(resource))
		}
	}
	return headers
}

// mixesLayouts reports whether some of the webhooks are from before bundles: the first release's, or those of
// managed-cluster-validating-webhooks. Their servers answer 404 on a path that they do not know.
func mixesLayouts(current, next []syncset.Set) bool {
	listed := map[bool]bool{}
	for _, set := range slices.Concat(current, next) {
		for _, configuration := range webhookConfigurations(set) {
			listed[listsGuardrails(configuration)] = true
		}
	}
	return len(listed) > 1
}

// besideTheOtherLayout is a release as it must be while clusters still have objects or pods of the other layout.
// Its new webhook configurations fail open, since at first they have no CA bundle, and the old server may not know
// their paths. If it is the first release, it also undoes what patches have added to its configurations.
func besideTheOtherLayout(current, release []syncset.Set) []syncset.Set {
	failsClosed := map[syncset.Ref]bool{}
	for _, set := range current {
		for _, resource := range set.Spec.Resources {
			if ref := syncset.RefOf(resource); ref.IsWebhooks() && bytes.Contains(resource.Raw, failClosed) {
				failsClosed[ref] = true
			}
		}
	}
	release = slices.Clone(release)
	for i, set := range release {
		release[i].Spec.Resources = slices.Clone(set.Spec.Resources)
		for j, resource := range set.Spec.Resources {
			if ref := syncset.RefOf(resource); ref.IsWebhooks() && !failsClosed[ref] {
				release[i].Spec.Resources[j] = failOpen(resource)
			}
		}
		if configurations := webhookConfigurations(set); len(configurations) > 0 && !listsGuardrails(configurations[0]) {
			release[i] = syncset.Unnarrow(release[i])
		}
	}
	return release
}

func listsGuardrails(configuration *metav1.PartialObjectMetadata) bool {
	return metav1.HasAnnotation(configuration.ObjectMeta, manifests.GuardrailsAnnotation)
}

// failClosed cannot match a user's text, because quotes within a JSON string are escaped.
var failClosed = []byte(`"failurePolicy":"Fail"`)

func failOpen(configuration syncset.Resource) syncset.Resource {
	return syncset.Resource{Raw: bytes.ReplaceAll(configuration.Raw, failClosed, []byte(`"failurePolicy":"Ignore"`))}
}
