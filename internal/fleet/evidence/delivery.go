package evidence

import (
	"errors"
	"maps"
	"slices"
	"strings"

	registration "k8s.io/api/admissionregistration/v1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/fleet/drift"
	"github.com/guardbee/guardbee/internal/fleet/predict"
	"github.com/guardbee/guardbee/internal/fleet/status"
	"github.com/guardbee/guardbee/internal/inspect/verify"
	"github.com/guardbee/guardbee/internal/judge/engine"
	"github.com/guardbee/guardbee/internal/render/manifests"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// delivery is what a hub's sets give some clusters. Any release may have rendered the sets.
type delivery struct {
	verify.Delivered
	wanted drift.Wanted
	server appsv1.DaemonSet
	// unknown are the guardrails for which this program has no definition.
	unknown map[string]bool
	// countedBy has the policy whose metrics count a guardrail's violations, if it has one to itself.
	countedBy map[string]string
}

// deliveryOf reads one cluster's sets. The hub has no examples of a fleet's own guardrails, so those come from Local.
func (s *survey) deliveryOf(of status.Cluster, granted predict.Sets) (*delivery, error) {
	sets := of.Sets
	d := &delivery{unknown: map[string]bool{}, countedBy: map[string]string{}}
	cluster, err := sets.Cluster()
	if err != nil {
		return nil, err
	}
	var text string
	if servers := manifests.ObjectsOf[*appsv1.DaemonSet](cluster); len(servers) > 0 {
		d.server, text = *servers[0], servers[0].Spec.Template.Annotations[manifests.ConfigurationAnnotation]
	} else if of.Hosted == nil {
		return nil, errors.New("its sets hold no server")
	} else if contents, err := of.Release.Contents(); err != nil {
		return nil, err
	} else {
		text = contents.Configuration
	}
	d.Enforcement = cluster.Enforcement
	digests := map[string]string{}
	for _, configMap := range manifests.ObjectsOf[*corev1.ConfigMap](cluster) {
		if mountsConfigMap(d.server.Spec.Template, configMap.Name) {
			text = configMap.Data["guardbee.yaml"] // That is where the first release has the configuration.
		}
	}
	for _, object := range cluster.Objects {
		if labelled := labels.Set(object.GetLabels()); !labelled.Has(config.GuardrailLabel) || labelled.Has(config.ExceptionKey) {
			continue
		}
		d.Objects = append(d.Objects, object)
		for _, listed := range manifests.Listed(object.GetAnnotations()[manifests.GuardrailsAnnotation]) {
			if listed.Digest != manifests.NoDigest {
				digests[listed.Name] = listed.Digest
			}
		}
		_, isPolicy := object.(*registration.ValidatingAdmissionPolicy)
		// The policies that a fleet's own guardrails share have a dot in their names.
		if names := manifests.GuardrailsOf(object); len(names) == 1 && isPolicy && !strings.Contains(object.GetName(), ".") {
			d.countedBy[names[0]] = object.GetName()
		}
	}
	if len(d.Objects) == 0 {
		return nil, errors.New("its sets give it none of guardbee's guardrails")
	}
	d.Fleet = s.configurations.get(text, func() *config.Fleet { return s.parse(text) })
	d.define(sets.Guardrails(), digests, s.Local)
	exceptions, err := granted.Cluster()
	d.wanted = drift.Wanted{Objects: append(cluster.Objects, exceptions.Objects...), Sets: sets.With(granted), Prefix: d.Fleet.Names.Prefix, ByHive: of.Hosted == nil, ByOperator: of.Hosted != nil}
	return d, err
}

// on is the delivery as one of its clusters should have it.
func (d *delivery) on(cluster status.Cluster) verify.Delivered {
	delivered := d.Delivered
	delivered.Objects = cluster.Localize(d.Objects)
	return delivered
}

// parse falls back to the built-in guardrails. Their digests then show which of them the hub has as they ship.
func (s *survey) parse(text string) *config.Fleet {
	fleet, err := config.Parse("the hub's configuration", []byte(text))
	if err != nil {
		s.note("This guardbee cannot read the configuration that the hub gives some clusters, so use the release's own: " + err.Error())
		fleet, _ = config.Load("") // The defaults are part of the program.
	}
	return fleet
}

// define finds a program for each guardrail, in the mode that the hub gives it.
func (d *delivery) define(enforced map[string]predict.Enforced, digests map[string]string, local *config.Fleet) {
	d.OtherRelease = map[string]bool{}
	for _, name := range slices.Sorted(maps.Keys(enforced)) {
		if name == config.ProtectionName {
			d.OtherRelease[name] = d.Fleet.Protection().Digest() != digests[name]
			continue
		}
		var program engine.Program
		switch g, err := d.Fleet.Guardrail(name); {
		case err != nil:
			program, d.unknown[name] = *engine.New(guardrail.Guardrail{Name: name, Mode: enforced[name].Mode}, d.Fleet.Vocabulary), true
		case g.Mode != enforced[name].Mode:
			definition := g.Guardrail
			definition.Mode = enforced[name].Mode
			program = *engine.New(definition, d.Fleet.Vocabulary)
		default:
			program = *g.Program
		}
		if g, err := local.Guardrail(name); err == nil && !g.BuiltIn && !d.unknown[name] {
			program.Examples = g.Examples
		}
		if program.Mode != guardrail.Deny && d.countedBy[name] != "" {
			// An API server counts dry runs too, so probes would show up as warnings on every cluster.
			program.Examples = nil
		}
		d.Guardrails, d.OtherRelease[name] = append(d.Guardrails, &program), d.unknown[name] || program.Digest() != digests[name]
	}
}

func mountsConfigMap(pod corev1.PodTemplateSpec, name string) bool {
	return slices.ContainsFunc(pod.Spec.Volumes, func(v corev1.Volume) bool { return v.ConfigMap != nil && v.ConfigMap.Name == name })
}
