// Package hypershift renders the package-operator package for hosted clusters, and the Template that
// delivers it.
package hypershift

import (
	"fmt"

	registration "k8s.io/api/admissionregistration/v1"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/render/manifests"
	"github.com/guardbee/guardbee/pkg/guardrail"
	"github.com/guardbee/guardbee/pkg/syncset"
	"github.com/guardbee/guardbee/templates"
)

// NativeLabel, set to "true" on a HostedCluster, says that its guest serves native policies.
const NativeLabel = "guardbee.managed.openshift.io/native-policies"

// The phases of package-manifest.yaml.tmpl.
const (
	deployPhase     = "deploy"
	webhooksPhase   = "webhooks"
	policiesPhase   = "policies"
	monitoringPhase = "monitoring"
)

// Render gives the files of one ring's package, by path. The paths are the same for every fleet.
func Render(fleet *config.Fleet) (map[string][]byte, error) {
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
	blanks := newBlanks(server.DaemonSet.Spec.Template.Annotations[manifests.ConfigurationAnnotation])
	controlPlane, err := controlPlaneObjects(server, blanks)
	if err != nil {
		return nil, err
	}
	serverFile, webhooks, policies := &file{blanks: blanks}, &file{blanks: blanks}, &file{blanks: blanks}
	serverFile.add(deployPhase, nil, controlPlane...)

	endpoint := manifests.Endpoint{ClientConfig: func(path string) registration.WebhookClientConfig {
		url := "https://" + fleet.Names.Server + "." + blanks.namespaceInText + ".svc.cluster.local" + path
		return registration.WebhookClientConfig{URL: &url, CABundle: []byte(blanks.serviceCA)}
	}}
	bundles := manifests.Bundles(fleet, guardrails)
	addWebhooks := func(enforcement config.Enforcement) {
		for _, bundle := range bundles {
			webhooks.add(webhooksPhase, bundle.Selector, bundle.Webhooks(endpoint, enforcement)...)
		}
	}
	if !fleet.NativeEnabled() {
		addWebhooks(config.WebhookOnly)
	} else {
		// Behind policies the webhooks have narrower match conditions, which an older guest could refuse. They still
		// get each request that a guardrail would refuse, so they need not wait for the policies.
		webhooks.action("if and (" + nativeCondition(fleet) + ") " + versionCondition(fleet))
		addWebhooks(config.WebhookAndNative)
		webhooks.action("else")
		addWebhooks(config.WebhookOnly)
		webhooks.action("end")

		policies.action("if " + nativeCondition(fleet))
		for _, bundle := range bundles {
			policies.add(policiesPhase, bundle.Selector, bundle.Policies(endpoint)...)
		}
		policies.add(policiesPhase, nil, manifests.Protection(fleet)...)
		policies.action("end")
	}

	watching, err := monitoringObjects(fleet, blanks)
	if err != nil {
		return nil, err
	}
	serverFile.add(monitoringPhase, nil, watching...)

	files := map[string][]byte{}
	for name, f := range map[string]*file{"server": serverFile, "webhooks": webhooks, "policies": policies} {
		if files[name+".yaml.gotmpl"], err = f.text(); err != nil {
			return nil, err
		}
	}
	if files["manifest.yaml"], err = templates.Execute("package-manifest.yaml.tmpl", struct {
		config.Names
		NativeLabel string
		MinVersion  guardrail.Version
	}{fleet.Names, NativeLabel, fleet.Native.MinVersion}, nil); err != nil {
		return nil, err
	}
	files[syncset.TemplateFile], err = deliveryTemplate(fleet)
	return files, err
}

// release finds MAJOR.MINOR in a version such as 4.19.3 or 4.20.0-rc.1.
const release = `^[1-9][0-9]?\.[1-9]?[0-9]\b`

// versionCondition is true where a guest's version is known, and is one that gets policies.
func versionCondition(fleet *config.Fleet) string {
	return fmt.Sprintf(`(get .config "guestVersion" | default (get $labels %q) | regexFind %q | default "0.0" | semverCompare ">=%s")`,
		guardrail.VersionLabel, release, fleet.Native.MinVersion)
}

// nativeCondition is true where a guest gets policies. The first of these that is present decides: the
// key nativePolicies, the HostedCluster's NativeLabel, the key guestVersion, and its version label.
func nativeCondition(fleet *config.Fleet) string {
	byLabels := fmt.Sprintf(`ternary %s %s (hasKey $labels %q)`, matches(guardrail.Where(guardrail.In(NativeLabel, "true"))), versionCondition(fleet), NativeLabel)
	return `dig "nativePolicies" (` + byLabels + `) .config`
}
