package webhooks

import "github.com/guardbee/guardbee/pkg/guardrail"

const routerLabel = "ingresscontroller.operator.openshift.io/deployment-ingresscontroller"

func init() {
	register(guardrail.Guardrail{
		Name:        "networkpolicies-validation",
		Description: "NetworkPolicies in managed namespaces may not be created, changed or deleted, except those for your own routers.",
		Placement:   classicWhere(),
		Match: guardrail.Match{Scope: guardrail.Scope{
			Operations: guardrail.On(guardrail.Create, guardrail.Update, guardrail.Delete),
			Rules:      guardrail.Resources("networking.k8s.io", "networkpolicies"),
			Namespaces: []string{guardrail.Managed},
		}},
		Exempt: exempt(hive, operators),
		Checks: []guardrail.Check{{
			Scope:   guardrail.Scope{ExceptNamespaces: []string{"openshift-ingress"}},
			Message: "a policy in a managed namespace can cut the platform off. Put it in a namespace of your own.",
		}, {
			Scope:    guardrail.Scope{Namespaces: []string{"openshift-ingress"}},
			Protects: `object.?spec.?podSelector.?matchLabels[?'` + routerLabel + `'].orValue('default') == 'default'`,
			Message:  "it can cut the default router off. In podSelector.matchLabels, set " + routerLabel + " to a router of your own.",
		}},
		Examples: []guardrail.Example{{
			Name: "isolate a managed namespace", Expect: guardrail.Refused,
			Object: `{apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: guardbee-example, namespace: kube-public},
				spec: {podSelector: {}}}`,
		}, {
			Name: "isolate every router", Expect: guardrail.Refused,
			Object: `{apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: guardbee-example, namespace: openshift-ingress},
				spec: {podSelector: {}}}`,
		}, {
			Name: "isolate a router of your own", Expect: guardrail.Admitted,
			Object: `{apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: guardbee-example, namespace: openshift-ingress},
				spec: {podSelector: {matchLabels: {` + routerLabel + `: apps2}}}}`,
		}},
	})
}
