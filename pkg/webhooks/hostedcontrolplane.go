package webhooks

import "github.com/guardbee/guardbee/pkg/guardrail"

func init() {
	register(guardrail.Guardrail{
		Name:             "hostedcontrolplane-validation",
		Description:      "A HostedControlPlane may be deleted only by the controllers that own it.",
		Placement:        classicWhere(guardrail.In(clusterType, managementCluster)),
		Match:            matching(guardrail.On(guardrail.Delete), guardrail.Resources("hypershift.openshift.io", "hostedcontrolplanes")),
		ExemptOnlyListed: true,
		Exempt:           exemptServiceAccounts(klusterletWork, garbageCollector, hypershiftOperator, "*:cluster-api", "*:control-plane-pki-operator"),
		Checks:           []guardrail.Check{{Message: deleteThroughOCM}},
		Examples: []guardrail.Example{{
			Name: "delete one as SRE", Expect: guardrail.Refused,
			User:      backplaneAdmin,
			OldObject: `{apiVersion: hypershift.openshift.io/v1beta1, kind: HostedControlPlane, metadata: {name: example, namespace: clusters}}`,
		}, {
			Name: "delete it as the HyperShift operator", Expect: guardrail.Admitted,
			User:      "system:serviceaccount:hypershift:operator",
			OldObject: `{apiVersion: hypershift.openshift.io/v1beta1, kind: HostedControlPlane, metadata: {name: example, namespace: clusters}}`,
		}},
	})
}
