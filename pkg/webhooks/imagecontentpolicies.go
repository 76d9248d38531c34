package webhooks

import "github.com/guardbee/guardbee/pkg/guardrail"

func mirrors(group, resource, list string) guardrail.Check {
	return guardrail.Check{
		Scope: guardrail.Scope{Rules: guardrail.Resources(group, resource)},
		Offenders: listAt("object", "spec."+list) + `.map(m, has(m.source) && (
			m.source in ['quay.io', 'registry.access.redhat.com', 'registry.redhat.io',
				'*.io', '*.com', '*.redhat.com', '*.access.redhat.com', '*.redhat.io'] ||
			m.source.startsWith('quay.io/') || m.source.startsWith('registry.access.redhat.com/')),
			'a mirror of ' + m.source)`,
		Message: "nodes pull the platform's own images from there, and a bad mirror stops them. Mirror other registries, or single repositories below registry.redhat.io.",
	}
}

func init() {
	register(guardrail.Guardrail{
		Name:        "imagecontentpolicies-validation",
		Description: "The registries that the platform's own images come from may not be mirrored.",
		Placement:   classicWhere(),
		Webhook:     guardrail.Webhook{FailurePolicy: "Fail"},
		Match:       matching(guardrail.On(guardrail.Create, guardrail.Update)),
		Checks: []guardrail.Check{
			mirrors("config.openshift.io", "imagedigestmirrorsets", "imageDigestMirrors"),
			mirrors("config.openshift.io", "imagetagmirrorsets", "imageTagMirrors"),
			mirrors("operator.openshift.io", "imagecontentsourcepolicies", "repositoryDigestMirrors"),
		},
		Examples: []guardrail.Example{{
			Name: "mirror the release images", Expect: guardrail.Refused,
			Object: `{apiVersion: config.openshift.io/v1, kind: ImageDigestMirrorSet, metadata: {name: guardbee-example},
				spec: {imageDigestMirrors: [{source: "quay.io/openshift-release-dev", mirrors: [mirror.example.com/images]}]}}`,
		}, {
			Name: "mirror them by wildcard", Expect: guardrail.Refused,
			Object: `{apiVersion: config.openshift.io/v1, kind: ImageTagMirrorSet, metadata: {name: guardbee-example},
				spec: {imageTagMirrors: [{source: "*.redhat.io", mirrors: [mirror.example.com/images]}]}}`,
		}, {
			Name: "mirror another registry", Expect: guardrail.Admitted,
			Object: `{apiVersion: operator.openshift.io/v1alpha1, kind: ImageContentSourcePolicy, metadata: {name: guardbee-example},
				spec: {repositoryDigestMirrors: [{source: "registry.example.com", mirrors: [mirror.example.com/images]}]}}`,
		}},
	})
}
