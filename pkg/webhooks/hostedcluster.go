package webhooks

import "github.com/guardbee/guardbee/pkg/guardrail"

func init() {
	register(guardrail.Guardrail{
		Name:             "hostedcluster-validation",
		Description:      "A HostedCluster may be deleted only by the controllers that own it.",
		Placement:        classicWhere(guardrail.In(clusterType, managementCluster)),
		Match:            matching(guardrail.On(guardrail.Delete), guardrail.Resources("hypershift.openshift.io", "hostedclusters")),
		ExemptOnlyListed: true,
		Exempt:           exemptServiceAccounts(klusterletWork),
		Checks:           []guardrail.Check{{Message: deleteThroughOCM}},
		Examples: []guardrail.Example{{
			Name: "delete one as SRE", Expect: guardrail.Refused,
			User:      backplaneAdmin,
			OldObject: `{apiVersion: hypershift.openshift.io/v1beta1, kind: HostedCluster, metadata: {name: example, namespace: clusters}}`,
		}, {
			Name: "delete it as the work agent", Expect: guardrail.Admitted,
			User:      "system:serviceaccount:open-cluster-management-agent:klusterlet-work-sa",
			OldObject: `{apiVersion: hypershift.openshift.io/v1beta1, kind: HostedCluster, metadata: {name: example, namespace: clusters}}`,
		}},
	})
}
