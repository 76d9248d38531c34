package webhooks

import "github.com/guardbee/guardbee/pkg/guardrail"

func init() {
	register(guardrail.Guardrail{
		Name:        "ingress-config-validation",
		Description: "The cluster's ingress configuration may not be created, changed or deleted.",
		Webhook:     guardrail.Webhook{Path: "/ingressconfig-validation"},
		Match:       matching(guardrail.On(guardrail.Create, guardrail.Update, guardrail.Delete), guardrail.Resources("config.openshift.io", "ingresses")),
		Exempt:      exempt(hive, operators),
		Checks: []guardrail.Check{{
			Message: "SRE manages the ingress configuration. Change it in OpenShift Cluster Manager.",
		}},
		Examples: []guardrail.Example{{
			Name: "change the ingress configuration", Expect: guardrail.Refused,
			OldObject: `{apiVersion: config.openshift.io/v1, kind: Ingress, metadata: {name: cluster}, spec: {}}`,
			Patch:     relabel,
		}, {
			Name: "change it as SRE", Expect: guardrail.Admitted,
			User:      backplaneAdmin,
			OldObject: `{apiVersion: config.openshift.io/v1, kind: Ingress, metadata: {name: cluster}, spec: {}}`,
			Patch:     relabel,
		}},
	})
}
