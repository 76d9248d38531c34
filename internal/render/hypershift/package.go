// Package hypershift renders the package-operator package for hosted clusters, and the ACM policies that install it
// and its exceptions in each control plane.
package hypershift

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/pkg/guardrail"
	"github.com/guardbee/guardbee/templates"
)

// NativeLabel, set to "true" on a HostedCluster, says that its guest serves native policies.
const NativeLabel = "guardbee.managed.openshift.io/native-policies"

const operatorAPI = "package-operator.run/v1alpha1"

// PackageName is that of the ObjectTemplate and the Package in each control plane's namespace.
func PackageName(fleet *config.Fleet) string { return fleet.Names.Server + "s" }

const unknownContents = `fail "this package was rendered from another configuration or by another guardbee than the fleet's sets; render and build it again"`

// Render gives the package's files, by path. The paths are the same for every fleet. The package installs the given
// ring's contents by default. If the fleet's sets deliver it, it has every other ring's too.
func Render(fleet *config.Fleet, ring config.Ring) (map[string][]byte, error) {
	rings := []config.Ring{ring}
	if fleet.Hosted != nil {
		rings = append(rings, fleet.Rings...)
	}
	byDigest, byDefault, bindings := map[string]*Contents{}, "", 0
	for i, ring := range rings {
		contents, err := NewContents(fleet.InRing(ring))
		if err != nil {
			return nil, err
		}
		if byDigest[contents.Digest], bindings = contents, max(bindings, contents.bindings); i == 0 {
			byDefault = contents.Digest
		}
	}
	files := map[string][]byte{}
	for name := range byDigest[byDefault].files {
		var body strings.Builder
		for _, digest := range slices.Sorted(maps.Keys(byDigest)) {
			fmt.Fprintf(&body, "{{ if eq $contents %q -}}\n%s{{ else -}}\n", digest, byDigest[digest].files[name].body.String())
		}
		files[name+".yaml.gotmpl"] = fmt.Appendf(nil, "%s{{- $contents := get .config \"contents\" | default %q }}\n%s{{ %s }}%s\n",
			findLabels, byDefault, body.String(), unknownContents, strings.Repeat("{{ end }}", len(byDigest)))
	}
	var err error
	files["manifest.yaml"], err = packageManifest(fleet, bindings)
	return files, err
}

func packageManifest(fleet *config.Fleet, bindings int) ([]byte, error) {
	var phases []string
	for i := range bindings {
		phases = append(phases, bindingPhase(i+1))
	}
	return templates.Execute("package-manifest.yaml.tmpl", struct {
		config.Names
		NativeLabel, GuardrailLabel, Protection, Counts string
		BindingPhases, WebhookKinds                     []string
		MinVersion                                      guardrail.Version
	}{fleet.Names, NativeLabel, config.GuardrailLabel, config.ProtectionName, countsAnnotation,
		phases, []string{"ValidatingWebhookConfiguration", "MutatingWebhookConfiguration"}, fleet.Native.MinVersion}, nil)
}

// release finds MAJOR.MINOR in a version such as 4.19.3 or 4.20.0-rc.1.
const release = `^[1-9][0-9]?\.[1-9]?[0-9]\b`

// versionCondition is true where a guest's version is known, and is at least the given one.
func versionCondition(oldest guardrail.Version) string {
	return fmt.Sprintf(`(get .config "guestVersion" | default (get $labels %q) | regexFind %q | default "0.0" | semverCompare ">=%s")`,
		guardrail.VersionLabel, release, oldest)
}

// nativeCondition is true where a guest gets policies. The first of these that is present decides: the
// key nativePolicies, the HostedCluster's NativeLabel, the key guestVersion, and its version label.
func nativeCondition(fleet *config.Fleet) string {
	byLabels := fmt.Sprintf(`ternary %s %s (hasKey $labels %q)`, matches(guardrail.Where(guardrail.In(NativeLabel, "true"))), versionCondition(fleet.Native.MinVersion), NativeLabel)
	return `dig "nativePolicies" (` + byLabels + `) .config`
}
