package hypershift

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	registration "k8s.io/api/admissionregistration/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/render/manifests"
	"github.com/guardbee/guardbee/internal/render/region"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

// The phases of package-manifest.yaml.tmpl.
const (
	deployPhase     = "deploy"
	webhooksPhase   = "webhooks"
	policiesPhase   = "policies"
	protectionPhase = "protection"
	mutatingPhase   = "mutating-policies"
	monitoringPhase = "monitoring"
)

func bindingPhase(number int) string { return "binding-" + strconv.Itoa(number) }

// countsAnnotation has the number of each webhook's match conditions, for the package's probe.
const countsAnnotation = "guardbee.managed.openshift.io/match-conditions"

// guestVersionLabel is on no HostedCluster. GuestLabels adds it, so that one selector can say which guests get a Part.
const guestVersionLabel = "guardbee.managed.openshift.io/guest-version"

// Contents is what the package gives the guests of one ring. The fleet's sets carry a copy, because a hub cannot
// look into an image. Hubs store it, so its JSON must stay readable.
type Contents struct {
	// Digest covers all that the package installs. A package refuses one that it does not have.
	Digest string `json:"digest"`
	// Configuration is the server's.
	Configuration string `json:"configuration"`
	Blanks        blanks `json:"blanks"`
	Parts         []Part `json:"parts"`

	files    map[string]*file
	bindings int
}

// Part is some of a guest's objects.
type Part struct {
	// Guests get the objects if their GuestLabels meet one of these.
	Guests  []metav1.LabelSelector `json:"guests"`
	Objects []json.RawMessage      `json:"objects"`
}

var releaseForm = regexp.MustCompile(release)

// GuestLabels are a HostedCluster's labels, with the guest's version as the package reads it.
func GuestLabels(hostedCluster labels.Set, guestVersion string) labels.Set {
	if guestVersion == "" {
		guestVersion = hostedCluster[guardrail.VersionLabel]
	}
	if found := releaseForm.FindString(guestVersion); found != "" {
		return labels.Merge(hostedCluster, labels.Set{guestVersionLabel: found})
	}
	return hostedCluster
}

// Localize fills in, in the JSON of a Part's object, what package-operator would.
func (c *Contents) Localize(object []byte, namespace, serviceCA string) []byte {
	encode := func(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }
	return []byte(strings.NewReplacer(c.Blanks.namespaceInText(), namespace, encode(c.Blanks.serviceCA()), encode(serviceCA)).Replace(string(object)))
}

// NewContents renders one ring.
func NewContents(fleet *config.Fleet) (*Contents, error) {
	guardrails := fleet.On(guardrail.Hosted)
	for _, g := range guardrails {
		if g.Placement.MinVersion != "" || g.Placement.MaxVersion != "" {
			return nil, fmt.Errorf("the guardrail %s is placed by version, and a package does not always know its guest's version; "+
				"give it clusters: [classic], select HostedCluster labels instead, or exclude it", g.Name)
		}
	}
	server, err := manifests.NewServer(fleet, guardrail.Hosted, "")
	if err != nil {
		return nil, err
	}
	c := &Contents{Configuration: server.DaemonSet.Spec.Template.Annotations[manifests.ConfigurationAnnotation]}
	c.Blanks = newBlanks(c.Configuration)
	c.files = map[string]*file{"server": {blanks: c.Blanks}, "webhooks": {blanks: c.Blanks}, "policies": {blanks: c.Blanks}}
	controlPlane, err := controlPlaneObjects(server, c.Blanks)
	if err != nil {
		return nil, err
	}
	watching, err := monitoringObjects(fleet, c.Blanks)
	if err != nil {
		return nil, err
	}
	c.files["server"].add(nil, append(inPhase(deployPhase, controlPlane...), inPhase(monitoringPhase, watching...)...))
	c.addAdmission(fleet, manifests.Bundles(fleet, guardrails))

	hash := sha256.New()
	for _, name := range []string{"server", "webhooks", "policies"} {
		fmt.Fprintln(hash, c.files[name].body.String())
		err = errors.Join(err, c.files[name].err)
	}
	c.Digest = fmt.Sprintf("%.8x", hash.Sum(nil))
	return c, err
}

func (c *Contents) addAdmission(fleet *config.Fleet, bundles []manifests.Bundle) {
	webhooks, policies, endpoint := c.files["webhooks"], c.files["policies"], c.Blanks.endpoint(fleet)
	addWebhooks := func(guests region.Region, enforcement config.Enforcement) {
		for _, bundle := range bundles {
			c.add(webhooks, guests, bundle.Selector, bundle.Webhooks(endpoint, enforcement), func(configuration manifests.Object) string {
				closeWebhooks(configuration)
				return webhooksPhase
			})
		}
	}
	if !fleet.NativeEnabled() {
		addWebhooks(region.Everywhere, config.WebhookOnly)
		return
	}
	recent, native := nativeGuests(fleet)
	// Behind policies the webhooks have narrower match conditions, which an older guest could refuse. They still
	// get each request that a guardrail would refuse, so they need not wait for the policies.
	webhooks.action("if and (" + nativeCondition(fleet) + ") " + versionCondition(fleet.Native.MinVersion))
	addWebhooks(native.And(recent), config.WebhookAndNative)
	webhooks.action("else")
	addWebhooks(region.Everywhere.Without(native.And(recent)), config.WebhookOnly)
	webhooks.action("end")

	policies.action("if " + nativeCondition(fleet))
	for _, bundle := range bundles {
		c.add(policies, native, bundle.Selector, bundle.Policies(endpoint), func(object manifests.Object) string {
			if !closeBinding(object) {
				return policiesPhase
			}
			c.bindings++
			return bindingPhase(c.bindings)
		})
	}
	c.add(policies, native, nil, manifests.Protection(fleet), func(object manifests.Object) string {
		closeBinding(object)
		return protectionPhase
	})
	policies.action("if " + versionCondition(fleet.OldestWithMutatingPolicies()))
	for _, bundle := range bundles {
		if objects := bundle.MutatingPolicies(); len(objects) > 0 {
			c.add(policies, native.And(guestsFrom(fleet.MutatingGate())), bundle.Selector, objects, func(manifests.Object) string { return mutatingPhase })
		}
	}
	policies.action("end")
	policies.action("end")
}

// add writes objects to a file and to a Part. prepare may change each, and gives its phase.
func (c *Contents) add(f *file, guests region.Region, placement *guardrail.Selector, objects []manifests.Object, prepare func(manifests.Object) string) {
	var part Part
	for _, selector := range guests.And(region.Where(placement)) {
		part.Guests = append(part.Guests, *selector.LabelSelector())
	}
	for _, object := range objects {
		phase := prepare(object)
		fields, _ := manifests.Fields(object) // API objects always convert and encode.
		text, _ := json.Marshal(fields)
		part.Objects = append(part.Objects, text)
		inPhase(phase, object)
	}
	f.add(placement, objects)
	c.Parts = append(c.Parts, part)
}

// nativeGuests are those for which versionCondition holds, and those for which nativeCondition does.
func nativeGuests(fleet *config.Fleet) (recent, native region.Region) {
	recent = guestsFrom(fleet.NativeGate())
	unlabelled := region.Where(guardrail.Where(guardrail.Requirement{Key: NativeLabel, Operator: metav1.LabelSelectorOpDoesNotExist}))
	return recent, append(region.Where(guardrail.Where(guardrail.In(NativeLabel, "true"))), unlabelled.And(recent)...)
}

// guestsFrom selects guests as a selector on the version label does classic clusters.
func guestsFrom(versions *guardrail.Selector) region.Region {
	requirements := versions.Requirements()
	for i := range requirements {
		requirements[i].Key = guestVersionLabel
	}
	return region.Where(guardrail.Where(requirements...))
}

func inPhase(phase string, objects ...manifests.Object) []manifests.Object {
	for _, object := range objects {
		object.SetNamespace("")
		object.SetAnnotations(labels.Merge(object.GetAnnotations(), labels.Set{"package-operator.run/phase": phase}))
	}
	return objects
}

// closeBinding spells out the field that can narrow a binding. package-operator's server-side apply restores only what
// is rendered.
func closeBinding(object manifests.Object) (isBinding bool) {
	binding, isBinding := object.(*registration.ValidatingAdmissionPolicyBinding)
	if isBinding && binding.Spec.MatchResources == nil {
		binding.Spec.MatchResources = &registration.MatchResources{}
	}
	return isBinding
}

// closeWebhooks does the same for webhooks' selectors, and counts their match conditions.
func closeWebhooks(object manifests.Object) {
	var counts strings.Builder
	closeOne := func(name string, conditions int, selectors ...**metav1.LabelSelector) {
		fmt.Fprintf(&counts, " %s=%d;", name, conditions)
		for _, selector := range selectors {
			if *selector == nil {
				*selector = &metav1.LabelSelector{}
			}
		}
	}
	switch configuration := object.(type) {
	case *registration.ValidatingWebhookConfiguration:
		for i := range configuration.Webhooks {
			w := &configuration.Webhooks[i]
			closeOne(w.Name, len(w.MatchConditions), &w.NamespaceSelector, &w.ObjectSelector)
		}
	case *registration.MutatingWebhookConfiguration:
		for i := range configuration.Webhooks {
			w := &configuration.Webhooks[i]
			closeOne(w.Name, len(w.MatchConditions), &w.NamespaceSelector, &w.ObjectSelector)
		}
	}
	object.SetAnnotations(labels.Merge(object.GetAnnotations(), labels.Set{countsAnnotation: "by webhook:" + counts.String()}))
}
