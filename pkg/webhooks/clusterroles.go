package webhooks

import "github.com/guardbee/guardbee/pkg/guardrail"

func init() {
	register(guardrail.Guardrail{
		Name:        "clusterroles-validation",
		Description: "The ClusterRoles that the platform and SRE depend on may not be deleted.",
		Match:       matching(guardrail.On(guardrail.Delete), guardrail.Resources("rbac.authorization.k8s.io", "clusterroles")),
		Exempt:      exempt(platform),
		Checks: []guardrail.Check{{
			Scope: guardrail.Scope{Names: []string{
				"cluster-admin", "admin", "edit", "view", "backplane-*",
				"system:admin", "system:node", "system:node-proxier", "system:kube-scheduler", "system:kube-controller-manager",
			}},
			Message: "the platform depends on this role. To take access away, remove a binding of your own instead.",
		}},
		Examples: []guardrail.Example{{
			Name: "delete cluster-admin", Expect: guardrail.Refused,
			OldObject: `{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: cluster-admin}}`,
		}, {
			Name: "delete a role of your own", Expect: guardrail.Admitted,
			OldObject: `{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: guardbee-example}}`,
		}},
	})
}
