// Package olm renders a registry+v1 bundle, a file-based catalog that holds it, and the Template
// that subscribes a fleet to that catalog.
package olm

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/version"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/render/manifests"
	"github.com/guardbee/guardbee/pkg/guardrail"
	"github.com/guardbee/guardbee/pkg/syncset"
	"github.com/guardbee/guardbee/templates"
)

// Options describe a release.
type Options struct {
	// Image is the server's.
	Image string
	// BundleImage defaults to Image's repository with -bundle:vVERSION.
	BundleImage string
	// Version is X.Y.Z or X.Y.Z-PRERELEASE.
	Version string
	// Replaces is an optional earlier version. Every earlier one can upgrade without it.
	Replaces string
	// Labels choose among the guardrails that have a cluster selector. With nil, those are all left out.
	Labels labels.Set
	Ring   config.Ring
}

// Bundle is a rendered release.
type Bundle struct {
	// Files are by path. The paths are the same for every fleet and release.
	Files map[string][]byte
	// Guardrails are those in the bundle, and LeftOut the classic ones that need other labels.
	Guardrails, LeftOut []*config.Guardrail
	// Notes say what OLM cannot carry, and what follows from that.
	Notes []string
}

// release is the data for the files in templates/. Its fields have been checked, so they are safe in quotes.
type release struct {
	Options
	config.Names
	Package, Channel string
	// NeedsPolicies is true for a bundle that goes only to clusters that get policies, and relies on them.
	NeedsPolicies bool
}

var (
	// The version becomes part of an object's name, and that name is also used as a label's value.
	versionForm = regexp.MustCompile(`^\d+\.\d+\.\d+(-[a-z0-9]+([.-][a-z0-9]+)*)?$`)
	imageForm   = regexp.MustCompile(`^([\w.-]+(?::\d+)?(?:/[\w.-]+)+|[\w.-]+)(:\w[\w.-]*)?(@\w+:[0-9a-f]+)?$`)
)

const maxVersionLength = 40

func newRelease(fleet *config.Fleet, o Options) (release, error) {
	o.Version, o.Replaces = strings.TrimPrefix(o.Version, "v"), strings.TrimPrefix(o.Replaces, "v")
	current, err := parseVersion(o.Version)
	if err != nil {
		return release{}, err
	}
	if o.Replaces != "" {
		earlier, err := parseVersion(o.Replaces)
		if err != nil {
			return release{}, err
		}
		if !earlier.LessThan(current) {
			return release{}, fmt.Errorf("version %s cannot replace %s, which is not earlier", o.Version, o.Replaces)
		}
	}
	o.BundleImage = cmp.Or(o.BundleImage, imageForm.ReplaceAllString(o.Image, "${1}-bundle:v"+o.Version))
	for _, image := range []string{o.Image, o.BundleImage} {
		if !imageForm.MatchString(image) {
			return release{}, fmt.Errorf("%q is not an image reference, REPOSITORY[:TAG][@DIGEST]; OLM fills in no parameters", image)
		}
	}
	return release{o, fleet.Names, "guardbee", "stable", fleet.EnforcementOn(o.Labels) != config.WebhookOnly}, nil
}

func parseVersion(text string) (*version.Version, error) {
	parsed, err := version.ParseSemantic(text)
	if err != nil || !versionForm.MatchString(text) || len(text) > maxVersionLength {
		return nil, fmt.Errorf("a version is X.Y.Z or X.Y.Z-prerelease, in lower case and at most %d characters, not %q", maxVersionLength, text)
	}
	return parsed, nil
}

// Render renders a release.
func Render(fleet *config.Fleet, options Options) (*Bundle, error) {
	r, err := newRelease(fleet, options)
	if err != nil {
		return nil, err
	}
	fleet = fleet.InRing(options.Ring)
	b := &Bundle{Files: map[string][]byte{}}
	for _, g := range fleet.On(guardrail.Classic) {
		if selector := g.Placement.Gate(); selector == nil || options.Labels != nil && selector.Matches(options.Labels) {
			b.Guardrails = append(b.Guardrails, g)
		} else {
			b.LeftOut = append(b.LeftOut, g)
		}
	}
	b.Notes = b.notes(r)

	server, err := manifests.NewServer(fleet, guardrail.Classic, r.Image)
	if err != nil {
		return nil, err
	}
	csv, err := serviceVersion(fleet, r, server, b.Guardrails)
	if err != nil {
		return nil, err
	}
	// OLM makes the Service for reviews itself.
	metrics := server.Service
	metrics.Annotations = nil
	metrics.Spec.Ports = slices.DeleteFunc(metrics.Spec.Ports, func(port corev1.ServicePort) bool { return port.Name != "metrics" })
	for _, object := range []manifests.Object{csv, metrics, server.DisruptionBudget()} {
		object.SetNamespace("")
		kind := strings.ToLower(object.GetObjectKind().GroupVersionKind().Kind)
		text, err := manifests.YAML([]manifests.Object{object})
		if err != nil {
			return nil, err
		}
		b.Files["manifests/"+r.Package+"."+kind+".yaml"] = text[len("---\n"):]
	}
	for path, skeleton := range map[string]string{"metadata/annotations.yaml": "olm-annotations.yaml.tmpl", "catalog/catalog.yaml": "olm-catalog.yaml.tmpl"} {
		if b.Files[path], err = templates.Execute(skeleton, r, nil); err != nil {
			return nil, err
		}
	}
	b.Files[syncset.TemplateFile], err = deliveryTemplate(fleet, r, server.Namespace, b.Guardrails)
	return b, err
}

func (b *Bundle) notes(r release) []string {
	notes := []string{
		"OLM cannot carry matchConditions: exempt and out-of-scope requests reach the server, which gives the same verdicts",
		"a bundle cannot carry native policies or keep its certificate through an upgrade: the Template does both, so install it through Hive",
	}
	about := func(guardrails []*config.Guardrail, format string) {
		var names []string
		for _, g := range guardrails {
			names = append(names, g.Name)
		}
		if len(names) > 0 {
			notes = append(notes, fmt.Sprintf(format, strings.Join(names, ", ")))
		}
	}
	about(only(b.Guardrails, selectsNamespaces), "OLM cannot carry a namespaceSelector: the server reads namespaces and applies the selector for %s")
	about(only(b.Guardrails, r.failsClosed), "while the server is down, even exempt callers are refused any request that matches the rules of %s")
	about(b.LeftOut, "a bundle cannot follow cluster labels, so it leaves out %s")
	return notes
}

func only(guardrails []*config.Guardrail, keep func(*config.Guardrail) bool) []*config.Guardrail {
	return slices.DeleteFunc(slices.Clone(guardrails), func(g *config.Guardrail) bool { return !keep(g) })
}
