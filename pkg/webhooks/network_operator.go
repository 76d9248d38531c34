package webhooks

import "github.com/guardbee/guardbee/pkg/guardrail"

func init() {
	register(guardrail.Guardrail{
		Name:        "network-operator-validation",
		Description: "A network migration may not be started, changed or stopped through the network operator's spec.migration.",
		Match:       matching(guardrail.On(guardrail.Update), guardrail.Resources("operator.openshift.io", "networks")),
		Exempt:      exemptServiceAccounts("openshift-network-operator:cluster-network-operator", upgradeOperator),
		Checks: []guardrail.Check{{
			Changes: `object.?spec.?migration.orValue(dyn(null)) == oldObject.?spec.?migration.orValue(dyn(null)) ? [] : ['a change to spec.migration']`,
			Message: "a migration that goes wrong takes the cluster's network down. Request one in OpenShift Cluster Manager.",
		}},
		Examples: []guardrail.Example{{
			Name: "start an MTU migration", Expect: guardrail.Refused,
			OldObject: `{apiVersion: operator.openshift.io/v1, kind: Network, metadata: {name: cluster}, spec: {}}`,
			Patch:     `{spec: {migration: {mtu: {network: {from: 1400, to: 8000}}}}}`,
		}, {
			Name: "label the network operator", Expect: guardrail.Admitted,
			OldObject: `{apiVersion: operator.openshift.io/v1, kind: Network, metadata: {name: cluster}, spec: {}}`,
			Patch:     relabel,
		}},
	})
}
