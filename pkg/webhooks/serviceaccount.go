package webhooks

import "github.com/guardbee/guardbee/pkg/guardrail"

func init() {
	register(guardrail.Guardrail{
		Name:        "serviceaccount-validation",
		Description: "The platform's service accounts may not be deleted from managed namespaces.",
		Match:       matching(guardrail.On(guardrail.Delete), guardrail.Resources("", "serviceaccounts")),
		Exempt:      exempt(platform),
		Checks: []guardrail.Check{{
			Scope: guardrail.Scope{
				Namespaces:       []string{guardrail.Managed},
				ExceptNamespaces: []string{"default", "openshift-logging", "openshift-operators", "openshift-user-workload-monitoring"},
				ExceptNames:      []string{"builder", "default", "deployer"},
			},
			Message: "a platform component runs as this account. Leave it in place, or open a support case.",
		}},
		Examples: []guardrail.Example{{
			Name: "delete a controller's account", Expect: guardrail.Refused,
			OldObject: `{apiVersion: v1, kind: ServiceAccount, metadata: {name: job-controller, namespace: kube-system}}`,
		}, {
			Name: "delete a default account, which comes back by itself", Expect: guardrail.Admitted,
			OldObject: `{apiVersion: v1, kind: ServiceAccount, metadata: {name: default, namespace: kube-public}}`,
		}},
	})
}
