package webhooks

import "github.com/guardbee/guardbee/pkg/guardrail"

func init() {
	register(guardrail.Guardrail{
		Name:        "prometheusrule-validation",
		Description: "PrometheusRules in managed namespaces may not be created, changed or deleted.",
		Placement:   classicWhere(),
		Match:       matching(guardrail.On(guardrail.Create, guardrail.Update, guardrail.Delete), guardrail.Resources("monitoring.coreos.com", "prometheusrules")),
		Exempt: append(exempt(hive, kubeadmin, operators), guardrail.Exemption{
			Callers: guardrail.Callers{Users: []string{"*"}},
			When:    `(request.operation == 'CREATE' ? object : oldObject).?metadata.?labels[?'app.kubernetes.io/name'].orValue('') == 'stackrox'`,
			Reason:  "StackRox installs its own rules.",
		}),
		Checks: []guardrail.Check{{
			Scope: guardrail.Scope{
				Namespaces:       []string{guardrail.Managed},
				ExceptNamespaces: []string{"openshift-customer-monitoring", "openshift-user-workload-monitoring"},
			},
			Message: "rules in managed namespaces page SRE. Put yours in a namespace of your own, with user workload monitoring.",
		}},
		Examples: []guardrail.Example{{
			Name: "add a rule to the platform's monitoring", Expect: guardrail.Refused,
			Object: `{apiVersion: monitoring.coreos.com/v1, kind: PrometheusRule, metadata: {name: guardbee-example, namespace: openshift-monitoring}, spec: {}}`,
		}, {
			Name: "add one to user workload monitoring", Expect: guardrail.Admitted,
			Object: `{apiVersion: monitoring.coreos.com/v1, kind: PrometheusRule, metadata: {name: guardbee-example, namespace: openshift-user-workload-monitoring}, spec: {}}`,
		}},
	})
}
