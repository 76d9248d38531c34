package verify

import (
	"errors"
	"fmt"
	"slices"

	registration "k8s.io/api/admissionregistration/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/render/hypershift"
	"github.com/guardbee/guardbee/internal/render/manifests"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

var enforcements = map[config.Enforcement]string{
	config.WebhookOnly:      "webhooks alone",
	config.WebhookAndNative: "policies and webhooks",
	config.NativeOnly:       "policies, with webhooks only for what a policy cannot do",
}

func expect(fleet *config.Fleet, set labels.Set, options Options, live *installed) (expected []*expectation, notes []string, err error) {
	topology := guardrail.Classic
	if options.Hosted {
		topology = guardrail.Hosted
	}
	how := asTheSetsDo
	if !options.Hosted {
		how = live.recognise(fleet)
	}
	if how != asTheSetsDo {
		notes = append(notes, fmt.Sprintf("guardbee was installed %s.", how))
	}
	if how == onKubernetes {
		fleet = manifests.OpenToInstaller(fleet)
	} else if set != nil && !options.Hosted && !fleet.ClusterSelector.Matches(set) {
		return nil, nil, fmt.Errorf("a cluster with these labels gets no guardrails, because it does not meet the fleet's selector, %s", fleet.ClusterSelector)
	}
	ring := fleet.RingOf(set)
	fleet = fleet.InRing(ring)
	guardrails, enforcement := fleet.Placed(topology, set), fleet.EnforcementOn(set)
	if options.Hosted && hostedGetsPolicies(fleet, set) {
		enforcement = config.WebhookAndNative
	} else if set == nil || options.Hosted || how == onKubernetes && !set.Has(guardrail.VersionLabel) {
		var basis string
		enforcement, basis = inferEnforcement(fleet, topology, live)
		notes = append(notes, fmt.Sprintf("Expecting %s, based on %s.", enforcements[enforcement], basis))
	}
	if how == byOLM {
		// The labels that a bundle was rendered for need not be all of the cluster's.
		guardrails = slices.DeleteFunc(fleet.On(topology), func(g *config.Guardrail) bool { return g.Placement.Gate() != nil && !live.has(g.Name, Policy, Webhook) })
		enforcement = min(enforcement, config.WebhookAndNative)
	} else if set == nil {
		guardrails = inferGuardrails(fleet, topology, live)
		notes = append(notes, "Without the cluster's labels, a guardrail that labels switch on is checked only if it is installed.")
		if len(fleet.Rings) > 1 {
			notes = append(notes, fmt.Sprintf("Without the cluster's labels, it is assumed to be in the ring %s.", ring.Name))
		}
	}

	rendered := manifests.Admission(fleet, guardrails, manifests.ServiceEndpoint(fleet), enforcement)
	if how == byOLM {
		rendered = renderForOLM(fleet, guardrails, enforcement, live)
	}
	withMutating := rendered
	if enforcement != config.WebhookOnly && fleet.MutatingGate().Matches(labels.Merge(live.labels(), set)) {
		withMutating = slices.Concat(rendered, manifests.MutatingPolicies(fleet, guardrails))
	}
	for _, g := range config.Phases(guardrails) {
		e := newExpectation(g.Program, withMutating, enforcement)
		if e.anyServer = options.Hosted || how == byOLM; e.templates != nil {
			e.templates.anyServer = e.anyServer
		}
		expected = append(expected, e)
	}
	// Plain Kubernetes gets no such policy.
	if enforcement != config.WebhookOnly && (live.openShift && how != onKubernetes || live.has(config.ProtectionName, Policy)) {
		rendered = append(rendered, manifests.Protection(fleet)...)
		expected = append(expected, protection(fleet, rendered))
	}
	if len(options.Only) == 0 {
		return expected, append(notes, unexpected(rendered, live)...), nil
	}
	expected, err = only(fleet, expected, options.Only)
	return expected, notes, err
}

// hostedGetsPolicies decides from a HostedCluster's labels. The package's configuration can also switch policies on.
func hostedGetsPolicies(fleet *config.Fleet, set labels.Set) bool {
	if value, labelled := set[hypershift.NativeLabel]; labelled {
		return fleet.NativeEnabled() && value == "true"
	}
	return fleet.EnforcementOn(set) != config.WebhookOnly
}

func inferGuardrails(fleet *config.Fleet, topology guardrail.Topology, live *installed) []*config.Guardrail {
	return slices.DeleteFunc(fleet.On(topology), func(g *config.Guardrail) bool {
		certain := len(g.Placement.Selector.Requirements()) == 0 && g.Placement.Gate().Matches(live.labels())
		return !certain && !live.has(g.Name, Policy, Webhook)
	})
}

// labels returns the ClusterDeployment labels that can be worked out from the cluster itself.
func (i *installed) labels() labels.Set {
	if i.release == "" {
		return nil
	}
	return labels.Set{guardrail.VersionLabel: i.release}
}

func inferEnforcement(fleet *config.Fleet, topology guardrail.Topology, live *installed) (enforcement config.Enforcement, basis string) {
	native, basis := slices.ContainsFunc(live.working, func(o workingObject) bool { return o.form == Policy }), "what is installed"
	if !native && live.release != "" && topology == guardrail.Classic {
		native, basis = fleet.EnforcementOn(live.labels()) != config.WebhookOnly, "the cluster's release, "+live.release
	}
	switch {
	case !native || !fleet.NativeEnabled():
		return config.WebhookOnly, basis
	case fleet.Native.OnlyWhere != nil && topology == guardrail.Classic && parksMore(fleet, live):
		return config.NativeOnly, basis
	}
	return config.WebhookAndNative, basis
}

// parksMore reports whether a classic cluster has a webhook parked that only a native-only cluster would have.
func parksMore(fleet *config.Fleet, live *installed) bool {
	parkedElsewhere := map[string]bool{}
	for _, enforcement := range []config.Enforcement{config.WebhookOnly, config.WebhookAndNative} {
		for _, object := range manifests.Admission(fleet, fleet.On(guardrail.Classic), manifests.ServiceEndpoint(fleet), enforcement) {
			for _, w := range webhooksOf(object) {
				parkedElsewhere[w.Name] = parkedElsewhere[w.Name] || w.parked()
			}
		}
	}
	return slices.ContainsFunc(live.webhooks, func(w webhook) bool {
		elsewhere, rendered := parkedElsewhere[w.Name]
		return w.parked() && rendered && !elsewhere
	})
}

// protection is the policy that guards guardbee itself. Its examples are made here, because they depend on the fleet's names.
func protection(fleet *config.Fleet, rendered []manifests.Object) *expectation {
	e := newExpectation(fleet.Protection(), rendered, config.NativeOnly)
	configMap := guardrail.Manifest(fmt.Sprintf(`{apiVersion: v1, kind: ConfigMap, metadata: {name: guardbee-example, namespace: %q}}`, fleet.Names.Namespace))
	e.examples = []guardrail.Example{
		{Name: "write in the server's namespace", Expect: guardrail.Refused, Object: configMap},
		{Name: "write there as Hive", Expect: guardrail.Admitted, Object: configMap, User: "system:admin"},
	}
	if i := slices.IndexFunc(rendered, func(object manifests.Object) bool {
		_, is := object.(*registration.ValidatingWebhookConfiguration)
		return is
	}); i >= 0 {
		e.examples = append(e.examples, guardrail.Example{Name: "delete a webhook configuration", Expect: guardrail.Refused, OldObject: guardrail.Manifest(
			fmt.Sprintf(`{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingWebhookConfiguration, metadata: {name: %q}}`, rendered[i].GetName()))})
	}
	return e
}

func unexpected(rendered []manifests.Object, live *installed) []string {
	expected := newInstalled()
	for _, object := range rendered {
		expected.add(object)
	}
	var notes []string
	for _, object := range live.working {
		if !slices.Contains(expected.working, object) {
			notes = append(notes, fmt.Sprintf("The %s of %s is installed in %s, though it is not expected here.", object.form, object.guardrail, object.name))
		}
	}
	return notes
}

func only(fleet *config.Fleet, expected []*expectation, names []string) ([]*expectation, error) {
	var errs []error
	for _, name := range names {
		if slices.ContainsFunc(expected, func(e *expectation) bool { return e.Name == name }) {
			continue
		}
		if _, err := fleet.Guardrail(name); err != nil && name != config.ProtectionName {
			errs = append(errs, err)
		} else {
			errs = append(errs, fmt.Errorf("%s is not expected on this cluster, so there is nothing to check", name))
		}
	}
	return slices.DeleteFunc(expected, func(e *expectation) bool { return !slices.Contains(names, e.Name) }), errors.Join(errs...)
}
