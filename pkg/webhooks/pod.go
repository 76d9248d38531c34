package webhooks

import "github.com/guardbee/guardbee/pkg/guardrail"

const blocksScheduling = `t.?effect.orValue('') in ['', 'NoSchedule', 'PreferNoSchedule']`

func init() {
	register(guardrail.Guardrail{
		Name:        "pod-validation",
		Description: "Your pods may not tolerate the taints of control-plane and infra nodes.",
		Placement:   classicWhere(),
		// Running workloads have never had to meet this rule, so a fleet promotes it when it is ready.
		Mode:    guardrail.Warn,
		Webhook: guardrail.Webhook{TimeoutSeconds: 1},
		Match: guardrail.Match{Scope: guardrail.Scope{
			Operations:       guardrail.On(guardrail.Create, guardrail.Update),
			Rules:            guardrail.Resources("", "pods"),
			Namespaces:       []string{"*", "openshift-logging", "openshift-operators"},
			ExceptNamespaces: []string{guardrail.Managed},
		}},
		// Operators get no exemption, because controllers create customers' pods.
		Checks: []guardrail.Check{{
			Offenders: tolerations("spec.tolerations", "t.key in "+managedRoles+" && "+blocksScheduling, blocksScheduling),
			Message:   "control-plane and infra nodes are for the platform. Remove it, and run the pod on worker nodes.",
		}},
		Examples: []guardrail.Example{{
			Name: "tolerate infra nodes", Expect: guardrail.Refused,
			Object: `{apiVersion: v1, kind: Pod, metadata: {name: guardbee-example, namespace: openshift-operators},
				spec: {containers: [{name: app, image: registry.example.com/app}], tolerations: [{key: node-role.kubernetes.io/infra, operator: Exists}]}}`,
		}, {
			Name: "tolerate a taint of your own", Expect: guardrail.Admitted,
			Object: `{apiVersion: v1, kind: Pod, metadata: {name: guardbee-example, namespace: openshift-operators},
				spec: {containers: [{name: app, image: registry.example.com/app}], tolerations: [{key: example.com/gpu, operator: Exists}]}}`,
		}},
	})
}
