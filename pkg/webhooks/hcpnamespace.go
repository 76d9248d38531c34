package webhooks

import "github.com/guardbee/guardbee/pkg/guardrail"

func init() {
	register(guardrail.Guardrail{
		Name:             "hcpnamespace-validation",
		Description:      "The namespaces of hosted control planes may be deleted only by the controllers that own them.",
		Placement:        classicWhere(guardrail.In(clusterType, managementCluster, serviceCluster)),
		Match:            matching(guardrail.On(guardrail.Delete), guardrail.Resources("", "namespaces")),
		ExemptOnlyListed: true,
		Exempt: append(exempt(hive), exemptServiceAccounts(
			klusterletWork, "open-cluster-management-agent:klusterlet", hypershiftOperator, "ocm:ocm", namespaceController)...),
		Checks: []guardrail.Check{{
			Scope:   guardrail.Scope{Names: []string{"ocm-staging-*", "ocm-production-*", "ocm-integration-*", "klusterlet-*", "hs-mc-*"}},
			Message: deleteThroughOCM,
		}},
		Examples: []guardrail.Example{{
			Name: "delete a control plane's namespace as SRE", Expect: guardrail.Refused,
			User:      backplaneAdmin,
			OldObject: `{apiVersion: v1, kind: Namespace, metadata: {name: ocm-production-example}}`,
		}, {
			Name: "delete it as the HyperShift operator", Expect: guardrail.Admitted,
			User:      "system:serviceaccount:hypershift:operator",
			OldObject: `{apiVersion: v1, kind: Namespace, metadata: {name: ocm-production-example}}`,
		}},
	})
}
