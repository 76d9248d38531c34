package webhooks

import "github.com/guardbee/guardbee/pkg/guardrail"

func init() {
	register(guardrail.Guardrail{
		Name:        "ingresscontroller-validation",
		Description: "An IngressController may not tolerate control-plane nodes, where a router would compete with the API server.",
		Placement:   classicWhere(guardrail.In("ext-managed.openshift.io/legacy-ingress-support", "false")),
		Webhook:     guardrail.Webhook{TimeoutSeconds: 1},
		Match:       matching(guardrail.On(guardrail.Create, guardrail.Update), guardrail.Resources("operator.openshift.io", "ingresscontrollers")),
		Exempt:      exempt(platform),
		Checks: []guardrail.Check{{
			Offenders: tolerations("spec.nodePlacement.tolerations",
				`t.key.contains('node-role.kubernetes.io/master') || t.key.contains('node-role.kubernetes.io/control-plane')`,
				`t.?effect.orValue('') in ['', 'NoSchedule']`),
			Message: "routers may not run on control-plane nodes. Remove it from spec.nodePlacement, and use worker or infra nodes.",
		}},
		Examples: []guardrail.Example{{
			Name: "tolerate control-plane nodes", Expect: guardrail.Refused,
			Object: `{apiVersion: operator.openshift.io/v1, kind: IngressController,
				metadata: {name: apps2, namespace: openshift-ingress-operator},
				spec: {nodePlacement: {tolerations: [{key: node-role.kubernetes.io/master, operator: Exists}]}}}`,
		}, {
			Name: "tolerate infra nodes", Expect: guardrail.Admitted,
			Object: `{apiVersion: operator.openshift.io/v1, kind: IngressController,
				metadata: {name: apps2, namespace: openshift-ingress-operator},
				spec: {nodePlacement: {tolerations: [{key: node-role.kubernetes.io/infra, operator: Exists}]}}}`,
		}},
	})
}
