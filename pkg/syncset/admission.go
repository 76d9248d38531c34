package syncset

import (
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/render/manifests"
	"github.com/guardbee/guardbee/internal/render/region"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// The parts that deliver a bundle. Hive takes them in this order, which is that of their names: the
// webhooks must exist before they are patched, and be back at work before the policies are switched off.
const (
	webhooksPart   = "guardrail-webhooks"
	conditionsPart = "match-conditions"
	nativeOnlyPart = "native-only"
	noVersionPart  = "no-version"
	policiesPart   = "policies"
	mutatingPart   = "mutating-policies"
)

// stubs are those of some bundles' objects, in any ring.
type stubs struct{ webhooks, policies []Resource }

// admission adds the sets of every bundle. It returns the stubs that belong in the prune set core.
//
// Moving a stub to another prune set would delete its object on every cluster. So a guardrail that ships
// with a selector always has its own prune sets, and any other built-in one never has.
func (r *renderer) admission() []Resource {
	var shared stubs
	for _, bundle := range r.bundles() {
		suffix, clusters := suffixOf(bundle.Name), region.Where(bundle.Selector)
		made := r.bundle(bundle.Name, clusters)
		r.mutatingPolicies(bundle, clusters)
		if strings.HasPrefix(bundle.Name, manifests.OwnBundle) || slices.ContainsFunc(bundle.Guardrails, manifests.ShipsWithSelector) {
			r.prune("webhooks"+suffix, clusters, made.webhooks)
			r.prune(policiesPart+suffix, clusters.And(r.policiesOnRecord()), made.policies)
			continue
		}
		shared = stubs{append(shared.webhooks, made.webhooks...), append(shared.policies, made.policies...)}
	}
	r.prune(policiesPart, r.policiesOnRecord(), shared.policies)
	return shared.webhooks
}

// mutatingPolicies have sets of their own, since a kind that a cluster lacks fails its set. The webhooks do the same work, so
// the policies can come and go at any time.
func (r *renderer) mutatingPolicies(bundle manifests.Bundle, clusters region.Region) {
	if !slices.ContainsFunc(bundle.Guardrails, func(g *config.Guardrail) bool { return len(g.Mutations) > 0 }) {
		return
	}
	var all []Resource
	part := mutatingPart + suffixOf(bundle.Name)
	clusters = clusters.And(region.Where(r.fleet.MutatingGate()))
	r.apply(part, clusters, func(i int) content {
		policies := embed(r.rings[i].bundles[bundle.Name].MutatingPolicies()...)
		all = Including(all, Stubs(policies))
		return unedited(policies, false)
	})
	r.prune(part, clusters, all)
}

// bundles has those whose guardrails are all switched off too, and always the two with no selector. Their
// sets stay, empty, so that the change takes effect even where a pipeline never deletes a set.
func (r *renderer) bundles() []manifests.Bundle {
	bundles := manifests.Bundles(r.fleet, slices.DeleteFunc(slices.Clone(r.fleet.Guardrails), func(g *config.Guardrail) bool {
		return !g.Placement.Includes(guardrail.Classic) && !manifests.ShipsWithSelector(g)
	}))
	for _, name := range []string{manifests.BuiltInBundle, manifests.OwnBundle} {
		if !slices.ContainsFunc(bundles, func(b manifests.Bundle) bool { return b.Name == name }) {
			bundles = append(bundles, manifests.Bundle{Name: name})
		}
	}
	return bundles
}

func suffixOf(bundle string) string {
	if selector, own := strings.CutPrefix(bundle, manifests.OwnBundle); own {
		return ".own" + selector
	}
	if bundle == manifests.BuiltInBundle {
		return ""
	}
	return "-" + bundle
}

// policiesOnRecord is the clusters from which Hive must not delete the policies. Hive deletes before it
// applies, so a native-only cluster that lost its version label would be without either form for a moment.
// Where there can be such clusters, those with no version keep their policies, switched off.
func (r *renderer) policiesOnRecord() region.Region {
	requirements := r.fleet.NativeGate().Requirements()
	if r.nativeOnly() != nil {
		requirements = slices.DeleteFunc(requirements, func(r guardrail.Requirement) bool { return r.Operator == metav1.LabelSelectorOpExists })
	}
	return region.Where(guardrail.Where(requirements...))
}

func (r *renderer) nativeOnly() region.Region {
	if r.fleet.Native.OnlyWhere == nil {
		return nil
	}
	return region.Where(r.fleet.NativeGate()).And(region.Where(r.fleet.Native.OnlyWhere))
}

// bundle adds the apply sets of one bundle, for the clusters that get it.
func (r *renderer) bundle(name string, clusters region.Region) (all stubs) {
	var rendered []forms
	for i, ring := range r.rings {
		// Generating the CEL is most of a render's time, and few rings override a given bundle.
		if like := slices.IndexFunc(r.rings[:i], func(earlier ringView) bool { return earlier.agreesOn(name, ring) }); like >= 0 {
			rendered = append(rendered, rendered[like])
			continue
		}
		f := ring.forms(name, r.nativeOnly() != nil)
		rendered, all = append(rendered, f), stubs{Including(all.webhooks, Stubs(f.webhooks.resources)), Including(all.policies, f.policyStubs)}
	}
	suffix, native := suffixOf(name), region.Where(r.fleet.NativeGate())
	r.apply(webhooksPart+suffix, clusters, func(i int) content { return rendered[i].webhooks })
	r.apply(conditionsPart+suffix, clusters.Without(native), func(i int) content { return rendered[i].conditions })
	r.apply(nativeOnlyPart+suffix, clusters.And(r.nativeOnly()), func(i int) content { return rendered[i].nativeOnly })
	r.apply(noVersionPart+suffix, clusters.And(r.policiesOnRecord()).Without(native), func(i int) content { return content{resources: rendered[i].policyStubs} })
	r.apply(policiesPart+suffix, clusters.And(native.Without(r.nativeOnly())), func(i int) content { return rendered[i].policies })
	return all
}

// forms are what each part of a bundle holds in one ring.
type forms struct {
	webhooks, conditions, nativeOnly, policies content
	policyStubs                                []Resource
}

func (ring ringView) forms(name string, withNativeOnly bool) (f forms) {
	bundle, endpoint := ring.bundles[name], manifests.ServiceEndpoint(ring.fleet)
	plain := bundle.Webhooks(endpoint, config.WebhookOnly)
	f.webhooks, f.conditions = content{resources: withoutConditions(plain)}, narrowings(plain)
	if !ring.fleet.NativeEnabled() {
		f.policies, f.nativeOnly = f.conditions, f.conditions
		return f
	}
	policies := embed(bundle.Policies(endpoint)...)
	var protection content
	if name == manifests.BuiltInBundle {
		protection = unedited(embed(manifests.Protection(ring.fleet)...), true)
	}
	// The webhooks' patches come last, so the webhooks stay as they are if a policy cannot be applied.
	f.policies = unedited(policies, false).then(protection).then(narrowings(bundle.Webhooks(endpoint, config.WebhookAndNative)))
	if withNativeOnly {
		f.nativeOnly = unedited(policies, true).then(protection).then(narrowings(bundle.Webhooks(endpoint, config.NativeOnly)))
	}
	f.policyStubs = Stubs(f.policies.resources)
	return f
}

// IsNativeOnly reports whether a set delivers guardrails to clusters that have opted into native-only.
func IsNativeOnly(set Set) bool {
	return set.Labels[RoleLabel] == Apply && strings.HasPrefix(PartOf(set), nativeOnlyPart) && len(set.Spec.Resources) > 0
}
