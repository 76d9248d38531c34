package webhooks

import "github.com/guardbee/guardbee/pkg/guardrail"

func init() {
	register(guardrail.Guardrail{
		Name:        "techpreviewnoupgrade-validation",
		Description: "A feature set that ends upgrades for good may not be switched on.",
		Webhook:     guardrail.Webhook{TimeoutSeconds: 1},
		Match:       matching(guardrail.On(guardrail.Create, guardrail.Update), guardrail.Resources("config.openshift.io", "featuregates")),
		Checks: []guardrail.Check{{
			Offenders: `object.?spec.?featureSet.orValue('') in ['TechPreviewNoUpgrade', 'DevPreviewNoUpgrade', 'CustomNoUpgrade']
				? ['the feature set ' + object.spec.featureSet] : []`,
			Message: "it cannot be undone, and the cluster could never be upgraded again. Keep the default feature set.",
		}},
		Examples: []guardrail.Example{{
			Name: "switch on TechPreviewNoUpgrade", Expect: guardrail.Refused,
			OldObject: `{apiVersion: config.openshift.io/v1, kind: FeatureGate, metadata: {name: cluster}, spec: {}}`,
			Patch:     `{spec: {featureSet: TechPreviewNoUpgrade}}`,
		}, {
			Name: "label the FeatureGate", Expect: guardrail.Admitted,
			OldObject: `{apiVersion: config.openshift.io/v1, kind: FeatureGate, metadata: {name: cluster}, spec: {}}`,
			Patch:     relabel,
		}},
	})
}
