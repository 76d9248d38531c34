package webhooks

import "github.com/guardbee/guardbee/pkg/guardrail"

func init() {
	register(guardrail.Guardrail{
		Name:             "manifestworks-validation",
		Description:      "A ManifestWork may be deleted only by the controllers that own it.",
		Placement:        classicWhere(guardrail.In(clusterType, serviceCluster), guardrail.NotIn("api.openshift.com/environment", "integration")),
		Match:            matching(guardrail.On(guardrail.Delete), guardrail.Resources("work.open-cluster-management.io", "manifestworks")),
		ExemptOnlyListed: true,
		Exempt: exemptServiceAccounts("ocm:ocm", garbageCollector, namespaceController,
			"multicluster-engine:ocm-foundation-sa", "multicluster-engine:managedcluster-import-controller-v2", "multicluster-hub:grc-policy-addon-sa"),
		Checks: []guardrail.Check{{Message: deleteThroughOCM}},
		Examples: []guardrail.Example{{
			Name: "delete one as SRE", Expect: guardrail.Refused,
			User:      backplaneAdmin,
			OldObject: `{apiVersion: work.open-cluster-management.io/v1, kind: ManifestWork, metadata: {name: example, namespace: clusters}}`,
		}, {
			Name: "delete it as OpenShift Cluster Manager", Expect: guardrail.Admitted,
			User:      "system:serviceaccount:ocm:ocm",
			OldObject: `{apiVersion: work.open-cluster-management.io/v1, kind: ManifestWork, metadata: {name: example, namespace: clusters}}`,
		}},
	})
}
