package webhooks

import "github.com/guardbee/guardbee/pkg/guardrail"

func testingOverride(object guardrail.CEL) guardrail.CEL {
	return object + ".?metadata.?annotations[?'unsupported-red-hat-internal-testing'].orValue('') == 'true'"
}

func init() {
	register(guardrail.Guardrail{
		Name:        "sdn-migration-validation",
		Description: "The cluster's network type may not be changed.",
		Placement:   classicWhere(),
		Webhook:     guardrail.Webhook{Path: "/sdnmigration-validation"},
		Match:       matching(guardrail.On(guardrail.Update), guardrail.Resources("config.openshift.io", "networks")),
		Exempt:      exempt(hive, operators),
		Checks: []guardrail.Check{{
			Changes: `object.?spec.?networkType.orValue('') == oldObject.?spec.?networkType.orValue('') ||
				object.?spec.?networkType.orValue('') == oldObject.?status.?networkType.orValue('') ||
				` + testingOverride("oldObject") + `
				? [] : ['the network type ' + object.?spec.?networkType.orValue('(not set)')]`,
			Message: "a migration that goes wrong takes the cluster's network down. Request one in OpenShift Cluster Manager.",
		}, {
			Offenders: testingOverride("object") + " ? ['the annotation unsupported-red-hat-internal-testing'] : []",
			Message:   "it switches this guardrail off, and only SRE may set it. Leave it off.",
		}},
		Examples: []guardrail.Example{{
			Name: "change the network type", Expect: guardrail.Refused,
			OldObject: `{apiVersion: config.openshift.io/v1, kind: Network, metadata: {name: cluster}, spec: {networkType: OpenShiftSDN}}`,
			Patch:     `{spec: {networkType: Calico}}`,
		}, {
			Name: "add the testing override", Expect: guardrail.Refused,
			OldObject: `{apiVersion: config.openshift.io/v1, kind: Network, metadata: {name: cluster}, spec: {networkType: OpenShiftSDN}}`,
			Patch:     `{metadata: {annotations: {unsupported-red-hat-internal-testing: "true"}}}`,
		}, {
			Name: "label the network configuration", Expect: guardrail.Admitted,
			OldObject: `{apiVersion: config.openshift.io/v1, kind: Network, metadata: {name: cluster}, spec: {networkType: OpenShiftSDN}}`,
			Patch:     relabel,
		}},
	})
}
